//! A workspace whose folder moves, goes, or holds what few programs expect.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use lectern_tests::*;

use super::{ANSWER, echo};

const GONE: (&str, &str) = ("[aria-label='This session cannot go on']", "folder is gone");
const FILE: &str = "[role=tree][aria-label=Files] [role=treeitem]";
const PREVIEW: &str = "[aria-label='File preview']";

on_both_versions!(a_folder_that_is_made_again_is_the_one_worked_in);

#[tokio::test]
async fn a_folder_that_is_renamed_in_use_is_located_and_goes_on() {
    let scratch = Scratch::new();
    let (old, new) = (scratch.workspace("app"), scratch.root().join("projects/moved"));
    write(old.join("README.md"), "");
    scratch.model.on("make", [command("touch made"), say("See README.md:1")]);
    let window = Window::open(&scratch, &[&old]).await;
    window.click_button("Show files").await;
    window.wait_for((FILE, "README.md")).await;
    echo(&window, "hello").await;
    fs::rename(&old, &new).unwrap();
    window.wait_for(GONE).await;
    window.wait_for((ANSWER, "echo: hello")).await;

    window.click_button("Locate folder").await;
    window.choose_file("Locate the folder", &new).await;
    window.wait_until_gone(GONE).await;
    window.resize(1280, 800).await;
    window.send("make").await;
    window.wait_for(("[data-block=assistant] [data-file-link]", "README.md:1")).await;
    window.wait_for((FILE, "made")).await;
    assert!(new.join("made").exists() && !old.exists());
    assert_eq!(scratch.model.request("make").await.messages("user"), ["hello", "make"]);
}

#[tokio::test]
async fn a_deleted_folder_leaves_its_history_readable_and_another_can_take_its_place() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let mut window = Window::open(&scratch, &[&folder]).await;
    echo(&window, "hello").await;
    fs::remove_dir_all(&folder).unwrap();
    window.send("anyone").await;
    window.wait_for(("[data-block=user]", "is gone")).await;
    window.quit().await;
    window.relaunch(&[]).await;
    window.wait_for(GONE).await;
    window.wait_for((ANSWER, "echo: hello")).await;

    window.click_button("Locate folder").await;
    window.choose_file("Locate the folder", &scratch.workspace("other")).await;
    window.wait_until_gone(GONE).await;
    window.resize(1280, 800).await;
    window.click_button("Retry").await;
    window.wait_for((ANSWER, "echo: anyone")).await;
}

async fn a_folder_that_is_made_again_is_the_one_worked_in(version: Version) {
    let scratch = Scratch::with(version);
    let folder = scratch.workspace("app");
    scratch.model.on("make", [command("touch made")]);
    let window = Window::open(&scratch, &[&folder]).await;
    echo(&window, "hello").await;
    fs::rename(&folder, folder.with_extension("old")).unwrap();
    fs::create_dir(&folder).unwrap();
    window.send("make").await;
    window.wait_for(("[data-block=changes]", "made")).await;
}

#[tokio::test]
async fn loops_and_names_that_are_not_utf_8_are_listed_linked_suggested_and_undone() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    let path = |name: &[u8]| root.join(OsStr::from_bytes(name));
    // The first two differ only in bytes that are not UTF-8.
    write(path(b"caf\xe9.txt"), "acute\n");
    write(path(b"caf\xe8.txt"), "grave\n");
    write(path(b"d\xff/inner.txt"), "within\n");
    for (link, target) in [("ping", "pong"), ("pong", "ping"), ("here", ".")] {
        symlink(target, root.join(link)).unwrap();
    }
    let work = r"echo more | tee -a caf*.txt; rm -r ping d?; ln -s itself itself";
    scratch.model.on("show", [say("See ping/a.rs:1, here/here/README.md:1 and inner.txt:1.")]);
    scratch.model.on("change", [command(work)]);
    let window = Window::open(&scratch, &[&root]).await;
    window.send("show").await;
    let links = window.wait_for_count("[data-block=assistant] [data-file-link]", 2).await;
    assert_eq!(links, ["here/here/README.md:1", "inner.txt:1"]);
    window.click(("[data-file-link]", "inner.txt:1")).await;
    window.wait_for((PREVIEW, "within")).await;

    window.press("Control+Shift+e").await;
    window.wait_for((FILE, "inner.txt")).await;
    for (name, shown) in [(r"caf\xe9.txt", "acute"), (r"caf\xe8.txt", "grave"), ("ping", "levels")]
    {
        window.click((FILE, name)).await;
        window.wait_for((PREVIEW, shown)).await;
    }
    write(path(b"d\xff/later.txt"), "");
    window.wait_for((FILE, "later.txt")).await;
    window.click((FILE, "here")).await;
    window.wait_for(&*format!("{FILE}[title='here/here']")).await;

    window.type_into(COMPOSER, "change @inner").await;
    window.wait_for(("[role=option][aria-selected=true]", r"d\xff/inner.txt")).await;
    window.press("Tab").await;
    window.press("Enter").await;
    window.wait_for(("[data-block=changes]", "6 files changed")).await;
    window.click_button("Review").await;
    window.wait_for(("[aria-label=Diffs] [data-row]", "acute")).await;
    window.click_button("Undo turn").await;
    window.click_button("Confirm undo").await;
    window.wait_for_text("Undid changes to 6 files").await;
    let read = |name| fs::read_to_string(path(name)).unwrap();
    assert_eq!([read(b"caf\xe9.txt"), read(b"d\xff/inner.txt")], ["acute\n", "within\n"]);
    assert!(root.join("ping").is_symlink() && !root.join("itself").is_symlink());
}
