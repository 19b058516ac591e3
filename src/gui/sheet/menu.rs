//! The menu.

use iced::widget::{button, column, container, row, rule, space, text};
use iced::{Center, Element, Fill, Right};

use crate::gui::action::Action::{self, *};
use crate::gui::context::Context;
use crate::gui::parts::{faint, one_line, tinted};
use crate::gui::play::Play;
use crate::gui::style::{Emphasis, colors};
use crate::gui::tool::Tool;
use crate::gui::wording::legible;

const TILE: f32 = 54.0;
const ACROSS: usize = 4;
/// With the names that fit on a tile. These are listed only while they can be done.
const OF_THE_GAME: [(Action, &str); 11] = [
    (PlayAgain, "Play again"),
    (SwapSides, "Swap sides"),
    (Resign, "Resign"),
    (OfferDraw, "Draw"),
    (PlayOn, "Play on"),
    (Review, "Review"),
    (Easier, "Easier"),
    (Harder, "Harder"),
    (Undo, "Undo"),
    (Redo, "Redo"),
    (Hint, "Hint"),
];
const PLACES: [(Action, &str); 11] = [
    (NewGame, "New game"),
    (Friends, "Friends"),
    (PastGames, "Past games"),
    (Puzzles, "Puzzles"),
    (Lessons, "Lessons"),
    (AnalysisBoard, "Analyse"),
    (Edit, "Set up"),
    (Share, "Share"),
    (Open, "Open"),
    (Save, "Save"),
    (Paste, "Paste"),
];

pub(super) fn width(room: f32) -> f32 {
    room.min(320.0)
}

pub(super) fn view<'a>(context: Context, play: &Play, can_resume: bool) -> Element<'a, Action> {
    let preferences = context.preferences;
    let item = |action: Action, label: String, state: String| {
        let state = tinted(state, |colors| colors.accent);
        let key = (!context.is_small()).then(|| faint(action.keys()).width(20).align_x(Right));
        let label = container(one_line(text(label))).width(Fill).clip(true);
        button(
            row![action.icon().sized(20), label, state, key]
                .spacing(10)
                .height(Fill)
                .align_y(Center),
        )
        .height(if context.is_small() { context.target() } else { 30.0 })
        .padding([0, 8])
        .style(Emphasis::Flat.style())
        .on_press(action)
    };
    let state = |is_on| if is_on { "On" } else { "Off" }.to_owned();
    let switch = |action: Action, is_on| item(action, action.label().to_owned(), state(is_on));
    let line = || {
        let style =
            |theme: &_| rule::Style { color: colors(theme).control, ..rule::default(theme) };
        container(rule::horizontal(1).style(style)).padding(4)
    };
    let tiles = |actions: Vec<(Action, &str)>| {
        let tile = |it: Option<&(Action, &str)>| match it {
            Some(&(action, label)) => Tool::of(action, label).tile(TILE),
            None => space().width(Fill).into(),
        };
        let tiles = |line: &[_]| row((0..ACROSS).map(|at| tile(line.get(at)))).spacing(4).into();
        column(actions.chunks(ACROSS).map(tiles)).spacing(4).padding([2, 0])
    };
    let is_at_hand = |action| matches!(action, Undo | Hint) && !play.is_analysing();
    let of_the_game = OF_THE_GAME.into_iter().filter(|it| play.can(it.0) && !is_at_hand(it.0));
    let warnings = play.person_in_turn().map(|person| {
        let is_on = play.session.config().warns(person);
        item(
            Warnings,
            format!("Warnings for {}", legible(play.session.seat(person).name(), 9)),
            state(is_on),
        )
    });
    column![
        tiles(of_the_game.chain(can_resume.then_some((Resume, "Resume"))).collect()),
        line(),
        tiles(PLACES.into_iter().chain([(Help, "Rules")]).collect()),
        line(),
        warnings,
        switch(Threats, preferences.shows_threats),
        switch(Scores, play.shows_scores()),
        switch(Moves, play.lists_moves(context)),
        switch(Numbers, preferences.shows_numbers),
        item(Theme, Theme.label().to_owned(), format!("{:?}", preferences.theme)),
        switch(Animation, preferences.is_animated),
        switch(Rotation, preferences.rotates),
    ]
    .into()
}
