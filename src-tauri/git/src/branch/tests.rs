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
        assert_eq!(pull(&clone, strategy), Ok(PullOutcome::Pulled { commits: 1 }));
        assert_eq!(subjects(), "mine\nthird\nfirst");

        upstream.run(&["reset", "--hard", "HEAD^"]).unwrap();
        pull(&clone, strategy).unwrap();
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
