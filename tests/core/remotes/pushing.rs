use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::mpsc;

use lectern_git::branch::RemoteBranch;
use lectern_model::{AskpassId, Cancellable, Code};

use super::*;

#[tokio::test]
async fn a_new_branch_goes_under_its_own_name_and_force_needs_the_lease() {
    let it = Project::open().await;
    let plan = async |to| it.client.plan_push(it.session, to).await.unwrap();
    let main = it.remote_tip("main");
    // With these, `git push` would write to main.
    it.git("switch --create topic --track origin/main");
    it.git("config push.default upstream");
    let first = it.commit("a.txt", "a\n");
    let shown = plan(None).await;
    assert_eq!((shown.push.to.to_string(), shown.remote_commit), ("origin/topic".into(), None));
    assert_eq!((shown.outgoing.count, &*shown.outgoing.latest[0].2), (1, "Write a.txt"));
    it.client.push(it.session, shown.push.clone(), None).await.unwrap();
    assert_eq!((it.remote_tip("topic"), it.remote_tip("main")), (first, main));
    assert_eq!(it.git("rev-parse --abbrev-ref @{upstream}"), "origin/topic");

    let mine = it.commit("b.txt", "b\n");
    let stale = it.client.push(it.session, shown.push, None).await.unwrap_err().message;
    assert!(stale.contains("has changed meanwhile"), "{stale}");
    it.commit_elsewhere("topic", "c.txt", "c\n");
    assert!(it.push().await.unwrap_err().message.starts_with("Nothing was pushed"));
    let shown = plan(None).await;
    assert_eq!(shown.incoming.latest[0].2, "Write c.txt elsewhere");

    // A fetch behind the user's back must not renew the lease.
    let unseen = it.commit_elsewhere("topic", "d.txt", "d\n");
    it.git("fetch");
    it.client.push(it.session, shown.push, shown.remote_commit).await.unwrap_err();
    assert_eq!(it.remote_tip("topic"), unseen);
    let shown = plan(None).await;
    assert_eq!(shown.incoming.count, 2);
    it.client.push(it.session, shown.push, shown.remote_commit).await.unwrap();
    assert_eq!(it.remote_tip("topic"), mine);

    for (name, usual) in [("fix-total", "origin/fix-total"), ("main", "origin/topic")] {
        let to = RemoteBranch { remote: "origin".into(), branch: name.into() };
        it.client.push(it.session, plan(Some(to)).await.push, None).await.unwrap();
        assert_eq!(
            (it.remote_tip(name), plan(None).await.push.to.to_string()),
            (mine.clone(), usual.into())
        );
    }
}

#[tokio::test]
async fn a_hook_streams_until_it_is_cancelled_and_its_failure_keeps_its_output() {
    let it = Project::open().await;
    let (work, before) = (Cancellable::Push { session: it.session }, it.remote_tip("main"));
    it.commit("a.txt", "a\n");
    write_hook(&it.folder, "pre-push", r"printf '\033[31m<b>\033[0m checking'; exec sleep 987");
    let (pushed, ()) = tokio::join!(it.push(), async {
        let output = async || {
            it.client.work_output(work).await.unwrap().pop().filter(|it| it.ends_with("checking"))
        };
        assert!(eventually("the hook's output", output).await.contains(">&lt;b&gt;</span>"));
        it.client.cancel(work).await.unwrap();
    });
    assert_eq!(pushed.unwrap_err().code, Code::Cancelled);
    eventually("the hook to end", async || it.scratch.processes("sleep 987").is_empty()).await;

    write_hook(&it.folder, "pre-push", "seq 50000; echo a.txt:1: wrong; exit 1");
    assert!(it.push().await.unwrap_err().message.contains("a.txt:1: wrong"));
    let printed = it.client.printed(work).await.unwrap();
    assert!(printed.len() < 140_000 && printed.contains("50000\r\na.txt:1: wrong"));
    assert_eq!(it.remote_tip("main"), before);
}

/// A server that wants a password and then has no repository. Gives each `Authorization`.
fn locked_server() -> (String, mpsc::Receiver<String>) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let url = format!("http://{}/app.git", listener.local_addr().unwrap());
    let (tell, told) = mpsc::channel();
    std::thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            let head = BufReader::new(&socket).lines().map_while(|it| it.ok());
            let head: Vec<_> = head.take_while(|line| !line.is_empty()).collect();
            let given = head.iter().find_map(|line| line.strip_prefix("Authorization: Basic "));
            given.into_iter().for_each(|it| tell.send(it.to_owned()).unwrap());
            let status = if given.is_some() { 404 } else { 401 };
            let rest = "WWW-Authenticate: Basic realm=\"app\"\r\nConnection: close\r\n\r\n";
            write!(socket, "HTTP/1.1 {status} No\r\n{rest}").unwrap();
        }
    });
    (url, told)
}

#[tokio::test]
async fn a_password_is_asked_of_the_window_and_kept_nowhere_and_declining_cancels() {
    let scratch = Scratch::new();
    // The server is on this machine's loopback.
    scratch.keep_local();
    let it = Project::within(scratch).await;
    let (url, told) = locked_server();
    it.git(&format!("remote set-url origin {url}"));
    git(&it.folder, &["config", "http.proxy", ""]);
    git(&it.folder, &["config", "credential.helper", ""]);
    let waiting = |seen: &Seen| Some(last_update(seen, "askpass")?["requests"].clone());
    let answer = async |id: u32, kind: &str, answer: Option<&str>| {
        let request =
            it.client.until("a prompt", |seen| waiting(seen).filter(|it| it[0]["id"] == id));
        assert_eq!(request.await[0]["prompt"]["kind"], kind);
        it.client.answer_askpass(AskpassId(id), Some("two\nlines".into())).await.unwrap_err();
        it.client.answer_askpass(AskpassId(id), answer.map(str::to_owned)).await.unwrap();
    };
    let (fetched, ()) = tokio::join!(it.client.fetch(it.session), async {
        answer(1, "username", Some("me")).await;
        answer(2, "secret", Some("open sesame")).await;
    });
    assert!(fetched.unwrap_err().message.contains("not found"));
    assert_eq!(told.try_recv().unwrap(), "bWU6b3BlbiBzZXNhbWU=");

    let (fetched, ()) = tokio::join!(it.client.fetch(it.session), answer(3, "username", None));
    assert_eq!(fetched.unwrap_err().code, Code::Cancelled);
    it.client.until("no prompt", |seen| waiting(seen).filter(|it| it[0].is_null())).await;

    it.client.quit().await.unwrap();
    let mut grep = std::process::Command::new("grep");
    let found = grep.args(["-rl", "open sesame"]).arg(it.scratch.root()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&found.stdout), "");
}
