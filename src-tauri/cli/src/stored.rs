//! Reads sessions through the engine if one runs, or else from the store.

use std::collections::HashMap;

use lectern_config::Home;
use lectern_engine::{damage_among, no_session, render};
use lectern_model::Export;
use lectern_model::{Code, Commands, Damage, ExportFormat, Listed, Result, Session, SessionId};
use lectern_store::Store;
use lectern_workbench::{Connection, ask_or_open};

/// Every session, the one last worked in first.
pub async fn list(home: &Home) -> Result<Vec<Listed>> {
    let ask = async |engine: &Connection| engine.listed_sessions().await;
    let mut sessions = ask_or_open(home, ask, || listed(&Store::open(&home.store())?)).await?;
    sessions.sort_by_key(|session| std::cmp::Reverse((session.updated_at, session.id)));
    Ok(sessions)
}

/// One session, as whole as the store has it.
pub async fn export(home: &Home, session: SessionId, format: ExportFormat) -> Result<Export> {
    let read = || {
        let store = Store::open(&home.store())?;
        let found = listed(&store)?.into_iter().find(|listed| listed.id == session);
        let found = found.ok_or_else(|| no_session(session))?;
        let stored = store.walk(session, None)?.collect::<Result<_>>()?;
        // An engine may be waiting to open it.
        drop(store);
        Ok(render(&found, stored, Vec::new(), format))
    };
    ask_or_open(home, async |engine| engine.export(session, format).await, read).await
}

/// The sessions that have lost part of a block.
pub async fn damage(home: &Home) -> Result<Vec<Damage>> {
    let read = || {
        let (store, mut found) = (Store::open(&home.store())?, Vec::new());
        for session in store.sessions()? {
            let blocks: Vec<_> = store.walk(session.id, None)?.collect::<Result<_>>()?;
            found.extend(damage_among(session.id, &blocks));
        }
        Ok(found)
    };
    ask_or_open(home, async |engine| engine.damage().await, read).await
}

fn listed(store: &Store) -> Result<Vec<Listed>> {
    let workspaces: HashMap<_, _> = store.workspaces()?.into_iter().map(|it| (it.id, it)).collect();
    let list = |session: &Session| {
        let lost = || {
            Code::Store
                .because(format!("Session {} has no workspace. Run `lectern doctor`.", session.id))
        };
        Ok(Listed::new(session, workspaces.get(&session.workspace).ok_or_else(lost)?))
    };
    store.sessions()?.iter().map(list).collect()
}
