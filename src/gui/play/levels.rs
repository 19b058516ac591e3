//! The computers' level: its card, and the offer of another after a game.

use std::cmp::Ordering;

use iced::widget::{column, text};
use iced::{Center, Element};

use super::Message;
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::context::Context;
use crate::gui::parts::{card, faint, one_line};
use crate::gui::session::{Session, rated_level};
use crate::gui::style::Emphasis;
use crate::gui::tool::{Tool, stepper};
use crate::gui::wording;
use crate::{Control, Level, Outcome};

const CARD: f32 = 52.0;
/// Another level is urged on a person who is this many games above or below a fair share.
const ONE_SIDED: f32 = 0.95;

/// A step up or down from the computers' mean level.
pub(super) fn step(session: &Session, action: Action) -> Option<Level> {
    let levels = session.config().controls().filter_map(Control::level);
    let numbers = Vec::from_iter(levels.map(|level| level.number().unwrap_or(0)));
    let mean = (numbers.iter().sum::<usize>() + numbers.len() / 2).checked_div(numbers.len())?;
    Level::numbered(if action == Action::Harder { mean + 1 } else { mean.checked_sub(1)? })
}

/// The step that a finished game calls for, and whether the score is one-sided that way.
pub(super) fn offer(session: &Session) -> Option<(Tool<Message>, bool)> {
    let (person, rules) = (session.config().only_person()?, session.config().rules());
    let outcomes = rules.player_ids().map(Outcome::Won).chain([Outcome::Draw]);
    let surplus = |it: Outcome| it.share(person, rules) - Outcome::Draw.share(person, rules);
    let lead: f32 = outcomes.map(|it| session.count(it) as f32 * surplus(it)).sum();
    let steps = match session.your_result()? {
        Ordering::Less => [(Action::Easier, -lead), (Action::Harder, 0.0)],
        _ => [(Action::Harder, lead), (Action::Easier, 0.0)],
    };
    steps.into_iter().find_map(|(action, lead)| {
        let label = format!("Try level {}", step(session, action)?.number()?);
        Some((Tool::of(action, label), lead >= ONE_SIDED))
    })
}

pub(super) fn height(context: Context) -> f32 {
    if context.is_small() { context.target() } else { CARD }
}

pub(super) fn view<'a>(session: &Session, context: Context) -> Element<'a, Message> {
    let (name, suits) = match session.level() {
        Some(level) => (wording::control_name(level.into()), level.suits()),
        None => ("Mixed levels".to_owned(), "Choose one for all the computers"),
    };
    let record =
        rated_level(session.config()).and_then(|it| context.preferences.results.against(it));
    let about = one_line(faint(record.map_or(suits.to_owned(), |it| it.to_string())).size(12));
    let tool = |action| Tool::of(action, "").only_if(step(session, action).is_some());
    let steps = [(Action::Easier, Icon::BACK), (Action::Harder, Icon::FORWARD)];
    let steps = steps.map(|(action, icon)| tool(action).icon(icon).emphasis(Emphasis::Flat));
    let words = column![text(name), about].align_x(Center);
    card(stepper(steps, words, context.target())).padding(0).center_y(height(context)).into()
}
