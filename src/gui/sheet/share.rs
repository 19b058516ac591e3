//! The ways to pass the position on.

use iced::widget::{column, container, image};
use iced::{Element, Fill};

use crate::Game;
use crate::gui::action::Action::{self, CopyCode, CopyLink, Save, SavePicture};
use crate::gui::art::{Look, thumbnail};
use crate::gui::context::Context;
use crate::gui::parts::{GAP, faint, one_line, shortened};
use crate::gui::platform;
use crate::gui::tool::{Tool, buttons};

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
        let (link, code) = (Tool::of(CopyLink, "Copy link"), Tool::of(CopyCode, "Copy code"));
        let content = column![
            container(image(&self.picture).width(PICTURE).height(PICTURE)).center_x(Fill),
            container(one_line(faint(&self.link))).center_x(Fill).clip(true),
            line([link.main_if(true), code]),
            line([Tool::of(SavePicture, "Save picture…"), Tool::of(Save, "Save game…")]),
        ];
        content.spacing(GAP).padding([4, 8]).into()
    }
}
