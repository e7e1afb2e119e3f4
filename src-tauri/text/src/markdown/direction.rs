//! Which elements run right to left.
//!
//! HTML's `dir="auto"` goes by the first letter, but a Persian sentence about code often begins
//! with an English name. So the words decide, and code has no say.

use pulldown_cmark::{Event, Tag, TagEnd};

/// For each event, whether it starts a paragraph, list, table or the like that runs right to left.
pub(super) fn right_to_left<'a>(events: impl Iterator<Item = &'a Event<'a>>) -> Vec<bool> {
    let mut verdicts = Vec::new();
    // The words so far that run each way, and those counts at the start of each open element.
    let (mut leftward, mut rightward) = (0_usize, 0_usize);
    let (mut open, mut is_code) = (Vec::new(), false);
    for (index, event) in events.enumerate() {
        verdicts.push(false);
        match event {
            Event::Start(tag) => {
                is_code = matches!(tag, Tag::CodeBlock(_));
                open.push((index, leftward, rightward));
            }
            Event::End(tag) => {
                is_code = false;
                let Some((start, left, right)) = open.pop() else { continue };
                // Two words in five are enough, since such prose borrows many English terms.
                let (left, right) = (leftward - left, rightward - right);
                verdicts[start] = has_direction(tag) && left > 0 && 3 * left >= 2 * right;
            }
            Event::Text(text) if !is_code => {
                for word in text.split(' ').filter(|word| word.contains(char::is_alphabetic)) {
                    *if word.contains(is_leftward) { &mut leftward } else { &mut rightward } += 1;
                }
            }
            _ => {}
        }
    }
    verdicts
}

fn has_direction(tag: &TagEnd) -> bool {
    use TagEnd::{BlockQuote, Heading, Item, List, Paragraph, Table, TableCell};
    matches!(tag, Paragraph | Heading(_) | BlockQuote(_) | List(_) | Item | Table | TableCell)
}

/// The blocks that Unicode keeps for Hebrew, Arabic and the other scripts that run right to left.
fn is_leftward(c: char) -> bool {
    matches!(c,
        '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
        | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}
