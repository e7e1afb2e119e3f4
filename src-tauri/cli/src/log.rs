//! A log file for each day, kept for a week. `LECTERN_LOG` sets the level.

use std::path::{Path, PathBuf};

use lectern_config::make_private;
use lectern_model::{Code, Result};
use tracing_appender::rolling::{Builder, RollingFileAppender, RollingWriter, Rotation};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::MakeWriter;

/// The appender starts a day's file with the usual mode, and does not say when.
struct PrivateFiles {
    appender: RollingFileAppender,
    folder: PathBuf,
}

impl<'a> MakeWriter<'a> for PrivateFiles {
    type Writer = RollingWriter<'a>;

    fn make_writer(&'a self) -> Self::Writer {
        let writer = self.appender.make_writer();
        // There is nowhere to report a failure, and the folder is private already.
        make_private(&self.folder).ok();
        writer
    }
}

pub fn start(folder: &Path) -> Result<()> {
    let files = Builder::new().rotation(Rotation::DAILY).max_log_files(7);
    let files = files.filename_prefix("lectern").filename_suffix("log").build(folder);
    let failed = |cause: String| Code::Internal.because(format!("{}: {cause}.", folder.display()));
    let appender = files.map_err(|error| failed(error.to_string()))?;
    make_private(folder).map_err(|error| failed(error.to_string()))?;
    let files = PrivateFiles { appender, folder: folder.into() };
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
