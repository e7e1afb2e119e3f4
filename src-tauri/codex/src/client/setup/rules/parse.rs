//! Finds the rules in a `.rules` file, which is a Starlark program. A call with only literal
//! arguments, on lines of its own, is understood. Any other statement is shown as it is written.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::{Rule, RuleDecision, RuleKind};
use crate::json::Lenient;

/// A string, a comment, a name, a continued line, or any other character but a space.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let long = r#"(?s:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?''')"#;
    let short = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    Regex::new(&format!(r"{long}|{short}|#[^\r\n]*|\w+|\\\r?\n|\n|\S")).expect("it is valid")
});
/// Real rules nest lists two deep.
const MAX_DEPTH: usize = 4;

struct Statement<'a> {
    span: Range<usize>,
    tokens: Vec<&'a str>,
}

/// Those at the top level, each with the block that is indented under it.
fn statements(source: &str) -> Vec<Statement<'_>> {
    let (mut all, mut depth, mut is_line_new) = (Vec::<Statement>::new(), 0_usize, true);
    for token in TOKEN.find_iter(source) {
        match token.as_str() {
            "\n" => is_line_new = depth == 0,
            text if text.starts_with(['#', '\\', '\u{feff}']) => {}
            text => {
                let is_indented = source[..token.start()].ends_with([' ', '\t']);
                match all.last_mut().filter(|_| !is_line_new || is_indented) {
                    Some(last) => {
                        last.span.end = token.end();
                        last.tokens.push(text);
                    }
                    None => all.push(Statement { span: token.range(), tokens: vec![text] }),
                }
                is_line_new = false;
                depth += usize::from(matches!(text, "(" | "[" | "{"));
                depth = depth.saturating_sub(usize::from(matches!(text, ")" | "]" | "}")));
            }
        }
    }
    all
}

/// Each rule, and where it stands.
pub(super) fn rules(source: &str) -> Vec<(Rule, Range<usize>)> {
    let (mut line, mut counted) = (1, 0);
    let rule = |Statement { span, tokens }| {
        let tokens: Vec<&str> = tokens;
        tokens.iter().find(|token| matches!(**token, "prefix_rule" | "network_rule"))?;
        line += source[counted..span.start].matches('\n').count() as u32;
        counted = span.start;
        let text = source[span.clone()].to_owned();
        let (kind, subject, decision, justification) =
            understood(&tokens).unwrap_or_else(|| (RuleKind::Computed, text.clone(), None, None));
        Some((Rule { kind, subject, decision, justification, line, text }, span))
    };
    statements(source).into_iter().filter_map(rule).collect()
}

type Meaning = (RuleKind, String, Option<RuleDecision>, Option<String>);

fn understood(tokens: &[&str]) -> Option<Meaning> {
    let [function, "(", inside @ .., ")"] = tokens else { return None };
    let positional: &[&str] = match *function {
        "prefix_rule" => &["pattern", "decision"],
        "network_rule" => &["host", "protocol", "decision"],
        _ => return None,
    };
    let (mut arguments, mut rest) = (HashMap::new(), inside);
    while !rest.is_empty() {
        let (name, value) = match rest {
            [name, "=", value @ ..] => (*name, value),
            value => (*positional.get(arguments.len())?, value),
        };
        let (value, after) = literal(value, 0)?;
        arguments.insert(name, value);
        rest = if after.is_empty() { after } else { after.strip_prefix(&[","])? };
    }
    let text = |name| arguments.get(name).and_then(Value::string);
    let (kind, subject) = match arguments.get("pattern") {
        Some(pattern) => (RuleKind::Command, command_line(pattern.list())),
        None => (RuleKind::Network, format!("{}://{}", text("protocol")?, text("host")?)),
    };
    let decision = RuleDecision::named(text("decision").as_deref().unwrap_or("allow"))?;
    Some((kind, subject, Some(decision), text("justification")))
}

/// A string or a list, and the tokens after it.
fn literal<'a, 'b>(tokens: &'a [&'b str], depth: usize) -> Option<(Value, &'a [&'b str])> {
    let (first, mut rest) = tokens.split_first()?;
    if *first != "[" {
        return Some((string(first)?.into(), rest));
    }
    let mut items = Vec::new();
    while *rest.first().filter(|_| depth < MAX_DEPTH)? != "]" {
        let (item, after) = literal(rest, depth + 1)?;
        items.push(item);
        rest = if after.first() == Some(&"]") { after } else { after.strip_prefix(&[","])? };
    }
    Some((items.into(), &rest[1..]))
}

/// Codex writes its strings as JSON does.
fn string(token: &str) -> Option<String> {
    let plain = token.strip_prefix('\'').and_then(|it| it.strip_suffix('\''));
    let plain = plain.filter(|it| !it.contains(['\\', '\''])).map(str::to_owned);
    plain.or_else(|| serde_json::from_str(token).ok().filter(|_| token.starts_with('"')))
}

/// Alternatives are written as a shell expands them: `git {push,pull}`.
fn command_line(pattern: &[Value]) -> String {
    let quoted = |word: &String| shell_words::quote(word).into_owned();
    let word = |word: &Value| match word {
        Value::String(word) => quoted(word),
        any => format!("{{{}}}", Vec::from_iter(any.strings().iter().map(quoted)).join(",")),
    };
    Vec::from_iter(pattern.iter().map(word)).join(" ")
}

/// The bytes to remove with the rule at `span`: its lines, or itself if a comment follows it.
pub(super) fn extent(source: &str, span: Range<usize>) -> Range<usize> {
    let rest = &source[span.end..];
    let after = rest.trim_start_matches([' ', '\t']);
    let after = after.strip_prefix("\r\n").or(after.strip_prefix('\n')).unwrap_or(after);
    span.start..source.len() - after.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = r#"# prefix_rule(pattern=["no"])
prefix_rule(pattern=["echo", "a \"b\" # )"], decision="allow")
TOOLS = ["a", "b"]
prefix_rule(
    pattern = ['git', ["push", "pull"],],  # both
    decision = "prompt",
    match = [["git", "push"], "git pull"],
    justification = "Remote",
) # mine
for tool in TOOLS:

    prefix_rule(pattern=[tool])
prefix_rule(["x"]); prefix_rule(["y"])
NOTE = """
prefix_rule(pattern=["no"])
"""
network_rule(host="a.test", protocol="https", decision="deny")"#;

    #[test]
    fn simple_rules_are_understood_and_the_rest_is_shown_as_written() {
        use {RuleDecision::*, RuleKind::*};
        let found =
            rules(FILE).into_iter().map(|(it, _)| (it.line, it.kind, it.decision, it.subject));
        let expected = [
            (2, Command, Some(Allow), r#"echo 'a "b" # )'"#),
            (4, Command, Some(Ask), "git {push,pull}"),
            (10, Computed, None, "for tool in TOOLS:\n\n    prefix_rule(pattern=[tool])"),
            (13, Computed, None, r#"prefix_rule(["x"]); prefix_rule(["y"])"#),
            (17, Network, Some(Deny), "https://a.test"),
        ];
        assert_eq!(Vec::from_iter(found), expected.map(|(a, b, c, d)| (a, b, c, d.to_owned())));
        assert_eq!(rules(&format!("prefix_rule({}", "[".repeat(100_000)))[0].0.kind, Computed);
    }

    #[test]
    fn a_rule_goes_with_its_lines_and_nothing_else() {
        for ending in ["\n", "\r\n"] {
            let file = FILE.replace('\n', ending);
            let found = rules(&file);
            for (index, after) in [(0, ending), (1, " "), (4, "")] {
                let (rule, span) = found[index].clone();
                assert_eq!(file[extent(&file, span)], rule.text + after);
            }
        }
    }
}
