//! Ends what Codex leaves running when Lectern is killed, and so can end nothing itself.

use std::ffi::OsStr;
use std::process::Stdio;

use lectern_config::RUN;
use lectern_model::Code;

use crate::hub::Engine;

/// Nothing is ever written to its input, which closes when we end, however we end.
const WATCH: &str = r#"read -r _; exec "$@""#;

/// Once this process has ended, runs `command` with a last argument for [`end_orphans`].
/// What waits until then is a shell, since no other program at hand takes so little memory.
pub fn watch_for_orphans(engine: &Engine, command: &[&OsStr]) {
    let mut shell = tokio::process::Command::new("/bin/sh");
    shell.args(["-c", WATCH, "lectern-watch"]).args(command).arg(&engine.environment.run);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    shell.current_dir("/").process_group(0);
    engine.spawn(|_| async move {
        let failed = |error| {
            Code::Internal.because(format!("Commands may outlive a crash of Lectern: {error}."))
        };
        let mut watcher = shell.spawn().map_err(failed)?;
        let _input = watcher.stdin.take();
        let status = watcher.wait().await.map_err(failed)?;
        tracing::warn!(%status, "the watcher ended, so orphans are left to the next launch");
        Ok(())
    });
}

/// Ends every Codex of a launch that is over, and all that they started.
pub async fn end_orphans(run: &str) {
    lectern_codex::end_marked(RUN, run).await;
}
