//! What Codex does besides answering: hooks, goals, approvals, limits, images and imports.

mod approvals;
mod goals;
mod hooks;
mod images;
mod provider;

use lectern_model::{Content, Notice};
use lectern_tests::{Step, command};

use crate::client::Client;

/// A turn that outlasts a test, and looks for new messages all the while.
fn endless_work() -> Vec<Step> {
    vec![command("sleep 0.5"); 300]
}

impl Client {
    /// What `pick` finds in the active session's blocks, in order.
    fn picked<T>(&self, pick: impl Fn(&Content) -> Option<T>) -> Vec<T> {
        self.seen(|seen| seen.blocks.values().filter_map(|block| pick(&block.content)).collect())
    }

    /// Waits for `count` warnings that hold `words`, and gives the last.
    pub async fn until_warned(&self, words: &str, count: usize) -> String {
        self.until(words, |seen| {
            let warnings = seen.blocks.values().filter_map(|block| match &block.content {
                Content::Notice { notice: Notice::Warning { text } } => Some(text),
                _ => None,
            });
            warnings.filter(|text| text.contains(words)).nth(count - 1).cloned()
        })
        .await
    }

    fn assert_all_was_understood(&self) {
        let unknown = self.picked(|it| matches!(it, Content::Debug { .. }).then_some(()));
        assert!(unknown.is_empty(), "the session has a debug block");
    }
}
