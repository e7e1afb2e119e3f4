use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use super::*;
use crate::askpass::{Prompt, PromptKind};

const PASSPHRASE: &str = r"it's $a \secret ";

/// Answers every prompt.
struct User {
    askpass: Askpass,
    asked: Mutex<Vec<Prompt>>,
}

impl Watcher for User {
    fn is_cancelled(&self) -> bool {
        if let Some(prompt) = self.askpass.prompt().unwrap() {
            self.asked.lock().unwrap().push(prompt);
            self.askpass.answer(PASSPHRASE).unwrap();
        }
        false
    }

    fn progress(&self, _: &str) {}

    fn askpass(&self) -> Option<&Askpass> {
        Some(&self.askpass)
    }
}

/// Commits with these settings in a new repository, and gives what was asked and the commit.
fn sign(home: &Path, settings: &[(&str, &str)]) -> (Vec<Prompt>, String) {
    let path = home.to_str().unwrap();
    let variables = [("HOME", path), ("GNUPGHOME", path), ("GIT_CONFIG_NOSYSTEM", "1")];
    let git = Git::new(home, variables.map(|(name, it)| (name.into(), it.into())).into());
    git.run(&["init"]).unwrap();
    let identity = [("user.name", "Lectern"), ("user.email", "lectern@example.com")];
    for (key, value) in identity.iter().chain(settings) {
        git.run(&["config", key, value]).unwrap();
    }
    let user = User { askpass: Askpass::new(home).unwrap(), asked: Mutex::default() };
    git.perform(&["commit", "--allow-empty", "--gpg-sign", "--message=Sign"], &user).unwrap();
    (user.asked.into_inner().unwrap(), git.line(&["cat-file", "commit", "HEAD"]).unwrap())
}

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
}

#[test]
fn an_ssh_signing_key_asks_for_its_passphrase() {
    let home = tempfile::tempdir().unwrap();
    let key = home.path().join("key");
    succeed(Command::new("ssh-keygen").args(["-t", "ed25519", "-N", PASSPHRASE, "-f"]).arg(&key));
    let settings = [("gpg.format", "ssh"), ("user.signingKey", key.to_str().unwrap())];
    let (asked, commit) = sign(home.path(), &settings);
    assert!(matches!(&asked[..], [Prompt { kind: PromptKind::Secret, .. }]), "{asked:?}");
    assert!(commit.contains("BEGIN SSH SIGNATURE"), "{commit}");
}

#[test]
fn a_gpg_key_with_no_pinentry_asks_for_its_passphrase() {
    struct Agent<'a>(&'a Path);
    impl Drop for Agent<'_> {
        fn drop(&mut self) {
            succeed(Command::new("gpgconf").env("GNUPGHOME", self.0).args(["--kill", "gpg-agent"]));
        }
    }
    let home = tempfile::tempdir().unwrap();
    let _agent = Agent(home.path());
    let agent = "pinentry-program /nonexistent\ndefault-cache-ttl 0\ns2k-count 65536\n";
    std::fs::write(home.path().join("gpg-agent.conf"), agent).unwrap();
    let mut gpg = Command::new("gpg");
    gpg.env("GNUPGHOME", home.path()).args(["--batch", "--pinentry-mode=loopback"]);
    gpg.args(["--passphrase", PASSPHRASE, "--quick-generate-key"]);
    succeed(gpg.args(["Lectern <lectern@example.com>", "ed25519"]));
    let (asked, commit) = sign(home.path(), &[]);
    let text = "Enter the passphrase for the signing key Lectern <lectern@example.com>:".into();
    assert_eq!(asked, [Prompt { text, kind: PromptKind::Secret }]);
    assert!(commit.contains("BEGIN PGP SIGNATURE"), "{commit}");
}
