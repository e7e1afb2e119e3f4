//! The list of all that is uncommitted.

use std::fs::File;
use std::time::SystemTime;

use lectern_model::ChangeScope;

use super::*;
use crate::client::Client;

#[tokio::test]
async fn the_uncommitted_changes_are_those_of_git_status() {
    let scratch = Scratch::new();
    let folder = scratch.awkward_repository("app");
    let lib = folder.join(LIB);
    let (client, session) = Client::open(&scratch, &folder).await;
    let listed = async || {
        let files = client.changed_files(session, ChangeScope::Uncommitted).await.unwrap();
        files
            .iter()
            .map(|it| format!("{} +{} -{}", it.path, it.added, it.removed))
            .collect::<Vec<_>>()
    };
    for file in ["assets/words.dat", "vendor/lib/table.dat", "src/main.rs"] {
        File::open(folder.join(file)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    assert_eq!(listed().await, [""; 0]);

    write(folder.join("assets/words.dat"), "alpha\nbeta\ngamma\n");
    write(lib.join("lib.txt"), "one\n");
    write(lib.join("new.txt"), "new\n");
    write(lib.join("inner/README.md"), "committed\n");
    commit_all(&lib.join("inner"), "Inside");
    let all = [
        "assets/words.dat +1 -0",
        "vendor/lib/inner +1 -1",
        "vendor/lib/lib.txt +0 -4",
        "vendor/lib/new.txt +1 -0",
    ];
    assert_eq!(listed().await, all);
    for (ignore, count) in [("untracked", 3), ("dirty", 1)] {
        git(&folder, &["config", "submodule.vendor/lib.ignore", ignore]);
        assert_eq!(listed().await, all[..count]);
    }
}
