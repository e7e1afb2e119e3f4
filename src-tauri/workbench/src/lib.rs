//! One person's window: its tabs, its rendering, the desktop, and its link to an engine. It knows
//! nothing of Tauri, and knows an engine only through `lectern-model`.

mod commands;
mod connection;
mod desktop;
mod exchange;
mod handover;
mod hosts;
mod launch;
mod link;
mod quitting;
mod remote_link;
mod rendering;
mod screen;
mod settings;
mod ssh;
mod tabs;
mod transport;
#[cfg(test)]
mod typescript;
mod workbench;

pub use connection::{Connection, Found, Heard};
pub use desktop::Desktop;
pub use hosts::OneHost;
pub use launch::{EngineCommand, ask_or_open};
pub use remote_link::{LinkState, RemoteLink, Transport, Unsent};
pub use screen::{Frame, Host, Page, Row, ScreenUpdate, WindowUpdate};
pub use ssh::{Address, BRIDGE_READY, Ssh, is_url, parse_url};
pub use workbench::Workbench;
