//! `lectern doctor`, and what else needs no display.

use lectern_tests::*;

fn doctor(scratch: &Scratch) -> (Option<i32>, String) {
    let output = scratch.cli(&["doctor"]).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[track_caller]
fn expect(scratch: &Scratch, code: i32, words: &[&str]) {
    let (status, report) = doctor(scratch);
    assert!(
        status == Some(code) && words.iter().all(|word| report.contains(word)),
        "{status:?}\n{report}"
    );
}

#[test]
fn a_missing_editor_is_only_a_warning() {
    let scratch = Scratch::new();
    scratch
        .set("file_open_editor", "custom")
        .set("file_open_custom_command", "no-such-editor {file}");
    expect(
        &scratch,
        0,
        &["Codex: 0.177.3", "Sign-in", "git version", "Store", "warning  Editor: no-such-editor"],
    );
}

#[test]
fn no_codex_no_sign_in_and_a_damaged_store_each_fail() {
    let scratch = Scratch::new();
    scratch.set("backend_command", "no-such-codex");
    expect(&scratch, 1, &["failed   Codex: `no-such-codex`", "ok       Store"]);

    scratch.set("backend_command", scratch.version.command());
    scratch.configure("model_providers.scripted.requires_openai_auth", true);
    expect(&scratch, 1, &["failed   Sign-in", "codex login"]);

    scratch.configure("model_providers.scripted.requires_openai_auth", ());
    write(scratch.lectern_home().join("data/store/format.json"), r#"{"version":1,"commits":5}"#);
    expect(&scratch, 1, &["failed   Store", "rebuilds it"]);
}

#[test]
fn the_doctor_sees_the_profiles_codex_home_and_tells_no_value() {
    let scratch = Scratch::new();
    let home = scratch.root().join("home");
    // Without the profile, Codex would find this copy, which needs no sign-in.
    let config = std::fs::read(scratch.codex_home().join("config.toml")).unwrap();
    write(home.join(".codex/config.toml"), config);
    scratch.configure("model_providers.scripted.requires_openai_auth", true);
    let exports = format!("export CODEX_HOME='{}' KEY=hush-hush", scratch.codex_home().display());
    write(home.join(".bash_profile"), format!("{exports}; echo $KEY; echo $KEY >&2"));
    let report = |shell| {
        let mut doctor = scratch.cli(&["doctor"]);
        doctor.env_remove("CODEX_HOME").env("SHELL", shell).env("LECTERN_LOG", "trace");
        let output = doctor.output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let said = report("bash");
    assert!(said.contains("failed   Sign-in") && !said.contains("hush-hush"), "{said}");
    let said = report("false");
    assert!(said.contains("ok       Sign-in"), "{said}");
    assert!(said.contains("warning  Shell: Your login shell, false, ended"), "{said}");
}

#[test]
fn help_and_version_need_no_display() {
    for (flag, words) in [("--help", "doctor"), ("--version", "lectern 0.")] {
        let output = Scratch::new().cli(&[flag]).output().unwrap();
        assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(words));
    }
}
