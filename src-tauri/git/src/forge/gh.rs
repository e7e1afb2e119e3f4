//! Runs the user's `gh`, which holds their sign-in.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{GitError, Result};
use crate::run::{Git, text};

/// `gh` would wait for ever on a connection that has gone silent.
const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(10);
/// Of a longer output, such as a log, only the end is read.
const OUTPUT_BYTES: u64 = 16 << 20;
const GITHUB: &str = "github.com";

/// GitHub's API on one host.
pub struct Gh {
    git: Git,
    host: String,
}

struct Ran {
    succeeded: bool,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Gh {
    /// Fails, with the reason, unless `gh` is signed in there. It asks no server.
    pub fn for_host(git: &Git, host: &str) -> std::result::Result<Self, String> {
        let gh = Self { git: git.clone(), host: host.to_owned() };
        // A token in the environment would be sent to any host, so the user must have named this one.
        let is_named = host == GITHUB || git.variable("GH_HOST").is_some_and(|it| it == host);
        let question = match is_named {
            true => ["auth", "token", "--hostname", host].to_vec(),
            false => ["config", "get", "--host", host, "user"].to_vec(),
        };
        match gh.run(&question, &[]) {
            Ok(ran) if ran.succeeded && !ran.stdout.trim_ascii().is_empty() => Ok(gh),
            Ok(_) | Err(_) if !is_named => Err(format!(
                "Lectern follows pull requests through gh, which is not signed in to {host}."
            )),
            Ok(_) => Err("To create and follow it here, sign in with \"gh auth login\".".into()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err("To create and follow it here, install GitHub's gh.".into())
            }
            Err(error) => Err(format!("Could not run gh: {error}.")),
        }
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        serde_json::from_slice(&self.api(&[path], &[])?).map_err(unreadable)
    }

    /// Every page of the answer.
    pub fn get_pages<T: DeserializeOwned>(&self, path: &str) -> Result<Vec<T>> {
        let pages = self.api(&[path, "--paginate"], &[])?;
        serde_json::Deserializer::from_slice(&pages)
            .into_iter()
            .map(|it| it.map_err(unreadable))
            .collect()
    }

    pub fn get_text(&self, path: &str) -> Result<String> {
        Ok(text(&self.api(&[path], &[])?))
    }

    pub fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Result<T> {
        let answer =
            self.api(&[path, "--method=POST", "--input=-"], body.to_string().as_bytes())?;
        serde_json::from_slice(&answer).map_err(unreadable)
    }

    fn api(&self, args: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        let ran = self.run(&[&["api", "--hostname", &self.host], args].concat(), input);
        let Ran { succeeded, stdout, stderr } = ran.map_err(|error| {
            GitError::Other(format!("Could not ask {}: {error}. Try again.", self.host))
        })?;
        if succeeded {
            return Ok(stdout);
        }
        // For a refused request, `gh` says only "Validation Failed", and the answer says why.
        let answer: Value = serde_json::from_slice(&stdout).unwrap_or_default();
        let errors = answer["errors"].as_array().into_iter().flatten();
        let reasons = errors.filter_map(|error| match error["message"].as_str() {
            Some(message) => Some(message.to_owned()),
            None => {
                Some(format!("The {} is {}", error["field"].as_str()?, error["code"].as_str()?))
            }
        });
        let said = Some(reasons.collect::<Vec<_>>().join(". ")).filter(|it| !it.is_empty());
        let said = said.unwrap_or_else(|| text(&stderr));
        let said = said.trim().trim_start_matches("gh: ").trim_end_matches('.');
        let remedy = match said {
            _ if said.contains("HTTP 401") => "Sign in again with \"gh auth login\".",
            _ if said.contains("HTTP 5") || said.contains("rate limit") => "Try again later.",
            _ => "Put that right, and try again.",
        };
        Err(GitError::Other(format!("gh says: {said}. {remedy}")))
    }

    /// Through files, since a pipe would fill while we wait.
    fn run(&self, args: &[&str], input: &[u8]) -> io::Result<Ran> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut gh = self.git.program("gh");
        gh.args(args).env("GH_PROMPT_DISABLED", "1").env("GH_NO_UPDATE_NOTIFIER", "1");
        gh.env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE").env_remove("GH_FORCE_TTY");
        let mut gh =
            gh.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
        let began = Instant::now();
        let status = loop {
            if let Some(status) = gh.try_wait()? {
                break status;
            }
            if began.elapsed() > PATIENCE {
                gh.kill()?;
                gh.wait()?;
                return Err(io::Error::new(ErrorKind::TimedOut, "it gave no answer in a minute"));
            }
            std::thread::sleep(POLL);
        };
        Ok(Ran { succeeded: status.success(), stdout: end_of(stdout)?, stderr: end_of(stderr)? })
    }
}

fn end_of(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(OUTPUT_BYTES)))?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}

fn unreadable(error: serde_json::Error) -> GitError {
    GitError::Other(format!("Lectern could not read gh's answer: {error}. Try again."))
}
