//! Sets the demo up: its project, and a session that opens on the model's guide.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use lectern_config::Home;
use lectern_model::Result;
use lectern_tests::{Scratch, eventually, git, open_workbench, write};
use serde_json::{Value, json};

use crate::scenes;

const PROJECT: [(&str, &str); 3] = [
    ("README.md", include_str!("project/README.md")),
    ("src/basket.mjs", include_str!("project/src/basket.mjs")),
    ("test/basket.test.mjs", include_str!("project/test/basket.test.mjs")),
];

/// Gives the project's folder.
pub async fn prepare(scratch: &Scratch) -> Result<PathBuf> {
    scenes::load(scratch);
    let project = scratch.repository("basket");
    PROJECT.iter().for_each(|(path, content)| write(project.join(path), content));
    git(&project, &["add", "."]);
    git(&project, &["commit", "--amend", "--message=Add the basket"]);
    greet(scratch, &project).await?;
    Ok(project)
}

/// Has the first turn before there is a window.
async fn greet(scratch: &Scratch, project: &Path) -> Result<()> {
    let home = Home::within(&scratch.lectern_home());
    let lectern = open_workbench(home, scratch.env()).await;
    let updates = Arc::new(Mutex::new(Vec::new()));
    let inbox = updates.clone();
    let keep = move |frame: lectern_workbench::Frame| {
        inbox.lock().unwrap().extend(frame.updates.iter().map(|update| json!(update)));
    };
    lectern.attach(keep).await?;
    let session = lectern.open_folder(project.to_owned()).await?;
    lectern.call("send", json!({"session": session, "text": "Show me around"})).await?;
    let has_worked = |update: &Value| {
        let session = &update["sessions"][0];
        session["activity"] == "idle" && session["workedMs"].is_number()
    };
    eventually("the demo's first turn", async || {
        lectern.call("acknowledge", json!({})).await.is_ok()
            && updates.lock().unwrap().iter().any(has_worked)
    })
    .await;
    lectern.quit().await
}
