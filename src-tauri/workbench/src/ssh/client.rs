//! How the user's ssh is run, and how it is made to end with the window.

use std::path::PathBuf;
use std::process::Stdio;

use lectern_model::{Code, Result};
use tokio::process::{Child, Command};

use super::address::Address;

/// What a configuration may say for a person at a terminal, and would break a stream of bytes.
const FOR_A_STREAM: [&str; 6] = [
    "-T",
    "-oRemoteCommand=none",
    "-oStdinNull=no",
    "-oForkAfterAuthentication=no",
    "-oControlPersist=no",
    // Or else a refusal could come without its reason.
    "-oLogLevel=INFO",
];

/// The user's ssh, for one host.
pub struct Client {
    pub address: Address,
    pub program: String,
    pub args: Vec<String>,
    pub variables: Vec<(String, String)>,
    /// Where it runs, so that a socket can have a name that is short and has nothing to expand.
    pub folder: PathBuf,
}

impl Client {
    /// The program and its arguments, up to the host. The user's come first, and so win.
    pub fn words(&self, options: &[&str]) -> Vec<String> {
        let port = self.address.port.map(|port| format!("-p{port}"));
        let ours = options.iter().map(|&option| option.to_owned()).chain(port);
        let theirs = [&self.program].into_iter().chain(&self.args).cloned();
        theirs.chain(ours).chain(["--".to_owned(), self.address.destination()]).collect()
    }

    pub fn command(&self, options: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.words(&[&FOR_A_STREAM[..], options].concat())[1..]);
        command.envs(self.variables.iter().cloned()).current_dir(&self.folder);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}

/// A process group that ends when this is dropped, or when we are killed. It takes in what ssh
/// starts too: a jump host's ssh, a proxy, a prompt.
pub struct Group {
    id: i32,
    /// Waits for its input to close.
    _watcher: Child,
}

impl Group {
    pub fn new() -> Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read -r _; kill 0", "lectern-watch"]).current_dir("/").process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let failed = |cause: &dyn std::fmt::Display| {
            Code::ExecFailed.because(format!("Could not start /bin/sh: {cause}. Try again."))
        };
        let watcher = shell.spawn().map_err(|error| failed(&error))?;
        let id = watcher.id().ok_or_else(|| failed(&"it ended at once"))?;
        Ok(Self { id: id.cast_signed(), _watcher: watcher })
    }

    pub fn start(&self, mut ssh: Command) -> Result<Child> {
        ssh.process_group(self.id).spawn().map_err(|error| {
            Code::ExecFailed.because(format!(
                "Could not start {}: {error}. Install OpenSSH, or correct ssh_command in Settings.",
                ssh.as_std().get_program().display()
            ))
        })
    }
}
