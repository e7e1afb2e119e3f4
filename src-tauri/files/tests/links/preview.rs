//! What the preview pane and the tooltip are given.

use std::path::Path;

use lectern_files::LinkErrorCode;
use lectern_files::preview::{ImageUrl, MAX_FILE_BYTES, Place, Preview, PreviewLine, Previews};
use lectern_text::highlight::Colour;
use lectern_text::links::FilePosition;

use crate::{Workspace, eventually};

fn at(line: u32) -> FilePosition {
    FilePosition::new(Some(line), None, None)
}

fn texts(lines: &[PreviewLine]) -> Vec<String> {
    lines.iter().map(|line| line.tokens.iter().map(|token| &*token.text).collect()).collect()
}

#[test]
fn each_kind_of_file_has_its_state() {
    let workspace = Workspace::with(&["dir/a", "../secret"]);
    workspace.write("a.bin", b"\x7fELF\0");
    workspace.write("a.PNG", b"\x89PNG");
    workspace.write("a.svg", "<svg/>");
    workspace.symlink("leak", "../secret");
    let limit = f64::from(MAX_FILE_BYTES);
    std::fs::File::create(workspace.path("big")).unwrap().set_len(limit as u64 + 1).unwrap();
    nix::unistd::mkfifo(&workspace.path("pipe"), nix::sys::stat::Mode::S_IRWXU).unwrap();

    let previews = Previews::default();
    let open =
        |name, position| previews.open(Place::Disk(&workspace.root, Path::new(name)), position);
    let shown = |name| open(name, FilePosition::default()).unwrap();
    assert_eq!(shown("a.bin"), Preview::Binary { bytes: 5.0 });
    let data_url = ImageUrl::new("image/png", b"\x89PNG");
    assert_eq!(data_url.as_str(), "data:image/png;base64,iVBORw==");
    assert_eq!(shown("a.PNG"), Preview::Image { data_url, bytes: 4.0 });
    assert_eq!(shown("big"), Preview::TooLarge { bytes: limit + 1.0, limit });
    assert_eq!(shown("pipe"), Preview::Special);
    assert_eq!(shown("gone"), Preview::Deleted);
    assert!(matches!(shown("dir"), Preview::Folder { entries } if entries[0].path == "dir/a"));
    assert!(matches!(shown("a.svg"), Preview::Image { .. }));
    assert!(matches!(open("a.svg", at(1)), Ok(Preview::Text { .. })));
    assert_eq!(open("leak", at(1)).unwrap_err().code, LinkErrorCode::OutOfRoot);
    for name in ["a.bin", "big", "pipe", "dir"] {
        assert_eq!(
            previews.snippet(Place::Disk(&workspace.root, Path::new(name)), at(1)),
            Ok(None)
        );
    }
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let workspace = Workspace::with(&[]);
    let utf16 = Vec::from_iter("\u{feff}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes));
    for content in ["é\nb\n".as_bytes(), "\u{feff}é\r\nb\r\n".as_bytes(), &utf16] {
        workspace.write("a.md", content);
        let past_the_end = FilePosition::new(Some(9), Some(4), Some(12));
        let preview =
            Previews::default().open(Place::Disk(&workspace.root, Path::new("a.md")), past_the_end);
        let Ok(Preview::Text { screen, target, is_markdown: true }) = preview else { panic!() };
        assert_eq!(texts(&screen.lines), ["é", "b"]);
        assert_eq!(target, FilePosition::new(Some(2), None, Some(2)));
    }
}

#[test]
fn lines_follow_the_disk() {
    let (workspace, previews) = (Workspace::with(&[]), Previews::default());
    let lines = |first| {
        previews.lines(Place::Disk(&workspace.root, Path::new("a.txt")), first, u32::MAX, "")
    };
    workspace.write("a.txt", "");
    let empty = lines(1).unwrap();
    assert_eq!(texts(&empty.lines), [""]);
    workspace.write("a.txt", format!("one\n{}", "é".repeat(9000)));
    let written = lines(0).unwrap();
    assert_ne!(written.version, empty.version);
    assert_eq!(Vec::from_iter(written.lines.iter().map(|line| line.is_cut)), [false, true]);
    assert_eq!(lines(u32::MAX).unwrap().lines, []);
    assert!(
        previews
            .source(Place::Disk(&workspace.root, Path::new("a.txt")))
            .unwrap()
            .starts_with("one\né")
    );
}

#[test]
fn colours_deep_in_a_file_become_right() {
    let (workspace, previews) = (Workspace::with(&[]), Previews::default());
    workspace.write("a.rs", format!("/*\n{}*/\nfn b() {{}}\n", "fn a() {}\n".repeat(5000)));
    let lines =
        || previews.lines(Place::Disk(&workspace.root, Path::new("a.rs")), 5001, 3, "").unwrap();
    eventually("the colours are final", || !lines().is_provisional);
    let classes = Vec::from_iter(lines().lines.iter().map(|line| line.tokens[0].colour.unwrap()));
    assert_eq!(classes, [Colour::Comment, Colour::Comment, Colour::Keyword]);
}

#[test]
fn matches_are_listed_and_marked_across_colours() {
    let (workspace, previews) = (Workspace::with(&[]), Previews::default());
    workspace.write("a.rs", "\nfn é() { É(); }\né\n");
    let (root, path) = (&workspace.root, Path::new("a.rs"));
    assert_eq!(previews.find(Place::Disk(root, path), "é(").unwrap().lines, [2, 2]);
    let tokens =
        previews.lines(Place::Disk(root, path), 2, 1, "é(").unwrap().lines.remove(0).tokens;
    let marked = |index| {
        String::from_iter(tokens.iter().filter(|it| it.match_index == index).map(|it| &*it.text))
    };
    assert_eq!([Some(0), Some(1), None].map(marked), ["é(", "É(", "fn ) { ); }"]);
}

#[test]
fn a_snippet_surrounds_its_line() {
    let workspace = Workspace::with(&["a.txt"]);
    let numbers = |line| {
        let snippet =
            Previews::default().snippet(Place::Disk(&workspace.root, Path::new("a.txt")), at(line));
        Vec::from_iter(snippet.unwrap().unwrap().lines.iter().map(|line| line.number))
    };
    assert_eq!(numbers(50), [47, 48, 49, 50, 51, 52, 53]);
    assert_eq!(numbers(999), [97, 98, 99, 100]);
}
