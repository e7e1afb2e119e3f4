//! A command of the window's, made ready for the host that it is for.

use lectern_model::{Code, Command, HostId, Result, ids_for_engine};
use serde::Deserialize;
use serde_json::Value;

pub struct Call {
    /// With the window's ids.
    pub command: Command,
    /// That of its ids. With none, it is the one that an extra argument `host` gives.
    pub host: Option<HostId>,
    /// With the host's own ids.
    pub wire: Value,
}

impl Call {
    pub fn new(command: Value) -> Result<Self> {
        let name = command["name"].clone();
        let refuse = |error| Code::BadRequest.because(format!("{name}: {error}"));
        let named = Option::<HostId>::deserialize(&command["args"]["host"]);
        let command = Command::from_wire(command).map_err(refuse)?;
        let (host, wire) = ids_for_engine(&command).map_err(refuse)?;
        let host = if host.is_some() { host } else { named.map_err(refuse)? };
        Ok(Self { command, host, wire })
    }

    pub fn is_among(&self, names: &[&str]) -> bool {
        self.wire["name"].as_str().is_some_and(|name| names.contains(&name))
    }
}
