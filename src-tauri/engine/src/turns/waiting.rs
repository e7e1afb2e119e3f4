//! A turn that waits for the limit on what runs at once. Its message outlasts the launch.

use lectern_model::{BlockRef, Result, Session, SessionId, WaitingMessage, now};
use tokio_util::sync::CancellationToken;

use super::sending;
use crate::hub::{Engine, Hub, Phase};
use crate::{slots, threads};

/// The sessions whose messages were in line when the last engine ended, and that nobody had stopped.
#[derive(Default)]
struct Cut(Vec<SessionId>);

/// Takes a place in line for a turn that has just begun, unless a set-up comes first.
pub(super) fn enter_line(hub: &mut Hub, id: SessionId) -> Result<Option<CancellationToken>> {
    let admitted = if hub.session(id)?.setting_up { None } else { Some(slots::enter(hub, id)?) };
    let turn = hub.conversation(id)?.turn.as_ref();
    let message = turn.and_then(|it| Some(WaitingMessage { block: it.message?, since: now() }));
    hub.edit_session(id, |it| it.waiting_message = it.place_in_line.and(message))?;
    Ok(admitted)
}

/// Returns once the turn may start, or has `ended`.
pub(super) async fn wait_in_line(
    engine: &Engine,
    id: SessionId,
    admitted: Option<CancellationToken>,
    ended: &CancellationToken,
) -> Result<()> {
    let mut admitted = admitted;
    while admitted.is_none() && !ended.is_cancelled() {
        // A set-up holds the thread, and that wait is not Codex's.
        threads::hold_thread(engine, id).await?;
        let ended = ended.clone();
        let enter =
            move |hub: &mut Hub| if ended.is_cancelled() { Ok(None) } else { enter_line(hub, id) };
        admitted = engine.with(enter).await?;
    }
    let Some(admitted) = admitted else { return Ok(()) };
    ended.run_until_cancelled(admitted.cancelled()).await;
    let ended = ended.clone();
    engine
        .with(move |hub| {
            if ended.is_cancelled() || hub.session(id)?.waiting_message.is_none() {
                return Ok(());
            }
            hub.edit_session(id, |session| session.waiting_message = None)?;
            hub.edit_conversation(id, |conversation| {
                // The wait was no work.
                let turn = conversation.turn.as_mut().filter(|it| it.phase == Phase::Preparing);
                turn.into_iter().for_each(|turn| turn.started_at = now());
            })?;
            // From here on Codex may have it, so no later launch must send it by itself.
            hub.save();
            Ok(())
        })
        .await
}

/// Before the last engine's turns are settled.
pub(super) fn note_cut_messages(hub: &mut Hub) {
    let was_in_line = |it: &&Session| it.turn_started_at.is_some() && it.waiting_message.is_some();
    let cut = hub.sessions().filter(was_in_line).map(|it| it.id).collect();
    hub.state::<Cut>().0 = cut;
}

/// For an engine that stays up. What a window stopped as it quit still waits for the next window.
pub fn send_cut_messages(hub: &mut Hub) -> Result<()> {
    let cut = std::mem::take(&mut hub.state::<Cut>().0);
    if cut.is_empty() {
        return Ok(());
    }
    let engine = hub.engine().detached();
    send_again(hub, &engine, |id| cut.contains(&id))
}

/// Sends the messages that were still in line when their window or engine ended.
pub(super) fn send_left_messages(hub: &mut Hub) -> Result<()> {
    hub.state::<Cut>().0.clear();
    let engine = hub.engine().clone();
    send_again(hub, &engine, |_| true)
}

/// In the order that they had.
fn send_again(hub: &mut Hub, engine: &Engine, is_meant: impl Fn(SessionId) -> bool) -> Result<()> {
    let idle = hub.sessions().filter(|it| it.turn_started_at.is_none() && is_meant(it.id));
    let mut left = Vec::from_iter(idle.filter_map(|it| Some((it.id, it.waiting_message?))));
    left.sort_by(|(_, one), (_, other)| one.since.total_cmp(&other.since));
    for &(id, _) in &left {
        hub.edit_session(id, |session| session.waiting_message = None)?;
    }
    engine.spawn(|engine| async move {
        for (session, WaitingMessage { block, .. }) in left {
            let at = BlockRef { session, parent: None, id: block };
            if let Err(error) = sending::retry_message(&engine, at).await {
                // It still shows as not sent, with its Retry.
                tracing::info!(%session, %error, "a message did not go back in line");
            }
        }
        Ok(())
    });
    Ok(())
}
