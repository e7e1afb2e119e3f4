//! What a turn changed on disk, and taking it back.

mod erasing;
mod hunks;
mod losses;
mod reporting;
mod reviewing;
mod undoing;

use std::fs;
use std::path::{Path, PathBuf};

use lectern_codex::request::Answer;
use lectern_model::{
    BlockId, BlockRef, BlockState, ChangeScope, Content, DiffRequest, SessionId, TurnChanges,
    UndoPreview, UndoReport, UndoTarget,
};
use lectern_tests::*;

use crate::client::{Client, kind_of};

const SEVEN: &str = "1\n2\n3\n4\n5\n6\n7\n";

/// A session in a repository, whose files are committed.
struct Project {
    client: Client,
    scratch: Scratch,
    session: SessionId,
    root: PathBuf,
}

impl Project {
    async fn new(files: &[(&str, &str)]) -> Self {
        Self::within(Scratch::new(), files).await
    }

    async fn within(scratch: Scratch, files: &[(&str, &str)]) -> Self {
        let root = scratch.repository("app");
        files.iter().for_each(|(path, content)| write(root.join(path), content));
        git(&root, &["add", "-A"]);
        git(&root, &["commit", "-qm", "Add files", "--allow-empty"]);
        let (client, session) = Client::open(&scratch, &root).await;
        Self { client, scratch, session, root }
    }

    /// Runs a turn, and gives its closing block if it has one.
    async fn turn(&self, steps: impl IntoIterator<Item = Step>) -> Option<BlockId> {
        let earlier = self.latest_turn().await;
        let message = format!("step {};", self.scratch.model.requests().len());
        self.scratch.model.on(&message, steps);
        tokio::select! {
            () = self.client.turn(self.session, &message) => {}
            () = self.approve_all() => {}
        }
        self.latest_turn().await.filter(|&block| Some(block) != earlier)
    }

    /// Codex asks before such commands as `rm -rf`.
    async fn approve_all(&self) {
        let mut answered = BlockId::MIN;
        loop {
            let waiting = self.client.until("a request", |seen| {
                let mut blocks = seen.blocks.values().filter(|block| block.id > answered);
                let asks =
                    blocks.find(|b| kind_of(b) == "approval" && b.state == BlockState::Waiting);
                asks.map(|block| block.id)
            });
            answered = waiting.await;
            let at = BlockRef { session: self.session, parent: None, id: answered };
            self.client.answer(at, Answer::Approve).await.unwrap();
        }
    }

    async fn latest_turn(&self) -> Option<BlockId> {
        self.client.open_changes(self.session, ChangeScope::Latest).await.unwrap().turn
    }

    /// Each file as "Kind path", with whatever else is special about it.
    async fn listed(&self, scope: ChangeScope) -> Vec<String> {
        let files = self.client.changed_files(self.session, scope).await.unwrap();
        let lines = files.iter().map(|file| {
            let from =
                file.renamed_from.as_ref().map_or(String::new(), |from| format!("{from} > "));
            let traits = format!(" {:?} {:?}", file.form, file.authorship);
            let traits = traits.replace(" Text", "").replace(" Unexplained", "");
            format!("{:?} {from}{}{traits}", file.kind, file.path)
        });
        lines.collect()
    }

    async fn changes_of(&self, steps: impl IntoIterator<Item = Step>) -> Vec<String> {
        match self.turn(steps).await {
            Some(block) => self.listed(ChangeScope::Turn { block }).await,
            None => Vec::new(),
        }
    }

    async fn closing_block(&self) -> (BlockId, TurnChanges) {
        match self.client.block("turn-changes", BlockState::Done).await {
            (at, Content::TurnChanges { changes }) => (at.id, changes),
            other => panic!("{other:?}"),
        }
    }

    /// One file of a list, or the hunk at this place in it.
    async fn part(&self, scope: ChangeScope, path: &str, hunk: Option<usize>) -> UndoTarget {
        let list = self.client.open_changes(self.session, scope).await.unwrap().id;
        let hunk = match hunk {
            Some(at) => Some(
                self.client.diff_shapes(list, vec![whole_diff(path)]).await.unwrap()[0].hunks[at],
            ),
            None => None,
        };
        UndoTarget::Listed { list, path: path.into(), hunk, redo: false }
    }

    async fn preview(&self, target: UndoTarget) -> UndoPreview {
        self.client.preview_undo(self.session, target).await.unwrap()
    }

    /// Confirms the files that start selected.
    async fn undo(&self, target: UndoTarget) -> UndoReport {
        let UndoPreview { id, files, .. } = self.preview(target).await;
        let paths = files.into_iter().filter(|file| file.selected).map(|file| file.path);
        self.client.confirm_undo(id, paths.collect()).await.unwrap()
    }

    fn read(&self, path: &str) -> Option<String> {
        fs::read_to_string(self.root.join(path)).ok()
    }

    async fn restart(self) -> Self {
        Self { client: self.client.restart(&self.scratch).await, ..self }
    }
}

fn whole_diff(path: &str) -> DiffRequest {
    DiffRequest { path: path.into(), options: Default::default(), expanded: Vec::new() }
}

async fn until_exists(path: &Path) {
    eventually("the agent's file", async || path.exists()).await;
}

fn files_holding(folder: &Path, text: &str) -> Vec<PathBuf> {
    let mut grep = std::process::Command::new("grep");
    let found = grep.args(["-rlaF", "-D", "skip", text]).arg(folder).output().unwrap().stdout;
    String::from_utf8(found).unwrap().lines().map(PathBuf::from).collect()
}
