//! The only code that knows Codex's JSON: its process, its RPC, and its v2 and legacy events.
//!
//! [`Codex`] is one running `codex app-server`. Its methods are the calls that we make, and all
//! that it says unasked goes through a [`Decoder`] and arrives as a [`Signal`].

mod choices;
mod client;
mod connection;
mod decode;
mod error;
pub mod event;
mod json;
mod limits;
mod outcomes;
mod process;
mod reply;
pub mod request;
pub mod review;

pub use choices::{Access, Choices, Setup};
pub use client::*;
pub use connection::Signal;
pub use decode::{Decoder, as_typed, without_credentials};
pub use error::Error;
pub use event::*;
pub use process::{Launch, detach, end_marked};
pub use request::*;
