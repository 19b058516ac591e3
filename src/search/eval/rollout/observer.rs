//! Follows a game from search to search, and learns the players' behaviour on the way.

use super::candidate_scores::{CandidateScores, SCALES};
use super::opponent_model::{Expectation, OpponentModel};
use super::policy::Policy;
use crate::rules::{Game, Replay};
use crate::search::position::Position;

/// The moves that one call learns from, times the columns that each costs. Older moves are only
/// replayed, so that catching up with a long game takes a millisecond or so.
const WORK: usize = 4000;
/// A move costs at least this many columns, and this many more for each piece of a run. Set by hand.
const LEAST_COLUMNS: usize = 64;
const COLUMNS_PER_PIECE: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Observer {
    records: OpponentModel,
    candidates: [CandidateScores; SCALES.len()],
    policy: Policy,
}

impl Observer {
    /// Takes the position, which stands where the last call left it, to a game.
    pub fn follow(&mut self, position: &mut Position, game: &Game) {
        let rules = game.rules();
        if game.origin() != position.game().origin() {
            (*self, *position) = (Self::default(), Position::at_start_of(game));
        } else if !game.history().starts_with(position.history()) {
            self.records = OpponentModel::default();
            position.rewind(0);
        }
        let affordable =
            WORK / (rules.width().max(LEAST_COLUMNS) + COLUMNS_PER_PIECE * rules.connect());
        let unseen = &game.history()[position.ply()..];
        let (old, recent) = unseen.split_at(unseen.len().saturating_sub(affordable));
        old.iter().for_each(|&cell| position.play(cell));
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
    use crate::{Level, Limits, Move, Rules};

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
            observer.follow(&mut position, &game);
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
