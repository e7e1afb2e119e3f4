//! Finding text in one session, and searching them all.
//!
//! The index is derived from the store, and a thread of its own keeps it. The hub only tells that
//! thread which blocks it has saved, and hands it a few stored blocks at a time.

mod backlog;
mod feed;
mod grams;
mod index;
mod indexer;
mod passages;
mod query;
mod results;

pub use feed::listen;
use index::Index;
use indexer::Message;
use lectern_model::{Finds, Indexing, Result, SearchFilter, SearchResults, SessionId};
use query::Query;
use tokio::sync::oneshot;

use crate::hub::Engine;

/// Every place in a session that has `text`, in the transcript's order.
pub async fn find_in_session(engine: &Engine, session: SessionId, text: String) -> Result<Finds> {
    let query = Query::phrase(&text)?;
    engine.with(move |hub| hub.session(session).map(drop)).await?;
    let ask = move |index: &Index| results::find(index, session, &query);
    let (finds, indexing) = ask_index(engine, Some(session), ask).await?;
    Ok(Finds { indexing, ..finds })
}

/// The blocks that have every word of `text`, by session, newest first.
pub async fn search_sessions(
    engine: &Engine,
    text: String,
    filter: SearchFilter,
    limit: u32,
) -> Result<SearchResults> {
    let query = Query::words(&text)?;
    let titles = engine.with(move |hub| Ok(feed::titles_within(hub, filter))).await?;
    let ask = move |index: &Index| results::search(index, &titles, &query, filter, limit);
    let (results, indexing) = ask_index(engine, filter.session, ask).await?;
    Ok(SearchResults { indexing, ..results })
}

/// Drops what the index has of a session, and reads it from the store again.
pub async fn index_again(engine: &Engine, session: SessionId) -> Result<()> {
    engine
        .with(move |hub| {
            hub.session(session)?;
            feed::unindex_session(hub, session)?;
            feed::reindex_session(hub, session);
            hub.save();
            Ok(())
        })
        .await
}

/// Answers from the index as it is once it has had a moment to catch up, and says how far it
/// still is behind.
async fn ask_index<T: Send + 'static>(
    engine: &Engine,
    session: Option<SessionId>,
    ask: impl Fn(&Index) -> index::Result<T> + Send + 'static,
) -> Result<(T, Option<Indexing>)> {
    let (reply, wait) = oneshot::channel();
    let question = Message::Ask(Box::new(move |indexer| {
        // A caller that has gone no longer wants the answer.
        drop(reply.send(indexer.answer(session, ask)));
    }));
    engine.save().await?;
    engine.with(|hub| feed::tell_indexer(hub, question)).await?;
    wait.await.map_err(|_| feed::stopped())?
}
