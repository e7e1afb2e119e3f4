//! Calls to the desktop's services, on the session's D-Bus.

use std::time::Duration;

use serde::Serialize;
use tokio::net::UnixStream;
use zbus::address::transport::{Transport, UnixSocket};
use zbus::connection::Builder;
use zbus::zvariant::DynamicType;
use zbus::{Address, Connection};

use crate::hub::Engine;

/// The bus may have to start the service first.
const PATIENCE: Duration = Duration::from_secs(5);

/// `service` also names its interface and its object. Gives the connection, since what some
/// services grant lasts as long as that.
pub async fn call(
    engine: &Engine,
    service: &str,
    method: &str,
    arguments: &(impl Serialize + DynamicType + Sync),
) -> zbus::Result<Connection> {
    let address = engine.environment.get("DBUS_SESSION_BUS_ADDRESS").await;
    let address = address.as_deref().map_or_else(Address::session, str::parse)?;
    let object = format!("/{}", service.replace('.', "/"));
    let called = async {
        let bus = connect(address).await?;
        bus.call_method(Some(service), object.as_str(), Some(service), method, arguments).await?;
        zbus::Result::Ok(bus)
    };
    let silent = |_| zbus::Error::Failure(format!("{service} does not answer"));
    tokio::time::timeout(PATIENCE, called).await.map_err(silent)?
}

/// Left to open the socket itself, zbus starts a thread that wakes twice a second from then on.
async fn connect(address: Address) -> zbus::Result<Connection> {
    if let Transport::Unix(socket) = address.transport()
        && let UnixSocket::File(path) = socket.path()
    {
        let stream = UnixStream::connect(path).await?.into_std()?;
        return Builder::async_io_unix_stream(stream).build().await;
    }
    Builder::address(address)?.build().await
}
