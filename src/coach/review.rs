//! The review of a game.

use serde::{Deserialize, Serialize};

use super::{Coach, Finish, Mistake, reviewer};
use crate::rules::{Game, Outcome};

/// What a [`Coach`] found in a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub(super) turning_point: Option<usize>,
    pub(super) mistakes: Vec<Mistake>,
    pub(super) finish: Option<Finish>,
    pub(super) chances: Vec<Option<Vec<f32>>>,
    pub(super) shares: Vec<Option<f32>>,
    pub(super) proven: Vec<Option<Outcome>>,
}

impl Review {
    /// Everybody's mistakes, in the order of the game.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The mistake that decided the game: of the losers' that have an [idea](Mistake::idea), the
    /// one that cost most of their [chances](Self::chances_at). A loss without a mistake has none.
    pub fn turning_point(&self) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| Some(mistake.ply) == self.turning_point)
    }

    /// How the last run came about, in a won game with one piece a turn.
    pub fn finish(&self) -> Option<&Finish> {
        self.finish.as_ref()
    }

    /// Each player's expected share after this many moves, between players of about level 6. Only the
    /// start of a game of many thousand moves has none.
    pub fn chances_at(&self, ply: usize) -> Option<&[f32]> {
        self.chances.get(ply)?.as_deref()
    }

    /// What a mistake cost of its player's chances.
    pub fn cost(&self, mistake: &Mistake) -> Option<f32> {
        let own = |ply| self.chances_at(ply)?.get(mistake.player.index());
        Some(own(mistake.ply - 1)? - own(mistake.ply)?)
    }

    /// How the game ends with perfect play after this many moves, where that is proven.
    pub fn proven_at(&self, ply: usize) -> Option<Outcome> {
        self.proven.get(ply).copied().flatten()
    }

    /// The expected share of the player to move after this many moves, with best play. Only the
    /// last 2,000 positions before a move have one, and fewer where the rules make searching slow.
    pub fn share_at(&self, ply: usize) -> Option<f32> {
        self.shares.get(ply).copied().flatten()
    }

    pub(crate) fn without(mut self, is_left_out: impl Fn(&Mistake) -> bool) -> Self {
        self.mistakes.retain(|mistake| !is_left_out(mistake));
        Self { turning_point: self.turning_point().map(Mistake::ply), ..self }
    }
}

impl Coach {
    /// Judges every move of a game, finished or not. The same game always gets the same review.
    pub fn review(&self, game: &Game) -> Review {
        self.review_with_progress(game, |_| {})
    }

    /// Reviews a game, and often reports how far it is, from 0 to 1.
    pub fn review_with_progress(&self, game: &Game, progress: impl FnMut(f32)) -> Review {
        reviewer::review(self, game, progress)
    }
}
