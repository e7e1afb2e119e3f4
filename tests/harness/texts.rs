//! Markdown of any length, the same on every run.

/// Headings, prose, lists, highlighted code and tables, to about this many bytes.
pub fn mixed(bytes: usize) -> String {
    repeat(bytes, section)
}

/// One fence of Rust.
pub fn fence(bytes: usize) -> String {
    format!("```rust\n{}```", repeat(bytes, function))
}

/// One paragraph, with no line break.
pub fn paragraph(bytes: usize) -> String {
    repeat(bytes, sentence)
}

/// One part of a mixed answer.
pub fn section(n: usize) -> String {
    let (prose, code) = ([n, n + 1, n + 2].map(sentence).concat(), function(n));
    format!(
        "## Step {n}\n\n{prose}\n\n\
         - Read the *basket* in `src/basket_{n}.rs:12`\n- Add the delivery\n- Round once, at the end\n\n\
         ```rust\n{code}```\n\n\
         | Case | Before | After |\n|---|---|---|\n| empty | {n} | 0 |\n| full | 41 | 42 |\n\n"
    )
}

fn sentence(n: usize) -> String {
    format!(
        "The total of order {n} is **off by one**, because `round` runs before the tax is added. "
    )
}

fn function(n: usize) -> String {
    format!(
        "/// The price of order {n}.\nfn total_{n}(items: &[Item]) -> u32 {{\n    \
         let sum: u32 = items.iter().map(|item| item.price).sum();\n    \
         println!(\"total: {{sum}}\");\n    sum + {n}\n}}\n"
    )
}

fn repeat(bytes: usize, part: fn(usize) -> String) -> String {
    let (mut text, mut parts) = (String::new(), (1..).map(part));
    while text.len() < bytes {
        text.extend(parts.next());
    }
    text
}
