//! The reducer: Codex's events in, changed blocks and effects out. It does no I/O.
//!
//! A transcript holds only the blocks that can still change, or that nobody has collected yet.
//! The rest are in the store.

mod hooks;
mod images;
mod items;
mod leftovers;
mod messages;
mod notices;
mod past;
#[cfg(test)]
mod recordings;
mod requests;
mod reserved;
mod sources;
mod steps;
mod turns;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use lectern_codex::event::{Event, Goal, Image, Outcome, Usage};
use lectern_codex::request::RequestId;
use lectern_model::{Block, BlockId, BlockState, Content, Entry, Extras, Notice, Parent, Patch};
use lectern_store::Bookmark;

#[derive(Debug, Default)]
pub struct Transcript {
    root: PathBuf,
    bookmark: Bookmark,
    entries: BTreeMap<BlockId, Entry>,
    lanes: HashMap<Parent, Lane>,
    requests: Vec<requests::Pending>,
    /// Our own messages that Codex has not echoed yet.
    unechoed: VecDeque<BlockId>,
    patches: Patches,
    /// When what it is being told happened, if that is known.
    now: Option<f64>,
}

/// One thread's state. Item ids mean something only within it.
#[derive(Debug, Default)]
struct Lane {
    turn: Option<String>,
    open: HashMap<String, items::OpenItem>,
    /// Kept until the next turn, since some items complete twice.
    finished: HashSet<String>,
    /// The blocks from here on belong to the current turn.
    first_block: BlockId,
    plan: Option<BlockId>,
    problem: Option<BlockId>,
    /// The cards of this turn's questions that Codex no longer waits for.
    dropped: Vec<BlockId>,
    hooks: hooks::TurnHooks,
    steps: steps::Steps,
    /// This turn's review has ended, so its findings are next.
    has_reviewed: bool,
}

/// What an event means beyond the blocks.
#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    TurnStarted,
    /// `commands` are the items that this turn started and left running.
    TurnEnded {
        outcome: Outcome,
        commands: Vec<String>,
    },
    /// A sub-agent was interrupted, which leaves these `commands` running.
    AgentStopped {
        agent: BlockId,
        commands: Vec<String>,
    },
    Usage(Usage),
    Settings(lectern_codex::Setup),
    Diff(String),
    Goal(Option<Goal>),
    /// A hook blocked a message that has no block yet, as one that steers.
    SteeringBlocked,
    /// Copy these into the store, and give them to [`Transcript::attach`].
    KeepImages {
        parent: Parent,
        block: BlockId,
        images: Vec<Image>,
    },
    /// The events of a sub-agent's `thread` belong under `block`.
    Adopt {
        thread: String,
        block: BlockId,
    },
    /// Nobody can answer this request any more.
    Void(RequestId),
}

/// The blocks that changed. Patches merge, so a slow reader gets fewer and loses nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Patches(pub BTreeMap<BlockId, Patch>);

impl Patches {
    fn add(&mut self, id: BlockId, text_from: Option<usize>) {
        let patch = self.0.entry(id).or_default();
        patch.text_from = patch.text_from.into_iter().chain(text_from).min();
    }

    pub fn merge(&mut self, later: &Self) {
        for (&id, patch) in &later.0 {
            self.add(id, patch.text_from);
        }
    }
}

impl Transcript {
    /// `entries` are those that the bookmark needs. Whatever was still going is settled.
    pub fn restore(root: PathBuf, bookmark: Bookmark, entries: Vec<Entry>) -> Self {
        let entries = entries.into_iter().map(|entry| (entry.block.id, entry)).collect();
        let mut transcript = Self { root, bookmark, entries, ..Self::default() };
        for (_, id) in std::mem::take(&mut transcript.bookmark.unsettled) {
            transcript.settle(id);
        }
        transcript
    }

    pub fn bookmark(&self) -> Bookmark {
        let blocks = self.entries.values().map(|entry| &entry.block);
        let unsettled = blocks.filter(|block| self.depends_on_codex(block));
        let unsettled = unsettled.map(|block| (block.parent, block.id)).collect();
        Bookmark { unsettled, ..self.bookmark.clone() }
    }

    pub fn apply(&mut self, parent: Parent, event: Event) -> Vec<Effect> {
        match event {
            Event::TurnStarted { turn } => return self.start_turn(parent, turn),
            Event::TurnEnded(outcome) => return self.end_turn(parent, outcome),
            Event::Item { id, item, completed } => return self.item(parent, id, item, completed),
            Event::Usage(usage) if parent.is_none() => return vec![Effect::Usage(usage)],
            Event::Settings(setup) if parent.is_none() => return vec![Effect::Settings(setup)],
            Event::TurnDiff(diff) if parent.is_none() => return vec![Effect::Diff(diff)],
            Event::Goal(goal) if parent.is_none() => return vec![Effect::Goal(goal)],
            Event::Hook(hook) => return self.hook(parent, hook),
            Event::Rerouted { from, to } => {
                let text = format!("{to} answers this turn in place of {from}.");
                self.notice(parent, Notice::Warning { text });
            }
            Event::Delta { id, delta } => self.delta(parent, id, delta),
            Event::Plan(plan) => self.plan(parent, plan),
            Event::Problem { problem, will_retry } => self.problem(parent, problem, will_retry),
            Event::Request { id, request } => self.request(parent, id, request),
            Event::RequestResolved(id) => self.resolve(&id),
            Event::ThreadStarted(facts) => {
                self.announce(format!("thread {}", facts.cwd), Notice::Thread { facts });
            }
            Event::Warning(text) => {
                self.announce(format!("warning {text}"), Notice::Warning { text });
            }
            Event::UntrustedProject => self.announce("untrusted".into(), Notice::Untrusted),
            Event::Unknown { method, json } => self.unknown(&method, &json),
            // These concern the backend, or a sub-agent's own status.
            Event::Usage(_)
            | Event::Settings(_)
            | Event::TurnDiff(_)
            | Event::Goal(_)
            | Event::RateLimits(_)
            | Event::AccountChanged { .. }
            | Event::Prompts(_) => {}
        }
        Vec::new()
    }

    pub fn set_time(&mut self, now: f64) {
        self.now = Some(now);
    }

    pub fn take_patches(&mut self) -> Patches {
        std::mem::take(&mut self.patches)
    }

    pub fn entry(&self, id: BlockId) -> Option<&Entry> {
        self.entries.get(&id)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    pub fn entries_in(
        &self,
        ids: RangeInclusive<BlockId>,
    ) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.range(ids).map(|(_, entry)| entry)
    }

    /// Takes a finished block back from the store, so that it can be changed.
    pub fn recall(&mut self, entry: Entry) {
        self.entries.entry(entry.block.id).or_insert(entry);
    }

    /// Forgets the blocks that are finished, unless they are `wanted`.
    pub fn release(&mut self, wanted: impl Fn(BlockId) -> bool) {
        let mut kept: HashSet<BlockId> = self.bookmark().needs().map(|(_, id)| id).collect();
        kept.extend(self.patches.0.keys().chain(&self.unechoed));
        for (parent, lane) in &self.lanes {
            kept.extend([*parent, lane.plan, lane.problem].into_iter().flatten());
            kept.extend(lane.open.values().map(|item| item.block));
            kept.extend(lane.steps.needs());
            kept.extend(lane.dropped.iter().chain(&lane.hooks.blocks));
        }
        self.entries.retain(|id, _| kept.contains(id) || wanted(*id));
    }

    /// Whether anything here would be cut short if Codex went away.
    pub fn has_unsettled(&self) -> bool {
        self.entries.values().any(|entry| self.depends_on_codex(&entry.block))
    }

    /// Adds a block at the end.
    pub fn push(&mut self, parent: Parent, state: BlockState, content: Content) -> BlockId {
        self.bookmark.last_id = self.bookmark.last_id.next();
        let id = self.bookmark.last_id;
        if parent.is_none() && matches!(content, Content::Error { .. }) {
            self.bookmark.remedies.insert(id);
        }
        let turn = self.turn(None).filter(|_| parent.is_none()).map(str::to_owned);
        let is_in_turn = turn.is_some();
        let block = Block { parent, turn, time: self.now, ..Block::new(id, state, content) };
        self.entries.insert(id, Entry { block, text: String::new(), extras: Extras::default() });
        self.patches.add(id, Some(0));
        self.list_finding(id);
        if is_in_turn {
            self.add_to_turn(id);
        }
        if let Some(parent) = parent {
            self.edit(parent, |entry| {
                if let Content::Agent { children, .. } = &mut entry.block.content {
                    *children += 1;
                }
            });
        }
        id
    }

    /// Changes anything about a block but its text.
    pub fn edit(&mut self, id: BlockId, change: impl FnOnce(&mut Entry)) {
        if let Some(entry) = self.entries.get_mut(&id) {
            change(entry);
            self.patches.add(id, None);
        }
    }

    pub fn set_state(&mut self, id: BlockId, state: BlockState) {
        if self.state(id) != Some(state) {
            self.edit(id, |entry| entry.block.state = state);
        }
    }

    fn state(&self, id: BlockId) -> Option<BlockState> {
        self.entries.get(&id).map(|entry| entry.block.state)
    }

    fn lane(&mut self, parent: Parent) -> &mut Lane {
        self.lanes.entry(parent).or_default()
    }

    fn depends_on_codex(&self, block: &Block) -> bool {
        match (block.state, &block.content) {
            (BlockState::Running, _) => true,
            (BlockState::Waiting, Content::Command { .. } | Content::Changes { .. }) => true,
            _ => self.requests.iter().any(|pending| pending.block == block.id),
        }
    }

    pub fn append(&mut self, id: BlockId, more: &str) {
        let Some(entry) = self.entries.get_mut(&id).filter(|_| !more.is_empty()) else { return };
        let from = entry.text.len();
        let continues_line = from > 0 && !entry.text.ends_with('\n');
        entry.text.push_str(more);
        match &mut entry.block.content {
            Content::Command { lines, .. } => {
                *lines += more.lines().count() as u32 - u32::from(continues_line);
            }
            Content::Reasoning { heading } if from < HEADING_BYTES => {
                let start = &entry.text[..entry.text.floor_char_boundary(HEADING_BYTES)];
                *heading = lectern_text::markdown::heading(start);
            }
            _ => {}
        }
        // Markdown that has stopped streaming can only be rendered whole.
        let whole = entry.block.content.is_markdown() && entry.block.state != BlockState::Running;
        self.patches.add(id, Some(if whole { 0 } else { from }));
    }

    /// Replaces a block's text, as an append where it can be one.
    fn set_text(&mut self, id: BlockId, text: &str) {
        let Some(entry) = self.entries.get_mut(&id) else { return };
        let rest = text.strip_prefix(entry.text.as_str()).unwrap_or_else(|| {
            entry.text.clear();
            if let Content::Command { lines, .. } = &mut entry.block.content {
                *lines = 0;
            }
            self.patches.add(id, Some(0));
            text
        });
        self.append(id, rest);
    }
}

/// A reasoning's heading is sought in this much of its start.
const HEADING_BYTES: usize = 400;

/// Starts what is added to a message for the agent alone.
pub const NOTE: &str = "\n\n<note from=\"Lectern\">";
