//! Colours, and how the standard widgets wear them.

use iced::widget::{
    button, container, overlay::menu, pick_list, progress_bar, scrollable, slider, text_input,
};
use iced::{Border, Color, Theme, border, color, theme};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Colors {
    pub window: Color,
    pub card: Color,
    pub control: Color,
    pub board: Color,
    pub hole: Color,
    pub ink: Color,
    pub faint_ink: Color,
    pub accent: Color,
    pub good: Color,
    pub bad: Color,
    pub gold: Color,
}

const LIGHT: Colors = Colors {
    window: color!(0xf5f3ef),
    card: color!(0xffffff),
    control: color!(0xe5e4e2),
    board: color!(0xc3ccda),
    hole: color!(0xf7f6f3),
    ink: color!(0x20242c),
    faint_ink: color!(0x5f6673),
    accent: color!(0x2f5fc4),
    good: color!(0x17753f),
    bad: color!(0xb3261e),
    gold: color!(0xe8a200),
};

const DARK: Colors = Colors {
    window: color!(0x181a1f),
    card: color!(0x24272f),
    control: color!(0x353944),
    board: color!(0x394152),
    hole: color!(0x1b1d23),
    ink: color!(0xeef0f4),
    faint_ink: color!(0xa2a9b7),
    accent: color!(0x8ab0ff),
    good: color!(0x6fd39a),
    bad: color!(0xff9a90),
    gold: color!(0xffc933),
};

impl Colors {
    /// The rim along an edge that joins another.
    pub fn seam(self) -> Color {
        mix(self.board, self.accent, 0.3)
    }
}

pub(super) fn colors(theme: &Theme) -> Colors {
    if theme.extended_palette().is_dark { DARK } else { LIGHT }
}

/// Black or white, whichever reads better on a colour.
pub(super) fn ink_on(color: Color) -> Color {
    if color.relative_luminance() > 0.35 { LIGHT.ink } else { Color::WHITE }
}

pub(super) fn mix(from: Color, to: Color, share: f32) -> Color {
    let part = |from: f32, to: f32| from + (to - from) * share;
    Color::from_rgb(part(from.r, to.r), part(from.g, to.g), part(from.b, to.b))
}

pub(super) fn window(theme: &Theme) -> theme::Style {
    theme::Style { background_color: colors(theme).window, text_color: colors(theme).ink }
}

pub(super) fn progress(theme: &Theme) -> progress_bar::Style {
    let Colors { control, accent, .. } = colors(theme);
    progress_bar::Style {
        background: control.into(),
        bar: accent.into(),
        border: border::rounded(3),
    }
}

pub(super) fn card(theme: &Theme) -> container::Style {
    container::background(colors(theme).card).border(border::rounded(10))
}

/// Marks the row that has the keyboard's focus.
pub(super) fn row_outline(has_focus: bool) -> impl Fn(&Theme) -> container::Style {
    move |theme| {
        let color = if has_focus { colors(theme).accent } else { Color::TRANSPARENT };
        container::Style::default().border(border::rounded(9).width(1.5).color(color))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Emphasis {
    /// No fill until the mouse is on it.
    Flat,
    Plain,
    /// A switch that is on, or a list's current row.
    Chosen,
    Main,
}

impl Emphasis {
    pub fn chosen_if(self, is_chosen: bool) -> Self {
        if is_chosen { Self::Chosen } else { self }
    }

    pub fn style(self) -> impl Fn(&Theme, button::Status) -> button::Style {
        move |theme, status| {
            let colors = colors(theme);
            let (fill, ink) = match self {
                Self::Flat => (colors.card, colors.ink),
                Self::Plain => (colors.control, colors.ink),
                Self::Chosen => (mix(colors.card, colors.accent, 0.2), colors.ink),
                Self::Main => (colors.accent, ink_on(colors.accent)),
            };
            let (fill, text_color) = match status {
                button::Status::Hovered | button::Status::Pressed => (mix(fill, ink, 0.1), ink),
                button::Status::Disabled => (fill.scale_alpha(0.45), colors.ink.scale_alpha(0.38)),
                button::Status::Active => (fill, ink),
            };
            let (background, border) = (Some(fill.into()), border::rounded(7));
            button::Style { background, text_color, border, ..button::Style::default() }
        }
    }
}

fn field_border(color: Color) -> Border {
    border::rounded(7).width(1).color(color)
}

pub(super) fn field(is_valid: bool) -> impl Fn(&Theme, text_input::Status) -> text_input::Style {
    move |theme, status| {
        let colors = colors(theme);
        let edge = match status {
            _ if !is_valid => colors.bad,
            text_input::Status::Focused { .. } => colors.accent,
            _ => colors.control,
        };
        text_input::Style {
            background: colors.window.into(),
            border: field_border(edge),
            icon: colors.faint_ink,
            placeholder: colors.faint_ink,
            value: colors.ink,
            selection: colors.accent.scale_alpha(0.3),
        }
    }
}

pub(super) fn choice(theme: &Theme, _: pick_list::Status) -> pick_list::Style {
    let colors = colors(theme);
    pick_list::Style {
        text_color: colors.ink,
        placeholder_color: colors.faint_ink,
        handle_color: colors.faint_ink,
        background: colors.control.into(),
        border: border::rounded(7),
    }
}

pub(super) fn choices(theme: &Theme) -> menu::Style {
    let colors = colors(theme);
    menu::Style {
        background: colors.card.into(),
        border: field_border(colors.board),
        text_color: colors.ink,
        selected_text_color: ink_on(colors.accent),
        selected_background: colors.accent.into(),
        shadow: Default::default(),
    }
}

pub(super) fn scrubber(theme: &Theme, status: slider::Status) -> slider::Style {
    let (colors, mut style) = (colors(theme), slider::default(theme, status));
    style.rail.backgrounds = (colors.accent.into(), colors.control.into());
    style.handle.background = colors.accent.into();
    style
}

pub(super) fn scrollbar(theme: &Theme, status: scrollable::Status) -> scrollable::Style {
    let mut style = scrollable::default(theme, status);
    style.vertical_rail.background = None;
    style.vertical_rail.scroller.background = colors(theme).faint_ink.scale_alpha(0.5).into();
    style
}
