//! Hands a file to an editor, the file manager or the clipboard.

use std::path::Path;

use lectern_files::editor::OpenAction;
use lectern_files::{LinkErrorCode, metrics};
use lectern_text::links::FilePosition;

use crate::Lectern;
use crate::error::{Code, Error, Result};
use crate::session::SessionId;
use crate::settings::Settings;

impl Lectern {
    pub async fn open_file(
        &self,
        session: SessionId,
        path: String,
        position: FilePosition,
    ) -> Result<Option<String>> {
        let (index, launcher) = (self.index(session).await?, self.environment.launcher().await);
        let settings = self.home.settings.clone();
        self.desktop(move |desktop| {
            let settings = Settings::load_for(&settings, "file_open_")?;
            let (done, notice) =
                match launcher.open(index.root(), Path::new(&path), position, settings.editor())? {
                    OpenAction::Launched => (Ok(()), None),
                    OpenAction::Open(file) => (desktop.open_path(&file), None),
                    OpenAction::Reveal(file) => {
                        let notice =
                            format!("Opening {path} could run it, so its folder is shown.");
                        (desktop.reveal(&file), Some(notice))
                    }
                    OpenAction::Copy(file) => {
                        let file = file.to_string_lossy();
                        (desktop.copy(&file), Some(format!("Copied {file}")))
                    }
                };
            done.inspect_err(count_failure).map(|()| notice)
        })
        .await
    }

    pub async fn reveal_file(&self, session: SessionId, path: String) -> Result<()> {
        let index = self.index(session).await?;
        self.desktop(move |desktop| {
            let file = index.root().confine(Path::new(&path));
            desktop
                .reveal(&file.inspect_err(metrics::record_open_error)?)
                .inspect_err(count_failure)
        })
        .await
    }
}

fn count_failure(error: &Error) {
    let code = match error.code {
        Code::ClipboardUnavailable => LinkErrorCode::ClipboardUnavailable,
        _ => LinkErrorCode::ExecFailed,
    };
    metrics::record_open_error(&lectern_files::LinkError::from(code).with_remedy(&error.message));
}
