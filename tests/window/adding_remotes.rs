//! The dialogs that lead to a workspace on another host, and to its dev server.

use std::fs;

use lectern_tests::*;

const OPTION: &str = "dialog [role=option]";

/// Gives the file in which the desktop's browser notes each address.
fn install_browser(scratch: &Scratch) -> std::path::PathBuf {
    let (home, opened) = (scratch.root().join("home"), scratch.root().join("opened"));
    write(home.join("browser"), format!("echo \"$1\" >> {opened:?}\n"));
    let entry = format!(
        "[Desktop Entry]\nType=Application\nName=Browser\nExec=sh {}/browser %u\n",
        home.display()
    );
    write(home.join(".local/share/applications/browser.desktop"), entry);
    let default = "[Default Applications]\nx-scheme-handler/http=browser.desktop\n";
    write(home.join(".config/mimeapps.list"), default);
    opened
}

#[tokio::test]
async fn a_host_is_chosen_set_up_and_browsed_and_its_port_opens_with_a_click() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let opened = install_browser(&scratch);
    remote.configure("User", "guest");
    fs::remove_file(remote.known_hosts()).unwrap();
    fs::remove_file(remote.program()).unwrap();
    remote.repository("work/shop");
    remote.repository("work/stock");
    let _server = remote.serve_page(5173, "the shop").await;
    scratch.model.on("serve it", [say("It is at <http://localhost:5173/basket>.")]);
    let window = Window::open(&scratch, &[]).await;

    window.click_button("Add remote workspace…").await;
    assert_eq!(window.wait_for_count(OPTION, 1).await[0].trim(), "build-box");
    window.type_text("-v").await;
    window.press("Enter").await;
    window.wait_for(("dialog [role=alert]", "no hyphen first")).await;
    window.press("Control+a").await;
    window.type_text("build").await;
    window.press("Enter").await;
    window.wait_for(("dialog[aria-label=Confirm]", "ED25519 key fingerprint")).await;
    window.click_button("Continue").await;
    window.wait_for(("dialog[aria-label=Password]", "Connecting to build-box")).await;
    window.reload().await;
    window.wait_for("[type=password]").await;
    window.type_text(PASSWORD).await;
    window.press("Enter").await;
    window.wait_for("dialog[aria-label='Install Lectern on build-box']").await;
    window.click_button("Install").await;
    window.wait_until_gone("dialog").await;

    // The reload took the first dialog, but not its connection.
    window.click_button("Add remote workspace…").await;
    window.click((OPTION, "build-box")).await;
    window.click((OPTION, "work")).await;
    window.wait_for((OPTION, "stock")).await;
    window.type_text("sh").await;
    window.wait_for_count(OPTION, 1).await;
    window.press("Enter").await;
    window.wait_for(("[aria-label=Folder]", "~/work/shop/")).await;
    window.press("Enter").await;
    window.wait_until_gone("dialog").await;
    window.wait_for(("[role=tree]", "shop")).await;
    assert_eq!(remote.connections(), 1);

    window.send("serve it").await;
    window.click(("[data-block=assistant] a", "localhost:5173/basket")).await;
    let address = async || fs::read_to_string(&opened).ok().filter(|it| it.ends_with('\n'));
    let address = url::Url::parse(window.wait("the browser", address).await.trim()).unwrap();
    assert_eq!((address.host_str(), address.path()), (Some("localhost"), "/basket"));
    let fetch = format!("fetch('{address}').then((it) => it.text()).then(console.log)");
    let page = tokio::process::Command::new("node").args(["-e", &fetch]).output().await.unwrap();
    assert_eq!(String::from_utf8_lossy(&page.stdout), "the shop\n");

    window.click_button("Forwarded ports…").await;
    window.wait_for("[aria-label=Port]").await;
    window.type_text("8099").await;
    window.press("Enter").await;
    window.wait_for(("dialog li", "build-box:8099")).await;
    window.click_button("Stop forwarding 5173").await;
    window.wait_for_count("dialog li", 1).await;
    window.press("Escape").await;
    window.wait_until_gone("dialog").await;
    window.context_click(("[role=treeitem]", "shop")).await;
    window.click_button("Forward a port…").await;
    window.wait_for(("dialog li", "build-box:8099")).await;

    // With no network, ssh would not learn from the host that its input has closed.
    remote.drop_packets(true);
    assert!(!remote.ssh_processes().is_empty());
    kill(window.pid());
    eventually("ssh to end", async || remote.ssh_processes().is_empty()).await;
}
