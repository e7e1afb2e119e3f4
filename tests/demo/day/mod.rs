//! A day's work in a shop: sessions whose turns are as long as real ones.

#[allow(dead_code, reason = "not every user of the day plays these")]
pub mod attempts;
mod scripts;
mod shop;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use lectern_config::Home;
use lectern_model::{Result, SessionId};
use lectern_tests::{Scratch, eventually, open_workbench};
use lectern_workbench::{Frame, Workbench};
use serde_json::{Value, json};

/// One session, of one turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Story {
    /// A question in another workspace, which is answered from the web.
    Question,
    /// A feature, in a worktree.
    Shipping,
    /// A change to 80 files.
    Rename,
    /// `/review` of what is uncommitted, with three findings.
    Review,
    /// A proposed plan.
    GiftCards,
    /// Thirty steps with commentary, a plan and a failing test.
    Rounding,
}

pub const WHOLE: [Story; 6] = [
    Story::Question,
    Story::Shipping,
    Story::Rename,
    Story::Review,
    Story::GiftCards,
    Story::Rounding,
];

/// Plays `stories` before there is a window, and gives the shop's folder. The last is left on show.
pub async fn stage(scratch: &Scratch, stories: &[Story]) -> Result<PathBuf> {
    let shop = shop::create(scratch);
    let user = User::arrive(scratch).await?;
    let first = user.lectern.open_folder(shop.clone()).await?;
    let workspace = user.once(first, |_| true).await["workspace"].clone();
    let mut unused = Some(first);
    for &story in stories {
        let (message, steps) = scripts::of(story, &shop);
        scratch.model.on(message.trim_start_matches("/review "), steps);
        let session = match story {
            Story::Question => user.lectern.open_folder(scratch.repository("handbook")).await?,
            Story::Shipping => {
                let args = json!({"workspace": workspace, "branch": "free-shipping", "base": "main", "setup": ""});
                user.new_session("new_worktree_session", args).await?
            }
            _ => match unused.take() {
                Some(first) => first,
                None => user.new_session("new_session", json!({"workspace": workspace})).await?,
            },
        };
        user.lectern.show_session(session).await?;
        let plan = |on: bool| json!({"session": session, "choice": {"type": "plan", "on": on}});
        if story == Story::GiftCards {
            user.lectern.call("choose", plan(true)).await?;
        }
        user.ask(session, message).await?;
        if story == Story::GiftCards {
            // Or the workspace's later sessions would begin in plan mode.
            user.lectern.call("choose", plan(false)).await?;
        }
    }
    user.leave().await?;
    Ok(shop)
}

/// Has one turn in `folder`'s last session, likewise.
pub async fn stage_turn(scratch: &Scratch, folder: &Path, message: &str) -> Result<()> {
    let user = User::arrive(scratch).await?;
    user.ask(user.lectern.open_folder(folder.to_owned()).await?, message).await?;
    user.leave().await
}

/// Works in Lectern without its page.
struct User {
    lectern: Workbench,
    /// Every state that a session has been in.
    sessions: Arc<Mutex<Vec<Value>>>,
}

impl User {
    async fn arrive(scratch: &Scratch) -> Result<Self> {
        let lectern = open_workbench(Home::within(&scratch.lectern_home()), scratch.env()).await;
        let sessions = Arc::new(Mutex::new(Vec::new()));
        let inbox = sessions.clone();
        let keep = move |frame: Frame| {
            for update in &frame.updates {
                let sessions = json!(update)["sessions"].as_array().cloned();
                inbox.lock().unwrap().extend(sessions.into_iter().flatten());
            }
        };
        lectern.attach(keep).await?;
        Ok(Self { lectern, sessions })
    }

    async fn new_session(&self, command: &str, args: Value) -> Result<SessionId> {
        Ok(serde_json::from_value(self.lectern.call(command, args).await?).unwrap())
    }

    /// Sends a message, and waits for the end of its turn.
    async fn ask(&self, session: SessionId, text: &str) -> Result<()> {
        let draft = json!({"text": text, "images": []});
        let args = json!({"session": session, "draft": draft, "steer": false, "anyway": true});
        self.lectern.call("send_draft", args).await?;
        let ended = self.once(session, |it| it["workedMs"].is_number()).await;
        assert_eq!(ended["activity"], "idle", "the turn for {text:?}");
        Ok(())
    }

    async fn once(&self, session: SessionId, test: impl Fn(&Value) -> bool) -> Value {
        eventually("the demo's session", async || {
            self.lectern.call("acknowledge", json!({})).await.ok()?;
            let sessions = self.sessions.lock().unwrap();
            sessions.iter().rfind(|it| it["id"] == json!(session) && test(it)).cloned()
        })
        .await
    }

    async fn leave(self) -> Result<()> {
        self.lectern.quit().await
    }
}
