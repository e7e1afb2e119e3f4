use proptest::prelude::*;
use proptest::sample::select;

use crate::html::Html;
use crate::markdown::{Edit, Stream, render};
use crate::testing::seeded;

pub(super) const ANSWER: &str = "\
# Plan

Some *soft*, **strong**, ~~gone~~ and `a < b`
on two lines.
- [x] done
- [ ] open
  ```sh
  ls
  ```

3. three

4. four

   more
5. five

> quoted
>
> ---

| a | b | c |
|:--|:-:|--:|
| 1 | 2 | 3 |
| 4 |

```rust,ignore
/* a
b */ 1

```

<script>
alert(1)
</script>

    indented

---
";

/// Text made of the pieces that decide where blocks start and end.
pub(super) fn markdown() -> impl Strategy<Value = String> {
    let marks = "\n¦\n¦\n¦\n\n¦\n\n¦\r\n¦\r¦ ¦  ¦    ¦\t¦a¦word ¦é字¦- ¦\n- a¦\n* ¦\n1. a¦2¦. ¦> ¦\n> a¦# ¦---¦===¦\
        ```¦\n```\n¦\n```c\n¦~~~¦`¦*¦**¦_¦~~¦|¦\na|b\n-|-\n¦\n1|2¦[¦]¦[x] ¦[a]¦(b)¦\n[a]: b¦\"¦!¦\\¦&amp;¦\
        $¦$$¦$a$¦\n$$\n¦\\(¦\\)¦\\[¦\\]¦<¦>¦<div¦<!--¦-->¦<a href=\"x\">¦http://a.test¦/*¦*/¦\u{feff}¦\
        \u{e200}¦\u{e200}cite\u{e202}turn0¦\u{e201}¦：¦سلام ¦:¦\n:::¦::git-push{¦}¦\n::note{title=\"¦\
        ::code-comment{body=\"*a|`\" file=b}¦:codex-file-citation{path=a}";
    let piece = prop_oneof![
        30 => select(Vec::from_iter(marks.split('¦'))).prop_map(String::from),
        1 => Just("A sentence of some length. ".repeat(12)),
    ];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

/// Applies edits as the UI does, knowing only the HTML.
#[derive(Default)]
struct Page(Vec<Html>);

impl Page {
    fn apply(&mut self, edits: Vec<Edit>) {
        for edit in edits {
            match edit {
                Edit::Splice { keep, chunks } => drop(self.0.splice(keep as usize.., chunks)),
                Edit::Extend { keep, html } => {
                    let Html(chunk) = self.0.last_mut().unwrap();
                    let ends = child_ends(chunk);
                    chunk.replace_range(ends[keep as usize]..ends[ends.len() - 1], &html);
                }
            }
        }
    }
}

/// Where the content of `[data-tail]` starts, then where each of its children ends.
fn child_ends(chunk: &str) -> Vec<usize> {
    let mut at = chunk.find(" data-tail>").unwrap() + " data-tail>".len();
    let (mut ends, mut depth) = (vec![at], 0);
    while depth > 0 || !chunk[at..].starts_with("</") {
        assert!(depth > 0 || chunk[at..].starts_with('<'), "a child is text: {chunk}");
        let tag = &chunk[at + chunk[at..].find('<').unwrap()..];
        at = chunk.len() - tag.len() + tag.find('>').unwrap() + 1;
        if tag.starts_with("</") {
            depth -= 1;
        } else if !["<br", "<hr", "<input"].iter().any(|void| tag.starts_with(void)) {
            depth += 1;
        }
        if depth == 0 {
            ends.push(at);
        }
    }
    ends
}

fn pieces(source: &str, lengths: &[usize]) -> Vec<String> {
    let mut chars = source.chars();
    let pieces = lengths.iter().cycle().map(|&length| chars.by_ref().take(length).collect());
    pieces.take_while(|piece: &String| !piece.is_empty()).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn streamed_in_any_pieces_equals_rendered_whole(
        source in markdown(),
        lengths in prop::collection::vec(prop_oneof![1..4_usize, 1..40_usize], 1..8),
    ) {
        let (mut stream, mut page) = (Stream::default(), Page::default());
        for piece in pieces(&source, &lengths) {
            page.apply(stream.push(&piece));
            prop_assert_eq!(&page.0, &stream.chunks());
        }
        page.apply(stream.finish());
        prop_assert_eq!(page.0, render(&source));
        prop_assert_eq!(stream.source(), source);
    }
}

/// The HTML that shows after each character of `source`, and at the finish.
pub(super) fn frames(source: &str) -> Vec<String> {
    let (mut stream, mut page, mut frames) = (Stream::default(), Page::default(), Vec::new());
    for piece in pieces(source, &[1]) {
        page.apply(stream.push(&piece));
        frames.push(page.0.concat());
    }
    page.apply(stream.finish());
    assert_eq!(page.0, render(source));
    frames.push(page.0.concat());
    frames
}

#[test]
fn an_ordinary_answer_is_right_after_every_line() {
    let (mut stream, mut page) = (Stream::default(), Page::default());
    let prose = "A **long** line. ".repeat(60) + "\n";
    let code = "```c\n/*\n".to_owned() + &"int\n".repeat(9) + "*/ int\n```\n";
    for piece in pieces(&[ANSWER, &prose, &prose, &code, ANSWER].concat(), &[1]) {
        page.apply(stream.push(&piece));
        if piece == "\n" {
            assert_eq!(page.0, render(stream.source()));
        }
    }
}

#[test]
fn a_line_of_markers_waits_until_it_says_what_it_is() {
    let mut stream = Stream::default();
    stream.push("Steps\n");
    assert_eq!(stream.push("-"), []);
    let chunks = vec![Html("<ul data-tail><li>a</li></ul>".into())];
    assert_eq!(stream.push(" a\n2"), [Edit::Splice { keep: 1, chunks }]);
    assert_eq!(stream.finish(), [Edit::Extend { keep: 0, html: Html("<li>a<br>2</li>".into()) }]);
}

#[test]
fn a_definition_reaches_frozen_blocks_at_the_finish() {
    let (mut stream, mut page) = (Stream::default(), Page::default());
    for piece in pieces("[x]\n\na\n\nb\n\nc\n\n[x]: a.rs", &[2]) {
        page.apply(stream.push(&piece));
    }
    page.apply(stream.finish());
    assert!(page.0[0].contains(r#"<span data-target="a.rs">x</span>"#));
}

/// Bytes parsed and bytes sent per delta of 16 characters, and the share of deltas that showed.
fn cost(head: &str, unit: &str, length: usize) -> [f64; 3] {
    let deltas = pieces(&(head.to_owned() + &unit.repeat(length / unit.len())), &[16]);
    let mut stream = Stream::default();
    let mut edits: Vec<_> = deltas.iter().map(|delta| stream.push(delta)).collect();
    let showed = edits.iter().filter(|edits| !edits.is_empty()).count();
    edits.push(stream.finish());
    let sent = edits.iter().flatten().map(|edit| match edit {
        Edit::Splice { chunks, .. } => chunks.iter().map(|chunk| chunk.len()).sum(),
        Edit::Extend { html, .. } => html.len(),
    });
    [stream.parsed, sent.sum(), showed].map(|total| total as f64 / deltas.len() as f64)
}

#[test]
fn cost_per_delta_does_not_grow_with_the_text() {
    for (head, unit) in [
        ("", "## Part\n\nSome **prose** here.\n\n- one\n- two\n\n```\ncode\n```\n\n"),
        ("[a]: b\n\n", "A paragraph that cites [a].\n\n"),
        ("```\n", "let value = compute(other);\n"),
        ("", "One more *sentence* of prose. "),
        ("", "words without an end "),
        ("", "**注意：**这会删除数据。这是一个很长的句子。\n"),
        ("", "این یک جمله است. "),
        ("", "A claim.\u{e200}cite\u{e202}t0\u{e201} And then some more. "),
        ("", "::code-comment{title=\"A leak\" body=\"The file is never closed on an error.\"}\n"),
        ("", "1. An item of a list\n"),
        ("", "> A quoted paragraph\n>\n"),
        ("| a | b |\n|---|---|\n", "| a longer cell | and another one |\n"),
    ] {
        let ([small, ..], [parsed, sent, showed]) =
            (cost(head, unit, 10_000), cost(head, unit, 100_000));
        let report =
            format!("{unit:?}: parsed {small} then {parsed}, sent {sent}, showed {showed}");
        assert!(
            parsed < 1.2 * small && parsed < 1000.0 && sent < 400.0 && showed > 0.95,
            "{report}"
        );
    }
}

#[test]
fn a_block_that_cannot_resume_still_has_a_bounded_cost() {
    for (head, unit) in [("```\n", "x"), ("# ", "x"), ("", ">"), ("- a\n", "  - nested item\n")] {
        let [parsed, ..] = cost(head, unit, 30_000);
        assert!(parsed < 4500.0, "{unit:?}: {parsed}");
    }
}
