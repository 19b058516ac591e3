//! A position before its first move.

use super::{Position, Tally, worth};
use crate::rules::{DIRECTIONS, Game, Square};

impl Position {
    pub fn at_start_of(game: &Game) -> Self {
        let rules = game.rules();
        let mut census = vec![0; rules.players() * (rules.connect() + 1)];
        census[0] = rules.window_count() as i32;
        let close_pieces = match rules.longest_turn() {
            stones @ 2.. if !rules.is_misere() => rules.connect().saturating_sub(stones).max(1),
            _ => usize::MAX,
        };
        let mut position = Self {
            game: game.restarted(),
            key: 0,
            tallies: vec![0; rules.area() * DIRECTIONS.len()],
            gaps: vec![0; rules.area()],
            winning_cells: Vec::new(),
            threats: Vec::new(),
            close_windows: Vec::new(),
            close_pieces,
            defences: Vec::new(),
            census,
            potentials: vec![0; rules.players()],
            worth: worth::by_pieces(rules.connect()),
            stale: Vec::new(),
        };
        position.defences.extend(position.plans_turns().then(Default::default));
        position.count_start(game);
        position
    }

    /// The start's pieces are all on the board at once, so each window is booked only when whole.
    fn count_start(&mut self, game: &Game) {
        let (rules, mut touched) = (game.rules(), Vec::new());
        for &(cell, square) in game.starting_squares() {
            rules.for_each_window(cell, |window| {
                let tally = Tally(self.tallies[window.id]);
                touched.extend(tally.is_empty().then_some(window));
                self.tallies[window.id] = match square {
                    Square::Piece(player) => tally.with(player).0,
                    _ => Tally::BLOCKED.0,
                };
            });
        }
        self.census[0] -= touched.len() as i32;
        for window in touched {
            let tally = Tally(self.tallies[window.id]);
            if rules.is_exact() && self.is_flanked(window, tally.owner()) {
                self.tallies[window.id] = tally.spoiled().0;
            } else if !tally.is_spoiled() {
                self.count_window(window, tally, 1);
                self.count_gap(window, tally, None, 1);
            }
        }
        self.list_winning_cells();
    }
}
