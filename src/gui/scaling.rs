//! How large things are drawn: the system's scale, and more on a window that fills a huge screen.

use iced::Size;

/// The size that the layout is designed round.
const COMFORTABLE: Size = Size::new(960.0, 720.0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Scaling {
    pub system: f32,
    pub own: f32,
    /// In the system's units.
    window: Size,
}

impl Scaling {
    pub const NONE: Self = Self { system: 1.0, own: 1.0, window: COMFORTABLE };

    /// The screen's pixels to each unit of length.
    pub fn total(self) -> f32 {
        self.system * self.own
    }

    /// The window's size, in the layout's units.
    pub fn size(self) -> Size {
        self.window / self.own
    }

    /// `size` is in the system's units.
    pub fn resize(&mut self, size: Size) {
        self.window = size;
        let spare = (size.width / COMFORTABLE.width).min(size.height / COMFORTABLE.height);
        self.own = ((spare * 4.0 + 0.01).floor() / 4.0).max(1.0);
    }
}
