//! Why ssh has ended, in its own words, and whether trying again could help.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use lectern_model::{Code, Error};
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio::sync::watch;

use super::address::Address;

const KEPT_BYTES: usize = 4096;
/// A program that ssh started can hold the pipe open.
const END_PATIENCE: Duration = Duration::from_secs(1);
/// Any other is that of the command on the host.
const OWN_FAILURE: i32 = 255;

/// The end of what ssh, and the host through it, has printed as errors.
pub struct Complaints {
    kept: Arc<Mutex<Vec<u8>>>,
    /// Its sender goes when the pipe closes.
    open: watch::Receiver<()>,
}

impl Complaints {
    /// Reads for as long as ssh lives, so that it is never held up.
    pub fn collect(mut pipe: ChildStderr) -> Self {
        let (kept, (reading, open)) = (Arc::new(Mutex::new(Vec::new())), watch::channel(()));
        let shared = kept.clone();
        tokio::spawn(async move {
            let mut piece = [0; KEPT_BYTES];
            while let Ok(count @ 1..) = pipe.read(&mut piece).await {
                let mut kept = shared.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend_from_slice(&piece[..count]);
                let excess = kept.len().saturating_sub(KEPT_BYTES);
                kept.drain(..excess);
            }
            drop(reading);
        });
        Self { kept, open }
    }

    /// Waits for the last of them.
    pub async fn all(&self) -> String {
        drop(tokio::time::timeout(END_PATIENCE, self.open.clone().changed()).await);
        let kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(&kept).into_owned()
    }
}

/// The error has `Code::Offline` if another try is worth making unasked.
pub fn ended(address: &Address, status: Option<i32>, said: &str) -> Error {
    let has = |signs: &[&str]| signs.iter().any(|sign| said.contains(sign));
    let refuse =
        |sentences: String, lines| Code::ExecFailed.because(quoting(sentences, said, lines));
    if status.is_some_and(|status| status != OWN_FAILURE) {
        let remedy = "Correct what it says, and retry.";
        refuse(format!("lectern-host did not start on {address}. {remedy}"), 4)
    } else if has(&["HOST IDENTIFICATION HAS CHANGED", "REVOKED HOST KEY"]) {
        let remedy = "If its owner confirms the new one, remove the old one and retry.";
        refuse(format!("The host key of {address} is not the one that ssh knows. {remedy}"), 9)
    } else if has(&["Host key verification failed"]) {
        let remedy = "Add it to your known hosts, and retry.";
        refuse(format!("ssh does not trust the host key of {address}. {remedy}"), 3)
    } else if has(&["Permission denied (", "authentication failures", "Authentication failed"]) {
        let remedy = "Check the user's name and your key or password, and retry.";
        refuse(format!("{address} refused the login. {remedy}"), 3)
    } else if has(&[
        "onfiguration option",
        "Bad owner or permissions",
        "user config file",
        "command-line",
        "usage: ssh",
        "Unable to negotiate",
    ]) {
        let remedy = "Check ~/.ssh/config and ssh_args, and that it is OpenSSH 8.7 or later.";
        refuse(format!("ssh cannot connect to {address} as it is set up. {remedy}"), 6)
    } else {
        Code::Offline.because(quoting(format!("Cannot reach {address}."), said, 2))
    }
}

/// Our sentences, and under them the last lines that ssh has said.
pub fn quoting(sentences: String, said: &str, lines: usize) -> String {
    let all = Vec::from_iter(said.lines().map(str::trim).filter(|line| !line.is_empty()));
    let last = all[all.len().saturating_sub(lines)..].iter();
    last.fold(sentences, |text, line| format!("{text}\n{}", line.replace(char::is_control, "")))
}
