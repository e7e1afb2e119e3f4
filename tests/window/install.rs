//! What installing from source depends on.

use std::process::Command;

use serde_json::Value;

/// With another, `cargo install --git` would ask which package is meant.
#[test]
fn lectern_is_the_only_program_in_the_workspace() {
    let args = ["metadata", "--no-deps", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(args).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let targets = packages.iter().flat_map(|package| package["targets"].as_array().unwrap());
    let programs = targets.filter(|target| target["kind"][0] == "bin");
    assert_eq!(programs.map(|program| &program["name"]).collect::<Vec<_>>(), ["lectern"]);
}
