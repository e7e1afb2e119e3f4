//! A request, as a dialogue on the terminal.

use std::collections::BTreeMap;

use lectern_codex::request::{Answer, Choice, Field, FieldKind, Question, Request};
use lectern_model::Result;

use super::requests::Pending;
use crate::terminal::{Keyboard, one_line, say};

/// All that the user needs to decide. `diffs` has the hunks of each of its files.
pub fn describe(Pending { request, files }: &Pending, diffs: &[String]) -> String {
    let (heading, body, reason): (String, Vec<String>, _) = match request {
        Request::Command { line, cwd, reason, input, host, .. } => {
            let wish = match (host, input) {
                (Some(host), _) => format!("let this connect to {host}"),
                (None, true) => "type into a running command".into(),
                (None, false) => {
                    format!("run, in {}", cwd.as_deref().unwrap_or("the session's folder"))
                }
            };
            (format!("Codex asks to {wish}:"), line.iter().cloned().collect(), reason)
        }
        Request::FileChange { reason, .. } => {
            let file = |(index, file): (usize, &lectern_model::PatchedFile)| {
                let moved = file.moved_to.as_ref().map_or(String::new(), |to| format!(" → {to}"));
                let name = one_line(&format!("{}{moved}", file.path));
                format!("{name}\n{}", diffs.get(index).map_or("", String::as_str))
            };
            ("Codex asks to change:".into(), files.iter().enumerate().map(file).collect(), reason)
        }
        Request::Permissions { reason, grants } => {
            ("Codex asks for leave to:".into(), grants.clone(), reason)
        }
        Request::Questions { .. } => ("Codex asks:".into(), Vec::new(), &None),
        Request::Form { server, message, detail, url, .. } => {
            let body = [message].into_iter().chain(detail).chain(url).cloned().collect();
            (format!("{server} asks:"), body, &None)
        }
    };
    // Indented, so that no line of it can pass for one of ours.
    let body = body
        .iter()
        .flat_map(|text| text.lines())
        .map(|line| format!("    {}", line.replace('\t', "    ")));
    let reason = reason.iter().map(|reason| format!("Its reason: {reason}"));
    let lines = [heading].into_iter().chain(body).chain(reason);
    Vec::from_iter(lines.map(|line| one_line(&line))).join("\n")
}

/// Ctrl+D declines.
pub async fn ask(keyboard: &mut Keyboard, request: &Request) -> Result<Answer> {
    let mut values = BTreeMap::new();
    match request {
        Request::Questions { questions } => {
            for question in questions {
                let Some(value) = ask_question(keyboard, question).await? else {
                    return Ok(Answer::Decline);
                };
                values.insert(question.id.clone(), vec![value]);
            }
        }
        Request::Form { fields, .. } if !fields.is_empty() => {
            say("Enter keeps a field as it is, and Ctrl+D declines.");
            for field in fields {
                let Some(value) = ask_field(keyboard, field).await? else {
                    return Ok(Answer::Decline);
                };
                values.insert(field.name.clone(), value);
            }
        }
        Request::Form { offers, .. } | Request::Command { offers: Some(offers), .. } => {
            return ask_leave(keyboard, offers.contains(&Answer::ApproveForSession)).await;
        }
        Request::Command { .. } | Request::FileChange { .. } | Request::Permissions { .. } => {
            return ask_leave(keyboard, true).await;
        }
    }
    Ok(Answer::Submit { values })
}

async fn ask_leave(keyboard: &mut Keyboard, can_last: bool) -> Result<Answer> {
    let prompt =
        if can_last { "Approve? [y/N, or s for the whole session]" } else { "Approve? [y/N]" };
    loop {
        match keyboard.ask(prompt, false).await?.unwrap_or_default().trim().to_lowercase().as_str()
        {
            "y" | "yes" => return Ok(Answer::Approve),
            "s" if can_last => return Ok(Answer::ApproveForSession),
            "" | "n" | "no" => return Ok(Answer::Decline),
            _ => {}
        }
    }
}

async fn ask_question(keyboard: &mut Keyboard, question: &Question) -> Result<Option<String>> {
    let Question { text, options, open, secret, .. } = question;
    text.lines().for_each(|line| say(&format!("    {}", one_line(line))));
    list(options);
    let prompt = match (options.is_empty(), open) {
        (true, _) => "Your answer:",
        (false, true) => "A number, or your own answer:",
        (false, false) => "A number:",
    };
    while let Some(typed) = keyboard.ask(prompt, *secret).await? {
        let is_own = (*open || options.is_empty()) && !typed.trim().is_empty();
        if let Some(value) = pick(options, &typed).or(is_own.then_some(typed)) {
            return Ok(Some(value));
        }
    }
    Ok(None)
}

/// The engine checks the values, and says what is wrong with them.
async fn ask_field(keyboard: &mut Keyboard, field: &Field) -> Result<Option<Vec<String>>> {
    let Field { label, description, kind, required, options, default, .. } = field;
    description.iter().for_each(|text| say(&format!("    {}", one_line(text))));
    list(options);
    let hint = match kind {
        FieldKind::Text => "text",
        FieldKind::Number | FieldKind::One => "a number",
        FieldKind::Integer => "a whole number",
        FieldKind::Boolean => "y or n",
        FieldKind::Many => "numbers, with commas",
    };
    let now = match (default.is_empty(), required) {
        (false, _) => format!("; now {}", default.join(", ")),
        (true, true) => "; required".into(),
        (true, false) => String::new(),
    };
    let typed = keyboard.ask(&one_line(&format!("{label} ({hint}{now}):")), false).await?;
    let option = |typed: &str| pick(options, typed).unwrap_or(typed.to_owned());
    Ok(typed.map(|typed| match (kind, typed.trim().to_lowercase().as_str()) {
        (_, "") => default.clone(),
        (FieldKind::Boolean, "y" | "yes") => vec!["true".into()],
        (FieldKind::Boolean, "n" | "no") => vec!["false".into()],
        (FieldKind::Many, _) => typed.split(',').map(option).collect(),
        _ => vec![option(&typed)],
    }))
}

fn list(options: &[Choice]) {
    for (number, Choice { label, description, .. }) in (1..).zip(options) {
        let description = description.as_ref().map_or(String::new(), |text| format!(": {text}"));
        say(&one_line(&format!("    {number}. {label}{description}")));
    }
}

/// The value of the option with this number or label.
fn pick(options: &[Choice], typed: &str) -> Option<String> {
    let by_number = typed.trim().parse::<usize>().ok().and_then(|n| options.get(n.checked_sub(1)?));
    let by_label = || options.iter().find(|it| it.label.eq_ignore_ascii_case(typed.trim()));
    by_number.or_else(by_label).map(|option| option.value.clone())
}
