//! The file rules of the user's permission profiles, read from Codex's configuration.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use crate::choices::Access;

/// What stands for the folder that a thread works in. The second is its older name.
const ROOT_NAMES: [&str; 2] = [":workspace_roots", ":project_roots"];

/// Where a thread works, if that is a git worktree of the server's folder.
#[derive(Debug, Clone, PartialEq)]
pub struct WorktreePaths {
    /// What stands for the server's folder in it.
    pub root: PathBuf,
    /// The top of the worktree.
    pub checkout: PathBuf,
    /// The top of the repository that it is a copy of.
    pub original: PathBuf,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Profiles {
    /// The configuration's `permissions` table.
    pub table: Value,
    /// The server's folder.
    pub folder: PathBuf,
    pub home: PathBuf,
}

/// A denied path that another profile would open.
#[derive(Debug, PartialEq)]
pub(super) struct Lift {
    pub path: String,
    /// When a loaded thread changes its profile, Codex keeps the rules that deny, but not what the
    /// new profile opens inside them, nor what the old one denied by leaving it out.
    pub can_be_kept: bool,
}

/// Paths and glob patterns, each with its "read", "write" or "deny".
type Rules = BTreeMap<PathBuf, String>;

impl Profiles {
    pub fn has(&self, id: &str) -> bool {
        Access::of_profile(id).is_some() || self.table[id].is_object()
    }

    /// The paths and glob patterns that a profile denies to a thread that works in `root`.
    pub fn denied(&self, id: &str, root: &Path) -> Vec<String> {
        let denied = self.rules(id, root).into_iter().filter(|(_, access)| denies(access));
        denied.map(|(path, _)| path.to_string_lossy().into_owned()).collect()
    }

    pub fn is_denied(&self, id: &str, path: &Path) -> bool {
        access_to(&self.rules(id, &self.folder), path).is_none_or(denies)
    }

    /// What the profile `from` denies and `to` does not.
    pub fn lifts(&self, from: &str, to: &str) -> Vec<Lift> {
        let (old, new) = (self.rules(from, &self.folder), self.rules(to, &self.folder));
        let is_denied = |path: &Path| access_to(&old, path).is_none_or(denies);
        let opened = new.iter().filter(|(path, access)| !denies(access) && is_denied(path));
        let opened = opened.map(|(path, _)| (path, false));
        let dropped = old.iter().filter(|(path, access)| {
            denies(access) && !new.contains_key(*path) && !access_to(&new, path).is_none_or(denies)
        });
        let lifts = opened.chain(dropped.map(|(path, _)| (path, true)));
        lifts
            .map(|(path, can_be_kept)| Lift { path: path.to_string_lossy().into(), can_be_kept })
            .collect()
    }

    /// The profiles as a thread in a worktree needs them. A rule for a path in the repository also
    /// holds for its copy, and what is denied in the thread's root is denied in the workspace.
    pub fn in_worktree(&self, worktree: &WorktreePaths) -> Self {
        let mut table = without_nulls(&self.table);
        for profile in table.as_object_mut().into_iter().flat_map(Map::values_mut) {
            let in_workspace = self.own_rules(profile, &self.folder);
            let in_worktree = self.own_rules(profile, &worktree.root);
            for (path, access) in in_workspace {
                let copy = path.strip_prefix(&worktree.original).ok();
                let copy = copy.map(|inside| normal(&worktree.checkout.join(inside)));
                let missing = copy.into_iter().chain(denies(&access).then_some(path));
                for path in missing.filter(|path| !in_worktree.contains_key(path)) {
                    profile["filesystem"][&*path.to_string_lossy()] = json!(access);
                }
            }
        }
        Self { table, ..self.clone() }
    }

    /// A profile, the one that it extends, and so on.
    pub fn lineage<'a>(&'a self, id: &'a str) -> Vec<&'a str> {
        let parent = |id: &&str| self.table[*id]["extends"].as_str();
        let count = self.table.as_object().map_or(0, Map::len);
        std::iter::successors(Some(id), parent).take(count + 1).collect()
    }

    /// With those that it inherits. Every built-in profile reads the whole disk.
    pub fn rules(&self, id: &str, root: &Path) -> Rules {
        let own = |id: &str| match Access::of_profile(id) {
            Some(_) => Rules::from([("/".into(), "read".into())]),
            None => self.own_rules(&self.table[id], root),
        };
        self.lineage(id).into_iter().rev().flat_map(own).collect()
    }

    fn own_rules(&self, profile: &Value, root: &Path) -> Rules {
        let mut rules = Rules::new();
        for (key, value) in profile["filesystem"].as_object().into_iter().flatten() {
            let base = match key.as_str() {
                ":root" => PathBuf::from("/"),
                ":slash_tmp" => PathBuf::from("/tmp"),
                name if ROOT_NAMES.contains(&name) => root.to_owned(),
                // The system's own folders, which hold nothing of the user's.
                name if name.starts_with(':') => continue,
                path => {
                    Path::new(path).strip_prefix("~").map_or(path.into(), |it| self.home.join(it))
                }
            };
            let inner = value.as_object().into_iter().flatten();
            let inner = inner.map(|(inside, access)| (base.join(inside), access));
            for (path, access) in inner.chain([(base.clone(), value)]) {
                rules.extend(access.as_str().map(|access| (normal(&path), access.to_owned())));
            }
        }
        rules
    }
}

/// The nearest rule decides.
fn access_to<'a>(rules: &'a Rules, path: &Path) -> Option<&'a str> {
    path.ancestors().find_map(|folder| rules.get(folder)).map(String::as_str)
}

fn denies(access: &str) -> bool {
    matches!(access, "deny" | "none")
}

/// Without `.` or a closing slash.
fn normal(path: &Path) -> PathBuf {
    path.components().collect()
}

/// Codex gives what is unset as null, and does not take that back.
pub(super) fn without_nulls(value: &Value) -> Value {
    let Some(object) = value.as_object() else { return value.clone() };
    let set = object.iter().filter(|(_, value)| !value.is_null());
    set.map(|(key, value)| (key.clone(), without_nulls(value))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn profiles() -> Profiles {
        let table = json!({
            "mine": {"extends": ":workspace", "network": null, "filesystem": {
                "glob_scan_max_depth": 3,
                "~/.ssh": "deny",
                "/repo/keys/": "none",
                "/repo/app/schema": "read",
                ":workspace_roots": {"**/*.pem": "deny"},
            }},
            "child": {"extends": "mine", "filesystem": {"/home/me/.ssh/config": "read"}},
            "stricter": {"extends": "mine", "filesystem": {"/etc": "deny"}},
            "listed": {"filesystem": {":minimal": "read", ":workspace_roots": {".": "write"}}},
            "loop": {"extends": "loop"},
        });
        Profiles { table, folder: "/repo/app".into(), home: "/home/me".into() }
    }

    #[test]
    fn denials_are_inherited_and_absolute() {
        let denied = |id| profiles().denied(id, Path::new("/repo/app"));
        assert_eq!(
            denied("stricter"),
            ["/etc", "/home/me/.ssh", "/repo/app/**/*.pem", "/repo/keys"]
        );
        assert!(denied("loop").is_empty() && denied(":workspace").is_empty());
    }

    #[test]
    fn a_lift_is_whatever_becomes_readable() {
        let lifts = |from, to| {
            Vec::from_iter(
                profiles().lifts(from, to).into_iter().map(|it| (it.path, it.can_be_kept)),
            )
        };
        assert_eq!(lifts("mine", "stricter"), []);
        assert_eq!(lifts("stricter", "mine"), [("/etc".into(), true)]);
        assert_eq!(lifts("mine", "child"), [("/home/me/.ssh/config".into(), false)]);
        assert_eq!(lifts("mine", "listed"), [("/repo/app/**/*.pem".into(), true)]);
        assert_eq!(lifts("listed", ":read-only"), [("/".into(), false)]);
        assert_eq!(lifts("mine", ":danger-full-access").len(), 3);
    }

    #[test]
    fn a_worktree_has_the_rules_for_both_copies() {
        let worktree = WorktreePaths {
            root: "/wt/app".into(),
            checkout: "/wt".into(),
            original: "/repo".into(),
        };
        let copied = profiles().in_worktree(&worktree);
        assert_eq!(
            copied.denied("mine", &worktree.root),
            ["/home/me/.ssh", "/repo/app/**/*.pem", "/repo/keys", "/wt/app/**/*.pem", "/wt/keys"]
        );
        assert_eq!(copied.table["mine"]["filesystem"]["/wt/app/schema"], "read");
        assert_eq!(copied.table["mine"].get("network"), None);
        assert_eq!(copied.table["listed"], profiles().table["listed"]);
    }
}
