//! What installing from source depends on.

use std::process::Command;

use lectern_tests::built;
use serde_json::Value;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn names_the_desktop(list: &str) -> bool {
    ["tauri", "gtk", "gdk", "webkit", "glib-", "libX11", "wayland", "dbus"]
        .iter()
        .any(|name| list.contains(name))
}

/// With programs in another, `cargo install --git` would ask which package is meant.
#[test]
fn one_package_has_both_programs() {
    let args = ["metadata", "--no-deps", "--format-version=1"];
    let metadata: Value =
        serde_json::from_str(&output(Command::new(env!("CARGO")).args(args))).unwrap();
    let mut programs = Vec::new();
    for package in metadata["packages"].as_array().unwrap() {
        let targets = package["targets"].as_array().unwrap().iter();
        let bins = targets.filter(|target| target["kind"][0] == "bin");
        programs.extend(bins.map(|bin| [&package["name"], &bin["name"]]));
    }
    assert_eq!(programs, [["lectern", "lectern"], ["lectern", "lectern-host"]]);
}

#[test]
fn lectern_host_needs_nothing_of_the_desktop_to_build_or_to_run() {
    let crates = |features: &[&str]| {
        let args =
            ["tree", "--frozen", "--package=lectern", "--edges=normal,build", "--format={lib}"];
        output(Command::new(env!("CARGO")).args(args).args(features))
    };
    let without_window = crates(&["--no-default-features"]);
    assert!(!names_the_desktop(&without_window), "{without_window}");
    assert!(names_the_desktop(&crates(&[])));

    let libraries = |program| output(Command::new("ldd").arg(built(program)));
    assert!(!names_the_desktop(&libraries("lectern-host")), "{}", libraries("lectern-host"));
    assert!(names_the_desktop(&libraries("lectern")));
}

#[test]
fn each_shell_completes_from_what_the_packages_carry_and_man_reads_their_pages() {
    let share = tempfile::tempdir().unwrap();
    let run = |program: &str, args: &[&str]| {
        output(Command::new(program).args(args).current_dir(&share).env("HOME", share.path()))
    };
    for program in ["lectern", "lectern-host"] {
        output(Command::new(built(program)).arg("write-manual").arg(share.path()));
        let bash = format!(
            "source bash-completion/completions/{program}; f=$(complete -p {program} | grep -o '_lectern[^ ]*')
            offer() {{ COMP_WORDS=({program} \"$@\") COMP_CWORD=$#; $f {program} \"${{@: -1}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[@]}}\"; }}
            offer ru; offer run --det"
        );
        assert_eq!(run("bash", &["-c", &bash]), "run\n--detach\n");
        let fish = format!(
            "source fish/vendor_completions.d/{program}.fish; complete -C '{program} quit --wh'"
        );
        assert!(run("fish", &["-c", &fish]).starts_with("--when-idle\t"));
        run("zsh", &["-n", &format!("zsh/vendor-completions/_{program}")]);
        let page = |name: &str| run("man", &["-l", &format!("man/man1/{program}{name}.1")]);
        assert!(page("").contains("LECTERN_HOME") && page("-run").contains("--detach"));
    }
}
