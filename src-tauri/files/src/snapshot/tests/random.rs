//! Undo and redo over random trees and edits.

use std::fs::Permissions;
use std::os::unix::fs::{PermissionsExt, symlink};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

#[derive(Debug, Clone)]
enum Edit {
    Write(Vec<u8>),
    Link(&'static str),
    Folder,
    Remove,
    Mode(u32),
    MoveTo(String),
}

/// So few names that edits collide, and files, links and folders take each other's places.
const PATH: &str = "[ab](/[ab]){0,2}";

fn edits() -> impl Strategy<Value = Vec<(String, Edit)>> {
    let edit = prop_oneof![
        4 => vec(select(&b"xy\n\n\r\0\xff"[..]), 0..12).prop_map(Edit::Write),
        1 => select(&["a", "..", "/nowhere"][..]).prop_map(Edit::Link),
        1 => Just(Edit::Folder),
        2 => Just(Edit::Remove),
        2 => select(&[0o700, 0o750, 0o777, 0o4755][..]).prop_map(Edit::Mode),
        2 => PATH.prop_map(Edit::MoveTo),
    ];
    vec((PATH, edit), 0..10)
}

fn clear(path: &Path) {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path).unwrap(),
        Ok(_) => fs::remove_file(path).unwrap(),
        Err(_) => {}
    }
}

/// Makes a real folder of everything above `path`.
fn reach(root: &Path, path: &str) -> PathBuf {
    path.split('/').fold(root.to_owned(), |folder, name| {
        if !folder.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            clear(&folder);
            fs::create_dir(&folder).unwrap();
        }
        folder.join(name)
    })
}

fn perform(root: &Path, edits: &[(String, Edit)]) {
    for (name, edit) in edits {
        let path = reach(root, name);
        let found = path.symlink_metadata().ok();
        match edit {
            Edit::Write(bytes) => {
                if !found.is_some_and(|found| found.is_file()) {
                    clear(&path);
                }
                fs::write(&path, bytes).unwrap();
            }
            Edit::Link(target) => {
                clear(&path);
                symlink(target, &path).unwrap();
            }
            Edit::Folder => _ = reach(root, &format!("{name}/a")),
            Edit::Remove => clear(&path),
            Edit::Mode(mode) if found.as_ref().is_some_and(|found| !found.is_symlink()) => {
                fs::set_permissions(&path, Permissions::from_mode(*mode)).unwrap();
            }
            Edit::MoveTo(to)
                if found.is_some() && !to.starts_with(name) && !name.starts_with(to) =>
            {
                let to = reach(root, to);
                clear(&to);
                fs::rename(&path, to).unwrap();
            }
            Edit::Mode(_) | Edit::MoveTo(_) => {}
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::with_cases(64)
    })]

    #[test]
    fn undo_and_redo_are_exact_and_spare_later_edits(
        start in edits(),
        turn in edits(),
        later in edits(),
    ) {
        let project = Project::in_git("mkdir mine; printf '%s\\n' 1 2 3 > shared");
        let (root, git) = (&project.root, files(&project.root.join(".git")));
        let (mine, shared) = (root.join("mine"), root.join("shared"));
        perform(root, &start);
        let mut before = project.files();
        let snapshot = project.take_later();
        perform(root, &turn);
        fs::write(&shared, "agent\n2\n3\n").unwrap();
        let span = project.store.finish(snapshot, &[]).unwrap().span;

        perform(&mine, &later);
        fs::write(&shared, "agent\n2\nmine").unwrap();
        let after = project.files();
        before.extend(files(&mine));
        before.get_mut(&shared).unwrap().1 = "1\n2\nmine".into();

        let (redo, left) = project.undo(&span);
        prop_assert_eq!((project.files(), left), (before, vec![]));
        let (_, left) = project.undo(&redo);
        prop_assert_eq!((project.files(), left), (after, vec![]));
        prop_assert_eq!(files(&root.join(".git")), git);
    }
}
