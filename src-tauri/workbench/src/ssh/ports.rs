//! The ports that the user has had forwarded.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use lectern_model::HostId;

use super::address::Address;
use super::forward::Forward;
use crate::screen::{ForwardedPort, Screen, WindowUpdate};

type Forwards = BTreeMap<(Address, u16), (HostId, Forward)>;

pub struct Ports {
    screen: Screen,
    forwards: Mutex<Forwards>,
}

impl Ports {
    pub fn new(screen: Screen) -> Self {
        Self { screen, forwards: Mutex::default() }
    }

    /// Gives the local port: that of `forward`, unless the host's port has one already.
    pub fn add(&self, host: HostId, address: Address, port: u16, forward: Forward) -> u16 {
        self.edit(|all| all.entry((address, port)).or_insert((host, forward)).1.local_port)
    }

    pub fn stop(&self, address: &Address, which: impl Fn(u16) -> bool) {
        self.edit(|all| all.retain(|(of, port), _| of != address || !which(*port)));
    }

    /// Tells a new page of them.
    pub fn remind(&self) {
        if !self.forwards.lock().unwrap_or_else(PoisonError::into_inner).is_empty() {
            self.edit(|_| {});
        }
    }

    fn edit<T>(&self, change: impl FnOnce(&mut Forwards) -> T) -> T {
        let mut all = self.forwards.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = change(&mut all);
        let ports = all.iter().map(|(&(_, port), (host, forward))| ForwardedPort {
            host: *host,
            port,
            local_port: forward.local_port,
        });
        self.screen.tell(WindowUpdate::ForwardedPorts { ports: ports.collect() });
        outcome
    }
}
