//! The items of a turn, live or from history.

use serde_json::Value;

use super::{command, patch};
use crate::event::{AgentCall, Image, Item, MessagePhase, Status};
use crate::json::{Lenient, abridged, indented};
use crate::request::{Choice, Question};

/// The agent waiting for a while shows as its turn running.
pub(crate) fn is_routine(item: &Value) -> bool {
    // A sub-agent's own block shows that it has finished.
    item["type"] == "sleep" || (item["type"] == "subAgentActivity" && item["kind"] == "completed")
}

/// An item, and an id that no other item of its thread has.
pub(crate) fn decode(json: &Value, turn: &str, completed: bool) -> Option<(String, Item)> {
    let progress = if completed { Status::Completed } else { Status::Running };
    let item = match json["type"].as_str()? {
        "userMessage" => Item::UserMessage {
            text: texts(&json["content"]).join("\n"),
            client_id: json["clientId"].string(),
            images: json["content"].list().iter().filter_map(attached_image).collect(),
        },
        "hookPrompt" => Item::HookPrompt { text: texts(&json["fragments"]).join("\n") },
        "agentMessage" => Item::AgentMessage {
            text: json["text"].string()?,
            phase: match json["phase"].as_str() {
                Some("commentary") => Some(MessagePhase::Commentary),
                Some("final_answer") => Some(MessagePhase::FinalAnswer),
                _ => None,
            },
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
            arguments: arguments(json),
            result: json["error"]["message"].string().or_else(|| mcp_result(&json["result"])),
            status: status(json)?,
        },
        // These two are the tools of the client that began the thread.
        "dynamicToolCall" => Item::Mcp {
            server: json["namespace"].string().unwrap_or_default(),
            tool: json["tool"].string()?,
            arguments: arguments(json),
            result: tool_output(&json["contentItems"]),
            status: if json["success"] == false { Status::Failed } else { status(json)? },
        },
        "functionCallOutput" => Item::Mcp {
            server: json["namespace"].string().unwrap_or_default(),
            tool: json["name"].string()?,
            arguments: arguments(json),
            result: tool_output(&json["output"]),
            status: progress,
        },
        "imageGeneration" => generated_image(json, progress),
        "plan" => Item::PlanDocument { text: json["text"].string()? },
        "imageView" => Item::ImageView { path: json["path"].string()? },
        "contextCompaction" => Item::Compaction,
        "enteredReviewMode" => Item::ReviewStarted { subject: json["review"].string()? },
        "exitedReviewMode" => Item::ReviewEnded,
        "collabAgentToolCall" => Item::Agent { call: agent_call(json)?, status: status(json)? },
        "subAgentActivity" => Item::Agent { call: agent_activity(json)?, status: progress },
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

fn attached_image(part: &Value) -> Option<Image> {
    match part["type"].as_str()? {
        "localImage" | "local_image" => Some(Image::File(part["path"].as_str()?.into())),
        "image" => {
            let places = [&part["url"], &part["image_url"], &part["fileId"]];
            let place = places.into_iter().find_map(Value::as_str)?;
            Some(match place.strip_prefix("data:").and_then(|it| it.split_once(";base64,")) {
                Some((_, data)) => Image::Base64(data.to_owned()),
                None => Image::Remote(abridged(place, 200)),
            })
        }
        _ => None,
    }
}

fn generated_image(item: &Value, progress: Status) -> Item {
    let path = item["savedPath"].words();
    let image = (item["result"].words().map(Image::Base64))
        .or_else(|| Some(Image::File(path.as_ref()?.into())))
        .or_else(|| item["fileId"].words().map(Image::Remote));
    let failed = progress == Status::Completed && image.is_none();
    let failure = failed.then(|| match item["failure"]["type"].as_str() {
        Some("usageLimitExceeded") => "You have reached your limit for images. Ask again later.",
        _ => "No image came back. Ask again, or in other words.",
    });
    Item::ImageGeneration {
        prompt: item["revisedPrompt"].words(),
        failure: failure.map(str::to_owned),
        status: if failed { Status::Failed } else { progress },
        image,
        path,
    }
}

fn arguments(call: &Value) -> String {
    match &call["arguments"] {
        Value::Null => "{}".to_owned(),
        arguments => indented(arguments),
    }
}

/// A text, or a list of parts of which some are.
fn tool_output(output: &Value) -> Option<String> {
    let describe = |part: &Value| {
        let text = [&part["text"], &part["resource"]["text"], &part["uri"]];
        text.into_iter()
            .find_map(Value::string)
            .unwrap_or_else(|| format!("[{}]", part["type"].as_str().unwrap_or("content")))
    };
    let parts = || Some(output.as_array()?.iter().map(describe).collect::<Vec<_>>().join("\n"));
    output.string().or_else(parts)
}

fn mcp_result(result: &Value) -> Option<String> {
    let parts = result["content"].as_array()?;
    match &result["structuredContent"] {
        structured if parts.is_empty() && !structured.is_null() => Some(indented(structured)),
        _ => tool_output(&result["content"]),
    }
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
