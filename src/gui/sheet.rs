//! The menu and the rules with the list of keys, which lie over the game.

use iced::widget::{Column, button, column, container, mouse_area, opaque, row, rule, text};
use iced::{Center, Color, Element, Fill, Padding, Right, border};

use super::action::{Action, GROUPS};
use super::editor;
use super::parts::{faint, key_list, labelled, scrolling, tinted};
use super::store::Preferences;
use super::style::{self, Emphasis, colors};

pub(super) const SCROLLABLE: &str = "sheet";
const GROUP_WIDTH: f32 = 252.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sheet {
    Menu,
    Keys,
}

impl Sheet {
    /// `rules` tells how the game on show is played.
    pub fn view<'a>(
        self,
        preferences: Preferences,
        can_resume: bool,
        rules: String,
    ) -> Element<'a, Action> {
        let (content, place) = match self {
            Self::Menu => (menu(preferences, can_resume), Right),
            Self::Keys => (keys(rules), iced::alignment::Horizontal::Center),
        };
        let card = container(scrolling(content).id(SCROLLABLE)).padding(8).style(|theme| {
            style::card(theme).border(border::rounded(10).width(1).color(colors(theme).board))
        });
        let backdrop = container(opaque(card)).width(Fill).height(Fill).align_x(place);
        let backdrop = match self {
            Self::Menu => backdrop.padding(Padding::new(10.0).top(48)),
            Self::Keys => backdrop
                .padding(12)
                .align_y(Center)
                .style(|_| container::background(Color::BLACK.scale_alpha(0.45))),
        };
        opaque(mouse_area(backdrop).on_press(Action::Dismiss))
    }
}

fn menu<'a>(preferences: Preferences, can_resume: bool) -> Element<'a, Action> {
    let item = |action: Action, state: Option<String>| {
        let state = state.map(|state| tinted(state, |colors| colors.accent));
        let key = faint(action.keys()).width(44).align_x(Right);
        button(row![text(action.label()).width(Fill), state, key].align_y(Center))
            .padding([6, 8])
            .style(Emphasis::Flat.style())
            .on_press(action)
    };
    let plain = |action| item(action, None);
    let switch = |action, is_on| item(action, Some(if is_on { "On" } else { "Off" }.to_owned()));
    let line = || {
        let style =
            |theme: &_| rule::Style { color: colors(theme).control, ..rule::default(theme) };
        container(rule::horizontal(1).style(style)).padding(4)
    };
    column![
        plain(Action::PlayAgain),
        plain(Action::NewGame),
        plain(Action::Edit),
        plain(Action::Puzzles),
        can_resume.then(|| plain(Action::Resume)),
        line(),
        plain(Action::Open),
        plain(Action::Save),
        plain(Action::Copy),
        plain(Action::Paste),
        line(),
        item(Action::Theme, Some(format!("{:?}", preferences.theme))),
        switch(Action::Animation, preferences.is_animated),
        switch(Action::Rotation, preferences.rotates),
        line(),
        plain(Action::Keys),
    ]
    .width(264)
    .into()
}

fn keys<'a>(rules: String) -> Element<'a, Action> {
    const BOARD: [(&str, &str); 6] = [
        ("Choose a column", "1 to 9, or type it"),
        ("Aim", "Arrows"),
        ("Aim ten cells on", "Shift+arrows"),
        ("Play at the aim", "Enter, Space"),
        ("Pan", "Ctrl+arrows, or drag"),
        ("Zoom at the mouse", "Wheel"),
    ];
    let group = |title: &'static str, lines: Column<'a, Action>| {
        let title = tinted(title, |colors| colors.accent).size(15);
        Element::from(column![title, lines].spacing(4).width(GROUP_WIDTH))
    };
    let board = group("Board", key_list(BOARD));
    let editor = group("Setting up a position", key_list(editor::KEYS));
    let others = GROUPS.map(|(title, bindings)| {
        group(title, key_list(bindings.iter().map(|&(action, label, _)| (label, action.keys()))))
    });
    let close = labelled("Close", Emphasis::Plain, iced::Shrink).on_press(Action::Dismiss);
    let groups = row![board].extend(others).push(editor).spacing(26).wrap().vertical_spacing(14);
    column![
        row![text("Rules and keys").size(21).width(Fill), close].align_y(Center),
        text(rules),
        groups
    ]
    .spacing(10)
    .padding([6, 8])
    .max_width(3.0 * GROUP_WIDTH + 70.0)
    .into()
}
