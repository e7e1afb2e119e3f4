//! `lectern status`

use lectern_config::Home;
use lectern_model::{Commands, EndsWith, EngineStatus, Listed, Result, RunningWork, WorkKind};
use lectern_workbench::{Connection, Found};
use serde_json::{Value, json};

use super::{print, program};
use crate::terminal::{json_line, one_line};

pub const NOT_RUNNING: &str = "Lectern is not running.\n";

#[derive(clap::Args)]
pub struct Status {
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

/// What a running engine says of itself.
pub struct Report {
    status: EngineStatus,
    /// Among them is the session of each piece of work, unless that has just been deleted.
    sessions: Vec<Listed>,
}

impl Status {
    pub async fn run(self) -> Result<()> {
        let report = match Connection::find(&Home::find()?).await? {
            Found::Engine(engine, _) => Some(Report::ask(&engine).await?),
            Found::Nothing => None,
            Found::OtherVersion { pid, .. } if self.json => {
                return print(&json_line(
                    &json!({"running": true, "pid": pid, "serving": null, "window": null, "work": null}),
                ));
            }
            Found::OtherVersion { pid, .. } => {
                return print(&format!(
                    "Lectern runs as process {pid}, in another version, which this one cannot ask about its work.\nTo end it, with any work: {} quit\n",
                    program()
                ));
            }
        };
        print(&match (report, self.json) {
            (Some(report), true) => json_line(&report.json()),
            (Some(report), false) => report.text(),
            (None, true) => json_line(
                &json!({"running": false, "pid": null, "serving": false, "window": false, "work": []}),
            ),
            (None, false) => NOT_RUNNING.to_owned(),
        })
    }
}

impl Report {
    pub async fn ask(engine: &Connection) -> Result<Self> {
        let status = engine.status().await?;
        let sessions =
            if status.work.is_empty() { Vec::new() } else { engine.listed_sessions().await? };
        Ok(Self { status, sessions })
    }

    /// Each session that has work, and under it that work.
    pub fn rows(&self, note: impl Fn(&RunningWork) -> &'static str) -> String {
        let (mut rows, mut last) = (String::new(), None);
        for (work, session) in self.work() {
            if last.replace(session.id) != Some(session.id) {
                let Listed { id, workspace, .. } = session;
                rows += &one_line(&format!("Session {id} in {workspace}: {}", session.name()));
                rows.push('\n');
            }
            let kind = match work.kind {
                WorkKind::Command => "Command: ",
                WorkKind::Agent => "Sub-agent: ",
                WorkKind::Terminal => "In a terminal: ",
                _ => "",
            };
            rows += &format!("  {kind}{}{}\n", one_line(&work.label), note(work));
        }
        rows
    }

    fn work(&self) -> impl Iterator<Item = (&RunningWork, &Listed)> {
        let session_of = |work: &RunningWork| self.sessions.iter().find(|it| it.id == work.session);
        self.status.work.iter().filter_map(move |work| Some((work, session_of(work)?)))
    }

    fn text(&self) -> String {
        let EngineStatus { pid, is_served, has_window, work } = &self.status;
        let how = match (is_served, has_window) {
            (true, true) => "with its window open, and stays up",
            (true, false) => "and stays up",
            (false, true) => "with its window open",
            (false, false) => "with no window",
        };
        let rows = self.rows(|work| match work.ends_with {
            _ if work.kind == WorkKind::Operation => "",
            EndsWith::Window => " (ends with the window)",
            EndsWith::Run => " (ends with its run)",
            EndsWith::Nothing => " (in the background)",
        });
        let program = program();
        let last = match work.iter().find(|it| it.kind == WorkKind::Waiting) {
            _ if work.is_empty() => "No session is at work.".to_owned(),
            Some(RunningWork { session, .. }) => {
                format!("Answer in a window, or end the turn with: {program} stop {session}")
            }
            None => format!("To end all of it: {program} quit"),
        };
        format!("Lectern runs as process {pid}, {how}.\n{rows}{last}\n")
    }

    fn json(&self) -> Value {
        let work = self.work().map(|(work, session)| {
            json!({
                "session": work.session,
                "title": session.name(),
                "workspace": session.workspace,
                "kind": work.kind,
                "label": work.label,
                "endsWith": work.ends_with,
            })
        });
        json!({
            "running": true,
            "pid": self.status.pid,
            "serving": self.status.is_served,
            "window": self.status.has_window,
            "work": Value::from_iter(work),
        })
    }
}
