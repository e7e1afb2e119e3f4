//! The steps that scripts are made of. Each works on both versions of Codex unless it says not.
//! For a model that works in code mode, a tool call becomes a script that makes it.

use std::cmp::Ordering;
use std::time::Duration;

use serde_json::{Value, json};

use super::Gate;

const PIECE_CHARS: usize = 16;

/// One thing that the model does.
#[derive(Debug, Clone)]
pub struct Step(pub(super) Action);

#[derive(Debug, Clone)]
pub(super) enum Action {
    Say(Vec<Piece>),
    /// A message that says which `phase` it is of.
    SayAs(&'static str, Vec<Piece>),
    Think(String),
    Search(String),
    /// `args` are what it takes besides the command line.
    Command {
        line: String,
        args: Value,
    },
    Call {
        name: String,
        args: Value,
    },
    Custom {
        name: String,
        input: String,
    },
    Spawn(String),
    Together(Vec<Step>),
    Wait(Wait),
    /// Lines for the head of the reply.
    Headers(String),
    Fail {
        status: u16,
        body: String,
    },
}

#[derive(Debug, Clone)]
pub(super) enum Piece {
    Text(String),
    Wait(Wait),
}

#[derive(Debug, Clone)]
pub(super) enum Wait {
    For(Duration),
    At(Gate),
}

impl Step {
    /// How many results Codex sends back for it.
    pub(super) fn calls(&self) -> usize {
        match &self.0 {
            Action::Command { .. }
            | Action::Call { .. }
            | Action::Custom { .. }
            | Action::Spawn(_) => 1,
            Action::Together(steps) => steps.iter().map(Self::calls).sum(),
            _ => 0,
        }
    }
}

fn pieces(text: &str) -> Vec<Piece> {
    let chars: Vec<_> = text.chars().collect();
    chars.chunks(PIECE_CHARS).map(|chunk| Piece::Text(chunk.iter().collect())).collect()
}

/// Streams a message, as fast as Codex takes it.
pub fn say(text: impl AsRef<str>) -> Step {
    Step(Action::Say(pieces(text.as_ref())))
}

/// Streams a message that is marked as commentary.
pub fn remark(text: &str) -> Step {
    Step(Action::SayAs("commentary", pieces(text)))
}

/// Streams a message that is marked as the final answer.
pub fn answer(text: &str) -> Step {
    Step(Action::SayAs("final_answer", pieces(text)))
}

/// Streams a message in exactly these pieces.
pub fn say_pieces(pieces: impl IntoIterator<Item = impl Into<String>>) -> Step {
    Step(Action::Say(pieces.into_iter().map(|piece| Piece::Text(piece.into())).collect()))
}

/// Streams a message at about this many pieces, of 16 characters, a second.
pub fn say_paced(text: impl AsRef<str>, per_second: u32) -> Step {
    Step(Action::Say(paced(text.as_ref(), per_second)))
}

/// Likewise, and then passes `gate` just before it sends `last`.
pub fn say_paced_until(text: &str, per_second: u32, gate: &Gate, last: &str) -> Step {
    let wait = vec![Piece::Wait(Wait::At(gate.clone()))];
    Step(Action::Say([paced(text, per_second), wait, pieces(last)].concat()))
}

/// Streams each part at that pace, once its gate is opened.
pub fn say_paced_in_steps<'a>(
    per_second: u32,
    parts: impl IntoIterator<Item = (&'a Gate, String)>,
) -> Step {
    let part = |(gate, text): (&Gate, String)| {
        [vec![Piece::Wait(Wait::At(gate.clone()))], paced(&text, per_second)].concat()
    };
    Step(Action::Say(parts.into_iter().flat_map(part).collect()))
}

fn paced(text: &str, per_second: u32) -> Vec<Piece> {
    let gap = Piece::Wait(Wait::For(Duration::from_secs(1) / per_second));
    pieces(text).into_iter().flat_map(|piece| [piece, gap.clone()]).collect()
}

/// Streams a message that stops after `first` until `gate` is opened.
pub fn say_gated(first: &str, gate: &Gate, rest: &str) -> Step {
    say_in_steps(first, [(gate, rest)])
}

/// Streams `first`, then each further part of the message once its gate is opened.
pub fn say_in_steps<'a>(
    first: &str,
    rest: impl IntoIterator<Item = (&'a Gate, impl AsRef<str>)>,
) -> Step {
    let mut all = pieces(first);
    for (gate, part) in rest {
        all.push(Piece::Wait(Wait::At(gate.clone())));
        all.extend(pieces(part.as_ref()));
    }
    Step(Action::Say(all))
}

/// Streams a summary of reasoning. Its heading is a first line in `**bold**`.
pub fn think(summary: impl Into<String>) -> Step {
    Step(Action::Think(summary.into()))
}

/// Searches the web.
pub fn search(query: &str) -> Step {
    Step(Action::Search(query.to_owned()))
}

/// The id of the one page that [`find_page`] finds, which is `https://news.test/today`.
pub const FOUND_PAGE: &str = "turn0search0";

/// Has Codex itself search the web. It needs the feature `standalone_web_search`.
pub fn find_page(query: &str) -> Step {
    call("web.run", json!({"search_query": [{"q": query}]}))
}

/// Runs a command. The current Codex lets the model go on if it takes over 30 seconds, and often
/// leaves the first moment's output out of the deltas.
pub fn command(line: impl Into<String>) -> Step {
    Step(Action::Command { line: line.into(), args: json!({"yield_time_ms": 30_000}) })
}

/// Starts a command that outlives its turn. Not on the legacy Codex, which waits for it.
pub fn background_command(line: impl Into<String>) -> Step {
    Step(Action::Command { line: line.into(), args: json!({"yield_time_ms": 250}) })
}

/// Asks to run a command outside the sandbox.
pub fn escalated_command(line: impl Into<String>, reason: &str) -> Step {
    let args = json!({
        "yield_time_ms": 30_000,
        "sandbox_permissions": "require_escalated",
        "justification": reason,
    });
    Step(Action::Command { line: line.into(), args })
}

/// Applies what stands between `*** Begin Patch` and `*** End Patch`. It needs approval when
/// `sandbox_mode` is "read-only", or a path is outside the workspace.
pub fn patch(body: impl AsRef<str>) -> Step {
    let body = body.as_ref().trim_matches('\n');
    custom_call("apply_patch", format!("*** Begin Patch\n{body}\n*** End Patch"))
}

/// A patch that writes a file.
pub fn add_file(path: &str, content: &str) -> Step {
    patch(format!("*** Add File: {path}\n{}", signed('+', content)))
}

/// A patch that replaces the whole lines `old` with `new`.
pub fn edit_file(path: &str, old: &str, new: &str) -> Step {
    patch(format!("*** Update File: {path}\n@@\n{}{}", signed('-', old), signed('+', new)))
}

fn signed(sign: char, text: &str) -> String {
    text.lines().map(|line| format!("{sign}{line}\n")).collect()
}

/// Sets the plan. A step's status is "pending", "in_progress" or "completed".
pub fn plan(steps: &[(&str, &str)]) -> Step {
    let steps = steps.iter().map(|(step, status)| json!({"step": step, "status": status}));
    call("update_plan", json!({"plan": Vec::from_iter(steps)}))
}

/// Sets the plan as it is when `done` of its steps are.
pub fn progress(steps: &[&str], done: usize) -> Step {
    let status = |index: usize| match index.cmp(&done) {
        Ordering::Less => "completed",
        Ordering::Equal => "in_progress",
        Ordering::Greater => "pending",
    };
    plan(&Vec::from_iter(steps.iter().enumerate().map(|(index, step)| (*step, status(index)))))
}

/// Asks the user a question, whose id is "choice". Not on the legacy Codex.
pub fn ask(question: &str, options: &[(&str, &str)]) -> Step {
    let options =
        options.iter().map(|(label, about)| json!({"label": label, "description": about}));
    let options = Vec::from_iter(options);
    let question =
        json!({"id": "choice", "header": "Choice", "question": question, "options": options});
    call("request_user_input", json!({"questions": [question]}))
}

/// Asks for leave to write in `folder`. Not on the legacy Codex.
pub fn ask_to_write(folder: &std::path::Path, reason: &str) -> Step {
    let permissions = json!({"file_system": {"write": [folder]}});
    call("request_permissions", json!({"reason": reason, "permissions": permissions}))
}

/// Starts a sub-agent, whose script `message` picks. Not on the legacy Codex.
pub fn spawn_agent(message: &str) -> Step {
    Step(Action::Spawn(message.to_owned()))
}

/// Calls "echo", "fail", "write" or "ask" of the server from [`crate::Scratch::add_mcp_server`].
pub fn mcp(tool: &str, text: &str) -> Step {
    call(&format!("mcp__demo.{tool}"), json!({"text": text}))
}

/// Calls any tool, as "name" or "namespace.name".
pub fn call(name: &str, args: Value) -> Step {
    Step(Action::Call { name: name.to_owned(), args })
}

/// Calls a tool that takes free text.
pub fn custom_call(name: &str, input: impl Into<String>) -> Step {
    Step(Action::Custom { name: name.to_owned(), input: input.into() })
}

/// Makes several tool calls before any of their results.
pub fn together(calls: impl IntoIterator<Item = Step>) -> Step {
    Step(Action::Together(Vec::from_iter(calls)))
}

/// Holds the stream until `gate` is opened.
pub fn hold(gate: &Gate) -> Step {
    Step(Action::Wait(Wait::At(gate.clone())))
}

/// Tells of the account's one or two limits: the percentage used, and the window in minutes.
pub fn rate_limits(limits: &[(u8, u32)]) -> Step {
    let lines = ["primary", "secondary"].iter().zip(limits).map(|(name, (used, minutes))| {
        format!(
            "x-codex-{name}-used-percent: {used}\r\nx-codex-{name}-window-minutes: {minutes}\r\n"
        )
    });
    Step(Action::Headers(lines.collect()))
}

/// Adds headers to the reply, which tell of further limits or of another model.
pub fn headers(headers: &[(&str, &str)]) -> Step {
    let lines = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
    Step(Action::Headers(lines.collect()))
}

/// Has [`crate::IMAGE`] generated, after [`crate::Scratch::allow_images`].
pub fn generate_image(prompt: &str) -> Step {
    call("image_gen.imagegen", json!({"prompt": prompt}))
}

/// Fails the whole request. It comes first in a script, or straight after a tool call.
pub fn http_error(status: u16, body: impl ToString) -> Step {
    Step(Action::Fail { status, body: body.to_string() })
}
