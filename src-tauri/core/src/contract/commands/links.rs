//! File links and previews. A `path` is absolute or from the session's root, and must lie inside it.

use lectern_files::preview::{PreviewLines, PreviewMatches, PreviewSnippet};
use lectern_files::resolve::{LinkPiece, LinkRun, Resolution};
use lectern_text::links::{FilePosition, FileReference};

use crate::links::PreviewedFile;
use crate::session::SessionId;

commands! {
    /// Cuts each run into plain text and links.
    link_runs(session: SessionId, runs: Vec<LinkRun>) -> Vec<Vec<LinkPiece>>;
    /// Past ten a second, a `hover` waits its turn.
    resolve_link(session: SessionId, reference: FileReference, cwd: Option<String>, hover: bool) -> Resolution;
    /// Opens it in the user's editor. Gives a sentence to show if something else was done instead.
    open_file(session: SessionId, path: String, position: FilePosition) -> Option<String>;
    reveal_file(session: SessionId, path: String) -> ();

    preview_file(session: SessionId, path: String, position: FilePosition) -> PreviewedFile;
    /// Ask again while the answer is provisional.
    preview_lines(session: SessionId, path: String, first: u32, count: u32, query: String) -> PreviewLines;
    preview_snippet(session: SessionId, path: String, position: FilePosition) -> Option<PreviewSnippet>;
    /// One HTML string for each top-level block.
    preview_markdown(session: SessionId, path: String) -> Vec<String>;
    find_in_file(session: SessionId, path: String, query: String) -> PreviewMatches;
}
