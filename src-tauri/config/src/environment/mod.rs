//! What the programs that we start need, which a desktop's launcher does not give.

mod login;
#[cfg(test)]
mod tests;

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use lectern_files::editor::Launcher;
use lectern_git::Git;
use lectern_model::now;
use login::Login;

use crate::home::Home;

/// Marks every Codex of one data folder, and all that it starts.
const OWNER: &str = "LECTERN_OWNER";
/// Marks those of one launch alone.
pub const RUN: &str = "LECTERN_RUN";
/// Names the socket of an ssh-agent.
pub const AGENT: &str = "SSH_AUTH_SOCK";

type Variables = Vec<(String, String)>;

/// The variables to add to our own environment. They hold keys, so they are never logged.
pub struct Environment {
    given: Vec<(String, String)>,
    owner: String,
    agent_link: PathBuf,
    /// The value of [`RUN`].
    pub run: String,
    login: tokio::sync::Mutex<Option<Login>>,
    cleared: tokio::sync::OnceCell<()>,
}

impl Environment {
    pub fn new(home: &Home, given: Vec<(String, String)>) -> Self {
        let data = home.data.canonicalize().unwrap_or_else(|_| home.data.clone());
        let owner = blake3::hash(data.as_os_str().as_bytes()).to_hex()[..32].to_owned();
        let run = format!("{}-{}", std::process::id(), now());
        let agent_link = home.agent_link();
        Self {
            given,
            owner,
            agent_link,
            run,
            login: Default::default(),
            cleared: Default::default(),
        }
    }

    /// One variable, as the programs that we start get it.
    pub async fn get(&self, name: &str) -> Option<String> {
        if let Some(value) = self.inherited(name) {
            return Some(value);
        }
        self.variables().await.into_iter().find(|(found, _)| found == name).map(|(_, value)| value)
    }

    /// With those of the login shell that we did not inherit, and both `PATH`s.
    pub async fn variables(&self) -> Variables {
        let mut variables = self.login().await.unwrap_or_default();
        let login_path = variables.iter().find(|(name, _)| name == "PATH");
        let login_path = login_path.map_or("", |(_, value)| value);
        let path = merge(&self.inherited("PATH").unwrap_or_default(), login_path);
        variables.retain(|(name, _)| self.inherited(name).is_none());
        variables.extend(self.given.iter().cloned().chain([("PATH".into(), path)]));
        // An engine that ssh did not start, such as a service, has no agent but a forwarded one.
        let has_agent =
            self.inherited(AGENT).is_some() || variables.iter().any(|(name, _)| name == AGENT);
        if !has_agent && self.agent_link.is_symlink() {
            variables.push((AGENT.into(), self.agent_link.to_string_lossy().into_owned()));
        }
        variables
    }

    /// The user's: `SHELL`, or else the one that the system has for them.
    pub fn shell(&self) -> String {
        self.inherited("SHELL").filter(|shell| !shell.is_empty()).unwrap_or_else(login::user_shell)
    }

    pub async fn git(&self, folder: impl AsRef<Path>) -> Git {
        Git::new(folder.as_ref(), self.variables().await)
    }

    /// Editors are looked for on that `PATH`.
    pub async fn launcher(&self) -> Launcher {
        let added = self.variables().await.into_iter();
        let added = added.map(|(name, value)| (name.into(), value.into()));
        Launcher::new(std::env::vars_os().chain(added))
    }

    /// For a Codex of the store's owner. The first call ends whatever a killed run left behind.
    pub async fn for_backend(&self) -> Vec<(String, String)> {
        let clear = self.cleared.get_or_init(|| lectern_codex::end_marked(OWNER, &self.owner));
        let (mut variables, _) = tokio::join!(self.variables(), clear);
        variables.extend([(OWNER.into(), self.owner.clone()), (RUN.into(), self.run.clone())]);
        variables
    }

    /// Why the login shell's variables are missing, if they are, and what to do.
    pub async fn trouble(&self) -> Option<String> {
        self.login().await.err()
    }

    /// The first caller starts the shell.
    async fn login(&self) -> Result<Variables, String> {
        let mut login = self.login.lock().await;
        login.get_or_insert_with(|| Login::start(self.shell(), &self.given)).variables().await
    }

    fn inherited(&self, name: &str) -> Option<String> {
        let given = self.given.iter().rfind(|(given, _)| given == name);
        let own = || Some(std::env::var_os(name)?.to_string_lossy().into_owned());
        given.map(|(_, value)| value.clone()).or_else(own)
    }
}

/// A terminal's own choices, such as a virtual environment, stay in front. The system's folders,
/// which are all that a desktop gives, go where the login shell has them.
fn merge(inherited: &str, login: &str) -> String {
    const SYSTEM: [&str; 6] =
        ["/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin"];
    let chosen = inherited.split(':').take_while(|folder| !SYSTEM.contains(folder));
    let mut folders = Vec::new();
    for folder in chosen.chain(login.split(':')).chain(inherited.split(':')) {
        if !folder.is_empty() && !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders.join(":")
}
