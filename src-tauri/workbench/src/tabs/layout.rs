//! The rules of tabs.

use lectern_model::{Layout, SessionId};

const REOPENABLE_TABS: usize = 20;

pub fn show(layout: &mut Layout, session: SessionId) {
    if !layout.tabs.contains(&session) {
        layout.tabs.push(session);
        layout.hidden.retain(|&hidden| hidden != session);
    }
    layout.active = Some(session);
}

/// The tab to its right takes over, or else the last.
pub fn hide(layout: &mut Layout, session: SessionId) {
    let Layout { tabs, active, hidden, .. } = layout;
    let Some(index) = tabs.iter().position(|&tab| tab == session) else { return };
    tabs.remove(index);
    hidden.push(session);
    hidden.drain(..hidden.len().saturating_sub(REOPENABLE_TABS));
    if *active == Some(session) {
        *active = tabs.get(index).or(tabs.last()).copied();
    }
}

/// Gives the tab of `old` to `new`.
pub fn replace(layout: &mut Layout, old: SessionId, new: SessionId) {
    layout.tabs.retain(|&tab| tab != new);
    let places = layout.tabs.iter_mut().chain(&mut layout.active);
    places.filter(|place| **place == old).for_each(|place| *place = new);
}

/// An index past the end means the end.
pub fn move_tab(layout: &mut Layout, session: SessionId, index: usize) {
    if let Some(from) = layout.tabs.iter().position(|&tab| tab == session) {
        layout.tabs.remove(from);
        layout.tabs.insert(layout.tabs.len().min(index), session);
    }
}

#[test]
fn a_hidden_tab_gives_way_to_its_neighbour_and_comes_back_last() {
    let (mut layout, [one, two, three]) = (Layout::default(), [1, 2, 3].map(SessionId));
    [one, two, three, two].into_iter().for_each(|session| show(&mut layout, session));
    hide(&mut layout, two);
    assert_eq!((layout.active, &layout.hidden[..]), (Some(three), &[two][..]));
    hide(&mut layout, three);
    assert_eq!(layout.active, Some(one));
    show(&mut layout, two);
    move_tab(&mut layout, one, 9);
    assert_eq!((layout.tabs, layout.hidden), (vec![two, one], vec![three]));
}
