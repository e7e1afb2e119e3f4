use expect_test::expect;
use proptest::prelude::*;
use regex::Regex;

use crate::markdown::{
    MAX_BLOCK_LENGTH, MAX_ELEMENTS, MAX_LINES, MAX_TABLE_CELLS, MAX_WORD_LENGTH, heading, render,
};
use crate::testing::seeded;

/// The HTML inside a short paragraph.
pub(super) fn inline(source: &str) -> String {
    let html = render(source).concat().replace(r#" role="link" tabindex="0""#, "");
    let html = html.strip_prefix(r#"<p data-tail><span class="run">"#).expect(source);
    html.strip_suffix("</span></p>").expect(source).to_owned()
}

pub(super) fn text_content(html: &str) -> String {
    let text = Regex::new("<[^>]*>").unwrap().replace_all(html, "");
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

#[test]
fn each_top_level_block_is_a_chunk() {
    expect![[r#"
        <h1>Plan</h1>

        <p data-tail><span class="run">Some <em>soft</em>, <strong>strong</strong>, <del>gone</del> and <code>a &lt; b</code><br>on two lines.</span></p>

        <ul data-tail><li><input type="checkbox" disabled aria-label="Done" checked>done</li><li><input type="checkbox" disabled aria-label="To do">open<pre data-language="sh"><code><span class="line"><span class="t-function">ls</span>
        </span></code></pre></li></ul>

        <ol start="3" data-tail><li>three</li><li>four<p>more</p></li><li>five</li></ol>

        <blockquote data-tail><p>quoted</p><hr></blockquote>

        <div class="table"><table><thead><tr><th>a</th><th class="align-center">b</th><th class="align-right">c</th></tr></thead><tbody data-tail><tr><td>1</td><td class="align-center">2</td><td class="align-right">3</td></tr><tr><td>4</td><td class="align-center"></td><td class="align-right"></td></tr></tbody></table></div>

        <pre data-language="rust"><code data-tail><span class="line"><span class="t-comment">/* a</span>
        </span><span class="line"><span class="t-comment">b */</span> <span class="t-number">1</span>
        </span><span class="line">
        </span></code></pre>

        <p class="raw">&lt;script&gt;<br>alert(1)<br>&lt;/script&gt;</p>

        <pre data-language=""><code data-tail><span class="line">indented
        </span></code></pre>

        <hr>"#]].assert_eq(&render(super::stream::ANSWER).join("\n\n"));
}

#[test]
fn links_are_data_and_other_schemes_are_text() {
    let web = |url: &str, label: &str| format!(r#"<a data-url="{url}" title="{url}">{label}</a>"#);
    let bare = |url: &str| web(url, url);
    let file = |target: &str| format!(r#"<span data-target="{target}">x</span>"#);
    for (source, html) in [
        ("[x](HTTPS://a.test/?a&b\")", web("HTTPS://a.test/?a&amp;b&quot;", "x")),
        ("<me@a.test>", web("mailto:me@a.test", "me@a.test")),
        ("(see https://a.test/a_b_(c)).", format!("(see {}).", bare("https://a.test/a_b_(c)"))),
        ("见http://a.test/说明。好", format!("见{}。好", bare("http://a.test/说明"))),
        ("[http://a.test](http://b.test)", web("http://b.test", "http://a.test")),
        ("[![x](a.png)](http://b.test)", web("http://b.test", "x")),
        ("`http://a.test`", "<code>http://a.test</code>".into()),
        ("[x](src/a.rs#L4)", file("src/a.rs#L4")),
        ("[x](a.rs:12:3)", file("a.rs:12:3")),
        ("[x](<my notes.md>)", file("my notes.md")),
        ("[x](file:///a.rs)", file("file:///a.rs")),
        ("![](a.png)", r#"<span data-target="a.png" data-image>a.png</span>"#.into()),
        ("![x](http://a.test)", web("http://a.test", "x").replace("\">", "\" data-image>")),
        ("[x](javascript:alert(1))", "x".into()),
        ("[x](< JaVa&#115;cript:alert(1)>)", "x".into()),
        ("![x](data:image/png;base64,AA)", "x".into()),
        ("<vscode://x>", "vscode://x".into()),
        ("[x](#part)", "x".into()),
    ] {
        assert_eq!(inline(source), html, "{source}");
    }
}

#[test]
fn text_stays_text() {
    for (source, html) in [
        ("a <img src=x onerror=y()> b", "a &lt;img src=x onerror=y()&gt; b"),
        ("\u{feff}a\r\nb\rc", "a<br>b<br>c"),
        ("from $5 to $9", "from $5 to $9"),
        ("a\u{202e}b", "a<span class=\"control\" data-code=\"U+202E\">\u{202e}</span>b"),
        ("\x1b[1m", "<span class=\"control\" data-code=\"U+001B\">\x1b</span>[1m"),
    ] {
        assert_eq!(inline(source), html, "{source}");
    }
}

#[test]
fn runs_end_with_sentences_and_lose_nothing() {
    let source = "See line 3 of src/é.rs for it. ".repeat(40) + &"字".repeat(2000);
    let html = render(&source).concat();
    assert_eq!(text_content(&html), source);
    let runs: Vec<_> = html.split(r#"<span class="run">"#).skip(1).collect();
    assert!(runs[..5].iter().all(|run| run.starts_with("See line")));
    assert!(runs.iter().all(|run| run.len() < 2100));
}

#[test]
fn what_would_freeze_a_page_is_folded_whole() {
    for source in [
        ">".repeat(10_000) + " deep\n",
        "- ".repeat(10_000) + "deep\n",
        "*a ".repeat(5000) + &"b* ".repeat(5000) + "c\n",
        "é".repeat(MAX_BLOCK_LENGTH / 2) + "\n",
        "a|b\n-|-\n".to_owned() + &"1|2\n".repeat(MAX_TABLE_CELLS / 2),
        "- a\n".repeat(MAX_ELEMENTS),
        "a\x1b".repeat(MAX_ELEMENTS) + "\n",
        "```\n".to_owned() + &"a\n".repeat(MAX_LINES) + "```\n",
        "a".repeat(MAX_WORD_LENGTH) + "b\n",
        "a|".repeat(50) + "\n" + &"-|".repeat(50) + "\n" + &"x\n".repeat(50),
    ] {
        let chunks = render(&format!("# before\n{source}\n# after"));
        assert_eq!([&chunks[0], &chunks[2]], ["<h1>before</h1>", "<h1>after</h1>"]);
        let (_, plain) = chunks[1].split_once("</summary>").expect("a fold");
        assert!(text_content(plain).trim_end() == source.trim_end(), "{}", &source[..20]);
    }
    let largest = "a|b\n-|-\n".to_owned() + &"1|2\n".repeat(MAX_TABLE_CELLS / 2 - 1);
    assert!(render(&largest)[0].starts_with(r#"<div class="table">"#));
}

#[test]
fn a_heading_is_the_first_line_as_plain_text() {
    for (source, title) in [
        ("**Reading `a.rs` & co**\n\nI will…", "Reading a.rs & co"),
        ("\n## A [plan](x) <b>\ntext", "A plan <b>"),
        ("**Still stream", "Still stream"),
        ("- first\n- second", "first"),
        ("one\r\ntwo", "one"),
        ("", ""),
        (&"é".repeat(5000), &("é".repeat(120) + "…")),
    ] {
        assert_eq!(heading(source), title);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_gives_balanced_tags_of_our_own(source in super::stream::markdown()) {
        thread_local!(static TAG: Regex = Regex::new(concat!(
            r"^(/?)(p|h\d|ul|ol|li|blockquote|pre|code|div|table|thead|tbody|tr|th|td|em|strong|del",
            r"|a|span|br|hr|input|details|summary)",
            r#"( (data-\w+|class|dir|start|role|tabindex|title|type|aria-label|disabled|checked)(="[^"]*")?)*>"#,
        )).unwrap());
        for chunk in render(&source) {
            prop_assert!(chunk.matches(" data-tail>").count() <= 1);
            let mut open = Vec::new();
            for rest in chunk.split('<').skip(1) {
                let [slash, name] = TAG.with(|tag| {
                    let found = tag.captures(rest).expect(rest);
                    [1, 2].map(|group| found.get(group).unwrap().as_str())
                });
                match (slash, name) {
                    (_, "br" | "hr" | "input") => {}
                    ("", _) => open.push(name),
                    _ => prop_assert_eq!(open.pop(), Some(name)),
                }
            }
            prop_assert!(open.is_empty());
        }
    }
}

#[test]
fn a_path_stays_whole() {
    for (source, html) in [
        (
            "pkg/__init__.py, src/__tests__ and __bold__.",
            "pkg/__init__.py, src/__tests__ and <strong>bold</strong>.",
        ),
        (
            "[`a`](my dir/__init__.py:3) b",
            r#"<span data-target="my dir/__init__.py:3"><code>a</code></span> b"#,
        ),
        (
            "*[a](/my (old) dir/[id])*.",
            r#"<em><span data-target="/my (old) dir/[id]">a</span></em>."#,
        ),
        ("f[i](x, a.c) [1](see below)", "f[i](x, a.c) [1](see below)"),
        (
            "In :codex-file-citation{path=src/a.rs line_range_start=3}.",
            r#"In <span data-target="src/a.rs:3">a.rs:3</span>."#,
        ),
    ] {
        assert_eq!(inline(source), html);
    }
}
