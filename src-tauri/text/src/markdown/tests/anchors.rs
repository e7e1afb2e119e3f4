use crate::markdown::Anchors;

#[test]
fn anchors_are_named_as_github_names_them() {
    let anchors = Anchors::of(
        "# What's `new` in v1.2?\n```\n# Usage\n```\n## Usage\n## Usage\n\nFAQ & [more](x)\n---\n\
         ## 🚀 Launch\n## Größe {#size}\n\n<a name=\"old_name\"></a>\n\n> ## شروع سریع",
    );
    for (anchor, line) in [
        ("whats-new-in-v12", Some(1)),
        ("usage", Some(5)),
        ("user-content-Usage", Some(5)),
        ("usage-1", Some(6)),
        ("usage-2", None),
        ("faq--more", Some(8)),
        ("-launch", Some(10)),
        ("launch", Some(10)),
        ("size", Some(11)),
        ("old_name", Some(13)),
        ("شروع-سریع", Some(15)),
    ] {
        assert_eq!(anchors.line(anchor), line, "{anchor}");
    }
}
