//! An X server of one test's own. It has no window manager, so this does the little that one would.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, WindowClass,
};

use crate::signal;
use crate::wait::poll;

pub(super) struct Desktop {
    server: Child,
    pub(super) display: String,
}

impl Desktop {
    pub(super) fn start() -> Self {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1920x1200x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed by scripts/setup");
        // It picks a free display, and names it once it is ready.
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb starts").unwrap());
        Self { server, display }
    }

    /// A command that shows its windows here.
    pub(super) fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_remove("WAYLAND_DISPLAY").envs([
            ("DISPLAY", self.display.as_str()),
            ("GDK_BACKEND", "x11"),
            // Xvfb has no GPU, and compositing without one is slow.
            ("WEBKIT_DISABLE_COMPOSITING_MODE", "1"),
            ("NO_AT_BRIDGE", "1"),
            // The keys of the file dialog's buttons depend on it.
            ("LANGUAGE", "en"),
        ]);
        command
    }

    /// Runs an X program, and gives its output.
    pub(super) fn run(&self, program: &str, args: &[&str]) -> Result<String, String> {
        let output = Command::new(program).args(args).env("DISPLAY", &self.display).output();
        let output = output.map_err(|error| format!("{program}: {error}"))?;
        let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
        match output.status.success() {
            true => Ok(text(&output.stdout)),
            false => Err(format!("{program} {args:?} failed: {}", text(&output.stderr))),
        }
    }

    /// The visible window of a process.
    pub(super) fn window_of(&self, pid: u32) -> Result<u32, String> {
        self.windows_of(pid)?.first().copied().ok_or_else(|| "no window".to_owned())
    }

    pub(super) fn windows_of(&self, pid: u32) -> Result<Vec<u32>, String> {
        let search = ["search", "--all", "--onlyvisible", "--pid", &pid.to_string(), "--name", ""];
        Ok(self.run("xdotool", &search)?.lines().filter_map(|id| id.parse().ok()).collect())
    }

    /// Puts a window in the corner, at this size, with the focus.
    pub(super) fn place(&self, window: u32, width: u32, height: u32) {
        let commands = format!(
            "windowmove {window} 0 0 windowsize {window} {width} {height} windowfocus {window}"
        );
        self.run("xdotool", &Vec::from_iter(commands.split(' '))).unwrap();
    }

    /// Works even when the page hangs.
    pub(super) fn photograph(&self, window: u32, path: &Path) {
        self.run("import", &["-window", &window.to_string(), &path.to_string_lossy()]).unwrap();
    }

    pub(super) fn has_title(&self, window: u32, title: &str) -> Result<(), String> {
        let shown = self.run("xdotool", &["getwindowname", &window.to_string()])?;
        if shown == title { Ok(()) } else { Err(shown) }
    }

    /// Its owner answers only once it has taken the keys that were pressed before.
    pub(super) async fn selected_text(&self) -> Result<String, String> {
        let (x, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let (root, unseen) = (x.setup().roots[screen].root, WindowClass::INPUT_ONLY);
        let (asker, plain) = (x.generate_id().unwrap(), Default::default());
        x.create_window(0, asker, root, 0, 0, 1, 1, 0, unseen, 0, &plain).unwrap();
        let (selection, text) = (u32::from(AtomEnum::PRIMARY), u32::from(AtomEnum::STRING));
        x.convert_selection(asker, selection, text, selection, CURRENT_TIME).unwrap();
        x.flush().unwrap();
        poll(async || x.poll_for_event().unwrap()).await?;
        let answer = x.get_property(false, asker, selection, text, 0, 1024).unwrap().reply();
        Ok(String::from_utf8_lossy(&answer.unwrap().value).into_owned())
    }

    /// Does what so many clicks on the window's close button do.
    pub(super) fn ask_to_close(&self, window: u32, clicks: usize) {
        let (x, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom =
            |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let data = [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), data);
        let click = |_| x.send_event(false, window, EventMask::NO_EVENT, message).unwrap();
        // Only the first has to find the window still there.
        Vec::from_iter((0..clicks).map(click)).remove(0).check().unwrap();
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Not SIGKILL, so that it removes its socket.
        signal(self.server.id(), "SIGTERM");
        drop(self.server.wait());
    }
}
