//! The folder that a session may look into.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::error::{LinkError, LinkErrorCode};
use crate::label::{label, locate};

/// A folder, with its symlinks resolved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Root(PathBuf);

impl Root {
    /// Fails unless `folder` is one.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let folder = folder.canonicalize()?;
        if folder.is_dir() { Ok(Self(folder)) } else { Err(io::ErrorKind::NotADirectory.into()) }
    }

    /// The folder's absolute path.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Where `path`, absolute or from the root, really leads at this moment, if that is inside.
    pub fn confine(&self, path: &Path) -> Result<PathBuf, LinkError> {
        let real = locate(&self.0, path).canonicalize().map_err(|error| match error.kind() {
            io::ErrorKind::InvalidInput => LinkErrorCode::BadRequest.into(),
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
                LinkErrorCode::NotFound.into()
            }
            _ => LinkError::from(LinkErrorCode::NotFound).with_remedy(format!("{error}.")),
        })?;
        if real.starts_with(&self.0) { Ok(real) } else { Err(LinkError::outside(&real)) }
    }

    /// `path` from the root, which is itself empty. `None` when it lies outside.
    pub fn relative<'a>(&self, path: &'a Path) -> Option<Cow<'a, str>> {
        Some(label(path.strip_prefix(&self.0).ok()?))
    }
}

/// `text` with its accents composed, which is how names are compared.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}
