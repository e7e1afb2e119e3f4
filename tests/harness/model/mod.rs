//! A scripted Responses API on loopback, so that the real Codex runs without an account.

mod gate;
mod request;
mod step;
mod stream;

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::json;

pub use self::gate::Gate;
pub use self::request::ModelRequest;
pub use self::step::*;
use crate::wait::poll;

/// The one image that the model generates: a blue PNG of 3 by 2 pixels, in base64.
pub const IMAGE: &str = "iVBORw0KGgoAAAANSUhEUgAAAAMAAAACCAIAAAASFvFNAAAAEElEQVR42mOwqTgBQQxwFgBV3AjpACCSOQAAAABJRU5ErkJggg==";

/// Serves any number of sessions at once, since the user's message picks the script.
pub struct ScriptedModel {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// By key, and by the model that they are for, if they are not for all.
    scripts: BTreeMap<(String, Option<String>), Vec<Step>>,
    requests: Vec<ModelRequest>,
    stopped: bool,
}

impl ScriptedModel {
    /// Until it has a script for a message, it answers "echo: " and the message.
    pub fn start() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let model = Self { address: listener.local_addr().unwrap(), state: Arc::default() };
        let state = model.state.clone();
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                if state.lock().unwrap().stopped {
                    break;
                }
                let state = state.clone();
                // It fails when Codex hangs up, as it does at an interrupt.
                thread::spawn(move || serve(socket, &state));
            }
        });
        model
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Plays `steps` for a message that contains `key`, in any case. The longest key wins, so ""
    /// is the fallback. Steps after a tool call wait for its result, and a script that ends with
    /// one goes on to say "Done."
    pub fn on(&self, key: &str, steps: impl IntoIterator<Item = Step>) -> &Self {
        self.script(key, None, steps)
    }

    /// Likewise, for the requests to one model. It wins over the same key's script for all.
    pub fn on_model(&self, model: &str, key: &str, steps: impl IntoIterator<Item = Step>) -> &Self {
        self.script(key, Some(model.to_owned()), steps)
    }

    fn script(
        &self,
        key: &str,
        model: Option<String>,
        steps: impl IntoIterator<Item = Step>,
    ) -> &Self {
        self.state
            .lock()
            .unwrap()
            .scripts
            .insert((key.to_lowercase(), model), Vec::from_iter(steps));
        self
    }

    /// All that Codex has sent, in order.
    pub fn requests(&self) -> Vec<ModelRequest> {
        self.state.lock().unwrap().requests.clone()
    }

    /// Waits for a request whose message contains `text`, and gives the latest such.
    pub async fn request(&self, text: &str) -> ModelRequest {
        let found =
            poll(async || self.requests().into_iter().rfind(|it| it.prompt().contains(text)));
        found.await.unwrap_or_else(|_| {
            let prompts: Vec<_> = self.requests().iter().map(ModelRequest::prompt).collect();
            panic!("the model never got {text:?}, only {prompts:#?}")
        })
    }
}

impl Drop for ScriptedModel {
    fn drop(&mut self) {
        self.state.lock().unwrap().stopped = true;
        // Wakes the thread that accepts.
        drop(TcpStream::connect(self.address));
    }
}

impl State {
    /// The steps up to and including the next tool call that has no result yet.
    fn reply_to(&self, request: &ModelRequest) -> Vec<Step> {
        let prompt = request.prompt();
        let lowered = prompt.to_lowercase();
        let matching = self.scripts.iter().filter(|((key, model), _)| {
            lowered.contains(key) && model.as_ref().is_none_or(|it| it == request.model())
        });
        let Some((_, script)) =
            matching.max_by_key(|((key, model), _)| (key.len(), model.is_some()))
        else {
            return vec![say(format!("echo: {prompt}"))];
        };
        let mut results = request.tool_results().len();
        for reply in script.split_inclusive(|step| step.calls() > 0) {
            if results == 0 {
                return reply.to_vec();
            }
            results = results.saturating_sub(reply.iter().map(Step::calls).sum());
        }
        vec![say("Done.")]
    }
}

/// One request a connection, whose closing ends the reply.
fn serve(mut socket: TcpStream, state: &Mutex<State>) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let mut reader = BufReader::new(socket.try_clone()?);
    let head = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head: Vec<_> = head.map(|line| line.to_lowercase()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    if head.first().is_some_and(|line| line.starts_with("post /v1/alpha/search ")) {
        let page =
            json!({"type": "text_result", "ref_id": FOUND_PAGE, "url": "https://news.test/today"});
        write_head(&mut socket, 200, "application/json", "")?;
        return write!(socket, "{}", json!({"output": "One page.", "results": [page]}));
    }
    if head.first().is_some_and(|line| line.starts_with("post /v1/images/generations ")) {
        write_head(&mut socket, 200, "application/json", "")?;
        return write!(socket, r#"{{"created": 1, "data": [{{"b64_json": "{IMAGE}"}}]}}"#);
    }
    if !head.first().is_some_and(|line| line.starts_with("post /v1/responses ")) {
        return write_head(&mut socket, 404, "text/plain", "");
    }
    let key = head.iter().find_map(|line| line.strip_prefix("authorization: bearer "));
    let request =
        ModelRequest { body: serde_json::from_slice(&body)?, key: key.map(str::to_owned) };
    let reply = {
        let mut state = state.lock().unwrap();
        state.requests.push(request.clone());
        state.reply_to(&request)
    };
    stream::play(&reply, &request, socket)
}

fn write_head(socket: &mut TcpStream, status: u16, kind: &str, more: &str) -> io::Result<()> {
    let head =
        format!("HTTP/1.1 {status} \r\ncontent-type: {kind}\r\nconnection: close\r\n{more}\r\n");
    socket.write_all(head.as_bytes())
}
