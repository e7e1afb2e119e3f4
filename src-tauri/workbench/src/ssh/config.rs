//! The hosts that the user's ssh configuration names. What it says of them is left to ssh.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use lectern_model::{Code, Result};

use super::address::Address;

/// In their order, without patterns. `args` are ssh's, and may name another file with `-F`.
pub fn hosts(home: &Path, args: &[String]) -> Result<Vec<String>> {
    let named =
        args.iter().enumerate().rev().find_map(|(at, arg)| match arg.strip_prefix("-F")? {
            "" => args.get(at + 1).map(PathBuf::from),
            file => Some(file.into()),
        });
    let mut reader = Reader { home, hosts: Vec::new(), seen: HashSet::new() };
    reader.read(&named.unwrap_or_else(|| home.join(".ssh/config")))?;
    Ok(reader.hosts)
}

struct Reader<'a> {
    home: &'a Path,
    hosts: Vec<String>,
    /// Files can include each other.
    seen: HashSet<PathBuf>,
}

impl Reader<'_> {
    fn read(&mut self, file: &Path) -> Result<()> {
        if !file.is_file() || !self.seen.insert(file.canonicalize().unwrap_or(file.into())) {
            return Ok(());
        }
        let bytes = match std::fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            read => read.map_err(|error| {
                let file = file.display();
                Code::Settings.because(format!("Cannot read {file}: {error}. Type a host's name."))
            })?,
        };
        for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
            let Some((keyword, rest)) = line.trim().split_once([' ', '\t', '=']) else { continue };
            // ssh itself reports a line whose quotes do not close.
            let words = shell_words::split(rest.trim_start_matches([' ', '\t', '=']));
            for word in words.unwrap_or_default() {
                if keyword.eq_ignore_ascii_case("include") {
                    self.include(&word)?;
                } else if keyword.eq_ignore_ascii_case("host")
                    && word.parse::<Address>().is_ok_and(|address| address.host == word)
                    && !self.hosts.contains(&word)
                {
                    self.hosts.push(word);
                }
            }
        }
        Ok(())
    }

    fn include(&mut self, pattern: &str) -> Result<()> {
        let home = PathBuf::from(glob::Pattern::escape(&self.home.to_string_lossy()));
        let pattern = match pattern.strip_prefix("~/") {
            Some(within) => home.join(within),
            None => home.join(".ssh").join(pattern),
        };
        let files = glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten();
        Vec::from_iter(files).iter().try_for_each(|file| self.read(file))
    }
}

#[test]
fn hosts_are_listed_through_includes_and_without_patterns() {
    let home = tempfile::Builder::new().prefix("a [b]").tempdir().unwrap();
    let (home, folder) = (home.path(), home.path().join(".ssh"));
    assert_eq!(hosts(home, &[]).unwrap(), [""; 0]);
    std::fs::create_dir_all(folder.join("work")).unwrap();
    for (file, text) in [
        ("config", "\u{feff}Host one *.lan !no a? -v two # three\r\nInclude work/* gone\nHost *\n"),
        ("work/a", "  HOST = \"four\" one\n  HostName not-this\n#Host off\ninclude ~/.ssh/other"),
        ("work/b", "Host=five\nInclude config\nMatch host six\nHost \"open"),
        ("other", "Host\tseven"),
    ] {
        std::fs::write(folder.join(file), text).unwrap();
    }
    assert_eq!(hosts(home, &[]).unwrap(), ["one", "two", "four", "seven", "five"]);
    let other = folder.join("other").to_string_lossy().into_owned();
    assert_eq!(hosts(home, &[format!("-F{other}")]).unwrap(), ["seven"]);
    assert_eq!(hosts(home, &["-F".into(), other]).unwrap(), ["seven"]);
}
