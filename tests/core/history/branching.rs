//! Forks and edits, by the history that the model receives.

use lectern_model::BlockState::Done;
use lectern_model::{Cancellable, Code, ForkPoint, UndoTarget};
use lectern_tests::*;

use crate::client::Client;

#[tokio::test]
async fn a_fork_has_the_turns_up_to_its_own_and_the_original_goes_on() {
    let scratch = Scratch::new();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "one").await;
    let (answer, _) = client.block("assistant", Done).await;
    client.turn(session, "two").await;

    let fork = client.fork(session, ForkPoint::After { block: answer.id }).await.unwrap();
    client.until_shown(fork).await;
    client.turn(fork, "instead").await;
    let request = scratch.model.request("instead").await;
    assert_eq!(request.messages("user"), ["one", "instead"]);
    assert_eq!(request.messages("assistant"), ["echo: one"]);

    let client = client.restart(&scratch).await;
    client.turn(fork, "on").await;
    client.until_said(&["one", "echo: one", "instead", "echo: instead", "on", "echo: on"]).await;
    client.switch_to(session).await;
    client.turn(session, "three").await;
    assert_eq!(scratch.model.request("three").await.messages("user"), ["one", "two", "three"]);
    assert_eq!(client.listed_titles().await, [""; 0]);
}

#[tokio::test]
async fn an_edit_drops_the_later_turns_and_can_undo_their_files() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    let mut messages = Vec::new();
    for name in ["one", "two", "three"] {
        scratch.model.on(name, [add_file(name, "made\n")]);
        client.turn(session, name).await;
        messages.push(client.block("user", Done).await.0.id);
    }

    let point = ForkPoint::Before { block: messages[1] };
    let plan = client.plan_fork(session, point).await.unwrap();
    assert_eq!((plan.message.unwrap().text.as_str(), plan.changing_turns), ("two", 2));
    let target = UndoTarget::TurnsAfter { block: plan.last_kept };
    let undo = client.preview_undo(session, target).await.unwrap();
    client.confirm_undo(undo.id, undo.files.into_iter().map(|it| it.path).collect()).await.unwrap();
    let fork = client.fork(session, point).await.unwrap();
    client.until_shown(fork).await;
    client.turn(fork, "edited").await;
    assert_eq!(scratch.model.request("edited").await.messages("user"), ["one", "edited"]);
    assert_eq!(["one", "two", "three"].map(|it| folder.join(it).exists()), [true, false, false]);

    let inherited =
        client.preview_undo(fork, UndoTarget::TurnsAfter { block: BlockId(0) }).await.unwrap();
    assert_eq!(inherited.files[0].path, "one");
}

#[tokio::test]
async fn the_old_version_can_only_start_over() {
    let scratch = Scratch::with(Version::Legacy);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "one").await;
    let refusal = client.plan_fork(session, ForkPoint::End).await.unwrap_err();
    assert!(refusal.message.contains("cannot fork"), "{refusal}");
    let fork = client.fork(session, ForkPoint::BeforeLastMessage).await.unwrap();
    client.until_shown(fork).await;
    client.turn(fork, "edited").await;
    assert_eq!(scratch.model.request("edited").await.messages("user"), ["edited"]);
}

#[tokio::test]
async fn a_fork_that_is_cancelled_while_codex_makes_it_leaves_no_session_and_no_listed_thread() {
    let scratch = Scratch::new();
    let held = scratch.root().join("held");
    let script = r#"while IFS= read -r line; do
        case $line in *thread/fork*) touch "$0"; while test -e "$0"; do sleep 0.1; done;; esac
        printf '%s\n' "$line"
    done | "$1" app-server"#;
    let args = ["-c", script, held.to_str().unwrap(), &scratch.version.command()];
    scratch.set("backend_command", "sh").set("backend_args", args);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "one").await;
    let cancel = async {
        eventually("the request to fork", async || held.exists()).await;
        client.cancel(Cancellable::Fork { session }).await.unwrap();
        std::fs::remove_file(&held).unwrap();
    };
    let (forked, ()) = tokio::join!(client.fork(session, ForkPoint::End), cancel);
    assert_eq!(forked.unwrap_err().code, Code::Cancelled);
    assert_eq!(client.sessions_of(client.workspace()).await.unwrap(), [session]);
    assert!(client.list_threads(client.workspace(), None).await.unwrap().threads.is_empty());
    client.turn(session, "two").await;
}
