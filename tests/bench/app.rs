//! Lectern or the floor in a window, with the instruments on it.

use std::time::Duration;

use lectern_tests::{COMPOSER, Scratch, Window, button};
use serde_json::Value;
use tokio::time::sleep;

use crate::report::percentile;
use crate::usage;

pub const FLOOR: &str = "examples/floor";
/// For the work that follows a launch or a turn to end, before anything is measured.
const SETTLING: Duration = Duration::from_secs(2);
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
        Self::fit(scratch, Window::open(scratch, &[&scratch.workspace("app")]).await).await
    }

    /// Lectern at rest after one short turn.
    pub async fn after_a_turn(scratch: &'a Scratch) -> Self {
        let app = Self::lectern(scratch).await;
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

    /// Waits for a turn to end with this text.
    pub async fn answered(&self, text: &str) {
        self.wait_for(("[data-block=assistant]", text)).await;
        self.wait_until_gone(button("Stop")).await;
    }

    /// Runs a command of the core.
    pub async fn call(&self, name: &str, args: Value) -> Value {
        self.script(&format!("return probe.call('{name}', {args})")).await
    }

    /// The numbers that an expression gives.
    pub async fn numbers(&self, expression: &str) -> Vec<f64> {
        serde_json::from_value(self.script(&format!("return {expression}")).await).unwrap()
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
        let before = self.cpu();
        sleep(IDLE_SPAN).await;
        (self.cpu() - before) / IDLE_SPAN.as_secs_f64() * 100.0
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

    fn processes(&self) -> Vec<u32> {
        let webkit = self.scratch.processes("WebKit").into_iter();
        let own: Vec<_> = webkit.filter(|process| process.parent == Some(self.pid())).collect();
        assert!(own.iter().any(|process| process.command.contains("WebKitWebProcess")), "{own:?}");
        own.iter()
            .map(|process| process.pid)
            .chain([self.pid()])
            .chain(self.scratch.engine())
            .collect()
    }
}
