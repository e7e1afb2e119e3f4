//! Tries a command against the rules with `codex execpolicy check`. The command is never run.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::process::Command;
use ts_rs::TS;

use super::super::{on_disk, refused};
use super::{RuleDecision, RuleFile, rule_files};
use crate::client::{Codex, PATIENCE};
use crate::error::Error;
use crate::json::Lenient;
use crate::process::run_briefly;

const MAX_COMMANDS: usize = 12;
/// How Codex begins to say that a file is at fault.
const BAD_FILE: &str = "failed to parse policy";

/// What is quoted or escaped, what joins two commands, and what only a shell can work out.
static SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"'[^']*'|"(?:\\.|[^"\\$`])*"|\\.|(&&|\|\||[;|\n])|([$`<>()*?&])"#)
        .expect("the pattern is valid")
});

/// What the rules say of one command.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct RuleCheck {
    pub command: String,
    /// Nothing if no rule matches.
    pub decision: Option<RuleDecision>,
    /// The words that the deciding rule matches.
    pub matched: Option<String>,
    pub justification: Option<String>,
}

impl Codex {
    /// Gives an answer for each command in `line`.
    pub async fn check_rules(&self, root: &Path, line: &str) -> Result<Vec<RuleCheck>, Error> {
        let shell = self.variable("SHELL").unwrap_or_else(|| "/bin/bash".to_owned());
        let commands = commands(line, &shell)?;
        let layers = self.layers(root).await?;
        let files = on_disk(move || rule_files(&layers)).await?;
        let mut checks = Vec::new();
        for words in commands {
            let answer = self.execpolicy(&files, &words).await?;
            let matches = answer["matchedRules"].list().iter().map(|it| &it["prefixRuleMatch"]);
            let rule = matches.into_iter().find(|rule| rule["decision"] == answer["decision"]);
            checks.push(RuleCheck {
                command: shell_words::join(&words),
                decision: answer["decision"].as_str().and_then(RuleDecision::named),
                matched: rule.map(|rule| shell_words::join(rule["matchedPrefix"].strings())),
                justification: rule.and_then(|rule| rule["justification"].words()),
            });
        }
        Ok(checks)
    }

    /// Any other failure shows when the user tries a command.
    pub(super) async fn problem_with(&self, files: &[RuleFile]) -> Option<String> {
        let error = self.execpolicy(files, &["true".to_owned()]).await.err()?.to_string();
        error.find(BAD_FILE).map(|start| error[start..].to_owned())
    }

    async fn execpolicy(&self, files: &[RuleFile], words: &[String]) -> Result<Value, Error> {
        let in_force = Vec::from_iter(files.iter().filter(|file| file.ignored.is_none()));
        if in_force.is_empty() {
            return Ok(Value::Null);
        }
        let launch = &self.0.launch;
        let wrapper = launch.args.iter().position(|arg| arg == "app-server").ok_or_else(|| {
            refused("backend_args has no \"app-server\", so Lectern cannot run Codex's other commands. Run codex execpolicy check in a terminal.")
        })?;
        let mut command = Command::new(&launch.command);
        command.args(&launch.args[..wrapper]).args(["execpolicy", "check"]);
        command.args(self.abilities().profiles.then_some("--resolve-host-executables"));
        command
            .args(in_force.iter().flat_map(|file| ["--rules", &file.path]))
            .arg("--")
            .args(words);
        command.current_dir(&launch.cwd).envs(launch.env.iter().cloned());
        let failed = |reason: String| refused(format!("Codex could not check it: {reason}"));
        let ran = run_briefly(command, "", PATIENCE).await.map_err(|it| failed(it.to_string()))?;
        let answer = ran.stdout.lines().find_map(|line| serde_json::from_str(line).ok());
        answer.ok_or_else(|| if ran.status.is_some() { failed(ran.stderr) } else { Error::Timeout })
    }
}

/// Codex judges each of a chain of plain commands, and any other script as one call of the shell.
fn commands(line: &str, shell: &str) -> Result<Vec<Vec<String>>, Error> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for found in SYNTAX.captures_iter(line) {
        if found.get(2).is_some() {
            return Ok(vec![[shell, "-lc", line.trim()].map(str::to_owned).into()]);
        }
        if let Some(joint) = found.get(1) {
            parts.push(&line[std::mem::replace(&mut start, joint.end())..joint.start()]);
        }
    }
    parts.push(&line[start..]);
    let split: Result<Vec<_>, _> = parts.into_iter().map(shell_words::split).collect();
    let mut commands =
        split.map_err(|_| refused("The command has a quote that is not closed. Close it."))?;
    commands.retain(|words| !words.is_empty());
    match commands.len() {
        1..=MAX_COMMANDS => Ok(commands),
        _ => Err(refused(format!("Type from 1 to {MAX_COMMANDS} commands."))),
    }
}

#[test]
fn a_line_is_cut_into_commands_unless_it_needs_a_shell() {
    let cut =
        |line| commands(line, "sh").map(|all| Vec::from_iter(all.iter().map(|it| it.join("+"))));
    assert_eq!(cut("a 'b; $c'&&d|e \"f*\";").unwrap(), ["a+b; $c", "d", "e+f*"]);
    assert_eq!(cut("a && b > c").unwrap(), ["sh+-lc+a && b > c"]);
    assert_eq!(cut("a \"$b\"").unwrap(), ["sh+-lc+a \"$b\""]);
    assert!(cut("a 'b").is_err() && cut(" ").is_err());
}
