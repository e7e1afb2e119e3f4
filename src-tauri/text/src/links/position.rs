//! The ways that tools and models write a line and a column.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A place in a file, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FilePosition {
    pub line: Option<u32>,
    pub column: Option<u32>,
    /// The last line of a range.
    pub end_line: Option<u32>,
}

impl FilePosition {
    /// Drops what cannot be meant: a zero, a column with no line, a range that runs backwards.
    pub fn new(line: Option<u32>, column: Option<u32>, end_line: Option<u32>) -> Self {
        let Some(line) = line.filter(|&line| line > 0) else { return Self::default() };
        Self {
            line: Some(line),
            column: column.filter(|&column| column > 0),
            end_line: end_line.filter(|&end| end >= line),
        }
    }
}

/// A position written after a path.
#[derive(Clone, Copy, Default)]
pub(super) struct Suffix {
    pub position: FilePosition,
    /// In bytes; zero when there is none.
    pub len: usize,
    /// Whether the form is rare enough in prose to mark a plain word as a file.
    pub marks_a_file: bool,
}

/// No position is longer, and the bound keeps the scanner linear.
const WINDOW: usize = 80;

/// `N` is a number, `~` any dash, `_` a space and `Q` a closing quote. The group `all` is what the
/// link covers. The first form that fits wins.
const FORMS: [(&str, bool); 9] = [
    // :12  :12:5  :12.5  :12-20  :12:5-9  :12:5-14:2  #L12C5-L20C2  #12  †L12-L20
    (
        r"(?<all>Q?(?:[:：#†]L?|_L)(?<line>N)(?:(?:[:.C])(?<column>N)(?:~(?:L(?<end>N)(?:CN)?|(?<end2>N)[:.]N|N))?|(?:~|\.\.=?)L?(?<end3>N)(?:[:C]N)?)?)B",
        true,
    ),
    // (line 12)  (lines 12-20)  (line 12, column 5)
    (r"(?<all>Q?_?\(WORDS\))", true),
    // ", line 12  :line 12  on line 12, col 5  lines 12-20, characters 5-9
    (r"(?<all>Q?(?:[,:]_?|_(?:(?:on|at|near|around|in)_)?)WORDS)B", true),
    // (12)  (12,5)  :[12,5]  : (12, 5)  (12,5,14,2)  (12,5-9)  (12-20)
    (r"(?<all>Q?(?::_?)?NUMBERS)", true),
    (r"(?<all>Q?_NUMBERS)", false),
    // (L12)  (L12-L20)
    (r"(?<all>Q?_?\(L(?<line>N)(?:~L?(?<end>N))?\))", false),
    // The shell's `run.sh: 12: oops`
    (r"(?<all>:_(?<line>N)):_", false),
    // "a",12  a 12:5  a, 12.5-14.2
    (r"(?<all>Q?(?:,_?|_)(?<line>N):(?<column>N))(?:$|[^:0-9A-Za-z]|:(?:$|_))", false),
    // A number alone is a line only where no word follows it: not in `a.txt 3 times`.
    (
        r"(?<all>Q?(?:,_?|_)(?<line>N)(?:\.(?<column>N)(?:~(?:(?<end>N)\.)?N)?)?)(?:$|[)\]]|:(?:$|_))",
        false,
    ),
];

const WORDS: &str = r"(?i:lines?|ln)_(?<line>N)(?:(?:_?~_?|_to_|_through_)(?<end>N))?(?:(?:,?_(?i:col|column|char|characters?|pos)_|:)(?<column>N)(?:~N)?)?";
const NUMBERS: &str =
    r"[(\[](?<line>N)(?:~(?<end>N)|[,:]_?(?<column>N)(?:~N|,_?(?<end2>N),_?N)?)?[)\]]";

static SUFFIXES: LazyLock<Vec<(Regex, bool)>> =
    LazyLock::new(|| FORMS.map(|(form, marks)| (compile(&format!("^{form}")), marks)).into());

static PREFIX: LazyLock<Regex> =
    LazyLock::new(|| compile(r"BWORDS_(?:of|in)_(?:file_)?[\x22'`]?$"));

fn compile(form: &str) -> Regex {
    let pattern = form
        .replace("WORDS", WORDS)
        .replace("NUMBERS", NUMBERS)
        .replace('N', "[0-9]{1,9}")
        .replace('~', "[-‐‑‒–—−]")
        .replace('_', "[ \u{a0}\u{202f}]")
        .replace('Q', "[\"'`’”]")
        .replace('B', r"(?-u:\b)");
    crate::pattern::pattern(&pattern)
}

/// The position that `rest`, the remainder of a line after a path, begins with.
pub(super) fn suffix(rest: &str) -> Suffix {
    if !rest.bytes().take(18).any(|byte| byte.is_ascii_digit()) {
        return Suffix::default();
    }
    let rest = &rest[..rest.floor_char_boundary(WINDOW)];
    let read = |(form, marks_a_file): &(Regex, bool)| {
        let groups = form.is_match(rest).then(|| form.captures(rest))??;
        let len = groups.name("all")?.end();
        Some(Suffix { position: position(&groups), len, marks_a_file: *marks_a_file })
    };
    SUFFIXES.iter().find_map(read).unwrap_or_default()
}

/// The position that `before`, a line up to a path, ends with: `line 12 of `.
pub(super) fn prefix(before: &str) -> Option<FilePosition> {
    let words = before.trim_end_matches(['"', '\'', '`']);
    if ![" of ", " in ", " file "].iter().any(|word| words.ends_with(word)) {
        return None;
    }
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(WINDOW))..];
    Some(position(&PREFIX.captures(before)?))
}

/// The `-12` of `name-12-text`, which grep writes for a line of context.
pub(super) fn grep_context(rest: &str) -> Option<Suffix> {
    let number = rest.strip_prefix('-')?;
    let digits = number.bytes().take(9).take_while(u8::is_ascii_digit).count();
    let line = number[..digits].parse().ok().filter(|_| number[digits..].starts_with('-'))?;
    let position = FilePosition::new(Some(line), None, None);
    Some(Suffix { position, len: digits + 1, marks_a_file: false })
}

fn position(groups: &Captures) -> FilePosition {
    let number = |name| groups.name(name)?.as_str().parse().ok();
    let end = ["end", "end2", "end3"].into_iter().find_map(number);
    FilePosition::new(number("line"), number("column"), end)
}
