//! What a run prints at its end. Standard output has only the answer, or the JSON.

use std::path::{Path, PathBuf};

use lectern_files::snapshot::{ChangedFile, ChangedFileKind};
use lectern_model::{Ending, Result, RunReport, SessionId};
use serde_json::{Value, json};

use crate::commands::{self, files, program};
use crate::terminal::{json_line, one_line, printable, say};

/// The JSON has them all.
const LISTED_FILES: usize = 100;

/// What came of a run in one session.
pub struct Outcome {
    pub session: SessionId,
    pub root: PathBuf,
    /// Absent if it was detached.
    pub report: Option<RunReport>,
    pub is_success: bool,
}

impl Outcome {
    pub fn print(&self, as_json: bool) -> Result<()> {
        match &self.report {
            Some(report) => print_report(self.session, &self.root, report, as_json),
            None => print_detached(self.session, &self.root, as_json),
        }
    }
}

fn print_report(session: SessionId, root: &Path, report: &RunReport, as_json: bool) -> Result<()> {
    let RunReport { answer, changes, .. } = report;
    if as_json {
        return commands::print(&json_line(&to_json(session, root, report)));
    }
    if !answer.trim().is_empty() {
        commands::print(&(printable(answer.trim_end()) + "\n"))?;
    }
    if !changes.is_empty() {
        say(&format!("\nChanged {}:", files(changes.len())));
        changes.iter().take(LISTED_FILES).for_each(|file| say(&row(file)));
        if changes.len() > LISTED_FILES {
            say(&format!("  and {} more", changes.len() - LISTED_FILES));
        }
        say(&format!("To take the last turn back: {} undo {session}", program()));
    }
    Ok(())
}

/// For a run that has only begun.
fn print_detached(session: SessionId, root: &Path, as_json: bool) -> Result<()> {
    if !as_json {
        say(&format!("It goes on in the background. To see what runs: {} status", program()));
        return commands::print(&format!("{session}\n"));
    }
    commands::print(&json_line(&json!({
        "session": session,
        "status": "running",
        "answer": "",
        "root": root.to_string_lossy(),
        "changes": [],
        "check": null,
    })))
}

fn to_json(session: SessionId, root: &Path, report: &RunReport) -> Value {
    let status = match report.ending {
        Ending::Completed => "completed",
        Ending::Stopped => "interrupted",
        Ending::Failed => "failed",
    };
    let changes = report.changes.iter().map(|file| json!({"path": file.path, "kind": file.kind}));
    json!({
        "session": session,
        "status": status,
        "answer": report.answer,
        "root": root.to_string_lossy(),
        "changes": Value::from_iter(changes),
        "check": report.check.as_ref().map(|verdict| json!({"exitCode": verdict.exit_code})),
    })
}

fn row(file: &ChangedFile) -> String {
    let kind = match file.kind {
        ChangedFileKind::Created => "created",
        ChangedFileKind::Modified => "modified",
        ChangedFileKind::Deleted => "deleted",
        ChangedFileKind::Renamed => "renamed",
        ChangedFileKind::ModeChanged => "mode",
    };
    let from = file.renamed_from.as_ref().map_or(String::new(), |from| format!("{from} → "));
    let counts = match (file.added, file.removed) {
        (0, 0) => String::new(),
        (added, removed) => format!("  +{added} -{removed}"),
    };
    one_line(&format!("  {kind:9} {from}{}{counts}", file.path))
}
