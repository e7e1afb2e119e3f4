//! Real files, a real shell and real git.

mod changes;
mod checkouts;
mod denied;
mod faults;
mod history;
mod losses;
mod packs;
mod random;
mod undo;

use std::collections::BTreeMap;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use tempfile::TempDir;

use super::*;

const COMMIT: &str = "git add -A && git commit -qm work";

struct Project {
    home: TempDir,
    root: PathBuf,
    store: Snapshots,
}

impl Snapshots {
    fn plan_undo(&self, span: &Span) -> Result<UndoPlan> {
        self.plan_undo_all(&self.objects.snapshot(span.before)?.root, std::slice::from_ref(span))
    }
}

impl Project {
    fn new(script: &str) -> Self {
        Self::with_limits(script, SnapshotLimits::default())
    }

    fn with_limits(script: &str, limits: SnapshotLimits) -> Self {
        let home = TempDir::new().unwrap();
        let root = home.path().join("root");
        fs::create_dir(&root).unwrap();
        let store = Snapshots::open(&home.path().join("data"), limits).unwrap();
        let project = Self { home, root, store };
        project.run(script);
        project
    }

    fn in_git(script: &str) -> Self {
        Self::new(&format!("git init -q\n{script}\n{COMMIT}"))
    }

    fn reopen(&mut self) {
        self.store = Snapshots::open(&self.home.path().join("data"), self.store.limits).unwrap();
    }

    fn run(&self, script: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-ec", &format!("umask 022\n{script}")]).current_dir(&self.root);
        shell.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            shell.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test");
        }
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into()
    }

    fn turn(&self, script: &str) -> Span {
        self.patching_turn(script, &[])
    }

    fn patching_turn(&self, script: &str, patches: &[AppliedPatch]) -> Span {
        let before = self.take_later();
        self.run(script);
        self.store.finish(before, patches).unwrap().span
    }

    /// A snapshot that begins at least one tick of the file clock after the last write.
    fn take_later(&self) -> SnapshotId {
        let now = self.store.objects.clock().unwrap();
        while self.store.objects.clock().unwrap() == now {}
        self.store.take(&self.root).unwrap()
    }

    fn changes(&self, span: &Span) -> Vec<String> {
        show(&self.store.compare(span).unwrap())
    }

    /// Undoes what starts selected. Also says what was left alone, and why.
    fn undo(&self, span: &Span) -> (Span, Vec<String>) {
        let plan = self.store.plan_undo(span).unwrap();
        let outcome = self.store.apply(&plan, &plan.selected()).unwrap();
        assert_eq!((&outcome.undone, &outcome.untouched[..]), (&plan.selected(), &[][..]));
        (outcome.redo, reasons(&plan.untouched))
    }

    /// Each file of the preview with its action or its risk, then those that are gone.
    fn preview(&self, spans: &[Span]) -> Vec<String> {
        let plan = self.store.plan_undo_all(&self.root, spans).unwrap();
        let files = plan.files.iter().map(|file| {
            assert_eq!(file.selected, file.risk.is_none());
            let risk = file.risk.map(|risk| format!("{} held: {risk:?}", file.path));
            risk.unwrap_or(format!("{} {:?}", file.path, file.action))
        });
        files.chain(reasons(&plan.gone).iter().map(|file| format!("gone: {file}"))).collect()
    }

    fn store_holds(&self, text: &str) -> bool {
        let stored = files(&self.home.path().join("data"));
        stored.values().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(text))
    }

    fn files(&self) -> Files {
        files(&self.root)
    }
}

fn reasons(files: &[UntouchedFile]) -> Vec<String> {
    files.iter().map(|file| format!("{} {:?}", file.path, file.why)).collect()
}

fn show(comparison: &Comparison) -> Vec<String> {
    let row = |file: &ChangedFile| {
        let from = file.renamed_from.as_ref().map_or(String::new(), |from| format!("{from} > "));
        let detail = match (file.not_restorable, file.form) {
            (Some(why), _) => format!("{why:?}"),
            (_, ChangedFileForm::Text) => format!("+{} -{}", file.added, file.removed),
            (_, form) => format!("{form:?}"),
        };
        format!("{:?} {from}{} {detail}", file.kind, file.path)
    };
    comparison.files.iter().map(row).collect()
}

/// Each path's type and mode, and its bytes.
type Files = BTreeMap<PathBuf, (u32, Vec<u8>)>;

/// Everything in a folder but `.git`, read without the code under test.
fn files(folder: &Path) -> Files {
    let mut found = Files::new();
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap()) {
        let (path, metadata) = (entry.path(), entry.metadata().unwrap());
        let mut bytes = Vec::new();
        if entry.file_name() == ".git" {
            continue;
        } else if metadata.is_dir() {
            found.extend(files(&path));
        } else if metadata.is_symlink() {
            bytes = path.read_link().unwrap().into_os_string().into_vec();
        } else if metadata.is_file() {
            bytes = fs::read(&path).unwrap();
        }
        found.insert(path, (metadata.mode(), bytes));
    }
    found
}
