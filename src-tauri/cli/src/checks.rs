//! Checks what Lectern depends on, and says how to mend what is wrong.

use std::path::Path;

use lectern_codex::{Codex, Launch};
use lectern_config::{Environment, Home, Settings};
use lectern_files::editor::Launcher;
use lectern_git::Git;
use lectern_model::{Code, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    /// A feature will not work.
    Warning,
    /// Lectern cannot do its main job.
    Failure,
}

pub struct Finding {
    pub subject: &'static str,
    pub verdict: Verdict,
    /// What was found, then the remedy if one is needed.
    pub words: String,
}

impl Verdict {
    fn on(self, subject: &'static str, words: impl ToString) -> Finding {
        Finding { subject, verdict: self, words: words.to_string() }
    }
}

pub async fn examine(home: &Home) -> Vec<Finding> {
    let environment = Environment::new(home, Vec::new());
    let shell = environment.trouble().await;
    let mut findings = match Settings::load(&home.settings) {
        Ok(settings) => {
            let mut findings =
                codex(&settings, &home.settings, environment.variables().await).await;
            findings.push(editor(&settings, &environment.launcher().await));
            findings
        }
        Err(error) => vec![Verdict::Failure.on("Codex", format!("not tried. {error}"))],
    };
    findings.extend([git(&environment.git("/").await), store(home).await]);
    findings.extend(shell.map(|trouble| Verdict::Warning.on("Shell", trouble)));
    findings
}

async fn codex(settings: &Settings, file: &Path, env: Vec<(String, String)>) -> Vec<Finding> {
    let (command, args) = (settings.backend_command.clone(), settings.backend_args.clone());
    let launch = Launch { command: command.clone(), args, cwd: "/".into(), env };
    let codex = match Codex::spawn(launch, drop).await {
        Ok(codex) => codex,
        Err(error) => {
            let said = match &error {
                lectern_codex::Error::Exited { stderr } if !stderr.is_empty() => {
                    format!(" It said: {stderr}")
                }
                _ => String::new(),
            };
            let words = format!(
                "`{command}` does not work. {error}{said} Install Codex with `npm install -g \
                 @openai/codex`, or set backend_command in {}.",
                file.display()
            );
            return vec![Verdict::Failure.on("Codex", words)];
        }
    };
    let sign_in = match codex.account().await {
        Ok(account) if account.needs_sign_in => {
            Verdict::Failure.on("Sign-in", "needed. Sign in from the window, or run `codex login`.")
        }
        Ok(account) => Verdict::Fine
            .on("Sign-in", account.label.as_deref().unwrap_or("your provider needs none")),
        Err(error) => Verdict::Failure.on("Sign-in", format!("unknown. {error}")),
    };
    codex.shutdown().await;
    vec![Verdict::Fine.on("Codex", format!("{} (`{command}`)", codex.version())), sign_in]
}

fn editor(settings: &Settings, launcher: &Launcher) -> Finding {
    let editors = launcher.editors(&settings.file_open_custom_command);
    let name = &settings.file_open_editor;
    match editors.into_iter().find(|editor| editor.name == *name).map(|editor| editor.missing) {
        Some(None) => Verdict::Fine.on("Editor", name),
        missing => {
            let program = missing.flatten().unwrap_or_else(|| name.clone());
            let words = format!("{program} was not found. Install it, or change file_open_editor.");
            Verdict::Warning.on("Editor", words)
        }
    }
}

fn git(git: &Git) -> Finding {
    match git.version() {
        Ok(version) => Verdict::Fine.on("git", version),
        // macOS has a stand-in that only offers to install it.
        Err(error) => Verdict::Warning.on(
            "git",
            format!("{}. Install it for worktrees and uncommitted changes.", error.cause()),
        ),
    }
}

async fn store(home: &Home) -> Finding {
    let read = async {
        Result::Ok((crate::stored::list(home).await?.len(), crate::stored::damage(home).await?))
    };
    match read.await {
        Ok((sessions, damage)) if damage.is_empty() => {
            Verdict::Fine.on("Store", format!("{} (sessions: {sessions})", home.store().display()))
        }
        Ok((_, damage)) => {
            let each = damage.iter().map(|it| format!("{} in session {}", it.blocks, it.session));
            let words = format!(
                "some blocks have a file that is missing or damaged: {}. With Lectern open, \
                 `lectern export SESSION` gets back what Codex still has. The rest can come only \
                 from a backup of {}.",
                each.collect::<Vec<_>>().join(", "),
                home.store().join("sessions").display()
            );
            Verdict::Warning.on("Store", words)
        }
        Err(error) if error.code == Code::StoreDamaged => {
            let words = format!("{error} Start Lectern, which sets it aside and rebuilds it.");
            Verdict::Failure.on("Store", words)
        }
        Err(error) => Verdict::Failure.on("Store", error),
    }
}
