use super::*;

/// Each reference in `text` as `[its text → path:line:column-end]`, on a disk that holds `files`.
fn marked(text: &str, context: LinkContext, files: &[&str]) -> String {
    let find = |reading: &FileReference, _| {
        reading.spellings().iter().find_map(|path| files.iter().find(|file| *file == path))
    };
    let show = |span: Span<&&str>| {
        let (Some(reference), text) = (span.reference, &text[span.range.clone()]) else {
            return text[span.range].to_owned();
        };
        format!("⟦{text} → {}{}⟧", span.found.unwrap_or(&"?"), written(reference.position))
    };
    scan(text, context, find).into_iter().map(show).collect()
}

fn written(FilePosition { line, column, end_line }: FilePosition) -> String {
    let part = |mark, number: Option<u32>| number.map_or(String::new(), |n| format!("{mark}{n}"));
    part(':', line) + &part(':', column) + &part('-', end_line)
}

#[test]
fn a_link_covers_each_form_of_position() {
    let forms = [
        (
            ":12",
            vec![":12", "#12", "#L12", ":L12", "(12)", " (12)", "[12]", ": (12)", " 12", ", 12"],
        ),
        (
            ":12",
            vec![", line 12", ":line 12", ": line 12", " on line 12", " line 12", " (line 12)"],
        ),
        (":12", vec!["：12", " L12", " (L12)", "\u{a0}12", " at Line 12", ":12:0", ":12-3"]),
        (":12:5", vec![":12:5", ":12.5", "#12:5", "#12.5", "#L12C5", " 12:5", " 12.5", ":12:5-9"]),
        (
            ":12:5",
            vec!["(12,5)", "(12, 5)", " (12,5)", "(12:5)", ": (12, 5)", ":[12,5]", "(12,5-9)"],
        ),
        (":12:5", vec![", line 12, col 5", " line 12 column 5", ":line 12, character 5"]),
        (":12:5", vec![", line 12, characters 5-9", " (line 12, column 5)", ", line 12:5"]),
        (":12-20", vec![":12-20", ":12–20", ":12—20", ":12‑20", ":12−20", ":12..20", "(12-20)"]),
        (":12-20", vec!["#L12-L20", "#L12-20", ":L12-L20", "†L12-L20", " (lines 12–20)"]),
        (":12-20", vec![", lines 12-20", " lines 12 to 20"]),
        (":12:5-20", vec![":12:5-20:9", ":12:5-20.9", "#L12C5-L20C9", "(12,5,20,9)"]),
        (":12:5-20", vec![", lines 12-20, characters 5-9", ",12.5-20.9"]),
    ];
    for (position, suffixes) in forms {
        for suffix in suffixes {
            for link in [format!("a.rs{suffix}"), format!("\"a.rs\"{suffix}")] {
                let found = marked(&format!("at {link}"), LinkContext::Output, &["a.rs"]);
                assert_eq!(found, format!("at ⟦{link} → a.rs{position}⟧"));
            }
        }
    }
}

#[test]
fn other_numbers_are_no_position() {
    for rest in [" 3 times", " (3 tests)", " (5.2 s)", ": 3 errors", ":99999999999", " 12:30:01"] {
        let found = marked(&format!("a.rs{rest}"), LinkContext::Output, &["a.rs"]);
        assert_eq!(found, format!("⟦a.rs → a.rs⟧{rest}"));
    }
}

#[test]
fn the_disk_decides_where_a_name_begins_and_ends() {
    let files = ["b.c", "a b.c", "f(1).c", "d/My Notes", "d/My", "d/", "x.c:3", "x.c", "build"];
    for (text, expected) in [
        ("see a b.c and b.c.", "see ⟦a b.c → a b.c⟧ and ⟦b.c → b.c⟧."),
        ("(f(1).c(2))", "(⟦f(1).c(2) → f(1).c:2⟧)"),
        ("in d/My Notes now, d/My too", "in ⟦d/My Notes → d/My Notes⟧ now, ⟦d/My → d/My⟧ too"),
        ("x.c:3 x.c:4", "⟦x.c:3 → x.c:3⟧ ⟦x.c:4 → x.c:4⟧"),
        (
            "build 'build' @build build:2",
            "build '⟦build → build⟧' @⟦build → build⟧ ⟦build:2 → build:2⟧",
        ),
        ("on line 7 of b.c", "on line 7 of ⟦b.c → b.c:7⟧"),
        ("请看b.c文件", "请看⟦b.c → b.c⟧文件"),
        ("d/*.c d/[id]/b.c d/", "d/*.c ⟦d/[id]/b.c → ?⟧ ⟦d/ → d/⟧"),
        ("gone.rs:3:4 e.g. v1.2.3 /help", "⟦gone.rs:3:4 → ?:3:4⟧ e.g. v1.2.3 /help"),
        ("http://x.y/?f=b.c b.c", "http://x.y/?f=b.c ⟦b.c → b.c⟧"),
    ] {
        assert_eq!(marked(text, LinkContext::Prose, &files), expected);
    }
}

#[test]
fn a_plain_word_must_be_the_whole_inline_code() {
    assert_eq!(marked("build", LinkContext::Code, &["build"]), "⟦build → build⟧");
    assert_eq!(marked("npm run build", LinkContext::Code, &["build"]), "npm run build");
}

#[test]
fn the_work_for_each_byte_is_bounded() {
    for unit in
        ["a/b ", "a.b(", "/)", "'a.b' ", "a-1-", "a.b:1:", "文a.", "[", ":codex-file-citation{"]
    {
        let bytes_offered = |count: usize| {
            let mut bytes = 0;
            scan(&unit.repeat(count), LinkContext::Output, |reading, _| {
                bytes += reading.path.len();
                None::<()>
            });
            bytes
        };
        assert!(bytes_offered(4000) <= bytes_offered(1000) * 5, "{unit}");
    }
}
