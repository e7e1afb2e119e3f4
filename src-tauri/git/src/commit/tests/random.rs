//! Any selection of lines commits exactly those, and leaves the files on disk as they were.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fate {
    Kept,
    Removed,
    Added,
}

#[derive(Debug)]
struct Line {
    fate: Fate,
    is_selected: bool,
    is_staged: bool,
}

#[derive(Debug)]
struct File {
    lines: Vec<Line>,
    ending: &'static str,
    /// Whether the last line has its ending, before and after.
    is_ended: [bool; 2],
}

impl File {
    /// The lines that are left once the changes that `is_made` names are made. Each has its own
    /// number, so it can be told where any line of a commit came from.
    fn lines(&self, name: &str, is_made: impl Fn(&Line) -> bool) -> Vec<String> {
        let is_there = |line: &Line| match line.fate {
            Fate::Kept => true,
            Fate::Removed => !is_made(line),
            Fate::Added => is_made(line),
        };
        let lines = self.lines.iter().enumerate().filter(|(_, line)| is_there(line));
        lines.map(|(number, _)| format!("{name} {number}")).collect()
    }

    fn text(&self, lines: &[String], is_ended: bool) -> String {
        // A kept line that lost its ending would be a change of its own.
        let last = lines.last().and_then(|it| it.rsplit(' ').next()?.parse::<usize>().ok());
        let is_ended = last.is_some_and(|last| is_ended || self.lines[last].fate == Fate::Kept);
        lines.join(self.ending) + if is_ended { self.ending } else { "" }
    }
}

fn file() -> impl Strategy<Value = File> {
    let fate = prop::sample::select(&[Fate::Kept, Fate::Removed, Fate::Added][..]);
    let line = (fate, any::<bool>(), prop::bool::weighted(0.2))
        .prop_map(|(fate, is_selected, is_staged)| Line { fate, is_selected, is_staged });
    let ending = prop::sample::select(&["\n", "\r\n"][..]);
    (prop::collection::vec(line, 0..14), ending, any::<[bool; 2]>())
        .prop_map(|(lines, ending, is_ended)| File { lines, ending, is_ended })
}

/// Says that `text` has just the `expected` lines, each in the order of the side that it is from.
fn check(text: &str, expected: Vec<String>, sides: &[Vec<String>; 2]) {
    let mut lines: Vec<_> = text.lines().map(String::from).collect();
    for side in sides {
        let places = lines.iter().filter_map(|line| side.iter().position(|it| it == line));
        assert!(places.is_sorted(), "{text:?}");
    }
    let mut expected = expected;
    lines.sort();
    expected.sort();
    assert_eq!(lines, expected, "{text:?}");
}

proptest! {
    #![proptest_config(Config {
        cases: 16,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    })]

    #[test]
    fn any_selection_of_lines_commits_exactly_those(files in prop::collection::vec(file(), 12)) {
        let project = Project::unborn();
        let files: Vec<_> = (0..).map(|number| format!("f{number}")).zip(files).collect();
        // A file with no lines is absent, so that some are created and some deleted.
        let write = |is_made: &dyn Fn(&Line) -> bool, side: usize| {
            for (name, file) in &files {
                let lines = file.lines(name, is_made);
                project.put(name, file.text(&lines, side > 1 || file.is_ended[side]));
                if lines.is_empty() {
                    fs::remove_file(project.path(name)).unwrap();
                }
            }
        };
        write(&|_| false, 0);
        project.commit_all();
        let has_staged = |file: &File| file.is_ended == [true; 2];
        write(&|line| line.is_staged, 2);
        for (name, _) in files.iter().filter(|(_, file)| has_staged(file)) {
            project.run(&format!("update-index --add --remove {name}"));
        }
        write(&|_| true, 1);
        let on_disk = || {
            let read = |name| fs::read(project.path(name)).ok();
            let written = |name| project.path(name).metadata().ok().map(|it| it.modified().unwrap());
            files.iter().map(|(name, _)| (read(name), written(name))).collect::<Vec<_>>()
        };
        let before = on_disk();

        let picks = files.iter().flat_map(|(name, file)| {
            let selected = file.lines.iter().enumerate().filter(|(_, line)| line.is_selected);
            selected.map(move |(number, _)| format!("{name} {number}"))
        });
        let picks: Vec<_> = picks.collect();
        project.commit(&picks.iter().map(String::as_str).collect::<Vec<_>>());

        prop_assert_eq!(on_disk(), before);
        for (name, file) in &files {
            let stored = |at: &str| {
                let bytes = project.git.run(&["cat-file", "blob", &format!("{at}:{name}")]);
                String::from_utf8(bytes.unwrap_or_default()).unwrap()
            };
            let sides = [false, true].map(|is_made| file.lines(name, |_| is_made));
            let committed = stored("HEAD");
            check(&committed, file.lines(name, |line| line.is_selected), &sides);
            if has_staged(file) {
                prop_assert_eq!(committed.matches(file.ending).count(), committed.lines().count());
                let both = file.lines(name, |line| line.is_selected || line.is_staged);
                check(&stored(""), both, &sides);
            } else {
                prop_assert_eq!(stored(""), committed);
            }
        }
    }
}
