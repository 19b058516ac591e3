//! What ends a game, and who gains by it.

use super::{Cell, Game, Outcome, Rules};

impl Game {
    /// Every cell of every winning run, from left to right and then upwards. Empty without a winner.
    pub fn winning_line(&self) -> Vec<Cell> {
        let (Some(Outcome::Won(winner)), Some(&last)) = (self.outcome(), self.history().last())
        else {
            return Vec::new();
        };
        let owned = |index: &usize| self.owner_at(*index) == Some(winner);
        let mut cells = vec![last];
        for line in self.rules().lines_through(last, Rules::MAX_SIDE) {
            let run: Vec<_> =
                line.behind().take_while(owned).chain(line.ahead().take_while(owned)).collect();
            if run.len() + 1 >= self.rules().connect() {
                cells.extend(run.into_iter().map(|index| self.rules().cell(index)));
            }
        }
        cells.sort_unstable();
        cells
    }

    /// How the game stands once the mover's piece is down, given whether it completed a run.
    #[inline(always)]
    pub(super) fn verdict(&self, has_run: bool) -> Option<Outcome> {
        if has_run {
            Some(Outcome::Won(self.turn()))
        } else {
            self.is_full().then_some(Outcome::Draw)
        }
    }

    /// Whether the mover's piece on an empty cell would complete a run.
    pub(super) fn has_run_through(&self, cell: Cell) -> bool {
        let (rules, piece) = (self.rules(), self.turn().number() as u8);
        (rules.connect() < 4 || rules.may_make_four(self.pieces(), cell, piece))
            && self.scan_for_run(cell)
    }

    /// Kept apart, so that the usual move doesn't pay for its registers.
    #[inline(never)]
    fn scan_for_run(&self, cell: Cell) -> bool {
        let (rules, mover, others) = (self.rules(), self.turn(), self.rules().connect() - 1);
        let owned = |index: &usize| self.owner_at(*index) == Some(mover);
        rules.lines_through(cell, others).iter().any(|line| {
            line.behind().take_while(owned).count() + line.ahead().take_while(owned).count()
                >= others
        })
    }
}
