//! Prompts for a passphrase or the like, which wait for the window. No answer is kept or logged.

use std::collections::BTreeMap;

use lectern_git::{Askpass, Prompt};
use lectern_model::{AskpassId, AskpassRequest, Result, Update};
use tokio::sync::oneshot;

use crate::hub::{Engine, Hub, HubEvent};

#[derive(Default)]
struct Requests {
    waiting: BTreeMap<AskpassId, (Prompt, oneshot::Sender<String>)>,
    last_id: AskpassId,
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    if hub.peek::<Requests>().is_none() {
        return Ok(());
    }
    match event {
        HubEvent::Subscribed(_) => tell(hub),
        HubEvent::ViewsChanged if !hub.is_window_open() => hub.state::<Requests>().waiting.clear(),
        _ => {}
    }
    Ok(())
}

/// Gives nothing if the user declines, or there is no window. Dropping it takes the prompt back.
pub async fn ask(engine: &Engine, prompt: Prompt) -> Option<String> {
    let _withdrawal = Withdrawal(engine);
    let (answer, answered) = oneshot::channel();
    engine.post(move |hub| {
        if hub.is_window_open() {
            let requests = hub.state::<Requests>();
            requests.last_id = requests.last_id.next();
            requests.waiting.insert(requests.last_id, (prompt, answer));
            tell(hub);
        }
        Ok(())
    });
    answered.await.ok()
}

pub fn answer_askpass(hub: &mut Hub, id: AskpassId, answer: Option<String>) -> Result<()> {
    answer.as_deref().map(Askpass::check).transpose()?;
    let request = hub.state::<Requests>().waiting.remove(&id);
    if let Some(((_, asker), answer)) = request.zip(answer) {
        // A program that has ended no longer wants it.
        drop(asker.send(answer));
    }
    Ok(())
}

/// Tells the window which prompts still wait, once one no longer does.
struct Withdrawal<'a>(&'a Engine);

impl Drop for Withdrawal<'_> {
    fn drop(&mut self) {
        self.0.post(|hub| {
            tell(hub);
            Ok(())
        });
    }
}

fn tell(hub: &mut Hub) {
    let waiting = &mut hub.state::<Requests>().waiting;
    waiting.retain(|_, (_, asker)| !asker.is_closed());
    let request =
        |(&id, (prompt, _)): (_, &(Prompt, _))| AskpassRequest { id, prompt: prompt.clone() };
    let requests = waiting.iter().map(request).collect();
    hub.tell(Update::Askpass { requests });
}
