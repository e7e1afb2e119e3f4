//! The Settings and Diagnostics views.

use lectern_tests::*;

#[tokio::test]
async fn settings_change_from_the_view_and_by_hand_and_a_broken_file_is_left_alone() {
    let scratch = Scratch::new();
    let path = scratch.lectern_home().join("settings.toml");
    let read = || std::fs::read_to_string(&path).unwrap();
    let mine = format!("# Mine\nof_a_later_version = 1\n{}", read());
    write(&path, format!("{mine}theme = 'light' # by day\n"));
    let window = Window::open(&scratch, &[]).await;
    window.wait_until("document.documentElement.dataset.theme === 'light'").await;

    window.click_button("Open settings").await;
    window.wait_for(("label", "Copy the path")).await;
    window.wait_for(("dialog [role=alert]", "No setting is named of_a_later_version")).await;
    window.click("input[value=dark]").await;
    window.wait_until("getComputedStyle(document.body).colorScheme === 'dark'").await;
    window.click("input[aria-label=Notifications]").await;
    let saved = format!("{mine}theme = \"dark\" # by day\nnotifications = false\n");
    window.wait("the file", async || read() == saved).await;
    window.type_into("input[aria-label='Font size']", "9").await;
    window.press("Enter").await;
    window.wait_for(("dialog [role=alert]", "font_size must be from 10 to 24")).await;
    assert_eq!(read(), saved);

    write(&path, "theme = 'dark'\n\nfont_size = = 18\n");
    window.wait_for(("dialog [role=alert]", "Line 3")).await;
    window.wait_for("fieldset:disabled").await;
    window.wait_until("document.documentElement.dataset.theme === 'dark'").await;
    // As editors save: a new file takes the old one's place.
    write(path.with_extension("new"), "font_size = 18\nfile_open_editor = 'zed'\n");
    std::fs::rename(path.with_extension("new"), &path).unwrap();
    window.wait_for("input[value=zed]:checked:enabled").await;
    window
        .wait_until("document.documentElement.style.getPropertyValue('--text-body') === '18px'")
        .await;
}

#[tokio::test]
async fn diagnostics_list_each_codex_and_restart_it() {
    let scratch = Scratch::new();
    let noisy = "echo 'a word on stderr' >&2; exec \"$0\" app-server";
    let arguments = vec!["-c".to_owned(), noisy.to_owned(), scratch.version.command()];
    scratch.set("backend_command", "sh").set("backend_args", arguments);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("hello").await;
    window.wait_for_text("echo: hello").await;
    window.click_button("Open settings").await;
    window.click_button("Diagnostics").await;
    window.wait_for(("dialog section", "Running · version 0.")).await;
    window.wait_for(("dialog pre", "a word on stderr")).await;

    let pids = || Vec::from_iter(scratch.processes("app-server").iter().map(|it| it.pid));
    let before = pids();
    window.click_button("Restart").await;
    let is_new = || !pids().is_empty() && pids().iter().all(|pid| !before.contains(pid));
    window.wait("another Codex", async || is_new()).await;
}
