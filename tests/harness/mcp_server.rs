//! An MCP server on standard input and output. `echo` gives back its `text`, `fail` fails with it,
//! `write` is not read-only and so needs approval, and `ask` has the user fill in a form.

use std::io::stdin;

use serde_json::{Value, json};

fn main() {
    while let Some(message) = receive() {
        let (Some(id), Some(method)) = (message.get("id"), message["method"].as_str()) else {
            continue;
        };
        let params = &message["params"];
        let result = match method {
            "initialize" => json!({
                "protocolVersion": params["protocolVersion"],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "demo", "version": "1"},
            }),
            "tools/list" => json!({"tools": (["echo", "fail", "write", "ask"].map(tool))}),
            "tools/call" => call(params),
            _ => {
                send(json!({"id": id, "error": {"code": -32601, "message": "unknown method"}}));
                continue;
            }
        };
        send(json!({"id": id, "result": result}));
    }
}

fn receive() -> Option<Value> {
    serde_json::from_str(&stdin().lines().next()?.ok()?).ok()
}

fn send(mut message: Value) {
    message["jsonrpc"] = json!("2.0");
    println!("{message}");
}

fn tool(name: &str) -> Value {
    json!({
        "name": name,
        "description": format!("The demo's {name} tool"),
        "inputSchema": {"type": "object", "properties": {"text": {"type": "string"}}},
        "annotations": {"readOnlyHint": name != "write"},
    })
}

fn call(params: &Value) -> Value {
    let text = params["arguments"]["text"].as_str().unwrap_or_default();
    let text = if params["name"] == "ask" { ask(text).to_string() } else { text.to_owned() };
    json!({"content": [{"type": "text", "text": text}], "isError": params["name"] == "fail"})
}

/// The user's answer to a form with one required field.
fn ask(message: &str) -> Value {
    let form = json!({
        "type": "object",
        "properties": {
            "name": {"type": "string", "title": "Name"},
            "color": {"type": "string", "title": "Colour", "enum": ["red", "blue"]},
            "count": {"type": "integer", "title": "Count"},
            "urgent": {"type": "boolean", "title": "Urgent"},
        },
        "required": ["name"],
    });
    let params = json!({"message": message, "requestedSchema": form});
    send(json!({"id": "form", "method": "elicitation/create", "params": params}));
    let reply = std::iter::from_fn(receive).find(|message| message["id"] == "form");
    reply.unwrap_or_default()["result"].take()
}
