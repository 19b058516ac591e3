//! What the window tells a screen when it asks for its view.

use iced::Size;

use super::games::Resumable;
use super::notice::Notice;
use super::play::Welcome;
use super::store::Preferences;

/// A finger needs a target of this size, and a mouse does with less.
const FINGER: f32 = 44.0;
const MOUSE: f32 = 34.0;

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub size: Size,
    pub preferences: Preferences,
    pub notice: Option<&'a Notice>,
    pub offer: Option<&'a Resumable>,
    pub welcome: Option<Welcome>,
}

impl Context<'_> {
    /// Whether things go under each other, as on a phone, and not side by side.
    pub fn is_narrow(self) -> bool {
        self.size.width < 520.0 || self.size.height > 1.1 * self.size.width
    }

    /// Whether it may be a phone, upright or on its side.
    pub fn is_small(self) -> bool {
        self.is_narrow() || self.size.height < 480.0 || self.size.width < 640.0
    }

    /// The height of a button.
    pub fn target(self) -> f32 {
        if self.is_small() { FINGER } else { MOUSE }
    }

    /// The space round the edge of the window.
    pub fn margin(self) -> f32 {
        if self.is_narrow() || self.size.height < 560.0 { 8.0 } else { 16.0 }
    }
}
