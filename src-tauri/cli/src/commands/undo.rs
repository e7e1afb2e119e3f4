//! `lectern undo`

use std::process::ExitCode;

use lectern_files::snapshot::{
    Authorship, UndoAction, UndoFile, UndoObstacle, UndoRisk, UntouchedFile,
};
use lectern_model::{Commands, Result, SessionId, UndoPreview, UndoReport, UndoTarget};
use lectern_workbench::Connection;

use super::{files, print, program};
use crate::engine::with_engine;
use crate::terminal::one_line;

#[derive(clap::Args)]
pub struct Undo {
    /// An id that `lectern sessions` gives
    session: SessionId,
    /// Do it, for the files that the window would select
    #[arg(long)]
    yes: bool,
}

impl Undo {
    pub async fn run(self) -> Result<ExitCode> {
        with_engine(async |engine, _| self.undo(engine).await).await
    }

    async fn undo(&self, engine: &Connection) -> Result<ExitCode> {
        let Self { session, yes } = *self;
        let Some(block) = engine.last_turn_changes(session).await? else {
            print(&format!(
                "Nothing to undo: the last turn of session {session} changed no file. Earlier turns can be undone in the window.\n"
            ))?;
            return Ok(ExitCode::SUCCESS);
        };
        let preview = engine.preview_undo(session, UndoTarget::Block { block }).await?;
        let selected: Vec<_> = preview.files.iter().filter(|file| file.selected).collect();
        let mut code = ExitCode::SUCCESS;
        let text = if selected.is_empty() {
            format!("Nothing to undo: no file would change.\n{}", left(&preview, None))
        } else if yes {
            let paths = selected.iter().map(|file| file.path.clone()).collect();
            let report = engine.confirm_undo(preview.id, paths).await?;
            if report.count < selected.len() as u32 {
                code = ExitCode::FAILURE;
            }
            let rows = report.files.iter().map(|path| one_line(path));
            let heading = format!("Undid the changes to {}:", files(report.count as usize));
            list(&heading, rows, report.count as usize) + &left(&preview, Some(&report))
        } else {
            let heading = format!("Undo would change {}:", files(selected.len()));
            let planned = list(&heading, selected.iter().copied().map(planned), selected.len());
            let (left, program) = (left(&preview, None), program());
            format!(
                "{planned}{left}Nothing has changed yet. To do it: {program} undo {session} --yes\n"
            )
        };
        print(&text).map(|()| code)
    }
}

/// All that the undo does not take back, or did not.
fn left(preview: &UndoPreview, report: Option<&UndoReport>) -> String {
    let (untouched, untouched_count, gone, gone_count) = match report {
        Some(it) => (&it.untouched, it.untouched_count as usize, &it.gone, it.gone_count as usize),
        None => (&preview.untouched, preview.untouched.len(), &preview.gone, preview.gone.len()),
    };
    let deselected = preview.files.iter().filter(|file| !file.selected).map(deselected);
    let commands = preview.live_commands.iter().map(|line| one_line(line));
    let moves = preview.head_moves.iter().map(|it| {
        let head = it.to.branch.as_ref().unwrap_or(&it.to.commit);
        one_line(format!("{head} {}", it.repository).trim_end())
    });
    [
        list("Left alone, unless you select them in the window:", deselected, 0),
        list("Left as they are:", untouched.iter().map(obstacle), untouched_count),
        list("Gone, and cannot be brought back:", gone.iter().map(obstacle), gone_count),
        list("Git's HEAD moved in the turn, and stays at:", moves, 0),
        list("Still running, and may write again:", commands, 0),
    ]
    .concat()
}

/// Nothing without rows. They can be only the first of `count`.
fn list(heading: &str, rows: impl Iterator<Item = String>, count: usize) -> String {
    let mut rows: Vec<_> = rows.collect();
    if count > rows.len() {
        rows.push(format!("and {} more", count - rows.len()));
    }
    if rows.is_empty() { String::new() } else { format!("{heading}\n  {}\n", rows.join("\n  ")) }
}

fn planned(file: &UndoFile) -> String {
    let (action, note) = match file.action {
        UndoAction::Restore => ("restore", ""),
        UndoAction::Remove => ("remove", ""),
        UndoAction::Revert => ("revert", ""),
        UndoAction::Merge => ("revert", " (keeping later edits)"),
    };
    format!("{action:8} {}{note}", one_line(&file.path))
}

fn deselected(file: &UndoFile) -> String {
    let why = match (file.risk, file.authorship) {
        (Some(UndoRisk::OnlyCopy), _) => "may be the only copy",
        (Some(UndoRisk::Stash), _) => "from a dropped stash",
        (Some(UndoRisk::Repository), _) => "moved with its repository",
        (Some(UndoRisk::Checkout), _) => "also changed by git",
        (Some(UndoRisk::Ignored), _) => "ignored, and may be your own edit",
        (None, Authorship::MaybeAnotherSession) => "may be another session's",
        (None, Authorship::Patch | Authorship::Unexplained) => "changed during the turn",
    };
    format!("{} ({why})", one_line(&file.path))
}

fn obstacle(file: &UntouchedFile) -> String {
    let why = match file.why {
        UndoObstacle::Ignored => "ignored, so not captured",
        UndoObstacle::TooLarge => "over 16 MiB, so not captured",
        UndoObstacle::Unreadable => "could not be read",
        UndoObstacle::MovedIn => "moved in from a place that was not captured",
        UndoObstacle::Conflict => "conflicts with a later change",
        UndoObstacle::ChangedAfterPreview => "changed after the preview",
        UndoObstacle::Failed => "could not be written",
        UndoObstacle::Denied => "denied by a permission profile, so not captured",
    };
    let detail = file.detail.as_ref().map_or(String::new(), |detail| format!(": {detail}"));
    one_line(&format!("{} ({why}{detail})", file.path))
}
