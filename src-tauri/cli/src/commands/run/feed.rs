//! Takes the engine's frames, and passes on what concerns the run.

use lectern_model::{
    Block, BlockId, BlockState, Code, Commands, Content, PageSpan, Part, Result, Update,
};
use lectern_workbench::Heard;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::watch;

use super::Context;
use super::progress::Progress;
use super::requests::{Pending, Waiting};

pub struct Feed<'a> {
    context: Context<'a>,
    heard: UnboundedReceiver<Heard>,
    /// The blocks before this one are of earlier turns.
    first: BlockId,
    /// The page to ask for whenever frames begin again, as they do after a gap.
    page: PageSpan,
    progress: Progress<'a>,
    waiting: watch::Sender<Waiting>,
}

impl<'a> Feed<'a> {
    pub fn new(context: Context<'a>, heard: UnboundedReceiver<Heard>, first: BlockId) -> Self {
        let (progress, waiting) = (Progress::new(context), watch::Sender::default());
        Self { context, heard, first, page: PageSpan::End, progress, waiting }
    }

    pub fn requests(&self) -> watch::Receiver<Waiting> {
        self.waiting.subscribe()
    }

    /// Returns only with an error.
    pub async fn keep_up(&mut self) -> Result<()> {
        loop {
            self.take_frame().await?;
        }
    }

    /// Takes all that has happened by now. An empty page marks that point among the frames.
    pub async fn finish(mut self) -> Result<Progress<'a>> {
        let Context { engine, session, .. } = self.context;
        self.page = PageSpan::After { id: BlockId::MAX };
        engine.load_page(session, None, self.page).await?;
        while !self.take_frame().await? {}
        for Pending { request, .. } in self.waiting.borrow().values() {
            self.progress.unanswered(request);
        }
        Ok(self.progress)
    }

    /// Says whether the frame has the page that was asked for.
    async fn take_frame(&mut self) -> Result<bool> {
        let Context { engine, session, .. } = self.context;
        let lost = || Code::Internal.because("Lectern's engine has stopped. Try again.");
        let Heard::Frame(frame) = self.heard.recv().await.ok_or_else(lost)? else {
            return Ok(false);
        };
        let mut has_page = false;
        for part in frame.parts {
            match part {
                Part::Update(Update::Deleted { session: deleted }) if deleted == session => {
                    return Err(Code::NotFound.because(format!("Session {session} was deleted.")));
                }
                Part::Update(update) => self.progress.update(update),
                Part::Row(_, row) => self.take_block(row.block),
                Part::Page(_, page) => {
                    has_page |= page.span == self.page;
                    page.rows.into_iter().for_each(|row| self.take_block(row.block));
                }
            }
        }
        // Both are sent at the first poll, so neither is lost if this is then dropped.
        let (acknowledged, asked) = tokio::join!(
            async { if frame.acknowledge { engine.acknowledge().await } else { Ok(()) } },
            async {
                if frame.number == 0 {
                    engine.load_page(session, None, self.page).await
                } else {
                    Ok(())
                }
            },
        );
        acknowledged.and(asked).map(|()| has_page)
    }

    fn take_block(&mut self, block: Block) {
        if block.id < self.first {
            return;
        }
        self.progress.block(&block);
        if let Content::Approval { request, files, .. } = block.content {
            self.waiting.send_modify(|waiting| match block.state {
                BlockState::Waiting => drop(waiting.insert(block.id, Pending { request, files })),
                _ => drop(waiting.remove(&block.id)),
            });
        }
    }
}
