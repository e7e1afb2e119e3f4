use super::render::{inline, text_content};
use super::stream::frames;
use crate::markdown::{plain, portable, render};

const COMMENT: &str = r#"::code-comment{title="Leak" body="Never closed." file="a.rs" start=4}"#;

#[test]
fn a_comment_is_a_card_with_a_link() {
    let card = r#"<span class="directive" role="note"><strong>Leak</strong> <span data-target="a.rs:4">a.rs:4</span><br>Never closed.</span>"#;
    assert_eq!(inline(COMMENT), card);
    assert_eq!(inline(&format!("Found:\n{COMMENT}\nDone.")), format!("Found:<br>{card}<br>Done."));
    for around in ["- @", "> @", "<details>\n@\n</details>", "a|b\n-|-\n@|c"] {
        assert!(render(&around.replace('@', COMMENT))[0].contains(card), "{around}");
    }
    assert_eq!(plain(COMMENT), "Leak a.rs:4\nNever closed.\n");
}

#[test]
fn each_directive_says_what_it_holds_and_never_shows_raw() {
    for (source, said) in [
        (
            r#"::code-comment{title="Free *p" body="1. Say \"x}\" | `a`" file="/my app/a.c" start=4 end=6 priority=P1}"#,
            r#"**\[P1\] Free \*p** [a.c:4-6](</my app/a.c:4-6>): 1. Say "x}" | `a`"#,
        ),
        (
            r#":::code-comment{title='[P2] It's off', body="Use "b" here" priority=2}"#,
            r#"**\[P2\] It's off**: Use "b" here"#,
        ),
        (
            "::code-comment{body=\"a ` b\"}\n::code-comment{body=\"`c`\"}",
            "**Comment**: a ` b\n**Comment**: `c`",
        ),
        (r#"::code-comment{title="Cut" file="a.rs" body="Never cl"#, "**Cut**: Never cl"),
        (
            r#"Done. ::git-stage{cwd="C:\a\"} ::git-push{cwd="/a" branch="fix/{b}"}"#,
            "Done. **Staged changes** **Pushed** `fix/{b}`",
        ),
        (
            r#"::git-create-pr{url="https://a.test/1" isDraft=true}"#,
            "**Opened a draft pull request** [https://a.test/1](https://a.test/1)",
        ),
        (r#"::git-create-pr{url="javascript:alert(1)"}"#, "**Opened a pull request**"),
        (r#"::inbox-item{title="Ready" summary="Review it"}"#, "**Ready**: Review it"),
        ("::archive-thread{}", "**Suggested archiving this session**"),
        (r#"- :codex-followup[Test a[0]]{prompt="Add one"}"#, r"- **Test a\[0\]**: Add one"),
        ("In :codex-file-citation{path=src/a.rs line=3}.", "In [a.rs:3](src/a.rs:3)."),
        (":::writing{subject=\"Hi\"}\nDear all\n:::", "**Hi**\nDear all\n"),
        ("::new-thing{size=3}", "**New thing**: size: 3"),
    ] {
        assert_eq!(portable(source), said);
        for frame in frames(source).iter().map(|html| text_content(html)) {
            assert!(!["::", ":c", "="].iter().any(|raw| frame.contains(raw)), "{frame:?}");
        }
    }
}

#[test]
fn code_and_what_only_looks_like_a_directive_stay_as_written() {
    for source in [
        &format!("`{COMMENT}`"),
        &format!("`see {COMMENT}`"),
        &format!("```\n{COMMENT}\n```"),
        "Write ::code-comment{...} or `a ::git-push{` for that.",
        "std::vector{a=1}, a ::b{c=1} and :hover{d=1}",
        "::before{content: none}",
        ":::",
    ] {
        assert_eq!(portable(source), source);
        assert!(!render(source).concat().contains("directive"), "{source}");
    }
}
