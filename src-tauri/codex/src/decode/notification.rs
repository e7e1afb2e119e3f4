//! The v2 notifications.

use serde_json::Value;

use super::{auto_review, hook, item, mcp, problem, usage};
use crate::event::{
    Delta, Event, Goal, GoalStatus, Item, Outcome, Plan, PlanStep, StepStatus, ThreadFacts,
};
use crate::json::Lenient;
use crate::request::RequestId;

/// Known, and of no interest to a reader. A test fails for any notification of the pinned Codex
/// that is neither here nor in [`decode`].
const ROUTINE: &[&str] = &[
    // Another notification, or the item itself, says the same.
    "authStatusChange",
    "item/fileChange/outputDelta",
    "item/fileChange/patchUpdated",
    "item/mcpToolCall/progress",
    "item/reasoning/summaryPartAdded",
    "loginChatGptComplete",
    "rawResponse/completed",
    "rawResponseItem/completed",
    "sessionConfigured",
    "thread/environment/connected",
    "thread/status/changed",
    // Lectern keeps its own, or asks when it needs to know.
    "app/list/updated",
    "project/changed",
    "skills/changed",
    "thread/archived",
    "thread/attachment/updated",
    "thread/closed",
    "thread/deleted",
    "thread/name/updated",
    "thread/project/updated",
    "thread/queue/changed",
    "thread/readState/changed",
    "thread/reverted",
    "thread/section/changed",
    "thread/unarchived",
    // They follow calls that Lectern does not make.
    "command/exec/outputDelta",
    "externalAgentConfig/import/completed",
    "externalAgentConfig/import/progress",
    "fs/changed",
    "fuzzyFileSearch/sessionCompleted",
    "fuzzyFileSearch/sessionUpdated",
    "mcpServer/event/stream/notification",
    "process/exited",
    "process/outputDelta",
    "remoteControl/status/changed",
    "thread/prediction/updated",
    "thread/realtime/closed",
    "thread/realtime/error",
    "thread/realtime/item/completed",
    "thread/realtime/item/started",
    "thread/realtime/item/transcript/delta",
    "thread/realtime/itemAdded",
    "thread/realtime/outputAudio/delta",
    "thread/realtime/sdp",
    "thread/realtime/started",
    "thread/realtime/transcript/delta",
    "thread/realtime/transcript/done",
    "thread/sample/textDelta",
    "thread/search/partial",
    // For OpenAI's own apps, in no stated form.
    "turn/moderationMetadata",
    // Only on Windows.
    "windows/worldWritableWarning",
    "windowsSandbox/setupCompleted",
];

const SLOW_CHECKS: &str = "Extra safety checks apply to this work, so it may take longer.";

pub(super) fn decode(method: &str, params: &Value) -> Option<Vec<Event>> {
    let text = || params["delta"].string();
    let part = |index: &str| params[index].count().unwrap_or(0) as usize;
    let delta = |delta| Some(Event::Delta { id: params["itemId"].string()?, delta });
    let event = match method {
        "thread/started" => Event::ThreadStarted(facts(&params["thread"])?),
        "thread/settings/updated" => {
            Event::Settings(crate::choices::Setup::decode(&params["threadSettings"]))
        }
        "turn/started" => Event::TurnStarted { turn: params["turn"]["id"].string()? },
        // The turn is over whatever its status is called.
        "turn/completed" => {
            Event::TurnEnded(problem::outcome(&params["turn"]).unwrap_or(Outcome::Completed))
        }
        "item/started" | "item/completed" => {
            if item::is_routine(&params["item"]) {
                return Some(Vec::new());
            }
            let completed = method == "item/completed";
            let turn = params["turnId"].as_str().unwrap_or_default();
            let (id, item) = item::decode(&params["item"], turn, completed)?;
            Event::Item { id, item, completed }
        }
        "item/agentMessage/delta" | "item/plan/delta" => delta(Delta::Text(text()?))?,
        "item/reasoning/summaryTextDelta" => {
            delta(Delta::Summary { part: part("summaryIndex"), text: text()? })?
        }
        "item/reasoning/textDelta" => {
            delta(Delta::RawReasoning { part: part("contentIndex"), text: text()? })?
        }
        "item/commandExecution/outputDelta" => delta(Delta::Output(text()?))?,
        "item/commandExecution/terminalInteraction" => match params["stdin"].string()? {
            polling if polling.is_empty() => return Some(Vec::new()),
            typed => delta(Delta::Input(typed))?,
        },
        "turn/plan/updated" => Event::Plan(plan(params)?),
        "turn/diff/updated" => Event::TurnDiff(params["diff"].string()?),
        "thread/tokenUsage/updated" => {
            return Some(Vec::from_iter(usage::context(&params["tokenUsage"]).map(Event::Usage)));
        }
        "account/rateLimits/updated" => match usage::rate_limits(&params["rateLimits"]) {
            limits if limits.is_empty() => return Some(Vec::new()),
            limits => Event::RateLimits(limits),
        },
        "thread/compacted" => Event::Item {
            id: format!("compaction:{}", params["turnId"].as_str()?),
            item: Item::Compaction,
            completed: true,
        },
        "error" => Event::Problem {
            problem: problem::decode(&params["error"])?,
            will_retry: params["willRetry"] == true,
        },
        "hook/started" | "hook/completed" => Event::Hook(hook::run(&params["run"])?),
        "thread/goal/updated" => Event::Goal(Some(goal(&params["goal"])?)),
        "thread/goal/cleared" => Event::Goal(None),
        "item/autoApprovalReview/started" | "item/autoApprovalReview/completed" => Event::Item {
            id: params["reviewId"].string()?,
            item: Item::AutoReview(auto_review::decode(params)?),
            completed: method.ends_with("completed"),
        },
        "guardianWarning" if auto_review::is_verdict(params["message"].as_str()?) => {
            return Some(Vec::new());
        }
        "warning"
        | "guardianWarning"
        | "modelProvider/authRecoveryStarted"
        | "modelProvider/authRecoveryCompleted" => Event::Warning(params["message"].words()?),
        "configWarning" | "deprecationNotice" => notice(params)?,
        "model/rerouted" => {
            Event::Rerouted { from: params["fromModel"].string()?, to: params["toModel"].string()? }
        }
        "model/safetyBuffering/updated" if params["showBufferingUi"] != true => {
            return Some(Vec::new());
        }
        "model/verification" if params["verifications"].list().is_empty() => {
            return Some(Vec::new());
        }
        "model/safetyBuffering/updated" | "autoApprovalReview/strictReviewRequired" => {
            Event::Warning(SLOW_CHECKS.to_owned())
        }
        "model/verification" => Event::Warning(format!(
            "{SLOW_CHECKS} For security work, apply for Trusted Access at https://chatgpt.com/cyber"
        )),
        "thread/environment/disconnected" => Event::Warning(format!(
            "Codex lost its connection to the environment {}. Commands fail until it is back.",
            params["environmentId"].as_str()?
        )),
        "mcpServer/startupStatus/updated" => {
            let error = params["error"].words().map(|error| mcp::plain_error(&error));
            return Some(Vec::from_iter(error.map(Event::Warning)));
        }
        "mcpServer/oauthLogin/completed" | "account/gatewayOAuth/changed" => {
            return Some(Vec::from_iter(params["error"].words().map(Event::Warning)));
        }
        "serverRequest/resolved" => {
            Event::RequestResolved(RequestId(params.get("requestId")?.to_string()))
        }
        "account/updated" | "account/login/completed" => {
            Event::AccountChanged { error: params["error"].words() }
        }
        _ => return ROUTINE.contains(&method).then(Vec::new),
    };
    Some(vec![event])
}

fn facts(thread: &Value) -> Option<ThreadFacts> {
    Some(ThreadFacts {
        cwd: thread["cwd"].string()?,
        cli_version: thread["cliVersion"].string().unwrap_or_default(),
        git_origin: thread["gitInfo"]["originUrl"].as_str().map(without_credentials),
    })
}

/// Drops the user, the password and the query of a URL. `git@host:path` holds no secret.
pub fn without_credentials(origin: &str) -> String {
    let Some((scheme, rest)) = origin.split_once("://") else { return origin.to_owned() };
    let rest = rest.rsplit('@').next().unwrap_or(rest);
    format!("{scheme}://{}", rest.split('?').next().unwrap_or(rest))
}

pub(crate) fn goal(goal: &Value) -> Option<Goal> {
    // A goal that has stopped for a reason that we do not know can still be resumed.
    let status = serde_json::from_value(goal["status"].clone()).unwrap_or(GoalStatus::Blocked);
    Some(Goal {
        objective: goal["objective"].string()?,
        status,
        tokens_used: goal["tokensUsed"].as_f64(),
        token_budget: goal["tokenBudget"].as_f64(),
    })
}

fn plan(params: &Value) -> Option<Plan> {
    let step = |step: &Value| {
        let status = match step["status"].as_str()? {
            "pending" => StepStatus::Pending,
            "inProgress" | "in_progress" => StepStatus::InProgress,
            "completed" => StepStatus::Completed,
            _ => return None,
        };
        Some(PlanStep { text: step["step"].string()?, status })
    };
    let steps = params["plan"].as_array()?.iter().map(step).collect::<Option<_>>()?;
    Some(Plan { explanation: params["explanation"].words(), steps })
}

fn notice(params: &Value) -> Option<Event> {
    let summary = params["summary"].words()?;
    if summary.starts_with("Project-local config") && summary.contains("trust") {
        return Some(Event::UntrustedProject);
    }
    Some(Event::Warning(match params["details"].words() {
        Some(details) => format!("{summary}\n{details}"),
        None => summary,
    }))
}

#[cfg(test)]
mod tests {
    use super::without_credentials;

    #[test]
    fn origins_lose_their_credentials() {
        for (origin, shown) in [
            ("https://ada:secret@example.com/a/b.git", "https://example.com/a/b.git"),
            ("https://token@example.com/a.git", "https://example.com/a.git"),
            ("https://ada:p@ss/w?rd@example.com/a.git", "https://example.com/a.git"),
            ("https://example.com/a.git?access_token=secret", "https://example.com/a.git"),
            ("git@example.com:a/b.git", "git@example.com:a/b.git"),
        ] {
            assert_eq!(without_credentials(origin), shown);
        }
    }
}
