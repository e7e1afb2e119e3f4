//! A turn as the session sees it, from the user's Enter to its end.

use std::path::Path;

use lectern_codex::event::{Event, FileChange, Item, Outcome, ThreadFacts};
use lectern_codex::request::Answer;
use lectern_model::{
    Activity, BlockRef, Ending, Fold, Notice, Parent, Queue, Result, Session, SessionId, now,
};

use super::{goal, queue, steering, stopping};
use crate::hub::{Conversation, Hub, HubEvent, Phase, Turn};
use crate::transcript::Effect;
use crate::{backend, changes, images};

const TOUCHED_LIMIT: usize = 50;

/// `stopped` is by the user, and `blocked` is its message, by a hook.
fn ending_of(outcome: &Outcome, stopped: bool, blocked: bool) -> Ending {
    match outcome {
        Outcome::Failed(_) => Ending::Failed,
        Outcome::Completed if blocked => Ending::Failed,
        Outcome::Completed if !stopped => Ending::Completed,
        Outcome::Completed | Outcome::Interrupted => Ending::Stopped,
    }
}

/// Feeds an event to a session's reducer, and carries out its effects.
pub fn reduce(hub: &mut Hub, id: SessionId, parent: Parent, mut event: Event) -> Result<()> {
    if let Event::ThreadStarted(ThreadFacts { git_origin: origin @ None, .. }) = &mut event {
        origin.clone_from(&hub.conversation(id)?.git_origin);
    }
    if let Event::Item { item: Item::FileChange { changes, .. }, completed: true, .. } = &event {
        note_touched(hub, id, changes)?;
    }
    if parent.is_none() {
        steering::take_steered(hub, id, &event)?;
    }
    let effects =
        hub.edit_conversation(id, |conversation| conversation.transcript.apply(parent, event))?;
    effects.into_iter().try_for_each(|effect| carry_out(hub, id, effect))
}

pub fn carry_out(hub: &mut Hub, id: SessionId, effect: Effect) -> Result<()> {
    let workspace = hub.session(id)?.workspace;
    match effect {
        Effect::TurnStarted => turn_started(hub, id),
        Effect::TurnEnded { outcome, commands } => {
            let Conversation { turn, transcript, .. } = hub.conversation(id)?;
            let stopped = turn.as_ref().is_some_and(|turn| turn.stopping);
            let blocked = transcript.blocked_message().is_some();
            if !stopped && outcome == Outcome::Interrupted {
                goal::stop_goal(hub, id)?;
            }
            if stopped || outcome == Outcome::Interrupted {
                stopping::end_commands(hub, id, None, commands)?;
            }
            backend::get(hub, workspace).proved_healthy();
            hub.edit_conversation(id, spare_reader)?;
            end_turn(hub, id, ending_of(&outcome, stopped, blocked))
        }
        Effect::AgentStopped { agent, commands } => {
            stopping::end_commands(hub, id, Some(agent), commands)
        }
        Effect::Usage(usage) => hub.edit_session(id, |session| session.usage = Some(usage)),
        Effect::Settings(setup) => hub.edit_session(id, |session| session.setup = Some(setup)),
        Effect::Diff(diff) => {
            hub.edit_conversation(id, |conversation| conversation.unsaved_diff = Some(diff.into()))
        }
        Effect::Goal(goal) => hub.edit_session(id, |session| session.goal = goal),
        Effect::SteeringBlocked => steering::steering_blocked(hub, id),
        Effect::KeepImages { parent, block, images } => {
            let at = BlockRef { session: id, parent, id: block };
            hub.engine().spawn(|engine| images::keep_images(engine, at, images));
            Ok(())
        }
        Effect::Adopt { thread, block } => backend::adopt(hub, workspace, thread, id, Some(block)),
        Effect::Void(request) => {
            let process = backend::get(hub, workspace).process();
            if let Some(Err(error)) = process.map(|codex| codex.answer(&request, &Answer::Decline))
            {
                tracing::debug!(%error, "Codex had already dropped a void request");
            }
            Ok(())
        }
    }
}

/// A turn does not fold under a user who has scrolled up, even if they are now in another session.
fn spare_reader(Conversation { transcript, notes, .. }: &mut Conversation) {
    if notes.view.place.is_some() {
        notes.view.open.extend(transcript.last_fold().map(Fold::key));
    }
}

fn turn_started(hub: &mut Hub, id: SessionId) -> Result<()> {
    let stopping = hub.edit_conversation(id, |conversation| {
        conversation.notes.had_turn = true;
        // Codex starts turns of its own, as when a sub-agent reports back.
        let turn = conversation.turn.get_or_insert_with(|| Turn::new(Phase::Started, None));
        turn.phase = Phase::Started;
        turn.stopping
    })?;
    changes::turn_started(hub, id)?;
    goal::continue_goal(hub, id)?;
    if stopping { stopping::interrupt(hub, id) } else { steering::steer_waiting(hub, id) }
}

/// Every turn ends here, however it ends.
pub fn end_turn(hub: &mut Hub, id: SessionId, ending: Ending) -> Result<()> {
    let turn = hub.edit_conversation(id, |conversation| {
        conversation.notes.failed = ending == Ending::Failed;
        conversation.turn.take()
    })?;
    changes::turn_ended(hub, id)?;
    let unread = !hub.is_watched(id);
    hub.edit_session(id, |session| {
        session.updated_at = now();
        session.worked_ms = turn.map(|turn| now() - turn.started_at).or(session.worked_ms);
        session.unread |= unread && ending != Ending::Stopped;
    })?;
    hub.emit(&HubEvent::TurnEnded { session: id, ending })?;
    hub.edit_queue(id, Queue::stop_steering)?;
    go_on(hub, id, ending)
}

/// What follows a turn. If its check has begun, that calls this again when it is over.
pub fn go_on(hub: &mut Hub, id: SessionId, ending: Ending) -> Result<()> {
    if hub.conversation(id)?.checking.is_some() {
        hub.save_before_showing();
        return Ok(());
    }
    match ending {
        Ending::Completed => queue::advance_queue(hub, id)?,
        _ => hub.edit_queue(id, Queue::pause)?,
    }
    // One that still waits has said so already.
    if ending != Ending::Stopped && hub.session(id)?.activity != Activity::Waiting {
        hub.emit(&HubEvent::Finished(id))?;
    }
    let has_goal = ending == Ending::Completed && hub.session(id)?.pursues_goal();
    if !has_goal && !hub.conversation(id)?.is_busy() {
        hub.emit(&HubEvent::Settled { session: id, ending })?;
    }
    hub.save_before_showing();
    Ok(())
}

/// Marks as interrupted the turns that were running when Lectern last ended.
pub fn settle_cut_turns(hub: &mut Hub) -> Result<()> {
    let busy =
        hub.sessions().filter(|s| matches!(s.activity, Activity::Running | Activity::Waiting));
    let had_begun = |it: &Session| it.turn_started_at.is_some() && it.waiting_message.is_none();
    let cut: Vec<_> = busy.map(|session| (session.id, had_begun(session))).collect();
    for (id, had_begun) in cut {
        hub.edit_conversation(id, |conversation| {
            if had_begun {
                conversation.transcript.notice(None, Notice::Interrupted);
            }
        })?;
        changes::resume(hub, id)?;
    }
    Ok(())
}

/// Remembers the files that the agent changed, latest first, to suggest them before others.
fn note_touched(hub: &mut Hub, id: SessionId, changes: &[FileChange]) -> Result<()> {
    let root = hub.root(id)?;
    hub.edit_conversation(id, |conversation| {
        let touched = &mut conversation.notes.touched;
        for change in changes {
            let path = Path::new(change.moved_to.as_ref().unwrap_or(&change.path));
            let Ok(path) = path.strip_prefix(&root).map(Path::to_string_lossy) else {
                continue;
            };
            touched.retain(|other| *other != path);
            touched.insert(0, path.into_owned());
            touched.truncate(TOUCHED_LIMIT);
        }
    })
}

#[test]
fn only_a_turn_that_was_neither_stopped_nor_blocked_lets_the_queue_go_on() {
    assert_eq!(ending_of(&Outcome::Completed, false, false), Ending::Completed);
    // It ended by itself while the stop was on its way.
    assert_eq!(ending_of(&Outcome::Completed, true, false), Ending::Stopped);
    assert_eq!(ending_of(&Outcome::Completed, false, true), Ending::Failed);
    assert_eq!(ending_of(&Outcome::Interrupted, false, false), Ending::Stopped);
}
