//! What a connection asks the user before it can go on. No answer is kept or logged.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use lectern_git::Askpass;
use lectern_model::Result;
use tokio::sync::oneshot;

use super::address::Address;
use crate::screen::{Screen, SshAsks, SshQuestion, WindowUpdate};

pub struct Questions {
    screen: Screen,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    waiting: BTreeMap<u32, (SshQuestion, oneshot::Sender<String>)>,
    last_id: u32,
}

impl Questions {
    pub fn new(screen: Screen) -> Self {
        Self { screen, state: Mutex::default() }
    }

    /// Gives nothing if the user declines. Dropping it takes the question back.
    pub async fn ask(&self, address: &Address, asks: SshAsks) -> Option<String> {
        let (answer, answered) = oneshot::channel();
        let id = self.edit(|state| {
            state.last_id += 1;
            let question = SshQuestion { id: state.last_id, host: address.to_string(), asks };
            state.waiting.insert(question.id, (question, answer));
            state.last_id
        });
        let _withdrawal = Withdrawal(self, id);
        answered.await.ok()
    }

    pub fn answer(&self, id: u32, answer: Option<String>) -> Result<()> {
        answer.as_deref().map(Askpass::check).transpose()?;
        let question = self.edit(|state| state.waiting.remove(&id));
        if let Some(((_, asker), answer)) = question.zip(answer) {
            // An ssh that has ended no longer wants it.
            drop(asker.send(answer));
        }
        Ok(())
    }

    pub fn is_asking(&self, address: &Address) -> bool {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let host = address.to_string();
        state.waiting.values().any(|(question, _)| question.host == host)
    }

    /// Tells a new page of those that wait.
    pub fn remind(&self) {
        if !self.state.lock().unwrap_or_else(PoisonError::into_inner).waiting.is_empty() {
            self.edit(|_| {});
        }
    }

    fn edit<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = change(&mut state);
        let questions = state.waiting.values().map(|(question, _)| question.clone()).collect();
        self.screen.tell(WindowUpdate::SshQuestions { questions });
        outcome
    }
}

struct Withdrawal<'a>(&'a Questions, u32);

impl Drop for Withdrawal<'_> {
    fn drop(&mut self) {
        self.0.edit(|state| state.waiting.remove(&self.1));
    }
}
