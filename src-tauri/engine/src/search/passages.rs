//! A block's text as the window shows it, in the pieces that the index keeps.

use lectern_files::snapshot::Authorship;
use lectern_model::{BlockPart, Content, Entry, SearchKind};
use lectern_text::{ansi, diff, markdown};

/// Lines are gathered up to this size, so that a hit in a long output reads little of it.
const PASSAGE_BYTES: usize = 16 << 10;

#[derive(Debug, Clone, PartialEq)]
pub struct Passage {
    pub kind: SearchKind,
    pub part: BlockPart,
    /// Its first line, in a part that shows by the line.
    pub line: Option<u32>,
    pub text: String,
}

/// In the order that they show. A command's output can be huge, so it is cut up as it is asked for.
pub fn of(entry: &Entry) -> impl Iterator<Item = Passage> {
    let is_command = matches!(entry.block.content, Content::Command { .. });
    let lines = if is_command { entry.text.as_str() } else { "" }.split_inclusive('\n');
    let output = by_line(SearchKind::Output, BlockPart::Output, lines.map(ansi::strip));
    before_output(entry).into_iter().chain(output.filter(|passage| !passage.text.is_empty()))
}

#[deny(clippy::wildcard_enum_match_arm, reason = "a new kind has to be asked")]
fn before_output(Entry { block, text, extras }: &Entry) -> Vec<Passage> {
    use BlockPart::{Body, Diff, Face};
    use SearchKind::{Change, Command, Message, Other, Reasoning};

    let whole = |kind, part, text| vec![Passage { kind, part, line: None, text }];
    let face = |kind| whole(kind, Face, block.content.words().join("\n"));
    let diffs = || {
        let files = extras.details.iter().zip(0..);
        files.flat_map(|(hunks, file)| {
            Vec::from_iter(by_line(Change, Diff { file }, diff::plain(hunks).split_inclusive('\n')))
        })
    };
    let passages = match &block.content {
        Content::User { .. } | Content::Assistant => whole(Message, Face, markdown::plain(text)),
        Content::Finding { finding } => {
            let lines = [finding.title.clone(), finding.place(), markdown::plain(text)];
            whole(Message, Face, lines.join("\n"))
        }
        Content::Reasoning { .. } => whole(Reasoning, Body, markdown::plain(text)),
        Content::Plan { plan: None } => whole(Reasoning, Face, markdown::plain(text)),
        Content::Plan { .. } => face(Reasoning),
        Content::Command { .. } => face(Command),
        Content::Changes { .. } => face(Change).into_iter().chain(diffs()).collect(),
        // A patched file is found in its patch.
        Content::TurnChanges { changes } => {
            let files = changes.files.iter().filter(|file| file.authorship != Authorship::Patch);
            whole(Change, Face, files.map(|file| &*file.path).collect::<Vec<_>>().join("\n"))
        }
        Content::Undo { .. } => face(Change),
        Content::Mcp { .. } => {
            [face(Other), whole(Other, Body, extras.details.join("\n"))].concat()
        }
        // Kept even if it is empty, since it says what the agent's own blocks nest under.
        Content::Agent { .. } => return face(Other),
        // A request's diffs are those of the `changes` block beside it.
        Content::Approval { .. }
        | Content::WebSearch { .. }
        | Content::Hook { .. }
        | Content::AutoReview { .. }
        | Content::Image { .. }
        | Content::Notice { .. }
        | Content::Error { .. }
        | Content::Debug { .. }
        | Content::Unknown { .. } => face(Other),
    };
    passages.into_iter().filter(|passage| !passage.text.is_empty()).collect()
}

/// No line is cut, and text that is appended changes only the last passage.
fn by_line(
    kind: SearchKind,
    part: BlockPart,
    lines: impl Iterator<Item = impl AsRef<str>>,
) -> impl Iterator<Item = Passage> {
    let mut lines = lines.zip(0..);
    std::iter::from_fn(move || {
        let (first, number) = lines.next()?;
        let mut text = first.as_ref().to_owned();
        while text.len() < PASSAGE_BYTES
            && let Some((line, _)) = lines.next()
        {
            text.push_str(line.as_ref());
        }
        Some(Passage { kind, part, line: Some(number), text })
    })
}
