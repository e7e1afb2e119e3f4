//! The items of a turn, live or from history.

use serde_json::Value;

use super::{command, patch};
use crate::json::{Lenient, indented};
use crate::{AgentCall, Choice, Item, Question, Status};

pub(crate) fn is_routine(item: &Value) -> bool {
    // A sub-agent's own block shows that it has finished.
    item["type"] == "sleep" || (item["type"] == "subAgentActivity" && item["kind"] == "completed")
}

/// An item, and an id that no other item of its thread has.
pub(crate) fn decode(json: &Value, turn: &str, completed: bool) -> Option<(String, Item)> {
    let item = match json["type"].as_str()? {
        "userMessage" => Item::UserMessage {
            text: texts(&json["content"]).join("\n"),
            client_id: json["clientId"].string(),
        },
        "agentMessage" => Item::AgentMessage {
            text: json["text"].string()?,
            questions: json["questions"].list().iter().enumerate().filter_map(question).collect(),
        },
        "reasoning" => {
            Item::Reasoning { summary: json["summary"].strings(), raw: json["content"].strings() }
        }
        "commandExecution" => command::decode(json, status(json)?, completed)?,
        "fileChange" => Item::FileChange {
            changes: json["changes"].list().iter().map(patch::decode).collect::<Option<_>>()?,
            status: status(json)?,
        },
        "webSearch" => Item::WebSearch {
            query: json["query"].words().or(json["action"]["url"].words()).unwrap_or_default(),
            sources: json["results"].list().iter().filter_map(source).collect(),
        },
        "mcpToolCall" => Item::Mcp {
            server: json["server"].string()?,
            tool: json["tool"].string()?,
            arguments: match &json["arguments"] {
                Value::Null => "{}".to_owned(),
                arguments => indented(arguments),
            },
            result: json["error"]["message"].string().or_else(|| mcp_result(&json["result"])),
            status: status(json)?,
        },
        "plan" => Item::PlanDocument { text: json["text"].string()? },
        "imageView" => Item::ImageView { path: json["path"].string()? },
        "contextCompaction" => Item::Compaction,
        "enteredReviewMode" => Item::ReviewStarted { subject: json["review"].string()? },
        "exitedReviewMode" => Item::ReviewEnded,
        "collabAgentToolCall" => Item::Agent { call: agent_call(json)?, status: status(json)? },
        "subAgentActivity" => Item::Agent {
            call: agent_activity(json)?,
            status: if completed { Status::Completed } else { Status::Running },
        },
        _ => return None,
    };
    // Old versions give both ends of a review the turn's id, and all findings one id.
    let id = match (&item, json["id"].as_str()?) {
        (Item::ReviewStarted { .. }, id) if id == turn => format!("review-start:{turn}"),
        (Item::ReviewEnded, id) if id == turn => format!("review-end:{turn}"),
        (_, "review:rollout:assistant") => format!("review-findings:{turn}"),
        (_, id) => id.to_owned(),
    };
    Some((id, item))
}

/// The text parts of a message's content.
pub(super) fn texts(content: &Value) -> Vec<&str> {
    content.list().iter().filter_map(|part| part["text"].as_str()).collect()
}

fn status(item: &Value) -> Option<Status> {
    match item["status"].as_str()? {
        "inProgress" => Some(Status::Running),
        "completed" => Some(Status::Completed),
        "failed" | "interrupted" => Some(Status::Failed),
        "declined" => Some(Status::Declined),
        _ => None,
    }
}

fn question((index, question): (usize, &Value)) -> Option<Question> {
    let choice = |label: String| Choice { value: label.clone(), label, description: None };
    Some(Question {
        id: index.to_string(),
        header: None,
        text: question["title"].string()?,
        options: question["options"].strings().into_iter().map(choice).collect(),
        open: true,
        secret: false,
    })
}

/// Only a search that Codex runs itself has results. One that the model's host runs has none.
fn source(result: &Value) -> Option<(String, String)> {
    Some((result["ref_id"].string()?, result["url"].string()?))
}

fn mcp_result(result: &Value) -> Option<String> {
    let describe = |part: &Value| {
        let text = [&part["text"], &part["resource"]["text"], &part["uri"]];
        text.into_iter()
            .find_map(Value::string)
            .unwrap_or_else(|| format!("[{}]", part["type"].as_str().unwrap_or("content")))
    };
    let parts = result["content"].as_array()?;
    Some(match &result["structuredContent"] {
        structured if parts.is_empty() && !structured.is_null() => indented(structured),
        _ => parts.iter().map(describe).collect::<Vec<_>>().join("\n"),
    })
}

fn agent_call(item: &Value) -> Option<AgentCall> {
    let tool = item["tool"].as_str()?;
    let title = match tool {
        "spawnAgent" => "Started a sub-agent",
        "sendInput" | "sendMessage" | "followupTask" => "Wrote to a sub-agent",
        "resumeAgent" => "Resumed a sub-agent",
        "wait" => "Waited for sub-agents",
        "closeAgent" => "Closed a sub-agent",
        "interruptAgent" => "Stopped a sub-agent",
        "listAgents" => "Listed the sub-agents",
        _ => return None,
    };
    Some(AgentCall {
        spawns: tool == "spawnAgent",
        title: title.to_owned(),
        prompt: item["prompt"].words(),
        threads: item["receiverThreadIds"].strings(),
    })
}

fn agent_activity(item: &Value) -> Option<AgentCall> {
    let name = item["agentPath"].as_str()?.rsplit('/').next()?.replace('_', " ");
    let kind = item["kind"].as_str()?;
    let title = match kind {
        "started" => "Started a sub-agent".to_owned(),
        "interacted" => format!("Wrote to the sub-agent {name}"),
        "interrupted" => format!("Stopped the sub-agent {name}"),
        _ => return None,
    };
    let threads = vec![item["agentThreadId"].string()?];
    // Its task is encrypted, so the task's name stands for it.
    let spawns = kind == "started";
    Some(AgentCall { spawns, title, prompt: spawns.then_some(name), threads })
}
