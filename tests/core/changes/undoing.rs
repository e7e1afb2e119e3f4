//! Undo takes back the agent's work, and nobody else's.

use super::*;

#[tokio::test]
async fn undo_keeps_later_edits_tells_the_agent_and_can_be_redone_after_a_restart() {
    let project = Project::new(&[("merged", SEVEN), ("clash", SEVEN), ("gone", "back\n")]).await;
    let steps = [edit_file("merged", "1", "one"), command("echo agent | tee clash new; rm gone")];
    let block = project.turn(steps).await.unwrap();
    write(project.root.join("merged"), SEVEN.replace('1', "one") + "mine\n");
    write(project.root.join("clash"), "mine\n");
    assert_eq!(project.listed(ChangeScope::Since).await, ["Modified clash", "Modified merged"]);

    let report = project.undo(UndoTarget::Block { block }).await;
    assert_eq!(report.files, ["gone", "merged", "new"]);
    assert_eq!(report.untouched[0].path, "clash");
    assert_eq!(project.read("merged").unwrap(), format!("{SEVEN}mine\n"));
    assert_eq!((project.read("gone").unwrap(), project.read("new")), ("back\n".into(), None));

    let project = project.restart().await;
    for (message, is_told) in [("next", true), ("later", false)] {
        project.client.turn(project.session, message).await;
        let prompt = project.scratch.model.request(message).await.prompt();
        let note = r#"undid your earlier changes to "gone", "merged", "new""#;
        assert_eq!(prompt.contains(note), is_told, "{prompt}");
    }
    assert!(project.client.lines().await.contains(&"user Done: next".to_owned()));

    let block = project.client.block("undo", BlockState::Done).await.0.id;
    assert!(project.undo(UndoTarget::Block { block }).await.is_redo);
    assert_eq!((project.read("gone"), project.read("new").unwrap()), (None, "agent\n".into()));
}

#[tokio::test]
async fn snapshots_work_once_their_folder_can_be_made() {
    let scratch = Scratch::new();
    let obstacle = scratch.lectern_home().join("data/snapshots");
    write(&obstacle, "");
    let project = Project::within(scratch, &[]).await;
    assert_eq!(project.turn([command("touch early")]).await, None);
    fs::remove_file(obstacle).unwrap();
    let block = project.turn([command("touch late")]).await.unwrap();
    assert_eq!(project.undo(UndoTarget::Block { block }).await.files, ["late"]);
}

#[tokio::test]
async fn a_hunk_a_file_or_several_turns_can_be_undone() {
    let project = Project::new(&[("a", SEVEN), ("b", SEVEN), ("c", SEVEN)]).await;
    let client = &project.client;
    let both_ends = SEVEN.replace('1', "one").replace('7', "seven");
    let block = project.turn([command(format!("printf '{both_ends}' | tee a b c"))]).await.unwrap();

    project.undo(project.part(ChangeScope::Turn { block }, "a", Some(1)).await).await;
    assert_eq!(project.read("a").unwrap(), SEVEN.replace('1', "one"));

    // A path that the preview did not show is not touched, and a preview is good once.
    let preview = project.preview(project.part(ChangeScope::Turn { block }, "b", None).await).await;
    let report = client.confirm_undo(preview.id, vec!["b".into(), "c".into()]).await.unwrap();
    assert_eq!(report.files, ["b"]);
    assert!(client.confirm_undo(preview.id, vec!["b".into()]).await.is_err());

    write(project.root.join("c"), both_ends.replace('4', "mine"));
    project.turn([command("echo 8 >> c; echo x > d")]).await.unwrap();
    assert_eq!(
        project.undo(UndoTarget::TurnsAfter { block: BlockId(0) }).await.files,
        ["a", "c", "d"]
    );
    assert_eq!(project.listed(ChangeScope::Session).await, ["Modified c"]);
    assert_eq!(project.read("c").unwrap(), SEVEN.replace('4', "mine"));
}

#[tokio::test]
async fn another_session_in_the_root_blocks_undo_and_is_named() {
    let mut project = Project::new(&[]).await;
    let (first, gate) = (project.session, Gate::new());
    let block = project.turn([command("echo 0 > early")]).await.unwrap();
    let preview = project.preview(UndoTarget::Block { block }).await;
    project.scratch.model.on("slow", [hold(&gate), say("Done.")]);
    project.client.send(first, "slow".into()).await.unwrap();
    gate.reached().await;
    assert!(project.client.confirm_undo(preview.id, vec!["early".into()]).await.is_err());

    let workspace = project.client.seen(|seen| seen.sessions[&first].workspace);
    project.session = project.client.new_session(workspace).await.unwrap();
    project.client.until_shown(project.session).await;
    let block = project.turn([add_file("patched", "x"), command("echo 1 > run")]).await.unwrap();
    let refusal = project.client.preview_undo(project.session, UndoTarget::Block { block }).await;
    assert!(refusal.unwrap_err().message.contains("A turn is running in this folder"));
    gate.open();
    project.client.until_idle(first).await;

    assert_eq!(project.undo(UndoTarget::Block { block }).await.files, ["patched"]);
    project.session = first;
    let listed = project.listed(ChangeScope::Latest).await;
    assert_eq!(listed, ["Created patched MaybeAnotherSession", "Created run MaybeAnotherSession"]);
}

#[tokio::test]
async fn a_command_that_outlives_its_turn_is_warned_of_and_its_work_shows_as_since() {
    let project = Project::new(&[(".gitignore", "go\n")]).await;
    let line = "until [ -e go ]; do sleep 0.1; done; echo 2 > late; sleep 600";
    let block = project.turn([command("echo 1 > soon"), background_command(line)]).await.unwrap();
    assert_eq!(project.preview(UndoTarget::Block { block }).await.live_commands, [line]);

    write(project.root.join("go"), "");
    until_exists(&project.root.join("late")).await;
    assert_eq!(project.listed(ChangeScope::Turn { block }).await, ["Created soon"]);
    assert_eq!(project.listed(ChangeScope::Since).await, ["Created late"]);
}
