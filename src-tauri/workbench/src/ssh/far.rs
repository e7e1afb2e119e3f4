//! The far side: what `far.sh` reports, and whether we have a `lectern-host` to give it.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use lectern_model::{Code, Error, PROTOCOL_VERSION, Result};

use super::address::Address;

const SCRIPT: &str = include_str!("far.sh");
const MARK: &str = "lectern-bridge: ";
/// What `lectern-host bridge` prints before the engine's first byte. It begins a line of its own,
/// as a shell's profile may have left one open.
pub const BRIDGE_READY: &str = "\nlectern-bridge: ready\n";

/// The line for the host's login shell. Nothing that a user or a host has named is in it.
pub fn command_line() -> String {
    let lines = SCRIPT.lines().filter(|line| !line.starts_with('#')).map(str::trim);
    format!("exec sh -c '{}' lectern {PROTOCOL_VERSION}", Vec::from_iter(lines).join(" "))
}

pub enum Report {
    Ready,
    Missing(Missing),
}

/// The host has no `lectern-host` that can talk to us.
pub struct Missing {
    /// The protocol of one that it does have.
    found: Option<u32>,
    /// As `uname -sm` gives it.
    platform: String,
}

impl Report {
    /// Gives nothing for a line of the profile's.
    pub fn read(line: &str) -> Option<Self> {
        let report = line.strip_prefix(MARK)?.trim_end();
        if report == "ready" {
            return Some(Self::Ready);
        }
        let (found, platform) = report.strip_prefix("missing ")?.split_once(' ')?;
        let platform = platform.chars().filter(|it| !it.is_control()).take(40).collect();
        Some(Self::Missing(Missing { found: found.parse().ok(), platform }))
    }
}

impl Missing {
    pub fn is_update(&self) -> bool {
        self.found.is_some()
    }

    /// Fails, saying what to do instead, unless `program` is worth copying there.
    pub fn check(&self, address: &Address, program: &Path) -> Result<()> {
        if self.found.is_some_and(|found| found > PROTOCOL_VERSION) {
            return Err(Code::BadRequest.because(format!(
                "The lectern-host on {address} is newer than this Lectern. Update Lectern on this machine."
            )));
        }
        let platform = self.platform.to_lowercase();
        if platform.replace("darwin", "macos").replace("arm64", "aarch64") != format!("{OS} {ARCH}")
        {
            let cause = format!(", and this machine's would not run on {}", self.platform);
            return Err(self.refusal(address, &cause));
        }
        // The program with the window would need the desktop's libraries there.
        if !program.ends_with("lectern-host") {
            return Err(self.refusal(address, ", and this machine has none to copy"));
        }
        Ok(())
    }

    pub fn refusal(&self, address: &Address, cause: &str) -> Error {
        let lack =
            if self.is_update() { "a lectern-host that is too old" } else { "no lectern-host" };
        Code::NotFound.because(format!(
            "{address} has {lack}{cause}. Install the lectern-host package there, or run `cargo install --locked --no-default-features --path .` there in Lectern's source. Then retry."
        ))
    }
}

#[test]
fn every_shell_reads_the_line_alike() {
    let line = command_line();
    assert_eq!(line.matches('\'').count(), 2);
    assert!(!line.contains(['\\', '!', '\n']), "{line}");
    assert!(matches!(BRIDGE_READY.lines().find_map(Report::read), Some(Report::Ready)));
}
