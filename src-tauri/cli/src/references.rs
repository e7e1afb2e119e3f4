//! What `lectern links` prints.

use std::path::Path;

use lectern_files::Root;
use lectern_files::index::Index;
use lectern_files::resolve::{LinkRecord, Resolution, Resolver};
use lectern_model::{Code, Result};

/// The references in a text.
pub struct Listing(Vec<LinkRecord>);

/// Resolves the references in `text`, with no window or store.
pub fn list(text: &str, is_markdown: bool, root: &Path, cwd: Option<&Path>) -> Result<Listing> {
    let folder = |path: &Path| {
        Root::new(path).map_err(|e| Code::NotFound.because(format!("{}: {e}.", path.display())))
    };
    let root = folder(root)?;
    // As a shell would read it, or else from the root.
    let cwd = cwd.map(|cwd| folder(cwd).or_else(|_| folder(&root.path().join(cwd)))).transpose()?;
    let resolver = Resolver::new(Index::unwatched(root), dirs::home_dir());
    Ok(Listing(resolver.links(text, is_markdown, cwd.as_ref().map(Root::path))))
}

impl Listing {
    /// One object for each reference.
    pub fn json(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|record| serde_json::json!(record).to_string())
    }

    /// `path:line:column` for each reference's best match, or why it has none.
    pub fn places(&self) -> impl Iterator<Item = std::result::Result<String, String>> {
        self.0.iter().map(|LinkRecord { text, resolution }| match resolution {
            Resolution::Ok { matches, .. } => {
                let (path, at) = (&matches[0].absolute_path, matches[0].position);
                Ok(format!("{path}:{}:{}", at.line.unwrap_or(1), at.column.unwrap_or(1)))
            }
            Resolution::Error { error } => Err(format!("{text}: {error}")),
        })
    }
}
