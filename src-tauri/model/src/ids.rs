//! Our own ids, each a type of its own. In JSON they are plain numbers.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

macro_rules! ids {
    ($($(#[doc = $doc:literal])* $name:ident,)*) => {$(
        $(#[doc = $doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, TS)]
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

            fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    )*};
}

ids! {
    WorkspaceId,
    SessionId,
    /// Counts up from 1 within a session, in the order that blocks appear.
    BlockId,
    /// Never stored: a terminal ends with its engine.
    TerminalId,
}
