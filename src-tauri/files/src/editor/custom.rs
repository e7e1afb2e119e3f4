//! A command from the settings: split first and filled in after, so a file's name stays one word.

use std::ffi::OsString;

use crate::error::{LinkError, LinkErrorCode};

/// The program and its arguments. `command` is the value of `setting`.
pub(super) fn split(
    command: &str,
    setting: &str,
    example: &str,
) -> Result<(String, Vec<String>), LinkError> {
    let example = format!("Set it to a command such as: {example}");
    let words = shell_words::split(command).map_err(|cause| {
        let remedy = format!("{setting} cannot be read: {cause}. {example}");
        LinkError::from(LinkErrorCode::ExecFailed).with_remedy(remedy)
    })?;
    let (program, arguments) = words.split_first().ok_or_else(|| {
        LinkError::no_editor("custom").with_remedy(format!("{setting} is empty. {example}"))
    })?;
    Ok((program.clone(), arguments.to_vec()))
}

pub(super) fn names(words: &[String], placeholder: &str) -> bool {
    words.iter().any(|word| word.contains(placeholder))
}

/// Fills in each word once. A command that never names the file gets `{file}` last.
pub(super) fn fill(words: &[String], values: &[(&str, OsString)]) -> Vec<OsString> {
    let fill_word = |mut rest: &str| {
        let mut filled = OsString::new();
        let next = |rest: &str| {
            let found = values.iter().filter_map(|it| Some((rest.find(it.0)?, it)));
            found.min_by_key(|&(at, _)| at)
        };
        while let Some((at, (name, value))) = next(rest) {
            filled.extend([rest[..at].as_ref(), value.as_os_str()]);
            rest = &rest[at + name.len()..];
        }
        filled.push(rest);
        filled
    };
    let has = |name| values.iter().any(|it| it.0 == name) && names(words, name);
    let unnamed = (!has("{file}") && !has("{url}")).then_some("{file}");
    words.iter().map(String::as_str).chain(unnamed).map(fill_word).collect()
}
