//! Files and states of a repository that are out of the ordinary.

use super::*;

#[test]
fn line_endings_and_filters_are_the_users() {
    let project = Project::with(&[("kept", "1\r\n2"), ("auto", "1\n"), ("loud.up", "A\n")]);
    project.put(".git/info/attributes", "auto text eol=crlf\nkept text=auto\n*.up filter=up\n");
    project.run("config filter.up.clean tr${IFS}a-z${IFS}A-Z");
    project.run("config filter.up.smudge cat");
    project.put("kept", "1\r\n2\r\nyes\r\nno");
    project.put("auto", "1\r\nyes\r\nno\r\n");
    project.put("loud.up", "a\nyes\nno\n");
    project.commit(&["yes", "YES"]);
    let committed = ["kept", "auto", "loud.up"].map(|it| project.run(&format!("show HEAD:{it}")));
    assert_eq!(committed, ["1\r\n2\r\nyes\r\n", "1\nyes\n", "A\nYES\n"]);
}

#[test]
fn a_rename_and_a_mode_are_chosen_apart_from_the_lines() {
    const TEXT: &str = "first line\nsecond line\nthird line\n";
    let project = Project::with(&[("old", TEXT), ("script", "true\n")]);
    project.run("mv old new\u{e9}");
    project.put("new\u{e9}", format!("{TEXT}yes\nno\n"));
    project.put("script", "true\nyes\n");
    project.make_executable("script");
    project.commit(&["Rename", "yes"]);
    assert_eq!(project.run("show HEAD:new\u{e9}"), format!("{TEXT}yes\n"));
    let modes = || project.run("ls-tree --format=%(objectmode) HEAD");
    assert_eq!(modes(), "100644\n100644\n");
    assert_eq!(project.run("diff --cached"), "");
    project.commit(&["Mode"]);
    assert_eq!(modes(), "100644\n100755\n");
}

#[test]
fn what_has_no_lines_is_taken_whole_and_nothing_is_stored_by_looking() {
    let project = Project::with(&[("binary", "\0a"), ("secret", "old\n"), ("swap", "file\n")]);
    project.put("binary", "\0b");
    project.put("empty", "");
    project.put("large", "line\n".repeat(2 << 20));
    project.put("secret", "new\n");
    std::os::unix::fs::symlink("binary", project.path("link")).unwrap();
    fs::remove_file(project.path("swap")).unwrap();
    project.put("swap/inner", "folder\n");
    project.run("init --quiet nested");

    let (stored, is_denied) = (project.run("count-objects"), |it: &Path| it.ends_with("secret"));
    let shown = Pending::read(&project.git, &is_denied).unwrap();
    assert_eq!(project.run("count-objects"), stored);
    assert_eq!(shown.strangers, [Path::new("nested")]);
    let reasons: Vec<_> = shown.changes.iter().filter_map(|it| it.content.clone().err()).collect();
    use WholeReason::*;
    assert_eq!(reasons, [Binary, TooLarge, Symlink, Denied]);
    assert!(project.refusal(&["swap/inner"]).contains("select the removal of swap too"));

    let files = ["binary", "empty", "large", "link", "secret", "swap", "swap/inner"];
    let commit = Commit { selection: select(&shown, &files), message: "All".into(), amend: false };
    shown.commit(&commit, &is_denied, &Until(project.path("never"))).unwrap().unwrap();
    assert_eq!(project.run("status --short"), "?? nested/\n");
    project.run("fsck --full");
}

#[test]
fn a_merge_is_concluded_whole_once_its_conflicts_are_settled() {
    let project = Project::with(&[("a", "1\n"), ("ours", "1\n"), ("mine", "1\n")]);
    project.run("switch --quiet --create side");
    ["a", "ours", "brought"].iter().for_each(|file| project.put(file, "side\n"));
    project.commit_all();
    project.run("switch --quiet main");
    ["a", "ours"].iter().for_each(|file| project.put(file, "main\n"));
    project.commit_all();
    project.git.run(&["merge", "side"]).unwrap_err();
    project.put("mine", "2\n");
    project.put("ours", "main\n");

    let shown = project.read();
    assert_eq!(shown.base.underway, Some(Underway::Merge));
    assert_eq!(shown.base.prepared_message, "Merge branch 'side'");
    assert!(shown.undo_last().unwrap_err().to_string().contains("under way"));
    assert!(project.refusal(&["a", "brought"]).starts_with("a still has conflict markers"));
    project.put("a", "both\n");
    assert!(project.refusal(&["a"]).starts_with("brought is part of a merge"));
    project.commit(&["a", "brought", "ours"]);
    assert_eq!(project.run("status --short"), " M mine\n");
    let after = project.read();
    assert!(after.undo_last().unwrap_err().to_string().contains("is a merge"));
    assert_eq!((after.base.underway, after.base.last.unwrap().parents.len()), (None, 2));
}

#[test]
fn a_detached_head_takes_a_commit_and_a_held_index_is_named() {
    let project = Project::with(&[("a", "1\n")]);
    project.run("switch --quiet --detach");
    project.put("a", "1\n2\n3\n");
    project.put(".git/index.lock", "");
    assert!(project.refusal(&["2"]).ends_with(".git/index.lock."));
    fs::remove_file(project.path(".git/index.lock")).unwrap();
    project.commit(&["2"]);
    assert_eq!(project.read().base.branch, None);
    assert_eq!(project.run("show HEAD:a main:a"), "1\n2\n1\n");

    project.hook("post-commit", "touch .git/index.lock");
    let shown = project.read();
    let made = project.try_commit(&shown, select(&shown, &["3"])).unwrap().unwrap();
    assert!(made.warning.unwrap().contains("Run git reset"));
}

#[test]
fn a_merge_outside_a_sparse_index_and_a_formatting_hook_leave_the_index_right() {
    let project = Project::with(&[("near/a", "1\n2\n3\n4\n"), ("far/b", "1\n")]);
    project.run("switch --quiet --create side");
    project.put("far/b", "side\n");
    project.commit_all();
    project.run("switch --quiet main");
    project.run("sparse-checkout set --sparse-index near");
    project.run("merge --quiet --no-ff --no-commit side");
    project.commit(&["far/b"]);
    assert_eq!(project.run("show HEAD:far/b") + &project.run("ls-files -t far"), "side\nS far/b\n");

    project.put("near/a", "staged\n2\n3\n4\n");
    project.run("add near");
    project.put("near/a", "staged\n2\n3\n4\nyes\n");
    let format = "id=$(git show :near/a | tr y Y | git hash-object -w --stdin)";
    project
        .hook("pre-commit", &format!("{format}; git update-index --cacheinfo 100644,$id,near/a"));
    project.commit(&["yes"]);
    assert_eq!(project.run("show HEAD:near/a :near/a"), "1\n2\n3\n4\nYes\nstaged\n2\n3\n4\nYes\n");
    assert_eq!(project.run("status --short"), "MM near/a\n");
}

#[test]
fn every_part_of_a_merge_is_listed_even_where_the_disk_is_as_we_had_it() {
    let project = Project::with(&[("binary", "\0"), ("dropped", "1\n"), ("merged", "1\n")]);
    project.run("switch --quiet --create side");
    project.put("binary", "\0side");
    project.put("merged", "side\n");
    project.run("rm --quiet dropped");
    project.commit_all();
    project.run("switch --quiet main");
    project.put("binary", "\0main");
    project.put("dropped", "main\n");
    project.commit_all();
    project.git.run(&["merge", "side"]).unwrap_err();
    project.put("merged", "1\n");

    let listed: Vec<_> =
        project.read().changes.iter().map(|it| (it.conflict, it.is_required)).collect();
    let conflict = (Some(Conflict::Unmarked), true);
    assert_eq!(listed, [conflict, conflict, (None, true)]);
    assert!(project.refusal(&[]).starts_with("binary is part of a merge"));
    project.commit(&["binary", "dropped", "merged"]);
    assert_eq!(project.run("show HEAD:binary HEAD:dropped HEAD:merged"), "\0mainmain\nside\n");
    assert_eq!(project.run("status --short"), " M merged\n");
}

#[test]
fn a_file_that_is_no_longer_to_be_tracked_is_removed_and_stays_on_disk() {
    let project = Project::with(&[("a", "1\n"), ("local", "mine\n")]);
    project.run("rm --quiet --cached local");
    assert_eq!(project.read().changes[0].parts[0].staged, [true]);
    project.commit(&["local"]);
    assert_eq!(project.run("ls-tree --name-only HEAD"), "a\n");
    assert_eq!(project.run("status --short"), "?? local\n");
}

#[test]
fn looking_runs_no_hook() {
    let project = Project::with(&[("a", "1\n")]);
    project.hook("post-index-change", "touch .git/ran");
    project.put("a", "2\n");
    assert_eq!(project.read().changes.len(), 1);
    assert!(!project.path(".git/ran").exists());
}
