//! What a proof may claim, by brute force.

use inarow::{Game, PlayerId, Proof};
use rustc_hash::FxHashMap;

use super::{Minimax, after, board};

/// The worst and the best that one player, the root player, can expect. Values are [`Minimax`]'s.
pub struct Oracle {
    pub root_player: PlayerId,
    /// For each player, against all the others.
    alone: Vec<Minimax>,
    known: FxHashMap<(PlayerId, Vec<Option<PlayerId>>), i32>,
}

impl Oracle {
    /// The player to move is the root player.
    pub fn new(game: &Game) -> Self {
        let alone = game.rules().player_ids().map(Minimax::new).collect();
        Self { root_player: game.to_move().unwrap(), alone, known: FxHashMap::default() }
    }

    /// With all the others against the root player.
    pub fn worst(&mut self, game: &Game) -> i32 {
        self.alone[self.root_player.index()].value(game)
    }

    /// With the others helping, except that one who can force a win does so. A lone rival never helps.
    pub fn best(&mut self, game: &Game) -> i32 {
        let mover = match game.to_move() {
            Some(mover) if game.rules().players() > 2 => mover,
            _ => return self.worst(game),
        };
        let key = (self.root_player, board(game));
        if let Some(&value) = self.known.get(&key) {
            return value;
        }
        let value = match self.alone[mover.index()].value(game) {
            forced @ 1.. if mover != self.root_player => -forced,
            _ => game.legal_moves().map(|mv| self.best(&after(game, mv))).max().unwrap(),
        };
        self.known.insert(key, value);
        value
    }

    /// Whether a proof about `game` holds, with its distances counted from `ply` moves played.
    pub fn accepts(&mut self, proof: Option<Proof>, game: &Game, ply: usize) -> bool {
        let Some(proof) = proof else { return true };
        let length =
            |value: i32| game.empty_cells() + game.ply() + 1 - ply - value.unsigned_abs() as usize;
        let (worst, best) = (self.worst(game), self.best(game));
        let fits =
            |sure, plies, exact: bool| length(sure) <= plies && (!exact || length(worst) == plies);
        match proof {
            Proof::Win { plies, exact } => worst > 0 && fits(worst, plies, exact),
            Proof::Loss { plies, exact } => best < 0 && fits(best, plies, exact),
            Proof::Draw => worst == 0 && best == 0,
            Proof::NoWin => best <= 0,
            Proof::NoLoss => worst >= 0,
            _ => panic!("{proof:?} has no check"),
        }
    }
}
