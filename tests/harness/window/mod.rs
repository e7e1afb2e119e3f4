//! The real `lectern` in a real WebKit window, on a display of its own.

mod audit;
mod desktop;
mod drag;
mod driver;
mod file_dialog;
mod input;
mod launch;
mod target;
mod undriven;

use std::path::{Path, PathBuf};

use fantoccini::Client;
use fantoccini::elements::Element;
use serde_json::Value;

use self::desktop::Desktop;
use self::driver::Run;
pub use self::launch::{Keys, launch_script_bytes, time_to_take};
pub use self::target::{Target, button};
pub use self::undriven::Undriven;
use crate::wait::poll;
use crate::{Scratch, Verdict, eventually, is_running, kill};

/// The selector of the composer.
pub const COMPOSER: &str = "textarea[aria-label=Message]";
/// Under this key WebDriver gives an element's id.
const ELEMENT_KEY: &str = "element-6066-11e4-a52e-4f735466cecf";

/// Dropping it ends the app. A wait that fails prints the page's text and the app's output.
pub struct Window<'a> {
    scratch: &'a Scratch,
    run: Run,
    desktop: Desktop,
}

impl<'a> Window<'a> {
    /// Runs `lectern` with `args`, at 1280 by 800.
    pub async fn open(scratch: &'a Scratch, args: &[&Path]) -> Self {
        Self::open_on(Desktop::start(), scratch, "lectern", args).await
    }

    /// Runs another Tauri program of this build.
    pub async fn open_program(scratch: &'a Scratch, program: &str) -> Self {
        Self::open_on(Desktop::start(), scratch, program, &[]).await
    }

    async fn open_on(
        desktop: Desktop,
        scratch: &'a Scratch,
        program: &str,
        args: &[&Path],
    ) -> Self {
        let window = Self { run: start(scratch, &desktop, program, args).await, scratch, desktop };
        window.resize(1280, 800).await;
        window
    }

    /// Runs `lectern` again, after [`Self::quit`] or [`Self::kill`].
    pub async fn relaunch(&mut self, args: &[&Path]) {
        assert!(!is_running(self.pid()), "the app is still running");
        until_storage_is_written(self.scratch).await;
        self.run = start(self.scratch, &self.desktop, "lectern", args).await;
        self.resize(1280, 800).await;
    }

    pub fn pid(&self) -> u32 {
        self.run.pid
    }

    /// Asks the window to close, as its close button does.
    pub fn close(&self) {
        self.desktop.ask_to_close(self.run.window, 1);
    }

    /// Waits for the title that the desktop shows.
    pub async fn wait_for_title(&self, title: &str) {
        self.wait(title, async || self.desktop.has_title(self.run.window, title)).await;
    }

    /// Closes the window, twice in case it asks, and waits for the app to exit.
    pub async fn quit(&self) {
        self.desktop.ask_to_close(self.run.window, 2);
        self.exited().await;
    }

    /// `kill -9`, of the app and its engine at one moment, and of nothing that they started.
    pub async fn kill(&self) {
        self.kill_with(self.scratch.engine()).await;
    }

    /// Likewise and at once, as the engine has been looked up before.
    pub async fn kill_with(&self, engine: Option<u32>) {
        // So that neither sees the other go.
        engine.iter().for_each(|&pid| crate::signal(pid, "SIGSTOP"));
        kill(self.pid());
        engine.into_iter().for_each(kill);
        self.exited().await;
        self.wait("the engine to end", async || !engine.is_some_and(is_running)).await;
    }

    pub async fn exited(&self) {
        self.wait("the app to exit", async || !is_running(self.pid())).await;
    }

    /// Runs another `lectern` on this display to its end, such as a second launch.
    pub async fn cli(&self, args: &[&str]) -> std::process::Output {
        let mut command = tokio::process::Command::from(self.scratch.cli(args));
        command.env("DISPLAY", &self.desktop.display).kill_on_drop(true);
        self.wait("lectern to exit", async || Some(command.output().await.unwrap())).await
    }

    /// Waits until the app shows this many windows of the desktop's, its own included.
    pub async fn wait_for_windows(&self, count: usize) {
        let shown =
            async || self.desktop.windows_of(self.pid()).is_ok_and(|all| all.len() == count);
        self.wait(&format!("{count} windows"), shown).await;
    }

    /// Reloads the page, and waits for the new one.
    pub async fn reload(&self) {
        // Unloading fails the calls that are under way, and Tauri would send each again through
        // this. The product reloads only a page that has crashed.
        let mute = "Object.getPrototypeOf(webkit.messageHandlers.ipc).postMessage = () => {}";
        self.script(&format!("{mute}; window.stale = true; setTimeout(() => location.reload())"))
            .await;
        self.wait_until("!window.stale && document.readyState === 'complete'").await;
    }

    pub async fn resize(&self, width: u32, height: u32) {
        self.desktop.place(self.run.window, width, height);
        self.wait_until(&format!("innerWidth === {width} && document.hasFocus()")).await;
    }

    /// Saves a picture of the window, once it has drawn what the page now holds.
    pub async fn screenshot(&self, path: impl AsRef<Path>) {
        self.script("await document.fonts.ready").await;
        for _ in 0..2 {
            self.script("await new Promise(requestAnimationFrame)").await;
        }
        self.desktop.photograph(self.run.window, path.as_ref());
    }

    /// Runs the body of an async function in the page, and gives what it returns.
    pub async fn script(&self, body: &str) -> Value {
        let script = format!("return (async () => {{ {body} }})()");
        match self.client().execute(&script, Vec::new()).await {
            Ok(value) => value,
            Err(error) => self.fail(&format!("the script `{body}` failed: {error}")).await,
        }
    }

    /// Waits until a JavaScript expression is truthy.
    pub async fn wait_until(&self, expression: &str) {
        let script = format!("return Boolean({expression})");
        self.wait(expression, async || match self.client().execute(&script, Vec::new()).await {
            Ok(Value::Bool(true)) => Ok(()),
            other => Err(format!("{other:?}")),
        })
        .await;
    }

    /// Waits for a match, and gives its text.
    pub async fn wait_for(&self, target: impl Into<Target>) -> String {
        let target = target.into();
        let first = async || self.texts_of(&target).await?.into_iter().next().ok_or_else(no_match);
        self.wait(&format!("{target:?}"), first).await
    }

    /// Waits until `text` shows anywhere in the page.
    pub async fn wait_for_text(&self, text: &str) {
        self.wait_until(&format!("document.body.innerText.includes({})", Value::from(text))).await;
    }

    /// Waits for exactly `count` matches, and gives their texts.
    pub async fn wait_for_count(&self, target: impl Into<Target>, count: usize) -> Vec<String> {
        let target = target.into();
        self.wait(&format!("{count} of {target:?}"), async || {
            match self.texts_of(&target).await? {
                texts if texts.len() == count => Ok(texts),
                texts => Err(format!("{texts:?}")),
            }
        })
        .await
    }

    pub async fn wait_until_gone(&self, target: impl Into<Target>) {
        self.wait_for_count(target, 0).await;
    }

    /// The text of each match now, or its value if it is a field.
    pub async fn texts(&self, target: impl Into<Target>) -> Vec<String> {
        let target = target.into();
        self.wait(&format!("the texts of {target:?}"), async || self.texts_of(&target).await).await
    }

    /// As [`crate::eventually`], with the page's text in a failure.
    pub async fn wait<V: Verdict>(&self, what: &str, check: impl AsyncFnMut() -> V) -> V::Found {
        match poll(check).await {
            Ok(found) => found,
            Err(seen) => self.fail(&format!("gave up waiting for {what}; last saw: {seen}")).await,
        }
    }

    /// For what the helpers do not cover.
    pub fn client(&self) -> &Client {
        &self.run.client
    }

    async fn query(&self, target: &Target, script: &str) -> Result<Value, String> {
        let script = format!("{}{script}", target::FIND);
        self.client().execute(&script, vec![target.json()]).await.map_err(|error| error.to_string())
    }

    async fn texts_of(&self, target: &Target) -> Result<Vec<String>, String> {
        let script = "return found.map((element) => element.matches('input, textarea, select')
            ? element.value : element.innerText ?? element.textContent)";
        serde_json::from_value(self.query(target, script).await?).map_err(|error| error.to_string())
    }

    async fn element(&self, target: &Target) -> Result<Element, String> {
        self.element_from(&self.query(target, "return found[0]").await?)
    }

    fn element_from(&self, found: &Value) -> Result<Element, String> {
        let id = found[ELEMENT_KEY].as_str().ok_or_else(no_match)?;
        Ok(Element::from_element_id(self.client().clone(), id.to_owned().into()))
    }

    async fn fail(&self, failure: &str) -> ! {
        let text = self.client().execute("return document.body.innerText", Vec::new());
        let page = match tokio::time::timeout(std::time::Duration::from_secs(5), text).await {
            Ok(Ok(Value::String(text))) => text,
            other => format!("(no answer: {other:?})"),
        };
        panic!("{failure}\n--- the page ---\n{page}\n{}", output(self.scratch));
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        // By its environment, since the id of an app that has exited can be another's by now.
        if self.scratch.processes("").iter().any(|process| process.pid == self.pid()) {
            kill(self.pid());
        }
    }
}

async fn start(scratch: &Scratch, desktop: &Desktop, program: &str, args: &[&Path]) -> Run {
    let run = Run::start(scratch, desktop, program, args, &log(scratch)).await;
    run.unwrap_or_else(|error| panic!("the window did not open: {error}\n{}", output(scratch)))
}

/// WebKit writes what a page has stored from a process that outlives the app for a moment.
async fn until_storage_is_written(scratch: &Scratch) {
    let has_ended = async || scratch.processes("WebKitNetworkProcess").is_empty();
    eventually("the end of the last launch's WebKit", has_ended).await;
}

fn log(scratch: &Scratch) -> PathBuf {
    scratch.root().join("window.log")
}

fn output(scratch: &Scratch) -> String {
    let output = std::fs::read(log(scratch)).unwrap_or_default();
    format!("--- the app's output ---\n{}", String::from_utf8_lossy(&output))
}

fn no_match() -> String {
    "no match".to_owned()
}
