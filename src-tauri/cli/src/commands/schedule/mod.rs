//! `lectern schedule`

mod add;

use lectern_engine::local_time;
use lectern_model::{
    Commands, ListedSchedule, Result, RunOutcome, ScheduleId, ScheduledRun, Uptime, WorkspaceId,
};
use lectern_workbench::Connection;
use serde_json::{Value, json};

use super::{print, program};
use crate::engine::with_engine;
use crate::terminal::{json_line, one_line, printable, say};

const RFC_3339: &str = "%Y-%m-%dT%H:%M:%S%:z";

#[derive(clap::Subcommand)]
pub enum Schedule {
    /// Run a prompt at set times, and print the new schedule's id
    Add(Box<add::Add>),
    /// List every schedule: its id, next time, cron line, zone, last outcome, workspace and name
    List {
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Start a run in the background, and print its session's id
    Run(Named),
    /// Start no more runs until it is resumed
    Pause(Named),
    /// Go on after a pause
    Resume(Named),
    /// Remove a schedule and stop its run. The sessions of its runs stay
    Remove(Named),
}

#[derive(clap::Args)]
pub struct Named {
    /// An id that `lectern schedule list` gives
    id: ScheduleId,
}

impl Schedule {
    pub async fn run(self) -> Result<()> {
        let output = with_engine(async |engine, _| match self {
            Self::Add(add) => add.run(engine).await,
            Self::List { json } => list(engine, json).await,
            Self::Run(Named { id }) => Ok(format!("{}\n", engine.run_schedule(id).await?)),
            Self::Pause(Named { id }) => {
                engine.pause_schedule(id, true).await.map(|()| format!("Paused schedule {id}.\n"))
            }
            Self::Resume(Named { id }) => {
                engine.pause_schedule(id, false).await.map(|()| format!("Resumed schedule {id}.\n"))
            }
            Self::Remove(Named { id }) => {
                engine.remove_schedule(id).await.map(|()| format!("Removed schedule {id}.\n"))
            }
        });
        print(&output.await?)
    }
}

async fn list(engine: &Connection, as_json: bool) -> Result<String> {
    let all = engine.all_schedules().await?;
    if as_json {
        return Ok(json_line(&all.iter().map(json_of).collect()));
    }
    for ListedSchedule { schedule, .. } in &all {
        if let Some(reason) = &schedule.pause_reason {
            let (id, reason, program) = (schedule.id, one_line(reason), program());
            say(&format!(
                "Schedule {id} is paused. {reason} To go on: {program} schedule resume {id}"
            ));
        }
    }
    if let Some(listed) = all.iter().find(|it| it.next.is_some()) {
        warn_unless_served(engine, listed.schedule.workspace).await?;
    }
    Ok(all.iter().map(line).collect())
}

async fn warn_unless_served(engine: &Connection, workspace: WorkspaceId) -> Result<()> {
    let Uptime { is_served, advice } = engine.uptime(workspace).await?;
    if !is_served {
        say(&format!(
            "No engine stays up to run schedules, so they run only while the window is open. Keep one up with `{} serve`, or with Keep Lectern up under Schedules in the window.",
            program()
        ));
    }
    if let Some(advice) = advice {
        say(&printable(&advice));
    }
    Ok(())
}

/// Tabs part the fields, so none may hold a control character.
fn line(ListedSchedule { schedule, folder, next, .. }: &ListedSchedule) -> String {
    let plan = &schedule.plan;
    let next = next.map_or("paused".into(), |time| local_time(time, &plan.zone, RFC_3339));
    // A time is skipped only while the run before it goes on, and that run says more.
    let last = schedule.runs.iter().rfind(|run| run.outcome != RunOutcome::Skipped);
    let last = json!(last.map(|run| run.outcome));
    let id = schedule.id.to_string();
    let fields: [&str; 7] =
        [&id, &next, &plan.cron, &plan.zone, last.as_str().unwrap_or("-"), folder, &plan.name];
    fields.map(one_line).join("\t") + "\n"
}

fn json_of(ListedSchedule { schedule, folder, next, is_running }: &ListedSchedule) -> Value {
    let plan = &schedule.plan;
    let time = |time| local_time(time, &plan.zone, RFC_3339);
    let run = |run: &ScheduledRun| {
        json!({
            "time": time(run.at),
            "count": run.count,
            "trigger": run.trigger,
            "outcome": run.outcome,
            "reason": run.reason,
            "session": run.session,
            "changed": run.changed,
        })
    };
    json!({
        "id": schedule.id,
        "next": next.map(time),
        "name": plan.name,
        "prompt": plan.prompt,
        "cron": plan.cron,
        "zone": plan.zone,
        "workspace": folder,
        "worktree": plan.worktree,
        "paused": schedule.paused,
        "pauseReason": schedule.pause_reason,
        "running": is_running,
        "runs": Vec::from_iter(schedule.runs.iter().map(run)),
    })
}
