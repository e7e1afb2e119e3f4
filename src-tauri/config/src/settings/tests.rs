use std::collections::BTreeMap;
use std::path::PathBuf;

use lectern_model::Code;

use super::file::{SettingValue, SettingsFile};
use super::{Settings, Theme};

fn file_of(text: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::write(&path, text).unwrap();
    (folder, path)
}

fn dark() -> SettingValue {
    SettingValue::Text("dark".into())
}

#[test]
fn a_change_leaves_the_rest_of_the_file_as_it_was() {
    for (before, after) in [
        ("# a\ntheme  = 'light' # b\n# c\n", "# a\ntheme  = \"dark\" # b\n# c\n"),
        ("font_size = 12\n# end", "font_size = 12\n# end\ntheme = \"dark\"\n"),
        ("\u{feff}# a\r\nTheme = 'Light'\r\n", "\u{feff}# a\r\nTheme = \"dark\"\r\n"),
        ("", "theme = \"dark\"\n"),
        ("  # été\n\ttheme=' light ' ", "  # été\n\ttheme=\"dark\" \n"),
    ] {
        let (_folder, path) = file_of(before);
        SettingsFile::change(&path, "theme", dark()).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), after);
        assert_eq!(Settings::load(&path).unwrap().theme, Theme::Dark);
    }
}

#[test]
fn shortcuts_are_read_however_they_are_written_and_changed_line_by_line() {
    let shortcuts = BTreeMap::from([("a.b".into(), "F1".into()), ("c.d".into(), String::new())]);
    for (before, after) in [
        ("# end", "# end\n\n[keys]\n\"a.b\" = \"F1\"\n\"c.d\" = \"\"\n"),
        (
            "[keys]\n'a.b' = 'F1' # mine\nc.d = 'F2'\n'e.f' = 'F3'\n",
            "[keys]\n'a.b' = 'F1' # mine\n\"c.d\" = \"\"\n",
        ),
    ] {
        let (_folder, path) = file_of(before);
        SettingsFile::change(&path, "keys", SettingValue::Table(shortcuts.clone())).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), after);
        SettingsFile::change(&path, "theme", dark()).unwrap();
        let settings = Settings::load(&path).unwrap();
        assert_eq!((settings.theme, &settings.keys), (Theme::Dark, &shortcuts));
    }
    for written in ["keys.a.b = 'F1'\nkeys.c.d = ''", "keys = { 'a.b' = 'F1', c.d = '' }"] {
        assert_eq!(Settings::load(&file_of(written).1).unwrap().keys, shortcuts);
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_the_file_is_left_alone() {
    for (wrong, said, stops_codex) in [
        ("theme = dark", "quoted", true),
        ("theme =\u{a0}'dark'", "no-break", true),
        ("backend_args = 'app-server'", "backend_args: invalid type", true),
        ("backend_command = ''", "must name a program", true),
        ("theme = 'blue'", "expected one of `system`, `light`, `dark`", false),
        ("keys = { a.b = 1 }", "a.b takes a string", false),
        ("font_size = 400", "from 10 to 24", false),
        ("file_open_editor = 'ed'", "ed is none of default, code", false),
    ] {
        let text = format!("# Mine\nnotifications = false\n{wrong}\n");
        let (_folder, path) = file_of(&text);
        let error = SettingsFile::change(&path, "theme", dark()).unwrap_err().message;
        assert!(error.contains("settings.toml, line 3: ") && error.contains(said), "{error}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        let notifies = Settings::load(&path).ok().map(|settings| settings.notifications);
        assert_eq!(notifies, (!stops_codex).then_some(false), "{wrong}");
    }
}

#[test]
fn an_unknown_key_is_reported_and_kept_and_blocks_nothing() {
    for (before, after) in [
        ("later = 1\n", "later = 1\ntheme = \"dark\"\n"),
        ("[later]\ntheme = 1\n", "theme = \"dark\"\n[later]\ntheme = 1\n"),
    ] {
        let (_folder, path) = file_of(before);
        SettingsFile::change(&path, "theme", dark()).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), after);
        let (settings, mistakes) = SettingsFile::read(&path).unwrap().settings();
        assert_eq!(settings.theme, Theme::Dark);
        assert_eq!(
            (&*mistakes[0].message, mistakes[0].blocks),
            ("No setting is named later. Correct or remove it.", false)
        );
    }
}

#[test]
fn a_file_in_another_encoding_is_named_as_such() {
    let (_folder, path) = file_of("");
    std::fs::write(&path, b"# \xe9t\xe9\n").unwrap();
    assert!(Settings::load(&path).unwrap_err().message.contains("UTF-8"));
}

#[test]
fn a_wrong_value_is_never_written() {
    let (_folder, path) = file_of("");
    for key in ["font_size", "colour", "a\nb"] {
        assert_eq!(SettingsFile::change(&path, key, dark()).unwrap_err().code, Code::BadRequest);
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "");
}

#[test]
fn a_symlinked_file_stays_a_symlink() {
    let (folder, target) = file_of("");
    let link = folder.path().join("link.toml");
    std::os::unix::fs::symlink(&target, &link).unwrap();
    SettingsFile::change(&link, "theme", dark()).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Settings::load(&target).unwrap().theme, Theme::Dark);
}

#[test]
fn the_template_shows_every_default() {
    let lines = include_str!("template.toml").lines().filter(|line| line.contains(" = "));
    let lines = Vec::from_iter(lines.map(|line| &line[2..]));
    assert_eq!(lines.len(), serde_json::json!(Settings::default()).as_object().unwrap().len());
    let (_folder, path) = file_of(&lines.join("\n"));
    assert_eq!(SettingsFile::read(&path).unwrap().settings(), (Settings::default(), vec![]));
}
