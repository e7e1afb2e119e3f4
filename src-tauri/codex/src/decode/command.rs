//! Commands, as a person would have typed them.

use std::path::Path;

use serde_json::Value;

use crate::event::{Command, Exploration, ExploreVerb, Item, Output, Status};
use crate::json::Lenient;

/// What old versions give as the output of a command that they had just reported as declined.
const REJECTED: &str = "exec command rejected by user";
const CUT_MARKS: [&str; 2] = [" bytes omitted ...", "... command output truncated"];
const SHELLS: [&str; 6] = ["bash", "zsh", "sh", "dash", "ksh", "fish"];
const SYSTEM_FOLDERS: [&str; 5] = ["/bin/", "/usr/", "/opt/", "/nix/", "/run/current-system/"];

pub(super) fn decode(item: &Value, status: Status, completed: bool) -> Option<Item> {
    let cwd = item["cwd"].string().unwrap_or_default();
    let line = line(item["command"].as_str()?, &cwd);
    let explores = explorations(item["commandActions"].list(), &line, &cwd).unwrap_or_default();
    let mut command = Command { line, cwd, explores, exit_code: None, duration_ms: None };
    let text = item["aggregatedOutput"].as_str().unwrap_or_default();
    let declined = status == Status::Declined || (item["exitCode"] == -1 && text == REJECTED);
    if declined {
        let output = Some(Output { text: String::new(), truncated: false });
        return Some(Item::Command { command, status: Status::Declined, output });
    }
    command.exit_code = item["exitCode"].as_i64().and_then(|code| code.try_into().ok());
    command.duration_ms = item["durationMs"].count();
    let output = completed.then(|| Output {
        text: text.to_owned(),
        truncated: CUT_MARKS.iter().any(|mark| text.contains(mark)),
    });
    Some(Item::Command { command, status, output })
}

/// `command` without its shell wrapper, or a leading `cd` into `cwd`.
pub(super) fn line(command: &str, cwd: &str) -> String {
    let words = shell_words::split(command).unwrap_or_default();
    let script = match words.as_slice() {
        [shell, flag, script] if is_system_shell(shell) && (flag == "-lc" || flag == "-c") => {
            script
        }
        _ => command,
    };
    let enters_cwd = |step: &str| match shell_words::split(step).as_deref() {
        Ok([cd, folder]) => cd == "cd" && Path::new(folder) == Path::new(cwd),
        _ => false,
    };
    match script.split_once("&&") {
        Some((first, rest)) if enters_cwd(first) => rest.trim_start().to_owned(),
        _ => script.to_owned(),
    }
}

/// A program such as `./bash` could be anything, so whoever approves it has to see it.
fn is_system_shell(program: &str) -> bool {
    let name = program.rsplit('/').next().unwrap_or(program);
    let installed = SYSTEM_FOLDERS.iter().any(|folder| program.starts_with(folder));
    SHELLS.contains(&name) && (name == program || (installed && !program.contains("..")))
}

fn explorations(actions: &[Value], line: &str, cwd: &str) -> Option<Vec<Exploration>> {
    // Codex's summary can leave out steps, so it is believed only if it accounts for them all.
    let plain = line.replace("2>/dev/null", "").replace("2>&1", "");
    let steps = plain.replace("&&", ";").replace("||", ";");
    let steps = steps.split([';', '\n']).filter(|step| !step.trim().is_empty()).count();
    let may_write = [">", "xargs", "| tee", "-delete", "-exec", "$(", "`"];
    if steps > actions.len() || may_write.iter().any(|sign| plain.contains(sign)) {
        return None;
    }
    actions.iter().map(|action| exploration(action, cwd)).collect()
}

fn exploration(action: &Value, cwd: &str) -> Option<Exploration> {
    let path = action["path"].as_str().map(|path| match Path::new(path).strip_prefix(cwd) {
        Ok(inside) if inside.as_os_str().is_empty() => ".".to_owned(),
        Ok(inside) => inside.display().to_string(),
        Err(_) => path.to_owned(),
    });
    let (verb, subject) = match action["type"].as_str()? {
        "read" => (ExploreVerb::Read, path.or(action["name"].string())?),
        "listFiles" | "list_files" => (ExploreVerb::List, path.unwrap_or_else(|| ".".to_owned())),
        "search" => match (action["query"].words(), path) {
            (Some(query), Some(path)) => (ExploreVerb::Search, format!("{query} in {path}")),
            (query, path) => (ExploreVerb::Search, query.or(path)?),
        },
        _ => return None,
    };
    Some(Exploration { verb, subject })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn wrappers_are_removed() {
        for (command, typed) in [
            ("/bin/bash -lc 'cat a.txt'", "cat a.txt"),
            ("/bin/zsh -lc ls", "ls"),
            (r#"/usr/bin/bash -c "echo 'a b' \"\$HOME\"""#, r#"echo 'a b' "$HOME""#),
            (r#"/bin/zsh -lc "cd '/my work/' && make && make test""#, "make && make test"),
            ("/bin/zsh -lc 'cd /elsewhere && make'", "cd /elsewhere && make"),
            ("./bash -lc ls", "./bash -lc ls"),
            ("/bin/../tmp/bash -lc ls", "/bin/../tmp/bash -lc ls"),
            ("bash -lc ls extra", "bash -lc ls extra"),
            ("python3 -c 'print(1)'", "python3 -c 'print(1)'"),
            ("bash -lc 'open quote", "bash -lc 'open quote"),
        ] {
            assert_eq!(line(command, "/my work"), typed);
        }
    }

    #[test]
    fn a_command_that_does_more_than_its_summary_is_no_exploration() {
        let read = [json!({"type": "read", "name": "a", "path": "/w/src/a"})];
        let subject = |line| Some(explorations(&read, line, "/w")?.remove(0).subject);
        assert_eq!(subject("cat src/a 2>/dev/null | head").as_deref(), Some("src/a"));
        for line in ["cat src/a && rm b", "cat src/a > b", "cat src/a | xargs rm"] {
            assert_eq!(subject(line), None, "{line}");
        }
    }
}
