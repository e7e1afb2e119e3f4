//! The folders that a session may work in besides its root.

use std::path::{Path, PathBuf};

use lectern_config::blocking;
use lectern_model::{Code, Result, SessionId};

use super::{Subject, subject};
use crate::hub::{Engine, Hub};

/// Each costs two snapshots a turn.
const MAX_FOLDERS: usize = 8;

/// `path` is absolute, from the root, or from `~`.
pub async fn add_folder(engine: &Engine, session: SessionId, path: String) -> Result<()> {
    let Subject { codex, root, .. } = subject(engine, session).await?;
    if !codex.abilities().profiles {
        return Err(lectern_codex::Error::Unsupported.into());
    }
    let home = engine.environment.get("HOME").await.map(PathBuf::from).unwrap_or_default();
    let (folder, root) = blocking(move || {
        let path = Path::new(path.trim());
        let path = path.strip_prefix("~").map_or_else(|_| root.join(path), |rest| home.join(rest));
        let real = path.canonicalize().ok().filter(|real| real.is_dir());
        let missing = format!("There is no folder {}. Check the path.", path.display());
        let folder = real.and_then(|real| real.into_os_string().into_string().ok());
        Ok((folder.ok_or_else(|| Code::NotFound.because(missing))?, root))
    })
    .await?;
    engine
        .with(move |hub| {
            let mut folders = hub.session(session)?.choices.folders().to_vec();
            check_apart(folder.as_ref(), folders.iter().map(Path::new).chain([root.as_path()]))?;
            if folders.len() == MAX_FOLDERS {
                let limit = format!("A session can add {MAX_FOLDERS} folders. Remove one first.");
                return Err(Code::BadRequest.because(limit));
            }
            folders.push(folder);
            set_folders(hub, session, folders)
        })
        .await
}

pub async fn remove_folder(engine: &Engine, session: SessionId, path: String) -> Result<()> {
    engine
        .with(move |hub| {
            let mut folders = hub.session(session)?.choices.folders().to_vec();
            let absent = || Code::NotFound.because(format!("{path} is not one of its folders."));
            folders.remove(folders.iter().position(|folder| *folder == path).ok_or_else(absent)?);
            set_folders(hub, session, folders)
        })
        .await
}

fn set_folders(hub: &mut Hub, session: SessionId, folders: Vec<String>) -> Result<()> {
    hub.edit_session(session, |session| session.choices.folders = Some(folders))?;
    hub.save();
    Ok(())
}

/// A file in two folders would have its change listed, and undone, twice.
fn check_apart<'a>(folder: &Path, others: impl Iterator<Item = &'a Path>) -> Result<()> {
    for other in others {
        let (name, had) = (folder.display(), other.display());
        if folder.starts_with(other) {
            return Err(Code::BadRequest.because(format!("The session has {name} already.")));
        }
        if other.starts_with(folder) {
            return Err(Code::BadRequest.because(format!(
                "{name} holds {had}, which the session has. Add a folder beside that, or open {name} as a workspace."
            )));
        }
    }
    Ok(())
}
