use std::fs;
use std::net::TcpListener;

use lectern_model::Code;
use lectern_tests::*;

use super::{User, openssh, until_no_ssh};

#[tokio::test]
async fn each_prompt_comes_to_the_window_and_no_answer_is_kept() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let mut lock = openssh(&scratch, "ssh-keygen");
    lock.args(["-q", "-p", "-a", "1", "-P", "", "-N", "correct horse", "-f"]).arg(remote.key());
    assert!(lock.output().await.unwrap().status.success());
    fs::remove_file(remote.known_hosts()).unwrap();
    let user = User::start(&scratch).await;

    let declined = user.refusal("build-box", &[("key fingerprint is SHA256:", None)]).await;
    assert_eq!(declined.code, Code::Cancelled, "{declined}");
    until_no_ssh(&remote).await;
    assert!(!remote.known_hosts().exists());

    let answering = async {
        assert_eq!(user.answer("confirmation", Some("yes")).await, "guarded@build-box");
        user.answer("Enter passphrase for key", Some("wrong")).await;
        user.answer("Enter passphrase for key", Some("correct horse")).await;
        user.answer("(guarded@", Some(PASSWORD)).await;
    };
    let opening = user.client.open_remote("ssh://guarded@build-box/~".into());
    let session = tokio::join!(opening, answering).0.unwrap();

    // A new connection asks again, and a cancelled one waits for the user.
    remote.kill_ssh();
    user.answer("Enter passphrase for key", None).await;
    assert_eq!(user.until_host("refused").await["failure"]["code"], "CANCELLED");
    user.client.retry_host(session.host()).await.unwrap();
    user.answer("Enter passphrase for key", Some("correct horse")).await;
    user.answer("(guarded@", Some(PASSWORD)).await;
    user.until_host("online").await;
    assert_eq!(remote.connections(), 4);

    user.client.quit().await.unwrap();
    until_no_ssh(&remote).await;
    let mut search = std::process::Command::new("grep");
    search.args(["-r", "-l", "-e", "correct horse", "-e", PASSWORD]).arg(scratch.root());
    let found = search.output().unwrap();
    assert_eq!((found.status.code(), &*found.stdout), (Some(1), &[][..]));
}

#[tokio::test]
async fn a_refusal_waits_for_the_user_and_an_unreachable_host_is_tried_again() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let user = User::start(&scratch).await;
    let has = |error: lectern_model::Error, code, words: &str| {
        assert!(error.code == code && error.message.contains(words), "{error:?}");
    };

    let wrong = [("password:", Some("wrong")); 3];
    has(user.refusal("guest@build-box", &wrong).await, Code::ExecFailed, "denied (password)");
    remote.configure("NoSuchOption", "yes");
    has(user.refusal("build-box", &[]).await, Code::ExecFailed, "nosuchoption");
    remote.configure("NoSuchOption", "");
    scratch.set("ssh_command", "no-such-ssh");
    has(user.refusal("build-box", &[]).await, Code::ExecFailed, "correct ssh_command");
    scratch.set("ssh_command", ());
    let before = remote.connections();
    for hostile in ["-oProxyCommand=id", "-v@build-box", "build-box;id", "$(id)@build-box"] {
        has(user.refusal(hostile, &[]).await, Code::BadRequest, "no hyphen first");
    }
    assert_eq!(remote.connections(), before);

    user.client.open_remote(remote.url(&remote.home())).await.unwrap();
    remote.refuse(true);
    let before = remote.connections();
    remote.kill_ssh();
    eventually("two more tries", async || remote.connections() >= before + 2).await;
    eventually("the reason", async || {
        let reason = user.until_host("offline").await["reason"].to_string();
        let is_told = reason.contains("Cannot reach build-box") && reason.contains("Connection");
        if is_told { Ok(()) } else { Err(reason) }
    })
    .await;

    // It comes back as another machine.
    let other = fs::read_to_string(remote.key().with_extension("pub")).unwrap();
    write(remote.known_hosts(), format!("build-box {other}"));
    remote.configure("LogLevel", "QUIET").refuse(false);
    let message = user.until_host("refused").await["failure"]["message"].to_string();
    assert!(message.contains("not the one that ssh knows"), "{message}");
    assert!(message.contains("Offending ED25519 key in"), "{message}");
}

#[tokio::test]
async fn no_shell_profile_folder_name_or_configuration_gets_in_the_way() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let chatter = "echo Welcome; echo 'Permission denied (a joke)' >&2; printf 'no line end'\n";
    for profile in [".bashrc", ".zshenv", ".config/fish/config.fish"] {
        remote.write(remote.home().join(profile), chatter);
    }
    let folder = remote.repository("-a 'b' \"c\" $(touch d) `e` %f;é");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    remote
        .configure("RemoteCommand", "tmux attach")
        .configure("RequestTTY", "force")
        .configure("SessionType", "none")
        .configure("StdinNull", "yes")
        .configure("ControlMaster", "auto")
        .configure("ControlPersist", "yes")
        .configure("ControlPath", scratch.root().join("%r").display())
        .configure("ExitOnForwardFailure", "yes")
        .configure("LocalForward", format!("{} localhost:1", taken.local_addr().unwrap()));
    let user = User::start(&scratch).await;

    for name in ["dev", "zsh", "fish"] {
        let url = remote.url(&folder).replace("ssh://", &format!("ssh://{name}@"));
        let session = user.client.open_remote(url).await.unwrap();
        let listed = user.client.browse_host(session.host(), "~".into()).await.unwrap();
        assert_eq!(listed.path, remote.home().to_str().unwrap());
        assert!(listed.names.iter().any(|name| folder.ends_with(name)), "{listed:?}");
        if name == "fish" {
            user.client.until_shown(session).await;
            user.client.turn(session, "hello").await;
            assert_eq!(user.client.lines().await[1], "assistant Done: echo: hello");
        }
    }
    assert!(!remote.reach(remote.home().join("d")).exists());
    assert_eq!(remote.home().read_dir().unwrap().count(), 0, "this side cannot see that home");
    user.client.quit().await.unwrap();
    until_no_ssh(&remote).await;
    assert!(!scratch.root().join("dev").exists(), "no master is left behind");
}

#[tokio::test]
async fn a_jump_host_asks_here_and_a_running_master_saves_the_login() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let (key, known) = (remote.key(), remote.known_hosts());
    let inner = format!(
        "Host inner\n ProxyJump guest@build-box\n HostName 127.0.0.1\n Port 2222\n User dev\n \
         HostKeyAlias build-box\n IdentityFile {key:?}\n UserKnownHostsFile {known:?}\n"
    );
    write(scratch.root().join("home/.ssh/hosts/inner"), inner);
    let user = User::start(&scratch).await;
    assert_eq!(user.client.ssh_hosts().await.unwrap(), ["build-box", "inner"]);
    let password = user.answer("password:", Some(PASSWORD));
    let (host, named) = tokio::join!(user.client.reach_host("inner".into()), password);
    assert_eq!(named, "inner");
    user.client.release_host(host.unwrap()).await.unwrap();
    eventually("both to end", async || scratch.processes("ssh -F").is_empty()).await;

    let socket = scratch.root().join("master");
    remote.configure("ControlPath", socket.display());
    let mut master = openssh(&scratch, "ssh");
    let _master = master.args(remote.ssh_args()).args(["-M", "-N", "build-box"]).spawn().unwrap();
    eventually("the master", async || socket.exists()).await;
    let before = remote.connections();
    user.client.reach_host("build-box".into()).await.unwrap();
    assert_eq!(remote.connections(), before);
}
