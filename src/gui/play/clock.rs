//! When the clocks run, and how they read.

use std::time::Duration;

use iced::time::Instant;

use super::Play;

impl Play {
    /// Nobody loses time while the game is paused, or another screen covers it.
    pub fn hold_clock(&mut self, is_covered: bool) {
        if !is_covered && !self.pace.is_paused {
            if std::mem::take(&mut self.is_clock_held) {
                self.session.run_clock(true);
            }
        } else if self.session.table().is_clock_running() {
            self.session.run_clock(false);
            self.is_clock_held = true;
        }
    }

    /// When the mover's clock next reads differently, or the game is found to be lost on time.
    pub fn next_tick(&self) -> Option<Instant> {
        let table = self.session.table();
        let left =
            table.time_left(table.game().turn()).filter(|_| self.session.outcome().is_none())?;
        let wait = Duration::from_millis(u64::from(left.subsec_millis()) + 1);
        (table.is_clock_running() || left.is_zero()).then(|| Instant::now() + wait)
    }
}

/// A second counts until all of it has gone, so that 0:00 is a loss.
pub(super) fn reading(left: Duration) -> String {
    match left.as_millis().div_ceil(1000) {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}
