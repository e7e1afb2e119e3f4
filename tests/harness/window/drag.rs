//! Dragging with the mouse.

use fantoccini::actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};

use super::{Target, Window};

impl Window<'_> {
    /// Presses the left button on one element, and lets go of it over another.
    pub async fn drag(&self, from: impl Into<Target>, to: impl Into<Target>) {
        let (from, to, button) = (from.into(), to.into(), MOUSE_BUTTON_LEFT);
        let over =
            |element| PointerAction::MoveToElement { element, duration: None, x: 0.0, y: 0.0 };
        self.wait(&format!("a drag from {from:?} to {to:?}"), async || {
            let mouse = MouseActions::new("mouse".to_owned())
                .then(over(self.element(&from).await?))
                .then(PointerAction::Down { button })
                .then(over(self.element(&to).await?))
                .then(PointerAction::Up { button });
            self.client().perform_actions(mouse).await.map_err(|error| error.to_string())
        })
        .await;
    }
}
