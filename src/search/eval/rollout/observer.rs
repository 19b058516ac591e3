//! Follows a game from search to search, and learns the players' behaviour on the way.

use super::candidate_scores::{CandidateScores, SCALES};
use super::opponent_model::{Expectation, OpponentModel};
use super::policy::Policy;
use crate::rules::{Cell, Origin, Replay};
use crate::search::position::Position;

/// The moves that one call learns from, times the columns that each costs. Older moves are
/// skipped, so that catching up with a long game takes a millisecond or so.
const WORK: usize = 4000;
/// A move costs at least this many columns, and this many more for each piece of a run. Set by hand.
const LEAST_COLUMNS: usize = 64;
const COLUMNS_PER_PIECE: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Observer {
    /// The game as far as it has been seen.
    origin: Option<Origin>,
    moves: Vec<Cell>,
    records: OpponentModel,
    candidates: [CandidateScores; SCALES.len()],
    policy: Policy,
}

impl Observer {
    /// Learns from the position's moves that are new, and leaves it as it was.
    pub fn catch_up(&mut self, position: &mut Position) {
        let (rules, origin) = (position.rules(), Some(position.game().origin()));
        if self.origin != origin || !position.history().starts_with(&self.moves) {
            *self = Self { origin, ..Self::default() };
        }
        let affordable =
            WORK / (rules.width().max(LEAST_COLUMNS) + COLUMNS_PER_PIECE * rules.connect());
        let first = self.moves.len().max(position.ply().saturating_sub(affordable));
        self.moves.extend(&position.history()[self.moves.len()..]);
        let recent = &self.moves[first..];
        position.rewind(first);
        if !recent.is_empty() {
            let scales = self.candidates.iter_mut().zip(SCALES);
            scales.for_each(|(candidates, scale)| candidates.start(position, scale, None));
        }
        for &cell in recent {
            self.candidates.iter_mut().for_each(|candidates| candidates.follow(position));
            self.records.observe(position, &self.candidates, &mut self.policy, cell);
            position.play(cell);
        }
    }

    pub fn expectation(&self, position: &Position) -> Expectation {
        self.records.expected(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::position::{BlockUrgency, block_due};
    use crate::{Game, Level, Limits, Move, Rules};

    #[test]
    fn it_tells_who_blocks_early_late_and_never() {
        let rules = Rules::new(40, 40, 4).unwrap().with_players(4).unwrap();
        let (mut game, mut observer, mut position) =
            (Game::new(rules), Observer::default(), Position::of(&Game::new(rules)));
        let mut players =
            [Level::Medium, Level::Random, Level::Medium, Level::Easy].map(|level| level.player(3));
        // Wins are taken back, so that the game lasts. Player 3 blocks whatever it sees.
        while game.ply() < 600 {
            let mover = game.turn().index();
            let block = block_due(&position)
                .filter(|_| mover == 2)
                .map(|(cell, _)| Move::drop(cell.column()));
            let chosen =
                block.unwrap_or_else(|| players[mover].choose(&game, &Limits::new()).unwrap());
            for mv in [chosen].into_iter().chain(game.legal_moves().collect::<Vec<_>>()) {
                game.play(mv).unwrap();
                if game.outcome().is_none() {
                    break;
                }
                game.undo();
            }
            position.follow(&game);
            observer.catch_up(&mut position);
        }
        let [_, careless, eager, late] = observer.expectation(&position).behaviours[..] else {
            panic!("four players")
        };
        assert!(
            careless.blocks(BlockUrgency::Optional) < 0.2
                && careless.blocks(BlockUrgency::Now) < 0.6,
            "{careless:?}"
        );
        assert!(eager.blocks(BlockUrgency::Optional) > 0.8, "{eager:?}");
        assert!(
            late.blocks(BlockUrgency::Optional) < 0.2 && late.blocks(BlockUrgency::Now) > 0.8,
            "{late:?}"
        );
    }
}
