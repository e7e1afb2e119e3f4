//! The workspace's set-up command, run in a new worktree. Messages wait until it has ended.

use std::collections::HashMap;

use lectern_files::editor::quoted;
use lectern_model::{Code, Result, SessionId, Workspace};
use tokio_util::sync::DropGuard;

use super::worktree_of;
use crate::hub::{Engine, Hub, HubEvent};
use crate::shell::{BlockCommand, Outcome};
use crate::{changes, roots, threads};

/// The hub's part: those that run. Dropping a guard stops its command.
#[derive(Default)]
struct Setups(HashMap<SessionId, DropGuard>);

/// Empty for none. A command that was stored as words is quoted, so that it means what it did.
pub fn setup_line(workspace: &Workspace) -> String {
    // Those words were checked when they were stored.
    let words = shell_words::split(&workspace.setup_command).unwrap_or_default();
    match words.is_empty() {
        true => workspace.setup_line.clone(),
        false => Vec::from_iter(words.iter().map(|word| quoted(word))).join(" "),
    }
}

pub fn set_setup_line(workspace: &mut Workspace, line: &str) {
    (workspace.setup_line, workspace.setup_command) = (line.trim().to_owned(), String::new());
}

pub async fn rerun_setup(engine: &Engine, session: SessionId) -> Result<()> {
    let root = threads::check_root(engine, session).await?;
    // What it writes must not count as the last turn's.
    changes::settled(engine, session).await?;
    let checked = engine.with(move |hub| {
        worktree_of(hub, session)?;
        roots::check_free(hub, &root)?;
        hub.edit_session(session, |it| it.setup_unfinished = false)?;
        match setup_line(hub.workspace(hub.session(session)?.workspace)?).is_empty() {
            true => Err(Code::BadRequest
                .because("This workspace has no set-up command. Give one under Actions.")),
            false => Ok(()),
        }
    });
    checked.await?;
    set_up(engine, session).await
}

/// Starts the set-up, if there is one, and after it the session's thread.
pub async fn set_up(engine: &Engine, id: SessionId) -> Result<()> {
    let (alone, session) = threads::hold_thread(engine, id).await?;
    // Before we return, so that it stands above the first message.
    let begin = move |hub: &mut Hub| {
        let line = setup_line(hub.workspace(session.workspace)?);
        if line.is_empty() {
            return Ok(None);
        }
        hub.edit_session(id, |it| (it.setting_up, it.setup_unfinished) = (true, true))?;
        let (command, stop) = BlockCommand::add(hub, id, line, false)?;
        hub.state::<Setups>().0.insert(id, stop);
        Ok(Some(command))
    };
    let end = move |hub: &mut Hub, outcome: Outcome| {
        stop_setup(hub, id)?;
        hub.edit_session(id, |session| session.setup_unfinished = outcome.exit_code != Some(0))
    };
    let command = engine.with(begin).await?;
    engine.spawn(|engine| async move {
        if let Some(command) = command {
            command.run(&engine, end).await?;
        }
        drop(alone);
        threads::prepare(engine, id).await
    });
    Ok(())
}

/// Ends a session's set-up, if one runs.
pub fn stop_setup(hub: &mut Hub, id: SessionId) -> Result<()> {
    hub.state::<Setups>().0.remove(&id);
    hub.edit_session(id, |session| session.setting_up = false)
}

/// A set-up that the last launch left running was ended with it.
pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    if let HubEvent::Started = event {
        let cut: Vec<_> = hub.sessions().filter(|it| it.setting_up).map(|it| it.id).collect();
        for id in cut {
            hub.edit_session(id, |it| (it.setting_up, it.setup_unfinished) = (false, true))?;
        }
    }
    Ok(())
}

#[test]
fn a_command_that_was_stored_as_words_means_the_same_in_every_shell() {
    let line = |stored: &str| {
        setup_line(&Workspace { setup_command: stored.into(), ..Workspace::default() })
    };
    assert_eq!(line("npm ci --omit=dev"), "npm ci --omit=dev");
    assert_eq!(line("sh -c 'a && b'"), "sh -c 'a && b'");
    let stored = r#"printf [%s] $HOME * ~ a;b =sh {a,b} "it's" 'a\\b\' '' `id` # note"#;
    for shell in ["sh", "bash", "zsh", "fish"] {
        let home = tempfile::tempdir().unwrap();
        let mut command = std::process::Command::new(shell);
        let printed =
            command.args(["-c", &line(stored)]).env("HOME", home.path()).output().unwrap();
        let words = r"[$HOME][*][~][a;b][=sh][{a,b}][it's][a\\b\][][`id`]";
        assert_eq!(String::from_utf8_lossy(&printed.stdout), words, "{shell}");
    }
}
