//! Stands between slow git and the window: its progress, output and prompts go one way, and Cancel
//! and the answers go the other.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use lectern_config::blocking;
use lectern_git::{Askpass, Watcher};
use lectern_model::{Cancellable, Result, Update};
use tokio::sync::watch;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::hub::Engine;
use crate::{askpass, cancelling};

/// Of the lines that come within this time, the window gets the last.
const PACE: Duration = Duration::from_millis(100);
/// At least this much of the end of the output is kept, and at most twice as much.
const KEPT_BYTES: usize = 64 << 10;

/// What the last run of each work has printed.
#[derive(Default)]
struct Outputs(HashMap<Cancellable, Output>);

#[derive(Clone, Default)]
struct Output(Arc<Mutex<Vec<u8>>>);

impl Output {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Dropping it takes the progress, and any prompt, off the window.
pub struct Progress {
    cancel: CancellationToken,
    latest: watch::Sender<String>,
    output: Output,
    asking: Option<(Arc<Askpass>, DropGuard)>,
}

impl Progress {
    pub fn cancelled(&self) -> &CancellationToken {
        &self.cancel
    }
}

impl Watcher for Progress {
    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    fn progress(&self, line: &str) {
        self.latest.send_replace(line.to_owned());
    }

    fn output(&self, printed: &[u8]) {
        let mut kept = self.output.bytes();
        kept.extend(printed);
        if kept.len() > 2 * KEPT_BYTES {
            let cut = kept.len() - KEPT_BYTES;
            let line = kept[cut..].iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            kept.drain(..cut + line);
        }
        self.latest.send_modify(|_| {});
    }

    fn askpass(&self) -> Option<&Askpass> {
        self.asking.as_ref().map(|(askpass, _)| &**askpass)
    }
}

/// For work in which git does without whatever needs a password.
pub async fn begin(engine: &Engine, work: Cancellable) -> Result<Progress> {
    let cancel = cancelling::begin(engine, work).await?;
    let output = Output::default();
    let shared = output.clone();
    engine.with(move |hub| Ok(hub.state::<Outputs>().0.insert(work, shared))).await?;
    let (latest, mut lines) = watch::channel(String::new());
    engine.spawn(|engine| async move {
        let tell = |line| {
            engine.post(move |hub| {
                hub.tell(Update::Progress { work, line });
                Ok(())
            });
        };
        while lines.changed().await.is_ok() {
            tell(Some(lines.borrow_and_update().clone()));
            tokio::time::sleep(PACE).await;
        }
        tell(None);
        Ok(())
    });
    Ok(Progress { cancel, latest, output, asking: None })
}

/// For work in which git may ask the user. Declining a prompt cancels the work.
pub async fn begin_asking(engine: &Engine, work: Cancellable) -> Result<Progress> {
    let progress = begin(engine, work).await?;
    let data = engine.home.data.clone();
    let askpass = Arc::new(blocking(move || Ok(Askpass::new(&data)?)).await?);
    let over = CancellationToken::new();
    let asking = Some((askpass.clone(), over.clone().drop_guard()));
    engine.spawn(|engine| async move {
        let Some(relayed) = over.run_until_cancelled(relay(&engine, &askpass)).await else {
            return Ok(());
        };
        cancelling::cancel(&engine, work).await?;
        // Else git would hear that its prompt has failed, and ask the next, before it is stopped.
        over.cancelled().await;
        relayed
    });
    Ok(Progress { asking, ..progress })
}

/// Returns once a prompt has been declined.
async fn relay(engine: &Engine, askpass: &Askpass) -> Result<()> {
    loop {
        let Some(prompt) = askpass.prompt()? else {
            tokio::time::sleep(PACE).await;
            continue;
        };
        match askpass::ask(engine, prompt).await {
            Some(answer) => askpass.answer(&answer)?,
            None => return Ok(()),
        }
    }
}

/// The end of what the last run of `work` has printed so far, as a terminal would get it.
pub async fn printed(engine: &Engine, work: Cancellable) -> Result<String> {
    let output = engine.with(move |hub| Ok(hub.state::<Outputs>().0.get(&work).cloned())).await?;
    Ok(output.map(|it| String::from_utf8_lossy(&it.bytes()).into_owned()).unwrap_or_default())
}
