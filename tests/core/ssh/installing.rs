use std::fs;
use std::path::Path;

use lectern_model::{BlockState, Code, PROTOCOL_VERSION};
use lectern_tests::*;

use super::User;

/// Written by the host, since a file that a test has open for writing cannot be run.
fn put_script(remote: &Remote, path: &Path, lines: &str) {
    let text = remote.home().join("script");
    remote.write(&text, format!("#!/bin/sh\n{lines}\n"));
    remote.sh(&format!("rm -f {path:?} && cp {text:?} {path:?} && chmod +x {path:?}"));
}

/// Makes the host's program one of a release that has this protocol.
fn speak(remote: &Remote, path: &Path, protocol: u32) {
    let real = built("lectern-host");
    let lines = format!("[ \"$2\" = --protocol ] && exec echo {protocol}\nexec {real:?} \"$@\"");
    put_script(remote, path, &lines);
}

#[tokio::test]
async fn a_host_without_the_program_is_offered_ours_or_told_how_to_get_one() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let user = User::start(&scratch).await;
    let folder = remote.home().join(".local/bin");

    speak(&remote, &remote.program(), PROTOCOL_VERSION + 1);
    let newer = user.refusal("build-box", &[]).await;
    assert!(newer.message.contains("Update Lectern on this machine"), "{newer}");
    fs::remove_file(remote.program()).unwrap();

    let uname = remote.program().with_file_name("uname");
    put_script(&remote, &uname, "echo FreeBSD riscv");
    let other = user.refusal("build-box", &[]).await;
    assert!(other.message.contains("would not run on FreeBSD riscv. Install"), "{other}");
    fs::remove_file(uname).unwrap();

    let declined = user.refusal("build-box", &[(r#""isUpdate":false"#, None)]).await;
    assert!(declined.code == Code::NotFound && declined.message.contains("cargo install"));
    assert!(!remote.reach(&folder).exists());

    // The copy arrives, and cannot be run.
    let chmod = remote.program().with_file_name("chmod");
    put_script(&remote, &chmod, "true");
    let broken = user.refusal("build-box", &[("install", Some("yes"))]).await;
    assert!(broken.message.contains("The copy does not run there"), "{broken}");
    assert_eq!(remote.sh("ls -A .local/bin"), "");
    fs::remove_file(chmod).unwrap();

    let (before, opening) =
        (remote.connections(), user.client.open_remote("ssh://build-box".into()));
    let session = tokio::join!(opening, user.answer("install", Some("yes"))).0.unwrap();
    assert_eq!(remote.connections(), before + 1, "one login does it all");
    assert_eq!(remote.sh("ls -A .local/bin"), "lectern-host\n");
    remote.sh(&format!("cmp .local/bin/lectern-host {:?}", built("lectern-host")));
    user.reconnect(&remote, session.host()).await;

    // One that only a login shell finds is on the user's PATH too.
    remote.sh("mv .local/bin tools && echo 'PATH=$PATH:$HOME/tools' > .profile");
    user.reconnect(&remote, session.host()).await;
}

#[tokio::test]
async fn an_update_lets_a_running_turn_finish_and_then_takes_over() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let gate = Gate::new();
    scratch.model.on("build it", [say_gated("Half, ", &gate, "and the rest.")]);
    let user = User::start(&scratch).await;
    let session = user.client.open_remote(remote.url(&remote.repository("app"))).await.unwrap();
    user.client.send(session, "build it".into()).await.unwrap();
    gate.reached().await;
    let old = remote.engine().unwrap();

    speak(&remote, &remote.program(), PROTOCOL_VERSION - 1);
    remote.kill_ssh();
    user.answer(r#""isUpdate":true"#, Some("yes")).await;
    user.until_reached(session.host()).await;
    assert_eq!(remote.engine(), Some(old));

    gate.open();
    let is_new = |it: &Process| it.command.contains(".local/bin/lectern-host");
    eventually("the new engine", async || remote.processes("run-engine").iter().any(is_new)).await;
    user.until_reached(session.host()).await;
    user.client.block("assistant", BlockState::Done).await;
    let lines = ["user Done: build it", "assistant Done: Half, and the rest."];
    assert_eq!(user.client.lines().await, lines);
}
