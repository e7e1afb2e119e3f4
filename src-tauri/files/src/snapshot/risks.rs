//! Where an undo could destroy the only copy of something. Such files start deselected.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use lectern_text::diff::is_binary;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::difference::Difference;
use super::disk::is_gone;
use super::losses::Losses;
use super::objects::Objects;
use super::plan::{Stage, Step};
use super::tree::{Entry, label};
use super::writing::Placed;
use super::{Authorship, Result, Snapshots};

/// Why a file starts deselected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum UndoRisk {
    /// It may hold all that is left of something that cannot come back, as an archive does.
    OnlyCopy,
    /// Its change may be that of a stash which has been dropped.
    Stash,
    /// It moved with a repository, whose `.git` cannot move back.
    Repository,
    /// A checkout changed it too, and the two changes cannot be told apart.
    Checkout,
    /// It is an ignored file, which a running program or the user may have written.
    Ignored,
}

#[derive(Default)]
pub(super) struct Risks {
    pub losses: Losses,
    /// Each holds for all that is under its path.
    places: HashMap<PathBuf, UndoRisk>,
    ignored: BTreeSet<PathBuf>,
}

impl Risks {
    pub fn find(store: &Snapshots, root: &Path, history: &[Stage]) -> Self {
        let (mut risks, mut unstashed) = (Self::default(), HashMap::new());
        let (git, mut all_moved) = (&store.git, Vec::new());
        for Stage { span, before, all } in history {
            risks.mark(before.git.tangled.iter().map(PathBuf::from), UndoRisk::Checkout);
            for repository in &before.git.repositories {
                let key = (&repository.folder, &repository.stashes);
                let paths = unstashed.entry(key).or_insert_with(|| repository.unstashed(git, root));
                let is_changed =
                    |path: &PathBuf| all.binary_search_by(|it| it.path.cmp(path)).is_ok();
                // A file that came out of a stash may have a new name by now.
                let is_astray = |path: &PathBuf| !is_changed(path) && is_gone(root, path);
                let any_astray = paths.iter().flatten().any(is_astray);
                let suspects = all.iter().filter(|it| match &*paths {
                    Some(paths) => paths.contains(&it.path) || (any_astray && it.old.is_none()),
                    None => it.new.is_some() && it.path.starts_with(&repository.folder),
                });
                let suspects = suspects.filter(|it| !it.implied).map(|it| it.path.clone());
                risks.mark(
                    suspects.filter(|it| !span.patched.contains(&label(it))),
                    UndoRisk::Stash,
                );
            }
            let moved = moved_repositories(all);
            all_moved.extend_from_slice(&moved);
            risks.mark(moved, UndoRisk::Repository);
            let unlisted = all.iter().filter(|it| !it.implied && !it.is_listed());
            risks.ignored.extend(unlisted.map(|it| it.path.clone()));
        }
        Self { losses: Losses::find(store, root, history, &all_moved), ..risks }
    }

    fn mark(&mut self, paths: impl IntoIterator<Item = PathBuf>, risk: UndoRisk) {
        self.places.extend(paths.into_iter().map(|path| (path, risk)));
    }

    /// The risk of one of `steps`.
    pub fn of(
        &self,
        objects: &Objects,
        steps: &BTreeMap<PathBuf, Step>,
        (path, Step { from, to, source, .. }): Placed,
        authorship: Authorship,
    ) -> Result<Option<UndoRisk>> {
        // A moved file must not go while its source stays away.
        let mut places = path.ancestors().chain(source.iter().flat_map(|it| it.ancestors()));
        if let Some(&risk) = places.find_map(|place| self.places.get(place)) {
            return Ok(Some(risk));
        }
        let Some(blob) = from.and_then(|from| from.blob()) else { return Ok(None) };
        if to.is_some() && self.ignored.contains(path) {
            return Ok(Some(UndoRisk::Ignored));
        }
        let moves_back = source.as_ref().and_then(|it| steps.get(it)?.to?.blob()) == Some(blob);
        let Losses { certain, possible } = &self.losses;
        let is_suspect = match to {
            _ if moves_back || (certain.is_empty() && possible.is_empty()) => false,
            None if !certain.is_empty() => true,
            // An archive is new, or may have been written over an older one.
            _ => authorship != Authorship::Patch && is_binary(&objects.get(&blob)?),
        };
        Ok(is_suspect.then_some(UndoRisk::OnlyCopy))
    }
}

/// If a `.git` left one folder and one came to another: those folders, and the list of submodules.
fn moved_repositories(all: &[Difference]) -> Vec<PathBuf> {
    let folders = |side: fn(&Difference) -> Option<Entry>| -> Vec<PathBuf> {
        let found = all.iter().filter(|it| it.path.ends_with(".git") && side(it).is_none());
        found.filter_map(|it| Some(it.path.parent()?.into())).collect()
    };
    let (left, came) = (folders(|it| it.new), folders(|it| it.old));
    if left.is_empty() || came.is_empty() {
        return Vec::new();
    }
    [left, came, vec![".gitmodules".into()]].concat()
}
