//! The preview pane.

use super::*;

#[tokio::test]
async fn a_long_file_shows_its_range_is_searched_and_follows_the_disk() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    write(folder.join(".gitignore"), "out/\n");
    let file = folder.join("out/big.log");
    write(&file, numbered("row", 100_000));
    let window = answered(&scratch, &folder, "out/big.log:70000-70001 out/big.log:999999").await;
    window.click((LINK, "999999")).await;
    wait_for_marked(&window, &["row 100000"]).await;
    window.click((LINK, "70000")).await;
    wait_for_marked(&window, &["row 70000", "row 70001"]).await;
    assert!(window.texts("[data-line]").await.len() < 200);

    window.click("[data-line='70003'] .line-number").await;
    window.press("Shift+ArrowDown").await;
    wait_for_marked(&window, &["row 70003", "row 70004"]).await;
    window.press("Control+f").await;
    window.type_into("input[aria-label='Find in file']", "ROW 1234").await;
    window.wait_for("[data-line='1234'] .current").await;
    assert_eq!(window.texts("[role=search] [role=status]").await, ["1 of 11"]);
    window.press("Enter").await;
    window.wait_for("[data-line='12340'] .current").await;
    window.press("Escape").await;

    write(&file, numbered("new", 20));
    window.wait_for((PREVIEW, "new 20")).await;
    std::fs::remove_file(&file).unwrap();
    window.wait_for((PREVIEW, "This file was deleted")).await;
    write(&file, "back\n");
    window.wait_for(("[data-line='1']", "back")).await;
}

#[tokio::test]
async fn selected_lines_become_the_selection_of_the_next_message() {
    let scratch = Scratch::new();
    let window = answered(&scratch, &project(&scratch, &["a.txt"]), "a.txt").await;
    window.click(LINK).await;
    window.wait_for(("[data-line='3']", "a.txt 3")).await;
    let select = "const text = (line) => document.querySelector(`[data-line='${line}'] .text`);
        getSelection().setBaseAndExtent(text(2), 0, text(3), text(3).childNodes.length);
        return String(getSelection())";
    assert_eq!(window.script(select).await.as_str().unwrap().trim(), "a.txt 2\na.txt 3");
    wait_for_marked(&window, &["a.txt 2", "a.txt 3"]).await;
    let composed = "const args = { session: 1, text: '@selection' };
        return (await __TAURI_INTERNALS__.invoke('call', { name: 'preview_draft', args })).text";
    window.wait("the selection", async || window.script(composed).await == "@a.txt#L2-L3").await;
}

#[tokio::test]
async fn each_kind_of_file_shows_as_what_it_is() {
    let scratch = Scratch::new();
    let folder = project(&scratch, &["docs/near.txt", "near.txt"]);
    write(folder.join("docs/guide.md"), "# Guide\n\n[next door](near.txt#L5)\n");
    write(folder.join("dot.svg"), "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='6'/>");
    write(folder.join("a.bin"), [1, 0, 2]);
    std::fs::File::create(folder.join("huge.txt")).unwrap().set_len(33 << 20).unwrap();
    nix::unistd::mkfifo(&folder.join("a.pipe"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    let window = answered(&scratch, &folder, "dot.svg, a.bin, huge.txt, a.pipe, ./docs/").await;
    for (link, shown) in [
        ("dot.svg", "8 × 6"),
        ("a.bin", "This is a binary file"),
        ("huge.txt", "the limit is 32 MB"),
        ("a.pipe", "not a regular file"),
        ("./docs/", "guide.md"),
    ] {
        window.click((LINK, link)).await;
        window.wait_for((PREVIEW, shown)).await;
    }
    window.click_button("guide.md").await;
    window.click_button("Render markdown").await;
    window.wait_for(("article h1", "Guide")).await;
    window.click((LINK, "next door")).await;
    wait_for_marked(&window, &["docs/near.txt 5"]).await;
}
