//! The question before quitting while anything runs.

use crate::Lectern;
use crate::error::Result;
use crate::hub::Hub;

impl Lectern {
    /// Quits, unless something runs; then the window asks. A second request while it asks is a
    /// yes, so a page that cannot show the question never keeps the user from quitting.
    pub async fn request_quit(&self) -> Result<()> {
        let asking = self.with(|hub| {
            let ask = !hub.attention.asking_to_quit && hub.runs_anything();
            if ask {
                hub.set_asking_to_quit(true);
            }
            Ok(ask)
        });
        let asking = asking.await?;
        self.desktop(move |desktop| {
            if asking {
                desktop.raise()
            } else {
                desktop.quit()
            }
            Ok(())
        })
        .await
    }

    /// Answers the question with no.
    pub async fn cancel_quit(&self) -> Result<()> {
        self.with(|hub| {
            hub.set_asking_to_quit(false);
            Ok(())
        })
        .await
    }
}

impl Hub {
    fn runs_anything(&self) -> bool {
        self.conversations.values().any(|conversation| conversation.turn.is_some())
            || !self.attention.leftovers.borrow().is_empty()
    }

    fn set_asking_to_quit(&mut self, asking: bool) {
        self.attention.asking_to_quit = asking;
        self.viewer.tell(self.attention.update());
    }
}
