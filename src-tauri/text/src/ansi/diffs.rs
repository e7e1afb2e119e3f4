//! Colours a unified diff in a command's output, as git would on a terminal.

/// A text that begins inside a hunk and has no header needs this many lines to be taken for a diff.
pub const DIFF_EVIDENCE_LINES: usize = 30;

/// `lines` are HTML, so one that begins with a colour of its own is left alone.
pub(super) fn colour(lines: &mut [String]) {
    let mut in_hunk = begins_in_hunk(lines);
    for at in 0..lines.len() {
        let class = if begins_file(&lines[at..]) {
            in_hunk = false;
            "bold"
        } else if begins_hunk(&lines[at]) {
            in_hunk = true;
            "fg6"
        } else {
            in_hunk &= fits_hunk(&lines[at]);
            match lines[at].as_bytes().first() {
                Some(b'+') if in_hunk => "fg2",
                Some(b'-') if in_hunk => "fg1",
                _ => continue,
            }
        };
        lines[at] = format!("<span class=\"{class}\">{}</span>", lines[at]);
    }
}

/// Output is shown from its end, or a page at a time, so a hunk's header may be out of sight.
fn begins_in_hunk(lines: &[String]) -> bool {
    match lines.iter().position(|line| !fits_hunk(line)) {
        Some(end) => begins_hunk(&lines[end]) || begins_file(&lines[end..]),
        None => lines.len() >= DIFF_EVIDENCE_LINES && lines.iter().any(|line| is_added(line)),
    }
}

/// A shell's trace also begins with a plus, but has just one space after it.
fn is_added(line: &str) -> bool {
    line.strip_prefix('+')
        .is_some_and(|rest| !rest.starts_with([' ', '+']) || rest.starts_with("  "))
}

fn begins_file(lines: &[String]) -> bool {
    match lines {
        [line, ..] if line.starts_with("diff --git ") => true,
        [old, new, ..] if old.starts_with("--- ") => new.starts_with("+++ "),
        [new, hunk, ..] if new.starts_with("+++ ") => begins_hunk(hunk),
        _ => false,
    }
}

fn begins_hunk(line: &str) -> bool {
    line.starts_with("@@ -")
}

fn fits_hunk(line: &str) -> bool {
    line.starts_with([' ', '+', '-', '\\'])
}

#[cfg(test)]
mod tests {
    /// The first letter or the digit of each line's class.
    fn colours(raw: &str) -> String {
        let of = |line: &crate::html::Html| match line.strip_prefix("<span class=\"") {
            Some(class) => class.trim_start_matches("fg").chars().next().unwrap(),
            None => '.',
        };
        crate::ansi::to_html(raw).iter().map(of).collect()
    }

    #[test]
    fn a_diff_is_coloured_from_wherever_it_is_cut() {
        let diff =
            "diff --git a/a b/a\nindex 1..2\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n";
        assert_eq!(colours(&format!("{diff}Done\n- one")), "b.bb6.12..");
        assert_eq!(colours("-a\n+b\n@@ -9 +9 @@\n+c"), "1262");
        assert_eq!(colours(&"+a\n".repeat(30)), "2".repeat(30));
    }

    #[test]
    fn lists_listings_and_traces_are_not_diffs() {
        for line in ["- item\n", "-rw-r--r-- 1 a\n", "+ make all\n", "++ pwd\n"] {
            assert_eq!(colours(&line.repeat(40)), ".".repeat(40), "{line}");
        }
        assert_eq!(colours("+1\n-1"), "..");
    }
}
