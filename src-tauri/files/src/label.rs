//! Paths as text. Bytes that are not UTF-8 are spelled out, as in `caf\xe9`, so that such names
//! stay distinct and can be found again.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// `path` as text.
pub fn label(path: &Path) -> Cow<'_, str> {
    path.to_str().map(Cow::from).unwrap_or_else(|| {
        let chunks = path.as_os_str().as_bytes().utf8_chunks();
        chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
    })
}

/// The path that a label stands for, from `base`. A name that really is spelled so comes first.
pub fn locate(base: &Path, label: &Path) -> PathBuf {
    let literal = base.join(label);
    match label.to_str() {
        Some(text) if text.contains(r"\x") && literal.symlink_metadata().is_err() => {
            base.join(OsStr::from_bytes(&bytes_of(text)))
        }
        _ => literal,
    }
}

fn bytes_of(label: &str) -> Vec<u8> {
    let mut parts = label.split(r"\x");
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let byte = part.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        match byte.filter(|byte| !byte.is_ascii()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part[2..].bytes())),
            None => bytes.extend(r"\x".bytes().chain(part.bytes())),
        }
    }
    bytes
}

#[test]
fn a_label_gives_its_bytes_back_and_never_spells_a_slash_or_a_dot() {
    for name in [&b"caf\xe9/\xff\xfe.txt"[..], b"plain\\", br"\x2e\x2e\x2fup\x", b"\\x\xc3\xa9\xe9"]
    {
        assert_eq!(bytes_of(&label(OsStr::from_bytes(name).as_ref())), name);
    }
}
