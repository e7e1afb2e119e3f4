//! The requests that Codex makes of the user.

use serde_json::Value;

use super::command;
use crate::json::{Lenient, indented};
use crate::request::{Answer, Choice, Field, FieldKind, Question, Request};

/// Known, and not ours to answer. Each is refused, and Codex reports whatever then fails.
pub(super) const REFUSED: &[&str] = &[
    // For clients that hold the sign-in themselves, or vouch for their device.
    "account/chatgptAuthTokens/refresh",
    "attestation/generate",
    // For conversations of the first protocol, which we never start.
    "applyPatchApproval",
    "execCommandApproval",
    // For a tool that lives in the client that began the thread.
    "item/tool/call",
];

pub(super) fn decode(method: &str, params: &Value) -> Option<Request> {
    let reason = params["reason"].words();
    Some(match method {
        "item/commandExecution/requestApproval" => {
            let cwd = params["cwd"].string();
            let folder = cwd.as_deref().unwrap_or_default();
            Request::Command {
                item: params["itemId"].string()?,
                line: params["command"].as_str().map(|line| command::line(line, folder)),
                reason: with_extras(reason, grants(&params["additionalPermissions"])),
                rule: Some(params["proposedExecpolicyAmendment"].strings())
                    .filter(|rule| !rule.is_empty()),
                input: params["kind"] == "writeStdin",
                host: params["networkApprovalContext"]["host"].words(),
                offers: command_offers(params),
                cwd,
            }
        }
        "item/fileChange/requestApproval" => {
            let root = params["grantRoot"].as_str().map(|root| format!("Write to {root}"));
            let reason = with_extras(reason, Vec::from_iter(root));
            Request::FileChange { item: params["itemId"].string()?, reason }
        }
        "item/permissions/requestApproval" => {
            Request::Permissions { reason, grants: grants(params.get("permissions")?) }
        }
        "item/tool/requestUserInput" => Request::Questions {
            questions: params["questions"]
                .as_array()?
                .iter()
                .map(question)
                .collect::<Option<_>>()?,
        },
        "mcpServer/elicitation/request" => Request::Form {
            server: params["serverName"].string()?,
            message: params["message"].string()?,
            detail: params["_meta"].get("tool_params").map(indented),
            url: params["url"].string(),
            fields: fields(&params["requestedSchema"])?,
            offers: form_offers(&params["_meta"]),
        },
        _ => return None,
    })
}

/// The model's reason, and whatever else an approval would allow.
fn with_extras(reason: Option<String>, extras: Vec<String>) -> Option<String> {
    let extras = extras.iter().map(|extra| format!("Also allows: {extra}"));
    let lines: Vec<_> = reason.into_iter().chain(extras).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn command_offers(params: &Value) -> Option<Vec<Answer>> {
    match params["availableDecisions"].as_array() {
        Some(decisions) => Some(decisions.iter().filter_map(answer_for).collect()),
        // Only a plain command can be allowed for more than this once.
        None => (params["kind"].as_str().is_some_and(|kind| kind != "command"))
            .then(|| vec![Answer::Approve, Answer::Cancel]),
    }
}

/// The answer that stands for one of a command's decisions.
pub(crate) fn answer_for(decision: &Value) -> Option<Answer> {
    let host_rule = &decision["applyNetworkPolicyAmendment"]["network_policy_amendment"];
    match decision.as_str().or(host_rule["action"].as_str()) {
        Some("accept") => Some(Answer::Approve),
        Some("acceptForSession") => Some(Answer::ApproveForSession),
        Some("decline") => Some(Answer::Decline),
        Some("cancel") => Some(Answer::Cancel),
        Some("allow") => Some(Answer::AllowHost),
        Some("deny") => Some(Answer::BlockHost),
        _ => decision.get("acceptWithExecpolicyAmendment").map(|_| Answer::Always),
    }
}

fn form_offers(meta: &Value) -> Vec<Answer> {
    let persist = &meta["persist"];
    let lasts = |span: &str| persist == span || persist.list().iter().any(|it| it == span);
    let offers = [
        (lasts("session"), Answer::ApproveForSession),
        (lasts("always"), Answer::Always),
        (meta["codex_approval_kind"] == "mcp_tool_call", Answer::Cancel),
    ];
    offers.into_iter().filter_map(|(offered, answer)| offered.then_some(answer)).collect()
}

/// An approval echoes all of `permissions`, so even those that we do not know are listed.
pub(super) fn grants(permissions: &Value) -> Vec<String> {
    let mut grants = Vec::new();
    for (kind, asked) in permissions.as_object().into_iter().flatten() {
        match kind.as_str() {
            _ if asked.is_null() => {}
            "network" if asked["enabled"] == true => grants.push("Use the network".to_owned()),
            "network" => {}
            "fileSystem" => grants.extend(file_grants(asked)),
            _ => grants.push(format!("{kind}: {asked}")),
        }
    }
    grants
}

fn file_grants(files: &Value) -> Vec<String> {
    let grant = |access: &str, place: &str| match access {
        "read" => format!("Read {place}"),
        "write" => format!("Write to {place}"),
        _ => format!("Access \"{access}\" to {place}"),
    };
    let entry = |entry: &Value| {
        let path = &entry["path"];
        let place = match path["value"]["kind"].as_str() {
            Some("root") => Some("the whole file system".to_owned()),
            Some("project_roots") => Some("the project's folders".to_owned()),
            Some("tmpdir" | "slash_tmp") => Some("the temporary folder".to_owned()),
            _ => path["path"].string().or(path["pattern"].string()),
        };
        let access = entry["access"].as_str().unwrap_or_default();
        grant(access, &place.unwrap_or_else(|| path.to_string()))
    };
    let mut grants: Vec<_> = files["entries"].list().iter().map(entry).collect();
    for access in ["read", "write"] {
        for path in files[access].strings() {
            let grant = grant(access, &path);
            if !grants.contains(&grant) {
                grants.push(grant);
            }
        }
    }
    grants
}

fn question(question: &Value) -> Option<Question> {
    let choice = |option: &Value| {
        let label = option["label"].string()?;
        Some(Choice { value: label.clone(), label, description: option["description"].words() })
    };
    let options: Vec<_> = question["options"].list().iter().filter_map(choice).collect();
    Some(Question {
        id: question["id"].string()?,
        header: question["header"].words(),
        text: question["question"].string()?,
        open: question["isOther"] == true || options.is_empty(),
        secret: question["isSecret"] == true,
        options,
    })
}

fn fields(schema: &Value) -> Option<Vec<Field>> {
    let required = schema["required"].strings();
    let field = |(name, property): (&String, &Value)| {
        let options = options(property.get("items").unwrap_or(property));
        let kind = match property["type"].as_str()? {
            "string" if options.is_empty() => FieldKind::Text,
            "string" => FieldKind::One,
            "array" => FieldKind::Many,
            "number" => FieldKind::Number,
            "integer" => FieldKind::Integer,
            "boolean" => FieldKind::Boolean,
            _ => return None,
        };
        let default = match &property["default"] {
            Value::Null => Vec::new(),
            Value::String(text) => vec![text.clone()],
            several @ Value::Array(_) => several.strings(),
            other => vec![other.to_string()],
        };
        Some(Field {
            name: name.clone(),
            label: property["title"].words().unwrap_or_else(|| name.clone()),
            description: property["description"].words(),
            required: required.contains(name),
            kind,
            options,
            default,
        })
    };
    schema["properties"].as_object().into_iter().flatten().map(field).collect()
}

fn options(schema: &Value) -> Vec<Choice> {
    let choice = |value: &Value, label: &Value| {
        let value = value.string()?;
        Some(Choice { label: label.words().unwrap_or(value.clone()), value, description: None })
    };
    let plain = schema["enum"].list().iter().enumerate();
    let titled = schema["oneOf"].list().iter().chain(schema["anyOf"].list());
    plain
        .filter_map(|(index, value)| choice(value, &schema["enumNames"][index]))
        .chain(titled.filter_map(|option| choice(&option["const"], &option["title"])))
        .collect()
}
