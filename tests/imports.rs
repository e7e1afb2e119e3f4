//! No top-level module of any of the product's crates imports another in a circle.
//!
//! A crate's root declares every module, so a module that takes anything from the root, even a
//! re-export, makes a circle. Unit tests count as part of their module.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

const ROOT: &str = "the crate's root";

/// For each module, those that it imports, with a file that does so.
type Imports = BTreeMap<String, BTreeMap<String, PathBuf>>;

#[test]
fn no_module_imports_another_in_a_circle() {
    let crates = children(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../src-tauri"));
    let sources = crates.iter().flat_map(|folder| [folder.join("src"), folder.clone()]);
    let has_root = |it: &PathBuf| it.join("lib.rs").exists() || it.join("main.rs").exists();
    let sources: Vec<_> = sources.filter(has_root).collect();
    assert!(sources.iter().any(|it| it.ends_with("engine/src")));
    let circles: Vec<_> = sources.iter().flat_map(|source| circles(&imports(source))).collect();
    assert!(circles.is_empty(), "These imports are part of a circle:\n{}", circles.join("\n"));
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let circles_with = |code: &str| {
        let source = tempfile::tempdir().unwrap();
        for (file, code) in [("lib.rs", ""), ("a.rs", "use crate::b::B;"), ("b/inner.rs", code)] {
            lectern_tests::write(source.path().join(file), code);
        }
        circles(&imports(source.path())).len()
    };
    for code in [
        "use crate::a::A;",
        "use crate::{b::{x, y}, a};",
        "fn f() { vec![crate::a::f()]; }",
        "use super::super::a;",
        "mod tests { use super::super::super::a; }",
    ] {
        assert_eq!(circles_with(code), 2, "{code}");
    }
    assert_ne!(circles_with("use crate::Reexported;"), 0);
    let harmless = "/// [`crate::a`]\npub(crate) use super::a; mod tests { use super::super::a; }";
    assert_eq!(circles_with(harmless), 0);
}

fn circles(imports: &Imports) -> Vec<String> {
    let reaches = |from: &String, to: &String| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
        while let Some(module) = next.pop() {
            next.extend(imports[module].keys().filter(|&it| seen.insert(it)));
        }
        seen.contains(to)
    };
    let all = imports.iter().flat_map(|(from, all)| all.iter().map(move |it| (from, it)));
    all.filter(|(from, (to, _))| *from != ROOT && reaches(to, from))
        .map(|(_, (to, file))| format!("{} imports {to}", file.display()))
        .collect()
}

fn imports(source: &Path) -> Imports {
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let mut tops = children(source);
    tops.retain(|top| !["lib", "main"].contains(&&*name(top)));
    let declared: BTreeMap<_, _> = tops.iter().map(|top| (name(top), top.clone())).collect();
    let mut imports = Imports::from([(ROOT.into(), declared.clone())]);
    for top in &tops {
        let own = imports.entry(name(top)).or_default();
        for file in rust_files(top) {
            let parts = file.strip_prefix(source).unwrap().iter().count();
            let depth = parts - usize::from(file.ends_with("mod.rs"));
            let code = std::fs::read_to_string(&file).unwrap().parse().unwrap();
            for item in taken_from_root(code, depth).into_iter().filter(|it| *it != name(top)) {
                let module = if declared.contains_key(&item) { item } else { ROOT.into() };
                own.insert(module, file.clone());
            }
        }
    }
    imports
}

/// The first name of each path that starts at the crate's root, in code `depth` modules below it.
fn taken_from_root(code: TokenStream, depth: usize) -> Vec<String> {
    let tokens: Vec<_> = code.into_iter().collect();
    let is = |at: usize, word: &str| match tokens.get(at) {
        None | Some(TokenTree::Group(_)) => false,
        Some(token) => token.to_string() == word,
    };
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = at >= 2 && is(at - 2, "mod");
            names.extend(taken_from_root(group.stream(), depth + usize::from(is_module)));
        }
        // Each step of a path is a word and two colons.
        let after = |word, steps: usize| {
            let is_step = |step| is(at + 3 * step, word) && is(at + 3 * step + 1, ":");
            (0..steps).all(is_step).then(|| tokens.get(at + 3 * steps))?
        };
        match after("crate", 1).or_else(|| after("super", depth)) {
            Some(TokenTree::Group(list)) => {
                let list: Vec<_> = list.stream().into_iter().map(|it| it.to_string()).collect();
                names.extend(list.split(|it| it == ",").filter_map(|path| path.first().cloned()));
            }
            // A macro's argument could be any module.
            Some(first) => names.extend(Some(first.to_string()).filter(|it| it != "$")),
            None => {}
        }
    }
    names
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match path.is_dir() {
        true => children(path).iter().flat_map(|child| rust_files(child)).collect(),
        false => path.extension().iter().filter(|it| **it == "rs").map(|_| path.into()).collect(),
    }
}

fn children(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}
