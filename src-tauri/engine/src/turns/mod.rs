//! Turns: sending, queueing, steering and stopping them, and what Codex's events do to them.

mod answers;
mod goal;
mod limit;
mod progress;
mod queue;
mod sending;
mod stalls;
mod steering;
mod stopping;
mod waiting;

pub use answers::{answer, waiting_request};
pub use goal::{clear_goal, pause_goal, resume_goal, set_goal};
use lectern_model::{Result, SessionId};
pub use limit::{cancel_limit_wait, limit_waits, suspend_limit_wait, wait_for_limit};
pub use progress::go_on;
pub use queue::{remove_queued, resume_queue, submit_draft, take_queued};
pub use sending::{retry_message, retry_turn, send, skills, start_new_thread, submit};
pub use steering::steer_queued;
pub use stopping::{end_commands, interrupt_where, stop_work};
pub use waiting::send_cut_messages;

use crate::hub::{Hub, HubEvent};

/// After this, the session does nothing by itself.
pub fn stop(hub: &mut Hub, session: SessionId) -> Result<()> {
    if hub.session(session)?.limit_wait.is_some() {
        cancel_limit_wait(hub, session)?;
    }
    hub.edit_session(session, |it| it.waiting_message = None)?;
    stop_work(hub, session)
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match event {
        HubEvent::Started => {
            waiting::note_cut_messages(hub);
            progress::settle_cut_turns(hub)
        }
        // With no window, nobody would see the turn, and it would end with the next client.
        HubEvent::ClientReady(_) if hub.is_window_open() => {
            limit::restore_waits(hub);
            waiting::send_left_messages(hub)
        }
        HubEvent::TurnEnded { session, ending } => {
            goal::turn_ended(hub, *session, *ending)?;
            limit::turn_ended(hub, *session, *ending)
        }
        HubEvent::Codex { session, parent, event } => {
            progress::reduce(hub, *session, *parent, event.clone())
        }
        HubEvent::Replayed { session, effects } => {
            effects.iter().try_for_each(|effect| progress::carry_out(hub, *session, effect.clone()))
        }
        HubEvent::BackendGone { session, crash } => stopping::abandon(
            hub,
            *session,
            crash.as_ref().map(|(reason, stderr)| (&**reason, &**stderr)),
        ),
        _ => Ok(()),
    }
}
