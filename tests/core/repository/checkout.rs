//! Making a worktree, making it again, and removing it.

use std::fs;

use super::*;

#[test]
fn a_worktree_is_filled_with_no_network_and_with_commits_that_were_never_pushed() {
    let project = Project::new();
    let (folder, lib) = (&project.folder, project.folder.join(LIB));
    write(lib.join("lib.txt"), "unpushed\n");
    commit_all(&lib, "Not pushed");
    let head = commit_all(folder, "Use it");
    project.lose("remotes");
    let config = read(folder, ".git/config");

    let root = project.worktree("side").root;
    assert_eq!(read(&root, "vendor/lib/lib.txt"), "unpushed\n");
    assert_eq!(read(&root, "vendor/lib/inner/README.md"), "# remotes/inner\n");
    assert_eq!(read(&root, "vendor/lib/table.dat"), "table\n");
    assert_eq!(read(&root, "assets/words.dat"), "alpha\nbeta\n");
    assert_eq!(read(&root, "hook.log"), format!("{} {head} 1\n", "0".repeat(40)));
    assert!(!root.join("far").exists());
    assert_eq!(status(&root), "");
    let submodules = git(&root, &["submodule", "status", "--recursive"]);
    assert_eq!(submodules.lines().filter(|line| line.starts_with(' ')).count(), 2, "{submodules}");
    for asked in [["config", "remote.origin.url"], ["rev-parse", "origin/main"]] {
        assert_eq!(git(&root.join(LIB), &asked), git(&lib, &asked));
    }
    assert_eq!(read(folder, ".git/config"), config);
}

#[test]
fn a_partial_clone_fetches_with_progress_and_a_failed_fetch_leaves_nothing() {
    let project = Project::new();
    let remote = project.scratch.workspace("remotes/app");
    fs::rename(&remote, remote.with_extension("away")).unwrap();
    let refusal = project.try_worktree("side", "origin/next").unwrap_err().to_string();
    assert!(refusal.contains("remotes/app"), "{refusal}");
    assert_eq!(project.scratch.workspace("worktrees").read_dir().unwrap().count(), 0);
    assert_eq!(git(&project.folder, &["branch", "--format=%(refname:short)"]), "main\n");
    assert_eq!(git(&project.folder, &["worktree", "list"]).lines().count(), 1);

    fs::rename(remote.with_extension("away"), &remote).unwrap();
    let (worktree, warnings) = project.try_worktree("side", "origin/next").unwrap();
    assert_eq!(warnings, [""; 0]);
    assert_eq!(read(&worktree.root, "src/next.rs"), "fn next() {}\n");
    assert_eq!(read(&worktree.root, "assets/words.dat"), "gamma\n");
    let progress = project.progress.borrow().join("\n");
    assert!(progress.contains("Receiving objects: 100%"), "{progress}");
    assert!(progress.contains("Filling the submodule vendor/lib/inner"), "{progress}");
}

#[test]
fn a_failing_hook_or_a_lost_lfs_object_is_told_and_the_worktree_is_kept() {
    let project = Project::new();
    write_hook(&project.folder, "post-checkout", "echo Installing; echo No npm here >&2; exit 3");
    project.lose("remotes/app/.git/lfs");
    let (worktree, warnings) = project.try_worktree("side", "origin/next").unwrap();
    let [lfs, hook] = &warnings[..] else { panic!("{warnings:#?}") };
    assert!(lfs.contains("git lfs pull") && lfs.contains("assets/words.dat"), "{lfs}");
    assert!(hook.ends_with("It said:\nInstalling\nNo npm here"), "{hook}");
    assert!(read(&worktree.root, "assets/words.dat").starts_with("version https://git-lfs"));
    assert!(worktree.root.join("vendor/lib/lib.txt").exists());
}

#[test]
fn a_submodule_that_the_workspace_lacks_is_fetched_under_the_users_own_rules() {
    let project = Project::new();
    git(&project.folder, &["submodule", "deinit", "--force", LIB]);
    // Git refuses a path as a submodule's address, unless the user allows it.
    let (refused, warnings) = project.try_worktree("refused", "main").unwrap();
    let [warning] = &warnings[..] else { panic!("{warnings:#?}") };
    assert!(
        warning.contains("vendor/lib could not") && warning.contains("not allowed"),
        "{warning}"
    );
    assert_eq!(status(&refused.root), "");
    write(refused.root.join("vendor/lib/stray.txt"), "");
    assert_eq!(refused.leftovers(&project.git).unwrap().uncommitted, ["vendor/lib/"]);
    assert_eq!(refused.plan(&project.git).unwrap().refusals[0].paths, [LIB]);

    let home = project.scratch.root().join("home");
    git(&home, &["config", "--file=.gitconfig", "protocol.file.allow", "always"]);
    let filled = project.worktree("filled");
    assert!(filled.root.join("vendor/lib/inner/README.md").exists());
    write(filled.root.join("vendor/lib/lib.txt"), "edited\n");
    let refusal = &filled.plan(&project.git).unwrap().refusals[0];
    assert!(refusal.paths == [LIB] && refusal.reason.contains("git submodule update"));

    git(&project.folder, &["config", "submodule.vendor/lib.active", "false"]);
    assert!(!project.worktree("off").root.join("vendor/lib/lib.txt").exists());
}

#[test]
fn work_in_submodules_is_named_before_removal_and_comes_back_with_its_branch() {
    let project = Project::new();
    let worktree = project.worktree("side");
    let (root, lib) = (&worktree.root, worktree.root.join(LIB));
    let untouched = worktree.leftovers(&project.git).unwrap();
    assert_eq!([untouched.uncommitted, untouched.in_submodules], [[""; 0]; 2]);
    write(lib.join("lib.txt"), "only here\n");
    git(&lib, &["lfs", "install", "--local"]);
    commit_all(&lib, "Only here");
    commit_all(root, "Use it");

    fs::remove_dir_all(root).unwrap();
    assert_eq!(worktree.check_out(&project.git, &|_| false, &project).unwrap(), [""; 0]);
    assert_eq!(read(&lib, "lib.txt"), "only here\n");

    write(lib.join("inner/draft.txt"), "");
    for (flag, file) in [("--assume-unchanged", "README.md"), ("--skip-worktree", "src/main.rs")] {
        git(root, &["update-index", flag, file]);
        write(root.join(file), "hidden\n");
    }
    let named = worktree.leftovers(&project.git).unwrap();
    let inner = ["vendor/lib/inner", "vendor/lib/inner/draft.txt"];
    assert_eq!(named.uncommitted, ["README.md", "src/main.rs", LIB, inner[0], inner[1]]);
    let [commit] = &named.in_submodules[..] else { panic!("{named:#?}") };
    assert!(commit.starts_with("vendor/lib: ") && commit.ends_with(" Only here"), "{commit}");
    worktree.remove(&project.git, &named).unwrap();
    assert!(!root.exists());
    assert_eq!(worktree.check_out(&project.git, &|_| false, &project).unwrap(), [""; 0]);
    assert_eq!(read(&lib, "lib.txt"), "only here\n");
}

#[test]
fn submodules_follow_a_workspace_that_has_moved() {
    let project = Project::new();
    let worktree = project.worktree("side");
    let moved = project.scratch.workspace("somewhere/deeper").join("app");
    fs::rename(&project.folder, &moved).unwrap();
    let workspace = project.git.at(&moved);
    worktree.repair(&workspace).unwrap();
    write(worktree.root.join("vendor/lib/inner/README.md"), "edited\n");
    assert_eq!(status(&worktree.root.join("vendor/lib/inner")), " M README.md\n");
    worktree.apply(&workspace, &worktree.plan(&workspace).unwrap()).unwrap();
    assert_eq!(read(&moved, "vendor/lib/inner/README.md"), "edited\n");
}
