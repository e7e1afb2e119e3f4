//! File links, their tooltip, the preview and editors.

mod agreement;
mod finding;
mod following;
mod opening;
mod preview;
mod tooltip;

use std::path::{Path, PathBuf};

use lectern_tests::*;

const LINK: &str = "[data-file-link]";
const TOOLTIP: &str = "[data-link-tooltip]";
const PREVIEW: &str = "[aria-label='File preview']";
const MARKED: &str = "[aria-label='File preview'] [aria-current]";

/// A workspace whose files each hold the lines `NAME 1` to `NAME 300`.
fn project(scratch: &Scratch, files: &[&str]) -> PathBuf {
    let folder = scratch.workspace("app");
    files.iter().for_each(|name| write(folder.join(name), numbered(name, 300)));
    folder
}

fn numbered(word: &str, count: u32) -> String {
    (1..=count).map(|line| format!("{word} {line}\n")).collect()
}

/// A window in which the agent has just said `answer`.
async fn answered<'a>(scratch: &'a Scratch, folder: &Path, answer: &str) -> Window<'a> {
    scratch.model.on("show me", [say(answer)]);
    let window = Window::open(scratch, &[folder]).await;
    window.send("show me").await;
    window.wait_for("[data-block=assistant][data-state=done]").await;
    window.wait_until_gone(button("Stop")).await;
    window
}

/// Waits until the preview marks exactly these lines, and has the first in view.
async fn wait_for_marked(window: &Window<'_>, lines: &[&str]) {
    let marked = async || {
        let texts = window.texts(MARKED).await;
        let is_right = texts.iter().map(|text| text.trim()).eq(lines.iter().copied());
        is_right.then_some(()).ok_or(format!("{texts:?}"))
    };
    window.wait(&format!("{lines:?} to be marked"), marked).await;
    let in_view = format!(
        "((line, box = line.getBoundingClientRect()) =>
            line.contains(document.elementFromPoint(box.x + 60, box.y + 9)))
            (document.querySelector({MARKED:?}))"
    );
    window.wait_until(&in_view).await;
}
