//! Shows a file inside the root, a screen at a time.
//!
//! Every call checks the file again, so the answers follow the disk; the last few texts are kept
//! for as long as their files are unchanged.

mod colours;
mod document;
mod image;
mod source;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use lectern_text::links::FilePosition;
use lru::LruCache;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{LinkError, LinkErrorCode};
use crate::index::{FolderEntry, children};
use crate::root::Root;
use document::Document;
pub use document::{PreviewLine, PreviewLines, PreviewMatches, PreviewToken};
pub use image::{ImageUrl, image_url};
pub use source::Place;
use source::{Kind, Source};

/// A larger file is not read.
pub const MAX_FILE_BYTES: u32 = 32 << 20;
/// One call gives this many lines at most.
pub const MAX_LINES: u32 = 500;
/// The lines on each side of the target that come with an opened file, and with a snippet.
const SCREEN_MARGIN: u32 = 60;
const SNIPPET_MARGIN: u32 = 3;
const KEPT_DOCUMENTS: NonZeroUsize = NonZeroUsize::new(4).unwrap();

/// The text of a markdown file inside the root, if it is one and can be read.
pub(crate) fn read_markdown(root: &Root, path: &Path) -> Option<String> {
    Source::find(Place::Disk(root, path)).ok().filter(Source::is_markdown)?.read_text().ok()?
}

/// The bytes of a file inside the root, if it can be read.
pub(crate) fn read_bytes(root: &Root, path: &Path) -> Option<Vec<u8>> {
    Source::find(Place::Disk(root, path)).ok().filter(Source::is_readable)?.read().ok()
}

/// What there is to show at a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Preview {
    Text {
        /// The lines around the target, not yet coloured, so that the first screen waits for nothing.
        screen: PreviewLines,
        /// The position asked for, moved to the last line if it lay past the end.
        target: FilePosition,
        is_markdown: bool,
    },
    Image {
        data_url: ImageUrl,
        bytes: f64,
    },
    Folder {
        entries: Vec<FolderEntry>,
    },
    Binary {
        bytes: f64,
    },
    TooLarge {
        bytes: f64,
        limit: f64,
    },
    /// A FIFO, a socket or a device, which is never read.
    Special,
    Deleted,
}

/// A few lines around a position, for a tooltip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PreviewSnippet {
    pub lines: Vec<PreviewLine>,
    /// The position asked for, moved to the last line if it lay past the end.
    pub target: FilePosition,
}

/// Serves previews for any root.
pub struct Previews {
    documents: Mutex<LruCache<PathBuf, Arc<Document>>>,
}

impl Default for Previews {
    fn default() -> Self {
        Self { documents: Mutex::new(LruCache::new(KEPT_DOCUMENTS)) }
    }
}

impl Previews {
    /// Fails for a path outside the root, or a file that cannot be read.
    pub fn open(&self, place: Place, position: FilePosition) -> Result<Preview, LinkError> {
        let source = match Source::find(place) {
            // With a cause, such as a loop of links, something is there.
            Err(error) if error == LinkErrorCode::NotFound.into() => return Ok(Preview::Deleted),
            other => other?,
        };
        let bytes = source.bytes as f64;
        // A line in an SVG means its text.
        let image = source.image_type().filter(|it| !it.contains("svg") || position.line.is_none());
        Ok(if let (Kind::Folder, Place::Disk(root, path)) = (&source.kind, place) {
            Preview::Folder { entries: children(root, path, true)? }
        } else if matches!(source.kind, Kind::Special) {
            Preview::Special
        } else if !source.is_readable() {
            Preview::TooLarge { bytes, limit: MAX_FILE_BYTES.into() }
        } else if let Some(image) = image {
            Preview::Image { data_url: ImageUrl::new(image, &source.read()?), bytes }
        } else if let Some(document) = self.load(&source)? {
            let target = document.clamp(position);
            let screen = document.plain_lines(document.around(target, SCREEN_MARGIN));
            Preview::Text { screen, target, is_markdown: source.is_markdown() }
        } else {
            Preview::Binary { bytes }
        })
    }

    /// `count` coloured lines from line `first`, counted from 1, with what matches `query` marked.
    pub fn lines(
        &self,
        place: Place,
        first: u32,
        count: u32,
        query: &str,
    ) -> Result<PreviewLines, LinkError> {
        let start = first.saturating_sub(1);
        self.text(place)?.lines(start..start.saturating_add(count.min(MAX_LINES)), query)
    }

    /// Where `query` occurs, as plain text in any letter case.
    pub fn find(&self, place: Place, query: &str) -> Result<PreviewMatches, LinkError> {
        self.text(place)?.find(query)
    }

    /// The whole text, for rendering markdown.
    pub fn source(&self, place: Place) -> Result<String, LinkError> {
        Ok(self.text(place)?.text().to_owned())
    }

    /// `None` for what is not text.
    pub fn snippet(
        &self,
        place: Place,
        position: FilePosition,
    ) -> Result<Option<PreviewSnippet>, LinkError> {
        let Some(document) = self.load(&Source::find(place)?)? else { return Ok(None) };
        let target = document.clamp(position);
        let lines = document.lines(document.around(target, SNIPPET_MARGIN), "")?.lines;
        Ok(Some(PreviewSnippet { lines, target }))
    }

    fn text(&self, place: Place) -> Result<Arc<Document>, LinkError> {
        self.load(&Source::find(place)?)?.ok_or_else(|| {
            let remedy = "It is not a text file that can be previewed. Open it in your editor.";
            LinkError::from(LinkErrorCode::ExecFailed).with_remedy(remedy)
        })
    }

    /// `None` for what is not text.
    fn load(&self, source: &Source) -> Result<Option<Arc<Document>>, LinkError> {
        let documents = || self.documents.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(kept) =
            documents().get(&source.path).filter(|it| it.source().is_same_as(source))
        {
            return Ok(Some(kept.clone()));
        }
        let Some(text) = source.read_text()? else { return Ok(None) };
        let document = Arc::new(Document::new(source.clone(), text));
        documents().put(source.path.clone(), document.clone());
        Ok(Some(document))
    }
}
