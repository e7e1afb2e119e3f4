//! A host that does not keep to the protocol, or is of another release.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use lectern_model::{
    Code, FromClient, PROTOCOL_VERSION, Part, REMOTE_REPLY_BYTES, Update, encode_message,
    read_message,
};
use lectern_tests::{Commands, eventually};
use lectern_workbench::{Heard, LinkState, RemoteLink, Transport};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc::UnboundedReceiver;

struct Host {
    link: RemoteLink,
    heard: UnboundedReceiver<Heard>,
    dials: Arc<AtomicU32>,
    _outbox: tempfile::TempDir,
}

impl Host {
    /// At each dial it says `bytes`, and then refuses every call with a code that we do not know.
    fn saying(bytes: Vec<u8>) -> Self {
        let (outbox, dials) = (tempfile::tempdir().unwrap(), Arc::<AtomicU32>::default());
        let counted = dials.clone();
        let dial = move || {
            counted.fetch_add(1, SeqCst);
            let ((near, mut far), bytes) = (tokio::io::duplex(1 << 20), bytes.clone());
            tokio::spawn(async move {
                far.write_all(&bytes).await?;
                while let Some(message) = read_message(&mut far, 1 << 20).await? {
                    let FromClient::Call { id, .. } = message else { continue };
                    let result = json!({"Err": {"code": "FROM_THE_FUTURE", "message": "No."}});
                    far.write_all(&framed([json!({"reply": {"id": id, "result": result}})]))
                        .await?;
                }
                std::io::Result::Ok(())
            });
            let (reader, writer) = tokio::io::split(near);
            std::future::ready(Ok(Transport::new(reader, writer)))
        };
        let (link, heard) = RemoteLink::open("build-box".into(), outbox.path().into(), dial);
        Self { link, heard, dials, _outbox: outbox }
    }

    async fn refusal(&self) -> String {
        eventually("a refusal", async || match self.link.state().borrow().clone() {
            LinkState::Refused { failure } => Ok(failure.message),
            other => Err(format!("{other:?}")),
        })
        .await
    }
}

fn framed(messages: impl IntoIterator<Item = Value>) -> Vec<u8> {
    messages.into_iter().flat_map(|it| encode_message(&it, u32::MAX).unwrap()).collect()
}

fn hello(version: u32) -> Value {
    json!({"hello": {"version": version, "release": "9.9.9", "later": true}})
}

fn frame(number: u64, parts: Value) -> Value {
    json!({"frame": {"number": number, "acknowledge": false, "parts": parts}})
}

#[tokio::test]
async fn an_oversized_frame_junk_or_a_flood_is_refused_until_the_user_retries() {
    let greeted = |more: &[u8]| [&framed([hello(PROTOCOL_VERSION)])[..], more].concat();
    for (bytes, cause) in [
        // Only its length is ever sent, so the rest cannot have been waited for.
        (greeted(&(REMOTE_REPLY_BYTES + 1).to_be_bytes()), "longer than the limit of 64 MiB"),
        (b"Welcome to build-box!".to_vec(), "longer than the limit of 16 KiB"),
        (greeted(b"\0\0\0\x02{]"), "does not keep to Lectern's protocol"),
        (greeted(&framed((0..5000).map(|_| frame(0, json!([]))))), "without waiting"),
        (framed([hello(PROTOCOL_VERSION + 1)]), "Update Lectern on this machine"),
    ] {
        let host = Host::saying(bytes);
        let refusal = host.refusal().await;
        assert!(refusal.contains(cause) && refusal.contains("build-box"), "{refusal}");
        assert!(host.heard.len() <= 1024);
        assert_eq!(host.link.listed_sessions().await.unwrap_err().code, Code::Offline);

        // By the time that another has been dialled again, this one would have been.
        let old = Host::saying(framed([hello(PROTOCOL_VERSION - 1)]));
        let reason = old.link.connected().await.unwrap_err().message;
        assert!(reason.starts_with("Lectern 9.9.9 on build-box is too old"), "{reason}");
        eventually("a second dial", async || old.dials.load(SeqCst) > 1).await;
        assert_eq!(host.dials.load(SeqCst), 1);
        host.link.retry();
        host.refusal().await;
        assert_eq!(host.dials.load(SeqCst), 2);
    }
}

#[tokio::test]
async fn what_a_later_release_adds_is_passed_over_and_a_host_cannot_raise_the_window() {
    let toast = json!({"update": {"type": "toast", "message": "kept", "later": 1}});
    let parts = json!([{"later": 1}, {"update": {"type": "deleted", "session": "x"}}, toast]);
    let raise = json!({"raise": {"folder": "/"}});
    let mut host = Host::saying(framed([
        hello(PROTOCOL_VERSION),
        json!({"later": 1}),
        raise,
        frame(0, parts),
    ]));
    let Some(Heard::Frame(frame)) = host.heard.recv().await else { panic!("that is no frame") };
    let is_kept =
        |it: &Part| matches!(it, Part::Update(Update::Toast { message }) if message == "kept");
    assert!(matches!(&frame.parts[..], [part] if is_kept(part)), "{frame:?}");
    assert_eq!(*host.link.state().borrow(), LinkState::Online { release: "9.9.9".into() });
    assert_eq!(host.link.listed_sessions().await, Err(Code::Internal.because("No.")));
}
