//! The contract between the core and the window. `ui/src/contract.ts` is generated from it.

mod commands;
#[cfg(test)]
mod typescript;
mod update;

pub use update::*;
