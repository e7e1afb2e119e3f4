//! A running Codex with one thread, and all that it has signalled.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use lectern_codex::{
    Choices, Codex, Error, Event, Item, Launch, Message, Outcome, Request, RequestId, Signal,
    Thread,
};
use lectern_tests::{Scratch, eventually};

#[derive(Clone, Default)]
pub struct Signals(Arc<Mutex<Vec<Signal>>>);

impl Signals {
    pub async fn spawn(&self, launch: Launch) -> Result<Codex, Error> {
        let signals = self.0.clone();
        Codex::spawn(launch, move |signal| signals.lock().unwrap().push(signal)).await
    }

    pub fn events(&self) -> Vec<Event> {
        let event = |signal: &Signal| match signal {
            Signal::Event(envelope) => Some(envelope.event.clone()),
            Signal::Exited { .. } => None,
        };
        self.0.lock().unwrap().iter().filter_map(event).collect()
    }

    /// The reason and the standard error of each exit.
    pub fn exits(&self) -> Vec<(String, String)> {
        let exit = |signal: &Signal| match signal {
            Signal::Exited { reason, stderr } => Some((reason.clone(), stderr.clone())),
            Signal::Event(_) => None,
        };
        self.0.lock().unwrap().iter().filter_map(exit).collect()
    }

    /// Waits for the first event that `pick` takes.
    pub async fn wait<T>(&self, pick: impl Fn(Event) -> Option<T>) -> T {
        eventually("an event", async || {
            let found = self.events().into_iter().find_map(&pick);
            found.ok_or_else(|| format!("{:#?}", self.0.lock().unwrap()))
        })
        .await
    }

    pub async fn ended(&self) -> Outcome {
        self.wait(|event| if let Event::TurnEnded(outcome) = event { Some(outcome) } else { None })
            .await
    }

    pub async fn request(&self) -> (RequestId, Request) {
        self.wait(|event| match event {
            Event::Request { id, request } => Some((id, request)),
            _ => None,
        })
        .await
    }

    pub async fn turn_id(&self) -> String {
        self.wait(|event| if let Event::TurnStarted { turn } = event { Some(turn) } else { None })
            .await
    }

    pub fn completed(&self) -> Vec<Item> {
        let completed = |event| match event {
            Event::Item { item, completed: true, .. } => Some(item),
            _ => None,
        };
        self.events().into_iter().filter_map(completed).collect()
    }

    pub fn clear(&self) {
        self.0.lock().unwrap().clear();
    }
}

pub struct Chat {
    pub codex: Codex,
    pub thread: Thread,
    pub signals: Signals,
    pub folder: PathBuf,
}

impl Chat {
    pub async fn start(scratch: &Scratch) -> Self {
        Self::start_in(scratch, &scratch.workspace("app")).await
    }

    pub async fn start_in(scratch: &Scratch, folder: &Path) -> Self {
        let signals = Signals::default();
        let codex = signals.spawn(scratch.launch(folder)).await.unwrap();
        let thread = codex.start_thread(&Default::default()).await.unwrap();
        Self { codex, thread, signals, folder: folder.to_owned() }
    }

    /// Replaces the process with a new one, which has not resumed the thread.
    pub async fn restart(&mut self, scratch: &Scratch) {
        self.codex.shutdown().await;
        self.codex = self.signals.spawn(scratch.launch(&self.folder)).await.unwrap();
    }

    /// Starts a turn, and forgets the signals of earlier ones.
    pub async fn send(&self, text: &str) {
        self.send_with(&message(text), &Choices::default()).await;
    }

    pub async fn send_with(&self, message: &Message, choices: &Choices) {
        self.signals.clear();
        self.codex.start_turn(&self.thread.id, message, choices).await.unwrap();
    }

    /// A whole turn, which has to complete.
    pub async fn turn(&self, text: &str) {
        self.turn_with(text, &Choices::default()).await;
    }

    pub async fn turn_with(&self, text: &str, choices: &Choices) {
        self.send_with(&message(text), choices).await;
        self.completes().await;
    }

    pub async fn completes(&self) {
        assert_eq!(self.signals.ended().await, Outcome::Completed);
    }
}

pub fn message(text: &str) -> Message {
    Message { client_id: "ours".to_owned(), text: text.to_owned(), ..Message::default() }
}

pub fn config(scratch: &Scratch) -> String {
    std::fs::read_to_string(scratch.codex_home().join("config.toml")).unwrap()
}

pub fn with(choices: &Choices) -> lectern_codex::ThreadOptions {
    lectern_codex::ThreadOptions { choices: choices.clone(), ..Default::default() }
}
