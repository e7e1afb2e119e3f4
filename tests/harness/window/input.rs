//! The keyboard and the mouse. Each action waits for its target first.

use fantoccini::actions::{InputSource, KeyAction, KeyActions, MouseActions, PointerAction};
use fantoccini::key::Key;

use super::{COMPOSER, Target, Window, button, no_match};

/// Takes aim at the first match for the event `last`, and leaves the outcome in `window.aim.hasHit`.
/// The page can move between the aim and the press, so a press that lands elsewhere is swallowed,
/// unless it lands on a file link, whose listener comes first.
const AIM: &str = "
    const [element] = found;
    if (!element) return null;
    window.aim?.stop.abort();
    const aim = (window.aim = { stop: new AbortController(), hasHit: null });
    let isOnTarget = true;
    const judge = (event) => {
        if (!event.isTrusted) return;
        const isLast = event.type === last;
        isOnTarget &&= element.contains(event.target) && (isLast || find().includes(element));
        if (!isOnTarget) event.preventDefault(), event.stopImmediatePropagation();
        if (isLast) (aim.hasHit = isOnTarget), aim.stop.abort();
    };
    for (const type of ['pointerdown', 'mousedown', last])
        addEventListener(type, judge, { capture: true, signal: aim.stop.signal });
";

impl Window<'_> {
    /// Scrolls to the first match and clicks it, once nothing covers it.
    pub async fn click(&self, target: impl Into<Target>) {
        let (target, aim) = (target.into(), format!("const last = 'click'; {AIM} return element"));
        self.wait(&format!("a click on {target:?}"), async || {
            let element = self.element_from(&self.query(&target, &aim).await?)?;
            element.click().await.map_err(|error| error.to_string())?;
            self.has_hit(&target).await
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
        let centre = "element.scrollIntoView({ block: 'nearest' });
            const { x, y, width, height } = element.getBoundingClientRect();
            return [x + width / 2, y + height / 2].map((at) => Math.round(at * devicePixelRatio))";
        let aim = format!("const last = 'contextmenu'; {AIM} {centre}");
        self.wait(&format!("a right click on {target:?}"), async || {
            let at = self.query(&target, &aim).await?;
            if at.is_null() {
                return Err(no_match());
            }
            let (x, y) = (at[0].to_string(), at[1].to_string());
            self.desktop.run("xdotool", &["mousemove", &x, &y, "click", "3"]).unwrap();
            self.wait_until("window.aim.hasHit !== null").await;
            self.has_hit(&target).await
        })
        .await;
    }

    async fn has_hit(&self, target: &Target) -> Result<(), String> {
        if self.script("return window.aim.hasHit").await == true {
            return Ok(());
        }
        println!("A click missed {target:?}.");
        Err("a click that missed".to_owned())
    }

    pub async fn hover(&self, target: impl Into<Target>) {
        let target = target.into();
        self.wait(&format!("the pointer to reach {target:?}"), async || {
            self.query(&target, "found[0]?.scrollIntoView({ block: 'nearest' })").await?;
            let element = self.element(&target).await?;
            let arrive = PointerAction::MoveToElement { element, duration: None, x: 0.0, y: 0.0 };
            let mouse = MouseActions::new("mouse".to_owned()).then(arrive);
            self.client().perform_actions(mouse).await.map_err(|error| error.to_string())?;
            let is_there = self.query(&target, "return found[0]?.matches(':hover')").await? == true;
            is_there.then_some(()).ok_or_else(|| "it had moved".to_owned())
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
