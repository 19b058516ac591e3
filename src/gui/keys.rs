//! Key presses, whatever the keyboard's layout.

use iced::keyboard::key::{Code, Named, Physical};
use iced::keyboard::{self, Event};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Digit(u8),
    /// Columns to the right and rows up.
    Arrow(isize, isize),
    Letter(char),
    Enter,
    Space,
    Backspace,
    Escape,
    Tab {
        backwards: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Press {
    pub key: Key,
    /// The key is being held down.
    pub repeat: bool,
}

const TOP_ROW: [Code; 10] = [
    Code::Digit0,
    Code::Digit1,
    Code::Digit2,
    Code::Digit3,
    Code::Digit4,
    Code::Digit5,
    Code::Digit6,
    Code::Digit7,
    Code::Digit8,
    Code::Digit9,
];

/// How far an arrow goes with Shift.
const STRIDE: isize = 10;

pub(super) fn read(event: Event) -> Option<Press> {
    let Event::KeyPressed { modified_key, physical_key, modifiers, repeat, .. } = event else {
        return None;
    };
    if modifiers.control() || modifiers.alt() || modifiers.logo() {
        return None;
    }
    let step = if modifiers.shift() { STRIDE } else { 1 };
    // The modified key tells a numpad digit from an arrow. AZERTY's digits need Shift, so
    // there the physical key decides.
    let key = match &modified_key {
        keyboard::Key::Named(Named::ArrowLeft) => Key::Arrow(-step, 0),
        keyboard::Key::Named(Named::ArrowRight) => Key::Arrow(step, 0),
        keyboard::Key::Named(Named::ArrowUp) => Key::Arrow(0, step),
        keyboard::Key::Named(Named::ArrowDown) => Key::Arrow(0, -step),
        keyboard::Key::Named(Named::Enter) => Key::Enter,
        keyboard::Key::Named(Named::Space) => Key::Space,
        keyboard::Key::Named(Named::Backspace) => Key::Backspace,
        keyboard::Key::Named(Named::Escape) => Key::Escape,
        keyboard::Key::Named(Named::Tab) => Key::Tab { backwards: modifiers.shift() },
        keyboard::Key::Character(text) => {
            let top_row = TOP_ROW.iter().position(|&code| physical_key == Physical::Code(code));
            match text.parse().ok().or(top_row) {
                Some(digit) => Key::Digit(digit as u8),
                None => Key::Letter(modified_key.to_latin(physical_key)?.to_ascii_lowercase()),
            }
        }
        _ => return None,
    };
    Some(Press { key, repeat })
}
