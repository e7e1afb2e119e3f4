//! Every command checks its own arguments. They are read from the contract, so a new command is
//! tried too, and one with a new kind of argument fails here until it is given a value.

use std::fs;
use std::os::unix::fs::symlink;

use lectern_tests::*;
use serde_json::{Map, Value, json};

use crate::client::Client;

const CONTRACT: &str = include_str!("../../ui/src/contract.ts");
const SECRET: &str = "for nobody's eyes";
const IDS: [&str; 6] = ["session", "workspace", "schedule", "at", "list", "preview"];
/// The arguments that name a file, where the command would act on it.
const PATHS: [&str; 3] = ["path", "folder", "name"];
/// Those that can hold a file's name among other things.
const MAY_NAME: [&str; 10] =
    ["reference", "runs", "query", "before", "text", "draft", "diff", "diffs", "target", "lines"];

/// Each command's name, and the name and type of each argument.
fn commands() -> Vec<(&'static str, Vec<(&'static str, &'static str)>)> {
    let (_, table) = CONTRACT.split_once("export interface Commands").unwrap();
    let command = |line: &'static str| {
        let (name, rest) = line.trim().split_once(": { args: { ")?;
        let arguments = rest.split_once(" }; result")?.0.split("; ");
        Some((name, arguments.map(|argument| argument.split_once(": ").unwrap()).collect()))
    };
    let commands: Vec<_> = table.lines().filter_map(command).collect();
    assert!(commands.len() > 90, "the contract has changed its form");
    commands
}

/// What to give for the arguments that matter.
struct Given<'a> {
    id: u32,
    block: u32,
    path: &'a str,
}

impl Given<'_> {
    fn arguments(&self, arguments: &[(&str, &str)]) -> Value {
        Map::from_iter(arguments.iter().map(|&(name, kind)| (name.into(), self.value(name, kind))))
            .into()
    }

    fn value(&self, name: &str, kind: &str) -> Value {
        let Self { id, block, path } = *self;
        let options = json!({"sideBySide": false, "ignoreWhitespace": false});
        let diff = json!({"path": path, "options": options, "expanded": []});
        let hunk = json!({"oldStart": 0, "oldEnd": 1, "newStart": 0, "newEnd": 1});
        match (name, kind) {
            ("session" | "workspace" | "schedule" | "list" | "preview", _) => json!(id),
            ("before" | "text", "string") => json!(format!("@{path}")),
            (_, "HostId") => json!(0),
            ("data", _) => json!("R0lGODlh"),
            (_, "string" | "string | null" | "PreviewPath") => json!(path),
            (_, "number" | "number | null" | "BlockId" | "BlockId | null") => json!(1),
            (_, "boolean") => json!(true),
            (_, "Array<number>") => json!([1]),
            (_, "Array<string>") => json!([path]),
            (_, "Answer") => json!({"type": "approve"}),
            (_, "BlockRef" | "BlockRef | null") => {
                json!({"session": id, "parent": null, "id": block})
            }
            (_, "Check | null") => json!({"command": {"type": "line", "line": "true"}}),
            (_, "AttemptChoices") => json!({"model": null, "effort": null}),
            (_, "AttemptsPlan") => {
                json!({"attempts": [], "base": path, "withUncommitted": false, "check": null})
            }
            (_, "ChangeScope") => json!({"type": "uncommitted"}),
            (_, "CommentedLines") => {
                json!({"path": path, "startLine": 1, "endLine": 1, "removed": false})
            }
            (_, "DiffRequest") => diff,
            (_, "Array<DiffRequest>") => json!([diff]),
            (_, "Draft") => json!({"text": "see", "images": [path]}),
            (_, "ExportFormat") => json!("json"),
            (_, "FilePosition") => json!({"line": 1}),
            (_, "FileReference") => json!({"path": path}),
            (_, "ForkPoint" | "PageSpan") => json!({"type": "end"}),
            (_, "Leftovers" | "Leftovers | null") => {
                json!({"uncommitted": [], "unlanded": [], "ignored": [], "unmerged": [], "detached": [], "inSubmodules": []})
            }
            (_, "Array<ShownRun>") => json!([{"text": path, "context": "target"}]),
            (_, "ScrollPosition | null" | "CommitPlace | null") => Value::Null,
            (_, "RemoteBranch | null" | "PullStrategy | null") => Value::Null,
            (_, "AccountChoice") => json!({"login": "a", "account": "b", "label": "c"}),
            (_, "ConflictChoice") => json!("both"),
            (_, "McpForm") => json!({"name": "a", "target": "b", "folder": "", "variables": []}),
            (_, "NewSkill") => {
                json!({"name": "a", "description": "b", "instructions": "c", "inProject": true})
            }
            (_, "PullRequestBase") => json!({"repository": "a/b", "branch": "c"}),
            (_, "PullRequestText") => json!({"title": path, "body": path}),
            (_, "Array<PullRequestThread>") => json!([{"path": path, "comments": [["a", "b"]]}]),
            (_, "Push") => {
                json!({"branch": "a", "commit": "b", "to": {"remote": "c", "branch": "d"}})
            }
            (_, "Rule") => json!({"kind": "command", "subject": "a", "line": 1, "text": "b"}),
            (_, "SwitchKind") => json!("local"),
            (_, "TerminalSize") => json!({"columns": 80, "rows": 24}),
            (_, "Transfer") => json!("loose"),
            (_, "WorkspaceLines") => json!({"setup": "", "actions": []}),
            (_, "SearchFilter" | "SchedulePlan") => json!({}),
            (_, "SessionChoice") => json!({"type": "plan", "on": true}),
            (_, "UndoTarget") => {
                json!({"type": "listed", "list": id, "path": path, "hunk": hunk, "redo": false})
            }
            _ => panic!("no value is known for {name}: {kind}"),
        }
    }
}

#[tokio::test]
async fn an_id_that_names_nothing_is_refused() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    let given = Given { id: 99, block: 1, path: "README.md" };
    let (mut taken, mut misnamed) = (Vec::new(), Vec::new());
    for (name, arguments) in commands() {
        if arguments.iter().any(|(name, _)| IDS.contains(name)) {
            match client.call(name, given.arguments(&arguments)).await {
                Ok(_) => taken.push(name),
                Err(error) if error.code == lectern_model::Code::NotFound => {}
                Err(error) => misnamed.push(format!("{name}: {error}")),
            }
        }
    }
    // There is nothing for these to do, which is no error.
    assert_eq!((taken, misnamed), (vec!["stop_leftover", "load_page", "hide_tab"], vec![]));
    client.turn(session, "hello").await;
    let client = client.restart(&scratch).await;
    client.seen(|seen| assert_eq!((seen.sessions.len(), seen.layout.tabs.len()), (1, 1)));
}

#[tokio::test]
async fn nothing_outside_the_root_is_read_opened_or_undone() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let (root, outside) = (scratch.repository("app"), scratch.workspace("outside"));
    let secret = outside.join("hidden.md");
    write(&secret, SECRET);
    write(outside.join("unlisted.md"), SECRET);
    write(root.join("sub/hidden.md"), "ours");
    fs::create_dir(root.join(".codex")).unwrap();
    symlink(&secret, root.join("link.md")).unwrap();
    symlink(&outside, root.join("door")).unwrap();
    symlink(&outside, root.join(".codex/prompts")).unwrap();
    scratch.model.on("remove", [command("rm sub/hidden.md")]);
    let (client, session) = Client::open(&scratch, &root).await;
    client.turn(session, "remove").await;
    let latest = json!({"session": session, "scope": {"type": "latest"}});
    let list = client.call("open_changes", latest).await.unwrap();
    assert_eq!(list["id"], session.0);
    let block = list["turn"].as_u64().unwrap() as u32;

    let (absolute, mut taken) = (secret.to_str().unwrap(), Vec::new());
    for path in [absolute, "../outside/hidden.md", "link.md", "door/hidden.md", "door/", ".."] {
        let given = Given { id: session.0, block, path };
        for (name, arguments) in commands() {
            let has = |names: &[&str]| arguments.iter().any(|(name, _)| names.contains(name));
            // Two only give the model text, one waits for a browser, and one widens the root.
            let is_exempt =
                ["send", "ask_aside", "finish_mcp_sign_in", "add_folder"].contains(&name);
            if (has(&PATHS) || has(&MAY_NAME)) && !is_exempt {
                let reply = client.call(name, given.arguments(&arguments)).await;
                let shown = format!("{name} with {path}: {reply:?}");
                taken.extend((reply.is_ok() && has(&PATHS)).then(|| shown.clone()));
                assert!(!shown.contains(SECRET) && !shown.contains("unlisted"), "{shown}");
            }
        }
    }
    assert_eq!(taken, [""; 0]);
    let expanded = client.preview_draft(session, "/prompts:hidden".into()).await.unwrap();
    assert!(expanded.problems[0].message.contains("leads out"), "{expanded:?}");

    // A folder becomes a link between an undo's preview and its confirmation.
    let target = json!({"session": session, "target": {"type": "block", "block": block}});
    let preview = client.call("preview_undo", target).await.unwrap();
    fs::remove_dir(root.join("sub")).unwrap();
    fs::remove_file(&secret).unwrap();
    symlink(&outside, root.join("sub")).unwrap();
    let paths = ["sub/hidden.md", "../outside/unlisted.md"];
    let report = client.call("confirm_undo", json!({"preview": preview["id"], "paths": paths}));
    assert_eq!(report.await.unwrap()["gone"][0]["path"], "sub/hidden.md");
    assert_eq!(outside.read_dir().unwrap().count(), 1);
}

#[tokio::test]
async fn a_block_is_acted_on_only_as_it_offers() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "hello").await;
    let (at, _) = client.block("assistant", lectern_model::BlockState::Done).await;
    for name in ["retry_message", "retry_turn", "trust_folder", "answer"] {
        let reply = client.call(name, json!({"at": at, "answer": {"type": "approve"}})).await;
        assert_eq!(reply.map_err(|it| it.code), Err(lectern_model::Code::BadRequest), "{name}");
    }
    for url in ["file:///etc/hostname", "javascript:0", "/etc"] {
        client.open_url(url.into()).await.unwrap_err();
    }
}
