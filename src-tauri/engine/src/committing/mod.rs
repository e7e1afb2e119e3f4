//! The commit view: what could be committed, which of it is a session's work, and committing it.

mod authors;
mod message;
mod opening;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use lectern_config::blocking;
use lectern_git::Git;
use lectern_git::commit::{Commit, Made, Pending, Selection};
use lectern_model::{
    Cancellable, Code, CommitOutcome, CommitRows, CommitViewId, Error, PartChoice, Result,
    SessionId,
};
use lectern_text::ansi;
use lectern_text::diff::Diff;
use lectern_text::markdown::fenced;
pub use message::{draft_message, write_commit_message};
pub use opening::open_commit;
use tokio::sync::RwLock;

use crate::hub::{Engine, closed_error};
use crate::{cancelling, changes, progress, turns};

const PAGE_LIMIT: u32 = 1000;
/// How much of the end of a hook's output the agent is sent.
const SENT_LINES: usize = 200;

/// The hub's part of this feature. It keeps one view, since that holds every changed file's text.
#[derive(Default)]
struct Committing {
    last_id: CommitViewId,
    view: Option<Arc<View>>,
    /// Each commit holds it for reading until git's index has been brought along.
    under_way: Arc<RwLock<()>>,
    /// The sessions that have begun one.
    committers: HashSet<SessionId>,
    is_closing: bool,
}

struct View {
    id: CommitViewId,
    session: SessionId,
    /// The folder from which its paths are shown.
    root: PathBuf,
    git: Git,
    pending: Pending,
}

impl View {
    /// A part that the view never had is kept, so that committing refuses it.
    fn selection(&self, choices: Vec<PartChoice>) -> Selection {
        let parts = self.pending.changes.iter().flat_map(|change| &change.parts);
        let sizes: HashMap<_, _> = parts.map(|part| (&part.key, part.kind.size())).collect();
        let flags = |PartChoice { key, lines }| {
            let mut flags = vec![false; sizes.get(&key).copied().unwrap_or(0)];
            for (start, end) in lines {
                flags.iter_mut().take(end as usize).skip(start as usize).for_each(|it| *it = true);
            }
            (key, flags)
        };
        choices.into_iter().map(flags).collect()
    }
}

fn out_of_date() -> Error {
    Code::NotFound.because("That view is out of date. Open it again.")
}

async fn view(engine: &Engine, id: CommitViewId) -> Result<Arc<View>> {
    let kept = engine.with(|hub| Ok(hub.state::<Committing>().view.clone())).await?;
    kept.filter(|view| view.id == id).ok_or_else(out_of_date)
}

pub async fn close_commit(engine: &Engine, id: CommitViewId) -> Result<()> {
    let closed =
        engine.with(move |hub| Ok(hub.state::<Committing>().view.take_if(|it| it.id == id)));
    closed.await.map(drop)
}

pub async fn commit_rows(
    engine: &Engine,
    id: CommitViewId,
    file: u32,
    expanded: Vec<(u32, u32)>,
    from: u32,
    count: u32,
) -> Result<CommitRows> {
    let view = view(engine, id).await?;
    blocking(move || {
        let change = view.pending.changes.get(file as usize).ok_or_else(out_of_date)?;
        let Ok(edit) = &change.content else { return Ok(CommitRows { total: 0, rows: vec![] }) };
        let mut diff = Diff::of(change.path(), edit.clone(), false);
        for (start, end) in expanded {
            diff.expand(start as usize..end as usize);
        }
        let rows = diff.rows(from as usize..from as usize + count.min(PAGE_LIMIT) as usize);
        Ok(CommitRows { total: diff.row_count() as u32, rows })
    })
    .await
}

/// It writes no file in the root, so a turn may be running there.
pub async fn commit(
    engine: &Engine,
    id: CommitViewId,
    choices: Vec<PartChoice>,
    message: String,
    amend: bool,
) -> Result<CommitOutcome> {
    let view = view(engine, id).await?;
    let session = view.session;
    let progress = progress::begin_asking(engine, Cancellable::Commit { session }).await?;
    changes::settled(engine, session).await?;
    let begun = engine.with(move |hub| {
        let state = hub.state::<Committing>();
        state.committers.insert(session);
        let held = state.under_way.clone().try_read_owned().ok();
        let held = held.filter(|_| !state.is_closing).ok_or_else(closed_error)?;
        Ok((held, hub.hold(session, "Committing")))
    });
    let under_way = begun.await?;
    changes::with_snapshots(engine, move |store| {
        let _under_way = under_way;
        let commit = Commit { selection: view.selection(choices), message, amend };
        let made =
            view.pending.commit(&commit, &|it| store.is_denied(&view.root, it), &progress)?;
        Ok(made.map_or(CommitOutcome::TurnedDown, |Made { commit, warning }| CommitOutcome::Made {
            commit,
            warning,
        }))
    })
    .await
}

/// Calls off every commit, and waits for it, since one that is made has yet to update git's index.
pub async fn stop_commits(engine: &Engine) -> Result<()> {
    let closed = engine.with(|hub| {
        let state = hub.state::<Committing>();
        state.is_closing = true;
        Ok((std::mem::take(&mut state.committers), state.under_way.clone()))
    });
    let (sessions, under_way) = closed.await?;
    for session in sessions {
        cancelling::cancel(engine, Cancellable::Commit { session }).await?;
    }
    drop(under_way.write().await);
    Ok(())
}

pub async fn ask_to_fix_commit(engine: &Engine, session: SessionId) -> Result<()> {
    let printed = ansi::strip(&progress::printed(engine, Cancellable::Commit { session }).await?);
    let lines: Vec<_> = printed.trim().lines().collect();
    let printed = lines[lines.len().saturating_sub(SENT_LINES)..].join("\n");
    let said = match printed.is_empty() {
        true => "It printed nothing, so look at the repository's hooks.".to_owned(),
        false => format!("It printed:\n\n{}", fenced("", &printed)),
    };
    let text = format!(
        "My `git commit` failed. {said}\n\nFix the cause. Do not skip or weaken a hook, and leave the commit to me."
    );
    turns::send(engine, session, text).await
}

pub async fn undo_commit(engine: &Engine, id: CommitViewId) -> Result<()> {
    let view = view(engine, id).await?;
    blocking(move || Ok(view.pending.undo_last()?)).await
}
