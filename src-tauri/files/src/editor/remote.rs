//! Opens a file on another host, by each editor's own remote form.
//!
//! The host says where the file is, and is not trusted. So its path never reaches a program that
//! would take it for one on this machine, and no shell here reads it unquoted.

use std::ffi::OsString;
use std::path::Path;

use lectern_text::links::FilePosition;
use serde::{Deserialize, Serialize};

use super::{EditorChoice, Launcher, OpenAction, custom, terminal_words, unknown_editor};
use crate::error::{LinkError, LinkErrorCode};
use crate::metrics;

const SETTING: &str = "file_open_remote_command";
const SSH_PORT: u16 = 22;
/// Runs the words that follow as they are. tmux would close the pane before a failure was read.
const KEEPING_FAILURES: [&str; 4] =
    ["/bin/sh", "-c", r#""$@" || { echo Press Enter to close.; read -r key; }"#, "sh"];

/// Where a file is on its own host, with its symlinks resolved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LocatedFile {
    /// The session's folder that holds it.
    pub root: String,
    pub path: String,
    pub is_folder: bool,
}

/// How this machine reaches a file's host. But for the end of `url`, all of it is the user's own.
#[derive(Clone, Debug)]
pub struct Route {
    /// `[user@]host`
    pub destination: String,
    pub port: Option<u16>,
    /// `[user@]host[:port]`
    pub authority: String,
    /// The file's `ssh://` address.
    pub url: String,
    /// ssh and its arguments, up to the line that it is to run on a terminal there.
    pub ssh: Vec<String>,
}

impl Launcher {
    /// `remote_command`, unless it is empty, is used whichever editor is chosen. Like
    /// [`Self::open`] it blocks for a moment. It leaves nothing to the desktop but to copy.
    pub fn open_remote(
        &self,
        route: &Route,
        file: &LocatedFile,
        position: FilePosition,
        choice: EditorChoice,
        remote_command: &str,
    ) -> Result<OpenAction, LinkError> {
        let (line, column) = (position.line.unwrap_or(1), position.column.unwrap_or(1));
        let opened = file.check().and_then(|()| match remote_command.trim() {
            "" => self.run_remote(route, file, (line, column), choice),
            command => self.run_remote_command(route, file, (line, column), command),
        });
        opened.inspect_err(metrics::record_open_error)
    }

    fn run_remote(
        &self,
        route: &Route,
        LocatedFile { root, path, is_folder }: &LocatedFile,
        (line, column): (u32, u32),
        choice: EditorChoice,
    ) -> Result<OpenAction, LinkError> {
        let launch = |program, words: &[&str]| {
            self.launch(program, &Vec::from_iter(words.iter().map(OsString::from)), self.home())
        };
        let remote = format!("ssh-remote+{}", route.authority);
        match choice.editor {
            "copy" => return Ok(OpenAction::Copy(format!("{}:{path}", route.destination).into())),
            // VS Code tells a remote folder by its final slash.
            name @ ("code" | "cursor") if *is_folder => {
                launch(name, &["--remote", &remote, &format!("{}/", path.trim_end_matches('/'))])
            }
            name @ ("code" | "cursor") => {
                launch(name, &["--remote", &remote, "--goto", &format!("{path}:{line}:{column}")])
            }
            name @ "zed" if *is_folder => launch(name, &[&route.url]),
            name @ "zed" => launch(name, &[&format!("{}:{line}:{column}", route.url)]),
            name @ ("vim" | "nvim" | "emacs") => {
                let edit = format!("{name} {}", terminal_words(name, line).join(" "));
                let edit = format!("cd {} && {edit} {}", quoted(root), quoted(path));
                let mut ssh = Vec::from_iter(route.ssh.iter().map(OsString::from));
                if let Some(found) = route.ssh.first().and_then(|program| self.find(program)) {
                    ssh[0] = found.into();
                }
                let words = KEEPING_FAILURES.map(OsString::from).into_iter().chain(ssh);
                let words = Vec::from_iter(words.chain([in_login_shell(&edit).into()]));
                self.in_tmux(&words, choice.terminal_mode, self.home())
            }
            name @ ("default" | "custom") => {
                let cannot = match name {
                    "default" => "this machine's default application",
                    _ => "your custom command",
                };
                Err(LinkError {
                    message: format!("It is on {}, out of reach of {cannot}", route.destination),
                    ..LinkError::from(LinkErrorCode::UnsupportedEditor)
                        .with_remedy("Choose an editor, or a remote command, in Settings.")
                })
            }
            other => Err(unknown_editor(other)),
        }?;
        Ok(OpenAction::Launched)
    }

    fn run_remote_command(
        &self,
        route: &Route,
        file: &LocatedFile,
        (line, column): (u32, u32),
        command: &str,
    ) -> Result<OpenAction, LinkError> {
        let (program, words) = custom::split(command, SETTING, "kate sftp://{host}{file}")?;
        if !custom::names(&words, "{host}") && !custom::names(&words, "{url}") {
            return Err(LinkError::from(LinkErrorCode::ExecFailed).with_remedy(format!(
                "{SETTING} has to name {{host}} or {{url}}, or it would open a file of this machine."
            )));
        }
        let values = [
            ("{file}", file.path.clone()),
            ("{url}", route.url.clone()),
            ("{host}", route.destination.clone()),
            ("{port}", route.port.unwrap_or(SSH_PORT).to_string()),
            ("{line}", line.to_string()),
            ("{col}", column.to_string()),
        ];
        let words = custom::fill(&words, &values.map(|(name, value)| (name, value.into())));
        self.launch(&program, &words, self.home()).map(|()| OpenAction::Launched)
    }
}

impl LocatedFile {
    /// A path that is absolute can be neither an option nor an address.
    fn check(&self) -> Result<(), LinkError> {
        let is_plain =
            |path: &str| Path::new(path).is_absolute() && !path.contains(char::is_control);
        if is_plain(&self.root) && is_plain(&self.path) {
            return Ok(());
        }
        let remedy = "The host gave a path that is not safe to pass on. Read it in the preview.";
        Err(LinkError::from(LinkErrorCode::BadRequest).with_remedy(remedy))
    }
}

/// A line for ssh that runs `line` with the `PATH` that the user has in a terminal there.
pub fn in_login_shell(line: &str) -> String {
    format!("exec \"$SHELL\" -lic {}", quoted(line))
}

/// `word` as one word to sh, fish and csh alike. Inside single quotes fish still reads a
/// backslash, and csh a `!`, so the usual quoting would let a word break out there.
pub fn quoted(word: &str) -> String {
    // Elsewhere an `=` could make an assignment, or zsh's path of a command.
    let plain = if word.starts_with('-') { "-_./@:+,=" } else { "-_./@:+," };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || plain.contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let inside = word.chars().map(|c| match c {
        '\'' | '\\' | '!' => format!("'\\{c}'"),
        _ => c.to_string(),
    });
    format!("'{}'", String::from_iter(inside))
}
