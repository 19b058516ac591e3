//! On a board too large to see whole, each person at the window keeps their own view of it.

use std::collections::HashMap;

use crate::gui::aim::Aim;
use crate::gui::board::Camera;
use crate::{Cell, PlayerId};

#[derive(Default)]
pub(super) struct Viewpoints {
    /// Whose view is on show.
    holder: Option<PlayerId>,
    /// The others' views and aims, as they left them.
    left: HashMap<PlayerId, (Camera, Cell)>,
}

impl Viewpoints {
    /// A person's first turn begins where the one before them was looking.
    pub fn hand_to(&mut self, person: PlayerId, aim: &mut Aim) {
        let Some(last) = self.holder.replace(person).filter(|&last| last != person) else { return };
        self.left.insert(last, (aim.camera, aim.cell()));
        let is_partial = |it: &(Camera, Cell)| it.0.needs_map() || aim.camera.needs_map();
        if let Some((camera, cell)) = self.left.remove(&person).filter(is_partial) {
            aim.camera.look_as(camera);
            aim.point_at(cell);
        }
    }
}
