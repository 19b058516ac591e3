//! Game clocks.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::platform::Instant;
use crate::rules::{PlayerId, excerpt};

/// The time that each player starts with, and what each of their turns adds.
///
/// It is written as in chess: `5+3` is five minutes, and three seconds a turn.
///
/// ```
/// let control: inarow::TimeControl = "0.5+2".parse()?;
/// assert_eq!((control.initial().as_secs(), control.increment().as_secs()), (30, 2));
/// # Ok::<(), inarow::UnknownTimeControl>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    initial: Duration,
    increment: Duration,
}

/// Text that is no [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "\"{0}\" is not minutes and seconds added each turn, such as \"5+3\"; a clock has more than no time, and up to a week"
)]
pub struct UnknownTimeControl(String);

impl TimeControl {
    const LONGEST: Duration = Duration::from_secs(7 * 24 * 60 * 60);

    /// Both are cut to whole milliseconds and to a week, and the first is at least a millisecond.
    pub fn new(initial: Duration, increment: Duration) -> Self {
        let cut = |time: Duration| whole_millis(time.min(Self::LONGEST));
        Self { initial: cut(initial).max(Duration::from_millis(1)), increment: cut(increment) }
    }

    /// What each clock shows at the start.
    pub fn initial(self) -> Duration {
        self.initial
    }

    /// What a player gains at the end of each turn.
    pub fn increment(self) -> Duration {
        self.increment
    }
}

fn whole_millis(time: Duration) -> Duration {
    Duration::new(time.as_secs(), time.subsec_millis() * 1_000_000)
}

impl FromStr for TimeControl {
    type Err = UnknownTimeControl;

    fn from_str(text: &str) -> Result<Self, UnknownTimeControl> {
        let read = |number: &str, unit: f64| {
            let millis = (number.trim().parse::<f64>().ok()? * unit).round();
            let is_allowed = (0.0..=Self::LONGEST.as_millis() as f64).contains(&millis);
            is_allowed.then(|| Duration::from_millis(millis as u64))
        };
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let times = read(minutes, 60_000.0).filter(|it| !it.is_zero()).zip(read(seconds, 1000.0));
        let control = times.map(|(initial, increment)| Self { initial, increment });
        control.ok_or_else(|| UnknownTimeControl(excerpt(text)))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [minutes, seconds] = [(self.initial, 60_000.0), (self.increment, 1000.0)]
            .map(|(time, unit)| time.as_millis() as f64 / unit);
        f.pad(&format!("{minutes}+{seconds}"))
    }
}

/// Every player's clock. At most one runs.
pub(super) struct Clocks {
    pub control: TimeControl,
    /// The running one's is as of its start.
    left: Vec<Duration>,
    running: Option<(PlayerId, Instant)>,
}

impl Clocks {
    pub fn new(control: TimeControl, players: usize) -> Self {
        Self { control, left: vec![control.initial; players], running: None }
    }

    /// In whole milliseconds, which is what a saved game holds.
    pub fn left(&self, player: PlayerId) -> Option<Duration> {
        let used = self.running.filter(|it| it.0 == player).map(|(_, since)| since.elapsed());
        Some(whole_millis(self.left.get(player.index())?.saturating_sub(used.unwrap_or_default())))
    }

    pub fn set(&mut self, player: PlayerId, time: Duration) {
        self.run(self.running());
        self.left.get_mut(player.index()).into_iter().for_each(|left| *left = time);
    }

    pub fn add_increment(&mut self, player: PlayerId) {
        let left = self.left(player).unwrap_or_default();
        self.set(player, left.saturating_add(self.control.increment));
    }

    pub fn running(&self) -> Option<PlayerId> {
        self.running.map(|(player, _)| player)
    }

    /// Stops the running clock, and starts this player's.
    pub fn run(&mut self, player: Option<PlayerId>) {
        let now = Instant::now();
        if let Some((last, since)) = std::mem::replace(&mut self.running, player.zip(Some(now))) {
            let left = &mut self.left[last.index()];
            *left = left.saturating_sub(now - since);
        }
    }
}
