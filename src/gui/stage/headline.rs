//! What a screen with a board says first: the state of things, and what can be done about it.

use iced::widget::{column, container, row, space, text};
use iced::{Center, Color, Element, Fill, Left, Shrink, Top};

use crate::gui::art::Look;
use crate::gui::context::Context;
use crate::gui::drawing::Drawn;
use crate::gui::parts::{GAP, card, faint, one_line, text_width, tinted};
use crate::gui::style::{self, Colors, colors};
use crate::gui::timers::Spinner;
use crate::gui::tool::{Tool, buttons};

pub(super) const TITLE: f32 = 44.0;
const BUTTON: f32 = 44.0;
const LINE: f32 = 18.0;
const PADDING: f32 = 10.0;
/// About as many letters as a line of the panel holds.
const LETTERS: f32 = 38.0;
/// A letter's width with its share of the ragged edge, by the font's size.
const LETTER: f32 = 0.52;
/// A title that would have to be smaller than this takes two lines.
const SMALLEST_TITLE: f32 = 15.0;

pub(in crate::gui) struct Headline<Message> {
    pub look: Option<Look>,
    pub title: String,
    pub detail: Option<String>,
    pub mood: Mood,
    pub words: Words,
    /// Row by row.
    pub buttons: Vec<Vec<Tool<Message>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::gui) enum Mood {
    Calm,
    /// Something is being worked out.
    Busy,
    /// The game is over.
    Result,
    /// It is over, and a person has won.
    Triumph,
}

pub(in crate::gui) enum Words {
    Faint(String),
    Plain(String),
    Warning(String),
    Typed(String),
    /// An explanation, and the rule of thumb that follows from it.
    Taught(String, String),
}

/// How much of the panel the card takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Least,
    /// All that the other cards leave.
    Rest,
    /// The same, which is enough for a large piece over the title.
    Roomy,
}

impl Mood {
    fn is_final(self) -> bool {
        matches!(self, Self::Result | Self::Triumph)
    }
}

impl Words {
    pub fn text(&self) -> String {
        match self {
            Self::Faint(text) | Self::Plain(text) | Self::Warning(text) | Self::Typed(text) => {
                text.clone()
            }
            Self::Taught(text, tip) => format!("{text} {tip}"),
        }
    }

    fn view<'a, Message: 'a>(&self, size: f32, is_centred: bool) -> Element<'a, Message> {
        let paragraph = |words: &String, tint: fn(Colors) -> _, size: f32| {
            let text = tinted(words.clone(), tint).size(size).line_height(1.28).width(Fill);
            let text = text.wrapping(text::Wrapping::WordOrGlyph);
            with_overhang(if is_centred { text.center() } else { text }, words)
        };
        match self {
            Self::Faint(words) => paragraph(words, |colors| colors.faint_ink, size),
            Self::Plain(words) => paragraph(words, |colors| colors.ink, size),
            Self::Warning(words) => paragraph(words, |colors| colors.bad, size),
            Self::Typed(words) => paragraph(words, |colors| colors.accent, 20.0),
            Self::Taught(words, tip) => {
                let tip = paragraph(tip, |colors| colors.accent, size);
                column![paragraph(words, |colors| colors.ink, size), tip].spacing(4).into()
            }
        }
    }
}

impl<'a, Message: Clone + 'a> Headline<Message> {
    /// About the least that it takes of the panel. A small window has the title elsewhere.
    pub(super) fn height(&self, context: Context) -> f32 {
        let across =
            if context.is_narrow() { context.size.width / (13.0 * LETTER) } else { LETTERS };
        let lines = |part: &str| (part.chars().count() as f32 / across).ceil();
        let lines = self.words.text().lines().map(lines).sum::<f32>()
            + f32::from(matches!(self.words, Words::Taught(..)));
        let words = match context.is_small() {
            true => lines.max(3.0) * LINE + if self.mood.is_final() { 16.0 } else { 0.0 },
            false if self.buttons.is_empty() => TITLE + lines.max(3.0) * LINE + 2.0 * PADDING,
            false => TITLE + lines.max(2.0) * LINE + 2.0 * PADDING,
        };
        words + self.buttons.len() as f32 * (BUTTON + GAP)
    }

    pub(super) fn card(self, context: Context, shape: Shape, width: f32) -> Element<'a, Message> {
        let title = self.title(context, shape == Shape::Roomy, width - 24.0);
        let words = self.words.view(14.0, shape != Shape::Least);
        let said: Element<_> = match shape {
            Shape::Roomy => {
                let said = column![self.look.map(|look| look.icon(60)), title, words];
                container(said.spacing(2).align_x(Center)).center_y(Fill).into()
            }
            Shape::Rest => container(column![title, words].align_x(Center)).center_y(Fill).into(),
            Shape::Least => {
                let least = TITLE + if self.buttons.is_empty() { 3.0 } else { 2.0 } * LINE;
                let gap = if self.detail.is_some() { 5 } else { 0 };
                row![space().height(least), column![title, words].spacing(gap)].align_y(Top).into()
            }
        };
        let (style, is_result) = (self.style(), self.mood.is_final());
        let rows = self.rows(is_result);
        let card = card(column![said].extend(rows).spacing(GAP)).padding([PADDING, 12.0]);
        card.height(if shape == Shape::Least { Shrink } else { Fill }).style(style).into()
    }

    /// The words and the rows of buttons, for a small window.
    pub(super) fn caption(
        self,
    ) -> (Element<'a, Message>, impl Iterator<Item = Element<'a, Message>>) {
        let least = space().height(3.0 * LINE - 4.0);
        let words = row![least, self.words.view(13.0, true)].align_y(Center);
        let words = if self.mood.is_final() {
            card(words).style(self.style()).into()
        } else {
            words.into()
        };
        (words, self.rows(true))
    }

    pub(super) fn title(
        &self,
        context: Context,
        is_roomy: bool,
        width: f32,
    ) -> Element<'a, Message> {
        let piece = self
            .look
            .filter(|_| !is_roomy)
            .map(|look| look.icon(if width < 240.0 { 28 } else { 38 }));
        let room = width
            - 4.0
            - if piece.is_some() { 46.0 } else { 0.0 }
            - if self.mood == Mood::Busy { 38.0 } else { 0.0 };
        let fitting = |words: &str| (20.0 * room / text_width(words, 20.0).max(1.0)).floor();
        let usual: f32 = match self.detail {
            Some(_) if !is_roomy => 20.0,
            _ if self.mood.is_final() && is_roomy => 34.0,
            _ => 26.0,
        };
        let size = usual.min(fitting(&self.title));
        let title = match size < SMALLEST_TITLE && self.detail.is_none() {
            true => text(self.title.clone()).size(SMALLEST_TITLE).width(room),
            false => one_line(text(self.title.clone())).size(size.max(10.0)),
        };
        let title = title.line_height(1.15);
        let title = with_overhang(title, &self.title);
        let detail = self.detail.as_deref().map(|detail| {
            one_line(faint(detail.to_owned())).size(fitting(detail).clamp(10.0, 13.0))
        });
        let is_animated = context.preferences.is_animated;
        let line = row![
            piece,
            column![title, detail].align_x(if is_roomy { Center.into() } else { Left }),
            (self.mood == Mood::Busy).then_some(Drawn(Spinner { is_animated })),
        ];
        let height = TITLE + if is_roomy && self.detail.is_some() { 12.0 } else { 0.0 };
        container(line.spacing(8).align_y(Center)).center_y(height).clip(true).into()
    }

    fn rows(self, are_raised: bool) -> impl Iterator<Item = Element<'a, Message>> {
        let raise = move |tool: Tool<_>| if are_raised { tool.raised() } else { tool };
        self.buttons.into_iter().map(move |tools| buttons(tools.into_iter().map(raise), BUTTON))
    }

    fn style(&self) -> impl Fn(&iced::Theme) -> container::Style + use<Message> {
        let mood = self.mood;
        move |theme| match mood {
            Mood::Result => style::tinged(theme, colors(theme).accent),
            Mood::Triumph => style::tinged(theme, style::GOLD),
            Mood::Calm | Mood::Busy => style::card(theme),
        }
    }
}

/// The software renderer repaints only a text's own box, and would leave behind what a letter
/// overhangs. So an unseen shape round it changes with the words.
fn with_overhang<'a, Message: 'a>(text: text::Text<'a>, words: &str) -> Element<'a, Message> {
    let unseen = Color::from_rgba8(words.bytes().fold(0, u8::wrapping_add), 0, 0, 0.0);
    container(text).padding([0, 2]).style(move |_| container::background(unseen)).into()
}
