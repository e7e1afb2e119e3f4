use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn run(file: &str, arguments: &str) -> Result<String, MissingNames> {
    let message = format!("/prompts:p {arguments}");
    Template::parse(file).expand(Invocation::parse(&message).unwrap().arguments)
}

#[test]
fn arguments_arrive_as_they_were_meant() {
    for (file, arguments, sent) in [
        ("Compare $1 with $2.", r#""old cart" new"#, "Compare old cart with new."),
        ("Find $ARGUMENTS", r#""a b" c"#, "Find a b c"),
        ("[$1][$2]", "x", "[x][]"),
        ("[$1][$2][$3]", r#"'' a\ b "say \"hi\"""#, r#"[][a b][say "hi"]"#),
        ("$10 $0 $x $", "a", "a0 $0 $x $"),
        (
            "Review $FILE for $FOCUS",
            r#"FILE=src/a.rs FOCUS="error paths""#,
            "Review src/a.rs for error paths",
        ),
        ("$APP: $ARGUMENTS", "APP=web tidy up", "web: tidy up"),
        ("[$A][$B]", "A=1 A=x=y B=", "[x=y][]"),
        ("$1|$2|$ARGUMENTS", "DEBUG=1 1=x", "DEBUG=1|1=x|DEBUG=1 1=x"),
        ("Print $$PATH for $APP, budget $$5", "APP=web", "Print $PATH for web, budget $5"),
        ("$$$1", "5", "$5"),
        ("$1 then $2", "'$2' tea", "$2 then tea"),
        ("Tidy the code.", "skip the tests", "Tidy the code.\n\nskip the tests"),
        ("Read $FILE\n", r#"mind FILE=a "the gap""#, "Read a\n\nmind \"the gap\""),
        ("Ship $1", "prod but slowly", "Ship prod\n\nbut slowly"),
        ("$ARGUMENTS", "why isn't it cached", "why isn't it cached"),
        ("$ARGUMENTS", r#"it's slow, isn't "it""#, r#"it's slow, isn't "it""#),
        ("$ARGUMENTS", r#"a 3" disk "or so"#, r#"a 3" disk "or so"#),
        ("$ARGUMENTS", r"match \d+ in C:\tmp\", r"match \d+ in C:\tmp\"),
        ("$A: $ARGUMENTS", r#"A="x y" isn't it"#, "x y: isn't it"),
        ("Fix $1 in $2", "#123 api", "Fix #123 in api"),
        ("Explain:\n$ARGUMENTS", "Error: \"x\"\n  at f", "Explain:\nError: \"x\"\n  at f"),
        ("$A $B: $ARGUMENTS", "A=1\nB=2\nlog\n A=3", "1 2: log\n A=3"),
        (
            "\u{feff}---\r\ndescription: Ship it\r\nargument-hint: [env] [tag]\r\n---\r\nShip $1\r\n",
            "prod",
            "Ship prod",
        ),
    ] {
        assert_eq!(run(file, arguments).as_deref(), Ok(sent), "{file} with {arguments}");
    }
}

#[test]
fn missing_names_are_each_named_once() {
    assert_eq!(run("Print $$PATH for $APP", ""), Err(MissingNames(vec!["APP".into()])));
    let error = run("$B $A $B $C", "C=1 a=2").unwrap_err();
    assert_eq!(
        error.to_string(),
        "This prompt needs B=… and A=… after its name. \
         To send $B as it is, write $$B in the prompt's file."
    );
}

#[test]
fn front_matter_is_read_and_never_sent() {
    for (file, description, hint, body) in [
        (
            "--- \nDescription : 'a: b'\nargument_hint: \"$X\"\n---\nc\n---\n",
            "a: b",
            "$X",
            "c\n---\n",
        ),
        ("\u{feff}---\r\n# description: no\r\nargument-hint: [a] [b]\r\n---", "", "[a] [b]", ""),
        ("---\rargument-hint: [a]\r---\r", "", "[a]", ""),
        ("---\n---\nbody", "", "", "body"),
        ("---\ndescription: never closed", "", "", "---\ndescription: never closed"),
        ("a\n---\ndescription: b\n---\n", "", "", "a\n---\ndescription: b\n---\n"),
    ] {
        let given = |value: &str| (!value.is_empty()).then(|| value.to_owned());
        let expected = Template {
            description: given(description),
            argument_hint: given(hint),
            body: body.into(),
        };
        assert_eq!(Template::parse(file), expected);
    }
}

#[test]
fn only_the_prefix_runs_a_prompt() {
    let invocation = Invocation { name: "é-1", arguments: "a\n b" };
    assert_eq!(Invocation::parse(" /prompts:é-1\na\n b\n"), Some(invocation));
    for message in ["/review", "/prompts", "see /prompts:p", "/usr/bin/env is missing"] {
        assert_eq!(Invocation::parse(message), None);
    }
}

#[test]
fn markdown_files_name_prompts() {
    let names = ["a.md", "a.b.MD", "a.txt", ".md", "md"].map(prompt_name);
    assert_eq!(names, [Some("a"), Some("a.b"), None, None, None]);
}

#[test]
fn built_in_prompts_are_described_and_pass_on_what_is_typed() {
    for (name, file) in BUILT_IN {
        let template = Template::parse(file);
        assert!(template.description.is_some() && template.argument_hint.is_some(), "{name}");
        assert_eq!(template.expand("").is_err(), name == "review");
        let sent = template.expand("FILE=src/a.rs mind the gap").unwrap();
        assert!(sent.contains("src/a.rs") && sent.contains("mind the gap"), "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn quoted_values_arrive_unchanged(values in prop::array::uniform3(r#"[aé $1#'"\\\n]{0,8}"#)) {
        let [a, b, c] = &values;
        let quote = |value: &str| value.replace('\\', r"\\").replace('"', r#"\""#);
        let typed = format!(r#""{}" NAME="{}" "{}""#, quote(a), quote(b), quote(c));
        prop_assert_eq!(run("<$1|$NAME|$2>", &typed), Ok(format!("<{a}|{b}|{c}>")));
    }

    #[test]
    fn any_file_reads_the_same_however_it_was_saved(
        file in r#"(---|---|\n|\n|description:|argument-hint:|\$[$0-9A]?|\$ARGUMENTS|[ \t:"'é]){0,16}"#,
        arguments in r#"(A=|[ \n\\"'=$1é]){0,12}"#,
    ) {
        let saved = format!("\u{feff}{}", file.replace('\n', "\r\n"));
        prop_assert_eq!(Template::parse(&saved), Template::parse(&file));
        if let Err(MissingNames(names)) = run(&saved, &arguments) {
            prop_assert!(names.iter().all(|name| file.contains(&["$", name].concat())));
        }
    }

    #[test]
    fn several_lines_arrive_as_typed(typed in r#"a[aAé =$1#'"\\\t\n]{0,20}\n[aé '"\\]{0,20}z"#) {
        prop_assert_eq!(run("$ARGUMENTS", &typed), Ok(typed.clone()));
        prop_assert_eq!(run("Do:", &typed), Ok(format!("Do:\n\n{typed}")));
    }
}
