//! Which of a remote host's commands wait for it, and which are answered from memory.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use lectern_model::{Code, Command, Draft, Part, Result, SessionId};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::call::Call;
use super::kept::lock;
use super::memory::Outline;
use super::remote::Remote;
use crate::remote_link::LinkState;

/// While the host is away, these give what they gave last, so what was read stays readable.
const REMEMBERED: &[&str] = &[
    "attempt_progress",
    "block_details",
    "can_undo",
    "changed_files",
    "changing_turns",
    "codex_offer",
    "diff_rows",
    "diff_shapes",
    "findings",
    "hunk_origins",
    "image_sides",
    "image_url",
    "latest_answer",
    "link_runs",
    "list_folder",
    "markdown_source",
    "open_changes",
    "output_text",
    "patch_lines",
    "preview_file",
    "preview_lines",
    "preview_snippet",
    "resolve_link",
    "schedules",
    "undone_changes",
];
/// The page asks these by itself, so they wait for the host in silence. Each is safe to repeat.
const PATIENT: &[&str] = &[
    "can_undo",
    "changed_files",
    "codex_offer",
    "findings",
    "image_url",
    "line_comments",
    "link_runs",
    "list_threads",
    "pull_request",
    "rate_limits",
    "replay_terminal",
    "resize_terminal",
    "suggested_lines",
    "waiting_request",
    "worktree_standings",
];

/// How long a command waits for the first connection, before the host counts as away.
const DIAL_PATIENCE: Duration = Duration::from_secs(2);
/// How long a reply waits for the frame that tells of what it made.
const FRAME_PATIENCE: Duration = Duration::from_secs(5);

impl Remote {
    pub async fn serve(self: Arc<Self>, call: Call) -> Result<Value> {
        let memory = &self.memory;
        match call.command {
            Command::read_session { session } => self.turn_to(session, call, false).await,
            Command::open_session { session } => self.turn_to(session, call, true).await,
            Command::sessions_of { workspace } if !self.is_online() => {
                Ok(memory.outline.read(|it| {
                    let own = it.sessions.values().filter(|it| it.workspace == workspace);
                    own.map(|session| session.id.0).collect()
                }))
            }
            Command::load_page { session, parent, span } if !self.is_online() => {
                let page = memory.transcript(session).read(|it| it.page(parent, span));
                lock(&self.merger).tell(vec![Part::Page(session, page)]);
                self.has_short_page.store(true, Ordering::Relaxed);
                Ok(Value::Null)
            }
            Command::set_place { session, place } => {
                memory.transcript(session).edit(|it| it.view.place = place);
                self.note(call).await
            }
            Command::set_open { session, ref key, open } => {
                memory.transcript(session).edit(|it| match open {
                    true => it.view.open.insert(key.clone()),
                    false => it.view.open.remove(key),
                });
                self.note(call).await
            }
            Command::draft { session } => match self.ask(&call).await {
                Err(error) if error.code == Code::Offline => Ok(json!(
                    memory.drafts.read(|it| it.get(&session).cloned()).unwrap_or_default()
                )),
                asked => asked.inspect(|draft| {
                    self.keep_draft(session, &Draft::deserialize(draft).unwrap_or_default())
                }),
            },
            Command::save_draft { session, ref draft } => {
                self.keep_draft(session, draft);
                self.send(&call).await
            }
            Command::send { .. } | Command::send_draft { .. } => self.send(&call).await,
            _ => self.ask(&call).await,
        }
    }

    /// A reply can overtake the frame that tells of what it made, and older ones that deny it.
    pub async fn until_told(&self, is_there: impl Fn(&Outline) -> bool) {
        let older = self.link.frames_heard();
        let is_told =
            |it: &Outline| self.frames_taken.load(Ordering::SeqCst) >= older && is_there(it);
        if timeout(FRAME_PATIENCE, self.memory.until(is_told)).await.is_err() {
            tracing::warn!(host = %self.address, "a host's frames are late");
        }
    }

    /// Gives the session's workspace, with no round trip if the window knows it.
    async fn turn_to(
        self: Arc<Self>,
        session: SessionId,
        call: Call,
        opens: bool,
    ) -> Result<Value> {
        let known = self.memory.outline.read(|it| {
            it.sessions.get(&session).filter(|it| !(opens && it.closed)).map(|it| it.workspace)
        });
        if let Some(workspace) = known {
            if self.is_online() {
                self.post(call);
            } else if !opens {
                tokio::spawn(self.read_on_return(session, call));
            }
            return Ok(json!(workspace));
        }
        let workspace = self.send(&call).await?;
        self.until_told(|it| it.sessions.contains_key(&session)).await;
        Ok(workspace)
    }

    /// What is new in it is read only if it is still on show when the host is back.
    async fn read_on_return(self: Arc<Self>, session: SessionId, call: Call) {
        let is_back = self.link.state().wait_for(LinkState::is_online).await.is_ok();
        let is_on_show = lock(&self.merger).layout().active == Some(session);
        if is_back && is_on_show {
            self.post(call);
        }
    }

    /// The link holds these until the host is back, and the page need not wait with them.
    async fn note(self: Arc<Self>, call: Call) -> Result<Value> {
        if self.is_online() {
            return self.send(&call).await;
        }
        self.post(call);
        Ok(Value::Null)
    }

    fn post(self: Arc<Self>, call: Call) {
        tokio::spawn(async move {
            if let Err(error) = self.send(&call).await {
                tracing::info!(%error, host = %self.address, "a host missed a note");
            }
        });
    }

    async fn ask(&self, call: &Call) -> Result<Value> {
        let mut state = self.link.state();
        // A host that takes longer is treated as any that is away.
        let dialled = state.wait_for(|state| *state != LinkState::Connecting);
        timeout(DIAL_PATIENCE, dialled).await.map(drop).ok();
        let key = call.is_among(REMEMBERED).then(|| call.wire.to_string());
        loop {
            let away = match self.send(call).await {
                Err(error) if error.code == Code::Offline => error,
                reply => {
                    if let (Some(key), Ok(reply)) = (key, &reply) {
                        self.memory.keep_reply(key, reply);
                    }
                    return reply;
                }
            };
            if let Some(reply) = key.as_ref().and_then(|key| self.memory.reply_to(key)) {
                return Ok(reply);
            }
            if !call.is_among(PATIENT) || state.changed().await.is_err() {
                return Err(away);
            }
        }
    }

    fn keep_draft(&self, session: SessionId, draft: &Draft) {
        self.memory.drafts.edit(|drafts| match *draft == Draft::default() {
            true => drafts.remove(&session),
            false => drafts.insert(session, draft.clone()),
        });
    }
}

#[test]
fn every_listed_command_exists() {
    for name in REMEMBERED.iter().chain(PATIENT) {
        let error = Command::from_wire(json!({"name": name, "args": {}})).err();
        assert!(error.is_some_and(|it| it.to_string().starts_with("missing field")), "{name}");
    }
}
