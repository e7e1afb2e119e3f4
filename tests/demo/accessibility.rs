//! axe-core on each main view. It lives with the demo, whose scenes show every kind of block.

use lectern_tests::*;

use crate::stage;

/// Fails only at the end, so that one run names every fault.
struct Audit<'a> {
    window: Window<'a>,
    faults: Vec<String>,
}

impl<'a> Audit<'a> {
    async fn open(scratch: &'a Scratch) -> Self {
        let window = Window::open(scratch, &[&stage::prepare(scratch).await.unwrap()]).await;
        window.wait_for("[data-block=assistant]").await;
        Self { window, faults: Vec::new() }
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
            audit.window.wait_for(":is(input, textarea):focus").await;
            audit.window.type_text(text).await;
        }
        audit.once_shown(shown).await;
        audit.window.press("Escape").await;
        audit.window.wait_until_gone("dialog").await;
    }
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
    for seconds in [1, 3] {
        let worked = r"/worked=(\d+)s/.exec(document.body.innerText)?.[1]";
        window.wait_until(&format!("{worked} >= {seconds}")).await;
        let moving = "const turned = [...document.querySelectorAll('[transform^=rotate]')];
            return [turned.length > 0, document.getAnimations().length,
                turned.every((it) => it.getAttribute('transform').startsWith('rotate(0 '))]";
        assert_eq!(window.script(moving).await, serde_json::json!([true, 0, true]));
    }
}
