//! Pairs created files with the deleted ones that they came from.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;

use lectern_text::diff::is_binary;

use super::Result;
use super::difference::Difference;
use super::objects::Objects;
use super::tree::{Content, Entry};

/// With more unpaired files than this on either side, only exact moves are found.
const MOST_COMPARED: usize = 50;
const LARGEST_COMPARED: usize = 1 << 20;

/// For each created file that was moved, by index, the index of the deleted one.
pub(super) fn find(objects: &Objects, all: &[Difference]) -> Result<HashMap<usize, usize>> {
    let one_sided = |side: fn(&Difference) -> (Option<Entry>, Option<Entry>)| {
        let listed = all.iter().enumerate().filter(|(_, difference)| difference.is_listed());
        let files = listed.filter_map(|(at, difference)| match side(difference) {
            (Some(entry), None) if !entry.is_folder() => Some((at, entry)),
            _ => None,
        });
        files.collect()
    };
    let mut pairing = Pairing {
        deleted: one_sided(|difference| (difference.old, difference.new)),
        created: one_sided(|difference| (difference.new, difference.old)),
        pairs: HashMap::new(),
    };
    let nothing = blake3::hash(b"");
    pairing.by(|entry| Some((entry.stamp?.identity(), entry.blob())));
    pairing.by(|entry| entry.blob().filter(|blob| nothing != *blob));
    if (1..=MOST_COMPARED).contains(&pairing.deleted.len())
        && (1..=MOST_COMPARED).contains(&pairing.created.len())
    {
        pairing.by_likeness(objects)?;
    }
    Ok(pairing.pairs)
}

struct Pairing {
    deleted: Vec<(usize, Entry)>,
    created: Vec<(usize, Entry)>,
    pairs: HashMap<usize, usize>,
}

impl Pairing {
    fn by<K: Hash + Eq>(&mut self, key: impl Fn(&Entry) -> Option<K>) {
        let mut sources: HashMap<K, Vec<usize>> = HashMap::new();
        for (key, at) in self.deleted.iter().rev().filter_map(|(at, old)| Some((key(old)?, *at))) {
            sources.entry(key).or_default().push(at);
        }
        for (at, new) in &self.created {
            let source = key(new).and_then(|key| sources.get_mut(&key)?.pop());
            self.pairs.extend(source.map(|source| (*at, source)));
        }
        let used: HashSet<_> = self.pairs.values().collect();
        self.deleted.retain(|(at, _)| !used.contains(at));
        self.created.retain(|(at, _)| !self.pairs.contains_key(at));
    }

    /// Pairs texts that share at least half of their distinct lines.
    fn by_likeness(&mut self, objects: &Objects) -> Result<()> {
        let read = |files: &[(usize, Entry)]| -> Result<Vec<_>> {
            files.iter().map(|(at, entry)| Ok((*at, lines(objects, entry)?))).collect()
        };
        let mut sources = read(&self.deleted)?;
        for (at, new) in read(&self.created)? {
            let percent = |old: &BTreeSet<_>| {
                100 * old.intersection(&new).count() / old.len().max(new.len()).max(1)
            };
            let best = sources.iter().map(|(_, old)| percent(old)).zip(0..).max();
            if let Some((50.., source)) = best {
                self.pairs.insert(at, sources.swap_remove(source).0);
            }
        }
        Ok(())
    }
}

fn lines(objects: &Objects, entry: &Entry) -> Result<BTreeSet<Vec<u8>>> {
    let Content::File(hash) = entry.content else { return Ok(BTreeSet::new()) };
    let bytes = objects.get(&hash)?;
    if is_binary(&bytes) || bytes.len() > LARGEST_COMPARED {
        return Ok(BTreeSet::new());
    }
    Ok(bytes.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()).map(Vec::from).collect())
}
