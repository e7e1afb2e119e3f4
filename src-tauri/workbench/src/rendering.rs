//! The commands that give the page markup. An engine sends the text, and the markup is made here.

use lectern_config::blocking;
use lectern_model::{BlockRef, Cancellable, Commands, PreviewPath, Result, SessionId, renderable};
use lectern_text::{Html, ansi, markdown};

use crate::hosts::Hosts;

/// How much of the end of slow work's output is shown.
const OUTPUT_LINES: usize = 500;

pub struct Rendering {
    engine: Hosts,
}

impl Rendering {
    pub fn new(engine: Hosts) -> Self {
        Self { engine }
    }

    pub async fn output_lines(&self, at: BlockRef, from: u32, count: u32) -> Result<Vec<Html>> {
        // The lines above say whether these are part of a diff.
        let above = from.min(ansi::DIFF_EVIDENCE_LINES as u32);
        let text = self.engine.output_text(at, from - above, count.saturating_add(above)).await?;
        blocking(move || Ok(ansi::to_html(&text).into_iter().skip(above as usize).collect())).await
    }

    pub async fn work_output(&self, work: Cancellable) -> Result<Vec<Html>> {
        let printed = self.engine.printed(work).await?;
        let mut lines = blocking(move || Ok(ansi::to_html(&printed))).await?;
        Ok(lines.split_off(lines.len().saturating_sub(OUTPUT_LINES)))
    }

    pub async fn preview_markdown(
        &self,
        session: SessionId,
        path: PreviewPath,
    ) -> Result<Vec<Html>> {
        render(renderable(self.engine.markdown_source(session, path).await?)?).await
    }

    pub async fn ask_aside(&self, session: SessionId, text: String) -> Result<Vec<Html>> {
        render(self.engine.answer_aside(session, text).await?).await
    }

    pub async fn rendered_answer(&self, session: SessionId) -> Result<Vec<Html>> {
        render(self.engine.latest_answer(session).await?).await
    }
}

async fn render(source: String) -> Result<Vec<Html>> {
    blocking(move || Ok(markdown::render(&source))).await
}
