//! Terminals, actions and `!command`, with a real shell.

mod actions;
mod shells;
mod user_commands;

use lectern_model::{Terminal, TerminalId, TerminalOutput, TerminalState};
use lectern_tests::*;

use crate::client::{Client, Seen};

fn terminals(seen: &Seen) -> Vec<Terminal> {
    let latest = seen.updates.iter().rfind(|update| update["type"] == "terminals");
    latest.map_or(Vec::new(), |it| serde_json::from_value(it["terminals"].clone()).unwrap())
}

/// `None` is for one that has closed.
async fn until_state(client: &Client, id: TerminalId, state: Option<TerminalState>) {
    let found = |seen: &Seen| terminals(seen).iter().find(|it| it.id == id).map(|it| it.state);
    client.until(&format!("{state:?}"), |seen| (found(seen) == state).then_some(())).await;
}

async fn until_process(scratch: &Scratch, command: &str, is_running: bool) {
    eventually(command, async || scratch.processes(command).is_empty() != is_running).await;
}

/// Reads a terminal as a page does.
struct Reader<'a> {
    client: &'a Client,
    id: TerminalId,
    next: f64,
}

impl<'a> Reader<'a> {
    fn of(client: &'a Client, id: TerminalId) -> Self {
        Self { client, id, next: 0.0 }
    }

    async fn enter(&self, line: &str) {
        self.client.write_terminal(self.id, format!("{line}\r").into_bytes()).await.unwrap();
    }

    /// Gives all that it read on the way.
    async fn until(&mut self, wanted: &str) -> String {
        let mut all = String::new();
        let read = async || {
            while !all.contains(wanted) {
                match self.client.read_terminal(self.id, self.next, 0).await.unwrap() {
                    TerminalOutput::Text { text, next } => {
                        all.push_str(&text);
                        self.next = next;
                    }
                    other => panic!("{other:?} before {wanted:?}, after {all:?}"),
                }
            }
            true
        };
        eventually(wanted, read).await;
        all
    }
}
