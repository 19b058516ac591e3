//! Tells each player's style from their moves.

use super::seat::Style;
use crate::rules::Rules;

/// Old moves fade by this much with each new one, so that a change of style is noticed. Set by hand.
const MEMORY: f32 = 0.97;
/// Fewer moves than this show no style. Set by hand.
const LEAST_MOVES: usize = 3;
/// The chance of a move that the priors don't foresee. Set by hand.
const SEARCHERS_WHIM: f32 = 0.15;
const RANKERS_WHIM: f32 = 0.03;
/// The log of the odds against each style. In matches, taking a searcher for less cost more than
/// the other mistake.
const DOUBTS: [f32; Style::ALL.len()] = [0.0, 6.0, 6.0, 5.0];
/// With a long run, quiet moves are all about equal, so a searcher's priors are little better than
/// chance. There is also time to change one's mind. Set by hand.
const LONG_RUN: usize = 8;
const DOUBTS_IN_A_LONG_RUN: [f32; Style::ALL.len()] = [0.0, 3.0, 3.0, -1.0];

/// What one player has been seen to do.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    /// For each style, the log of how well it foresaw the moves.
    fits: [f32; Style::ALL.len()],
    moves: usize,
    pub has_blocked: bool,
}

impl Record {
    /// Notes a move out of `legal` ones, to which each style's priors gave some chance.
    pub fn note(&mut self, legal: usize, mut prior: impl FnMut(Style) -> f32) {
        self.moves += 1;
        for (fit, style) in self.fits.iter_mut().zip(Style::ALL) {
            let (whim, prior) = match style {
                Style::Aimless => (1.0, 0.0),
                Style::Searching => (SEARCHERS_WHIM, prior(style)),
                _ => (RANKERS_WHIM, prior(style)),
            };
            *fit = *fit * MEMORY + ((1.0 - whim) * prior + whim / legal as f32).ln();
        }
    }

    pub fn style(&self, rules: Rules) -> Style {
        if self.moves < LEAST_MOVES {
            return Style::Searching;
        }
        let doubts = if rules.connect() >= LONG_RUN * rules.stones() && !rules.is_misere() {
            DOUBTS_IN_A_LONG_RUN
        } else {
            DOUBTS
        };
        let fit = |style: &Style| self.fits[*style as usize] - doubts[*style as usize];
        Style::ALL.into_iter().max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or_default()
    }
}
