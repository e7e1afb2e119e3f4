//! The one owner of every root: it says what runs there, and orders what writes there.
//!
//! Roots can lie within each other, so each question covers the folders above and below. A turn
//! holds no lock, only its two snapshots do. So turns run side by side, an operation is refused
//! while one runs, and one that is sent during an operation waits for its first snapshot.

mod locks;

use std::path::{Path, PathBuf};

use lectern_model::{BlockState, Code, Content, Operation, Result, SessionId, Update};
pub use locks::RootLock;
use locks::{Locks, overlap};

use crate::hub::{Conversation, Engine, Hub, HubEvent};

#[derive(Default)]
struct Roots {
    locks: Locks,
    is_closing: bool,
}

/// What a session has going that can write in its root.
#[derive(Debug, PartialEq)]
pub enum Work {
    Turn,
    Setup,
    Check,
    /// With its line. It may have outlived its turn.
    Command(String),
    Agent,
}

/// A session's root, and then the folders that were added to it.
pub fn folders(hub: &Hub, session: SessionId) -> Result<Vec<PathBuf>> {
    let added = hub.session(session)?.choices.folders().iter().map(PathBuf::from);
    Ok([hub.root(session)?].into_iter().chain(added).collect())
}

/// The added folder that `path` lies in, or else the root.
pub fn folder_holding(hub: &mut Hub, session: SessionId, path: String) -> Result<PathBuf> {
    let holder = folders(hub, session)?.into_iter().find(|it| Path::new(&path).starts_with(it));
    holder.map_or_else(|| hub.root(session), Ok)
}

/// Whether a session has `folder`, or one above or below it.
pub fn works_in(hub: &Hub, session: SessionId, folder: &Path) -> bool {
    folders(hub, session).is_ok_and(|all| all.iter().any(|own| overlap(own, folder)))
}

/// All that runs in `folder`, or above or below it.
pub fn work_in(hub: &Hub, folder: &Path) -> Vec<(SessionId, Work)> {
    let mut all = Vec::new();
    for (&id, Conversation { turn, checking, transcript, .. }) in hub.conversations() {
        if !works_in(hub, id, folder) {
            continue;
        }
        let running = transcript.entries().filter(|it| it.block.state == BlockState::Running);
        let commands = running.filter_map(|entry| match &entry.block.content {
            Content::Command { command, check: false, .. } => {
                Some(Work::Command(command.line.clone()))
            }
            _ => None,
        });
        let agents = transcript.leftovers().into_values();
        let agents = agents.filter(|it| matches!(it.content, Content::Agent { .. }));
        let setup = hub.session(id).is_ok_and(|it| it.setting_up).then_some(Work::Setup);
        let check = checking.iter().map(|_| Work::Check);
        let own = turn.iter().map(|_| Work::Turn).chain(setup).chain(check).chain(commands);
        all.extend(own.chain(agents.map(|_| Work::Agent)).map(|work| (id, work)));
    }
    all
}

/// Fails while a turn, a set-up or a check runs. A command that was left running may never end, so it is
/// no reason to refuse.
pub fn check_free(hub: &Hub, folder: &Path) -> Result<()> {
    for (id, work) in work_in(hub, folder) {
        let what = match work {
            Work::Turn => "A turn",
            Work::Setup => "The set-up command",
            Work::Check => "The check",
            Work::Command(_) | Work::Agent => continue,
        };
        let title = hub.session(id)?.title.as_deref().unwrap_or("Untitled");
        return Err(Code::BadRequest.because(format!(
            "{what} is running in this folder, for the session \"{title}\". Wait for it to end, or stop it."
        )));
    }
    Ok(())
}

/// For work on a session's root that must not meet an operation, such as a snapshot.
pub fn lock(hub: &mut Hub, session: SessionId) -> Result<RootLock> {
    let folders = folders(hub, session)?;
    Ok(hub.state::<Roots>().locks.request(&folders, None))
}

/// Refuses unless `folders` are free. The engine does not end until the lock is dropped.
pub fn begin(hub: &mut Hub, operation: Operation, folders: &[PathBuf]) -> Result<RootLock> {
    if hub.state::<Roots>().is_closing {
        return Err(crate::hub::closed_error());
    }
    folders.iter().try_for_each(|folder| check_free(hub, folder))?;
    let lock = hub.state::<Roots>().locks.request(folders, Some(operation));
    tell_operations(hub)?;
    let (released, folders) = (lock.released(), folders.to_vec());
    hub.engine().spawn(|engine| async move {
        released.cancelled().await;
        engine.post(|hub| {
            tell_operations(hub)?;
            folders.into_iter().try_for_each(|folder| hub.emit(&HubEvent::Operated(folder)))
        });
        Ok(())
    });
    Ok(lock)
}

/// Refuses any new operation, and waits for those that have begun, however long they take.
pub async fn finish_operations(engine: &Engine) -> Result<()> {
    let last = engine.with(|hub| {
        let Roots { locks, is_closing } = hub.state();
        *is_closing = true;
        let folders: Vec<_> = locks.operations().map(|(folder, _)| folder.to_owned()).collect();
        Ok(locks.request(&folders, None))
    });
    drop(last.await?.granted().await);
    Ok(())
}

/// Waits for every lock that has been asked for so far, in any root.
pub async fn finish_snapshots(engine: &Engine) -> Result<()> {
    let last = engine.with(|hub| Ok(hub.state::<Roots>().locks.request_last()));
    drop(last.await?.granted().await);
    Ok(())
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    if let HubEvent::ClientReady(client) = *event {
        let operations = operations(hub);
        hub.tell_client(client, Update::Operations { operations });
    }
    Ok(())
}

pub fn operations(hub: &mut Hub) -> Vec<Operation> {
    let mut all: Vec<_> = hub.state::<Roots>().locks.operations().map(|(_, it)| it).collect();
    all.dedup();
    all
}

fn tell_operations(hub: &mut Hub) -> Result<()> {
    let operations = operations(hub);
    hub.tell(Update::Operations { operations });
    Ok(())
}

#[cfg(test)]
mod tests {
    use lectern_codex::event::Command;
    use lectern_config::{Environment, Home};
    use lectern_model::{OperationKind, Session, Workspace, WorkspaceId};

    use super::*;
    use crate::hub::{Phase, Turn};

    #[tokio::test]
    async fn turns_and_set_ups_refuse_an_operation_above_and_below_and_commands_are_only_named() {
        let data = tempfile::tempdir().unwrap();
        let home = Home::within(data.path());
        home.create().unwrap();
        let environment = Environment::new(&home, Vec::new());
        let hub = &mut Hub::load(Engine::new(home, environment).0, &[]).unwrap();
        let workspace = WorkspaceId(1);
        hub.put_workspace(Workspace { id: workspace, path: "/a/app".into(), ..Default::default() });
        let title = Some("Fix it".to_owned());
        let session = hub.add_session(Session { workspace, title, ..Session::default() });
        let undo = Operation { session, kind: OperationKind::Undo };
        let refusals = |hub: &mut Hub, what: &str| {
            ["/a", "/a/app", "/a/app/ui", "/a/apple"].map(|folder| {
                let refusal = begin(hub, undo, &[folder.into()]).err().map(|it| it.message);
                refusal.is_some_and(|it| it.starts_with(what) && it.contains("\"Fix it\""))
            })
        };

        let lock = begin(hub, undo, &["/a".into(), "/b".into()]).unwrap();
        assert_eq!(operations(hub), [undo]);
        drop(lock);
        assert_eq!(operations(hub), []);

        let turn = Some(Turn::new(Phase::Preparing, None));
        hub.edit_conversation(session, |it| it.turn = turn).unwrap();
        assert_eq!(refusals(hub, "A turn"), [true, true, true, false]);

        let (line, cwd) = ("npm ci".to_owned(), String::new());
        let command = Command { line, cwd, explores: vec![], exit_code: None, duration_ms: None };
        hub.edit_conversation(session, |it| {
            it.turn = None;
            it.transcript.push(
                None,
                BlockState::Running,
                Content::Command { command, lines: 0, by_user: false, check: false },
            )
        })
        .unwrap();
        assert_eq!(refusals(hub, ""), [false; 4]);
        assert_eq!(work_in(hub, "/a".as_ref()), [(session, Work::Command("npm ci".into()))]);

        hub.edit_session(session, |it| it.setting_up = true).unwrap();
        assert_eq!(refusals(hub, "The set-up"), [true, true, true, false]);
    }
}
