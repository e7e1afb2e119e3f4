//! What is uncommitted, as `git status` has it. Nothing is fetched, and no program runs that only
//! a repository's own configuration names, since the agent can write that of a nested one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::blobs::{Blobs, Committed};
use crate::error::Result;
use crate::run::{Git, fields, path, split, text};
use crate::submodule::{self, Submodule};

/// What `git lfs install --local` writes. These still run, or each touched file would be listed.
const LFS_FILTER: [&[u8]; 3] = [
    b"filter.lfs.clean\ngit-lfs clean -- %f",
    b"filter.lfs.process\ngit-lfs filter-process",
    b"filter.lfs.process\ngit-lfs filter-process --skip",
];

/// One repository's part of what is uncommitted. Its paths are from the folder that was asked of.
pub struct Status {
    pub(crate) git: Git,
    /// Those that may differ from `HEAD`: staged, unstaged and untracked.
    pub files: BTreeMap<PathBuf, Option<Committed>>,
    pub submodules: Vec<MovedSubmodule>,
}

/// A submodule that is new, gone, or at another commit than `HEAD` records.
pub struct MovedSubmodule {
    pub path: PathBuf,
    pub from: Option<String>,
    pub to: Option<String>,
}

impl Status {
    /// Starts reading its files as they were committed.
    pub fn blobs(&self) -> Result<Blobs> {
        Blobs::start(self.git.clone())
    }
}

impl Git {
    /// What is uncommitted under this folder: its repository's part, then each submodule's.
    pub fn status(&self) -> Result<Vec<Status>> {
        let (top, mut found) = (self.top()?, Vec::new());
        top.gather(&self.folder, "all", &mut found)?;
        Ok(found)
    }

    /// Adds what this checkout has under `root`. `untracked` is "all" or "no".
    fn gather(&self, root: &Path, untracked: &str, found: &mut Vec<Status>) -> Result<()> {
        let git = self.without_own_filters()?.offline();
        let mut submodules = git.submodules()?;
        submodules.retain(|it| git.folder.join(&it.path).starts_with(root));
        let submodules: Vec<_> = submodules.iter().map(|it| (it, git.ignored_of(it))).collect();

        let untracked = format!("--untracked-files={untracked}");
        // With "dirty" git stays out of the submodules, where it would run their filters.
        let options = ["--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=dirty"];
        let within = root.strip_prefix(&git.folder).ok().filter(|it| !it.as_os_str().is_empty());
        let args = ["--literal-pathspecs", "status", &untracked].into_iter().chain(options);
        let args = args.chain(["--"]).map(Path::new).chain(within);
        let printed = git.run(&args.collect::<Vec<_>>())?;

        let mut status = Status { git, files: BTreeMap::new(), submodules: Vec::new() };
        for record in fields(&printed).filter_map(Record::parse) {
            if !submodules.iter().any(|(it, ignored)| it.path == record.path && ignored == "all") {
                status.add(record, root);
            }
        }
        found.push(status);
        for (submodule, ignored) in submodules {
            match (submodule.open_in(self), &*ignored) {
                (None, _) | (_, "all" | "dirty") => {}
                (Some(inner), "untracked") => inner.gather(root, "no", found)?,
                (Some(inner), _) => inner.gather(root, "all", found)?,
            }
        }
        Ok(())
    }

    /// How much of a submodule the user wants left out: "all", "dirty", "untracked" or else none.
    fn ignored_of(&self, submodule: &Submodule) -> String {
        let key = submodule.key("ignore");
        let declared = || self.line(&["config", "--file=.gitmodules", "--get", &key]).ok();
        let general = || self.setting("diff.ignoreSubmodules");
        self.setting(&key).or_else(declared).or_else(general).unwrap_or_default()
    }

    pub(crate) fn without_own_filters(&self) -> Result<Self> {
        let listed = self.run(&["config", "-z", "--show-scope", "--list"])?;
        let listed: Vec<_> = fields(&listed).collect();
        let mut git = self.clone();
        for &[scope, entry] in listed.as_chunks().0 {
            let runs = entry.starts_with(b"filter.") || entry.starts_with(b"lfs.extension.");
            if runs && matches!(scope, b"local" | b"worktree") && !LFS_FILTER.contains(&entry) {
                git = git.with_setting(path(split(entry, b'\n').0), "");
            }
        }
        Ok(git)
    }
}

impl Status {
    fn add(&mut self, record: Record, root: &Path) {
        let Record { path: own, id, mode, working_mode } = record;
        let full = self.git.folder.join(own);
        let Some(path) = full.strip_prefix(root).ok().filter(|it| it.file_name().is_some()) else {
            return;
        };
        let (was_submodule, is_submodule) =
            (mode == submodule::MODE, working_mode == submodule::MODE);
        if is_submodule || (was_submodule && working_mode == ABSENT) {
            let to = match is_submodule {
                true if full.join(".git").exists() => self.git.at(&full).commit("HEAD"),
                true => self.git.object(&format!(":0:{}", own.display())),
                false => None,
            };
            let from = was_submodule.then_some(id);
            return self.submodules.push(MovedSubmodule { path: path.into(), from, to });
        }
        let mode_changed = mode != working_mode;
        let committed = (mode != ABSENT && !was_submodule).then(|| Committed {
            id,
            path: own.into(),
            mode,
            mode_changed,
        });
        // After `git rm --cached`, a file is listed twice.
        let known = self.files.entry(path.into()).or_default();
        *known = known.take().or(committed);
    }
}

/// The mode of what does not exist.
pub(crate) const ABSENT: &str = "000000";

/// One path of `git status --porcelain=v2`, with the id and the mode that `HEAD` has for it.
struct Record<'a> {
    path: &'a Path,
    id: String,
    mode: String,
    working_mode: String,
}

impl<'a> Record<'a> {
    fn parse(record: &'a [u8]) -> Option<Self> {
        // The columns of each. In a conflict, "ours" is what was committed.
        let (mode, id, working_mode, last) = match split(record, b' ') {
            (b"1", _) => (3, 6, 5, 8),
            (b"u", _) => (4, 8, 6, 10),
            (b"?", name) => {
                let (mode, working_mode) = (ABSENT.into(), String::new());
                return Some(Self { path: path(name), id: String::new(), mode, working_mode });
            }
            _ => return None,
        };
        let columns: Vec<_> = record.splitn(last + 1, |&byte| byte == b' ').collect();
        Some(Self {
            path: path(columns.get(last)?),
            id: text(columns[id]),
            mode: text(columns[mode]),
            working_mode: text(columns[working_mode]),
        })
    }
}
