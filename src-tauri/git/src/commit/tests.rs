//! Against real git.

mod awkward;
mod random;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::error::GitError;
use crate::terminal::Watcher;

const OPEN: IsDenied = &|_| false;

struct Project {
    folder: TempDir,
    git: Git,
}

/// Cancels once the file exists.
struct Until(PathBuf);

impl Watcher for Until {
    fn is_cancelled(&self) -> bool {
        self.0.exists()
    }

    fn progress(&self, _: &str) {}
}

impl Project {
    fn unborn() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let environment = [
            ("GIT_CONFIG_GLOBAL", "/dev/null"),
            ("GIT_CONFIG_NOSYSTEM", "1"),
            ("GIT_AUTHOR_NAME", "Lectern"),
            ("GIT_COMMITTER_NAME", "Lectern"),
            ("EMAIL", "lectern@example.com"),
        ];
        let environment = environment.map(|(name, value)| (name.into(), value.into()));
        let git = Git::new(folder.path(), environment.into());
        git.line(&["init", "--initial-branch=main"]).unwrap();
        Self { folder, git }
    }

    fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::unborn();
        files.iter().for_each(|(file, text)| project.put(file, text));
        project.commit_all();
        project
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn put(&self, file: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn make_executable(&self, file: &str) {
        fs::set_permissions(self.path(file), fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn hook(&self, name: &str, script: &str) {
        // Written by a child: a file open for writing here could leak into another test's fork,
        // and would then be too busy to run.
        let mut sh = std::process::Command::new("sh");
        sh.args(["-c", r#"printf '#!/bin/sh\n%s\n' "$1" > "$0""#]);
        let file = format!(".git/hooks/{name}");
        assert!(sh.arg(self.path(&file)).arg(script).status().unwrap().success());
        self.make_executable(&file);
    }

    /// Its words are split at spaces.
    fn run(&self, line: &str) -> String {
        crate::run::text(&self.git.run(&line.split(' ').collect::<Vec<_>>()).unwrap())
    }

    fn commit_all(&self) {
        self.run("add --all");
        self.run("commit --allow-empty -m Earlier");
    }

    fn read(&self) -> Pending {
        Pending::read(&self.git, OPEN).unwrap()
    }

    fn try_commit(&self, shown: &Pending, selection: Selection) -> Result<Option<Made>> {
        let commit = Commit { selection, message: "Change it\n\n#1 stays".into(), amend: false };
        shown.commit(&commit, OPEN, &Until(self.path(".git/cancel")))
    }

    fn commit(&self, picks: &[&str]) {
        let shown = self.read();
        let made = self.try_commit(&shown, select(&shown, picks)).unwrap().unwrap();
        assert_eq!(made.warning, None);
    }

    fn refusal(&self, picks: &[&str]) -> String {
        let shown = self.read();
        self.try_commit(&shown, select(&shown, picks)).unwrap_err().to_string()
    }
}

/// Each pick is a file's path, the text of a line, or the word `Rename` or `Mode`.
fn select(shown: &Pending, picks: &[&str]) -> Selection {
    let mut selection = Selection::new();
    for change in &shown.changes {
        let is_whole = picks.contains(&change.path().to_str().unwrap());
        let (old, new) = change.content.as_ref().map(|it| it.lines()).unwrap_or_default();
        let [removed, added] = [old, new].map(|lines| {
            let is_named = |line: &[u8]| picks.iter().any(|it| it.as_bytes() == line.trim_ascii());
            lines.into_iter().map(|line| is_whole || is_named(line)).collect()
        });
        let lines = lectern_text::diff::Picked { removed, added };
        for Part { key, kind, .. } in &change.parts {
            let flags = kind.flags(&lines, is_whole || picks.contains(&&*format!("{kind:?}")));
            selection.extend(flags.contains(&true).then(|| (key.clone(), flags)));
        }
    }
    selection
}

#[test]
fn what_was_staged_stays_staged_and_out_of_the_commit() {
    let project = Project::with(&[("a", "1\n"), ("b", "b\n"), ("gone", "gone\n")]);
    project.put("a", "1\nstaged\n");
    project.put("b", "B\n");
    project.put("new", "new\n");
    project.put("intended", "intended\n");
    project.run("add a b new");
    project.run("add --intent-to-add intended");
    project.run("rm --quiet gone");
    project.put("a", "1\nstaged\nagent\nloose\n");
    assert_eq!(project.read().changes[0].parts[0].staged, [true, false, false]);

    project.commit(&["agent"]);
    assert_eq!(project.run("show --format=%B --name-only"), "Change it\n\n#1 stays\n\n\na\n");
    assert_eq!(project.run("show HEAD:a"), "1\nagent\n");
    assert_eq!(project.run("show :a"), "1\nstaged\nagent\n");
    assert_eq!(project.run("status --short"), "MM a\nM  b\nD  gone\n A intended\nA  new\n");
}

#[test]
fn a_staged_file_that_a_hook_formats_is_left_clean() {
    let project = Project::with(&[("a", "1\n")]);
    project.put("a", "1\nagent\n");
    project.run("add a");
    project.hook("pre-commit", "printf '1\\nAGENT\\n' > a && git add a");
    project.commit(&["agent"]);
    assert_eq!(project.run("show HEAD:a"), "1\nAGENT\n");
    assert_eq!(project.run("status --short"), "");
}

#[test]
fn a_selected_hunk_that_changed_is_refused_and_another_is_left_out() {
    let project = Project::with(&[("a", "1\n2\n3\n4\n5\n")]);
    project.put("a", "1\n2\n3\n4\nfive\n");
    let shown = project.read();
    project.put("a", "1\n2\n3\n4\nFIVE\n");
    let refusal = project.try_commit(&shown, select(&shown, &["a"])).unwrap_err();
    assert!(refusal.to_string().starts_with("a has changed since it was shown"), "{refusal}");

    project.put("a", "unseen\n1\n2\n3\n4\nfive\n");
    project.try_commit(&shown, select(&shown, &["a"])).unwrap().unwrap();
    assert_eq!(project.run("show HEAD:a"), "1\n2\n3\n4\nfive\n");
    let refusal = project.try_commit(&shown, select(&shown, &["a"])).unwrap_err();
    assert!(refusal.to_string().starts_with("The branch has moved"), "{refusal}");
}

#[test]
fn hooks_see_the_selection_and_can_refuse_it_add_to_it_or_be_cancelled() {
    let project = Project::with(&[("a", "1\n")]);
    project.put("a", "1\nyes\nno\n");
    let attempt = || {
        let shown = project.read();
        project.try_commit(&shown, select(&shown, &["yes"]))
    };
    project.hook("pre-commit", "git show :a > .git/seen; exit 1");
    assert!(attempt().unwrap().is_none());
    assert_eq!(fs::read_to_string(project.path(".git/seen")).unwrap(), "1\nyes\n");
    project.hook("pre-commit", "touch .git/cancel; sleep 600");
    assert_eq!(attempt().unwrap_err(), GitError::Cancelled);
    assert_eq!(project.run("status --short") + &project.run("log --format=%s"), " M a\nEarlier\n");

    fs::remove_file(project.path(".git/cancel")).unwrap();
    project.hook("pre-commit", "echo made > made; git add made");
    project.hook("post-commit", "touch .git/cancel; sleep 600");
    assert!(attempt().unwrap().is_some());
    assert_eq!(project.run("show --format= --name-only"), "a\nmade\n");
    assert_eq!(project.run("status --short"), " M a\n");
}

#[test]
fn the_last_commit_is_amended_and_undone_until_it_is_pushed() {
    let project = Project::unborn();
    project.put("a", "1\n2\n");
    assert!(project.read().undo_last().unwrap_err().to_string().contains("no commit yet"));
    project.commit(&["1"]);
    assert_eq!(project.run("show HEAD:a"), "1\n");
    let amend = Commit { selection: Selection::new(), message: "Better".into(), amend: true };
    project.read().commit(&amend, OPEN, &Until(project.path("never"))).unwrap().unwrap();
    project.commit(&["2"]);
    assert_eq!(project.git.recent_subjects(5).unwrap(), ["Change it", "Better"]);

    project.run("update-ref refs/remotes/origin/main HEAD");
    assert!(project.read().undo_last().unwrap_err().to_string().contains("on origin/main"));
    project.run("update-ref -d refs/remotes/origin/main");
    project.read().undo_last().unwrap();
    assert_eq!(project.run("status --short") + &project.run("log --format=%s"), "M  a\nBetter\n");
    project.read().undo_last().unwrap();
    assert_eq!((project.read().base.last, project.run("show :a")), (None, "1\n2\n".into()));
}
