//! Files that are added to a draft. One from outside the root is copied into the session's folder,
//! and the message tells the agent where to read it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use lectern_codex::Codex;
use lectern_config::{blocking, create_private};
use lectern_files::{DeniedPaths, Root};
use lectern_model::{
    ATTACHMENT_BYTES, Attached, Code, Composed, DraftProblem, Result, SessionId,
    check_attachment_size, is_image,
};
use lectern_text::attachments::{label, name_for, rewrite};
use lectern_text::mentions::mention;

use crate::hub::Engine;
use crate::{backend, images, indexes, threads};

const FOLDER: &str = "attachments";
/// Where a file from another machine lies while it arrives.
const UPLOADS: &str = "uploads";
/// An upload that has not grown for this long was cut off.
const UPLOAD_LIFE: Duration = Duration::from_secs(60 * 60);

/// Where a session's copies are. It is made with the first.
pub async fn folder(engine: &Engine, session: SessionId) -> Result<PathBuf> {
    Ok(images::session_folder(engine, session).await?.join(FOLDER))
}

pub async fn attach_files(
    engine: &Engine,
    session: SessionId,
    files: Vec<PathBuf>,
) -> Result<Attached> {
    let root = indexes::index(engine, session).await?.root().clone();
    let mut attached = Attached::default();
    for file in files {
        if let Err(error) = add(engine, session, &root, &file, &mut attached).await {
            attached.refusals.push(format!("{}: {error}", file.display()));
        }
    }
    Ok(attached)
}

pub async fn upload_part(
    engine: &Engine,
    session: SessionId,
    upload: u64,
    offset: u64,
    data: String,
) -> Result<()> {
    let folder = images::session_folder(engine, session).await?.join(UPLOADS);
    blocking(move || {
        let bytes = BASE64_STANDARD.decode(data).map_err(|e| Code::BadRequest.because(e))?;
        check_attachment_size(offset.saturating_add(bytes.len() as u64))?;
        let write = || {
            if offset == 0 {
                create_private(&folder)?;
                remove_abandoned(&folder)?;
            }
            let path = folder.join(upload.to_string());
            File::options().write(true).create(offset == 0).open(path)?.write_all_at(&bytes, offset)
        };
        write().map_err(uncopied)
    })
    .await
}

pub async fn attach_upload(
    engine: &Engine,
    session: SessionId,
    upload: u64,
    name: String,
) -> Result<Attached> {
    let file = images::session_folder(engine, session).await?.join(format!("{UPLOADS}/{upload}"));
    let mut attached = Attached::default();
    let added: Result<()> = async {
        if is_image(Path::new(&name)) {
            attached.images.push(images::attach_image_file(engine, session, file.clone()).await?);
        } else {
            let codex = current_codex(engine, session).await?;
            attached.mentions.push(add_copy(engine, &codex, session, file.clone(), &name).await?);
        }
        Ok(())
    }
    .await;
    let removed = blocking(move || fs::remove_file(file).map_err(uncopied)).await;
    added.and(removed).map(|()| attached)
}

/// Gives each label the path of its copy.
pub fn expand(folder: &Path, Composed { text, mut problems }: Composed) -> Composed {
    let text = rewrite(&text, |name| {
        let copy = folder.join(name);
        if copy.is_file() {
            return format!("[Attached file, to be read at {}]", copy.display());
        }
        if problems.iter().all(|it| it.text != label(name)) {
            let message = "This session has no such file. Attach it again.".to_owned();
            problems.push(DraftProblem { text: label(name), message });
        }
        label(name)
    });
    Composed { text: text.into_owned(), problems }
}

/// Gives a session the copies that another has, so that the same labels work in it.
pub async fn share(engine: &Engine, from: SessionId, to: SessionId) -> Result<()> {
    let (from, to) = (folder(engine, from).await?, folder(engine, to).await?);
    let link_all = move || {
        if !from.is_dir() {
            return Ok(());
        }
        create_private(&to)?;
        fs::read_dir(from)?.try_for_each(|entry| {
            let entry = entry?;
            let (old, new) = (entry.path(), to.join(entry.file_name()));
            // It can be a link to the same file, which a copy would empty.
            if new.exists() {
                fs::remove_file(&new)?;
            }
            fs::hard_link(&old, &new).or_else(|_| fs::copy(old, new).map(drop))
        })
    };
    blocking(move || link_all().map_err(uncopied)).await
}

async fn add(
    engine: &Engine,
    session: SessionId,
    root: &Root,
    file: &Path,
    attached: &mut Attached,
) -> Result<()> {
    let real = file.canonicalize().ok().filter(|real| real.is_file());
    let real =
        real.ok_or_else(|| Code::BadRequest.because("This is not a file. Add a file inside it."))?;
    if is_image(file) {
        attached.images.push(images::attach_image_file(engine, session, real).await?);
    } else if let Some(path) = root.relative(&real) {
        attached.mentions.push(mention(&path));
    } else {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let codex = current_codex(engine, session).await?;
        check_not_denied(engine, session, root, &real).await?;
        attached.mentions.push(add_copy(engine, &codex, session, real, &name).await?);
    }
    Ok(())
}

/// Its configuration is as the next turn will find it.
async fn current_codex(engine: &Engine, session: SessionId) -> Result<Codex> {
    let workspace = engine.with(move |hub| Ok(hub.session(session)?.workspace)).await?;
    let codex = backend::codex(engine, workspace).await?;
    codex.refresh_config().await?;
    Ok(codex)
}

/// A copy must not get round a denial.
async fn check_not_denied(
    engine: &Engine,
    session: SessionId,
    root: &Root,
    file: &Path,
) -> Result<()> {
    let denied = DeniedPaths::new(&threads::denied_paths(engine, session).await?);
    if denied.cover(root.path(), file) {
        return Err(Code::BadRequest.because(
            "Your permission profile denies this file to the agent. To share it, copy it into the session's folder.",
        ));
    }
    Ok(())
}

/// Gives the copy's label, unless it would lie where the agent cannot read it.
async fn add_copy(
    engine: &Engine,
    codex: &Codex,
    session: SessionId,
    file: PathBuf,
    name: &str,
) -> Result<String> {
    let (folder, name) = (folder(engine, session).await?, name_for(name));
    let choices = engine.with(move |hub| Ok(hub.session(session)?.choices.clone())).await?;
    if !codex.can_read(&choices, &folder.join(&name)).await? {
        return Err(Code::BadRequest.because(format!(
            "Your permission profile keeps the agent from reading {}. Allow that, or copy the file into the session's folder.",
            folder.display()
        )));
    }
    Ok(label(&blocking(move || copy(&file, &folder, &name)).await?))
}

fn remove_abandoned(uploads: &Path) -> io::Result<()> {
    for entry in fs::read_dir(uploads)? {
        let entry = entry?;
        let written = entry.metadata().and_then(|it| it.modified());
        if written.is_ok_and(|at| at.elapsed().is_ok_and(|age| age > UPLOAD_LIFE)) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Gives the copy's name, which has a number if another file has had `name`.
fn copy(file: &Path, folder: &Path, name: &str) -> Result<String> {
    let source = File::open(file).map_err(uncopied)?;
    check_attachment_size(source.metadata().map_err(uncopied)?.len())?;
    let write = || {
        create_private(folder)?;
        let mut copy = tempfile::NamedTempFile::new_in(folder)?;
        // A log can grow for as long as it is read.
        io::copy(&mut source.take(ATTACHMENT_BYTES), copy.as_file_mut())?;
        copy.as_file().sync_data()?;
        let (stem, extensions) = name.split_at(name.find('.').unwrap_or(name.len()));
        let (mut name, mut number) = (name.to_owned(), 1);
        loop {
            match copy.persist_noclobber(folder.join(&name)) {
                Ok(_) => return Ok(name),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    number += 1;
                    (copy, name) = (taken.file, format!("{stem}-{number}{extensions}"));
                }
                Err(failed) => return Err(failed.error),
            }
        }
    };
    write().map_err(uncopied)
}

fn uncopied(error: io::Error) -> lectern_model::Error {
    Code::Store.because(format!(
        "An attachment could not be copied: {error}. Check its permissions and the free space."
    ))
}
