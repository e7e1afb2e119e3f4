//! What the window remembers of a host, to show while the host cannot be asked. Its ids are the
//! window's.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use lectern_model::{Draft, Part, Session, SessionId, Update, Workspace, WorkspaceId};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::watch;

use super::kept::{Kept, lock};
use super::transcript::{Transcript, session_of};

/// A transcript is large, and changes all through a turn. A cut or a quit saves it at once.
const TRANSCRIPT_DELAY: Duration = Duration::from_secs(15);
const TRANSCRIPT_PREFIX: &str = "transcript-";
/// Those that were read longest ago go at the next launch.
const KEPT_TRANSCRIPTS: usize = 100;
const REPLY_BYTES: usize = 8 << 20;

pub struct Memory {
    folder: PathBuf,
    pub outline: Arc<Kept<Outline>>,
    pub drafts: Arc<Kept<BTreeMap<SessionId, Draft>>>,
    transcripts: Mutex<Transcripts>,
    replies: Mutex<Replies>,
    /// Marked after each frame.
    heard: watch::Sender<()>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outline {
    /// The name of the host's store that all that is remembered is from.
    pub store: Option<String>,
    pub workspaces: Vec<Workspace>,
    pub sessions: BTreeMap<SessionId, Session>,
    /// The workspaces that the user has removed, which the host has yet to be told.
    pub removed: BTreeSet<WorkspaceId>,
}

/// A transcript is in memory while it is the last one used, or has yet to be saved.
#[derive(Default)]
struct Transcripts {
    loaded: HashMap<SessionId, Weak<Kept<Transcript>>>,
    last: Option<Arc<Kept<Transcript>>>,
}

/// Commands and their replies as JSON, the latest last. They are not saved.
#[derive(Default)]
struct Replies {
    kept: VecDeque<(String, String)>,
    bytes: usize,
}

impl Memory {
    /// It blocks.
    pub fn load(folder: &Path) -> Self {
        drop_old_transcripts(folder);
        Self {
            outline: Kept::load(folder.join("outline.json")),
            drafts: Kept::load(folder.join("drafts.json")),
            folder: folder.to_owned(),
            transcripts: Mutex::default(),
            replies: Mutex::default(),
            heard: watch::Sender::default(),
        }
    }

    /// It blocks.
    pub fn save(&self) {
        self.outline.save();
        self.drafts.save();
        let loaded =
            Vec::from_iter(lock(&self.transcripts).loaded.values().flat_map(Weak::upgrade));
        loaded.iter().for_each(|transcript| transcript.save());
    }

    pub fn workspaces(&self) -> Vec<Workspace> {
        self.outline.read(|it| it.workspaces.clone())
    }

    /// Starts afresh for another store. Gives the sessions that it knew, whose transcripts go once
    /// they are said to be deleted.
    pub fn begin_again(&self) -> BTreeSet<SessionId> {
        self.drafts.edit(BTreeMap::clear);
        *lock(&self.replies) = Replies::default();
        self.outline.edit(std::mem::take).sessions.into_keys().collect()
    }

    /// Notes what a frame says, and takes the workspaces that were removed here out of it. Only
    /// `tabs` have their transcripts kept, so a host cannot fill the disk with them.
    pub fn take(&self, parts: &mut [Part], tabs: &[SessionId]) {
        for part in parts {
            match part {
                Part::Update(Update::Workspaces { workspaces }) => self.outline.edit(|it| {
                    // One that came twice would break the page's list of all hosts' workspaces.
                    let mut seen = it.removed.clone();
                    workspaces.retain(|workspace| seen.insert(workspace.id));
                    it.workspaces.clone_from(workspaces);
                }),
                Part::Update(Update::Sessions { sessions }) => self.outline.edit(|it| {
                    it.sessions.extend(sessions.iter().map(|session| (session.id, session.clone())))
                }),
                Part::Update(Update::Deleted { session }) => self.forget(*session),
                Part::Update(Update::Queue { session, .. }) => {
                    // The host tells of every session's queue, read or not.
                    if let Some(transcript) = self.loaded(*session) {
                        transcript.edit(|it| it.take(part));
                    }
                }
                _ => {
                    if let Some(session) = session_of(part).filter(|it| tabs.contains(it)) {
                        self.transcript(session).edit(|it| it.take(part));
                    }
                }
            }
        }
    }

    /// Wakes those who wait for something that the last frame may have brought.
    pub fn wake(&self) {
        self.heard.send_replace(());
    }

    pub async fn until(&self, is_there: impl Fn(&Outline) -> bool) {
        // The sender lives as long as `self`.
        self.heard.subscribe().wait_for(|()| self.outline.read(&is_there)).await.ok();
    }

    /// Reads its file if need be, which is small.
    pub fn transcript(&self, session: SessionId) -> Arc<Kept<Transcript>> {
        let mut transcripts = lock(&self.transcripts);
        let loaded = transcripts.loaded.get(&session).and_then(Weak::upgrade);
        let transcript = loaded.unwrap_or_else(|| {
            let transcript = Kept::load_with_delay(self.transcript_file(session), TRANSCRIPT_DELAY);
            transcripts.loaded.retain(|_, it| it.strong_count() > 0);
            transcripts.loaded.insert(session, Arc::downgrade(&transcript));
            transcript
        });
        transcripts.last.insert(transcript).clone()
    }

    pub fn reply_to(&self, command: &str) -> Option<Value> {
        let replies = lock(&self.replies);
        let (_, reply) = replies.kept.iter().find(|(asked, _)| asked == command)?;
        serde_json::from_str(reply).ok()
    }

    pub fn keep_reply(&self, command: String, reply: &Value) {
        let size = |(command, reply): &(String, String)| command.len() + reply.len();
        let new = (command, reply.to_string());
        let Replies { kept, bytes } = &mut *lock(&self.replies);
        let earlier = kept.iter().position(|(asked, _)| *asked == new.0);
        *bytes -= earlier.and_then(|at| kept.remove(at)).as_ref().map_or(0, size);
        if size(&new) <= REPLY_BYTES {
            *bytes += size(&new);
            kept.push_back(new);
        }
        while *bytes > REPLY_BYTES {
            *bytes -= kept.pop_front().as_ref().map_or(*bytes, size);
        }
    }

    fn loaded(&self, session: SessionId) -> Option<Arc<Kept<Transcript>>> {
        lock(&self.transcripts).loaded.get(&session)?.upgrade()
    }

    fn forget(&self, session: SessionId) {
        self.outline.edit(|it| it.sessions.remove(&session));
        self.drafts.edit(|it| it.remove(&session));
        if let Some(transcript) = self.loaded(session) {
            transcript.edit(std::mem::take);
        }
        remove(&self.transcript_file(session));
    }

    fn transcript_file(&self, session: SessionId) -> PathBuf {
        self.folder.join(format!("{TRANSCRIPT_PREFIX}{session}.json"))
    }
}

fn drop_old_transcripts(folder: &Path) {
    let files = folder.read_dir().into_iter().flatten().flatten();
    let files = files.filter(|it| it.file_name().to_string_lossy().starts_with(TRANSCRIPT_PREFIX));
    let dated =
        files.filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path())));
    BTreeSet::from_iter(dated).iter().rev().skip(KEPT_TRANSCRIPTS).for_each(|(_, it)| remove(it));
}

fn remove(file: &Path) {
    match std::fs::remove_file(file) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            tracing::warn!(%error, file = %file.display(), "could not remove a transcript's copy");
        }
        _ => {}
    }
}
