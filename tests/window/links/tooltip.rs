//! Each state of the tooltip.

use super::*;

#[tokio::test]
async fn the_tooltip_tells_one_match_from_several_from_none() {
    let scratch = Scratch::new();
    let folder = project(&scratch, &["src/cart.rs", "a/util.rs", "b/deep/util.rs", "../key.txt"]);
    let long = "x".repeat(401);
    let answer = format!("src/cart.rs:41:9, util.rs:7, [gone](no.rs), [long]({long}), ../key.txt");
    let window = answered(&scratch, &folder, &answer).await;

    window.hover((LINK, "cart.rs")).await;
    let said = window.wait_for((TOOLTIP, "src/cart.rs 44")).await;
    assert!(said.contains(&format!("{}/src/cart.rs:41:9", folder.display())), "{said}");
    assert!(said.contains("Ctrl+click to open"), "{said}");
    window.wait_for((&*format!("{TOOLTIP} [aria-current]"), "src/cart.rs 41")).await;
    window.hover(COMPOSER).await;
    window.wait_until_gone(TOOLTIP).await;

    window.hover(("[data-file-link=missing]", "gone")).await;
    window.wait_for((&*format!("{TOOLTIP} .muted"), "File not found")).await;
    window.hover((LINK, "long")).await;
    window.wait_for((TOOLTIP, "Invalid file reference")).await;
    window.click(("[data-file-link=outside]", "key.txt")).await;
    window.wait_for((TOOLTIP, "File outside project")).await;
    window.click_button("Copy path").await;
    window.wait_for_text(&format!("Copied {}", folder.with_file_name("key.txt").display())).await;
    assert!(window.texts(PREVIEW).await.is_empty());

    let option = &*format!("{TOOLTIP} [role=option]");
    window.click((LINK, "util.rs")).await;
    window.wait_for_count(option, 2).await;
    window.press("ArrowDown").await;
    window.press("Enter").await;
    wait_for_marked(&window, &["b/deep/util.rs 7"]).await;
    window.click((LINK, "util.rs")).await;
    window.click((option, "a/util.rs:7")).await;
    wait_for_marked(&window, &["a/util.rs 7"]).await;

    window.type_into((LINK, "util.rs"), "").await;
    window.press("Shift+Tab").await;
    window.wait_for((TOOLTIP, "src/cart.rs:41:9")).await;
    window.press("Escape").await;
    window.wait_until_gone(TOOLTIP).await;
    window.press("Enter").await;
    wait_for_marked(&window, &["src/cart.rs 41"]).await;
}

#[tokio::test]
async fn a_late_answer_never_lands_on_another_link() {
    let scratch = Scratch::new();
    let folder = project(&scratch, &["first.rs", "second.rs"]);
    let window = answered(&scratch, &folder, "first.rs and second.rs").await;
    window.wait_for_count(LINK, 2).await;
    // Where nothing moves under it, or the real pointer would end the hovers below.
    window.hover(COMPOSER).await;
    // Using up the limit on hovers makes the next answers late. The pointer leaves the first link
    // from inside the page, as soon as its tooltip shows.
    let script = "window.said = [];
        new MutationObserver(() => {
            const text = document.querySelector('[data-link-tooltip] p')?.innerText.trim();
            if (!text || text === said.at(-1)) return;
            if (said.push(text) === 1) point(1);
        }).observe(document.body, { subtree: true, childList: true });
        const point = (index) => document.querySelectorAll('[data-file-link]')[index]
            .dispatchEvent(new PointerEvent('pointerover', { bubbles: true }));
        const session = 1, reference = { path: 'x' };
        const args = { name: 'resolve_link', args: { session, reference, hover: true } };
        const hovers = Array.from({ length: 60 }, () => __TAURI_INTERNALS__.invoke('call', args));
        await Promise.all(hovers.slice(0, 10));
        point(0);";
    window.script(script).await;
    window.wait_for((TOOLTIP, "second.rs 1")).await;
    let second = folder.join("second.rs");
    assert_eq!(window.script("return said").await, serde_json::json!(["Resolving…", second]));
}

#[tokio::test]
async fn a_tooltip_leaves_the_focus_where_it_is() {
    let scratch = Scratch::new();
    let window = answered(&scratch, &project(&scratch, &["a.rs", "b.rs"]), "a.rs:2, b.rs").await;
    window.click((LINK, "a.rs")).await;
    wait_for_marked(&window, &["a.rs 2"]).await;
    window.hover((LINK, "b.rs")).await;
    window.wait_for((TOOLTIP, "b.rs 1")).await;
    assert_eq!(window.texts(":focus").await, ["a.rs:2"]);
}
