//! Runs git in one checkout, with its real index or a scratch copy of it.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::{IsCancelled, Result, WorktreeError, check, failed_at};

const CANCEL_POLL: Duration = Duration::from_millis(10);

pub struct Git {
    pub folder: PathBuf,
    scratch: Option<TempDir>,
}

impl Git {
    pub fn at_top_of(folder: &Path) -> Result<Self> {
        if !folder.is_dir() {
            return Err(WorktreeError(format!(
                "The folder {} is gone. Put it back, or choose \"Locate folder\".",
                folder.display()
            )));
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

    fn command(&self, args: &[&str]) -> Command {
        let mut git = crate::git::command(&self.folder);
        git.args(["-c", "user.name=Lectern", "-c", "user.email=lectern@localhost"]).args(args);
        git.envs(self.scratch.iter().map(|scratch| ("GIT_INDEX_FILE", index_in(scratch))));
        git
    }

    /// Whatever git's exit code, as long as it ran.
    pub fn output(&self, args: &[&str], input: &[u8]) -> Result<Output> {
        let run = || {
            // A file, since a pipe would fill while git waits for us to read.
            let mut stdin = tempfile::tempfile()?;
            stdin.write_all(input)?;
            stdin.rewind()?;
            self.command(args).stdin(stdin).output()
        };
        run().map_err(not_run)
    }

    /// Cancelling ends git with its filters and hooks, by a signal that lets it drop its locks.
    pub fn run_unless(&self, is_cancelled: IsCancelled, args: &[&str]) -> Result<()> {
        let run = || {
            let mut said = tempfile::tempfile()?;
            let mut git = self.command(args);
            git.process_group(0).stdin(Stdio::null()).stdout(Stdio::null());
            let mut git = git.stderr(said.try_clone()?).spawn()?;
            while git.try_wait()?.is_none() {
                if is_cancelled() {
                    let group = Pid::from_raw(git.id() as i32);
                    killpg(group, Signal::SIGTERM)?;
                    // One that asked the terminal for a password has been stopped.
                    killpg(group, Signal::SIGCONT).ok();
                    break;
                }
                std::thread::sleep(CANCEL_POLL);
            }
            let (status, mut stderr) = (git.wait()?, Vec::new());
            said.rewind()?;
            said.read_to_end(&mut stderr)?;
            Ok(Output { status, stdout: Vec::new(), stderr })
        };
        let output = run().map_err(not_run)?;
        check(is_cancelled)?;
        if output.status.success() { Ok(()) } else { Err(complaint(&output)) }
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

fn not_run(error: std::io::Error) -> WorktreeError {
    WorktreeError(format!(
        "Could not run git: {error}. Check that it is installed, and on your PATH."
    ))
}

fn index_in(scratch: &TempDir) -> PathBuf {
    scratch.path().join("index")
}

pub fn complaint(output: &Output) -> WorktreeError {
    let said = text(&output.stderr);
    let said = said.trim().trim_start_matches("fatal: ").trim_end_matches('.');
    WorktreeError(format!("Git says: {said}. Put that right, and try again."))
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
