//! What the window says where an undo could cost a file.

use std::fs;

use lectern_tests::*;

#[tokio::test]
async fn a_checkout_is_set_apart_and_undo_warns_of_what_it_could_cost() {
    let scratch = Scratch::new();
    // The sandbox keeps `.git` read-only.
    scratch.configure("sandbox_mode", "danger-full-access");
    let root = scratch.repository("app");
    write(root.join(".git/info/exclude"), ".env\n");
    git(&root, &["branch", "release"]);
    git(&root, &["checkout", "-qb", "feature"]);
    (1..=12).for_each(|n| write(root.join(format!("src/part{n}.rs")), "fn part() {}\n"));
    git(&root, &["add", "-A"]);
    git(&root, &["commit", "-qm", "Add the parts"]);
    write(root.join("README.md"), "My only draft\n");
    git(&root, &["stash"]);
    write(root.join(".env"), "KEY=1\n");
    fs::File::create(root.join("big.log")).unwrap().set_len(20_000_000).unwrap();
    let work = "git checkout release; git stash pop; gzip -1 big.log; rm .env";
    scratch.model.on("tidy", [command(work)]);

    let window = Window::open(&scratch, &[&root]).await;
    window.send("tidy").await;
    let block = window.wait_for(("[data-block=changes]", "4 other files changed")).await;
    for words in ["HEAD moved from feature", "to release", "12 files changed by git", ".env"] {
        assert!(block.contains(words), "{block}");
    }
    assert!(!block.contains("part1.rs"), "{block}");
    window.click("[aria-label=Checkout] button").await;
    window.wait_for(("[aria-label=Checkout]", "src/part1.rs")).await;

    window.click_button("Undo turn").await;
    window.wait_for(("dialog [role=alert]", "Undo cannot bring back big.log")).await;
    window.wait_for(("dialog [role=alert]", "A stash was popped")).await;
    window.wait_for(("dialog", "1 of 3 files selected")).await;
    window.click_button("Confirm undo").await;
    let record = window.wait_for(("[data-block=notice]", "1 file cannot be restored")).await;
    assert!(!record.contains("untouched"), "{record}");
    let read = |path| fs::read_to_string(root.join(path)).unwrap();
    assert_eq!([read(".env"), read("README.md")], ["KEY=1\n", "My only draft\n"]);
    assert!(root.join("big.log.gz").exists() && !root.join("src").exists());
}
