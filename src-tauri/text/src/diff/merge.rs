//! Byte-exact edits of whole texts.

use super::DiffHunk;
use super::lines::{hunks, is_binary, split};

/// Applies to `base` the changes of both `ours` and `theirs`, or gives `None` if they conflict.
///
/// As in git, different changes to the same or to neighbouring lines conflict, and binary files
/// are never blended.
pub fn merge(base: &[u8], ours: &[u8], theirs: &[u8]) -> Option<Vec<u8>> {
    if ours == base || ours == theirs {
        return Some(theirs.to_vec());
    }
    if theirs == base {
        return Some(ours.to_vec());
    }
    if [base, ours, theirs].into_iter().any(is_binary) {
        return None;
    }
    let (base, ours, theirs) = (split(base), split(ours), split(theirs));
    let mut edits = Vec::new();
    for side in [&ours, &theirs] {
        let edit = |h: DiffHunk| (h.old_start, h.old_end, &side[h.new_start..h.new_end]);
        edits.extend(hunks(&base, side).into_iter().map(edit));
    }
    edits.sort();
    edits.dedup();
    if edits.windows(2).any(|pair| pair[1].0 <= pair[0].1) {
        return None;
    }
    let (mut merged, mut done) = (Vec::<&[u8]>::new(), 0);
    for (start, end, lines) in edits {
        merged.extend(&base[done..start]);
        merged.extend(lines);
        done = end;
    }
    merged.extend(&base[done..]);
    Some(merged.concat())
}

/// `new`, with one hunk as it was in `old`. `None` if the hunk lies outside either text.
pub fn revert_hunk(old: &[u8], new: &[u8], hunk: DiffHunk) -> Option<Vec<u8>> {
    let (old, new) = (split(old), split(new));
    new.get(hunk.new_start..hunk.new_end)?;
    let restored = old.get(hunk.old_start..hunk.old_end)?;
    Some([&new[..hunk.new_start], restored, &new[hunk.new_end..]].concat().concat())
}
