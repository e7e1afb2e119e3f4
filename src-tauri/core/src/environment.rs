//! What the programs that we start need, which a desktop's launcher does not give.

use std::os::unix::ffi::OsStrExt;
use std::process::Stdio;
use std::time::Duration;

use lectern_files::editor::Launcher;

use crate::Home;

/// Marks every Codex of one data folder, and all that it starts.
const OWNER: &str = "LECTERN_OWNER";
/// Marks those of one launch alone.
pub const RUN: &str = "LECTERN_RUN";
const SHELL_PATIENCE: Duration = Duration::from_secs(5);
/// Parts the answer from whatever a profile prints.
const BOUNDARY: &str = "lectern-path";

/// The variables to add to our own environment.
pub struct Environment {
    given: Vec<(String, String)>,
    owner: String,
    /// The value of [`RUN`].
    pub run: String,
    path: tokio::sync::OnceCell<String>,
    cleared: tokio::sync::OnceCell<()>,
}

impl Environment {
    pub fn new(home: &Home, given: Vec<(String, String)>) -> Self {
        let data = home.data.canonicalize().unwrap_or_else(|_| home.data.clone());
        let owner = blake3::hash(data.as_os_str().as_bytes()).to_hex()[..32].to_owned();
        let run = format!("{}-{}", std::process::id(), crate::hub::now());
        Self { given, owner, run, path: Default::default(), cleared: Default::default() }
    }

    pub fn get(&self, name: &str) -> Option<String> {
        let given = self.given.iter().rfind(|(given, _)| given == name);
        given.map(|(_, value)| value.clone()).or_else(|| std::env::var(name).ok())
    }

    /// With the login shell's `PATH`, which the first caller waits for.
    pub async fn variables(&self) -> Vec<(String, String)> {
        let path = self.path.get_or_init(async || {
            let login = self.login_path().await.unwrap_or_else(|cause| {
                tracing::warn!(cause, "the login shell gave no PATH");
                String::new()
            });
            merge(&self.get("PATH").unwrap_or_default(), &login)
        });
        self.given.iter().cloned().chain([("PATH".into(), path.await.clone())]).collect()
    }

    /// Editors are looked for on that `PATH` too.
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

    /// The shell is interactive as well, since nvm and its kind set themselves up only then.
    async fn login_path(&self) -> Result<String, String> {
        let mut shell = tokio::process::Command::new(self.get("SHELL").unwrap_or_else(user_shell));
        shell.args(["-i", "-l", "-c", &format!("echo {BOUNDARY}; printenv PATH")]);
        shell.envs(self.given.iter().cloned()).stdin(Stdio::null()).kill_on_drop(true);
        lectern_codex::detach(&mut shell);
        let output = tokio::time::timeout(SHELL_PATIENCE, shell.output()).await;
        let output = output.map_err(|_| "it took too long")?.map_err(|error| error.to_string())?;
        let output = String::from_utf8_lossy(&output.stdout);
        let after = output.rsplit_once(BOUNDARY).and_then(|(_, after)| after.lines().nth(1));
        after.map(str::to_owned).ok_or_else(|| "it printed none".to_owned())
    }
}

fn user_shell() -> String {
    let user = nix::unistd::User::from_uid(nix::unistd::getuid()).ok().flatten();
    user.map_or_else(|| "/bin/sh".into(), |user| user.shell.to_string_lossy().into_owned())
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

#[test]
fn a_terminal_keeps_its_order_and_a_desktop_takes_the_login_shells() {
    assert_eq!(merge("/usr/bin:/bin:/snap", "/nvm:/usr/bin"), "/nvm:/usr/bin:/bin:/snap");
    assert_eq!(merge("/venv:/node18:/usr/bin", "/nvm:/usr/bin"), "/venv:/node18:/nvm:/usr/bin");
    assert_eq!(merge("/usr/bin", ""), "/usr/bin");
}
