//! Game clocks.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::rules::excerpt;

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

pub(super) fn whole_millis(time: Duration) -> Duration {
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

impl Serialize for TimeControl {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [minutes, seconds] = [(self.initial, 60_000.0), (self.increment, 1000.0)]
            .map(|(time, unit)| time.as_millis() as f64 / unit);
        f.pad(&format!("{minutes}+{seconds}"))
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clock {
    pub left: Duration,
    /// Increments of turns that were taken back while the clock had too little time to repay them.
    /// The next turns earn none, so taking back neither makes time nor loses the game.
    pub owed: u32,
}

impl Clock {
    pub(super) fn earn(&mut self, increment: Duration) {
        match self.owed.checked_sub(1) {
            Some(owed) => self.owed = owed,
            None => self.left = self.left.saturating_add(increment),
        }
    }

    pub(super) fn repay(&mut self, increment: Duration) {
        match self.left.checked_sub(increment).filter(|&left| !whole_millis(left).is_zero()) {
            Some(left) => self.left = left,
            None => self.owed = self.owed.saturating_add(1),
        }
    }
}
