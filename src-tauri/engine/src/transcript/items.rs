//! Items and their deltas.

use std::path::Path;

use lectern_codex::event::{AgentCall, Command, Delta, FileChange, Item, Output, Status};
use lectern_codex::request::Request;
use lectern_model::{BlockId, BlockState, Content, Notice, Parent, PatchedFile};

use super::{Effect, Transcript, images};

/// An item that has a block and has not completed.
#[derive(Debug)]
pub(super) struct OpenItem {
    pub block: BlockId,
    /// Whether the last reasoning delta was raw, and its part. A new part is a new paragraph.
    part: Option<(bool, usize)>,
}

const SUMMARY_CHARS: usize = 300;
const GAP: &str = "\n[Codex left out part of the stream. Its closing copy follows.]\n";

impl Transcript {
    pub(super) fn item(
        &mut self,
        parent: Parent,
        id: String,
        item: Item,
        completed: bool,
    ) -> Vec<Effect> {
        // Old versions give both ends of a review one id, so these two are not tracked by it.
        let review = matches!(item, Item::ReviewStarted { .. } | Item::ReviewEnded);
        if self.lane(parent).finished.contains(&id) && !review {
            return Vec::new();
        }
        self.recover(parent);
        let plain = if completed { BlockState::Done } else { BlockState::Running };
        let mut effects = Vec::new();
        let at = (parent, id.as_str());
        match item {
            Item::UserMessage { text, images, .. } => {
                let block = self.echo(parent, &text);
                self.lane(parent).finished.insert(id);
                return block.map_or(effects, |block| images::keep(parent, block, images));
            }
            Item::HookPrompt { text } if completed => self.hook_prompt(parent, text),
            Item::AutoReview(review) => {
                self.show(at, plain, Content::AutoReview { review });
            }
            Item::ImageGeneration { prompt, image, path, failure, status } => {
                let content = Content::Image { prompt, name: None, path, failure };
                let block = self.show(at, status.into(), content);
                effects = images::keep(parent, block, Vec::from_iter(image.filter(|_| completed)));
            }
            Item::AgentMessage { questions, .. } if !questions.is_empty() => {
                if completed {
                    self.ask(parent, Request::Questions { questions }, None);
                    self.bookmark.asked = true;
                }
            }
            Item::AgentMessage { text, phase, .. } => self.message(at, &text, phase, completed),
            Item::Reasoning { summary, raw } => {
                let text = [summary, raw].concat().join("\n\n");
                self.prose(at, Content::Reasoning { heading: String::new() }, &text, completed);
            }
            Item::PlanDocument { text } => {
                self.open(at, Content::Plan { plan: None });
                self.prose(at, Content::Plan { plan: None }, &text, completed);
            }
            Item::Command { command, status, output } => self.command(at, command, status, output),
            Item::FileChange { changes, status } => self.changes(at, changes, status),
            Item::WebSearch { query, sources } => {
                let block = self.show(at, plain, Content::WebSearch { query });
                self.edit(block, |entry| entry.extras.sources.extend(sources));
                self.keep_sources(block);
            }
            Item::Mcp { server, tool, arguments, result, status } => {
                let summary = result.as_ref().map(|r| r.chars().take(SUMMARY_CHARS).collect());
                let block = self.show(at, status.into(), Content::Mcp { server, tool, summary });
                let details = [Some(arguments), result].into_iter().flatten().collect();
                self.edit(block, |entry| entry.extras.details = details);
            }
            Item::Agent { call, status } => effects = self.agent(at, call, status),
            Item::Compaction => {
                self.show(at, plain, Content::Notice { notice: Notice::Compaction });
            }
            Item::ImageView { path } => {
                let path = self.relative(Path::new(&path));
                self.show(at, plain, Content::Notice { notice: Notice::ImageViewed { path } });
            }
            Item::ReviewStarted { subject } if completed => {
                self.notice(parent, Notice::ReviewStarted { subject });
            }
            Item::ReviewEnded if completed => {
                self.lane(parent).has_reviewed = true;
                self.notice(parent, Notice::ReviewEnded);
            }
            Item::ReviewStarted { .. } | Item::ReviewEnded | Item::HookPrompt { .. } => {}
        }
        if completed {
            let lane = self.lane(parent);
            let ended = lane.open.remove(&id);
            lane.finished.insert(id);
            ended.into_iter().for_each(|item| self.count_outcome(item.block));
        }
        effects
    }

    pub(super) fn delta(&mut self, parent: Parent, id: String, delta: Delta) {
        if self.lane(parent).finished.contains(&id) {
            return;
        }
        let at = (parent, id.as_str());
        match delta {
            Delta::Text(text) => self.message_delta(at, &text),
            Delta::Summary { part, text } => self.reason(at, (false, part), &text),
            Delta::RawReasoning { part, text } => self.reason(at, (true, part), &text),
            Delta::Output(text) => {
                let block = self.lane(parent).open.get(&id).map(|item| item.block);
                if let Some(block) = block.filter(|&block| self.is_command(block)) {
                    self.append(block, &text);
                }
            }
            // The terminal echoes what the agent types, so it arrives as output too.
            Delta::Input(_) => {}
        }
    }

    pub(super) fn is_command(&self, id: BlockId) -> bool {
        self.entry(id).is_some_and(|entry| matches!(entry.block.content, Content::Command { .. }))
    }

    /// The item's block, which starts as `content` if it has none.
    pub(super) fn open(&mut self, (parent, id): (Parent, &str), content: Content) -> &mut OpenItem {
        let known = self.lane(parent).open.get(id).map(|item| item.block);
        let block = known.unwrap_or_else(|| self.push(parent, BlockState::Running, content));
        self.lane(parent).open.entry(id.to_owned()).or_insert(OpenItem { block, part: None })
    }

    fn show(&mut self, at: (Parent, &str), state: BlockState, content: Content) -> BlockId {
        let block = self.open(at, content.clone()).block;
        self.edit(block, |entry| entry.block.content = content);
        self.report(block, state);
        block
    }

    /// Takes Codex's word for an item's state, unless ours says more: an item can start again
    /// while it waits, and what we declined or ended reports itself as failed.
    fn report(&mut self, block: BlockId, state: BlockState) {
        use BlockState::{Declined, Failed, Interrupted, Running};
        if !matches!(
            (state, self.state(block)),
            (Running, _) | (Failed, Some(Declined | Interrupted))
        ) {
            self.set_state(block, state);
        }
    }

    /// Prose gets its block with its first text, since many such items stay empty.
    pub(super) fn prose(
        &mut self,
        at: (Parent, &str),
        content: Content,
        text: &str,
        completed: bool,
    ) {
        if text.is_empty() && !self.lane(at.0).open.contains_key(at.1) {
            return;
        }
        let block = self.open(at, content).block;
        if !text.is_empty() {
            self.set_text(block, &self.with_sources(at.0, text));
        }
        if completed {
            self.set_state(block, BlockState::Done);
        }
    }

    fn reason(&mut self, at: (Parent, &str), part: (bool, usize), text: &str) {
        self.recover(at.0);
        let item = self.open(at, Content::Reasoning { heading: String::new() });
        let block = item.block;
        if item.part.replace(part).is_some_and(|last| last != part) {
            self.append(block, "\n\n");
        }
        self.append(block, text);
    }

    fn command(
        &mut self,
        at: (Parent, &str),
        command: Command,
        status: Status,
        output: Option<Output>,
    ) {
        let block = self
            .open(
                at,
                Content::Command {
                    command: command.clone(),
                    lines: 0,
                    by_user: false,
                    check: false,
                },
            )
            .block;
        self.edit(block, |entry| {
            if let Content::Command { command: shown, .. } = &mut entry.block.content {
                *shown = command;
            }
        });
        if let Some(output) = output {
            let streamed = self.entry(block).map_or("", |entry| &entry.text);
            if !output.truncated || streamed.is_empty() {
                self.set_text(block, &output.text);
            } else if !has_both_ends(streamed, &output.text) {
                self.append(block, &format!("{GAP}{}", output.text));
            }
        }
        self.report(block, status.into());
    }

    fn changes(&mut self, at: (Parent, &str), changes: Vec<FileChange>, status: Status) {
        let describe = |change: &FileChange| {
            let (added, removed) = lectern_text::diff::count(&change.hunks);
            let path = self.relative(&change.path);
            let moved_to = change.moved_to.as_deref().map(|path| self.relative(path));
            PatchedFile { path, moved_to, kind: change.kind, added, removed }
        };
        let files = changes.iter().map(describe).collect();
        let block = self.show(at, status.into(), Content::Changes { files });
        let hunks = changes.into_iter().map(|change| change.hunks).collect();
        self.edit(block, |entry| entry.extras.details = hunks);
    }

    fn agent(&mut self, at: (Parent, &str), call: AgentCall, status: Status) -> Vec<Effect> {
        let content = Content::Agent { title: call.title, prompt: call.prompt, children: 0 };
        let block = self.open(at, content).block;
        // The call that starts a sub-agent completes long before the sub-agent does.
        if self.lanes.get(&Some(block)).is_none_or(|lane| lane.turn.is_none()) {
            self.report(block, status.into());
        }
        if call.spawns {
            self.lane(Some(block));
        }
        let threads = call.threads.into_iter().filter(|_| call.spawns);
        threads.map(|thread| Effect::Adopt { thread, block }).collect()
    }

    /// The block for a sub-agent that works under `parent` before any item has named it.
    pub fn agent_block(&mut self, parent: Parent, taken: impl Fn(BlockId) -> bool) -> BlockId {
        let spawned = self.lanes.keys().flatten().copied().filter(|&id| !taken(id));
        let siblings =
            spawned.filter(|id| self.entry(*id).is_some_and(|e| e.block.parent == parent));
        siblings.min().unwrap_or_else(|| {
            let content = Content::Agent { title: "Sub-agent".into(), prompt: None, children: 0 };
            let block = self.push(parent, BlockState::Done, content);
            self.lane(Some(block));
            block
        })
    }

    pub(super) fn relative(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().into_owned()
    }
}

/// Whether the stream holds the start and the end of an output whose middle Codex cut out.
fn has_both_ends(streamed: &str, cut: &str) -> bool {
    const SAMPLE: usize = 256;
    let sample = SAMPLE.min(cut.len() / 4);
    streamed.starts_with(&cut[..cut.floor_char_boundary(sample)])
        && streamed.ends_with(&cut[cut.ceil_char_boundary(cut.len() - sample)..])
}
