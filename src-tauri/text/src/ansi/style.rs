//! Colours and attributes (SGR), as class names.

use anstyle_parse::Params;

/// Each attribute's class, the code that sets it and the code that clears it.
const ATTRIBUTES: [(&str, u16, u16); 6] = [
    ("bold", 1, 22),
    ("dim", 2, 22),
    ("italic", 3, 23),
    ("underline", 4, 24),
    ("inverse", 7, 27),
    ("strike", 9, 29),
];

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Style {
    foreground: Option<Colour>,
    background: Option<Colour>,
    /// One bit for each of [`ATTRIBUTES`].
    attributes: u8,
}

/// One of the terminal's sixteen, which the theme defines.
type Colour = u8;

impl Style {
    pub(super) fn apply(&mut self, params: &Params) {
        let mut params = params.iter();
        while let Some(param) = params.next() {
            match *param {
                [0] => *self = Self::default(),
                [code @ 30..=37] => self.foreground = Some(code as u8 - 30),
                [code @ 90..=97] => self.foreground = Some(code as u8 - 90 + 8),
                [code @ 40..=47] => self.background = Some(code as u8 - 40),
                [code @ 100..=107] => self.background = Some(code as u8 - 100 + 8),
                [39] => self.foreground = None,
                [49] => self.background = None,
                [layer @ (38 | 48 | 58), ref joined @ ..] => {
                    let colour = match *joined {
                        [] => extended(params.by_ref().flatten().copied()),
                        [2, _colour_space, r, g, b, ..] => Some(nearest([r, g, b])),
                        _ => extended(joined.iter().copied()),
                    };
                    match layer {
                        38 => self.foreground = colour,
                        48 => self.background = colour,
                        _ => {} // The underline's colour, read only to skip its numbers.
                    }
                }
                [4, 0] => self.switch(24),
                [code, ..] => self.switch(code),
                [] => {}
            }
        }
    }

    fn switch(&mut self, code: u16) {
        for (bit, &(_, on, off)) in ATTRIBUTES.iter().enumerate() {
            if code == on {
                self.attributes |= 1 << bit;
            } else if code == off {
                self.attributes &= !(1 << bit);
            }
        }
    }

    pub(super) fn class(self) -> Option<String> {
        let mut names = Vec::new();
        names.extend(self.foreground.map(|colour| format!("fg{colour}")));
        names.extend(self.background.map(|colour| format!("bg{colour}")));
        for (bit, &(name, ..)) in ATTRIBUTES.iter().enumerate() {
            if self.attributes & (1 << bit) != 0 {
                names.push(name.to_owned());
            }
        }
        (!names.is_empty()).then(|| names.join(" "))
    }
}

/// Reads `5;INDEX` or `2;R;G;B`.
fn extended(mut numbers: impl Iterator<Item = u16>) -> Option<Colour> {
    match numbers.next()? {
        2 => Some(nearest([numbers.next()?, numbers.next()?, numbers.next()?])),
        5 => match numbers.next()? {
            basic @ 0..=15 => Some(basic as u8),
            cube @ 16..=231 => Some(nearest([36, 6, 1].map(|place| {
                let level = (cube - 16) / place % 6;
                if level == 0 { 0 } else { 55 + 40 * level }
            }))),
            grey @ 232..=255 => Some(nearest([8 + 10 * (grey - 232); 3])),
            _ => None,
        },
        _ => None,
    }
}

/// Nearest by hue, not by distance, which would turn a pale red error grey.
fn nearest(rgb: [u16; 3]) -> Colour {
    let [r, g, b] = rgb.map(|channel| channel.min(255));
    let (low, high) = (r.min(g).min(b), r.max(g).max(b));
    if high - low < 32 {
        return match high {
            0..64 => 0,
            64..160 => 8,
            160..232 => 7,
            _ => 15,
        };
    }
    let lit = |channel: u16| u8::from(2 * channel > low + high);
    lit(r) + 2 * lit(g) + 4 * lit(b) + if high >= 232 { 8 } else { 0 }
}
