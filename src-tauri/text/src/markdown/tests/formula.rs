use regex::Regex;

use crate::markdown::{Stream, render};

/// The TeX of each formula, after a `D` if it is displayed.
fn formulas(source: &str) -> Vec<String> {
    let formula = Regex::new(r#"class="formula( display)?" data-tex="([^"]*)""#).unwrap();
    let html = render(source).concat();
    let found = formula.captures_iter(&html);
    found.map(|it| format!("{}{}", it.get(1).map_or("", |_| "D "), &it[2])).collect()
}

#[test]
fn tex_is_kept_from_the_markdown_parser() {
    for (source, expected) in [
        ("So $a*b$ and **$c*d_1$**, for $5.", &["a*b", "c*d_1"][..]),
        (r"Let \(x \in \{1\}\) cost $\$3$。", &[r"x \in \{1\}", r"\$3"]),
        ("Then\n\\[\na\n=\nb \\\\[2pt]\n- c\n\\]\nholds.", &["D a\n=\nb \\\\[2pt]\n- c"]),
        ("$$x$$\n\nand $$ y^2 $$ too", &["D x", "D y^2"]),
        ("> $$\n> a<b\n> $$", &["D a&lt;b"]),
        ("1. So:\n   $$\n   a\n   $$\n2. $b$", &["D a", "b"]),
        ("| $|x|$ | b |\n|-|-|\n| $1$ | 2 |", &["|x|", "1"]),
    ] {
        assert_eq!(formulas(source), expected, "{source}");
    }
    let html = r#"<p data-tail><span class="run">a <span class="formula" data-tex="b">$b$</span> c</span></p>"#;
    assert_eq!(render("a $b$ c"), [html]);
}

#[test]
fn prices_variables_paths_and_code_are_no_formulas() {
    for source in [
        "from $5 to $9, or $5-$9, or US$5 and 9$",
        "$HOME and $PATH, $HOME/$USER, ${A}${B}, $(pwd)/$(date), PATH=$A:$B",
        r#"$? and "$@", then $$ or $$"#,
        r"routes/$id/$.tsx, $lang.$id.tsx, Outer$Inner$1.class, app/\(auth\)/\[my_id\]/a.ts",
        r"see \[1\], and \$x\$",
        "`$x$`, [a](b-$c$.md) and $1 for `a$`",
        "```\n$x$\n\\[\ny\n\\]\n```",
        "$$\na\n\nb\n$$",
    ] {
        assert_eq!(formulas(source), [""; 0], "{source}");
    }
}

#[test]
fn a_formula_joins_the_blocks_that_its_lines_seemed_to_be() {
    let source = "$$\na\n=\nb\n=\nc\n- d\n# e\n$$\n\nEnd";
    let mut stream = Stream::default();
    source.split_inclusive('\n').for_each(|line| drop(stream.push(line)));
    stream.finish();
    assert_eq!(stream.chunks(), render(source));
    assert_eq!(stream.chunks().len(), 2);
}
