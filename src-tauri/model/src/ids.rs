//! Our own ids, each a type of its own. In JSON they are plain numbers.
//!
//! Two engines use the same numbers. So in a window, the top bits of an engine's id say which host
//! it is from. Those of the window's own machine are zero, and an engine never sees any others.

use std::cell::Cell;
use std::fmt;

use serde::ser::Error;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use ts_rs::TS;

/// How many bits of an id are the engine's own number.
const NUMBER_BITS: u32 = 24;

macro_rules! ids {
    (
        engine { $($(#[doc = $doc:literal])* $name:ident,)* }
        session { $($(#[doc = $inner_doc:literal])* $inner:ident,)* }
    ) => {
        $(
            ids!(@type $(#[doc = $doc])* $name);

            impl $name {
                pub fn host(self) -> HostId {
                    HostId::of(self.0)
                }
            }

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    to.serialize_u32(cross(self.0).map_err(S::Error::custom)?)
                }
            }
        )*
        $(ids!(@type $(#[doc = $inner_doc])* #[derive(Serialize)] $inner);)*
    };
    (@type $(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Deserialize, TS)]
        pub struct $name(pub u32);

        impl $name {
            /// Lower than any that is in use.
            pub const MIN: Self = Self(0);
            pub const MAX: Self = Self(u32::MAX);

            pub fn next(self) -> Self {
                Self(self.0.saturating_add(1))
            }

            pub fn previous(self) -> Self {
                Self(self.0.saturating_sub(1))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl std::str::FromStr for $name {
            type Err = std::num::ParseIntError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    };
}

ids! {
    // Each of these counts up within one engine. A command goes to the host of those that it names.
    engine {
        WorkspaceId,
        SessionId,
        ScheduleId,
        /// Never stored: a terminal ends with its engine.
        TerminalId,
        /// An open list of changed files.
        ListId,
        /// The preview of an undo.
        UndoId,
        CommitViewId,
        AskpassId,
    }
    session {
        /// Counts up from 1 within a session, in the order that blocks appear.
        BlockId,
    }
}

/// A machine that runs an engine, as one window numbers them. In a command it says where that
/// goes, and in what an engine sends it becomes that engine's host.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, TS)]
pub struct HostId(pub u8);

impl HostId {
    /// The window's own machine. Every engine takes itself for this one.
    pub const LOCAL: Self = Self(0);

    pub fn is_local(self) -> bool {
        self == Self::LOCAL
    }

    /// Writes what this host has sent, with its ids as the window knows them.
    pub fn ids_for_window(self, sent: &impl Serialize) -> serde_json::Result<Value> {
        write_across(Crossing::From(self), sent).0
    }

    fn of(id: u32) -> Self {
        Self((id >> NUMBER_BITS) as u8)
    }

    fn bits(self) -> u32 {
        u32::from(self.0) << NUMBER_BITS
    }
}

impl Serialize for HostId {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(Self::of(cross(self.bits()).map_err(S::Error::custom)?).0)
    }
}

/// Writes a command with its ids as their engine knows them, and gives their host, if it has any.
pub fn ids_for_engine(command: &impl Serialize) -> serde_json::Result<(Option<HostId>, Value)> {
    match write_across(Crossing::To(None), command) {
        (written, Some(Crossing::To(host))) => Ok((host, written?)),
        (written, _) => Ok((None, written?)),
    }
}

#[derive(Clone, Copy)]
enum Crossing {
    /// To an engine, whose host the first id gives.
    To(Option<HostId>),
    From(HostId),
}

thread_local! {
    /// Serde hands a type no context, and only the type knows that a number is an id.
    static CROSSING: Cell<Option<Crossing>> = const { Cell::new(None) };
}

fn write_across(
    crossing: Crossing,
    value: &impl Serialize,
) -> (serde_json::Result<Value>, Option<Crossing>) {
    CROSSING.set(Some(crossing));
    (serde_json::to_value(value), CROSSING.take())
}

fn cross(id: u32) -> Result<u32, &'static str> {
    let own = HostId::of(id);
    match CROSSING.get() {
        None => Ok(id),
        Some(Crossing::From(host)) if own.is_local() => Ok(id | host.bits()),
        Some(Crossing::From(_)) => Err("an id is out of range"),
        Some(Crossing::To(Some(host))) if host != own => Err("its parts are on different hosts"),
        Some(Crossing::To(_)) => {
            CROSSING.set(Some(Crossing::To(Some(own))));
            Ok(id ^ own.bits())
        }
    }
}

#[test]
fn ids_gain_their_host_on_the_way_in_and_lose_it_on_the_way_out() {
    let (host, sent) = (HostId(3), (SessionId(7), BlockId(7), HostId::LOCAL));
    let shown: (SessionId, BlockId, HostId) =
        serde_json::from_value(host.ids_for_window(&sent).unwrap()).unwrap();
    assert_eq!((shown.0.host(), shown.1, shown.2), (host, BlockId(7), host));
    assert_eq!(ids_for_engine(&shown).unwrap(), (Some(host), serde_json::json!([7, 7, 0])));
    assert_eq!(ids_for_engine(&shown.1).unwrap().0, None);

    assert!(ids_for_engine(&(shown.0, WorkspaceId(1))).is_err(), "two hosts");
    assert!(HostId(4).ids_for_window(&shown.0).is_err(), "another host's id");
    assert_eq!(serde_json::json!(shown.0), shown.0.0, "nothing is mapped otherwise");
}
