//! The small widgets that every screen shares.

use std::fmt;
use std::time::Duration;

use iced::widget::scrollable::{Direction, Scrollbar};
use iced::widget::tooltip::Position;
use iced::widget::{
    Button, Column, Container, PickList, Scrollable, Text, Tooltip, button, column, container,
    pick_list, row, text,
};
use iced::{Color, Element, Fill, Length, border};

use super::action::Action;
use super::style::{self, Colors, Emphasis, colors};

/// Of the panel beside a board.
pub(super) const PANEL_WIDTH: f32 = 224.0;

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
    tipped(button.on_press_maybe(is_possible.then(|| action.into())), action.label(), action.keys())
}

pub(super) fn tipped<'a, Message: Clone + 'a>(
    button: Button<'a, Message>,
    tip: &str,
    key: impl fmt::Display,
) -> Element<'a, Message> {
    tooltip(button, format!("{tip} ({key})"))
}

pub(super) fn tooltip<'a, Message: Clone + 'a>(
    button: Button<'a, Message>,
    tip: String,
) -> Element<'a, Message> {
    let tip = text(tip).size(13);
    let style = |theme: &_| {
        let Colors { ink, window, .. } = colors(theme);
        container::background(ink).color(window).border(border::rounded(6))
    };
    let tip = container(tip).padding([4, 8]).style(style);
    Tooltip::new(button, tip, Position::Bottom).delay(Duration::from_millis(600)).into()
}

/// What each of some keys does.
pub(super) fn key_list<'a, Message: 'a>(
    lines: impl IntoIterator<Item = (&'a str, impl text::IntoFragment<'a>)>,
) -> Column<'a, Message> {
    let line = |(label, keys)| row![text(label).size(13).width(Fill), faint(keys)].into();
    column(lines.into_iter().map(line)).spacing(4)
}

/// A value, and its name in a list.
#[derive(Clone, PartialEq)]
pub(super) struct Choice<T>(pub T, pub String);

impl<T> fmt::Display for Choice<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

/// A list that drops down.
pub(super) fn choose<'a, T: Clone + PartialEq + 'a, Message: Clone + 'a>(
    choices: impl IntoIterator<Item = Choice<T>>,
    chosen: Option<T>,
    on_choice: impl Fn(T) -> Message + 'a,
    width: f32,
) -> Choices<'a, T, Message> {
    let choices: Vec<_> = choices.into_iter().collect();
    let chosen = choices.iter().find(|choice| Some(&choice.0) == chosen.as_ref()).cloned();
    pick_list(choices, chosen, move |choice| on_choice(choice.0))
        .width(width)
        .padding([4, 10])
        .style(style::choice)
        .menu_style(style::choices)
}

type Choices<'a, T, Message> = PickList<'a, Choice<T>, Vec<Choice<T>>, Choice<T>, Message>;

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
    if text
        .split([' ', ':'])
        .next()
        .is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    text
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
