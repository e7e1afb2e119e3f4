//! Against real shells, each with a home of its own.

use std::collections::HashMap;
use std::fs;

use super::{Environment, *};
use crate::home::Home;

fn with_profile(shell: &str, file: &str, profile: &str) -> (tempfile::TempDir, Environment) {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join(file);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, profile).unwrap();
    let folder = home.path().to_str().unwrap();
    let homes = ["HOME", "ZDOTDIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"];
    let given = [("SHELL", shell), ("PATH", "/usr/bin:/bin"), ("MINE", "inherited")];
    let given = given.into_iter().chain(homes.map(|name| (name, folder)));
    let given = given.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let environment = Environment::new(&Home::within(home.path()), given);
    (home, environment)
}

async fn answered(environment: &Environment) -> HashMap<String, String> {
    while let Some(trouble) = environment.trouble().await {
        assert!(trouble.contains("took more than"), "{trouble}");
        tokio::task::yield_now().await;
    }
    environment.variables().await.into_iter().collect()
}

#[tokio::test]
async fn each_shell_gives_whole_values_whatever_its_profile_prints_or_asks() {
    // The last line leaves a program that holds the shell's input open until its home is gone.
    let profile = r#"
        printf 'Welcome\000FAKE=1\000\000'; echo oops >&2; head -n 1
        export CERTIFICATE='one
two=é "3"
' EMPTY='' MINE=profile
        export PATH="/from/profile:$PATH"
        sh -c 'exec 3<&0; while test -d "$HOME"; do sleep 0.1; done <&3 &'
    "#;
    let files = [("bash", ".bash_profile"), ("zsh", ".zshrc"), ("fish", "fish/config.fish")];
    for (shell, file) in files {
        let (_home, environment) = with_profile(shell, file, profile);
        let variables = answered(&environment).await;
        let whole = "one\ntwo=é \"3\"\n";
        assert_eq!(variables["CERTIFICATE"], whole, "{shell}");
        assert_eq!([&variables["EMPTY"], &variables["MINE"]], ["", "inherited"], "{shell}");
        assert!(variables["PATH"].starts_with("/from/profile:"), "{shell}");
        for name in ["FAKE", "PWD", "OLDPWD", "SHLVL", "_"] {
            assert!(!variables.contains_key(name), "{shell} gave {name}");
        }
        assert_eq!(environment.get("CERTIFICATE").await.unwrap(), whole);
    }
}

#[tokio::test]
async fn a_slow_shell_is_named_and_its_late_answer_counts() {
    let profile = "while test -d ~ -a ! -e ~/go; do sleep 0.1; done; export LATE=1";
    let (home, environment) = with_profile("bash", ".bash_profile", profile);
    let trouble = environment.trouble().await.unwrap();
    assert!(trouble.contains("bash, took more than 10 seconds"), "{trouble}");
    assert_eq!(environment.get("LATE").await, None);
    fs::write(home.path().join("go"), "").unwrap();
    assert_eq!(answered(&environment).await["LATE"], "1");
}

#[tokio::test]
async fn a_shell_that_is_missing_or_exits_leaves_what_we_inherited() {
    for (shell, cause) in [("no-such-shell", "could not be started"), ("false", "ended without")] {
        let (_home, environment) = with_profile(shell, ".profile", "");
        assert!(environment.trouble().await.unwrap().contains(cause));
        assert!(environment.variables().await.contains(&("PATH".into(), "/usr/bin:/bin".into())));
    }
}

#[test]
fn a_value_that_is_not_utf8_is_left_out() {
    assert_eq!(login::parse(b"A=\xff\0B=2\0\0"), [("B".to_owned(), "2".to_owned())]);
}

#[test]
fn a_terminal_keeps_its_order_and_a_desktop_takes_the_login_shells() {
    assert_eq!(merge("/usr/bin:/bin:/snap", "/nvm:/usr/bin"), "/nvm:/usr/bin:/bin:/snap");
    assert_eq!(merge("/venv:/node18:/usr/bin", "/nvm:/usr/bin"), "/venv:/node18:/nvm:/usr/bin");
    assert_eq!(merge("/usr/bin", ""), "/usr/bin");
}
