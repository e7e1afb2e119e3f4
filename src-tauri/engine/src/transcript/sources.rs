//! The pages that web searches found, for the answers that cite them by id.

use lectern_model::{BlockId, Parent};
use lectern_text::markdown;

use super::Transcript;

/// How many of a session's latest searches an answer can cite.
const KEPT_SEARCHES: usize = 64;

impl Transcript {
    /// Keeps a block at hand, also in later runs, if it is a search that found something.
    pub(super) fn keep_sources(&mut self, id: BlockId) {
        let Some(entry) = self.entries.get(&id).filter(|it| !it.extras.sources.is_empty()) else {
            return;
        };
        let searches = &mut self.bookmark.searches;
        searches.insert(id, entry.block.parent);
        if searches.len() > KEPT_SEARCHES {
            searches.pop_first();
        }
    }

    /// A finished text, with a link for each source that its thread's searches know.
    pub(super) fn with_sources(&self, parent: Parent, text: &str) -> String {
        markdown::with_sources(text, |source| {
            let searches = self.bookmark.searches.iter().rev().filter(|(_, of)| **of == parent);
            let mut found =
                searches.filter_map(|(&id, _)| self.entry(id)?.extras.sources.get(source));
            found.next().map(String::as_str)
        })
    }
}
