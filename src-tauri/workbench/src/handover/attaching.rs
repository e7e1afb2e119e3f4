//! Adds files that the user has chosen or dropped to a draft. The local engine is told where they
//! are. A remote one gets their names and bytes, and can ask for no other.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use lectern_config::blocking;
use lectern_model::{
    Attached, Code, Commands, Error, Result, SessionId, check_attachment_size, check_image_size,
    is_image,
};

use super::Handover;
use crate::ssh::Address;

/// Whatever else goes to the host waits behind one part at most.
const PART_BYTES: u64 = 512 << 10;
/// A larger file takes long enough for the user to wonder.
const QUIET_BYTES: u64 = 4 * PART_BYTES;

impl Handover {
    pub async fn choose_attachments(
        &self,
        session: SessionId,
        images_only: bool,
    ) -> Result<Attached> {
        let files = self.desktop.ask(move |desktop| Ok(desktop.pick_files(images_only))).await?;
        self.attach_files(session, files).await
    }

    pub async fn attach_files(
        &self,
        session: SessionId,
        mut files: Vec<PathBuf>,
    ) -> Result<Attached> {
        if let Some(address) = self.remote(session.host())? {
            return Ok(self.upload_all(&address, session, files).await);
        }
        let unnamable = Vec::from_iter(files.extract_if(.., |file| file.to_str().is_none()));
        let mut attached = self.engine.attach_files(session, files).await?;
        let refuse = |file: &PathBuf| {
            format!("The name of {} is not UTF-8. Rename it first.", file.display())
        };
        attached.refusals.extend(unnamable.iter().map(refuse));
        Ok(attached)
    }

    async fn upload_all(&self, to: &Address, session: SessionId, files: Vec<PathBuf>) -> Attached {
        let mut all = Attached::default();
        for path in files {
            match self.upload(to, session, &path).await {
                Ok(Attached { images, mentions, refusals }) => {
                    all.images.extend(images);
                    all.mentions.extend(mentions);
                    all.refusals.extend(refusals);
                }
                Err(error) => all.refusals.push(format!("{}: {error}", path.display())),
            }
        }
        all
    }

    async fn upload(&self, to: &Address, session: SessionId, path: &Path) -> Result<Attached> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (upload, path) = (RandomState::new().hash_one(&name), path.to_owned());
        let (file, length) = blocking(move || open(&path)).await?;
        if length > QUIET_BYTES {
            self.screen
                .say(format!("Sending {name} to {to}. It joins the draft once it is there."));
        }
        // Even an empty file has one part.
        for offset in (0..length.max(1)).step_by(PART_BYTES as usize) {
            let file = file.clone();
            let data = blocking(move || {
                let mut part = vec![0; PART_BYTES.min(length - offset) as usize];
                file.read_exact_at(&mut part, offset).map_err(unreadable)?;
                Ok(BASE64_STANDARD.encode(part))
            });
            self.engine.upload_part(session, upload, offset, data.await?).await?;
        }
        self.engine.attach_upload(session, upload, name).await
    }
}

/// Refuses what the host would, before any of it is sent.
fn open(path: &Path) -> Result<(Arc<File>, u64)> {
    if !path.is_file() {
        return Err(Code::BadRequest.because("This is not a file. Add a file inside it."));
    }
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let check = if is_image(path) { check_image_size } else { check_attachment_size };
    check(length).map(|()| (Arc::new(file), length))
}

fn unreadable(error: std::io::Error) -> Error {
    Code::BadRequest.because(format!("Cannot read it: {error}. Check it, and attach it again."))
}
