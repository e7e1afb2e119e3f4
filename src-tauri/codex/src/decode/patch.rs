//! File changes. Codex's `diff` is a diff only for an update; otherwise it is the file's content.

use std::path::PathBuf;

use serde_json::Value;

use crate::event::{FileChange, PatchKind};

pub(super) fn decode(change: &Value) -> Option<FileChange> {
    let diff = change["diff"].as_str()?;
    let moved_to = change["kind"]["move_path"].as_str();
    let (kind, hunks) = match change["kind"]["type"].as_str()? {
        "add" => (PatchKind::Add, whole_file(diff, '+')),
        "delete" => (PatchKind::Delete, whole_file(diff, '-')),
        "update" => {
            let note = moved_to.map(|path| format!("\n\nMoved to: {path}")).unwrap_or_default();
            (PatchKind::Update, diff.strip_suffix(&note).unwrap_or(diff).to_owned())
        }
        _ => return None,
    };
    let path = change["path"].as_str()?.into();
    Some(FileChange { path, kind, moved_to: moved_to.map(PathBuf::from), hunks })
}

/// One hunk that adds or removes all of `content`.
fn whole_file(content: &str, sign: char) -> String {
    let lines = content.split_inclusive('\n');
    let mut hunk = match (lines.clone().count(), sign) {
        (0, _) => return String::new(),
        (count, '+') => format!("@@ -0,0 +1,{count} @@\n"),
        (count, _) => format!("@@ -1,{count} +0,0 @@\n"),
    };
    for line in lines {
        hunk.push(sign);
        hunk.push_str(line);
    }
    if !content.ends_with('\n') {
        hunk.push_str("\n\\ No newline at end of file\n");
    }
    hunk
}

#[cfg(test)]
mod tests {
    use super::whole_file;

    #[test]
    fn content_becomes_one_hunk() {
        assert_eq!(whole_file("", '+'), "");
        assert_eq!(whole_file("a\r\n\n", '+'), "@@ -0,0 +1,2 @@\n+a\r\n+\n");
        assert_eq!(whole_file("a", '-'), "@@ -1,1 +0,0 @@\n-a\n\\ No newline at end of file\n");
    }
}
