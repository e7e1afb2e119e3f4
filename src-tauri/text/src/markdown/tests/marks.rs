use super::render::text_content;
use super::stream::frames;
use crate::markdown::{heading, plain, portable, with_sources};

/// `⟦`, `¦` and `⟧` stand for the private characters.
fn marked(text: &str) -> String {
    text.replace('⟦', "\u{e200}").replace('¦', "\u{e202}").replace('⟧', "\u{e201}")
}

#[test]
fn no_part_of_a_mark_ever_shows() {
    for (source, shown) in [
        ("Done.⟦cite¦turn3news1⟧", "Done."),
        ("A⟦cite¦turn0search0¦turn0search1⟧⟦filecite¦turn0file0¦L1-L2⟧ b", "A b"),
        ("**Bold.**⟦navlist¦Some news¦turn0news0⟧ b", "Bold. b"),
        ("Cut⟦cite¦turn0se", "Cut"),
        ("Open⟦cite¦turn0search0 and on", "Open and on"),
        ("\u{e203}Stray\u{e204}⟧¦", "Stray"),
        (r#"In ⟦entity¦["city","Paris","a capital"]⟧."#, "In Paris."),
        ("See ⟦url¦the docs¦https://a.test⟧.", "See the docs."),
        (r#"⟦visualize¦{"path":"/a/b.html"}⟧"#, "Visualization b.html"),
    ] {
        let source = marked(source);
        for frame in frames(&source).iter().map(|html| text_content(html)) {
            assert!(shown.starts_with(frame.replace('*', "").trim_end()), "{frame:?}");
        }
        assert_eq!([plain(&source).trim(), &heading(&source)], [shown; 2]);
        assert_eq!(plain(&portable(&source)).trim(), shown);
        assert!(portable(&source).is_ascii());
    }
}

#[test]
fn a_known_source_becomes_a_link() {
    let address = |id: &str| match id {
        "a" => Some("https://www.a.test/x_(y)"),
        "b" => Some("http://b.test/?q=<1>"),
        "script" => Some("javascript:alert(1)"),
        _ => None,
    };
    let source = "Yes!⟦cite¦a¦gone¦b⟧ No ⟦cite¦gone⟧⟦cite¦script⟧ `⟦cite¦a⟧`";
    let linked = "Yes! ([a.test](<https://www.a.test/x_(y)>), [b.test](http://b.test/?q=%3C1%3E)) \
                  No ⟦cite¦gone⟧⟦cite¦script⟧ `⟦cite¦a⟧`";
    assert_eq!(with_sources(&marked(source), address), marked(linked));
}
