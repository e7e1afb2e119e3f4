//! Spells text for FTS5's trigram tokenizer, which finds any three characters in a row, and so
//! any part of a name or a path.

use std::collections::BTreeSet;

/// The scripts from here on write a word in one or two characters.
const FIRST_CJK: char = '\u{2e80}';

/// What the index is given of a passage. The padding makes every character begin a trigram.
pub fn padded(text: &str) -> String {
    spell(text) + "  "
}

/// The range of the trigrams that begin with a word too short to have one of its own.
pub fn beginning_with(word: &str) -> [String; 2] {
    let first = spell(word);
    let last = format!("{first}{0}{0}", char::MAX);
    [first, last]
}

/// Folds case, and triples each CJK character so that one alone makes a trigram. This goes by the
/// character, so the spelling of a text contains the spelling of each of its parts.
fn spell(text: &str) -> String {
    let mut spelled = String::with_capacity(text.len());
    for character in text.chars() {
        let times = if character >= FIRST_CJK { 3 } else { 1 };
        spelled.extend(std::iter::repeat_n(fold(character), times));
    }
    spelled
}

/// An FTS5 query for whatever has all the trigrams of `words`, or nothing if they have none.
pub fn expression(words: &[String]) -> Option<String> {
    let mut grams = BTreeSet::new();
    for word in words {
        let spelled: Vec<char> = spell(word).chars().collect();
        grams.extend(spelled.windows(3).map(String::from_iter));
    }
    let quoted: Vec<_> = grams.iter().map(|g| format!("\"{}\"", g.replace('"', "\"\""))).collect();
    (!quoted.is_empty()).then(|| quoted.join(" AND "))
}

/// The same character for all that a regular expression takes to differ only in case.
fn fold(character: char) -> char {
    match character {
        // SQLite would end the text here.
        '\0' => ' ',
        _ if character.is_ascii() => character.to_ascii_lowercase(),
        _ => {
            let mut upper = character.to_uppercase();
            let upper = upper.next().filter(|_| upper.next().is_none()).unwrap_or(character);
            upper.to_lowercase().next().unwrap_or(upper)
        }
    }
}
