//! What the window says when Codex or the model cannot work, and the way out that it offers.

use lectern_tests::*;
use serde_json::json;

const TROUBLE: &str = "[aria-label='Codex needs attention']";

async fn works_again(window: &Window<'_>) {
    window.wait_until_gone(TROUBLE).await;
    window.send("hello").await;
    window.wait_for(("[data-block=assistant]", "echo: hello")).await;
}

#[tokio::test]
async fn an_api_key_signs_in() {
    let scratch = Scratch::new();
    scratch.configure("model_providers.scripted.requires_openai_auth", true);
    scratch.configure("cli_auth_credentials_store", "file");
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.wait_for((TROUBLE, "Sign in to Codex")).await;
    window.type_into("input[aria-label='API key']", "not-a-real-key").await;
    window.press("Enter").await;
    works_again(&window).await;
}

#[tokio::test]
async fn a_broken_config_is_named_until_it_is_mended() {
    let scratch = Scratch::new();
    let good = scratch.break_config();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.wait_for((TROUBLE, "cannot read its configuration")).await;
    window.wait_for((&*format!("{TROUBLE} pre"), "config.toml")).await;
    write(scratch.codex_home().join("config.toml"), good);
    window.click_button("Retry").await;
    works_again(&window).await;
}

#[tokio::test]
async fn a_crashing_codex_shows_its_last_words() {
    let scratch = Scratch::new();
    let mended = scratch.root().join("mended");
    let script = r#"test -e "$0" && exec "$1" app-server; echo out of luck >&2; exit 3"#;
    let args = ["-c", script, mended.to_str().unwrap(), &scratch.version.command()];
    scratch.set("backend_command", "sh").set("backend_args", args);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    assert!(window.wait_for((TROUBLE, "Codex keeps stopping")).await.contains("out of luck"));
    write(&mended, "");
    window.click_button("Retry").await;
    works_again(&window).await;
}

#[tokio::test]
async fn a_refusal_by_the_provider_is_one_line_with_its_remedy() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    let remedies = [(401, "Sign in again"), (429, "Wait a moment"), (500, "Try again in a while")];
    for (earlier, (status, remedy)) in remedies.into_iter().enumerate() {
        let message = format!("status {status}");
        scratch.model.on(&message, [http_error(status, r#"{"error": {"message": "No."}}"#)]);
        window.send(&message).await;
        let error = window.wait_for(("[data-block=error]", remedy)).await;
        assert!(error.lines().next().unwrap().contains(remedy) && !error.contains('{'), "{error}");
        window.wait_until_gone(button("Stop")).await;
        window.wait_for_count("[data-block=error]", earlier + 1).await;
    }
    scratch.model.on("status 500", [say("Back.")]);
    window
        .script("[...document.querySelectorAll('[data-block=error] button')].pop().click()")
        .await;
    window.wait_for(("[data-block=assistant]", "Back.")).await;
}

#[tokio::test]
async fn after_signing_in_elsewhere_retry_uses_the_new_key() {
    let scratch = Scratch::new();
    scratch.configure("model_providers.scripted.requires_openai_auth", true);
    scratch.configure("cli_auth_credentials_store", "file");
    let sign_in = |key| {
        write(scratch.codex_home().join("auth.json"), json!({"OPENAI_API_KEY": key}).to_string());
    };
    sign_in("expired");
    scratch.model.on("hello", [http_error(401, "")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("hello").await;
    window.wait_for(("[data-block=error]", "Sign in again")).await;
    window.wait_until_gone(button("Stop")).await;
    sign_in("renewed");
    scratch.model.on("hello", [say("Welcome back.")]);
    window.click_button("Retry").await;
    window.wait_for(("[data-block=assistant]", "Welcome back.")).await;
    assert_eq!(scratch.model.request("hello").await.key.as_deref(), Some("renewed"));
}

#[tokio::test]
async fn an_unreachable_model_is_one_line_with_its_remedy() {
    let scratch = Scratch::new();
    // It holds the port, and does not listen.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}/v1", socket.local_addr().unwrap());
    scratch.configure("model_providers.scripted.base_url", url);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("hello").await;
    let error =
        window.wait_for(("[data-block=error]", "The connection to the model failed.")).await;
    assert!(error.lines().next().unwrap().contains("network") && !error.contains('{'), "{error}");
}

#[tokio::test]
async fn an_unknown_event_lands_in_the_debug_block() {
    let scratch = Scratch::new();
    // No release of Codex sends what Lectern does not know, so one event is renamed on its way.
    let script =
        r#""$0" app-server | perl -pe '$|=1; s{thread/tokenUsage/updated}{thread/novelty}'"#;
    let args = ["-c", script, &scratch.version.command()];
    scratch.set("backend_command", "sh").set("backend_args", args);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    works_again(&window).await;
    window.click("[data-block=debug] button").await;
    window.wait_for(("[data-block=debug]", "thread/novelty")).await;
}
