use proptest::prelude::*;

use super::{strip, to_html};
use crate::testing::seeded;

#[test]
fn the_screen_shows_what_a_terminal_would() {
    let cases: &[(&str, &[&str])] = &[
        ("", &[]),
        ("a\n\nb\n\n", &["a", "", "b", ""]),
        ("a\r\nb\r\r\n", &["a", "b"]),
        ("<b>&\t日本", &["&lt;b&gt;&amp;\t日本"]),
        ("10%\r55%\r100%\n", &["100%"]),
        ("abcdef\rxy", &["xycdef"]),
        ("abcdef\r\x1b[Kxy", &["xy"]),
        ("abcdef\x1b[3G\x1b[1K", &["   def"]),
        ("abc\x1b[2K\x1b[Gx", &["x"]),
        ("ab\x08\x08\x08c", &["cb"]),
        ("a\x1b[3Cb\x1b[2Dc", &["a  cb"]),
        ("a 0\nb 0\n\x1b[2Aa 1\nb 1\n", &["a 1", "b 1"]),
        ("keep\na\nb\n\x1b[2F\x1b[Jdone\n", &["keep", "done"]),
        ("a\nb\x1b[2K\x1b[1A\x1b[2K\x1b[Gc", &["c"]),
        ("\x1b[9Atail\x1b[9B!", &["tail!"]),
        ("kept\n\x1b[2J\x1b[Hnext", &["kept", "next"]),
        ("\x1b]8;;http://a.test\x1b\\link\x1b]8;;\x07 \x1b[?25l\x1b(B\0\x7fx", &["link x"]),
        ("a\x1b]0;never ends\nb\x1b[3", &["a", "b"]),
        (
            "\x1b[31ma\nb\x1b[mc",
            &[r#"<span class="fg1">a</span>"#, r#"<span class="fg1">b</span>c"#],
        ),
    ];
    for (raw, lines) in cases {
        assert_eq!(to_html(raw), *lines, "{raw:?}");
    }
}

#[test]
fn styles_become_classes() {
    for (codes, class) in [
        ("1;2;3;4;7;9", "bold dim italic underline inverse strike"),
        ("1;2;3;22", "italic"),
        ("01;92;104", "fg10 bg12 bold"),
        ("31;41;39", "bg1"),
        ("38;5;9;1", "fg9 bold"),
        ("38;5;28", "fg2"),
        ("48;5;244", "bg8"),
        ("38;2;255;150;150;4", "fg9 underline"),
        ("38:2::0:0:200", "fg4"),
        ("38:2:0:180:180", "fg6"),
        ("58;5;1;3", "italic"),
        ("1;4:3;4:0", "bold"),
    ] {
        let expected = format!(r#"<span class="{class}">x</span>"#);
        assert_eq!(to_html(&format!("\x1b[{codes}mx")), [expected], "{codes}");
    }
}

#[test]
fn strip_keeps_only_text() {
    let raw = "\x1b[1m\x1b[Ksrc/é.rs\x1b[0m:3\t\x1b]8;;file:///x\x07y\x1b]8;;\x07\x07\r\n";
    assert_eq!(strip(raw), "src/é.rs:3\ty\r\n");
}

#[test]
fn cursor_moves_cannot_inflate_the_output() {
    let long = "x".repeat(10_000);
    assert_eq!(to_html(&format!("{long}\x1b[2Ky"))[0].len(), 257);
    assert_eq!(to_html(&format!("\n{long}\x1b[Ay"))[0].len(), 257);
    assert_eq!(to_html("\x1b[65535C\x1b[65535C\x1b[65535By")[0].len(), 257);
    let lines = to_html(&format!("{}\x1b[65535Ay", "x\n".repeat(1000)));
    assert_eq!((lines.len(), lines.iter().position(|line| line == "y")), (1000, Some(801)));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn stripping_leaves_no_control_and_every_line(
        raw in r"(\x1b[\[\]P_(][0-9;?]{0,40}|[\x00-\x1f\x7f-\u{9f}]|[mK\\\né漢]|.){0,40}"
    ) {
        let plain = strip(&raw);
        prop_assert!(!plain.contains(|c: char| c.is_control() && !"\t\r\n".contains(c)));
        prop_assert_eq!(plain.matches('\n').count(), raw.matches('\n').count());
        prop_assert_eq!(strip(&plain), plain);
        prop_assert!(to_html(&raw).len() <= raw.split('\n').count());
    }

    #[test]
    fn any_output_gives_only_our_own_spans(
        raw in r"(\x1b\[[0-9;:]{0,9}[A-Km]|[\x1b\r\n\x08\x07\[\]<>&aé ]){0,60}"
    ) {
        for line in to_html(&raw) {
            let ours = line.matches("<span class=\"").count() * 2;
            prop_assert_eq!(line.matches('<').count(), ours);
            prop_assert!(!line.contains(char::is_control));
        }
    }
}
