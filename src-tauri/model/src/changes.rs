//! What a turn changed on disk, its diffs, comments on them, and undo.

use lectern_files::preview::ImageUrl;
use lectern_files::snapshot::{Authorship, ChangedFile, HeadMove, UndoFile, UntouchedFile};
use lectern_text::diff::{DiffHunk, DiffLine, DiffOptions};
use lectern_text::markdown::fenced;
use lectern_text::mentions::mention;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ids::{BlockId, ListId, SessionId, UndoId};

/// The block that closes a turn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TurnChanges {
    /// The start of the turn's message.
    pub title: Option<String>,
    /// The first of `count`.
    pub files: Vec<ChangedFile>,
    pub count: u32,
    pub added: u32,
    pub removed: u32,
    /// Another session was running in the root.
    pub shared: bool,
    /// Lectern ended during the turn, so this reaches to its next launch.
    pub late: bool,
    /// There is no snapshot: this is Codex's own diff, which knows only its patches.
    pub patches_only: bool,
    #[serde(default)]
    pub checkout: Option<Checkout>,
    /// The added folder that these files are in, if not the root. Their paths are then absolute.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub folder: Option<String>,
}

/// Where `HEAD` moved in a turn, and the files that git changed for that, which undo leaves alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Checkout {
    pub moves: Vec<HeadMove>,
    /// The first of `count`.
    pub files: Vec<ChangedFile>,
    pub count: u32,
}

/// The block that records an undo or a redo.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UndoReport {
    pub is_redo: bool,
    /// Lectern ended in the middle, so only some of the files may have changed.
    pub cut: bool,
    /// The first of `count`.
    pub files: Vec<String>,
    pub count: u32,
    /// The first of `untouched_count`.
    pub untouched: Vec<UntouchedFile>,
    pub untouched_count: u32,
    /// The first of `gone_count` files that are not there, and did not come back.
    #[serde(default)]
    pub gone: Vec<UntouchedFile>,
    #[serde(default)]
    pub gone_count: u32,
    /// The added folder that these files are in, if not the root. Their paths are then absolute.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub folder: Option<String>,
}

/// Which changes to list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ChangeScope {
    /// The running turn so far, or else the last that changed anything.
    Latest,
    /// The turn that this block closes.
    Turn {
        block: BlockId,
    },
    /// From the end of the last turn until now.
    Since,
    /// From the first message until now.
    Session,
    Uncommitted,
    /// From where the branch left its base branch until now, committed or not.
    Branch,
    /// From another session's files to this one's, among those that either has changed.
    Against {
        other: SessionId,
    },
}

/// Changed files whose diffs can be read, by `id`, until a few more lists have been opened.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChangeList {
    pub id: ListId,
    pub files: Vec<ChangedFile>,
    /// The closing block, where these are one finished turn's changes.
    pub turn: Option<BlockId>,
    /// This is Codex's own diff, and cannot be undone.
    pub patches_only: bool,
    /// The base branch, where the files are compared with that.
    pub base: Option<String>,
    /// The paths of the files that are marked as viewed, and have not changed since.
    pub viewed: Vec<String>,
}

/// A turn that changed something.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ChangingTurn {
    pub block: BlockId,
    pub title: Option<String>,
    pub count: u32,
}

/// The turn that made a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct LineOrigin {
    /// Its closing block, which a running turn lacks.
    pub block: Option<BlockId>,
    pub authorship: Authorship,
}

/// One file's diff, as the user has arranged it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct DiffRequest {
    pub path: String,
    pub options: DiffOptions,
    /// The parts of gaps that were opened, each a start and an end.
    pub expanded: Vec<(u32, u32)>,
}

/// What it takes to lay a diff out without its rows.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DiffShape {
    pub rows: u32,
    pub hunks: Vec<DiffHunk>,
    /// The first row of each hunk.
    pub hunk_rows: Vec<u32>,
}

/// Who wrote a hunk.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct HunkOrigins {
    pub hunk: DiffHunk,
    /// Each once. Nothing stands for lines that came before or between the turns.
    pub turns: Vec<Option<LineOrigin>>,
}

/// A changed image, for each side that has it.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ImageSides {
    pub before: Option<ImageUrl>,
    pub after: Option<ImageUrl>,
}

/// What to take back.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum UndoTarget {
    /// What a block records: a turn, or an undo, which is then redone.
    Block { block: BlockId },
    /// Every turn that ended after this block. Edits made between them stay.
    TurnsAfter { block: BlockId },
    /// A file of an open list, or one of its hunks. With `redo`, the change is made again instead.
    Listed { list: ListId, path: String, hunk: Option<DiffHunk>, redo: bool },
    /// The rest of an undo that was cut off.
    Rest { block: BlockId },
}

/// What `confirm_undo` will do.
#[derive(Debug, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UndoPreview {
    pub id: UndoId,
    pub is_redo: bool,
    pub files: Vec<UndoFile>,
    pub untouched: Vec<UntouchedFile>,
    /// The files that are not there, and cannot be brought back.
    pub gone: Vec<UntouchedFile>,
    /// What the files whose risk is `onlyCopy` may hold.
    pub lost: Vec<String>,
    /// Where `HEAD` moved in these turns. It stays there, with what git checked out.
    pub head_moves: Vec<HeadMove>,
    /// Commands that still run in the root, and may write again.
    pub live_commands: Vec<String>,
    /// A hunk as its diff shows it, with some context, and without the last `more_lines`.
    pub lines: Vec<DiffLine>,
    pub more_lines: u32,
}

/// Lines of a diff, counted from 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CommentedLines {
    pub path: String,
    pub start_line: u32,
    pub end_line: u32,
    /// They are all gone from the file, and numbered as they were before.
    pub removed: bool,
    /// The first of them, since the same numbers can mean other lines in another version.
    #[serde(default)]
    pub quote: Vec<String>,
}

/// A comment that has not been sent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct LineComment {
    pub id: u32,
    pub lines: CommentedLines,
    pub text: String,
}

impl LineComment {
    pub fn in_words(&self) -> String {
        let CommentedLines { path, start_line, end_line, removed, quote } = &self.lines;
        let end = if end_line > start_line { format!("-L{end_line}") } else { String::new() };
        let side = if *removed { " (removed lines, numbered as before the change)" } else { "" };
        let quote = fenced("", &quote.join("\n"));
        let gap = if quote.is_empty() { "" } else { "\n" };
        format!("{}#L{start_line}{end}{side}\n{quote}{gap}{}", mention(path), self.text)
    }
}

/// Where a turn's change to a file begins.
#[derive(Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct FirstChange {
    pub path: String,
    pub line: Option<u32>,
}

impl Checkout {
    /// Whether it gets a block in a turn that changed no file itself. A mere commit does not.
    pub fn is_notable(&self) -> bool {
        self.count > 0 || self.moves.iter().any(|it| it.from.branch != it.to.branch)
    }
}
