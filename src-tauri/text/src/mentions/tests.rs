use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn look_up(path: &str) -> Entry {
    assert!(!path.starts_with(['/', '~']) && !path.starts_with("../") && !path.contains(':'));
    match path {
        "src/a.rs"
        | "src/../src/a.rs"
        | "my notes/the plan.md"
        | "app/(x)"
        | "a @b"
        | "说明.md" => Entry::File,
        "src" => Entry::Other,
        "link" => Entry::Outside,
        _ => Entry::Missing,
    }
}

fn accepted(text: &str) -> Rewritten {
    Rewritten { text: text.to_owned(), rejections: Vec::new() }
}

#[test]
fn files_and_what_is_no_mention_are_sent_as_typed() {
    for message in [
        "@src/a.rs",
        "(see @src/a.rs), @src/a.rs: and\n@src/a.rs?!",
        "@src/a.rs#L3-L9, @src/../src/a.rs @app/(x).",
        r#"@"my notes/the plan.md", please"#,
        "read @my notes/the plan.md, then stop",
        r#"@"a @b""#,
        "看 @说明.md，然后",
        "me@a.test (@x) @ noon, @, @",
        "`a @x` and ``b ` @y``",
        "```java\n@Override\n```\n~~~\n@open",
        "- a\n  ```\n  @x\n  ```\n\ntext\n\n    @indented",
    ] {
        assert_eq!(rewrite(message, look_up, None), accepted(message));
    }
}

#[test]
fn the_alias_loses_its_prefix() {
    let rewritten = rewrite(r#"@file:src/a.rs. @file:"a @b" `x @file:y`"#, look_up, None);
    assert_eq!(rewritten, accepted(r#"@src/a.rs. @"a @b" `x @file:y`"#));
}

#[test]
fn a_rejection_has_its_text_and_reason() {
    for (text, reason) in [
        ("@types/node", MentionFault::NotFound),
        ("@file:selection", MentionFault::NotFound),
        (r#"@"no such.md""#, MentionFault::NotFound),
        ("@src", MentionFault::NotAFile),
        ("@/etc/hosts", MentionFault::Absolute),
        ("@file:~/a", MentionFault::Absolute),
        ("@src/a.rs:12", MentionFault::Colon),
        (r"@C:\a.rs", MentionFault::Colon),
        ("@../a.rs", MentionFault::OutsideRoot),
        ("@./src//../../a.rs", MentionFault::OutsideRoot),
        ("@link", MentionFault::OutsideRoot),
        ("@selection", MentionFault::NoSelection),
    ] {
        let rewritten = rewrite(&format!("a ` {text}, and @file:src/a.rs"), look_up, None);
        let rejection = MentionRejection { text: text.into(), reason, message: reason.to_string() };
        assert_eq!(rewritten.rejections, [rejection]);
        assert_eq!(rewritten.text, format!("a ` {text}, and @src/a.rs"));
    }
}

#[test]
fn the_selection_becomes_a_reference() {
    for (path, start_line, end_line, sent) in [
        ("src/a.rs", 3, 9, "Fix @src/a.rs#L3-L9."),
        ("src/a.rs", 9, 3, "Fix @src/a.rs#L3-L9."),
        ("a @b", 4, 4, r##"Fix @"a @b"#L4."##),
    ] {
        let selection = Selection { path, start_line, end_line };
        assert_eq!(rewrite("Fix @selection.", look_up, Some(selection)), accepted(sent));
        assert_eq!(rewrite(sent, look_up, None), accepted(sent));
    }
}

#[test]
fn a_path_is_quoted_only_when_it_must_be() {
    let written = ["src/a.rs", "a b", "selection", "a!", "a#L1", "a\"b"].map(mention);
    assert_eq!(written.join(" "), r#"@src/a.rs @"a b" @"selection" @"a!" @"a#L1" @"a\"b""#);
}

#[test]
fn skills_are_words_outside_code() {
    let message = "$pdf, then $team:deploy-v2. Not a$b, $5, $ or `x $code`; $pdf";
    assert_eq!(skills(message), ["pdf", "team:deploy-v2"]);
}

#[test]
fn the_token_at_the_caret_says_what_to_suggest() {
    use CaretTrigger::*;
    for (before, trigger, text, query) in [
        ("/", Command, "/", ""),
        (" /prompts:re", Command, "/prompts:re", "prompts:re"),
        ("/review @", Mention, "@", ""),
        ("`a` 😀\n@src/é", Mention, "@src/é", "src/é"),
        ("@file:sr", Mention, "@file:sr", "sr"),
        (r#"@"a b" @"my no"#, Mention, r#"@"my no"#, "my no"),
        ("use $pd", Skill, "$pd", "pd"),
    ] {
        let token = CaretToken { trigger, text: text.into(), query: query.into() };
        assert_eq!(token_at_caret(before), Some(token));
    }
    for before in ["", "a /b", "/new ", "me@a", "@a ", r#"@"a b""#, "`a @b", "```\n@b", "a$b"] {
        assert_eq!(token_at_caret(before), None, "{before}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_written_mention_is_read_back(path in r##"[aé@"(][aé @"\\().,!#L1。]{0,10}"##, after in "[.,)]?( and)?") {
        let message = format!("See {}{after}", mention(&path));
        let only_path = |asked: &str| if asked == path { Entry::File } else { Entry::Missing };
        prop_assert_eq!(rewrite(&message, only_path, None), accepted(&message));
    }

    #[test]
    fn nothing_but_an_alias_changes(message in r#"(@|@|file:|src/a\.rs|\.\.|[ \n`"/é$。.]){0,20}"#) {
        let sent = rewrite(&message, look_up, None).text;
        prop_assert_eq!(sent.replace("file:", ""), message.replace("file:", ""));
        prop_assert!(token_at_caret(&message).is_none_or(|token| message.ends_with(&token.text)));
    }
}
