//! Runs a program that is no part of a turn in a thread's sandbox, with `codex sandbox`.
//!
//! The server's `command/exec` would not do. It takes a profile only by its name, so it cannot have
//! a worktree's rules, and old versions cannot run it at all.

use std::path::Path;

use serde_json::{Value, json};
use tokio::process::Command;

use super::permissions::{Grant, Sandbox};
use super::profiles::{Profiles, without_nulls};
use super::{Codex, PATIENCE, ThreadOptions};
use crate::choices::Access;
use crate::error::Error;
use crate::json::Lenient;
use crate::process::run_briefly;

/// The profile that is made up for the one run.
const PROFILE: &str = "lectern-check";
/// The flags of `app-server` that hold for Codex's other commands too. Each takes a value.
const SHARED_FLAGS: [&str; 4] = ["-c", "--config", "--enable", "--disable"];

impl Codex {
    /// The words to put before a program's own, so that it has the access of a thread with these
    /// `options`. Start it in the thread's root. They have been tried, and are none for full access.
    pub async fn sandbox_wrapper(&self, options: &ThreadOptions) -> Result<Vec<String>, Error> {
        let ThreadOptions { choices, worktree, variables } = options;
        let config = self.with_usual(self.read_config(PATIENCE).await?, true).await?;
        let Grant { mut steps, profiles: table, .. } =
            self.grant(&config, choices, worktree.as_ref())?;
        // No profile can add denials to full access, so the one that has them serves instead.
        if steps.len() > 1 {
            steps.retain(|step| step.id() != Access::Full.profile_id());
        }
        let (last, earlier) = steps.split_last().ok_or_else(|| Error::unreadable("its sandbox"))?;
        if last.id() == Access::Full.profile_id() {
            return Ok(Vec::new());
        }
        let root = worktree.as_ref().map_or(&self.0.folder, |worktree| &worktree.root);
        let mut words = self.sandbox_command()?;
        if self.abilities().profiles {
            let profiles = Profiles { table, ..config.profiles.clone() };
            let mut table = without_nulls(&profiles.table);
            table[PROFILE] = profile(last, earlier, &profiles, root, choices.folders());
            words.extend(setting("permissions", &table));
            words.extend(["--include-managed-config", "-P", PROFILE].map(str::to_owned));
        } else if last.id() == Access::Workspace.profile_id() {
            // That is the configuration's own workspace sandbox, where the default only reads.
            words.push("--full-auto".to_owned());
        }
        for (name, value) in variables {
            words.extend(setting(&format!("shell_environment_policy.set.{name}"), &json!(value)));
        }
        words.push("--".to_owned());
        self.try_wrapper(&words, root).await.map(|()| words)
    }

    /// `codex sandbox`, started as the server was.
    fn sandbox_command(&self) -> Result<Vec<String>, Error> {
        let launch = &self.0.launch;
        let server = launch.args.iter().position(|arg| arg == "app-server").ok_or_else(|| {
            Error::Refused(
                "backend_args has no \"app-server\" to put \"sandbox\" in place of.".into(),
            )
        })?;
        let (before, after) = launch.args.split_at(server);
        let mut words = [std::slice::from_ref(&launch.command), before].concat();
        words.push("sandbox".to_owned());
        words.extend((!self.abilities().profiles).then(|| std::env::consts::OS.to_owned()));
        let flags = after.windows(2).filter(|pair| SHARED_FLAGS.contains(&pair[0].as_str()));
        words.extend(flags.flatten().cloned());
        Ok(words)
    }

    /// A sandbox that cannot start exits as a program that failed does, so it is tried alone.
    async fn try_wrapper(&self, words: &[String], root: &Path) -> Result<(), Error> {
        let mut command = Command::new(&self.0.launch.command);
        command.args(&words[1..]).args(["/bin/sh", "-c", ":"]);
        command.current_dir(root).envs(self.0.launch.env.iter().cloned());
        let failed = |why: &str| Error::Refused(format!("Codex's sandbox did not start: {why}"));
        let ran = run_briefly(command, "", PATIENCE).await.map_err(|it| failed(&it.to_string()))?;
        match ran.status {
            Some(status) if status.success() => Ok(()),
            Some(_) => Err(failed(&ran.stderr)),
            None => Err(Error::Timeout),
        }
    }
}

/// What a thread can do once it has had the `earlier` sandboxes and then the `last`.
fn profile(
    last: &Sandbox,
    earlier: &[Sandbox],
    profiles: &Profiles,
    root: &Path,
    added: &[String],
) -> Value {
    let mut profile = json!({"extends": last.id()});
    if let Sandbox::Policy(_, policy) = last {
        profile["network"]["enabled"] = json!(policy["networkAccess"] == true);
        for folder in policy["writableRoots"].strings() {
            profile["filesystem"][folder] = json!("write");
        }
        for (key, folder) in [("excludeSlashTmp", ":slash_tmp"), ("excludeTmpdirEnvVar", ":tmpdir")]
        {
            if policy[key] == true {
                profile["filesystem"][folder] = json!("read");
            }
        }
    }
    for folder in added.iter().map(Path::new).chain([root]) {
        for path in earlier.iter().flat_map(|step| profiles.denied(step.id(), folder)) {
            profile["filesystem"][path] = json!("deny");
        }
    }
    for folder in added {
        profile["workspace_roots"][folder] = json!(true);
    }
    profile
}

fn setting(key: &str, value: &Value) -> [String; 2] {
    ["-c".to_owned(), format!("{key}={}", inline_toml(value))]
}

fn inline_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Object(fields) => fields.iter().map(|(key, it)| (key, inline_toml(it))).collect(),
        Value::Array(items) => items.iter().map(inline_toml).collect(),
        Value::String(text) => text.into(),
        Value::Bool(flag) => (*flag).into(),
        number => number.as_i64().unwrap_or_default().into(),
    }
}
