//! Fills a worktree's submodules, from the workspace's copies where it can. That needs no network,
//! and brings the commits that were never pushed.

use std::ffi::OsStr;
use std::path::Path;

use super::checkout::{Warnings, keeping_pointers, lfs_warning};
use crate::error::{Result, failed_at};
use crate::run::Git;
use crate::submodule::Submodule;
use crate::terminal::{Ended, Watcher};

/// `model` is the workspace's checkout of the same repository. Paths are told from `top`.
pub fn fill(
    git: &Git,
    model: Option<&Git>,
    top: &Path,
    watcher: &dyn Watcher,
    warnings: &mut Warnings,
) -> Result<()> {
    let submodules = git.submodules().unwrap_or_else(|error| {
        warnings.push(format!("The submodules are empty. {error}"));
        Vec::new()
    });
    for submodule in submodules {
        // One that is outside the sparse cone has no folder.
        let Some(folder) = submodule.folder_in(git) else { continue };
        let name = folder.strip_prefix(top).unwrap_or(&folder).display();
        watcher.progress(&format!("Filling the submodule {name}"));
        let source = model.and_then(|model| submodule.open_in(model));
        // The hook may have filled it.
        if submodule.open_in(git).is_none() {
            let ended = match &source {
                Some(source) => copy(git, &submodule, source, watcher)?,
                None => fetch(git, &submodule, watcher)?,
            };
            warnings.extend(lfs_warning(&ended));
            if !ended.succeeded {
                // A clone with nothing checked out would look as if all its files were deleted.
                let link = folder.join(".git");
                if link.is_file() {
                    std::fs::remove_file(&link).map_err(failed_at(&link))?;
                }
                warnings.push(format!(
                    "The submodule {name} could not be filled. Run `git submodule update --init --recursive` in the worktree. Git said:\n{}",
                    ended.error().cause()
                ));
                continue;
            }
        }
        if let Some(inner) = submodule.open_in(git) {
            fill(&inner, source.as_ref(), top, watcher, warnings)?;
        }
    }
    Ok(())
}

/// From the submodule's own address, unless the user has turned it off.
fn fetch(git: &Git, submodule: &Submodule, watcher: &dyn Watcher) -> Result<Ended> {
    let choice = git.setting(&submodule.key("active")).or_else(|| git.setting("submodule.active"));
    // With `--init`, git would turn it on again.
    update(git, submodule, if choice.is_some() { &[] } else { &["--init"] }, watcher)
}

/// From `source`, and then as if it had come from where that did.
fn copy(git: &Git, submodule: &Submodule, source: &Git, watcher: &dyn Watcher) -> Result<Ended> {
    let origin = source.setting("remote.origin.url");
    // A nested one is not known to its new repository yet.
    if git.setting(&submodule.key("url")).is_none() {
        git.output(&arguments(&["init"], submodule), &[])?;
    }
    let local = git.clone().allowing_paths().with_setting(submodule.key("url"), &source.folder);
    let local = local.with_setting(submodule.key("active"), "true");
    let copied = update(&local, submodule, &["--checkout"], watcher)?;
    if let (Some(inner), Some(origin)) = (submodule.open_in(git), origin) {
        // A clone takes the source's own branches for the remote's.
        let fetch = ["fetch", "--quiet", "--prune", "--no-recurse-submodules"].map(OsStr::new);
        let remotes = OsStr::new("+refs/remotes/origin/*:refs/remotes/origin/*");
        let fetch = [&fetch[..], &[source.folder.as_os_str(), remotes]].concat();
        if let Err(error) = inner.clone().allowing_paths().run(&fetch) {
            tracing::warn!(%error, "a submodule takes the workspace's branches for its remote's");
        }
        inner.run(&["config", "--", "remote.origin.url", &origin])?;
    }
    // The workspace's copy may be older than the commit that is wanted.
    if copied.succeeded { Ok(copied) } else { update(git, submodule, &["--checkout"], watcher) }
}

fn update(git: &Git, it: &Submodule, options: &[&str], watcher: &dyn Watcher) -> Result<Ended> {
    let verb = [&["update", "--force", "--progress"], options].concat();
    keeping_pointers(git).watch(&arguments(&verb, it), watcher)
}

fn arguments<'a>(verb: &[&'a str], submodule: &'a Submodule) -> Vec<&'a OsStr> {
    let words = ["--literal-pathspecs", "submodule"].into_iter().chain(verb.iter().copied());
    words.chain(["--"]).map(OsStr::new).chain([submodule.path.as_os_str()]).collect()
}

/// Joins each submodule to its repository again, which has moved with the workspace.
pub fn repair(git: &Git) -> Result<()> {
    for submodule in git.submodules()? {
        let Some(folder) = submodule.folder_in(git) else { continue };
        let (link, repository) =
            (folder.join(".git"), git.own_path("modules")?.join(&submodule.name));
        if link.symlink_metadata().is_ok_and(|link| link.is_file()) && repository.is_dir() {
            let pointer = [b"gitdir: ", repository.as_os_str().as_encoded_bytes(), b"\n"].concat();
            std::fs::write(&link, pointer).map_err(failed_at(&link))?;
            let config = repository.join("config");
            git.run(&[
                Path::new("config"),
                "--file".as_ref(),
                &config,
                "core.worktree".as_ref(),
                &folder,
            ])?;
        }
        if let Some(inner) = submodule.open_in(git) {
            repair(&inner)?;
        }
    }
    Ok(())
}
