//! One reference at a time, and the pieces that the window is given.

use std::path::Path;

use lectern_files::resolve::{LinkRun, Resolution, ResolveWarning};
use lectern_files::{LinkErrorCode, metrics};
use lectern_text::links::{FileReference, LinkContext, ReferenceOrigin};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::json;

use crate::Workspace;

fn reference(path: &str) -> FileReference {
    FileReference { path: path.to_owned(), ..FileReference::default() }
}

#[test]
fn records_have_the_published_shape() {
    let workspace = Workspace::with(&["a.rs"]);
    let found = json!({
        "absolutePath": workspace.path("a.rs"), "relativePath": "a.rs",
        "line": 4, "column": null, "endLine": null, "isExactPath": true, "score": 0,
    });
    let missing = json!({ "code": "NOT_FOUND", "message": "File not found" });
    assert_eq!(
        json!(workspace.resolver().links("\u{feff}a.rs:4\r\nb.rs\r\n", false, None)),
        json!([
            { "text": "a.rs:4", "status": "ok", "matches": [found], "warnings": [] },
            { "text": "b.rs", "status": "error", "error": missing },
        ])
    );
}

#[test]
fn a_search_gives_the_ten_nearest() {
    let workspace = Workspace::with(&["z/deep/er/x.rs"]);
    (0..12).for_each(|n| workspace.write(&format!("p{n:02}/x.rs"), ""));
    let resolution = workspace.resolver().resolve(&reference("x.rs"), Some(Path::new("z")));
    let Resolution::Ok { matches, warnings } = resolution else { panic!("{resolution:?}") };
    assert_eq!((matches.len(), warnings), (10, vec![ResolveWarning::MultipleMatches]));
    assert_eq!(
        [&matches[0].relative_path, &matches[1].relative_path],
        ["z/deep/er/x.rs", "p00/x.rs"]
    );
    assert!(matches[0].score < matches[1].score && !matches[0].is_exact_path);
}

#[test]
fn bad_references_are_refused_and_counted() {
    let resolver = Workspace::with(&[]).resolver();
    let code = |path: &str| match resolver.resolve(&reference(path), None) {
        Resolution::Error { error } => error.code,
        found => panic!("{found:?}"),
    };
    for path in ["", "a\0.rs", "file:///a%00", &"é".repeat(401)] {
        assert_eq!(code(path), LinkErrorCode::BadRequest);
    }
    assert_eq!(code(&"é".repeat(400)), LinkErrorCode::NotFound);
    assert!(metrics::current().file_resolve_errors_total[&LinkErrorCode::BadRequest] >= 4);
    for length in [401, 5000] {
        let records = resolver.links(&format!("{}.rs", "a".repeat(length)), false, None);
        assert_eq!(json!(records)[0]["error"]["code"], "BAD_REQUEST");
    }
}

#[test]
fn a_diff_starts_from_the_root_and_drops_its_prefix() {
    let workspace = Workspace::with(&["x.c", "a/x.c", "sub/x.c"]);
    let records = workspace.resolver().links("--- a/x.c", false, Some(Path::new("sub")));
    assert_eq!(json!(records)[0]["matches"][0]["relativePath"], "x.c");
}

#[test]
fn paths_still_resolve_after_thousands_of_misses() {
    let workspace = Workspace::with(&["api/a.rs", "b.rs"]);
    let noise = String::from_iter((0..3000).map(|n| format!("x/{n}\n")));
    let text = format!("{noise}../b.rs ./a.rs {}", workspace.path("b.rs").display());
    let records = json!(workspace.resolver().links(&text, false, Some(Path::new("api"))));
    let paths = [0, 1, 2].map(|n| records[n]["matches"][0]["relativePath"].as_str());
    assert_eq!(paths, ["b.rs", "api/a.rs", "b.rs"].map(Some));
}

#[test]
fn runs_are_cut_into_pieces() {
    let workspace = Workspace::with(&["api/é.rs", "../out.md"]);
    let run = |text: &str, context| LinkRun { text: text.into(), context, cwd: Some("api".into()) };
    let pieces = workspace.resolver().link_runs(&[
        run("😀 gone.rs or é.rs:2.", LinkContext::Prose),
        run("~/out.md", LinkContext::Code),
        run("gone.md", LinkContext::Target),
        run("https://example.com", LinkContext::Target),
    ]);
    let text = |text| json!({ "type": "text", "text": text });
    let link = |text, path, line: Option<u32>, origin, state| {
        let reference = json!({ "path": path, "line": line, "column": null, "endLine": null, "origin": origin });
        json!({ "type": "link", "text": text, "reference": reference, "state": state })
    };
    let expected = json!([
        [text("😀 gone.rs or "), link("é.rs:2", "é.rs", Some(2), "text", "found"), text(".")],
        [link("~/out.md", "~/out.md", None, "text", "outside")],
        [link("gone.md", "gone.md", None, "link", "missing")],
        [text("https://example.com")],
    ]);
    assert_eq!(json!(pieces), expected);
}

#[test]
fn nothing_outside_the_root_resolves() {
    let workspace = Workspace::with(&["in/x", "x", "../out/x", "../ws2/x", "../x"]);
    for (name, target) in
        [("up", ".."), ("in/far", "../../out/x"), ("near", "in"), ("loop", "loop")]
    {
        workspace.symlink(name, target);
    }
    let (resolver, root) = (workspace.resolver(), workspace.root.path());
    let starts = vec!["".into(), "/".into(), "~/".into(), format!("file://{}/", root.display())];
    let names = r"(x|in|out|ws|ws2|up|far|near|loop|a|\.|\.\.|\.\.|%2e%2e|\\056\\056)";
    let path = proptest::string::string_regex(&format!(r"({names}[/\\]){{0,3}}{names}")).unwrap();
    let origins = vec![ReferenceOrigin::Text, ReferenceOrigin::Link, ReferenceOrigin::Diff];
    let cwds = vec!["", "in", "up", "../out"];
    let cases = (
        prop::sample::select(starts),
        path,
        prop::sample::select(origins),
        prop::sample::select(cwds),
    );

    let (inside, refused) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let config = ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    };
    let outcome = TestRunner::new(config).run(&cases, |(start, path, origin, cwd)| {
        let reference = FileReference { origin, ..reference(&(start + &path)) };
        match resolver.resolve(&reference, Some(Path::new(cwd))) {
            Resolution::Ok { matches, .. } => {
                inside.update(|n| n + 1);
                for found in matches {
                    prop_assert!(Path::new(&found.absolute_path).canonicalize()?.starts_with(root));
                }
            }
            Resolution::Error { error } => refused.update(|n| n + u32::from(error.path.is_some())),
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(inside.get() > 100 && refused.get() > 100, "{inside:?} {refused:?}");
}

#[test]
fn an_anchor_gives_its_heading_s_line() {
    let workspace = Workspace::with(&[]);
    workspace.write("README.md", "\u{feff}# App\r\n\r\n## Quick start\r\n\r\n## 安装\r\n");
    workspace.write("run.sh", "\n# Quick start\n");
    let text = "[a](README.md#quick-start) [b](README.md?plain=1#%E5%AE%89%E8%A3%85) \
                [c](README.md#gone) [d](run.sh#quick-start) [e](README.md#L2) \
                `README.md#quick-start` and README.md#Quick-Start.";
    let records = json!(workspace.resolver().links(text, true, None));
    let lines = records.as_array().unwrap().iter().map(|it| it["matches"][0]["line"].clone());
    assert_eq!(json!(Vec::from_iter(lines)), json!([3, 5, null, null, 2, 3, 3]));
    assert_eq!(records[2]["status"], "ok");
    assert_eq!(records[6]["text"], "README.md#Quick-Start");
}
