//! `lectern stop`

use lectern_model::{Commands, Result, SessionId};

use crate::engine::with_engine;

#[derive(clap::Args)]
pub struct Stop {
    /// An id that `lectern sessions` gives
    session: SessionId,
}

impl Stop {
    pub async fn run(self) -> Result<()> {
        let Self { session } = self;
        super::print(&match with_engine(async |engine, _| engine.stop_and_wait(session).await)
            .await?
        {
            true => format!("Stopped session {session}.\n"),
            false => format!("Session {session} has no turn to stop.\n"),
        })
    }
}
