//! Gives a session's file to an editor or to the file manager.

use std::path::{Path, PathBuf};

use lectern_config::{Settings, blocking};
use lectern_files::editor::{EditorInfo, LocatedFile, OpenAction, Route, is_runnable};
use lectern_files::{LinkErrorCode, Root, metrics};
use lectern_model::{Code, Commands, Error, Result, SessionId};
use lectern_text::links::FilePosition;

use super::Handover;
use crate::desktop::Desktop;
use crate::ssh::Address;

impl Handover {
    pub async fn open_file(
        &self,
        session: SessionId,
        path: String,
        position: FilePosition,
    ) -> Result<Option<String>> {
        if let Some(address) = self.remote(session.host())? {
            let file = self.engine.locate_file(session, path.clone()).await?;
            return self.open_remote_file(&address, file, path, position).await;
        }
        self.open_local_file(self.local_folder(session, &path).await?, path, position).await
    }

    pub async fn open_setup_file(
        &self,
        session: SessionId,
        path: String,
    ) -> Result<Option<String>> {
        let file = self.engine.locate_setup_file(session, path.clone()).await?;
        let top = FilePosition::default();
        match self.remote(session.host())? {
            Some(address) => self.open_remote_file(&address, file, path, top).await,
            None => self.open_local_file(root_at(file.root.into()).await?, file.path, top).await,
        }
    }

    async fn open_local_file(
        &self,
        root: Root,
        path: String,
        position: FilePosition,
    ) -> Result<Option<String>> {
        let (launcher, settings) = (self.environment.launcher().await, self.editing().await?);
        self.desktop
            .ask(move |desktop| {
                let action = launcher.open(&root, Path::new(&path), position, settings.editor())?;
                finish(desktop, action, &path)
            })
            .await
    }

    pub async fn browse_root(&self, session: SessionId) -> Result<()> {
        let root = self.local_folder(session, "").await?;
        self.desktop
            .ask(move |desktop| match is_runnable(root.path()) {
                true => desktop.reveal(root.path()),
                false => desktop.open_path(root.path()),
            })
            .await
    }

    pub async fn reveal_file(&self, session: SessionId, path: String) -> Result<()> {
        let root = self.local_folder(session, &path).await?;
        self.desktop
            .ask(move |desktop| {
                let file = root.confine(Path::new(&path));
                desktop
                    .reveal(&file.inspect_err(metrics::record_open_error)?)
                    .inspect_err(count_failure)
            })
            .await
    }

    pub async fn editors(&self, custom_command: String) -> Result<Vec<EditorInfo>> {
        let launcher = self.environment.launcher().await;
        blocking(move || Ok(launcher.editors(&custom_command))).await
    }

    async fn open_remote_file(
        &self,
        address: &Address,
        file: LocatedFile,
        path: String,
        position: FilePosition,
    ) -> Result<Option<String>> {
        let route = Route {
            destination: address.destination(),
            port: address.port,
            authority: address.to_string(),
            url: address.url(&file.path),
            ssh: self.ssh.terminal_login(address).await?,
        };
        let (launcher, settings) = (self.environment.launcher().await, self.editing().await?);
        self.desktop
            .ask(move |desktop| {
                let (choice, command) = (settings.editor(), &settings.file_open_remote_command);
                let action = launcher.open_remote(&route, &file, position, choice, command)?;
                finish(desktop, action, &path)
            })
            .await
    }

    async fn editing(&self) -> Result<Settings> {
        let path = self.settings.clone();
        blocking(move || Settings::load_for(&path, "file_open_")).await
    }

    async fn local_folder(&self, session: SessionId, file: &str) -> Result<Root> {
        if let Some(address) = self.remote(session.host())? {
            return Err(Code::BadRequest.because(format!(
                "That is on {address}, which the file manager cannot show. Look in the Files pane."
            )));
        }
        root_at(self.engine.folder_holding(session, file.to_owned()).await?).await
    }
}

/// The one place where an engine's words become a path on this machine. Never pass it a host's.
async fn root_at(path: PathBuf) -> Result<Root> {
    blocking(move || {
        Root::new(&path)
            .map_err(|error| Code::NotFound.because(format!("{}: {error}.", path.display())))
    })
    .await
}

/// Gives a sentence to show if the file was not opened.
fn finish(desktop: &dyn Desktop, action: OpenAction, path: &str) -> Result<Option<String>> {
    let (done, notice) = match action {
        OpenAction::Launched => (Ok(()), None),
        OpenAction::Open(file) => (desktop.open_path(&file), None),
        OpenAction::Reveal(file) => {
            let notice = format!("Opening {path} could run it, so its folder is shown.");
            (desktop.reveal(&file), Some(notice))
        }
        OpenAction::Copy(file) => {
            let file = file.to_string_lossy();
            (desktop.copy(&file), Some(format!("Copied {file}")))
        }
    };
    done.inspect_err(count_failure).map(|()| notice)
}

fn count_failure(error: &Error) {
    let code = match error.code {
        Code::ClipboardUnavailable => LinkErrorCode::ClipboardUnavailable,
        _ => LinkErrorCode::ExecFailed,
    };
    metrics::record_open_error(&lectern_files::LinkError::from(code).with_remedy(&error.message));
}
