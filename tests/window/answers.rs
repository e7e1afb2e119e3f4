//! Answers with formulas and images, and those that could freeze or mislead.

use lectern_tests::*;
use serde_json::json;

const ANSWER: &str = "[data-block=assistant]";
const PICTURE: &[u8] = include_bytes!("../../icons/32x32.png");

#[tokio::test]
async fn formulas_are_typeset_by_code_that_loads_with_the_first() {
    let scratch = Scratch::new();
    let plain = "from $5 to $9, $HOME and $PATH";
    let answer = "If $a*b$ and \\(c*d\\), then\n\\[\n\\frac{1}{2}\n=\n\\sqrt{x}\n\\]\n\
                  $$\\sum_i i$$\nbut $\\nosuch$ and $\\href{https://a.test}{b}$ stay.";
    scratch.model.on("prices", [say(plain)]).on("maths", [say("Long.\n\n".repeat(40) + answer)]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    let is_loaded = "document.querySelector('link[href*=formulas]') !== null";
    window.send("prices").await;
    window.wait_for((ANSWER, plain)).await;
    window.wait_until_gone(button("Stop")).await;
    assert_eq!(window.script(&format!("return {is_loaded}")).await, false);

    window.script("addEventListener('securitypolicyviolation', () => window.refused = true)").await;
    window.send("maths").await;
    window.wait_for_count(".formula math", 4).await;
    window.wait_for("math[display=block] mfrac").await;
    window.wait_for((".formula[title*=nosuch]", r"$\nosuch$")).await;
    window.wait_until(is_loaded).await;
    let fonts = "return [...document.fonts].map(it => it.family.replaceAll('\"', '')).slice(-2)";
    assert_eq!(window.script(fonts).await, json!(["Temml", "STIX Two Math"]));
    // With one of these, WebKitGTK loses memory for each terminal.
    let font_rules = "return [...document.styleSheets].flatMap(it => [...it.cssRules])
        .filter(it => it instanceof CSSFontFaceRule).length";
    assert_eq!(window.script(font_rules).await, 0);
    assert_eq!(window.script("return window.refused ?? false").await, false);
    assert!(window.texts("[role=log] [href]").await.is_empty());
    assert!(window.texts(button("Jump to latest")).await.is_empty(), "the view left the end");
}

#[tokio::test]
async fn only_images_inside_the_root_show() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    let outside = scratch.workspace("other").join("secret.png");
    write(folder.join("out/my chart.png"), PICTURE);
    write(&outside, PICTURE);
    std::os::unix::fs::symlink(&outside, folder.join("link.png")).unwrap();
    let answer = format!(
        "![outside]({}) ![linked](link.png) ![gone](gone.png) ![remote]({}/a.png)\n\n\
         ![A chart](out/my%20chart.png)",
        outside.display(),
        scratch.model.url(),
    );
    scratch.model.on("go", [say(answer)]);
    let window = Window::open(&scratch, &[&folder]).await;
    window.send("go").await;
    window.wait_for("[data-file-link] img").await;
    window.wait_for((ANSWER, "outside linked gone remote")).await;
    let images = "return [...document.images].map((image) => [image.alt, image.naturalWidth])";
    assert_eq!(window.script(images).await, json!([["A chart", 32]]));
}

#[tokio::test]
async fn huge_answers_are_folded_and_open_as_plain_text() {
    let scratch = Scratch::new();
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    for (name, huge) in [
        ("quotes", ">".repeat(10_000) + " deep"),
        ("table", "a|b\n-|-\n".to_owned() + &"1|2\n".repeat(50_000)),
        ("list", "- item\n".repeat(100_000)),
        ("line", "x".repeat(10 << 20)),
    ] {
        scratch.model.on(name, [say_pieces([&huge, "\n\n", &format!("After the {name}.")])]);
        window.send(name).await;
        window.wait_for((".chunk > p", &*format!("After the {name}."))).await;
        window.wait_until_gone(button("Stop")).await;
        window.click(".fold summary").await;
        let length = "document.querySelector('.fold[open] code').textContent.trim().length";
        window.wait_until(&format!("{length} === {}", huge.trim().len())).await;
        window.send("still there").await;
        window.wait_for((".chunk > p", "echo: still there")).await;
        window.press("Control+n").await;
        window.wait_until_gone(ANSWER).await;
    }
}

#[tokio::test]
async fn hidden_characters_are_labelled_in_an_answer_and_in_a_command_to_approve() {
    let scratch = Scratch::new();
    let line = "echo safe\u{202e}txt\u{200b} \x1b[8mhidden\r";
    scratch
        .model
        .on("go", [say("a\u{202e}b \x1b[31mc"), escalated_command(line, "To\u{2066} see")]);
    let window = Window::open(&scratch, &[&scratch.workspace("app")]).await;
    window.send("go").await;
    window.wait_for(button("Approve")).await;
    window.wait_for_count(".control:is([data-code='U+202E'], [data-code='U+001B'])", 2).await;
    let command = window.wait_for("[data-block=approval] pre").await;
    assert!(command.contains("safeU+202EtxtU+200B U+001B[8mhiddenU+000D"), "{command:?}");
    window.wait_for(("[data-block=approval] p", "ToU+2066 see")).await;
}
