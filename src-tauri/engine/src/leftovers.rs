//! Work that does not end with the session's turn: commands left running, the user's own, and
//! sub-agents.

use std::time::Duration;

use lectern_model::{
    Block, BlockRef, BlockState, Code, Content, Leftover, LeftoverKind, Result, SessionId, Update,
    now,
};
use tokio::sync::watch;

use crate::hub::{Engine, Hub, HubEvent};
use crate::{turns, user_commands};

const PATIENCE: Duration = Duration::from_secs(10);
const LABEL_CHARS: usize = 300;

/// Of every session, in the order that they began. A stop watches for its own to go.
#[derive(Default)]
struct Listing(watch::Sender<Vec<Leftover>>);

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::ConversationChanged(session) => list_leftovers(hub, session),
        HubEvent::ClientReady(client) => {
            let leftovers = listed(hub);
            hub.tell_client(client, Update::Attention { leftovers });
        }
        _ => {}
    }
    Ok(())
}

pub fn listed(hub: &mut Hub) -> Vec<Leftover> {
    hub.state::<Listing>().0.borrow().clone()
}

/// Returns once it has ended. One that already has is no error.
pub async fn stop_leftover(engine: &Engine, at: BlockRef) -> Result<()> {
    let Some(mut listed) = engine.with(move |hub| ask_to_stop(hub, at)).await? else {
        return Ok(());
    };
    let gone = async { drop(listed.wait_for(|all| all.iter().all(|it| it.at != at)).await) };
    tokio::time::timeout(PATIENCE, gone).await.map_err(|_| {
        Code::Backend.because("Codex did not stop it. Restart Codex to end all that it runs.")
    })?;
    engine
        .with(move |hub| {
            // Codex reports a command that it ended as failed.
            if hub.recall(at)?.block.state != BlockState::Failed {
                return Ok(());
            }
            hub.edit_conversation(at.session, |c| {
                c.transcript.set_state(at.id, BlockState::Interrupted)
            })
        })
        .await
}

pub fn stop_all(hub: &mut Hub, session: SessionId) -> Result<()> {
    let mut own = listed(hub).into_iter().filter(|it| it.at.session == session);
    own.try_for_each(|it| ask_to_stop(hub, it.at).map(drop))
}

/// Returns once they have ended, or Codex has had its time.
pub async fn stop_all_and_wait(engine: &Engine, session: SessionId) -> Result<()> {
    let listed = engine.with(|hub| Ok(listed(hub))).await?;
    for leftover in listed.into_iter().filter(|it| it.at.session == session) {
        stop_leftover(engine, leftover.at).await?;
    }
    Ok(())
}

/// Brings the list into step with a conversation that has changed.
fn list_leftovers(hub: &mut Hub, id: SessionId) {
    let listing = hub.state::<Listing>().0.clone();
    let Some(conversation) = hub.loaded(id) else { return };
    let blocks = conversation.transcript.leftovers();
    let changed = listing.send_if_modified(|all| {
        let before = all.len();
        all.retain(|it| it.at.session != id || blocks.contains_key(&it.at.id));
        let kept = all.len();
        for block in blocks.values() {
            if all.iter().all(|it| (it.at.session, it.at.id) != (id, block.id)) {
                all.extend(leftover_of(id, block));
            }
        }
        kept != before || kept != all.len()
    });
    if changed {
        let leftovers = listing.borrow().clone();
        hub.tell(Update::Attention { leftovers });
        hub.work_changed();
    }
}

/// Asks Codex to stop it, if it is listed, and gives the list to watch.
fn ask_to_stop(hub: &mut Hub, at: BlockRef) -> Result<Option<watch::Receiver<Vec<Leftover>>>> {
    let listed = hub.state::<Listing>().0.subscribe();
    let Some(kind) = listed.borrow().iter().find(|it| it.at == at).map(|it| it.kind) else {
        return Ok(None);
    };
    match kind {
        LeftoverKind::Agent => turns::interrupt_where(hub, at.session, |it| it == Some(at.id))?,
        LeftoverKind::UserCommand => user_commands::stop(hub, at),
        LeftoverKind::Command => {
            let item = hub.conversation(at.session)?.transcript.item_of(at.parent, at.id);
            let items = item.into_iter().map(str::to_owned).collect();
            turns::end_commands(hub, at.session, at.parent, items)?;
        }
    }
    Ok(Some(listed))
}

fn leftover_of(session: SessionId, block: &Block) -> Option<Leftover> {
    let (kind, label) = match &block.content {
        Content::Command { command, by_user: true, .. } => {
            (LeftoverKind::UserCommand, &command.line)
        }
        Content::Command { command, .. } => (LeftoverKind::Command, &command.line),
        Content::Agent { title, prompt, .. } => {
            (LeftoverKind::Agent, prompt.as_ref().unwrap_or(title))
        }
        _ => return None,
    };
    let at = BlockRef { session, parent: block.parent, id: block.id };
    Some(Leftover { at, kind, label: label.chars().take(LABEL_CHARS).collect(), since: now() })
}
