//! Reads what a session could commit, and where.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lectern_files::label;
use lectern_files::snapshot::{
    Authorship, ChangedFile, ChangedFileForm, ChangedFileKind, Snapshots, Span,
};
use lectern_git::commit::{Change, PartKind, Pending, WholeReason};
use lectern_git::{Git, GitError};
use lectern_model::{
    BlockId, Code, CommitFile, CommitPart, CommitPlace, CommitView, CommitViewId, LineOrigin,
    Result, SessionId,
};
use lectern_text::diff::starts_collapsed;

use super::authors::{runs, share};
use super::{Committing, View};
use crate::hub::{Engine, Hub};
use crate::{changes, threads};

type Spans = Vec<(Span, Option<BlockId>)>;

pub async fn open_commit(
    engine: &Engine,
    session: SessionId,
    place: Option<CommitPlace>,
) -> Result<CommitView> {
    if let Some(place) = place {
        return open(engine, session, place).await;
    }
    changes::settled(engine, session).await?;
    if engine.with(move |hub| has_just_landed(hub, session)).await? {
        let place = CommitPlace { in_workspace: true, submodule: None };
        let view = open(engine, session, place).await?;
        if !view.files.is_empty() {
            return Ok(view);
        }
    }
    open(engine, session, CommitPlace::default()).await
}

/// Whether the session's work is in its workspace, and no turn has changed anything since.
fn has_just_landed(hub: &mut Hub, session: SessionId) -> Result<bool> {
    let last_turn = changes::ledger(hub, session)?.turns.last().copied();
    let landings = &hub.workspace(hub.session(session)?.workspace)?.landings;
    Ok(landings.iter().any(|it| it.session == session && Some(it.block) > last_turn))
}

async fn open(engine: &Engine, session: SessionId, place: CommitPlace) -> Result<CommitView> {
    let (id, has_worktree, workspace) = engine
        .with(move |hub| {
            let id = hub.state::<Committing>().last_id.next();
            hub.state::<Committing>().last_id = id;
            let session = hub.session(session)?;
            Ok((id, session.worktree.is_some(), hub.workspace(session.workspace)?.clone()))
        })
        .await?;
    let landed_by = |wanted: Option<SessionId>| -> Spans {
        let landings =
            workspace.landings.iter().filter(|it| wanted.is_none_or(|by| by == it.session));
        landings.map(|it| (it.span.clone(), None)).collect()
    };
    let in_workspace = has_worktree && place.in_workspace;
    let (root, own) = match in_workspace {
        true => (PathBuf::from(&workspace.path), landed_by(Some(session))),
        false => (
            threads::check_root(engine, session).await?,
            changes::turn_spans(engine, session).await?,
        ),
    };
    let landed = if has_worktree && !in_workspace { Vec::new() } else { landed_by(None) };
    let git = engine.environment.git(&root).await;

    let read = changes::with_snapshots(engine, move |store| {
        let root = root.canonicalize().unwrap_or(root);
        let busy = git.busy_submodules().map_err(|error| unreadable(&root, error))?;
        let is_chosen = |folder: &&PathBuf| place.submodule == Some(shown(&root, folder));
        let submodule = busy.iter().find(is_chosen);
        let git = submodule.map_or(git.clone(), |folder| git.at(folder));
        let view = View::read(store, id, session, root, git)?;
        let (root, top) = (&view.root, view.pending.top());
        let inner = busy.iter().filter(|it| it.starts_with(top) && *it != top);
        let strangers = view.pending.strangers.iter().map(|it| shown(root, &top.join(it)));
        let listed = CommitView {
            id,
            place: CommitPlace { in_workspace, submodule: submodule.map(|it| shown(root, it)) },
            base: view.pending.base.clone(),
            files: view.files(store, &own, &landed)?,
            submodules: inner.map(|it| shown(root, it)).collect(),
            strangers: strangers.collect(),
        };
        Ok((view, listed))
    });
    let (view, listed) = read.await?;
    // The one that is replaced is dropped here, since that deletes its folders.
    let keep = move |hub: &mut Hub| {
        let kept = &mut hub.state::<Committing>().view;
        let is_latest = kept.as_ref().is_none_or(|kept| kept.id < id);
        Ok(if is_latest { kept.replace(Arc::new(view)) } else { Some(Arc::new(view)) })
    };
    engine.with(keep).await.map(|_| listed)
}

fn unreadable(root: &Path, error: GitError) -> lectern_model::Error {
    if root.ancestors().any(|folder| folder.join(".git").exists()) {
        return error.into();
    }
    Code::BadRequest.because("This folder is not in a git repository. Run git init there first.")
}

impl View {
    fn read(
        store: &Snapshots,
        id: CommitViewId,
        session: SessionId,
        root: PathBuf,
        git: Git,
    ) -> Result<Self> {
        let pending = Pending::read(&git, &|file| store.is_denied(&root, file))?;
        Ok(Self { id, session, root, git, pending })
    }

    fn files(&self, store: &Snapshots, own: &Spans, landed: &Spans) -> Result<Vec<CommitFile>> {
        let origin = |&block: &_, authorship| LineOrigin { block, authorship };
        let (own, landed) = (store.history(own, origin)?, store.history(landed, origin)?);
        let file = |change: &Change| {
            let mut file = self.describe(change);
            let [own, landed] =
                [&own, &landed].map(|it| share(store, it, &self.root, &file.path, change));
            let (own, landed) = (own?, landed?);
            if own.has_doubt {
                file.authorship = Authorship::MaybeAnotherSession;
            }
            let parts = change.parts.iter().enumerate().map(|(at, part)| CommitPart {
                key: part.key.clone(),
                kind: part.kind,
                own: own.parts.get(at).cloned().unwrap_or_default(),
                landed: landed.parts.get(at).cloned().unwrap_or_default(),
                staged: runs(&part.staged),
            });
            Ok(CommitFile {
                file,
                parts: parts.collect(),
                whole: change.content.as_ref().err().copied(),
                conflict: change.conflict,
                is_required: change.is_required,
            })
        };
        self.pending.changes.iter().map(file).collect()
    }

    pub(super) fn describe(&self, change: &Change) -> ChangedFile {
        let shown = |file: &Path| shown(&self.root, &self.pending.top().join(file));
        let hunks = change.content.iter().flat_map(|edit| &edit.hunks);
        let added = hunks.clone().map(|it| (it.new_end - it.new_start) as u32).sum();
        let removed = hunks.map(|it| (it.old_end - it.old_start) as u32).sum();
        let [old, new] = change.modes();
        let kind = match (old, new) {
            _ if change.renamed_from().is_some() => ChangedFileKind::Renamed,
            (_, None) => ChangedFileKind::Deleted,
            (None, _) => ChangedFileKind::Created,
            _ if change.parts.iter().all(|it| it.kind == PartKind::Mode) => {
                ChangedFileKind::ModeChanged
            }
            _ => ChangedFileKind::Modified,
        };
        ChangedFile {
            path: shown(change.path()),
            renamed_from: change.renamed_from().map(|it| shown(it)),
            kind,
            form: match change.content {
                Ok(_) => ChangedFileForm::Text,
                Err(WholeReason::Symlink) => ChangedFileForm::Symlink,
                Err(_) => ChangedFileForm::Binary,
            },
            added,
            removed,
            modes: old.zip(new).filter(|(old, new)| old != new),
            not_restorable: None,
            authorship: Authorship::Unexplained,
            starts_collapsed: starts_collapsed(change.path(), added + removed),
        }
    }
}

/// From `root`, which can lie deep in its repository, as `git status` would print it there.
fn shown(root: &Path, file: &Path) -> String {
    let mut within = root.ancestors().enumerate().filter_map(|(up, folder)| {
        Some(format!("{}{}", "../".repeat(up), label(file.strip_prefix(folder).ok()?)))
    });
    within.next().unwrap_or_default()
}
