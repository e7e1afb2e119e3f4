//! Lists of changed files: a turn's, the session's, or all that is uncommitted.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use lectern_files::snapshot::{ChangedFile, Comparison, SnapshotId, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Ledger;
use super::diffs::DiffCache;
use super::patches::reported_files;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::transcript::{BlockId, BlockRef, Content, Entry};
use crate::{Lectern, blocking};

/// Older turns are opened from their blocks.
const LISTED_TURNS: usize = 100;

/// Which changes to list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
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
}

/// Changed files whose diffs can be read, by `id`, until a few more lists have been opened.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChangeList {
    pub id: u32,
    pub files: Vec<ChangedFile>,
    /// The closing block, where these are one finished turn's changes.
    pub turn: Option<BlockId>,
    /// This is Codex's own diff, and cannot be undone.
    pub patches_only: bool,
}

/// A turn that changed something.
#[derive(Debug, Serialize, TS)]
pub struct ChangingTurn {
    pub block: BlockId,
    pub title: Option<String>,
    pub count: u32,
}

pub(super) struct OpenList {
    pub source: Source,
    pub diffs: Mutex<DiffCache>,
}

pub(super) enum Source {
    Snapshots(Comparison),
    /// Each file with its hunks.
    Reported(Vec<(ChangedFile, String)>),
}

impl Source {
    pub fn files(&self) -> Vec<ChangedFile> {
        match self {
            Self::Snapshots(comparison) => comparison.files.clone(),
            Self::Reported(files) => files.iter().map(|(file, _)| file.clone()).collect(),
        }
    }
}

impl Lectern {
    pub async fn changed_files(
        &self,
        session: SessionId,
        scope: ChangeScope,
    ) -> Result<Vec<ChangedFile>> {
        Ok(self.source(session, scope).await?.0.map_or_else(Vec::new, |source| source.files()))
    }

    pub async fn open_changes(&self, session: SessionId, scope: ChangeScope) -> Result<ChangeList> {
        // From here on the window hears when the disk changes.
        self.index(session).await?;
        let (source, turn) = self.source(session, scope).await?;
        let patches_only = matches!(source, Some(Source::Reported(_)));
        let source = source.unwrap_or(Source::Reported(Vec::new()));
        let files = source.files();
        let list = Arc::new(OpenList { source, diffs: Mutex::default() });
        let id = self.with(move |hub| Ok(hub.changes.lists.keep(list))).await?;
        Ok(ChangeList { id, files, turn, patches_only })
    }

    /// The latest first.
    pub async fn changing_turns(&self, session: SessionId) -> Result<Vec<ChangingTurn>> {
        self.with(move |hub| {
            let (blocks, mut turns) = (hub.ledger(session)?.turns.clone(), Vec::new());
            for block in blocks.into_iter().rev().take(LISTED_TURNS) {
                let content = match hub.conversation(session)?.transcript.entry(block) {
                    Some(entry) => Some(entry.block.content.clone()),
                    // Without its files, which are not needed and can be lost.
                    None => {
                        let stored =
                            hub.store.unread(BlockRef { session, parent: None, id: block })?;
                        stored.map(|unread| unread.block.content)
                    }
                };
                if let Some(Content::TurnChanges { changes }) = content {
                    turns.push(ChangingTurn { block, title: changes.title, count: changes.count });
                }
            }
            Ok(turns)
        })
        .await
    }

    /// A scope's changes, unless it has not begun, and its closing block if it has one.
    pub(super) async fn source(
        &self,
        id: SessionId,
        scope: ChangeScope,
    ) -> Result<(Option<Source>, Option<BlockId>)> {
        // Behind any closing snapshot, and in nobody's way.
        self.in_line(id).await?;
        let (root, ledger) =
            self.with(move |hub| Ok((hub.root(id)?, hub.ledger(id)?.clone()))).await?;
        let Ledger { open, turns, first, last, trouble, .. } = ledger;
        let turn = match scope {
            ChangeScope::Turn { block } => Some(block),
            ChangeScope::Latest if open.is_empty() => turns.last().copied(),
            _ => None,
        };
        let source = match (scope, turn, open.back()) {
            (_, Some(block), _) => {
                let Entry { block, extras, .. } =
                    self.with(move |hub| hub.top_entry(id, block)).await?;
                // An undo's snapshots can hold ignored files, which no diff may show.
                if !matches!(block.content, Content::TurnChanges { .. }) {
                    return Err(Code::BadRequest.because("That block does not close a turn."));
                }
                Some(self.compare(extras.span, root, extras.details.concat()).await?)
            }
            (ChangeScope::Latest, _, Some(running)) => {
                let span = self.turn_so_far(id, running).await?.map(|turn| turn.span);
                let diff = self.with(move |hub| hub.reported_diff(id)).await?;
                Some(self.compare(span, root, diff).await?)
            }
            (ChangeScope::Uncommitted, ..) => {
                let compared = self.with_snapshots(move |store| Ok(store.uncommitted(&root)?));
                Some(Source::Snapshots(compared.await?))
            }
            (ChangeScope::Session, ..) => match (first, trouble) {
                (None, Some(cause)) => return Err(Code::BadRequest.because(cause)),
                _ => self.until_now(id, first).await?,
            },
            (ChangeScope::Since, _, None) => self.until_now(id, last).await?,
            _ => None,
        };
        Ok((source, turn))
    }

    async fn until_now(&self, id: SessionId, from: Option<SnapshotId>) -> Result<Option<Source>> {
        let Some(before) = from else { return Ok(None) };
        let after = self.snapshot(id).await?;
        let span = Span::between(before, after);
        self.with_snapshots(move |store| Ok(Some(Source::Snapshots(store.compare(&span)?)))).await
    }

    /// Without a span, Codex's own `diff` has to do.
    async fn compare(&self, span: Option<Span>, root: PathBuf, diff: String) -> Result<Source> {
        match span {
            Some(span) => {
                self.with_snapshots(move |store| Ok(Source::Snapshots(store.compare(&span)?))).await
            }
            None => blocking(move || Ok(Source::Reported(reported_files(&root, &diff)))).await,
        }
    }
}

impl Hub {
    pub(super) fn top_entry(&mut self, session: SessionId, id: BlockId) -> Result<Entry> {
        self.entry(BlockRef { session, parent: None, id })
    }
}
