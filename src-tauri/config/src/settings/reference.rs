//! Writes the manual's table of settings from the fields of [`Settings`] and their comments.

use serde_json::json;

use super::Settings;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/settings.md");
const HEAD: &str = "| Key | Default | Meaning |\n|---|---|---|\n";

#[test]
fn the_manual_lists_every_setting() {
    let (_, source) = include_str!("mod.rs").split_once("pub struct Settings {").unwrap();
    let defaults = json!(Settings::default());
    let (mut rows, mut comment) = (Vec::new(), Vec::new());
    for line in source.lines().take_while(|&line| line != "}").map(str::trim) {
        if let Some(words) = line.strip_prefix("/// ") {
            comment.push(words);
        } else if let Some((key, _)) = line.strip_prefix("pub ").and_then(|it| it.split_once(':')) {
            assert!(!comment.is_empty(), "{key} needs a comment, for the manual");
            // JSON's values are also TOML's, and a whole number needs no ".0".
            let default = &defaults[key];
            let default = default.as_f64().map_or(default.to_string(), |it| it.to_string());
            rows.push(format!("| `{key}` | `{default}` | {} |\n", comment.join(" ")));
            comment.clear();
        }
    }
    assert_eq!(rows.len(), defaults.as_object().unwrap().len());

    let page = std::fs::read_to_string(PAGE).unwrap();
    let (before, rest) = page.split_once(HEAD).expect("the page has the table");
    let (_, after) = rest.split_once("\n\n").unwrap();
    expect_test::expect_file![PAGE].assert_eq(&format!("{before}{HEAD}{}\n{after}", rows.concat()));
}
