//! Keeps the second press of a double click off a button or a screen that the first has just put there.

use iced::Point;
use iced::advanced::Shell;
use iced::time::{Duration, Instant};

use crate::gui::drawing::{Canvas, Drawing, Input};

const INTERVAL: Duration = Duration::from_millis(500);
/// How far a finger may land from its first tap.
const REACH: f32 = 24.0;

/// An unseen layer over a screen, which is told the names of the things that come and go.
pub(super) struct DoubleClickGuard(pub Vec<String>);

impl<Message> Drawing<Message> for DoubleClickGuard {
    /// The last press that it let through, and the labels then.
    type State = Option<(Instant, Point, Vec<String>)>;

    fn draw(&self, _: &mut Self::State, _: Canvas) {}

    fn update(&mut self, last: &mut Self::State, input: Input, shell: &mut Shell<Message>) {
        let Some(at) = input.cursor.position().filter(|_| input.is_press()) else { return };
        let is_stray = |(time, place, labels): &(Instant, Point, Vec<String>)| {
            time.elapsed() < INTERVAL && place.distance(at) < REACH && *labels != self.0
        };
        match last.as_ref().is_some_and(is_stray) {
            true => shell.capture_event(),
            false => *last = Some((Instant::now(), at, self.0.clone())),
        }
    }
}
