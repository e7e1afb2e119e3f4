//! Runs git in one checkout, with its real index or a scratch copy of it.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Seek, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Output;

use tempfile::TempDir;

use super::{Result, WorktreeError, failed_at};

pub struct Git {
    pub folder: PathBuf,
    scratch: Option<TempDir>,
}

impl Git {
    pub fn at_top_of(folder: &Path) -> Result<Self> {
        if !folder.is_dir() {
            return Err(WorktreeError(format!("The folder {} is gone.", folder.display())));
        }
        let inside = Self { folder: folder.to_owned(), scratch: None };
        Ok(Self { folder: inside.line(&["rev-parse", "--show-toplevel"])?.into(), scratch: None })
    }

    /// The same checkout with a copy of its index, so that what the user has staged stays so.
    pub fn with_scratch_index(&self) -> Result<Self> {
        let real = self.folder.join(self.line(&["rev-parse", "--git-path", "index"])?);
        let copy = || {
            let scratch = tempfile::tempdir()?;
            let (mut from, mut to) = (File::open(&real)?, File::create(index_in(&scratch))?);
            std::io::copy(&mut from, &mut to)?;
            // Git trusts an entry only if its file is older than the index.
            to.set_modified(from.metadata()?.modified()?)?;
            Ok(scratch)
        };
        Ok(Self { folder: self.folder.clone(), scratch: Some(copy().map_err(failed_at(&real))?) })
    }

    /// Whatever git's exit code, as long as it ran.
    pub fn output(&self, args: &[&str], input: &[u8]) -> Result<Output> {
        let mut git = crate::git::command(&self.folder);
        git.args(["-c", "user.name=Lectern", "-c", "user.email=lectern@localhost"]).args(args);
        git.envs(self.scratch.iter().map(|scratch| ("GIT_INDEX_FILE", index_in(scratch))));
        let mut run = || {
            // A file, since a pipe would fill while git waits for us to read.
            let mut stdin = tempfile::tempfile()?;
            stdin.write_all(input)?;
            stdin.rewind()?;
            git.stdin(stdin).output()
        };
        run().map_err(|error| WorktreeError(format!("Could not run git: {error}.")))
    }

    /// Gives what git prints, and fails if git does.
    pub fn feed(&self, args: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        let output = self.output(args, input)?;
        if output.status.success() { Ok(output.stdout) } else { Err(complaint(&output)) }
    }

    pub fn run(&self, args: &[&str]) -> Result<Vec<u8>> {
        self.feed(args, &[])
    }

    pub fn line(&self, args: &[&str]) -> Result<String> {
        Ok(text(&self.run(args)?).trim_end_matches('\n').to_owned())
    }

    /// The commit that `name` stands for, if any.
    pub fn commit(&self, name: &str) -> Option<String> {
        self.object(&format!("{name}^{{commit}}"))
    }

    pub fn object(&self, name: &str) -> Option<String> {
        self.line(&["rev-parse", "--verify", "--quiet", "--end-of-options", name]).ok()
    }
}

fn index_in(scratch: &TempDir) -> PathBuf {
    scratch.path().join("index")
}

pub fn complaint(output: &Output) -> WorktreeError {
    let said = text(&output.stderr);
    WorktreeError(format!("Git says: {}", said.trim().trim_start_matches("fatal: ")))
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The parts of what git prints with `-z`.
pub fn fields(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|field| !field.is_empty())
}

pub fn path(field: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(field))
}
