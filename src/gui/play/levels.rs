//! The computers' level: its card, and the offer of another after a game.

use std::cmp::Ordering;

use iced::widget::{column, row, text};
use iced::{Center, Element, Fill, Task};

use super::{Message, Play};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::context::Context;
use crate::gui::parts::{card, faint, one_line};
use crate::gui::style::Emphasis;
use crate::gui::tool::{Tool, stepper};
use crate::gui::wording;
use crate::players::Level;
use crate::rules::Outcome;

const CARD: f32 = 90.0;
/// Another level is urged on a person who is this many games above or below a fair share.
const ONE_SIDED: f32 = 0.95;

impl Play {
    pub(super) fn has_levels(&self) -> bool {
        !self.session.is_by_hand()
            && self.session.has_people()
            && self.session.levels().next().is_some()
    }

    /// A step up or down from the computers' mean level.
    pub(super) fn level_for(&self, action: Action) -> Option<Level> {
        let numbers: Vec<_> =
            self.session.levels().map(|level| level.number().unwrap_or(0)).collect();
        let mean =
            (numbers.iter().sum::<usize>() + numbers.len() / 2).checked_div(numbers.len())?;
        Level::numbered(if action == Action::Harder { mean + 1 } else { mean.checked_sub(1)? })
    }

    /// A game under way goes on at the new level.
    pub fn set_level(&mut self, level: Level) -> Task<Message> {
        self.session.set_level(level);
        self.game_changed()
    }

    /// The step that a finished game calls for, and whether the score is one-sided that way.
    pub(super) fn offer(&self) -> Option<(Tool<Message>, bool)> {
        let (person, rules) = (self.session.you()?, self.shown().rules());
        let outcomes = rules.player_ids().map(Outcome::Won).chain([Outcome::Draw]);
        let surplus = |outcome: Outcome| outcome.share(person, rules) - rules.fair_share();
        let lead: f32 = outcomes.map(|it| self.session.count(it) as f32 * surplus(it)).sum();
        let steps = match self.session.your_result()? {
            Ordering::Less => [(Action::Easier, -lead), (Action::Harder, 0.0)],
            _ => [(Action::Harder, lead), (Action::Easier, 0.0)],
        };
        let (step, lead) = steps.into_iter().find(|&(step, _)| self.can(step))?;
        let label = format!("Try level {}", self.level_for(step)?.number()?);
        Some((Tool::of(step, label), lead >= ONE_SIDED))
    }

    pub(super) fn level_height(context: Context) -> f32 {
        if context.is_small() { context.target() } else { CARD }
    }

    pub(super) fn level_card(&self, context: Context) -> Element<'_, Message> {
        let chosen = self.session.level();
        let (name, suits) = match chosen {
            Some(level) => (wording::control_name(level.into()), level.suits()),
            None => ("Mixed levels".to_owned(), "Choose one for all the computers"),
        };
        let suits = one_line(faint(suits).size(12));
        if context.is_small() {
            let steps = [(Action::Easier, Icon::BACK), (Action::Harder, Icon::FORWARD)]
                .map(|(step, icon)| self.tool(step, "").icon(icon).emphasis(Emphasis::Flat));
            let words = column![text(name), suits].align_x(Center);
            return card(stepper(steps, words, context.target())).padding(0).into();
        }
        let step = |&level: &Level| {
            let tool = Tool::new(level.number().unwrap_or(0), Message::Level(level));
            let tool = tool.tip(wording::control_name(level.into()), level.suits().to_lowercase());
            tool.main_if(chosen == Some(level)).button(Fill, 32.0)
        };
        let steps = row(Level::LADDER.iter().map(step)).spacing(2);
        let record =
            self.session.rated_level().and_then(|level| context.preferences.results.against(level));
        let record = record.map(|record| one_line(faint(record.to_string()).size(12)));
        let words = column![row![one_line(text(name)).width(Fill), record].align_y(Center), suits];
        let content = column![words.padding([0, 4]).clip(true), steps];
        card(content.spacing(6)).padding(8).height(CARD).into()
    }
}
