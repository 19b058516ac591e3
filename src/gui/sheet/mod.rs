//! The cards that lie over a screen until they are dismissed.

mod help;
mod menu;
mod share;

use iced::widget::{column, container, mouse_area, opaque, row, text};
use iced::{Center, Color, Element, Fill, Right, Top};

use super::action::Action;
use super::context::Context;
use super::parts::scrolling;
use super::style::{self, Emphasis};
use super::tool::Tool;
pub(super) use menu::Switches;
pub(super) use share::{Share, link};

pub(super) const SCROLLABLE: &str = "sheet";

pub(super) enum Sheet {
    Menu,
    /// With the rules of the game on show, in words.
    Help {
        rules: String,
        is_editing: bool,
    },
    Share(Share),
}

impl Sheet {
    /// What a screen reader is told in its place.
    pub fn words(&self) -> Option<String> {
        if let Self::Help { rules, .. } = self { Some(help::words(rules)) } else { None }
    }

    pub fn view(&self, context: Context, switches: Switches) -> Element<'_, Action> {
        let room = context.size.width - 2.0 * context.margin() - 24.0;
        let (title, content, width) = match self {
            Self::Menu => ("Menu", menu::view(context, switches), menu::width(room)),
            Self::Help { rules, is_editing } => (
                "Rules and keys",
                help::view(rules, *is_editing, room, context.is_small()),
                help::width(room),
            ),
            Self::Share(share) => ("Share", share.view(context), room.min(360.0)),
        };
        let close = Tool::of(Action::Dismiss, "").emphasis(Emphasis::Flat).square(context.target());
        let bar = row![text(title).size(20).width(Fill), close]
            .padding(iced::padding::left(8))
            .align_y(Center);
        let content = column![bar, scrolling(content).id(SCROLLABLE)].spacing(4).width(width);
        let card = opaque(container(content).padding(12).style(style::floating));
        let backdrop = container(card).padding(context.margin()).center(Fill);
        let is_aside = matches!(self, Self::Menu) && !context.is_narrow();
        let backdrop = if is_aside { backdrop.align_x(Right).align_y(Top) } else { backdrop };
        let shade = |_: &_| container::background(Color::BLACK.scale_alpha(0.5));
        opaque(mouse_area(backdrop.style(shade)).on_press(Action::Dismiss))
    }
}
