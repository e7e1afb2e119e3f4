//! The user's answer to a request, in the shape that the request's method wants.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::decode::request::answer_for;
use crate::error::Error;
use crate::json::Lenient;
use crate::request::{Answer, Field, FieldKind, Request};

type Values = BTreeMap<String, Vec<String>>;

/// `params` are those that `request` was decoded from.
pub(crate) fn encode(request: &Request, params: &Value, answer: &Answer) -> Result<Value, Error> {
    use Answer::{
        AllowHost, Always, Approve, ApproveForSession, BlockHost, Cancel, Decline, Submit,
    };
    let misfit = || Error::Refused("That answer does not fit this request.".to_owned());
    let decision = |decision: Value| json!({"decision": decision});
    let approval = matches!(request, Request::Command { .. } | Request::FileChange { .. });
    Ok(match (request, answer) {
        (_, Approve) if approval => decision(json!("accept")),
        (_, ApproveForSession) if approval => decision(json!("acceptForSession")),
        (_, Decline) if approval => decision(json!("decline")),
        (_, Cancel) if approval => decision(json!("cancel")),
        (Request::Command { rule: Some(rule), .. }, Always) => {
            decision(json!({"acceptWithExecpolicyAmendment": {"execpolicy_amendment": rule}}))
        }
        (Request::Command { .. }, AllowHost | BlockHost) => {
            let mut offered = params["availableDecisions"].list().iter();
            let found = offered.find(|it| answer_for(it).as_ref() == Some(answer));
            decision(found.ok_or_else(misfit)?.clone())
        }
        (Request::Permissions { .. }, Approve | ApproveForSession) => {
            let scope = if *answer == Approve { "turn" } else { "session" };
            json!({"permissions": params["permissions"], "scope": scope})
        }
        (Request::Permissions { .. }, Decline | Cancel) => {
            json!({"permissions": {}, "scope": "turn"})
        }
        (Request::Questions { .. }, Submit { values }) => {
            let answers = values.iter().map(|(id, texts)| (id.clone(), json!({"answers": texts})));
            json!({"answers": Map::from_iter(answers)})
        }
        (Request::Questions { .. }, Decline | Cancel) => json!({"answers": {}}),
        (Request::Form { fields, .. }, Submit { values }) => {
            json!({"action": "accept", "content": content(fields, values)?})
        }
        (Request::Form { fields, .. }, Approve | ApproveForSession) => {
            let meta = (*answer == ApproveForSession).then(|| json!({"persist": "session"}));
            json!({"action": "accept", "content": content(fields, &Values::new())?, "_meta": meta})
        }
        (Request::Form { offers, .. }, Always) if offers.contains(answer) => {
            json!({"action": "accept", "content": {}, "_meta": {"persist": "always"}})
        }
        (Request::Form { .. }, Decline) => json!({"action": "decline", "content": null}),
        (Request::Form { .. }, Cancel) => json!({"action": "cancel", "content": null}),
        _ => return Err(misfit()),
    })
}

fn content(fields: &[Field], values: &Values) -> Result<Map<String, Value>, Error> {
    let mut content = Map::new();
    for field in fields {
        let typed = values.get(&field.name).unwrap_or(&field.default);
        let wrong = |rule: &str| Error::Refused(format!("\"{}\" {rule}.", field.label));
        let Some(first) = typed.first().filter(|first| !first.is_empty()) else {
            if field.required {
                return Err(wrong("needs an answer"));
            }
            continue;
        };
        let offered = |text: &String| field.options.iter().any(|option| option.value == *text);
        if !field.options.is_empty() && !typed.iter().all(offered) {
            return Err(wrong("must be among the options"));
        }
        let number = || first.trim().parse::<serde_json::Number>().ok();
        let value = match field.kind {
            FieldKind::Text | FieldKind::One => json!(first),
            FieldKind::Many => json!(typed),
            FieldKind::Boolean => {
                json!(first.parse::<bool>().map_err(|_| wrong("must be yes or no"))?)
            }
            FieldKind::Number => json!(number().ok_or_else(|| wrong("must be a number"))?),
            FieldKind::Integer => {
                let whole = number().filter(|number| !number.is_f64());
                json!(whole.ok_or_else(|| wrong("must be a whole number"))?)
            }
        };
        content.insert(field.name.clone(), value);
    }
    Ok(content)
}
