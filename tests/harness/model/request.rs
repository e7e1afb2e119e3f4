//! What Codex sent to the model.

use serde_json::Value;

/// How the messages begin that Codex itself sends in the user's name.
const INJECTED: [&str; 8] = [
    "# AGENTS.md",
    "<codex_internal_context source=\"user_goal\">",
    "<environment_context>",
    "<hook_prompt",
    "<skill>",
    "<subagent_notification>",
    "<turn_aborted>",
    "<user_instructions>",
];

/// How the message begins that gives a sub-agent its task, which stands for the user's.
const NEW_TASK: &str = "Message Type: NEW_TASK";

/// One request. A turn makes another after each tool call.
#[derive(Debug, Clone)]
pub struct ModelRequest {
    pub body: Value,
    /// The API key that it came with, in lower case.
    pub key: Option<String>,
}

impl ModelRequest {
    /// The user's latest message.
    pub fn prompt(&self) -> String {
        self.messages("user").pop().unwrap_or_default()
    }

    /// The conversation's messages from "user", "assistant" or "developer", in order.
    pub fn messages(&self, role: &str) -> Vec<String> {
        self.input().iter().filter(|item| is_from(item, role)).map(text).collect()
    }

    /// The images of the user's latest message, as data URLs.
    pub fn images(&self) -> Vec<String> {
        let parts = self.turn().first().map_or(&[][..], |message| list(&message["content"]));
        parts.iter().filter_map(|part| Some(part["image_url"].as_str()?.to_owned())).collect()
    }

    /// What the tool calls since the user's latest message gave.
    pub fn tool_results(&self) -> Vec<String> {
        let is_result =
            |item: &&Value| item["type"].as_str().is_some_and(|it| it.ends_with("call_output"));
        let results = self.turn().iter().filter(is_result).map(|item| &item["output"]);
        let parts = |it| list(it).iter().filter_map(|part| part["text"].as_str()).collect();
        results.map(|it| it.as_str().map_or_else(|| parts(it), str::to_owned)).collect()
    }

    pub fn model(&self) -> &str {
        self.body["model"].as_str().unwrap_or_default()
    }

    pub fn effort(&self) -> Option<&str> {
        self.body["reasoning"]["effort"].as_str()
    }

    pub(super) fn offers(&self, tool: &str) -> bool {
        self.tools().any(|offered| offered["name"] == tool)
    }

    /// Whether the model can reach `tool` only from a script.
    pub(super) fn is_scripted(&self, tool: &str) -> bool {
        self.namespace_of("exec").is_some() && self.namespace_of(tool).is_none()
    }

    /// The namespace that holds `tool`, which differs between models and versions.
    pub(super) fn namespace_of(&self, tool: &str) -> Option<&str> {
        let holds = |group: &&Value| list(&group["tools"]).iter().any(|it| it["name"] == tool);
        self.tools().find(holds)?["name"].as_str()
    }

    /// Newer models are offered theirs as part of the conversation.
    fn tools(&self) -> impl Iterator<Item = &Value> {
        let in_conversation = list(&self.body["tools"]).is_empty().then(|| self.input());
        let holders = [&self.body].into_iter().chain(in_conversation.unwrap_or_default());
        holders.flat_map(|holder| list(&holder["tools"]))
    }

    /// A rough count, so that the context fills as the conversation grows.
    pub(super) fn tokens(&self) -> usize {
        self.body.to_string().len() / 4
    }

    fn input(&self) -> &[Value] {
        list(&self.body["input"])
    }

    /// The user's latest message and all that follows it.
    fn turn(&self) -> &[Value] {
        let start = self.input().iter().rposition(|item| is_from(item, "user"));
        &self.input()[start.unwrap_or(0)..]
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_from(item: &Value, role: &str) -> bool {
    let is_task = item["content"][0]["text"].as_str().is_some_and(|it| it.starts_with(NEW_TASK));
    (is_task && role == "user")
        || (item["role"] == role && !INJECTED.iter().any(|opening| text(item).starts_with(opening)))
}

/// Without the tags that Codex puts around an image, or the heading of a task.
fn text(message: &Value) -> String {
    let parts = list(&message["content"]).iter();
    let texts = parts.filter_map(|it| it["text"].as_str().or(it["encrypted_content"].as_str()));
    texts
        .filter(|it| !["<image", "</image>", NEW_TASK].iter().any(|tag| it.starts_with(tag)))
        .collect()
}
