//! What a launch costs.

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, InputFocus, MapState};
use x11rb::{CURRENT_TIME, NONE};

use super::desktop::Desktop;
use crate::wait::PATIENCE;
use crate::{Scratch, built};

/// The size of the scripts that the built page loads before it shows anything.
pub fn launch_script_bytes() -> u64 {
    let dist = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ui/dist");
    let page = std::fs::read_to_string(dist.join("index.html")).expect("the UI is built");
    let scripts = page.split('"').filter(|part| part.ends_with(".js"));
    scripts.map(|path| dist.join(path.trim_start_matches('/')).metadata().unwrap().len()).sum()
}

/// Keys whose effect on a text field the X server can see. WebDriver would add its own start.
#[derive(Clone, Copy)]
pub enum Keys {
    /// One stroke, at which the field asks for the clipboard.
    Paste,
    /// A letter, and then a stroke that selects it.
    TypeAndSelect,
}

/// The time from starting `program` until its field takes `keys`, which are pressed over and over.
/// Then it is closed.
pub async fn time_to_take(keys: Keys, scratch: &Scratch, program: &str) -> Duration {
    let desktop = Desktop::start();
    let (x, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let root = x.setup().roots[screen].root;
    let clipboard = x.intern_atom(false, b"CLIPBOARD").unwrap().reply().unwrap().atom;
    x.set_selection_owner(root, clipboard, CURRENT_TIME).unwrap();
    let is_taken = || match keys {
        Keys::Paste => matches!(x.poll_for_event().unwrap(), Some(Event::SelectionRequest(_))),
        Keys::TypeAndSelect => {
            x.get_selection_owner(AtomEnum::PRIMARY.into()).unwrap().reply().unwrap().owner != NONE
        }
    };
    let mut typist = tokio::process::Command::from(desktop.command("xdotool"));
    typist.args("key --delay 2 --repeat 100000 --repeat-delay 10".split(' '));
    typist.args(match keys {
        Keys::Paste => &["ctrl+v"][..],
        Keys::TypeAndSelect => &["x", "shift+Home"],
    });
    let _typist = typist.kill_on_drop(true).spawn().unwrap();
    let mut app = tokio::process::Command::from(desktop.command(built(program)));
    app.envs(scratch.env());

    let began = Instant::now();
    let mut app = app.stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    let is_shown = |&window: &u32| {
        let attributes = x.get_window_attributes(window).unwrap().reply();
        attributes.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
    };
    let mut window = None;
    while !is_taken() {
        assert!(began.elapsed() < PATIENCE, "{program} took no key");
        if window.is_none() {
            let all = x.query_tree(root).unwrap().reply().unwrap();
            window = all.children.into_iter().find(is_shown).inspect(|&window| {
                x.set_input_focus(InputFocus::PARENT, window, CURRENT_TIME).unwrap();
                x.flush().unwrap();
            });
        }
        tokio::time::sleep(Duration::from_millis(3)).await;
    }
    let took = began.elapsed();
    desktop.ask_to_close(window.expect("a window took the key"), 1);
    tokio::time::timeout(PATIENCE, app.wait()).await.expect("it closes").unwrap();
    took
}
