//! Skills, and the plugins that bring some.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::config_file::Edit;
use super::layers::ConfigLayer;
use super::{cannot, on_disk, read_file, refused, shown};
use crate::client::Codex;
use crate::error::Error;
use crate::json::Lenient;

const FILE: &str = "SKILL.md";
const NAME_CHARS: usize = 64;
const DESCRIPTION_CHARS: usize = 1024;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SkillList {
    pub skills: Vec<ListedSkill>,
    pub plugins: Vec<ListedPlugin>,
    pub plugin_problems: Vec<String>,
    /// Why no skill can be turned off.
    pub locked: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedSkill {
    pub name: String,
    pub description: String,
    pub path: String,
    pub layer: ConfigLayer,
    /// The symlink through which Codex finds it.
    pub link: Option<String>,
    pub enabled: bool,
    /// Why Codex cannot load it.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedPlugin {
    pub id: String,
    pub name: String,
    pub description: Option<String>,
    pub enabled: bool,
    pub locked: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct NewSkill {
    pub name: String,
    pub description: String,
    pub instructions: String,
    /// Otherwise it is the user's, in every project.
    pub in_project: bool,
}

impl Codex {
    /// All that Codex finds in `root`, and those that it passes over in silence.
    pub async fn all_skills(&self, root: &Path) -> Result<SkillList, Error> {
        let skills = self.listed_skills(root).await?;
        let (plugins, plugin_problems) = match self.plugins(root).await {
            Ok(listed) => listed,
            Err(error) => (Vec::new(), vec![error.to_string()]),
        };
        let locked = (!self.abilities().skills).then(|| self.too_old());
        Ok(SkillList { skills, plugins, plugin_problems, locked })
    }

    async fn listed_skills(&self, root: &Path) -> Result<Vec<ListedSkill>, Error> {
        let params = json!({"cwds": [shown(root)], "forceReload": true});
        let listed = self.call("skills/list", params).await.map_err(|error| self.explain(error))?;
        let listed = &listed["data"][0];
        let mut skills = Vec::from_iter(listed["skills"].list().iter().filter_map(skill));
        for error in listed["errors"].list() {
            let path = Path::new(error["path"].as_str().unwrap_or_default());
            let layer =
                if path.starts_with(root) { ConfigLayer::Project } else { ConfigLayer::User };
            skills.push(broken(path, layer, error["message"].string().unwrap_or_default()));
        }
        let folders = [
            (self.layers(root).await?.codex_home()?.join("skills"), ConfigLayer::User),
            (self.0.home.join(".agents/skills"), ConfigLayer::User),
            (root.join(".agents/skills"), ConfigLayer::Project),
            (root.join(".codex/skills"), ConfigLayer::Project),
        ];
        on_disk(move || {
            folders.iter().for_each(|(folder, layer)| note_links(folder, *layer, &mut skills));
            skills.sort_by_key(|it| (it.layer == ConfigLayer::BuiltIn, it.name.to_lowercase()));
            Ok(skills)
        })
        .await
    }

    /// Only of a skill that is listed.
    pub async fn skill_text(&self, root: &Path, path: String) -> Result<String, Error> {
        self.check_listed(root, &path).await?;
        on_disk(move || read_file(path.as_ref())).await
    }

    async fn check_listed(&self, root: &Path, path: &str) -> Result<(), Error> {
        match self.listed_skills(root).await?.iter().any(|skill| skill.path == path) {
            true => Ok(()),
            false => Err(refused("That file is no longer among the skills.")),
        }
    }

    pub async fn enable_skill(&self, root: &Path, path: &str, on: bool) -> Result<(), Error> {
        self.check_listed(root, path).await?;
        let (layers, params) = (self.layers(root).await?, json!({"path": path, "enabled": on}));
        self.change_config(&layers, "skills/config/write", params, Vec::new()).await
    }

    /// It never replaces a file.
    pub async fn create_skill(&self, root: &Path, skill: NewSkill) -> Result<(), Error> {
        let (name, description) = (skill.name.trim(), skill.description.trim());
        let is_allowed = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || it == '-';
        if !(1..=NAME_CHARS).contains(&name.len()) || !name.chars().all(is_allowed) {
            return Err(refused(format!(
                "Give it a name of up to {NAME_CHARS} small letters, digits and hyphens."
            )));
        }
        if !(1..=DESCRIPTION_CHARS).contains(&description.chars().count()) {
            return Err(refused(format!(
                "Say when to use it, in up to {DESCRIPTION_CHARS} characters."
            )));
        }
        let skills = match skill.in_project {
            true if self.abilities().skills => root.join(".agents/skills"),
            true => root.join(".codex/skills"),
            false => self.layers(root).await?.codex_home()?.join("skills"),
        };
        // JSON's strings are also YAML's.
        let head = format!("name: {}\ndescription: {}", json!(name), json!(description));
        let text = format!("---\n{head}\n---\n\n{}\n", skill.instructions.trim());
        let folder = skills.join(name);
        on_disk(move || {
            if folder.symlink_metadata().is_ok() {
                return Err(refused(format!("{} exists. Choose another name.", folder.display())));
            }
            let made = std::fs::create_dir_all(&skills).and_then(|()| std::fs::create_dir(&folder));
            let made = made.and_then(|()| std::fs::write(folder.join(FILE), text));
            made.map_err(|error| cannot("create", &folder, &error))
        })
        .await
    }

    /// Those that are installed, and what kept Codex from listing others.
    pub(super) async fn plugins(
        &self,
        root: &Path,
    ) -> Result<(Vec<ListedPlugin>, Vec<String>), Error> {
        let listed = match self.call("plugin/installed", json!({"cwds": [shown(root)]})).await {
            Err(Error::Unsupported) => return Ok(Default::default()),
            listed => listed?,
        };
        let layers = self.layers(root).await?;
        let plugin = |plugin: &Value| {
            let (id, interface) = (plugin["id"].string()?, &plugin["interface"]);
            let layer = layers.deciding(|values| &values["plugins"][&id]["enabled"]);
            let layer = layer.filter(|layer| layer.source.layer != ConfigLayer::System);
            let locked = match plugin["availability"] == "DISABLED_BY_ADMIN" {
                true => Some("Your administrator has turned this off.".to_owned()),
                false => layer.and_then(|layer| layer.source.why_locked()),
            };
            Some(ListedPlugin {
                name: interface["displayName"].words().or(plugin["name"].string())?,
                description: interface["shortDescription"].words(),
                enabled: plugin["enabled"] == true,
                locked,
                id,
            })
        };
        let all = listed["marketplaces"].list().iter().flat_map(|it| it["plugins"].list());
        let problems = listed["marketplaceLoadErrors"].list().iter();
        Ok((
            all.filter(|plugin| plugin["installed"] == true).filter_map(plugin).collect(),
            problems.filter_map(|problem| problem["message"].words()).collect(),
        ))
    }

    pub async fn enable_plugin(&self, root: &Path, id: &str, on: bool) -> Result<(), Error> {
        let layers = self.layers(root).await?;
        self.write_config(&layers, vec![Edit::new(&["plugins", id, "enabled"], on)]).await
    }
}

fn skill(skill: &Value) -> Option<ListedSkill> {
    let layer = match skill["scope"].as_str() {
        _ if skill["pluginId"].is_string() => ConfigLayer::Plugin,
        Some("repo") => ConfigLayer::Project,
        Some("system") => ConfigLayer::BuiltIn,
        Some("admin") => ConfigLayer::System,
        _ => ConfigLayer::User,
    };
    Some(ListedSkill {
        name: skill["name"].string()?,
        description: skill["description"].string().unwrap_or_default(),
        path: skill["path"].string()?,
        layer,
        link: None,
        enabled: skill["enabled"] != false,
        problem: None,
    })
}

fn broken(file: &Path, layer: ConfigLayer, problem: String) -> ListedSkill {
    ListedSkill {
        name: shown(file.parent().and_then(Path::file_name).unwrap_or_default().as_ref()),
        description: String::new(),
        path: shown(file),
        layer,
        link: None,
        enabled: false,
        problem: Some(problem),
    }
}

/// Codex lists a linked skill by where it really is, and says nothing of a link that it cannot use.
fn note_links(folder: &Path, layer: ConfigLayer, skills: &mut Vec<ListedSkill>) {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.map(|entry| entry.path()) {
        let file = entry.join(FILE);
        let Some(link) = [&entry, &file].into_iter().find(|path| path.is_symlink()) else {
            continue;
        };
        let target: Option<PathBuf> = link.canonicalize().ok();
        let is_behind = |skill: &&mut ListedSkill| {
            let path = Path::new(&skill.path);
            path.starts_with(link) || target.as_ref().is_some_and(|it| path.starts_with(it))
        };
        let found = skills.iter_mut().filter(is_behind).map(|it| it.link = Some(shown(link)));
        if found.count() > 0 {
            continue;
        }
        let problem = match target {
            None => {
                let target = link.read_link().unwrap_or_default();
                format!("Its symlink leads to {}, which is missing.", target.display())
            }
            Some(_) if *link == file => {
                format!("Codex skips a {FILE} that is a symlink. Link to its folder instead.")
            }
            Some(target) => format!("Codex found no skill in {}.", target.display()),
        };
        skills.push(broken(&file, layer, problem));
    }
}
