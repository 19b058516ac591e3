//! The cards that lie over a screen until they are dismissed.

mod help;
mod menu;
mod share;

use iced::widget::{button, column, container, opaque, row, space, stack, text};
use iced::{Center, Color, Element, Fill, Right, Top};

use super::action::Action;
use super::context::Context;
use super::parts::scrolling;
use super::play::Play;
use super::style::{self, Emphasis};
use super::tool::Tool;
pub(super) use help::Help;
pub(super) use share::Share;

pub(super) const SCROLLABLE: &str = "sheet";

pub(super) enum Sheet {
    Menu,
    Help(Help),
    Share(Share),
}

impl Sheet {
    /// What a screen reader is told in its place.
    pub fn words(&self) -> String {
        match self {
            Self::Help(help) => help.words(),
            Self::Share(share) => share.words().unwrap_or_else(|| self.title().to_owned()),
            other => other.title().to_owned(),
        }
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Menu => "Menu",
            Self::Help(_) => "Rules and keys",
            Self::Share(_) if self.is_invitation() => "Invite friends",
            Self::Share(_) => "Share",
        }
    }

    pub fn is_invitation(&self) -> bool {
        matches!(self, Self::Share(share) if share.advice.is_some())
    }

    pub fn view(&self, context: Context, play: &Play, can_resume: bool) -> Element<'_, Action> {
        let room = context.size.width - 2.0 * context.margin() - 24.0;
        let (content, width) = match self {
            Self::Menu => (menu::view(context, play, can_resume), menu::width(room)),
            Self::Help(help) => (help.view(room, context), help.width(room)),
            Self::Share(share) => (share.view(context), room.min(360.0)),
        };
        let close = Tool::of(Action::Dismiss, "").emphasis(Emphasis::Flat).square(context.target());
        let bar = row![text(self.title()).size(20).width(Fill), close]
            .padding(iced::padding::left(8))
            .align_y(Center);
        let content = column![bar, scrolling(SCROLLABLE, content)].spacing(4).width(width);
        let card = opaque(container(content).padding(12).style(style::floating));
        let backdrop = container(card).padding(context.margin()).center(Fill);
        let is_aside = matches!(self, Self::Menu) && !context.is_narrow();
        let backdrop = if is_aside { backdrop.align_x(Right).align_y(Top) } else { backdrop };
        let shade =
            |_: &_, _| button::Style::default().with_background(Color::BLACK.scale_alpha(0.5));
        let shade = button(space()).width(Fill).height(Fill).style(shade).on_press(Action::Dismiss);
        opaque(stack![shade, backdrop])
    }
}
