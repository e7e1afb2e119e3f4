//! The submodules of a checkout.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use crate::error::Result;
use crate::run::{Git, fields, path, split, text};

/// The mode of a submodule's entry in a tree or the index.
pub const MODE: &str = "160000";

pub struct Submodule {
    pub name: String,
    /// From the top of the checkout that holds it.
    pub path: PathBuf,
}

impl Submodule {
    /// One of its keys in git's configuration.
    pub fn key(&self, name: &str) -> String {
        format!("submodule.{}.{name}", self.name)
    }

    /// Its folder in a checkout, unless that is missing or lies beyond a symlink.
    pub fn folder_in(&self, top: &Git) -> Option<PathBuf> {
        let folder = top.folder.join(&self.path);
        (folder.is_dir() && folder.canonicalize().ok()? == folder).then_some(folder)
    }

    /// Git in it, if that checkout has it filled.
    pub fn open_in(&self, top: &Git) -> Option<Git> {
        let folder = self.folder_in(top).filter(|folder| folder.join(".git").exists())?;
        top.at(&folder).top().ok().filter(|git| git.folder == folder)
    }

    /// Whether it is not filled, and yet has files, which git then cannot see.
    pub fn has_stray_files(&self, top: &Git) -> bool {
        let files = self.folder_in(top).and_then(|folder| folder.read_dir().ok());
        files.is_some_and(|mut files| files.next().is_some()) && self.open_in(top).is_none()
    }
}

impl Git {
    /// Those that both `.gitmodules` and the index have. Call it at the top of a checkout.
    pub(crate) fn submodules(&self) -> Result<Vec<Submodule>> {
        if !self.folder.join(".gitmodules").is_file() {
            return Ok(Vec::new());
        }
        let keys = self.run(&["config", "-z", "--file=.gitmodules", "--list"])?;
        let declared = |entry| {
            let (key, value) = split(entry, b'\n');
            let name = text(key.strip_prefix(b"submodule.")?.strip_suffix(b".path")?);
            (stays_inside(name.as_ref()) && stays_inside(path(value))).then(|| (path(value), name))
        };
        let mut names: HashMap<_, _> = fields(&keys).filter_map(declared).collect();
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let list = ["--literal-pathspecs", "ls-files", "-z", "--stage", "--"].map(OsStr::new);
        let list: Vec<_> = list.into_iter().chain(names.keys().map(|it| it.as_os_str())).collect();
        let entries = self.run(&list)?;
        let links = fields(&entries).filter(|entry| entry.starts_with(MODE.as_bytes()));
        let links = links.map(|entry| path(split(entry, b'\t').1).to_owned());
        Ok(links.filter_map(|path| Some(Submodule { name: names.remove(&*path)?, path })).collect())
    }
}

fn stays_inside(path: &Path) -> bool {
    let mut parts = path.components().peekable();
    parts.peek().is_some() && parts.all(|part| matches!(part, Component::Normal(_)))
}
