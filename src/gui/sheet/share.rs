//! The ways to pass the position on.

use iced::widget::{column, container, image};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::art::{Look, thumbnail};
use crate::gui::context::Context;
use crate::gui::parts::{GAP, faint, shortened};
use crate::gui::platform;
use crate::gui::tool::{Tool, buttons};
use crate::rules::Game;

const PICTURE: f32 = 200.0;

pub(in crate::gui) struct Share {
    picture: image::Handle,
    link: String,
}

pub(in crate::gui) fn link(game: &Game) -> String {
    format!("{}#{}", platform::site(), game.share_code())
}

impl Share {
    pub fn new(game: &Game, looks: &[Look], density: f32) -> Self {
        Self { picture: thumbnail(game, looks, PICTURE, density), link: shortened(&link(game), 44) }
    }

    pub(super) fn view(&self, context: Context) -> Element<'_, Action> {
        let line = |tools| buttons(tools, context.target().max(40.0));
        column![
            container(image(&self.picture).width(PICTURE).height(PICTURE)).center_x(Fill),
            container(faint(&self.link).wrapping(iced::widget::text::Wrapping::None))
                .center_x(Fill)
                .clip(true),
            line([
                Tool::of(Action::CopyLink, "Copy link").main_if(true),
                Tool::of(Action::CopyCode, "Copy code")
            ]),
            line([
                Tool::of(Action::SavePicture, "Save picture…"),
                Tool::of(Action::Save, "Save game…")
            ]),
        ]
        .spacing(GAP)
        .padding([4, 8])
        .into()
    }
}
