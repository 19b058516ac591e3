//! What `INFO` has said.

use std::time::Duration;

use inarow::{Limits, Rules};

/// The protocol's `time_left` for a match with no limit.
const ENDLESS: u64 = i32::MAX as u64;
/// What the program needs besides its tables.
const OVERHEAD: usize = 12 << 20;

#[derive(Default)]
pub struct Settings {
    timeout_turn: Option<u64>,
    timeout_match: Option<u64>,
    time_left: Option<u64>,
    /// Whether that is left over from a move, and not the manager's word since.
    is_clock_used: bool,
    max_memory: u64,
    threads: u64,
    /// For these two, 0 is no limit.
    max_node: u64,
    max_depth: u64,
    rule: u64,
}

impl Settings {
    /// Unknown keys, and values that are no numbers, are passed over. A negative one is 0.
    pub fn set(&mut self, key: &str, value: &str) {
        let Ok(number) = value.parse::<i128>().map(|n| n.clamp(0, u64::MAX.into()) as u64) else {
            return;
        };
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.timeout_turn = Some(number),
            "timeout_match" => self.timeout_match = Some(number),
            "time_left" => (self.time_left, self.is_clock_used) = (Some(number), false),
            "max_memory" => self.max_memory = number,
            "thread_num" => self.threads = number,
            "max_node" => self.max_node = number,
            "max_depth" => self.max_depth = number,
            "rule" => self.rule = number,
            _ => {}
        }
    }

    /// The other values of `rule` are for games that are not played.
    pub fn rules(&self, freestyle: Rules) -> Result<Rules, String> {
        match self.rule {
            0 => Ok(freestyle),
            1 => Ok(freestyle.with_exact(true)),
            4 => freestyle.with_renju(true).map_err(|error| error.to_string()),
            rule => Err(format!(
                "rule {rule} is not played, only rule 0 (freestyle), rule 1 (exactly five) and rule 4 (Renju)"
            )),
        }
    }

    pub fn start_game(&mut self) {
        self.time_left.take_if(|_| self.is_clock_used);
    }

    /// Keeps the clock, for a manager that doesn't say what is left before each move.
    pub fn spend(&mut self, time: Duration) {
        self.is_clock_used = true;
        self.time_left = self.clock().map(|left| left.saturating_sub(time.as_millis() as u64 + 1));
    }

    fn clock(&self) -> Option<u64> {
        let left = self.time_left.or(self.timeout_match);
        left.filter(|&left| self.timeout_match != Some(0) && left < ENDLESS)
    }

    /// For a move that has already taken some time.
    pub fn limits(&self, spent: Duration) -> Limits {
        let mut limits = Limits::new().with_threads(self.threads.try_into().unwrap_or(usize::MAX));
        if let Some(turn) = self.timeout_turn {
            // The reply has to arrive in time, also on a busy machine.
            let margin = (turn / 20 + 10).min(turn / 2);
            limits = limits.with_time(Duration::from_millis(turn - margin).saturating_sub(spent));
        }
        if let Some(left) = self.clock() {
            limits = limits.with_clock(Duration::from_millis(left), Duration::ZERO);
        }
        if self.max_node > 0 {
            limits = limits.with_nodes(self.max_node);
        }
        if self.max_depth > 0 {
            limits = limits.with_depth(self.max_depth.try_into().unwrap_or(usize::MAX));
        }
        let cap =
            usize::try_from(self.max_memory).ok().filter(|&cap| cap > 0).unwrap_or(usize::MAX);
        let memory = limits.memory().min(cap.saturating_sub(OVERHEAD));
        limits.with_memory(memory)
    }
}
