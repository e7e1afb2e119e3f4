//! Tells each host what the window shows. A remote link takes all of this without waiting.

use std::sync::Arc;

use lectern_model::{Commands, HostId, Layout, Result};

use super::Hosts;
use super::kept::lock;
use super::layout::share;
use super::remote::Remote;

/// What the page has last said, for a host that is listed later.
#[derive(Clone, Copy)]
pub struct Manner {
    is_focused: bool,
    folds: bool,
}

impl Default for Manner {
    fn default() -> Self {
        Self { is_focused: true, folds: true }
    }
}

impl Hosts {
    /// Shows a host in the window, unless it does already.
    pub(super) async fn list(&self, remote: &Arc<Remote>) -> Result<()> {
        if !remote.list() {
            return Ok(());
        }
        let Manner { is_focused, folds } = lock(&self.0.registry).manner;
        let own = share(lock(&self.0.merger).layout(), remote.id);
        remote.set_focused(is_focused).await?;
        remote.set_folding(folds).await?;
        remote.set_layout(own).await?;
        let is_open = lock(&self.0.merger).is_open();
        if is_open { remote.subscribe().await } else { Ok(()) }
    }

    pub(super) async fn tell_focus(&self, focused: bool) -> Result<()> {
        lock(&self.0.registry).manner.is_focused = focused;
        for remote in self.listed() {
            remote.set_focused(focused).await?;
        }
        self.local().set_focused(focused).await
    }

    pub(super) async fn tell_folding(&self, folds: bool) -> Result<()> {
        lock(&self.0.registry).manner.folds = folds;
        for remote in self.listed() {
            remote.set_folding(folds).await?;
        }
        self.local().set_folding(folds).await
    }

    pub(super) async fn tell_layout(&self, whole: Layout) -> Result<()> {
        let own = share(&whole, HostId::LOCAL);
        let before = self.arrange(whole).await?;
        let told = self.local().set_layout(own).await;
        if told.is_err() {
            self.arrange(before).await?;
        }
        told
    }

    /// Takes a layout for all but the local engine, and gives the one before.
    pub(super) async fn arrange(&self, whole: Layout) -> Result<Layout> {
        let before = lock(&self.0.merger).set_layout(whole.clone());
        let listed = self.listed();
        for remote in &listed {
            let own = share(&whole, remote.id);
            if own != share(&before, remote.id) {
                remote.set_layout(own).await?;
                remote.present();
            }
        }
        // With no remote host, the local engine's copy is the whole.
        let wanted = if listed.is_empty() { Layout::default() } else { whole };
        if self.0.layout.read(|kept| *kept != wanted) {
            self.0.layout.edit(|kept| *kept = wanted);
        }
        Ok(before)
    }

    pub(super) async fn pass_acknowledgement(&self) -> Result<()> {
        let (host, opens) = lock(&self.0.merger).acknowledge();
        if opens {
            self.0.may_dial.send_replace(true);
            for remote in self.listed() {
                remote.subscribe().await?;
                remote.present();
            }
        }
        if host.is_local() {
            return self.local().acknowledge().await;
        }
        // It may have been forgotten since it sent that frame.
        let Ok(remote) = self.remote(host) else { return Ok(()) };
        remote.acknowledge().await
    }

    fn listed(&self) -> Vec<Arc<Remote>> {
        self.remotes().into_iter().filter(|remote| remote.is_listed()).collect()
    }
}
