//! Opens a file in the user's editor. No shell on this machine ever reads a file's name.

mod custom;
mod process;
mod remote;
mod tmux;

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use lectern_text::links::FilePosition;
pub use remote::{LocatedFile, Route, in_login_shell, quoted};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{LinkError, LinkErrorCode};
use crate::metrics;
use crate::root::Root;

/// The values of `file_open_editor`.
pub const EDITORS: [&str; 9] =
    ["default", "code", "cursor", "zed", "vim", "nvim", "emacs", "copy", "custom"];

/// The system's opener would run or install these, whatever their permissions.
const RUNNABLE_EXTENSIONS: [&str; 12] = [
    "app", "appimage", "command", "desktop", "exe", "fileloc", "inetloc", "jar", "pkg", "terminal",
    "tool", "workflow",
];

/// Where in tmux a terminal editor opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum TerminalMode {
    #[default]
    Pane,
    Window,
}

/// The `file_open_…` settings.
#[derive(Clone, Copy, Debug)]
pub struct EditorChoice<'a> {
    /// One of [`EDITORS`].
    pub editor: &'a str,
    pub custom_command: &'a str,
    pub terminal_mode: TerminalMode,
}

/// What is left for the desktop layer to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenAction {
    /// Nothing: the editor has started.
    Launched,
    /// Give the file to the system's opener.
    Open(PathBuf),
    /// Show the file in its folder, since the opener would run it.
    Reveal(PathBuf),
    /// Copy the path, and say so.
    Copy(PathBuf),
}

/// An editor as the settings list it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct EditorInfo {
    pub name: String,
    /// The program that must be installed first, the editor or tmux. `None` when it is ready.
    pub missing: Option<String>,
}

/// Finds and starts editors in a given environment.
#[derive(Clone, Debug)]
pub struct Launcher {
    environment: HashMap<OsString, OsString>,
}

impl Launcher {
    /// `environment` is all that editors are given: usually `std::env::vars_os()`.
    pub fn new(environment: impl IntoIterator<Item = (OsString, OsString)>) -> Self {
        Self { environment: environment.into_iter().collect() }
    }

    /// Each of [`EDITORS`], and whether it could be used now.
    pub fn editors(&self, custom_command: &str) -> Vec<EditorInfo> {
        let describe = |name: &str| {
            let program = split_custom(custom_command).ok().map(|(program, _)| program);
            let needed = match name {
                "default" | "copy" => vec![],
                "vim" | "nvim" | "emacs" => vec![name, "tmux"],
                "custom" => vec![program.as_deref().unwrap_or("file_open_custom_command")],
                _ => vec![name],
            };
            let missing = needed.into_iter().find(|program| self.find(program).is_none());
            EditorInfo { name: name.to_owned(), missing: missing.map(str::to_owned) }
        };
        EDITORS.map(describe).into()
    }

    /// Opens `path`, absolute or from the root, after checking again that it lies inside.
    /// It blocks for a moment, to catch an editor that fails as it starts.
    pub fn open(
        &self,
        root: &Root,
        path: &Path,
        position: FilePosition,
        choice: EditorChoice,
    ) -> Result<OpenAction, LinkError> {
        let opened = root.confine(path).and_then(|file| self.run(root, file, position, choice));
        opened.inspect_err(metrics::record_open_error)
    }

    fn run(
        &self,
        root: &Root,
        file: PathBuf,
        position: FilePosition,
        choice: EditorChoice,
    ) -> Result<OpenAction, LinkError> {
        let (line, column) = (position.line.unwrap_or(1), position.column.unwrap_or(1));
        let mut place = file.clone().into_os_string();
        place.push(format!(":{line}:{column}"));
        let launch = |program: &str, words: &[OsString]| self.launch(program, words, root.path());
        match choice.editor {
            "default" if is_runnable(&file) => return Ok(OpenAction::Reveal(file)),
            "default" => return Ok(OpenAction::Open(file)),
            "copy" => return Ok(OpenAction::Copy(file)),
            name @ ("code" | "cursor" | "zed") if file.is_dir() => launch(name, &[file.into()]),
            name @ ("code" | "cursor") => launch(name, &["--goto".into(), place]),
            name @ "zed" => launch(name, &[place]),
            name @ ("vim" | "nvim" | "emacs") => {
                let mut words = vec![self.editor(name)?.into_os_string()];
                words.extend(terminal_words(name, line).into_iter().map(OsString::from));
                words.push(file.into());
                self.in_tmux(&words, choice.terminal_mode, root.path())
            }
            "custom" => {
                let (program, words) = split_custom(choice.custom_command)?;
                let [line, column] = [line, column].map(|number| number.to_string().into());
                let values = [("{file}", file.into()), ("{line}", line), ("{col}", column)];
                launch(&program, &custom::fill(&words, &values))
            }
            other => Err(unknown_editor(other)),
        }?;
        Ok(OpenAction::Launched)
    }

    fn launch(&self, program: &str, words: &[OsString], folder: &Path) -> Result<(), LinkError> {
        let mut command = self.command(&self.editor(program)?, folder);
        process::start_detached(command.args(words)).map_err(|cause| {
            let remedy = format!("{program} failed: {cause}. Check the editor in Settings.");
            LinkError::from(LinkErrorCode::ExecFailed).with_remedy(remedy)
        })
    }

    fn in_tmux(
        &self,
        words: &[OsString],
        mode: TerminalMode,
        folder: &Path,
    ) -> Result<(), LinkError> {
        let tmux = self.find("tmux").ok_or_else(tmux::not_installed)?;
        tmux::open(self.command(&tmux, folder), mode, words)
    }

    fn home(&self) -> &Path {
        self.environment.get(OsStr::new("HOME")).map_or(Path::new("/"), Path::new)
    }

    fn editor(&self, program: &str) -> Result<PathBuf, LinkError> {
        self.find(program).ok_or_else(|| {
            let remedy =
                format!("Put {program} on your PATH, or choose another editor in Settings.");
            LinkError::no_editor(program).with_remedy(remedy)
        })
    }

    /// Relative paths start from the home folder, so that a project can never supply the editor.
    fn find(&self, program: &str) -> Option<PathBuf> {
        let (home, path) = (self.home(), self.environment.get(OsStr::new("PATH")));
        let program = program.strip_prefix("~/").map_or(program.into(), |rest| home.join(rest));
        let other_names: &[&str] = match program.to_str() {
            Some("code") => {
                &["/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code"]
            }
            Some("cursor") => &["/Applications/Cursor.app/Contents/Resources/app/bin/cursor"],
            Some("zed") => &["zeditor", "/Applications/Zed.app/Contents/MacOS/cli"],
            _ => &[],
        };
        let mut names = [program.as_path()].into_iter().chain(other_names.iter().map(Path::new));
        names.find_map(|name| Some(home.join(which::which_in(name, path, home).ok()?)))
    }

    fn command(&self, program: &Path, folder: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.environment).current_dir(folder);
        command
    }
}

fn split_custom(command: &str) -> Result<(String, Vec<String>), LinkError> {
    custom::split(command, "file_open_custom_command", "subl {file}:{line}:{col}")
}

/// What comes between a terminal editor's name and the file.
fn terminal_words(editor: &str, line: u32) -> Vec<String> {
    (editor == "emacs").then(|| "-nw".to_owned()).into_iter().chain([format!("+{line}")]).collect()
}

fn unknown_editor(editor: &str) -> LinkError {
    let remedy = format!("Set file_open_editor to one of {}.", EDITORS.join(", "));
    LinkError::no_editor(editor).with_remedy(remedy)
}

/// Whether the system's opener might do more with `file` than show it.
pub fn is_runnable(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    let is_inert = |metadata: std::fs::Metadata| {
        metadata.is_dir() || (metadata.is_file() && metadata.permissions().mode() & 0o111 == 0)
    };
    RUNNABLE_EXTENSIONS.iter().any(|runnable| extension.eq_ignore_ascii_case(runnable))
        || !file.metadata().is_ok_and(is_inert)
}
