//! A message or a draft that waits for its host, and the file that keeps it meanwhile.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use lectern_config::{blocking, create_private, replace_users_file};
use lectern_model::{Code, Command, Draft, Result, SessionId, unique_key};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Serialize, Deserialize)]
pub struct Item {
    /// The engine stores it with the message, and so knows one that comes again.
    pub key: String,
    pub session: SessionId,
    pub draft: Draft,
    pub purpose: Purpose,
    #[serde(default)]
    pub may_have_arrived: bool,
    /// Why the host did not take it.
    #[serde(default)]
    pub failure: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    Save,
    Send,
    SendDraft { steer: bool, anyway: bool },
}

impl Item {
    pub fn of(command: Value) -> Result<Self> {
        let command = serde_json::from_value(command).map_err(|it| Code::BadRequest.because(it))?;
        let (session, draft, purpose) = match command {
            Command::save_draft { session, draft } => (session, draft, Purpose::Save),
            Command::send { session, text } => {
                (session, Draft { text, ..Draft::default() }, Purpose::Send)
            }
            Command::send_draft { session, draft, steer, anyway } => {
                (session, draft, Purpose::SendDraft { steer, anyway })
            }
            _ => return Err(Code::BadRequest.because("That is neither a message nor a draft.")),
        };
        let key = unique_key();
        Ok(Self { key, session, draft, purpose, may_have_arrived: false, failure: None })
    }

    pub fn is_message(&self) -> bool {
        self.purpose != Purpose::Save
    }

    /// It takes effect once, however often it is sent.
    pub fn command(&self) -> Value {
        let Self { key, session, draft, purpose, .. } = self.clone();
        json!(match purpose {
            Purpose::Save => Command::save_draft { session, draft },
            Purpose::Send => Command::send_once { session, key, text: draft.text },
            Purpose::SendDraft { steer, anyway } => {
                Command::send_draft_once { session, key, draft, steer, anyway }
            }
        })
    }

    /// What its command gives when all is well.
    pub fn success(&self) -> Value {
        if matches!(self.purpose, Purpose::SendDraft { .. }) { json!([]) } else { Value::Null }
    }
}

const STORE_FILE: &str = "store";

/// Has a file for each item, numbered in their order.
pub struct Folder {
    path: PathBuf,
    last: u64,
    /// The name of the host's store that they were written for.
    store: Option<String>,
}

impl Folder {
    /// A file that cannot be read is left where it is.
    pub fn open(path: PathBuf) -> (Self, BTreeMap<u64, Item>) {
        let (mut last, mut items) = (0, BTreeMap::new());
        for file in path.read_dir().into_iter().flatten().flatten().map(|it| it.path()) {
            let Some(number) = number_of(&file) else { continue };
            last = last.max(number);
            match read(&file) {
                Ok(item) => drop(items.insert(number, item)),
                Err(error) => tracing::warn!(%error, ?file, "could not read what waits for a host"),
            }
        }
        let store = std::fs::read_to_string(path.join(STORE_FILE)).ok();
        (Self { path, last, store }, items)
    }

    pub fn store(&self) -> Option<&str> {
        self.store.as_deref()
    }

    pub async fn set_store(&mut self, name: String) -> Result<()> {
        self.store = Some(name.clone());
        self.put(self.path.join(STORE_FILE), name).await
    }

    pub async fn add(&mut self, item: &Item) -> Result<u64> {
        self.last += 1;
        self.write(self.last, item).await.map(|()| self.last)
    }

    pub async fn write(&self, number: u64, item: &Item) -> Result<()> {
        self.put(self.file(number), json!(item).to_string()).await
    }

    async fn put(&self, file: PathBuf, text: String) -> Result<()> {
        let folder = self.path.clone();
        blocking(move || {
            let written =
                create_private(&folder).and_then(|()| replace_users_file(&file, &text, 0o600));
            written.map_err(|error| unwritable(&file, &error))
        })
        .await
    }

    pub async fn remove(&self, number: u64) -> Result<()> {
        let file = self.file(number);
        match tokio::fs::remove_file(&file).await {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(unwritable(&file, &error)),
            _ => Ok(()),
        }
    }

    fn file(&self, number: u64) -> PathBuf {
        self.path.join(format!("{number}.json"))
    }
}

fn number_of(file: &Path) -> Option<u64> {
    file.file_name()?.to_str()?.strip_suffix(".json")?.parse().ok()
}

fn read(file: &Path) -> io::Result<Item> {
    Ok(serde_json::from_slice(&std::fs::read(file)?)?)
}

fn unwritable(file: &Path, error: &io::Error) -> lectern_model::Error {
    let file = file.display();
    Code::Store.because(format!("Could not write {file}: {error}. Check that the disk has room."))
}
