//! Whether the engine stays up by itself, and the systemd user unit that makes it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use lectern_model::{Code, Error, Result, Uptime, WorkspaceId};

use crate::hub::Engine;

const TEMPLATE: &str = include_str!("../../../packaging/lectern.service");
const PACKAGED_PROGRAM: &str = "/usr/bin/lectern-host";
const PACKAGED_UNIT: &str = "/usr/lib/systemd/user/lectern.service";
/// A unit that begins otherwise is the user's own, and is never written over.
const HEADING: &str = "# Written by Lectern, which may write it again.\n";
/// They say which data folder is ours, and systemd may not have them.
const PLACES: [&str; 4] = ["LECTERN_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"];
const PATIENCE: Duration = Duration::from_secs(20);

struct Unit {
    name: String,
    /// Where the user's own units are.
    folder: PathBuf,
    program: String,
    places: Vec<(&'static str, String)>,
}

pub async fn uptime(engine: &Engine, workspace: WorkspaceId) -> Result<Uptime> {
    let is_served = is_served(engine, workspace).await?;
    let ends_at_logout = is_served && Unit::find(engine).await?.is_enabled() && !is_lingering();
    let advice = "systemd stops Lectern when you log out. To keep it up then too, run `loginctl enable-linger`.";
    Ok(Uptime { is_served, advice: ends_at_logout.then(|| advice.to_owned()) })
}

pub async fn stay_up(engine: &Engine, workspace: WorkspaceId) -> Result<Uptime> {
    let mut changes = engine.work_changed.subscribe();
    if is_served(engine, workspace).await? {
        return uptime(engine, workspace).await;
    }
    let unit = Unit::find(engine).await?;
    let failed = |cause: String| unit.remedy(&cause);
    let absent = |cause| failed(format!("systemd runs no services for you ({cause})"));
    systemctl(engine, &["show", "--property=Version"]).await.map_err(absent)?;
    unit.write().map_err(failed)?;
    for args in [&["daemon-reload"][..], &["enable", "--now", &unit.name]] {
        let refused = |cause| failed(format!("systemd did not start {} ({cause})", unit.name));
        systemctl(engine, args).await.map_err(refused)?;
    }
    while !is_served(engine, workspace).await? {
        if tokio::time::timeout(PATIENCE, changes.changed()).await.is_err() {
            let name = &unit.name;
            return Err(failed(format!(
                "{name} did not come up; `journalctl --user -u {name}` says why"
            )));
        }
    }
    uptime(engine, workspace).await
}

async fn is_served(engine: &Engine, workspace: WorkspaceId) -> Result<bool> {
    engine.with(move |hub| hub.workspace(workspace).map(|_| hub.is_served())).await
}

impl Unit {
    async fn find(engine: &Engine) -> Result<Self> {
        let mut places = Vec::new();
        for name in PLACES {
            let value = engine.environment.get(name).await.filter(|it| !it.is_empty());
            places.extend(value.map(|value| (name, value)));
        }
        let mut name = "lectern.service".to_owned();
        // A separate instance has a unit of its own.
        if let Some(("LECTERN_HOME", folder)) = places.first_mut() {
            *folder = engine.home.data.parent().unwrap_or(&engine.home.data).display().to_string();
            name = format!("lectern-{}.service", &blake3::hash(folder.as_bytes()).to_hex()[..8]);
        }
        let config = match places.iter().find(|(name, _)| *name == "XDG_CONFIG_HOME") {
            Some((_, folder)) => PathBuf::from(folder),
            None => dirs::home_dir().unwrap_or_default().join(".config"),
        };
        let program = std::env::current_exe().map_err(|error| Code::Internal.because(error))?;
        // Linux adds this to the name of a program that an update has replaced.
        let program = program.to_string_lossy().trim_end_matches(" (deleted)").to_owned();
        Ok(Self { name, folder: config.join("systemd/user"), program, places })
    }

    fn is_enabled(&self) -> bool {
        self.folder.join("default.target.wants").join(&self.name).exists()
    }

    /// Does nothing where the package's unit fits, or the user has written one.
    fn write(&self) -> std::result::Result<(), String> {
        let file = self.folder.join(&self.name);
        let is_packaged = self.program == PACKAGED_PROGRAM && Path::new(PACKAGED_UNIT).exists();
        match std::fs::read_to_string(&file) {
            Ok(text) if !text.starts_with(HEADING) => Ok(()),
            Err(_) if is_packaged && self.places.is_empty() => Ok(()),
            _ => std::fs::create_dir_all(&self.folder)
                .and_then(|()| std::fs::write(&file, self.text()))
                .map_err(|error| format!("{} cannot be written ({error})", file.display())),
        }
    }

    fn text(&self) -> String {
        let set = |(name, value): &(_, _)| {
            format!("Environment={}\n", quoted(&format!("{name}={value}")))
        };
        let places: String = self.places.iter().map(set).collect();
        let start = format!("{places}ExecStart={}", quoted(&self.program));
        HEADING.to_owned() + &TEMPLATE.replace(&format!("ExecStart={PACKAGED_PROGRAM}"), &start)
    }

    fn remedy(&self, cause: &str) -> Error {
        let home = self.places.first().filter(|(name, _)| *name == "LECTERN_HOME");
        let home = home.map(|(name, folder)| format!("{name}={} ", shell_words::quote(folder)));
        Code::ExecFailed.because(format!(
            "Lectern cannot keep itself up: {cause}. Run `{}{} serve` on the workspace's machine and leave it running, or have it started at login.",
            home.unwrap_or_default(),
            shell_words::quote(&self.program)
        ))
    }
}

/// As one word of a unit's file.
fn quoted(text: &str) -> String {
    let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("%", "%%")];
    format!(
        "\"{}\"",
        escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
    )
}

/// Whether systemd keeps the user's services while they are logged out.
fn is_lingering() -> bool {
    let user = nix::unistd::User::from_uid(nix::unistd::getuid()).ok().flatten();
    user.is_some_and(|user| Path::new("/var/lib/systemd/linger").join(user.name).exists())
}

/// Fails with what systemctl said.
async fn systemctl(engine: &Engine, args: &[&str]) -> std::result::Result<(), String> {
    let mut command = tokio::process::Command::new("systemctl");
    command.arg("--user").args(args).envs(engine.environment.variables().await).kill_on_drop(true);
    match tokio::time::timeout(PATIENCE, command.output()).await {
        Ok(Ok(output)) if output.status.success() => Ok(()),
        Ok(Ok(output)) => Err(String::from_utf8_lossy(&output.stderr).trim().replace('\n', " ")),
        Ok(Err(error)) => Err(format!("systemctl: {error}")),
        Err(_) => Err("systemctl does not answer".to_owned()),
    }
}

#[test]
fn a_written_unit_starts_this_program_on_this_data_folder() {
    let places = vec![("LECTERN_HOME", r#"/a "b"/100%\c"#.to_owned())];
    let (name, folder) = Default::default();
    let text = Unit { name, folder, program: "/my bin/lectern-host".into(), places }.text();
    let lines = r#"Environment="LECTERN_HOME=/a \"b\"/100%%\\c"
ExecStart="/my bin/lectern-host" serve
"#;
    assert!(text.starts_with(HEADING) && text.contains(lines), "{text}");
}
