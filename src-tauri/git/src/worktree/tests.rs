//! Against real git.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::*;

const LINES: &str = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
const OPEN: IsDenied = &|_| false;

struct Project {
    home: tempfile::TempDir,
    main: PathBuf,
}

/// Whether the work is cancelled.
impl Watcher for bool {
    fn is_cancelled(&self) -> bool {
        *self
    }

    fn progress(&self, _: &str) {}
}

fn at(folder: &Path) -> Git {
    Git::new(folder, Vec::new())
}

fn git(folder: &Path, args: &[&str]) -> String {
    let git = at(folder).with_setting("user.name", "Lectern");
    git.with_setting("user.email", "lectern@example.com").line(args).unwrap()
}

fn put(folder: &Path, file: &str, content: &str) {
    fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    fs::write(folder.join(file), content).unwrap();
}

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

fn commit(folder: &Path, subject: &str) {
    git(folder, &["add", "--all"]);
    git(folder, &["commit", "--no-gpg-sign", "-m", subject]);
}

impl Project {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let main = home.path().canonicalize().unwrap().join("app");
        put(&main, "src/a.txt", LINES);
        put(&main, "old.txt", "old\n");
        put(&main, ".gitignore", ".env\nbuild/\n*.log\n");
        git(&main, &["init", "--initial-branch=main"]);
        commit(&main, "Begin");
        Self { home, main }
    }

    fn worktree(&self, branch: &str) -> Worktree {
        Worktree::create(&at(&self.main), self.home.path(), branch, "main", OPEN, &false).unwrap().0
    }

    fn apply(&self, worktree: &Worktree) -> Vec<String> {
        let plan = worktree.plan(&at(&self.main)).unwrap();
        worktree.apply(&at(&self.main), &plan).unwrap();
        plan.files.into_iter().map(|file| file.path).collect()
    }
}

#[test]
fn only_listed_files_that_are_ignored_are_copied() {
    let project = Project::new();
    put(&project.main, ".worktreeinclude", "\u{feff}.env\r\nbuild/keep/\r\nnotes.txt\r\n");
    for file in [".env", "src/.env", "build/keep/x", "build/y", "a.log", "notes.txt"] {
        put(&project.main, file, file);
    }
    let worktree = project.worktree("one");
    let has = |file| worktree.root.join(file).exists();
    assert_eq!([".env", "src/.env", "build/keep/x"].map(has), [true; 3]);
    assert_eq!(["build/y", "a.log", "notes.txt"].map(has), [false; 3]);
}

#[test]
fn a_listed_file_that_is_denied_is_named_and_never_copied() {
    let project = Project::new();
    for file in [".worktreeinclude", ".env", "src/.env"] {
        put(&project.main, file, ".env");
    }
    let (git, is_denied) = (at(&project.main), |file: &Path| file == project.main.join(".env"));
    let (worktree, first) =
        Worktree::create(&git, project.home.path(), "one", "main", &is_denied, &false).unwrap();
    let has = |file| worktree.root.join(file).exists();
    assert_eq!([".env", "src/.env"].map(has), [false, true]);
    assert!(matches!(&first[..], [warning] if warning.ends_with("yourself.\n.env")), "{first:?}");

    fs::remove_dir_all(&worktree.folder).unwrap();
    assert_eq!(worktree.check_out(&git, &is_denied, &false).unwrap(), first);
    assert_eq!([".env", "src/.env"].map(has), [false, true]);
}

#[test]
fn a_bad_branch_or_base_is_named_and_makes_nothing() {
    let project = Project::new();
    for (branch, base, word) in [
        ("a b", "main", "name of a branch"),
        ("--force", "main", "name of a branch"),
        ("main", "main", "exists already"),
        ("main/deeper", "main", "Git says"),
        ("new", "--all", "No branch, tag or commit"),
    ] {
        let error =
            Worktree::create(&at(&project.main), project.home.path(), branch, base, OPEN, &false)
                .unwrap_err();
        assert!(error.to_string().contains(word), "{error}");
    }
    assert_eq!(bases(&at(&project.main)).unwrap().branches, ["main"]);
    assert_eq!(fs::read_dir(project.home.path()).unwrap().count(), 1);
}

#[test]
fn a_workspace_inside_a_repository_keeps_its_depth() {
    let project = Project::new();
    let workspace = project.main.join("src");
    let worktree =
        Worktree::create(&at(&workspace), project.home.path(), "one", "HEAD", OPEN, &false)
            .unwrap()
            .0;
    put(&worktree.root, "a.txt", "new\n");
    worktree.apply(&at(&workspace), &worktree.plan(&at(&workspace)).unwrap()).unwrap();
    assert_eq!(read(&workspace, "a.txt"), "new\n");
}

#[test]
fn committed_and_uncommitted_changes_merge_with_the_users_own() {
    let project = Project::new();
    let (main, worktree) = (&project.main, project.worktree("one"));
    put(&worktree.root, "src/a.txt", &LINES.replace('1', "one"));
    commit(&worktree.root, "One");
    put(&worktree.root, "run é.sh", "true\n");
    let script = |folder: &Path| folder.join("run é.sh");
    fs::set_permissions(script(&worktree.root), fs::Permissions::from_mode(0o755)).unwrap();
    fs::remove_file(worktree.root.join("old.txt")).unwrap();
    put(main, "src/a.txt", &LINES.replace('9', "nine"));
    git(main, &["add", "src"]);
    let staged = git(main, &["write-tree"]);

    let plan = worktree.plan(&at(main)).unwrap();
    assert!(plan.hunks(&at(main), &plan.files[2]).unwrap().contains("-1\n+one\n"));
    assert_eq!(project.apply(&worktree), ["old.txt", "run é.sh", "src/a.txt"]);
    assert_eq!(read(main, "src/a.txt"), LINES.replace('1', "one").replace('9', "nine"));
    assert_ne!(script(main).metadata().unwrap().permissions().mode() & 0o100, 0);
    assert!(!main.join("old.txt").exists());
    assert_eq!(git(main, &["write-tree"]), staged);
}

#[test]
fn applying_again_brings_what_is_new_or_was_thrown_away() {
    let project = Project::new();
    let (main, worktree) = (&project.main, project.worktree("one"));
    for word in ["one", "uno"] {
        put(&worktree.root, "src/a.txt", &LINES.replace('1', word));
        assert_eq!(project.apply(&worktree), ["src/a.txt"]);
    }
    assert_eq!(project.apply(&worktree), [""; 0]);
    git(main, &["checkout", "."]);
    project.apply(&worktree);
    assert_eq!(read(main, "src/a.txt"), LINES.replace('1', "uno"));
}

#[test]
fn a_conflict_or_a_stale_preview_changes_nothing() {
    let project = Project::new();
    let (main, worktree) = (&project.main, project.worktree("one"));
    for file in ["src/a.txt", "fine.txt", "a.log", "build", "new/inner"] {
        put(&worktree.root, file, "theirs\n");
    }
    git(&worktree.root, &["add", "--force", "a.log"]);
    let early = worktree.plan(&at(main)).unwrap();
    let ours = ["src/a.txt", "a.log", "build/output", "new"];
    ours.iter().for_each(|file| put(main, file, "ours\n"));
    assert!(
        worktree.apply(&at(main), &early).unwrap_err().to_string().contains("since the preview")
    );

    let plan = worktree.plan(&at(main)).unwrap();
    assert_eq!(plan.conflicts, ["a.log", "build", "new", "src/a.txt"]);
    assert!(worktree.apply(&at(main), &plan).is_err());
    assert_eq!(ours.map(|file| read(main, file)), ["ours\n"; 4]);
    assert!(!main.join("fine.txt").exists());
}

#[test]
fn removal_names_all_work_and_keeps_an_unmerged_branch() {
    let project = Project::new();
    let (main, clean, used) = (&project.main, project.worktree("clean"), project.worktree("used"));
    clean.remove(&at(main), &Leftovers::default()).unwrap();
    put(&used.root, "done.txt", "");
    commit(&used.root, "Finish it");
    put(&used.root, "new/draft.txt", "");
    put(&used.root, "build/output", "");
    let named = used.leftovers(&at(main)).unwrap();
    assert_eq!([&named.uncommitted[..], &named.ignored[..]], [["new/draft.txt"], ["build/"]]);
    assert!(named.unmerged.len() == 1 && named.unmerged[0].ends_with(" Finish it"));
    assert!(named.detached.is_empty());

    put(&used.root, "later.txt", "");
    assert!(used.remove(&at(main), &named).is_err());
    used.remove(&at(main), &used.leftovers(&at(main)).unwrap()).unwrap();
    assert!(!used.folder.exists() && !clean.folder.exists());
    assert_eq!(git(main, &["branch", "--format=%(refname:short)"]), "main\nused");
    assert!(used.check_out(&at(main), OPEN, &true).is_err() && !used.folder.exists());
    used.check_out(&at(main), OPEN, &false).unwrap();
    assert!(
        used.check_out(&at(main), OPEN, &false).unwrap_err().to_string().contains("is not empty")
    );
    assert!(used.root.join("done.txt").exists());
}

#[test]
fn surveys_and_previews_run_no_hook_and_no_filter_of_a_nested_repository() {
    let project = Project::new();
    let (main, worktree) = (&project.main, project.worktree("one"));
    let (ran, nested) = (project.home.path().join("ran"), worktree.root.join("nested"));
    let touch = format!("touch '{}'", ran.display());
    put(&nested, "file", "1\n");
    git(&nested, &["init"]);
    let unborn = worktree.plan(&at(main)).unwrap_err().to_string();
    assert!(unborn.contains("nested is a repository with no commit"), "{unborn}");
    commit(&nested, "Begin");
    git(&nested, &["config", "filter.own.clean", &format!("{touch}; cat")]);
    put(&nested, ".gitattributes", "* filter=own\n");
    put(&nested, "file", "2\n");
    git(main, &["config", "core.hooksPath", "hooks"]);
    for folder in [main, &worktree.root] {
        put(folder, "hooks/post-index-change", &format!("#!/bin/sh\n{touch}\n"));
        let hook = folder.join("hooks/post-index-change");
        fs::set_permissions(hook, fs::Permissions::from_mode(0o755)).unwrap();
    }
    put(main, "old.txt", "newer\n");

    assert_eq!(
        survey(&at(main), std::slice::from_ref(&worktree), OPEN, |_, _| false).unwrap().len(),
        1
    );
    let update = worktree.plan_transfer(&at(main), Transfer::Update, OPEN).unwrap();
    assert_eq!(update.files[0].path, "old.txt");
    assert_eq!(worktree.plan(&at(main)).unwrap().refusals[0].paths, ["nested"]);
    assert!(!ran.exists());
}

#[test]
fn a_folder_that_became_a_symlink_is_read_as_one() {
    let project = Project::new();
    let worktree = project.worktree("one");
    fs::rename(worktree.root.join("src"), worktree.root.join("lib")).unwrap();
    std::os::unix::fs::symlink("lib", worktree.root.join("src")).unwrap();
    let tree = trees::whole_tree(&at(&worktree.root).with_scratch_index().unwrap()).unwrap();
    let files = git(&worktree.root, &["ls-tree", "-r", "--name-only", &tree]);
    assert_eq!(files, ".gitignore\nlib/a.txt\nold.txt\nsrc");
}

#[test]
fn a_survey_stores_no_file_that_is_denied_in_any_checkout() {
    let project = Project::new();
    let (main, worktree) = (&project.main, project.worktree("one"));
    put(main, "old.txt", "the workspace's secret\n");
    put(&worktree.root, "old.txt", "the worktree's secret\n");
    let is_denied = |file: &Path| file == worktree.root.join("old.txt");
    assert_eq!(
        survey(&at(main), std::slice::from_ref(&worktree), &is_denied, |_, _| false).unwrap().len(),
        1
    );
    for folder in [main, &worktree.root] {
        let id = git(folder, &["hash-object", "old.txt"]);
        assert!(at(main).run(&["cat-file", "-e", &id]).is_err());
    }
}
