//! Links from earlier messages, after their files have changed.

use super::*;

#[tokio::test]
async fn a_link_opens_where_its_line_is_today_or_else_the_file_as_it_was() {
    let scratch = Scratch::new();
    let folder = project(&scratch, &["a.txt", "b.txt", "c.txt"]);
    scratch.model.on(
        "show me",
        [
            remark("The fault is at a.txt:40."),
            edit_file("a.txt", "a.txt 2", "a.txt 2\nnew\nnew too"),
            answer("See a.txt:52-53, a.txt:102, b.txt:7 and c.txt:9."),
        ],
    );
    scratch.model.on("tidy", [command("mv b.txt moved.txt; rm c.txt"), say("Tidied.")]);
    let window = Window::open(&scratch, &[&folder]).await;
    window.send("show me").await;
    window.wait_for("[data-block=changes] button").await;
    window.wait_for((LINK, "c.txt:9")).await;
    window.send("tidy").await;
    window.wait_for(("[data-block=changes]", "moved.txt")).await;
    let text = std::fs::read_to_string(folder.join("a.txt")).unwrap();
    write(folder.join("a.txt"), format!("mine\n{}", text.replace("a.txt 100\n", "")));
    window.reload().await;

    for (link, lines, said) in [
        ("a.txt:40", &["a.txt 40"][..], "Moved since the message, from line 40."),
        ("a.txt:52-53", &["a.txt 50", "a.txt 51"], "from line 52."),
        ("b.txt:7", &["b.txt 7"], "from b.txt:7."),
        ("c.txt:9", &["c.txt 9"], "That file is gone. This is the file as it was."),
        ("a.txt:102", &["a.txt 100"], "That line is gone."),
    ] {
        window.click((LINK, link)).await;
        window.wait_for((PREVIEW, said)).await;
        wait_for_marked(&window, lines).await;
    }
    window.click_button("Show today's file").await;
    window.wait_for(("[data-line='1']", "mine")).await;
    window.hover((LINK, "a.txt:40")).await;
    window.wait_for((TOOLTIP, "a.txt:43")).await;
}

#[tokio::test]
async fn a_removed_worktrees_links_and_diffs_still_open() {
    let scratch = Scratch::new();
    let steps = [add_file("src/made.txt", "one\ntwo\n"), answer("See made.txt:2 and README.md.")];
    scratch.model.on("make it", steps);
    let folder = scratch.repository("app");
    let window = Window::open(&scratch, &[&folder]).await;
    window.wait_for(COMPOSER).await;
    window.press("Control+Shift+n").await;
    window.click_button("Create").await;
    window.wait_for("[aria-label=Worktree]").await;
    window.send("make it").await;
    window.wait_for(button("Undo turn")).await;
    let listed = git(&folder, &["worktree", "list", "--porcelain"]);
    let worktree = listed.lines().rev().find_map(|line| line.strip_prefix("worktree ")).unwrap();
    git(&folder, &["worktree", "remove", "--force", worktree]);
    window.wait_for_text("worktree is gone").await;
    window.reload().await;

    window.click((LINK, "made.txt:2")).await;
    window.wait_for((PREVIEW, "This session's folder is gone.")).await;
    wait_for_marked(&window, &["two"]).await;
    window.click((LINK, "README.md")).await;
    window.wait_for(("[data-line='1']", "# app")).await;

    let files = "const args = { session: 2, scope: { type: 'session' } };
        const list = await __TAURI_INTERNALS__.invoke('call', { name: 'open_changes', args });
        return list.files.map((file) => file.path)";
    assert_eq!(window.script(files).await, serde_json::json!(["src/made.txt"]));
    window.click_button("Review").await;
    window.wait_for((".added", "two")).await;
}
