//! Emphasis in Chinese, Japanese and Korean.
//!
//! CommonMark lets a `**` with punctuation on its inner side count only if a space or punctuation
//! is on the outer side. These languages put no space there, as in `**注意：**这会删除数据`, so the
//! parser is shown punctuation in place of the letters beside such a mark.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::pattern::pattern;

/// Marks with the character on each side. Those that share a character have to be changed together.
static CLUSTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"[^*~\s]?(?:(?:\*+|~~)[^*~\s]?)+"));

/// The letters that would keep a mark from counting, in order.
pub(super) fn obstacles(source: &str) -> Vec<Range<usize>> {
    if !source.contains(is_cjk) {
        return Vec::new();
    }
    let is_punctuation = |c: char| !c.is_alphanumeric() && !"*~".contains(c);
    let clusters = CLUSTER.find_iter(source);
    let clusters =
        clusters.filter(|it| it.as_str().contains(is_cjk) && it.as_str().contains(is_punctuation));
    let letters = clusters.flat_map(|cluster| {
        let letters = cluster.as_str().match_indices(char::is_alphanumeric);
        letters.map(move |(at, letter)| cluster.start() + at..cluster.start() + at + letter.len())
    });
    letters.collect()
}

/// Letters and punctuation alike.
fn is_cjk(c: char) -> bool {
    matches!(c,
        '\u{1100}'..='\u{11ff}' | '\u{2e80}'..='\u{a4cf}' | '\u{ac00}'..='\u{d7ff}'
        | '\u{f900}'..='\u{faff}' | '\u{fe30}'..='\u{fe6f}' | '\u{ff00}'..='\u{ffef}'
        | '\u{20000}'..='\u{3ffff}')
}
