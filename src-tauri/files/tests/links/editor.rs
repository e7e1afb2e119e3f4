//! Real tmux and vim, and a recording script in place of each graphical editor.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use lectern_files::editor::{
    EditorChoice, Launcher, LocatedFile, OpenAction, Route, TerminalMode, quoted,
};
use lectern_files::{LinkError, LinkErrorCode, metrics};
use lectern_text::links::FilePosition;

use crate::{Workspace, eventually};

const AWKWARD: &str = r#"$(touch x); "q" #{pid} {line}.txt;"#;
const RECORD: &str = r#"printf '%s\n' "$@" > "$HOME/new" && /bin/mv "$HOME/new" "$HOME/record""#;

/// A workspace with programs and a tmux server of its own.
struct Desk {
    workspace: Workspace,
    environment: Vec<(OsString, OsString)>,
}

impl Desk {
    fn new() -> Self {
        let workspace = Workspace::with(&[AWKWARD, "a.txt", "../bin/.keep"]);
        let home = workspace.home.path();
        let variables = [("HOME", home), ("TMUX_TMPDIR", home), ("PATH", &home.join("bin"))];
        let environment = variables.map(|(name, value)| (name.into(), value.into())).into();
        Self { workspace, environment }
    }

    fn install_real(&self, program: &str) {
        let real = which::which(program).unwrap_or_else(|_| panic!("this test needs {program}"));
        self.workspace.symlink(&format!("../bin/{program}"), real);
    }

    fn install_script(&self, program: &str, script: &str) {
        // Written by a child: a file open for writing here could leak into another test's fork,
        // and would then be too busy to run.
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
        let path = self.workspace.path("../bin").join(program);
        assert!(
            Command::new("sh")
                .args(["-c", write])
                .arg(path)
                .arg(script)
                .status()
                .unwrap()
                .success()
        );
    }

    fn launcher(&self) -> Launcher {
        Launcher::new(self.environment.clone())
    }

    fn open(&self, name: &str, choice: EditorChoice) -> Result<OpenAction, LinkError> {
        let position = FilePosition::new(Some(12), Some(5), None);
        self.launcher().open(&self.workspace.root, Path::new(name), position, choice)
    }

    /// The lines last recorded, with the awkward file's path as `FILE`.
    fn take_record(&self) -> Vec<String> {
        let record = self.workspace.path("../record");
        eventually("the editor has run", || record.exists());
        let text = fs::read_to_string(&record).unwrap();
        fs::remove_file(record).unwrap();
        let text = text.replace(self.workspace.path(AWKWARD).to_str().unwrap(), "FILE");
        text.lines().map(str::to_owned).collect()
    }

    fn tmux(&self, arguments: &str) -> String {
        let mut tmux = Command::new(self.workspace.path("../bin/tmux"));
        let output =
            tmux.env_clear().envs(self.environment.clone()).args(arguments.split(' ')).output();
        output.map_or(String::new(), |output| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn start_tmux(&self) {
        self.install_real("tmux");
        for name in ["old", "recent"] {
            self.tmux(&format!("-f /dev/null new-session -d -x 80 -y 50 -s {name} /bin/cat -"));
        }
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.tmux("kill-server");
    }
}

fn choose(editor: &str) -> EditorChoice<'_> {
    EditorChoice { editor, custom_command: "", terminal_mode: TerminalMode::Pane }
}

fn custom(custom_command: &str) -> EditorChoice<'_> {
    EditorChoice { custom_command, ..choose("custom") }
}

#[test]
fn graphical_editors_get_the_file_as_one_word() {
    let desk = Desk::new();
    ["code", "cursor", "zed", "my ed"].iter().for_each(|name| desk.install_script(name, RECORD));
    for (choice, expected) in [
        (choose("code"), &["--goto", "FILE:12:5"][..]),
        (choose("cursor"), &["--goto", "FILE:12:5"]),
        (choose("zed"), &["FILE:12:5"]),
        (custom("'my ed' --at={line},{col} 'a {file}' {x}"), &["--at=12,5", "a FILE", "{x}"]),
        (custom("'~/bin/my ed' -n"), &["-n", "FILE"]),
    ] {
        assert_eq!(desk.open(AWKWARD, choice), Ok(OpenAction::Launched));
        assert_eq!(desk.take_record(), expected);
    }
    let (root, nowhere) = (&desk.workspace.root, FilePosition::default());
    desk.launcher()
        .open(root, Path::new(AWKWARD), nowhere, custom("zed {file}:{line}:{col}"))
        .unwrap();
    assert_eq!(desk.take_record(), ["FILE:1:1"]);
}

#[test]
fn an_editor_runs_on_in_a_process_group_of_its_own() {
    let desk = Desk::new();
    desk.install_script("zed", &format!("set -- $$; {RECORD}; exec /bin/sleep 60"));
    assert_eq!(desk.open("a.txt", choose("zed")), Ok(OpenAction::Launched));
    let pid = nix::unistd::Pid::from_raw(desk.take_record()[0].parse().unwrap());
    assert_eq!(nix::unistd::getpgid(Some(pid)), Ok(pid));
    nix::sys::signal::kill(pid, nix::sys::signal::SIGTERM).unwrap();
}

#[test]
fn vim_lands_on_the_line_in_the_most_recent_session() {
    let mut desk = Desk::new();
    desk.start_tmux();
    desk.install_real("vim");
    // As when Lectern itself was started in the older session.
    desk.environment.push(("TMUX_PANE".into(), "%0".into()));
    let report = "call writefile([expand('%:p'), line('.')], $HOME . '/new') | \
                  call rename($HOME . '/new', $HOME . '/record')";
    desk.workspace.write("../.vimrc", format!("set noswapfile\nautocmd VimEnter * {report}\n"));
    for (terminal_mode, panes) in [
        (TerminalMode::Pane, "old:0\nrecent:0\nrecent:0\n"),
        (TerminalMode::Window, "old:0\nrecent:0\nrecent:0\nrecent:1\n"),
    ] {
        desk.open(AWKWARD, EditorChoice { terminal_mode, ..choose("vim") }).unwrap();
        assert_eq!(desk.take_record(), ["FILE", "12"]);
        assert_eq!(desk.tmux("list-panes -a -F #S:#I"), panes);
    }
    assert!(!desk.workspace.path("x").exists());
}

#[test]
fn emacs_stays_in_the_terminal() {
    let desk = Desk::new();
    desk.start_tmux();
    desk.install_script("emacs", RECORD);
    desk.open(AWKWARD, choose("emacs")).unwrap();
    assert_eq!(desk.take_record(), ["-nw", "+12", "FILE"]);
}

#[test]
fn the_desktop_opens_only_what_it_would_not_run() {
    let desk = Desk::new();
    let path = |name| desk.workspace.path(name);
    ["run", "a.Desktop", "a.command", "A.app/x"].iter().for_each(|it| desk.workspace.write(it, ""));
    fs::set_permissions(path("run"), fs::Permissions::from_mode(0o755)).unwrap();
    for name in ["run", "a.Desktop", "a.command", "A.app"] {
        assert_eq!(desk.open(name, choose("default")), Ok(OpenAction::Reveal(path(name))));
    }
    desk.workspace.symlink("b.txt", "run");
    assert_eq!(desk.open("b.txt", choose("default")), Ok(OpenAction::Reveal(path("run"))));
    assert_eq!(desk.open("a.txt", choose("default")), Ok(OpenAction::Open(path("a.txt"))));
    assert_eq!(desk.open("a.txt", choose("copy")), Ok(OpenAction::Copy(path("a.txt"))));
}

#[test]
fn failures_name_their_cause_and_are_counted() {
    let desk = Desk::new();
    desk.install_script("nvim", RECORD);
    desk.workspace.write("../bin/zed", "#!/no/such/interpreter\n");
    fs::set_permissions(desk.workspace.path("../bin/zed"), fs::Permissions::from_mode(0o755))
        .unwrap();
    let fails = |choice, message: &str, remedy: &str| {
        let error = desk.open("a.txt", choice).unwrap_err();
        assert_eq!(error.message, message);
        assert!(error.remedy.as_ref().unwrap().contains(remedy), "{error:?}");
    };
    fails(choose("code"), "Editor not found: code", "PATH");
    fails(choose("ed"), "Editor not found: ed", "file_open_editor");
    fails(custom(" "), "Editor not found: custom", "is empty");
    fails(custom("ed 'a"), "Failed to open file", "closing quote");
    fails(choose("zed"), "Failed to open file", "zed failed");
    fails(choose("nvim"), "Could not open in tmux", "Install tmux");
    desk.install_real("tmux");
    fails(choose("nvim"), "Could not open in tmux", "Start a tmux session");
    assert!(metrics::current().file_open_errors_total[&LinkErrorCode::TmuxFailed] >= 2);

    desk.workspace.symlink("swapped", "../bin/.keep");
    assert_eq!(desk.open("swapped", choose("copy")).unwrap_err().code, LinkErrorCode::OutOfRoot);
    assert_eq!(desk.open("gone", choose("copy")).unwrap_err().code, LinkErrorCode::NotFound);
}

#[test]
fn the_list_says_what_each_editor_lacks() {
    let desk = Desk::new();
    ["vim", "zeditor"].iter().for_each(|name| desk.install_script(name, RECORD));
    let editors = desk.launcher().editors("subl {file}");
    let missing = |name| editors.iter().find(|it| it.name == name).unwrap().missing.as_deref();
    let expected = [None, None, Some("tmux"), Some("nvim"), Some("subl")];
    assert_eq!(["default", "zed", "vim", "nvim", "custom"].map(missing), expected);
}

fn open_remote(
    desk: &Desk,
    path: &str,
    editor: &str,
    command: &str,
) -> Result<OpenAction, LinkError> {
    let route = Route {
        destination: "ada@box".into(),
        port: Some(2222),
        authority: "ada@box:2222".into(),
        url: "ssh://ada@box:2222/URL".into(),
        ssh: vec!["ssh".into(), "-t".into(), "ada@box".into()],
    };
    let file = LocatedFile { root: "/srv".into(), path: path.into(), is_folder: path == "/srv" };
    let position = FilePosition::new(Some(12), Some(5), None);
    desk.launcher().open_remote(&route, &file, position, choose(editor), command)
}

#[test]
fn a_remote_file_opens_only_by_a_form_that_names_its_host() {
    let desk = Desk::new();
    desk.start_tmux();
    ["code", "zed", "ssh", "mine"].iter().for_each(|name| desk.install_script(name, RECORD));
    let (file, remote) = ("/srv/a {host}", "ssh-remote+ada@box:2222");
    let edit = r#"exec "$SHELL" -lic 'cd /srv && vim +12 '\''/srv/a {host}'\'''"#;
    for (path, editor, command, expected) in [
        (file, "code", "", &["--remote", remote, "--goto", "/srv/a {host}:12:5"][..]),
        ("/srv", "code", "", &["--remote", remote, "/srv/"]),
        (file, "zed", "", &["ssh://ada@box:2222/URL:12:5"]),
        (file, "vim", "", &["-t", "ada@box", edit]),
        (file, "default", "mine {host}:{port} +{line}", &["ada@box:2222", "+12", file]),
        (file, "code", "mine {url}", &["ssh://ada@box:2222/URL"]),
    ] {
        assert_eq!(open_remote(&desk, path, editor, command), Ok(OpenAction::Launched));
        assert_eq!(desk.take_record(), expected);
    }
    let copied = OpenAction::Copy("ada@box:/srv/a {host}".into());
    assert_eq!(open_remote(&desk, file, "copy", ""), Ok(copied));
    for (path, editor, command, code) in [
        (file, "default", "", LinkErrorCode::UnsupportedEditor),
        (file, "custom", "", LinkErrorCode::UnsupportedEditor),
        (file, "code", "mine {file}", LinkErrorCode::ExecFailed),
        ("--install-extension=x", "code", "", LinkErrorCode::BadRequest),
        ("/a\nb", "vim", "", LinkErrorCode::BadRequest),
    ] {
        assert_eq!(open_remote(&desk, path, editor, command).unwrap_err().code, code, "{path}");
    }
}

#[test]
fn a_quoted_word_has_no_backslash_inside_its_quotes_and_comes_back_whole() {
    assert_eq!(quoted(r"a\'; b!"), r"'a'\\''\''; b'\!''");
    for word in ["", "plain", AWKWARD, r"a\'; touch x; '", "~ $HOME `x` !! é"] {
        let line = format!("printf %s {}", quoted(word));
        let output = Command::new("sh").args(["-c", &line]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), word);
    }
}
