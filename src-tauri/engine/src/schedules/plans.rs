//! Refuses now what would otherwise fail in the night.

use lectern_config::blocking;
use lectern_model::{Choice, Code, Result, SchedulePlan, WorkspaceId, now, title_from, title_of};

use super::timetable::Timetable;
use crate::hub::Engine;
use crate::{checks, composer, worktrees};

/// A schedule is written whole with each of its runs.
const PROMPT_CHARS: usize = 100_000;
const NAME_CHARS: usize = 80;
const LONGEST_BUDGET_SECONDS: u32 = 7 * 24 * 3600;

/// The next three, or why there are none.
pub async fn next_times(
    engine: &Engine,
    workspace: WorkspaceId,
    cron: String,
    zone: String,
) -> Result<Vec<f64>> {
    engine.with(move |hub| hub.workspace(workspace).map(drop)).await?;
    blocking(move || Ok(firing(&cron, &zone)?.after(now()).take(3).collect())).await
}

/// Fails, with the reason, unless the line names a time to come.
pub fn check_timetable(cron: &str, zone: &str) -> Result<()> {
    firing(cron, zone).map(drop)
}

/// Gives the plan as it is to be stored.
pub async fn checked(
    engine: &Engine,
    workspace: WorkspaceId,
    mut plan: SchedulePlan,
) -> Result<SchedulePlan> {
    let check = plan.check.take();
    let look = engine.with(move |hub| {
        hub.workspace(workspace)?;
        check.map(|check| checks::validated(hub, workspace, check)).transpose()
    });
    plan.check = look.await?;
    let plan = blocking(move || tidied(plan)).await?;
    if plan.worktree {
        let offer = worktrees::worktree_offer(engine, workspace).await.map_err(|error| {
            error.code.because(format!("{error} Or have the schedule run without a worktree."))
        })?;
        if let Some(base) = plan.base.as_ref().filter(|it| !offer.bases.branches.contains(it)) {
            return Err(Code::BadRequest
                .because(format!("No branch is named \"{base}\". Choose one to start from.")));
        }
    }
    Ok(plan)
}

/// The choices that a run's session gets.
pub fn choices(plan: &SchedulePlan) -> impl Iterator<Item = Choice> + use<> {
    let model = plan.model.clone().map(|name| Choice::Model { name });
    let effort = plan.effort.clone().map(|name| Choice::Effort { name });
    let access = plan.access.clone().map(|id| Choice::Access { id, lifts: plan.lifts.clone() });
    [model, effort, access].into_iter().flatten()
}

fn firing(cron: &str, zone: &str) -> Result<Timetable> {
    let timetable = Timetable::new(cron, zone)?;
    if timetable.after(now()).next().is_none() {
        return Err(Code::BadRequest.because(format!(
            "The cron line \"{}\" never fires, since no date matches it. Check its day and its month.",
            cron.trim()
        )));
    }
    Ok(timetable)
}

fn tidied(plan: SchedulePlan) -> Result<SchedulePlan> {
    let refuse = |reason: &str| Err(Code::BadRequest.because(reason));
    if plan.prompt.trim().is_empty() {
        return refuse("The prompt is empty. Say what each run should do.");
    } else if plan.prompt.chars().nth(PROMPT_CHARS).is_some() {
        return refuse(
            "A schedule's prompt can have 100,000 characters. Put the text in a file, and name it.",
        );
    } else if plan.name.trim().chars().nth(NAME_CHARS).is_some() {
        return refuse("A schedule's name can have 80 characters. Shorten it.");
    } else if !(1..=LONGEST_BUDGET_SECONDS).contains(&plan.budget_seconds) {
        return refuse("Give the run a budget of time, from one second to seven days.");
    } else if plan.budget_tokens == Some(0) {
        return refuse("A budget of no tokens would stop every run. Raise it, or leave it out.");
    }
    choices(&plan).try_for_each(|choice| composer::check_choice(&choice))?;
    let zone = firing(&plan.cron, &plan.zone)?.zone_name().to_owned();
    let cron = Vec::from_iter(plan.cron.split_whitespace()).join(" ");
    let name = title_of(&plan.name).or_else(|| Some(title_from(&plan.prompt)?.0));
    let name = name.map_or("Untitled".into(), |name| name.chars().take(NAME_CHARS).collect());
    let base = plan.base.clone().filter(|_| plan.worktree);
    Ok(SchedulePlan { name, cron, zone, base, ..plan })
}
