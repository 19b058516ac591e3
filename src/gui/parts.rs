//! The small widgets that every screen shares.

use iced::advanced::graphics::text::Paragraph;
use iced::advanced::text::Paragraph as _;
use iced::widget::scrollable::{Direction, Scrollbar};
use iced::widget::{
    Button, Column, Container, Row, Scrollable, Text, TextInput, button, column, container, row,
    text,
};
use iced::{Center, Color, Element, Fill, Size, advanced};

use super::art::Icon;
use super::platform::IS_PAGE;
use super::style::{self, Colors, Emphasis, colors};
use super::touch::{Filter, Swipe};
use super::wording::legible;

/// Between cards.
pub(super) const GAP: f32 = 8.0;

pub(super) fn tinted<'a>(
    content: impl text::IntoFragment<'a>,
    tint: impl Fn(Colors) -> Color + 'a,
) -> Text<'a> {
    text(content).style(move |theme| text::Style { color: Some(tint(colors(theme))) })
}

pub(super) fn faint<'a>(content: impl text::IntoFragment<'a>) -> Text<'a> {
    tinted(content, |colors| colors.faint_ink).size(13)
}

pub(super) fn warning<'a>(content: impl text::IntoFragment<'a>) -> Text<'a> {
    tinted(content, |colors| colors.bad).size(13).wrapping(text::Wrapping::WordOrGlyph)
}

pub(super) fn card<'a, Message>(
    content: impl Into<Element<'a, Message>>,
) -> Container<'a, Message> {
    container(content).padding(6).width(Fill).style(style::card)
}

/// A list that the wheel, the keys and a finger can scroll. The name is its id, and under
/// a new one it is back at its start.
pub(super) fn scrolling<'a, Message: 'a>(
    name: &str,
    content: impl Into<Element<'a, Message>>,
) -> Element<'a, Message> {
    let bar = Scrollbar::new().width(6).scroller_width(6).spacing(3);
    let list = Scrollable::with_direction(content, Direction::Vertical(bar));
    Swipe::around(name, list.id(name.to_owned()).width(Fill).style(style::scrollbar))
}

/// How wide a line of text is.
pub(super) fn text_width(content: &str, size: f32) -> f32 {
    let text = advanced::Text {
        content,
        bounds: Size::INFINITE,
        size: size.into(),
        line_height: text::LineHeight::default(),
        font: super::FONT,
        align_x: text::Alignment::Left,
        align_y: iced::Top,
        shaping: text::Shaping::Auto,
        wrapping: text::Wrapping::None,
    };
    Paragraph::with_text(text).min_width()
}

/// With no gap, the scroll bar lies over the content.
pub(super) fn sideways<'a, Message: 'a>(
    name: &str,
    content: Row<'a, Message>,
    gap: Option<u32>,
) -> Element<'a, Message> {
    let bar = Scrollbar::new().width(4).scroller_width(4);
    let bar = gap.map_or(bar, |gap| bar.spacing(gap));
    let list = Scrollable::with_direction(content, Direction::Horizontal(bar));
    Swipe::around(name, list.id(name.to_owned()).width(Fill).style(style::scrollbar))
}

/// A field for a line of text. In a page it is a button, whose message is to lead to
/// [`start_typing`](super::platform::start_typing).
pub(super) fn text_field<'a, Message: Clone + 'a>(
    input: TextInput<'a, Message>,
    value: &str,
    height: f32,
    on_press: Message,
) -> Element<'a, Message> {
    if !IS_PAGE {
        return input.padding([(height - 18.0) / 2.0, 8.0]).style(style::field).into();
    }
    let content = row![one_line(text(legible(value, 40))).width(Fill), Icon::PENCIL.sized(16)];
    list_row(content, height, false, on_press).style(Emphasis::Plain.style()).into()
}

/// A line of a list on a card.
pub(super) fn list_row<'a, Message: Clone + 'a>(
    content: Row<'a, Message>,
    height: f32,
    is_chosen: bool,
    message: Message,
) -> Button<'a, Message> {
    let line = button(content.align_y(Center).height(Fill)).on_press(message);
    line.width(Fill).height(height).padding([0, 6]).clip(true).style(style::row(is_chosen))
}

/// Text that is cut off where it would wrap.
pub(super) fn one_line(text: Text<'_>) -> Text<'_> {
    text.wrapping(text::Wrapping::None)
}

/// What each of some keys does.
pub(super) fn key_list<'a, Message: 'a>(
    lines: impl IntoIterator<Item = (&'a str, impl text::IntoFragment<'a>)>,
) -> Column<'a, Message> {
    let line = |(label, keys)| row![text(label).size(13).width(Fill), faint(keys)].into();
    column(lines.into_iter().map(line)).spacing(4)
}

/// The next or the previous choice, wrapping round. From none of them, the first.
pub(super) fn cycle<T: Copy + PartialEq>(
    choices: impl IntoIterator<Item = T>,
    current: Option<T>,
    by: isize,
) -> T {
    let choices: Vec<_> = choices.into_iter().collect();
    let index = choices.iter().position(|&choice| Some(choice) == current);
    choices[index.map_or(0, |index| {
        (index as isize + by.signum()).rem_euclid(choices.len() as isize) as usize
    })]
}

/// Text from a file, cut to a length that a line can hold.
pub(super) fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

/// An error's message, to stand on its own.
pub(super) fn sentence(error: impl ToString) -> String {
    let mut text = error.to_string() + ".";
    // The name of a cell or a file keeps its case.
    let word = text.split([' ', ':']).next().unwrap_or_default();
    if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        text[..1].make_ascii_uppercase();
    }
    text
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
