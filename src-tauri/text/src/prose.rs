//! Where a word ends and its sentence goes on.

/// Drops the punctuation that ends a sentence, and the brackets that `word` did not open itself.
pub(crate) fn without_closing_punctuation(mut word: &str) -> &str {
    let mut unopened = [('(', ')'), ('[', ']'), ('{', '}')].map(|(open, close)| {
        (close, word.matches(close).count().saturating_sub(word.matches(open).count()))
    });
    while let Some(last) = word.chars().next_back() {
        match unopened.iter_mut().find(|(close, count)| *close == last && *count > 0) {
            Some((_, count)) => *count -= 1,
            None if ".,;:!?*'\"’”»…>。，、；：！？）".contains(last) => {}
            None => break,
        }
        word = &word[..word.len() - last.len_utf8()];
    }
    word
}
