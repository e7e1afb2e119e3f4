//! What Codex's other clients put around the words that a person typed.

use serde_json::Value;

/// Ends the context that an IDE or the desktop app puts first.
const REQUEST: &str = "## My request for Codex:";
/// Its newer form. A person might write this too, so it counts only after one of `CONTEXTS`.
const SHORT_REQUEST: &str = "## My request:";
const CONTEXTS: [&str; 10] = [
    SHORT_REQUEST,
    "# Context from my IDE setup:",
    "# Files mentioned by the user:",
    "# Files pasted by the user:",
    "# Selected text:",
    "# Diff comments:",
    "# Browser comments:",
    "# Response annotations:",
    "# In app browser:",
    "<in-app-browser-context",
];
/// Elements that make up a whole message, each with the one inside that holds its words.
const ELEMENTS: [(&str, &str); 3] = [
    ("<realtime_delegation>", "input"),
    ("<codex_delegation>", "input"),
    ("<heartbeat>", "instructions"),
];

/// A message without its wrapper. One that has none, or nothing inside it, stays as it is.
pub fn as_typed(message: &str) -> String {
    let start = message.trim_start();
    let inner = after_context(start).unwrap_or(start);
    let typed = answers(inner).or_else(|| in_element(inner));
    let typed = typed.or_else(|| (inner.len() < start.len()).then(|| inner.to_owned()));
    typed.filter(|typed| !typed.is_empty()).unwrap_or_else(|| message.to_owned())
}

/// The last heading counts, since the context can quote a file that has one.
fn after_context(message: &str) -> Option<&str> {
    let has_context = CONTEXTS.iter().any(|opening| message.starts_with(opening));
    let headings = [REQUEST].into_iter().chain(has_context.then_some(SHORT_REQUEST));
    let found = headings.flat_map(|heading| message.match_indices(heading));
    let (at, heading) = found.filter(|(at, _)| *at == 0 || message[..*at].ends_with('\n')).max()?;
    Some(message[at + heading.len()..].trim())
}

/// The answers to questions that did not block their turn, each under its question.
fn answers(message: &str) -> Option<String> {
    let json = message.strip_prefix("<send_user_message_question_reply>")?;
    let json = json.trim_end().strip_suffix("</send_user_message_question_reply>")?;
    let replies = match serde_json::from_str(json).ok()? {
        Value::Array(replies) => replies,
        reply => vec![reply],
    };
    let quoted = replies.iter().map(|reply| {
        Some(format!("> {}\n\n{}", reply["question"].as_str()?, reply["answer"].as_str()?))
    });
    Some(quoted.collect::<Option<Vec<_>>>()?.join("\n\n"))
}

fn in_element(message: &str) -> Option<String> {
    let (_, inner) = ELEMENTS.iter().find(|(outer, _)| message.starts_with(outer))?;
    let (_, rest) = message.split_once(&format!("<{inner}>"))?;
    let (words, _) = rest.rsplit_once(&format!("</{inner}>"))?;
    Some(words.trim().replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
}

#[cfg(test)]
mod tests {
    use super::as_typed;

    #[test]
    fn wrappers_come_off() {
        for (message, typed) in [
            (
                "# Context from my IDE setup:\r\n\r\n## My request for Codex:\r\nFix it\r\n",
                "Fix it",
            ),
            (
                "\n# Files mentioned by the user:\n\n## a: /a\n\n## My request:\nRead\nit",
                "Read\nit",
            ),
            ("# Selected text:\n## My request for Codex:\nquoted\n## My request:\nmine", "mine"),
            ("<realtime_delegation>\n<input>a &lt; b</input>\n</realtime_delegation>", "a < b"),
            ("<heartbeat><instructions>\nCheck CI\n</instructions></heartbeat>", "Check CI"),
            (
                "<send_user_message_question_reply>\n[{\"question\":\"Which?\",\"answer\":\"Red\"}]\n\
                 </send_user_message_question_reply>",
                "> Which?\n\nRed",
            ),
        ] {
            assert_eq!(as_typed(message), typed);
        }
    }

    #[test]
    fn what_only_looks_like_a_wrapper_stays() {
        for message in [
            "  indented",
            "# Background\n\nIt is slow.\n\n## My request:\nSpeed it up.",
            "Why do I see `## My request for Codex:` here?",
            "# Context from my IDE setup:\n\n## My request for Codex:\n",
            "<send_user_message_question_reply>no JSON</send_user_message_question_reply>",
            "<heartbeat> is a tag",
        ] {
            assert_eq!(as_typed(message), message);
        }
    }
}
