//! Turns the index's matches into what the window shows.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};

use lectern_model::BlockId;
use lectern_model::BlockRef;
use lectern_model::Finds;
use lectern_model::SearchFilter;
use lectern_model::SearchGroup;
use lectern_model::SearchHit;
use lectern_model::SearchKind;
use lectern_model::SearchResults;
use lectern_model::SessionId;
use lectern_model::Spot;

use super::index::Index;
use super::index::Result;
use super::passages::Passage;
use super::query::Query;

const FINDS_LIMIT: usize = 10_000;
const HITS_LIMIT: usize = 1000;
/// So that one session cannot crowd out the others.
const HITS_PER_SESSION: usize = 5;

/// The sessions to search, each with its title.
pub type Titles = BTreeMap<SessionId, String>;

pub fn find(index: &Index, session: SessionId, query: &Query) -> Result<Finds> {
    let mut spots = Vec::new();
    let scanned =
        index.scan(session..=session, query, &index.candidates(query)?, |at, passage| {
            let room = FINDS_LIMIT + 1 - spots.len();
            let found: Vec<_> = spots_in(&passage, path(index, at)?, query).take(room).collect();
            spots.extend(found.into_iter().rev());
            Ok(if spots.len() > FINDS_LIMIT { Break(()) } else { Continue(()) })
        })?;
    spots.truncate(FINDS_LIMIT);
    spots.reverse();
    // A sub-agent's blocks show inside their agent's, whatever came between them.
    spots.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(Finds { spots, more: scanned.is_break(), indexing: None })
}

/// Sessions whose title matches come first.
pub fn search(
    index: &Index,
    titles: &Titles,
    query: &Query,
    filter: SearchFilter,
    limit: u32,
) -> Result<SearchResults> {
    let limit = HITS_LIMIT.min(limit as usize);
    let wants = |kind| filter.kind.is_none_or(|wanted| wanted == kind);
    let mut titled =
        titles.iter().rev().filter(|_| wants(SearchKind::Title)).filter_map(|(&session, title)| {
            let title = Some(query.snippet(title)?);
            Some((session, SearchGroup { session, title, ..SearchGroup::default() }))
        });
    let mut groups: BTreeMap<_, _> = titled.by_ref().take(limit).collect();
    let mut more = titled.next().is_some();

    let (candidates, mut hits) = (index.candidates(query)?, 0);
    let mut rest = titles.keys().next().zip(titles.keys().next_back()).map(|(a, b)| *a..=*b);
    while let Some(sessions) = rest.take().filter(|_| filter.kind != Some(SearchKind::Title)) {
        let scanned = index.scan(sessions.clone(), query, &candidates, |at, passage| {
            let is_wanted = titles.contains_key(&at.session) && wants(passage.kind);
            let Some(hit) =
                is_wanted.then(|| hit(index, at, &passage, query)).transpose()?.flatten()
            else {
                return Ok(Continue(()));
            };
            let last = groups.get_mut(&at.session).and_then(|group| group.hits.last_mut());
            if let Some(last) = last.filter(|last| last.spot.path == hit.spot.path) {
                *last = hit;
                return Ok(Continue(()));
            }
            if hits == limit {
                more = true;
                return Ok(Break(None));
            }
            let new = || SearchGroup { session: at.session, ..SearchGroup::default() };
            let group = groups.entry(at.session).or_insert_with(new);
            if group.hits.len() == HITS_PER_SESSION && filter.session.is_none() {
                group.more = true;
                return Ok(Break(at.session.0.checked_sub(1).map(SessionId)));
            }
            group.hits.push(hit);
            hits += 1;
            Ok(Continue(()))
        })?;
        rest = scanned.break_value().flatten().map(|last| *sessions.start()..=last);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| (group.title.is_none(), Reverse(group.session)));
    Ok(SearchResults { groups, more, indexing: None })
}

fn hit(index: &Index, at: BlockRef, passage: &Passage, query: &Query) -> Result<Option<SearchHit>> {
    let Some(snippet) = query.snippet(&passage.text) else { return Ok(None) };
    let first = spots_in(passage, path(index, at)?, query).next();
    Ok(first.map(|spot| SearchHit { kind: passage.kind, spot, snippet }))
}

fn spots_in(passage: &Passage, path: Vec<BlockId>, query: &Query) -> impl Iterator<Item = Spot> {
    let (mut line, mut nth, mut done) = (passage.line, 0, 0);
    query.occurrences(&passage.text).map(move |found| {
        let line_ends = passage.text[done..found.start].matches('\n').count() as u32;
        if let Some(line) = line.as_mut().filter(|_| line_ends > 0) {
            (*line, nth) = (*line + line_ends, 0);
        }
        (done, nth) = (found.start, nth + 1);
        Spot { path: path.clone(), part: passage.part, line, nth: nth - 1 }
    })
}

fn path(index: &Index, at: BlockRef) -> Result<Vec<BlockId>> {
    let (mut path, mut parent) = (vec![at.id], at.parent);
    while let Some(agent) = parent.filter(|&agent| agent < path[0]) {
        path.insert(0, agent);
        parent = index.parent(at.session, agent)?;
    }
    Ok(path)
}
