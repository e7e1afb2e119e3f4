//! The window's way to its engine, which outlasts any one connection.

use lectern_model::{Code, Commands, Result};
use serde_json::Value;
use tokio::sync::watch;

use crate::connection::Connection;

/// Holds nothing while it connects, and commands wait for that.
#[derive(Clone, Default)]
pub struct Link(watch::Sender<Option<Result<Connection>>>);

impl Link {
    pub fn set(&self, connection: Option<Result<Connection>>) {
        self.0.send_replace(connection);
    }

    pub async fn connection(&self) -> Result<Connection> {
        let mut current = self.0.subscribe();
        let connected = current.wait_for(Option::is_some).await.ok().and_then(|it| it.clone());
        connected.unwrap_or_else(|| Err(Code::Internal.because("Lectern is closing.")))
    }
}

impl Commands for Link {
    async fn request(&self, command: Value) -> Result<Value> {
        self.connection().await?.request(command).await
    }
}
