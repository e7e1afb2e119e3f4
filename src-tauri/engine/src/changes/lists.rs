//! Lists of changed files: a turn's, the session's, or all that is uncommitted.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use lectern_config::blocking;
use lectern_files::snapshot::{ChangedFile, Comparison, History, SnapshotId, Span};
use lectern_model::{
    BlockId, BlockRef, ChangeList, ChangeScope, ChangingTurn, Code, Content, DiffRequest, Entry,
    LineOrigin, ListId, MAX_ATTEMPTS, Result, SessionId,
};
use lectern_store::Ledger;
use lru::LruCache;
use tokio::sync::OnceCell;

use super::diffs::{CACHED_DIFFS, FileDiff};
use super::patches::reported_files;
use super::{
    Tracker, Views, added, base, closing, ledger, patches, reviewing, settled, turns,
    with_snapshots,
};
use crate::hub::Engine;
use crate::indexes;

/// Older turns are opened from their blocks.
const LISTED_TURNS: usize = 100;
const LISTS_A_SESSION: usize = 4;

/// There is room for each of a group's attempts to have its list on show.
pub(super) type OpenLists = Views<Arc<OpenList>, { LISTS_A_SESSION * (MAX_ATTEMPTS + 1) }>;

pub(super) struct OpenList {
    pub session: SessionId,
    pub source: Source,
    /// For a turn's changes in an added folder: that, and the changes by their paths from there.
    pub added: Option<(String, Comparison)>,
    /// Read once a hunk's origin is asked for.
    pub history: OnceCell<Arc<History<LineOrigin>>>,
    pub diffs: Mutex<LruCache<DiffRequest, Arc<FileDiff>>>,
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

    pub fn comparison(&self) -> Result<&Comparison> {
        match self {
            Self::Snapshots(comparison) => Ok(comparison),
            Self::Reported(_) => Err(Code::BadRequest
                .because("These changes have no snapshot. Use git to see or revert them.")),
        }
    }
}

/// A session whose list is opened over and over pushes out only its own.
fn keep(lists: &mut OpenLists, list: Arc<OpenList>) -> ListId {
    let mut own = lists.kept.iter().filter(|(_, it)| it.session == list.session);
    if let Some(oldest) = own.nth(LISTS_A_SESSION - 1).map(|(id, _)| *id) {
        lists.kept.pop(&oldest);
    }
    // Their diffs hold whole files, and can be made again.
    for (_, idle) in lists.kept.iter().skip(MAX_ATTEMPTS) {
        if let Ok(mut diffs) = idle.diffs.try_lock() {
            diffs.clear();
        }
    }
    ListId(lists.keep(list))
}

pub(super) async fn open_list(engine: &Engine, id: ListId) -> Result<Arc<OpenList>> {
    engine.with(move |hub| hub.state::<Tracker>().lists.get(id.0)).await
}

pub async fn changed_files(
    engine: &Engine,
    session: SessionId,
    scope: ChangeScope,
) -> Result<Vec<ChangedFile>> {
    let (Some(mut source), turn) = source(engine, session, scope).await? else {
        return Ok(Vec::new());
    };
    added::place(engine, session, turn, &mut source).await?;
    Ok(source.files())
}

pub async fn open_changes(
    engine: &Engine,
    session: SessionId,
    scope: ChangeScope,
) -> Result<ChangeList> {
    // From here on the window hears when the disk changes.
    indexes::index_unless_gone(engine, session).await?;
    let (source, turn) = source(engine, session, scope).await?;
    let patches_only = matches!(source, Some(Source::Reported(_)));
    let mut source = source.unwrap_or(Source::Reported(Vec::new()));
    let added = added::place(engine, session, turn, &mut source).await?;
    let files = source.files();
    let diffs = Mutex::new(LruCache::new(CACHED_DIFFS));
    let list = Arc::new(OpenList { session, source, added, history: OnceCell::new(), diffs });
    let id = engine.with(move |hub| Ok(keep(&mut hub.state::<Tracker>().lists, list))).await?;
    let viewed = reviewing::viewed(engine, session, id).await?;
    let base = match scope {
        ChangeScope::Branch => Some(base::base_branch(engine, session).await?),
        _ => None,
    };
    Ok(ChangeList { id, files, turn, patches_only, base, viewed })
}

/// The latest first.
pub async fn changing_turns(engine: &Engine, session: SessionId) -> Result<Vec<ChangingTurn>> {
    engine
        .with(move |hub| {
            let (blocks, mut turns) = (ledger(hub, session)?.turns.clone(), Vec::new());
            for block in blocks.into_iter().rev().take(LISTED_TURNS) {
                let content = match hub.conversation(session)?.transcript.entry(block) {
                    Some(entry) => Some(entry.block.content.clone()),
                    // Without its files, which are not needed and can be lost.
                    None => {
                        let stored =
                            hub.store().unread(BlockRef { session, parent: None, id: block })?;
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
    engine: &Engine,
    id: SessionId,
    scope: ChangeScope,
) -> Result<(Option<Source>, Option<BlockId>)> {
    settled(engine, id).await?;
    let (root, ledger) =
        engine.with(move |hub| Ok((hub.root(id)?, ledger(hub, id)?.clone()))).await?;
    let Ledger { open, turns, first, last, trouble, .. } = ledger;
    let turn = match scope {
        ChangeScope::Turn { block } => Some(block),
        ChangeScope::Latest if open.is_empty() => turns.last().copied(),
        _ => None,
    };
    let source = match (scope, turn, open.back()) {
        (_, Some(block), _) => {
            let Entry { block, extras, .. } =
                engine.entry(BlockRef { session: id, parent: None, id: block }).await?;
            // An undo's snapshots can hold ignored files, which no diff may show.
            if !matches!(block.content, Content::TurnChanges { .. }) {
                return Err(Code::BadRequest.because("That block does not close a turn."));
            }
            Some(compare(engine, extras.span, root, extras.details.concat()).await?)
        }
        (ChangeScope::Latest, _, Some(running)) => {
            let span = closing::turn_so_far(engine, id, running).await?.map(|turn| turn.span);
            let diff = patches::reported_diff(engine, id).await?;
            Some(compare(engine, span, root, diff).await?)
        }
        (ChangeScope::Uncommitted, ..) => {
            let compared = with_snapshots(engine, move |store| Ok(store.uncommitted(&root)?));
            Some(Source::Snapshots(compared.await?))
        }
        (ChangeScope::Branch, ..) => {
            let base = base::base_branch(engine, id).await?;
            let git = engine.environment.git(&root).await;
            let compared = with_snapshots(engine, move |store| {
                Ok(store.since_commit(&root, &git.fork_point(&base)?)?)
            });
            Some(Source::Snapshots(compared.await?))
        }
        (ChangeScope::Session, ..) => match (first, trouble) {
            (None, Some(cause)) => return Err(Code::BadRequest.because(cause)),
            _ => until_now(engine, id, first).await?,
        },
        (ChangeScope::Against { other }, ..) => {
            let (old, new) = (whole_span(engine, other).await?, whole_span(engine, id).await?);
            let compared = with_snapshots(engine, move |store| Ok(store.compare_ends(&old, &new)?));
            Some(Source::Snapshots(compared.await?))
        }
        (ChangeScope::Since, _, None) => until_now(engine, id, last).await?,
        _ => None,
    };
    Ok((source, turn))
}

async fn until_now(
    engine: &Engine,
    id: SessionId,
    from: Option<SnapshotId>,
) -> Result<Option<Source>> {
    let Some(before) = from else { return Ok(None) };
    let span = span_until_now(engine, id, before).await?;
    with_snapshots(engine, move |store| Ok(Some(Source::Snapshots(store.compare(&span)?)))).await
}

/// From a session's first message until now.
async fn whole_span(engine: &Engine, id: SessionId) -> Result<Span> {
    settled(engine, id).await?;
    let Ledger { first, trouble, .. } = engine.with(move |hub| ledger(hub, id).cloned()).await?;
    let early = || "One of the two has not begun its first turn. Wait for that.".to_owned();
    let first = first.ok_or_else(|| Code::BadRequest.because(trouble.unwrap_or_else(early)))?;
    span_until_now(engine, id, first).await
}

async fn span_until_now(engine: &Engine, id: SessionId, before: SnapshotId) -> Result<Span> {
    let root = engine.with(move |hub| hub.root(id)).await?;
    let last = engine.with(move |hub| Ok(ledger(hub, id)?.last)).await?;
    // A removed worktree stays as its last turn left it.
    let after = match (last, blocking(move || Ok(root.is_dir())).await?) {
        (Some(last), false) => last,
        _ => turns::snapshot(engine, id).await?,
    };
    Ok(Span::between(before, after))
}

/// Without a span, Codex's own `diff` has to do.
async fn compare(
    engine: &Engine,
    span: Option<Span>,
    root: PathBuf,
    diff: String,
) -> Result<Source> {
    match span {
        Some(span) => {
            with_snapshots(engine, move |store| Ok(Source::Snapshots(store.compare(&span)?))).await
        }
        None => blocking(move || Ok(Source::Reported(reported_files(&root, &diff)))).await,
    }
}
