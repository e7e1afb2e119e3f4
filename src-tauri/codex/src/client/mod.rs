//! The calls that Lectern makes, one file a subject.

mod account;
mod catalog;
mod config;
mod ephemeral;
mod goal;
mod history;
mod hooks;
mod permissions;
mod profiles;
mod sandbox;
mod settings;
pub mod setup;
mod thread;
mod turn;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

pub use self::account::Account;
pub use self::catalog::{Model, Skill};
pub use self::history::{PastThread, PastTurn, ThreadPage};
pub use self::permissions::{AccessOffer, AccessOption};
pub use self::profiles::WorktreePaths;
pub use self::thread::{Thread, ThreadOptions};
pub use self::turn::{MAX_MESSAGE_CHARS, Message, ReviewTarget};
use crate::connection::{Connection, Signal};
use crate::error::Error;
use crate::json::Lenient;
use crate::process::{Launch, Process};
use crate::request::{Answer, RequestId};

/// How long a call may take. Starting a thread can wait for MCP servers.
const PATIENCE: Duration = Duration::from_secs(60);
/// For calls that someone is watching, and that have nothing to wait for.
const SHORT_PATIENCE: Duration = Duration::from_secs(10);
/// For the calls that send a message. Giving up would not take it back, so their only outcomes are
/// an answer and the end of the process.
const UNLIMITED: Duration = Duration::MAX;
const NUDGE: Duration = Duration::from_secs(1);

/// What this Codex can do beyond plain conversation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Abilities {
    pub steer: bool,
    pub plan_mode: bool,
    pub compact: bool,
    pub review: bool,
    /// Forks a thread at any of its turns.
    pub fork: bool,
    pub name: bool,
    /// Takes skills as part of a message.
    pub skills: bool,
    pub models: bool,
    /// Lets go of a thread, so that another program can take it.
    pub unsubscribe: bool,
    /// Has permission profiles, and changes a thread's settings between turns.
    pub profiles: bool,
    pub goals: bool,
    /// Archives a thread and brings it back, or deletes it.
    pub archive: bool,
}

/// One running app-server. It stops when the last clone is dropped.
#[derive(Clone)]
pub struct Codex(Arc<Inner>);

struct Inner {
    connection: Arc<Connection>,
    process: Process,
    greeting: Greeting,
    launch: Launch,
    folder: PathBuf,
    /// What `~` stands for in its configuration.
    home: PathBuf,
    config: Mutex<Option<Arc<config::Config>>>,
    threads: Mutex<HashMap<String, settings::Loaded>>,
    /// The threads that have to be loaded anew before their next turn.
    outdated: Mutex<HashSet<String>>,
    /// The id of a sign-in that waits for the browser.
    sign_in: Mutex<Option<String>>,
}

/// What the handshake tells us.
struct Greeting {
    version: String,
    abilities: Abilities,
}

impl Codex {
    /// Starts an app-server and shakes hands. `sink` is called from the task that reads Codex, in
    /// order, and must not block.
    pub async fn spawn(
        launch: Launch,
        sink: impl Fn(Signal) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let (connection, outbox) = Connection::new(sink);
        let connection = Arc::new(connection);
        let process = Process::spawn(&launch, connection.clone(), outbox)?;
        match shake_hands(&connection).await {
            Ok(greeting) => {
                let (config, threads, outdated, sign_in) = Default::default();
                let home = launch.env.iter().rfind(|(name, _)| name == "HOME");
                let home = home.map(|(_, home)| home.into()).or_else(std::env::home_dir);
                let (folder, home) = (launch.cwd.clone(), home.unwrap_or_default());
                let inner = Inner {
                    connection,
                    process,
                    greeting,
                    launch,
                    folder,
                    home,
                    config,
                    threads,
                    outdated,
                    sign_in,
                };
                Ok(Self(Arc::new(inner)))
            }
            Err(error) => {
                process.stop().await;
                // Old versions exit over a broken configuration.
                Err(Error::bad_config(&connection.stderr()).unwrap_or(error))
            }
        }
    }

    /// Ends Codex and everything that it started. No `Signal::Exited` follows.
    pub async fn shutdown(&self) {
        self.0.connection.silence();
        self.0.process.stop().await;
    }

    /// Answers a request. An answer that does not fit is refused, and leaves the request open.
    pub fn answer(&self, id: &RequestId, answer: &Answer) -> Result<(), Error> {
        self.0.connection.answer(id, answer)
    }

    /// Such as "0.177.3".
    pub fn version(&self) -> String {
        self.0.greeting.version.clone()
    }

    /// The process that we started, which can be a wrapper around the real one.
    pub fn pid(&self) -> u32 {
        self.0.process.pid
    }

    /// The end of its standard error, without colour.
    pub fn stderr(&self) -> String {
        self.0.connection.stderr()
    }

    /// What it can do.
    pub fn abilities(&self) -> Abilities {
        self.0.greeting.abilities
    }

    async fn call(&self, method: &str, params: Value) -> Result<Value, Error> {
        self.0.connection.call(method, params, PATIENCE).await
    }

    /// Every entry of a list that comes in pages.
    async fn list_all(&self, method: &str, mut params: Value) -> Result<Vec<Value>, Error> {
        let mut entries = Vec::new();
        loop {
            let page = self.call(method, params.clone()).await?;
            entries.extend_from_slice(page["data"].list());
            match page["nextCursor"].clone() {
                next if next.is_null() || next == params["cursor"] => return Ok(entries),
                next => params["cursor"] = next,
            }
        }
    }
}

impl std::fmt::Debug for Codex {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Codex {} (process {})", self.version(), self.pid())
    }
}

async fn shake_hands(connection: &Connection) -> Result<Greeting, Error> {
    let hello = json!({
        "clientInfo": {"name": "lectern", "title": "Lectern", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {"experimentalApi": true, "requiredHumanApproval": true},
    });
    let initialized = json!({"method": "initialized"});
    let mut greeted = std::pin::pin!(connection.call("initialize", hello, PATIENCE / 2));
    let result = loop {
        match tokio::time::timeout(NUDGE, &mut greeted).await {
            Ok(result) => break result?,
            // An old version that is failing does not exit until its read of our input returns.
            Err(_) => connection.send(&initialized),
        }
    };
    connection.send(&initialized);
    let agent = result["userAgent"].as_str().unwrap_or_default();
    let version = agent.split_once('/').and_then(|(_, rest)| rest.split(' ').next());
    let greeting = Greeting {
        version: version.unwrap_or("unknown").to_owned(),
        abilities: abilities(connection).await?,
    };
    connection.open()?;
    Ok(greeting)
}

/// Codex has no call that lists its methods, but it lists them in refusing an unknown one, which
/// is surer than a table of versions. A server that lists none is taken to have them all.
async fn abilities(connection: &Connection) -> Result<Abilities, Error> {
    let refusal = match connection.exchange("lectern/methods", json!({}), SHORT_PATIENCE).await {
        Err(Error::Timeout) => Value::Null,
        reply => reply?,
    };
    let methods = refusal["error"]["message"].as_str().filter(|it| it.contains("`thread/start`"));
    let has = |method: &str| methods.is_none_or(|methods| methods.contains(&format!("`{method}`")));
    // Versions from before steering never answer `model/list` for a custom provider.
    let lists_models = has("turn/steer") || {
        let account = connection.call("account/read", json!({}), SHORT_PATIENCE).await;
        account.is_ok_and(|account| account["requiresOpenaiAuth"] == true)
    };
    Ok(Abilities {
        steer: has("turn/steer"),
        plan_mode: has("collaborationMode/list"),
        compact: has("thread/compact/start"),
        review: has("review/start"),
        // Earlier versions ignore the turn to fork at.
        fork: has("thread/fork") && has("thread/turns/list"),
        name: has("thread/name/set"),
        skills: has("skills/config/write"),
        models: has("model/list") && lists_models,
        unsubscribe: has("thread/unsubscribe"),
        profiles: has("permissionProfile/list") && has("thread/settings/update"),
        goals: has("thread/goal/set"),
        archive: has("thread/unarchive") && has("thread/delete"),
    })
}

fn require(ability: bool) -> Result<(), Error> {
    if ability { Ok(()) } else { Err(Error::Unsupported) }
}
