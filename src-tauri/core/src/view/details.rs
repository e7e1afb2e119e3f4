//! The parts of a block that the window fetches only when they are opened.

use lectern_text::ansi;
use lectern_text::diff::{self, DiffLine};

use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::store::Text;
use crate::transcript::{BlockRef, Content, Entry};
use crate::{Lectern, blocking};

const OUTPUT_PAGE_LIMIT: usize = 2000;

impl Lectern {
    pub async fn entry(&self, at: BlockRef) -> Result<Entry> {
        self.with(move |hub| hub.entry(at)).await
    }

    pub async fn copy_block(&self, at: BlockRef) -> Result<()> {
        self.copy_text(self.entry(at).await?.portable_text()).await
    }

    pub async fn block_details(&self, at: BlockRef) -> Result<Vec<String>> {
        Ok(self.entry(at).await?.extras.details)
    }

    pub async fn patch_lines(&self, at: BlockRef, file: u32) -> Result<Vec<DiffLine>> {
        let Entry { block, extras, .. } = self.entry(at).await?;
        let files = match block.content {
            Content::Changes { files } | Content::Approval { files, .. } => files,
            _ => Vec::new(),
        };
        let found = files.into_iter().zip(extras.details).nth(file as usize);
        let (file, hunks) =
            found.ok_or_else(|| Code::NotFound.because("The patch has no such file."))?;
        blocking(move || Ok(diff::from_hunks(file.path.as_ref(), &hunks))).await
    }

    pub async fn output_lines(&self, at: BlockRef, from: u32, count: u32) -> Result<Vec<String>> {
        let (from, count) = (from as usize, OUTPUT_PAGE_LIMIT.min(count as usize));
        // Output can be huge, so the hub copies only the page, and reads no file.
        let find = move |hub: &mut Hub| match hub.conversation(at.session)?.transcript.entry(at.id)
        {
            Some(entry) => {
                let page = entry.text.split_inclusive('\n').skip(from).take(count).collect();
                Ok((Text::Inline(page), 0))
            }
            None => {
                let stored = hub.store.blocks(at.session, at.parent, at.id..=at.id)?.next();
                let missing = || Code::NotFound.because("That block is not in the session.");
                Ok((stored.ok_or_else(missing)??.1, from))
            }
        };
        let (text, from) = self.with(find).await?;
        let lines = blocking(move || Ok(ansi::to_html(&text.lines(from, count)?))).await;
        lines.inspect_err(|error| self.note_loss(at, error))
    }
}
