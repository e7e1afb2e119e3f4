//! Text in, links out.

use std::collections::HashMap;
use std::path::Path;

use lectern_files::resolve::{LinkRecord, Resolution};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Workspace;

/// A line of `cases.jsonl`. `links` must be found in order, and nothing else may resolve.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    name: String,
    text: String,
    markdown: bool,
    cwd: String,
    files: Vec<String>,
    contents: HashMap<String, String>,
    symlinks: HashMap<String, String>,
    links: Vec<Value>,
}

fn as_case_link(record: &LinkRecord) -> Value {
    let record = json!(record);
    let Some(matches) = record["matches"].as_array() else {
        return json!({ "error": record["error"]["code"] });
    };
    let mut link = json!({ "paths": Vec::from_iter(matches.iter().map(|it| &it["relativePath"])) });
    for key in ["line", "column", "endLine"].into_iter().filter(|key| !matches[0][key].is_null()) {
        link[key] = matches[0][key].clone();
    }
    link
}

#[test]
fn each_kind_of_reference_resolves() {
    for line in include_str!("cases.jsonl").lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let workspace = Workspace::with(&Vec::from_iter(case.files.iter().map(String::as_str)));
        case.contents.iter().for_each(|(name, content)| workspace.write(name, content));
        case.symlinks.iter().for_each(|(name, target)| workspace.symlink(name, target));
        let text = case.text.replace("{root}", workspace.root.path().to_str().unwrap());
        let records = workspace.resolver().links(&text, case.markdown, Some(Path::new(&case.cwd)));
        assert_eq!(Vec::from_iter(records.iter().map(as_case_link)), case.links, "{}", case.name);
    }
}

/// `table` holds lines of `text ⇒ what resolves`, and `#` comments. In a text, `⏎` is a line break,
/// `⇥` a tab and `␛` the escape character.
fn check(table: &str, is_markdown: bool) {
    let workspace = Workspace::with(&Vec::from_iter(include_str!("files.txt").lines()));
    let (resolver, root) = (workspace.resolver(), workspace.root.path().to_str().unwrap());
    let mut wrong = Vec::new();
    for row in table.lines().filter(|row| !row.is_empty() && !row.starts_with("# ")) {
        let (text, expected) = row.split_once(" ⇒").unwrap();
        let text = text.replace('⏎', "\n").replace('⇥', "\t").replace('␛', "\x1b");
        let records = resolver.links(&text.replace("{root}", root), is_markdown, None);
        let found = Vec::from_iter(records.iter().filter_map(describe)).join(" | ");
        if found != expected.trim() {
            wrong.push(format!("{row}\n    found {found}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn describe(record: &LinkRecord) -> Option<String> {
    let Resolution::Ok { matches, .. } = &record.resolution else { return None };
    let at = matches[0].position;
    let parts = [(':', at.line), (':', at.column), ('-', at.end_line)];
    let position =
        parts.into_iter().filter_map(|(mark, number)| Some(format!("{mark}{}", number?)));
    Some(matches[0].relative_path.clone() + &String::from_iter(position))
}

#[test]
fn the_output_of_tools_resolves() {
    check(include_str!("output.txt"), false);
}

#[test]
fn answers_in_markdown_resolve() {
    check(include_str!("markdown.txt"), true);
}
