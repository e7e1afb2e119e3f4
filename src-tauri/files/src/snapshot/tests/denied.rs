//! The store is no way to read what a profile denies.

use super::*;

const FILES: &str = "echo .env > .gitignore; mkdir -p keys app; echo open > a
    echo secret1 > keys/id; echo secret2 > app/.env; echo secret3 > app/tls.pem";

fn deny(project: &Project, patterns: &[&str]) {
    let patterns = patterns.iter().map(|it| project.root.join(it).to_string_lossy().into_owned());
    project.store.deny(&project.root, &patterns.collect::<Vec<_>>()).unwrap();
}

#[test]
fn what_is_denied_is_named_and_never_copied() {
    let mut project = Project::in_git(FILES);
    project.run("ln -s root ../alias");
    deny(&project, &["../alias/keys", "**/.env", "app/*.pem"]);
    project.reopen();
    let span = project.turn("echo secret4 | tee keys/id app/tls.pem; rm app/.env a");
    let changes = ["Deleted a +0 -1", "Deleted app/.env Ignored", "Modified app/tls.pem Denied"];
    assert_eq!(project.changes(&span), changes);
    let uncommitted = show(&project.store.uncommitted(&project.root).unwrap());
    assert_eq!(uncommitted, [changes[0], changes[2], "Modified keys/id Denied"]);
    assert_eq!(project.undo(&span).1, ["app/tls.pem Denied"]);
    assert!(project.store_holds("open") && !project.store_holds("secret"));

    deny(&project, &[]);
    project.undo(&project.turn("rm -r keys"));
    assert_eq!(project.run("cat keys/id"), "secret4\n");
}

#[test]
fn a_new_denial_erases_earlier_copies_and_spares_the_rest() {
    let project = Project::in_git(&format!("{FILES}; cp a keys/same"));
    let span = project.turn("echo secret4 > app/tls.pem; echo edited > a");
    project.run("echo secret5 > keys/id");
    project.store.uncommitted(&project.root).unwrap();
    assert!((1..=5).all(|n| project.store_holds(&format!("secret{n}"))));

    deny(&project, &["keys", "**/.env", "**/*.pem"]);
    assert!(!project.store_holds("secret"));
    assert_eq!(project.changes(&span), ["Modified a +1 -1", "Modified app/tls.pem Denied"]);
    project.undo(&span);
    assert_eq!(project.run("cat a"), "open\n");
}

#[test]
fn what_one_root_is_denied_stays_out_of_the_snapshots_of_another() {
    let mut project = Project::new("mkdir ../other; echo secret > ../other/a");
    deny(&project, &["../other"]);
    project.root.set_file_name("other");
    deny(&project, &[]);
    assert_eq!(project.changes(&project.turn("rm a")), ["Deleted a Denied"]);
    assert!(!project.store_holds("secret"));
}

#[test]
fn a_denied_folder_around_the_root_costs_no_undo() {
    // The store is outside the first of these folders, and inside the second.
    for around in ["..", "../.."] {
        let mut project =
            Project::new("mkdir -p app/src; echo 1 > app/src/a; echo secret > app/key");
        let outer = project.root.clone();
        project.root.push("app");
        let earlier = project.turn("echo 2 > src/a");
        // Another root may be the first to hear of it.
        let other = project.home.path().join("data");
        project.store.deny(&other, &[project.root.join(around).display().to_string()]).unwrap();
        deny(&project, &[around, "key"]);
        let spans = [earlier, project.turn("echo 3 > src/a; rm key")];
        assert_eq!(project.changes(&spans[0]), ["Modified src/a +1 -1"]);
        assert_eq!(project.preview(&spans), ["src/a Revert", "gone: key Denied"]);
        assert!(!project.store_holds("secret"));

        let denied = crate::denied::DeniedPaths::new([&outer.display().to_string()]);
        let app = real(&project.root).unwrap();
        assert!(denied.cover(&app, &app.with_file_name("sibling")));
    }
}

#[test]
fn a_denied_folder_is_left_out_even_if_the_store_is_in_it() {
    // Another rule may open the store again.
    let home = TempDir::new().unwrap();
    let local = home.path().join("local");
    let store = Snapshots::open(&local.join("data"), SnapshotLimits::default()).unwrap();
    fs::write(local.join("key"), "secret").unwrap();
    store.deny(home.path(), &[local.display().to_string()]).unwrap();
    store.take(home.path()).unwrap();
    assert!(!files(&local.join("data")).values().any(|(_, bytes)| bytes == b"secret"));
}
