//! Hooks, generated images, auto-review and goals, as the window shows them.

use lectern_tests::*;
use serde_json::json;

const NOTICE: &str = "[data-block=notice]";

#[tokio::test]
async fn hooks_verdicts_and_images_show() {
    let scratch = Scratch::new();
    let screen = r#"case "$(cat)" in *secret*) echo No secrets >&2; exit 2;; esac"#;
    scratch.add_hooks(&[("UserPromptSubmit", screen), ("Stop", "true")], 1).await;
    scratch.allow_images().configure("approvals_reviewer", "auto_review");
    let verdict = json!({"outcome": "deny", "risk_level": "high", "rationale": "Nobody asked."});
    scratch.model.on("APPROVAL REQUEST END", [say(verdict.to_string())]);
    scratch.model.on("draw", [escalated_command("touch made", "Why"), generate_image("A field")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.wait_for((NOTICE, "Stop: true")).await;
    window.send("a secret").await;
    window.wait_for(("[data-block=user]", "Not sent. A hook blocked it.")).await;
    window.wait_for((NOTICE, "No secrets")).await;
    window.wait_until_gone(button("Stop")).await;
    window.send("draw").await;
    window.wait_for((NOTICE, "Auto-review denied a request")).await;
    window.wait_for("[data-block=notice] img[alt='A field']").await;
}

#[tokio::test]
async fn a_goal_is_resumed_stopped_and_cleared() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    scratch.exec(&folder, None, "begin").await;
    let list = json!({"sourceKinds": ["exec"]});
    let thread = scratch.call_codex(&folder, "thread/list", list).await["data"][0]["id"].take();
    let goal = json!({"threadId": thread, "objective": "Ship it", "origin": "user"});
    scratch.call_codex(&folder, "thread/goal/set", goal).await;
    scratch.add_mcp_server().model.on("thread goal", [mcp("write", "a"), hold(&Gate::new())]);
    let window = Window::open(&scratch, &[&folder]).await;
    window.click(("[role=treeitem]", "begin")).await;
    window.click_button("Resume goal").await;
    window.wait_for(button("Allow for this session")).await;
    window.click_button("Allow for this session").await;
    window.wait_for(("[data-block=approval]", "Approved for this session")).await;
    window.click_button("Stop").await;
    window.wait_for(("[aria-label=Goal]", "Goal paused")).await;
    window.wait_for(button("Resume goal")).await;
    window.click_button("Clear goal").await;
    window.wait_until_gone("[aria-label=Goal]").await;
}
