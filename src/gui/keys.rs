//! Key presses, whatever the keyboard's layout.

use std::fmt;

use iced::keyboard::key::{Code, Named, Physical};
use iced::keyboard::{self, Event};

use super::platform::IS_PAGE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Digit(u8),
    /// Columns to the right and rows up.
    Arrow(isize, isize),
    /// An arrow with Ctrl.
    Pan(isize, isize),
    /// A letter in lower case, or a sign.
    Letter(char),
    /// A letter with Ctrl, or with Command on a Mac. With Shift too it is in upper case.
    Command(char),
    Named(Named),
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

const TOP_ROW: [Code; 10] = {
    use Code::*;
    [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

/// How far an arrow goes with Shift.
const STRIDE: isize = 10;

pub(super) fn read(event: Event) -> Option<Press> {
    let Event::KeyPressed { modified_key, physical_key, modifiers, repeat, .. } = event else {
        return None;
    };
    // A page can't tell a Mac, so it takes either key.
    let is_command = modifiers.control() || modifiers.logo();
    if modifiers.alt() || (is_command && !modifiers.command() && !IS_PAGE) {
        return None;
    }
    let arrow = |right: isize, up: isize| match modifiers {
        _ if is_command => Key::Pan(right, up),
        _ if modifiers.shift() => Key::Arrow(right * STRIDE, up * STRIDE),
        _ => Key::Arrow(right, up),
    };
    let letter = || modified_key.to_latin(physical_key).map(|letter| letter.to_ascii_lowercase());
    // The modified key tells a numpad digit from an arrow. AZERTY's digits need Shift, so
    // there the physical key decides.
    let key = match &modified_key {
        keyboard::Key::Named(Named::ArrowLeft) => arrow(-1, 0),
        keyboard::Key::Named(Named::ArrowRight) => arrow(1, 0),
        keyboard::Key::Named(Named::ArrowUp) => arrow(0, 1),
        keyboard::Key::Named(Named::ArrowDown) => arrow(0, -1),
        keyboard::Key::Named(Named::Enter) => Key::Enter,
        keyboard::Key::Named(Named::Space) => Key::Space,
        keyboard::Key::Named(Named::Backspace) => Key::Backspace,
        keyboard::Key::Named(Named::Escape) => Key::Escape,
        keyboard::Key::Named(Named::Tab) => Key::Tab { backwards: modifiers.shift() },
        keyboard::Key::Named(named) => Key::Named(*named),
        keyboard::Key::Character(_) if is_command => {
            Key::Command(if modifiers.shift() { letter()?.to_ascii_uppercase() } else { letter()? })
        }
        keyboard::Key::Character(text) => {
            let top_row = TOP_ROW.iter().position(|&code| physical_key == Physical::Code(code));
            // Many layouts have these signs above their digits.
            let is_sign = modifiers.shift()
                && matches!(text.as_str(), "+" | "=" | "?" | "/" | ":" | "!" | "#" | "'");
            match text.parse().ok().or(top_row.filter(|_| !is_sign)) {
                Some(digit) => Key::Digit(digit as u8),
                None => Key::Letter(letter()?),
            }
        }
        keyboard::Key::Unidentified => return None,
    };
    Some(Press { key, repeat })
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let command = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        match self {
            Self::Letter(letter) => write!(f, "{}", letter.to_ascii_uppercase()),
            Self::Command(letter) if letter.is_uppercase() => write!(f, "{command}+Shift+{letter}"),
            Self::Command(letter) => write!(f, "{command}+{}", letter.to_ascii_uppercase()),
            Self::Named(named) => write!(f, "{named:?}"),
            other => write!(f, "{other:?}"),
        }
    }
}
