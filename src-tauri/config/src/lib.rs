//! How the user has set Lectern up on this machine: its folders, its settings, and the environment
//! that its programs get. The engine and the window each read these for themselves.

mod blocking;
mod environment;
mod home;
mod private;
mod settings;

pub use blocking::blocking;
pub use environment::{AGENT, Environment, RUN};
pub use home::{Home, canonical_folder};
pub use private::{create_private, make_private, replace_users_file};
pub use settings::{SettingMistake, SettingValue, Settings, SettingsFile, Theme};
