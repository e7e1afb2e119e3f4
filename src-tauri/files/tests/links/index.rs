//! The index follows the disk, and serves suggestions and the tree.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use lectern_files::LinkErrorCode;
use lectern_files::index::{DiskChanges, Index, children};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{PATIENCE, Workspace, eventually};

/// An index whose watches are in place.
fn watched(workspace: &Workspace) -> (Index, Receiver<DiskChanges>) {
    let (index, (sender, changes)) = (Index::new(workspace.root.clone()), mpsc::channel());
    index.subscribe(move |change| sender.send(change.clone()).is_ok());
    assert!(changes.recv_timeout(PATIENCE).unwrap().everything);
    (index, changes)
}

#[track_caller]
fn settles(index: &Index, name: &str, expected: &[&str]) {
    eventually(&format!("{name} is at {expected:?}"), || {
        let mut found = index.search(name, Instant::now()).unwrap();
        found.sort();
        found.iter().eq(expected.iter().map(Path::new))
    });
}

/// Every path reported up to and with `last`.
fn reported_until(changes: &Receiver<DiskChanges>, last: &str) -> Vec<String> {
    let mut paths = Vec::new();
    while !paths.iter().any(|path| path == last) {
        paths.extend(changes.recv_timeout(PATIENCE).unwrap().paths);
    }
    paths
}

#[test]
fn it_follows_creations_renames_and_removals() {
    let workspace = Workspace::with(&["a/x.rs"]);
    let (index, _changes) = watched(&workspace);
    workspace.write("new/deep/er/x.rs", "");
    settles(&index, "x.rs", &["a/x.rs", "new/deep/er/x.rs"]);
    fs::rename(workspace.path("new"), workspace.path("moved")).unwrap();
    settles(&index, "x.rs", &["a/x.rs", "moved/deep/er/x.rs"]);
    workspace.write("moved/deep/y.rs", "");
    settles(&index, "y.rs", &["moved/deep/y.rs"]);

    fs::remove_dir_all(workspace.path("a")).unwrap();
    workspace.write("a/z.rs", "");
    settles(&index, "z.rs", &["a/z.rs"]);
    fs::remove_file(workspace.path("a/z.rs")).unwrap();
    workspace.write("a/z.rs/x.rs", "");
    fs::remove_dir_all(workspace.path("moved")).unwrap();
    settles(&index, "x.rs", &["a/z.rs/x.rs"]);
    settles(&index, "z.rs", &["a/z.rs"]);
    eventually("three entries are left", || index.status().entries == 3);
}

#[test]
fn it_follows_changes_to_what_is_ignored() {
    let workspace = Workspace::with(&["a/gen/x.rs", "a/x.rs"]);
    let (index, _changes) = watched(&workspace);
    workspace.write(".gitignore", "/a/gen\n");
    settles(&index, "x.rs", &["a/x.rs"]);
    workspace.write(".gitignore", "");
    settles(&index, "x.rs", &["a/gen/x.rs", "a/x.rs"]);
}

#[test]
fn ignore_files_above_the_root_count_only_within_its_repository() {
    let workspace = Workspace::with(&["a/x.rs"]);
    workspace.write("../.gitignore", "x.rs\n");
    let is_found = || !watched(&workspace).0.search("x.rs", Instant::now()).unwrap().is_empty();
    assert!(is_found());
    fs::create_dir(workspace.path("../.git")).unwrap();
    assert!(is_found());
    workspace.write("../.git/HEAD", "");
    assert!(!is_found());
    workspace.write(".git/HEAD", "");
    assert!(is_found());
}

#[test]
fn ignored_trees_are_silent_until_followed() {
    let workspace = Workspace::with(&["target/a.log", ".git/HEAD", "src/a.rs"]);
    workspace.write(".gitignore", "target\n");
    let (index, changes) = watched(&workspace);
    for name in ["target/a.log", ".git/HEAD", "src/a.rs"] {
        workspace.write(name, "new");
    }
    assert_eq!(reported_until(&changes, "src/a.rs"), ["src/a.rs"]);

    index.follow(Path::new("target"));
    workspace.write("marker", "");
    reported_until(&changes, "marker");
    workspace.write("target/a.log", "newer");
    reported_until(&changes, "target/a.log");
    settles(&index, "a.log", &[]);
}

#[test]
fn a_burst_is_coalesced() {
    let workspace = Workspace::with(&[]);
    let (index, changes) = watched(&workspace);
    (0..3000).for_each(|n| workspace.write(&format!("d{}/{n}.txt", n % 30), ""));
    eventually("every file is indexed", || index.status().entries == 3030);
    assert!(changes.try_iter().count() < 300);
}

#[test]
fn dropping_the_index_ends_its_thread() {
    let workspace = Workspace::with(&[]);
    let (_, changes) = watched(&workspace);
    assert_eq!(changes.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
}

#[test]
fn suggestions_are_fuzzy_and_put_preferred_files_first() {
    let workspace = Workspace::with(&[
        "src/cart.rs",
        "c/a/r/t.rs",
        "old/cart_v1.rs",
        ".github/ci.yml",
        ".git/ci",
        "out/lib/a.js",
        "out/b.js",
    ]);
    workspace.write(".gitignore", "out\n");
    let (index, _changes) = watched(&workspace);
    let suggest = |query, preferred: &[&str], limit| {
        let preferred = Vec::from_iter(preferred.iter().map(|path| path.to_string()));
        Vec::from_iter(index.suggest(query, &preferred, limit).files.into_iter().map(|it| it.path))
    };
    assert_eq!(suggest("Cart", &[], 9), ["src/cart.rs", "old/cart_v1.rs", "c/a/r/t.rs"]);
    assert_eq!(suggest("cart", &["gone/cart.rs", "c/a/r/t.rs"], 2), ["c/a/r/t.rs", "src/cart.rs"]);
    assert_eq!(suggest("", &["src/cart.rs"], 2), ["src/cart.rs", ".gitignore"]);
    assert_eq!(suggest("ci", &[".git/ci"], 9), [".github/ci.yml"]);
    assert_eq!(suggest(".git/", &[], 9), [".github/ci.yml"]);
    assert_eq!(suggest("b.js", &[], 9), [""; 0]);
    assert_eq!(suggest("out/", &[], 9), ["out/lib", "out/b.js"]);
    assert_eq!(suggest("out/lib/a", &[], 9), ["out/lib/a.js"]);
    assert_eq!(suggest("../", &[], 9), [""; 0]);
}

fn suggested(index: &Index, query: &str) -> Vec<String> {
    assert!(index.wait_until_ready(Instant::now() + PATIENCE));
    Vec::from_iter(index.suggest(query, &[], 50).files.into_iter().map(|it| it.path))
}

#[test]
fn suggestions_do_not_depend_on_what_was_typed_before() {
    let workspace = Workspace::with(&["a b.rs", "a\\b.rs", "b/a.rs", "café.md", "cafe.rs", "É/c"]);
    let index = Index::unwatched(workspace.root.clone());
    for text in ["a\\ b.r", "b a.rs", "cafe\u{301}.", "café", "CAFE.m", "é/c", "./b/a"] {
        let typed = Vec::from_iter(text.char_indices().map(|(at, c)| &text[..at + c.len_utf8()]));
        assert_ne!(suggested(&index, text), [""; 0], "{text}");
        for query in typed.iter().chain(typed.iter().rev()) {
            let fresh = Index::unwatched(workspace.root.clone());
            assert_eq!(suggested(&index, query), suggested(&fresh, query), "{query}");
        }
    }
}

#[test]
fn a_short_list_of_suggestions_is_the_start_of_a_long_one() {
    let names = ["cart", "Cart.rs", "cart_v1.rs", "my cart.rs", "myCart.rs", "c.a.r.t", "çart.rs"];
    let workspace = Workspace::with(&[]);
    for folder in ["a", "b", "cart", "src/deep"] {
        names.iter().for_each(|name| workspace.write(&format!("{folder}/{name}"), ""));
    }
    let index = Index::unwatched(workspace.root.clone());
    for query in ["", "c", "cart", "CART.", ".rs", "rs cart", "b/c", "ç", "crt"] {
        let all = suggested(&index, query);
        for limit in 0..all.len() {
            let few = index.suggest(query, &[], limit).files;
            assert!(few.iter().map(|it| &it.path).eq(&all[..limit]), "{query}: {few:?}");
        }
    }
    assert!(suggested(&index, "cart.rs").contains(&"a/çart.rs".to_owned()));
}

#[test]
fn a_file_that_appears_between_two_keys_is_suggested() {
    let workspace = Workspace::with(&["old.rs"]);
    let (index, _changes) = watched(&workspace);
    assert_eq!(suggested(&index, "ne"), [""; 0]);
    fs::rename(workspace.path("old.rs"), workspace.path("new.rs")).unwrap();
    settles(&index, "new.rs", &["new.rs"]);
    assert_eq!(suggested(&index, "new"), ["new.rs"]);
}

#[test]
fn every_file_is_suggested_where_threads_share_the_work() {
    const FILES: usize = 10_500;
    let workspace = Workspace::with(&[]);
    (0..FILES).for_each(|n| workspace.write(&format!("d{}/{n}.{}", n % 7, ["ab", "c"][n % 2]), ""));
    let index = Index::unwatched(workspace.root.clone());
    assert!(index.wait_until_ready(Instant::now() + PATIENCE));
    let counts = [".", ".a", ".ab"].map(|query| index.suggest(query, &[], FILES).files.len());
    assert_eq!(counts, [FILES, FILES / 2, FILES / 2]);
}

#[test]
fn children_put_folders_first_and_mark_the_ignored() {
    let workspace =
        Workspace::with(&["B.md", "a.md", "src/x.rs", "src/x.log", "out/y", ".git/HEAD"]);
    workspace.write(".gitignore", "out\n/src/*.log\n");
    workspace.symlink("via", "src");
    let list = |folder, with_ignored| {
        let entries = children(&workspace.root, Path::new(folder), with_ignored).unwrap();
        Vec::from_iter(entries.iter().map(|it| it.path.clone() + ["", "!"][it.is_ignored as usize]))
    };
    assert_eq!(list("", false), ["src", "via", ".gitignore", "a.md", "B.md"]);
    assert_eq!(list("src", true), ["src/x.log!", "src/x.rs"]);
    assert_eq!(list("via", false), ["via/x.rs"]);
    assert_eq!(list("out", true), ["out/y!"]);
    let outside = children(&workspace.root, Path::new(".."), true);
    assert_eq!(outside.unwrap_err().code, LinkErrorCode::OutOfRoot);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn it_agrees_with_a_fresh_walk_after_any_edits(
        bursts in prop::collection::vec(
            prop::collection::vec((0..5, "[abc](/[abc]){0,2}", "[abc](/[abc])?"), 1..12),
            6,
        ),
    ) {
        let workspace = Workspace::with(&["a/b/c", "b/a/a"]);
        let (index, _changes) = watched(&workspace);
        for burst in bursts {
            for (kind, name, other) in burst {
                let path = workspace.path(&name);
                // Many edits do not fit the tree as it stands, and fail.
                let _ = match kind {
                    0 => fs::create_dir_all(path),
                    1 => fs::write(path, ""),
                    2 => fs::rename(path, workspace.path(&other)),
                    3 => fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path)),
                    _ => fs::write(path.with_file_name(".gitignore"), other),
                };
            }
            let fresh = Index::unwatched(workspace.root.clone());
            for name in ["a", "b", "c"] {
                let mut paths = fresh.search(name, Instant::now() + PATIENCE).unwrap();
                paths.sort();
                settles(&index, name, &Vec::from_iter(paths.iter().map(|it| it.to_str().unwrap())));
            }
        }
    }
}
