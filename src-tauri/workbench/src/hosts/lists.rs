//! The updates in which an engine gives all that it has of something. The page gets all hosts' as one.

use std::collections::BTreeMap;
use std::mem::{Discriminant, discriminant};

use lectern_model::{HostId, Update};

/// The last of each kind from each host.
#[derive(Default)]
pub struct Lists(BTreeMap<HostId, Vec<Update>>);

impl Lists {
    /// Keeps a host's list, and makes it that of all hosts. Any other update stays as it is.
    pub fn merge(&mut self, host: HostId, update: &mut Update) {
        let Some(empty) = emptied(update) else { return };
        let own = self.0.entry(host).or_default();
        own.retain(|kept| discriminant(kept) != discriminant(&empty));
        own.push(std::mem::replace(update, empty));
        self.of_kind(discriminant(update)).for_each(|list| append(update, list));
    }

    /// Drops a host's lists, and gives what is left of each.
    pub fn forget(&mut self, host: HostId) -> Vec<Update> {
        let own = self.0.remove(&host).unwrap_or_default();
        let mut left = Vec::from_iter(own.iter().filter_map(emptied));
        for all in &mut left {
            self.of_kind(discriminant(all)).for_each(|list| append(all, list));
        }
        left
    }

    pub fn all(&self) -> impl Iterator<Item = &Update> {
        self.0.values().flatten()
    }

    fn of_kind(&self, kind: Discriminant<Update>) -> impl Iterator<Item = &Update> {
        self.all().filter(move |update| discriminant(*update) == kind)
    }
}

macro_rules! lists {
    ($($kind:ident.$items:ident,)*) => {
        /// Nothing if it is no list.
        fn emptied(update: &Update) -> Option<Update> {
            match update {
                $(Update::$kind { .. } => Some(Update::$kind { $items: Vec::new() }),)*
                Update::StoreTrouble { .. } => {
                    Some(Update::StoreTrouble { message: None, is_unsaved: false })
                }
                _ => None,
            }
        }

        fn append(all: &mut Update, one: &Update) {
            match (all, one) {
                $((Update::$kind { $items: all }, Update::$kind { $items }) => {
                    all.extend_from_slice($items);
                })*
                (
                    Update::StoreTrouble { message: all, is_unsaved: any },
                    Update::StoreTrouble { message: Some(message), is_unsaved },
                ) => {
                    *all = Some(all.take().map_or(message.clone(), |all| format!("{all} {message}")));
                    *any |= is_unsaved;
                }
                _ => {}
            }
        }
    };
}

lists! {
    Workspaces.workspaces,
    Attention.leftovers,
    Terminals.terminals,
    Operations.operations,
    Askpass.requests,
}
