//! `run`, `stop` and `undo`, through the real `lectern-host`.

mod attempts;
mod background;
mod checks;
mod ending;
mod flags;
mod on_terminal;
mod requests;
mod story;

use std::fs::{File, read_to_string};
use std::path::Path;
use std::process::Child;

use lectern_tests::*;
use serde_json::Value;
use tempfile::NamedTempFile;

/// `lectern-host` with no terminal.
struct Host {
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

#[derive(Debug)]
struct Ended {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Host {
    fn start(scratch: &Scratch, folder: &Path, args: &[&str]) -> Self {
        Self::with_input(scratch, folder, args, "")
    }

    fn with_input(scratch: &Scratch, folder: &Path, args: &[&str], input: &str) -> Self {
        let [stdin, stdout, stderr] =
            [(); 3].map(|()| NamedTempFile::new_in(scratch.root()).unwrap());
        write(&stdin, input);
        let mut command = scratch.host(args);
        command.current_dir(folder).stdin(File::open(&stdin).unwrap());
        command.stdout(stdout.reopen().unwrap()).stderr(stderr.reopen().unwrap());
        Self { child: command.spawn().unwrap(), stdout, stderr }
    }

    fn signal(&self, name: &str) {
        signal(self.child.id(), name);
    }

    async fn until_said(&self, text: &str) {
        eventually(text, async || {
            let said = read_to_string(&self.stderr).unwrap();
            if said.contains(text) { Ok(()) } else { Err(said) }
        })
        .await;
    }

    async fn ended(mut self) -> Ended {
        let said = || read_to_string(&self.stderr).unwrap();
        let status =
            eventually("its end", async || self.child.try_wait().unwrap().ok_or_else(said));
        let code = status.await.code();
        Ended { code, stdout: read_to_string(&self.stdout).unwrap(), stderr: said() }
    }
}

impl Ended {
    /// Checks the exit code, and that standard error has each of `said`.
    #[track_caller]
    fn is(self, code: i32, said: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        assert!(said.iter().all(|text| self.stderr.contains(text)), "{said:?} in {self:#?}");
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.stdout.lines().count(), 1, "{self:#?}");
        serde_json::from_str(&self.stdout).unwrap()
    }
}

async fn host(scratch: &Scratch, folder: &Path, args: &[&str]) -> Ended {
    Host::start(scratch, folder, args).ended().await
}

/// What the model was told of its calls, for the message that has `text`.
async fn results(scratch: &Scratch, text: &str) -> String {
    scratch.model.request(text).await.tool_results().concat()
}
