//! Sessions that call for the user, work that runs on, the palette, and the window itself.

use lectern_files::index::FileSuggestions;

use crate::attention::Cancellable;
use crate::session::SessionId;
use crate::transcript::BlockRef;

commands! {
    /// Marks it as read, and its failure as seen.
    dismiss_session(session: SessionId) -> ();
    /// Returns once it has ended.
    stop_leftover(at: BlockRef) -> ();
    /// The command that began it then fails with `CANCELLED`, unless it is too late to stop.
    cancel(work: Cancellable) -> ();
    /// Asks first if anything runs. While it asks, this is the answer yes.
    request_quit() -> ();
    cancel_quit() -> ();
    palette_files(session: SessionId, query: String) -> FileSuggestions;
    /// Takes 0.5 to 2.
    set_zoom(factor: f64) -> ();
}
