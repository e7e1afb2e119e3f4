//! Reads the settings file key by key, and changes one key while leaving the rest as it was written.

use std::io;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use lectern_files::editor::EDITORS;
use lectern_model::{Code, Error, Result};
use serde::{Deserialize, Serialize};
use toml_edit::{Document, DocumentMut, Item, Key, Table, Value};
use ts_rs::TS;

use super::Settings;
use super::keys::{self, Shortcuts};
use crate::private::{create_private, replace_users_file};

/// What a new file starts as.
const TEMPLATE: &str = include_str!("template.toml");
const FONT_SIZES: RangeInclusive<f64> = 10.0..=24.0;
/// Their values are words from a list, in any letter case.
const CHOICES: [&str; 3] = ["theme", "file_open_editor", "file_open_terminal_mode"];
const BOM: &str = "\u{feff}";

/// Something to correct in the file.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SettingMistake {
    pub line: Option<u32>,
    pub message: String,
    /// The file is not written until it is corrected. An unknown key is only reported.
    pub blocks: bool,
    /// The setting that has its default because of this.
    #[serde(skip)]
    pub(super) key: Option<String>,
}

/// The value of any setting.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(untagged)]
pub enum SettingValue {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<String>),
    Table(#[ts(type = "Record<string, string>")] Shortcuts),
}

pub struct SettingsFile(Document<String>);

impl SettingMistake {
    pub(super) fn in_file(&self, path: &Path) -> Error {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        Code::Settings.because(format!("Correct {}{line}: {}", path.display(), self.message))
    }
}

impl SettingsFile {
    pub fn read(path: &Path) -> std::result::Result<Self, SettingMistake> {
        let mistake = |line, message| SettingMistake { line, message, blocks: true, key: None };
        let text = match std::fs::read_to_string(path) {
            Ok(text) => text,
            Err(error) if error.kind() == io::ErrorKind::NotFound => TEMPLATE.to_owned(),
            Err(error) => {
                return Err(mistake(
                    None,
                    format!(
                        "It cannot be read: {error}. Check its permissions, and save it as UTF-8."
                    ),
                ));
            }
        };
        Document::parse(text.clone()).map(Self).map_err(|error| {
            let line = line_at(&text, error.span());
            // A pasted no-break space looks right, and the parser blames something else.
            let is_odd_space = |it: char| it.is_whitespace() && !it.is_ascii();
            let written =
                line.and_then(|line| text.lines().nth(line as usize - 1)).unwrap_or_default();
            let hint = match written.contains(is_odd_space) {
                true => ". The line has a no-break or other special space: retype its spaces.",
                false => "",
            };
            mistake(line, format!("{}{hint}", error.message()))
        })
    }

    /// The settings, with the default in place of each value that cannot be used.
    pub fn settings(&self) -> (Settings, Vec<SettingMistake>) {
        let (mut sound, mut settings, mut mistakes) = (DocumentMut::new(), None, Vec::new());
        for (written, item) in self.0.iter() {
            let key = written.to_lowercase();
            let line = line_at(self.0.raw(), self.0.key(written).and_then(Key::span));
            let blocks = is_setting(&key);
            let mut note =
                |message, key| mistakes.push(SettingMistake { line, message, blocks, key });
            if !blocks {
                note(format!("{} Correct or remove it.", unknown(written)), None);
                continue;
            }
            match with_value(&sound, &key, item) {
                Ok((document, read)) => {
                    let editor = read.file_open_editor.as_str();
                    // It is kept, so that an attempt to open a file can name it.
                    if key == "file_open_editor" && !EDITORS.contains(&editor) {
                        note(format!("{key}: {editor} is none of {}.", EDITORS.join(", ")), None);
                    }
                    (sound, settings) = (document, Some(read));
                }
                Err(message) => note(message, Some(key)),
            }
        }
        (settings.unwrap_or_default(), mistakes)
    }

    /// Changes one setting in the file at `path`, unless a mistake in that file blocks it.
    pub fn change(path: &Path, key: &str, value: SettingValue) -> Result<()> {
        if !is_setting(key) {
            return Err(Code::BadRequest.because(unknown(key)));
        }
        let file = Self::read(path).map_err(|mistake| mistake.in_file(path))?;
        if let Some(mistake) = file.obstacle() {
            return Err(mistake.in_file(path));
        }
        let changed = file.with(key, value);
        let checked = Document::parse(changed.clone()).map_err(|e| Code::BadRequest.because(e))?;
        match Self(checked).obstacle() {
            Some(mistake) => Err(Code::BadRequest.because(mistake.message)),
            None => write(path, &changed),
        }
    }

    /// Writes the template, if there is no file yet.
    pub fn create(path: &Path) -> Result<()> {
        if path.exists() { Ok(()) } else { write(path, TEMPLATE) }
    }

    fn obstacle(&self) -> Option<SettingMistake> {
        self.settings().1.into_iter().find(|mistake| mistake.blocks)
    }

    /// The file's text with `key` set.
    fn with(self, key: &str, value: SettingValue) -> String {
        let (has_bom, has_crlf) = (self.0.raw().starts_with(BOM), self.0.raw().contains("\r\n"));
        let text = match value {
            SettingValue::Table(shortcuts) => with_table(self.0.into_mut(), key, &shortcuts),
            value => with_line(self.0.into_mut(), key, value.into()),
        };
        let text = text.trim_start_matches(BOM).replace("\r\n", "\n");
        let text = if has_crlf { text.replace('\n', "\r\n") } else { text };
        if has_bom { [BOM, &text].concat() } else { text }
    }
}

fn with_line(mut document: DocumentMut, key: &str, mut value: Value) -> String {
    let has_tables = document.iter().any(|(_, item)| !item.is_value());
    match item_of(&mut document, key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        // At the end it would belong to the last table.
        None if has_tables => document[key] = value.into(),
        None => return appended(&document, &format!("{} = {value}\n", Key::new(key))),
    }
    document.to_string()
}

fn with_table(mut document: DocumentMut, key: &str, shortcuts: &Shortcuts) -> String {
    if let Some(table) = item_of(&mut document, key).and_then(Item::as_table_like_mut) {
        keys::write(table, shortcuts);
        return document.to_string();
    }
    let mut table = Table::new();
    keys::write(&mut table, shortcuts);
    appended(&document, &format!("\n[{}]\n{table}", Key::new(key)))
}

fn item_of<'a>(document: &'a mut DocumentMut, key: &str) -> Option<&'a mut Item> {
    document.iter_mut().find(|(written, _)| written.eq_ignore_ascii_case(key)).map(|it| it.1)
}

/// After the last comment, such as the template's.
fn appended(document: &DocumentMut, lines: &str) -> String {
    let text = document.to_string();
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    format!("{text}{gap}{lines}")
}

impl From<SettingValue> for Value {
    fn from(value: SettingValue) -> Self {
        match value {
            SettingValue::Flag(flag) => flag.into(),
            SettingValue::Number(number) if number.fract() == 0.0 => (number as i64).into(),
            SettingValue::Number(number) => number.into(),
            SettingValue::Text(text) => text.into(),
            SettingValue::List(words) => Value::from_iter(words),
            SettingValue::Table(entries) => Value::from_iter(entries),
        }
    }
}

fn unknown(key: &str) -> String {
    format!("No setting is named {key}.")
}

fn is_setting(key: &str) -> bool {
    serde_json::json!(Settings::default()).get(key).is_some()
}

/// `sound` with one more key, and what that reads as, or what is wrong with the key's value.
fn with_value(
    sound: &DocumentMut,
    key: &str,
    item: &Item,
) -> std::result::Result<(DocumentMut, Settings), String> {
    let mut document = sound.clone();
    document[key] = match item.as_str() {
        Some(word) if CHOICES.contains(&key) => word.trim().to_lowercase().into(),
        _ => item.clone(),
    };
    let settings: Settings = toml_edit::de::from_document(document.clone())
        .map_err(|error| format!("{key}: {}.", error.message().replace("f64", "a number")))?;
    if !FONT_SIZES.contains(&settings.font_size) {
        return Err(format!("{key} must be from {} to {}.", FONT_SIZES.start(), FONT_SIZES.end()));
    }
    if settings.backend_idle_seconds == 0 {
        return Err(format!("{key} must be at least 1."));
    }
    if settings.backend_command.trim().is_empty() || settings.ssh_command.trim().is_empty() {
        return Err(format!("{key} must name a program."));
    }
    Ok((document, settings))
}

fn line_at(text: &str, span: Option<Range<usize>>) -> Option<u32> {
    Some(text.bytes().take(span?.start).filter(|&byte| byte == b'\n').count() as u32 + 1)
}

fn write(path: &Path, text: &str) -> Result<()> {
    create_private(path.parent().unwrap_or(path))
        .and_then(|()| replace_users_file(path, text, 0o600))
        .map_err(|e| {
            Code::Settings.because(format!(
                "Could not save {}: {e}. Check its permissions and the free space.",
                path.display()
            ))
        })
}
