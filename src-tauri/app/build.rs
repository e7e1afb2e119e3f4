//! Builds the UI, which Tauri then embeds, so that `cargo build` alone gives a working program.

use std::path::Path;
use std::process::Command;

const UI_INPUTS: [&str; 4] =
    ["ui/src", "ui/index.html", "ui/package-lock.json", "ui/vite.config.ts"];

fn main() {
    // Without the window, as for `lectern-host` alone, there is nothing to build.
    if cfg!(feature = "window")
        && let Err(cause) = build()
    {
        println!("cargo::error={cause}");
    }
}

fn build() -> Result<(), String> {
    for input in UI_INPUTS {
        println!("cargo::rerun-if-changed={input}");
    }
    let modified = |path| Path::new(path).metadata().and_then(|file| file.modified()).ok();
    if modified("ui/node_modules/.package-lock.json") < modified("ui/package-lock.json") {
        npm(&["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    }
    npm(&["run", "build"])?;
    #[cfg(feature = "window")]
    {
        let manifest = tauri_build::AppManifest::new().commands(&["call", "subscribe"]);
        tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest))
            .map_err(|error| format!("{error:#}"))?;
    }
    Ok(())
}

fn npm(args: &[&str]) -> Result<(), String> {
    let failure = format!("Lectern's UI could not be built: `npm {}`", args.join(" "));
    match Command::new("npm").args(args).current_dir("ui").stdout(std::io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{failure} failed in ui/ ({status}). Run it there to see why.")),
        Err(error) => Err(format!("{failure} did not start ({error}). Install Node.js and npm.")),
    }
}
