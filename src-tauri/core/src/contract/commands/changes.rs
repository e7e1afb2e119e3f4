//! What changed on disk, undo, comments on diffs, and the Files tree.

use lectern_files::index::{FileSuggestions, FolderEntry};
use lectern_files::snapshot::ChangedFile;
use lectern_text::diff::DiffRow;

use crate::changes::{
    ChangeList, ChangeScope, ChangingTurn, CommentedLines, DiffRequest, DiffShape, FirstChange,
    LineComment, UndoPreview, UndoReport, UndoTarget,
};
use crate::session::SessionId;
use crate::transcript::BlockId;

commands! {
    changed_files(session: SessionId, scope: ChangeScope) -> Vec<ChangedFile>;
    /// Like `changed_files`, for reading their diffs.
    open_changes(session: SessionId, scope: ChangeScope) -> ChangeList;
    changing_turns(session: SessionId) -> Vec<ChangingTurn>;
    diff_shapes(list: u32, diffs: Vec<DiffRequest>) -> Vec<DiffShape>;
    diff_rows(list: u32, diff: DiffRequest, from: u32, count: u32) -> Vec<DiffRow>;

    can_undo(session: SessionId, block: BlockId) -> bool;
    /// Changes nothing. It is refused while a turn runs in the root.
    preview_undo(session: SessionId, target: UndoTarget) -> UndoPreview;
    confirm_undo(preview: u32, paths: Vec<String>) -> UndoReport;

    /// This and the next three give the comments that still wait.
    line_comments(session: SessionId) -> Vec<LineComment>;
    add_line_comment(session: SessionId, lines: CommentedLines, text: String) -> Vec<LineComment>;
    remove_line_comments(session: SessionId, ids: Vec<u32>) -> Vec<LineComment>;
    send_line_comments(session: SessionId) -> Vec<LineComment>;

    /// `folder` is from the root, which is itself empty.
    list_folder(session: SessionId, folder: String, with_ignored: bool) -> Vec<FolderEntry>;
    filter_files(session: SessionId, query: String) -> FileSuggestions;
    /// Of the files that the latest turn changed, the one written last, if that was after `since`.
    first_change(session: SessionId, since: f64) -> Option<FirstChange>;
}
