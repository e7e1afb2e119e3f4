//! The commit view's side of the engine: whose work is whose, and an awkward repository.

use std::fs;
use std::path::Path;

use lectern_git::commit::WholeReason;
use lectern_model::{CommitOutcome, CommitPart, CommitPlace, CommitView, LineRuns, PartChoice};
use lectern_tests::*;

use crate::client::{Client, Seen};

fn choices(view: &CommitView, lines: impl Fn(&CommitPart) -> LineRuns) -> Vec<PartChoice> {
    let parts = view.files.iter().flat_map(|file| &file.parts);
    let all = parts.map(|part| PartChoice { key: part.key.clone(), lines: lines(part) });
    all.filter(|choice| !choice.lines.is_empty()).collect()
}

fn own(view: &CommitView) -> Vec<PartChoice> {
    choices(view, |part| part.own.clone())
}

/// Also waits for the closing snapshot, so that an edit made next is not taken for the turn's.
async fn whole_turn(client: &Client, session: SessionId, text: &str) {
    client.turn(session, text).await;
    client.last_turn_changes(session).await.unwrap();
}

async fn commit(client: &Client, view: &CommitView, choices: Vec<PartChoice>) {
    let outcome = client.commit(view.id, choices, "Change it".into(), false).await.unwrap();
    assert!(matches!(outcome, CommitOutcome::Made { warning: None, .. }), "{outcome:?}");
}

fn committed(folder: &Path) -> String {
    git(folder, &["show", "--format=", "--name-status"])
}

fn edit(file: &Path, old: &str, new: &str) {
    write(file, fs::read_to_string(file).unwrap().replace(old, new));
}

#[tokio::test]
async fn it_starts_with_what_the_sessions_turns_changed_and_codex_is_told_of_no_more() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    let (list, kept) = (root.join("list.txt"), "one\ntwo\nthree\nfour\nlet rate = 1;\n");
    for file in ["list.txt", "staged.txt", "script.sh"] {
        write(root.join(file), kept);
    }
    write(root.join("old.txt"), "This file will move.\n");
    commit_all(&root, "list: write it down");
    edit(&list, "one", "before");
    edit(&list, "= 1", "= 2");
    write(root.join("staged.txt"), "staged\n");
    git(&root, &["add", "staged.txt"]);

    let (client, session) = Client::open(&scratch, &root).await;
    let shell = "sed -i 's/= 2/= 3/' list.txt; mv old.txt new.txt; printf '\\0' > image; chmod +x script.sh";
    scratch.model.on("first;", [edit_file("list.txt", "two", "patched"), command(shell)]);
    scratch.model.on("second;", [command("echo shell >> list.txt")]);
    whole_turn(&client, session, "first;").await;
    edit(&list, "three", "between");
    edit(&root.join("script.sh"), "four", "between");
    whole_turn(&client, session, "second;").await;
    write(root.join("after.txt"), "after\n");

    // What changes while two sessions run is not known to be either's, unless a patch did it.
    let (gate, other) =
        (Gate::new(), client.new_session(client.until_idle(session).await.workspace));
    let other = other.await.unwrap();
    scratch.model.on("wait;", [hold(&gate), say("Done.")]);
    scratch.model.on("third;", [command("echo maybe > maybe.txt"), add_file("sure.txt", "sure")]);
    client.send(other, "wait;".into()).await.unwrap();
    gate.reached().await;
    client.show_session(session).await.unwrap();
    let is_back = |seen: &Seen| seen.last_message().filter(|_| seen.shown == Some(session));
    client.until("its messages", is_back).await;
    client.turn(session, "third;").await;

    let view = client.open_commit(session, None).await.unwrap();
    scratch.model.on("Write the commit message", [say("```text\nlist: extend it\n\nWhy.\n```")]);
    let message = client.write_commit_message(view.id, own(&view), false).await.unwrap();
    assert_eq!(message, "list: extend it\n\nWhy.");
    let asked = scratch.model.request("Write the commit message").await.prompt();
    let has = |text| asked.contains(text);
    assert_eq!(["list: write it down", "+patched", "+shell"].map(has), [true; 3], "{asked}");
    assert_eq!(["+before", "between", "after.txt", "maybe"].map(has), [false; 4], "{asked}");

    let on_disk = fs::read(&list).unwrap();
    commit(&client, &view, own(&view)).await;
    let files = "A\timage\nM\tlist.txt\nR100\told.txt\tnew.txt\nM\tscript.sh\nA\tsure.txt\n";
    assert_eq!(committed(&root), files);
    let shown = |name| git(&root, &["show", name]);
    assert_eq!(shown("HEAD:list.txt"), "one\npatched\nthree\nfour\nlet rate = 3;\nshell\n");
    assert_eq!(shown("HEAD:script.sh"), kept);
    assert_eq!(fs::read(&list).unwrap(), on_disk);
    let left = " M list.txt\n M script.sh\nM  staged.txt\n?? after.txt\n?? maybe.txt\n";
    assert_eq!(git(&root, &["status", "--short"]), left);
    gate.open();
}

#[tokio::test]
async fn an_awkward_repository_takes_lfs_files_and_submodules_and_stays_sparse() {
    let scratch = Scratch::new();
    let root = scratch.awkward_repository("app");
    let lib = root.join("vendor/lib");
    for folder in [&root, &lib] {
        git(folder, &["config", "user.name", "Lectern"]);
        git(folder, &["config", "user.email", "lectern@example.com"]);
    }
    // Nothing may need fetching.
    fs::remove_dir_all(scratch.workspace("remotes")).unwrap();
    let (client, session) = Client::open(&scratch, &root).await;
    let shell = "echo gamma >> assets/words.dat; echo '// more' >> src/main.rs; \
        echo six >> vendor/lib/lib.txt; mkdir far; echo New > far/new.md";
    scratch.model.on("change;", [command(shell)]);
    whole_turn(&client, session, "change;").await;
    edit(&lib.join("lib.txt"), "one", "mine");

    let view = client.open_commit(session, None).await.unwrap();
    assert_eq!(view.submodules, ["vendor/lib"]);
    assert_eq!(view.files[0].whole, Some(WholeReason::Lfs));
    assert_eq!(view.base.last.as_ref().unwrap().pushed_to.as_deref(), Some("origin/main"));
    commit(&client, &view, own(&view)).await;
    assert_eq!(committed(&root), "M\tassets/words.dat\nA\tfar/new.md\nM\tsrc/main.rs\n");
    assert!(git(&root, &["show", "HEAD:assets/words.dat"]).ends_with("size 17\n"));
    git(&root, &["lfs", "fsck", "--objects", "HEAD~..HEAD"]);
    assert_eq!(
        git(&root, &["ls-files", "-t", "far"]),
        "H far/new.md\nS far/notes.md\nS far/old.md\n"
    );

    let place = CommitPlace { in_workspace: false, submodule: Some("vendor/lib".into()) };
    let inner = client.open_commit(session, Some(place)).await.unwrap();
    assert_eq!((&*inner.files[0].file.path, &inner.base.branch), ("vendor/lib/lib.txt", &None));
    commit(&client, &inner, own(&inner)).await;
    assert_eq!(git(&lib, &["show", "HEAD:lib.txt"]), "one\ntwo\nthree\nfour\nfive\nsix\n");

    let view = client.open_commit(session, None).await.unwrap();
    assert_eq!(view.files[0].whole, Some(WholeReason::Submodule));
    commit(&client, &view, choices(&view, |_| vec![(0, 1)])).await;
    assert_eq!(git(&root, &["rev-parse", "HEAD:vendor/lib"]), git(&lib, &["rev-parse", "HEAD"]));
    assert_eq!(git(&root, &["diff", "--cached"]), "");
}

#[tokio::test]
async fn a_workspace_deep_in_a_repository_sees_all_of_it_and_one_outside_any_is_told_so() {
    let scratch = Scratch::new();
    let top = scratch.repository("app");
    write(top.join("ui/a.txt"), "a\n");
    write(top.join("README.md"), "More\n");
    let (client, session) = Client::open(&scratch, &top.join("ui")).await;
    let view = client.open_commit(session, None).await.unwrap();
    let paths: Vec<_> = view.files.iter().map(|it| &it.file.path).collect();
    assert_eq!((paths, own(&view).len()), (vec![&"../README.md".into(), &"a.txt".into()], 0));

    fs::remove_dir_all(top.join(".git")).unwrap();
    let refusal = client.open_commit(session, None).await.unwrap_err();
    assert!(refusal.message.contains("Run git init"), "{refusal}");
}

#[tokio::test]
async fn a_worktree_commits_on_its_branch_and_once_it_has_landed_in_the_workspace() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    let function = |name: &str| format!("\nfn {name}() {{\n}}\n");
    write(folder.join("a.rs"), function("first"));
    commit_all(&folder, "Begin a");
    let (client, plain) = Client::open(&scratch, &folder).await;
    let workspace = client.until_idle(plain).await.workspace;
    let made = client.new_worktree_session(workspace, "side".into(), "main".into(), String::new());
    let session = made.await.unwrap();
    client.until_shown(session).await;
    let root = client.until_idle(session).await.worktree.unwrap().root;

    // Functions that follow each other share their blank lines and their braces.
    write(root.join("a.rs"), function("first") + &function("mine"));
    git(&root, &["add", "a.rs"]);
    scratch.model.on("add;", [command(r"printf '\nfn agent() {\n}\n' >> a.rs")]);
    client.turn(session, "add;").await;
    let view = client.open_commit(session, None).await.unwrap();
    commit(&client, &view, own(&view)).await;
    assert_eq!(git(&folder, &["show", "side:a.rs"]), function("first") + &function("agent"));
    assert_eq!(git(&root, &["status", "--short"]), "M  a.rs\n");

    write(folder.join("README.md"), "Mine\n");
    client.preview_apply(session).await.unwrap();
    client.apply_worktree(session).await.unwrap();
    let view = client.open_commit(plain, None).await.unwrap();
    let landed = choices(&view, |part| part.landed.clone());
    assert_eq!((view.files.len(), own(&view).len(), landed.len()), (2, 0, 1));
    let view = client.open_commit(session, None).await.unwrap();
    assert!(view.place.in_workspace);
    commit(&client, &view, own(&view)).await;
    assert_eq!(committed(&folder), "M\ta.rs\n");
    assert_eq!(git(&folder, &["status", "--short"]), " M README.md\n");
}

#[tokio::test]
async fn a_commit_counts_as_work_and_quitting_during_its_hook_leaves_the_index_right() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.repository("app");
    write(root.join("new.txt"), "New\n");
    write_hook(&root, "post-commit", "touch .git/reached; sleep 982");
    let (client, session) = Client::open(&scratch, &root).await;
    let view = client.open_commit(session, None).await.unwrap();
    let committing = client.commit(view.id, choices(&view, |_| vec![(0, 1)]), "Add".into(), false);
    let quitting = async {
        eventually("the hook", async || root.join(".git/reached").exists()).await;
        assert!(client.is_at_work().await.unwrap());
        client.quit().await.unwrap();
        assert_eq!(git(&root, &["status", "--short"]), "");
    };
    // The engine may close before the commit's answer is sent.
    let (_answer, ()) = tokio::join!(committing, quitting);
    assert_eq!(committed(&root), "A\tnew.txt\n");
}
