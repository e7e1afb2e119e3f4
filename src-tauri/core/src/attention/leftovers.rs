//! Work that does not end with the session's turn: commands left running, and sub-agents.

use std::time::Duration;

use serde::Serialize;
use tokio::sync::watch;
use ts_rs::TS;

use crate::Lectern;
use crate::error::{Code, Result};
use crate::hub::{Hub, now};
use crate::session::SessionId;
use crate::transcript::{Block, BlockRef, BlockState, Content};

const PATIENCE: Duration = Duration::from_secs(10);
const LABEL_CHARS: usize = 300;

/// A command that runs on after its turn, or a sub-agent at work.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Leftover {
    pub at: BlockRef,
    pub kind: LeftoverKind,
    /// The start of the command's line, or of the sub-agent's task.
    pub label: String,
    /// When it was first listed.
    pub since: f64,
}

/// What a leftover is, and so how it is stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LeftoverKind {
    Command,
    Agent,
}

impl Leftover {
    fn of(session: SessionId, block: &Block) -> Option<Self> {
        let (kind, label) = match &block.content {
            Content::Command { command, .. } => (LeftoverKind::Command, &command.line),
            Content::Agent { title, prompt, .. } => {
                (LeftoverKind::Agent, prompt.as_ref().unwrap_or(title))
            }
            _ => return None,
        };
        let at = BlockRef { session, parent: block.parent, id: block.id };
        Some(Self { at, kind, label: label.chars().take(LABEL_CHARS).collect(), since: now() })
    }
}

impl Lectern {
    /// Returns once it has ended. One that already has is no error.
    pub async fn stop_leftover(&self, at: BlockRef) -> Result<()> {
        let Some(mut listed) = self.with(move |hub| hub.stop_leftover(at)).await? else {
            return Ok(());
        };
        let gone = async { drop(listed.wait_for(|all| all.iter().all(|it| it.at != at)).await) };
        tokio::time::timeout(PATIENCE, gone).await.map_err(|_| {
            Code::Backend.because("Codex did not stop it. Restart Codex to end all that it runs.")
        })?;
        self.with(move |hub| {
            // Codex reports a command that it ended as failed.
            if hub.recall(at)?.block.state != BlockState::Failed {
                return Ok(());
            }
            hub.converse(at.session, |c| c.transcript.set_state(at.id, BlockState::Interrupted))
        })
        .await
    }
}

impl Hub {
    /// Brings the list into step with a conversation that has changed.
    pub(crate) fn list_leftovers(&mut self, id: SessionId) {
        let Some(conversation) = self.conversations.get(&id) else { return };
        let blocks = conversation.transcript.leftovers();
        let changed = self.attention.leftovers.send_if_modified(|all| {
            let before = all.len();
            all.retain(|it| it.at.session != id || blocks.contains_key(&it.at.id));
            let kept = all.len();
            for block in blocks.values() {
                if all.iter().all(|it| (it.at.session, it.at.id) != (id, block.id)) {
                    all.extend(Leftover::of(id, block));
                }
            }
            kept != before || kept != all.len()
        });
        if changed {
            self.viewer.tell(self.attention.update());
        }
    }

    /// Asks Codex to stop it, if it is listed, and gives the list to watch.
    fn stop_leftover(&mut self, at: BlockRef) -> Result<Option<watch::Receiver<Vec<Leftover>>>> {
        let listed = self.attention.leftovers.subscribe();
        let Some(kind) = listed.borrow().iter().find(|it| it.at == at).map(|it| it.kind) else {
            return Ok(None);
        };
        match kind {
            LeftoverKind::Agent => self.interrupt_where(at.session, |it| it == Some(at.id))?,
            LeftoverKind::Command if self.session(at.session)?.setting_up => {
                self.stop_setup(at.session)?;
            }
            LeftoverKind::Command => {
                let item = self.conversation(at.session)?.transcript.item_of(at.parent, at.id);
                let items = item.into_iter().map(str::to_owned).collect();
                self.end_commands(at.session, at.parent, items)?;
            }
        }
        Ok(Some(listed))
    }
}
