//! Lines that the user wrote for their shell. They run as written, and all but a check outside any
//! sandbox.

mod block;
mod output;

pub use block::BlockCommand;
use lectern_model::{Code, Result, SessionId};
pub use output::{Decoder, Outcome};

use crate::hub::Engine;
use crate::ports;

/// Linux takes no argument over 128 KiB.
const LINE_BYTES: usize = 100_000;

/// `what` begins the sentence of a refusal.
pub fn check_line(what: &str, line: &str) -> Result<()> {
    let fault = match line {
        _ if line.len() > LINE_BYTES => "is longer than 100,000 bytes. Put it in a script",
        _ if line.contains('\0') => "has a NUL character. Remove it",
        _ => return Ok(()),
    };
    Err(Code::BadRequest.because(format!("{what} {fault}.")))
}

/// What a line's environment gains. Like Codex, it is marked, so that it never outlives the engine.
pub async fn variables(engine: &Engine, session: SessionId) -> Result<Vec<(String, String)>> {
    let ports = engine.with(move |hub| ports::variables(hub, session)).await?;
    Ok([engine.environment.for_backend().await, ports].concat())
}
