//! A run on a real terminal, which tmux provides.

use std::path::Path;
use std::process::Command;

use lectern_codex::Answer;
use lectern_model::BlockState::Waiting;
use lectern_tests::*;

use super::results;
use crate::client::Client;

/// The scratch ends its server.
struct Terminal<'a>(&'a Scratch);

impl<'a> Terminal<'a> {
    /// Runs a shell's `line`, in which `$0` is `lectern-host`, and then shows its exit code.
    fn run(scratch: &'a Scratch, folder: &Path, line: &str) -> Self {
        let (terminal, program) = (Self(scratch), built("lectern-host"));
        let script = format!("trap : INT; {line}; echo \"exit=$?\"; exec sleep 987");
        let session =
            ["new-session", "-d", "-x", "200", "-y", "80", "-c", folder.to_str().unwrap()];
        terminal.tmux(&[&session[..], &["sh", "-c", &script, program.to_str().unwrap()]].concat());
        terminal
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.root().join("tmux")).args(args);
        let output = tmux.envs(self.0.env()).env_remove("TMUX").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Waits until the last line has `text`, and gives the whole screen.
    async fn until(&self, text: &str) -> String {
        eventually(text, async || {
            let screen = self.tmux(&["capture-pane", "-p", "-J"]);
            let is_there = screen.trim_end().lines().last().is_some_and(|it| it.contains(text));
            if is_there { Ok(screen) } else { Err(screen) }
        })
        .await
    }

    /// Waits for a `prompt` that stands below `subject`, and types a line.
    async fn answer(&self, subject: &str, prompt: &str, typed: &str) {
        eventually(subject, async || {
            let screen = self.until(prompt).await;
            if screen.contains(subject) { Ok(()) } else { Err(screen) }
        })
        .await;
        self.until(prompt).await;
        self.tmux(&["send-keys", typed, "Enter"]);
    }
}

#[tokio::test]
async fn the_live_line_goes_when_ctrl_c_stops_the_turn() {
    let scratch = Scratch::new();
    let root = scratch.workspace("app");
    scratch.model.on("wait", [command("touch begun; sleep 876")]);
    let terminal = Terminal::run(&scratch, &root, r#""$0" run wait"#);
    terminal.until("Running touch begun; sleep 876").await;
    eventually("the command", async || root.join("begun").exists()).await;
    terminal.tmux(&["send-keys", "C-c"]);
    let screen = terminal.until("exit=1").await;
    let (_, end) = screen.split_once("The turn was stopped.").expect(&screen);
    assert!(end.contains("created   begun") && !end.contains("Running"), "{screen}");
    eventually("its end", async || scratch.processes("sleep 876").is_empty()).await;
}

#[tokio::test]
async fn every_kind_of_request_is_asked_also_when_the_prompt_was_piped() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let root = scratch.workspace("app");
    let outside = scratch.root().join("outside.txt");
    let steps = [
        hold(&gate),
        escalated_command("touch refused", "First \x1b[2Kreason"),
        escalated_command("touch approved", "Second reason"),
        add_file(outside.to_str().unwrap(), "a new line"),
        mcp("ask", "Who?"),
        ask("Which colour?", &[("Red", "Warm"), ("Blue", "Cold")]),
    ];
    scratch.add_mcp_server().model.on("try", steps);
    let terminal = Terminal::run(&scratch, &root, r#"echo try | "$0" run -"#);
    gate.reached().await;
    // Typed ahead, so it approves nothing. Its echo shows that the terminal has it.
    terminal.tmux(&["send-keys", "yes", "Enter"]);
    eventually("the echo", async || terminal.tmux(&["capture-pane", "-p"]).contains("yes")).await;
    gate.open();
    terminal.answer(r"First \u001b[2Kreason", "Approve?", "n").await;
    terminal.answer("Second reason", "Approve?", "y").await;
    terminal.answer("+a new line", "Approve?", "y").await;
    for (field, typed) in [("Colour", "2"), ("Count", "3"), ("Name", "Ada"), ("Urgent", "y")] {
        terminal.answer("Who?", field, typed).await;
    }
    terminal.answer("2. Blue: Cold", "A number", "2").await;
    terminal.until("exit=0").await;

    assert!(!root.join("refused").exists() && root.join("approved").exists() && outside.exists());
    let told =
        scratch.model.requests().iter().flat_map(ModelRequest::tool_results).collect::<String>();
    let told = told.replace('\\', "");
    for value in
        [r#""name":"Ada""#, r#""color":"blue""#, r#""count":3"#, r#""urgent":true"#, "Blue"]
    {
        assert!(told.contains(value), "{value} in {told}");
    }
}

#[tokio::test]
async fn denials_are_lifted_only_by_a_yes_and_the_window_can_answer_first() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.workspace("app");
    let secret = scratch.root().join("secret");
    write(&secret, "hidden");
    scratch.deny(&secret).model.on("look", [command(format!("cat {}", secret.display()))]);
    scratch.model.on("try", [add_file("../outside.txt", "text")]);
    let (client, _) = Client::open(&scratch, &root).await;
    let line =
        r#""$0" run --access full look; "$0" run --access full look; "$0" run --session 1 try"#;
    let terminal = Terminal::run(&scratch, &root, line);
    terminal.answer(secret.to_str().unwrap(), "Open it", "n").await;
    terminal.answer("Nothing was sent.", "Open it", "y").await;

    terminal.until("Approve?").await;
    assert!(results(&scratch, "look").await.contains("hidden"));
    client.answer(client.block("approval", Waiting).await.0, Answer::Approve).await.unwrap();
    terminal.until("exit=0").await;
    assert!(root.join("../outside.txt").exists());
}
