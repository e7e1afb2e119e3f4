//! Attached, imported and generated images. Each is copied into the store, so that history outlives the original.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use lectern_codex::Image;
use lectern_config::blocking;
use lectern_files::preview::ImageUrl;
use lectern_model::{
    BlockRef, Code, IMAGE_EXTENSIONS, IMAGE_MEBIBYTES, Result, SessionId, check_image_size,
};
use lectern_store::replace_file;

use crate::hub::Engine;

const FOLDER: &str = "images";

/// What is put there must not be on disk before the session is, or another would get its id.
pub async fn session_folder(engine: &Engine, id: SessionId) -> Result<PathBuf> {
    engine
        .with(move |hub| {
            hub.save_if_new(id);
            Ok(hub.store().session_folder(hub.session(id)?.id))
        })
        .await
}

/// Keeps an image, given in base64, and names it.
pub async fn attach_image(engine: &Engine, session: SessionId, data: String) -> Result<String> {
    let folder = session_folder(engine, session).await?.join(FOLDER);
    blocking(move || {
        let bytes = BASE64_STANDARD.decode(data).map_err(|e| Code::BadRequest.because(e))?;
        keep(&folder, &bytes)
    })
    .await
}

/// Copies the images that came from Codex with a block, which then shows them.
pub async fn keep_images(engine: Engine, at: BlockRef, images: Vec<Image>) -> Result<()> {
    let folder = session_folder(&engine, at.session).await?.join(FOLDER);
    let (kept, lost) = blocking(move || {
        let (mut kept, mut lost) = (Vec::new(), Vec::new());
        for image in images {
            match keep_from_codex(&folder, image) {
                Ok(name) => kept.push(name),
                Err(reason) => lost.push(reason),
            }
        }
        Ok((kept, lost))
    })
    .await?;
    engine
        .with_recalled(at, move |hub, _| {
            hub.edit_conversation(at.session, |c| c.transcript.attach(at.id, kept, lost))
        })
        .await
}

/// An attached image, as a `data:` address.
pub async fn image_url(engine: &Engine, session: SessionId, name: String) -> Result<ImageUrl> {
    let path = image_paths(engine, session, &[name]).await?.remove(0);
    blocking(move || {
        let bytes = read(&path)?;
        Ok(ImageUrl::new(&format!("image/{}", kind(&bytes)?), &bytes))
    })
    .await
}

/// Refuses any name that [`keep`] cannot have given.
pub async fn image_paths(engine: &Engine, id: SessionId, names: &[String]) -> Result<Vec<PathBuf>> {
    let folder = session_folder(engine, id).await?.join(FOLDER);
    let path = |name: &String| match name.split_once('.') {
        Some((hash, kind))
            if blake3::Hash::from_hex(hash).is_ok() && IMAGE_EXTENSIONS.contains(&kind) =>
        {
            Ok(folder.join(name))
        }
        _ => Err(Code::BadRequest.because(format!("No attached image is named {name}."))),
    };
    names.iter().map(path).collect()
}

pub async fn attach_image_file(engine: &Engine, id: SessionId, file: PathBuf) -> Result<String> {
    let folder = session_folder(engine, id).await?.join(FOLDER);
    blocking(move || keep(&folder, &read(&file)?)).await
}

/// Gives a session some of another's images. One that is lost is missing from both in the same way.
pub async fn share(
    engine: &Engine,
    from: SessionId,
    to: SessionId,
    names: &[String],
) -> Result<()> {
    let (old, new) =
        (image_paths(engine, from, names).await?, image_paths(engine, to, names).await?);
    let copy = |(from, to): (PathBuf, PathBuf)| match std::fs::read(&from) {
        Ok(bytes) => replace_file(&to, &bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => {
            Err(Code::Store.because(format!("{}: {error}. Check its permissions.", from.display())))
        }
    };
    blocking(move || old.into_iter().zip(new).try_for_each(copy)).await
}

/// Reads just enough of a huge file to have it refused.
fn read(file: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(file)
        .and_then(|it| it.take((IMAGE_MEBIBYTES << 20) + 1).read_to_end(&mut bytes));
    read.map_err(|error| {
        Code::NotFound.because(format!("Cannot read the image: {error}. Attach it again."))
    })?;
    Ok(bytes)
}

/// The error is a sentence for the block, where there is nothing to attach again.
fn keep_from_codex(folder: &Path, image: Image) -> std::result::Result<String, String> {
    let bytes = match image {
        Image::Remote(place) => return Err(format!("The image {place} is not on this machine.")),
        Image::File(path) if !path.is_file() => {
            return Err(format!("The image {} is gone.", path.display()));
        }
        Image::File(path) => read(&path),
        Image::Base64(data) => {
            BASE64_STANDARD.decode(data).map_err(|e| Code::BadRequest.because(e))
        }
    };
    let kept = bytes.and_then(|bytes| keep(folder, &bytes));
    kept.map_err(|error| format!("An image could not be kept. {error}"))
}

fn keep(folder: &Path, bytes: &[u8]) -> Result<String> {
    check_image_size(bytes.len() as u64)?;
    let name = format!("{}.{}", blake3::hash(bytes), kind(bytes)?);
    replace_file(&folder.join(&name), bytes)?;
    Ok(name)
}

/// Codex would tell only the model that a file is no image.
fn kind(bytes: &[u8]) -> Result<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Ok("png"),
        [0xff, 0xd8, 0xff, ..] => Ok("jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Ok("gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Ok("webp"),
        _ => Err(Code::BadRequest
            .because("This is not a PNG, JPEG, GIF or WebP image. Convert it to one.")),
    }
}
