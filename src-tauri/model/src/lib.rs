//! Plain data: ids, blocks and sessions, and the commands and updates that an engine and its
//! clients exchange. It knows of no store, process or window.

#[macro_use]
mod table;

mod attempts;
mod attention;
mod block;
mod changes;
mod checks;
mod commands;
mod committing;
mod composer;
mod error;
mod framing;
mod history;
mod ids;
mod links;
mod protocol;
mod queue;
mod run;
mod schedule;
mod search;
mod session;
mod steps;
mod terminal;
mod time;
mod update;
mod words;
mod work;
mod workspace;

pub use attempts::*;
pub use attention::*;
pub use block::*;
pub use changes::*;
pub use checks::*;
pub use commands::*;
pub use committing::*;
pub use composer::*;
pub use error::*;
pub use framing::*;
pub use history::*;
pub use ids::*;
pub use links::*;
pub use protocol::*;
pub use queue::*;
pub use run::*;
pub use schedule::*;
pub use search::*;
pub use session::*;
pub use steps::*;
pub use table::{Declarations, ReplyReader};
pub use terminal::*;
pub use time::*;
pub use update::*;
pub use work::*;
pub use workspace::*;
