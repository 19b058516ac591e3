//! When the computers move.

use iced::Task;
use iced::time::{Duration, Instant};

use crate::gui::platform::{IS_PAGE, after, in_background};
use crate::gui::session::Session;
use crate::gui::work::{Found, Job, Report, Work};
use crate::{PlayerError, Reply, Thought, Turn};

/// An instant reply can't be followed, so each is held back for a moment.
const LONGEST_PAUSE: Duration = Duration::from_millis(350);
/// The pauses of one round add up to no more than this.
const PAUSES_PER_ROUND: Duration = Duration::from_millis(700);
const SPEEDS: [u32; 4] = [1, 4, 16, 64];

#[derive(Default)]
pub(super) struct Pace {
    pub state: State,
    gear: usize,
    thinking: Job,
}

#[derive(Clone, Default, PartialEq)]
pub(super) enum State {
    #[default]
    Running,
    Paused,
    /// One move is on its way despite the pause.
    Stepping,
    /// The computer had no legal move to offer, for this reason.
    Failed(String),
}

impl Pace {
    /// A game between computers keeps the speed of the last.
    pub fn restart(&mut self, has_people: bool) {
        (self.state, self.gear) = (State::Running, if has_people { 0 } else { self.gear });
    }

    pub fn speed(&self) -> u32 {
        SPEEDS[self.gear]
    }

    pub fn change_speed(&mut self) {
        self.gear = (self.gear + 1) % SPEEDS.len();
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Running | State::Stepping)
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.state, State::Failed(_))
    }

    /// Ends any thinking, and starts afresh if it is a computer's turn. More speed leaves less time for it.
    pub fn think(&mut self, session: &mut Session, is_free: bool) -> Task<Reply> {
        session.interrupt();
        self.thinking.stop();
        let (Turn::Computer(mut thought), true) =
            (session.table().turn(), is_free && self.is_running())
        else {
            return Task::none();
        };
        let rules = session.game().rules();
        let replies = ((rules.players() - 1) * rules.stones()) as u32;
        let pause = LONGEST_PAUSE.min(PAUSES_PER_ROUND / replies) / self.speed();
        let pause = if self.state == State::Stepping { Duration::ZERO } else { pause };
        // The pause is on the computer's clock too.
        let left = session.table().time_left(thought.player()).filter(|left| !left.is_zero());
        let (pause, start) = (left.map_or(pause, |left| pause.min(left / 100)), Instant::now());
        if self.speed() > 1 {
            let time = thought.limits().time_for(thought.game());
            thought = thought.within(time / self.speed());
        }
        self.start(thought).then(move |reply| after(pause.saturating_sub(start.elapsed()), reply))
    }

    /// A browser's workers share no memory with the page, so they have engines of their own.
    fn start(&mut self, thought: Thought) -> Task<Reply> {
        let Some(computer) = thought.computer().filter(|_| IS_PAGE).cloned() else {
            return in_background(|| thought.think());
        };
        let (game, time) = (thought.game().clone(), thought.limits().time_for(thought.game()));
        let work = match thought.chooser() {
            Some(level) => Work::Side(level, game, time),
            None => Work::Move(computer, game, time),
        };
        self.thinking.start(work).collect().map(move |reports| {
            match reports.into_iter().find_map(Report::fresh) {
                Some(Found::Move(choice)) => thought.reply(choice),
                Some(Found::Side(choice)) => thought.reply_side(choice),
                _ => thought.reply(Err(PlayerError::Failed("its worker stopped".to_owned()))),
            }
        })
    }
}
