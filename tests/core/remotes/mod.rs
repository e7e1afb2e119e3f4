//! A session's branch, its remote and its pull request, with real git and the real `gh`.

mod branches;
mod pull_requests;
mod pushing;

use std::path::PathBuf;

use lectern_git::branch::{BranchStatus, SwitchKind};
use lectern_model::Result;
use lectern_tests::*;
use serde_json::Value;

use crate::client::{Client, Seen};

struct Project {
    client: Client,
    session: SessionId,
    folder: PathBuf,
    forge: Forge,
    scratch: Scratch,
}

impl Project {
    async fn open() -> Self {
        Self::within(Scratch::new()).await
    }

    async fn within(scratch: Scratch) -> Self {
        let folder = scratch.repository("app");
        let forge = Forge::start(&scratch, &folder);
        let client = Client::start_with(&scratch, &[("LC_ALL", "C")]).await;
        let session = client.open_folder(folder.clone()).await.unwrap();
        client.until_shown(session).await;
        Self { client, session, folder, forge, scratch }
    }

    fn git(&self, line: &str) -> String {
        git(&self.folder, &Vec::from_iter(line.split(' '))).trim().to_owned()
    }

    fn commit(&self, file: &str, text: &str) -> String {
        write(self.folder.join(file), text);
        commit_all(&self.folder, &format!("Write {file}"))
    }

    /// Someone else pushes a commit to `branch`.
    fn commit_elsewhere(&self, branch: &str, file: &str, text: &str) -> String {
        let clone = tempfile::tempdir_in(self.scratch.root()).unwrap();
        git(clone.path(), &["clone", "--branch", branch, self.forge.bare.to_str().unwrap(), "."]);
        write(clone.path().join(file), text);
        let commit = commit_all(clone.path(), &format!("Write {file} elsewhere"));
        git(clone.path(), &["push"]);
        commit
    }

    fn remote_tip(&self, branch: &str) -> String {
        git(&self.forge.bare, &["rev-parse", branch]).trim().to_owned()
    }

    async fn switch(&self, name: &str, kind: SwitchKind) -> Result<()> {
        self.client.switch_branch(self.session, name.into(), kind).await
    }

    /// To the usual place.
    async fn push(&self) -> Result<()> {
        let plan = self.client.plan_push(self.session, None).await?;
        self.client.push(self.session, plan.push, None).await
    }

    /// Waits for the branch, the commits ahead and behind, and the uncommitted files.
    async fn until_status(&self, wanted: (Option<&str>, u32, u32, u32)) -> BranchStatus {
        let is_own =
            |it: &&Value| it["type"] == "checkout" && it["root"] == self.folder.to_str().unwrap();
        eventually(&format!("the status {wanted:?}"), async || {
            let told = self.client.seen(|seen| seen.updates.iter().rfind(is_own).cloned());
            let status = serde_json::from_value(told.unwrap_or_default()["status"].take());
            let it: BranchStatus = status.map_err(|error| error.to_string())?;
            let found = (it.branch.as_deref(), it.ahead, it.behind, it.uncommitted);
            if found == wanted { Ok(it) } else { Err(format!("{it:?}")) }
        })
        .await
    }
}

fn last_update<'a>(seen: &'a Seen, kind: &str) -> Option<&'a Value> {
    seen.updates.iter().rfind(|update| update["type"] == kind)
}
