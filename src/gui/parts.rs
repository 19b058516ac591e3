//! The small widgets that every screen shares.

use iced::widget::scrollable::{Direction, Scrollbar};
use iced::widget::{
    Button, Column, Container, Row, Scrollable, Text, button, column, container, row, text,
};
use iced::{Center, Color, Element, Fill};

use super::style::{self, Colors, colors};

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

pub(super) fn scrolling<'a, Message>(
    content: impl Into<Element<'a, Message>>,
) -> Scrollable<'a, Message> {
    let bar = Scrollbar::new().width(6).scroller_width(6).spacing(3);
    Scrollable::with_direction(content, Direction::Vertical(bar)).style(style::scrollbar)
}

/// With no gap, the scroll bar lies over the content.
pub(super) fn sideways<'a, Message: 'a>(
    content: Row<'a, Message>,
    gap: Option<u32>,
) -> Scrollable<'a, Message> {
    let bar = gap.into_iter().fold(Scrollbar::new().width(4).scroller_width(4), Scrollbar::spacing);
    Scrollable::with_direction(content, Direction::Horizontal(bar)).style(style::scrollbar)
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
