//! What ends a game, and who gains by it.

use super::{Cell, DIRECTIONS, Game, Line, Outcome, PlayerId, Rules, StartError, Surface};

impl Game {
    /// Every cell of every run that ended the game, from left to right and then upwards. In misère
    /// they are the loser's. Empty without a winner, and after a foul.
    pub fn winning_line(&self) -> Vec<Cell> {
        let Some(Outcome::Won(_)) = self.outcome() else { return Vec::new() };
        let runs: Vec<_> = match self.history().last() {
            Some(&last) => {
                let runs = (0..DIRECTIONS.len()).map(|direction| self.whole_run(last, direction));
                runs.filter(|run| self.is_complete(run)).collect()
            }
            None => self.complete_runs(),
        };
        let mut cells: Vec<_> = runs.concat().into_iter().map(|at| self.rules().cell(at)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// How the game stands, with pieces that came in no known order.
    pub(super) fn verdict_on_whole_board(&self) -> Result<Option<Outcome>, StartError> {
        let runs = self.complete_runs();
        let mut runners = runs.iter().filter_map(|run| self.owner_at(run[0]));
        let first = runners.next();
        match runners.all(|runner| Some(runner) == first) {
            true => Ok(self.rules().verdict(first, self.is_full())),
            false => Err(StartError::SeveralRuns),
        }
    }

    pub(super) fn has_run_through(&self, cell: Cell, player: PlayerId) -> bool {
        let (rules, piece) = (self.rules(), player.number() as u8);
        let needs_four = rules.connect() >= 4 && rules.surface() == Surface::Flat;
        (!needs_four || rules.may_make_four(self.pieces(), cell, piece))
            && self.scan_for_run(cell, player)
    }

    /// Kept apart, so that the usual move doesn't pay for its registers.
    #[inline(never)]
    fn scan_for_run(&self, cell: Cell, player: PlayerId) -> bool {
        let (rules, mut has_run) = (self.rules(), false);
        // One cell further than a run needs tells an exact one from a longer.
        let distance = rules.connect() - 1 + usize::from(rules.is_exact_for(player));
        rules.for_each_line(
            cell,
            distance,
            #[inline(always)]
            |_, line| {
                let (behind, ahead) = self.run_along(line, player);
                has_run |= rules.is_complete(behind + 1 + ahead, player);
            },
        );
        has_run
    }

    /// How far a player's pieces go on either side of a line's centre. On a ring, none counts twice.
    #[inline(always)]
    fn run_along(&self, line: Line, player: PlayerId) -> (usize, usize) {
        let ((most_behind, most_ahead), piece) = (line.lengths(), player.number() as u8);
        let (mut behind, mut ahead) = (0, 0);
        while behind < most_behind && self.pieces()[line.at(-1 - behind as isize)] == piece {
            behind += 1;
        }
        while ahead < most_ahead && self.pieces()[line.at(1 + ahead as isize)] == piece {
            ahead += 1;
        }
        (behind, ahead.min(line.period - 1 - behind))
    }

    /// The indices of the run that a piece is part of, however short or long.
    fn whole_run(&self, piece: Cell, direction: usize) -> Vec<usize> {
        let line = self.rules().line(piece, direction, self.rules().area());
        let Some(player) = self.owner(piece) else { return Vec::new() };
        let (behind, ahead) = self.run_along(line, player);
        (-(behind as isize)..=ahead as isize).map(|steps| line.at(steps)).collect()
    }

    fn is_complete(&self, run: &[usize]) -> bool {
        let owner = run.first().and_then(|&index| self.owner_at(index));
        owner.is_some_and(|owner| self.rules().is_complete(run.len(), owner))
    }

    fn complete_runs(&self) -> Vec<Vec<usize>> {
        let (rules, mut runs) = (self.rules(), Vec::new());
        for direction in 0..DIRECTIONS.len() {
            let mut unseen = self.pieces().to_vec();
            for index in 0..rules.area() {
                if unseen[index] != 0 {
                    let run = self.whole_run(rules.cell(index), direction);
                    run.iter().for_each(|&index| unseen[index] = 0);
                    runs.extend(self.is_complete(&run).then_some(run));
                }
            }
        }
        runs
    }
}

impl Rules {
    /// How a game stands once a piece is down, given who has completed a run with it.
    #[inline(always)]
    pub(super) fn verdict(&self, runner: Option<PlayerId>, is_full: bool) -> Option<Outcome> {
        match runner {
            Some(player) => Some(Outcome::Won(self.winner_by_run_of(player))),
            None => is_full.then_some(Outcome::Draw),
        }
    }

    /// Who wins when this player completes a run.
    #[inline]
    pub(crate) fn winner_by_run_of(&self, player: PlayerId) -> PlayerId {
        if self.is_misere() { self.turn_order().after(player) } else { player }
    }

    /// Whether a player's run of this length ends the game.
    #[inline]
    fn is_complete(&self, length: usize, player: PlayerId) -> bool {
        length == self.connect() || (length > self.connect() && !self.is_exact_for(player))
    }
}
