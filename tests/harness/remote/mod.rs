//! Another machine: a real sshd in user, network and mount namespaces of its own.

mod network;
mod sshd;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::AsyncReadExt;

use self::network::Network;
pub use self::sshd::PASSWORD;
use crate::processes::{Process, end_marked_with, engine_among, marked_with};
use crate::{Scratch, built, eventually, kill, write};

/// What ssh does for a name that is none of ours: nothing.
const OTHER_HOSTS: &str = "Host *\n  ProxyCommand false\n  IdentityAgent none\n";

/// A host that the scratch's ssh knows by `name`, and logs in to with a key. It has `lectern-host`
/// on its `PATH`, and a Codex that talks to the scratch's model.
///
/// Its users are `dev` (the default, with bash), `zsh` and `fish`; `guest`, who logs in with
/// [`PASSWORD`]; and `guarded`, who needs the key and then that as a one-time code.
pub struct Remote {
    pub name: String,
    /// The scratch's root.
    near: PathBuf,
    variables: Vec<(String, String)>,
    options: Mutex<BTreeMap<String, String>>,
    /// The shell that made the namespaces, and the process in them that runs sshd.
    founder: Child,
    resident: u32,
    network: Network,
    folder: TempDir,
}

impl Remote {
    pub async fn start(scratch: &Scratch) -> Self {
        Self::named(scratch, "build-box").await
    }

    /// It gets a copy of the scratch's settings and of Codex's configuration, as they are now.
    pub async fn named(scratch: &Scratch, name: &str) -> Self {
        let folder = crate::temporary::new_root();
        crate::forge::confine_gh(folder.path());
        let (near, far) = (scratch.root().to_str().unwrap(), folder.path().to_str().unwrap());
        let variables = scratch.env().into_iter().map(|(name, value)| match &*name {
            "CODEX_HOME" => (name, format!("{far}/home/.codex")),
            "LECTERN_HOME" => (name, format!("{far}/home/.lectern")),
            _ => (name, value.replace(near, far)),
        });
        let remote = Self::boot(scratch, name, variables.collect(), folder).await;
        for file in ["codex/config.toml", "lectern/settings.toml"] {
            let text = fs::read(scratch.root().join(file)).unwrap();
            remote.write(remote.home().join(format!(".{file}")), text);
        }
        scratch.set("ssh_args", remote.ssh_args());
        remote
    }

    /// A host that has these variables, and so can use the scratch's own folders. The window's
    /// settings need [`Self::ssh_args`].
    pub async fn sharing(scratch: &Scratch, variables: Vec<(String, String)>) -> Self {
        Self::boot(scratch, "build-box", variables, crate::temporary::new_root()).await
    }

    async fn boot(
        scratch: &Scratch,
        name: &str,
        variables: Vec<(String, String)>,
        folder: TempDir,
    ) -> Self {
        let root = folder.path();
        ["home", "bin"].into_iter().for_each(|it| fs::create_dir(root.join(it)).unwrap());
        std::os::unix::fs::symlink(built("lectern-host"), root.join("bin/lectern-host")).unwrap();
        let mut variables = BTreeMap::from_iter(variables);
        let path = variables.remove("PATH").unwrap_or_else(|| std::env::var("PATH").unwrap());
        variables.insert("PATH".into(), format!("{}/bin:{path}", root.display()));
        // Each user has their own.
        variables.retain(|name, value| name != "SHELL" || value != "/bin/bash");
        let variables = Vec::from_iter(variables);
        sshd::prepare(root, &variables);
        write(root.join("host.sh"), include_str!("host.sh"));
        write(root.join("host.mjs"), include_str!("host.mjs"));

        let model_port = url::Url::parse(&scratch.model.url()).unwrap().port().unwrap();
        let network = Network::start(root, model_port);
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--net", "--mount", "sh", "host.sh"]).current_dir(root);
        unshare.arg(model_port.to_string()).stdin(Stdio::piped());
        unshare.stdout(fs::File::create(root.join("resident")).unwrap());
        unshare.stderr(fs::File::create(root.join("sshd.log")).unwrap());
        let mut remote = Self {
            name: name.to_owned(),
            near: scratch.root().to_owned(),
            variables,
            options: Mutex::default(),
            founder: unshare.spawn().expect("util-linux is installed"),
            resident: 0,
            network,
            folder,
        };
        remote.resident = eventually("sshd", async || {
            let has_ended = remote.founder.try_wait().unwrap().is_some();
            assert!(!has_ended, "a host needs sshd and user namespaces: {}", remote.log());
            fs::read_to_string(remote.file("resident")).unwrap().trim().parse::<u32>()
        })
        .await;
        remote.introduce();
        remote
    }

    fn introduce(&self) {
        let key = fs::read_to_string(self.file("host-key.pub")).unwrap();
        write(self.known_hosts(), format!("{} {key}", self.name));
        let include = format!("Include {}/home/.ssh/hosts/*\n", self.near.display());
        write(self.near.join("home/.ssh/config"), include + OTHER_HOSTS);
        self.configure("HostName", self.network.address.ip())
            .configure("Port", self.network.address.port())
            .configure("HostKeyAlias", &self.name)
            .configure("ProxyCommand", "none")
            .configure("User", "dev")
            .configure("IdentityFile", self.key().display())
            .configure("IdentitiesOnly", "yes")
            .configure("UserKnownHostsFile", self.known_hosts().display())
            .configure("GlobalKnownHostsFile", "/dev/null");
    }

    /// ssh finds the user's own configuration whatever `HOME` is, unless it is given these.
    pub fn ssh_args(&self) -> Vec<String> {
        vec!["-F".to_owned(), format!("{}/home/.ssh/config", self.near.display())]
    }

    /// Sets an option for this host in the scratch's `~/.ssh/config`. An empty value removes it.
    pub fn configure(&self, option: &str, value: impl ToString) -> &Self {
        let mut options = self.options.lock().unwrap();
        options.insert(option.to_owned(), value.to_string());
        options.retain(|_, value| !value.is_empty());
        let lines = options.iter().map(|(option, value)| format!("  {option} {value}\n"));
        let (new, folder) = (self.near.join("home/.ssh/new"), self.near.join("home/.ssh/hosts"));
        write(&new, format!("Host {}\n{}", self.name, String::from_iter(lines)));
        fs::create_dir_all(&folder).unwrap();
        fs::rename(new, folder.join(&self.name)).unwrap();
        self
    }

    /// The private key that logs in.
    pub fn key(&self) -> PathBuf {
        self.file("key")
    }

    pub fn known_hosts(&self) -> PathBuf {
        self.file("known-hosts")
    }

    /// Where the host's `PATH` finds `lectern-host`. Both sides see this file.
    pub fn program(&self) -> PathBuf {
        self.file("bin/lectern-host")
    }

    /// A tmpfs that only the host has. On the window's side the folder is empty.
    pub fn home(&self) -> PathBuf {
        self.file("home")
    }

    pub fn url(&self, path: &Path) -> String {
        self.name.parse::<lectern_workbench::Address>().unwrap().url(path.to_str().unwrap())
    }

    /// A git repository in the host's home, with one commit, of a `README.md`.
    pub fn repository(&self, name: &str) -> PathBuf {
        let folder = self.home().join(name);
        self.write(folder.join("README.md"), format!("# {name}\n"));
        let line = "cd \"$0\" && git init -q --initial-branch=main && git config user.name Lectern \
            && git config user.email lectern@example.com && git add . && git commit -q -m Begin";
        self.run(&["sh", "-c", line, folder.to_str().unwrap()]);
        folder
    }

    /// A path of the host's, as the test can open it.
    pub fn reach(&self, path: impl AsRef<Path>) -> PathBuf {
        format!("/proc/{}/root{}", self.resident, path.as_ref().display()).into()
    }

    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        write(self.reach(path), content);
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.reach(path)).unwrap()
    }

    /// Runs a line in the host's home, and gives its output.
    pub fn sh(&self, line: &str) -> String {
        self.run(&["sh", "-c", &format!("cd && {line}")])
    }

    /// A program on the host, as its user.
    pub fn command(&self, words: &[&str]) -> Command {
        let enter = |pid: u32| {
            [format!("--target={pid}"), "--user".into(), "--preserve-credentials".into()]
        };
        let mut command = Command::new("nsenter");
        command.args(enter(self.founder.id())).args(["--mount", "--net", "nsenter"]);
        command.args(enter(self.resident)).args(words).stdin(Stdio::null());
        command.env_clear().envs(self.variables.iter().cloned());
        command
    }

    fn run(&self, words: &[&str]) -> String {
        let output = self.command(words).output().unwrap();
        assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// A web server on the host's loopback, whose every page is `text`. Dropping it ends it.
    pub async fn serve_page(&self, port: u16, text: &str) -> tokio::process::Child {
        let script = format!(
            "require('http').createServer((_, page) => page.end({text:?}))
                .listen({port}, '127.0.0.1', () => console.log())"
        );
        let mut node = tokio::process::Command::from(self.command(&["node", "-e", &script]));
        let mut server = node.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        server.stdout.as_mut().unwrap().read_u8().await.expect("it listens");
        server
    }

    /// The host's living processes that have `text` in their command.
    pub fn processes(&self, text: &str) -> Vec<Process> {
        let mut processes = marked_with(self.folder.path());
        processes.retain(|process| process.command.contains(text));
        processes
    }

    pub fn engine(&self) -> Option<u32> {
        engine_among(&self.processes("run-engine"))
    }

    /// The scratch's ssh processes for this host.
    pub fn ssh_processes(&self) -> Vec<Process> {
        let is_host = |word: &str| word.rsplit('@').next() == Some(self.name.as_str());
        let mut processes = marked_with(&self.near);
        processes.retain(|it| it.command.starts_with("ssh ") && it.command.split(' ').any(is_host));
        processes
    }

    /// `kill -9`, of each of those.
    pub fn kill_ssh(&self) {
        self.ssh_processes().iter().for_each(|process| kill(process.pid));
    }

    /// While it drops them, nothing gets through either way, and nothing is closed.
    pub fn drop_packets(&self, is_dropping: bool) {
        self.network.change(|it| it.is_dropping = is_dropping);
    }

    pub fn delay(&self, one_way: Duration) {
        self.network.change(|it| it.delay = one_way);
    }

    /// While it refuses them, new connections are closed at once.
    pub fn refuse(&self, is_refusing: bool) {
        self.network.change(|it| it.is_refusing = is_refusing);
    }

    /// From the host to the window's side, as ssh has encrypted them.
    pub fn bytes_received(&self) -> u64 {
        self.network.bytes_received()
    }

    /// How often ssh has tried to connect.
    pub fn connections(&self) -> u64 {
        self.network.connections()
    }

    /// What sshd has printed.
    pub fn log(&self) -> String {
        fs::read_to_string(self.file("sshd.log")).unwrap_or_default()
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        // This closes its input, at which it ends sshd.
        self.founder.wait().ok();
        end_marked_with(self.folder.path());
    }
}
