//! The computers' level: its card, and the offer of another after a game.

use iced::widget::{column, row, text};
use iced::{Element, Fill, Task};

use super::{Message, Play};
use crate::gui::action::Action;
use crate::gui::parts::{card, control, faint, labelled, tooltip};
use crate::gui::style::Emphasis;
use crate::gui::wording;
use crate::players::Level;
use crate::rules::Outcome;

/// The card's height, and what an offer adds to it.
const CARD: f32 = 112.0;
const OFFER: f32 = 56.0;
/// Another level is offered to a person who is this many games above or below a fair share.
const ONE_SIDED: f32 = 0.95;

impl Play {
    pub(super) fn has_levels(&self) -> bool {
        !self.session.is_by_hand()
            && self.session.has_people()
            && self.session.levels().next().is_some()
    }

    /// A step up or down from the computers' mean level.
    pub fn level_for(&self, action: Action) -> Option<Level> {
        let numbers: Vec<_> =
            self.session.levels().map(|level| level.number().unwrap_or(0)).collect();
        let mean =
            (numbers.iter().sum::<usize>() + numbers.len() / 2).checked_div(numbers.len())?;
        Level::numbered(if action == Action::Harder { mean + 1 } else { mean.checked_sub(1)? })
    }

    /// A game under way goes on at the new level.
    pub(super) fn set_level(&mut self, level: Level) -> Task<Message> {
        self.session.set_level(level);
        self.game_changed()
    }

    /// The step that the score calls for, once a game is over.
    fn offer(&self) -> Option<Action> {
        let (person, rules) = (self.session.config().only_person()?, self.shown().rules());
        let outcomes = rules.player_ids().map(Outcome::Won).chain([Outcome::Draw]);
        let surplus = |outcome: Outcome| outcome.share(person, rules) - rules.fair_share();
        let lead: f32 = outcomes.map(|it| self.session.count(it) as f32 * surplus(it)).sum();
        let step = if lead > 0.0 { Action::Harder } else { Action::Easier };
        let is_called_for =
            lead.abs() >= ONE_SIDED && lead * surplus(self.shown().outcome()?) > 0.0;
        (is_called_for && self.can(step)).then_some(step)
    }

    pub(super) fn level_card_height(&self) -> f32 {
        CARD + if self.offer().is_some() { OFFER } else { 0.0 }
    }

    pub(super) fn level_card(&self) -> Element<'_, Message> {
        let first = self.session.levels().next();
        let chosen = first.filter(|&first| self.session.levels().all(|level| level == first));
        let step = |&level: &Level| {
            let emphasis = if chosen == Some(level) { Emphasis::Main } else { Emphasis::Plain };
            let button = labelled(level.number().unwrap_or(0), emphasis, Fill).padding([3, 0]);
            let tip = format!("{}. {}", wording::control_name(level.into()), level.suits());
            tooltip(button.on_press(Message::Level(level)), tip)
        };
        let steps =
            Level::LADDER.chunks(5).map(|half| row(half.iter().map(step)).spacing(4).into());
        let (name, suits) = match chosen {
            Some(level) => (wording::control_name(level.into()), level.suits()),
            None => ("Mixed levels".to_owned(), "Choose one for all the computers"),
        };
        let words = column![text(name), faint(suits).size(12)].padding([0, 4]);
        let offer = self.offer().and_then(|step| {
            let reason =
                if step == Action::Harder { "You keep winning." } else { "Too hard for now?" };
            let label = format!("Play at level {}", self.level_for(step)?.number()?);
            let button = control(labelled(label, Emphasis::Main, Fill), step, true);
            Some(column![row![text(reason).size(13)].padding([0, 4]), button].spacing(4))
        });
        card(column![words, column(steps).spacing(4), offer].spacing(6)).into()
    }
}
