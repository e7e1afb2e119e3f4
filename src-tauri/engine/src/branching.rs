//! Forks. Editing or retrying a message is a fork from just before it, so the original stays whole.

use lectern_codex::{Codex, PastTurn, Thread, ThreadOptions};
use lectern_config::blocking;
use lectern_model::{
    Block, BlockId, BlockRef, BlockState, Cancellable, Code, Content, Draft, Entry, ForkPlan,
    ForkPoint, Notice, Outgoing, Result, Session, SessionId, now,
};
use lectern_store::Unread;
use tokio_util::sync::CancellationToken;

use crate::hub::Engine;
use crate::{attachments, backend, cancelling, changes, images, sessions, threads};

/// The hub takes this many of the origin's blocks in one job.
const COPY_STRIDE: usize = 200;

/// A place between two turns.
struct Cut {
    plan: ForkPlan,
    /// The turn on each side. With none before it, the fork needs nothing of Codex's thread.
    before: Option<String>,
    after: Option<String>,
    kept: Vec<Unread>,
}

/// Changes nothing, and fails where the fork would.
pub async fn plan_fork(engine: &Engine, session: SessionId, point: ForkPoint) -> Result<ForkPlan> {
    let cancel = cancelling::begin(engine, Cancellable::Fork { session }).await?;
    Ok(cancelling::or_finish(&cancel, find_cut(engine.clone(), session, point)).await?.0.plan)
}

/// Makes a session that shares this one's past up to `point`, and its root.
pub async fn fork(engine: &Engine, session: SessionId, point: ForkPoint) -> Result<SessionId> {
    let cancel = cancelling::begin(engine, Cancellable::Fork { session }).await?;
    let (cut, origin, codex) =
        cancelling::or_finish(&cancel, find_cut(engine.clone(), session, point)).await?;
    if cut.before.is_some() {
        threads::unarchive(engine, &codex, session).await?;
        threads::keep_imported_access(engine, &codex, &origin).await??;
    }
    let options = threads::thread_options(engine, session).await?;
    let (thread, setup) = match (&origin.thread, &cut.before) {
        (Some(thread), Some(_)) => {
            let Thread { id, setup } = fork_thread(&codex, thread, &cut, &options).await?;
            (Some(id), Some(setup))
        }
        _ => (None, None),
    };
    let word = if cut.plan.message.is_some() { "again" } else { "fork" };
    let title = origin.title.as_deref().filter(|_| thread.is_some()).map(|title| {
        format!("{} ({word})", title.trim_end_matches(" (fork)").trim_end_matches(" (again)"))
    });
    let (Session { workspace, worktree, check, .. }, choices) = (origin, options.choices);
    let (renamed, had_turn, last_kept) = (title.is_some(), thread.is_some(), cut.plan.last_kept);
    let new = Session { workspace, title, renamed, thread, setup, ..Session::default() };
    let new = Session { choices, worktree, check, updated_at: now(), ..new };
    let id = engine
        .with(move |hub| {
            let from = hub.conversation(session)?;
            let (bookmark, changes) =
                (from.transcript.bookmark(), from.notes.changes.up_to(last_kept));
            let id = hub.add_session(new);
            hub.edit_conversation(id, |fork| {
                fork.transcript.descend_from(bookmark);
                (fork.notes.had_turn, fork.notes.changes) = (had_turn, changes);
            })?;
            Ok(id)
        })
        .await?;
    let alone = threads::hold_thread(engine, id).await?;
    if let Err(error) = copy_past(engine, session, id, cut, &cancel).await {
        // Deleting it also keeps the thread that Codex has made out of the tree.
        drop(alone);
        return sessions::delete_session(engine, id).await.and(Err(error));
    }
    engine
        .with(move |hub| {
            hub.edit_conversation(id, |c| {
                c.transcript.notice(None, Notice::Forked { from: session })
            })?;
            hub.save();
            Ok(())
        })
        .await?;
    drop(alone);
    Ok(id)
}

async fn find_cut(
    engine: Engine,
    id: SessionId,
    point: ForkPoint,
) -> Result<(Cut, Session, Codex)> {
    threads::visit(engine.clone(), id, false).await?;
    // The last turn's closing block may still be on its way.
    changes::settled(&engine, id).await?;
    let blocks = threads::stored_blocks(&engine, id, BlockId::MIN).await?;
    let cut = blocking(move || cut(blocks, point)).await?;
    let look = engine.with(move |hub| {
        let running = hub.conversation(id)?.transcript.turn(None).map(str::to_owned);
        Ok((hub.session(id)?.clone(), running))
    });
    let (session, running) = look.await?;
    if running.is_some() && running == cut.before {
        return Err(Code::BadRequest.because("Wait for this turn to end, or stop it."));
    }
    let codex = backend::signed_in_codex(&engine, id).await?;
    if cut.before.is_some() && !codex.abilities().fork {
        let version = codex.version();
        return Err(Code::Backend.because(format!("Codex {version} cannot fork. Update it.")));
    }
    Ok((cut, session, codex))
}

async fn copy_past(
    engine: &Engine,
    from: SessionId,
    to: SessionId,
    mut cut: Cut,
    cancel: &CancellationToken,
) -> Result<()> {
    let mut images = cut.plan.message.map(|draft| draft.images).unwrap_or_default();
    while !cut.kept.is_empty() && !cancel.is_cancelled() {
        let some: Vec<_> = cut.kept.drain(..cut.kept.len().min(COPY_STRIDE)).collect();
        let read = move || Ok(some.iter().map(|unread| unread.salvage().entry).collect());
        let entries: Vec<Entry> = blocking(read).await?;
        images.extend(entries.iter().flat_map(|entry| entry.block.content.images()).cloned());
        engine
            .with(move |hub| {
                hub.edit_conversation(to, |c| {
                    entries.into_iter().for_each(|it| c.transcript.inherit(it))
                })?;
                hub.save();
                Ok(())
            })
            .await?;
    }
    cancelling::check(cancel)?;
    attachments::share(engine, from, to).await?;
    images::share(engine, from, to, &images).await
}

fn cut(mut blocks: Vec<Unread>, point: ForkPoint) -> Result<Cut> {
    let own: Vec<_> = blocks.iter().map(|it| &it.block).filter(|it| it.parent.is_none()).collect();
    let (kept, dropped) = own.split_at(first_dropped(&own, point)?);
    let is_new_thread = |it: &Block| it.content == Content::Notice { notice: Notice::NewThread };
    if dropped.iter().any(|it| is_new_thread(it)) {
        return Err(Code::BadRequest
            .because("That turn is of a thread that Codex has lost. Choose a later turn."));
    }
    let in_this_thread = kept.iter().rev().take_while(|it| !is_new_thread(it));
    let before = in_this_thread.into_iter().find_map(|it| it.turn.clone());
    let after = dropped.iter().find_map(|it| it.turn.clone());
    if before.is_some() && before == after {
        let reason = "That message joined a running turn. Edit the one that began the turn.";
        return Err(Code::BadRequest.because(reason));
    }
    let last_kept = kept.last().map_or(BlockId::MIN, |it| it.id);
    let changing = dropped.iter().filter(
        |it| matches!(it.content, Content::TurnChanges { ref changes } if changes.count > 0 && changes.folder.is_none()),
    );
    let changing_turns = changing.count() as u32;
    let resends = matches!(point, ForkPoint::Before { .. } | ForkPoint::BeforeLastMessage);
    let message = blocks.drain(kept.len()..kept.len() + usize::from(resends)).next();
    let message = message.map(Unread::read).transpose()?.map(|entry| match entry.block.content {
        Content::User { images, .. } => {
            let kept = entry.extras.message.map(Outgoing::into_draft);
            kept.unwrap_or(Draft { text: entry.text, images })
        }
        _ => Draft::default(),
    });
    blocks.retain(|Unread { at: BlockRef { parent, id, .. }, block, .. }| {
        // A sub-agent's blocks can be later than the turn that they belong to.
        parent.unwrap_or(*id) <= last_kept && !matches!(block.content, Content::Debug { .. })
    });
    Ok(Cut { plan: ForkPlan { last_kept, message, changing_turns }, before, after, kept: blocks })
}

fn first_dropped(blocks: &[&Block], point: ForkPoint) -> Result<usize> {
    let is_message = |block: &Block| matches!(block.content, Content::User { .. });
    let found = match point {
        ForkPoint::End => Some(blocks.len()),
        ForkPoint::Before { block } => {
            blocks.iter().position(|it| it.id == block && is_message(it))
        }
        ForkPoint::BeforeLastMessage => blocks.iter().rposition(|it| is_message(it)),
        ForkPoint::After { block } => blocks.iter().position(|it| it.id == block).map(|at| {
            let turn = blocks[..=at].iter().rev().find_map(|it| it.turn.as_ref());
            let is_later = |it: &&Block| match &it.turn {
                Some(other) => Some(other) != turn,
                None => is_message(it) && it.state != BlockState::Failed,
            };
            blocks[at + 1..].iter().position(is_later).map_or(blocks.len(), |n| at + 1 + n)
        }),
    };
    found.ok_or_else(|| Code::NotFound.because("The session has no such message. Send one first."))
}

async fn fork_thread(
    codex: &Codex,
    thread: &str,
    cut: &Cut,
    options: &ThreadOptions,
) -> Result<Thread> {
    if cut.after.is_none() {
        return Ok(codex.fork_thread(thread, None, options).await?);
    }
    let history = codex.history(thread).await?;
    let place = history.iter().position(|turn| Some(&turn.id) == cut.before.as_ref());
    // The id that a review ran under holds only its prompt. The review itself is the next turn.
    let last =
        place.map(|at| at + usize::from(history.get(at + 1).is_some_and(PastTurn::is_review)));
    let last = last.ok_or_else(|| {
        Code::Backend.because(
            "Codex cannot fork at that turn. An older version may have run it. Fork from the end.",
        )
    })?;
    Ok(codex.fork_thread(thread, Some(&history[last].id), options).await?)
}
