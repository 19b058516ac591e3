//! Animation. It follows the clock and the game, and the next move cuts it short.

use iced::time::{Duration, Instant};
use std::f32::consts::PI;

use crate::{Cell, Game, Outcome};

/// In seconds.
const LANDING: f32 = 0.28;
const CELEBRATION: f32 = 1.5;
const FRAME: Duration = Duration::from_millis(16);

#[derive(Default)]
pub(super) struct Motion {
    /// The moves played when it last looked, and the last of them.
    seen: Option<(usize, Option<Cell>)>,
    start: Option<Instant>,
    /// The seconds since the last move, while anything is moving.
    elapsed: Option<f32>,
}

impl Motion {
    /// Returns when the next frame is due, if one is.
    pub fn tick(&mut self, game: &Game, is_wanted: bool, now: Instant) -> Option<Instant> {
        let latest = (game.ply(), game.history().last().copied());
        if let Some(earlier) = self.seen.replace(latest).filter(|&earlier| earlier != latest) {
            self.start = (latest.0 == earlier.0 + 1).then_some(now);
        }
        let is_won = matches!(game.outcome(), Some(Outcome::Won(_)));
        let length = LANDING + if is_won { CELEBRATION } else { 0.0 };
        let elapsed = self.start.map(|start| now.saturating_duration_since(start).as_secs_f32());
        self.elapsed = elapsed.filter(|&elapsed| is_wanted && elapsed < length);
        self.elapsed.map(|_| now + FRAME)
    }

    /// While the last piece is on its way, the share of the way that it has left to go.
    pub fn landing(&self) -> Option<f32> {
        const FALL: f32 = 0.72;
        let time = self.elapsed.map(|elapsed| elapsed / LANDING).filter(|&time| time < 1.0)?;
        let bounce = (time - FALL) / (1.0 - FALL);
        Some(if time < FALL { 1.0 - (time / FALL).powi(2) } else { 0.14 * bounce * (1.0 - bounce) })
    }

    /// The size of a winning piece, as two waves run along the line. `along` is from 0 to 1.
    pub fn swell(&self, along: f32) -> f32 {
        let time = self.elapsed.map_or(0.0, |elapsed| (elapsed - LANDING) / CELEBRATION);
        let wave = ((time * 2.0).fract() * 2.0 - along).clamp(0.0, 1.0);
        1.0 + 0.18 * (wave * PI).sin().max(0.0)
    }
}

#[test]
fn only_a_new_move_moves_and_not_for_long() {
    let (mut motion, start) = (Motion::default(), Instant::now());
    let game = |moves| Game::from_moves(Default::default(), moves).unwrap();
    assert_eq!(motion.tick(&game("12"), true, start), None, "a game just opened is still");
    assert!(motion.tick(&game("123"), true, start).is_some());
    assert_eq!(motion.landing(), Some(1.0));
    assert_eq!(motion.tick(&game("123"), true, start + Duration::from_secs(1)), None);
    assert_eq!(motion.tick(&game("1"), true, start), None, "and so is an undo");
    assert_eq!(motion.tick(&game("12"), false, start), None);
}
