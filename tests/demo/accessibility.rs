//! axe-core on each main view. It lives with the demo, whose scenes show every kind of block.

use std::path::Path;

use lectern_tests::*;

use crate::day::attempts;
use crate::stage;

/// Fails only at the end, so that one run names every fault.
struct Audit<'a> {
    window: Window<'a>,
    faults: Vec<String>,
}

impl<'a> Audit<'a> {
    async fn open(scratch: &'a Scratch) -> Self {
        let audit = Self::open_on(scratch, &[&stage::prepare(scratch).await.unwrap()]).await;
        audit.window.wait_for("[data-block=assistant]").await;
        audit
    }

    async fn open_on(scratch: &'a Scratch, args: &[&Path]) -> Self {
        Self { window: Window::open(scratch, args).await, faults: Vec::new() }
    }

    async fn once_shown(&mut self, target: impl Into<Target>) {
        let target = target.into();
        self.window.wait_for(target.clone()).await;
        let faults = self.window.accessibility_faults().await;
        self.faults.extend(faults.iter().map(|fault| format!("With {target:?}, {fault}")));
    }

    fn finish(self) {
        assert!(self.faults.is_empty(), "{}", self.faults.join("\n\n"));
    }
}

#[tokio::test]
async fn blocks_and_requests_have_no_serious_fault() {
    let scratch = Scratch::new();
    let mut audit = Audit::open(&scratch).await;
    for (word, last) in [
        ("markdown", "is shown, not run"),
        ("search", "nothing left this machine"),
        ("tools", "One call worked"),
        ("agent", "A sub-agent is counting"),
        ("error", "having trouble"),
    ] {
        audit.window.send(word).await;
        audit.window.wait_for(("[data-block]", last)).await;
        audit.window.wait_until_gone(button("Stop")).await;
    }
    audit.once_shown("[data-block=error]").await;
    for word in ["approve", "patch", "permission", "question", "form"] {
        audit.window.press("Control+n").await;
        audit.window.wait_until_gone("[data-block=user]").await;
        audit.window.send(word).await;
        audit.once_shown("[data-block=approval][data-state=waiting]").await;
    }
    audit.finish();
}

#[tokio::test]
async fn panes_and_dialogs_have_no_serious_fault() {
    let scratch = Scratch::new();
    let mut audit = Audit::open(&scratch).await;
    audit.window.send("fix").await;
    audit.window.wait_for(button("Undo turn")).await;
    audit.window.click(("[data-file-link]", "src/basket.mjs:9")).await;
    audit.once_shown("[data-line='9']").await;
    audit.window.click_button("Undo turn").await;
    audit.once_shown(button("Confirm undo")).await;
    audit.window.press("Escape").await;
    audit.window.wait_until_gone("dialog").await;
    for (keys, text, shown) in [
        ("Control+Shift+e", "", "[role=tree][aria-label=Files] [role=treeitem]"),
        ("Control+Shift+d", "", "[aria-label=Diffs] mark"),
        ("Control+l", "@", "[role=listbox] [role=option]"),
        ("Control+f", "discount", "[role=search]"),
        ("Control+Shift+f", "discount", "dialog mark"),
        ("Control+k", "", "dialog [role=option]"),
        ("Control+,", "", "dialog input[value=dark]"),
        ("Control+/", "", "dialog kbd"),
    ] {
        audit.window.press(keys).await;
        if !text.is_empty() {
            let field = if keys == "Control+l" { "textarea:focus" } else { "input:focus" };
            audit.window.wait_for(field).await;
            audit.window.type_text(text).await;
        }
        audit.once_shown(shown).await;
        audit.window.press("Escape").await;
        audit.window.wait_until_gone("dialog").await;
    }
    audit.finish();
}

#[tokio::test]
async fn history_and_worktrees_have_no_serious_fault() {
    let scratch = Scratch::new();
    scratch.model.on("retitle", [edit_file("README.md", "# app", "# App")]);
    let folder = scratch.repository("app");
    scratch.exec(&folder, None, "from the terminal").await;
    let mut audit = Audit::open_on(&scratch, &[&folder]).await;
    audit.once_shown(("[role=treeitem]", "from the terminal")).await;
    audit.window.context_click(("[role=treeitem]", "from the terminal")).await;
    audit.once_shown("[role=menu]").await;
    audit.window.click_button("Fork session").await;
    audit.once_shown(("[data-block=notice]", "Forked from")).await;
    audit.window.click_button("Edit message").await;
    audit.once_shown("dialog textarea").await;
    audit.window.press("Escape").await;
    audit.window.wait_until_gone("dialog").await;

    audit.window.press("Control+Shift+n").await;
    audit.once_shown("dialog input").await;
    audit.window.click_button("Create").await;
    audit.window.wait_for("[aria-label=Worktree]").await;
    audit.window.send("retitle").await;
    audit.window.wait_for(button("Undo turn")).await;
    audit.window.click_button("Apply to workspace").await;
    audit.once_shown("dialog [aria-label=Diff]").await;
    audit.window.press("Escape").await;
    audit.window.wait_until_gone("dialog").await;
    audit.window.press("Control+Shift+w").await;
    audit.once_shown(button("Remove worktree")).await;
    audit.window.click_button("Remove worktree").await;
    audit.window.click(("[role=treeitem]", "Closed")).await;
    audit.window.click(("[role=treeitem]", "retitle")).await;
    audit.once_shown(button("Make it again")).await;
    audit.finish();
}

#[tokio::test]
async fn attempts_have_no_serious_fault() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let mut audit = Audit::open_on(&scratch, &[&attempts::stage(&scratch, &gate)]).await;
    audit.window.type_into(COMPOSER, attempts::TASK).await;
    audit.window.press("Control+Alt+Enter").await;
    audit.window.click("[aria-label='Attempt 2'] [aria-label^=Model]").await;
    audit.once_shown("dialog [role=option]").await;
    audit.window.type_text(attempts::MODELS[2]).await;
    audit.window.press("Enter").await;
    audit.window.click_button("Remove attempt 3").await;
    audit.window.click_button("Start 2 attempts").await;
    audit.window.wait_for(button("Keep attempt 1…")).await;
    audit.once_shown(("[aria-label=Diffs]", "postageFor")).await;
    audit.window.click_button("Against each other").await;
    audit.once_shown("[aria-label=Diffs] .right").await;
    audit.window.click_button("Back to the conversation").await;
    audit.window.click("[role=treeitem].attempts .twisty").await;
    audit.once_shown("[role=treeitem][aria-level='3']").await;
    audit.window.click_button("More for these attempts").await;
    audit.window.click(("[role=menuitem]", "Discard all")).await;
    audit.once_shown(("dialog", "src/rules.mjs")).await;
    audit.finish();
}

#[tokio::test]
async fn the_first_launch_and_codexs_troubles_have_no_serious_fault() {
    let scratch = Scratch::new();
    scratch.configure("model_providers.scripted.requires_openai_auth", true);
    scratch.configure("cli_auth_credentials_store", "file");
    scratch.set("backend_command", "no-such-codex");
    let mut audit = Audit::open_on(&scratch, &[]).await;
    audit.once_shown(("h2", "Welcome to Lectern")).await;
    assert!(audit.window.cli(&[scratch.workspace("app").to_str().unwrap()]).await.status.success());
    // A listing that came after the mending would take the Retry away.
    audit.window.wait_for(("[role=treeitem]", "Retry listing")).await;
    audit.once_shown(("h2", "Codex was not found")).await;
    scratch.set("backend_command", scratch.version.command());
    audit.window.click_button("Retry").await;
    audit.once_shown(("h2", "Sign in to Codex")).await;
    audit.window.press("Control+,").await;
    audit.window.click_button("Diagnostics").await;
    audit.once_shown("dialog dl").await;
    audit.finish();
}

#[tokio::test]
async fn plans_the_debug_block_and_a_queue_have_no_serious_fault() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    // No release of Codex sends what Lectern does not know, so one event is renamed on its way.
    let script =
        r#""$0" app-server | perl -pe '$|=1; s{thread/tokenUsage/updated}{thread/novelty}'"#;
    let args = ["-c", script, &scratch.version.command()];
    scratch.set("backend_command", "sh").set("backend_args", args);
    let steps = [("Read", "completed"), ("Write", "in_progress"), ("Test", "pending")];
    let proposal = "<proposed_plan>\n# Tidy up\n\n1. Read\n2. Write\n</proposed_plan>";
    scratch.model.on("begin", [plan(&steps), hold(&gate)]).on("propose", [say(proposal)]);
    let mut audit = Audit::open_on(&scratch, &[&scratch.workspace("app")]).await;
    audit.window.send("/plan propose").await;
    audit.window.wait_for(("[data-block=plan]", "Tidy up")).await;
    audit.window.click("[data-block=debug] button").await;
    audit.once_shown(("[data-block=debug]", "thread/novelty")).await;
    audit.window.wait_until_gone(button("Stop")).await;
    audit.window.click_button("Plan mode").await;
    audit.window.wait_for("[aria-label='Plan mode'][aria-pressed=false]").await;
    audit.window.send("begin").await;
    audit.window.wait_for(("[data-block=plan]", "1 of 3")).await;
    audit.window.send("later").await;
    audit.once_shown("[aria-label='Queued messages']").await;
    for (keys, shown) in [
        ("Control+Alt+a", "[role=listbox]"),
        ("Control+Shift+a", "dialog h3"),
        ("Control+q", "dialog li"),
    ] {
        audit.window.press(keys).await;
        audit.once_shown(shown).await;
        audit.window.press("Escape").await;
        audit.window.wait_until_gone(shown).await;
    }
    audit.finish();
}

#[tokio::test]
async fn schedules_have_no_serious_fault() {
    let scratch = Scratch::new();
    scratch.model.on("retitle", [edit_file("README.md", "# app", "# App")]);
    let mut audit = Audit::open_on(&scratch, &[&scratch.repository("app")]).await;
    audit.window.context_click(("[role=treeitem]", "app")).await;
    audit.window.click_button("Schedules…").await;
    audit.once_shown(("dialog h2", "No schedules")).await;
    audit.window.click_button("New schedule…").await;
    audit.window.type_into("textarea[name=prompt]", "retitle").await;
    audit.once_shown(("[aria-label='Next times']", "02:00")).await;
    audit.window.click_button("Save").await;
    audit.window.click_button("Run now").await;
    audit.window.wait_for(("[aria-label=History]", "Made changes")).await;
    audit.window.click_button("Remove…").await;
    audit.once_shown(button("Remove schedule")).await;
    audit.finish();
}

#[tokio::test]
async fn nothing_moves_for_a_user_who_asks_for_less_motion() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let settings = scratch.root().join("home/.config/gtk-3.0/settings.ini");
    write(settings, "[Settings]\ngtk-enable-animations = false\n");
    scratch.model.on("wait", [hold(&gate)]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("wait").await;
    let mut looks = Vec::new();
    for seconds in [1, 3] {
        let worked = r"/worked=(\d+)s/.exec(document.body.innerText)?.[1]";
        window.wait_until(&format!("{worked} >= {seconds}")).await;
        let look = "return [document.getAnimations().length,
            document.querySelector('[data-mark=running]').innerHTML]";
        looks.push(window.script(look).await);
    }
    assert_eq!(looks[0][0], 0);
    assert_eq!(looks[0], looks[1]);
}
