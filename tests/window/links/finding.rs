//! Where links appear, and what their appearing leaves alone.

use super::*;

#[tokio::test]
async fn a_real_compilers_coloured_error_leads_to_its_line_from_a_subfolder() {
    let scratch = Scratch::new();
    let folder = project(&scratch, &["src/main.c", "notes.md"]);
    write(folder.join("native/src/main.c"), "int main(void) {\n    return missing;\n}\n");
    let compile = "cd native && cc -fdiagnostics-color=always -fsyntax-only src/main.c";
    let steps = [
        think("**Plan**\n\nFirst notes.md:3."),
        command(compile),
        edit_file("notes.md", "notes.md 1", "first"),
    ];
    scratch.model.on("build", steps);
    let window = Window::open(&scratch, &[&folder]).await;
    window.send("build src/main.c:7").await;
    window.wait_for(("[data-block=assistant]", "Done.")).await;

    window.click(("[data-block=command] [data-file-link]", "src/main.c:2:12")).await;
    wait_for_marked(&window, &["return missing;"]).await;
    window.wait_for((&*format!("{MARKED} .t-keyword"), "return")).await;
    window.wait_for(("[data-block=command] .bold", "error")).await;
    window.click("[data-block=command] code [data-file-link]").await;
    window.wait_until_gone(MARKED).await;
    window.wait_for((PREVIEW, "return missing;")).await;
    window.click("[data-block=user] [data-file-link]").await;
    wait_for_marked(&window, &["src/main.c 7"]).await;
    window.click("[data-block=reasoning] button").await;
    window.click("[data-block=reasoning] [data-file-link]").await;
    wait_for_marked(&window, &["notes.md 3"]).await;
    window.click("[data-block=changes] [data-file-link]").await;
    window.wait_for((PREVIEW, "first")).await;
    window.wait_for("[data-block=changes] [aria-expanded=false]").await;
}

#[tokio::test]
async fn rows_under_a_heading_are_links_at_the_end_of_the_output_and_in_all_of_it() {
    let scratch = Scratch::new();
    let folder = project(&scratch, &["a.txt"]);
    let search = r"printf 'a.txt\n'; seq 1 250 | sed 's/$/:found/'";
    scratch.model.on("search", [command(search)]);
    let window = Window::open(&scratch, &[&folder]).await;
    window.send("search").await;
    window.click("[data-state=done] [aria-label='Show the output']").await;
    window.click((LINK, "249")).await;
    wait_for_marked(&window, &["a.txt 249"]).await;

    window.click_button("Show all 251 lines").await;
    window.wait_for(("[aria-label='Whole output'] [data-file-link]", "a.txt")).await;
    window.script("document.querySelector('[aria-label=\"Whole output\"]').scrollTop = 2500").await;
    window.click((LINK, "150")).await;
    wait_for_marked(&window, &["a.txt 150"]).await;
}

#[tokio::test]
async fn a_file_made_later_becomes_a_link_and_neither_the_text_nor_the_selection_moves() {
    let scratch = Scratch::new();
    let folder = project(&scratch, &["old.rs", "out/kept.txt"]);
    write(folder.join(".gitignore"), "out/\n");
    let answer =
        "See old.rs, lib/new.rs:2 and out/log.txt, and/or so.\n\n```js\nlib/new.rs:3;\n```";
    let window = answered(&scratch, &folder, answer).await;
    window.wait_for_count(LINK, 1).await;
    let measure = "const text = document.querySelector('[data-block=assistant] .run').lastChild;
        const last = document.createRange();
        last.setStart(text, text.length - 1);
        last.setEnd(text, text.length);
        const { x, y } = last.getBoundingClientRect();
        return [Math.round(x), y, String(getSelection())]";
    let select = "const text = document.querySelector('[data-block=assistant] .run').lastChild;
        document.activeElement.blur();
        getSelection().setBaseAndExtent(text, 6, text, 18)";
    window.script(select).await;
    let before = window.script(measure).await;
    assert_eq!(before[2], "new.rs:2 and");

    write(folder.join("lib/new.rs"), "");
    assert_eq!(window.wait_for_count(LINK, 3).await, ["old.rs", "lib/new.rs:2", "lib/new.rs:3"]);
    assert_eq!(window.script(measure).await, before);
    std::fs::remove_file(folder.join("old.rs")).unwrap();
    window.wait_for_count(LINK, 2).await;

    scratch.model.on("log it", [command("touch out/log.txt")]);
    window.send("log it").await;
    window.wait_for(("[data-block=assistant] [data-file-link]", "out/log.txt")).await;
}
