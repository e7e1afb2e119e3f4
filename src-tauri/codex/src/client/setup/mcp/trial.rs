//! Codex passes on nothing that a server prints. So one that has failed is started once more, in
//! the same way, to hear why.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::process::Command;

use crate::client::Codex;
use crate::json::Lenient;
use crate::process::run_briefly;

const PATIENCE: Duration = Duration::from_secs(10);
/// All that Codex lets a server inherit.
const INHERITED: [&str; 10] =
    ["HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "TZ", "USER"];

#[derive(Default)]
pub(super) struct Trial {
    /// What went wrong, if that says more than Codex does.
    pub ending: Option<String>,
    pub stderr: Option<String>,
}

impl Codex {
    pub(super) async fn try_server(&self, root: &Path, settings: &Value) -> Trial {
        let program = settings["command"].as_str().unwrap_or_default();
        let folder = root.join(settings["cwd"].as_str().unwrap_or_default());
        let mut command = Command::new(program);
        command.args(settings["args"].strings()).current_dir(&folder).env_clear();
        for name in INHERITED.map(String::from).into_iter().chain(settings["env_vars"].strings()) {
            command.envs(self.variable(&name).map(|value| (&name, value)));
        }
        let given = settings["env"].as_object().into_iter().flatten();
        command.envs(given.filter_map(|(name, value)| Some((name, value.as_str()?))));
        let hello = json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "lectern", "version": env!("CARGO_PKG_VERSION")},
        }});
        let failure = match run_briefly(command, &format!("{hello}\n"), PATIENCE).await {
            Ok(ran) => {
                let code = ran.status.and_then(|status| status.code()).filter(|&code| code != 0);
                let ending = code.map(|code| format!("It exits with code {code} as it starts."));
                return Trial { ending, stderr: Some(ran.stderr).filter(|it| !it.is_empty()) };
            }
            Err(_) if !folder.is_dir() => format!("Its folder {} is missing.", folder.display()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                format!("The command {program} was not found. Install it, or give its full path.")
            }
            Err(error) => format!("{program} cannot be started: {error}."),
        };
        Trial { ending: Some(failure), stderr: None }
    }
}
