//! The demo keeps the promises of its guide, in the real window.

mod accessibility;
mod day;
mod scenes;
mod stage;

use lectern_tests::*;

async fn open(scratch: &Scratch) -> Window<'_> {
    let window = Window::open(scratch, &[&stage::prepare(scratch).await.unwrap()]).await;
    window.wait_for(("[data-block=assistant]", "the model is scripted")).await;
    window
}

#[tokio::test]
async fn each_word_shows_its_block() {
    let scratch = Scratch::new();
    let window = open(&scratch).await;
    for (word, block, text) in [
        ("fix", "changes", "basket.mjs"),
        ("markdown", "assistant", "is shown, not run"),
        ("build", "command", "for n in $(seq 1 20)"),
        ("search", "web-search", "rounding money"),
        ("tools", "mcp", "fail"),
        ("agent", "assistant", "A sub-agent is counting"),
        ("error", "error", "having trouble"),
        ("limit", "error", "2033"),
    ] {
        window.send(word).await;
        window.wait_for((format!("[data-block={block}]").as_str(), text)).await;
        window.wait_until_gone(button("Stop")).await;
    }
    let basket = scratch.workspace("basket").join("src/basket.mjs");
    assert!(std::fs::read_to_string(basket).unwrap().contains("discountPercent / 100"));
}

#[tokio::test]
async fn each_word_shows_its_request() {
    let scratch = Scratch::new();
    let window = open(&scratch).await;
    for (word, text) in [
        ("approve", "Mark the release"),
        ("patch", "release.md"),
        ("permission", "To keep release notes"),
        ("question", "half a cent"),
        ("form", "Who is this order for?"),
    ] {
        window.send(word).await;
        window.wait_for(("[data-block=approval]", text)).await;
        window.click_button("Stop").await;
        window.wait_until_gone(button("Stop")).await;
    }
}

#[tokio::test]
async fn the_day_has_its_sessions() {
    let scratch = Scratch::new();
    let shop = day::stage(&scratch, &day::WHOLE).await.unwrap();
    let window = Window::open(&scratch, &[&shop]).await;
    window.wait_for(("[data-block=assistant]", "tax was rounded on every line")).await;
    let tabs = "[aria-label='Open sessions'] [role=tab]";
    window.wait_for_count(tabs, day::WHOLE.len()).await;
    window.click((tabs, "unitCents")).await;
    window.wait_for(("[data-block=changes]", "80 files")).await;
}
