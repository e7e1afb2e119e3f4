//! Turns text into HTML on a thread of its own, so that a huge answer never holds up a reply.

use std::collections::HashMap;
use std::sync::mpsc;
use std::sync::mpsc::Sender;

use lectern_model::{
    BlockId, BlockState, Code, Content, Part, RawFrame, RawPage, RawRow, Result, RowText, Update,
};
use lectern_text::markdown::{Edit, Stream};
use lectern_text::{ansi, markdown};

use super::{Frame, Page, Row, ScreenUpdate, WindowUpdate};

/// How much of a command's output shows in its card.
const TAIL_LINES: usize = 12;

/// What becomes one frame.
pub struct Work {
    pub ready: Vec<ScreenUpdate>,
    pub frame: Option<RawFrame>,
}

/// The thread ends when the sender is dropped.
pub fn start(window: impl Fn(Frame) + Send + 'static) -> Result<Sender<Work>> {
    let (sender, waiting) = mpsc::channel::<Work>();
    let run = move || {
        let mut renderer = Renderer::default();
        for Work { mut ready, frame } in waiting {
            let (acknowledge, parts) =
                frame.map(|it| (it.acknowledge, it.parts)).unwrap_or_default();
            ready.extend(parts.into_iter().map(|part| renderer.part(part)));
            window(Frame { acknowledge, updates: ready });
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
    fn part(&mut self, part: Part) -> ScreenUpdate {
        match part {
            Part::Update(update) => {
                if matches!(update, Update::Shown { .. }) {
                    self.streams.clear();
                }
                ScreenUpdate::Engine(update)
            }
            Part::Row(session, row) => {
                ScreenUpdate::Window(WindowUpdate::Row { session, row: self.row(row) })
            }
            Part::Page(session, RawPage { parent, span, rows, has_older, has_newer }) => {
                let rows = rows.into_iter().map(|row| self.row(row)).collect();
                let page = Page { parent, span, rows, has_older, has_newer };
                ScreenUpdate::Window(WindowUpdate::Page { session, page })
            }
        }
    }

    fn row(&mut self, RawRow { block, text }: RawRow) -> Row {
        let streaming =
            block.state == BlockState::Running && !matches!(block.content, Content::User { .. });
        let replace = |chunks| vec![Edit::Splice { keep: 0, chunks }];
        let mut edits = match text {
            RowText::Unchanged => Vec::new(),
            RowText::OutputTail(tail) => {
                let mut lines = ansi::to_html(&tail);
                replace(lines.split_off(lines.len().saturating_sub(TAIL_LINES)))
            }
            RowText::Markdown(text) if streaming => {
                self.streams.entry(block.id).insert_entry(Stream::default()).get_mut().push(&text)
            }
            RowText::Markdown(text) => {
                self.streams.remove(&block.id);
                replace(markdown::render(&text))
            }
            // With no stream, the block was in no page, and the window has nothing to add to.
            RowText::MoreMarkdown(text) => {
                self.streams.get_mut(&block.id).map(|stream| stream.push(&text)).unwrap_or_default()
            }
        };
        if !streaming && let Some(mut stream) = self.streams.remove(&block.id) {
            edits.extend(stream.finish());
        }
        Row { block, edits }
    }
}
