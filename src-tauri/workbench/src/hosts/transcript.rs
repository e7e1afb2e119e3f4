//! What the window was sent of one remote transcript: a run of rows with no gap in it.

use std::collections::BTreeMap;

use lectern_model::{
    Block, BlockId, PageSpan, Parent, Part, Queue, RawPage, RawRow, RowText, SessionId, TextKind,
    Update, ViewState,
};
use serde::{Deserialize, Serialize};

const KEPT_ROWS: usize = 300;
const KEPT_BYTES: usize = 1 << 20;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Transcript {
    pub view: ViewState,
    folds: bool,
    queue: Queue,
    rows: BTreeMap<BlockId, Row>,
    /// A new row follows the last one that is held.
    #[serde(skip)]
    is_at_end: bool,
}

#[derive(Serialize, Deserialize)]
struct Row {
    block: Block,
    text: String,
}

/// The session whose transcript a part belongs to.
pub fn session_of(part: &Part) -> Option<SessionId> {
    match part {
        Part::Page(session, _)
        | Part::Row(session, _)
        | Part::Update(Update::Shown { session, .. } | Update::TurnStatus { session, .. }) => {
            Some(*session)
        }
        Part::Update(_) => None,
    }
}

impl Transcript {
    pub fn take(&mut self, part: &Part) {
        match part {
            Part::Update(Update::Shown { view, folds, .. }) => {
                (self.view, self.folds, self.is_at_end) = (view.clone(), *folds, false);
            }
            Part::Update(Update::Queue { queue, .. }) => self.queue = queue.clone(),
            Part::Update(_) => {}
            Part::Page(_, page) => self.take_page(page),
            Part::Row(_, row) if self.rows.contains_key(&row.block.id) => self.put(row),
            Part::Row(_, row) => {
                let is_older = self.rows.keys().next().is_some_and(|&first| row.block.id < first);
                if self.is_at_end && !is_older {
                    self.put(row);
                    self.trim(row.block.id);
                }
            }
        }
    }

    /// What a host sends when the session is turned to. Nothing if none of it was ever read.
    pub fn presented(&self, session: SessionId) -> Vec<Part> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let mut view = self.view.clone();
        view.place.take_if(|place| !self.rows.contains_key(&place.block));
        vec![
            Part::Update(Update::Shown { session, view, folds: self.folds }),
            Part::Update(Update::Queue { session, queue: self.queue.clone() }),
            Part::Page(session, self.page(None, PageSpan::End)),
        ]
    }

    /// It has all that is held on that side.
    pub fn page(&self, parent: Parent, span: PageSpan) -> RawPage {
        let is_wanted = |block: &Block| match span {
            PageSpan::Before { id } => block.id < id,
            PageSpan::After { id } => block.id > id,
            PageSpan::End | PageSpan::Around { .. } => true,
        };
        let rows =
            self.rows.values().filter(|it| it.block.parent == parent && is_wanted(&it.block));
        let rows = rows.map(|Row { block, text }| {
            let text = match block.content.text_kind() {
                TextKind::Markdown => RowText::Markdown(text.clone()),
                TextKind::Output => RowText::OutputTail(text.clone()),
                TextKind::None => RowText::Unchanged,
            };
            RawRow { block: block.clone(), text }
        });
        RawPage { parent, span, rows: rows.collect(), has_older: false, has_newer: false }
    }

    fn take_page(&mut self, page: &RawPage) {
        if page.parent.is_none() {
            let jumps = matches!(page.span, PageSpan::End | PageSpan::Around { .. });
            if jumps && !page.rows.iter().any(|row| self.rows.contains_key(&row.block.id)) {
                self.rows.clear();
                self.is_at_end = false;
            }
            self.is_at_end |= !page.has_newer && !matches!(page.span, PageSpan::Before { .. });
        }
        page.rows.iter().for_each(|row| self.put(row));
        if let Some(row) = page.rows.last() {
            self.trim(row.block.id);
        }
    }

    fn put(&mut self, RawRow { block, text }: &RawRow) {
        let mut held = self.rows.remove(&block.id).map(|row| row.text).unwrap_or_default();
        match text {
            RowText::Unchanged => {}
            RowText::MoreMarkdown(more) => held += more,
            RowText::Markdown(whole) | RowText::OutputTail(whole) => held.clone_from(whole),
        }
        self.rows.insert(block.id, Row { block: block.clone(), text: held });
    }

    /// Drops the rows that are farthest from where the user reads.
    fn trim(&mut self, near: BlockId) {
        let mut bytes: usize = self.rows.values().map(|row| row.text.len()).sum();
        while self.rows.len() > KEPT_ROWS || (bytes > KEPT_BYTES && self.rows.len() > 1) {
            let distance = |end: Option<&BlockId>| end.map(|id| id.0.abs_diff(near.0));
            let drops_last =
                distance(self.rows.keys().next_back()) > distance(self.rows.keys().next());
            let dropped = if drops_last { self.rows.pop_last() } else { self.rows.pop_first() };
            bytes -= dropped.map_or(0, |(_, row)| row.text.len());
            self.is_at_end &= !drops_last;
        }
    }
}

#[test]
fn what_is_kept_has_no_gap_and_a_bounded_size() {
    use lectern_model::{BlockState, Content};
    let session = SessionId(1);
    let row = |id, text| RawRow {
        block: Block::new(BlockId(id), BlockState::Done, Content::Assistant),
        text,
    };
    let page = |span, ids: std::ops::Range<u32>, has_newer| {
        let rows = ids.map(|id| row(id, RowText::Markdown("a".into()))).collect();
        Part::Page(session, RawPage { parent: None, span, rows, has_older: true, has_newer })
    };
    let mut kept = Transcript::default();
    let mut held_after = |part| {
        kept.take(&part);
        let rows = kept.page(None, PageSpan::End).rows;
        (rows[0].block.id.0, rows.len(), rows.iter().map(RawRow::bytes).sum::<usize>())
    };
    let more = |id| Part::Row(session, row(id, RowText::MoreMarkdown("b".into())));
    assert_eq!(held_after(page(PageSpan::End, 10..20, false)), (10, 10, 10));
    assert_eq!(held_after(more(19)), (10, 10, 11));
    assert_eq!(held_after(more(20)), (10, 11, 12));
    assert_eq!(held_after(more(2)), (10, 11, 12));
    assert_eq!(held_after(page(PageSpan::Before { id: BlockId(10) }, 5..10, false)), (5, 16, 17));
    assert_eq!(held_after(page(PageSpan::Around { id: BlockId(55) }, 50..60, true)), (50, 10, 10));
    assert_eq!(held_after(more(900)), (50, 10, 10));
    let rest = page(PageSpan::After { id: BlockId(59) }, 60..900, false);
    assert_eq!(held_after(rest), (600, KEPT_ROWS, KEPT_ROWS));
}
