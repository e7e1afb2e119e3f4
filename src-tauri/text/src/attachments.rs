//! The labels that stand for attached files in a message, such as `[Attached: build.log]`.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::pattern::pattern;

static LABEL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[Attached: (\w[\w.-]*)\]"));
static UNFIT: LazyLock<Regex> = LazyLock::new(|| pattern(r"[^\w.-]+"));

/// The end of a name says what kind of file it is, so the start is what goes.
const NAME_BYTES: usize = 120;

/// A file's name as a label can hold it, and as a shell takes it without quotes.
pub fn name_for(file_name: &str) -> String {
    let name = UNFIT.replace_all(file_name, "-").replace("-.", ".");
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(NAME_BYTES))..];
    Some(name.trim_matches(['.', '-'])).filter(|it| !it.is_empty()).unwrap_or("file").to_owned()
}

/// The label of a file that is attached under `name`.
pub fn label(name: &str) -> String {
    format!("[Attached: {name}]")
}

/// Puts in place of each label what `replace` gives for its name, which is never a path.
pub fn rewrite(message: &str, mut replace: impl FnMut(&str) -> String) -> Cow<'_, str> {
    LABEL.replace_all(message, |found: &Captures| replace(&found[1]))
}

#[test]
fn any_name_makes_a_label_and_no_label_is_a_path() {
    for (file, name) in
        [("Q3 report (1).pdf", "Q3-report-1.pdf"), (".env", "env"), ("..", "file"), ("é]", "é")]
    {
        assert_eq!(name_for(file), name);
        assert_eq!(rewrite(&label(name), str::to_owned), name);
    }
    let paths = "[Attached: ../draft.json] [Attached: ..] [Attached: a/b]";
    assert_eq!(rewrite(paths, |_| String::new()), paths);
}
