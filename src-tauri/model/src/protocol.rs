//! What an engine and a client say to each other.
//!
//! Both begin with `Hello`, to which a release can only add fields. The client then makes calls,
//! and each gets one reply. It says `Leave`, and the engine's last word is `Closed`.
//!
//! A client on another machine can be cut off at any byte. So each side keeps what the other may
//! not have, and after the next `Hello` both go on from where the other says that it stopped.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Code, Error, Result};
use crate::update::{Part, RawFrame};

/// Changes when a release can no longer talk to the one before. New commands, updates and fields
/// do not change it.
pub const PROTOCOL_VERSION: u32 = 2;
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

pub const HELLO_BYTES: u32 = 16 << 10;
/// The longest call is an attached image.
pub const CALL_BYTES: u32 = 128 << 20;
/// The longest reply is an export.
pub const REPLY_BYTES: u32 = 1 << 30;
/// Another machine is not trusted with as much of the window's memory.
pub const REMOTE_REPLY_BYTES: u32 = 64 << 20;
/// An engine reads no further call while this many have no reply.
pub const OPEN_CALLS: usize = 256;

/// Between two machines, each side says something at least this often.
pub const HEARTBEAT: Duration = Duration::from_secs(5);
/// So this long without a byte means that the connection is lost.
pub const SILENCE: Duration = Duration::from_secs(15);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FromClient {
    Hello {
        version: u32,
        /// It is a window on another machine.
        #[serde(default)]
        remote: bool,
        #[serde(default)]
        resume: Option<Resume>,
    },
    /// `command` is a [`crate::Command`]. One that the engine does not know still gets its reply.
    /// Ids go up.
    Call {
        id: u64,
        command: Value,
    },
    /// A remote client's heartbeat: how many of the engine's messages it has.
    Received(u64),
    Leave,
}

/// Where a remote client stopped.
#[derive(Debug, Serialize, Deserialize)]
pub struct Resume {
    pub ticket: String,
    /// It counts all but `Hello` and `Heartbeat`.
    pub received: u64,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FromEngine {
    Hello(Welcome),
    Reply {
        id: u64,
        result: Result<Value>,
    },
    Frame(RawFrame),
    /// Another launch asks the window to come to the front, and to show this folder.
    Raise {
        folder: Option<String>,
    },
    Heartbeat,
    /// Says why a client is refused, or whether all was saved if it was the last to leave.
    Closed(Result<()>),
    /// From a later release.
    Unknown,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub version: u32,
    #[serde(default)]
    pub release: String,
    /// What a remote client can resume with.
    #[serde(default)]
    pub ticket: Option<String>,
    /// If it has resumed, the id of its last call that arrived.
    #[serde(default)]
    pub resumed: Option<u64>,
    /// For a remote client, names the engine's store. In another, the same ids mean other sessions.
    #[serde(default)]
    pub store: Option<String>,
}

impl Welcome {
    pub fn new(ticket: Option<String>, resumed: Option<u64>) -> Self {
        Self { version: PROTOCOL_VERSION, release: RELEASE.into(), ticket, resumed, store: None }
    }
}

impl FromClient {
    /// That of a client on the engine's own machine.
    pub fn hello(version: u32) -> Self {
        Self::Hello { version, remote: false, resume: None }
    }
}

impl FromEngine {
    /// Fails only for what is not JSON. What another release has put differently costs no more than
    /// the part of a frame, or the reply, that it is in.
    pub fn decode(bytes: &[u8]) -> io::Result<Self> {
        serde_json::from_slice(bytes)
            .or_else(|_| serde_json::from_slice(bytes).map(|message| Self::salvage(&message)))
            .map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
    }

    fn salvage(message: &Value) -> Self {
        let frame = &message["frame"];
        if let Some((number, parts)) = frame["number"].as_u64().zip(frame["parts"].as_array()) {
            let parts = parts.iter().filter_map(|part| Part::deserialize(part).ok()).collect();
            return Self::Frame(RawFrame {
                number,
                acknowledge: frame["acknowledge"] == true,
                parts,
            });
        }
        let unread =
            "The engine's answer is in a form that this release does not know. Update Lectern.";
        match message["reply"]["id"].as_u64() {
            Some(id) => Self::Reply { id, result: Err(Code::Internal.because(unread)) },
            None => Self::Unknown,
        }
    }
}

/// Every release begins its refusal with one of these, and others know the refusal by that.
const NEWER: &str = "The running Lectern is newer than this program.";
const OLDER: &str = "The running Lectern is older than this program.";

/// Fails, saying which side to update, unless two programs on one machine can talk.
pub fn check_versions(client: u32, engine: u32) -> Result<()> {
    match client.cmp(&engine) {
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Less => Err(other_version(NEWER)),
        std::cmp::Ordering::Greater => Err(other_version(OLDER)),
    }
}

/// If an engine has refused a client for its version, that refusal with this release's advice.
pub fn version_refusal(refusal: &Error) -> Option<Error> {
    [NEWER, OLDER].into_iter().find(|it| refusal.message.starts_with(it)).map(other_version)
}

fn other_version(finding: &str) -> Error {
    let remedy = match finding {
        NEWER => "Update this one, or end that one with `lectern quit`.",
        _ => "Quit it with `lectern quit`, and start it again.",
    };
    Code::BadRequest.because(format!("{finding} {remedy}"))
}

/// A name that nothing else has, in this process or another. It is no secret.
pub fn unique_key() -> String {
    format!("{:016x}", RandomState::new().hash_one(SystemTime::now()))
}
