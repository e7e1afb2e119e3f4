//! Steps as the Responses API's server-sent events.

use std::io::{self, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Instant;

use serde_json::{Value, json};

use super::step::{Action, Piece, Wait};
use super::{ModelRequest, Step, write_head};

const OUTPUT_TOKENS: usize = 300;

pub(super) fn play(
    steps: &[Step],
    request: &ModelRequest,
    mut socket: TcpStream,
) -> io::Result<()> {
    let headers = steps.iter().filter_map(|step| match &step.0 {
        Action::Headers(lines) => Some(lines.as_str()),
        _ => None,
    });
    let headers = String::from_iter(headers);
    let first = steps.iter().find(|step| !matches!(step.0, Action::Headers(_)));
    if let Some(Step(Action::Fail { status, body })) = first {
        write_head(&mut socket, *status, "application/json", &headers)?;
        return socket.write_all(body.as_bytes());
    }
    // A body that is not in chunks is read 8 KB at a time, and Codex scans an unfinished event anew
    // after each read: a long one would take it many seconds.
    let headers = headers + "transfer-encoding: chunked\r\n";
    write_head(&mut socket, 200, "text/event-stream", &headers)?;
    let mut stream = Stream { socket, request, due: Instant::now() };
    let id = fresh_id();
    stream.emit("created", json!({"response": {"id": id}}))?;
    steps.iter().try_for_each(|step| stream.step(step))?;
    let usage = json!({
        "input_tokens": request.tokens(),
        "output_tokens": OUTPUT_TOKENS,
        "total_tokens": request.tokens() + OUTPUT_TOKENS,
    });
    stream.emit("completed", json!({"response": {"id": id, "usage": usage}}))?;
    stream.chunk("")
}

fn fresh_id() -> String {
    static LAST: AtomicU64 = AtomicU64::new(0);
    format!("item_{}", LAST.fetch_add(1, Ordering::Relaxed))
}

fn custom_call(id: &str, name: &str, input: &str) -> Value {
    json!({"type": "custom_tool_call", "call_id": id, "name": name, "input": input})
}

/// A script that calls one tool, and waits for it however long an approval takes.
fn script(id: &str, tool: &str, input: &Value) -> Value {
    let source = format!(
        r#"// @exec: {{"yield_time_ms": 600000}}
const tool = ALL_TOOLS.find(({{ name }}) => `__${{name}}`.endsWith("__{tool}"));
text(await tools[tool.name]({input}));"#
    );
    custom_call(id, "exec", &source)
}

struct Stream<'a> {
    socket: TcpStream,
    request: &'a ModelRequest,
    /// When the last wait was to end. The next counts from there, so that a pace never drifts.
    due: Instant,
}

impl Stream<'_> {
    fn wait(&mut self, wait: &Wait) {
        match wait {
            Wait::For(duration) => {
                self.due += *duration;
                thread::sleep(self.due.saturating_duration_since(Instant::now()));
            }
            Wait::At(gate) => {
                gate.pass();
                self.due = Instant::now();
            }
        }
    }

    fn emit(&mut self, kind: &str, mut event: Value) -> io::Result<()> {
        event["type"] = json!(format!("response.{kind}"));
        self.chunk(&format!("event: response.{kind}\ndata: {event}\n\n"))
    }

    /// An empty one ends the body.
    fn chunk(&mut self, text: &str) -> io::Result<()> {
        self.socket.write_all(format!("{:x}\r\n{text}\r\n", text.len()).as_bytes())
    }

    fn step(&mut self, step: &Step) -> io::Result<()> {
        let id = fresh_id();
        let item = match &step.0 {
            Action::Say(pieces) => self.say(&id, None, pieces)?,
            Action::SayAs(phase, pieces) => self.say(&id, Some(phase), pieces)?,
            Action::Think(summary) => {
                let mut item = json!({"type": "reasoning", "id": id, "summary": []});
                self.emit("output_item.added", json!({"item": item}))?;
                let delta = json!({"item_id": id, "summary_index": 0, "delta": summary});
                self.emit("reasoning_summary_text.delta", delta)?;
                item["summary"] = json!([{"type": "summary_text", "text": summary}]);
                item
            }
            Action::Search(query) => {
                let mut item =
                    json!({"type": "web_search_call", "id": id, "status": "in_progress"});
                self.emit("output_item.added", json!({"item": item}))?;
                item["status"] = json!("completed");
                item["action"] = json!({"type": "search", "query": query});
                item
            }
            Action::Command { line, args } => self.command(&id, line, args.clone()),
            Action::Call { name, args } => self.call(&id, name, args),
            Action::Custom { name, input } if self.request.is_scripted(name) => {
                script(&id, name, &json!(input))
            }
            Action::Custom { name, input } => custom_call(&id, name, input),
            Action::Spawn(message) => self.spawn(&id, message),
            Action::Together(steps) => return steps.iter().try_for_each(|step| self.step(step)),
            Action::Wait(until) => {
                self.wait(until);
                return Ok(());
            }
            Action::Headers(_) => return Ok(()),
            Action::Fail { .. } => panic!("http_error must come first, or after a tool call"),
        };
        self.emit("output_item.done", json!({"item": item}))
    }

    fn say(&mut self, id: &str, phase: Option<&str>, pieces: &[Piece]) -> io::Result<Value> {
        let mut item = json!({"type": "message", "id": id, "role": "assistant", "content": []});
        if let Some(phase) = phase {
            item["phase"] = json!(phase);
        }
        self.emit("output_item.added", json!({"item": item}))?;
        let mut whole = String::new();
        for piece in pieces {
            match piece {
                Piece::Wait(until) => self.wait(until),
                Piece::Text(text) => {
                    whole += text;
                    self.emit("output_text.delta", json!({"item_id": id, "delta": text}))?;
                }
            }
        }
        item["content"] = json!([{"type": "output_text", "text": whole}]);
        Ok(item)
    }

    fn command(&self, id: &str, line: &str, mut args: Value) -> Value {
        if self.request.offers("shell_command") {
            args["command"] = json!(line);
            args["timeout_ms"] = json!(600_000);
            return self.call(id, "shell_command", &args);
        }
        args["cmd"] = json!(line);
        self.call(id, "exec_command", &args)
    }

    fn spawn(&self, id: &str, message: &str) -> Value {
        if self.request.namespace_of("spawn_agent") != Some("collaboration") {
            return self.call(id, "multi_agent_v1.spawn_agent", &json!({"message": message}));
        }
        let name = message.to_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        self.call(id, "spawn_agent", &json!({"task_name": name, "message": message}))
    }

    fn call(&self, id: &str, name: &str, args: &Value) -> Value {
        // Scripts and old versions have no namespaces, and join the two names.
        let joined = name.replace('.', "__");
        if self.request.is_scripted(name.rsplit('.').next().unwrap()) {
            return script(id, &joined, args);
        }
        let (namespace, name) = match name.split_once('.') {
            _ if self.request.offers(&joined) => (None, joined.as_str()),
            Some((namespace, name)) => (Some(namespace), name),
            None => (self.request.namespace_of(name), name),
        };
        json!({
            "type": "function_call",
            "call_id": id,
            "namespace": namespace,
            "name": name,
            "arguments": args.to_string(),
        })
    }
}
