//! One row of tabs over all hosts. Each engine is told only of its own.

use lectern_model::{HostId, Layout, SessionId};

pub fn share(layout: &Layout, host: HostId) -> Layout {
    let own = |tabs: &[SessionId]| tabs.iter().copied().filter(|it| it.host() == host).collect();
    Layout {
        tabs: own(&layout.tabs),
        active: layout.active.filter(|it| it.host() == host),
        workspace: layout.workspace.filter(|it| it.host() == host),
        hidden: own(&layout.hidden),
    }
}

/// The local engine has the last word on its own tabs. `whole` gives the others, and the order.
pub fn restored(whole: &Layout, local: Layout, is_remote: impl Fn(HostId) -> bool) -> Layout {
    let mixed = |whole: &[SessionId], local: &[SessionId]| {
        let known = whole.iter().filter(|it| is_remote(it.host()) || local.contains(it));
        known.chain(local.iter().filter(|it| !whole.contains(it))).copied().collect()
    };
    Layout {
        tabs: mixed(&whole.tabs, &local.tabs),
        active: local.active.or(whole.active.filter(|it| is_remote(it.host()))),
        workspace: whole.workspace.filter(|it| is_remote(it.host())).or(local.workspace),
        hidden: mixed(&whole.hidden, &local.hidden),
    }
}
