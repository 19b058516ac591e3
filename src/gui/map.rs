//! The card with a large board's map and its zoom buttons.

use iced::widget::{column, row};
use iced::{Center, Element};

use super::action::Action;
use super::board::{Gesture, Minimap, Scene};
use super::context::Context;
use super::parts::card;
use super::stage::Stage;
use super::tool::{Tool, buttons};

const LOWEST: f32 = 110.0;
const ROOMIER: f32 = 44.0;

/// It has the buttons alone where there is no room, or where the board has a strip for its map.
pub(super) struct Map {
    height: f32,
    has_picture: bool,
}

impl Map {
    pub fn claim<'a, Message: From<Action> + Clone + 'a>(
        stage: &mut Stage<'a, Message>,
        context: Context,
    ) -> Option<Self> {
        let is_strip = Minimap::is_strip(stage.scene().subject.rules());
        // In a small window the strip has a button of its own.
        if !stage.scene().camera.needs_map() || (context.is_small() && is_strip) {
            return None;
        }
        let has_picture = !context.is_small() && !is_strip && stage.fits(LOWEST);
        let height = if has_picture { LOWEST } else { context.target() };
        (has_picture || stage.fits(height)).then_some(Self { height, has_picture })
    }

    pub fn grow<'a, Message: From<Action> + Clone + 'a>(&mut self, stage: &mut Stage<'a, Message>) {
        self.height += if self.has_picture && stage.grows(ROOMIER) { ROOMIER } else { 0.0 };
    }

    pub fn view<'a, Message: From<Action> + Clone + 'a>(
        self,
        scene: Scene<'a>,
        on_gesture: fn(Gesture) -> Message,
    ) -> Element<'a, Message> {
        let fit = if scene.camera.is_zoomed() { "Whole" } else { "Close up" };
        let tools = [(Action::ZoomIn, "Larger"), (Action::ZoomOut, "Smaller"), (Action::Fit, fit)];
        let tools = tools.map(|(action, label)| Tool::of(action, label));
        if !self.has_picture {
            return buttons(tools.map(Tool::raised), self.height);
        }
        let tools =
            column(tools.map(|tool| tool.button(100, (self.height - 20.0) / 3.0))).spacing(4);
        let picture = Minimap(scene).view(on_gesture);
        card(row![picture, tools].spacing(6).align_y(Center)).height(self.height).into()
    }
}
