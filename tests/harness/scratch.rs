//! A world of one test's own: a model, the homes of Codex and Lectern, and workspaces.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use lectern_codex::Launch;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::processes::{Process, end_marked_with, engine_among, is_frozen, marked_with, signal};
use crate::temporary::{new_root, shared_temporary_folder};
use crate::{ScriptedModel, built, eventually};

/// A release of Codex pinned in `tests/package.json`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Version {
    /// 0.177.3.
    Current,
    /// 0.77.0, which also sends legacy events.
    Legacy,
}

impl Version {
    /// npm's wrapper, as users run it.
    pub fn command(self) -> String {
        let package = if self == Self::Current { "@openai/codex" } else { "codex-legacy" };
        let path = format!("{}/node_modules/{package}/bin/codex.js", env!("CARGO_MANIFEST_DIR"));
        assert!(Path::new(&path).is_file(), "{path} is missing: run scripts/setup");
        path
    }

    /// What its users get. The model's name decides which tools Codex offers.
    fn model(self) -> &'static str {
        if self == Self::Current { "gpt-6.3-astra" } else { "gpt-5.1-codex" }
    }
}

/// Dropping it ends what was started in it, and removes it.
pub struct Scratch {
    pub model: ScriptedModel,
    pub version: Version,
    config: TomlFile,
    settings: TomlFile,
    ends_processes: bool,
    root: TempDir,
}

impl Default for Scratch {
    fn default() -> Self {
        Self::new()
    }
}

impl Scratch {
    /// With the current Codex.
    pub fn new() -> Self {
        Self::with(Version::Current)
    }

    /// Codex may write in the workspace, asks for more, never retries, and talks only to `model`.
    pub fn with(version: Version) -> Self {
        let root = new_root();
        fs::create_dir(root.path().join("home")).unwrap();
        crate::forge::confine_gh(root.path());
        let model = ScriptedModel::start();
        let config = json!({
            "model": version.model(),
            "model_provider": "scripted",
            "sandbox_mode": "workspace-write",
            "approval_policy": "on-request",
            "check_for_update_on_startup": false,
            "chatgpt_base_url": format!("{}/backend/", model.url()),
            "openai_base_url": format!("{}/v1", model.url()),
            "analytics.enabled": false,
            "features.plugins": false,
            "features.remote_plugin": false,
            "features.apps": false,
            "features.daemon_auto_start": false,
            "features.daemon_updates": false,
            "model_providers.scripted.name": "scripted",
            "model_providers.scripted.base_url": format!("{}/v1", model.url()),
            "model_providers.scripted.wire_api": "responses",
            "model_providers.scripted.request_max_retries": 0,
            "model_providers.scripted.stream_max_retries": 0,
        });
        let settings = json!({"backend_command": version.command()});
        let scratch = Self {
            config: TomlFile::new(root.path().join("codex/config.toml"), config),
            settings: TomlFile::new(root.path().join("lectern/settings.toml"), settings),
            ends_processes: true,
            model,
            version,
            root,
        };
        if version == Version::Current {
            scratch.configure("suppress_unstable_features_warning", true);
            scratch.configure("tools.update_plan.enabled", true);
            scratch.configure("features.request_permissions_tool", true);
            scratch.configure("features.default_mode_request_user_input", true);
        }
        scratch
    }

    /// Sets a dotted key of Codex's `config.toml`, which is written afresh. `()` removes the key.
    pub fn configure(&self, key: &str, value: impl Into<Value>) -> &Self {
        self.config.set(key, value.into());
        self
    }

    /// Sets a key of Lectern's `settings.toml`, likewise.
    pub fn set(&self, key: &str, value: impl Into<Value>) -> &Self {
        self.settings.set(key, value.into());
        self
    }

    /// Uses the one model of the current Codex that calls its tools directly, not from a script.
    pub fn with_plain_tools(&self) -> &Self {
        self.configure("model", "gpt-5.5")
    }

    /// Makes the default a permission profile, "mine", that writes in the workspace and denies `path`.
    pub fn deny(&self, path: &Path) -> &Self {
        self.configure("permissions.mine.extends", ":workspace");
        self.configure(&format!("permissions.mine.filesystem.{path:?}"), "deny");
        self.configure("default_permissions", "mine").configure("sandbox_mode", ())
    }

    /// Gives Codex the MCP server `demo`, for the step [`crate::mcp`].
    pub fn add_mcp_server(&self) -> &Self {
        // So that a thread waits for it, however busy the machine.
        self.configure("mcp_servers.demo.required", true);
        let program = crate::built_with_this("examples/lectern-test-mcp");
        self.configure("mcp_servers.demo.command", program.to_string_lossy())
    }

    /// Codex offers its image tool only with a provider that is OpenAI's, or has this header.
    pub fn allow_images(&self) -> &Self {
        self.configure("model_providers.scripted.http_headers.x-openai-actor-authorization", "any")
    }

    /// Spoils Codex's `config.toml`, and gives the text that mends it.
    pub fn break_config(&self) -> String {
        let good = fs::read_to_string(&self.config.path).unwrap();
        write(&self.config.path, format!("{good}\nno value\n"));
        // Codex falls back to its own provider, so what keeps that on loopback is given again.
        let proxy = format!("HTTPS_PROXY={}", self.model.url());
        let mut args = vec![proxy, self.version.command(), "app-server".into()];
        for line in good.lines().filter(|line| !line.starts_with("model_provider ")) {
            args.extend(["-c".into(), line.replacen(" = ", "=", 1)]);
        }
        self.set("backend_command", "env").set("backend_args", args);
        good
    }

    /// Keeps a scenario off ssh, when it is about the window's own machine: quitting, the command
    /// line, a file dialog, or a port or a store that the test reaches itself.
    pub fn keep_local(&self) {
        lectern_config::Home::within(&self.lectern_home()).create().unwrap();
    }

    /// Holds everything else. Codex's sandbox cannot write here.
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    pub fn codex_home(&self) -> PathBuf {
        self.root().join("codex")
    }

    pub fn lectern_home(&self) -> PathBuf {
        self.root().join("lectern")
    }

    /// A plain folder, made if it is missing.
    pub fn workspace(&self, name: &str) -> PathBuf {
        let folder = self.root().join("projects").join(name);
        fs::create_dir_all(&folder).unwrap();
        folder
    }

    /// A git repository with one commit, of a `README.md`.
    pub fn repository(&self, name: &str) -> PathBuf {
        let folder = self.workspace(name);
        write(folder.join("README.md"), format!("# {name}\n"));
        git(&folder, &["init", "--initial-branch=main"]);
        git(&folder, &["config", "user.name", "Lectern"]);
        git(&folder, &["config", "user.email", "lectern@example.com"]);
        git(&folder, &["add", "."]);
        git(&folder, &["commit", "--message=Begin"]);
        folder
    }

    /// What keeps a program inside this scratch, and away from the user's own files.
    pub fn env(&self) -> Vec<(String, String)> {
        let folders = [
            ("CODEX_HOME", "codex"),
            ("LECTERN_HOME", "lectern"),
            ("GH_CONFIG_DIR", "gh"),
            ("HOME", "home"),
            ("XDG_CACHE_HOME", "home/.cache"),
            ("XDG_CONFIG_HOME", "home/.config"),
            ("XDG_DATA_HOME", "home/.local/share"),
        ];
        let path = |folder| self.root().join(folder).to_string_lossy().into_owned();
        let folders = folders.into_iter().map(|(name, folder)| (name, path(folder)));
        // Old versions read the built-in provider's address only from here.
        let provider = ("OPENAI_BASE_URL", format!("{}/v1", self.model.url()));
        let provider = (self.version == Version::Legacy).then_some(provider);
        // Lines that tests type must mean the same to whoever runs them.
        let shell = ("SHELL", "/bin/bash".to_owned());
        let temporary = ("TMPDIR", shared_temporary_folder().display().to_string());
        // Nothing listens there until a `Bus` is started.
        let buses = ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"];
        folders
            .chain(provider)
            .chain([shell, temporary])
            .chain(buses.map(|name| (name, self.bus_address())))
            .map(|(name, value)| (name.to_owned(), value))
            .collect()
    }

    /// That of both its session bus and its system bus.
    pub fn bus_address(&self) -> String {
        format!("unix:path={}/bus", self.root().display())
    }

    /// How to start this scratch's Codex in `cwd`.
    pub fn launch(&self, cwd: &Path) -> Launch {
        let args = vec!["app-server".to_owned()];
        Launch { command: self.version.command(), args, cwd: cwd.to_owned(), env: self.env() }
    }

    /// The `lectern` command in this scratch, with no display.
    pub fn cli(&self, args: &[&str]) -> Command {
        self.without_display("lectern", args)
    }

    /// Likewise `lectern-host`.
    pub fn host(&self, args: &[&str]) -> Command {
        self.without_display("lectern-host", args)
    }

    fn without_display(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(built(program));
        command.args(args).envs(self.env()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// The living processes that have this scratch's environment, and `text` in their command.
    /// Each Codex is two with "app-server": the wrapper and its native child.
    pub fn processes(&self, text: &str) -> Vec<Process> {
        let mut processes = marked_with(self.root());
        processes.retain(|process| process.command.contains(text));
        processes
    }

    /// Waits for just one Codex to run. A program that it is starting looks like it for a moment.
    pub async fn until_one_codex(&self) {
        eventually("one wrapper and its child", async || self.processes("app-server").len() == 2)
            .await;
    }

    /// The engine's process, if one runs.
    pub fn engine(&self) -> Option<u32> {
        engine_among(&self.processes("run-engine"))
    }

    /// Stops those processes with SIGSTOP, which takes effect only some time after it is sent.
    pub async fn freeze(&self, text: &str) {
        for Process { pid, .. } in self.processes(text) {
            signal(pid, "SIGSTOP");
            eventually("a process to stop", async || is_frozen(pid)).await;
        }
    }

    /// The first session's draft, as the JSON on disk, or nothing while it has none.
    pub fn saved_draft(&self) -> String {
        let file = self.lectern_home().join("data/store/sessions/1/draft.json");
        fs::read_to_string(file).unwrap_or_default()
    }

    /// Leaves processes alone when dropped, as for an editor that a person opened.
    pub fn spare_processes(&mut self) {
        self.ends_processes = false;
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if self.ends_processes {
            end_marked_with(self.root());
        }
    }
}

/// A file of dotted keys. JSON's strings, numbers, booleans and arrays are also TOML's.
struct TomlFile {
    path: PathBuf,
    keys: Mutex<BTreeMap<String, Value>>,
}

impl TomlFile {
    fn new(path: PathBuf, keys: Value) -> Self {
        let file = Self { path, keys: Mutex::new(serde_json::from_value(keys).unwrap()) };
        file.save();
        file
    }

    fn set(&self, key: &str, value: Value) {
        self.keys.lock().unwrap().insert(key.to_owned(), value);
        self.save();
    }

    fn save(&self) {
        let keys = self.keys.lock().unwrap();
        let set = keys.iter().filter(|(_, value)| !value.is_null());
        // In one step, since a running program can be reading it.
        let new = self.path.with_extension("new");
        write(&new, set.map(|(key, value)| format!("{key} = {value}\n")).collect::<String>());
        fs::rename(new, &self.path).unwrap();
    }
}

/// Writes a file, and the folders that lead to it.
pub fn write(path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// Likewise a program. A child writes it, since a file that is open here can leak into another
/// test's fork, and is then too busy to run.
pub fn write_program(path: impl AsRef<Path>, text: &str) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    let mut sh = Command::new("sh");
    sh.args(["-c", r#"printf %s "$1" > "$0" && chmod +x "$0""#]).arg(path.as_ref()).arg(text);
    assert!(sh.status().unwrap().success());
}

/// Runs git in `folder`, without the user's configuration, and gives its output.
pub fn git(folder: &Path, args: &[&str]) -> String {
    let mut git = Command::new("git");
    git.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    let output = git.current_dir(folder).args(args).output().expect("git is installed");
    assert!(output.status.success(), "git {args:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
