//! A session as one Markdown document. Messages are kept as written, and all else is literal.

use std::collections::HashMap;

use lectern_codex::event::{Command, PatchKind, Plan, StepStatus};
use lectern_codex::request::Answer;
use lectern_files::snapshot::{GitHead, HeadMove};
use lectern_model::{BlockState, Checkout, Content, Entry, Listed, Notice, Parent, PatchedFile};
use lectern_text::markdown::{code, fenced};
use lectern_text::{ansi, markdown};

type Children<'a> = HashMap<Parent, Vec<&'a Entry>>;

/// `entries` are in order.
pub fn document<'a>(
    session: &Listed,
    warning: Option<&str>,
    entries: impl Iterator<Item = &'a Entry>,
) -> String {
    let mut children = Children::new();
    for entry in entries {
        children.entry(entry.block.parent).or_default().push(entry);
    }
    let mut parts = vec![format!("# {}", escaped(session.name())), code(&session.workspace)];
    parts.extend(warning.map(quoted));
    let mut speaker = "";
    for entry in children.remove(&None).unwrap_or_default() {
        let by = match entry.block.content {
            Content::User { .. } => "You",
            Content::Notice { .. } | Content::Debug { .. } | Content::Unknown { .. } => speaker,
            _ => "Codex",
        };
        if std::mem::replace(&mut speaker, by) != by {
            parts.push(format!("## {by}"));
        }
        parts.push(block(entry, &mut children));
    }
    // It is often printed to a terminal, which would obey any escape in it.
    ansi::strip(&paragraphs(parts)) + "\n"
}

#[deny(clippy::wildcard_enum_match_arm, reason = "a new kind has to be asked")]
fn block(entry: &Entry, children: &mut Children) -> String {
    let (Entry { block: this, extras, .. }, text) = (entry, &entry.portable_text());
    let state = match this.state {
        BlockState::Done => "",
        BlockState::Running => " (running)",
        BlockState::Waiting => " (waiting)",
        BlockState::Failed => " (failed)",
        BlockState::Declined => " (declined)",
        BlockState::Interrupted => " (interrupted)",
    };
    let label = |name: &str| format!("**{name}**{state}");
    let words = || fenced("text", &this.content.words().join("\n"));
    let parts = match &this.content {
        Content::User { failure: Some(failure), .. } => {
            vec![markdown::closed(text), format!("*Not sent: {}*", escaped(failure))]
        }
        Content::User { .. } | Content::Assistant => vec![markdown::closed(text)],
        // The review's answer has them all.
        Content::Finding { .. } => Vec::new(),
        Content::Reasoning { .. } => vec![label("Reasoning"), quoted(text)],
        Content::Plan { plan: None } => vec![label("Plan"), markdown::closed(text)],
        Content::Plan { plan: Some(plan) } => vec![label("Plan"), steps(plan)],
        Content::Command { command: Command { line, exit_code, .. }, .. } => {
            let heading = exit_code.map_or(label("Command"), |n| format!("**Command** (exit {n})"));
            vec![heading, fenced("sh", line), fenced("text", text)]
        }
        Content::Changes { files } => {
            let patches = files.iter().zip(&extras.details);
            let patches = patches.flat_map(|(file, hunks)| [patched(file), fenced("diff", hunks)]);
            [label("Changes")].into_iter().chain(patches).collect()
        }
        Content::TurnChanges { changes } => {
            let heading = format!("**Files changed in this turn** ({})", changes.count);
            [heading, words()].into_iter().chain(changes.checkout.iter().map(checked_out)).collect()
        }
        Content::Undo { report } => {
            let verb = if report.is_redo { "redone" } else { "undone" };
            vec![format!("**Files {verb}** ({})", report.count), words()]
        }
        Content::WebSearch { query } => vec![format!("{}: {}", label("Web search"), code(query))],
        Content::Mcp { server, tool, .. } => {
            let heading = format!("{}: {}", label("Tool"), code(&format!("{server} {tool}")));
            [heading].into_iter().chain(extras.details.iter().map(|d| fenced("text", d))).collect()
        }
        Content::Approval { answer, .. } => vec![label("Request"), words(), answered(answer)],
        Content::Hook { hook, runs } => {
            vec![format!("**Hook** ({:?}, runs: {runs})", hook.status), words()]
        }
        Content::AutoReview { review } => {
            vec![format!("**Auto-review** ({:?})", review.verdict), words()]
        }
        Content::Image { .. } => vec![label("Generated image"), words()],
        Content::Agent { .. } => {
            let work = children.remove(&Some(this.id)).unwrap_or_default();
            let work = work.into_iter().map(|entry| block(entry, children)).collect();
            vec![label("Sub-agent"), words(), quoted(&paragraphs(work))]
        }
        Content::Notice { notice: Notice::Compaction } => vec!["*Context compacted.*".into()],
        Content::Notice { notice: Notice::Interrupted } => vec!["*Interrupted.*".into()],
        Content::Error { .. } => vec!["**Error**".into(), words()],
        Content::Notice { .. } | Content::Debug { .. } => {
            this.content.words().iter().map(|line| format!("*{}*", escaped(line))).collect()
        }
        Content::Unknown { stored } => vec![
            "*A block from a newer Lectern.*".into(),
            fenced("json", &format!("{stored:#}")),
            fenced("text", text),
        ],
    };
    paragraphs(parts)
}

fn checked_out(checkout: &Checkout) -> String {
    let name = |GitHead { branch, commit }: &GitHead| {
        let short: String = commit.chars().take(7).collect();
        code(&branch.as_ref().map_or(short.clone(), |branch| format!("{branch} ({short})")))
    };
    let moves = checkout.moves.iter().map(|HeadMove { repository, from, to }| {
        let place =
            if repository.is_empty() { String::new() } else { format!(" in {}", code(repository)) };
        format!("HEAD moved{place} from {} to {}.", name(from), name(to))
    });
    let files =
        (checkout.count > 0).then(|| format!("**Files changed by git** ({})", checkout.count));
    paragraphs(moves.chain(files).collect())
}

fn steps(plan: &Plan) -> String {
    let steps = plan.steps.iter().map(|step| {
        let mark = if step.status == StepStatus::Completed { 'x' } else { ' ' };
        format!("- [{mark}] {}\n", escaped(&step.text))
    });
    paragraphs(vec![escaped(plan.explanation.as_deref().unwrap_or_default()), steps.collect()])
}

fn patched(file: &PatchedFile) -> String {
    let path = code(&file.path);
    match (&file.moved_to, file.kind) {
        (Some(to), _) => format!("Moved {path} to {}", code(to)),
        (None, PatchKind::Add) => format!("Added {path}"),
        (None, PatchKind::Update) => format!("Modified {path}"),
        (None, PatchKind::Delete) => format!("Deleted {path}"),
    }
}

fn answered(answer: &Option<Answer>) -> String {
    match answer {
        Some(Answer::Submit { values }) => {
            let given = values.iter().map(|(name, all)| format!("{name}: {}\n", all.join(", ")));
            paragraphs(vec!["Answered.".into(), fenced("text", &given.collect::<String>())])
        }
        Some(answer) if !answer.refuses() => "Approved.".into(),
        _ => String::new(),
    }
}

fn paragraphs(parts: Vec<String>) -> String {
    let parts = parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("\n\n")
}

fn quoted(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { ">\n".into() } else { format!("> {line}\n") })
        .collect()
}

/// On one line, with no markup.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        escaped.extend("\\`*_[]<>#&~|".contains(character).then_some('\\'));
        escaped.push(character);
    }
    escaped
}
