//! A log file for each day, kept for a week. `LECTERN_LOG` sets the level.

use std::path::Path;

use lectern_core::{Code, Result};
use tracing_appender::rolling::{Builder, Rotation};
use tracing_subscriber::EnvFilter;

pub fn start(folder: &Path) -> Result<()> {
    let files = Builder::new().rotation(Rotation::DAILY).max_log_files(7);
    let files = files.filename_prefix("lectern").filename_suffix("log").build(folder);
    let files = files.map_err(|e| Code::Internal.because(format!("{}: {e}", folder.display())))?;
    lectern_core::make_private(folder).map_err(|error| Code::Internal.because(error))?;
    let filter = EnvFilter::try_from_env("LECTERN_LOG").unwrap_or_else(|_| EnvFilter::new("info"));
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_ansi(false).with_writer(files);
    // Its complaint about a full disk would panic if standard error is on that disk too.
    log.log_internal_errors(false).init();

    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        tracing::error!("{panic}");
        print(panic);
    }));
    Ok(())
}
