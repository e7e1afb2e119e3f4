//! Where `HEAD` is and has been, the stashes, and what differs between two commits.

use std::path::{Path, PathBuf};

use crate::blobs::{Blobs, Committed};
use crate::error::Result;
use crate::run::{Git, fields, joined, path, text};
use crate::status::ABSENT;

/// A file that differs between two commits.
pub struct FileChange {
    /// From the folder that was asked of.
    pub path: PathBuf,
    pub from: Option<Committed>,
    pub to: Option<Committed>,
}

impl Git {
    /// `HEAD`'s commit, and its branch unless it is detached. Nothing before the first commit.
    pub fn head(&self) -> Option<(String, Option<String>)> {
        let lines = self.lines(&["rev-parse", "HEAD", "--abbrev-ref", "HEAD", "--"]).ok()?;
        let mut lines = lines.into_iter();
        Some((lines.next()?, lines.next().filter(|name| name != "HEAD")))
    }

    /// `HEAD`'s latest moves, the latest first. Each is a commit, a time and what made the move,
    /// with a space between them.
    pub fn reflog(&self, most: usize) -> Result<Vec<String>> {
        let (most, format) = (format!("-{most}"), "--format=%H %gd %gs");
        self.lines(&[
            "log",
            "-g",
            &most,
            "--no-show-signature",
            "--date=unix",
            format,
            "HEAD",
            "--",
        ])
    }

    /// The commit of each stash.
    pub fn stashes(&self) -> Result<Vec<String>> {
        self.lines(&["rev-list", "-g", "--ignore-missing", "refs/stash", "--"])
    }

    /// The files under this folder that a stash holds. Git keeps a dropped one for a while.
    pub fn stashed_files(&self, stash: &str) -> Result<Vec<PathBuf>> {
        let edited = self.changes_between(&format!("{stash}^"), stash)?;
        let mut files: Vec<_> = edited.into_iter().map(|change| change.path).collect();
        // Only a stash with untracked files has a third parent.
        if let Some(untracked) = self.local().commit(&format!("{stash}^3")) {
            let listed = self.local().run(&["ls-tree", "-r", "-z", "--name-only", &untracked])?;
            files.extend(fields(&listed).map(|name| path(name).to_owned()));
        }
        Ok(files)
    }

    /// The files under this folder that differ between two commits.
    pub fn changes_between(&self, from: &str, to: &str) -> Result<Vec<FileChange>> {
        let prefix = self.printed_path(&["rev-parse", "--show-prefix"])?;
        let args = ["diff-tree", "-r", "-z", "--relative", "--no-renames", from, to];
        let listed = self.local().run(&args)?;
        let listed: Vec<_> = fields(&listed).collect();
        let changes = listed.as_chunks().0.iter().map(|&[columns, name]| {
            // Both modes, then both ids.
            let columns = text(columns);
            let columns: Vec<_> = columns.trim_start_matches(':').split(' ').collect();
            let side = |at: usize| {
                let (mode, id) = (*columns.get(at)?, *columns.get(at + 2)?);
                let (path, mode_changed) = (prefix.join(path(name)), columns[0] != columns[1]);
                (mode != ABSENT).then(|| Committed {
                    id: id.into(),
                    path,
                    mode: mode.into(),
                    mode_changed,
                })
            };
            FileChange { path: path(name).into(), from: side(0), to: side(1) }
        });
        Ok(changes.collect())
    }

    /// Starts reading files as they were committed.
    pub fn blobs(&self) -> Result<Blobs> {
        Blobs::start(self.top()?.without_own_filters()?.local())
    }

    /// The filter that a checkout would pass a file through, unless that is LFS or changes nothing.
    pub fn smudge_filter(&self, file: &Path) -> Option<String> {
        let said = self.feed(&["check-attr", "-z", "--stdin", "filter"], &joined([file])).ok()?;
        let name = fields(&said).nth(2).map(text).filter(|name| name != "lfs")?;
        let program = |key| self.setting(&format!("filter.{name}.{key}"));
        program("process").or_else(|| program("smudge")).filter(|it| it != "cat").map(|_| name)
    }

    fn lines(&self, args: &[&str]) -> Result<Vec<String>> {
        Ok(text(&self.local().run(args)?).lines().map(String::from).collect())
    }

    /// The agent can name a nested repository's remotes, so none is reached, even by an older git.
    pub(crate) fn local(&self) -> Self {
        self.clone().offline().with_variable("GIT_ALLOW_PROTOCOL", "")
    }
}
