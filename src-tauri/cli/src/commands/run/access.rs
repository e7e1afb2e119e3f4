//! `--access`, which opens nothing that the user's profile denies unless they agree.

use lectern_codex::{Access, AccessOffer, AccessOption};
use lectern_model::{Choice, Code, Commands, Result};
use tokio::sync::Mutex;

use super::Context;
use crate::terminal::{Keyboard, Screen, one_line, say};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum AccessFlag {
    ReadOnly,
    Workspace,
    Full,
}

pub async fn choose(
    Context { engine, screen, keyboard, session }: Context<'_>,
    flag: AccessFlag,
) -> Result<Choice> {
    let offer = engine.access_offer(session).await?;
    let AccessOption { id, lifts, .. } =
        agree_to_access(offer, flag, "this session", screen, keyboard).await?;
    Ok(Choice::Access { id, lifts })
}

/// `scope` says what it is for, should the user have to be asked.
pub async fn agree_to_access(
    offer: AccessOffer,
    flag: AccessFlag,
    scope: &str,
    screen: &Screen,
    keyboard: Option<&Mutex<Keyboard>>,
) -> Result<AccessOption> {
    let access = match flag {
        AccessFlag::ReadOnly => Access::ReadOnly,
        AccessFlag::Workspace => Access::Workspace,
        AccessFlag::Full => Access::Full,
    };
    let refuse = |reason: &str| {
        Code::BadRequest.because(format!("{reason} Choose another --access, or leave it out."))
    };
    let mut options = offer.options.into_iter();
    let option = options.find(|option| option.id == access.profile_id() && option.allowed);
    let option = option.ok_or_else(|| refuse("Codex's policy does not allow that access."))?;
    if !option.lifts.is_empty() {
        let paths = one_line(&option.lifts.join(", "));
        let opens =
            format!("That access would open {paths}, which your permission profile denies.");
        let Some(keyboard) = keyboard else {
            return Err(refuse(&format!("{opens} You can agree to that only on a terminal.")));
        };
        let mut keyboard = keyboard.lock().await;
        let _paused = screen.pause();
        say(&opens);
        let typed = keyboard.ask(&format!("Open it for {scope}? [y/N]"), false).await?;
        if !matches!(typed.unwrap_or_default().trim().to_lowercase().as_str(), "y" | "yes") {
            return Err(refuse("Nothing was sent."));
        }
    }
    Ok(option)
}
