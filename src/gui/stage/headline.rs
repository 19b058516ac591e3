//! What a screen with a board says first: the state of things, and what can be done about it.

use iced::widget::{column, container, row, space, text};
use iced::{Center, Color, Element, Fill, Left, Shrink, Top};

use crate::gui::art::Look;
use crate::gui::context::Context;
use crate::gui::drawing::Drawn;
use crate::gui::parts::{GAP, card, one_line, tinted};
use crate::gui::style::{self, Colors, colors};
use crate::gui::timers::Spinner;
use crate::gui::tool::{Tool, buttons};

pub(super) const TITLE: f32 = 44.0;
const BUTTON: f32 = 44.0;
const LINE: f32 = 18.0;
const PADDING: f32 = 10.0;
/// About as many letters as a line of the panel holds, and a line under the board.
const LETTERS: usize = 38;
const LETTERS_UNDER: usize = 56;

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
    pub fn text(&self) -> &str {
        let (Self::Faint(text) | Self::Plain(text) | Self::Warning(text) | Self::Typed(text)) =
            self;
        text
    }

    fn view<'a>(&self, size: f32) -> text::Text<'a> {
        let (tint, size): (fn(Colors) -> _, _) = match self {
            Self::Faint(_) => (|colors| colors.faint_ink, size),
            Self::Plain(_) => (|colors| colors.ink, size),
            Self::Warning(_) => (|colors| colors.bad, size),
            Self::Typed(_) => (|colors| colors.accent, 22.0),
        };
        tinted(self.text().to_owned(), tint).size(size).line_height(1.28).width(Fill)
    }
}

impl<'a, Message: Clone + 'a> Headline<Message> {
    /// The least that it takes, with the title.
    pub(super) fn height(&self, context: Context) -> f32 {
        let lines = self.words.text().chars().count().div_ceil(LETTERS);
        let words = match context.is_narrow() {
            true => (lines * LETTERS).div_ceil(LETTERS_UNDER).max(3) as f32 * LINE,
            false if self.buttons.is_empty() => lines.max(3) as f32 * LINE + 2.0 * PADDING,
            false => lines.max(2) as f32 * LINE + 2.0 * PADDING,
        };
        TITLE + words + self.buttons.len() as f32 * (BUTTON + GAP)
    }

    pub(super) fn card(self, context: Context, shape: Shape) -> Element<'a, Message> {
        let (title, words) = (self.title(context, shape == Shape::Roomy), self.words.view(14.0));
        let words = if shape == Shape::Least { words } else { words.center() };
        let words = with_overhang(words, self.words.text());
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

    /// All but the title, to go under a board.
    pub(super) fn caption(self) -> Element<'a, Message> {
        let (style, is_result) = (self.style(), self.mood.is_final());
        let least = 3.0 * LINE - if is_result { 16.0 } else { 4.0 };
        let words = row![space().height(least), self.words.view(13.0).center()].align_y(Center);
        let content = column![words].extend(self.rows(true)).spacing(6);
        if is_result { card(content).padding(8).style(style).into() } else { content.into() }
    }

    pub(super) fn title(&self, context: Context, is_roomy: bool) -> Element<'a, Message> {
        let size = match self.title.chars().count() {
            19.. => 17,
            _ if self.detail.is_some() && !is_roomy => 20,
            14.. => 22,
            _ if self.mood.is_final() && is_roomy => 34,
            _ => 26,
        };
        let title = one_line(text(self.title.clone())).size(size).line_height(1.15);
        let title = with_overhang(title, &self.title);
        let detail = (self.detail.clone())
            .map(|detail| one_line(tinted(detail, |colors| colors.faint_ink)).size(13));
        let is_animated = context.preferences.is_animated;
        let line = row![
            self.look.filter(|_| !is_roomy).map(|look| look.icon(38)),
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
