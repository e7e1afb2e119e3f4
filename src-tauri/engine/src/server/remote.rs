//! A client on another machine, which is waited for when it is cut off. Its calls run on and its
//! frames merge meanwhile, so coming back costs only what it has missed.

use std::collections::HashMap;
use std::time::Duration;

use lectern_config::replace_users_file;
use lectern_model::{Result, Resume, Welcome, unique_key};
use tokio::sync::mpsc;

use super::client::{Client, Socket};
use crate::hub::{ClientId, Engine, Hub};

/// One that comes back later is a new client.
const PATIENCE: Duration = Duration::from_secs(10 * 60);

/// The way to each remote client, by its ticket.
#[derive(Default)]
struct Tickets(HashMap<String, mpsc::Sender<Return>>);

struct Return {
    socket: Socket,
    received: u64,
}

/// Hands the socket to the client that it resumes, or gives it back if there is none.
pub async fn resume(engine: &Engine, resume: Resume, socket: Socket) -> Option<Socket> {
    let Resume { ticket, received } = resume;
    match engine.with(move |hub| Ok(hub.state::<Tickets>().0.get(&ticket).cloned())).await {
        Ok(Some(client)) => {
            client.send(Return { socket, received }).await.err().map(|it| it.0.socket)
        }
        _ => Some(socket),
    }
}

/// Lasts until the client leaves, and gives its last socket. Gives nothing if it is lost for good.
pub async fn attend(
    engine: &Engine,
    id: ClientId,
    client: &mut Client,
    mut socket: Socket,
) -> Option<Socket> {
    let (ticket, (way, mut returns)) = (unique_key(), mpsc::channel(1));
    let key = ticket.clone();
    engine.post(move |hub| {
        let Tickets(tickets) = hub.state();
        tickets.retain(|_, way| !way.is_closed());
        tickets.insert(key, way);
        Ok(())
    });
    let (store, mut resumed) = (engine.with(store_name).await.ok()?, None);
    loop {
        let welcome =
            Welcome { store: store.clone(), ..Welcome::new(Some(ticket.clone()), resumed) };
        // The client can know of a cut long before we do.
        let talked = tokio::select! {
            talked = client.talk(&mut socket, welcome) => Ok(talked),
            back = returns.recv() => Err(back?),
        };
        let back = match talked {
            Ok(Ok(())) => return Some(socket),
            Ok(Err(error)) => {
                tracing::info!(%error, "lost a remote client");
                drop(socket);
                // One that has made no call has nothing to come back to.
                client.last_call()?;
                engine.post(move |hub| hub.set_away(id, true));
                tokio::time::timeout(PATIENCE, returns.recv()).await.ok()??
            }
            Err(back) => back,
        };
        if !client.resume(back.received) {
            return None;
        }
        engine.post(move |hub| hub.set_away(id, false));
        (socket, resumed) = (back.socket, Some(client.last_call().unwrap_or(0)));
    }
}

/// It is made for the first remote client. A store that cannot be written to goes without.
fn store_name(hub: &mut Hub) -> Result<Option<String>> {
    let file = hub.engine().home.store().join("name");
    let name = std::fs::read_to_string(&file).or_else(|_| {
        let name = unique_key();
        replace_users_file(&file, &name, 0o600).map(|()| name)
    });
    Ok(name.inspect_err(|error| tracing::warn!(%error, "could not name the store")).ok())
}
