//! Says what a run is doing, as it goes.

use std::collections::{BTreeMap, HashMap, HashSet};

use lectern_codex::{Cause, GoalStatus, HookStatus, Request};
use lectern_model::{
    BackendState, Block, BlockId, BlockState, Content, Ending, Hindrance, Leftover, Notice,
    Session, Update, WorkspaceId,
};

use super::Context;
use crate::commands::program;
use crate::terminal::{one_line, printable};

/// A command or a query is cut to this many characters.
const LINE_CHARS: usize = 200;
const SIGN_IN: &str = "Run `codex login`, and try again.";

pub struct Progress<'a> {
    context: Context<'a>,
    /// A block comes again with each change, but has each of its lines said once.
    said: HashSet<(BlockId, String)>,
    /// What each block that runs is doing.
    running: BTreeMap<BlockId, String>,
    session: Session,
    backends: HashMap<WorkspaceId, BackendState>,
    leftovers: Vec<Leftover>,
}

impl<'a> Progress<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let (said, running, session, backends, leftovers) = Default::default();
        Self { context, said, running, session, backends, leftovers }
    }

    pub fn block(&mut self, block: &Block) {
        for line in lines(block) {
            if self.said.insert((block.id, line.clone())) {
                self.context.screen.say(line);
            }
        }
        match block.content.action().filter(|_| block.state == BlockState::Running) {
            Some(activity) => self.running.insert(block.id, activity),
            None => self.running.remove(&block.id),
        };
        let latest = self.running.values().next_back();
        self.context.screen.show(latest.map_or("Working".into(), |activity| brief(activity)));
    }

    pub fn update(&mut self, update: Update) {
        let Context { screen, session, .. } = self.context;
        match update {
            Update::Sessions { sessions } => {
                let Some(own) = sessions.into_iter().find(|it| it.id == session) else { return };
                if let Some(goal) = own.goal.as_ref().filter(|_| own.pursues_goal())
                    && !self.session.pursues_goal()
                {
                    screen
                        .say(format!("Going on until the goal is met: {}", brief(&goal.objective)));
                }
                if own.place_in_line.is_some() && self.session.place_in_line.is_none() {
                    screen.say("Waiting for other sessions, as max_running in settings.toml says.");
                }
                self.session = own;
            }
            Update::Backend { workspace, state } => drop(self.backends.insert(workspace, state)),
            Update::Attention { leftovers } => self.leftovers = leftovers,
            Update::StoreTrouble { message: Some(message), .. } => screen.say(printable(&message)),
            _ => {}
        }
    }

    /// A question can outlive its turn.
    pub fn unanswered(&self, request: &Request) {
        let Context { screen, session, .. } = self.context;
        let Request::Questions { questions } = request else { return };
        for question in questions {
            screen.say(format!("Codex asks: {}", printable(&question.text)));
        }
        screen.say(format!("To answer: {} run --session {session} ANSWER", program()));
    }

    /// Says how the run ended, and how to go on.
    pub fn conclude(self, ending: Ending, has_window: bool) {
        let Context { screen, session, .. } = self.context;
        let fate = if has_window {
            "Still running, until you stop it in the window"
        } else {
            "Ending what still ran"
        };
        for leftover in self.leftovers.iter().filter(|it| it.at.session == session) {
            screen.say(format!("{fate}: {}", brief(&leftover.label)));
        }
        let goal = self.session.goal.as_ref().and_then(|goal| match goal.status {
            GoalStatus::Complete => None,
            GoalStatus::Active => Some("Codex did not go on with it"),
            GoalStatus::Paused => Some("it is paused"),
            GoalStatus::Blocked => Some("it is blocked"),
            GoalStatus::UsageLimited => Some("the account has reached its limit"),
            GoalStatus::BudgetLimited => Some("its budget is spent"),
        });
        if let Some(why) = goal.filter(|_| ending == Ending::Completed) {
            screen.say(format!("The session's goal is not met: {why}."));
        }
        match ending {
            Ending::Completed => {}
            Ending::Stopped => screen.say("The turn was stopped."),
            Ending::Failed => screen.say(format!("The turn failed. {}", self.remedy())),
        }
    }

    /// In place of the button that the window would show.
    fn remedy(&self) -> String {
        let program = program();
        match (self.backends.get(&self.session.workspace), self.session.hindrance) {
            (Some(BackendState::SignedOut { .. }), _) => SIGN_IN.into(),
            (Some(BackendState::Missing { .. }), _) => {
                "Install Codex with `npm install -g @openai/codex`, or correct backend_command in settings.toml.".into()
            }
            (Some(BackendState::Crashing { stderr }), _) => {
                format!("Run `{program} doctor`. Codex's last words were:\n{}", printable(stderr.trim()))
            }
            (_, Some(Hindrance::ThreadGone)) => "For a new thread, leave out --session.".into(),
            _ => format!("To go on: {program} run --session {} PROMPT", self.session.id),
        }
    }
}

/// The lines that a block has earned so far.
fn lines(Block { state, content, .. }: &Block) -> Vec<String> {
    use BlockState::{Declined, Done, Failed, Running, Waiting};
    match (content, state) {
        (Content::Command { .. }, Waiting) => Vec::new(),
        (Content::Command { command, check: true, .. }, _) => vec![format!("Checking: {}", brief(&command.line))],
        (Content::Command { command, .. }, Declined) => vec![format!("Not run: {}", brief(&command.line))],
        (Content::Command { command, .. }, _) => {
            let line = brief(&command.line);
            let code = command.exit_code.map_or(String::new(), |code| format!(" with {code}"));
            let failure = (*state == Failed).then(|| format!("Failed{code}: {line}"));
            [format!("$ {line}")].into_iter().chain(failure).collect()
        }
        (Content::Changes { .. }, Done) => vec![format!("Edited {}", brief(&content.words().join(", ")))],
        (Content::Changes { .. }, Failed) => {
            vec![format!("Could not edit {}", brief(&content.words().join(", ")))]
        }
        (Content::WebSearch { query }, Done) => vec![format!("Searched for {}", brief(query))],
        (Content::Mcp { server, tool, .. }, Done | Failed) => {
            let failure = if *state == Failed { ", which failed" } else { "" };
            vec![brief(&format!("Called {server}.{tool}{failure}"))]
        }
        (Content::Agent { title, .. }, _) => vec![brief(title)],
        (Content::Image { path: Some(path), .. }, Done) => vec![format!("Made the image {}", one_line(path))],
        (Content::Hook { hook, .. }, _) if !matches!(hook.status, HookStatus::Running | HookStatus::Completed) => {
            let output = hook.output.as_deref().unwrap_or("it gave no reason");
            vec![printable(&format!("The {} hook objected: {}", hook.event, output.trim()))]
        }
        (Content::User { failure: Some(why), .. }, _) => {
            vec![format!("The message was not sent. {}", printable(why))]
        }
        (Content::Error { message, .. }, Running) => vec![printable(message)],
        (Content::Error { message, detail, cause, .. }, Failed) => {
            let remedy = (*cause == Some(Cause::Unauthorized)).then_some(SIGN_IN);
            [Some(message.as_str()), detail.as_deref(), remedy].into_iter().flatten().map(printable).collect()
        }
        (Content::Notice { notice: Notice::Warning { text } }, _) => vec![printable(text)],
        (Content::Notice { notice: Notice::Untrusted }, Waiting) => vec![
            "Codex ignores this folder's own configuration until you trust it, in the window or in `codex`.".into(),
        ],
        _ => Vec::new(),
    }
}

fn brief(text: &str) -> String {
    match text.char_indices().nth(LINE_CHARS) {
        Some((end, _)) => one_line(&text[..end]) + "…",
        None => one_line(text),
    }
}
