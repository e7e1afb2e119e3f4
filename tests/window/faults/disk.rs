//! A disk with no room.

use std::fs;
use std::path::{Path, PathBuf};

use lectern_tests::*;

use super::{ANSWER, echo};

const WARNING: (&str, &str) = (".banner", "cannot save");

fn on_its_own_disk(scratch: &Scratch) -> Disk {
    let disk = Disk::mount(&scratch.lectern_home());
    scratch.set("backend_command", scratch.version.command());
    disk
}

#[tokio::test]
#[ignore = "mounts a file system"]
async fn a_session_goes_on_when_the_disk_is_full_and_is_saved_once_there_is_room() {
    let scratch = Scratch::new();
    let disk = on_its_own_disk(&scratch);
    let (root, settings) = (scratch.workspace("app"), scratch.lectern_home().join("settings.toml"));
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let notes = root.join("notes");
    write(&notes, "old\n");
    scratch.model.on("edit", [command("echo new > notes")]);
    scratch.model.on("more", [say("word ".repeat(1000) + "The end.")]);
    let mut window = Window::open(&scratch, &[&root]).await;
    window.send("edit").await;
    window.wait_for(button("Undo turn")).await;
    window.click_button("Open settings").await;
    let before = read(&settings);

    disk.fill(0);
    window.click("input[value=dark]").await;
    window.wait_for(("dialog [role=alert]", "Could not save")).await;
    assert_eq!(read(&settings), before);
    window.press("Escape").await;
    window.click_button("Undo turn").await;
    window.click_button("Confirm undo").await;
    window.wait_for_text("Could not use").await;
    assert_eq!(read(&notes), "new\n");
    window.click_button("Cancel").await;
    echo(&window, "during").await;
    window.send("more").await;
    window.wait_for((ANSWER, "The end.")).await;
    window.wait_until_gone(button("Stop")).await;
    window.type_into(COMPOSER, "unsent").await;
    window.wait_for(WARNING).await;

    disk.free();
    window.wait_until_gone(WARNING).await;
    window.kill().await;
    window.relaunch(&[]).await;
    window.wait_for((ANSWER, "The end.")).await;
    window.wait_for((COMPOSER, "unsent")).await;
    assert_eq!(window.texts(".banner").await, [""; 0]);
    let all = String::from_utf8(window.cli(&["export", "1"]).await.stdout).unwrap();
    assert!(all.contains("echo: during") && all.contains("Files changed in this turn"), "{all}");
}

#[tokio::test]
#[ignore = "mounts a file system"]
async fn an_export_that_does_not_fit_leaves_no_file() {
    let scratch = Scratch::new();
    let (disk, export) =
        (Disk::mount(&scratch.workspace("disk")), scratch.workspace("disk").join("a.md"));
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    echo(&window, "hello").await;
    disk.fill(0);
    window.context_click("[role=tab][aria-selected=true]").await;
    window.click_button("Export as Markdown").await;
    window.answer_file_dialog("Export", &export).await;
    window.wait_for_text("Could not write").await;
    assert!(!export.exists());
}

#[tokio::test]
#[ignore = "mounts a file system"]
async fn a_full_disk_at_launch_is_not_taken_for_damage() {
    let scratch = Scratch::new();
    let disk = on_its_own_disk(&scratch);
    let mut window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    echo(&window, "hello").await;
    window.kill().await;
    for spare in (0..24).map(|step| step << 17) {
        disk.fill(spare);
        let listed = scratch.cli(&["sessions"]).output().unwrap();
        let said = String::from_utf8_lossy(&[listed.stdout, listed.stderr].concat()).into_owned();
        assert!(said.contains("hello") || said.contains("No space left"), "{spare}: {said}");
        if spare == 0 {
            window.relaunch(&[]).await;
            window.wait_for_text("Make room").await;
            window.kill().await;
        }
    }
    disk.free();
    window.relaunch(&[]).await;
    window.wait_for((ANSWER, "echo: hello")).await;
    assert_eq!(window.texts(".banner").await, [""; 0]);
}

#[tokio::test]
#[ignore = "mounts a file system"]
async fn an_undo_in_a_full_workspace_leaves_whole_what_does_not_fit() {
    let scratch = Scratch::new();
    let disk = Disk::mount(&scratch.workspace("disk"));
    let (root, big) = (scratch.workspace("disk/app"), "old\n".repeat(100_000));
    write(root.join("big"), &big);
    // Each of them fits in the room that is left, but not all at once.
    let small: Vec<_> = (0..20).map(|number| root.join(format!("small{number}"))).collect();
    small.iter().for_each(|path| write(path, "old\n"));
    scratch.model.on("edit", [command("echo new | tee big small*")]);
    let window = Window::open(&scratch, &[&root]).await;
    window.send("edit").await;
    window.wait_for(button("Undo turn")).await;
    let undo = async || {
        window.click_button("Undo turn").await;
        window.click_button("Confirm undo").await;
        window.wait_until_gone("dialog").await;
        assert_eq!(root.read_dir().unwrap().count(), 21);
        let read = |path: &PathBuf| fs::read_to_string(path).unwrap();
        assert_eq!(small.iter().map(read).collect::<Vec<_>>(), ["old\n"; 20]);
        read(&root.join("big"))
    };
    disk.fill(40_000);
    assert_eq!(undo().await, "new\n");
    window.wait_for(("[aria-label='Left untouched']", "No space left")).await;
    disk.free();
    assert!(undo().await == big);
}
