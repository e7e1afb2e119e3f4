//! Answers as models write them: citations, directives, other scripts and diagrams, and their copies.

use lectern_tests::*;
use serde_json::{Value, json};

const ANSWER: &str = "[data-block=assistant]";
const DONE: &str = "[data-block=assistant][data-state=done]";

async fn answered<'a>(scratch: &'a Scratch, message: &str, answer: &str) -> Window<'a> {
    scratch.model.on(message, [say(answer)]);
    let window = Window::open(scratch, &[&scratch.workspace("app")]).await;
    window.send(message).await;
    window.wait_for(DONE).await;
    window.wait_until_gone(button("Stop")).await;
    window
}

#[tokio::test]
async fn a_directive_is_a_card_while_it_streams_and_its_link_opens_the_line() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    write(folder.join("a.rs"), "one\ntwo\nthree\nopen(file)\n");
    write(folder.join("README.md"), "# App\n\nText.\n\n## Quick start\n");
    let gates = [Gate::new(), Gate::new()];
    let rest = [
        "news1\u{e201}\n::code-comment{title=\"Leak\" body=\"Never cl",
        "osed: `file` stays open.\" file=\"a.rs\" start=4 priority=1}\n\
         ::git-push{cwd=\"/a\" branch=\"fix\"}\n\n**注意：**这会删除数据 [usage](README.md#quick-start)",
    ];
    let steps = say_in_steps("Done.\u{e200}cite\u{e202}turn3", gates.iter().zip(rest));
    scratch.model.on("review", [steps]);
    let window = Window::open(&scratch, &[&folder]).await;
    window.send("review").await;
    assert_eq!(window.wait_for((ANSWER, "Done.")).await.trim(), "Done.");
    gates[0].open();
    window.wait_for((".directive", "Never cl")).await;
    let words = window.wait_for(ANSWER).await;
    assert_eq!(Vec::from_iter(words.split_whitespace()), ["Done.", "Leak", "Never", "cl"]);
    gates[1].open();
    window.wait_for((".directive", "Pushed fix")).await;
    window.wait_for(("strong", "注意：")).await;
    window.wait_until_gone(button("Stop")).await;

    let marked = "[aria-label='File preview'] [aria-current]";
    window.click((".directive [data-file-link]", "a.rs:4")).await;
    window.wait_for((marked, "open(file)")).await;
    window.click(("[data-file-link]", "usage")).await;
    window.wait_for((marked, "## Quick start")).await;
}

#[tokio::test]
async fn persian_runs_right_to_left_and_its_code_does_not() {
    let scratch = Scratch::new();
    let answer = "## راهنمای نصب\n\nReact یک کتابخانه است و `run(a, b);` را اجرا می‌کند.\n\n\
                  1. گام نخست را بردارید:\n   ```sh\n   npm install --save;\n   ```\n\
                  2. سپس آن را اجرا کنید.\n3. All done.\n\n- [x] کار نخست\n\n> یک نقل قول.\n\n\
                  نام|توضیح\n-|-\n`id`|شناسه کاربر\n\nThe word سلام means hello.";
    let window = answered(&scratch, "این برنامه را چگونه نصب کنم؟", answer).await;
    window.type_into(COMPOSER, "سپاس از شما!").await;
    for (selector, direction) in [
        ("[data-block=user] p", "rtl"),
        ("[role=tab] .truncate", "rtl"),
        ("textarea", "rtl"),
        ("[data-block=assistant] :is(h2, ol, ul, blockquote, table, p:has(code))", "rtl"),
        ("[data-block=assistant] :is(code, pre, .chunk:last-child > p)", "ltr"),
    ] {
        let all = format!("[...document.querySelectorAll({selector:?})]");
        let directions = format!("new Set({all}.map((it) => getComputedStyle(it).direction))");
        window.wait_until(&format!("[...{directions}].join() === '{direction}'")).await;
    }
}

/// Selects from the start of one text to the end of another, copies, and pastes into the composer.
async fn copied(window: &Window<'_>, from: &str, to: &str) -> Value {
    let select = format!(
        "const log = document.querySelector('[role=log]');
         const find = (text) => {{
             const walker = document.createTreeWalker(log, NodeFilter.SHOW_TEXT);
             const fits = (node) => node.data.includes(text) && node.parentElement.closest('.markdown');
             while (!fits(walker.nextNode()));
             return [walker.currentNode, walker.currentNode.data.indexOf(text)];
         }};
         const [from, [node, at]] = [find({from:?}), find({to:?})];
         log.focus();
         getSelection().setBaseAndExtent(...from, node, at + {to:?}.length);
         window.pasted = null;
         addEventListener('paste', (event) => {{
             window.pasted = ['plain', 'html'].map((it) => event.clipboardData.getData('text/' + it));
             event.preventDefault();
         }}, {{ once: true }});"
    );
    window.script(&select).await;
    window.press("Control+c").await;
    window.click(COMPOSER).await;
    window.press("Control+v").await;
    window.wait_until("window.pasted").await;
    window.script("return window.pasted").await
}

#[tokio::test]
async fn a_selection_is_copied_as_markdown_and_as_html() {
    let scratch = Scratch::new();
    let answer = "## Plan\n\nSome **bold** and `a*b`, [docs](https://a.test/), [it](a.rs:4) and $x^2$.\n\n\
                  3. three\n4. four\n   - [x] nested\n5. five\n\n> quoted\n\n\
                  ```sh\nls *.rs\npwd\n```\n\n| key | n |\n| --- | --: |\n| a\\|b | 12 |\n\nThe end";
    let window = answered(&scratch, "Question", answer).await;
    window.wait_for(".formula math").await;

    let whole = copied(&window, "Plan", "The end").await;
    assert_eq!(whole[0], answer);
    let html = whole[1].as_str().unwrap();
    for part in ["<h2", ">bold</strong>", "href=\"https://a.test/\"", "<table"] {
        assert!(html.contains(part), "{part} in {html}");
    }
    assert!(!html.contains("<button") && !html.contains("class="), "{html}");
    for (from, to, markdown) in [
        ("me ", "bol", "me **bol**"),
        ("four", "five", "4. four\n   - [x] nested\n5. five"),
        ("three", "three", "three"),
        ("ls", "pwd", "ls *.rs\npwd"),
    ] {
        assert_eq!(copied(&window, from, to).await[0], markdown);
    }
    // The thread's notice may lie between the two messages.
    let across = copied(&window, "Question", "Plan").await;
    let across = across[0].as_str().unwrap();
    assert!(across.starts_with("Question\n\n") && across.ends_with("\n\n## Plan"), "{across}");
}

#[tokio::test]
async fn a_diagram_is_an_inert_image_with_its_source_a_click_away() {
    let scratch = Scratch::new();
    let window = answered(&scratch, "plain", "No diagram.").await;
    assert_eq!(window.script("return typeof mermaid").await, "undefined");

    let answer = "```mermaid\n%%{init: {'securityLevel': 'loose'}}%%\nflowchart LR\n  \
                  A[Draft] --> B{Valid?}\n  B -->|yes| C[Send]\n  B -->|no| A\n  \
                  click C \"javascript:window.ran = true\"\n```\n\n\
                  ```mermaid\nflowchart LR\n  A --> --> B\n```";
    scratch.model.on("draw", [say(answer)]);
    window.script("addEventListener('securitypolicyviolation', () => window.refused = true)").await;
    window.send("draw").await;
    window.wait_for(("pre:has(.diagram-failure)", "A --> --> B")).await;
    window.wait_for((".diagram-failure", "line 2")).await;
    window.wait_for(".diagram").await;
    let shown = "return [...document.querySelectorAll('pre:has(.diagram) :is(img, code, svg, a)')]
        .filter((it) => it.offsetWidth > 0).map((it) => it.className || it.localName)";
    for theme in ["dark", "light"] {
        window.script(&format!("document.documentElement.dataset.theme = '{theme}'")).await;
        assert_eq!(window.script(shown).await, json!([theme]));
    }
    window.click(".diagram").await;
    window.click_button("Diagram source").await;
    window.wait_for(("pre:has(.diagram)", "A[Draft] --> B{Valid?}")).await;
    assert_eq!(window.script(shown).await, json!(["code"]));
    assert_eq!(window.script("return window.refused ?? window.ran ?? false").await, false);
}
