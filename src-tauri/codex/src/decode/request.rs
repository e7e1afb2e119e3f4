//! The requests that Codex makes of the user.

use serde_json::Value;

use super::command;
use crate::json::{Lenient, indented};
use crate::{Choice, Field, FieldKind, Question, Request};

pub(super) fn decode(method: &str, params: &Value) -> Option<Request> {
    let reason = params["reason"].words();
    Some(match method {
        "item/commandExecution/requestApproval" => {
            let cwd = params["cwd"].string();
            let folder = cwd.as_deref().unwrap_or_default();
            Request::Command {
                item: params["itemId"].string()?,
                line: params["command"].as_str().map(|line| command::line(line, folder)),
                reason: command_reason(params),
                rule: Some(params["proposedExecpolicyAmendment"].strings())
                    .filter(|rule| !rule.is_empty()),
                cwd,
            }
        }
        "item/fileChange/requestApproval" => {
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
        },
        _ => return None,
    })
}

/// The model's reason, and whatever else an approval would allow.
fn command_reason(params: &Value) -> Option<String> {
    let host = params["networkApprovalContext"]["host"].as_str();
    let extras = host.map(|host| format!("Connect to {host}")).into_iter();
    let extras = extras.chain(grants(&params["additionalPermissions"]));
    let lines = params["reason"].words().into_iter();
    let lines: Vec<_> = lines.chain(extras.map(|extra| format!("Also allows: {extra}"))).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// An approval echoes all of `permissions`, so even those that we do not know are listed.
fn grants(permissions: &Value) -> Vec<String> {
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
