//! One person's window: its tabs, its rendering, the desktop, and its link to an engine. It knows
//! nothing of Tauri, and knows an engine only through `lectern-model`.

mod commands;
mod connection;
mod desktop;
mod handover;
mod launch;
mod link;
mod quitting;
mod rendering;
mod screen;
mod settings;
mod ssh;
mod tabs;
#[cfg(test)]
mod typescript;
mod workbench;

pub use connection::{Connection, Heard};
pub use desktop::Desktop;
pub use launch::{EngineCommand, ask_or_open};
pub use screen::{Frame, Page, Row, ScreenUpdate, WindowUpdate};
pub use ssh::{Address, BRIDGE_READY, Ssh, parse_url};
pub use workbench::Workbench;
