//! The `codex/event/*` notifications of old versions. Most are rewritten as their v2 twins, so
//! that there is one decoder for both.

use std::collections::{HashMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::item::texts;
use crate::event::{CustomPrompt, Event};
use crate::json::Lenient;

const TWINNED: &[&str] = &[
    "agent_message_content_delta",
    "apply_patch_approval_request",
    "context_compacted",
    "deprecation_notice",
    "entered_review_mode",
    "error",
    "exec_approval_request",
    "exec_command_begin",
    "exec_command_end",
    "exec_command_output_delta",
    "exited_review_mode",
    "item_completed",
    "item_started",
    "mcp_tool_call_begin",
    "mcp_tool_call_end",
    "patch_apply_begin",
    "patch_apply_end",
    "plan_delta",
    "plan_update",
    "reasoning_content_delta",
    "reasoning_raw_content_delta",
    "stream_error",
    "task_complete",
    "task_started",
    "terminal_interaction",
    "token_count",
    "turn_aborted",
    "turn_diff",
    "view_image_tool_call",
    "web_search_begin",
    "web_search_end",
];

/// Further copies of what `item_started` and its deltas say, and events of no interest.
const ROUTINE: &[&str] = &[
    "agent_message",
    "agent_message_delta",
    "agent_reasoning",
    "agent_reasoning_delta",
    "agent_reasoning_raw_content",
    "agent_reasoning_raw_content_delta",
    "agent_reasoning_section_break",
    "mcp_startup_complete",
    "raw_response_item",
    "session_configured",
    "shutdown_complete",
    "skills_update_available",
    "thread_name_updated",
    "thread_rolled_back",
    "user_message",
];

pub(super) fn has_twin(kind: &str) -> bool {
    TWINNED.contains(&kind)
}

pub(super) fn decode_twinless(kind: &str, event: &Value) -> Option<Vec<Event>> {
    let event = match kind {
        "warning" | "background_event" => Some(Event::Warning(event["message"].words()?)),
        "mcp_startup_update" => event["status"]["error"].words().map(Event::Warning),
        // With a `request` it comes from a version that also asks in a way that we can answer.
        "elicitation_request" => event.get("request").is_none().then(|| {
            Event::Warning(format!(
                "The MCP server {} asks {}, and this version of Codex cannot pass on an answer. \
                 Stop the turn, and update Codex to use this tool.",
                event["server_name"], event["message"]
            ))
        }),
        "list_custom_prompts_response" => {
            let prompts = event["custom_prompts"].as_array()?.iter().map(prompt);
            Some(Event::Prompts(prompts.collect::<Option<_>>()?))
        }
        _ => return ROUTINE.contains(&kind).then(Vec::new),
    };
    Some(Vec::from_iter(event))
}

fn prompt(prompt: &Value) -> Option<CustomPrompt> {
    Some(CustomPrompt {
        name: prompt["name"].string()?,
        content: prompt["content"].string()?,
        description: prompt["description"].words(),
        argument_hint: prompt["argument_hint"].words(),
    })
}

/// A v2 notification's method and parameters.
type Twin = (&'static str, Value);

#[derive(Debug, Default)]
pub(super) struct Translator {
    /// By thread.
    turns: HashMap<String, Turn>,
}

/// What later events of a running turn leave unsaid.
#[derive(Debug, Default)]
struct Turn {
    error: Option<Value>,
    /// The ids of the items that have started.
    started: HashSet<String>,
    /// A patch's output comes as if it were a command's.
    patches: HashSet<String>,
    /// No event says that a patch was declined: it just never begins.
    proposed: Vec<Value>,
}

impl Translator {
    pub(super) fn translate(&mut self, kind: &str, params: &Value) -> Option<Vec<Twin>> {
        let thread = params["conversationId"].string().unwrap_or_default();
        let mut twins = self.turns.entry(thread.clone()).or_default().translate(kind, params)?;
        if matches!(kind, "task_complete" | "turn_aborted") {
            self.turns.remove(&thread);
        }
        for (_, twin) in &mut twins {
            twin["turnId"] = params["id"].clone();
        }
        Some(twins)
    }
}

impl Turn {
    fn translate(&mut self, kind: &str, params: &Value) -> Option<Vec<Twin>> {
        let event = params.get("msg").filter(|event| event.is_object())?;
        let call = event["call_id"].string().unwrap_or_default();
        let delta = json!({
            "itemId": event["item_id"],
            "delta": event["delta"],
            "summaryIndex": event["summary_index"],
            "contentIndex": event["content_index"],
        });
        let twin = match kind {
            "task_started" => ("turn/started", json!({"turn": {"id": params["id"]}})),
            "task_complete" => return Some(self.complete()),
            "turn_aborted" => ("turn/completed", json!({"turn": {"status": "interrupted"}})),
            "item_started" => return self.start(item(&event["item"])?),
            "item_completed" => completed(item(&event["item"])?),
            "agent_message_content_delta" | "plan_delta" => ("item/agentMessage/delta", delta),
            "reasoning_content_delta" => ("item/reasoning/summaryTextDelta", delta),
            "reasoning_raw_content_delta" => ("item/reasoning/textDelta", delta),
            "exec_command_begin" | "exec_approval_request" => return self.start(command(event)),
            "exec_command_end" => completed(command(event)),
            "exec_command_output_delta" if self.patches.contains(&call) => return Some(Vec::new()),
            "exec_command_output_delta" => {
                let bytes = BASE64_STANDARD.decode(event["chunk"].as_str()?).ok()?;
                let delta = json!({"itemId": call, "delta": String::from_utf8_lossy(&bytes)});
                ("item/commandExecution/outputDelta", delta)
            }
            "terminal_interaction" => (
                "item/commandExecution/terminalInteraction",
                json!({"itemId": call, "stdin": event["stdin"]}),
            ),
            "apply_patch_approval_request" | "patch_apply_begin" => {
                self.proposed.retain(|patch| patch["id"] != call);
                if kind == "apply_patch_approval_request" && !self.patches.contains(&call) {
                    self.proposed.push(patch(event, "declined")?);
                }
                self.patches.insert(call);
                return self.start(patch(event, "inProgress")?);
            }
            "patch_apply_end" => {
                let status = if event["success"] == true { "completed" } else { "failed" };
                completed(patch(event, event["status"].as_str().unwrap_or(status))?)
            }
            "mcp_tool_call_begin" => return self.start(mcp_call(event)),
            "mcp_tool_call_end" => completed(mcp_call(event)),
            // These two repeat an item, where there is one.
            "web_search_begin" | "web_search_end" if self.started.contains(&call) => {
                return Some(Vec::new());
            }
            "web_search_begin" => {
                ("item/started", json!({"item": {"type": "webSearch", "id": call}}))
            }
            "web_search_end" => {
                completed(json!({"type": "webSearch", "id": call, "query": event["query"]}))
            }
            "view_image_tool_call" => {
                completed(json!({"type": "imageView", "id": call, "path": event["path"]}))
            }
            "entered_review_mode" => {
                let subject = event["user_facing_hint"].as_str().unwrap_or_default();
                let item =
                    json!({"type": "enteredReviewMode", "id": params["id"], "review": subject});
                return Some(vec![("item/started", json!({"item": item})), completed(item)]);
            }
            "exited_review_mode" => {
                completed(json!({"type": "exitedReviewMode", "id": params["id"]}))
            }
            "context_compacted" => ("thread/compacted", json!({})),
            "plan_update" => ("turn/plan/updated", event.clone()),
            "deprecation_notice" => ("deprecationNotice", event.clone()),
            "turn_diff" => ("turn/diff/updated", json!({"diff": event["unified_diff"]})),
            "token_count" => return Some(usage(event)),
            "error" | "stream_error" => {
                let error = json!({
                    "message": event["message"],
                    "codexErrorInfo": event["codex_error_info"],
                    "additionalDetails": event["additional_details"],
                });
                if kind == "error" {
                    self.error = Some(error.clone());
                }
                ("error", json!({"error": error, "willRetry": kind == "stream_error"}))
            }
            _ => return None,
        };
        Some(vec![twin])
    }

    /// Asking for approval and beginning both start an item, in either order.
    fn start(&mut self, item: Value) -> Option<Vec<Twin>> {
        let is_new = self.started.insert(item["id"].string()?);
        Some(Vec::from_iter(is_new.then(|| ("item/started", json!({"item": item})))))
    }

    fn complete(&mut self) -> Vec<Twin> {
        let status = if self.error.is_some() { "failed" } else { "completed" };
        let end = ("turn/completed", json!({"turn": {"status": status, "error": self.error}}));
        self.proposed.drain(..).map(completed).chain([end]).collect()
    }
}

fn completed(item: Value) -> Twin {
    ("item/completed", json!({"item": item}))
}

fn item(item: &Value) -> Option<Value> {
    let mut twin = match item["type"].as_str()? {
        "UserMessage" => json!({"type": "userMessage", "content": item["content"]}),
        "AgentMessage" => {
            json!({"type": "agentMessage", "text": texts(&item["content"]).concat(), "phase": item["phase"]})
        }
        "Reasoning" => json!({
            "type": "reasoning",
            "summary": item["summary_text"],
            "content": item["raw_content"],
        }),
        "WebSearch" => json!({"type": "webSearch", "query": item["query"]}),
        "Plan" => json!({"type": "plan", "text": item["text"]}),
        "ContextCompaction" => json!({"type": "contextCompaction"}),
        _ => return None,
    };
    twin["id"] = item["id"].clone();
    Some(twin)
}

fn command(event: &Value) -> Value {
    let status = match event["exit_code"].as_i64() {
        None => "inProgress",
        Some(0) => "completed",
        Some(_) => "failed",
    };
    let duration = &event["duration"];
    let millis = duration["secs"].count().zip(duration["nanos"].count());
    json!({
        "type": "commandExecution",
        "id": event["call_id"],
        "command": shell_words::join(event["command"].strings()),
        "cwd": event["cwd"],
        "commandActions": event["parsed_cmd"],
        "status": status,
        "aggregatedOutput": event["aggregated_output"],
        "exitCode": event["exit_code"],
        "durationMs": millis.map(|(s, ns)| u64::from(s) * 1000 + u64::from(ns) / 1_000_000),
    })
}

fn patch(event: &Value, status: &str) -> Option<Value> {
    let mut changes: Vec<_> = event["changes"].as_object()?.iter().collect();
    changes.sort_by_key(|(path, _)| *path);
    let change = |(path, change): (&String, &Value)| {
        json!({
            "path": path,
            "kind": {"type": change["type"], "move_path": change["move_path"]},
            "diff": change.get("unified_diff").unwrap_or(&change["content"]),
        })
    };
    let changes: Vec<_> = changes.into_iter().map(change).collect();
    Some(
        json!({"type": "fileChange", "id": event["call_id"], "changes": changes, "status": status}),
    )
}

fn mcp_call(event: &Value) -> Value {
    let (call, result) = (&event["invocation"], &event["result"]);
    let status = match result {
        Value::Null => "inProgress",
        _ if result["Ok"].is_null() || result["Ok"]["isError"] == true => "failed",
        _ => "completed",
    };
    json!({
        "type": "mcpToolCall",
        "id": event["call_id"],
        "server": call["server"],
        "tool": call["tool"],
        "arguments": call["arguments"],
        "result": result["Ok"],
        "error": {"message": result["Err"]},
        "status": status,
    })
}

fn usage(event: &Value) -> Vec<Twin> {
    let usage = json!({
        "last": {"totalTokens": event["info"]["last_token_usage"]["total_tokens"]},
        "total": {"totalTokens": event["info"]["total_token_usage"]["total_tokens"]},
        "modelContextWindow": event["info"]["model_context_window"],
    });
    let limit = |name: &str| {
        let window = &event["rate_limits"][name];
        json!({
            "usedPercent": window["used_percent"],
            "windowDurationMins": window["window_minutes"],
            "resetsAt": window["resets_at"],
        })
    };
    let limits = json!({"primary": limit("primary"), "secondary": limit("secondary")});
    vec![
        ("thread/tokenUsage/updated", json!({"tokenUsage": usage})),
        ("account/rateLimits/updated", json!({"rateLimits": limits})),
    ]
}
