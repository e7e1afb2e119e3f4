//! What Codex tells us, free of its JSON and the same for every version.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::request::{Request, RequestId};

/// An event and the thread that it belongs to. Some concern the whole server and have none.
#[derive(Debug, Clone, PartialEq)]
pub struct Envelope {
    pub thread: Option<String>,
    pub event: Event,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    ThreadStarted(ThreadFacts),
    /// What the thread's next turns go with.
    Settings(crate::choices::Setup),
    /// Can repeat within one turn. `turn` is the id that steering and interrupting want.
    TurnStarted {
        turn: String,
    },
    TurnEnded(Outcome),
    /// Some items never complete, some complete after their turn, and some complete twice.
    Item {
        id: String,
        item: Item,
        completed: bool,
    },
    Delta {
        id: String,
        delta: Delta,
    },
    /// Replaces the turn's plan.
    Plan(Plan),
    /// Replaces the turn's diff, in git's format.
    TurnDiff(String),
    Usage(Usage),
    /// A [`crate::Decoder`] gives those that one update names, and a [`crate::Codex`] all so far.
    RateLimits(Vec<RateLimit>),
    /// The thread's goal changed, or it has none.
    Goal(Option<Goal>),
    /// One of the user's hooks started, or ended.
    Hook(Hook),
    /// The provider has another model answer this turn.
    Rerouted {
        from: String,
        to: String,
    },
    /// A problem that ends the turn is repeated in its `TurnEnded`.
    Problem {
        problem: Problem,
        will_retry: bool,
    },
    Warning(String),
    /// A project's own `.codex` configuration is ignored until its folder is trusted.
    UntrustedProject,
    /// Can repeat with the same id while it is unanswered.
    Request {
        id: RequestId,
        request: Request,
    },
    /// The request was answered, or is void.
    RequestResolved(RequestId),
    /// Signing in ended, or the account changed in some other way.
    AccountChanged {
        error: Option<String>,
    },
    /// The user's prompt library, from a server that offers one.
    Prompts(Vec<CustomPrompt>),
    /// Anything that we cannot decode, kept for the debug block.
    Unknown {
        method: String,
        json: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ThreadFacts {
    pub cwd: String,
    pub cli_version: String,
    /// Without credentials.
    pub git_origin: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Completed,
    Interrupted,
    Failed(Problem),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    /// Codex's echo of a message. Only newer versions give back the `client_id` that we sent.
    UserMessage {
        text: String,
        client_id: Option<String>,
        images: Vec<Image>,
    },
    /// What a hook told the agent, to keep it from ending its turn.
    HookPrompt {
        text: String,
    },
    /// `questions` do not block the turn, and are answered by an ordinary message.
    AgentMessage {
        text: String,
        phase: Option<MessagePhase>,
        questions: Vec<crate::request::Question>,
    },
    Reasoning {
        summary: Vec<String>,
        raw: Vec<String>,
    },
    /// `output` is present once it has completed, and Codex may have cut out its middle.
    Command {
        command: Command,
        status: Status,
        output: Option<Output>,
    },
    FileChange {
        changes: Vec<FileChange>,
        status: Status,
    },
    /// `sources` are the pages found, each as the id that an answer cites and its address.
    WebSearch {
        query: String,
        sources: Vec<(String, String)>,
    },
    /// `arguments` is indented JSON; `result` is the result's text, or the error's.
    Mcp {
        server: String,
        tool: String,
        arguments: String,
        result: Option<String>,
        status: Status,
    },
    PlanDocument {
        text: String,
    },
    ImageView {
        path: String,
    },
    /// `path` is where Codex saved the image.
    ImageGeneration {
        prompt: Option<String>,
        image: Option<Image>,
        path: Option<String>,
        failure: Option<String>,
        status: Status,
    },
    AutoReview(AutoReview),
    Compaction,
    ReviewStarted {
        subject: String,
    },
    /// The findings follow as an agent message.
    ReviewEnded,
    Agent {
        call: AgentCall,
        status: Status,
    },
}

/// What a message is to its turn. Not every model says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MessagePhase {
    Commentary,
    FinalAnswer,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Delta {
    /// More of an agent message or a plan document.
    Text(String),
    Summary {
        part: usize,
        text: String,
    },
    RawReasoning {
        part: usize,
        text: String,
    },
    Output(String),
    /// What the agent typed into a running command.
    Input(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Running,
    Completed,
    Failed,
    Declined,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Command {
    /// As a person would type it: without the shell wrapper, or a leading `cd` into `cwd`.
    pub line: String,
    pub cwd: String,
    /// Not empty when all that the command does is read, list or search.
    pub explores: Vec<Exploration>,
    pub exit_code: Option<i32>,
    pub duration_ms: Option<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Output {
    pub text: String,
    /// Codex left part of it out.
    pub truncated: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Exploration {
    pub verb: ExploreVerb,
    /// The path, or the query and where it was sought.
    pub subject: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ExploreVerb {
    Read,
    List,
    Search,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FileChange {
    pub path: PathBuf,
    pub kind: PatchKind,
    pub moved_to: Option<PathBuf>,
    /// Unified hunks with no file header, for every kind of change.
    pub hunks: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PatchKind {
    Add,
    Update,
    Delete,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Image {
    File(PathBuf),
    Base64(String),
    /// The address or the id of an image that is not on this machine.
    Remote(String),
}

/// An objective that Codex starts turn after turn for, while it is active.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Goal {
    pub objective: String,
    pub status: GoalStatus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub tokens_used: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub token_budget: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum GoalStatus {
    Active,
    Paused,
    Blocked,
    UsageLimited,
    BudgetLimited,
    Complete,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Hook {
    /// As the user's configuration spells it, such as "PreToolUse".
    pub event: String,
    /// The status message that the user gave it.
    pub label: Option<String>,
    /// The file that defines it.
    pub source: Option<String>,
    pub status: HookStatus,
    /// Its warnings, errors and reasons, without the context that it gave the model.
    pub output: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum HookStatus {
    Running,
    Completed,
    Failed,
    /// It refused what its event announced.
    Blocked,
    /// It ended the turn.
    Stopped,
}

impl Hook {
    /// Whether it runs ahead of a message, which it can then keep from the model.
    pub fn screens_messages(&self) -> bool {
        ["UserPromptSubmit", "SessionStart"].contains(&self.event.as_str())
    }
}

/// A model's decision on a request, made in the user's place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AutoReview {
    /// The command line, or else the request in words.
    pub action: String,
    pub verdict: Verdict,
    pub risk: Option<String>,
    pub rationale: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    Pending,
    Approved,
    Denied,
    TimedOut,
    Aborted,
}

/// The parent's side of work that a sub-agent does.
#[derive(Debug, Clone, PartialEq)]
pub struct AgentCall {
    /// Whether this call starts the agents, rather than waiting for or writing to them.
    pub spawns: bool,
    /// In words, such as "Started a sub-agent".
    pub title: String,
    pub prompt: Option<String>,
    /// Can be empty until the item completes.
    pub threads: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Plan {
    pub explanation: Option<String>,
    pub steps: Vec<PlanStep>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct PlanStep {
    pub text: String,
    pub status: StepStatus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum StepStatus {
    Pending,
    InProgress,
    Completed,
}

/// The size of the latest request's context.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub used: u32,
    pub window: u32,
    /// As Codex's terminal UI computes it.
    pub percent_left: u8,
    /// The tokens of all the thread's requests so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub total: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RateLimit {
    /// Tells an account's limits apart.
    pub id: String,
    /// What it limits, unless that is the use of Codex in general.
    pub name: Option<String>,
    pub used_percent: f64,
    pub window_minutes: Option<u32>,
    /// Seconds since the Unix epoch.
    pub resets_at: Option<f64>,
}

/// Why a request to the model failed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub cause: Cause,
    /// One plain sentence for the cause and one for the remedy; never raw JSON. For a usage
    /// limit it says when the limit resets, and for a retry, which attempt this is.
    pub message: String,
    /// Codex's own words, where they add something.
    pub detail: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    Unauthorized,
    UsageLimit,
    RateLimit,
    ContextFull,
    Unreachable,
    Provider,
    /// A cap on spending, which no wait lifts.
    SpendLimit,
    /// The provider or the organisation does not allow the request.
    Policy,
    Other,
}

impl Cause {
    /// Whether the same request can succeed later.
    pub fn can_retry(self) -> bool {
        !matches!(self, Self::SpendLimit | Self::Policy)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct CustomPrompt {
    pub name: String,
    pub content: String,
    pub description: Option<String>,
    pub argument_hint: Option<String>,
}
