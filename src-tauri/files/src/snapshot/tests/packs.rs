//! A root of so many files that its objects are packed.

use super::*;

/// A thousand small files with CRLF, each different, in ten folders.
const MANY: &str = r"for d in $(seq 0 9); do mkdir -p many/$d
    for f in $(seq 0 99); do printf 'file %s of %s\r\n' $f $d > many/$d/$f; done; done";

impl Project {
    fn stored(&self, kind: &str) -> Files {
        let mut stored = files(&self.store.objects.folder.join(kind));
        stored.retain(|path, _| path.is_file());
        stored
    }

    /// Once no file would be read again only for being so new.
    fn take_settled(&self) {
        let last = self.root.join("many/9/99");
        while tree::Stamp::before_reading(&last.metadata().unwrap()).racy {}
        self.store.take(&self.root).unwrap();
    }
}

#[test]
fn many_files_take_few_in_the_store_and_come_back_exactly() {
    let large = "head -c 70000 /dev/urandom > large";
    // These fill more than one pack.
    let wide = "for f in $(seq 70); do printf %64000s $f > wide$f; done";
    let mut project =
        Project::new(&format!("{large}; {wide}; : > empty; ln -s large link; {MANY}"));
    let before = project.files();
    project.take_settled();
    assert_eq!([project.stored("packs").len(), project.stored("objects").len()], [2, 1]);

    let span = project.turn("rm -r ./*; echo new > made");
    let after = project.files();
    project.reopen();
    let (redo, _) = project.undo(&span);
    assert_eq!(project.files(), before);
    project.reopen();
    project.undo(&redo);
    assert_eq!(project.files(), after);
}

#[test]
fn what_is_denied_erased_or_pruned_leaves_its_pack_and_the_rest_stays() {
    let limits = SnapshotLimits { store_bytes: 1, ..Default::default() };
    let secrets = "echo secret1 > key; echo secret2 > a; echo secret3 > b";
    let mut project = Project::with_limits(&format!("{secrets}; {MANY}"), limits);
    let held = |project: &Project| [1, 2, 3].map(|n| project.store_holds(&format!("secret{n}")));
    let span = project.turn("rm a");
    assert_eq!(held(&project), [true; 3]);

    project.store.deny(&project.root, &[project.root.join("key").display().to_string()]).unwrap();
    assert_eq!(held(&project), [false, true, true]);
    project.store.keep_only([span.after].into(), false).unwrap();
    assert_eq!(held(&project), [false, false, true]);
    project.turn("rm b");
    let before = project.files();
    let span = project.turn("rm -r many");
    project.store.prune().unwrap();
    assert_eq!(held(&project), [false; 3]);

    project.reopen();
    project.undo(&span);
    assert_eq!(project.files(), before);
}

#[test]
fn a_damaged_or_short_pack_is_never_restored_from_and_is_captured_again() {
    let mut project = Project::new(MANY);
    let before = project.files();
    project.take_settled();
    let span = project.turn("mv many/7/7 ..");
    let (pack, (_, mut bytes)) = project.stored("packs").pop_first().unwrap();
    let at = bytes.windows(11).position(|it| it == b"file 7 of 7").unwrap();
    bytes[at] = b'F';
    fs::write(&pack, &bytes).unwrap();
    let plan = project.store.plan_undo(&span).unwrap();
    assert!(matches!(project.store.apply(&plan, &plan.selected()), Err(SnapshotError::Gone)));
    project.run("mv ../7 many/7");
    project.undo(&project.turn("rm many/7/7 many/7/8"));
    assert_eq!(project.files(), before);

    let (pack, (_, bytes)) = project.stored("packs").pop_first().unwrap();
    fs::write(&pack, &bytes[..bytes.len() - 1]).unwrap();
    project.reopen();
    assert!(!pack.exists());
    project.undo(&project.turn("rm -r many"));
    assert_eq!(project.files(), before);
}

/// The fixture has two turns in a root of [`MANY`]. The first's old files are packed, and the
/// second's are loose.
#[test]
fn turns_that_an_earlier_release_stored_are_undone() {
    let mut project = Project::new(MANY);
    let at_first = project.files();
    project.run("rm many/7/7; echo one > made");
    let between = project.files();
    project.run("echo two > made");
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/snapshots-1.tar.gz");
    project.run(&format!("cd ..; rm -r data; tar -xzf {}", shell_words::quote(fixture)));
    project.reopen();

    let ids = project.store.objects.ids().unwrap();
    for (turn, expected) in [(&ids[2..], between), (&ids[..2], at_first)] {
        let spans = [Span::between(turn[0], turn[1])];
        let plan = project.store.plan_undo_all(&project.root, &spans).unwrap();
        project.store.apply(&plan, &plan.selected()).unwrap();
        assert_eq!(project.files(), expected);
    }
}
