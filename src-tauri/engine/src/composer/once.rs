//! Messages that can arrive twice, as they do from a window that never heard the answer. Each has
//! a key, which is saved together with it, so even the next engine knows it.

use lectern_model::{Code, Outgoing, Result, SessionId};

use crate::hub::{Engine, Hub};
use crate::turns;

/// A window has one message in doubt at most, so these are for other windows' meanwhile.
const KEPT_KEYS: usize = 32;
const KEY_BYTES: usize = 64;

pub async fn send_once(
    engine: &Engine,
    session: SessionId,
    key: String,
    text: String,
) -> Result<()> {
    let message = Outgoing::from(text);
    message.check()?;
    let submit = move |hub: &mut Hub| turns::submit(hub, session, message);
    engine.with(move |hub| unless_sent(hub, session, Some(key), submit)).await
}

/// If so, a flow that asks goes on only once the message is on disk.
pub fn was_sent(hub: &mut Hub, session: SessionId, key: &str) -> Result<bool> {
    if key.len() > KEY_BYTES {
        return Err(Code::BadRequest.because(format!("A key has {KEY_BYTES} bytes at most.")));
    }
    let was_sent = hub.conversation(session)?.notes.sent_keys.iter().any(|it| it == key);
    if was_sent {
        hub.save();
    }
    Ok(was_sent)
}

pub fn unless_sent(
    hub: &mut Hub,
    session: SessionId,
    key: Option<String>,
    send: impl FnOnce(&mut Hub) -> Result<()>,
) -> Result<()> {
    let Some(key) = key else { return send(hub) };
    if was_sent(hub, session, &key)? {
        return Ok(());
    }
    send(hub)?;
    hub.save();
    hub.edit_conversation(session, |conversation| {
        let keys = &mut conversation.notes.sent_keys;
        keys.push(key);
        keys.drain(..keys.len().saturating_sub(KEPT_KEYS));
    })
}
