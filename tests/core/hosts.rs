//! One window over several engines, each behind a real sshd.

use lectern_model::{
    BlockState, ChangeScope, Code, Draft, ExportFormat, HostId, PageSpan, SearchFilter,
    TerminalSize, UndoTarget,
};
use lectern_tests::*;
use serde_json::{Value, json};

use crate::client::{Client, Seen};

/// A field of the last update of a type.
fn last(seen: &Seen, kind: &str, field: &str) -> Value {
    let update = seen.updates.iter().rfind(|update| update["type"] == kind);
    update.map_or(Value::Null, |update| update[field].clone())
}

async fn until_listed(client: &Client, kind: &str, key: &str, wanted: Value) {
    let listed = |seen: &Seen| {
        let all = last(seen, kind, kind);
        Value::from_iter(all.as_array().into_iter().flatten().map(|it| it[key].clone()))
    };
    client.until(&format!("{kind} {wanted}"), |seen| (listed(seen) == wanted).then_some(())).await;
}

async fn until_state(client: &Client, state: &str) {
    client
        .until(state, |it| (last(it, "hosts", "hosts")[0]["state"]["type"] == state).then_some(()))
        .await;
}

/// Waits for a page of the session that has this text.
async fn until_read(client: &Client, session: SessionId, text: &str) {
    let has_it = |seen: &Seen| {
        seen.shown == Some(session) && last(seen, "page", "page").to_string().contains(text)
    };
    client.until(text, |seen| has_it(seen).then_some(())).await;
}

async fn cut(client: &Client, remote: &Remote) {
    remote.refuse(true);
    remote.kill_ssh();
    until_state(client, "offline").await;
}

async fn mend(client: &Client, remote: &Remote, host: HostId) {
    remote.refuse(false);
    client.retry_host(host).await.unwrap();
    until_state(client, "online").await;
}

/// Ends the host's engine, and takes its data folder away.
async fn wipe(remote: &Remote) {
    crate::transport::end_engine(remote).await;
    let data = lectern_config::Home::within(&remote.home().join(".lectern")).data;
    std::fs::rename(remote.reach(data), remote.reach(remote.home().join("wiped"))).unwrap();
}

async fn open(client: &Client, url: String) -> SessionId {
    let session = client.open_remote(url).await.unwrap();
    client.until_shown(session).await;
    session
}

fn workspace_of(client: &Client, session: SessionId) -> WorkspaceId {
    client.seen(|seen| seen.sessions[&session].workspace)
}

fn draft(text: &str) -> Draft {
    Draft { text: text.into(), images: Vec::new() }
}

/// Each machine has a window of its own, and both can reach the host.
async fn two_machines_and_a_host() -> (Scratch, Scratch, Remote) {
    let (scratch, theirs) = (Scratch::new(), Scratch::new());
    scratch.keep_local();
    theirs.keep_local();
    let remote = Remote::start(&scratch).await;
    theirs.set("ssh_args", remote.ssh_args());
    (scratch, theirs, remote)
}

#[tokio::test]
async fn three_engines_use_the_same_numbers_and_are_never_mixed_up() {
    let scratch = Scratch::new();
    let (one, two) = (Remote::start(&scratch).await, Remote::named(&scratch, "other").await);
    let (shop, blog) = (one.repository("shop"), two.repository("blog"));
    scratch.model.on("make it", [add_file("made.txt", "made\n"), say("Made.")]);
    let (client, here) = Client::open(&scratch, &scratch.repository("app")).await;
    client.turn(here, "at home").await;

    let missing = client.open_remote("ssh://other/no/such".into()).await.unwrap_err();
    assert!(missing.message.starts_with("other: Cannot open /no/such"), "{missing}");
    // A mistake while browsing does not end the login.
    let browsed = client.reach_host("build-box".into()).await.unwrap();
    client.open_remote("ssh://build-box/~/shoe".into()).await.unwrap_err();
    let folders = client.browse_host(browsed, "~".into()).await.unwrap();
    assert!(folders.names.contains(&"shop".to_owned()));
    let first = open(&client, "ssh://build-box/~/shop".into()).await;
    client.turn(first, "make it").await;
    client.block("turn-changes", BlockState::Done).await;
    let second = open(&client, two.url(&blog)).await;
    client.turn(second, "far away").await;
    assert_eq!(client.lines().await, ["user Done: far away", "assistant Done: echo: far away"]);
    let all = [here, first, second];
    assert_eq!(all.map(|session| session.0 & 0xff_ffff), [1; 3]);
    until_listed(&client, "workspaces", "name", json!(["app", "shop", "blog"])).await;
    until_listed(&client, "hosts", "name", json!(["build-box", "other"])).await;

    // A handle that a host gave leads back to it, whichever session is on show.
    let list = client.open_changes(first, ChangeScope::Latest).await.unwrap().id;
    let target = UndoTarget::Listed { list, path: "made.txt".into(), hunk: None, redo: false };
    let mixed = client.preview_undo(second, target.clone()).await.unwrap_err();
    assert!(mixed.message.contains("different hosts"), "{mixed}");
    let preview = client.preview_undo(first, target).await.unwrap();
    assert_eq!(one.read(shop.join("made.txt")), "made\n");
    client.confirm_undo(preview.id, vec!["made.txt".into()]).await.unwrap();
    assert!(!one.reach(shop.join("made.txt")).exists());

    for session in [second, here] {
        client.open_terminal(session, TerminalSize::default()).await.unwrap();
    }
    until_listed(&client, "terminals", "session", json!([here, second])).await;
    let found = eventually("the index", async || {
        let host = client.on(second.host());
        let found = host.search_sessions("away".into(), SearchFilter::default(), 9).await.unwrap();
        found.groups.first().map(|group| group.session)
    });
    assert_eq!(found.await, second);

    client.move_tab(second, 0).await.unwrap();
    let client = client.restart(&scratch).await;
    let layout = client.seen(|seen| seen.layout.clone());
    assert_eq!((layout.tabs, layout.active), (vec![second, here, first], Some(second)));
    for (session, text) in [(first, "Made."), (here, "echo: at home"), (second, "echo: far away")] {
        client.show_session(session).await.unwrap();
        until_read(&client, session, text).await;
    }

    client.remove_workspace(workspace_of(&client, second)).await.unwrap();
    until_listed(&client, "hosts", "name", json!(["build-box"])).await;
    until_listed(&client, "workspaces", "name", json!(["app", "shop"])).await;
    assert_eq!(client.stop(second).await.unwrap_err().code, Code::NotFound);
    let kept = scratch.lectern_home().join("data/hosts");
    assert!(kept.join(first.host().0.to_string()).is_dir());
    eventually("its folder to go", async || !kept.join(second.host().0.to_string()).exists()).await;
    eventually("ssh to end", async || two.ssh_processes().is_empty()).await;
    client.quit().await.unwrap();
}

#[tokio::test]
async fn a_host_that_is_away_stays_readable_and_is_told_later() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let remote = Remote::start(&scratch).await;
    scratch.model.on("slowly", [say_gated("Begun", &gate, " and ended.")]);
    let (client, here) = Client::open(&scratch, &scratch.workspace("app")).await;
    let spare = open(&client, remote.url(&remote.repository("spare"))).await;
    let url = remote.url(&remote.repository("shop"));
    let far = open(&client, url.clone()).await;
    client.send(far, "slowly".into()).await.unwrap();
    client.block("assistant", BlockState::Running).await;
    let has_begun = |seen: &Seen| json!(seen.updates).to_string().contains("Begun");
    client.until("its first word", |seen| has_begun(seen).then_some(())).await;
    client.save_draft(far, draft("half a thought")).await.unwrap();

    // The stream goes on where it was, though the page has shown another session in between.
    cut(&client, &remote).await;
    client.show_session(here).await.unwrap();
    client.until_shown(here).await;
    client.turn(here, "at home").await;
    client.show_session(far).await.unwrap();
    until_read(&client, far, "Begun").await;
    assert_eq!(client.pin_session(far, true).await.unwrap_err().code, Code::Offline);
    gate.open();
    mend(&client, &remote, far.host()).await;
    client.block("assistant", BlockState::Done).await;
    client.until_idle(far).await;
    let files = client.list_folder(far, String::new(), false).await.unwrap().len();

    cut(&client, &remote).await;
    assert_eq!(client.list_folder(far, String::new(), false).await.unwrap().len(), files);
    for text in ["regretted", "meanwhile"] {
        client.send_draft(far, draft(text), false, false).await.unwrap();
    }
    let unsent = |seen: &Seen| last(seen, "hosts", "hosts")[0]["unsent"].clone();
    let both = client.until("both", |it| Some(unsent(it)).filter(|it| it[1].is_object())).await;
    assert_eq!(both[0]["session"], far.0);
    let key = both[0]["key"].as_str().unwrap().to_owned();
    assert_eq!(client.take_back(far.host(), key).await.unwrap(), draft("regretted"));
    let refusal = client.remove_workspace(workspace_of(&client, far)).await.unwrap_err();
    assert!(refusal.message.contains("has not reached build-box"), "{refusal}");
    client.remove_workspace(workspace_of(&client, spare)).await.unwrap();

    let client = client.restart(&scratch).await;
    until_read(&client, far, "Begun and ended.").await;
    until_listed(&client, "workspaces", "name", json!(["app", "shop"])).await;
    assert_eq!(client.draft(far).await.unwrap(), draft("half a thought"));
    until_state(&client, "offline").await;
    assert_eq!(client.open_remote(url).await.unwrap(), far);
    until_state(&client, "offline").await;

    mend(&client, &remote, far.host()).await;
    let has_echo = |seen: &Seen| json!(seen.updates).to_string().contains("echo: meanwhile");
    client.until("the answer", |seen| has_echo(seen).then_some(())).await;
    let asked = scratch.model.request("meanwhile").await.messages("user");
    assert!(asked.ends_with(&["slowly".to_owned(), "meanwhile".to_owned()]), "{asked:?}");
    until_listed(&client, "workspaces", "name", json!(["app", "shop"])).await;
    client.quit().await.unwrap();
}

#[tokio::test]
async fn what_another_window_deletes_or_removes_loses_its_tab() {
    let (scratch, theirs, remote) = two_machines_and_a_host().await;
    let url = remote.url(&remote.repository("shop"));
    let client = Client::start(&scratch).await;
    let kept = open(&client, url.clone()).await;
    let doomed = client.new_session(workspace_of(&client, kept)).await.unwrap();
    client.until_shown(doomed).await;
    cut(&client, &remote).await;
    client.send(doomed, "too late".into()).await.unwrap();
    client.quit().await.unwrap();
    remote.refuse(false);

    let other = Client::start(&theirs).await;
    open(&other, url).await;
    other.delete_session(doomed).await.unwrap();
    let client = Client::start(&scratch).await;
    client.until("one tab", |seen| (seen.layout.tabs == [kept]).then_some(())).await;
    client.until_shown(kept).await;
    assert_eq!(client.seen(|seen| last(seen, "deleted", "session")), doomed.0);

    other.remove_workspace(workspace_of(&other, kept)).await.unwrap();
    client.until("no tab", |seen| seen.layout.tabs.is_empty().then_some(())).await;
    until_listed(&client, "hosts", "name", json!([])).await;
    let named = |seen: &Seen| {
        let toast = last(seen, "toast", "message");
        Some(toast.as_str()?.split_once(" is in ")?.1.strip_suffix('.')?.to_owned())
    };
    let file = client.until("where the message is", named).await;
    assert_eq!(std::fs::read_to_string(file).unwrap(), "too late");
    other.quit().await.unwrap();
    client.quit().await.unwrap();
}

#[tokio::test]
async fn older_rows_that_were_asked_for_in_vain_can_be_asked_for_once_the_host_is_back() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let client = Client::start(&scratch).await;
    let far = open(&client, remote.url(&remote.repository("shop"))).await;
    client.turn(far, "far away").await;

    cut(&client, &remote).await;
    client.load_page(far, None, PageSpan::Before { id: BlockId(1) }).await.unwrap();
    let has_page = |span: &'static str| {
        move |seen: &Seen| (last(seen, "page", "page")["span"]["type"] == span).then_some(())
    };
    client.until("the page from memory", has_page("before")).await;
    mend(&client, &remote, far.host()).await;
    client.until("the host's own", has_page("end")).await;
    client.quit().await.unwrap();
}

#[tokio::test]
async fn a_host_that_cannot_save_loses_nothing_when_the_window_quits() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    scratch.model.on("blocked", [say("word ".repeat(2000) + "The end.")]);
    let client = Client::start(&scratch).await;
    let far = open(&client, remote.url(&remote.repository("shop"))).await;
    let store = lectern_config::Home::within(&remote.home().join(".lectern")).store();
    remote.write(store.join("sessions/1"), "in the way");
    client.turn(far, "blocked").await;
    let warning = |seen: &Seen| last(seen, "storeTrouble", "message").is_string().then_some(());
    client.until("the warning", warning).await;

    let engine = remote.engine();
    let client = client.restart(&scratch).await;
    until_state(&client, "online").await;
    assert_eq!(remote.engine(), engine);
    let export = client.export(far, ExportFormat::Markdown).await.unwrap();
    assert!(export.text.contains("The end."));
    client.quit().await.unwrap();
}

#[tokio::test]
async fn a_host_that_has_gone_silent_holds_up_nothing_else() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let (client, here) = Client::open(&scratch, &scratch.workspace("app")).await;
    let far = open(&client, remote.url(&remote.repository("shop"))).await;
    client.turn(far, "far away").await;

    remote.drop_packets(true);
    let meanwhile = async {
        client.show_session(here).await.unwrap();
        client.until_shown(here).await;
        client.show_session(far).await.unwrap();
        until_read(&client, far, "echo: far away").await;
        client.hide_tab(far).await.unwrap();
        client.new_session(workspace_of(&client, here)).await.unwrap();
        client.seen(|seen| last(seen, "hosts", "hosts")[0]["state"]["type"].clone())
    };
    tokio::select! {
        biased;
        asked = client.pin_session(far, true) => panic!("it answered: {asked:?}"),
        state = meanwhile => assert_eq!(state, "online", "something waited for the host"),
    }

    // ssh now hangs in its greeting, and the launch does not wait for that.
    let client = client.restart(&scratch).await;
    client.show_session(far).await.unwrap();
    until_read(&client, far, "echo: far away").await;
    until_state(&client, "connecting").await;
    client.quit().await.unwrap();
}

#[tokio::test]
async fn nothing_that_is_remembered_of_one_store_is_applied_to_another() {
    let (scratch, theirs, remote) = two_machines_and_a_host().await;
    let url = |name| remote.url(&remote.repository(name));
    let (client, here) = Client::open(&scratch, &scratch.workspace("app")).await;
    let spare = open(&client, url("spare")).await;
    let far = open(&client, url("shop")).await;
    client.save_draft(far, draft("for the shop")).await.unwrap();
    cut(&client, &remote).await;
    client.remove_workspace(workspace_of(&client, spare)).await.unwrap();
    client.quit().await.unwrap();
    wipe(&remote).await;
    remote.refuse(false);

    let other = Client::start(&theirs).await;
    assert_eq!([open(&other, url("blog")).await, open(&other, url("wiki")).await], [spare, far]);
    let client = Client::start(&scratch).await;
    until_listed(&client, "workspaces", "name", json!(["app", "blog", "wiki"])).await;
    client.until("one tab", |seen| (seen.layout.tabs == [here]).then_some(())).await;
    // Opening a folder first sends any removal that waits.
    assert_eq!(open(&client, remote.url(&remote.home().join("wiki"))).await, far);
    assert!(client.lists_session(spare).await.unwrap());
    other.quit().await.unwrap();
    cut(&client, &remote).await;
    assert_eq!(client.draft(far).await.unwrap(), Draft::default());
    client.quit().await.unwrap();
}

#[tokio::test]
async fn a_launch_opens_a_remembered_folder_that_its_host_no_longer_lists() {
    let (scratch, theirs, remote) = two_machines_and_a_host().await;
    let url = remote.url(&remote.repository("shop"));
    let client = Client::start(&scratch).await;
    let far = open(&client, url.clone()).await;
    client.quit().await.unwrap();

    for is_wiped in [true, false] {
        if is_wiped {
            wipe(&remote).await;
        } else {
            let other = Client::start(&theirs).await;
            let session = open(&other, url.clone()).await;
            other.remove_workspace(workspace_of(&other, session)).await.unwrap();
            other.quit().await.unwrap();
        }
        remote.refuse(true);
        let client = Client::start(&scratch).await;
        until_state(&client, "offline").await;
        client.launch(url.clone()).await.unwrap();
        mend(&client, &remote, far.host()).await;
        let is_back = |seen: &Seen| {
            let lists = |it: &Value, count| {
                it["type"] == "workspaces" && it["workspaces"].as_array().unwrap().len() == count
            };
            let mut since = (seen.updates.iter())
                .skip_while(|it| it["hosts"][0]["state"]["type"] != "offline")
                .skip_while(|it| !lists(it, 0))
                .skip_while(|it| !lists(it, 1));
            seen.layout.active.filter(|_| since.any(|it| it["type"] == "page"))
        };
        let session = client.until("the host's own page", is_back).await;
        assert_eq!(session.host(), far.host());
        until_listed(&client, "workspaces", "name", json!(["shop"])).await;
        client.quit().await.unwrap();
    }
}
