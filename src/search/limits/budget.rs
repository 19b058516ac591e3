use std::time::Duration;

use super::Limits;
use crate::platform::Instant;
use crate::rules::Game;

/// On a clock, no new pass starts after this fraction of the time. Set by hand.
const LAST_START: f32 = 0.7;

/// What one search has spent of its limits.
#[derive(Clone)]
pub(crate) struct Budget<'a> {
    pub limits: &'a Limits,
    pub nodes: u64,
    pub node_limit: Option<u64>,
    start: Instant,
    pub time: Duration,
    /// What the time becomes if the move is in trouble.
    overtime: Duration,
}

impl<'a> Budget<'a> {
    pub fn start(limits: &'a Limits, game: &Game) -> Self {
        let is_bounded = limits.nodes.is_some() || limits.depth.is_some() || limits.clock.is_some();
        let most =
            limits.time.unwrap_or(if is_bounded { Duration::MAX } else { Limits::DEFAULT_TIME });
        let times = limits.clock.map_or([most; 2], |clock| clock.allotments(game));
        let [time, overtime] = times.map(|time| time.min(most));
        Self { limits, nodes: 0, node_limit: limits.nodes, start: Instant::now(), time, overtime }
    }

    pub fn extend(&mut self) {
        self.time = self.overtime;
    }

    /// Whether to deepen a search that began at some time. Time saved on a clock is of use later.
    pub fn has_time_for_more(&self, began: Duration) -> bool {
        self.time == self.overtime
            || self.elapsed() - began < self.time.saturating_sub(began).mul_f32(LAST_START)
    }

    /// An equal part of the nodes that are left, with the same deadline.
    pub fn part(&self, parts: usize) -> Self {
        let node_limit =
            self.node_limit.map(|limit| limit.saturating_sub(self.nodes) / parts as u64);
        Self { nodes: 0, node_limit, ..*self }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn is_spent(&self) -> bool {
        self.has_spent(1.0)
    }

    /// Whether this fraction of the time or of the nodes is gone.
    pub fn has_spent(&self, fraction: f64) -> bool {
        self.limits.is_stopped()
            || self.node_limit.is_some_and(|limit| self.nodes as f64 >= limit as f64 * fraction)
            || self.elapsed().as_secs_f64() >= self.time.as_secs_f64() * fraction
    }

    /// Whether the search ends by itself, and doesn't wait for a depth or the stop flag.
    pub fn is_finite(&self) -> bool {
        self.limits.nodes.is_some() || self.time < Duration::MAX
    }
}
