//! Updating a worktree, settling conflicts, the three ways to land, and undoing each.

use lectern_git::worktree::Transfer::{self, Commits, Loose, OneCommit, Undo, Update};
use lectern_git::worktree::{ApplyPlan, ConflictChoice, ConflictKind, Standing, survey};

use super::*;

const LIST: &str = "src/list.txt";
const LETTERS: &str = "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\n";

impl Project {
    /// With a list to edit, and an identity to commit under.
    fn with_list() -> Self {
        let project = Self::new();
        git(&project.folder, &["config", "user.name", "The User"]);
        git(&project.folder, &["config", "user.email", "user@example.com"]);
        write(project.folder.join(LIST), LETTERS);
        commit_all(&project.folder, "List");
        project
    }

    fn preview(&self, worktree: &Worktree, transfer: Transfer) -> ApplyPlan {
        worktree.plan_transfer(&self.git, transfer, &is_secret).unwrap()
    }

    fn attempt(&self, worktree: &Worktree, transfer: Transfer) -> Result<ApplyPlan, String> {
        let plan = self.preview(worktree, transfer);
        let done = worktree.carry_out(&self.git, &plan, "Land it", &is_secret, self);
        done.map(|_| plan).map_err(|error| error.to_string())
    }

    #[track_caller]
    fn transfer(&self, worktree: &Worktree, transfer: Transfer) -> ApplyPlan {
        self.attempt(worktree, transfer).unwrap()
    }

    fn choose(&self, worktree: &Worktree, path: &str, place: Option<u32>, choice: ConflictChoice) {
        let version = worktree.conflict_lines(&self.git, path).unwrap().version;
        worktree.settle(&self.git, path, &version, place, choice).unwrap();
    }

    fn standing(&self, worktree: &Worktree) -> Standing {
        survey(&self.git, std::slice::from_ref(worktree), &is_secret, |_, _| false)
            .unwrap()
            .remove(0)
    }
}

fn is_secret(file: &Path) -> bool {
    file.ends_with("secret.txt")
}

/// Replaces whole lines of the list.
fn edit(folder: &Path, changes: &[(&str, &str)]) {
    let text = read(folder, LIST);
    let changed = |line| changes.iter().find(|it| it.0 == line).map_or(line, |it| it.1);
    write(
        folder.join(LIST),
        text.lines().map(|it| format!("{}\n", changed(it))).collect::<String>(),
    );
}

fn words(text: &str) -> String {
    text.lines().collect::<Vec<_>>().join(" ")
}

fn list(folder: &Path) -> String {
    words(&read(folder, LIST))
}

fn committed(folder: &Path, revision: &str) -> String {
    words(&git(folder, &["show", &format!("{revision}:{LIST}")]))
}

fn head(folder: &Path) -> String {
    git(folder, &["rev-parse", "HEAD"])
}

fn paths(plan: &ApplyPlan) -> Vec<&str> {
    plan.files.iter().map(|file| file.path.as_str()).collect()
}

#[test]
fn two_worktrees_that_change_the_same_lines_are_marked_settled_and_both_landed() {
    let project = Project::with_list();
    let (folder, one, two) = (&project.folder, project.worktree("one"), project.worktree("two"));
    project.lose("remotes");
    edit(&one.root, &[("a", "a1"), ("k", "k1")]);
    edit(&two.root, &[("f", "f2")]);
    let both =
        || survey(&project.git, &[one.clone(), two.clone()], &is_secret, |_, _| false).unwrap();
    let overlap = |at: usize| both()[at].overlaps.pop().unwrap();
    assert_eq!((overlap(0).files, overlap(0).conflicts), (vec![LIST.to_owned()], false));
    edit(&two.root, &[("a", "a2"), ("k", "k2")]);
    assert_eq!((overlap(1).folder, overlap(1).conflicts), (Some(one.folder.clone()), true));

    project.transfer(&one, Loose);
    assert!(both()[0].is_landed && both()[0].overlaps.is_empty() && both()[1].is_behind);
    assert_eq!((overlap(1).folder, overlap(1).conflicts), (None, true));
    assert!(project.attempt(&two, Loose).unwrap_err().contains("Update from the workspace"));

    assert_eq!(project.transfer(&two, Update).conflicts, [LIST]);
    let marked = "<<<<<<< worktree a2 ||||||| base a ======= a1 >>>>>>> workspace b c d e f2";
    assert!(list(&two.root).starts_with(marked), "{}", list(&two.root));
    assert!(project.attempt(&two, Loose).unwrap_err().contains("Settle the conflicts"));
    let shown = two.conflict_lines(&project.git, LIST).unwrap();
    assert_eq!((shown.count, &*shown.places[0].workspace[0].text()), (2, "a1"));
    project.choose(&two, LIST, Some(0), ConflictChoice::Both);
    let stale = two.settle(&project.git, LIST, &shown.version, Some(0), ConflictChoice::Worktree);
    assert!(stale.is_err() && project.standing(&two).unsettled == 1);
    project.choose(&two, LIST, Some(0), ConflictChoice::Worktree);
    let settled = "a2 a1 b c d e f2 g h i j k2";
    assert_eq!((&*list(&two.root), project.standing(&two).unsettled), (settled, 0));

    // The first one's work is still loose, and in the same lines.
    assert_eq!(project.transfer(&two, OneCommit).entangled, [LIST]);
    assert_eq!([list(folder), committed(folder, "HEAD"), status(folder)], [settled, settled, ""]);
    assert!(both().iter().all(|it| it.is_landed));
    assert_eq!(two.leftovers(&project.git).unwrap().unlanded, [""; 0]);

    project.transfer(&two, Undo);
    assert_eq!(list(folder), "a1 b c d e f g h i j k1");
    assert_eq!(status(folder), " M src/list.txt\n");
    assert_eq!(two.leftovers(&project.git).unwrap().unlanded, [LIST]);
    project.transfer(&two, Undo);
    assert_eq!(list(&two.root), "a2 b c d e f2 g h i j k2");
    assert_eq!(project.preview(&two, Loose).conflicts, [LIST]);
}

#[test]
fn an_update_brings_commits_and_loose_work_but_no_secret_and_nothing_outside_the_cone() {
    let project = Project::with_list();
    let (folder, side) = (&project.folder, project.worktree("side"));
    let (root, began) = (&side.root, head(&side.root));
    git(folder, &["sparse-checkout", "add", "far"]);
    git(folder, &["rm", "far/old.md"]);
    write(folder.join("far/notes.md"), "Better\n");
    write(folder.join("far/new.md"), "New\n");
    write(folder.join("assets/words.dat"), "delta\n");
    commit_all(folder, "Go far");
    git(folder, &["sparse-checkout", "set", "assets", "src", "vendor"]);
    edit(folder, &[("a", "loose")]);
    write(folder.join("src/new.rs"), "new\n");
    write(folder.join("src/secret.txt"), "secret\n");
    write(folder.join("vendor/lib/lib.txt"), "ONE\ntwo\nthree\nfour\nfive\n");
    edit(root, &[("k", "own")]);
    git(root, &["add", LIST]);
    project.lose("remotes");

    let plan = project.transfer(&side, Update);
    assert_eq!(paths(&plan), ["assets/words.dat", LIST, "src/new.rs", "vendor/lib/lib.txt"]);
    assert!(plan.commits.len() == 1 && !plan.is_merge && head(root) == head(folder));
    assert_eq!(read(root, "assets/words.dat"), "delta\n");
    assert_eq!(status(root), "MM src/list.txt\n m vendor/lib\n?? src/new.rs\n");
    assert!(!root.join("far").exists() && !root.join("src/secret.txt").exists());
    assert_eq!(paths(&project.preview(&side, Update)), [""; 0]);

    project.transfer(&side, Undo);
    assert_eq!((head(root), &*status(root)), (began, "M  src/list.txt\n"));
    project.transfer(&side, Update);

    // What came from the workspace is no longer in the way, nor brought back once it is gone.
    write(root.join("vendor/lib/lib.txt"), "UNO\ntwo\nthree\nfour\nfive\n");
    std::fs::remove_file(folder.join("src/new.rs")).unwrap();
    let plan = project.transfer(&side, OneCommit);
    assert_eq!(paths(&plan), [LIST, "vendor/lib/lib.txt"]);
    assert_eq!(
        (&plan.loose[..], plan.entangled.len()),
        (&["vendor/lib/lib.txt".to_owned()][..], 0)
    );
    assert_eq!(list(folder), "loose b c d e f g h i j own");
    assert_eq!(committed(folder, "HEAD"), "a b c d e f g h i j own");
    assert_eq!(status(folder), " M src/list.txt\n m vendor/lib\n?? src/secret.txt\n");
}

#[test]
fn an_update_that_was_discarded_in_the_worktree_takes_nothing_from_the_workspace() {
    let project = Project::with_list();
    let (folder, side) = (&project.folder, project.worktree("side"));
    edit(folder, &[("a", "loose")]);
    project.transfer(&side, Update);
    git(&side.root, &["checkout", "."]);
    write(side.root.join("README.md"), "Mine\n");
    assert_eq!(paths(&project.transfer(&side, Loose)), ["README.md"]);
    assert_eq!(paths(&project.transfer(&side, Update)), [LIST]);
}

#[test]
fn work_that_the_workspace_has_thrown_away_no_longer_counts_as_landed() {
    let project = Project::with_list();
    let (folder, one, two) = (&project.folder, project.worktree("one"), project.worktree("two"));
    edit(&one.root, &[("a", "a1")]);
    project.transfer(&one, Loose);
    project.transfer(&two, Update);
    edit(&two.root, &[("a1", "a12")]);
    project.transfer(&two, Loose);
    assert_eq!(project.preview(&two, OneCommit).entangled, [LIST]);
    project.transfer(&two, Undo);
    write(folder.join("README.md"), "More\n");
    assert_eq!(paths(&project.transfer(&one, Update)), ["README.md"]);
    assert!(project.standing(&one).is_landed);
    project.transfer(&two, Loose);

    git(folder, &["checkout", LIST]);
    for worktree in [&one, &two] {
        assert!(!project.standing(worktree).is_landed);
        assert_eq!(worktree.leftovers(&project.git).unwrap().unlanded, [LIST]);
    }
    assert_eq!(paths(&project.transfer(&one, Loose)), [LIST]);
}

#[test]
fn what_is_thrown_away_of_a_landing_is_told_from_what_is_kept() {
    let project = Project::with_list();
    let (folder, side) = (&project.folder, project.worktree("side"));
    edit(&side.root, &[("a", "a1"), ("k", "k1")]);
    write(side.root.join("notes.txt"), "Notes\n");
    project.transfer(&side, Loose);

    // The line that was kept does not conflict with the worktree's next version of it.
    std::fs::remove_file(folder.join("notes.txt")).unwrap();
    edit(folder, &[("k1", "k")]);
    edit(&side.root, &[("a1", "a2")]);
    assert_eq!(paths(&project.transfer(&side, Loose)), ["notes.txt", LIST]);
    assert_eq!(list(folder), "a2 b c d e f g h i j k1");

    // A line that was edited further does not vouch for another file.
    std::fs::remove_file(folder.join("notes.txt")).unwrap();
    edit(folder, &[("a2", "a3")]);
    assert!(!project.standing(&side).is_landed);
    assert_eq!(side.leftovers(&project.git).unwrap().unlanded, ["notes.txt"]);
    assert_eq!(paths(&project.transfer(&side, Update)), [LIST]);
    assert_eq!(paths(&project.transfer(&side, Loose)), ["notes.txt"]);
}

#[test]
fn one_commit_is_the_users_own_and_a_hook_that_fails_leaves_nothing() {
    let project = Project::with_list();
    let (folder, side) = (&project.folder, project.worktree("side"));
    let began = head(folder);
    edit(&side.root, &[("a", "own")]);
    write(side.root.join("assets/more.dat"), "more\n");
    edit(folder, &[("k", "staged")]);
    git(folder, &["add", LIST]);
    write_hook(folder, "pre-commit", "echo 'src/list.txt:1: too short'; exit 1");
    assert!(project.attempt(&side, OneCommit).unwrap_err().contains("too short"));
    assert_eq!((head(folder), &*status(folder)), (began.clone(), "M  src/list.txt\n"));
    assert_eq!(project.standing(&side).last, None);

    write_hook(folder, "pre-commit", "true");
    write_hook(folder, "commit-msg", "echo '\nChecked' >> \"$1\"");
    for (file, word) in [("index.lock", "Another git"), ("MERGE_HEAD", "A merge is under way")] {
        write(folder.join(".git").join(file), &began);
        assert!(project.attempt(&side, OneCommit).unwrap_err().contains(word));
        std::fs::remove_file(folder.join(".git").join(file)).unwrap();
    }
    // What is loose in the workspace already is committed too.
    project.transfer(&side, Loose);
    assert_eq!(paths(&project.transfer(&side, OneCommit)), ["assets/more.dat", LIST]);
    let log = git(folder, &["log", "-1", "--format=%an: %B"]);
    assert_eq!(log.trim(), "The User: Land it\n\nChecked");
    assert!(git(folder, &["show", "HEAD:assets/more.dat"]).starts_with("version https"));
    assert_eq!(committed(folder, "HEAD"), "own b c d e f g h i j k");
    assert_eq!(committed(folder, ""), "own b c d e f g h i j staged");
    assert_eq!(status(folder), "M  src/list.txt\n");

    git(folder, &["update-ref", "refs/remotes/origin/main", "HEAD"]);
    assert!(project.attempt(&side, Undo).unwrap_err().contains("has been pushed"));
    git(folder, &["update-ref", "refs/remotes/origin/main", began.trim()]);
    git(folder, &["update-ref", "refs/remotes/origin/other", "HEAD"]);
    git(folder, &["config", "branch.main.lecternPushedAs", "other"]);
    assert!(project.attempt(&side, Undo).unwrap_err().contains("has been pushed"));
    git(folder, &["config", "--unset", "branch.main.lecternPushedAs"]);
    project.transfer(&side, Undo);
    assert_eq!((head(folder), &*committed(folder, "")), (began, "a b c d e f g h i j staged"));
    edit(folder, &[("own", "later")]);
    assert!(project.attempt(&side, Undo).unwrap_err().contains("later edits"));
    edit(folder, &[("later", "own"), ("f", "later")]);
    project.transfer(&side, Undo);
    assert_eq!(list(folder), "a b c d e later g h i j staged");
    assert!(!folder.join("assets/more.dat").exists());
}

#[test]
fn commits_are_kept_by_a_fast_forward_or_by_a_merge_that_has_the_settled_lines() {
    let project = Project::with_list();
    let (folder, one, two) = (&project.folder, project.worktree("one"), project.worktree("two"));
    assert!(project.attempt(&one, Commits).unwrap_err().contains("has no commit"));
    edit(&one.root, &[("a", "a1")]);
    commit_all(&one.root, "First");
    write(one.root.join("src/draft.rs"), "draft\n");
    let plan = project.transfer(&one, Commits);
    assert!(
        plan.commits[0].ends_with(" First") && !plan.is_merge && plan.loose == ["src/draft.rs"]
    );
    assert_eq!((head(folder), &*status(folder)), (head(&one.root), "?? src/draft.rs\n"));

    edit(&two.root, &[("a", "a2")]);
    commit_all(&two.root, "Second");
    let second = head(&two.root);
    assert_eq!(project.transfer(&two, Update).branch, None);
    write(two.root.join(LIST), LETTERS.replace('a', "a12"));
    // Once that is settled, the worktree's branch can take the workspace's commits.
    let plan = project.transfer(&two, Update);
    assert!(plan.is_merge && plan.files.is_empty() && !project.standing(&two).is_behind);
    assert_eq!(
        (&*status(&two.root), &committed(&two.root, "HEAD")[..3]),
        ("?? src/draft.rs\n", "a12")
    );
    project.transfer(&two, Undo);
    assert_eq!(head(&two.root), second);

    // Or the workspace's can take the worktree's, signed if the user signs.
    let key = project.scratch.root().join("key");
    let mut keygen = std::process::Command::new("ssh-keygen");
    assert!(
        keygen.args(["-q", "-N", "", "-t", "ed25519", "-f"]).arg(&key).status().unwrap().success()
    );
    let signing = [("gpg.format", "ssh"), ("user.signingKey", key.to_str().unwrap())];
    for (name, value) in signing.into_iter().chain([("commit.gpgSign", "true")]) {
        git(folder, &["config", name, value]);
    }
    assert!(project.transfer(&two, Commits).is_merge);
    assert_eq!(git(folder, &["rev-parse", "HEAD^1", "HEAD^2"]), head(&one.root) + &second);
    assert!(git(folder, &["cat-file", "commit", "HEAD"]).contains("SSH SIGNATURE"));
    assert_eq!((&*status(folder), &committed(folder, "HEAD")[..3]), ("?? src/draft.rs\n", "a12"));
    assert!(project.attempt(&one, Undo).unwrap_err().contains("later edits"));
    project.transfer(&two, Undo);
    assert_eq!((head(folder), &list(folder)[..3]), (head(&one.root), "a1 "));
}

#[test]
fn files_that_cannot_be_blended_stay_as_they_were_until_a_side_is_chosen() {
    use ConflictChoice::{Reopen, Workspace, Worktree};
    use ConflictKind::*;
    let project = Project::with_list();
    let (folder, side) = (&project.folder, project.worktree("side"));
    let root = &side.root;
    for (place, word) in [(root, "own"), (folder, "other")] {
        write(place.join("assets/words.dat"), word);
        write(place.join("src/image.bin"), format!("\0{word}"));
    }
    std::fs::remove_file(root.join("README.md")).unwrap();
    write(folder.join("README.md"), "Changed\n");
    write(root.join("src/main.rs"), "changed\n");
    std::fs::remove_file(folder.join("src/main.rs")).unwrap();
    write(root.join("src/part/one.rs"), "one\n");
    write(folder.join("src/part"), "part\n");
    let before = status(root);

    project.transfer(&side, Update);
    assert_eq!(status(root), before);
    let found = side.conflicts(&project.git).unwrap();
    let kinds: Vec<_> = found.iter().map(|it| (it.path.as_str(), it.kind)).collect();
    let expected = [
        ("README.md", OnlyInWorkspace),
        ("assets/words.dat", Whole),
        ("src/image.bin", Whole),
        ("src/main.rs", OnlyInWorktree),
        ("src/part", Whole),
    ];
    assert_eq!(kinds, expected);
    for (path, _) in expected {
        project.choose(&side, path, None, Workspace);
    }
    let files = ["README.md", "assets/words.dat", "src/image.bin", "src/part"];
    assert_eq!(files.map(|it| read(root, it)), ["Changed\n", "other", "\0other", "part\n"]);
    assert_eq!(paths(&project.preview(&side, Loose)), [""; 0]);

    for path in ["src/main.rs", "src/part", "src/image.bin"] {
        project.choose(&side, path, None, Reopen);
    }
    assert_eq!(project.standing(&side).unsettled, 3);
    project.choose(&side, "src/main.rs", None, Worktree);
    project.choose(&side, "src/part", None, Worktree);
    write(root.join("src/image.bin"), "\0both");
    let landed = ["src/image.bin", "src/main.rs", "src/part", "src/part/one.rs"];
    assert_eq!(paths(&project.transfer(&side, Loose)), landed);
    project.transfer(&side, Undo);
    assert_eq!(read(folder, "src/part"), "part\n");
    project.transfer(&side, Undo);
    assert_eq!((status(root), &*read(root, "assets/words.dat")), (before, "own"));
}
