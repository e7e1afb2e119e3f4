//! Writes the manual's tables of subcommands and flags from their declarations.

use clap::{Arg, Command, Subcommand};

use super::Subcommands;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/command-line.md");

#[test]
fn the_manual_lists_every_subcommand_and_flag() {
    let program = Command::new("lectern").disable_help_flag(true).disable_help_subcommand(true);
    let mut program = Subcommands::augment_subcommands(program);
    program.build();

    let mut summary = "| Command | Does |\n|---|---|\n".to_owned();
    let mut flags = Vec::new();
    for (name, command) in leaves("lectern", &program) {
        let about = command.get_about().expect("a subcommand has a comment");
        let mut usage = format!("`{}`", usage(&name, command));
        if command.get_arguments().next().is_some() {
            usage = format!("[{usage}](#{})", name.replace(' ', "-"));
            let rows = String::from_iter(command.get_arguments().map(row));
            flags.push(format!("### {name}\n\n| Argument | Meaning |\n|---|---|\n{rows}"));
        }
        summary += &format!("| {usage} | {about} |\n");
    }

    let page = std::fs::read_to_string(PAGE).unwrap();
    let page = with_section(&page, "Subcommands", &summary);
    let page = with_section(&page, "Arguments and flags", &flags.join("\n"));
    expect_test::expect_file![PAGE].assert_eq(&page);
}

/// Each subcommand that a user can run, with the words that lead to it.
fn leaves<'a>(name: &str, command: &'a Command) -> Vec<(String, &'a Command)> {
    if !command.has_subcommands() {
        return vec![(name.to_owned(), command)];
    }
    let shown = command.get_subcommands().filter(|it| !it.is_hide_set());
    shown.flat_map(|it| leaves(&format!("{name} {}", it.get_name()), it)).collect()
}

fn usage(name: &str, command: &Command) -> String {
    let (required, optional): (Vec<_>, Vec<_>) =
        command.get_arguments().partition(|arg| arg.is_required_set());
    let mut words = vec![name.to_owned()];
    words.extend(match optional[..] {
        [] => None,
        [only] => Some(format!("[{}]", spelling(only))),
        _ => Some("[FLAGS]".to_owned()),
    });
    words.extend(required.into_iter().map(spelling));
    words.join(" ")
}

fn row(arg: &Arg) -> String {
    let help = arg.get_help().expect("an argument has a comment");
    let default = match arg.get_default_values() {
        [value] if arg.get_action().takes_values() => {
            format!(" [default: `{}`]", value.to_string_lossy())
        }
        _ => String::new(),
    };
    format!("| `{}` | {help}{default} |\n", spelling(arg))
}

/// Such as `PROMPT`, `--json`, `--cwd DIR` or `--format md\|json`.
fn spelling(arg: &Arg) -> String {
    let choices = arg.get_possible_values();
    let value = match &choices[..] {
        [] => arg.get_value_names().unwrap_or_default().join(" "),
        _ => Vec::from_iter(choices.iter().map(|it| it.get_name())).join("\\|"),
    };
    match arg.get_long() {
        Some(long) if arg.get_action().takes_values() => format!("--{long} {value}"),
        Some(long) => format!("--{long}"),
        None => value,
    }
}

/// `page` with `body` in place of what is under a heading of the second level.
fn with_section(page: &str, heading: &str, body: &str) -> String {
    let heading = format!("\n## {heading}\n");
    let (before, rest) = page.split_once(&heading).expect("the page has that heading");
    let after = rest.find("\n## ").map_or("", |at| &rest[at..]);
    format!("{before}{heading}\n{body}{after}")
}
