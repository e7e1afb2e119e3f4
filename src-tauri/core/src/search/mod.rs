//! Finding text in one session, and searching them all.
//!
//! The index is derived from the store, and a thread of its own keeps it. The hub only tells that
//! thread which blocks it has saved, and hands it a few stored blocks at a time.

mod backlog;
mod feed;
mod grams;
mod index;
mod indexer;
mod model;
mod passages;
mod query;
mod results;

pub(crate) use feed::Feed;
use index::Index;
use indexer::Message;
pub use model::*;
use query::Query;
use tokio::sync::oneshot;

use crate::Lectern;
use crate::error::Result;
use crate::session::SessionId;

impl Lectern {
    /// Every place in a session that has `text`, in the transcript's order.
    pub async fn find_in_session(&self, session: SessionId, text: String) -> Result<Finds> {
        let query = Query::phrase(&text)?;
        self.with(move |hub| hub.session(session).map(drop)).await?;
        let ask = move |index: &Index| results::find(index, session, &query);
        let (finds, indexing) = self.ask_index(Some(session), ask).await?;
        Ok(Finds { indexing, ..finds })
    }

    /// The blocks that have every word of `text`, by session, newest first.
    pub async fn search_sessions(
        &self,
        text: String,
        filter: SearchFilter,
        limit: u32,
    ) -> Result<SearchResults> {
        let query = Query::words(&text)?;
        let titles = self.with(move |hub| Ok(hub.titles_within(filter))).await?;
        let ask = move |index: &Index| results::search(index, &titles, &query, filter, limit);
        let (results, indexing) = self.ask_index(filter.session, ask).await?;
        Ok(SearchResults { indexing, ..results })
    }

    /// Drops what the index has of a session, and reads it from the store again.
    pub async fn index_again(&self, session: SessionId) -> Result<()> {
        self.with(move |hub| {
            hub.session(session)?;
            hub.unindex_session(session)?;
            hub.reindex_session(session);
            hub.save();
            Ok(())
        })
        .await
    }

    /// Answers from the index as it is once it has had a moment to catch up, and says how far it
    /// still is behind.
    async fn ask_index<T: Send + 'static>(
        &self,
        session: Option<SessionId>,
        ask: impl Fn(&Index) -> index::Result<T> + Send + 'static,
    ) -> Result<(T, Option<Indexing>)> {
        let (reply, wait) = oneshot::channel();
        let question = Message::Ask(Box::new(move |indexer| {
            // A caller that has gone no longer wants the answer.
            drop(reply.send(indexer.answer(session, ask)));
        }));
        self.with(|hub| {
            hub.save();
            hub.tell_indexer(question)
        })
        .await?;
        wait.await.map_err(|_| feed::stopped())?
    }
}
