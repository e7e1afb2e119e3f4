//! One run of the app, under WebKit's WebDriver.

use std::fs::File;
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::{Child, Stdio};

use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Map, json};
use tokio::net::TcpSocket;

use super::desktop::Desktop;
use crate::wait::{PATIENCE, poll};
use crate::{Scratch, built, kill};

pub(super) struct Run {
    pub(super) client: Client,
    /// The app's process and its X window.
    pub(super) pid: u32,
    pub(super) window: u32,
    _driver: Driver,
}

struct Driver(Child);

impl Drop for Driver {
    fn drop(&mut self) {
        kill(self.0.id());
        drop(self.0.wait());
    }
}

impl Run {
    /// Starts the app and its driver, which both write to `log`.
    pub(super) async fn start(
        scratch: &Scratch,
        desktop: &Desktop,
        program: &str,
        args: &[&Path],
        log: &Path,
    ) -> Result<Self, String> {
        let log = File::options().create(true).append(true).open(log).unwrap();
        let command = |program: &Path| {
            let mut command = desktop.command(program);
            command.envs(scratch.env()).stdin(Stdio::null());
            command.stdout(log.try_clone().unwrap()).stderr(log.try_clone().unwrap());
            command
        };
        // A driver that starts the app itself picks its port without reserving it, so that two
        // tests can get the same one.
        let reserved = [reserve_port(), reserve_port()];
        let [inspector, address] = reserved.each_ref().map(|it| it.local_addr().unwrap());
        let mut app = tokio::process::Command::from(command(&built(program)))
            .args(args)
            .env("TAURI_WEBVIEW_AUTOMATION", "true")
            .env("WEBKIT_INSPECTOR_SERVER", inspector.to_string())
            .spawn()
            .map_err(|error| error.to_string())?;
        let pid = app.id().unwrap();
        let exit = tokio::spawn(async move { app.wait().await });
        let driver = command(Path::new("WebKitWebDriver"))
            .args([format!("--port={}", address.port()), format!("--target={inspector}")])
            .spawn()
            .map(Driver)
            .expect("WebKitWebDriver is installed by scripts/setup");
        poll(async || TcpStream::connect(address)).await?;

        let mut builder = ClientBuilder::new(HttpConnector::new());
        // A script that times out still leaves a wait the time to try again.
        let timeouts = json!({"script": PATIENCE.as_secs() * 1000 / 2});
        builder.capabilities(Map::from_iter([("timeouts".to_owned(), timeouts)]));
        let url = format!("http://{address}");
        let connected = tokio::select! {
            connected = tokio::time::timeout(PATIENCE, builder.connect(&url)) => connected,
            status = exit => return Err(format!("the app exited at once: {status:?}")),
        };
        let client = connected.map_err(|it| it.to_string())?.map_err(|it| it.to_string())?;
        // `Drop` ends the session with its processes.
        client.persist().await.map_err(|error| error.to_string())?;

        let window = poll(async || desktop.window_of(pid)).await?;
        Ok(Self { client, pid, window, _driver: driver })
    }
}

/// It keeps a port from any other test, and still lets a program listen there.
fn reserve_port() -> TcpSocket {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_reuseaddr(true).unwrap();
    socket.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    socket
}
