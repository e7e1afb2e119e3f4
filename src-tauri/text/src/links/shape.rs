//! What paths and URLs look like.

/// Enough to tell `cart.rs` from `e.g` or `example.com` when neither exists. A file that exists is
/// found whatever its extension.
const COMMON_EXTENSIONS: [&str; 50] = [
    "c", "cc", "cjs", "cpp", "cs", "css", "csv", "dart", "ex", "go", "h", "hpp", "hs", "html",
    "ini", "java", "jpg", "js", "json", "jsx", "kt", "lock", "lua", "md", "mjs", "pdf", "php",
    "pl", "png", "proto", "py", "rb", "rs", "rst", "scala", "scss", "sh", "sql", "svelte", "svg",
    "swift", "tf", "toml", "ts", "tsx", "txt", "vue", "xml", "yaml", "yml",
];

/// Whether `c` never parts a path from the text around it. Names may hold other characters too,
/// but there a path may also begin or end.
pub(super) fn is_path_char(c: char) -> bool {
    match c {
        '/' | '.' | '_' | '-' | '~' | '+' | '%' | '$' | '\\' | '\0' => true,
        // Combining accents, and the voicing marks of decomposed kana.
        '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}' => true,
        _ => c.is_alphanumeric(),
    }
}

/// Whether `c` is of a script that puts no space between a word and a path.
pub(super) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1100}'..='\u{11ff}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7ff}')
}

pub(super) fn is_quote(c: char) -> bool {
    "\"'`‘’“”«»「」『』《》".contains(c)
}

/// Whether the last name in `path` has a dot with a letter or digit after it.
pub(super) fn has_extension(path: &str) -> bool {
    extension(path).is_some_and(|extension| extension.starts_with(char::is_alphanumeric))
}

fn extension(path: &str) -> Option<&str> {
    path.rsplit_once('.').map(|(_, extension)| extension).filter(|last| !last.contains('/'))
}

/// Whether `path` says where it starts from.
pub(super) fn is_anchored(path: &str) -> bool {
    ["/", "~/", "./", "../"].iter().any(|anchor| path.starts_with(anchor))
        || file_uri_path(path).is_some()
}

/// Whether `path` can only be meant as a file, so that its absence is worth a word.
pub(super) fn is_evident(path: &str, has_line: bool) -> bool {
    let known = extension(path).is_some_and(|extension| COMMON_EXTENSIONS.contains(&extension));
    let lettered = extension(path).is_some_and(|last| last.starts_with(char::is_alphabetic));
    let is_command = path.starts_with('/') && !path[1..].contains('/');
    let is_pattern = path.contains(['*', '<']);
    let has_folder = path.contains('/');
    !is_pattern
        && (known
            || (is_anchored(path) && !is_command)
            || (lettered && (has_line || has_folder) && !is_host(path)))
}

/// Whether `path` begins like `example.com:80` or `example.com/a.b`.
fn is_host(path: &str) -> bool {
    let first = path.split('/').next().unwrap_or(path);
    extension(first).is_some_and(|last| ["com", "org", "net", "io", "dev", "local"].contains(&last))
}

/// The still encoded path of a `file:` URI, or of an editor's `vscode://file/…`.
pub(super) fn file_uri_path(uri: &str) -> Option<&str> {
    const PREFIXES: [&str; 7] = [
        "file://localhost",
        "file://",
        "file:",
        "vscode://file",
        "vscode-insiders://file",
        "cursor://file",
        "windsurf://file",
    ];
    let path = PREFIXES.iter().find_map(|prefix| {
        uri.get(..prefix.len())?.eq_ignore_ascii_case(prefix).then(|| &uri[prefix.len()..])
    })?;
    path.starts_with('/').then_some(path)
}

/// The length of the URL whose `://` begins `rest`.
pub(super) fn url_length(rest: &str) -> usize {
    let ends = |c: char| {
        c.is_whitespace() || "\"`<>|".contains(c) || !(c.is_ascii() || c.is_alphanumeric())
    };
    rest.find(ends).unwrap_or(rest.len())
}

/// Whether a link's target leads somewhere other than a file. `cart.rs:4` has no scheme.
pub(super) fn is_web_target(target: &str) -> bool {
    let has_scheme = target.split_once(':').is_some_and(|(scheme, rest)| {
        let is_line = rest.trim_start_matches('L').starts_with(|c: char| c.is_ascii_digit());
        let is_word = scheme.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '+');
        is_word && (!is_line || ["tel", "sms"].contains(&scheme))
    });
    (has_scheme || target.starts_with("//") || target.starts_with("www."))
        && file_uri_path(target).is_none()
}

/// Whether `line` names the files of a diff.
pub(super) fn is_diff_header(line: &str) -> bool {
    ["diff --git ", "--- ", "+++ ", "Binary files "].iter().any(|start| line.starts_with(start))
}

/// Whether every bracket in `path` has its partner.
pub(super) fn is_balanced(path: &str) -> bool {
    let depth = path.bytes().try_fold(0usize, |depth, byte| match byte {
        b'(' | b'[' | b'{' => Some(depth + 1),
        b')' | b']' | b'}' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

/// Whether `rest` goes on with an extension or a further name.
pub(crate) fn continues_a_path(rest: &str) -> bool {
    rest.strip_prefix(['.', '/']).is_some_and(|rest| rest.starts_with(is_path_char))
}

/// The `usage` of `README.md#usage`, where `rest` follows `path`.
pub(super) fn anchor<'a>(path: &str, rest: &'a str) -> Option<&'a str> {
    const MAX_BYTES: usize = 200;
    let name = rest.strip_prefix('#').filter(|_| is_markdown(path))?;
    let name = &name[..name.floor_char_boundary(MAX_BYTES)];
    name.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c))
        .next()
        .filter(|it| !it.is_empty())
}

fn is_markdown(path: &str) -> bool {
    extension(path).is_some_and(|it| ["md", "markdown", "mdx"].contains(&&*it.to_ascii_lowercase()))
}
