//! Buttons, in the three shapes that the layouts use.

use std::fmt::Display;
use std::time::Duration;

use iced::widget::tooltip::Position;
use iced::widget::{Tooltip, button, column, container, row, text};
use iced::{Center, Element, Fill, Length, Shrink, border};

use super::action::Action;
use super::art::Icon;
use super::style::{Colors, Emphasis, colors};

pub(super) struct Tool<Message> {
    label: String,
    icon: Option<Icon>,
    /// With none, it is greyed out.
    message: Option<Message>,
    /// Shown when the mouse rests on it.
    tip: Option<String>,
    emphasis: Emphasis,
}

impl<'a, Message: Clone + 'a> Tool<Message> {
    pub fn new(label: impl ToString, message: Message) -> Self {
        let (label, message) = (label.to_string(), Some(message));
        Self { label, icon: None, message, tip: None, emphasis: Emphasis::Plain }
    }

    /// With the action's icon, and its name and key as the tip.
    pub fn of(action: Action, label: impl ToString) -> Self
    where
        Message: From<Action>,
    {
        Self::new(label, action.into()).icon(action.icon()).tip(action.label(), action.keys())
    }

    pub fn icon(self, icon: impl Into<Option<Icon>>) -> Self {
        Self { icon: icon.into(), ..self }
    }

    pub fn tip(self, words: impl Display, aside: impl Display) -> Self {
        Self { tip: Some(format!("{words} ({aside})")), ..self }
    }

    pub fn only_if(self, is_possible: bool) -> Self {
        Self { message: self.message.filter(|_| is_possible), ..self }
    }

    pub fn emphasis(self, emphasis: Emphasis) -> Self {
        Self { emphasis, ..self }
    }

    pub fn chosen_if(self, is_chosen: bool) -> Self {
        Self { emphasis: self.emphasis.chosen_if(is_chosen), ..self }
    }

    pub fn main_if(self, is_main: bool) -> Self {
        Self { emphasis: self.emphasis.main_if(is_main), ..self }
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn leads_back(&self) -> bool {
        self.icon == Some(Icon::BACK)
    }

    /// For a place on the window itself, and not on a card.
    pub fn raised(self) -> Self {
        if self.emphasis == Emphasis::Plain { self.emphasis(Emphasis::Flat) } else { self }
    }

    /// The icon beside the label.
    pub fn button(self, width: impl Into<Length>, height: f32) -> Element<'a, Message> {
        let label = text(self.label.clone()).wrapping(text::Wrapping::None);
        let content = row![self.icon.map(|icon| icon.sized(18)), label].spacing(6).align_y(Center);
        self.around(content.into(), width.into(), height)
    }

    /// The icon above the label.
    pub fn tile(self, height: f32) -> Element<'a, Message> {
        let label = text(self.label.clone()).size(12).wrapping(text::Wrapping::None);
        let content =
            column![self.icon.map(|icon| icon.sized(22)), label].spacing(1).align_x(Center);
        self.around(content.into(), Fill, height)
    }

    /// The icon alone.
    pub fn square(self, side: f32) -> Element<'a, Message> {
        let content = self.icon.map(|icon| icon.sized(20)).into();
        self.around(content, side.into(), side)
    }

    fn around(
        self,
        content: Element<'a, Message>,
        width: Length,
        height: f32,
    ) -> Element<'a, Message> {
        let button = button(container(content).center_x(width).center_y(height))
            .padding([0, if width == Shrink { 14 } else { 0 }])
            .style(self.emphasis.style())
            .on_press_maybe(self.message);
        let Some(tip) = self.tip else { return button.into() };
        let tip = container(text(tip).size(13)).padding([4, 8]).style(|theme| {
            let Colors { ink, window, .. } = colors(theme);
            container::background(ink).color(window).border(border::rounded(6))
        });
        Tooltip::new(button, tip, Position::Bottom).delay(Duration::from_millis(600)).into()
    }
}

/// Buttons that share a line equally.
pub(super) fn buttons<'a, Message: Clone + 'a>(
    tools: impl IntoIterator<Item = Tool<Message>>,
    height: f32,
) -> Element<'a, Message> {
    row(tools.into_iter().map(|tool| tool.button(Fill, height))).spacing(6).into()
}

/// A value between the buttons that change it.
pub(super) fn stepper<'a, Message: Clone + 'a>(
    [down, up]: [Tool<Message>; 2],
    value: impl Into<Element<'a, Message>>,
    height: f32,
) -> Element<'a, Message> {
    let value = container(value).center_x(Fill).clip(true);
    row![down.square(height), value, up.square(height)].align_y(Center).into()
}

/// The two buttons of a [`stepper`] that goes through a list.
pub(super) fn arrows<Message: Clone>(step: impl Fn(isize) -> Message) -> [Tool<Message>; 2] {
    [(Icon::BACK, -1), (Icon::FORWARD, 1)].map(|(icon, by)| Tool::new("", step(by)).icon(icon))
}
