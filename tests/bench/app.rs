//! Lectern or the floor in a window, with the instruments on it.

use std::path::Path;
use std::time::Duration;

use lectern_tests::{COMPOSER, Commands, Scratch, Window, button};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::report::percentile;
use crate::{engine, usage};

pub const FLOOR: &str = "examples/floor";
/// For the work that follows a launch or a turn to end, before anything is measured.
const SETTLING: Duration = Duration::from_secs(2);
/// For the work that follows a key or a changed file to end, between two samples.
const PAUSE: Duration = Duration::from_secs(1);
const IDLE_SPAN: Duration = Duration::from_secs(10);
const TYPED: &str = "please look at the failing test and tell me why the total is off by one";
const KEY_GAP: Duration = Duration::from_millis(45);

/// It stands for the [`Window`] inside.
pub struct App<'a> {
    window: Window<'a>,
    scratch: &'a Scratch,
}

impl<'a> std::ops::Deref for App<'a> {
    type Target = Window<'a>;

    fn deref(&self) -> &Window<'a> {
        &self.window
    }
}

impl<'a> App<'a> {
    pub async fn floor(scratch: &'a Scratch) -> Self {
        Self::fit(scratch, Window::open_program(scratch, FLOOR).await).await
    }

    /// Lectern, on the workspace `app`.
    pub async fn lectern(scratch: &'a Scratch) -> Self {
        Self::on(scratch, &scratch.workspace("app")).await
    }

    pub async fn on(scratch: &'a Scratch, root: &Path) -> Self {
        Self::fit(scratch, Window::open(scratch, &[root]).await).await
    }

    /// Lectern at rest after one short turn.
    pub async fn after_a_turn(scratch: &'a Scratch) -> Self {
        Self::after_a_turn_in(scratch, &scratch.workspace("app")).await
    }

    pub async fn after_a_turn_in(scratch: &'a Scratch, root: &Path) -> Self {
        let app = Self::on(scratch, root).await;
        app.send("hello").await;
        app.answered("echo: hello").await;
        app.settle().await;
        app
    }

    async fn fit(scratch: &'a Scratch, window: Window<'a>) -> Self {
        let app = Self { window, scratch };
        app.instrument().await;
        app
    }

    pub async fn instrument(&self) {
        self.wait_for(COMPOSER).await;
        self.script(include_str!("probe.js")).await;
    }

    pub async fn settle(&self) {
        sleep(SETTLING).await;
    }

    pub async fn pause(&self) {
        sleep(PAUSE).await;
    }

    /// Waits for work in the background, such as the index of a large root.
    pub async fn until_quiet(&self) {
        self.wait("the app to rest", async || self.cpu_share_over(SETTLING).await < 10.0).await;
    }

    /// Waits for a turn to end with this text.
    pub async fn answered(&self, text: &str) {
        self.wait_for(("[data-block=assistant]", text)).await;
        self.wait_until_gone(button("Stop")).await;
    }

    /// Undoes the session's only turn that has changed a file.
    pub async fn undo_turn(&self) {
        self.click_button("Undo turn").await;
        self.click_button("Confirm undo").await;
        self.wait_for(("[data-block=notice]", "Undid changes")).await;
        self.wait_until_gone("dialog").await;
    }

    /// Adds a workspace, or finds it, and shows a new session there. Gives the ids of both.
    pub async fn add_workspace(&self, root: &Path) -> (Value, Value) {
        let engine = engine::connect(self.scratch).await;
        let workspace = json!(engine.add_workspace(root.to_string_lossy().into()).await.unwrap());
        let session = self.call("new_session", json!({"workspace": workspace})).await;
        (workspace, session)
    }

    /// Runs a command of the core.
    pub async fn call(&self, name: &str, args: Value) -> Value {
        self.script(&format!("return probe.call('{name}', {args})")).await
    }

    /// The numbers that an expression gives.
    pub async fn numbers(&self, expression: &str) -> Vec<f64> {
        serde_json::from_value(self.script(&format!("return {expression}")).await).unwrap()
    }

    /// Ends `probe.watch`, and gives the longest time between two frames.
    pub async fn longest_gap(&self) -> f64 {
        percentile(&self.numbers("probe.stop()").await, 100)
    }

    /// In MiB, with its engine and its WebKit processes.
    pub fn memory(&self) -> f64 {
        usage::memory(&self.processes())
    }

    /// In seconds, with its engine and its WebKit processes.
    pub fn cpu(&self) -> f64 {
        usage::cpu(&self.processes())
    }

    /// The processes of its Codex.
    pub fn codex(&self) -> Vec<u32> {
        self.scratch.processes("app-server").iter().map(|process| process.pid).collect()
    }

    /// The percentage of a core that it takes when left alone.
    pub async fn cpu_share(&self) -> f64 {
        self.cpu_share_over(IDLE_SPAN).await
    }

    async fn cpu_share_over(&self, span: Duration) -> f64 {
        let before = self.cpu();
        sleep(span).await;
        (self.cpu() - before) / span.as_secs_f64() * 100.0
    }

    /// Types a sentence, and gives the 95th percentile of key to paint. Call it once a window.
    pub async fn key_to_paint(&self) -> f64 {
        self.type_into(COMPOSER, "").await;
        self.script("probe.watchKeys()").await;
        self.time_keys().await
    }

    /// Types it into whatever has the focus, while the probe times the keys.
    pub async fn time_keys(&self) -> f64 {
        for key in TYPED.chars() {
            self.type_text(&key.to_string()).await;
            sleep(KEY_GAP).await;
        }
        self.wait_until(&format!("probe.keys.length === {}", TYPED.len())).await;
        percentile(&self.numbers("probe.keys").await, 95)
    }

    /// Itself, its engine and its WebKit processes.
    pub fn processes(&self) -> Vec<u32> {
        self.webkit().into_iter().chain([self.pid()]).chain(self.scratch.engine()).collect()
    }

    pub fn webkit(&self) -> Vec<u32> {
        let webkit = self.scratch.processes("WebKit").into_iter();
        let own: Vec<_> = webkit.filter(|process| process.parent == Some(self.pid())).collect();
        assert!(own.iter().any(|process| process.command.contains("WebKitWebProcess")), "{own:?}");
        own.iter().map(|process| process.pid).collect()
    }
}
