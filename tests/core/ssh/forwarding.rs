use std::net::TcpListener;

use lectern_model::{Code, HostId};
use lectern_tests::*;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::{User, latest, openssh};
use crate::client::Seen;

#[tokio::test]
async fn the_agent_is_still_forwarded_after_a_reconnect() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let socket = scratch.root().join("agent");
    let mut agent = openssh(&scratch, "ssh-agent");
    let agent = agent.args(["-D", "-a"]).arg(&socket).stdout(std::process::Stdio::null());
    let _agent = agent.spawn().unwrap();
    let mut add = openssh(&scratch, "ssh-add");
    add.arg(remote.key()).env("SSH_AUTH_SOCK", &socket);
    eventually("the agent", async || add.output().await.unwrap().status.success()).await;
    remote.configure("IdentityAgent", socket.display()).configure("ForwardAgent", "yes");
    let user = User::start(&scratch).await;
    let session = user.client.open_remote(remote.url(&remote.home())).await.unwrap();

    // It stands for Codex or a terminal: started once, and living through each connection.
    let line = "for turn in 1 2; do
        until [ -e go-$turn ]; do sleep 0.05; done; ssh-add -L >new 2>&1; mv new keys-$turn
    done";
    user.client.run_user_command(session, line.into()).await.unwrap();
    let key = std::fs::read_to_string(remote.key().with_extension("pub")).unwrap();
    for turn in 1..=2 {
        remote.write(remote.home().join(format!("go-{turn}")), "");
        let keys = remote.reach(remote.home().join(format!("keys-{turn}")));
        assert_eq!(eventually("the keys", async || std::fs::read_to_string(&keys)).await, key);
        user.reconnect(&remote, session.host()).await;
    }
}

async fn fetch(address: &str, port: u16) -> std::io::Result<String> {
    let (mut server, mut answer) = (TcpStream::connect((address, port)).await?, String::new());
    server.write_all(b"GET / HTTP/1.0\r\n\r\n").await?;
    server.read_to_string(&mut answer).await?;
    Ok(answer)
}

#[tokio::test]
async fn a_port_is_forwarded_to_loopback_alone_until_it_is_stopped() {
    let scratch = Scratch::new();
    let remote = Remote::start(&scratch).await;
    let user = User::start(&scratch).await;
    // A server of this machine's has the same port.
    let ours = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = ours.local_addr().unwrap().port();
    let opening = user.client.open_remote("ssh://guest@build-box".into());
    let host = tokio::join!(opening, user.answer("password:", Some(PASSWORD))).0.unwrap().host();

    let local = user.client.forward_port(host, port).await.unwrap();
    assert_ne!(local, port);
    assert_eq!(user.client.forward_port(host, port).await, Ok(local));
    assert_eq!(fetch("127.0.0.1", local).await.unwrap_or_default(), "");
    let is_told = |seen: &Seen| latest(seen, "toast").to_string().find("Nothing answers on port");
    user.client.until("word of the missing server", is_told).await;

    let _server = remote.serve_page(port, "the shop").await;
    assert!(fetch("127.0.0.1", local).await.unwrap().ends_with("the shop"));
    assert!(fetch("127.0.0.2", local).await.is_err(), "it listens on one address");
    assert_eq!(remote.connections(), 1, "it needs no login of its own");
    let names = scratch.lectern_home().join("data").read_dir().unwrap();
    let names = Vec::from_iter(names.map(|it| it.unwrap().file_name().into_string().unwrap()));
    assert!(!names.iter().any(|it| it.starts_with("ssh-")), "a sandbox could open {names:?}");

    remote.kill_ssh();
    user.answer("password:", Some(PASSWORD)).await;
    user.until_reached(host).await;
    assert!(fetch("127.0.0.1", local).await.unwrap().ends_with("the shop"));
    let listed = json!([{"host": host, "port": port, "localPort": local}]);
    assert_eq!(user.client.seen(|seen| latest(seen, "forwardedPorts")["ports"].clone()), listed);

    user.client.stop_forwarding(host, port).await.unwrap();
    eventually("the port to close", async || TcpListener::bind(("127.0.0.1", local))).await;
    for (host, port, code) in [(host, 0, Code::BadRequest), (HostId::LOCAL, 80, Code::NotFound)] {
        assert_eq!(user.client.forward_port(host, port).await.unwrap_err().code, code);
    }
    let here = user.client.browse_host(HostId::LOCAL, "/".into()).await;
    assert_eq!(here.unwrap_err().code, Code::NotFound, "the page lists no folder of this machine");
}
