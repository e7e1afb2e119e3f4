//! The files that a session's set-up comes from. Many lie outside its root.

use std::path::Path;

use lectern_config::blocking;
use lectern_files::editor::LocatedFile;
use lectern_model::{Code, Result, SessionId};

use super::{Subject, subject};
use crate::hub::Engine;

pub async fn locate_setup_file(
    engine: &Engine,
    session: SessionId,
    path: String,
) -> Result<LocatedFile> {
    if !is_listed(&subject(engine, session).await?, &path).await {
        return Err(Code::NotFound.because("Codex no longer lists that file. Open the tab again."));
    }
    blocking(move || {
        let real = Path::new(&path).canonicalize();
        let real = real.map_err(|error| Code::NotFound.because(format!("{path}: {error}.")))?;
        let root = real.parent().unwrap_or(&real).to_string_lossy().into();
        Ok(LocatedFile { root, path: real.to_string_lossy().into(), is_folder: real.is_dir() })
    })
    .await
}

/// A list that cannot be read has shown no file either, so it counts as empty.
async fn is_listed(Subject { codex, root, .. }: &Subject, path: &str) -> bool {
    let is_it = |file: &Option<String>| file.as_deref() == Some(path);
    codex.rules(root).await.is_ok_and(|it| it.files.iter().any(|it| it.path == path))
        || codex.all_skills(root).await.is_ok_and(|it| it.skills.iter().any(|it| it.path == path))
        || codex.hooks(root).await.is_ok_and(|it| it.hooks.iter().any(|it| is_it(&it.source.file)))
        || codex.mcp_servers(root).await.is_ok_and(|it| it.iter().any(|it| is_it(&it.source.file)))
        || codex.instruction_text(root, path.into()).await.is_ok()
}
