//! Colours, and how the standard widgets wear them.

use iced::widget::{button, container, progress_bar, scrollable, slider, text_input};
use iced::{Color, Theme, border, color, theme};

use crate::{Placement, Rules};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Colors {
    pub window: Color,
    pub card: Color,
    pub control: Color,
    pub ink: Color,
    pub faint_ink: Color,
    pub accent: Color,
    pub good: Color,
    pub bad: Color,
    rack: Finish,
    wood: Finish,
}

/// What a board is made of, and the colours that show on that.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Finish {
    pub face: Color,
    pub hole: Color,
    pub ink: Color,
    pub accent: Color,
    pub good: Color,
    pub bad: Color,
    /// Round a winning run.
    pub glory: Color,
}

pub(super) const GOLD: Color = color!(0xffbe0b);

const RACK: Finish = Finish {
    face: color!(0x1e3090),
    hole: color!(0xd9e1f8),
    ink: color!(0xffffff),
    accent: color!(0xffd24a),
    good: color!(0x5fe39b),
    bad: color!(0xff7d73),
    glory: color!(0xffd24a),
};

const WOOD: Finish = Finish {
    face: color!(0xebc581),
    hole: color!(0xebc581),
    ink: color!(0x33210a),
    accent: color!(0x1c2f94),
    good: color!(0x094d27),
    bad: color!(0x8c0f0f),
    glory: color!(0xffffff),
};

const LIGHT: Colors = Colors {
    window: color!(0xeef1fa),
    card: color!(0xffffff),
    control: color!(0xe2e8fa),
    ink: color!(0x1a2146),
    faint_ink: color!(0x4a5275),
    accent: color!(0x2c47c5),
    good: color!(0x116b37),
    bad: color!(0xb01f1a),
    rack: RACK,
    wood: WOOD,
};

const DARK: Colors = Colors {
    window: color!(0x0f121e),
    card: color!(0x1b2033),
    control: color!(0x2b3354),
    ink: color!(0xf0f2fc),
    faint_ink: color!(0xb0b8d8),
    accent: color!(0x9db4ff),
    good: color!(0x6fdc9f),
    bad: color!(0xffa199),
    rack: Finish { face: color!(0x1f2e85), hole: color!(0x0f121e), ..RACK },
    wood: Finish {
        face: color!(0xd4a962),
        hole: color!(0xd4a962),
        good: color!(0x06401f),
        bad: color!(0x7d0808),
        ..WOOD
    },
};

impl Colors {
    pub fn finish(self, rules: Rules) -> Finish {
        if rules.placement() == Placement::Gravity { self.rack } else { self.wood }
    }

    /// In the dark a tinge is only muddy, and the edge has the colour alone.
    fn tinged(self, color: Color) -> Color {
        if self == DARK { self.window } else { mix(self.card, color, 0.16) }
    }

    pub fn chosen(self) -> Color {
        mix(self.card, self.accent, 0.2)
    }
}

impl Finish {
    /// In misère a run is no cause for gold.
    pub fn of_run(self, rules: Rules) -> Color {
        if rules.is_misere() { self.bad } else { self.glory }
    }

    /// The rim along an edge that joins another.
    pub fn seam(self) -> Color {
        mix(self.face, self.ink, 0.2)
    }

    /// Where the light falls on a rack.
    pub fn sheen(self) -> Color {
        mix(self.face, color!(0x7c9cff), 0.45)
    }

    /// What the board stands on.
    pub fn base(self) -> Color {
        darker(self.face, 0.3)
    }
}

pub(super) fn colors(theme: &Theme) -> Colors {
    if theme.extended_palette().is_dark { DARK } else { LIGHT }
}

/// Black or white, whichever reads better on a colour.
pub(super) fn ink_on(color: Color) -> Color {
    if color.relative_luminance() > 0.27 { LIGHT.ink } else { Color::WHITE }
}

pub(super) fn mix(from: Color, to: Color, share: f32) -> Color {
    let part = |from: f32, to: f32| from + (to - from) * share;
    Color::from_rgb(part(from.r, to.r), part(from.g, to.g), part(from.b, to.b))
}

pub(super) fn darker(color: Color, share: f32) -> Color {
    mix(color, Color::BLACK, share)
}

pub(super) fn lighter(color: Color, share: f32) -> Color {
    mix(color, Color::WHITE, share)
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
    container::background(colors(theme).card).border(border::rounded(14))
}

/// The card at the end of a game.
pub(super) fn tinged(theme: &Theme, color: Color) -> container::Style {
    let colors = colors(theme);
    let edge = border::rounded(14).width(2).color(mix(colors.card, color, 0.7));
    container::background(colors.tinged(color)).border(edge)
}

/// A card that lies over something else.
pub(super) fn floating(theme: &Theme) -> container::Style {
    let Colors { card: fill, faint_ink, .. } = colors(theme);
    card(theme).border(border::rounded(14).width(1).color(mix(fill, faint_ink, 0.4)))
}

/// Marks the row that has the keyboard's focus.
pub(super) fn row_outline(has_focus: bool) -> impl Fn(&Theme) -> container::Style {
    move |theme| {
        let color = if has_focus { colors(theme).accent } else { Color::TRANSPARENT };
        container::Style::default().border(border::rounded(12).width(1.5).color(color))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Emphasis {
    /// In the colour of a card.
    Flat,
    Plain,
    /// A switch that is on, or a list's current row.
    Chosen,
    Main,
    /// For what can't be taken back.
    Grave,
}

impl Emphasis {
    pub fn chosen_if(self, is_chosen: bool) -> Self {
        if is_chosen { Self::Chosen } else { self }
    }

    pub fn main_if(self, is_main: bool) -> Self {
        if is_main { Self::Main } else { self }
    }

    /// The fill and the ink.
    fn colors(self, colors: Colors, is_hovered: bool) -> (Color, Color) {
        let (fill, ink) = match self {
            Self::Flat => (colors.card, colors.ink),
            Self::Plain => (colors.control, colors.ink),
            Self::Chosen => (colors.chosen(), colors.ink),
            Self::Main => (colors.accent, ink_on(colors.accent)),
            Self::Grave => (colors.bad, ink_on(colors.bad)),
        };
        (mix(fill, ink, if is_hovered { 0.06 } else { 0.0 }), ink)
    }

    pub fn style(self) -> impl Fn(&Theme, button::Status) -> button::Style {
        move |theme, status| {
            let is_hovered = matches!(status, button::Status::Hovered | button::Status::Pressed);
            let (fill, ink) = match (status, self) {
                (button::Status::Disabled, Self::Main) => Self::Plain.colors(colors(theme), false),
                _ => self.colors(colors(theme), is_hovered),
            };
            let fade = if status == button::Status::Disabled { 0.55 } else { 0.0 };
            let edge =
                if self == Self::Chosen { mix(fill, colors(theme).accent, 0.7) } else { fill };
            let border = border::rounded(10).color(edge).width(f32::from(self == Self::Chosen));
            let (background, text_color) = (Some(fill.into()), mix(ink, fill, fade));
            button::Style { background, text_color, border, ..Default::default() }
        }
    }
}

/// A line of a list. At rest it has no fill, which spares the software renderer a shape.
pub(super) fn row(is_chosen: bool) -> impl Fn(&Theme, button::Status) -> button::Style {
    move |theme, status| {
        let style = Emphasis::Flat.chosen_if(is_chosen).style()(theme, status);
        let is_bare = !is_chosen && status == button::Status::Active;
        button::Style { background: style.background.filter(|_| !is_bare), ..style }
    }
}

pub(super) fn field(theme: &Theme, status: text_input::Status) -> text_input::Style {
    let colors = colors(theme);
    let is_focused = matches!(status, text_input::Status::Focused { .. });
    let edge = if is_focused { colors.accent } else { colors.control };
    text_input::Style {
        background: colors.window.into(),
        border: border::rounded(10).width(1).color(edge),
        icon: colors.faint_ink,
        placeholder: colors.faint_ink,
        value: colors.ink,
        selection: colors.accent.scale_alpha(0.3),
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
    for rail in [&mut style.vertical_rail, &mut style.horizontal_rail] {
        rail.background = None;
        rail.scroller.background = colors(theme).faint_ink.scale_alpha(0.5).into();
    }
    style
}

#[test]
fn all_text_has_a_contrast_of_four_and_a_half() {
    use Emphasis::*;
    for colors in [LIGHT, DARK] {
        let Colors { window, card, ink, faint_ink, accent, good, bad, rack, wood, .. } = colors;
        let mut pairs = Vec::new();
        for is_hovered in [false, true] {
            let of = |emphasis: Emphasis| emphasis.colors(colors, is_hovered);
            pairs.extend([Flat, Plain, Chosen, Main, Grave].map(of));
            pairs.extend([Flat, Plain, Chosen].map(|emphasis| (of(emphasis).0, faint_ink)));
        }
        for ink in [ink, faint_ink, accent, good, bad] {
            pairs.extend([(window, ink), (card, ink), (ink, ink_on(ink))]);
        }
        for color in [GOLD, accent] {
            pairs.extend([ink, faint_ink, bad].map(|ink| (colors.tinged(color), ink)));
        }
        for board in [rack, wood] {
            pairs.extend([(board.face, board.ink), (board.seam(), board.ink)]);
            pairs.extend(
                [board.accent, board.good, board.bad, board.glory].map(|it| (it, ink_on(it))),
            );
        }
        pairs.extend([(rack.base(), rack.ink), (wood.face, wood.accent)]);
        for (fill, ink) in pairs {
            assert!(fill.relative_contrast(ink) >= 4.5, "{ink} on {fill}");
        }
    }
}
