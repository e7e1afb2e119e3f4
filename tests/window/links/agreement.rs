//! The window links what `lectern links` finds, and nothing else.

use std::io::{Seek, Write};

use serde_json::Value;

use super::*;

const CASES: &str = include_str!("../../../src-tauri/files/tests/links/cases.jsonl");
const FILES: &str = include_str!("../../../src-tauri/files/tests/links/files.txt");
const MARKDOWN: &str = include_str!("../../../src-tauri/files/tests/links/markdown.txt");

/// Focuses each link in the text of the last `kind` of block, and gives what its tooltip says.
const READ_TOOLTIPS: &str = "
    const block = [...document.querySelectorAll(`[data-block=${kind}]`)].at(-1);
    const said = [];
    for (const link of block.querySelectorAll('.markup [data-file-link]')) {
        link.blur();
        link.focus();
        const find = (selector) => [...document.querySelectorAll(`[data-link-tooltip] ${selector}`)];
        do await new Promise(requestAnimationFrame);
        while (find('p')[0]?.innerText.includes('Resolving'));
        const lines = find(find('[role=option]').length ? '[role=option]' : 'p');
        said.push(lines.map((line) => line.textContent.replace('Copy path', '').trim()).join(' '));
    }
    document.querySelector('textarea').focus();
    return said;";

/// What each tooltip should say, going by the command line.
fn printed(scratch: &Scratch, root: &Path, cwd: &str, text: &str, markdown: bool) -> Vec<String> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(text.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let mut links = scratch.cli(&["links", "--json", "--cwd", &format!("./{cwd}")]);
    links.args(markdown.then_some("--markdown")).current_dir(root).stdin(input);
    let output = links.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let describe = |line: &str| {
        let record: Value = serde_json::from_str(line).unwrap();
        let Some(matches) = record["matches"].as_array() else {
            return record["error"]["message"].as_str().unwrap().to_owned();
        };
        let path = if matches.len() == 1 { "absolutePath" } else { "relativePath" };
        let place = |found: &Value| {
            let parts = [(':', "line"), (':', "column"), ('-', "endLine")].into_iter();
            let parts =
                parts.filter_map(|(mark, key)| Some(format!("{mark}{}", found[key].as_u64()?)));
            found[path].as_str().unwrap().to_owned() + &String::from_iter(parts)
        };
        Vec::from_iter(matches.iter().map(place)).join(" ")
    };
    String::from_utf8(output.stdout).unwrap().lines().map(describe).collect()
}

async fn expect_tooltips(window: &Window<'_>, name: &str, kind: &str, expected: &[String]) {
    let agrees = async || {
        let said = window.script(&format!("const kind = '{kind}'; {READ_TOOLTIPS}")).await;
        (said == Value::from(expected)).then_some(()).ok_or(said)
    };
    window.wait(&format!("{name}: {expected:?}"), agrees).await;
}

fn lay_out(root: &Path, case: &Value) {
    for entry in root.read_dir().unwrap().map(Result::unwrap) {
        let path = entry.path();
        std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path)).unwrap();
    }
    let pairs = |key: &str| case[key].as_object().into_iter().flatten();
    let files = case["files"].as_array().unwrap();
    files.iter().for_each(|name| write(root.join(name.as_str().unwrap()), numbered("line", 100)));
    pairs("contents").for_each(|(name, text)| write(root.join(name), text.as_str().unwrap()));
    for (name, target) in pairs("symlinks") {
        std::os::unix::fs::symlink(target.as_str().unwrap(), root.join(name)).unwrap();
    }
}

#[tokio::test]
async fn each_kind_of_reference_leads_to_the_same_place() {
    let scratch = Scratch::new();
    // In the home folder, as the cases with `~/` and `../` suppose.
    let root = scratch.root().join("home/ws");
    write(root.join("README.md"), "");
    let window = Window::open(&scratch, &[&root]).await;
    for (number, line) in CASES.lines().enumerate() {
        let case: Value = serde_json::from_str(line).unwrap();
        lay_out(&root, &case);
        // A last link, which shows that the text has been scanned even where it has no other.
        write(root.join("end.txt"), "");
        let text = format!("{}\n\n{{root}}/end.txt", case["text"].as_str().unwrap());
        let text = text.replace("{root}", root.to_str().unwrap());
        let (cwd, markdown) = (case["cwd"].as_str().unwrap_or("."), case["markdown"] == true);
        let expected = printed(&scratch, &root, cwd, &text, markdown);
        assert_eq!(expected.len(), case["links"].as_array().unwrap().len() + 1, "{expected:?}");

        let (message, end) = (format!("case {number}."), format!("Ended {number}"));
        let steps = match markdown {
            true => vec![say(format!("{text}\n\n{end}"))],
            false => {
                let quoted = text.replace('\'', r"'\''");
                let arguments = serde_json::json!({
                    "cmd": format!("printf '%s\\n' '{quoted}'"),
                    "workdir": root.join(cwd),
                });
                vec![call("exec_command", arguments), say(&end)]
            }
        };
        scratch.model.on(&message, steps);
        window.send(&message).await;
        window.wait_for(("[data-block=assistant][data-state=done]", &*end)).await;
        window.wait_until_gone(button("Stop")).await;
        if !markdown {
            let last = "[...document.querySelectorAll('[data-block=command] .heading')].at(-1)";
            window.wait_until(last).await;
            window.script(&format!("{last}.click()")).await;
        }
        let kind = if markdown { "assistant" } else { "command" };
        expect_tooltips(&window, case["name"].as_str().unwrap(), kind, &expected).await;
    }
}

#[tokio::test]
async fn markdown_is_read_the_same_way() {
    let scratch = Scratch::new();
    let root = project(&scratch, &Vec::from_iter(FILES.lines()));
    let rows = MARKDOWN.lines().filter_map(|row| Some(row.split_once(" ⇒")?.0));
    let text = Vec::from_iter(rows).join("\n\n").replace('⏎', "\n");
    let text = text.replace("{root}", root.to_str().unwrap());
    let window = answered(&scratch, &root, &text).await;
    window.resize(1400, 1200).await;
    let expected = printed(&scratch, &root, ".", &text, true);
    assert!(expected.len() > 30, "{expected:?}");
    expect_tooltips(&window, "the answer", "assistant", &expected).await;
    window.wait_for((LINK, "pkg/__init__.py:3")).await;
}
