//! Keeps one exchange going over as many transports as it takes.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use lectern_model::{
    Code, Error, FromClient, FromEngine, PROTOCOL_VERSION, RELEASE, Result, Resume, Welcome,
};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

use super::state::LinkState;
use crate::exchange::{Exchange, Heard, Kind};
use crate::transport::Transport;

/// The pause between dials doubles from the first of these to the second.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// A connection that ends sooner does not shorten the pause.
const STEADY: Duration = Duration::from_secs(2);
/// How long a call that was under way waits for the connection to come back.
const CALL_PATIENCE: Duration = Duration::from_secs(20);
const RELEASE_CHARS: usize = 32;

pub struct Line {
    pub name: String,
    pub exchange: Exchange,
    pub state: watch::Sender<LinkState>,
    /// The name of the store that the host last had.
    pub store: watch::Sender<Option<String>>,
    /// Gives up the dial that is under way, if one is, for a new one.
    pub redial: Notify,
    /// The latest of each of [`Self::VIEW`].
    view: Mutex<[Option<Value>; 4]>,
}

impl Line {
    /// The commands that an engine needs again if it does not know the client, in their order.
    pub const VIEW: [&str; 4] = ["set_focused", "set_folding", "set_layout", "subscribe"];

    pub fn new(name: String) -> Self {
        let exchange = Exchange::new(true, closed(&name));
        let state = watch::Sender::new(LinkState::Connecting);
        let (store, redial, view) = Default::default();
        Self { name, exchange, state, store, redial, view }
    }

    pub fn is_online(&self) -> bool {
        self.state.borrow().is_online()
    }

    pub async fn until(&self, holds: impl Fn(&LinkState) -> bool) {
        drop(self.state.subscribe().wait_for(holds).await);
    }

    pub fn retry(&self) {
        self.state.send_if_modified(|state| {
            let waits = matches!(state, LinkState::Offline { .. } | LinkState::Refused { .. });
            let is_retried = waits && !self.exchange.is_leaving();
            if is_retried {
                *state = LinkState::Connecting;
            }
            is_retried
        });
    }

    /// Takes one of [`Self::VIEW`], and does not wait for the host.
    pub fn set_view(&self, command: Value) -> Result<()> {
        let mut view = self.view.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(place) = Self::VIEW.iter().position(|name| command["name"] == *name) {
            view[place] = Some(command.clone());
        }
        self.exchange.call(command, Kind::View).map(drop)
    }

    /// Lasts until the client leaves.
    pub async fn stay_connected<F: Future<Output = Result<Transport>>>(
        &self,
        dial: &impl Fn() -> F,
        heard: &UnboundedSender<Heard>,
    ) -> Result<()> {
        let (mut ticket, mut pause) = (None, FIRST_PAUSE);
        loop {
            let connected = tokio::select! {
                biased;
                () = self.exchange.until_leaving() => return Ok(()),
                connected = async { self.greet(dial().await?, &mut ticket).await } => connected,
                () = self.redial.notified() => {
                    pause = FIRST_PAUSE;
                    continue;
                }
            };
            let failure = match connected {
                Err(failure) => failure,
                Ok(transport) => {
                    let began = Instant::now();
                    let ended = self.exchange.run(transport, heard).await;
                    if self.exchange.is_leaving() {
                        return ended.ok().flatten().unwrap_or(Ok(()));
                    }
                    if began.elapsed() > STEADY {
                        pause = FIRST_PAUSE;
                    }
                    let failure = self.explain(ended.err());
                    // To resume would bring the same message again.
                    ticket.take_if(|_| failure.code != Code::Offline);
                    failure
                }
            };
            tracing::info!(host = self.name, "{failure}");
            let is_retried = failure.code == Code::Offline;
            self.state.send_replace(failure.into());
            tokio::select! {
                () = sleep(pause), if is_retried => pause = LONGEST_PAUSE.min(2 * pause),
                () = self.until(|state| *state == LinkState::Connecting) => pause = FIRST_PAUSE,
                () = self.exchange.until_leaving() => return Ok(()),
            }
        }
    }

    /// Fails the calls that were under way, whenever the connection stays lost.
    pub async fn give_up_calls(&self) -> Infallible {
        loop {
            self.until(LinkState::is_online).await;
            self.until(|state| !state.is_online()).await;
            if timeout(CALL_PATIENCE, self.until(LinkState::is_online)).await.is_err() {
                self.exchange.give_up(&self.offline(), &self.unknown());
            }
        }
    }

    pub fn end(&self, outcome: Result<()>) {
        self.state.send_replace(closed(&self.name).into());
        self.exchange.end(outcome);
    }

    pub fn offline(&self) -> Error {
        Code::Offline.because(format!("{} is not connected. Try again once it is.", self.name))
    }

    pub fn replaced(&self) -> Error {
        Code::NotFound.because(format!(
            "{} has been set up afresh, and no longer has this session. Start a new one there.",
            self.name
        ))
    }

    fn unknown(&self) -> Error {
        Code::Offline.because(format!(
            "The connection to {} was lost before it answered, so this may or may not be done. \
             Look once it is back.",
            self.name
        ))
    }

    async fn greet(
        &self,
        mut transport: Transport,
        ticket: &mut Option<String>,
    ) -> Result<Transport> {
        let received = self.exchange.received();
        let resume = ticket.clone().map(|ticket| Resume { ticket, received });
        let hello = FromClient::Hello { version: PROTOCOL_VERSION, remote: true, resume };
        let welcome = match transport.greet(hello).await.map_err(|it| self.explain(Some(it)))? {
            Some(FromEngine::Hello(welcome)) => welcome,
            Some(FromEngine::Closed(Err(refusal))) => {
                return Err(Code::BadRequest.because(format!("{} says: {refusal}", self.name)));
            }
            _ => return Err(self.explain(None)),
        };
        let Welcome { version, release, ticket: given, resumed, store } = welcome;
        let release: String = release.chars().take(RELEASE_CHARS).collect();
        self.check_version(version, &release)?;
        if store.is_some()
            && self.store.send_replace(store.clone()).is_some_and(|it| Some(it) != store)
        {
            self.exchange.fail_all(&self.replaced());
        }
        match resumed.filter(|_| ticket.is_some()) {
            Some(arrived) => self.exchange.resume(arrived),
            None => self.begin_again()?,
        }
        *ticket = given;
        self.state.send_replace(LinkState::Online { release });
        Ok(transport)
    }

    fn begin_again(&self) -> Result<()> {
        let view = self.view.lock().unwrap_or_else(PoisonError::into_inner);
        self.exchange.begin_again(&self.unknown());
        let call = |command: &Value| self.exchange.call(command.clone(), Kind::View).map(drop);
        view.iter().flatten().try_for_each(call)
    }

    fn check_version(&self, version: u32, release: &str) -> Result<()> {
        let found = format!("Lectern {release} on {}", self.name);
        match version.cmp(&PROTOCOL_VERSION) {
            Ordering::Equal => Ok(()),
            Ordering::Greater => Err(Code::BadRequest.because(format!(
                "{found} is too new for this one, {RELEASE}. Update Lectern on this machine."
            ))),
            // Its program may have been replaced already, under a turn that still runs.
            Ordering::Less => Err(Code::Offline.because(format!(
                "{found} is too old for this one, {RELEASE}. Once it is updated there, the new one \
                 takes over when its turns end, or when you run `lectern-host quit` there. If it \
                 is a service, update its package and run `systemctl --user restart lectern`."
            ))),
        }
    }

    /// Why a transport ended. With no error, the other side closed it.
    fn explain(&self, error: Option<io::Error>) -> Error {
        use io::ErrorKind::{FileTooLarge, InvalidData, TimedOut};
        let name = &self.name;
        match error.as_ref().map(|error| (error.kind(), error)) {
            Some((FileTooLarge | InvalidData, error)) => Code::BadRequest.because(format!(
                "{name} does not keep to Lectern's protocol: {error}. \
                 Check its lectern-host, and retry."
            )),
            Some((TimedOut, _)) => Code::Offline.because(format!("{name} does not answer.")),
            _ => Code::Offline.because(format!("The connection to {name} was lost.")),
        }
    }
}

fn closed(name: &str) -> Error {
    Code::Offline.because(format!("The connection to {name} has been closed."))
}
