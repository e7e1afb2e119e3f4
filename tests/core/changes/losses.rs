//! No default of undo costs a file, and a turn says what became of those that it cannot show.

use lectern_model::DiffRequest;

use super::*;

/// The sandbox keeps `.git` read-only.
async fn with_full_access(files: &[(&str, &str)]) -> Project {
    let scratch = Scratch::new();
    scratch.configure("sandbox_mode", "danger-full-access");
    Project::within(scratch, files).await
}

#[tokio::test]
async fn the_archive_of_a_file_that_cannot_come_back_stays() {
    let project = Project::new(&[("a", SEVEN)]).await;
    fs::File::create(project.root.join("big.log")).unwrap().set_len(20_000_000).unwrap();
    let block = project.turn([command("gzip -1 big.log; echo 8 >> a")]).await.unwrap();
    let preview = project.preview(UndoTarget::Block { block }).await;
    let choices: Vec<_> = preview.files.iter().map(|file| (&*file.path, file.selected)).collect();
    assert_eq!(choices, [("a", true), ("big.log.gz", false)]);
    assert_eq!(preview.lost, ["big.log"]);
    let alone =
        project.preview(project.part(ChangeScope::Turn { block }, "big.log.gz", None).await).await;
    assert!(!alone.files[0].selected && alone.lost == preview.lost);

    let report = project.undo(UndoTarget::TurnsAfter { block: BlockId(0) }).await;
    assert_eq!((report.files, report.untouched), (vec!["a".to_owned()], vec![]));
    assert_eq!((&*report.gone[0].path, report.gone_count), ("big.log", 1));
    assert!(project.root.join("big.log.gz").exists());
}

#[tokio::test]
async fn ignored_files_that_a_turn_removes_are_named_and_come_back_unseen() {
    let files = [(".gitignore", ".env\nout\n"), (".env", "KEY=hunter2\n"), ("out/app", "")];
    let project = Project::new(&files).await;
    let (client, session) = (&project.client, project.session);
    let listed = project.changes_of([command("git clean -fdx")]).await;
    assert_eq!(listed, ["Deleted .env NotCaptured", "Deleted out Folder"]);
    let diff = DiffRequest { path: ".env".into(), options: Default::default(), expanded: vec![] };
    for scope in [ChangeScope::Latest, ChangeScope::Session] {
        let list = client.open_changes(session, scope).await.unwrap();
        assert!(client.diff_rows(list.id, diff.clone(), 0, 9).await.is_err());
    }

    project.undo(UndoTarget::Block { block: project.closing_block().await.0 }).await;
    assert_eq!(project.read(".env").unwrap(), "KEY=hunter2\n");
    let block = client.block("undo", BlockState::Done).await.0.id;
    assert!(client.open_changes(session, ChangeScope::Turn { block }).await.is_err());

    // The index and every export are made from the store.
    client.quit().await.unwrap();
    let data = project.scratch.lectern_home().join("data");
    let holders = files_holding(&data, "hunter2");
    assert!(
        matches!(&holders[..], [copy] if copy.starts_with(data.join("snapshots"))),
        "{holders:?}"
    );
}

#[tokio::test]
async fn the_agent_finds_no_copy_of_what_its_profile_has_come_to_deny() {
    let files =
        [(".gitignore", ".env\n"), (".env", "hidden 1"), ("keys/id", "hidden 2"), ("a", "plain")];
    let project = Project::new(&files).await;
    let snapshots = project.scratch.lectern_home().join("data/snapshots");
    project.turn([command("touch early")]).await.unwrap();
    assert_eq!(files_holding(&snapshots, "hidden").len(), 2);

    project.scratch.deny(&project.root.join("keys")).deny(&project.root.join("**/.env"));
    let project = project.restart().await;
    let search = format!("grep -rhoaE 'hidden .|plain' '{}' > found", snapshots.display());
    project.turn([command(search)]).await.unwrap();
    assert_eq!(project.read("found").unwrap(), "plain\n");
    project.listed(ChangeScope::Uncommitted).await;
    assert!(files_holding(&snapshots, "hidden").is_empty());
    assert_eq!(
        project.undo(UndoTarget::TurnsAfter { block: BlockId(0) }).await.files,
        ["early", "found"]
    );
}

#[tokio::test]
async fn a_turn_that_switches_branch_says_so_and_undo_stays_on_that_branch() {
    let project = with_full_access(&[("a", SEVEN), ("b", SEVEN)]).await;
    let root = &project.root;
    git(root, &["checkout", "-qb", "side"]);
    git(root, &["rm", "-q", "b"]);
    write(root.join("a"), SEVEN.replace('7', "seven"));
    git(root, &["commit", "-qam", "Drop b"]);
    git(root, &["checkout", "-qb", "start", "HEAD~"]);

    assert_eq!(project.turn([command("git checkout side")]).await, None);
    let changes = project.closing_block().await.1;
    let checkout = changes.checkout.unwrap();
    let branches = [&checkout.moves[0].from, &checkout.moves[0].to].map(|it| it.branch.as_deref());
    assert_eq!((branches, checkout.count, changes.count), ([Some("start"), Some("side")], 2, 0));

    let steps = [command("git checkout start"), edit_file("a", "1", "one")];
    assert_eq!(project.changes_of(steps).await, ["Modified a Patch"]);
    let all = UndoTarget::TurnsAfter { block: BlockId(0) };
    assert_eq!(project.preview(all.clone()).await.head_moves.len(), 1);
    assert_eq!(project.undo(all).await.files, ["a"]);
    assert_eq!(git(root, &["status", "--short", "--branch"]).trim(), "## start");
}

#[tokio::test]
async fn a_root_that_is_renamed_in_a_turn_is_named_and_undo_follows_it() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let mut project = Project::within(scratch, &[]).await;
    let (session, gate) = (project.session, Gate::new());
    let block = project.turn([command("touch made")]).await.unwrap();
    project.scratch.model.on("slow", [hold(&gate), say("Done.")]);
    project.client.send(session, "slow".into()).await.unwrap();
    gate.reached().await;
    let moved = project.root.with_file_name("moved");
    fs::rename(&project.root, &moved).unwrap();
    gate.open();
    let said = "was moved, renamed or deleted";
    let notice = project
        .client
        .until("the notice", |seen| format!("{:?}", seen.blocks).contains(said).then_some(()));
    notice.await;
    let workspace = project.client.until_idle(session).await.workspace;
    let refusal = project.client.preview_undo(session, UndoTarget::Block { block }).await;
    assert!(refusal.unwrap_err().message.contains(said));

    project.client.move_workspace(workspace, moved.clone()).await.unwrap();
    project.root = moved;
    assert_eq!(project.undo(UndoTarget::Block { block }).await.files, ["made"]);
    assert_eq!(project.read("made"), None);
}
