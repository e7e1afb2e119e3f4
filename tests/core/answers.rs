//! Citations and directives, wherever an answer's text goes.

use lectern_model::BlockState::Done;
use lectern_tests::*;

use crate::client::Client;
use crate::export::run;

#[tokio::test]
async fn a_cited_page_is_a_link_after_a_restart_too_and_no_mark_gets_out() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.configure("features.standalone_web_search", true);
    scratch.configure("model_providers.scripted.supports_standalone_web_search", true);
    let cite = |id: &str| format!("\u{e200}cite\u{e202}{id}\u{e201}");
    let (known, unknown) = (cite(FOUND_PAGE), cite("turn3news1"));
    let comment = r#"::code-comment{title="Leak" body="Never closed." file="a.rs" start=4}"#;
    scratch.model.on("look", [find_page("weather"), say(format!("Sunny.{known} Done.{unknown}"))]);
    scratch.model.on("again", [say(format!("Still.{known}\n\n{comment}"))]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, &format!("look{unknown} outside")).await;
    let client = client.restart(&scratch).await;
    client.until_shown(session).await;
    client.block("assistant", Done).await;
    client.turn(session, "again").await;

    let export = run(&scratch, &["export", "1"]).await.unwrap();
    let link = "([news.test](https://news.test/today))";
    for part in [
        "# look outside\n".to_owned(),
        format!("Sunny. {link} Done.\n"),
        format!("Still. {link}\n\n**Leak** [a.rs:4](a.rs:4): Never closed.\n"),
    ] {
        assert!(export.contains(&part), "{part:?} in {export}");
    }
    assert!(!export.contains(['\u{e200}', '\u{e201}', '\u{e202}']), "{export:?}");
}
