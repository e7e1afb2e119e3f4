//! Everything that the window can ask for: a table for each feature, whose lines name methods of
//! [`Lectern`].

use serde_json::Value;

use crate::{Code, Lectern, Result};

/// Turns a table of commands into their dispatch and their TypeScript.
macro_rules! commands {
    ($($(#[doc = $doc:literal])* $name:ident($($arg:ident: $type:ty),* $(,)?) -> $result:ty;)*) => {
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];

        pub async fn call(
            app: &crate::Lectern,
            name: &str,
            args: serde_json::Value,
        ) -> crate::Result<serde_json::Value> {
            match name {
                $(stringify!($name) => {
                    #[derive(serde::Deserialize)]
                    struct Args { $($arg: $type),* }
                    let Args { $($arg),* } = serde_json::from_value(args)
                        .map_err(|e| crate::Code::BadRequest.because(format!("{name}: {e}")))?;
                    let result: $result = Box::pin(app.$name($($arg),*)).await?;
                    serde_json::to_value(result).map_err(|e| crate::Code::Internal.because(e))
                })*
                _ => Err(super::unknown(name)),
            }
        }

        #[cfg(test)]
        pub fn declare(module: &mut crate::contract::typescript::Module) {
            $(
                let args = [$((stringify!($arg), module.name::<$type>())),*];
                let result = module.name::<$result>();
                module.command(&[$($doc),*], stringify!($name), &args, &result);
            )*
        }
    };
}

macro_rules! tables {
    ($($table:ident,)*) => {
        impl Lectern {
            /// Runs a command from the window.
            pub async fn call(&self, name: &str, args: Value) -> Result<Value> {
                $(if $table::NAMES.contains(&name) {
                    return $table::call(self, name, args).await;
                })*
                Err(unknown(name))
            }
        }

        #[cfg(test)]
        pub fn declare(module: &mut super::typescript::Module) {
            $($table::declare(module);)*
        }
    };
}

mod attention;
mod changes;
mod chat;
mod composer;
mod history;
mod links;
mod search;
mod settings;
mod worktrees;

tables! {
    attention,
    changes,
    chat,
    composer,
    history,
    links,
    search,
    settings,
    worktrees,
}

fn unknown(name: &str) -> crate::Error {
    Code::BadRequest.because(format!("No command is named {name}."))
}
