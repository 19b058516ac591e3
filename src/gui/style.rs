//! Colours and the few widgets that every screen shares.

use iced::widget::{Button, Text, button, container, row, text};
use iced::{Border, Center, Color, Theme, border, color, theme};

#[derive(Clone, Copy)]
pub(super) struct Colors {
    pub window: Color,
    pub card: Color,
    pub board: Color,
    pub hole: Color,
    pub ink: Color,
    pub faint_ink: Color,
    pub accent: Color,
    pub warning: Color,
}

const LIGHT: Colors = Colors {
    window: color!(0xf4f2ee),
    card: color!(0xffffff),
    board: color!(0xcfd5df),
    hole: color!(0xf9f8f6),
    ink: color!(0x20242c),
    faint_ink: color!(0x646b78),
    accent: color!(0x2f5fc4),
    warning: color!(0xb3261e),
};

const DARK: Colors = Colors {
    window: color!(0x191b20),
    card: color!(0x262932),
    board: color!(0x363c4a),
    hole: color!(0x1c1e24),
    ink: color!(0xeef0f4),
    faint_ink: color!(0xa2a9b7),
    accent: color!(0x4a78dc),
    warning: color!(0xff9a90),
};

pub(super) fn colors(theme: &Theme) -> Colors {
    if theme.extended_palette().is_dark { DARK } else { LIGHT }
}

pub(super) fn seat_color(color: crate::config::Color) -> Color {
    let [red, green, blue] = color.rgb();
    Color::from_rgb8(red, green, blue)
}

/// Black or white, whichever reads better on a piece.
pub(super) fn ink_on(color: Color) -> Color {
    if color.relative_luminance() > 0.35 { LIGHT.ink } else { Color::WHITE }
}

pub(super) fn window(theme: &Theme) -> theme::Style {
    theme::Style { background_color: colors(theme).window, text_color: colors(theme).ink }
}

pub(super) fn card(theme: &Theme) -> container::Style {
    container::background(colors(theme).card).border(border::rounded(12))
}

/// Marks the current row of a list.
pub(super) fn row_highlight(is_current: bool) -> impl Fn(&Theme) -> container::Style {
    move |theme| {
        let tint = colors(theme).accent.scale_alpha(if is_current { 0.14 } else { 0.0 });
        container::background(tint).border(border::rounded(8))
    }
}

pub(super) fn faint<'a>(content: impl text::IntoFragment<'a>) -> Text<'a> {
    text(content).size(14).style(|theme| text::Style { color: Some(colors(theme).faint_ink) })
}

pub(super) fn warning<'a>(content: impl text::IntoFragment<'a>) -> Text<'a> {
    text(content).size(14).style(|theme| text::Style { color: Some(colors(theme).warning) })
}

/// A button that shows its key, since buttons can't take the keyboard's focus.
pub(super) fn action<'a, Message: Clone + 'a>(
    label: &'a str,
    key: &'a str,
    is_main: bool,
) -> Button<'a, Message> {
    let content = row![text(label).width(iced::Fill), text(key).size(13)].align_y(Center);
    button(content).padding([9, 14]).style(button_style(is_main))
}

pub(super) fn button_style(is_main: bool) -> impl Fn(&Theme, button::Status) -> button::Style {
    move |theme, status| {
        let colors = colors(theme);
        let (fill, text_color) = match is_main {
            true => (colors.accent, Color::WHITE),
            false => (colors.board, colors.ink),
        };
        let strength = match status {
            button::Status::Active => 1.0,
            button::Status::Hovered | button::Status::Pressed => 0.8,
            button::Status::Disabled => 0.35,
        };
        button::Style {
            background: Some(fill.scale_alpha(strength).into()),
            text_color,
            border: Border::default().rounded(8),
            ..button::Style::default()
        }
    }
}
