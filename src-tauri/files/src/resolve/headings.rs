//! Turns the anchor of `README.md#usage` into a line, reading each file once in a call.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use lectern_text::links::{FilePosition, FileReference};
use lectern_text::markdown::Anchors;

use crate::preview::read_markdown;
use crate::root::Root;

#[derive(Default)]
pub(super) struct Headings(HashMap<PathBuf, Anchors>);

impl Headings {
    /// Where in `file` a reference points. An anchor that it lacks leaves a link to the whole file.
    pub fn position(&mut self, root: &Root, file: &Path, to: &FileReference) -> FilePosition {
        let (Some(anchor), None) = (&to.anchor, to.position.line) else { return to.position };
        let read = || read_markdown(root, file).map(|text| Anchors::of(&text)).unwrap_or_default();
        let anchors = self.0.entry(file.to_owned()).or_insert_with(read);
        FilePosition::new(anchors.line(anchor), None, None)
    }
}
