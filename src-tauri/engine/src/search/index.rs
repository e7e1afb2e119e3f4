//! The only module that touches SQLite: passages, and an FTS5 table of their trigrams.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::OpenOptions;
use std::io::ErrorKind;
use std::ops::{ControlFlow, RangeInclusive};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use lectern_model::{BlockId, BlockRef, Parent, SessionId};
use rusqlite::{Connection, ErrorCode, Row, Rows, params};

use super::grams;
use super::passages::Passage;
use super::query::Query;
use rusqlite::OptionalExtension;

/// An index with another number is rebuilt. Raise it when the schema or the passages change.
const VERSION: u32 = 3;
const SCHEMA: &str = "
    CREATE TABLE sessions (id INTEGER PRIMARY KEY, revision REAL NOT NULL);
    CREATE TABLE passages (id INTEGER PRIMARY KEY, parent, label NOT NULL, text NOT NULL);
    CREATE VIRTUAL TABLE grams USING fts5(
        text, content='', contentless_delete=1, detail=none, tokenize='trigram case_sensitive 1'
    );
    CREATE VIRTUAL TABLE postings USING fts5vocab(grams, instance);";
/// A power cut can lose the last writes, which the revisions show, but breaks nothing.
const SETTINGS: &str =
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON;";

/// A passage's id is its session, its block and its place in the block, so ids sort as a
/// transcript does, and a session or a block is a range of them.
const BLOCK_BITS: u32 = 24;
const PASSAGE_BITS: u32 = 17;

/// A short word with this many postings is common, so reading every passage soon finds enough.
const MOST_POSTINGS: usize = 10_000;

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// Only a new index will do.
    #[error("{0}")]
    Damaged(String),
    /// The disk is full, say.
    #[error("{0}")]
    Unavailable(String),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(DiskFull | SystemIoFailure | CannotOpen | DatabaseBusy | OutOfMemory | TooBig) => {
                Self::Unavailable(error.to_string())
            }
            _ => Self::Damaged(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// The passages that may match a query.
pub enum Candidates {
    /// Those that fit this FTS5 expression.
    WithGrams(String),
    Listed(BTreeSet<i64>),
    All,
}

pub struct Index(Connection);

impl Index {
    pub fn open(path: &Path) -> Result<Self> {
        // SQLite would make it readable by all. Its other files take this one's mode.
        OpenOptions::new().append(true).create(true).mode(0o600).open(path)?;
        let db = Connection::open(path)?;
        db.execute_batch(SETTINGS)?;
        match db.query_row("PRAGMA user_version", [], |row| row.get(0))? {
            VERSION => {}
            0 => {
                db.execute_batch(&format!("BEGIN;{SCHEMA}PRAGMA user_version={VERSION};COMMIT"))?
            }
            other => return Err(Fault::Damaged(format!("it has format {other}"))),
        }
        Ok(Self(db))
    }

    /// Removes a closed index.
    pub fn delete(path: &Path) -> Result<()> {
        for suffix in ["-wal", "-shm", ""] {
            let mut file = path.as_os_str().to_owned();
            file.push(suffix);
            match std::fs::remove_file(PathBuf::from(file)) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                removed => removed?,
            }
        }
        Ok(())
    }

    /// Makes all of `change` or none.
    pub fn write<T>(&self, change: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = self.0.unchecked_transaction()?;
        let result = change()?;
        transaction.commit()?;
        Ok(result)
    }

    /// Every session that has anything here, with the revision that it is complete for.
    pub fn revisions(&self) -> Result<BTreeMap<SessionId, f64>> {
        let mut select = self.0.prepare("SELECT id, revision FROM sessions")?;
        let rows = select.query_map([], |row| Ok((SessionId(row.get(0)?), row.get(1)?)))?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    /// Without a revision, the session counts as incomplete.
    pub fn set_revision(&self, session: SessionId, revision: Option<f64>) -> Result<()> {
        let revision = revision.unwrap_or(-1.0);
        self.0.execute("REPLACE INTO sessions VALUES (?, ?)", params![session.0, revision])?;
        Ok(())
    }

    /// Writes only the passages that differ from those that the block had.
    pub fn put(&self, at: BlockRef, passages: impl IntoIterator<Item = Passage>) -> Result<()> {
        let ids = ids(at.session..=at.session, at.id..=at.id);
        let mut is_same = self.0.prepare(
            "SELECT parent IS ?2 AND label = ?3 AND text = ?4 FROM passages WHERE id = ?1",
        )?;
        let mut insert = self.0.prepare("INSERT INTO passages VALUES (?, ?, ?, ?)")?;
        let mut spell = self.0.prepare("INSERT INTO grams (rowid, text) VALUES (?, ?)")?;
        let mut unused = *ids.start();
        for (id, Passage { kind, part, line, text }) in ids.clone().zip(passages) {
            unused = id + 1;
            let row = params![
                id,
                at.parent.map(|it| it.0),
                serde_json::to_string(&(kind, part, line))?,
                text
            ];
            match is_same.query_row(row, |row| row.get(0)).optional()? {
                Some(true) => continue,
                Some(false) => self.remove(id..=id)?,
                None => {}
            }
            insert.execute(row)?;
            spell.execute(params![id, grams::padded(&text)])?;
        }
        self.remove(unused..=*ids.end())
    }

    /// Leaves none of the session's text in the files.
    pub fn forget(&self, session: SessionId) -> Result<()> {
        self.write(|| {
            self.0.execute("DELETE FROM sessions WHERE id = ?", [session.0])?;
            self.remove(ids(session..=session, ALL_BLOCKS))
        })?;
        Ok(self.0.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
    }

    /// The blocks of a session that have any passage.
    pub fn blocks(&self, session: SessionId) -> Result<BTreeSet<BlockId>> {
        let ids = self.present(ids(session..=session, ALL_BLOCKS))?;
        Ok(ids.into_iter().map(|id| split(id).1).collect())
    }

    /// The agent block that a block nests under.
    pub fn parent(&self, session: SessionId, block: BlockId) -> Result<Parent> {
        let mut select = self.0.prepare("SELECT parent FROM passages WHERE id = ?")?;
        let first = *ids(session..=session, block..=block).start();
        Ok(select.query_row([first], |row| row.get(0)).optional()?.flatten().map(BlockId))
    }

    /// Narrows a search by its trigrams, or else by those that one of its words begins.
    pub fn candidates(&self, query: &Query) -> Result<Candidates> {
        if let Some(expression) = grams::expression(&query.words) {
            return Ok(Candidates::WithGrams(expression));
        }
        let mut select = self.0.prepare("SELECT doc FROM postings WHERE term BETWEEN ? AND ?")?;
        for word in &query.words {
            let ids = select.query_map(grams::beginning_with(word), |row| row.get(0))?;
            let ids = ids.take(MOST_POSTINGS).collect::<rusqlite::Result<Vec<i64>>>()?;
            if ids.len() < MOST_POSTINGS {
                return Ok(Candidates::Listed(BTreeSet::from_iter(ids)));
            }
        }
        Ok(Candidates::All)
    }

    /// Visits the query's `candidates` that match, from the last back to the first.
    pub fn scan<B>(
        &self,
        sessions: RangeInclusive<SessionId>,
        query: &Query,
        candidates: &Candidates,
        mut visit: impl FnMut(BlockRef, Passage) -> Result<ControlFlow<B>>,
    ) -> Result<ControlFlow<B>> {
        let mut visit_all = |mut rows: Rows| -> Result<ControlFlow<B>> {
            while let Some(row) = rows.next()? {
                let text = row.get_ref(3)?.as_bytes().map_err(rusqlite::Error::from)?;
                if !query.matches(text) {
                    continue;
                }
                let (at, passage) = read(row)?;
                if let stop @ ControlFlow::Break(_) = visit(at, passage)? {
                    return Ok(stop);
                }
            }
            Ok(ControlFlow::Continue(()))
        };
        let (first, last) = ids(sessions, ALL_BLOCKS).into_inner();
        let mut select = self.0.prepare(match candidates {
            Candidates::WithGrams(_) => {
                "SELECT passages.* FROM grams CROSS JOIN passages ON id = grams.rowid
                 WHERE grams MATCH ?3 AND grams.rowid BETWEEN ?1 AND ?2 ORDER BY grams.rowid DESC"
            }
            _ => "SELECT * FROM passages WHERE id BETWEEN ?1 AND ?2 ORDER BY id DESC",
        })?;
        match candidates {
            Candidates::WithGrams(grams) => visit_all(select.query(params![first, last, grams])?),
            Candidates::All => visit_all(select.query([first, last])?),
            Candidates::Listed(ids) => {
                for &id in ids.range(..=last).rev().take_while(|&&id| id >= first) {
                    if let stop @ ControlFlow::Break(_) = visit_all(select.query([id, id])?)? {
                        return Ok(stop);
                    }
                }
                Ok(ControlFlow::Continue(()))
            }
        }
    }

    fn present(&self, ids: RangeInclusive<i64>) -> Result<Vec<i64>> {
        let mut select = self.0.prepare("SELECT id FROM passages WHERE id BETWEEN ? AND ?")?;
        let rows = select.query_map(ids.into_inner(), |row| row.get(0))?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    fn remove(&self, ids: RangeInclusive<i64>) -> Result<()> {
        for id in self.present(ids)? {
            self.0.prepare("DELETE FROM passages WHERE id = ?")?.execute([id])?;
            self.0.prepare("DELETE FROM grams WHERE rowid = ?")?.execute([id])?;
        }
        Ok(())
    }
}

const ALL_BLOCKS: RangeInclusive<BlockId> = BlockId::MIN..=BlockId((1 << BLOCK_BITS) - 1);

fn ids(
    sessions: RangeInclusive<SessionId>,
    blocks: RangeInclusive<BlockId>,
) -> RangeInclusive<i64> {
    let first = |session: &SessionId, block: &BlockId| {
        ((i64::from(session.0) << BLOCK_BITS) | i64::from(block.0)) << PASSAGE_BITS
    };
    let last = first(sessions.end(), blocks.end()) | ((1 << PASSAGE_BITS) - 1);
    first(sessions.start(), blocks.start())..=last
}

fn split(id: i64) -> (SessionId, BlockId) {
    let block = id >> PASSAGE_BITS;
    (SessionId((block >> BLOCK_BITS) as u32), BlockId(block as u32 & ALL_BLOCKS.end().0))
}

fn read(row: &Row) -> Result<(BlockRef, Passage)> {
    let (session, id) = split(row.get(0)?);
    let (kind, part, line) = serde_json::from_str(&row.get::<_, String>(2)?)?;
    let at = BlockRef { session, parent: row.get::<_, Option<u32>>(1)?.map(BlockId), id };
    Ok((at, Passage { kind, part, line, text: row.get(3)? }))
}
