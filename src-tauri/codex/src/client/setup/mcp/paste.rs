//! Reads the JSON that servers' READMEs give for one client or another.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::super::refused;
use super::form::{McpForm, McpVariable, line_of};
use crate::error::Error;
use crate::json::Lenient;

const MAX_BYTES: usize = 100_000;
const STRING: &str = r#"("(?:[^"\\]|\\.)*")"#;

/// Comments and a code fence, and then the commas that end a list. Each first matches a string, so
/// that none is found inside one.
static EXTRAS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [r"//.*|(?s:/\*.*?\*/)|```\w*|\x{feff}", r",(\s*(?:[}\]]|$))"]
        .map(|extra| Regex::new(&format!("{STRING}|{extra}")).expect("the pattern is valid"))
});

/// A form for each server in `pasted`, to be looked over before it is saved.
pub fn read_pasted(pasted: &str) -> Result<Vec<McpForm>, Error> {
    if pasted.len() > MAX_BYTES {
        return Err(refused("That is over 100 kB. Paste only the server's settings."));
    }
    let kept =
        |found: &Captures| String::from_iter(found.iter().skip(1).flatten().map(|it| it.as_str()));
    let text = EXTRAS.iter().fold(pasted.to_owned(), |text, it| it.replace_all(&text, kept).into());
    let text = if text.trim_start().starts_with('"') { format!("{{{text}}}") } else { text };
    let json: Value = serde_json::from_str(&text)
        .map_err(|error| refused(format!("That is not valid JSON: {error}. Paste all of it.")))?;
    let mut forms = Vec::new();
    collect(json["name"].as_str().unwrap_or_default(), &json, &mut forms)?;
    if forms.is_empty() {
        return Err(refused("That JSON has no server. Each needs a \"command\" or a \"url\"."));
    }
    Ok(forms)
}

/// Clients differ in what they wrap their servers in, so they are looked for at any depth.
fn collect(name: &str, json: &Value, forms: &mut Vec<McpForm>) -> Result<(), Error> {
    let url = ["url", "serverUrl", "httpUrl"].into_iter().find_map(|key| json[key].words());
    let words = match (url, &json["command"]) {
        (Some(_), _) if json["type"] == "sse" => {
            return Err(refused(format!(
                "Codex cannot use a server over SSE, as {name} is. Use its streamable HTTP address, which often ends in /mcp."
            )));
        }
        (Some(url), _) => vec![url],
        // Some clients take a whole line there.
        (_, Value::String(line)) if json["args"].is_null() && !line.starts_with('/') => {
            shell_words::split(line).unwrap_or_else(|_| vec![line.clone()])
        }
        (_, Value::String(program)) => {
            [program.clone()].into_iter().chain(json["args"].list().iter().map(text)).collect()
        }
        (_, Value::Array(words)) => words.iter().map(text).collect(),
        _ => {
            let mut inner = json.as_object().into_iter().flatten();
            return inner.try_for_each(|(name, json)| collect(name, json, forms));
        }
    };
    let tables = ["env", "environment", "headers"].map(|key| json[key].as_object());
    let variable =
        |(name, value): (&String, _)| McpVariable { name: name.clone(), value: Some(text(value)) };
    forms.push(McpForm {
        name: name.replace(|it: char| !it.is_ascii_alphanumeric() && it != '_', "-"),
        target: line_of(&words),
        folder: json["cwd"].string().unwrap_or_default(),
        variables: tables.into_iter().flatten().flatten().map(variable).collect(),
        version: None,
    });
    Ok(())
}

fn text(value: &Value) -> String {
    value.string().unwrap_or_else(|| value.to_string())
}

#[cfg(test)]
mod tests {
    use super::read_pasted;

    #[test]
    fn each_clients_json_gives_its_servers() {
        let read = |pasted| match read_pasted(pasted) {
            Ok(forms) => {
                let lines =
                    forms.iter().map(|it| format!("{}: {} {:?}", it.name, it.target, it.variables));
                Vec::from_iter(lines).join("; ")
            }
            Err(error) => error.to_string(),
        };
        for (pasted, found) in [
            (
                r#"{"mcpServers": {"a": {"command": "npx", "args": ["-y", "a b"], "env": {"K": 1}},
                   "My docs": {"serverUrl": "https://a.test/mcp"}}}"#,
                "a: npx -y 'a b' [K]; My-docs: https://a.test/mcp []",
            ),
            (
                "```json\r\n{\"mcp\": {\"servers\": { // mine\r\n\"a\": {\"url\": \"http://a.test\", /* x */ \"headers\": {\"H\": \",}\"},},}}}\r\n```",
                "a: http://a.test [H]",
            ),
            ("\u{feff}\"a\": {\"command\": [\"uvx\", \"a\"]},", "a: uvx a []"),
            (r#"{"command": "npx -y a"}"#, ": npx -y a []"),
            (
                r#"{"a": {"type": "sse", "url": "http://a.test"}}"#,
                "Codex cannot use a server over SSE",
            ),
            (r#"{"mcpServers": {}}"#, "That JSON has no server"),
            (r#"{"mcpServers": {"#, "That is not valid JSON: EOF"),
        ] {
            assert!(read(pasted).starts_with(found), "{}", read(pasted));
        }
    }
}
