//! `file_open_custom_command`: split first and filled in after, so a file's name stays one word.

use std::ffi::OsString;
use std::path::Path;

use crate::error::{LinkError, LinkErrorCode};

/// The program and its arguments.
pub(super) fn split(command: &str) -> Result<(String, Vec<String>), LinkError> {
    let example = "Set it to a command such as: subl {file}:{line}:{col}";
    let words = shell_words::split(command).map_err(|cause| {
        let remedy = format!("file_open_custom_command cannot be read: {cause}. {example}");
        LinkError::from(LinkErrorCode::ExecFailed).with_remedy(remedy)
    })?;
    let (program, arguments) = words.split_first().ok_or_else(|| {
        let remedy = format!("file_open_custom_command is empty. {example}");
        LinkError::no_editor("custom").with_remedy(remedy)
    })?;
    Ok((program.clone(), arguments.to_vec()))
}

/// Fills in each word once. A command that never names `{file}` gets it last.
pub(super) fn fill(words: &[String], file: &Path, line: u32, column: u32) -> Vec<OsString> {
    let fill_word = |word: &String| {
        let parts = word.split("{file}").map(|part| {
            part.replace("{line}", &line.to_string()).replace("{col}", &column.to_string()).into()
        });
        parts.collect::<Vec<OsString>>().join(file.as_os_str())
    };
    let unnamed = !words.iter().any(|word| word.contains("{file}"));
    words.iter().map(fill_word).chain(unnamed.then(|| file.into())).collect()
}
