//! The menu.

use iced::widget::{button, column, container, row, rule, text};
use iced::{Center, Element, Fill, Right};

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::parts::{faint, tinted};
use crate::gui::style::{Emphasis, colors};
use crate::gui::tool::Tool;

const TILE: f32 = 56.0;
/// With the names that fit on a tile.
const PLACES: [(Action, &str); 7] = [
    (Action::PlayAgain, "Play again"),
    (Action::NewGame, "New game"),
    (Action::PastGames, "Past games"),
    (Action::Puzzles, "Puzzles"),
    (Action::Lessons, "Lessons"),
    (Action::AnalysisBoard, "Analyse"),
    (Action::Edit, "Set up"),
];
const EXCHANGES: [(Action, &str); 4] = [
    (Action::Share, "Share"),
    (Action::Open, "Open"),
    (Action::Save, "Save"),
    (Action::Paste, "Paste"),
];

/// What the menu shows besides the preferences.
#[derive(Clone, Copy)]
pub(in crate::gui) struct Switches {
    pub can_resume: bool,
    /// While Redo has its place among the tools.
    pub offers_resigning: bool,
    pub shows_scores: bool,
}

pub(super) fn width(room: f32) -> f32 {
    room.min(320.0)
}

pub(super) fn view<'a>(context: Context, switches: Switches) -> Element<'a, Action> {
    let preferences = context.preferences;
    let item = |action: Action, state: Option<String>| {
        let state = state.map(|state| tinted(state, |colors| colors.accent));
        let key = (!context.is_narrow()).then(|| faint(action.keys()).width(44).align_x(Right));
        let content = row![action.icon().sized(20), text(action.label()).width(Fill), state, key];
        button(content.spacing(10).height(Fill).align_y(Center))
            .height(if context.is_narrow() { context.target() } else { 32.0 })
            .padding([0, 8])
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
    // Tiles let a phone show the whole menu.
    let group = |actions: &[(Action, &str)], across: usize| {
        let tiles = |line: &[(Action, &str)]| {
            let tile = |&(action, label): &(Action, &str)| Tool::of(action, label).tile(TILE);
            row(line.iter().map(tile)).spacing(6).into()
        };
        match context.is_narrow() {
            true => column(actions.chunks(across).map(tiles)).spacing(6).padding([2, 0]),
            false => column(actions.iter().map(|&(action, _)| plain(action).into())),
        }
    };
    column![
        switches.can_resume.then(|| plain(Action::Resume)),
        switches.offers_resigning.then(|| plain(Action::Resign)),
        group(&PLACES, 4),
        line(),
        group(&EXCHANGES, 4),
        line(),
        switch(Action::Scores, switches.shows_scores),
        switch(Action::Threats, preferences.shows_threats),
        item(Action::Theme, Some(format!("{:?}", preferences.theme))),
        switch(Action::Animation, preferences.is_animated),
        switch(Action::Rotation, preferences.rotates),
        plain(Action::Help),
    ]
    .into()
}
