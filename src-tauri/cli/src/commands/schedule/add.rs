//! `lectern schedule add`

use std::path::{Path, PathBuf};

use lectern_config::canonical_folder;
use lectern_engine::{local_time, system_zone};
use lectern_model::{Code, Commands, Result, SchedulePlan, WorkspaceId};
use lectern_workbench::Connection;
use tokio::sync::Mutex;

use crate::commands::run::{AccessFlag, CheckFlags, agree_to_access, read_input};
use crate::terminal::{Keyboard, Screen, json_line, one_line, say};

#[derive(clap::Args)]
pub struct Add {
    /// When to run: minute, hour, day of the month, month and day of the week
    #[arg(long, value_name = "EXPR")]
    cron: String,
    /// The time zone, such as Europe/Paris [default: this machine's]
    #[arg(long)]
    zone: Option<String>,
    /// What to call it [default: the start of the prompt]
    #[arg(long)]
    name: Option<String>,
    /// The folder to work in [default: the current one]
    #[arg(long, value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// Give each run a new git worktree [default: yes, in a repository]
    #[arg(long)]
    worktree: bool,
    /// Work in the folder itself
    #[arg(long, conflicts_with_all = ["worktree", "base"])]
    no_worktree: bool,
    /// The branch that each worktree starts from [default: the one that is checked out then]
    #[arg(long, value_name = "BRANCH")]
    base: Option<String>,
    /// Where commands may write without asking [default: Codex's usual, but never full]
    #[arg(long, value_enum)]
    access: Option<AccessFlag>,
    /// The model, by Codex's name for it
    #[arg(long, value_name = "M")]
    model: Option<String>,
    /// How hard the model reasons, such as low or high
    #[arg(long, value_name = "E")]
    effort: Option<String>,
    #[command(flatten)]
    check: CheckFlags,
    /// Stop a run after this long, such as 90s, 20m or 2h
    #[arg(long, value_name = "TIME", default_value = "1h", value_parser = seconds)]
    max_time: u32,
    /// Stop a run once it has used this many tokens
    #[arg(long, value_name = "N")]
    max_tokens: Option<u32>,
    /// After missed runs, run once as soon as possible
    #[arg(long)]
    make_up: bool,
    /// Taken as `run` takes it. Every scheduled run is detached
    #[arg(long = "detach")]
    _detach: bool,
    /// Print the schedule as one line of JSON
    #[arg(long)]
    json: bool,
    /// The message, or - to read it from standard input
    prompt: String,
}

impl Add {
    /// Gives what to print.
    pub async fn run(&self, engine: &Connection) -> Result<String> {
        let is_piped = self.prompt == "-";
        let prompt = if is_piped { read_input()? } else { self.prompt.clone() };
        let zone = self.zone.clone().or_else(system_zone).ok_or_else(|| {
            Code::BadRequest.because("This machine's time zone has no name. Give one with --zone.")
        })?;
        lectern_engine::check_timetable(&self.cron, &zone)?;
        let folder = canonical_folder(self.cwd.as_deref().unwrap_or(Path::new(".")))?;
        let workspace = engine.add_workspace(folder).await?;
        let mut plan = SchedulePlan {
            name: self.name.clone().unwrap_or_default(),
            prompt,
            cron: self.cron.clone(),
            zone,
            make_up: self.make_up,
            worktree: self.has_worktree(engine, workspace).await,
            base: self.base.clone(),
            model: self.model.clone(),
            effort: self.effort.clone(),
            check: self.check.check(),
            budget_seconds: self.max_time,
            budget_tokens: self.max_tokens,
            ..SchedulePlan::default()
        };
        if let Some(flag) = self.access {
            let offer = engine.workspace_access_offer(workspace).await?;
            let (screen, keyboard) = (Screen::new(), Keyboard::find(is_piped).map(Mutex::new));
            let option =
                agree_to_access(offer, flag, "every run", &screen, keyboard.as_ref()).await?;
            (plan.access, plan.lifts) = (Some(option.id), option.lifts);
        }
        let id = engine.add_schedule(workspace, plan).await?;
        let added = engine.schedules(workspace).await?.into_iter().find(|it| it.schedule.id == id);
        let added = added.ok_or_else(|| Code::NotFound.because("It has been removed already."))?;
        if let Some(next) = added.next {
            let next = local_time(next, &added.schedule.plan.zone, "%a %-d %b %Y at %H:%M %Z");
            say(&format!("Schedule {id} first runs on {next}."));
        }
        super::warn_unless_served(engine, workspace).await?;
        Ok(if self.json { json_line(&super::json_of(&added)) } else { format!("{id}\n") })
    }

    async fn has_worktree(&self, engine: &Connection, workspace: WorkspaceId) -> bool {
        if self.no_worktree || self.worktree || self.base.is_some() {
            return !self.no_worktree;
        }
        let Err(reason) = engine.worktree_offer(workspace).await else { return true };
        say(&one_line(&format!("Its runs work in the folder itself, with no worktree. {reason}")));
        false
    }
}

fn seconds(text: &str) -> std::result::Result<u32, &'static str> {
    let text = text.trim().to_lowercase();
    let mut units = [('s', 1), ('m', 60), ('h', 3600), ('d', 86_400)].into_iter();
    let seconds = units.find_map(|(unit, length)| {
        text.strip_suffix(unit)?.parse::<u32>().ok()?.checked_mul(length)
    });
    seconds.ok_or("give a whole number and s, m, h or d, such as 20m")
}
