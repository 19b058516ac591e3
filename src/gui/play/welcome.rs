//! The card that a newcomer sees in their first game.

use iced::widget::{column, row, text};
use iced::{Center, Element, Fill};

use super::Message;
use crate::Level;
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::parts::card;
use crate::gui::style;
use crate::gui::tool::{Tool, buttons};

const CHOICES: [(&str, Level); 3] =
    [("I'm new", Level::Easy), ("Fairly well", Welcome::LEVEL), ("Very well", Level::Hard)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui) enum Welcome {
    /// It asks how well they play.
    Skill,
    /// It says which side is the better one.
    Sides,
}

impl Welcome {
    /// The computer's, until they choose.
    pub const LEVEL: Level = Level::Level5;

    pub fn next(self) -> Option<Self> {
        (self == Self::Skill).then_some(Self::Sides)
    }

    /// For a screen reader, with the keys that answer.
    pub fn news(self) -> String {
        let keys = match self {
            Self::Skill => {
                format!("{} and {} change the level.", Action::Easier.keys(), Action::Harder.keys())
            }
            Self::Sides => format!("{} swaps sides.", Action::SwapSides.keys()),
        };
        format!("{} {keys}", self.words())
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Skill => "How well do you play?",
            Self::Sides => "On 6×6, the second player wins with perfect play.",
        }
    }

    pub(super) fn height(context: Context) -> f32 {
        context.target() + 52.0
    }

    pub(super) fn view<'a>(self, context: Context) -> Element<'a, Message> {
        let choice = |(label, level): (&str, Level)| {
            let tip = format!("level {}", level.number().unwrap_or(0));
            Tool::new(label, Message::Level(level)).tip(level.suits(), tip)
        };
        let tools = match self {
            Self::Skill => CHOICES.map(choice).into(),
            Self::Sides => vec![
                Tool::of(Action::SwapSides, "Swap sides"),
                Tool::new("Stay first", Action::Decline.into()),
            ],
        };
        let words =
            row![text(self.words()).size(14).line_height(1.15).width(Fill).center()].height(Fill);
        let content = column![words.align_y(Center), buttons(tools, context.target())];
        card(content.spacing(4)).height(Self::height(context)).style(style::floating).into()
    }
}
