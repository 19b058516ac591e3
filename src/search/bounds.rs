//! What is proven about a position, and how that follows from its children.

use super::points::{Points, Range, values_per_point};
use super::score::Proof;
use crate::rules::{Game, Outcome, PlayerId, Rules};

/// A game's result for one player: zero for a draw, and further from zero the sooner it is won
/// or lost. It is one more than the cells left empty, so it stays true as the tree's root moves on.
pub(crate) type Value = i32;

/// The value of winning with move number `ply`, or of a draw if the board is full before then.
#[inline]
pub(crate) fn win_at(game: &Game, ply: usize) -> Value {
    (game.room() + 1).saturating_sub(ply) as Value
}

/// The range that holds a position's value from one player's perspective.
///
/// That player gets `low` whatever the others play. A positive `high` only says that no quicker win
/// can be forced; at zero or below, it holds even if third players help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub low: Value,
    pub high: Value,
    /// A player who can force a win against all the others.
    pub winner: Option<PlayerId>,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { low: -Value::MAX, high: Value::MAX, winner: None };

    /// `winner` wins with move number `ply`.
    pub fn won(game: &Game, perspective: PlayerId, winner: PlayerId, ply: usize) -> Self {
        let value = if winner == perspective { win_at(game, ply) } else { -win_at(game, ply) };
        Self { low: value, high: value, winner: Some(winner) }
    }

    /// A finished game's.
    #[inline]
    pub fn at_end(game: &Game, perspective: PlayerId) -> Option<Self> {
        Some(match game.outcome()? {
            Outcome::Won(winner) => Self::won(game, perspective, winner, game.ply()),
            Outcome::Draw => Self { low: 0, high: 0, winner: None },
        })
    }

    /// `winner` wins with that move or sooner, and no later than the board lasts.
    pub fn won_by(game: &Game, perspective: PlayerId, winner: PlayerId, ply: usize) -> Self {
        let won = Self::won(game, perspective, winner, ply.min(game.room()));
        if winner == perspective { won.floor() } else { won.ceiling() }
    }

    /// What the solver's range for the player to move says, from that player's perspective.
    pub fn from_points(game: &Game, range: Range) -> Self {
        let (rules, mover) = (game.rules(), game.turn());
        // Where a score stands for two values, only one has the parity of the moves that end the game.
        let odd = ((game.empty_cells() + usize::from(rules.is_misere())) % 2) as Value;
        let value = |points: Points| match points {
            _ if points == 0 || values_per_point(rules) == 1 => points,
            1.. => 2 * points - odd,
            _ => 2 * points + 1 - odd,
        };
        let winner = match range {
            Range { low: 1.., .. } => Some(mover),
            Range { high: ..0, .. } if rules.players() == 2 => Some(game.turn_order().after(mover)),
            _ => None,
        };
        Self { low: value(range.low), high: value(range.high), winner }
    }

    /// The solver's points that these bounds stand for, from the mover's perspective.
    #[inline]
    pub fn points(self, rules: Rules) -> Range {
        match values_per_point(rules) {
            1 => Range { low: self.low, high: self.high },
            _ => self.scores(),
        }
    }

    /// The same as users' scores, which are halved under any rules.
    #[inline]
    pub fn scores(self) -> Range {
        let half = |value: Value| value / 2 + value % 2;
        Range { low: half(self.low), high: half(self.high) }
    }

    /// Only the lower bound.
    pub fn floor(self) -> Self {
        Self { low: self.low, winner: self.winner.filter(|_| self.low > 0), ..Self::UNKNOWN }
    }

    /// Only the upper bound.
    pub fn ceiling(self) -> Self {
        Self { high: self.high, winner: self.winner.filter(|_| self.high < 0), ..Self::UNKNOWN }
    }

    /// The bounds of a position, from those of all its moves.
    pub fn of_choice(
        rules: Rules,
        perspective: PlayerId,
        mover: PlayerId,
        mut moves: impl Iterator<Item = Self> + Clone,
    ) -> Self {
        let lows = moves.clone().map(|bounds| bounds.low);
        let highs = moves.clone().map(|bounds| bounds.high);
        let forced_win = moves.clone().filter(|b| b.winner == Some(mover)).map(|b| b.high).min();
        let (low, high) = if mover == perspective {
            (lows.max(), highs.max())
        } else if rules.players() == 2 {
            (lows.min(), highs.min())
        } else {
            // One of several rivals can be counted on to take a win, but not to stop the root player's.
            let slowest_win = highs.clone().max().map(|high| high.min(1));
            (lows.min(), forced_win.or(highs.min().max(slowest_win)))
        };
        let shared_winner = moves.next().and_then(|first| first.winner);
        let winner = match forced_win {
            Some(_) => Some(mover),
            None => shared_winner.filter(|_| moves.all(|bounds| bounds.winner == shared_winner)),
        };
        Self { low: low.unwrap_or(Self::UNKNOWN.low), high: high.unwrap_or(Value::MAX), winner }
    }

    /// What both proofs together show.
    pub fn meet(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.min(other.high),
            winner: self.winner.or(other.winner),
        }
    }

    /// The same facts for the other of two players.
    pub fn reversed(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }

    pub fn is_exact(self) -> bool {
        self.low == self.high
    }

    /// An estimate of the player's share, kept within what is proven.
    pub fn clamp_share(self, share: f32, rules: Rules) -> f32 {
        match self {
            Self { high: ..0, .. } => 0.0,
            Self { high: 0, .. } => share.min(rules.fair_share()),
            Self { low: 0, .. } => share.max(rules.fair_share()),
            _ => share,
        }
    }

    /// How the game ends, if that is proven.
    pub fn outcome(self) -> Option<Outcome> {
        self.winner.map(Outcome::Won).or((self.low == 0 && self.high == 0).then_some(Outcome::Draw))
    }

    /// The bounds as a user reads them, with distances counted from `ply` moves played.
    pub fn proof(self, game: &Game, ply: usize) -> Option<Proof> {
        let plies = |value: Value| (win_at(game, ply) - value.abs()) as usize;
        let exact = self.is_exact();
        match (self.low, self.high) {
            (1.., _) => Some(Proof::Win { plies: plies(self.low), exact }),
            (_, ..0) => Some(Proof::Loss { plies: plies(self.high), exact }),
            (0, 0) => Some(Proof::Draw),
            (0, _) => Some(Proof::NoLoss),
            (_, 0) => Some(Proof::NoWin),
            _ => None,
        }
    }
}
