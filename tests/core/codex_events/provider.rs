//! What the model's provider says besides its answer.

use lectern_model::{Content, Remedy};
use lectern_tests::*;
use serde_json::json;

use crate::client::{Client, is_about_slowness};

#[tokio::test]
async fn limits_are_merged_and_each_rerouted_turn_says_so() {
    let scratch = Scratch::new();
    let other = [
        ("x-codex-spark-limit-name", "Spark"),
        ("x-codex-spark-primary-used-percent", "70"),
        ("x-codex-spark-primary-window-minutes", "60"),
    ];
    let rerouted = || headers(&[("openai-model", "gpt-5.2")]);
    scratch.model.on("one", [rate_limits(&[(40, 300), (90, 10_080)]), rerouted(), say("1")]);
    scratch.model.on("two", [headers(&other), rerouted(), say("2")]);
    scratch.model.on("three", [headers(&[("x-codex-primary-used-percent", "45")]), say("3")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    for message in ["one", "two", "three"] {
        client.turn(session, message).await;
    }
    client.until_warned("gpt-5.2 answers this turn in place of", 2).await;
    let told = client.until("the last limits", |seen| {
        let limits = &seen.updates.iter().rfind(|it| it["type"] == "rateLimits")?["limits"];
        (limits[0]["usedPercent"] == 45.0).then(|| limits.clone())
    });
    let limits = client.rate_limits(client.workspace()).await.unwrap();
    assert_eq!(told.await, json!(limits));
    let limits = limits.iter().map(|it| (it.name.as_deref(), it.window_minutes, it.used_percent));
    assert_eq!(
        Vec::from_iter(limits),
        [(None, Some(300), 45.0), (None, Some(10_080), 90.0), (Some("Spark"), Some(60), 70.0)]
    );
}

#[tokio::test]
async fn an_error_names_its_remedy_and_offers_retry_only_where_that_can_work() {
    let scratch = Scratch::new();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let errors = || {
        client.picked(|content| match content {
            Content::Error { message, remedy, .. } if !is_about_slowness(message) => {
                Some((message.clone(), *remedy))
            }
            _ => None,
        })
    };
    let cases = [
        (404, "model_not_found", "Choose another", Some(Remedy::Retry)),
        (429, "api_key_spend_limit_exceeded", "use another key", None),
        (429, "project_spend_limit_exceeded", "raise its spend limit", None),
        (429, "insufficient_quota", "Add credit", None),
        (400, "budget_reached", "Start a new session", None),
        (400, "cyber_policy", "Trusted Access", None),
        (400, "misalignment_policy_violation", "in a new session", None),
    ];
    for (index, (status, code, words, remedy)) in cases.into_iter().enumerate() {
        let body = json!({"error": {"code": code, "type": code, "message": "No."}});
        scratch.model.on(code, [http_error(status, body)]);
        client.turn(session, code).await;
        let error = eventually(code, async || errors().get(index).cloned()).await;
        assert!(error.0.contains(words) && error.1 == remedy, "{code}: {error:?}");
    }
}
