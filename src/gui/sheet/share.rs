//! The ways to pass on the position, or the invitation to a room.

use iced::widget::{column, container, image, text};
use iced::{Element, Fill};
use qrcodegen::{QrCode, QrCodeEcc};

use crate::Game;
use crate::gui::action::Action::{self, CopyCode, CopyLink, Save, SavePicture};
use crate::gui::art::{Look, thumbnail};
use crate::gui::context::Context;
use crate::gui::friends::Room;
use crate::gui::parts::{GAP, faint, shortened};
use crate::gui::tool::{Tool, buttons};

const PICTURE: f32 = 200.0;
/// A scanner needs this many blank modules round a code.
const QUIET_ZONE: i32 = 4;

pub(in crate::gui) struct Share {
    /// With its side.
    picture: Option<(image::Handle, f32)>,
    link: String,
    /// What there is to know about an invitation, if it is one.
    pub advice: Option<String>,
}

impl Share {
    pub fn new(game: &Game, looks: &[Look], link: &str, density: f32) -> Self {
        let picture = Some((thumbnail(game, looks, PICTURE, density), PICTURE));
        Self { picture, link: shortened(link, 36), advice: None }
    }

    pub fn invitation(room: &Room, is_hosted: bool, density: f32) -> Self {
        let guests = match room.holds(|state| state.site) {
            true => "Friends scan this or open the link, and play in their browsers.",
            false => "Guests need the inarow program, and paste this link into it.",
        };
        let host = if is_hosted {
            " They must be on this network, and this window must stay open."
        } else {
            ""
        };
        let link = room.invitation.to_string();
        Self { picture: qr_code(&link, density), link, advice: Some(format!("{guests}{host}")) }
    }

    pub(super) fn words(&self) -> Option<String> {
        self.advice.as_ref().map(|advice| format!("Invite friends. {advice} {}", self.link))
    }

    pub(super) fn view(&self, context: Context) -> Element<'_, Action> {
        let line = |tools: Vec<_>| buttons(tools, context.target().max(40.0));
        let link = Tool::of(CopyLink, "Copy link").main_if(true);
        let picture =
            self.picture.as_ref().map(|(picture, side)| image(picture).width(*side).height(*side));
        let content = column![
            container(picture).center_x(Fill),
            faint(&self.link).wrapping(text::Wrapping::Glyph).width(Fill).center(),
        ];
        let content = match &self.advice {
            Some(advice) => content.push(text(advice).width(Fill).center()).push(line(vec![link])),
            None => {
                content.push(line(vec![link, Tool::of(CopyCode, "Copy code")])).push(line(vec![
                    Tool::of(SavePicture, "Save picture…"),
                    Tool::of(Save, "Save game…"),
                ]))
            }
        };
        content.spacing(GAP).padding([4, 8]).into()
    }
}

/// Black on white in either theme, with a whole number of pixels to a module.
fn qr_code(text: &str, density: f32) -> Option<(image::Handle, f32)> {
    let code = QrCode::encode_text(text, QrCodeEcc::Medium).ok()?;
    let modules = code.size() + 2 * QUIET_ZONE;
    let scale = ((PICTURE * density / modules as f32).round() as i32).max(1);
    let side = modules * scale;
    let pixel = |at: i32| match code
        .get_module(at % side / scale - QUIET_ZONE, at / side / scale - QUIET_ZONE)
    {
        true => [0, 0, 0, 255],
        false => [255; 4],
    };
    let pixels = Vec::from_iter((0..side * side).flat_map(pixel));
    Some((image::Handle::from_rgba(side as u32, side as u32, pixels), side as f32 / density))
}
