//! The one runner: git in a folder, with whatever settings and variables a job adds.

use std::ffi::{OsStr, OsString};
use std::io::{Seek, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;

use tempfile::TempDir;

use crate::error::{GitError, Result};

/// Each would turn git away from the folder that it is run in.
const REDIRECTIONS: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"];

/// Git in one folder. It takes no optional lock, starts no monitor and asks for no password on a
/// terminal. It is not `Debug`, since its environment holds secrets.
#[derive(Clone, Default)]
pub struct Git {
    pub(crate) folder: PathBuf,
    environment: Arc<[(String, String)]>,
    settings: Vec<(OsString, OsString)>,
    variables: Vec<(&'static str, OsString)>,
    /// Holds the index that stands in for the real one.
    pub(crate) scratch: Option<Arc<TempDir>>,
}

impl Git {
    /// `environment` is added to our own, and its `PATH` is where git is looked for.
    pub fn new(folder: impl Into<PathBuf>, environment: Vec<(String, String)>) -> Self {
        Self { folder: folder.into(), environment: environment.into(), ..Self::default() }
    }

    /// Git in another folder, with the same environment and nothing else.
    pub fn at(&self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), environment: self.environment.clone(), ..Self::default() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Git at the top of the checkout that this folder lies in.
    pub fn top(&self) -> Result<Self> {
        if !self.folder.is_dir() {
            return Err(GitError::Other(format!(
                "The folder {} is gone. Put it back, or choose \"Locate folder\".",
                self.folder.display()
            )));
        }
        Ok(self.at(self.printed_path(&["rev-parse", "--show-toplevel"])?))
    }

    /// As git prints it, such as "git version 2.39.5".
    pub fn version(&self) -> Result<String> {
        self.line(&["--version"])
    }

    /// The address of the remote `origin`, credentials included, where git and that remote exist.
    pub fn origin(&self) -> Option<String> {
        self.line(&["remote", "get-url", "origin"]).ok()
    }

    /// The commit that `name` stands for, if any.
    pub fn commit(&self, name: &str) -> Option<String> {
        self.object(&format!("{name}^{{commit}}"))
    }

    pub(crate) fn object(&self, name: &str) -> Option<String> {
        self.line(&["rev-parse", "--verify", "--quiet", "--end-of-options", name]).ok()
    }

    /// Where git keeps `name` for this checkout, such as its `index`.
    pub(crate) fn own_path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.folder.join(self.printed_path(&["rev-parse", "--git-path", name])?))
    }

    /// The folder that all of a repository's worktrees share.
    pub(crate) fn common_folder(&self) -> Result<PathBuf> {
        Ok(self.folder.join(self.printed_path(&["rev-parse", "--git-common-dir"])?))
    }

    pub(crate) fn setting(&self, key: &str) -> Option<String> {
        self.line(&["config", "--get", key]).ok()
    }

    /// Overrides a key of the configuration, for git and all that it starts.
    pub(crate) fn with_setting(mut self, key: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.settings.push((key.as_ref().into(), value.as_ref().into()));
        self
    }

    pub(crate) fn with_variable(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.variables.push((name, value.as_ref().into()));
        self
    }

    /// A partial clone then does without what it lacks.
    pub(crate) fn offline(self) -> Self {
        self.with_variable("GIT_NO_LAZY_FETCH", "1")
    }

    /// Lets it clone or fetch from a path that we chose, which git forbids for a submodule.
    pub(crate) fn allowing_paths(self) -> Self {
        self.with_setting("protocol.file.allow", "always").with_setting("protocol.version", "2")
    }

    /// Lets it read the objects of another repository, those of LFS too.
    pub(crate) fn borrowing_from(self, other: &Self) -> Result<Self> {
        let objects = other.own_path("objects")?;
        let objects = objects.to_string_lossy();
        // A colon would end the path, unless that is quoted.
        let objects = if objects.contains(':') { format!("{objects:?}") } else { objects.into() };
        Ok(self.with_variable("GIT_ALTERNATE_OBJECT_DIRECTORIES", objects))
    }

    /// One variable of the user's environment.
    pub(crate) fn variable(&self, name: &str) -> Option<String> {
        let given = self.environment.iter().rfind(|(given, _)| given == name);
        given.map(|it| it.1.clone()).or_else(|| std::env::var(name).ok())
    }

    /// Git, or a program that goes with it, in this folder and the user's environment.
    pub(crate) fn program(&self, name: &str) -> Command {
        let mut program = Command::new(name);
        program.current_dir(&self.folder).envs(self.environment.iter().cloned());
        program
    }

    pub(crate) fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut git = self.program("git");
        git.args(["--no-optional-locks", "-c", "core.fsmonitor=false"]);
        git.args(args).env("GIT_TERMINAL_PROMPT", "0");
        for name in REDIRECTIONS {
            git.env_remove(name);
        }
        git.envs(self.variables.iter().cloned());
        // Not `-c`, which cannot take a key with `=` in it. The user's own come first.
        let count = self.variable("GIT_CONFIG_COUNT");
        let first: usize = count.and_then(|count| count.parse().ok()).unwrap_or(0);
        for (number, (key, value)) in (first..).zip(&self.settings) {
            git.env(format!("GIT_CONFIG_KEY_{number}"), key);
            git.env(format!("GIT_CONFIG_VALUE_{number}"), value);
            git.env("GIT_CONFIG_COUNT", (number + 1).to_string());
        }
        git
    }

    /// Whatever git's exit code, as long as it ran. It runs no hook, since the agent may have
    /// written one. Those run only in work that the user asks for, through [`Self::watch`].
    pub(crate) fn output(&self, args: &[impl AsRef<OsStr>], input: &[u8]) -> Result<Output> {
        let run = || {
            let mut git = self.clone().with_setting("core.hooksPath", "/dev/null").command(args);
            if !input.is_empty() {
                // A file, since a pipe would fill while git waits for us to read.
                let mut stdin = tempfile::tempfile()?;
                stdin.write_all(input)?;
                stdin.rewind()?;
                git.stdin(stdin);
            }
            git.output()
        };
        run().map_err(GitError::not_run)
    }

    pub(crate) fn feed(&self, args: &[impl AsRef<OsStr>], input: &[u8]) -> Result<Vec<u8>> {
        let output = self.output(args, input)?;
        if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(GitError::said(&output.stderr))
        }
    }

    /// Gives what git prints, and fails if git does.
    pub(crate) fn run(&self, args: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        self.feed(args, &[])
    }

    pub(crate) fn line(&self, args: &[&str]) -> Result<String> {
        Ok(text(&self.run(args)?).trim_end_matches('\n').to_owned())
    }

    pub(crate) fn printed_path(&self, args: &[&str]) -> Result<PathBuf> {
        let printed = self.run(args)?;
        Ok(path(printed.strip_suffix(b"\n").unwrap_or(&printed)).into())
    }
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The parts of what git prints with `-z`.
pub fn fields(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|field| !field.is_empty())
}

/// Paths as git reads them with `-z`.
pub fn joined<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Vec<u8> {
    paths.into_iter().flat_map(|it| it.as_os_str().as_bytes().iter().chain(&[0])).copied().collect()
}

pub fn path(field: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(field))
}

/// What comes before the first `separator`, and what comes after it.
pub fn split(field: &[u8], separator: u8) -> (&[u8], &[u8]) {
    match field.iter().position(|&byte| byte == separator) {
        Some(at) => (&field[..at], &field[at + 1..]),
        None => (field, &[]),
    }
}
