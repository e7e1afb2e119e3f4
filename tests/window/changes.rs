//! Seeing what a turn changed, commenting on it, and undoing it.

use std::fs;
use std::path::{Path, PathBuf};

use lectern_tests::*;

const CLOSING: (&str, &str) = ("[data-block=changes]", "changed in this turn");
const DIFF_ROW: &str = "[aria-label=Diffs] [data-row]";
const FILE: &str = "[role=tree][aria-label=Files] [role=treeitem]";
const SELECTED: &str = "[role=tree][aria-label=Files] [aria-selected=true]";
const PREVIEW: &str = "[aria-label='File preview']";

fn numbered(lines: u32) -> String {
    (1..=lines).map(|n| format!("let value{n} = {n};\n")).collect()
}

fn project(scratch: &Scratch) -> PathBuf {
    let root = scratch.repository("app");
    write(root.join("src/main.rs"), numbered(200));
    write(root.join("config.toml"), "debug = false\n");
    write(root.join("cache/a.tmp"), "a\n");
    write(root.join("cache/b.tmp"), "b\n");
    write(root.join(".gitignore"), "*.log\n");
    write(root.join("build.log"), "noise\n");
    root
}

fn read(root: &Path, path: &str) -> Option<String> {
    fs::read_to_string(root.join(path)).ok()
}

#[tokio::test]
async fn undo_takes_back_the_work_of_the_agent_and_keeps_yours() {
    let scratch = Scratch::new();
    let root = project(&scratch);
    scratch.model.on(
        "tidy",
        [
            edit_file("src/main.rs", "let value9 = 9;", "let value9 = nine();"),
            command("sed -i.tmp s/false/true/ config.toml; find . -name '*.tmp' -delete"),
            command("mkdir gen; echo 1 > gen/one.txt; echo 2 > gen/two.txt"),
        ],
    );
    let window = Window::open(&scratch, &[&root]).await;
    window.send("tidy").await;
    let listed = window.wait_for(CLOSING).await;
    for path in ["src/main.rs", "config.toml", "cache/a.tmp", "cache/b.tmp", "gen/one.txt"] {
        assert!(listed.contains(path), "{listed}");
    }
    window.click_button("Review").await;
    window.wait_for((&*format!("{DIFF_ROW} mark"), "true")).await;
    window.wait_for((DIFF_ROW, "let value9 = nine();")).await;

    write(root.join("src/main.rs"), read(&root, "src/main.rs").unwrap() + "// mine\n");
    window.wait_for_text("1 file changed since the last turn ended").await;
    window.click_button("Undo turn").await;
    window.wait_for(("dialog label", "Revert, keeping later edits")).await;
    window.click("dialog input[aria-label='gen/two.txt']").await;
    assert_eq!(read(&root, "cache/a.tmp"), None);
    window.click_button("Confirm undo").await;
    window.wait_for(("[data-block=notice]", "Undid changes to 5 files")).await;

    assert_eq!(read(&root, "src/main.rs").unwrap(), numbered(200) + "// mine\n");
    assert_eq!(read(&root, "config.toml").unwrap(), "debug = false\n");
    assert_eq!(read(&root, "cache/a.tmp").unwrap(), "a\n");
    assert_eq!(
        (read(&root, "gen/one.txt"), read(&root, "gen/two.txt")),
        (None, Some("2\n".into()))
    );

    window.click_button("Side by side").await;
    window.wait_for(".side.left").await;
    window.click_button("Redo").await;
    window.click_button("Confirm redo").await;
    window.wait_for_text("Redid changes to 5 files").await;
    assert_eq!(read(&root, "config.toml").unwrap(), "debug = true\n");
}

#[tokio::test]
async fn the_tree_follows_the_agent_until_you_look_elsewhere() {
    let scratch = Scratch::new();
    let root = project(&scratch);
    let gates = [Gate::new(), Gate::new(), Gate::new()];
    scratch.model.on(
        "work",
        [
            edit_file("src/main.rs", "let value150 = 150;", "let followed = 150;"),
            hold(&gates[0]),
            command("mkdir -p new/deep; echo fresh > new/deep/made.txt"),
            hold(&gates[1]),
            command("rm new/deep/made.txt"),
            hold(&gates[2]),
            command("echo later > last.txt"),
        ],
    );
    let window = Window::open(&scratch, &[&root]).await;
    window.click_button("Show files").await;
    let names = window.wait_for_count(FILE, 5).await;
    assert!(!names.concat().contains("build.log"), "{names:?}");
    window.send("work").await;
    window.wait_for((SELECTED, "main.rs")).await;
    window.wait_for((PREVIEW, "let followed = 150;")).await;
    window.wait_for(&*format!("{SELECTED} [aria-label=Modified]")).await;
    window.wait_for(&*format!("{FILE}[title=src] [aria-label='Holds changes']")).await;

    gates[0].open();
    window.wait_for((SELECTED, "made.txt")).await;
    window.wait_for((PREVIEW, "fresh")).await;
    window.wait_until(&format!("document.activeElement.matches('{COMPOSER}')")).await;
    gates[1].open();
    window.wait_until_gone((FILE, "made.txt")).await;

    window.click((FILE, "config.toml")).await;
    gates[2].open();
    window.wait_for(CLOSING).await;
    window.wait_for(&*format!("{FILE}[title='last.txt'] [aria-label=Created]")).await;
    window.wait_for((PREVIEW, "debug = false")).await;
    window.click_button("Follow the agent").await;
    window.wait_for((PREVIEW, "later")).await;

    window.click_button("Show ignored files").await;
    window.wait_for((FILE, "build.log")).await;
    window.type_into("[aria-label='Filter files']", "btmp").await;
    assert_eq!(window.wait_for_count(FILE, 1).await[0].trim(), "cache/b.tmp");
    window.press("Enter").await;
    window.wait_for((PREVIEW, "b.tmp")).await;
}

#[tokio::test]
async fn a_comment_on_lines_survives_a_restart_and_a_hunk_is_undone_by_key() {
    let scratch = Scratch::new();
    let root = project(&scratch);
    let edit = |n| edit_file("src/main.rs", &format!("let value{n} = {n};"), "let edited = 0;");
    scratch.model.on("rename", [edit(20), edit(120)]);
    let mut window = Window::open(&scratch, &[&root]).await;
    window.send("rename").await;
    window.wait_for(CLOSING).await;
    window.press("Control+Shift+d").await;
    window.click((DIFF_ROW, "let edited")).await;
    window.press("Shift+ArrowDown").await;
    window.press("c").await;
    window.type_text("Name it better").await;
    window.press("Enter").await;
    window.wait_for(("[aria-label=Comments]", "src/main.rs#L20-L21")).await;

    window.press("n").await;
    window.press("u").await;
    window.click_button("Confirm undo").await;
    window.wait_for_text("Undid changes to 1 file").await;
    let expected = numbered(200).replace("let value20 = 20;", "let edited = 0;");
    assert_eq!(read(&root, "src/main.rs").unwrap(), expected);

    window.quit().await;
    window.relaunch(&[]).await;
    window.click_button("Send comments").await;
    let prompt = scratch.model.request("Comments on the changes").await.prompt();
    let comment =
        "@src/main.rs#L20-L21\n```\nlet edited = 0;\nlet value21 = 21;\n```\nName it better";
    assert!(prompt.contains(comment), "{prompt}");
    assert!(prompt.contains("undid your change at line 120"), "{prompt}");
    window.wait_until_gone("[aria-label=Comments]").await;
}

#[tokio::test]
async fn a_turn_cut_by_a_kill_is_closed_at_the_next_launch() {
    let scratch = Scratch::new();
    let (root, gate) = (project(&scratch), Gate::new());
    scratch.model.on("break it", [command("rm config.toml"), hold(&gate)]);
    let mut window = Window::open(&scratch, &[&root]).await;
    window.send("break it").await;
    gate.reached().await;
    window.kill().await;
    window.relaunch(&[]).await;
    assert!(window.wait_for(CLOSING).await.contains("Lectern closed during this turn"));
    window.click_button("Undo turn").await;
    window.click_button("Confirm undo").await;
    window.wait("the file", async || root.join("config.toml").exists()).await;
}

#[tokio::test]
async fn a_huge_change_keeps_only_what_is_in_view_in_the_page() {
    let scratch = Scratch::new();
    let root = scratch.workspace("app");
    let line = "seq 50000 > big.txt; mkdir many; for n in $(seq 2000); do echo $n > many/$n; done";
    scratch.model.on("generate", [command(line)]);
    let window = Window::open(&scratch, &[&root]).await;
    window.send("generate").await;
    window.wait_for((CLOSING.0, "2,001 files changed")).await;
    window.click_button("Review").await;
    window.wait_for(("[aria-label=Diffs] header [data-file-link]", "big.txt")).await;
    window.click("[aria-label=Diffs] [aria-expanded=false][aria-label$='big.txt']").await;
    window.wait_until_gone(("[aria-label=Diffs] header", "many/")).await;
    window.click((DIFF_ROW, "12")).await;
    window.press("n").await;
    window.wait_for((DIFF_ROW, "50000")).await;
    window.press("End").await;
    window.wait_for((DIFF_ROW, "999")).await;
    assert!(window.texts(DIFF_ROW).await.len() < 100);
}

#[tokio::test]
async fn the_diff_command_opens_a_pane_that_is_remembered_and_follows_the_font_size() {
    let scratch = Scratch::new();
    scratch.model.on("debug", [edit_file("config.toml", "debug = false", "debug = true")]);
    let mut window = Window::open(&scratch, &[&project(&scratch)]).await;
    window.send("debug").await;
    window.wait_for(CLOSING).await;
    window.send("/diff").await;
    window.wait_for((DIFF_ROW, "debug = true")).await;
    window.quit().await;
    window.relaunch(&[]).await;
    window.wait_for((DIFF_ROW, "debug = true")).await;

    scratch.set("font_size", 20);
    let row = format!("getComputedStyle(document.querySelector({DIFF_ROW:?}))");
    window.wait_until(&format!("{row}.fontSize === '18px' && {row}.height === '28px'")).await;
}

#[tokio::test]
async fn each_panes_key_takes_the_focus_there_and_closing_gives_it_back() {
    let scratch = Scratch::new();
    scratch.model.on("debug", [edit_file("config.toml", "debug = false", "debug = true")]);
    let window = Window::open(&scratch, &[&project(&scratch)]).await;
    window.send("debug").await;
    window.wait_for(CLOSING).await;
    for (keys, focused) in [
        ("Control+Shift+e", "[role=tree][aria-label=Files]"),
        ("Control+Shift+d", "[aria-label=Diffs]"),
        ("Control+l", COMPOSER),
        ("Control+Shift+d", "[aria-label=Diffs]"),
        ("Control+Alt+b", COMPOSER),
    ] {
        window.press(keys).await;
        window.wait_for(format!("{focused}:focus").as_str()).await;
    }
    window.wait_until_gone("[aria-label='Side pane']").await;
}

#[tokio::test]
async fn find_marks_a_path_in_the_closing_block() {
    let scratch = Scratch::new();
    scratch.model.on("make", [command("touch $(echo eldeen | rev).txt")]);
    let window = Window::open(&scratch, &[&project(&scratch)]).await;
    window.send("make").await;
    window.wait_for(CLOSING).await;
    window.press("Control+f").await;
    window.type_into("[role=search] input", "needle").await;
    let current = "[...CSS.highlights.get('current-match') ?? []][0]?.startContainer.parentElement";
    // WebKit paints a mark only on text that can be selected.
    window.wait_until(&format!("getComputedStyle({current}).webkitUserSelect === 'text'")).await;
}
