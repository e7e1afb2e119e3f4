//! Faults that the real Codex cannot be made to show, from a shell script in its place.

use lectern_codex::{Answer, Codex, Error, Event, Launch, Request};
use lectern_tests::*;
use serde_json::{Value, json};

use crate::chat::Signals;

/// Shakes hands, and takes the first call, whose id is 3.
const HANDSHAKE: &str = r#"
    read -r _; echo '{"id":1,"result":{"userAgent":"fake/1.0"}}'
    read -r _; read -r _; echo '{"id":2,"error":{"message":"no"}}'
    read -r _
"#;
const ACCOUNT: &str = r#"echo '{"id":3,"result":{"account":{"type":"apiKey"}}}'; read -r _"#;

async fn fake(scratch: &Scratch, signals: &Signals, script: String) -> Result<Codex, Error> {
    let launch = scratch.launch(&scratch.workspace("app"));
    signals.spawn(Launch { command: "sh".into(), args: vec!["-c".into(), script], ..launch }).await
}

#[tokio::test]
async fn noise_is_reported_and_breaks_nothing() {
    let (scratch, signals) = (Scratch::new(), Signals::default());
    let too_long = 100_000_000;
    let noise = format!(
        r#"echo garbage; echo '[1]'; printf 'bad \377 byte\n'; echo '{{"id":99,"result":1}}'
        head -c {too_long} /dev/zero; echo; printf '{{"method":"half'"#
    );
    let codex = fake(&scratch, &signals, format!("{HANDSHAKE}{noise}\n{ACCOUNT}")).await.unwrap();
    assert_eq!(codex.account().await.unwrap().label.as_deref(), Some("API key"));
    let reported = signals.events().into_iter().map(|event| match event {
        Event::Unknown { json: text, .. } | Event::Warning(text) => text,
        other => panic!("{other:?}"),
    });
    let skipped = "Codex sent a message of more than 64 MiB, which was left out.";
    let expected = ["garbage", "[1]", "bad \u{fffd} byte", skipped, "{\"method\":\"half"];
    assert_eq!(Vec::from_iter(reported), expected);
}

#[tokio::test]
async fn an_unknown_request_is_refused_under_its_own_id() {
    let (scratch, signals) = (Scratch::new(), Signals::default());
    let ask =
        r#"echo '{"id":3,"method":"future/ask","params":{}}'; read -r it; echo "$it" > reply"#;
    let codex = fake(&scratch, &signals, format!("{HANDSHAKE}{ask}\n{ACCOUNT}")).await.unwrap();
    assert!(codex.account().await.unwrap().label.is_some());
    let reply = std::fs::read_to_string(scratch.workspace("app").join("reply")).unwrap();
    assert!(reply.starts_with(r#"{"id":3,"error":{"code":-32601"#), "{reply}");
    assert!(
        matches!(&signals.events()[..], [Event::Unknown { method, .. }] if method == "future/ask")
    );
}

#[tokio::test]
async fn a_call_that_finds_codex_overloaded_is_made_again() {
    let (scratch, signals) = (Scratch::new(), Signals::default());
    let refusals = r#"for id in 3 4; do
        echo '{"id":'$id',"error":{"code":-32001,"message":"Server overloaded"}}'; read -r _
    done"#;
    let script = format!("{HANDSHAKE}{refusals}\n{}", ACCOUNT.replace('3', "5"));
    let codex = fake(&scratch, &signals, script).await.unwrap();
    assert_eq!(codex.account().await.unwrap().label.as_deref(), Some("API key"));
}

/// The real one asks this only for a connection to another machine.
#[tokio::test]
async fn a_rule_for_a_host_is_answered_as_it_was_offered() {
    let (scratch, signals) = (Scratch::new(), Signals::default());
    let rule = json!({"network_policy_amendment": {"host": "example.com", "action": "allow"}});
    let rule = json!({"applyNetworkPolicyAmendment": rule});
    let params = json!({
        "itemId": "1",
        "networkApprovalContext": {"host": "example.com", "protocol": "https"},
        "availableDecisions": ["accept", rule, "somethingNew"],
    });
    let ask = json!({"id": 0, "method": "item/commandExecution/requestApproval", "params": params});
    let script = format!("{HANDSHAKE}echo '{ask}'; read -r it; echo \"$it\" > reply\n{ACCOUNT}");
    let codex = fake(&scratch, &signals, script).await.unwrap();
    let (account, ()) = tokio::join!(codex.account(), async {
        let (id, request) = signals.request().await;
        let Request::Command { host, offers, .. } = request else { panic!("{request:?}") };
        assert_eq!(host.as_deref(), Some("example.com"));
        assert_eq!(offers, Some(vec![Answer::Approve, Answer::AllowHost]));
        assert!(codex.answer(&id, &Answer::BlockHost).is_err());
        codex.answer(&id, &Answer::AllowHost).unwrap();
    });
    account.unwrap();
    let reply = std::fs::read(scratch.workspace("app").join("reply")).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&reply).unwrap()["result"]["decision"], rule);
}

#[tokio::test]
async fn a_page_that_is_no_object_is_an_empty_list() {
    let (scratch, signals) = (Scratch::new(), Signals::default());
    let page = r#"echo '{"id":3,"result":"none"}'; read -r _"#;
    let codex = fake(&scratch, &signals, format!("{HANDSHAKE}{page}")).await.unwrap();
    assert_eq!(codex.models().await, Ok(Vec::new()));
}

#[tokio::test]
async fn an_exit_fails_the_waiting_call_with_the_tail_of_stderr() {
    let (scratch, signals) = (Scratch::new(), Signals::default());
    let crash = r"seq 100000 >&2; printf '\033[31mout of luck\033[0m\n' >&2; exit 7";
    let codex = fake(&scratch, &signals, format!("{HANDSHAKE}{crash}")).await.unwrap();
    let Err(Error::Exited { stderr }) = codex.account().await else { panic!("it answered") };
    assert!(stderr.ends_with("100000\nout of luck") && stderr.len() < 5000, "{stderr}");
    assert_eq!(signals.exits(), [("Codex exited with code 7.".to_owned(), stderr)]);
}

#[tokio::test]
async fn a_server_that_closes_its_output_counts_as_dead() {
    let (scratch, signals) = (Scratch::new(), Signals::default());
    let codex = fake(&scratch, &signals, format!("{HANDSHAKE}exec >&-; sleep 606")).await.unwrap();
    assert!(matches!(codex.account().await, Err(Error::Exited { .. })));
    assert!(scratch.processes("").is_empty());
}

#[tokio::test]
async fn an_exit_during_the_handshake_is_an_error_and_no_signal() {
    let (scratch, signals) = (Scratch::new(), Signals::default());
    let error = fake(&scratch, &signals, "echo 'no node' >&2".to_owned()).await.unwrap_err();
    assert_eq!(error, Error::Exited { stderr: "no node".to_owned() });
    assert_eq!(signals.exits(), []);
}
