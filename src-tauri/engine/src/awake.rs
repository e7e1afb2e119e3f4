//! Keeps the machine from falling asleep by itself. The user can still put it to sleep.

use std::process::Stdio;

use tokio_util::sync::{CancellationToken, DropGuard};

use crate::bus;
use crate::hub::{Engine, Hub};

const REASON: &str = "Codex is at work";
/// Among the flags of GNOME's `Inhibit`.
const SUSPEND: u32 = 4;

#[derive(Default)]
struct Awake(Option<DropGuard>);

pub fn keep_awake(hub: &mut Hub, is_wanted: bool) {
    let Awake(held) = hub.state();
    if !is_wanted {
        *held = None;
    } else if held.is_none() {
        let released = CancellationToken::new();
        *held = Some(released.clone().drop_guard());
        hub.engine().spawn(|engine| async move {
            tokio::join!(ask_system(&engine, &released), ask_gnome(&engine, &released));
            Ok(())
        });
    }
}

/// The system's own program holds the lock while `cat` runs, and that ends when its input closes:
/// on release, or when we end, however we end.
async fn ask_system(engine: &Engine, released: &CancellationToken) {
    let (program, flags) = match cfg!(target_os = "macos") {
        true => ("caffeinate", &["-i"][..]),
        false => ("systemd-inhibit", &["--what=idle", "--who=Lectern", "--why", REASON][..]),
    };
    let mut command = tokio::process::Command::new(program);
    command.args(flags).arg("cat").envs(engine.environment.variables().await);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    command.current_dir("/").process_group(0);
    let held = async {
        let mut child = command.spawn()?;
        let input = child.stdin.take();
        released.run_until_cancelled(child.wait()).await.transpose()?;
        drop(input);
        child.wait().await
    };
    match held.await {
        Ok(status) if status.success() => {}
        outcome => tracing::debug!(?outcome, program, "could not keep the machine awake"),
    }
}

/// GNOME decides by itself when to suspend, and keeps its own list of who objects.
async fn ask_gnome(engine: &Engine, released: &CancellationToken) {
    if cfg!(target_os = "macos") {
        return;
    }
    let arguments = ("lectern", 0_u32, REASON, SUSPEND);
    match bus::call(engine, "org.gnome.SessionManager", "Inhibit", &arguments).await {
        Ok(_connection) => released.cancelled().await,
        Err(error) => tracing::debug!(%error, "GNOME was not asked to stay awake"),
    }
}
