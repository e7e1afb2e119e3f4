//! A server as the user fills it in, and the keys that this comes to.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use ts_rs::TS;

use super::super::config_file::Edit;
use super::super::refused;
use super::secrets::{masked, unmasked};
use super::{SERVERS, version_of};
use crate::error::Error;
use crate::json::Lenient;

/// The keys that Codex refuses on the other kind of server.
const FOR_COMMANDS: &[&str] = &["command", "args", "cwd", "env", "env_vars"];
const FOR_URLS: &[&str] =
    &["url", "http_headers", "env_http_headers", "bearer_token_env_var", "oauth", "oauth_resource"];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct McpForm {
    pub name: String,
    /// A command line or a URL. The secrets of a saved one are masked, and stay as they are.
    pub target: String,
    /// Where a command starts. Empty for the session's folder.
    pub folder: String,
    /// A command's environment, or a URL's headers.
    pub variables: Vec<McpVariable>,
    /// Of the settings that it was filled from. A new server has none.
    pub version: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct McpVariable {
    pub name: String,
    /// Nothing stands for the saved value, which is never given out.
    pub value: Option<String>,
}

impl std::fmt::Debug for McpVariable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}

/// A URL alone, or a program and its arguments.
pub(super) fn words_of(settings: &Value) -> Vec<String> {
    let first = settings["url"].string().or(settings["command"].string());
    first.into_iter().chain(settings["args"].strings()).collect()
}

pub(super) fn line_of(words: &[String]) -> String {
    match words {
        [url] if is_url(url) => url.clone(),
        words => shell_words::join(words),
    }
}

fn is_url(target: &str) -> bool {
    let scheme = target.split_once("://").map_or("", |(scheme, _)| scheme);
    scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
}

pub(super) fn variables_of(settings: &Value) -> impl Iterator<Item = (&String, &Value)> {
    ["env", "http_headers"].into_iter().filter_map(|key| settings[key].as_object()).flatten()
}

impl McpForm {
    pub(super) fn of(name: &str, settings: &Value) -> Self {
        let names = variables_of(settings).map(|(name, _)| name.clone());
        Self {
            name: name.to_owned(),
            target: line_of(&masked(&words_of(settings))),
            folder: settings["cwd"].string().unwrap_or_default(),
            variables: names.map(|name| McpVariable { name, value: None }).collect(),
            version: Some(version_of(settings)),
        }
    }

    pub(super) fn addition(&self) -> Result<Edit, Error> {
        let name = self.name.trim();
        if name.is_empty()
            || !name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it))
        {
            return Err(refused("Give it a name of letters, digits, - and _."));
        }
        Ok(Edit::new(&[SERVERS, name], self.settings(&Value::Null)?))
    }

    /// One for each key that differs from `old`.
    pub(super) fn edits(&self, old: &Value) -> Result<Vec<Edit>, Error> {
        let (name, new) = (self.name.as_str(), self.settings(old)?);
        let foreign = if new["url"].is_null() { FOR_URLS } else { FOR_COMMANDS };
        let own = ["command", "args", "cwd", "url", "env", "http_headers"];
        let mut edits = Vec::new();
        for &key in own.iter().filter(|key| !foreign.contains(key)).chain(foreign) {
            match (&old[key], &new[key]) {
                (Value::Object(old), Value::Object(new)) => {
                    let gone = old.keys().filter(|inner| !new.contains_key(*inner));
                    edits.extend(gone.map(|inner| Edit::new(&[SERVERS, name, key, inner], ())));
                    for (inner, value) in new.iter().filter(|(k, v)| old.get(*k) != Some(v)) {
                        edits.push(Edit::new(&[SERVERS, name, key, inner], value.clone()));
                    }
                }
                (old, new) if old == new => {}
                (old, Value::Null) if is_empty(old) && !foreign.contains(&key) => {}
                (_, new) => edits.push(Edit::new(&[SERVERS, name, key], new.clone())),
            }
        }
        Ok(edits)
    }

    /// The keys that the form covers, with the secrets that it leaves as they are in `old`.
    fn settings(&self, old: &Value) -> Result<Value, Error> {
        let target = self.target.trim();
        let typed = match is_url(target) {
            true => vec![target.to_owned()],
            false => shell_words::split(target)
                .map_err(|_| refused("The command has a quote that is not closed. Close it."))?,
        };
        let mut words = unmasked(typed, &words_of(old))?.into_iter().peekable();
        let mut assigned = Map::new();
        // As a shell takes them, before the program.
        while let Some(word) = words.next_if(|word| assignment(word).is_some()) {
            assigned.extend(assignment(&word).map(|(name, value)| (name.into(), value.into())));
        }
        let first = words.next().ok_or_else(|| refused("Type a command or a URL."))?;
        // What was saved for a local program is not for a host to see, nor the other way round.
        let table = if is_url(&first) { "http_headers" } else { "env" };
        let mut variables = self.variables(&old[table])?;
        let (args, saved) = (Vec::from_iter(words), words_of(old));
        let values = assigned.values().filter_map(Value::as_str);
        values.chain([&*first, &self.folder]).try_for_each(|it| check_filled_in(it, |_| false))?;
        variables.extend(assigned);
        // A shell fills in any variable, and some servers fill in their own.
        let is_script = args.iter().any(|it| it == "-c" || it == "-lc");
        for arg in args.iter().filter(|it| !is_script && !saved.contains(it)) {
            check_filled_in(arg, |name| variables.contains_key(name))?;
        }
        let settings = match is_url(&first) {
            true => json!({"url": first, "http_headers": variables}),
            false => json!({
                "command": first,
                "args": args,
                "cwd": self.folder.trim(),
                "env": variables,
            }),
        };
        let set = settings.as_object().into_iter().flatten().filter(|(_, value)| !is_empty(value));
        Ok(set.map(|(key, value)| (key.clone(), value.clone())).collect())
    }

    fn variables(&self, table: &Value) -> Result<Map<String, Value>, Error> {
        let mut variables = Map::new();
        for McpVariable { name, value } in &self.variables {
            let name = name.trim();
            let saved = || table.get(name).cloned();
            let value = match value.as_deref() {
                None | Some("") if name.is_empty() => continue,
                _ if name.is_empty() => return Err(refused("A value has no name. Give it one.")),
                Some(value) if value.contains("${") => {
                    return Err(refused(format!(
                        "Codex does not fill in ${{…}}. Type the value of {name} itself."
                    )));
                }
                Some(value) => value.into(),
                None => saved().ok_or_else(|| refused(format!("Type the value of {name}.")))?,
            };
            if variables.insert(name.to_owned(), value).is_some() {
                return Err(refused(format!("{name} is there twice. Remove one.")));
            }
        }
        Ok(variables)
    }
}

/// Other clients fill in `${NAME}`, so servers' READMEs are full of it.
fn check_filled_in(text: &str, is_known: impl Fn(&str) -> bool) -> Result<(), Error> {
    let mut names = text.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    names.find(|name| !is_known(name)).map_or(Ok(()), |name| {
        Err(refused(format!("Codex does not fill in ${{{name}}}. Type its value instead.")))
    })
}

fn assignment(word: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    word.split_once('=').filter(|(name, _)| !name.is_empty() && is_name(name))
}

fn is_empty(value: &Value) -> bool {
    *value == json!("") || *value == json!([]) || *value == json!({})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_hides_secrets_and_writes_only_what_was_changed() {
        let old = json!({
            "command": "npx", "args": ["pkg", "--api-key", "sk-1"], "cwd": "",
            "env": {"TOKEN": "t-1", "OLD": "1"}, "startup_timeout_sec": 5,
        });
        let mut form = McpForm::of("a", &old);
        let sent = json!(form).to_string();
        assert!(!sent.contains("sk-1") && !sent.contains("t-1"), "{sent}");
        assert_eq!(form.edits(&old), Ok(Vec::new()));

        form.target = format!("NEW=2 {} -v", form.target);
        form.variables.pop();
        let edit = |path: &[&str], value| Edit::new(&[&[SERVERS, "a"], path].concat(), value);
        let edits = vec![
            edit(&["args"], json!(["pkg", "--api-key", "sk-1", "-v"])),
            edit(&["env", "OLD"], Value::Null),
            edit(&["env", "NEW"], json!("2")),
        ];
        assert_eq!(form.edits(&old), Ok(edits));

        form.target = "https://a.test/mcp".into();
        assert_eq!(form.edits(&old), Err(refused("Type the value of TOKEN.")));
        let hosted = json!({"url": "https://a.test/mcp", "http_headers": {"TOKEN": "t-2"}});
        assert_eq!(form.edits(&hosted), Ok(Vec::new()));
        let local = McpForm { target: "npx".into(), ..form.clone() };
        assert_eq!(local.edits(&hosted), Err(refused("Type the value of TOKEN.")));

        form.variables.clear();
        let mut edits = vec![edit(&["url"], json!("https://a.test/mcp"))];
        edits.extend(["command", "args", "cwd", "env"].map(|key| edit(&[key], Value::Null)));
        assert_eq!(form.edits(&old), Ok(edits));
    }
}

#[test]
fn a_placeholder_is_refused_unless_the_server_or_a_shell_fills_it_in() {
    let is_taken = |target: &str| {
        let form = json!({"name": "a", "target": target, "folder": "", "variables": []});
        serde_json::from_value::<McpForm>(form).unwrap().settings(&Value::Null).is_ok()
    };
    for target in ["https://a.test/?key=${KEY}", "KEY=${KEY} npx a", "npx a ${workspaceFolder}"] {
        assert!(!is_taken(target), "{target}");
    }
    for target in ["KEY=secret npx a --header Key:${KEY}", "sh -c 'a ${HOME}'"] {
        assert!(is_taken(target), "{target}");
    }
}
