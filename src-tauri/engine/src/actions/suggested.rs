//! The lines that a repository suggests. Nothing runs from here: the user accepts a line by
//! copying its text into the workspace, so a later change to the file changes nothing.

use std::io::{self, Read};
use std::path::Path;

use lectern_config::blocking;
use lectern_model::{Code, Result, SessionId, WorkspaceAction, WorkspaceLines};
use toml_edit::{DocumentMut, Item};

use crate::hub::Engine;

const FILE: &str = ".lectern/actions.toml";
const FILE_BYTES: u64 = 64 << 10;

pub async fn suggested_lines(engine: &Engine, session: SessionId) -> Result<WorkspaceLines> {
    let file = engine.with(move |hub| hub.root(session)).await?.join(FILE);
    blocking(move || {
        let lines = read(&file).map_err(|error| error.to_string()).and_then(|text| parse(&text));
        lines.map_err(|cause| Code::BadRequest.because(format!("Cannot use {FILE}: {cause}")))
    })
    .await
}

/// A missing file is an empty one.
fn read(file: &Path) -> io::Result<String> {
    let mut text = String::new();
    // Anything else, such as a pipe, could keep us waiting.
    if file.is_file() {
        std::fs::File::open(file)?.take(FILE_BYTES + 1).read_to_string(&mut text)?;
    }
    match text.len() as u64 > FILE_BYTES {
        true => Err(io::Error::other("it is longer than 64 KiB.")),
        false => Ok(text),
    }
}

fn parse(text: &str) -> std::result::Result<WorkspaceLines, String> {
    let text = text.trim_start_matches('\u{feff}');
    let file = text.parse::<DocumentMut>().map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        format!("line {}: {}.", before.split('\n').count(), error.message().trim())
    })?;
    // What the user accepts has to be all that they see in a field of one line.
    let line = |name: &str, item: &Item| match item.as_str().map(str::trim) {
        Some(line) if !line.contains(char::is_control) => Ok(line.to_owned()),
        _ => Err(format!("{name} has to be a string of one line, such as \"npm test\".")),
    };
    let setup = file.get("setup").map_or(Ok(String::new()), |item| line("setup", item))?;
    let mut actions = Vec::new();
    if let Some(table) = file.get("actions") {
        for (name, item) in table.as_table_like().ok_or("actions has to be a table.")?.iter() {
            actions.push(WorkspaceAction { name: name.to_owned(), line: line(name, item)? });
        }
    }
    super::checked(WorkspaceLines { setup, actions }).map_err(|error| error.message)
}

#[test]
fn a_file_keeps_its_order_and_a_fault_is_named() {
    let lines =
        parse("\u{feff}setup = 'a && b'\r\n[actions]\r\ntest = 't'\r\n'dev server' = 'd'\r\n");
    let WorkspaceLines { setup, actions } = lines.unwrap();
    let names = Vec::from_iter(actions.iter().map(|it| it.name.as_str()));
    assert_eq!((setup.as_str(), names), ("a && b", vec!["test", "dev server"]));
    assert_eq!(parse(""), Ok(WorkspaceLines::default()));
    for (text, fault) in [
        ("\nsetup =", "line 2"),
        ("actions = 1", "a table"),
        ("actions.test = \"true\\nrm x\"", "test has to be a string of one line"),
        ("actions.test = ''", "test has no command"),
    ] {
        assert!(parse(text).unwrap_err().contains(fault), "{text}: {:?}", parse(text));
    }
}
