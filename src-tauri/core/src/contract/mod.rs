//! The contract between the core and the window. `ui/src/contract.ts` is generated from it.

/// Turns a table of commands into their dispatch and their TypeScript.
macro_rules! commands {
    ($($(#[doc = $doc:literal])* $name:ident($($arg:ident: $type:ty),* $(,)?) -> $result:ty;)*) => {
        impl Lectern {
            /// Runs a command from the window.
            pub async fn call(
                &self,
                name: &str,
                args: serde_json::Value,
            ) -> crate::Result<serde_json::Value> {
                match name {
                    $(stringify!($name) => {
                        #[derive(serde::Deserialize)]
                        struct Args { $($arg: $type),* }
                        let Args { $($arg),* } = serde_json::from_value(args)
                            .map_err(|e| crate::Code::BadRequest.because(format!("{name}: {e}")))?;
                        let result: $result = Box::pin(self.$name($($arg),*)).await?;
                        serde_json::to_value(result).map_err(|e| crate::Code::Internal.because(e))
                    })*
                    _ => Err(crate::Code::BadRequest.because(format!("No command is named {name}."))),
                }
            }
        }

        #[cfg(test)]
        pub fn declare(module: &mut super::typescript::Module) {
            $(
                let args = [$((stringify!($arg), module.name::<$type>())),*];
                let result = module.name::<$result>();
                module.command(&[$($doc),*], stringify!($name), &args, &result);
            )*
        }
    };
}

mod commands;
#[cfg(test)]
mod typescript;
mod update;

pub use update::*;
