//! The disk says what a turn changed, however the agent changed it.

use super::*;

#[tokio::test]
async fn each_way_of_changing_files_is_reported_exactly() {
    let scratch = Scratch::new();
    // The sandbox keeps `.git` read-only, and two of these write to it.
    scratch.configure("sandbox_mode", "danger-full-access");
    let names = "a|b|with space|dir/x|dir/deep/y|1.tmp|2.tmp|keep.tmpl|logs/old.log|logs/keep|\
                 x1|x2|tracked|before|sed.txt|notes|run.sh|gone.py|committed";
    let contents: Vec<_> = names.split('|').map(|name| (name, format!("old {name}\n"))).collect();
    let mut files: Vec<_> = contents.iter().map(|(name, text)| (*name, text.as_str())).collect();
    files.extend([("ugly.rs", "fn main(){let a=1;}\n"), ("neat.rs", "fn main() {}\n")]);
    let project = Project::within(scratch, &files).await;

    let python =
        "python3 -c \"import os; os.remove('gone.py'); open('made.bin','wb').write(bytes(9))\"";
    let rustfmt = Path::new(env!("CARGO")).with_file_name("rustfmt");
    let format = format!("{} ugly.rs neat.rs", rustfmt.display());
    let commit =
        "echo new > committed && git -c user.name=a -c user.email=a commit -qm Edit committed";
    let cases: [(&str, &[&str]); 15] = [
        ("rm a b", &["Deleted a", "Deleted b"]),
        ("rm \"with space\"", &["Deleted with space"]),
        ("rm -rf dir", &["Deleted dir/deep/y", "Deleted dir/x"]),
        ("rm *.tmp", &["Deleted 1.tmp", "Deleted 2.tmp"]),
        ("find . -name '*.log' -delete", &["Deleted logs/old.log"]),
        ("printf 'x1\\nx2\\n' | xargs rm", &["Deleted x1", "Deleted x2"]),
        ("git rm -q tracked", &["Deleted tracked"]),
        ("mv before after", &["Renamed before > after"]),
        ("sed -i.bak s/old/new/ sed.txt && rm sed.txt.bak", &["Modified sed.txt"]),
        ("echo more >> notes", &["Modified notes"]),
        ("chmod +x run.sh", &["ModeChanged run.sh"]),
        (python, &["Deleted gone.py", "Created made.bin Binary"]),
        (&format, &["Modified ugly.rs"]),
        (commit, &["Modified committed"]),
        ("echo x > brief && rm brief", &[]),
    ];
    for (line, expected) in cases {
        assert_eq!(project.changes_of([command(line)]).await, expected, "{line}");
        let results = project.scratch.model.requests().pop().unwrap().tool_results();
        assert!(results[0].contains(r#""exit_code":0"#), "{line}: {results:?}");
    }
    assert_eq!(git(&project.root, &["log", "-1", "--format=%s"]).trim(), "Edit");
    assert_eq!(project.client.changing_turns(project.session).await.unwrap().len(), 14);
}

#[tokio::test]
async fn patches_explain_their_files_even_ignored_ones() {
    for version in [Version::Current, Version::Legacy] {
        let files =
            [(".gitignore", ".env\n*.log\n"), (".env", "KEY=1\n"), ("a", SEVEN), ("b", SEVEN)];
        let project = Project::within(Scratch::with(version), &files).await;
        let steps = [
            edit_file("a", "1", "one"),
            edit_file("b", "1", "one"),
            edit_file(".env", "KEY=1", "KEY=2"),
            add_file("new", "text"),
            command("echo 8 >> b; echo noise > build.log"),
        ];
        let expected =
            ["Modified .env Patch", "Modified a Patch", "Modified b", "Created new Patch"];
        assert_eq!(project.changes_of(steps).await, expected, "{version:?}");
        project.undo(UndoTarget::Block { block: project.closing_block().await.0 }).await;
        assert_eq!(project.read(".env").unwrap(), "KEY=1\n");
    }
}

#[tokio::test]
async fn a_turn_that_is_stopped_or_cut_by_an_exit_still_closes() {
    let project = Project::new(&[]).await;
    let gate = Gate::new();
    project.scratch.model.on("first", [command("echo 1 > stopped; sleep 600")]);
    project.scratch.model.on("second", [command("echo 2 > cut"), hold(&gate)]);
    project.client.send(project.session, "first".into()).await.unwrap();
    until_exists(&project.root.join("stopped")).await;
    assert_eq!(project.listed(ChangeScope::Latest).await, ["Created stopped"]);
    project.client.stop(project.session).await.unwrap();
    assert_eq!(project.closing_block().await.1.files[0].path, "stopped");

    project.client.send(project.session, "second".into()).await.unwrap();
    gate.reached().await;
    let project = project.restart().await;
    assert_eq!(project.listed(ChangeScope::Latest).await, ["Created cut"]);
}

#[tokio::test]
async fn a_closing_block_comes_before_the_queued_message() {
    let project = Project::new(&[]).await;
    let gate = Gate::new();
    project.scratch.model.on("first", [command("echo 1 > one"), hold(&gate), say("Done.")]);
    project.scratch.model.on("second", [command("echo 2 > two")]);
    project.client.send(project.session, "first".into()).await.unwrap();
    gate.reached().await;
    project.client.send(project.session, "second".into()).await.unwrap();
    gate.open();

    let order = project.client.until("both turns to close", |seen| {
        let blocks = seen.blocks.values().filter_map(|block| match &block.content {
            Content::TurnChanges { changes } => {
                Some(changes.files.iter().map(|file| file.path.as_str()).collect())
            }
            _ => Some(kind_of(block)).filter(|kind| kind == "user"),
        });
        Some(blocks.collect::<Vec<String>>()).filter(|blocks| blocks.len() == 4)
    });
    assert_eq!(order.await, ["user", "one", "user", "two"]);
}

#[tokio::test]
async fn a_root_too_large_falls_back_to_the_diff_of_codex_until_it_shrinks() {
    let scratch = Scratch::new();
    let root = scratch.workspace("home");
    for n in 0..140 {
        // They take no room on disk, and count as over 2 GiB.
        fs::File::create(root.join(format!("video{n}"))).unwrap().set_len(16 << 20).unwrap();
    }
    let (client, session) = Client::open(&scratch, &root).await;
    let project = Project { client, scratch, session, root };

    let steps = [add_file("patched", "text"), command("echo x > unseen")];
    assert_eq!(project.changes_of(steps).await, ["Created patched Patch"]);
    let (block, changes) = project.closing_block().await;
    assert!(changes.patches_only && !project.client.can_undo(session, block).await.unwrap());
    assert_eq!(project.turn([say("Nothing to do.")]).await, None);
    let notices = project.client.seen(|seen| format!("{:?}", seen.blocks));
    assert_eq!(notices.matches("too much to snapshot").count(), 1, "{notices}");

    (0..140).for_each(|n| fs::remove_file(project.root.join(format!("video{n}"))).unwrap());
    let block = project.turn([command("touch seen")]).await.unwrap();
    assert_eq!(project.undo(UndoTarget::Block { block }).await.files, ["seen"]);
}
