//! Bringing a worktree's changes to the workspace.

use super::*;

impl Project {
    fn apply(&self, worktree: &Worktree) -> Result<Vec<String>, String> {
        let plan = worktree.plan(&self.git).unwrap();
        worktree.apply(&self.git, &plan).map_err(|error| error.to_string())?;
        Ok(plan.files.into_iter().map(|file| file.path).collect())
    }
}

#[test]
fn files_outside_the_cone_are_applied_and_a_deletion_there_is_refused_by_name() {
    for index in ["--no-sparse-index", "--sparse-index"] {
        let project = Project::new();
        let folder = &project.folder;
        git(folder, &["sparse-checkout", "reapply", index]);
        let worktree = project.worktree("side");
        let root = &worktree.root;
        write(root.join("far/notes.md"), "Better notes\n");
        write(root.join("new/file.md"), "New\n");
        assert_eq!(project.apply(&worktree).unwrap(), ["far/notes.md", "new/file.md"]);
        assert_eq!(read(folder, "far/notes.md"), "Better notes\n");
        assert_eq!(status(folder), " M far/notes.md\n?? new/\n");
        assert_eq!(project.apply(&worktree).unwrap(), [""; 0]);

        git(root, &["rm", "--sparse", "far/old.md"]);
        write(root.join("README.md"), "Changed\n");
        let refusal = project.apply(&worktree).unwrap_err();
        assert!(refusal.contains("far/old.md") && refusal.contains("sparse-checkout add"));
        assert_eq!(read(folder, "README.md"), "# remotes/app\n");
        git(folder, &["sparse-checkout", "add", "far"]);
        assert_eq!(project.apply(&worktree).unwrap(), ["README.md", "far/old.md"]);
        assert!(!folder.join("far/old.md").exists());
    }
}

#[test]
fn edits_that_a_flag_hides_are_neither_dropped_nor_overwritten() {
    let project = Project::new();
    let folder = &project.folder;
    // Only outside a sparse checkout does skip-worktree stay on a file that is there.
    git(folder, &["sparse-checkout", "disable"]);
    let worktree = project.worktree("side");
    let hidden = [("--assume-unchanged", "README.md"), ("--skip-worktree", "src/main.rs")];
    for (side, text) in [(&worktree.root, "theirs\n"), (folder, "ours\n")] {
        for (flag, file) in hidden {
            git(side, &["update-index", flag, file]);
            write(side.join(file), text);
        }
    }
    let flags = git(folder, &["ls-files", "-v"]);
    assert_eq!(worktree.plan(&project.git).unwrap().conflicts, ["README.md", "src/main.rs"]);
    assert_eq!(git(folder, &["ls-files", "-v"]), flags);
}

#[test]
fn edits_in_submodules_and_in_lfs_are_merged_and_a_new_commit_there_is_refused_with_its_remedy() {
    let project = Project::new();
    let (folder, worktree) = (&project.folder, project.worktree("side"));
    let (ours, theirs) = (folder.join(LIB), worktree.root.join(LIB));
    project.lose("remotes");
    write(worktree.root.join("assets/words.dat"), "delta\n");
    write(theirs.join("table.dat"), "wider table\n");
    write(theirs.join("inner/new.txt"), "new\n");
    write(theirs.join("lib.txt"), "ONE\ntwo\nthree\nfour\nfive\n");
    write(ours.join("lib.txt"), "one\ntwo\nthree\nfour\nFIVE\n");
    let plan = worktree.plan(&project.git).unwrap();
    assert!(plan.hunks(&project.git, &plan.files[2]).unwrap().contains("-one\n+ONE\n"));
    let files = [
        "assets/words.dat",
        "vendor/lib/inner/new.txt",
        "vendor/lib/lib.txt",
        "vendor/lib/table.dat",
    ];
    assert_eq!(project.apply(&worktree).unwrap(), files);
    let applied = ["delta\n", "new\n", "ONE\ntwo\nthree\nfour\nFIVE\n", "wider table\n"];
    assert_eq!(files.map(|file| read(folder, file)), applied);
    assert_eq!(project.apply(&worktree).unwrap(), [""; 0]);

    write(theirs.join("inner/README.md"), "committed\n");
    let commit = commit_all(&theirs.join("inner"), "Inside");
    write(worktree.root.join("README.md"), "Changed\n");
    let refusal = project.apply(&worktree).unwrap_err();
    assert!(refusal.contains("vendor/lib/inner") && refusal.contains(&commit), "{refusal}");
    assert_eq!(read(folder, "README.md"), "# remotes/app\n");
    git(&ours.join("inner"), &["checkout", "--force", &commit]);
    assert_eq!(project.apply(&worktree).unwrap(), ["README.md"]);
    assert_eq!(read(&ours, "inner/README.md"), "committed\n");
}
