//! Follows a game from search to search, and learns the players' habits on the way.

use super::candidate_scores::{CandidateScores, SCALES};
use super::policy::Policy;
use super::records::{Expectation, Records};
use crate::rules::{Game, Replay, Rules};
use crate::search::position::Position;

/// The moves that one call learns from, times the columns that each costs. Older moves are only
/// replayed, so that catching up with a long game takes a millisecond or so.
const WORK: usize = 4000;
/// With this few empty cells, the search works out what each player does best. Set by hand.
const ENDGAME_CELLS: usize = 14;

#[derive(Clone)]
pub(crate) struct Observer {
    pub position: Position,
    habits: Records,
    candidates: [CandidateScores; SCALES.len()],
    policy: Policy,
}

impl Observer {
    pub fn new(rules: Rules) -> Self {
        Self {
            position: Position::new(rules),
            habits: Records::default(),
            candidates: Default::default(),
            policy: Policy::default(),
        }
    }

    pub fn follow(&mut self, game: &Game) {
        let rules = game.rules();
        if rules != self.position.rules() {
            *self = Self::new(rules);
        }
        if rules.players() == 2 {
            return self.position.follow(game);
        }
        if !game.history().starts_with(self.position.game().history()) {
            self.habits = Records::default();
            self.position.rewind(0);
        }
        let affordable = WORK / (rules.width().max(64) + 8 * rules.connect());
        let unseen = &game.history()[self.position.ply()..];
        let (old, recent) = unseen.split_at(unseen.len().saturating_sub(affordable));
        old.iter().for_each(|&cell| self.position.play(cell));
        if !recent.is_empty() {
            self.candidates
                .iter_mut()
                .zip(SCALES)
                .for_each(|(candidates, scale)| candidates.start(&self.position, scale, None));
        }
        for &cell in recent {
            self.candidates.iter_mut().for_each(|candidates| candidates.follow(&self.position));
            self.habits.observe(&self.position, &self.candidates, &mut self.policy, cell);
            self.position.play(cell);
        }
    }

    /// Against a single rival, little is lost by expecting the best play.
    pub fn expectation(&self) -> Expectation {
        let rules = self.position.rules();
        if rules.players() == 2 || rules.area() - self.position.ply() <= ENDGAME_CELLS {
            return Expectation::BEST_PLAY;
        }
        self.habits.expected(&self.position, self.position.mover())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::position::{BlockUrgency, block_due};
    use crate::{Level, Limits, Move};

    #[test]
    fn it_tells_who_blocks_early_late_and_never() {
        let rules = Rules::new(40, 40, 4).unwrap().with_players(4).unwrap();
        let (mut game, mut observer) = (Game::new(rules), Observer::new(rules));
        let mut players =
            [Level::Medium, Level::Random, Level::Medium, Level::Easy].map(|level| level.player(3));
        // Wins are taken back, so that the game lasts. Player 3 blocks whatever it sees.
        while game.ply() < 600 {
            let (mover, position) = (game.turn().index(), &observer.position);
            let block = block_due(position)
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
            observer.follow(&game);
        }
        let [_, careless, eager, late] = observer.expectation().habits[..] else {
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
