//! A player keeps its own picture of the board, so in a huge crowd the seats of one level share one.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Level, Player, Style};
use crate::rules::Rules;

/// Beyond this many cells times players, one player each would take hundreds of megabytes.
const CROWDED: usize = 4_000_000;

pub(super) type SharedPlayer = Arc<Mutex<Box<dyn Player>>>;
/// A built-in level, with its style and any time of its own.
pub(super) type Kind = (Level, Style, Option<Duration>);

pub(super) struct Sharing {
    is_crowded: bool,
    made: Vec<(Kind, SharedPlayer)>,
}

impl Sharing {
    pub fn new(rules: Rules) -> Self {
        Self { is_crowded: rules.area() * rules.players() > CROWDED, made: Vec::new() }
    }

    /// The player for a seat: this one, or an earlier one of its kind.
    pub fn seat(&mut self, kind: Option<Kind>, player: Box<dyn Player>) -> SharedPlayer {
        let kind = kind.filter(|_| self.is_crowded);
        if let Some((_, earlier)) = self.made.iter().find(|(made, _)| Some(*made) == kind) {
            return Arc::clone(earlier);
        }
        let player = Arc::new(Mutex::new(player));
        self.made.extend(kind.map(|kind| (kind, Arc::clone(&player))));
        player
    }
}

#[test]
fn only_a_crowd_shares_and_only_within_a_level() {
    let shares = |side, other: Option<Level>| {
        let mut sharing = Sharing::new(Rules::new(side, side, 5).unwrap().with_players(5).unwrap());
        let mut seat = |level: Option<Level>| {
            sharing.seat(level.map(|level| (level, Style::Steady, None)), Level::Easy.player(0))
        };
        Arc::ptr_eq(&seat(Some(Level::Easy)), &seat(other))
    };
    assert!(shares(1000, Some(Level::Easy)) && !shares(100, Some(Level::Easy)));
    assert!(!shares(1000, Some(Level::Hard)) && !shares(1000, None));
}
