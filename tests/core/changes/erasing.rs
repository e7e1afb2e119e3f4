//! What deleting a session leaves on disk.

use std::path::PathBuf;

use lectern_model::{ForkPoint, UndoTarget};
use lectern_tests::*;

use super::{Project, files_holding};

#[tokio::test]
async fn a_deleted_session_is_erased_but_for_the_turns_that_its_fork_shares() {
    let mut project = Project::new(&[("shared", "at first\n")]).await;
    let block = project.turn([command("echo in the fork > shared"), say("Done.")]).await.unwrap();
    let original = project.session;
    let (answer, _) = project.client.block("assistant", lectern_model::BlockState::Done).await;
    let fork = project.client.fork(original, ForkPoint::After { block: answer.id }).await.unwrap();
    project.client.switch_to(original).await;
    project.turn([command("echo kangaroo > secret"), say("It is a platypus.")]).await.unwrap();
    std::fs::remove_file(project.root.join("secret")).unwrap();
    project = project.restart().await;
    let data = project.scratch.lectern_home().join("data");
    assert!(!files_holding(&data.join("snapshots"), "kangaroo").is_empty());
    assert!(!files_holding(&data.join("store/db"), "platypus").is_empty());

    project.client.delete_session(original).await.unwrap();
    project.client.quit().await.unwrap();
    for text in ["kangaroo", "platypus"] {
        assert_eq!(files_holding(&data, text), [] as [PathBuf; 0]);
    }

    project.client = crate::client::Client::start(&project.scratch).await;
    project.session = fork;
    project.client.switch_to(fork).await;
    assert_eq!(project.undo(UndoTarget::Block { block }).await.files, ["shared"]);
    assert_eq!(project.read("shared").unwrap(), "at first\n");
}
