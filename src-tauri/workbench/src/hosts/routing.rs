//! Sends each command to the host that its ids are from.

use lectern_model::{Code, Command, Commands, HostId, Result};
use serde_json::Value;

use super::Hosts;
use super::call::Call;
use super::kept::lock;

/// These are about the window, and so concern every host.
const OF_THE_WINDOW: [&str; 4] = ["acknowledge", "set_focused", "set_folding", "set_layout"];

/// One host, for the commands that have no id to say where they go.
#[derive(Clone)]
pub struct OneHost(pub(super) Hosts, pub(super) HostId);

impl Commands for OneHost {
    async fn request(&self, command: Value) -> Result<Value> {
        self.0.route(command, self.1).await
    }
}

/// A command that has no id goes to the local engine.
impl Commands for Hosts {
    async fn request(&self, command: Value) -> Result<Value> {
        self.route(command, HostId::LOCAL).await
    }
}

impl Hosts {
    async fn route(&self, command: Value, usual: HostId) -> Result<Value> {
        if OF_THE_WINDOW.iter().any(|name| command["name"] == *name) {
            let command = Command::from_wire(command).map_err(|it| Code::BadRequest.because(it))?;
            return Box::pin(self.tell_all(command)).await.map(|()| Value::Null);
        }
        if lock(&self.0.registry).used.is_empty() {
            return self.local().request(command).await;
        }
        let call = Call::new(command)?;
        match call.host.unwrap_or(usual) {
            HostId::LOCAL => self.local().request(call.wire).await,
            host => Box::pin(self.remote(host)?.serve(call)).await,
        }
    }

    async fn tell_all(&self, command: Command) -> Result<()> {
        match command {
            Command::set_focused { focused } => self.tell_focus(focused).await,
            Command::set_folding { folds } => self.tell_folding(folds).await,
            Command::set_layout { layout } => self.tell_layout(layout).await,
            _ => self.pass_acknowledgement().await,
        }
    }
}
