//! Undo in two steps: a preview of exactly what it will do, then that and nothing else.

use std::collections::HashSet;
use std::sync::Arc;

use lectern_files::snapshot::{HeadMove, LastUndo, Span, UndoFile, UndoPlan, UntouchedFile};
use lectern_text::diff::DiffHunk;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ledger::{FILES_IN_BLOCK, UndoReport};
use super::{Place, live_commands};
use crate::Lectern;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::transcript::{BlockId, Content, Extras};

/// The agent hears of this many undos at most, the latest.
const UNTOLD_LIMIT: usize = 20;

/// What to take back.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum UndoTarget {
    /// What a block records: a turn, or an undo, which is then redone.
    Block {
        block: BlockId,
    },
    /// Every turn that ended after this block. Edits made between them stay.
    TurnsAfter {
        block: BlockId,
    },
    /// Some of a turn's files. A move needs both of its paths.
    Files {
        block: BlockId,
        paths: Vec<String>,
    },
    Hunk {
        block: BlockId,
        path: String,
        hunk: DiffHunk,
    },
    /// The rest of an undo that was cut off.
    Rest {
        block: BlockId,
    },
}

/// What `confirm_undo` will do.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UndoPreview {
    pub id: u32,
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
}

pub(super) struct PlannedUndo {
    session: SessionId,
    /// Absent where no turn changed anything.
    plan: Option<UndoPlan>,
    is_redo: bool,
    hunk: Option<DiffHunk>,
}

impl Lectern {
    /// False once its snapshots have been pruned, or if it never had any.
    pub async fn can_undo(&self, session: SessionId, block: BlockId) -> Result<bool> {
        let span = self.with(move |hub| hub.top_entry(session, block)).await?.extras.span;
        self.with_snapshots(move |store| Ok(span.is_some_and(|span| store.keeps(&span)))).await
    }

    /// Changes nothing.
    pub async fn preview_undo(
        &self,
        session: SessionId,
        target: UndoTarget,
    ) -> Result<UndoPreview> {
        self.with(move |hub| hub.check_no_turn_runs(session)).await?;
        self.in_line(session).await?;
        let wanted = target.clone();
        let (spans, is_redo) = self.with(move |hub| hub.spans_of(session, &wanted)).await?;
        let root = self.with(move |hub| hub.root(session)).await?;
        let planned = self.with_snapshots(move |store| {
            let (mut plan, hunk) = match (&target, &spans[..]) {
                (_, []) => (None, None),
                (UndoTarget::Hunk { path, hunk, .. }, [span]) => {
                    (Some(store.plan_hunk_undo(&root, span, path, *hunk)?), Some(*hunk))
                }
                _ => (Some(store.plan_undo_all(&root, &spans)?), None),
            };
            if let (UndoTarget::Files { paths, .. }, Some(plan)) = (&target, &mut plan) {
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
            for span in &spans {
                preview.head_moves.extend(store.head_moves(span)?);
            }
            Ok((Arc::new(PlannedUndo { session, plan, is_redo, hunk }), preview))
        });
        let (planned, preview) = planned.await?;
        self.with(move |hub| {
            let neighbours = hub.neighbours(session)?.into_iter();
            let live_commands = neighbours.flat_map(|(_, other)| live_commands(other)).collect();
            let id = hub.changes.previews.keep(planned);
            Ok(UndoPreview { id, is_redo, live_commands, ..preview })
        })
        .await
    }

    /// Carries out a preview for those of its files that are in `paths`.
    pub async fn confirm_undo(&self, preview: u32, paths: Vec<String>) -> Result<UndoReport> {
        let (planned, place) = self
            .with(move |hub| {
                let planned = hub.changes.previews.get(preview)?;
                hub.check_no_turn_runs(planned.session)?;
                hub.changes.previews.kept.retain(|(id, _)| *id != preview);
                Ok((planned.clone(), hub.join_line(planned.session)?))
            })
            .await?;
        let _place = place.reached().await;
        let PlannedUndo { session, is_redo, hunk, .. } = *planned;
        self.note_undo(session, is_redo).await?;
        let applied = self.with_snapshots(move |store| {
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
        self.with(move |hub| {
            hub.edit_ledger(session, |ledger| ledger.undoing = false)?;
            let Some(outcome) = applied? else { return Ok(UndoReport::default()) };
            let report =
                UndoReport { is_redo, ..report(outcome.undone, outcome.untouched, outcome.gone) };
            hub.record_undo(session, report.clone(), outcome.redo, hunk)?;
            Ok(report)
        })
        .await
    }

    /// From here until its block is saved, the root's last undo is this one or none.
    async fn note_undo(&self, id: SessionId, is_redo: bool) -> Result<()> {
        let root = self.with(move |hub| hub.root(id)).await?;
        self.with_snapshots(move |store| Ok(store.forget_last_undo(&root)?)).await?;
        self.with(move |hub| {
            hub.edit_ledger(id, |ledger| (ledger.undoing, ledger.redoing) = (true, is_redo))?;
            hub.save();
            Ok(())
        })
        .await
    }

    /// Gives its block to an undo that Lectern's end left without one, finished or not.
    pub(super) async fn report_cut_undo(self, id: SessionId, place: Place) -> Result<()> {
        let _place = place.reached().await;
        let (root, is_redo) =
            self.with(move |hub| Ok((hub.root(id)?, hub.ledger(id)?.redoing))).await?;
        let cut = self.with_snapshots(move |store| {
            let Some(LastUndo { redo, finished }) = store.last_undo(&root)? else {
                return Ok(None);
            };
            let paths = store.compare(&redo)?.files.into_iter().map(|file| file.path);
            let report = report(paths.collect(), Vec::new(), Vec::new());
            Ok(Some((UndoReport { is_redo, cut: !finished, ..report }, redo)))
        });
        let cut = cut.await;
        self.with(move |hub| {
            hub.edit_ledger(id, |ledger| ledger.undoing = false)?;
            cut?.map_or(Ok(()), |(report, redo)| hub.record_undo(id, report, redo, None))
        })
        .await
    }
}

impl Hub {
    fn check_no_turn_runs(&self, id: SessionId) -> Result<()> {
        if self.neighbours(id)?.iter().any(|(_, conversation)| conversation.turn.is_some()) {
            let message = "A turn is running in this folder. Wait for it to end, or stop it.";
            return Err(Code::BadRequest.because(message));
        }
        Ok(())
    }

    /// The spans to reverse, oldest first, and whether that is a redo.
    fn spans_of(&mut self, id: SessionId, target: &UndoTarget) -> Result<(Vec<Span>, bool)> {
        use UndoTarget::*;
        let blocks = match *target {
            TurnsAfter { block } => {
                self.ledger(id)?.turns.iter().copied().filter(|&turn| turn > block).collect()
            }
            Block { block } | Files { block, .. } | Hunk { block, .. } | Rest { block } => {
                vec![block]
            }
        };
        let (mut spans, mut is_redo) = (Vec::new(), false);
        for block in blocks {
            let entry = self.top_entry(id, block)?;
            let none = || {
                Code::BadRequest.because("That turn has no snapshot to go back to. Revert its files with git or by hand.")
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
        &mut self,
        id: SessionId,
        report: UndoReport,
        redo: Span,
        hunk: Option<DiffHunk>,
    ) -> Result<()> {
        self.converse(id, |conversation| {
            let untold = &mut conversation.notes.changes.untold;
            untold.extend((report.count > 0).then(|| for_the_agent(&report, hunk)));
            untold.drain(..untold.len().saturating_sub(UNTOLD_LIMIT));
            let block = conversation.transcript.reserve();
            let extras = Extras { span: Some(redo), ..Extras::default() };
            conversation.transcript.fill(block, Content::Undo { report }, extras);
        })?;
        self.save();
        Ok(())
    }
}

fn report(
    mut files: Vec<String>,
    mut untouched: Vec<UntouchedFile>,
    mut gone: Vec<UntouchedFile>,
) -> UndoReport {
    let [count, untouched_count, gone_count] =
        [files.len(), untouched.len(), gone.len()].map(|count| count as u32);
    files.truncate(FILES_IN_BLOCK);
    untouched.truncate(FILES_IN_BLOCK);
    gone.truncate(FILES_IN_BLOCK);
    UndoReport {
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
