use std::time::Duration;

use super::Limits;
use crate::platform::Instant;
use crate::rules::Game;

// These are set by hand.
/// On a clock, no new iteration starts after this fraction of the time.
const LAST_START: f32 = 0.7;
/// Catching up with a game may take one part in this many of the time.
const SET_UP_PARTS: u32 = 3;
const BYTES_PER_MILLISECOND: u128 = 128 << 10;
const BYTES_PER_NODE: u64 = 256;
const SMALLEST_TABLE: u64 = 128 << 10;

/// What one search has spent of its limits.
#[derive(Clone)]
pub(crate) struct Budget<'a> {
    pub limits: &'a Limits,
    pub nodes: u64,
    /// Alpha-beta's last whole iteration at the root.
    pub depth: Option<usize>,
    pub node_limit: Option<u64>,
    start: Instant,
    pub time: Duration,
    /// What the time becomes if the best move's score falls.
    overtime: Duration,
}

impl<'a> Budget<'a> {
    pub fn start(limits: &'a Limits, game: &Game) -> Self {
        let is_bounded = limits.nodes.is_some() || limits.depth.is_some() || limits.clock.is_some();
        let most =
            limits.time.unwrap_or(if is_bounded { Duration::MAX } else { Limits::DEFAULT_TIME });
        let times = limits.clock.map_or([most; 2], |clock| clock.allotments(game));
        let [time, overtime] = times.map(|time| time.min(most));
        Self {
            limits,
            nodes: 0,
            depth: None,
            node_limit: limits.nodes,
            start: Instant::now(),
            time,
            overtime,
        }
    }

    pub fn extend(&mut self) {
        self.time = self.overtime;
    }

    /// Whether to deepen a search that began at some time. Time saved on a clock is of use later.
    pub fn has_time_for_more(&self, began: Duration) -> bool {
        self.time == self.overtime
            || self.elapsed() - began < self.time.saturating_sub(began).mul_f32(LAST_START)
    }

    /// Allows at most this many more nodes.
    pub fn ration(&mut self, nodes: u64) {
        let limit = self.nodes.saturating_add(nodes);
        self.node_limit = Some(self.node_limit.map_or(limit, |own| own.min(limit)));
    }

    /// Whether catching up with a long game may go on.
    pub fn has_time_to_set_up(&self) -> bool {
        self.elapsed() < self.time / SET_UP_PARTS
    }

    /// The bytes of table that a search has time to fill. Touching more for the first time could
    /// take longer than a short search has.
    pub fn table_bytes(&self) -> usize {
        let by_time = (self.time.as_millis() + 1).next_power_of_two() * BYTES_PER_MILLISECOND;
        let by_nodes =
            self.node_limit.map_or(u64::MAX, |nodes| nodes.saturating_mul(BYTES_PER_NODE));
        by_time.min(by_nodes.max(SMALLEST_TABLE).into()).try_into().unwrap_or(usize::MAX)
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
