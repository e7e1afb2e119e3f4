//! Carries things between the engine and the desktop: a file to an editor, text to the clipboard,
//! files from a dialog. Nothing that a remote host says is taken for a path or a program here.

mod attaching;
mod opening;
mod signing_in;

use std::path::PathBuf;
use std::sync::Arc;

use lectern_config::{Environment, Home, blocking, replace_users_file};
use lectern_files::editor::{in_login_shell, quoted};
use lectern_files::metrics;
use lectern_model::{
    BlockRef, Cancellable, Code, Commands, Diagnostics, Export, ExportFormat, HostId, Result,
    SessionId,
};
use tokio::sync::broadcast;

use crate::desktop::DesktopHandle;
use crate::hosts::Hosts;
use crate::screen::Screen;
use crate::ssh::{Address, Ssh};

pub struct Handover {
    engine: Hosts,
    ssh: Ssh,
    desktop: DesktopHandle,
    screen: Screen,
    settings: PathBuf,
    environment: Arc<Environment>,
    /// Carries the session of each export that the user calls off.
    cancellations: broadcast::Sender<SessionId>,
    callbacks: signing_in::Callbacks,
}

impl Handover {
    pub fn new(
        engine: Hosts,
        ssh: Ssh,
        desktop: DesktopHandle,
        screen: Screen,
        home: &Home,
        environment: Arc<Environment>,
    ) -> Self {
        Self {
            engine,
            ssh,
            desktop,
            screen,
            settings: home.settings.clone(),
            environment,
            cancellations: broadcast::Sender::new(16),
            callbacks: signing_in::Callbacks::default(),
        }
    }

    /// Files are opened here and resolved in an engine, so each has half of the counts.
    pub async fn diagnostics(&self, host: HostId) -> Result<Diagnostics> {
        let mut diagnostics = self.engine.on(host).diagnostics().await?;
        if host.is_local() {
            diagnostics.metrics.file_open_errors_total = metrics::current().file_open_errors_total;
        }
        Ok(diagnostics)
    }

    pub async fn choose_folder(&self) -> Result<Option<String>> {
        let folder = self.desktop.ask(|desktop| Ok(desktop.pick_folder("Add a folder"))).await?;
        Ok(folder.map(|folder| folder.to_string_lossy().into_owned()))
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
        let mut line = self.engine.resume_command(session).await?;
        if let Some(address) = self.remote(session.host())? {
            line = self.through_ssh(&address, &line).await?;
        }
        self.desktop.copy_text(line).await?;
        self.engine.hand_over_thread(session).await
    }

    /// The host's line as one word, which only the host's shell reads.
    async fn through_ssh(&self, address: &Address, line: &str) -> Result<String> {
        // A terminal would act on it as it is pasted, whatever the quotes.
        if line.contains(char::is_control) {
            return Err(Code::BadRequest.because(format!(
                "The command from {address} has a control character. Log in there, and run `codex resume`."
            )));
        }
        let words =
            self.ssh.terminal_login(address).await?.into_iter().chain([in_login_shell(line)]);
        Ok(Vec::from_iter(words.map(|word| quoted(&word))).join(" "))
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

    /// Nothing for this machine, and only for that.
    fn remote(&self, host: HostId) -> Result<Option<Address>> {
        let gone = || Code::NotFound.because("That host is no longer listed. Add it again.");
        (!host.is_local()).then(|| self.engine.address(host).ok_or_else(gone)).transpose()
    }
}
