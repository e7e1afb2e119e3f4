//! A real D-Bus of one scratch's own, with stand-ins for the desktop's services on it.

use std::collections::HashMap;
use std::io::{ErrorKind, Read};
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use zbus::message::Header;
use zbus::names::OwnedUniqueName;
use zbus::zvariant::{OwnedFd, OwnedValue};
use zbus::{Connection, interface};

use crate::{Scratch, eventually, write};

/// Serves as the session's bus and as the system's. Dropping it ends it.
pub struct Bus {
    heard: Arc<Mutex<Heard>>,
    connection: Connection,
    _daemon: Child,
}

#[derive(Default)]
struct Heard {
    notifications: Vec<String>,
    /// Our end of each lock that logind has handed out, and what the lock holds up.
    locks: Vec<(UnixStream, String)>,
    /// Who has asked GNOME not to suspend.
    objectors: Vec<OwnedUniqueName>,
}

struct Notifications(Arc<Mutex<Heard>>);
struct Logind(Arc<Mutex<Heard>>);
struct Gnome(Arc<Mutex<Heard>>);

#[interface(name = "org.freedesktop.Notifications")]
#[allow(clippy::too_many_arguments, reason = "the interface is given")]
impl Notifications {
    fn notify(
        &self,
        _app: &str,
        _replaces: u32,
        _icon: &str,
        title: &str,
        body: &str,
        _actions: Vec<String>,
        _hints: HashMap<String, OwnedValue>,
        _timeout: i32,
    ) -> u32 {
        let notifications = &mut self.0.lock().unwrap().notifications;
        notifications.push(format!("{title} | {body}"));
        notifications.len() as u32
    }
}

#[interface(name = "org.freedesktop.login1.Manager")]
impl Logind {
    fn inhibit(&self, what: &str, _who: &str, _why: &str, _mode: &str) -> OwnedFd {
        let (ours, theirs) = UnixStream::pair().unwrap();
        ours.set_nonblocking(true).unwrap();
        self.0.lock().unwrap().locks.push((ours, what.to_owned()));
        std::os::fd::OwnedFd::from(theirs).into()
    }
}

#[interface(name = "org.gnome.SessionManager")]
impl Gnome {
    fn inhibit(
        &self,
        _app: &str,
        _window: u32,
        _why: &str,
        _flags: u32,
        #[zbus(header)] header: Header<'_>,
    ) -> u32 {
        self.0.lock().unwrap().objectors.push(header.sender().unwrap().to_owned().into());
        1
    }
}

impl Bus {
    pub async fn start(scratch: &Scratch) -> Self {
        // It knows of no services, so it can start none of the user's.
        let (config, address) = (scratch.root().join("bus.conf"), scratch.bus_address());
        let policy = "<allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/>";
        let policy = format!("<policy context='default'>{policy}</policy>");
        write(&config, format!("<busconfig><listen>{address}</listen>{policy}</busconfig>"));
        let mut daemon = Command::new("dbus-daemon");
        daemon.args(["--print-address", "--config-file"]).arg(config).stdout(Stdio::piped());
        let mut daemon = daemon.kill_on_drop(true).spawn().expect("installed by scripts/setup");
        BufReader::new(daemon.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();

        let heard = Arc::<Mutex<Heard>>::default();
        let serve = async {
            let builder = zbus::connection::Builder::address(address.as_str())?
                .serve_at("/org/freedesktop/Notifications", Notifications(heard.clone()))?
                .serve_at("/org/freedesktop/login1", Logind(heard.clone()))?
                .serve_at("/org/gnome/SessionManager", Gnome(heard.clone()))?
                .name("org.freedesktop.Notifications")?
                .name("org.freedesktop.login1")?
                .name("org.gnome.SessionManager")?;
            builder.build().await
        };
        let connection = serve.await.unwrap();
        Self { heard, connection, _daemon: daemon }
    }

    /// Waits until the notifications so far are just these, each as "title | body".
    pub async fn until_notified(&self, wanted: &[&str]) {
        eventually(&format!("{wanted:?}"), async || {
            let all = self.heard.lock().unwrap().notifications.clone();
            if all == wanted { Ok(()) } else { Err(format!("{all:?}")) }
        })
        .await;
    }

    /// Waits until both logind and GNOME are kept from sleeping, or neither is.
    pub async fn until_awake(&self, is_awake: bool) {
        let bus = zbus::fdo::DBusProxy::new(&self.connection).await.unwrap();
        let is_held = |(lock, what): &&(UnixStream, String)| {
            let read = (&mut &*lock).read(&mut [0]);
            what == "idle" && read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
        };
        eventually(&format!("awake: {is_awake}"), async || {
            let locks = self.heard.lock().unwrap().locks.iter().filter(is_held).count();
            let (all, mut objectors) = (self.heard.lock().unwrap().objectors.clone(), 0);
            for name in all {
                objectors +=
                    usize::from(bus.name_has_owner(name.into_inner().into()).await.unwrap());
            }
            let is_so = [locks, objectors] == [usize::from(is_awake); 2];
            if is_so { Ok(()) } else { Err(format!("{locks} of logind's, {objectors} of GNOME's")) }
        })
        .await;
    }
}
