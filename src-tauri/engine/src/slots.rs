//! The limit on how many turns and checks run at once, and the line of those that wait.
//!
//! Nothing is handed out or given back: what runs is counted, so no slot can be lost.

use std::collections::VecDeque;
use std::time::Duration;

use lectern_config::Settings;
use lectern_model::{Result, SessionId};
use tokio_util::sync::CancellationToken;

use crate::hub::{Conversation, Engine, Hub, HubEvent, Phase};

/// While any session waits, the setting is read this often, so that raising it lets them go.
const SETTING_GAP: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Line {
    /// Each token is cancelled when its session leaves the line.
    waiting: VecDeque<(SessionId, CancellationToken)>,
    /// As it was last read, which holds while the file has a mistake.
    limit: Option<u32>,
    is_following_setting: bool,
    is_closed: bool,
}

/// Puts a session that has a turn or a check to start in line, unless it is there. The token is
/// cancelled once it may go, which is at once where there is room.
pub fn enter(hub: &mut Hub, id: SessionId) -> Result<CancellationToken> {
    let waiting = &mut hub.state::<Line>().waiting;
    if let Some((_, admitted)) = waiting.iter().find(|(other, _)| *other == id) {
        return Ok(admitted.clone());
    }
    let admitted = CancellationToken::new();
    waiting.push_back((id, admitted.clone()));
    advance(hub).map(|()| admitted)
}

/// Lets a session that waits go at once, over the limit.
pub fn start_now(hub: &mut Hub, session: SessionId) -> Result<()> {
    leave(hub, session)?;
    advance(hub)
}

/// The engine is about to end, so the turns that end with it make room for no others.
pub fn close(hub: &mut Hub) -> Result<()> {
    hub.state::<Line>().is_closed = true;
    Ok(())
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::Started => {
            let cut = hub.sessions().filter(|it| it.place_in_line.is_some()).map(|it| it.id);
            Vec::from_iter(cut).into_iter().try_for_each(|id| leave(hub, id))
        }
        HubEvent::ConversationChanged(id) if !hub.state::<Line>().waiting.is_empty() => {
            if is_in_line(hub, id) {
                if hub.loaded(id).is_some_and(is_yet_to_start) {
                    return Ok(());
                }
                leave(hub, id)?;
            } else if has_slot(hub, id) {
                return Ok(());
            }
            // Not in this job, in which a turn that has ended can pass its slot to its check.
            hub.engine().post(advance);
            Ok(())
        }
        _ => Ok(()),
    }
}

fn advance(hub: &mut Hub) -> Result<()> {
    let limit = read_limit(hub);
    let running = hub.conversations().filter(|&(&id, _)| has_slot(hub, id)).count();
    let line = hub.state::<Line>();
    let free = if line.is_closed { 0 } else { limit.saturating_sub(running) };
    let waiting = Vec::from_iter(line.waiting.iter().map(|(id, _)| *id));
    let (going, staying) = waiting.split_at(free.min(waiting.len()));
    going.iter().try_for_each(|&id| leave(hub, id))?;
    for (place, &id) in (1..).zip(staying) {
        hub.edit_session(id, |session| session.place_in_line = Some(place))?;
    }
    if !staying.is_empty()
        && !std::mem::replace(&mut hub.state::<Line>().is_following_setting, true)
    {
        hub.engine().spawn(follow_setting);
    }
    Ok(())
}

async fn follow_setting(engine: Engine) -> Result<()> {
    tokio::time::sleep(SETTING_GAP).await;
    engine.post(|hub| {
        hub.state::<Line>().is_following_setting = false;
        advance(hub)
    });
    Ok(())
}

fn leave(hub: &mut Hub, id: SessionId) -> Result<()> {
    let waiting = &mut hub.state::<Line>().waiting;
    let place = waiting.iter().position(|(other, _)| *other == id);
    if let Some((_, admitted)) = place.and_then(|place| waiting.remove(place)) {
        admitted.cancel();
    }
    hub.edit_session(id, |session| session.place_in_line = None)
}

fn read_limit(hub: &mut Hub) -> usize {
    let read = Settings::load_for(&hub.engine().home.settings, "max_running");
    let limit = &mut hub.state::<Line>().limit;
    *limit = read.ok().map(|settings| settings.max_running).or(*limit);
    match limit.unwrap_or_else(|| Settings::default().max_running) {
        0 => usize::MAX,
        limit => limit as usize,
    }
}

fn is_in_line(hub: &Hub, id: SessionId) -> bool {
    hub.peek::<Line>().is_some_and(|line| line.waiting.iter().any(|(other, _)| *other == id))
}

/// One that waits for the user or for its set-up has none, since that can take for ever.
fn has_slot(hub: &Hub, id: SessionId) -> bool {
    let is_busy = |it: &Conversation| {
        (it.turn.is_some() && !it.transcript.is_waiting()) || it.checking.is_some()
    };
    hub.loaded(id).is_some_and(is_busy)
        && hub.session(id).is_ok_and(|session| !session.setting_up)
        && !is_in_line(hub, id)
}

/// Codex can begin a turn of its own accord, which waits for nothing.
fn is_yet_to_start(conversation: &Conversation) -> bool {
    match &conversation.turn {
        Some(turn) => turn.phase == Phase::Preparing,
        None => conversation.checking.is_some(),
    }
}
