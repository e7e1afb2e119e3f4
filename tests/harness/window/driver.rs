//! One run of the app, under WebKit's WebDriver.

use std::fs::File;
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::Child;

use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Map, json};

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
    /// The driver starts the app, and both write to `log`.
    pub(super) async fn start(
        scratch: &Scratch,
        desktop: &Desktop,
        program: &str,
        args: &[&Path],
        log: &Path,
    ) -> Result<Self, String> {
        // It keeps the port from any other test, and lets the driver listen there.
        let reserved = tokio::net::TcpSocket::new_v4().unwrap();
        reserved.set_reuseaddr(true).unwrap();
        reserved.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let address = reserved.local_addr().unwrap();
        let log = File::options().create(true).append(true).open(log).unwrap();
        let driver = desktop
            .command("WebKitWebDriver")
            .arg(format!("--port={}", address.port()))
            .envs(scratch.env())
            .env("TAURI_WEBVIEW_AUTOMATION", "true")
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .map(Driver)
            .expect("WebKitWebDriver is installed by scripts/setup");
        poll(async || TcpStream::connect(address)).await?;

        let options = json!({"binary": built(program), "args": args});
        let mut builder = ClientBuilder::new(HttpConnector::new());
        // A script that times out still leaves a wait the time to try again.
        let timeouts = json!({"script": PATIENCE.as_secs() * 1000 / 2});
        let capabilities = [("webkitgtk:browserOptions", options), ("timeouts", timeouts)];
        builder.capabilities(Map::from_iter(capabilities.map(|(name, it)| (name.to_owned(), it))));
        let url = format!("http://{address}");
        let connected = tokio::time::timeout(PATIENCE, builder.connect(&url)).await;
        let client = connected.map_err(|it| it.to_string())?.map_err(|it| it.to_string())?;
        // `Drop` ends the session with its processes.
        client.persist().await.map_err(|error| error.to_string())?;

        let app = scratch.processes("").into_iter().find(|it| it.parent == Some(driver.0.id()));
        let pid = app.ok_or("the app exited at once")?.pid;
        let window = poll(async || desktop.window_of(pid)).await?;
        Ok(Self { client, pid, window, _driver: driver })
    }
}
