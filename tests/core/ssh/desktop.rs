//! Files that cross between the window's machine and a host.

use std::fs::File;

use lectern_model::Attached;
use lectern_tests::*;

use super::latest;
use crate::client::Client;

#[tokio::test]
async fn vim_in_tmux_opens_the_hosts_file_at_its_line_whatever_the_login_shell() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let file = remote.repository("my app").join(r#"it's $(touch x); "a" \b!.txt"#);
    remote.write(&file, "one\ntwo\nthree\n");
    let report = "call writefile([expand('%:p'), line('.')], $HOME . '/opened') | quit";
    remote.write(remote.home().join(".vimrc"), format!("autocmd VimEnter * {report}\n"));
    // Or zsh would offer to write one.
    remote.write(remote.home().join(".zshrc"), "");
    let own_server = [("TMUX_TMPDIR", scratch.root().to_str().unwrap()), ("TMUX", "")];
    let tmux = |args: &[&str]| {
        let mut tmux = std::process::Command::new("tmux");
        tmux.envs(scratch.env()).envs(own_server).args(args);
        tmux
    };
    assert!(tmux(&["-f", "/dev/null", "new-session", "-d", "cat"]).status().unwrap().success());
    scratch.set("file_open_editor", "vim").set("file_open_terminal_mode", "window");
    let client = Client::start_with(&scratch, &own_server).await;
    let session = client.open_remote(remote.url(file.parent().unwrap())).await.unwrap();

    for (user, line) in [("dev", 1), ("zsh", 2), ("fish", 3)] {
        remote.configure("User", user);
        let position = serde_json::from_value(serde_json::json!({"line": line})).unwrap();
        client.open_file(session, file.display().to_string(), position).await.unwrap();
        let (opened, expected) =
            (remote.home().join("opened"), format!("{}\n{line}\n", file.display()));
        eventually(user, async || {
            std::fs::read_to_string(remote.reach(&opened)).is_ok_and(|it| it == expected)
        })
        .await;
    }

    // As a key binding of that vim would.
    eventually("the host to know of the tab", async || {
        let path = format!("{}:1", file.with_file_name("README.md").display());
        let select = remote.command(&["lectern-host", "select", &path]).output();
        select.unwrap().status.success()
    })
    .await;
    let selected = client.preview_draft(session, "@selection".into()).await.unwrap();
    assert!(selected.text.starts_with("@README.md#L1"), "{selected:?}");

    remote.refuse(true);
    client.open_file(session, "README.md".into(), Default::default()).await.unwrap();
    eventually("ssh's failure to stay on show", async || {
        let shown = tmux(&["capture-pane", "-p"]).output().unwrap().stdout;
        String::from_utf8_lossy(&shown).contains("Press Enter to close.")
    })
    .await;
}

#[tokio::test]
async fn dropped_files_go_as_bytes_and_those_past_a_limit_do_not_go_at_all() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let names = ["a.GIF", "empty", "no image.png", "huge.png", "huge.log", "home"];
    let files = names.map(|name| scratch.root().join(name));
    write(&files[0], "GIF89a");
    write(&files[1], "");
    write(&files[2], "text");
    File::create(&files[3]).unwrap().set_len(21 << 20).unwrap();
    File::create(&files[4]).unwrap().set_len(257 << 20).unwrap();
    let client = Client::start(&scratch).await;
    let session = client.open_remote(remote.url(&remote.repository("app"))).await.unwrap();

    client.drop_files(files.into()).await;
    let dropped = client.until("the drop", |seen| {
        serde_json::from_value::<Attached>(latest(seen, "dropped")["attached"].take()).ok()
    });
    let Attached { images, mentions, refusals } = dropped.await;
    let image = client.image_url(session, images[0].clone()).await.unwrap();
    assert_eq!(image.as_str(), "data:image/gif;base64,R0lGODlh");
    assert_eq!(mentions, ["[Attached: empty]"]);
    assert_eq!(refusals.len(), 4);
    for (refusal, cause) in refusals.iter().zip(["not a PNG", "20 MiB", "256 MiB", "not a file"]) {
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(remote.sh("find .lectern -path '*/uploads/*'"), "");
}
