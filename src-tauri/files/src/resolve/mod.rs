//! Turns references into files inside the root.
//!
//! No answer outlives the call that asked for it, so none can be stale: a path is checked on disk
//! each time, and so is each match that the index offers.

mod disk;
mod headings;
mod hover;
mod lookup;
mod trace;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use lectern_text::links::{
    FilePosition, FileReference, LinkContext, Reach, ReferenceOrigin, Span, scan,
};
use lectern_text::{ansi, markdown};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{LinkError, LinkErrorCode};
use crate::index::Index;
use crate::label::label;
use crate::metrics;
use crate::root::Root;
use headings::Headings;
pub use hover::HoverLimit;
use lookup::{Found, Lookup};
pub use trace::{GonePart, Trace, Tracer};

/// A search gives this many matches at most.
pub const MAX_MATCHES: usize = 10;

/// A file or folder that a reference may mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FileMatch {
    /// With its symlinks resolved.
    pub absolute_path: String,
    /// From the root, which is itself `.`. In an added folder it is the absolute path.
    pub relative_path: String,
    #[serde(flatten)]
    pub position: FilePosition,
    /// Whether it was found without a search.
    pub is_exact_path: bool,
    /// Lower is better: 0 for an exact path, else the distance from the command's folder.
    pub score: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub trace: Option<Trace>,
}

/// Something to know about a resolution that succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ResolveWarning {
    MultipleMatches,
}

/// The answer for one reference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "status", rename_all = "camelCase")]
pub enum Resolution {
    /// At least one match, the best first.
    Ok {
        matches: Vec<FileMatch>,
        warnings: Vec<ResolveWarning>,
    },
    Error {
        error: LinkError,
    },
}

impl Resolution {
    fn of(matches: Vec<FileMatch>) -> Self {
        let warnings =
            Vec::from_iter((matches.len() > 1).then_some(ResolveWarning::MultipleMatches));
        Self::Ok { matches, warnings }
    }
}

/// One line of `lectern links --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LinkRecord {
    /// The reference as it was written.
    pub text: String,
    #[serde(flatten)]
    pub resolution: Resolution,
}

/// Text that the window shows.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LinkRun {
    /// Without escape codes or markup.
    pub text: String,
    pub context: LinkContext,
    /// The folder of the command or document that the text is from, absolute or from the root.
    #[serde(default)]
    #[ts(optional)]
    pub cwd: Option<String>,
}

/// Part of a run. The pieces' texts, joined, are the run's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum LinkPiece {
    Text { text: String },
    Link { text: String, reference: FileReference, state: LinkState },
}

/// What a link leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LinkState {
    Found,
    Outside,
    /// Only a markdown link or a citation stays a link without its file.
    Missing,
}

/// Finds and resolves references in one root. Its calls block, for a second at most on the index.
#[derive(Clone)]
pub struct Resolver {
    index: Index,
    added: Vec<Index>,
    home: Option<PathBuf>,
}

impl Resolver {
    /// `home` is what `~/` stands for.
    pub fn new(index: Index, home: Option<PathBuf>) -> Self {
        Self { index, added: Vec::new(), home }
    }

    /// Also finds the files of these folders, after the root's. They go by their whole paths.
    pub fn with_added(self, added: Vec<Index>) -> Self {
        Self { added, ..self }
    }

    pub fn root(&self) -> &Root {
        self.index.root()
    }

    /// Resolves one reference, trying `cwd`, then the root, then a search.
    pub fn resolve(&self, reference: &FileReference, cwd: Option<&Path>) -> Resolution {
        let started = Instant::now();
        let found = self.lookup(cwd).resolve(reference);
        let resolution = self.resolution(reference, found, &mut Headings::default());
        let (matches, error) = match &resolution {
            Resolution::Ok { matches, .. } => (matches.len(), None),
            Resolution::Error { error } => (0, Some(error.code)),
        };
        metrics::record_resolution(started.elapsed(), matches, error);
        resolution
    }

    /// Every reference in a markdown document or a command's output, in order. One that is plainly
    /// meant as a file but leads to none is there too, with its error.
    pub fn links(&self, text: &str, is_markdown: bool, cwd: Option<&Path>) -> Vec<LinkRecord> {
        let text = ansi::strip(text.trim_start_matches('\u{feff}'));
        let runs =
            if is_markdown { markdown::runs(&text) } else { vec![(text, LinkContext::Output)] };
        let mut lookup = self.lookup(cwd);
        let (mut records, mut headings) = (Vec::new(), Headings::default());
        for (text, context) in &runs {
            for span in scan(text, *context, |reading, reach| lookup.confirm(reading, reach)) {
                let Some(reference) = span.reference else { continue };
                let found = span.found.map_or_else(|| lookup.resolve(&reference), Ok);
                let resolution = self.resolution(&reference, found, &mut headings);
                records.push(LinkRecord { text: text[span.range].to_owned(), resolution });
            }
        }
        records
    }

    /// Cuts each run into plain text and links.
    pub fn link_runs(&self, runs: &[LinkRun]) -> Vec<Vec<LinkPiece>> {
        link_runs(Some(self), runs, |_, _, _| false)
    }

    fn lookup(&self, cwd: Option<&Path>) -> Lookup<'_> {
        Lookup::new(&self.index, &self.added, self.home.as_deref(), cwd)
    }

    fn resolution(
        &self,
        reference: &FileReference,
        found: Result<Found, LinkErrorCode>,
        headings: &mut Headings,
    ) -> Resolution {
        let places = match found {
            Ok(Found::Inside(places)) => places,
            Ok(Found::Outside(path)) => {
                return Resolution::Error { error: LinkError::outside(&path) };
            }
            Err(code) => return Resolution::Error { error: code.into() },
        };
        let describe = |place: &lookup::Candidate| {
            let added = self.added.iter().find(|it| place.path.starts_with(it.root().path()));
            let relative = self.index.root().relative(&place.path).unwrap_or(label(&place.path));
            let relative = Some(relative).filter(|path| !path.is_empty());
            FileMatch {
                absolute_path: label(&place.path).into_owned(),
                relative_path: relative.unwrap_or(".".into()).into_owned(),
                position: if place.is_folder {
                    FilePosition::default()
                } else {
                    headings.position(added.unwrap_or(&self.index).root(), &place.path, reference)
                },
                is_exact_path: place.score == 0,
                score: place.score,
                trace: None,
            }
        };
        Resolution::of(places.iter().map(describe).collect())
    }
}

/// Cuts each run into plain text and links. A reading that leads nowhere `today` is still a link if
/// it `once_led` somewhere, which is asked with the run's index.
pub fn link_runs(
    today: Option<&Resolver>,
    runs: &[LinkRun],
    mut once_led: impl FnMut(usize, &FileReference, Reach) -> bool,
) -> Vec<Vec<LinkPiece>> {
    let first = today.map(|resolver| resolver.lookup(None));
    let mut lookups = HashMap::new();
    let cut = |(index, run): (usize, &LinkRun)| {
        let cwd = run.cwd.as_deref().map(Path::new);
        let beside = || first.as_ref().map(|first| first.beside(cwd));
        let lookup = lookups.entry(run.cwd.clone()).or_insert_with(beside);
        let confirm = |reading: &FileReference, reach| match lookup
            .as_mut()
            .and_then(|lookup| lookup.confirm(reading, reach))
        {
            Some(Found::Inside(_)) => Some(LinkState::Found),
            Some(Found::Outside(_)) => Some(LinkState::Outside),
            None => once_led(index, reading, reach).then_some(LinkState::Found),
        };
        pieces(&run.text, scan(&run.text, run.context, confirm))
    };
    runs.iter().enumerate().map(cut).collect()
}

fn pieces(run: &str, spans: Vec<Span<LinkState>>) -> Vec<LinkPiece> {
    let mut pieces = Vec::new();
    for Span { range, reference, found } in spans {
        let state = found.unwrap_or(LinkState::Missing);
        let link = reference
            .filter(|it| state != LinkState::Missing || it.origin == ReferenceOrigin::Link);
        let text = run[range].to_owned();
        match (link, pieces.last_mut()) {
            (Some(reference), _) => pieces.push(LinkPiece::Link { text, reference, state }),
            (None, Some(LinkPiece::Text { text: before })) => *before += &text,
            (None, _) => pieces.push(LinkPiece::Text { text }),
        }
    }
    pieces
}
