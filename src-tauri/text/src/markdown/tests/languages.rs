use regex::Regex;

use super::render::inline;
use crate::markdown::{heading, render};

#[test]
fn emphasis_needs_no_space_in_chinese_japanese_or_korean() {
    for (source, html) in [
        ("**注意：**这会删除数据", "<b>注意：</b>这会删除数据"),
        ("这是**“重点”**内容", "这是<b>“重点”</b>内容"),
        ("これは**「重要」**です。", "これは<b>「重要」</b>です。"),
        ("**스크립트(script)**는", "<b>스크립트(script)</b>는"),
        ("**注意：**Rust 会", "<b>注意：</b>Rust 会"),
        ("用**`a`**，**`b`**和", "用<b><code>a</code></b>，<b><code>b</code></b>和"),
        ("**甲：**乙**丙**丁", "<b>甲：</b>乙<b>丙</b>丁"),
        ("*好。*的~~旧。~~的", "<em>好。</em>的<del>旧。</del>的"),
        ("`**注意：**这` 和 2 * 3", "<code>**注意：**这</code> 和 2 * 3"),
        (r"\*\*注意：\*\*这", "**注意：**这"),
        ("**Note:**this", "**Note:**this"),
    ] {
        assert_eq!(inline(source).replace("strong>", "b>"), html);
    }
    assert_eq!(heading("**注意：**这会删除数据"), "注意：这会删除数据");
}

#[test]
fn the_words_of_an_element_decide_its_direction() {
    let tag = Regex::new(r#"<(\w+) dir="rtl""#).unwrap();
    for (source, right_to_left) in [
        ("این یک جمله است.", "p"),
        ("React Router یک کتابخانه است.", "p"),
        ("`let a = b + c` را ببین", "p"),
        ("The word سلام means hello.", ""),
        ("## שלום עולם", "h2"),
        ("> مرحبا", "blockquote p"),
        ("1. گام یک\n2. Done\n   ```\n   a b c d e f\n   ```", "ol li"),
        ("نام|توضیح\n-|-\nid|شناسه", "div th th td"),
        ("```\nسلام\n```", ""),
        ("::code-comment{title=\"نشت حافظه\"}", "p span"),
    ] {
        let html = render(source).concat();
        let tags = Vec::from_iter(tag.captures_iter(&html).map(|found| found[1].to_owned()));
        assert_eq!(tags.join(" "), right_to_left, "{source}");
    }
}
