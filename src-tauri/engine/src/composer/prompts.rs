//! The prompts that a session can run. They are read at each use, so they are never stale.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use lectern_codex::{CustomPrompt, MAX_MESSAGE_CHARS};
use lectern_config::blocking;
use lectern_files::LinkErrorCode::OutOfRoot;
use lectern_files::Root;
use lectern_model::{Code, PromptInfo, PromptSource, Result, SessionId};
use lectern_text::template::{BUILT_IN, Template, prompt_name};

use crate::backend;
use crate::hub::Engine;

/// No longer file can fit in a message.
const FILE_BYTES: u64 = 4 * MAX_MESSAGE_CHARS as u64;

/// A template, or why its file gave none.
type Loaded = std::result::Result<Template, String>;

/// Prompts by name.
#[derive(Default)]
pub(super) struct Library(BTreeMap<String, (PromptSource, Loaded)>);

impl Library {
    /// The template to run, or a sentence on why there is none.
    pub fn template(&self, name: &str) -> Loaded {
        let unknown = || Err(format!("No prompt is named “{name}”. Type / to list them."));
        self.0.get(name).map_or_else(unknown, |(_, loaded)| loaded.clone())
    }

    /// By source, then by name.
    pub fn list(self) -> Vec<PromptInfo> {
        let describe = |(name, (source, loaded)): (String, (PromptSource, Loaded))| {
            let problem = loaded.as_ref().err().cloned();
            let Template { description, argument_hint, .. } = loaded.unwrap_or_default();
            PromptInfo { name, source, description, argument_hint, problem }
        };
        let mut prompts: Vec<_> = self.0.into_iter().map(describe).collect();
        prompts.sort_by_key(|prompt| prompt.source);
        prompts
    }

    fn add(&mut self, name: &str, source: PromptSource, loaded: Loaded) {
        self.0.entry(name.to_owned()).or_insert((source, loaded));
    }

    /// A project can come from anyone, so its files must lie in its `root`, links and all.
    fn add_folder(&mut self, folder: &Path, source: PromptSource, root: Option<&Root>) {
        let files = match std::fs::read_dir(folder) {
            Ok(files) => files,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return,
            Err(error) => return tracing::warn!(?folder, %error, "could not list prompts"),
        };
        let mut paths: Vec<_> = files.flatten().map(|file| file.path()).collect();
        paths.sort();
        for path in paths.iter().filter(|path| !path.is_dir()) {
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            let Some(name) = prompt_name(&file_name) else { continue };
            let is_outside = |root: &Root| root.confine(path).is_err_and(|it| it.code == OutOfRoot);
            let loaded = match name.contains(char::is_whitespace) {
                _ if root.is_some_and(is_outside) => {
                    Err(format!("{} leads out of the session's folder.", path.display()))
                }
                true => Err(format!("Rename {}: a name cannot hold a space.", path.display())),
                false => read(path).map_err(|e| {
                    format!("Cannot read {}: {e}. Mend or remove it.", path.display())
                }),
            };
            self.add(name, source, loaded);
        }
    }

    fn add_listed(&mut self, prompt: CustomPrompt) {
        let mut template = Template::parse(&prompt.content);
        template.description = prompt.description.or(template.description);
        template.argument_hint = prompt.argument_hint.or(template.argument_hint);
        self.add(&prompt.name, PromptSource::User, Ok(template));
    }
}

fn read(path: &Path) -> io::Result<Template> {
    let found = path.metadata()?;
    if !found.is_file() || found.len() > FILE_BYTES {
        return Err(io::Error::other(format!("it is not a file of {FILE_BYTES} bytes or fewer")));
    }
    Ok(Template::parse(&std::fs::read_to_string(path)?))
}

/// The user's prompts, then the project's, then the built-in ones.
pub async fn prompts(engine: &Engine, session: SessionId) -> Result<Vec<PromptInfo>> {
    Ok(library(engine, session).await?.list())
}

/// Before it is expanded.
pub async fn prompt_text(engine: &Engine, session: SessionId, name: String) -> Result<String> {
    let template = library(engine, session).await?.template(&name);
    Ok(template.map_err(|reason| Code::NotFound.because(reason))?.body)
}

pub(super) async fn library(engine: &Engine, session: SessionId) -> Result<Library> {
    let (root, listed) = engine
        .with(move |hub| {
            let workspace = hub.session(session)?.workspace;
            Ok((hub.root(session)?, backend::get(hub, workspace).prompts()))
        })
        .await?;
    let home = codex_home(engine).await;
    blocking(move || {
        let mut library = Library::default();
        if let Some(listed) = listed {
            listed.into_iter().for_each(|prompt| library.add_listed(prompt));
        } else if let Some(home) = home {
            library.add_folder(&root.join(home).join("prompts"), PromptSource::User, None);
        }
        // A folder that is gone has no prompts.
        if let Ok(root) = Root::new(&root) {
            let folder = root.path().join(".codex/prompts");
            library.add_folder(&folder, PromptSource::Project, Some(&root));
        }
        for (name, file) in BUILT_IN {
            library.add(name, PromptSource::BuiltIn, Ok(Template::parse(file)));
        }
        Ok(library)
    })
    .await
}

async fn codex_home(engine: &Engine) -> Option<PathBuf> {
    let named = engine.environment.get("CODEX_HOME").await;
    let named = named.filter(|value| !value.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(dirs::home_dir()?.join(".codex")))
}
