//! Adding, mending and signing in to MCP servers.

use lectern_codex::setup::{ConfigLayer, McpForm, McpState, McpStatus, McpVariable};
use lectern_tests::*;
use serde_json::json;

use super::{add_to_config, config_of};
use crate::client::Client;

on_both_versions!(a_file_full_of_comments_differs_only_in_the_edited_key);

async fn until_state(
    client: &Client,
    session: SessionId,
    name: &str,
    state: McpState,
) -> McpStatus {
    eventually(&format!("{name} to be {state:?}"), async || {
        let status = client.mcp_status(session, name.into()).await.map_err(|it| it.message)?;
        if status.state == state { Ok(status) } else { Err(format!("{status:?}")) }
    })
    .await
}

async fn form_of(client: &Client, session: SessionId, name: &str) -> McpForm {
    let servers = client.mcp_servers(session).await.unwrap();
    servers.into_iter().find(|server| server.form.name == name).unwrap().form
}

/// What the model got from the tools that it called for `message`.
async fn results(scratch: &Scratch, client: &Client, session: SessionId, message: &str) -> String {
    client.turn(session, message).await;
    scratch.model.request(message).await.tool_results().concat()
}

#[tokio::test]
async fn a_pasted_servers_tool_reaches_the_model_until_it_is_turned_off() {
    let scratch = Scratch::new();
    let graph = scratch.root().join("graph.jsonl");
    let fact =
        json!({"type": "entity", "name": "Lighthouse", "entityType": "a", "observations": []});
    write(&graph, fact.to_string());
    scratch.model.on("recall", [call("mcp__memory.read_graph", json!({}))]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    assert!(!results(&scratch, &client, session, "recall 1").await.contains("Lighthouse"));

    let before = config_of(&scratch);
    let server =
        json!({"command": "node", "args": [memory_server()], "env": {"MEMORY_FILE_PATH": graph}});
    let pasted = json!({"mcpServers": {"memory": server}}).to_string();
    let form = client.read_pasted_servers(pasted).await.unwrap().remove(0);
    client.save_mcp_server(session, form.clone()).await.unwrap();
    let taken = client.save_mcp_server(session, form).await.unwrap_err();
    assert!(taken.message.contains("Choose another name"), "{taken}");
    let status = until_state(&client, session, "memory", McpState::Connected).await;
    assert!(status.tools.iter().any(|tool| tool.name == "read_graph"), "{status:?}");
    assert!(results(&scratch, &client, session, "recall 2").await.contains("Lighthouse"));

    client.enable_mcp_server(session, "memory".into(), false).await.unwrap();
    assert!(!results(&scratch, &client, session, "recall 3").await.contains("Lighthouse"));
    let version = form_of(&client, session, "memory").await.version.unwrap();
    client.remove_mcp_server(session, "memory".into(), version).await.unwrap();
    assert_eq!(config_of(&scratch), before);
}

#[tokio::test]
async fn a_failure_shows_its_standard_error_and_no_secret_and_an_edit_mends_it() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    let script = format!(
        r#"[ "$TOKEN" = right-one ] && exec node '{}'; echo "Bad token: $TOKEN" >&2; exit 3"#,
        memory_server()
    );
    write(folder.join("serve.sh"), script);
    write(folder.join(".codex/config.toml"), "[mcp_servers.theirs]\ncommand = 'true'\n");
    scratch.configure("mcp_servers.picky.command", "sh");
    scratch.configure("mcp_servers.picky.args", vec!["serve.sh", "--api-key", "second-secret"]);
    scratch.configure("mcp_servers.picky.env.TOKEN", "first-secret");
    scratch.configure("mcp_servers.absent.command", "no-such-program");
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "hello").await;

    let failed = until_state(&client, session, "picky", McpState::Failed).await;
    assert_eq!(failed.error.as_deref(), Some("It exits with code 3 as it starts."));
    assert_eq!(failed.stderr.as_deref(), Some("Bad token: ••••••"));
    let absent = until_state(&client, session, "absent", McpState::Failed).await;
    assert!(absent.error.unwrap().contains("no-such-program was not found"));
    let servers = client.mcp_servers(session).await.unwrap();
    assert!(!json!(servers).to_string().contains("-secret"), "{servers:?}");
    let theirs = &servers[2];
    assert_eq!((theirs.source.layer, theirs.enabled), (ConfigLayer::Project, false));
    assert!(theirs.locked.as_ref().unwrap().contains("until you trust"));
    client.enable_mcp_server(session, "theirs".into(), true).await.unwrap_err();

    let mut form = form_of(&client, session, "picky").await;
    form.variables[0].value = Some("right-one".into());
    let before = config_of(&scratch);
    client.save_mcp_server(session, form).await.unwrap();
    assert_eq!(config_of(&scratch), before.replace("first-secret", "right-one"));
    until_state(&client, session, "picky", McpState::Connected).await;
}

#[tokio::test]
async fn a_server_behind_oauth_works_once_signed_in() {
    let (scratch, issuer) = (Scratch::new(), Issuer::start());
    scratch.keep_local();
    scratch.configure("mcp_oauth_credentials_store", "file");
    scratch.model.on("who", [call("mcp__id.whoami", json!({}))]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "hello").await;
    let form =
        McpForm { name: "id".into(), target: format!("{}/mcp", issuer.url), ..McpForm::default() };
    client.save_mcp_server(session, form).await.unwrap();
    until_state(&client, session, "id", McpState::NeedsSignIn).await;

    let address = client.begin_mcp_sign_in(session, "id".into()).await.unwrap();
    tokio::task::spawn_blocking(move || browse(&address)).await.unwrap();
    client.finish_mcp_sign_in(session, "id".into()).await.unwrap();
    until_state(&client, session, "id", McpState::SignedIn).await;
    assert!(results(&scratch, &client, session, "who am I").await.contains("You are Ada."));
}

const COMMENTED: &str = r#"
# Servers, by how much I use them.
[mcp_servers.docs] # the best one
# Built from source.
command = 'true'   # not on the PATH at work
args = [
  "--quiet", # it talks too much
]
# Renew this in May.
env = { TOKEN = "old", REGION = "eu" } # from the vault
enabled = false

# [mcp_servers.retired]
# command = "old"

[mcp_servers.spare]
command = "true"
"#;

async fn a_file_full_of_comments_differs_only_in_the_edited_key(version: Version) {
    let scratch = Scratch::with(version);
    let file = scratch.codex_home().join("config.toml");
    let mut text = add_to_config(&scratch, COMMENTED).replace('\n', "\r\n");
    write(&file, &text);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let mut expect = |old: &str, new: &str| {
        text = text.replace(old, new);
        assert_eq!(config_of(&scratch), text);
    };

    let stale = form_of(&client, session, "docs").await;
    let mut form = stale.clone();
    form.variables.retain(|variable| variable.name != "TOKEN");
    form.variables.push(McpVariable { name: "TOKEN".into(), value: Some("new".into()) });
    client.save_mcp_server(session, form).await.unwrap();
    expect("TOKEN = \"old\"", "TOKEN = \"new\"");
    let refusal = client.save_mcp_server(session, McpForm { target: "other".into(), ..stale });
    assert!(refusal.await.unwrap_err().message.contains("has changed in config.toml"));
    expect("", "");

    client.enable_mcp_server(session, "docs".into(), true).await.unwrap();
    expect("enabled = false\r\n\r\n# [", "\r\n# [");
    let version = form_of(&client, session, "spare").await.version.unwrap();
    client.remove_mcp_server(session, "spare".into(), version).await.unwrap();
    expect("\r\n[mcp_servers.spare]\r\ncommand = \"true\"\r\n", "");
}
