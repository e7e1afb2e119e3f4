//! What the user has written for a host. It is on this machine's disk before it is sent, and until
//! the host has it on its own, so neither the network nor the window's end can lose it.

mod item;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use item::{Folder, Item};
use lectern_model::{Code, Draft, Result, SessionId};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::{Mutex, oneshot, watch};
use tokio::time::sleep;
use ts_rs::TS;

use super::dialing::Line;
use super::state::LinkState;
use crate::exchange::Kind;

/// How long the sender waits for the host's answer. After that, a message shows as unsent.
const CALLER_PATIENCE: Duration = Duration::from_secs(3);
/// An engine that is closing fails every call, and the next one will not.
const RETRIES: u32 = 3;
const RETRY_PAUSE: Duration = Duration::from_secs(2);

/// A message that its host has not taken.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Unsent {
    pub key: String,
    pub session: SessionId,
    pub text: String,
    /// Why the host turned it down. Without one, it goes when the host is reached.
    pub failure: Option<String>,
}

pub struct Outbox {
    line: Arc<Line>,
    /// Held across each change that goes to disk, so that those keep their order.
    folder: Mutex<Folder>,
    waiting: watch::Sender<BTreeMap<u64, Waiting>>,
    unsent: watch::Sender<Vec<Unsent>>,
}

struct Waiting {
    item: Item,
    caller: Option<oneshot::Sender<Result<Value>>>,
}

impl Outbox {
    pub fn open(folder: PathBuf, line: Arc<Line>) -> Self {
        let (folder, items) = Folder::open(folder);
        let (waiting, unsent) = Default::default();
        let outbox = Self { line, folder: Mutex::new(folder), waiting, unsent };
        let items = items.into_iter().map(|(n, item)| (n, Waiting { item, caller: None }));
        outbox.edit(|waiting| waiting.extend(items));
        outbox
    }

    pub fn unsent(&self) -> watch::Receiver<Vec<Unsent>> {
        self.unsent.subscribe()
    }

    /// The session's draft, if the host has an older one.
    pub fn draft(&self, session: &Value) -> Option<Draft> {
        let is_its =
            |it: &Item| !it.is_message() && it.failure.is_none() && *session == it.session.0;
        self.find(is_its).pop().map(|(_, item)| item.draft)
    }

    /// Gives the host's answer if that comes soon, and otherwise success.
    pub async fn accept(&self, command: Value) -> Result<Value> {
        let item = Item::of(command)?;
        let (success, (caller, mut answer)) = (item.success(), oneshot::channel());
        let number = self.add(item, caller).await?;
        tokio::select! {
            biased;
            answer = &mut answer => return answer.unwrap_or(Ok(success)),
            () = self.line.until(|state| !state.is_online()) => {}
            () = sleep(CALLER_PATIENCE) => {}
        }
        self.edit(|waiting| drop(waiting.get_mut(&number).and_then(|it| it.caller.take())));
        answer.await.unwrap_or(Ok(success))
    }

    pub async fn take_back(&self, key: &str) -> Result<Draft> {
        let folder = self.folder.lock().await;
        let found = self.find(|item| item.key == key).pop();
        let (number, item) =
            found.ok_or_else(|| Code::NotFound.because("That message has gone."))?;
        if item.may_have_arrived && item.failure.is_none() {
            return Err(Code::Offline.because(format!(
                "That message may have reached {} already. If not, it goes once that is back.",
                self.line.name
            )));
        }
        self.remove(&folder, number).await.map(|()| item.draft)
    }

    /// Messages go one at a time, to keep their order. Drafts do too, and hold up no message.
    pub async fn deliver(&self) -> Infallible {
        tokio::join!(self.deliver_each(true), self.deliver_each(false), self.follow_store()).0
    }

    async fn follow_store(&self) -> Infallible {
        let mut store = self.line.store.subscribe();
        loop {
            self.check_store(&mut *self.folder.lock().await).await;
            // Its sender lives as long as `self`.
            store.changed().await.ok();
        }
    }

    /// What was written for another store must not go to the session that now has its number.
    async fn check_store(&self, folder: &mut Folder) {
        let name = self.line.store.borrow().clone();
        let Some(name) = name.filter(|name| folder.store() != Some(name.as_str())) else { return };
        let mut written = Ok(());
        let is_other = folder.store().is_some();
        for (number, item) in self.find(|item| is_other && item.failure.is_none()) {
            let item = Item { failure: Some(self.line.replaced().message), ..item };
            written = written.and(self.replace(folder, number, &item).await);
        }
        if let Err(error) = written.and(folder.set_store(name).await) {
            tracing::warn!(%error, "the outbox is behind on disk");
        }
    }

    async fn deliver_each(&self, messages: bool) -> Infallible {
        let is_due = |item: &Item| item.is_message() == messages && item.failure.is_none();
        let mut changes = self.waiting.subscribe();
        loop {
            drop(changes.wait_for(|waiting| waiting.values().any(|it| is_due(&it.item))).await);
            self.line.until(LinkState::is_online).await;
            let Some((number, item)) = self.begin(is_due).await else { continue };
            let answer = self.send(&item).await;
            if let Err(error) = self.settle(number, item, answer).await {
                tracing::warn!(%error, "the outbox is behind on disk");
            }
        }
    }

    /// The next item to go, which can no longer be taken back.
    async fn begin(&self, is_due: impl Fn(&Item) -> bool) -> Option<(u64, Item)> {
        let mut folder = self.folder.lock().await;
        self.check_store(&mut folder).await;
        let (number, mut item) = self.find(is_due).into_iter().next()?;
        if item.is_message() && !std::mem::replace(&mut item.may_have_arrived, true) {
            let written = self.replace(&folder, number, &item).await;
            written.unwrap_or_else(|error| tracing::warn!(%error, "the outbox is behind on disk"));
        }
        Some((number, item))
    }

    async fn send(&self, item: &Item) -> Result<Value> {
        let request = || self.line.exchange.request(item.command(), Kind::Repeatable);
        for _ in 0..RETRIES {
            match request().await {
                Err(error) if error.code == Code::Internal => sleep(RETRY_PAUSE).await,
                answer => return answer,
            }
        }
        request().await
    }

    /// A message that was turned down stays, unless its sender has been told and so has it back.
    async fn settle(&self, number: u64, item: Item, answer: Result<Value>) -> Result<()> {
        let folder = self.folder.lock().await;
        let failure = match &answer {
            Ok(problems) => problems[0]["message"].as_str().map(str::to_owned),
            Err(error) => Some(error.message.clone()),
        };
        if let (Err(error), false) = (&answer, item.is_message()) {
            tracing::warn!(host = self.line.name, %error, "a draft was not saved");
        }
        let mut is_done = true;
        self.edit(|waiting| {
            let caller = waiting.get_mut(&number).and_then(|it| it.caller.take());
            let is_told = caller.is_some_and(|caller| caller.send(answer).is_ok());
            is_done = is_told || failure.is_none() || !item.is_message();
            if is_done {
                waiting.remove(&number);
            }
        });
        match is_done {
            true => folder.remove(number).await,
            false => self.replace(&folder, number, &Item { failure, ..item }).await,
        }
    }

    async fn add(&self, item: Item, caller: oneshot::Sender<Result<Value>>) -> Result<u64> {
        let mut folder = self.folder.lock().await;
        self.check_store(&mut folder).await;
        let number = folder.add(&item).await?;
        let is_outdated =
            |it: &Item| !item.is_message() && !it.is_message() && it.session == item.session;
        let outdated = self.find(is_outdated);
        self.edit(|waiting| drop(waiting.insert(number, Waiting { item, caller: Some(caller) })));
        for (older, _) in outdated {
            self.remove(&folder, older).await?;
        }
        Ok(number)
    }

    async fn replace(&self, folder: &Folder, number: u64, item: &Item) -> Result<()> {
        self.edit(|waiting| {
            waiting.entry(number).and_modify(|it| it.item = item.clone());
        });
        folder.write(number, item).await
    }

    async fn remove(&self, folder: &Folder, number: u64) -> Result<()> {
        folder.remove(number).await?;
        self.edit(|waiting| drop(waiting.remove(&number)));
        Ok(())
    }

    fn find(&self, is_wanted: impl Fn(&Item) -> bool) -> Vec<(u64, Item)> {
        let waiting = self.waiting.borrow();
        let found = waiting.iter().filter(|(_, it)| is_wanted(&it.item));
        found.map(|(&number, it)| (number, it.item.clone())).collect()
    }

    fn edit(&self, change: impl FnOnce(&mut BTreeMap<u64, Waiting>)) {
        self.waiting.send_modify(|waiting| {
            change(waiting);
            let shown = waiting.values().filter(|it| it.item.is_message() && it.caller.is_none());
            let now = Vec::from_iter(shown.map(|Waiting { item, .. }| Unsent {
                key: item.key.clone(),
                session: item.session,
                text: item.draft.text.clone(),
                failure: item.failure.clone(),
            }));
            self.unsent.send_if_modified(|unsent| std::mem::replace(unsent, now) != *unsent);
        });
    }
}
