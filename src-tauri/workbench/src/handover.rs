//! Carries things between the engine and the desktop: a file to an editor, text to the clipboard,
//! files from a dialog.

use std::path::{Path, PathBuf};

use lectern_config::{Environment, Settings, blocking, replace_users_file};
use lectern_files::editor::{EditorInfo, OpenAction, is_runnable};
use lectern_files::{LinkErrorCode, Root, metrics};
use lectern_model::{
    Attached, BlockRef, Code, Commands, Diagnostics, Error, Export, ExportFormat, Result,
    SessionId, WorkspaceId,
};
use lectern_text::links::FilePosition;

use crate::desktop::DesktopHandle;
use crate::hosts::Hosts;
use crate::screen::Screen;
use lectern_config::Home;
use lectern_model::Cancellable;
use tokio::sync::broadcast;

pub struct Handover {
    engine: Hosts,
    desktop: DesktopHandle,
    screen: Screen,
    settings: PathBuf,
    environment: Environment,
    /// Carries the session of each export that the user calls off.
    cancellations: broadcast::Sender<SessionId>,
}

impl Handover {
    pub fn new(
        engine: Hosts,
        desktop: DesktopHandle,
        screen: Screen,
        home: &Home,
        environment: Environment,
    ) -> Self {
        Self {
            engine,
            desktop,
            screen,
            settings: home.settings.clone(),
            environment,
            cancellations: broadcast::Sender::new(16),
        }
    }

    pub async fn open_file(
        &self,
        session: SessionId,
        path: String,
        position: FilePosition,
    ) -> Result<Option<String>> {
        let (root, launcher) =
            (self.folder_holding(session, &path).await?, self.environment.launcher().await);
        let settings = self.settings.clone();
        self.desktop
            .ask(move |desktop| {
                let settings = Settings::load_for(&settings, "file_open_")?;
                let (done, notice) =
                    match launcher.open(&root, Path::new(&path), position, settings.editor())? {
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

    pub async fn browse_root(&self, session: SessionId) -> Result<()> {
        let root = self.root(session).await?;
        self.desktop
            .ask(move |desktop| match is_runnable(root.path()) {
                true => desktop.reveal(root.path()),
                false => desktop.open_path(root.path()),
            })
            .await
    }

    pub async fn reveal_file(&self, session: SessionId, path: String) -> Result<()> {
        let root = self.folder_holding(session, &path).await?;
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

    /// Files are opened here and resolved in the engine, so each has half of the counts.
    pub async fn diagnostics(&self) -> Result<Diagnostics> {
        let mut diagnostics = self.engine.diagnostics().await?;
        diagnostics.metrics.file_open_errors_total = metrics::current().file_open_errors_total;
        Ok(diagnostics)
    }

    pub async fn choose_folder(&self) -> Result<Option<String>> {
        let folder = self.desktop.ask(|desktop| Ok(desktop.pick_folder("Add a folder"))).await?;
        Ok(folder.map(|folder| folder.to_string_lossy().into_owned()))
    }

    pub async fn choose_attachments(
        &self,
        session: SessionId,
        images_only: bool,
    ) -> Result<Attached> {
        let files = self.desktop.ask(move |desktop| Ok(desktop.pick_files(images_only))).await?;
        self.attach_files(session, files).await
    }

    pub async fn attach_files(
        &self,
        session: SessionId,
        mut files: Vec<PathBuf>,
    ) -> Result<Attached> {
        let unnamable = Vec::from_iter(files.extract_if(.., |file| file.to_str().is_none()));
        let mut attached = self.engine.attach_files(session, files).await?;
        let refuse = |file: &PathBuf| {
            format!("The name of {} is not UTF-8. Rename it first.", file.display())
        };
        attached.refusals.extend(unnamable.iter().map(refuse));
        Ok(attached)
    }

    pub async fn export_session(
        &self,
        session: SessionId,
        format: ExportFormat,
    ) -> Result<Option<String>> {
        let cancellations = self.cancellations.subscribe();
        let name = self.engine.listed_session(session).await?.file_name(format);
        let chosen = self.desktop.ask(move |desktop| Ok(desktop.pick_save_path(&name))).await?;
        let Some(path) = chosen else { return Ok(None) };
        let text = self.exported(session, format, cancellations).await?;
        blocking(move || {
            let shown = path.display().to_string();
            replace_users_file(&path, &text, 0o666).map_err(|e| {
                Code::BadRequest
                    .because(format!("Could not write {shown}: {e}. Choose another place."))
            })?;
            Ok(Some(shown))
        })
        .await
    }

    /// An export begins with a dialog, so it is ours to call off. All else is the engine's.
    pub async fn cancel(&self, work: Cancellable) -> Result<()> {
        let Cancellable::Export { session } = work else { return self.engine.cancel(work).await };
        // With no export under way, there is nothing to call off.
        self.cancellations.send(session).ok();
        Ok(())
    }

    pub async fn copy_session(&self, session: SessionId) -> Result<()> {
        let text = self.exported(session, ExportFormat::Markdown, self.cancellations.subscribe());
        self.desktop.copy_text(text.await?).await
    }

    pub async fn copy_block(&self, at: BlockRef) -> Result<()> {
        self.desktop.copy_text(self.engine.entry(at).await?.portable_text()).await
    }

    pub async fn copy_resume_command(&self, session: SessionId) -> Result<bool> {
        self.desktop.copy_text(self.engine.resume_command(session).await?).await?;
        self.engine.hand_over_thread(session).await
    }

    pub async fn sign_in_with_browser(&self, workspace: WorkspaceId) -> Result<String> {
        let url = self.engine.sign_in_with_browser(workspace).await?;
        let (desktop, screen, address) = (self.desktop.clone(), self.screen.clone(), url.clone());
        tokio::spawn(async move { screen.report(desktop.open_url(address).await) });
        Ok(url)
    }

    async fn exported(
        &self,
        session: SessionId,
        format: ExportFormat,
        mut cancellations: broadcast::Receiver<SessionId>,
    ) -> Result<String> {
        let cancelled = async { while cancellations.recv().await != Ok(session) {} };
        let Export { text, warning } = tokio::select! {
            biased;
            () = cancelled => Err(Code::Cancelled.because("Cancelled.")),
            export = self.engine.export(session, format) => export,
        }?;
        self.screen.report(warning.map_or(Ok(()), |it| Err(Code::StoreDamaged.because(it))));
        Ok(text)
    }

    async fn root(&self, session: SessionId) -> Result<Root> {
        self.folder_holding(session, "").await
    }

    async fn folder_holding(&self, session: SessionId, file: &str) -> Result<Root> {
        let path = self.engine.folder_holding(session, file.to_owned()).await?;
        blocking(move || {
            Root::new(&path)
                .map_err(|error| Code::NotFound.because(format!("{}: {error}.", path.display())))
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
