//! Sets the demo up: its project, and a session that opens on the model's guide.

use std::path::PathBuf;

use lectern_model::Result;
use lectern_tests::{Scratch, git, write};

use crate::{day, scenes};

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
    day::stage_turn(scratch, &project, "Show me around").await?;
    Ok(project)
}
