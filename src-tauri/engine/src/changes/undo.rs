//! Undo in two steps: a preview of exactly what it will do, then that and nothing else.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use lectern_files::snapshot::{LastUndo, Span, UndoPlan, UntouchedFile};
use lectern_model::{
    BlockId, BlockRef, Code, Content, Extras, Operation, OperationKind, Result, SessionId, UndoId,
    UndoPreview, UndoReport, UndoTarget,
};
use lectern_store::Ledger;
use lectern_text::diff::DiffHunk;

use super::listed::{self, Extent};
use super::lists::open_list;
use super::{FILES_IN_BLOCK, Tracker, added, edit_ledger, ledger, settled, with_snapshots};
use crate::hub::{Engine, Hub};
use crate::roots::{self, RootLock, Work};

pub(super) struct PlannedUndo {
    session: SessionId,
    /// The added folder that it writes in, if not the root.
    folder: Option<String>,
    /// Absent where no turn changed anything.
    plan: Option<UndoPlan>,
    is_redo: bool,
    hunk: Option<DiffHunk>,
}

/// False once its snapshots have been pruned, or if it never had any.
pub async fn can_undo(engine: &Engine, session: SessionId, block: BlockId) -> Result<bool> {
    let span = engine.entry(BlockRef { session, parent: None, id: block }).await?.extras.span;
    with_snapshots(engine, move |store| Ok(span.is_some_and(|span| store.keeps(&span)))).await
}

/// Changes nothing.
pub async fn preview_undo(
    engine: &Engine,
    session: SessionId,
    target: UndoTarget,
) -> Result<UndoPreview> {
    let list = match target {
        UndoTarget::Listed { list, .. } => Some(open_list(engine, list).await?),
        _ => None,
    };
    let folder = match target {
        UndoTarget::Block { block } | UndoTarget::Rest { block } => {
            engine.with(move |hub| added::folder_of(hub, session, block)).await?
        }
        _ => list.as_ref().and_then(|list| Some(list.added.as_ref()?.0.clone())),
    };
    let root = written_in(engine, session, &folder).await?;
    let (checked, searched) = (root.clone(), root.clone());
    engine.with(move |hub| roots::check_free(hub, &checked)).await?;
    settled(engine, session).await?;
    let wanted = target.clone();
    let (spans, is_redo) = engine.with(move |hub| spans_of(hub, session, &wanted)).await?;
    let planned = with_snapshots(engine, move |store| {
        let (mut spans, mut lines, mut more_lines) = (spans, Vec::new(), 0);
        let extent = match (target, list.filter(|list| list.session == session)) {
            (UndoTarget::Listed { path, hunk, redo, .. }, Some(list)) => {
                let (all, path) = match &list.added {
                    Some((folder, all)) => (all, path.replacen(&format!("{folder}/"), "", 1)),
                    None => (list.source.comparison()?, path),
                };
                let (span, extent) = listed::span_for(store, &root, all, &path, hunk, redo)?;
                spans.push(span);
                if let Some(hunk) = hunk {
                    (lines, more_lines) = listed::lines_of(store, all, &path, hunk)?;
                }
                extent
            }
            _ => Extent::All,
        };
        let (mut plan, hunk) = match (&extent, &spans[..]) {
            (_, []) => (None, None),
            (Extent::Hunk(path, hunk), [span]) => {
                (Some(store.plan_hunk_undo(&root, span, path, *hunk)?), Some(*hunk))
            }
            _ => (Some(store.plan_undo_all(&root, &spans)?), None),
        };
        if let (Extent::Files(paths), Some(plan)) = (&extent, &mut plan) {
            plan.files.retain(|file| paths.contains(&file.path));
            plan.untouched.retain(|file| paths.contains(&file.path));
            plan.gone.retain(|file| paths.contains(&file.path));
        }
        let mut preview = plan.as_ref().map_or_else(UndoPreview::default, |plan| UndoPreview {
            files: plan.files.clone(),
            untouched: plan.untouched.clone(),
            gone: plan.gone.clone(),
            lost: plan.lost.clone(),
            ..UndoPreview::default()
        });
        (preview.lines, preview.more_lines) = (lines, more_lines);
        for span in &spans {
            preview.head_moves.extend(store.head_moves(span)?);
        }
        Ok((Arc::new(PlannedUndo { session, folder, plan, is_redo, hunk }), preview))
    });
    let (planned, preview) = planned.await?;
    engine
        .with(move |hub| {
            let work = roots::work_in(hub, &searched).into_iter();
            let lines = work.filter_map(|(_, work)| match work {
                Work::Command(line) => Some(line),
                Work::Turn | Work::Setup | Work::Check | Work::Agent => None,
            });
            let live_commands = lines.collect();
            let id = UndoId(hub.state::<Tracker>().previews.keep(planned));
            Ok(UndoPreview { id, is_redo, live_commands, ..preview })
        })
        .await
}

/// Carries out a preview for those of its files that are in `paths`.
pub async fn confirm_undo(
    engine: &Engine,
    preview: UndoId,
    paths: Vec<String>,
) -> Result<UndoReport> {
    let (planned, lock) = engine
        .with(move |hub| {
            let planned = hub.state::<Tracker>().previews.get(preview.0)?;
            let session = planned.session;
            let root = planned.folder.clone().map_or(hub.root(session)?, PathBuf::from);
            let kind = if planned.is_redo { OperationKind::Redo } else { OperationKind::Undo };
            let lock = roots::begin(hub, Operation { session, kind }, &[root])?;
            hub.state::<Tracker>().previews.kept.pop(&preview.0);
            Ok((planned, lock))
        })
        .await?;
    let _lock = lock.granted().await;
    let PlannedUndo { session, is_redo, hunk, .. } = *planned;
    let folder = planned.folder.clone();
    note_undo(engine, session, folder.clone(), is_redo).await?;
    let applied = with_snapshots(engine, move |store| {
        let Some(plan) = &planned.plan else { return Ok(None) };
        let paths: HashSet<_> = paths.into_iter().collect();
        let shown = plan.files.iter().map(|file| file.path.clone());
        let selected: Vec<_> = shown.filter(|path| paths.contains(path)).collect();
        let mut outcome = store.apply(plan, &selected)?;
        outcome.untouched.extend(plan.untouched.iter().cloned());
        outcome.gone.extend(plan.gone.iter().cloned());
        Ok(Some(outcome))
    });
    let applied = applied.await;
    engine
        .with(move |hub| {
            edit_ledger(hub, session, |ledger| ledger.undoing = false)?;
            let Some(outcome) = applied? else { return Ok(UndoReport::default()) };
            let report = report(folder, outcome.undone, outcome.untouched, outcome.gone);
            let report = UndoReport { is_redo, ..report };
            record_undo(hub, session, report.clone(), outcome.redo, hunk)?;
            Ok(report)
        })
        .await
}

/// An added folder, or else the session's root.
async fn written_in(engine: &Engine, id: SessionId, folder: &Option<String>) -> Result<PathBuf> {
    match folder {
        Some(folder) => Ok(folder.into()),
        None => engine.with(move |hub| hub.root(id)).await,
    }
}

/// From here until its block is saved, the root's last undo is this one or none.
async fn note_undo(
    engine: &Engine,
    id: SessionId,
    folder: Option<String>,
    is_redo: bool,
) -> Result<()> {
    let root = written_in(engine, id, &folder).await?;
    with_snapshots(engine, move |store| Ok(store.forget_last_undo(&root)?)).await?;
    engine
        .with(move |hub| {
            edit_ledger(hub, id, |ledger| {
                (ledger.undoing, ledger.redoing, ledger.undoing_in) = (true, is_redo, folder);
            })?;
            hub.save();
            Ok(())
        })
        .await
}

/// Gives its block to an undo that Lectern's end left without one, finished or not.
pub(super) async fn report_cut_undo(engine: Engine, id: SessionId, lock: RootLock) -> Result<()> {
    let _lock = lock.granted().await;
    let Ledger { redoing: is_redo, undoing_in: folder, .. } =
        engine.with(move |hub| Ok(ledger(hub, id)?.clone())).await?;
    let root = written_in(&engine, id, &folder).await?;
    let cut = with_snapshots(&engine, move |store| {
        let Some(LastUndo { redo, finished }) = store.last_undo(&root)? else {
            return Ok(None);
        };
        let paths = store.compare(&redo)?.files.into_iter().map(|file| file.path);
        let report = report(folder, paths.collect(), Vec::new(), Vec::new());
        Ok(Some((UndoReport { is_redo, cut: !finished, ..report }, redo)))
    });
    let cut = cut.await;
    engine
        .with(move |hub| {
            edit_ledger(hub, id, |ledger| ledger.undoing = false)?;
            cut?.map_or(Ok(()), |(report, redo)| record_undo(hub, id, report, redo, None))
        })
        .await
}

/// The spans to reverse, oldest first, and whether that is a redo.
fn spans_of(hub: &mut Hub, id: SessionId, target: &UndoTarget) -> Result<(Vec<Span>, bool)> {
    use UndoTarget::*;
    let blocks = match *target {
        TurnsAfter { block } => {
            ledger(hub, id)?.turns.iter().copied().filter(|&turn| turn > block).collect()
        }
        Block { block } | Rest { block } => vec![block],
        Listed { redo, .. } => return Ok((Vec::new(), redo)),
    };
    let (mut spans, mut is_redo) = (Vec::new(), false);
    for block in blocks {
        let entry = hub.unread(BlockRef { session: id, parent: None, id: block })?.read()?;
        let none = || {
            Code::BadRequest.because(
                "That turn has no snapshot to go back to. Revert its files with git or by hand.",
            )
        };
        let span = entry.extras.span.ok_or_else(none)?;
        spans.push(match (target, entry.block.content) {
            (Rest { .. }, Content::Undo { report }) => {
                is_redo = report.is_redo;
                span.reversed()
            }
            (_, content) => {
                is_redo = matches!(content, Content::Undo { report } if !report.is_redo);
                span
            }
        });
    }
    Ok((spans, is_redo))
}

fn record_undo(
    hub: &mut Hub,
    id: SessionId,
    report: UndoReport,
    redo: Span,
    hunk: Option<DiffHunk>,
) -> Result<()> {
    if report.count > 0 {
        super::tell_agent(hub, id, for_the_agent(&report, hunk))?;
    }
    super::size::measure(hub, id, Some(redo.after));
    hub.edit_conversation(id, |conversation| {
        let block = conversation.transcript.reserve();
        let extras = Extras { span: Some(redo), ..Extras::default() };
        conversation.transcript.fill(block, Content::Undo { report }, extras);
    })?;
    hub.save_before_showing();
    Ok(())
}

fn report(
    folder: Option<String>,
    mut files: Vec<String>,
    mut untouched: Vec<UntouchedFile>,
    mut gone: Vec<UntouchedFile>,
) -> UndoReport {
    let [count, untouched_count, gone_count] =
        [files.len(), untouched.len(), gone.len()].map(|count| count as u32);
    files.truncate(FILES_IN_BLOCK);
    untouched.truncate(FILES_IN_BLOCK);
    gone.truncate(FILES_IN_BLOCK);
    let others = untouched.iter_mut().chain(&mut gone).map(|file| &mut file.path);
    for path in files.iter_mut().chain(others) {
        *path = added::placed(folder.as_deref(), path);
    }
    UndoReport {
        folder,
        files,
        count,
        untouched,
        untouched_count,
        gone,
        gone_count,
        ..UndoReport::default()
    }
}

fn for_the_agent(report: &UndoReport, hunk: Option<DiffHunk>) -> String {
    let what = match hunk {
        Some(_) if report.is_redo => "put back a change that they had undone in".to_owned(),
        Some(hunk) => format!("undid your change at line {} of", hunk.new_start.saturating_add(1)),
        None if report.is_redo && report.cut => {
            "began to put back the changes that they had undone in".to_owned()
        }
        None if report.is_redo => "put back the changes that they had undone in".to_owned(),
        None if report.cut => "began to undo your earlier changes to".to_owned(),
        None => "undid your earlier changes to".to_owned(),
    };
    let files: Vec<_> = report.files.iter().map(|path| format!("{path:?}")).collect();
    let rest = match report.count as usize - files.len() {
        0 => String::new(),
        more => format!(" and {more} more files"),
    };
    format!("The user {what} {}{rest}. Read a file again before you edit it.", files.join(", "))
}
