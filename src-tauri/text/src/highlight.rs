//! Syntax highlighting, line by line, as a few classes that the theme colours.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};
use ts_rs::TS;

use crate::html::push_span;

/// A line of more bytes than this is left plain: grammars are slow on minified code.
pub const MAX_LINE_LENGTH: usize = 1000;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

macro_rules! colours {
    ($($name:ident = $class:literal,)*) => {
        /// What a piece of code is. In JSON it is the class that the theme colours it by.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
        pub enum Colour {
            $(#[serde(rename = $class)] $name,)*
            /// From a later release.
            #[serde(other)]
            #[serde(rename = "t-unknown")]
            Unknown,
        }

        impl Colour {
            fn class(self) -> &'static str {
                match self {
                    $(Self::$name => $class,)*
                    Self::Unknown => "t-unknown",
                }
            }
        }
    };
}

colours! {
    Comment = "t-comment",
    Inserted = "t-inserted",
    Deleted = "t-deleted",
    Heading = "t-heading",
    String = "t-string",
    Number = "t-number",
    Constant = "t-constant",
    Keyword = "t-keyword",
    Punct = "t-punct",
    Function = "t-function",
    Tag = "t-tag",
    Property = "t-property",
    Type = "t-type",
}

/// The first prefix that fits a scope gives its class.
static CLASSES: LazyLock<Vec<(Scope, Colour)>> = LazyLock::new(|| {
    [
        (Colour::Comment, "comment punctuation.definition.comment"),
        (Colour::Inserted, "markup.inserted punctuation.definition.inserted"),
        (Colour::Deleted, "markup.deleted punctuation.definition.deleted"),
        (Colour::Heading, "markup.heading punctuation.definition.heading entity.name.section"),
        (Colour::Heading, "meta.diff.header meta.diff.range entity.name.table"),
        (Colour::String, "string punctuation.definition.string markup.raw.inline"),
        (Colour::Number, "constant.numeric"),
        (Colour::Constant, "constant support.constant variable.language entity.name.constant"),
        (Colour::Keyword, "keyword.operator.word keyword.operator.new keyword.operator.expression"),
        (Colour::Punct, "punctuation keyword.operator"),
        (Colour::Keyword, "keyword storage"),
        (Colour::Function, "entity.name.function support.function support.macro variable.function"),
        (Colour::Tag, "entity.name.tag"),
        (Colour::Property, "entity.other.attribute-name support.type.property-name"),
        (Colour::Property, "variable.other.member variable.other.property"),
        (Colour::Type, "entity.name entity.other.inherited-class support.type support.class"),
    ]
    .into_iter()
    .flat_map(|(class, prefixes)| prefixes.split(' ').map(move |prefix| (scope(prefix), class)))
    .collect()
});

/// Grammars call a key in JSON or YAML a string, but it reads better apart from its value.
static KEY: LazyLock<Scope> = LazyLock::new(|| scope("meta.mapping.key"));

/// Highlights one file or code block. Give it the lines in order; clone it to keep a place.
#[derive(Clone, Default)]
pub struct Highlighter {
    /// `None` leaves everything plain.
    state: Option<State>,
}

#[derive(Clone)]
struct State {
    parser: ParseState,
    scopes: ScopeStack,
}

// SAFETY: `ParseState` lacks `Send` only for the raw pointers in Oniguruma's match regions. A region
// owns its heap buffers alone (a clone copies them) and is tied to no thread.
#[allow(unsafe_code)]
unsafe impl Send for State {}

impl Highlighter {
    /// For a code fence's language: a name or an extension, in any case. Plain when unknown.
    pub fn for_language(language: &str) -> Self {
        let language = language.to_ascii_lowercase();
        let token = match language.as_str() {
            "" | "text" | "plain" | "plaintext" => return Self::default(),
            "shell" | "console" => "sh",
            "jsx" => "tsx",
            "mjs" | "cjs" | "node" => "js",
            "jsonc" | "json5" | "jsonl" => "json",
            "golang" => "go",
            "csharp" => "cs",
            "objc" => "m",
            "docker" => "dockerfile",
            other => other,
        };
        Self::new(SYNTAXES.find_syntax_by_token(token))
    }

    /// By the file's whole name (`Makefile`), then by its extension. The file is not read.
    pub fn for_path(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match SYNTAXES.find_syntax_by_extension(&name) {
            None => Self::for_language(&path.extension().unwrap_or_default().to_string_lossy()),
            known => Self::new(known),
        }
    }

    fn new(syntax: Option<&SyntaxReference>) -> Self {
        let start = |syntax| State { parser: ParseState::new(syntax), scopes: ScopeStack::new() };
        Self { state: syntax.map(start) }
    }

    /// The next line as self-contained HTML. A line end is optional, and kept when given.
    pub(crate) fn line(&mut self, line: &str) -> String {
        let mut html = String::new();
        for (range, class) in self.tokens(line) {
            push_span(&mut html, class.map(Colour::class), &line[range]);
        }
        html
    }

    /// The next line as byte ranges that tile it, each with its class. Neighbours differ in class.
    pub fn tokens(&mut self, line: &str) -> Vec<(Range<usize>, Option<Colour>)> {
        let mut tokens = Tokens::new();
        let content = line.trim_end_matches(['\r', '\n']);
        if content.len() <= MAX_LINE_LENGTH
            && let Some(state) = &mut self.state
            && state.read(content, &mut tokens).is_none()
        {
            self.state = None;
        }
        extend(&mut tokens, line.len(), None);
        tokens
    }
}

type Tokens = Vec<(Range<usize>, Option<Colour>)>;

impl State {
    /// `None` when the grammar has lost its way, and would only give wrong colours from here on.
    fn read(&mut self, content: &str, tokens: &mut Tokens) -> Option<()> {
        for (at, change) in self.parser.parse_line(&format!("{content}\n"), &SYNTAXES).ok()? {
            extend(tokens, at.min(content.len()), self.class());
            self.scopes.apply(&change).ok()?;
        }
        extend(tokens, content.len(), self.class());
        Some(())
    }

    /// The class of the innermost scope that has one.
    fn class(&self) -> Option<Colour> {
        let scopes = self.scopes.as_slice();
        let class = scopes.iter().rev().find_map(|&scope| {
            CLASSES.iter().find(|(prefix, _)| prefix.is_prefix_of(scope)).map(|&(_, class)| class)
        })?;
        let is_key = class == Colour::String && scopes.iter().any(|&scope| KEY.is_prefix_of(scope));
        Some(if is_key { Colour::Property } else { class })
    }
}

/// Covers the line up to `end` with `class`.
fn extend(tokens: &mut Tokens, end: usize, class: Option<Colour>) {
    let start = tokens.last().map_or(0, |(range, _)| range.end);
    match tokens.last_mut() {
        _ if end <= start => {}
        Some((range, last)) if *last == class => range.end = end,
        _ => tokens.push((start..end, class)),
    }
}

fn scope(name: &str) -> Scope {
    Scope::new(name).expect("our scope names are short and well formed")
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    fn marked(mut highlighter: Highlighter, code: &str) -> String {
        let mut out = String::new();
        for line in code.split_inclusive('\n') {
            for (range, class) in highlighter.tokens(line) {
                match class {
                    Some(class) => out += &format!("‹{} {}›", &class.class()[2..], &line[range]),
                    None => out += &line[range],
                }
            }
        }
        out
    }

    #[test]
    fn scopes_become_classes_and_carry_across_lines() {
        let samples = [
            ("Rust", "/* é\nb */ fn go() -> Option<u8> { \"x\"; 1 }\n"),
            ("json", "{\"key\": \"value\", \"on\": true}\n"),
            ("diff", "@@ -1 +1 @@\n-old\n+new\n"),
            ("html", "<a id=\"x\">\n"),
            ("no-such-language", "fn go() {}\n"),
        ];
        let all = samples.map(|(language, code)| marked(Highlighter::for_language(language), code));
        expect![[r#"
            ‹comment /* é›
            ‹comment b */› ‹keyword fn› ‹function go›‹punct ()› ‹punct ->› ‹type Option›‹punct <›‹keyword u8›‹punct >› ‹punct {› ‹string "x"›‹punct ;› ‹number 1› ‹punct }›
            ‹punct {›‹property "key"›‹punct :› ‹string "value"›‹punct ,› ‹property "on"›‹punct :› ‹constant true›‹punct }›
            ‹punct @@›‹heading  -1 +1 ›‹punct @@›
            ‹deleted -old›
            ‹inserted +new›
            ‹punct <›‹tag a› ‹property id›‹punct =›‹string "x"›‹punct >›
            fn go() {}
        "#]].assert_eq(&all.concat());
    }

    #[test]
    fn paths_choose_a_grammar() {
        for (path, known) in [
            ("src/a.RS", true),
            ("x/Makefile", true),
            ("Dockerfile", true),
            ("a.toml", true),
            ("a.svelte", true),
            ("a.mjs", true),
            ("a.unknown", false),
            ("", false),
        ] {
            assert_eq!(Highlighter::for_path(Path::new(path)).state.is_some(), known, "{path}");
        }
    }

    #[test]
    fn html_is_escaped_on_any_thread() {
        let mut rust = Highlighter::for_language("rs");
        rust.line("r#\"");
        let html = std::thread::spawn(move || rust.line("<b>\r\n")).join().unwrap();
        assert_eq!(html, "<span class=\"t-string\">&lt;b&gt;</span>\r\n");
    }

    #[test]
    fn a_long_line_is_plain_and_the_next_is_not() {
        let mut rust = Highlighter::for_language("rust");
        let long = "1".repeat(MAX_LINE_LENGTH + 1);
        assert_eq!(rust.tokens(&long), [(0..long.len(), None)]);
        assert_eq!(rust.tokens("1"), [(0..1, Some(Colour::Number))]);
    }
}
