//! The files that make a host's sshd and its users.

use std::path::Path;
use std::process::Command;

use crate::write;

/// What the users `guest` and `guarded` are asked for.
pub const PASSWORD: &str = "open-sesame";
/// They are all one user to the kernel, and have one home.
const USERS: [(&str, &str); 5] =
    [("dev", "bash"), ("zsh", "zsh"), ("fish", "fish"), ("guest", "bash"), ("guarded", "bash")];

pub fn prepare(folder: &Path, variables: &[(String, String)]) {
    let root = folder.display();
    for key in ["host-key", "key"] {
        let mut keygen = Command::new("ssh-keygen");
        keygen.args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(folder.join(key));
        assert!(keygen.status().expect("OpenSSH is installed").success());
    }
    let user = |(name, shell)| format!("{name}:x:1000:1000::{root}/home:{}\n", found(shell));
    write(folder.join("passwd"), USERS.map(user).concat());
    // sshd gives a terminal to the group `tty` if there is one, and these namespaces cannot.
    write(folder.join("group"), "dev:x:1000:\n");
    let check = format!("pam_exec.so expose_authtok quiet {} -qzx {PASSWORD}", found("grep"));
    let permit = ["auth", "account", "session"].map(|it| format!("{it} required pam_permit.so\n"));
    write(folder.join("pam.d/sshd"), format!("auth required {check}\n{}", permit.concat()));
    let variables = variables.iter().map(|(name, value)| format!(" \"{name}={value}\""));
    let config = [
        "ListenAddress 127.0.0.1:2222",
        &format!("HostKey {root}/host-key"),
        &format!("AuthorizedKeysFile {root}/key.pub"),
        &format!("SetEnv{}", String::from_iter(variables)),
        "PidFile none",
        "StrictModes no",
        "UsePAM yes",
        "KexAlgorithms curve25519-sha256",
        "AuthenticationMethods publickey",
        "Match User guest",
        "AuthenticationMethods password",
        "Match User guarded",
        "AuthenticationMethods publickey,keyboard-interactive",
    ];
    write(folder.join("sshd_config"), config.join("\n"));
}

fn found(program: &str) -> String {
    let path = std::env::var_os("PATH").unwrap();
    let file = std::env::split_paths(&path).map(|it| it.join(program)).find(|it| it.is_file());
    file.unwrap_or_else(|| panic!("{program} is missing: run scripts/setup")).display().to_string()
}
