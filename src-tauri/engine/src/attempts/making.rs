//! Makes a group's worktrees and sessions. Each attempt begins as soon as its own is there.

use std::sync::Arc;

use lectern_codex::Choices;
use lectern_config::blocking;
use lectern_git::Watcher;
use lectern_git::worktree::{self, Warnings, Worktree};
use lectern_model::{
    Attempt, AttemptChoices, AttemptsOutcome, AttemptsPlan, Cancellable, Choice, Code, Draft,
    MAX_ATTEMPTS, Result, Session, SessionId, TitleSource, WorkspaceId, now, title_from,
};

use super::messages::Shared;
use super::{attempt_of, checked, group_of};
use crate::hub::Engine;
use crate::progress::{self, Progress};
use crate::worktrees::{self, Site};
use crate::{cancelling, checks, starting};

pub async fn start_attempts(
    engine: &Engine,
    session: SessionId,
    draft: Draft,
    plan: AttemptsPlan,
    anyway: bool,
) -> Result<AttemptsOutcome> {
    let Session { workspace, choices, .. } =
        engine.with(move |hub| hub.session(session).cloned()).await?;
    let (shared, problems) = Shared::compose(engine, session, draft).await?;
    if !problems.is_empty() && !anyway {
        return Ok(AttemptsOutcome { problems, ..AttemptsOutcome::default() });
    }
    // An added folder has no worktree, so the attempts would all write to the same files.
    let choices = Choices { folders: None, ..choices };
    let pattern = Session { workspace, choices, ..Session::default() };
    let text = shared.message.as_typed().to_owned();
    as_work_of(engine, session, make_group(engine, pattern, text, plan, Some(&shared))).await
}

pub async fn make_attempts(
    engine: &Engine,
    workspace: WorkspaceId,
    text: String,
    plan: AttemptsPlan,
) -> Result<AttemptsOutcome> {
    let choices = engine.with(move |hub| Ok(hub.workspace(workspace)?.defaults.clone())).await?;
    make_group(engine, Session { workspace, choices, ..Session::default() }, text, plan, None).await
}

pub async fn add_attempt(
    engine: &Engine,
    session: SessionId,
    choices: AttemptChoices,
) -> Result<SessionId> {
    let found = engine
        .with(move |hub| Ok((attempt_of(hub, session)?.clone(), hub.session(session)?.clone())));
    let (Attempt { group, carried, .. }, other) = found.await?;
    let (choices, shared) = (checked(&choices)?, Shared::first_of(engine, session).await?);
    let maker = Maker::open(engine, other.workspace, shared.message.as_typed().to_owned()).await?;
    let number = engine.with(move |hub| {
        let all = group_of(hub, session)?;
        if all.iter().filter(|it| !it.closed).count() >= MAX_ATTEMPTS {
            let full = format!("A group has {MAX_ATTEMPTS} attempts at most. Discard one first.");
            return Err(Code::BadRequest.because(full));
        }
        let last = all.iter().filter_map(|it| Some(it.attempt.as_ref()?.number)).max();
        Ok(last.unwrap_or_default() + 1)
    });
    let number = number.await?;
    let (Worktree { start, .. }, _) =
        engine.with(move |hub| worktrees::worktree_of(hub, session)).await?;
    let Session { workspace, title, choices: own, check, .. } = other;
    let pattern = Session { workspace, title, choices: own, check, ..Session::default() };
    let mut group = Group { maker, pattern, id: Some(group), start, carried };
    as_work_of(engine, session, group.add(engine, number, choices, Some(&shared))).await
}

/// Keeps the engine up for `making`, and cancels it if the session's work is told to stop.
async fn as_work_of<T>(
    engine: &Engine,
    session: SessionId,
    making: impl Future<Output = Result<T>>,
) -> Result<T> {
    let held = engine.with(move |hub| {
        Ok((hub.session(session)?.workspace, hub.hold(session, "Making worktrees for attempts")))
    });
    let ((workspace, hold), mut making) = (held.await?, std::pin::pin!(making));
    if let Some(made) = hold.stopped().run_until_cancelled(&mut making).await {
        return made;
    }
    cancelling::cancel(engine, Cancellable::NewWorktree { workspace }).await?;
    making.await
}

/// Fails only if none could be made.
async fn make_group(
    engine: &Engine,
    mut pattern: Session,
    text: String,
    AttemptsPlan { attempts, base, with_uncommitted, check }: AttemptsPlan,
    shared: Option<&Shared>,
) -> Result<AttemptsOutcome> {
    if !(1..=MAX_ATTEMPTS).contains(&attempts.len()) {
        return Err(Code::BadRequest.because(format!("Ask for 1 to {MAX_ATTEMPTS} attempts.")));
    }
    let (workspace, attempts) =
        (pattern.workspace, attempts.iter().map(checked).collect::<Result<Vec<_>>>()?);
    let validated = engine
        .with(move |hub| check.map(|check| checks::validated(hub, workspace, check)).transpose());
    pattern.check = validated.await?;
    pattern.title = title_from(&text).map(|(title, _)| title);
    let maker = Maker::open(engine, workspace, text).await?;
    let pinning = maker.clone();
    let (start, carried) = blocking(move || pinning.pin(base.trim(), with_uncommitted)).await?;

    let mut group = Group { maker, pattern, id: None, start, carried };
    let (mut outcome, mut first_error) = (AttemptsOutcome::default(), None);
    for (number, choices) in (1..).zip(attempts) {
        match group.add(engine, number, choices, shared).await {
            Ok(session) => outcome.sessions.push(session),
            Err(error) => {
                outcome.failures.push(format!("Attempt {number} could not start. {error}"));
                first_error.get_or_insert(error);
            }
        }
        if group.maker.progress.is_cancelled() {
            break;
        }
    }
    first_error.filter(|_| outcome.sessions.is_empty()).map_or(Ok(outcome), Err)
}

/// What the attempts of a group have in common.
struct Group {
    maker: Arc<Maker>,
    pattern: Session,
    /// Absent until its first session is made.
    id: Option<SessionId>,
    start: String,
    carried: Option<String>,
}

impl Group {
    async fn add(
        &mut self,
        engine: &Engine,
        number: u32,
        choices: Vec<Choice>,
        shared: Option<&Shared>,
    ) -> Result<SessionId> {
        let (maker, start, carried) =
            (self.maker.clone(), self.start.clone(), self.carried.clone());
        let (worktree, warnings) =
            blocking(move || maker.check_out(number, &start, carried.as_deref())).await?;
        // A suggested title would be asked for once for each, and would set them apart.
        let (worktree, title_source) = (Some(worktree), TitleSource::Chosen);
        let mut new = Session { worktree, title_source, updated_at: now(), ..self.pattern.clone() };
        choices.iter().for_each(|choice| choice.apply(&mut new.choices));
        let (group, carried) = (self.id, self.carried.clone());
        let added = engine.with(move |hub| {
            let id = hub.add_session(new);
            let attempt = Attempt { group: group.unwrap_or(id), number, worked_ms: 0.0, carried };
            hub.edit_session(id, |it| it.attempt = Some(attempt))?;
            worktrees::warn_of_checkout(hub, id, warnings).map(|()| id)
        });
        let id = added.await?;
        self.id.get_or_insert(id);
        worktrees::set_up(engine, id).await?;
        if let Some(shared) = shared {
            shared.send(engine, id).await?;
        }
        Ok(id)
    }
}

/// Makes a group's worktrees. Its methods block.
struct Maker {
    /// For the whole group, since two groups could choose the same branch.
    site: Site,
    /// What the branches' names begin with.
    name: String,
    progress: Progress,
}

impl Maker {
    async fn open(engine: &Engine, workspace: WorkspaceId, text: String) -> Result<Arc<Self>> {
        let progress = progress::begin(engine, Cancellable::NewWorktree { workspace }).await?;
        // It says why a folder can have no worktree.
        worktrees::worktree_offer(engine, workspace).await?;
        let name = starting::name_after(text).await?.unwrap_or_else(|| "attempt".into());
        let site = Site::open(engine, workspace, progress.cancelled()).await?;
        Ok(Arc::new(Self { site, name, progress }))
    }

    /// The commit that `base` names now, and one of the uncommitted work if that is wanted.
    fn pin(&self, base: &str, with_uncommitted: bool) -> Result<(String, Option<String>)> {
        let Site { git, is_denied, .. } = &self.site;
        let start = git.commit(base).ok_or_else(|| {
            Code::BadRequest.because(format!(
                "No branch, tag or commit is named \"{base}\". Choose one from the list."
            ))
        })?;
        if !with_uncommitted {
            return Ok((start, None));
        }
        if git.commit("HEAD").as_ref() != Some(&start) {
            return Err(Code::BadRequest.because(format!(
                "The uncommitted work does not build on {base}. Start from the workspace's own branch, or without that work."
            )));
        }
        let work = worktree::uncommitted_work(git, &start, &**is_denied)?;
        Ok((start, Some(work)))
    }

    /// Leaves nothing behind if it fails.
    fn check_out(
        &self,
        number: u32,
        start: &str,
        carried: Option<&str>,
    ) -> Result<(Worktree, Warnings)> {
        let Self { site: site @ Site { git, is_denied, .. }, name, progress } = self;
        let taken = worktree::bases(git)?.branches;
        let branch = starting::free_branch(&format!("{name}-{number}"), &taken);
        let (made, warnings) = site.create(&branch, start, progress)?;
        if let Some(Err(error)) = carried.map(|work| made.carry_over(git, work, &**is_denied)) {
            made.remove(git, &made.leftovers(git)?)?;
            return Err(error.into());
        }
        Ok((made, warnings))
    }
}
