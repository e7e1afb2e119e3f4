//! A range of ports for each checkout, so that the dev servers of two do not collide.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use lectern_model::{Code, Result, Session, SessionId};

use crate::hub::Hub;

/// The ranges lie below the ports that Linux and macOS hand out by themselves.
const FIRST: u16 = 20_000;
const END: u16 = 32_000;
const WIDTH: u16 = 10;

/// The variables that name a session's range. A checkout keeps it while it has any session.
pub fn variables(hub: &mut Hub, session: SessionId) -> Result<Vec<(String, String)>> {
    let first = first_port(hub, session)?;
    let ends = [("LECTERN_PORT", first), ("LECTERN_PORT_LAST", first + WIDTH - 1)];
    Ok(ends.map(|(name, port)| (name.to_owned(), port.to_string())).into())
}

fn first_port(hub: &mut Hub, id: SessionId) -> Result<u16> {
    let session = hub.session(id)?;
    let (workspace, checkout) = (session.workspace, checkout_of(session).to_owned());
    if let Some(&port) = hub.workspace(workspace)?.ports.get(&checkout) {
        return Ok(port);
    }
    let own = hub.sessions().filter(|it| it.workspace == workspace);
    let in_use: BTreeSet<PathBuf> = own.map(|it| checkout_of(it).to_owned()).collect();
    hub.edit_workspace(workspace, |it| it.ports.retain(|folder, _| in_use.contains(folder)))?;
    let taken: BTreeSet<_> = hub.workspaces().flat_map(|it| it.ports.values().copied()).collect();
    let free = (FIRST..END).step_by(WIDTH.into()).find(|port| !taken.contains(port));
    let port = free.ok_or_else(|| {
        Code::BadRequest.because("Every range of ports is taken. Delete old worktree sessions.")
    })?;
    hub.edit_workspace(workspace, |it| _ = it.ports.insert(checkout, port))?;
    Ok(port)
}

fn checkout_of(session: &Session) -> &Path {
    session.worktree.as_ref().map_or(Path::new("."), |worktree| &worktree.folder)
}
