//! Scrolls a list by a drag that starts anywhere in it, and lets it glide on.

use std::collections::VecDeque;

use iced::advanced::widget::operation::scrollable::{AbsoluteOffset, Scrollable};
use iced::advanced::widget::{Id, Operation};
use iced::mouse::Cursor;
use iced::time::{Duration, Instant};
use iced::touch::{Event as Touch, Finger};
use iced::{Event, Point, Rectangle, Vector, window};

use super::{Content, Filter};

/// A drag's speed is taken over this long, and a finger that has rested longer flings nothing.
const RECENT: Duration = Duration::from_millis(150);
const ONE_FRAME: Duration = Duration::from_millis(16);
/// The seconds in which a glide's speed falls to 1/e.
const DECAY: f32 = 0.325;
/// In pixels a second.
const SLOWEST: f32 = 40.0;

/// For a scrollable behind [`Taps`](super::Taps), where a finger that moves is dragging.
#[derive(Default)]
pub(in crate::gui) enum Swipe {
    #[default]
    Idle,
    Held(Finger, Point),
    /// With the finger's latest places.
    Dragged(Finger, VecDeque<(Instant, Point)>),
    /// With the speed, and the time of the last frame.
    Gliding(Vector, Instant),
}

impl Filter for Swipe {
    fn update<Message>(&mut self, event: &Event, cursor: Cursor, content: &mut Content<Message>) {
        match (event, &mut *self) {
            (
                &Event::Touch(Touch::FingerPressed { id, position }),
                Self::Idle | Self::Gliding(..),
            ) if cursor.is_over(content.layout.bounds()) => {
                // A touch that stops a glide presses nothing.
                if let Self::Gliding(..) = std::mem::replace(self, Self::Held(id, position)) {
                    return content.shell.capture_event();
                }
            }
            (&Event::Touch(Touch::FingerMoved { id, position }), &mut Self::Held(own, start))
                if id == own =>
            {
                // A drag across the list's direction is left to what lies in it.
                let (by, room) = (start - position, scroll(content, Vector::ZERO).room);
                *self = Self::Idle;
                if (if by.x.abs() > by.y.abs() { room.x } else { room.y }) > 0.0 {
                    content.send(
                        &Event::Touch(Touch::FingerLost { id, position }),
                        Cursor::Unavailable,
                    );
                    *self = Self::Dragged(id, [(Instant::now(), start)].into());
                    return self.update(event, cursor, content);
                }
            }
            (&Event::Touch(Touch::FingerMoved { id, position }), Self::Dragged(own, trail))
                if id == *own =>
            {
                trail.back().inspect(|last| _ = scroll(content, last.1 - position));
                trail.push_back((Instant::now(), position));
                while trail.len() > 2 && trail[0].0.elapsed() > RECENT {
                    trail.pop_front();
                }
                content.shell.request_redraw();
                return content.shell.capture_event();
            }
            (&Event::Touch(Touch::FingerLost { id, .. }), Self::Dragged(own, trail))
                if id == *own =>
            {
                let ((began, from), (ended, to)) = (trail[0], trail[trail.len() - 1]);
                let speed = (from - to) / (ended - began).max(ONE_FRAME).as_secs_f32();
                let is_flung = ended.elapsed() < RECENT;
                *self = if is_flung { Self::Gliding(speed, Instant::now()) } else { Self::Idle };
            }
            (Event::Touch(Touch::FingerLost { .. }), Self::Held(..)) => *self = Self::Idle,
            (&Event::Window(window::Event::RedrawRequested(now)), Self::Gliding(speed, last))
                if now > *last =>
            {
                let slower = *speed * (-(now - *last).as_secs_f32() / DECAY).exp();
                let has_moved = scroll(content, (*speed - slower) * DECAY).has_moved;
                let goes_on = has_moved && slower.x.hypot(slower.y) > SLOWEST;
                *self = if goes_on { Self::Gliding(slower, now) } else { Self::Idle };
            }
            _ => {}
        }
        if let Self::Gliding(..) = self {
            content.shell.request_redraw();
        }
        content.send(event, cursor);
    }
}

fn scroll<Message>(content: &mut Content<Message>, by: Vector) -> Scroll {
    let mut scroll = Scroll { by, room: Vector::ZERO, has_moved: false };
    content.operate(&mut scroll);
    scroll
}

/// Scrolls the outermost scrollable.
struct Scroll {
    by: Vector,
    /// How much of its content is out of view.
    room: Vector,
    has_moved: bool,
}

impl Operation for Scroll {
    fn traverse(&mut self, _: &mut dyn FnMut(&mut dyn Operation)) {}

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        bounds: Rectangle,
        content: Rectangle,
        offset: Vector,
        state: &mut dyn Scrollable,
    ) {
        self.room = Vector::new(content.width - bounds.width, content.height - bounds.height);
        let can_move = |at: f32, by: f32, room: f32| {
            if by < 0.0 { at > 0.0 } else { by > 0.0 && at + 1.0 < room }
        };
        self.has_moved = can_move(offset.x, self.by.x, self.room.x)
            || can_move(offset.y, self.by.y, self.room.y);
        state.scroll_by(AbsoluteOffset { x: self.by.x, y: self.by.y }, bounds, content);
    }
}
