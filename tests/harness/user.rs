//! Root is denied nothing, so a test of a denied permission has to run as somebody else.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

/// For root, runs the calling test again as an ordinary user who owns all of root's files, and
/// gives true once it has passed so. For anybody else it gives false, and the test goes on.
pub fn passed_as_ordinary_user() -> bool {
    if !nix::unistd::geteuid().is_root() {
        return false;
    }
    let mut unshare = Command::new("unshare");
    unshare.args(["--map-user=1000", "--map-group=1000"]).arg(std::env::current_exe().unwrap());
    unshare.args(["--exact", std::thread::current().name().unwrap()]);
    let output = unshare.output().expect("util-linux is installed");
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && said.contains(" 1 passed;"), "{said}");
    true
}

pub fn set_mode(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}
