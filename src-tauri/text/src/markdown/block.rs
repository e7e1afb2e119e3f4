//! A rendered top-level block, and the part of a document that it is parsed from.

use std::ops::Range;

use crate::html::Html;

/// A top-level block's HTML, cut where it can grow.
#[derive(Default, PartialEq)]
pub(super) struct Block {
    /// Where its first line starts in the document.
    pub start: usize,
    /// Everything before the children. With no `[data-tail]`, that is all of it.
    pub open: String,
    /// The elements inside `[data-tail]`.
    pub children: Vec<Child>,
    /// Everything after the children, which also tells the kinds of block apart.
    pub close: &'static str,
    /// Parsing can resume at any child, after this many of the block's first bytes: a fence's
    /// opening line, a table's header, or nothing. `None` when it cannot resume.
    pub head: Option<usize>,
}

#[derive(PartialEq)]
pub(super) struct Child {
    /// Where its source starts in the document.
    pub start: usize,
    pub html: String,
}

impl Block {
    pub(super) fn html(&self) -> Html {
        Html([&self.open, &join(&self.children), self.close].concat())
    }
}

pub(super) fn join(children: &[Child]) -> String {
    children.iter().map(|child| child.html.as_str()).collect()
}

/// The end of a document, to be parsed by itself. It may skip the first children of its first block.
pub(super) struct Excerpt<'a> {
    /// The first block's head, then the rest.
    pub text: &'a str,
    /// Where in the document the head is.
    pub head: Range<usize>,
    /// Where in the document the rest starts.
    pub rest: usize,
    /// How many children lie between the two.
    pub skipped: usize,
}

impl<'a> Excerpt<'a> {
    /// All of `document` from `start`.
    pub(super) fn plain(document: &'a str, start: usize) -> Self {
        Self { text: &document[start..], head: start..start, rest: start, skipped: 0 }
    }

    /// Turns an offset in `text` into one in the document.
    pub(super) fn locate(&self, offset: usize) -> usize {
        offset
            .checked_sub(self.head.len())
            .map_or(self.head.start + offset, |past| self.rest + past)
    }
}
