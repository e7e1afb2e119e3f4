//! Reads sessions from another process: through the window if one runs, or else from the store.

use std::collections::HashMap;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::{Damage, Export, ExportFormat, Listed, no_session, render};
use crate::Home;
use crate::error::{Code, Result};
use crate::instance::{self, Reached, Request};
use crate::session::{Session, SessionId};
use crate::store::{Key, Store};
use crate::workspace::Workspace;

const LOCK_PATIENCE: Duration = Duration::from_secs(10);

/// Every session, the one last worked in first.
pub fn list(home: &Home) -> Result<Vec<Listed>> {
    let mut sessions = ask_or_read(home, &Request::Sessions, |store| listed(&store))?;
    sessions.sort_by_key(|session| std::cmp::Reverse((session.updated_at, session.id)));
    Ok(sessions)
}

/// One session, as whole as the store has it.
pub fn export(home: &Home, session: SessionId, format: ExportFormat) -> Result<Export> {
    ask_or_read(home, &Request::Export { session, format }, |store| {
        let found = listed(&store)?.into_iter().find(|listed| listed.id == session);
        let found = found.ok_or_else(|| no_session(session))?;
        let stored = store.walk(session, None)?.collect::<Result<_>>()?;
        // A window may be waiting to open it.
        drop(store);
        Ok(render(&found, stored, Vec::new(), format))
    })
}

/// The sessions that have lost part of a block.
pub fn damage(home: &Home) -> Result<Vec<Damage>> {
    ask_or_read(home, &Request::Damage, |store| {
        let mut found = Vec::new();
        for session in listed(&store)? {
            let blocks: Vec<_> = store.walk(session.id, None)?.collect::<Result<_>>()?;
            found.extend(Damage::among(session.id, &blocks));
        }
        Ok(found)
    })
}

fn ask_or_read<T: DeserializeOwned>(
    home: &Home,
    request: &Request,
    read: impl FnOnce(Store) -> Result<T>,
) -> Result<T> {
    match instance::ask_or_open(home, request, LOCK_PATIENCE, || Store::open(&home.store()))? {
        Reached::Window(reply) => Ok(reply),
        Reached::Store(store) => read(store),
    }
}

fn listed(store: &Store) -> Result<Vec<Listed>> {
    let workspaces = store.range::<Workspace>(Key::Workspace(0), Key::Workspace(u32::MAX))?;
    let workspaces: HashMap<_, _> =
        workspaces.map(|read| read.map(|w| (w.id, w))).collect::<Result<_>>()?;
    let list = |session: Result<Session>| {
        let session = session?;
        let lost = || {
            Code::Store
                .because(format!("Session {} has no workspace. Run `lectern doctor`.", session.id))
        };
        Ok(Listed::new(&session, workspaces.get(&session.workspace).ok_or_else(lost)?))
    };
    store.range(Key::Session(0), Key::Session(u32::MAX))?.map(list).collect()
}
