use lectern_git::Git;
use lectern_git::branch::{PullOutcome, PullStrategy};

use super::*;

#[tokio::test]
async fn the_status_follows_the_disk_and_git_and_a_worktree_keeps_its_renamed_branch() {
    let it = Project::open().await;
    assert_eq!(it.until_status((Some("main"), 0, 0, 0)).await.upstream.unwrap(), "origin/main");
    write(it.folder.join("src/a.txt"), "a\n");
    write(it.folder.join("README.md"), "changed\n");
    it.until_status((Some("main"), 0, 0, 2)).await;
    commit_all(&it.folder, "Change");
    it.until_status((Some("main"), 1, 0, 0)).await;
    it.commit_elsewhere("main", "b.txt", "b\n");
    it.client.fetch(it.session).await.unwrap();
    it.until_status((Some("main"), 1, 1, 0)).await;
    it.git("branch --move trunk");
    it.until_status((Some("trunk"), 1, 1, 0)).await;
    it.git("switch --detach");
    it.until_status((None, 1, 0, 0)).await;
    assert!(it.push().await.unwrap_err().message.starts_with("No branch is checked out."));

    let workspace = it.client.until_session(it.session, |_| true).await.workspace;
    let made =
        it.client.new_worktree_session(workspace, "try".into(), "trunk".into(), String::new());
    let other = made.await.unwrap();
    let worktree = it.client.until_session(other, |_| true).await.worktree.unwrap();
    it.client.show_session(it.session).await.unwrap();
    it.git("branch --move try fix/total");
    it.client.until_session(other, |it| it.worktree.as_ref().unwrap().branch == "fix/total").await;
    // Removing the worktree deletes its own branch, which one that it switches to is not.
    git(&worktree.root, &["switch", "trunk"]);
    let has_switched = |seen: &Seen| {
        let is_told = |it: &Value| {
            it["root"] == worktree.root.to_str().unwrap() && it["status"]["branch"] == "trunk"
        };
        seen.updates
            .iter()
            .any(is_told)
            .then(|| seen.sessions[&other].worktree.clone().unwrap().branch)
    };
    assert_eq!(it.client.until("the switch", has_switched).await, "fix/total");
}

#[tokio::test]
async fn switching_loses_nothing_and_is_refused_under_a_turn() {
    let it = Project::open().await;
    it.git("push origin main:shared");
    it.commit_elsewhere("shared", "README.md", "theirs\n");
    it.client.fetch(it.session).await.unwrap();
    let listed = it.client.list_branches(it.session).await.unwrap();
    let listed: Vec<_> = listed.iter().map(|it| (&*it.name, it.kind, it.is_checked_out)).collect();
    assert_eq!(
        listed,
        [("main", SwitchKind::Local, true), ("origin/shared", SwitchKind::Remote, false)]
    );

    write(it.folder.join("README.md"), "mine\n");
    let refusal = it.switch("origin/shared", SwitchKind::Remote).await.unwrap_err().message;
    assert!(refusal.contains("would be overwritten") && refusal.contains("README.md"), "{refusal}");
    for name in ["--orphan", "a b", "@{-1}", ""] {
        let refusal = it.switch(name, SwitchKind::New).await.unwrap_err().message;
        assert!(refusal.contains("as the name of a branch"), "{refusal}");
    }

    let gate = Gate::new();
    it.scratch.model.on("wait", [hold(&gate), say("Done.")]);
    it.client.send(it.session, "wait".into()).await.unwrap();
    gate.reached().await;
    it.switch("topic", SwitchKind::New).await.unwrap();
    assert_eq!(it.until_status((Some("topic"), 0, 0, 1)).await.upstream, None);
    let refusal = it.switch("main", SwitchKind::Local).await.unwrap_err().message;
    assert!(refusal.starts_with("A turn is running"), "{refusal}");
    gate.open();
    it.client.until_idle(it.session).await;

    commit_all(&it.folder, "Keep mine");
    it.commit_elsewhere("shared", ".env", "theirs\n");
    it.client.fetch(it.session).await.unwrap();
    write(it.folder.join(".git/info/exclude"), ".env\n");
    write(it.folder.join(".env"), "mine\n");
    assert!(
        it.switch("origin/shared", SwitchKind::Remote).await.unwrap_err().message.contains(".env")
    );
    std::fs::remove_file(it.folder.join(".env")).unwrap();
    it.switch("origin/shared", SwitchKind::Remote).await.unwrap();
    assert_eq!(it.until_status((Some("shared"), 0, 0, 0)).await.upstream.unwrap(), "origin/shared");
}

#[tokio::test]
async fn a_pull_asks_how_when_both_sides_have_commits_and_a_conflict_can_be_taken_back() {
    let it = Project::open().await;
    let pull = async |strategy| it.client.pull(it.session, None, strategy).await.unwrap();
    assert_eq!(pull(None).await, PullOutcome::Pulled { commits: 0 });
    let theirs = it.commit_elsewhere("main", "a.txt", "a\n");
    assert_eq!(pull(None).await, PullOutcome::Pulled { commits: 1 });
    assert_eq!(it.git("rev-parse HEAD"), theirs);

    let theirs = it.commit_elsewhere("main", "b.txt", "b\n");
    it.commit("c.txt", "c\n");
    assert_eq!(pull(None).await, PullOutcome::Diverged { ahead: 1, behind: 1 });
    it.git("config pull.rebase true");
    assert_eq!(pull(None).await, PullOutcome::Pulled { commits: 1 });
    assert_eq!(it.git("rev-parse HEAD^@"), theirs);

    it.commit_elsewhere("main", "a.txt", "theirs\n");
    let (mine, files) = (it.commit("a.txt", "mine\n"), vec!["a.txt".to_owned()]);
    assert_eq!(pull(None).await, PullOutcome::RebaseAborted { files: files.clone() });
    assert_eq!((it.git("rev-parse HEAD"), it.git("status --short")), (mine, String::new()));
    assert_eq!(
        pull(Some(PullStrategy::Merge)).await,
        PullOutcome::Conflicts { files, merging: true }
    );
    let status = Git::new(&it.folder, it.scratch.env()).branch_status().unwrap();
    assert_eq!((status.conflicts, status.is_merging), (1, true));
    it.client.abort_merge(it.session).await.unwrap();
    assert_eq!(std::fs::read_to_string(it.folder.join("a.txt")).unwrap(), "mine\n");

    git(&it.forge.bare, &["branch", "--move", "main", "trunk"]);
    let gone = it.client.pull(it.session, None, None).await.unwrap_err().message;
    assert!(gone.starts_with("The branch origin/main is gone."), "{gone}");
}

#[test]
fn a_sparse_partial_clone_with_lfs_and_submodules_has_a_status_and_so_has_an_empty_repository() {
    let scratch = Scratch::new();
    let folder = scratch.awkward_repository("app");
    write(folder.join("assets/words.dat"), "alpha\nbeta\n");
    write(folder.join("src/main.rs"), "");
    let status =
        |folder: &std::path::Path| Git::new(folder, scratch.env()).branch_status().unwrap();
    assert_eq!((status(&folder).uncommitted, status(&folder.join("assets")).uncommitted), (1, 0));

    let empty = scratch.workspace("empty");
    git(&empty, &["init", "--initial-branch=main"]);
    assert_eq!(status(&empty), BranchStatus { branch: Some("main".into()), ..Default::default() });
}
