//! What is cut off goes on, and takes effect once.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use lectern_config::Home;
use lectern_model::{
    Code, CommentedLines, Content, Draft, Part, RowText, TerminalOutput, TerminalSize, Update,
};
use lectern_tests::*;
use lectern_workbench::{Connection, EngineCommand};
use serde_json::json;

use super::{FarWindow, Network};
use crate::client::Client;

fn draft(text: &str) -> Draft {
    Draft { text: text.into(), ..Draft::default() }
}

/// The latest answer, as its pages and deltas add up.
fn streamed(window: &FarWindow) -> String {
    let mut text = String::new();
    window.parts(|part| {
        let rows = match part {
            Part::Row(_, row) => std::slice::from_ref(row),
            Part::Page(_, page) => &page.rows,
            Part::Update(_) => &[],
        };
        for row in rows.iter().filter(|row| row.block.content == Content::Assistant) {
            match &row.text {
                RowText::Markdown(all) => text.clone_from(all),
                RowText::MoreMarkdown(more) => text.push_str(more),
                _ => {}
            }
        }
        None::<()>
    });
    text
}

/// With an engine of its own process, which stays for as long as the connection does.
async fn start_engine(scratch: &Scratch) -> Connection {
    let mut args = Vec::from_iter(scratch.env().iter().map(|(name, it)| format!("{name}={it}")));
    args.extend([built("lectern-host").display().to_string(), "run-engine".into()]);
    let home = Home::within(&scratch.lectern_home());
    EngineCommand("env".into(), args).connect(&home).await.unwrap().0
}

/// The messages in a session's transcript.
async fn messages(engine: &Connection, session: SessionId) -> Vec<String> {
    let (mut texts, mut before) = (Vec::new(), None);
    while let Some(message) = engine.message_before(session, before).await.unwrap() {
        before = Some(message.block);
        texts.insert(0, message.text);
    }
    texts
}

#[tokio::test]
async fn cuts_at_any_byte_lose_and_double_no_call_and_no_character() {
    let (scratch, network, end) = (Scratch::new(), Arc::<Network>::default(), Gate::new());
    scratch.keep_local();
    let text = String::from_iter((0..1000).map(|n| format!("w{n} ")));
    scratch.model.on("stream", [say_paced_until(&text, 100, &end, "end")]);
    let (home, session) = Client::open(&scratch, &scratch.repository("app")).await;
    let far = FarWindow::open(&scratch, &network, session).await;
    far.until_page(1).await;

    network.lifespan.store(12_000, SeqCst);
    far.link.send(session, "stream".into()).await.unwrap();
    let lines = json!({"path": "README.md", "startLine": 1, "endLine": 1, "removed": false});
    let lines: CommentedLines = serde_json::from_value(lines).unwrap();
    let mut count = 0;
    while network.dials.load(SeqCst) < 40 {
        far.until_online(true).await;
        match far.link.add_line_comment(session, lines.clone(), count.to_string()).await {
            Ok(comments) => {
                count += 1;
                assert_eq!(comments.len(), count);
            }
            Err(error) => assert!(error.message.contains("is not connected"), "{error}"),
        }
    }
    network.lifespan.store(0, SeqCst);
    eventually("the stream", async || streamed(&far) == text).await;

    // Catching up costs the three letters that were missed, and not the answer so far.
    network.take_down();
    far.until_online(false).await;
    let before = network.from_engine.lock().unwrap().len();
    assert_eq!(far.link.line_comments(session).await.unwrap_err().code, Code::Offline);
    end.open();
    home.until_idle(session).await;
    network.mend();
    eventually("the end", async || streamed(&far) == format!("{text}end")).await;
    let caught_up = network.from_engine.lock().unwrap().split_off(before);
    assert!(!String::from_utf8_lossy(&caught_up).contains("w500 "));
    assert_eq!((far.beginnings(), home.line_comments(session).await.unwrap().len()), (1, count));
}

#[tokio::test]
async fn a_window_that_begins_afresh_is_sent_only_the_end_of_a_long_session() {
    let (scratch, network, session) = (Scratch::new(), Arc::<Network>::default(), SessionId(1));
    // Its answers alone are 600 KB.
    scratch.store_sessions(&[2000]);
    let home = Client::start(&scratch).await;
    home.until_shown(session).await;
    home.turn(session, "hello").await;
    let far = FarWindow::open(&scratch, &network, session).await;
    eventually("the last answer", async || streamed(&far) == "echo: hello").await;
    let bytes = network.from_engine.lock().unwrap().len();
    assert!(bytes < 40_000, "{bytes}");
}

#[tokio::test]
async fn a_message_goes_once_whether_the_engine_or_the_window_ends_before_its_answer() {
    let (scratch, network) = (Scratch::new(), Arc::<Network>::default());
    let engine = start_engine(&scratch).await;
    let folder = scratch.workspace("app").display().to_string();
    let session = engine.new_session(engine.add_workspace(folder).await.unwrap()).await.unwrap();
    let far = FarWindow::open(&scratch, &network, session).await;
    far.until_page(1).await;

    // Both arrive, and the engine is killed before either answer does.
    network.is_deaf.store(true, SeqCst);
    let rename = far.link.rename_session(session, "Renamed".into());
    let restart = async {
        assert!(far.link.send_draft(session, draft("one"), false, false).await.unwrap().is_empty());
        scratch.model.request("one").await;
        let unsent = far.link.unsent().borrow().clone();
        assert!(far.link.take_back(&unsent[0].key).await.unwrap_err().message.contains("already"));
        let killed = scratch.engine().unwrap();
        network.take_down();
        kill(killed);
        eventually("the engine's end", async || !is_running(killed)).await;
        // Until then it holds the thread.
        eventually("its Codex to end", async || scratch.processes("app-server").is_empty()).await;
        let engine = start_engine(&scratch).await;
        network.mend();
        engine
    };
    let (renamed, engine) = tokio::join!(rename, restart);
    assert!(renamed.unwrap_err().message.contains("may or may not be done"));
    eventually("the outbox", async || far.link.unsent().borrow().is_empty()).await;
    far.until_page(2).await;
    assert_eq!((far.beginnings(), messages(&engine, session).await), (2, vec!["one".into()]));

    // One arrives unanswered, others are written offline, and then the window goes.
    network.is_deaf.store(true, SeqCst);
    far.link.send(session, "two".into()).await.unwrap();
    scratch.model.request("two").await;
    network.take_down();
    far.until_online(false).await;
    for text in ["three", "see @missing.rs", "taken back"] {
        assert!(far.link.send_draft(session, draft(text), false, false).await.unwrap().is_empty());
    }
    far.link.save_draft(session, draft("half a")).await.unwrap();
    far.link.save_draft(session, draft("half a thought")).await.unwrap();
    far.link.leave().await.unwrap();

    let far = FarWindow::open(&scratch, &network, session).await;
    assert_eq!(far.link.draft(session).await, Ok(draft("half a thought")));
    let unsent = far.link.unsent().borrow().clone();
    assert!(unsent.iter().map(|it| &it.text).eq(["two", "three", "see @missing.rs", "taken back"]));
    assert_eq!(far.link.take_back(&unsent[3].key).await, Ok(draft("taken back")));
    network.mend();
    let refused = eventually("the refusal", async || {
        far.link.unsent().borrow().first().filter(|it| it.failure.is_some()).cloned()
    });
    assert_eq!(far.link.take_back(&refused.await.key).await, Ok(draft("see @missing.rs")));
    scratch.model.request("three").await;
    assert_eq!(messages(&engine, session).await, ["one", "two", "three"]);
    let outbox = scratch.root().join("outbox");
    eventually("only the store's name", async || outbox.read_dir().unwrap().count() == 1).await;
    assert_eq!(engine.draft(session).await, Ok(draft("half a thought")));

    // Another store has a session of the same number, which must not get it.
    network.take_down();
    far.until_online(false).await;
    far.link.send(session, "astray".into()).await.unwrap();
    far.link.leave().await.unwrap();
    std::fs::remove_file(Home::within(&scratch.lectern_home()).store().join("name")).unwrap();
    network.mend();
    let far = FarWindow::open(&scratch, &network, session).await;
    let failure = async || far.link.unsent().borrow()[0].failure.clone();
    assert!(eventually("the refusal", failure).await.contains("set up afresh"));
    assert_eq!(messages(&engine, session).await, ["one", "two", "three"]);
}

#[tokio::test]
async fn a_remote_window_has_its_own_tabs_and_leaves_the_hosts_window_alone() {
    let (scratch, network) = (Scratch::new(), Arc::<Network>::default());
    scratch.keep_local();
    let (home, first) = Client::open(&scratch, &scratch.workspace("app")).await;
    home.turn(first, "hello").await;
    let second = home.open_folder(scratch.workspace("other")).await.unwrap();
    let far = FarWindow::open(&scratch, &network, first).await;
    far.until_page(1).await;
    let pages = far.parts(|it| if let Part::Page(session, _) = it { Some(*session) } else { None });
    assert_eq!(pages, [first]);

    // While it is cut off it reads nothing, and it is told afterwards.
    network.take_down();
    far.until_online(false).await;
    home.send(first, "again".into()).await.unwrap();
    home.until_session(first, |session| session.unread).await;
    network.mend();
    home.until_session(first, |session| !session.unread).await;
    let notified = |it: &Part| matches!(it, Part::Update(Update::Notify { .. })).then_some(());
    eventually("the notification", async || far.parts(notified).len() == 1).await;
    let laid_out = |it: &Part| matches!(it, Part::Update(Update::Layout { .. })).then_some(());
    assert!(far.parts(laid_out).is_empty());

    // Keys do not wait for each other, and keep their order.
    let terminal = far.link.open_terminal(first, TerminalSize::default()).await.unwrap();
    for key in "echo $((6 * 7))-abcdefghijklmnopqrstuvwxyz\r".bytes() {
        far.link.write_terminal(terminal, vec![key]).await.unwrap();
    }
    let (mut printed, mut from) = (String::new(), 0.0);
    eventually("the echo", async || {
        let read = far.link.read_terminal(terminal, from, 0).await.unwrap();
        let TerminalOutput::Text { text, next } = read else { panic!("{read:?} after {printed}") };
        printed.push_str(&text);
        from = next;
        printed.contains("42-abcdefghijklmnopqrstuvwxyz")
    })
    .await;

    home.quit().await.unwrap();
    let next = Connection::open(&Home::within(&scratch.lectern_home())).await.unwrap().unwrap().0;
    assert_eq!(next.has_window().await, Ok(false));
    let layout = next.claim_window().await.unwrap().unwrap();
    assert_eq!((layout.tabs, layout.active), (vec![first, second], Some(second)));
}
