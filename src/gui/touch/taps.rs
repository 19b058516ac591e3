//! Tells a tap from a drag, for every widget in the window.

use iced::mouse::{self, Cursor};
use iced::touch::{Event as Touch, Finger};
use iced::{Event, Point};

use super::{Content, Filter};

/// A finger that strays no further than this is still tapping.
const SLOP: f32 = 12.0;

/// Behind it a tap stays where it began. A drag or a pinch ends with the finger lost and not
/// lifted, and so presses nothing.
#[derive(Default)]
pub(in crate::gui) struct Taps {
    /// Those that are down, and where each landed.
    fingers: Vec<(Finger, Point)>,
    is_dragging: bool,
    /// Whether a finger was used last, and not the mouse.
    is_touch: bool,
}

impl Filter for Taps {
    fn update<Message>(&mut self, event: &Event, cursor: Cursor, content: &mut Content<Message>) {
        let Event::Touch(touch) = *event else {
            self.is_touch &= !matches!(event, Event::Mouse(mouse::Event::CursorMoved { .. }));
            // A finger that is gone hovers over nothing.
            let is_gone = self.is_touch && (self.fingers.is_empty() || self.is_dragging);
            return content.send(event, if is_gone { Cursor::Unavailable } else { cursor });
        };
        self.is_touch = true;
        let start = |id| self.fingers.iter().find(|it| it.0 == id).map(|it| it.1);
        let has_strayed = |id, to| start(id).is_none_or(|from: Point| from.distance(to) > SLOP);
        match touch {
            Touch::FingerPressed { id, position } => {
                self.fingers.retain(|it| it.0 != id);
                self.is_dragging = !self.fingers.is_empty();
                self.fingers.push((id, position));
                content.send(event, Cursor::Available(position));
            }
            Touch::FingerMoved { id, position }
                if self.is_dragging || has_strayed(id, position) =>
            {
                self.is_dragging = true;
                content.send(event, Cursor::Available(position));
            }
            Touch::FingerMoved { .. } => {}
            Touch::FingerLifted { id, position } | Touch::FingerLost { id, position } => {
                let is_lifted = matches!(touch, Touch::FingerLifted { .. });
                let is_tap = is_lifted && !self.is_dragging && !has_strayed(id, position);
                if let Some(position) = start(id).filter(|_| is_tap) {
                    let lifted = Event::Touch(Touch::FingerLifted { id, position });
                    content.send(&lifted, Cursor::Available(position));
                }
                // Also after a tap, since the widget that takes a lift hides it from the others.
                content
                    .send(&Event::Touch(Touch::FingerLost { id, position }), Cursor::Unavailable);
                self.fingers.retain(|it| it.0 != id);
                content.shell.request_redraw();
            }
        }
    }

    fn allows_overlay(&self) -> bool {
        !self.is_touch
    }
}
