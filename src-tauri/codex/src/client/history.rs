//! The threads that Codex has on disk, whoever began them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde_json::{Value, json};

use super::Codex;
use crate::decode::{as_typed, item, problem};
use crate::error::Error;
use crate::event::{AgentCall, Item, Outcome};
use crate::json::Lenient;

const PAGE_SIZE: u32 = 50;

/// Some of a folder's threads, newest first.
#[derive(Debug, Clone, PartialEq)]
pub struct ThreadPage {
    /// Can be empty though there is a next page. A thread can come again on a later page.
    pub threads: Vec<PastThread>,
    /// The cursor of the next page.
    pub next: Option<String>,
}

/// A thread as Codex lists it.
#[derive(Debug, Clone, PartialEq)]
pub struct PastThread {
    pub id: String,
    /// Its name, or else the first line of its first message.
    pub title: String,
    /// Seconds since the Unix epoch. Old versions tell only when it was created.
    pub updated_at: f64,
}

/// A turn as Codex remembers it. Old versions keep only messages and reasoning, under new ids.
#[derive(Debug, Clone, PartialEq)]
pub struct PastTurn {
    pub id: String,
    /// Each with its id. Kinds that we do not know are left out.
    pub items: Vec<(String, Item)>,
    /// `None` while it runs.
    pub outcome: Option<Outcome>,
    /// In milliseconds, the first since the Unix epoch. Old versions tell neither.
    pub started_at: Option<f64>,
    pub duration_ms: Option<f64>,
    /// By thread, the turns of the sub-agents that it started, or why they cannot be read. Only
    /// [`Codex::read_agents`] fills it.
    pub agents: HashMap<String, Result<Vec<PastTurn>, Error>>,
}

impl PastTurn {
    /// How many items it has, with its sub-agents'.
    pub fn size(&self) -> usize {
        self.items.len() + self.agents.values().flatten().flatten().map(Self::size).sum::<usize>()
    }

    fn spawned(&self) -> Vec<String> {
        let calls = self.items.iter().filter_map(|(_, item)| match item {
            Item::Agent { call: AgentCall { spawns: true, threads, .. }, .. } => Some(threads),
            _ => None,
        });
        calls.flatten().cloned().collect()
    }

    /// Whether it holds a review's findings. Old versions do not say.
    pub fn is_review(&self) -> bool {
        self.items.iter().any(|(_, item)| matches!(item, Item::ReviewStarted { .. }))
    }

    /// Whether a running turn's id is one that history will not have. Old versions count their
    /// turns, afresh after each resume.
    pub fn is_temporary(id: &str) -> bool {
        id.parse::<u32>().is_ok()
    }
}

impl Codex {
    /// The threads that work in exactly `cwd`, from any client and provider, less sub-agents'.
    pub async fn list_threads(
        &self,
        cwd: &Path,
        cursor: Option<&str>,
    ) -> Result<ThreadPage, Error> {
        let params = json!({
            "cwd": cwd.to_string_lossy(),
            "cursor": cursor,
            "limit": PAGE_SIZE,
            "modelProviders": [],
            "sourceKinds": ["cli", "vscode", "exec", "appServer"],
        });
        let page = self.call("thread/list", params).await?;
        // Old versions ignore `cwd`, and new ones list a reverted thread twice.
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let cwd = real(cwd);
        let is_here = |it: &&Value| it["cwd"].as_str().is_some_and(|it| real(it.as_ref()) == cwd);
        let mut seen = HashSet::new();
        let threads = page["data"].list().iter().filter(is_here).filter_map(past_thread);
        Ok(ThreadPage {
            threads: threads.filter(|thread| seen.insert(thread.id.clone())).collect(),
            next: page["nextCursor"].string(),
        })
    }

    /// All of a thread's turns, oldest first. It works while another program holds the thread.
    pub async fn history(&self, thread: &str) -> Result<Vec<PastTurn>, Error> {
        self.history_since(thread, None).await
    }

    /// Like [`Self::history`], from the turn `first` on if the thread has it.
    pub async fn history_since(
        &self,
        thread: &str,
        first: Option<&str>,
    ) -> Result<Vec<PastTurn>, Error> {
        let turns = match self.latest_turns(thread, first).await {
            Err(Error::Unsupported) => self.unpaged_turns(thread).await,
            turns => turns,
        };
        let turns = match turns {
            Err(Error::Refused(reason)) if reason.contains("not materialized") => Vec::new(),
            turns => turns?,
        };
        let start = turns.iter().position(|turn| turn["id"].as_str() == first).unwrap_or(0);
        Ok(turns[start..].iter().filter_map(past_turn).collect())
    }

    /// Adds to `turns` the work of their sub-agents, and of theirs. `seen` holds the ids of the
    /// turns that are accounted for, since a sub-agent's thread can begin as a copy of its parent's.
    pub async fn read_agents(
        &self,
        turns: &mut [PastTurn],
        seen: &mut HashSet<String>,
    ) -> Result<(), Error> {
        for turn in turns {
            for thread in turn.spawned() {
                let mut work = match self.history(&thread).await {
                    Err(error @ (Error::Exited { .. } | Error::Timeout)) => return Err(error),
                    work => work,
                };
                if let Ok(work) = &mut work {
                    work.retain(|turn| seen.insert(turn.id.clone()));
                    Box::pin(self.read_agents(work, seen)).await?;
                }
                turn.agents.insert(thread, work);
            }
        }
        Ok(())
    }

    /// Pages back from the end, no further than the page that has `first`.
    async fn latest_turns(&self, thread: &str, first: Option<&str>) -> Result<Vec<Value>, Error> {
        let mut params = json!({"threadId": thread, "itemsView": "full"});
        let mut turns = Vec::new();
        loop {
            let page = self.call("thread/turns/list", params.clone()).await?;
            let (found, next) = (page["data"].list(), &page["nextCursor"]);
            turns.extend_from_slice(found);
            let is_enough = found.iter().any(|turn| turn["id"].as_str() == first);
            if is_enough || next.is_null() || *next == params["cursor"] {
                turns.reverse();
                return Ok(turns);
            }
            params["cursor"] = next.clone();
        }
    }

    async fn unpaged_turns(&self, thread: &str) -> Result<Vec<Value>, Error> {
        let params = json!({"threadId": thread, "includeTurns": true});
        let result = match self.call("thread/read", params).await {
            Err(Error::Unsupported) => self.turns_by_resuming(thread).await?,
            result => result?,
        };
        Ok(result["thread"]["turns"].list().to_vec())
    }

    /// The oldest versions give turns only on a resume, which replaces a loaded thread with one
    /// that is set up afresh.
    async fn turns_by_resuming(&self, thread: &str) -> Result<Value, Error> {
        if self.0.connection.busy.borrow().contains(thread) {
            let reason = "This version of Codex cannot give a thread's history during a turn. Wait for it to end.";
            return Err(Error::Refused(reason.to_owned()));
        }
        let result = self.call("thread/resume", json!({"threadId": thread})).await?;
        // So that the next turn has to resume it, with its own folder and choices.
        crate::connection::lock(&self.0.threads).remove(thread);
        Ok(result)
    }
}

fn past_thread(thread: &Value) -> Option<PastThread> {
    let title = thread["name"].words().or(thread["preview"].as_str().map(as_typed));
    let title = title.unwrap_or_default();
    Some(PastThread {
        id: thread["id"].string()?,
        title: title.trim().lines().next().unwrap_or_default().to_owned(),
        updated_at: thread["updatedAt"].as_f64().or(thread["createdAt"].as_f64())?,
    })
}

fn past_turn(turn: &Value) -> Option<PastTurn> {
    let id = turn["id"].string()?;
    let items = turn["items"].list().iter().filter_map(|json| item::decode(json, &id, true));
    let (items, outcome) = (items.collect(), problem::outcome(turn));
    let started_at = turn["startedAt"].as_f64().map(|seconds| seconds * 1000.0);
    let duration_ms = turn["durationMs"].as_f64();
    Some(PastTurn { id, items, outcome, started_at, duration_ms, agents: HashMap::new() })
}
