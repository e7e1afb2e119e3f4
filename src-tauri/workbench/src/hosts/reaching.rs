//! What the page may ask of a remote host as a whole: its folders, and its ports.

use lectern_model::{Code, Commands, Folders, HostId, Result};

use super::Hosts;
use crate::ssh::Address;

impl Hosts {
    pub async fn browse_host(&self, host: HostId, folder: String) -> Result<Folders> {
        // This machine's folders are chosen in the desktop's dialog, out of the page's reach.
        self.remote_address(host)?;
        self.on(host).folders_in(folder).await
    }

    pub async fn forward_port(&self, host: HostId, port: u16) -> Result<u16> {
        self.0.ssh.forward_port(host, self.remote_address(host)?, port).await
    }

    pub async fn stop_forwarding(&self, host: HostId, port: u16) -> Result<()> {
        self.remote_address(host).map(|address| self.0.ssh.stop_forwarding(&address, port))
    }

    fn remote_address(&self, host: HostId) -> Result<Address> {
        self.address(host)
            .ok_or_else(|| Code::NotFound.because("That is no remote host. Add it first."))
    }
}
