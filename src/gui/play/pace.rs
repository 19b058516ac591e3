//! When the computers move.

use iced::Task;
use iced::time::{Duration, Instant};

use super::Session;
use crate::gui::background::Job;
use crate::gui::platform::after;
use crate::gui::work::Thinking;
use crate::players::{Reply, Turn};

/// An instant reply can't be followed, so each is held back for a moment.
const LONGEST_PAUSE: Duration = Duration::from_millis(350);
/// The pauses of one round add up to no more than this.
const PAUSES_PER_ROUND: Duration = Duration::from_millis(700);
const THINKING_TIME: Duration = Duration::from_secs(1);
const SPEEDS: [u32; 4] = [1, 4, 16, 64];

#[derive(Default)]
pub(super) struct Pace {
    pub is_paused: bool,
    /// One move is on its way despite the pause.
    pub is_stepping: bool,
    gear: usize,
    thinking: Job<Thinking>,
}

impl Pace {
    pub fn speed(&self) -> u32 {
        SPEEDS[self.gear]
    }

    pub fn change_speed(&mut self) {
        self.gear = (self.gear + 1) % SPEEDS.len();
    }

    pub fn is_running(&self) -> bool {
        !self.is_paused || self.is_stepping
    }

    /// Starts the thinking, if it is a computer's turn. More speed leaves less time for it.
    pub fn think(&mut self, session: &Session) -> Task<Reply> {
        let is_free = self.is_running() && !session.is_by_hand();
        let (Turn::Computer(thought), true) = (session.table().turn(), is_free) else {
            self.thinking.stop();
            return Task::none();
        };
        let rules = session.game().rules();
        let replies = ((rules.players() - 1) * rules.stones()) as u32;
        let pause = LONGEST_PAUSE.min(PAUSES_PER_ROUND / replies) / self.speed();
        let pause = if self.is_stepping { Duration::ZERO } else { pause };
        // The pause is on the computer's clock too.
        let left = session.table().time_left(thought.player());
        let pause = left.map_or(pause, |left| pause.min(left / 100));
        let (time, reply) = thought.within(THINKING_TIME / self.speed()).hand_over();
        let (config, game) = (session.config().clone(), session.game().clone());
        let (work, start) = (Thinking { config, seed: session.seed(), game, time }, Instant::now());
        self.thinking.start(work).then(move |found| match found.fresh() {
            Some(mv) => after(pause.saturating_sub(start.elapsed()), reply(mv)),
            None => Task::none(),
        })
    }
}
