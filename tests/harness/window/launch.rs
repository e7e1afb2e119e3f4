//! What a launch costs.

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, InputFocus, MapState};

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

/// The time from starting `program` until its focused field takes a key. Then it is closed.
///
/// WebDriver would add its own start to that. So keys type a letter and select it, over and over,
/// and the X server tells when something has been selected.
pub async fn time_to_first_key(scratch: &Scratch, program: &str) -> Duration {
    let desktop = Desktop::start(None);
    let (x, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let mut typist = tokio::process::Command::from(desktop.command("xdotool"));
    typist.args("key --delay 2 --repeat 100000 --repeat-delay 10 x shift+Home".split(' '));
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
    while x.get_selection_owner(AtomEnum::PRIMARY.into()).unwrap().reply().unwrap().owner == 0 {
        assert!(began.elapsed() < PATIENCE, "{program} took no key");
        if window.is_none() {
            let all = x.query_tree(x.setup().roots[screen].root).unwrap().reply().unwrap();
            window = all.children.into_iter().find(is_shown).inspect(|&window| {
                x.set_input_focus(InputFocus::PARENT, window, x11rb::CURRENT_TIME).unwrap();
            });
        }
        tokio::time::sleep(Duration::from_millis(3)).await;
    }
    let took = began.elapsed();
    desktop.ask_to_close(window.expect("a window took the key"), 1);
    tokio::time::timeout(PATIENCE, app.wait()).await.expect("it closes").unwrap();
    took
}
