//! Diffs, comments on them, and the tree.

use lectern_model::{CommentedLines, Draft};

use super::*;

#[tokio::test]
async fn a_diff_comes_in_pages_and_its_context_expands() {
    let long: String = (1..=100).map(|n| format!("line {n}\n")).collect();
    let project = Project::new(&[("src/long.txt", &long)]).await;
    let (client, session) = (&project.client, project.session);
    write(project.root.join("mine"), "x");
    project.turn([edit_file("src/long.txt", "line 50", "line fifty")]).await.unwrap();
    assert_eq!(project.listed(ChangeScope::Session).await, ["Modified src/long.txt"]);
    assert_eq!(
        project.listed(ChangeScope::Uncommitted).await,
        ["Created mine", "Modified src/long.txt"]
    );
    let change = client.first_change(session, 0.0).await.unwrap();
    assert_eq!(change.map(|it| (it.path, it.line)), Some(("src/long.txt".into(), Some(50))));

    let list = client.open_changes(session, ChangeScope::Latest).await.unwrap().id;
    let diff = |path: &str, expanded| DiffRequest {
        path: path.into(),
        options: Default::default(),
        expanded,
    };
    let diffs = vec![diff("src/long.txt", vec![]), diff("src/long.txt", vec![(0, 20)])];
    let shapes = client.diff_shapes(list, diffs.clone()).await.unwrap();
    assert_eq!(shapes.iter().map(|shape| shape.rows).collect::<Vec<_>>(), [10, 30]);
    let rows = client.diff_rows(list, diffs[1].clone(), shapes[1].hunk_rows[0], 2).await.unwrap();
    assert!(format!("{:?}", rows[1]).contains(r#"Changed { text: "fifty" }"#), "{rows:?}");
    assert!(client.diff_rows(list, diff("../../secret", vec![]), 0, 1).await.is_err());
    assert!(client.list_folder(session, "..".into(), true).await.is_err());
}

#[tokio::test]
async fn comments_survive_a_restart_and_go_out_as_one_message() {
    let project = Project::new(&[]).await;
    let session = project.session;
    let add = |path: &str, start_line, end_line, text: &str| {
        let lines =
            CommentedLines { path: path.into(), start_line, end_line, ..Default::default() };
        project.client.add_line_comment(session, lines, text.into())
    };
    add("src/a.rs", 3, 3, "Why?").await.unwrap();
    add("my notes.md", 1, 4, "Shorter.").await.unwrap();
    for refused in [add("../a", 1, 1, "x"), add("a", 2, 1, "x"), add("a", 1, 1, " ")] {
        assert!(refused.await.is_err());
    }

    let project = project.restart().await;
    assert_eq!(project.client.send_line_comments(session).await.unwrap(), []);
    assert_eq!(
        project.scratch.model.request("Comments").await.prompt(),
        "Comments on the changes:\n\n@src/a.rs#L3\nWhy?\n\n@\"my notes.md\"#L1-L4\nShorter."
    );
}

#[tokio::test]
async fn edited_comments_go_with_the_next_message_that_is_sent() {
    let project = Project::new(&[]).await;
    let (client, session) = (&project.client, project.session);
    let add = async |text: &str| {
        let lines =
            CommentedLines { path: "a".into(), start_line: 3, end_line: 3, ..Default::default() };
        client.add_line_comment(session, lines, text.into()).await.unwrap()[0].id
    };
    let send = async |text: &str| {
        let draft = Draft { text: text.into(), ..Draft::default() };
        client.send_draft(session, draft, false, false).await
    };
    assert!(send("").await.is_err());
    let id = add("Wy?").await;
    assert!(client.edit_line_comment(session, id, " ".into()).await.is_err());
    client.edit_line_comment(session, id, "Why?".into()).await.unwrap();
    assert_eq!(send("See @src/missing.rs").await.unwrap().len(), 1);
    send("Go on.").await.unwrap();
    let prompt = project.scratch.model.request("Go on.").await.prompt();
    assert_eq!(prompt, "Go on.\n\nComments on the changes:\n\n@a#L3\nWhy?");
    assert!(client.edit_line_comment(session, id, "Late".into()).await.is_err());

    add("Alone").await;
    send("").await.unwrap();
    let prompt = project.scratch.model.request("Alone").await.prompt();
    assert_eq!(prompt, "Comments on the changes:\n\n@a#L3\nAlone");
    add("Waits").await;
    send("/compact").await.unwrap();
    assert_eq!(client.line_comments(session).await.unwrap().len(), 1);
    let moved = client.worktree_for_draft(session, Draft::default()).await.unwrap();
    assert_eq!(client.line_comments(moved).await.unwrap()[0].text, "Waits");
}

#[tokio::test]
async fn a_viewed_mark_lasts_until_its_file_changes_again() {
    let project = Project::new(&[("a", "1\n"), ("b", "1\n")]).await;
    let session = project.session;
    project.turn([command("echo 2 > a; echo 2 > b")]).await;
    let list = project.client.open_changes(session, ChangeScope::Latest).await.unwrap().id;
    for path in ["a", "b"] {
        project.client.set_viewed(list, path.into(), true).await.unwrap();
    }
    let project = project.restart().await;
    let open = async || project.client.open_changes(session, ChangeScope::Session).await.unwrap();
    assert_eq!(open().await.viewed, ["a", "b"]);
    write(project.root.join("a"), "3\n");
    let list = open().await;
    assert_eq!(list.viewed, ["b"]);
    project.client.set_viewed(list.id, "b".into(), false).await.unwrap();
    assert_eq!(open().await.viewed, [""; 0]);
}
