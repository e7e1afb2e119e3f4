//! Finding, searching and exporting.

use crate::export::ExportFormat;
use crate::search::{Finds, SearchFilter, SearchResults};
use crate::session::SessionId;

commands! {
    /// Takes `text` literally, in any letter case.
    find_in_session(session: SessionId, text: String) -> Finds;
    /// Gives at most `limit` blocks that have every word of `text`, and as many titles.
    search_sessions(text: String, filter: SearchFilter, limit: u32) -> SearchResults;
    index_again(session: SessionId) -> ();
    /// Asks where to save it, and gives the path unless the user cancels.
    export_session(session: SessionId, format: ExportFormat) -> Option<String>;
    /// Copies it as Markdown.
    copy_session(session: SessionId) -> ();
}
