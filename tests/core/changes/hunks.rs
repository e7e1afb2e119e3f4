//! Who wrote each hunk, and undoing one from any list.

use super::*;

const TWELVE: &str = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n";

impl Project {
    /// The closing blocks of the turns that wrote each hunk.
    async fn writers(&self, scope: ChangeScope, path: &str) -> Vec<Vec<Option<BlockId>>> {
        let list = self.client.open_changes(self.session, scope).await.unwrap().id;
        let hunks = self.client.hunk_origins(list, whole_diff(path)).await.unwrap();
        hunks.iter().map(|hunk| hunk.turns.iter().map(|it| (*it)?.block).collect()).collect()
    }

    /// Each undone file, with the line at which each undone hunk begins unless it is whole.
    async fn undone(&self, scope: ChangeScope) -> Vec<String> {
        let list = self.client.open_changes(self.session, scope).await.unwrap().id;
        let files = self.client.undone_changes(list, false).await.unwrap().into_iter();
        let lines = files.map(|file| {
            let hunks = file.hunks.iter().filter(|_| !file.whole);
            hunks.fold(file.path, |line, hunk| format!("{line} {}", hunk.new_start + 1))
        });
        lines.collect()
    }

    async fn redo(&self, scope: ChangeScope, path: &str, hunk: Option<usize>) {
        let mut target = self.part(scope, path, hunk).await;
        if let UndoTarget::Listed { redo, .. } = &mut target {
            *redo = true;
        }
        assert!(self.undo(target).await.is_redo);
    }
}

#[tokio::test]
async fn each_hunk_knows_its_turn_and_is_taken_back_from_any_list() {
    let project = Project::new(&[("a", TWELVE), ("old/gone", "kept\n")]).await;
    let (session, uncommitted) = (ChangeScope::Session, ChangeScope::Uncommitted);
    let first = project.turn([edit_file("a", "2", "two")]).await;
    write(project.root.join("a"), project.read("a").unwrap().replace("6", "mine"));
    let second = project.turn([edit_file("a", "11", "eleven")]).await;
    for scope in [session, uncommitted] {
        assert_eq!(project.writers(scope, "a").await, [[first], [None], [second]]);
    }

    let preview = project.preview(project.part(session, "a", Some(2)).await).await;
    let lines: Vec<_> = preview.lines.iter().map(|it| it.text()).collect();
    assert_eq!(lines, ["8", "9", "10", "11", "eleven", "12"]);
    project.undo(project.part(session, "a", Some(2)).await).await;
    project.undo(project.part(uncommitted, "a", Some(1)).await).await;
    assert_eq!(project.read("a").unwrap(), TWELVE.replacen('2', "two", 1));

    write(project.root.join("new/draft"), "only copy\n");
    fs::remove_dir_all(project.root.join("old")).unwrap();
    for path in ["a", "old/gone", "new/draft"] {
        project.undo(project.part(uncommitted, path, None).await).await;
    }
    assert_eq!(git(&project.root, &["status", "--porcelain"]).trim(), "");
    let block = project.client.until("the fifth undo", |seen| {
        seen.blocks.values().filter(|block| kind_of(block) == "undo").nth(4).map(|it| it.id)
    });
    project.undo(UndoTarget::Block { block: block.await }).await;
    assert_eq!(project.read("new/draft").unwrap(), "only copy\n");
}

#[tokio::test]
async fn a_turn_shows_what_is_undone_and_redoes_it() {
    let project = Project::new(&[("a", TWELVE), ("gone", "x\n"), ("from", SEVEN)]).await;
    let steps = [command("sed -i 's/^2/two/; s/^9/nine/' a; rm gone; mv from to; echo y > made")];
    let block = project.turn(steps).await.unwrap();
    let (turn, written) = (ChangeScope::Turn { block }, project.read("a").unwrap());
    assert_eq!(project.undone(turn).await, [""; 0]);

    project.undo(project.part(turn, "a", Some(1)).await).await;
    write(project.root.join("a"), format!("{}mine\n", project.read("a").unwrap()));
    assert_eq!(project.undone(turn).await, ["a 9"]);
    project.undo(UndoTarget::Block { block }).await;
    assert_eq!(project.undone(turn).await, ["a", "gone", "made", "to"]);

    project.redo(turn, "a", Some(1)).await;
    project.redo(turn, "made", Some(0)).await;
    assert_eq!(project.undone(turn).await, ["a 2", "gone", "to"]);
    for path in ["a", "gone", "to"] {
        project.redo(turn, path, None).await;
    }
    assert_eq!(project.undone(turn).await, [""; 0]);
    let now = ["a", "gone", "from", "to"].map(|path| project.read(path));
    assert_eq!(now, [Some(written + "mine\n"), None, None, Some(SEVEN.into())]);
}

#[tokio::test]
async fn the_branch_is_compared_with_where_it_left_its_base() {
    let project = Project::new(&[("a", SEVEN), ("b", "b\n"), ("back", "same\n")]).await;
    let (root, client, session) = (&project.root, &project.client, project.session);
    git(root, &["branch", "topic"]);
    write(root.join("later"), "on main\n");
    commit_all(root, "Move on");
    git(root, &["switch", "-q", "topic"]);
    write(root.join("a"), SEVEN.replace('2', "two"));
    write(root.join("back"), "other\n");
    fs::remove_file(root.join("b")).unwrap();
    commit_all(root, "Work");
    git(root, &["branch", "halfway"]);
    write(root.join("a"), SEVEN.replace('2', "two").replace('7', "seven"));
    write(root.join("back"), "same\n");
    write(root.join("new"), "new\n");

    let list = client.open_changes(session, ChangeScope::Branch).await.unwrap();
    assert_eq!((list.base.as_deref(), list.files[0].added), (Some("main"), 2));
    let listed = project.listed(ChangeScope::Branch).await;
    assert_eq!(listed, ["Modified a", "Deleted b", "Created new"]);
    project.undo(project.part(ChangeScope::Branch, "a", Some(0)).await).await;
    assert_eq!(project.read("a").unwrap(), SEVEN.replace('7', "seven"));

    assert!(client.base_branches(session).await.unwrap().contains(&"halfway".into()));
    let refused = client.set_base_branch(session, "--all".into()).await.unwrap_err();
    assert!(refused.message.contains("No branch is named"), "{refused:?}");
    client.set_base_branch(session, "halfway".into()).await.unwrap();
    let listed = project.listed(ChangeScope::Branch).await;
    assert_eq!(listed, ["Modified a", "Modified back", "Created new"]);

    let workspace = client.open_session(session).await.unwrap();
    let made = client.new_worktree_session(workspace, "side".into(), "topic".into(), "".into());
    let list = client.open_changes(made.await.unwrap(), ChangeScope::Branch).await.unwrap();
    assert_eq!((list.base.as_deref(), list.files.len()), (Some("topic"), 0));
}

#[tokio::test]
async fn what_a_filter_has_encoded_is_not_discarded_into_its_file() {
    let project = Project::new(&[(".gitattributes", "*.env filter=secret\n")]).await;
    git(&project.root, &["config", "filter.secret.clean", "base64"]);
    git(&project.root, &["config", "filter.secret.smudge", "base64 --decode"]);
    write(project.root.join("config/a.env"), "KEY=1\n");
    git(&project.root, &["add", "-A"]);
    git(&project.root, &["commit", "-qm", "Add a secret"]);
    write(project.root.join("config/a.env"), "KEY=2\n");
    let target = project.part(ChangeScope::Uncommitted, "config/a.env", None).await;
    let refusal = project.client.preview_undo(project.session, target).await.unwrap_err();
    assert!(refusal.message.contains("through the filter secret"), "{refusal:?}");
}

#[tokio::test]
async fn a_hunk_knows_its_turn_after_the_user_has_renamed_its_file() {
    let project = Project::new(&[("a", TWELVE)]).await;
    let turn = project.turn([edit_file("a", "2", "two")]).await;
    git(&project.root, &["mv", "a", "b"]);
    assert_eq!(project.writers(ChangeScope::Uncommitted, "b").await, [[turn]]);
}
