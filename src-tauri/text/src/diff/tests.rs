use std::path::Path;

use expect_test::expect;
use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn show(line: &DiffLine) -> String {
    let number = |number: Option<u32>| number.map_or("_".into(), |number| number.to_string());
    let spans = String::from_iter(line.spans.iter().map(|span| match span {
        DiffSpan::Code { text, .. } => text.clone(),
        DiffSpan::Changed { text } => format!("‹{text}›"),
        DiffSpan::Ending { text } => format!("({text})"),
    }));
    format!("{:?} {} {} [{spans}]", line.kind, number(line.old), number(line.new))
}

fn show_rows(diff: &Diff) -> String {
    let side = |line: &Option<DiffLine>| line.as_ref().map_or("_".into(), show);
    let row = |row: &DiffRow| match row {
        DiffRow::Gap { start, end } => format!("gap {start}..{end}\n"),
        DiffRow::Unified { line, .. } => show(line) + "\n",
        DiffRow::Split { left, right, .. } => format!("{} | {}\n", side(left), side(right)),
    };
    diff.rows(0..usize::MAX).iter().map(row).collect()
}

fn diff(old: &str, new: &str, options: DiffOptions) -> Diff {
    Diff::new(Path::new("notes"), old.into(), new.into(), options)
}

fn numbered(lines: usize) -> String {
    (1..=lines).map(|line| format!("line {line}\n")).collect()
}

#[test]
fn hunks_are_numbered_and_marked() {
    let hunks = "@@ -1,2 +1,2 @@\n <b>\n-let é = one;\n+let é = two;\n\
                 @@ -9 +9,2 @@\n--- rule\n+++ more\n+end\n\\ No newline at end of file\n";
    assert_eq!(count(hunks), (3, 2));
    let lines: String =
        from_hunks(Path::new("notes"), hunks).iter().map(|line| show(line) + "\n").collect();
    expect![[r#"
        Context 1 1 [<b>]
        Removed 2 _ [let é = ‹one›;]
        Added _ 2 [let é = ‹two›;]
        Gap _ _ []
        Removed 9 _ [-- rule]
        Added _ 9 [++ more]
        Added _ 10 [end(No newline at end of file)]
    "#]]
    .assert_eq(&lines);
}

#[test]
fn a_huge_patch_is_coloured_only_at_its_start_and_a_huge_line_is_cut() {
    let hunks = format!("@@ -0,0 +1 @@\n{}+{}\n", "+let a = 1;\n".repeat(9000), "é".repeat(50_000));
    let lines = from_hunks(Path::new("a.rs"), &hunks);
    assert!(matches!(lines[0].spans[0], DiffSpan::Code { colour: Some(_), .. }));
    assert_eq!(lines[8999].spans, [DiffSpan::Code { text: "let a = 1;".into(), colour: None }]);
    assert!(lines[9000].text().ends_with("é… (90000 more bytes)"));
}

#[test]
fn context_folds_and_expands() {
    let old = numbered(20);
    let mut diff = diff(&old, &old.replace("line 10\n", "line ten\n"), DiffOptions::default());
    assert_eq!(diff.hunk_rows(), [4]);
    diff.expand(4..6);
    assert_eq!(diff.hunk_rows(), [6]);
    expect![[r#"
        gap 0..4
        Context 5 5 [line 5]
        Context 6 6 [line 6]
        Context 7 7 [line 7]
        Context 8 8 [line 8]
        Context 9 9 [line 9]
        Removed 10 _ [line ‹10›]
        Added _ 10 [line ‹ten›]
        Context 11 11 [line 11]
        Context 12 12 [line 12]
        Context 13 13 [line 13]
        gap 13..20
    "#]]
    .assert_eq(&show_rows(&diff));
}

#[test]
fn side_by_side_names_changed_line_endings() {
    let options = DiffOptions { side_by_side: true, ..Default::default() };
    expect![[r#"
        Removed 1 _ [a(CRLF)] | Added _ 1 [a(LF)]
        _ | Added _ 2 [new]
        Context 2 3 [b] | Context 2 3 [b]
        Removed 3 _ [c] | Added _ 4 [c(No newline at end of file)]
    "#]]
    .assert_eq(&show_rows(&diff("a\r\nb\nc\n", "a\nnew\nb\nc", options)));
}

#[test]
fn white_space_can_be_ignored() {
    let options = DiffOptions { ignore_whitespace: true, ..Default::default() };
    let hunk = DiffHunk { old_start: 1, old_end: 2, new_start: 1, new_end: 2 };
    assert_eq!(diff("a b\r\nc\n", "\ta  b\nd\n", options).hunks(), [hunk]);
}

#[test]
fn a_long_diff_keeps_fine_hunks_and_renders_by_range() {
    let old = numbered(50_000);
    let diff = diff(&old, &old.replace("5\n", "5!\n"), DiffOptions::default());
    assert_eq!(diff.hunks().len(), 5000);
    let row = diff.hunk_rows()[4000];
    let [DiffRow::Unified { line, hunk }] = &diff.rows(row..row + 1)[..] else { panic!() };
    assert_eq!((show(line).as_str(), *hunk), ("Removed 40005 _ [line 40005]", Some(4000)));
}

#[test]
fn a_turn_diff_splits_into_files() {
    let diff = "diff --git a/x b/y b/x b/y\nnew file mode 100644\n--- /dev/null\n+++ b/x b/y\n\
                @@ -0,0 +1 @@\n+diff --git a/q b/q\n\
                diff --git a//tmp/gone b//tmp/gone\ndeleted file mode 100644\n\
                --- a//tmp/gone\n+++ /dev/null\n@@ -1 +0,0 @@\n--- a/z\n\
                diff --git a/old name b/new name\n";
    let file = |old: Option<&str>, new: Option<&str>, hunks| FilePatch {
        old_path: old.map(Into::into),
        new_path: new.map(Into::into),
        hunks,
    };
    let expected = [
        file(None, Some("x b/y"), "@@ -0,0 +1 @@\n+diff --git a/q b/q\n"),
        file(Some("/tmp/gone"), None, "@@ -1 +0,0 @@\n--- a/z\n"),
        file(Some("old name"), Some("new name"), ""),
    ];
    assert_eq!(split_files(diff), expected);
    assert_eq!(split_files(""), []);
}

#[test]
fn merging_keeps_distant_edits_and_refuses_close_ones() {
    let base = b"a\r\nb\n\xff\nd";
    assert_eq!(merge(base, b"A\r\nb\n\xff\nd", b"a\r\nb\n\xff\nD").unwrap(), b"A\r\nb\n\xff\nD");
    assert_eq!(merge(base, b"A\r\nb\n\xff\nD", b"a\r\nb\n\xff\nD").unwrap(), b"A\r\nb\n\xff\nD");
    assert_eq!(merge(base, b"A\r\nb\n\xff\nd", b"a\r\nB\n\xff\nd"), None);
    assert_eq!(merge(b"a\n", b"a\nb\n", b"a\nc\n"), None);
    assert_eq!(merge(b"a\n\0\nb\n", b"A\n\0\nb\n", b"a\n\0\nB\n"), None);
}

#[test]
fn hunks_that_do_not_fit_are_refused() {
    assert_eq!(unapply(b"other\n", "@@ -1 +1 @@\n-a\n+b\n"), None);
    let hunk = DiffHunk { old_start: 0, old_end: 1, new_start: 1, new_end: 0 };
    assert_eq!(revert_hunk(b"a\n", b"b\n", hunk), None);
}

#[test]
fn lock_files_and_long_diffs_start_collapsed() {
    assert!(starts_collapsed(Path::new("ui/package-lock.json"), 2));
    assert!(starts_collapsed(Path::new("main.rs"), 5000));
    assert!(!starts_collapsed(Path::new("lock.rs"), 200));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn reverting_every_hunk_gives_the_old_text(old in "[abé\n\n]{0,40}", new in "[abé\n\n]{0,40}") {
        let mut text = new.clone().into_bytes();
        for &hunk in diff(&old, &new, DiffOptions::default()).hunks().iter().rev() {
            text = revert_hunk(old.as_bytes(), &text, hunk).unwrap();
        }
        prop_assert_eq!(&text, old.as_bytes());

        let patch = similar::TextDiff::from_lines(&old, &new).unified_diff().to_string();
        prop_assert_eq!(unapply(new.as_bytes(), &patch).unwrap(), old.as_bytes());
    }

    #[test]
    fn any_text_is_read_as_a_patch(text in "(@@ -4294967295,1 \\+0 @@|diff --git a/|[-+ \\\\é\r\n@]){0,30}") {
        let added = from_hunks(Path::new("a.rs"), &text);
        let added = added.iter().filter(|line| line.kind == DiffLineKind::Added).count();
        prop_assert_eq!(added as u32, count(&text).0);
        unapply(b"a\n", &text);
        split_files(&text);
    }
}
