//! What the rows against git share.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// In milliseconds.
pub fn time<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

pub fn git(root: &Path, arguments: &str) -> Result<()> {
    let output = Command::new("git").current_dir(root).args(arguments.split(' ')).output()?;
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}
