//! The app as a user starts it. WebDriver gives it storage that is thrown away, and ends with the
//! webview's process, so tests of either use this, and see only what the desktop does.

use std::path::Path;
use std::process::Child;

use super::desktop::Desktop;
use crate::{Scratch, built, eventually};

/// A window with the focus. Dropping it ends the app.
pub struct Undriven {
    app: Child,
    window: u32,
    desktop: Desktop,
}

impl Undriven {
    /// Runs `lectern` with `args`, at the size that it chooses.
    pub async fn open(scratch: &Scratch, args: &[&Path]) -> Self {
        super::until_storage_is_written(scratch).await;
        let desktop = Desktop::start();
        let app = desktop.command(built("lectern")).args(args).envs(scratch.env()).spawn().unwrap();
        let mut opened = Self { app, window: 0, desktop };
        let find = async || opened.desktop.window_of(opened.app.id());
        opened.window = eventually("the window", find).await;
        opened.xdotool("windowfocus", &[]);
        opened
    }

    /// Runs a command of xdotool's on the window.
    pub fn xdotool(&self, command: &str, args: &[&str]) -> String {
        let window = self.window.to_string();
        self.desktop.run("xdotool", &[&[command, &window], args].concat()).unwrap()
    }

    /// Presses keys, by X's names for them: "ctrl+plus", "Return".
    pub fn press(&self, keys: &[&str]) {
        self.desktop.run("xdotool", &[&["key"], keys].concat()).unwrap();
    }

    pub async fn wait_for_title(&self, title: &str) {
        eventually(title, async || self.desktop.has_title(self.window, title)).await;
    }

    /// The colours of a row of pixels, from the left.
    pub fn pixels(&self, y: u32) -> Vec<String> {
        let (window, row) = (self.window.to_string(), format!("0x1+0+{y}"));
        let listed = self.desktop.run("import", &["-window", &window, "-crop", &row, "txt:-"]);
        let colour = |line: &str| Some(line.split_whitespace().nth(2)?.to_owned());
        listed.unwrap().lines().skip(1).filter_map(colour).collect()
    }

    /// Closes the window, twice in case it asks, and waits for the app to exit.
    pub async fn quit(mut self) {
        self.desktop.ask_to_close(self.window, 2);
        let status = eventually("the app to exit", async || self.app.try_wait().unwrap()).await;
        assert!(status.success(), "{status}");
    }
}

impl Drop for Undriven {
    fn drop(&mut self) {
        drop(self.app.kill());
        drop(self.app.wait());
    }
}
