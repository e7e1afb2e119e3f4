//! Workspaces on another machine, over a connection that comes and goes.

use std::path::Path;

use lectern_tests::*;

use crate::sessions::{ROW, TAB};

const BAR: &str = "section[aria-label=Connection]";
const UNSENT: &str = "[aria-label='Unsent messages'] li";
const ANSWER: &str = "[data-block=assistant]";

async fn cut(window: &Window<'_>, remote: &Remote) {
    remote.refuse(true);
    remote.kill_ssh();
    window.wait_for((BAR, "Offline")).await;
}

/// It presses Retry, unless the next try comes first.
async fn mend(window: &Window<'_>, remote: &Remote) {
    remote.refuse(false);
    window.script(&format!("document.querySelector({BAR:?} + ' button')?.click()")).await;
    window.wait_for("[data-host=online]").await;
    window.wait_until_gone(BAR).await;
}

async fn new_session(window: &Window<'_>, tabs: usize) {
    window.press("Control+n").await;
    window.wait_for_count(TAB, tabs).await;
    window.wait_for_text("What shall we do in shop on build-box?").await;
}

#[tokio::test]
async fn three_agents_work_on_while_the_laptop_is_shut() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let shop = remote.repository("shop");
    let gates = [Gate::new(), Gate::new(), Gate::new()];
    let explain = [say_gated("It starts", &gates[0], " in README.md:1, with its name.")];
    scratch.model.on("Explain the shop", explain);
    let price = [hold(&gates[1]), add_file("price.txt", "ninety-five\n"), say("It has a price.")];
    scratch.model.on("Add a price", price);
    let deploy = escalated_command("touch ~/deployed", "To deploy.");
    scratch.model.on("Deploy it", [hold(&gates[2]), deploy, say("Deployed.")]);

    let mut window = Window::open(&scratch, &[Path::new(&remote.url(&shop))]).await;
    window.wait_for((ROW, "build-box")).await;
    window.wait_for_text("What shall we do in shop on build-box?").await;
    for (at, task) in ["Explain the shop", "Add a price", "Deploy it"].into_iter().enumerate() {
        if at > 0 {
            new_session(&window, at + 1).await;
        }
        window.send(task).await;
        gates[at].reached().await;
        window.wait_for((TAB, task)).await;
        if at == 0 {
            // The window remembers only what it has been sent.
            window.wait_for((ANSWER, "It starts")).await;
        }
    }
    cut(&window, &remote).await;
    window.click((TAB, "Explain the shop")).await;
    window.wait_for((ANSWER, "It starts")).await;

    // One request closes it: nothing is asked about work on another machine.
    window.close();
    window.exited().await;
    gates.iter().for_each(Gate::open);
    eventually("the price", async || remote.reach(shop.join("price.txt")).exists()).await;

    window.relaunch(&[]).await;
    window.wait_for((ANSWER, "It starts")).await;
    window.wait_for((BAR, "Offline")).await;
    mend(&window, &remote).await;
    window.wait_for((ANSWER, "with its name.")).await;
    window.click(("[data-file-link]", "README.md:1")).await;
    window.wait_for(("[aria-label='File preview']", "shop")).await;

    window.click((TAB, "Deploy it")).await;
    window.wait_for(("[data-block=approval]", "To deploy.")).await;
    cut(&window, &remote).await;
    window.click_button("Approve").await;
    window.wait_for(("[data-block=approval]", "goes as soon as build-box is back")).await;
    mend(&window, &remote).await;
    window.wait_for((ANSWER, "Deployed.")).await;
    assert!(remote.reach(remote.home().join("deployed")).exists());

    window.click((TAB, "Add a price")).await;
    window.wait_for((ANSWER, "It has a price.")).await;
    window.click_button("Review").await;
    window.wait_for(("[aria-label='Side pane']", "ninety-five")).await;
    window.click_button("Undo turn").await;
    window.click_button("Confirm undo").await;
    window.wait_for_text("Undid changes to 1 file").await;
    assert!(!remote.reach(shop.join("price.txt")).exists());
}

#[tokio::test]
async fn a_message_waits_for_its_host_and_the_rest_of_the_window_does_not() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let url = remote.url(&remote.repository("shop"));
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("apples at home").await;
    window.wait_for((ANSWER, "echo: apples at home")).await;

    assert!(!window.cli(&["ssh://-oProxyCommand=x/"]).await.status.success());
    remote.refuse(true);
    assert!(window.cli(&[&url]).await.status.success());
    window.wait_for_text("Could not open the folder").await;
    remote.refuse(false);
    window.click_button("Retry").await;
    window.wait_for_text("What shall we do in shop on build-box?").await;
    window.send("apples far away").await;
    window.wait_for((ANSWER, "echo: apples far away")).await;
    window.wait_until_gone(button("Stop")).await;
    window.press("Control+Shift+f").await;
    window.type_into("[aria-label='Search for']", "apples").await;
    window.wait_for(("[role=option]", "shop on build-box")).await;
    window.wait_for(("[role=option]", "apples at home")).await;

    cut(&window, &remote).await;
    window.wait_for(("dialog [role=status]", "build-box could not be asked")).await;
    window.wait_for(("[role=option]", "apples at home")).await;
    window.press("Escape").await;
    window.wait_until_gone("dialog").await;
    window.press("Control+Shift+a").await;
    window.wait_for(("dialog[aria-label=Attention]", "build-box could not be asked")).await;
    window.press("Escape").await;
    window.wait_until_gone("dialog").await;

    window.send("pears").await;
    window.wait_for((UNSENT, "pears")).await;
    window.click_button("Edit unsent message").await;
    window.wait_for((COMPOSER, "pears")).await;
    window.type_text(" and plums").await;
    window.press("Enter").await;
    window.wait_for((UNSENT, "pears and plums")).await;
    window.type_text("a draft").await;
    window.click((TAB, "at home")).await;
    window.wait_until_gone(BAR).await;
    window.send("still here").await;
    window.wait_for((ANSWER, "echo: still here")).await;
    window.click((TAB, "far away")).await;
    window.wait_for((ANSWER, "echo: apples far away")).await;

    window.kill().await;
    window.relaunch(&[]).await;
    window.click((TAB, "far away")).await;
    window.wait_for((UNSENT, "pears and plums")).await;
    window.wait_for((COMPOSER, "a draft")).await;
    window.wait_for((ANSWER, "echo: apples far away")).await;
    window.wait_for((BAR, "Offline")).await;
    mend(&window, &remote).await;
    window.wait_for((ANSWER, "echo: pears and plums")).await;
    window.wait_until_gone(UNSENT).await;
    window.wait_until_gone(button("Stop")).await;
    assert_eq!(window.texts("[data-block=user]").await.len(), 2);
}

#[tokio::test]
async fn a_refused_login_says_why_and_waits_for_retry() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let shop = remote.repository("shop");
    scratch.model.on("Begun there", [say("Done over there.")]);
    remote.sh("lectern-host run --cwd shop 'Begun there'");
    let window = Window::open(&scratch, &[Path::new(&remote.url(&shop))]).await;
    window.wait_for((ANSWER, "Done over there.")).await;
    window.reload().await;
    window.wait_for((ANSWER, "Done over there.")).await;
    remote.sh("lectern-host run --cwd shop 'Also there'");
    window.wait_for((ROW, "Also there")).await;

    remote.configure("User", "guest").configure("PreferredAuthentications", "publickey");
    remote.kill_ssh();
    window.wait_for((BAR, "build-box refused the login")).await;
    window.reload().await;
    window.wait_for((ANSWER, "Done over there.")).await;
    window.click((ROW, "Also there")).await;
    window.wait_for_text("Not on this machine yet").await;
    window.wait_for("[data-host=refused]").await;

    remote.configure("User", "dev");
    window.click_button("Retry").await;
    window.wait_for((ANSWER, "echo: Also there")).await;
    window.wait_until_gone("[data-mark=unread]").await;
    window.wait_until_gone(BAR).await;
}
