//! Turns text into HTML on a thread of its own, so that a huge answer never holds up the hub.

use std::collections::HashMap;
use std::sync::mpsc::{self, Sender};

use lectern_text::ansi;
use lectern_text::markdown::{self, Edit, Stream};

use crate::contract::{Frame, Page, PageSpan, Row, Update};
use crate::error::{Code, Error, Result};
use crate::session::SessionId;
use crate::store::Text;
use crate::transcript::{Block, BlockId, BlockState, Content, Entry, Parent, Patch};

/// How much of a command's output shows in its card.
const TAIL_LINES: usize = 12;
const TAIL_BYTES: usize = 4096;

/// A frame that is not rendered yet.
pub struct Draft {
    pub acknowledge: bool,
    pub parts: Vec<Part>,
}

pub enum Part {
    Ready(Update),
    Page(SessionId, RawPage),
    Row(SessionId, RawRow),
}

pub struct RawPage {
    pub parent: Parent,
    pub span: PageSpan,
    pub rows: Vec<RawRow>,
    pub has_older: bool,
    pub has_newer: bool,
}

pub struct RawRow {
    pub block: Block,
    source: Source,
}

enum Source {
    Unchanged,
    Markdown(String),
    MoreMarkdown(String),
    OutputTail(String),
}

impl RawRow {
    pub fn of(entry: &Entry, patch: Patch) -> Self {
        let Entry { block, text, .. } = entry;
        let source = match (patch.text_from, &block.content) {
            (Some(_), Content::Command { .. }) => {
                let start = text.ceil_char_boundary(text.len().saturating_sub(TAIL_BYTES));
                Source::OutputTail(text[start..].to_owned())
            }
            (Some(0), content) if content.is_markdown() => Source::Markdown(text.clone()),
            (Some(from), content) if content.is_markdown() => {
                Source::MoreMarkdown(text[from..].to_owned())
            }
            _ => Source::Unchanged,
        };
        Self { block: block.clone(), source }
    }

    /// Text that cannot be read costs only its own block, which says so. `lost` hears the cause.
    pub fn stored(block: Block, text: Text, lost: impl Fn(&Error)) -> Self {
        let tail =
            |bytes| text.tail(bytes).inspect_err(&lost).unwrap_or_else(|_| text.remains(bytes));
        let source = match &block.content {
            Content::Command { .. } => Source::OutputTail(tail(TAIL_BYTES)),
            content if content.is_markdown() => Source::Markdown(tail(usize::MAX)),
            _ => Source::Unchanged,
        };
        Self { block, source }
    }

    pub fn len(&self) -> usize {
        match &self.source {
            Source::Unchanged => 0,
            Source::Markdown(text) | Source::MoreMarkdown(text) | Source::OutputTail(text) => {
                text.len()
            }
        }
    }
}

/// The thread ends when the sender is dropped.
pub fn start(window: impl Fn(Frame) + Send + 'static) -> Result<Sender<Draft>> {
    let (sender, drafts) = mpsc::channel::<Draft>();
    let run = move || {
        let mut renderer = Renderer::default();
        for Draft { acknowledge, parts } in drafts {
            let updates = parts.into_iter().map(|part| renderer.part(part)).collect();
            window(Frame { acknowledge, updates });
        }
    };
    let thread = std::thread::Builder::new().name("renderer".into());
    thread.spawn(run).map_err(|error| Code::Internal.because(error))?;
    Ok(sender)
}

#[derive(Default)]
struct Renderer {
    /// The shown session's markdown that is still streaming.
    streams: HashMap<BlockId, Stream>,
}

impl Renderer {
    fn part(&mut self, part: Part) -> Update {
        match part {
            Part::Ready(update) => {
                if matches!(update, Update::Shown { .. }) {
                    self.streams.clear();
                }
                update
            }
            Part::Row(session, row) => Update::Row { session, row: self.row(row) },
            Part::Page(session, RawPage { parent, span, rows, has_older, has_newer }) => {
                let rows = rows.into_iter().map(|row| self.row(row)).collect();
                Update::Page { session, page: Page { parent, span, rows, has_older, has_newer } }
            }
        }
    }

    fn row(&mut self, RawRow { block, source }: RawRow) -> Row {
        let streaming =
            block.state == BlockState::Running && !matches!(block.content, Content::User { .. });
        let replace = |chunks| vec![Edit::Splice { keep: 0, chunks }];
        let mut edits = match source {
            Source::Unchanged => Vec::new(),
            Source::OutputTail(tail) => {
                let mut lines = ansi::to_html(&tail);
                replace(lines.split_off(lines.len().saturating_sub(TAIL_LINES)))
            }
            Source::Markdown(text) if streaming => {
                self.streams.entry(block.id).insert_entry(Stream::default()).get_mut().push(&text)
            }
            Source::Markdown(text) => {
                self.streams.remove(&block.id);
                replace(markdown::render(&text))
            }
            // With no stream, the block was in no page, and the window has nothing to add to.
            Source::MoreMarkdown(text) => {
                self.streams.get_mut(&block.id).map(|stream| stream.push(&text)).unwrap_or_default()
            }
        };
        if !streaming && let Some(mut stream) = self.streams.remove(&block.id) {
            edits.extend(stream.finish());
        }
        Row { block, edits }
    }
}
