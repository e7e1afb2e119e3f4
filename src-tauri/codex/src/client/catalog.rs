//! The models and skills on offer.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::{Codex, require};
use crate::error::Error;
use crate::json::Lenient;

/// A model of OpenAI's catalog. Those of a custom provider are not listed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Model {
    /// What `Choices::model` takes.
    pub id: String,
    pub name: String,
    pub description: String,
    /// What `Choices::effort` takes, from least to most.
    pub efforts: Vec<String>,
    pub default_effort: Option<String>,
}

/// Instructions that a message can call up by name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Skill {
    pub name: String,
    pub description: String,
    pub path: String,
}

impl Codex {
    /// The models that Codex's own picker shows.
    pub async fn models(&self) -> Result<Vec<Model>, Error> {
        require(self.abilities().models)?;
        let models = self.list_all("model/list", json!({})).await?;
        Ok(models.iter().filter(|model| model["hidden"] != true).filter_map(model).collect())
    }

    /// The skills that are enabled in `root`, read afresh.
    pub async fn skills(&self, root: &Path) -> Result<Vec<Skill>, Error> {
        require(self.abilities().skills)?;
        let params = json!({"cwds": [root.to_string_lossy()], "forceReload": true});
        let folders = self.list_all("skills/list", params).await?;
        let skills = folders.iter().flat_map(|folder| folder["skills"].list());
        Ok(skills.filter(|skill| skill["enabled"] != false).filter_map(skill).collect())
    }
}

fn model(model: &Value) -> Option<Model> {
    let id = model["model"].string()?;
    let efforts = model["supportedReasoningEfforts"].list().iter();
    Some(Model {
        name: model["displayName"].words().unwrap_or_else(|| id.clone()),
        description: model["description"].string().unwrap_or_default(),
        efforts: efforts.filter_map(|effort| effort["reasoningEffort"].string()).collect(),
        default_effort: model["defaultReasoningEffort"].string(),
        id,
    })
}

fn skill(skill: &Value) -> Option<Skill> {
    let descriptions = [&skill["interface"]["shortDescription"], &skill["description"]];
    Some(Skill {
        name: skill["name"].string()?,
        description: descriptions.into_iter().find_map(Value::words).unwrap_or_default(),
        path: skill["path"].string()?,
    })
}
