//! Against real git.

use std::fs;

use super::*;

/// A repository with two commits, and a clone of it.
fn upstream_and_clone() -> (tempfile::TempDir, Git, Git) {
    let home = tempfile::tempdir().unwrap();
    let environment = [
        ("GIT_CONFIG_GLOBAL", "/dev/null"),
        ("GIT_CONFIG_NOSYSTEM", "1"),
        ("GIT_AUTHOR_NAME", "Lectern"),
        ("GIT_COMMITTER_NAME", "Lectern"),
        ("EMAIL", "lectern@example.com"),
    ];
    let git = Git::new(home.path(), environment.map(|(name, it)| (name.into(), it.into())).into());
    let [upstream, clone] = ["upstream", "clone"].map(|name| git.at(home.path().join(name)));
    git.run(&["init", "--initial-branch=main", "upstream"]).unwrap();
    commit(&upstream, "first");
    commit(&upstream, "second");
    git.run(&["clone", "upstream", "clone"]).unwrap();
    (home, upstream, clone)
}

fn put(git: &Git, file: &str, text: &str) {
    fs::create_dir_all(git.folder.join(file).parent().unwrap()).unwrap();
    fs::write(git.folder.join(file), text).unwrap();
}

/// Adds a file, with its name as the message.
fn commit(git: &Git, file: &str) {
    put(git, file, file);
    git.run(&["add", file]).unwrap();
    git.run(&["commit", "-m", file]).unwrap();
}

fn pull(git: &Git, strategy: Option<PullStrategy>) -> Result<PullOutcome> {
    git.integrate(&git.fetch_for_pull(None, &false)?, strategy, &false)
}

#[test]
fn a_rebase_leaves_out_the_commits_that_upstream_removed() {
    for strategy in [Some(PullStrategy::Rebase), None] {
        let (_home, upstream, clone) = upstream_and_clone();
        let subjects = || clone.line(&["log", "--format=%s"]).unwrap();
        if strategy.is_none() {
            clone.run(&["config", "pull.rebase", "yes"]).unwrap();
        }
        commit(&clone, "mine");
        upstream.run(&["reset", "--hard", "HEAD^"]).unwrap();
        commit(&upstream, "third");
        let rewritten =
            || PullOutcome::Rewritten { dropped: 1, former: clone.commit("HEAD").unwrap() };
        assert_eq!(Ok(rewritten()), pull(&clone, strategy));
        assert_eq!(subjects(), "mine\nthird\nfirst");

        upstream.run(&["reset", "--hard", "HEAD^"]).unwrap();
        assert_eq!(Ok(rewritten()), pull(&clone, strategy));
        assert_eq!(subjects(), "mine\nfirst");
    }
}

#[test]
fn a_pull_names_the_ignored_files_that_it_would_overwrite() {
    let (_home, upstream, clone) = upstream_and_clone();
    put(&clone, ".git/info/exclude", ".env\nbuild/\ncache\n");
    for file in [".env", "build/made", "cache/inner"] {
        commit(&upstream, file);
    }
    let mine = [".env", "build/made", "cache"];
    mine.iter().chain(&["build/other"]).for_each(|file| put(&clone, file, "mine"));
    let refusal = |strategy| pull(&clone, strategy).unwrap_err().to_string();
    assert!(refusal(None).contains(": .env, build/made, cache. Move"), "{}", refusal(None));
    commit(&clone, "mine");
    assert_eq!(refusal(Some(PullStrategy::Merge)), refusal(Some(PullStrategy::Rebase)));

    for file in mine {
        assert_eq!(fs::read_to_string(clone.folder.join(file)).unwrap(), "mine");
        fs::remove_file(clone.folder.join(file)).unwrap();
    }
    assert_eq!(pull(&clone, Some(PullStrategy::Merge)), Ok(PullOutcome::Pulled { commits: 3 }));
}

#[test]
fn a_branch_of_a_shallow_clone_counts_as_pushed() {
    let (home, upstream, _) = upstream_and_clone();
    let url = format!("file://{}", upstream.folder.display());
    upstream.run(&["clone", "--depth=1", &url, "../shallow"]).unwrap();
    let clone = upstream.at(home.path().join("shallow"));
    clone.run(&["switch", "--create", "side"]).unwrap();
    for file in ["mine", "more"] {
        commit(&clone, file);
        assert_eq!(clone.branch_status().unwrap().ahead, 1);
        clone.push(&clone.plan_push(None).unwrap().push, None, &false).unwrap();
        assert_eq!(clone.branch_status().unwrap().ahead, 0);
        assert_eq!(clone.plan_push(None).unwrap().remote_commit, upstream.commit("side"));
    }
}

#[test]
fn a_branch_that_was_pushed_to_a_fork_goes_there_again() {
    let (_home, _, clone) = upstream_and_clone();
    clone.run(&["clone", "--bare", ".", "../fork"]).unwrap();
    clone.run(&["remote", "add", "fork", "../fork"]).unwrap();
    commit(&clone, "mine");
    // Once origin has the branch, a push elsewhere no longer moves it away.
    for (remote, usual) in [("fork", "fork/fix"), ("origin", "origin/fix"), ("fork", "origin/fix")]
    {
        let to = RemoteBranch { remote: remote.into(), branch: "fix".into() };
        clone.push(&clone.plan_push(Some(to)).unwrap().push, None, &false).unwrap();
        assert_eq!(clone.plan_push(None).unwrap().push.to.to_string(), usual);
    }
    clone.run(&["config", "branch.main.pushRemote", "file:///elsewhere"]).unwrap();
    assert!(clone.plan_push(None).unwrap_err().to_string().contains("git remote add"));
}

#[test]
fn a_push_succeeds_though_a_stale_ref_is_in_the_way_of_its_own() {
    let (_home, upstream, clone) = upstream_and_clone();
    clone.run(&["update-ref", "refs/remotes/origin/fix", "HEAD"]).unwrap();
    clone.run(&["switch", "--create", "fix/total"]).unwrap();
    clone.push(&clone.plan_push(None).unwrap().push, None, &false).unwrap();
    assert_eq!(upstream.commit("fix/total"), clone.commit("HEAD"));
}

#[test]
fn aborting_a_merge_takes_back_its_own_files_and_no_others() {
    let (_home, upstream, clone) = upstream_and_clone();
    for (git, text) in [(&upstream, "theirs"), (&clone, "ours")] {
        put(git, "first", text);
        git.run(&["commit", "--all", "-m", text]).unwrap();
    }
    commit(&upstream, "merged");
    put(&clone, "second", "edited before");
    put(&clone, "notes", "new before");
    let outcome = pull(&clone, Some(PullStrategy::Merge));
    assert_eq!(outcome, Ok(PullOutcome::Conflicts { files: vec!["first".into()], merging: true }));
    put(&clone, "first", "settled");
    clone.run(&["add", "--all"]).unwrap();
    put(&clone, "merged", "edited since");

    clone.abort_merge(&false).unwrap();
    assert_eq!(clone.run(&["status", "--short"]).unwrap(), b" M second\n?? notes\n");
    assert!(!clone.branch_status().unwrap().is_merging);
}

#[test]
fn a_switch_leaves_no_commit_behind_on_a_detached_head() {
    let (_home, _, clone) = upstream_and_clone();
    clone.run(&["switch", "--detach"]).unwrap();
    commit(&clone, "mine");
    let refusal = clone.switch("main", SwitchKind::Local, &false).unwrap_err();
    assert!(refusal.to_string().contains("no branch has"), "{refusal}");
    clone.switch("kept", SwitchKind::New, &false).unwrap();
    clone.switch("main", SwitchKind::Local, &false).unwrap();
}
