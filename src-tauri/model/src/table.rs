//! Turns a table of commands into their wire form, a client's methods and their TypeScript.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ts_rs::TS;

use crate::ids::HostId;

/// Collects the TypeScript of a table.
pub trait Declarations {
    /// Declares a type, and gives the name to use it by.
    fn name<T: TS + 'static>(&mut self) -> String;
    fn command(&mut self, docs: &[&str], name: &str, args: &[(&str, String)], result: &str);
}

pub type ReplyReader = fn(HostId, Value) -> serde_json::Result<Value>;

pub fn read_reply<T: Serialize + DeserializeOwned>(
    host: HostId,
    reply: Value,
) -> serde_json::Result<Value> {
    host.ids_for_window(&serde_json::from_value::<T>(reply)?)
}

macro_rules! commands {
    (page { $($page:tt)* } client { $($client:tt)* }) => {
        commands!(@page $($page)*);
        commands!(@all $($page)* $($client)*);
    };
    (@page $($(#[doc = $doc:literal])* $name:ident($($arg:ident: $type:ty),*) -> $result:ty;)*) => {
        impl Command {
            /// Those that a window passes on for its page.
            pub const FOR_PAGE: &[&str] = &[$(stringify!($name)),*];

            pub fn declare_for_page(module: &mut impl crate::table::Declarations) {
                $(
                    let args = [$((stringify!($arg), module.name::<$type>())),*];
                    let result = module.name::<$result>();
                    module.command(&[$($doc),*], stringify!($name), &args, &result);
                )*
            }
        }
    };
    (@all $($(#[doc = $doc:literal])* $name:ident($($arg:ident: $type:ty),*) -> $result:ty;)*) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(tag = "name", content = "args")]
        #[allow(non_camel_case_types, reason = "a command has one name everywhere")]
        pub enum Command {
            $($name { $($arg: $type),* },)*
        }

        impl Command {
            pub fn from_wire(command: serde_json::Value) -> serde_json::Result<Self> {
                serde_json::from_value(command)
            }

            /// Reads a host's reply as what this command gives, and writes it for the window.
            pub fn reply_reader(&self) -> crate::table::ReplyReader {
                match self {
                    $(Self::$name { .. } => crate::table::read_reply::<$result>,)*
                }
            }
        }

        /// What each command gives, under the command's name.
        #[allow(non_camel_case_types, reason = "a command has one name everywhere")]
        pub mod outputs {
            use super::*;

            $(pub type $name = $result;)*
        }

        /// Whatever can reach an engine, with a method for each command.
        pub trait Commands: Sync {
            /// Sends a [`Command`] in its wire form.
            fn request(
                &self,
                command: serde_json::Value,
            ) -> impl Future<Output = crate::error::Result<serde_json::Value>> + Send;

            $(
                $(#[doc = $doc])*
                fn $name(&self, $($arg: $type),*) -> impl Future<Output = crate::error::Result<$result>> + Send {
                    async move {
                        let command = serde_json::to_value(Command::$name { $($arg),* });
                        let command = command.map_err(|e| crate::error::Code::BadRequest.because(e))?;
                        let result = serde_json::from_value(self.request(command).await?);
                        result.map_err(|error| crate::error::Code::Internal.because(error))
                    }
                }
            )*
        }
    };
}
