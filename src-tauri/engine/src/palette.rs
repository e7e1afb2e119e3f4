//! The palette's files. Its actions and sessions are already in the window.

use lectern_config::blocking;
use lectern_files::index::FileSuggestions;
use lectern_model::{Code, Result, SessionId};

use crate::hub::Engine;
use crate::indexes;

const FILE_LIMIT: usize = 30;
const QUERY_BYTES: usize = 1024;

/// The files of a session's root that fit `query`, with those that its agent changed first.
pub async fn palette_files(
    engine: &Engine,
    session: SessionId,
    query: String,
) -> Result<FileSuggestions> {
    if query.len() > QUERY_BYTES {
        return Err(Code::BadRequest.because("That is too long for a file's name. Type less."));
    }
    let index = indexes::index(engine, session).await?;
    let touched = engine.with(move |hub| Ok(hub.conversation(session)?.notes.touched.clone()));
    let touched = touched.await?;
    blocking(move || Ok(index.suggest(&query, &touched, FILE_LIMIT))).await
}
