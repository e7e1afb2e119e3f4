//! The commands that the window carries out for its page, each by one of its parts. The page's
//! other commands go to the engine.

use lectern_config::SettingValue;
use lectern_files::editor::EditorInfo;
use lectern_model::{
    Attached, BlockRef, Code, Command, Commands, Diagnostics, Draft, ExportFormat, ForkPoint,
    HostId, PreviewPath, Result, SessionId, WorkspaceId,
};
use lectern_text::Html;
use lectern_text::links::FilePosition;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::screen::SettingsReport;
use crate::workbench::Workbench;
use lectern_model::Cancellable;

macro_rules! commands {
    ($($(#[doc = $doc:literal])* $part:ident.$name:ident($($arg:ident: $type:ty),*) -> $result:ty;)*) => {
        impl Workbench {
            $(
                $(#[doc = $doc])*
                pub async fn $name(&self, $($arg: $type),*) -> Result<$result> {
                    self.0.$part.$name($($arg),*).await
                }
            )*

            /// Runs a command from the page.
            pub async fn call(&self, name: &str, args: Value) -> Result<Value> {
                match name {
                    $(stringify!($name) => {
                        #[derive(Deserialize)]
                        struct Args { $($arg: $type),* }
                        let Args { $($arg),* } = serde_json::from_value(args)
                            .map_err(|e| Code::BadRequest.because(format!("{name}: {e}")))?;
                        let result = Box::pin(self.$name($($arg),*)).await?;
                        serde_json::to_value(result).map_err(|e| Code::Internal.because(e))
                    })*
                    _ if Command::FOR_PAGE.contains(&name) => {
                        self.request(json!({"name": name, "args": args})).await
                    }
                    _ => Err(Code::BadRequest.because(format!("No command is named {name}."))),
                }
            }
        }

        #[cfg(test)]
        pub fn declare(module: &mut impl lectern_model::Declarations) {
            $(
                let args = [$((stringify!($arg), module.name::<$type>())),*];
                let result = module.name::<$result>();
                module.command(&[$($doc),*], stringify!($name), &args, &result);
            )*
        }
    };
}

commands! {
    /// Asks for a folder, adds it and shows its last session, or a new one.
    tabs.choose_workspace() -> ();
    /// Likewise for a folder on another machine, as `ssh://[USER@]HOST[:PORT]/PATH`.
    tabs.open_remote(url: String) -> SessionId;
    tabs.select_workspace(workspace: WorkspaceId) -> ();
    /// Asks where a workspace's folder has moved to.
    tabs.locate_workspace(workspace: WorkspaceId) -> ();
    /// Says where a remote workspace's folder has moved to.
    tabs.move_remote_workspace(workspace: WorkspaceId, folder: String) -> ();
    /// Deletes nothing: its sessions come back with the folder.
    tabs.remove_workspace(workspace: WorkspaceId) -> ();
    /// This and the next two show the session that they make.
    tabs.new_session(workspace: WorkspaceId) -> SessionId;
    /// `setup` is kept as the workspace's set-up command.
    tabs.new_worktree_session(workspace: WorkspaceId, branch: String, base: String, setup: String) -> SessionId;
    tabs.fork(session: SessionId, point: ForkPoint) -> SessionId;
    /// Gives an empty session's tab to a new one, in a worktree that is named after `draft`.
    tabs.move_to_worktree(session: SessionId, draft: Draft) -> SessionId;
    /// Makes it the active one. A closed one that has no tab is reopened.
    tabs.show_session(session: SessionId) -> ();
    /// Likewise, but one that is closed stays so.
    tabs.view_session(session: SessionId) -> ();
    tabs.reopen_session(session: SessionId) -> ();
    tabs.hide_tab(session: SessionId) -> ();
    tabs.move_tab(session: SessionId, index: u32) -> ();
    /// Shows the session whose tab was last hidden or closed, if any.
    tabs.reopen_tab() -> ();
    tabs.close_session(session: SessionId) -> ();
    tabs.delete_session(session: SessionId) -> ();

    /// Connects to `[USER@]HOST[:PORT]`, which is not listed until it has a workspace.
    engine.reach_host(address: String) -> HostId;
    /// Forgets a host, unless it has a workspace.
    engine.release_host(host: HostId) -> ();
    engine.retry_host(host: HostId) -> ();
    /// `folder` may begin with `~`.
    engine.browse_host(host: HostId, folder: String) -> lectern_model::Folders;
    /// Gives the local port, which is the same if that is free.
    engine.forward_port(host: HostId, port: u16) -> u16;
    engine.stop_forwarding(host: HostId, port: u16) -> ();
    /// Takes one of a host's unsent messages back, to edit it.
    engine.take_back(host: HostId, key: String) -> Draft;

    desktop.log_error(message: String) -> ();
    desktop.open_log() -> ();
    /// Takes http, https and mailto only.
    desktop.open_url(url: String) -> ();
    desktop.copy_text(text: String) -> ();
    /// Takes 0.5 to 2.
    desktop.set_zoom(factor: f64) -> ();

    /// Opens it in the user's editor. Gives a sentence to show if something else was done instead.
    handover.open_file(session: SessionId, path: String, position: FilePosition) -> Option<String>;
    /// Likewise for a file that Codex lists in the session's set-up, wherever it lies.
    handover.open_setup_file(session: SessionId, path: String) -> Option<String>;
    /// Opens the session's root in the file manager. This and the next refuse a remote session.
    handover.browse_root(session: SessionId) -> ();
    handover.reveal_file(session: SessionId, path: String) -> ();
    /// Each choice of editor, and whether it is installed.
    handover.editors(custom_command: String) -> Vec<EditorInfo>;
    /// Nothing if the user cancels.
    handover.choose_folder() -> Option<String>;
    handover.choose_attachments(session: SessionId, images_only: bool) -> Attached;
    /// Asks where to save it, and gives the path unless the user cancels.
    handover.export_session(session: SessionId, format: ExportFormat) -> Option<String>;
    /// The command that began it then fails with `CANCELLED`, unless it is too late to stop.
    handover.cancel(work: Cancellable) -> ();
    /// Copies it as Markdown.
    handover.copy_session(session: SessionId) -> ();
    /// Copies a block's markdown or output.
    handover.copy_block(at: BlockRef) -> ();
    /// Also lets go of the thread. Says whether the command works at once, or only in a minute.
    handover.copy_resume_command(session: SessionId) -> bool;
    /// Opens the browser, and gives the address in case it did not open. Not for a remote host.
    handover.sign_in_with_browser(workspace: WorkspaceId) -> String;
    /// Gives the address to open, and leads the browser's way back to a remote host.
    handover.begin_mcp_sign_in(session: SessionId, name: String) -> String;
    handover.diagnostics(host: HostId) -> Diagnostics;

    /// Part of a command's output, a line at a time.
    rendering.output_lines(at: BlockRef, from: u32, count: u32) -> Vec<Html>;
    /// The last lines that git has printed in the last run of `work`.
    rendering.work_output(work: Cancellable) -> Vec<Html>;
    /// This and the next give each top-level block.
    rendering.preview_markdown(session: SessionId, path: PreviewPath) -> Vec<Html>;
    /// Answers a side question.
    rendering.ask_aside(session: SessionId, text: String) -> Vec<Html>;
    /// The agent's latest words since the last message, likewise.
    rendering.rendered_answer(session: SessionId) -> Vec<Html>;

    /// Those that the user's ssh configuration names.
    ssh.ssh_hosts() -> Vec<String>;
    /// No answer declines.
    ssh.answer_ssh(id: u32, answer: Option<String>) -> ();

    /// After the first call, `settingsChanged` says when to call again.
    settings.settings() -> SettingsReport;
    /// Refused while the file has a mistake that blocks it.
    settings.set_setting(key: String, value: SettingValue) -> ();
    settings.open_settings_file() -> ();

    /// Asks first if anything runs. While it asks, this is the answer yes.
    quitting.request_quit() -> ();
    quitting.cancel_quit() -> ();
    /// Quits, and lets all that runs go on.
    quitting.keep_working() -> ();
}
