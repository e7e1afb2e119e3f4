//! Codex as its other clients run it, beside Lectern.

use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::Command;

use crate::Scratch;

impl Scratch {
    /// `codex exec` in `folder`: on a new thread, or on the one to `resume`.
    pub fn exec_command(&self, folder: &Path, resume: Option<&str>, message: &str) -> Command {
        let mut codex = Command::new(self.version.command());
        codex.args(["exec", "--skip-git-repo-check"]);
        codex.args(resume.into_iter().flat_map(|thread| ["resume", thread])).arg(message);
        codex.current_dir(folder).envs(self.env()).stdin(Stdio::null());
        codex.stdout(Stdio::null()).stderr(Stdio::piped());
        codex
    }

    /// Makes one call to an app-server of its own in `folder`, and gives the result.
    pub async fn call_codex(&self, folder: &Path, method: &str, params: Value) -> Value {
        let mut codex = Command::new(self.version.command());
        codex.arg("app-server").current_dir(folder).envs(self.env());
        let mut codex = codex.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = codex.stdin.take().unwrap();
        let mut lines = BufReader::new(codex.stdout.take().unwrap()).lines();
        let hello = json!({"clientInfo": {"name": "other", "version": "1"}});
        let mut reply = Value::Null;
        for (method, params) in [("initialize", hello), (method, params)] {
            let call = json!({"id": method, "method": method, "params": params});
            input.write_all(format!("{call}\n").as_bytes()).await.unwrap();
            while reply["id"] != method {
                reply = serde_json::from_str(&lines.next_line().await.unwrap().unwrap()).unwrap();
            }
            assert!(reply["error"].is_null(), "{reply}");
        }
        drop(input);
        codex.wait().await.unwrap();
        reply["result"].take()
    }

    /// Gives Codex these hooks, each an event and a shell line, and trusts the first `trusted`.
    /// One that runs should read all of its input, or Codex may meet a broken pipe.
    pub async fn add_hooks(&self, hooks: &[(&str, &str)], trusted: usize) {
        let group = |line| json!([{"hooks": [{"type": "command", "command": line}]}]);
        let events = hooks.iter().map(|(event, line)| (*event, group(line)));
        let file = json!({"hooks": Value::from_iter(events)});
        crate::write(self.codex_home().join("hooks.json"), file.to_string());
        let listed = self.call_codex(self.root(), "hooks/list", json!({})).await;
        for hook in listed["data"][0]["hooks"].as_array().unwrap() {
            if hooks[..trusted].iter().any(|(_, line)| hook["command"] == *line) {
                let key = format!("hooks.state.{}.trusted_hash", hook["key"]);
                self.configure(&key, hook["currentHash"].clone());
            }
        }
    }

    /// Runs [`Self::exec_command`] to its end.
    pub async fn exec(&self, folder: &Path, resume: Option<&str>, message: &str) {
        let output = self.exec_command(folder, resume, message).output().await.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
