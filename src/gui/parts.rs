//! The small widgets that every screen shares.

use std::time::Duration;

use iced::widget::scrollable::{Direction, Scrollbar};
use iced::widget::{Button, Container, Scrollable, Text, button, container, text, tooltip};
use iced::{Color, Element, Fill, Length, border};

use super::action::Action;
use super::style::{self, Colors, Emphasis, colors};
use crate::rules::Move;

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

pub(super) fn labelled<'a, Message: Clone + 'a>(
    label: impl text::IntoFragment<'a>,
    emphasis: Emphasis,
    width: impl Into<Length>,
) -> Button<'a, Message> {
    let width = width.into();
    let label = text(label).wrapping(text::Wrapping::None).width(width).center();
    let padding = [6, if width == Length::Shrink { 12 } else { 0 }];
    button(label).width(width).padding(padding).style(emphasis.style())
}

/// A button for an action, which names its key when the mouse rests on it.
pub(super) fn control<'a, Message: From<Action> + Clone + 'a>(
    button: Button<'a, Message>,
    action: Action,
    is_possible: bool,
) -> Element<'a, Message> {
    let tip = text(format!("{} ({})", action.label(), action.keys())).size(13);
    let style = |theme: &_| {
        let Colors { ink, window, .. } = colors(theme);
        container::background(ink).color(window).border(border::rounded(6))
    };
    let button = button.on_press_maybe(is_possible.then(|| action.into()));
    let tip = container(tip).padding([4, 8]).style(style);
    tooltip(button, tip, tooltip::Position::Bottom).delay(Duration::from_millis(600)).into()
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
    if text.split(' ').next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    text
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A move as a sentence has it: "column 4", or "h8".
pub(super) fn named(mv: Move) -> String {
    if mv.cell().is_some() { mv.to_string() } else { format!("column {mv}") }
}
