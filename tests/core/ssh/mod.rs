//! The real ssh, and a real sshd on a host of the test's own.

mod desktop;
mod forwarding;
mod installing;
mod logins;

use std::cell::Cell;

use lectern_model::{Error, HostId};
use lectern_tests::*;
use serde_json::Value;

use crate::client::{Client, Seen};

/// The user at a window, who answers what a connection asks.
struct User {
    client: Client,
    last_answered: Cell<u64>,
}

impl User {
    async fn start(scratch: &Scratch) -> Self {
        Self { client: Client::start(scratch).await, last_answered: Cell::new(0) }
    }

    /// The next question, which has `words` in it, gets `answer`. Gives the host that it names.
    async fn answer(&self, words: &str, answer: Option<&str>) -> String {
        let next = |seen: &Seen| {
            let question = latest(seen, "sshQuestions")["questions"][0].clone();
            (question["id"].as_u64()? > self.last_answered.get()).then_some(question)
        };
        let question = self.client.until(words, next).await;
        assert!(question["asks"].to_string().contains(words), "{words} is not in {question}");
        self.last_answered.set(question["id"].as_u64().unwrap());
        let id = self.last_answered.get() as u32;
        self.client.answer_ssh(id, answer.map(String::from)).await.unwrap();
        question["host"].as_str().unwrap().to_owned()
    }

    /// Why the host cannot be reached, when its questions get these answers.
    async fn refusal(&self, address: &str, answers: &[(&str, Option<&str>)]) -> Error {
        let answering = async {
            for &(words, answer) in answers {
                self.answer(words, answer).await;
            }
        };
        tokio::join!(self.client.reach_host(address.into()), answering).0.unwrap_err()
    }

    /// Waits for the first host to be in this state, and gives all that is told of that.
    async fn until_host(&self, state: &str) -> Value {
        let found = |seen: &Seen| {
            Some(latest(seen, "hosts")["hosts"][0]["state"].clone())
                .filter(|it| it["type"] == state)
        };
        self.client.until(state, found).await
    }

    /// Kills ssh, and waits until another has the host's engine at its end.
    async fn reconnect(&self, remote: &Remote, host: HostId) {
        let before = remote.connections();
        remote.kill_ssh();
        eventually("another ssh", async || remote.connections() > before).await;
        self.until_reached(host).await;
    }

    async fn until_reached(&self, host: HostId) {
        eventually("the host", async || self.client.browse_host(host, "~".into()).await).await;
    }
}

fn latest(seen: &Seen, kind: &str) -> Value {
    seen.updates.iter().rfind(|update| update["type"] == kind).cloned().unwrap_or_default()
}

async fn until_no_ssh(remote: &Remote) {
    eventually("ssh to end", async || remote.ssh_processes().is_empty()).await;
}

/// One of OpenSSH's programs, on the window's side.
fn openssh(scratch: &Scratch, program: &str) -> tokio::process::Command {
    let mut command = tokio::process::Command::new(program);
    command.envs(scratch.env()).stdin(std::process::Stdio::null()).kill_on_drop(true);
    command
}
