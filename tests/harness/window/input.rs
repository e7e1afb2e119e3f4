//! The keyboard and the mouse. Each action waits for its target first.

use fantoccini::actions::{InputSource, KeyAction, KeyActions, MouseActions, PointerAction};
use fantoccini::key::Key;

use super::{COMPOSER, Target, Window, button};

impl Window<'_> {
    /// Scrolls to the first match and clicks it, once nothing covers it.
    pub async fn click(&self, target: impl Into<Target>) {
        let target = target.into();
        self.wait(&format!("a click on {target:?}"), async || {
            self.element(&target).await?.click().await.map_err(|error| error.to_string())
        })
        .await;
    }

    /// Clicks the [`button`] of this name.
    pub async fn click_button(&self, name: &str) {
        self.click(button(name)).await;
    }

    /// With the X server's own pointer: WebKit's driver never releases the right button, and types
    /// no capitals from then on.
    pub async fn context_click(&self, target: impl Into<Target>) {
        let target = target.into();
        let centre = "found[0].scrollIntoView({ block: 'nearest' });
            window.contextClicked = false;
            const note = () => setTimeout(() => (window.contextClicked = true));
            addEventListener('contextmenu', note, { capture: true, once: true });
            const { x, y, width, height } = found[0].getBoundingClientRect();
            return [x + width / 2, y + height / 2].map((at) => Math.round(at * devicePixelRatio))";
        let at =
            self.wait(&format!("{target:?}"), async || self.query(&target, centre).await).await;
        let (x, y) = (at[0].to_string(), at[1].to_string());
        self.desktop.run("xdotool", &["mousemove", &x, &y, "click", "3"]).unwrap();
        self.wait_until("window.contextClicked").await;
    }

    pub async fn hover(&self, target: impl Into<Target>) {
        let target = target.into();
        self.wait(&format!("the pointer to reach {target:?}"), async || {
            self.query(&target, "found[0]?.scrollIntoView({ block: 'nearest' })").await?;
            let element = self.element(&target).await?;
            let arrive = PointerAction::MoveToElement { element, duration: None, x: 0.0, y: 0.0 };
            let mouse = MouseActions::new("mouse".to_owned()).then(arrive);
            self.client().perform_actions(mouse).await.map_err(|error| error.to_string())
        })
        .await;
    }

    /// Focuses a field and types into it, key by key. A line break is typed as Shift+Enter.
    pub async fn type_into(&self, target: impl Into<Target>, text: &str) {
        let target = target.into();
        self.wait(&format!("the focus in {target:?}"), async || {
            let focus = "found[0]?.focus(); return found[0] === document.activeElement";
            self.query(&target, focus).await.is_ok_and(|focused| focused == true)
        })
        .await;
        self.type_text(text).await;
    }

    /// Types into whatever has the focus.
    pub async fn type_text(&self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.press("Shift+Enter").await;
            }
            let strokes = |value| [KeyAction::Down { value }, KeyAction::Up { value }];
            self.strike(line.chars().flat_map(strokes)).await;
        }
    }

    /// Presses a key or a chord, such as "Escape", "ArrowUp" or "Control+Shift+f".
    pub async fn press(&self, chord: &str) {
        let keys: Vec<_> = chord.split('+').map(key).collect();
        let down = keys.iter().map(|&value| KeyAction::Down { value });
        self.strike(down.chain(keys.iter().rev().map(|&value| KeyAction::Up { value }))).await;
    }

    /// Types a message into the composer and presses Enter.
    pub async fn send(&self, message: &str) {
        self.type_into(COMPOSER, message).await;
        self.press("Enter").await;
    }

    async fn strike(&self, strokes: impl Iterator<Item = KeyAction>) {
        let keyboard = strokes.fold(KeyActions::new("keyboard".to_owned()), KeyActions::then);
        if let Err(error) = self.client().perform_actions(keyboard).await {
            self.fail(&format!("could not type: {error}")).await;
        }
    }
}

fn key(name: &str) -> char {
    char::from(match name {
        "Alt" => Key::Alt,
        "Control" => Key::Control,
        "Shift" => Key::Shift,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "End" => Key::End,
        "Enter" => Key::Return,
        "Escape" => Key::Escape,
        "F2" => Key::F2,
        "F10" => Key::F10,
        "Home" => Key::Home,
        "PageDown" => Key::PageDown,
        "PageUp" => Key::PageUp,
        "Space" => Key::Space,
        "Tab" => Key::Tab,
        _ => return name.parse().unwrap_or_else(|_| panic!("no key is called {name:?}")),
    })
}
