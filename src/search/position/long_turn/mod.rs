//! Wins and defences that take a turn of several pieces.
//!
//! A turn's pieces can come in any order, so it is a set of cells. To defend is to take a cell of
//! every window that the next turn could fill, and under gravity to bring no other within its reach.

mod defender;
mod plan;

use std::borrow::Cow;

use super::{Position, Tally};
use crate::rules::{Cell, Placement, PlayerId, Rules, Window};
pub(super) use defender::Defence;
use defender::Defender;
use plan::{Plan, Run};

// The worst case of a defence is exponential in the pieces. Both limits are set by hand.
/// The runs that the search for one may look at, in any position: about a millisecond's worth.
const QUICK_WORK: usize = 5000;
/// The same for the move that is really played.
const THOROUGH_WORK: usize = 2_000_000;
/// Each piece is in at most four windows for each cell of a run, so no turn spoils this many that
/// another could fill.
const UNSTOPPABLE: usize = 4 * Rules::MAX_STONES * Rules::MAX_STONES + 1;

impl Position {
    pub(super) fn quickest_win(&self) -> Option<(Cell, usize)> {
        let (plan, left) = (Plan::new(&self.game), self.game.to_place());
        let runs = self.runs_of(self.mover(), left, Wanted::Quickest);
        let costs = runs.iter().filter_map(|run| Some((plan.cost(run)?, plan.moves_on(run)[0])));
        costs.min().map(|(cost, cell)| (cell, cost))
    }

    /// A move against the next player's quickest win, with no thought for the rest of the turn.
    pub(super) fn likeliest_block(&self) -> Option<Cell> {
        let runs = self.runs_of(self.next_mover(), self.rules().stones(), Wanted::Quickest);
        self.blocks_of_quickest(&Vec::from_iter(&runs)).first().copied()
    }

    /// For a mover with no win. It is worked out once for each position on the way here.
    pub(super) fn defence(&self) -> &Defence {
        self.defences[self.ply()].get_or_init(|| self.search_for_defence(QUICK_WORK))
    }

    pub(super) fn thorough_defence(&self) -> Cow<'_, Defence> {
        match self.defence() {
            Defence::Unknown => Cow::Owned(self.search_for_defence(THOROUGH_WORK)),
            known => Cow::Borrowed(known),
        }
    }

    /// Whether this is the turn's last piece, and lifts a run into the next player's reach.
    pub(super) fn ends_turn_under_a_win(&self, cell: Cell) -> bool {
        let (rules, before) = (self.rules(), Plan::new(&self.game));
        if !before.has_gravity() || !self.game.ends_turn() {
            return false;
        }
        let after = Plan { game: &self.game, placed: vec![cell] };
        let is_in_column = |window: &Window| {
            window.cells(&rules).any(|at| rules.cell(at).column() == cell.column())
        };
        let is_threat =
            |plan: &Plan, run: &Run| plan.cost(run).is_some_and(|cost| cost <= rules.stones());
        let windows = self.close_windows_of(self.next_mover(), rules.stones()).filter(is_in_column);
        windows
            .map(|window| self.run(window))
            .any(|run| is_threat(&after, &run) && !is_threat(&before, &run))
    }

    pub(super) fn has_long_threats(&self) -> bool {
        let (plan, stones) = (Plan::new(&self.game), self.rules().stones());
        let mut costs =
            self.close_windows.iter().filter_map(|&window| plan.cost(&self.run(window)));
        costs.any(|cost| cost <= stones)
    }

    fn search_for_defence(&self, work: usize) -> Defence {
        let left = self.game.to_place().min(self.game.empty_cells());
        let runs = self.runs_of(self.next_mover(), self.rules().stones(), Wanted::AfterMore(left));
        if runs.is_empty() {
            return Defence::Holds { first: None, blocks: Vec::new() };
        }
        let (runs, mut defender) =
            (Vec::from_iter(&runs), Defender::new(Plan::new(&self.game), work));
        match defender.holds(&runs, left) {
            Some(true) => {
                let (first, mut blocks) =
                    (defender.plan.placed.first().copied(), self.blocks_of_quickest(&runs));
                blocks.sort_by_key(|&block| Some(block) != first);
                Defence::Holds { first, blocks }
            }
            Some(false) => Defence::Fails,
            None => Defence::Unknown,
        }
    }

    fn blocks_of_quickest(&self, runs: &[&Run]) -> Vec<Cell> {
        let plan = Plan::new(&self.game);
        let threats = plan.threats(runs);
        let blocks = threats.first().into_iter().flat_map(|threat| plan.blocks(threat, &threats));
        blocks.map(|(cell, _)| cell).collect()
    }

    /// The runs that a player's turn of some pieces could fill.
    fn runs_of(&self, player: PlayerId, pieces: usize, wanted: Wanted) -> Vec<Run> {
        let (plan, connect) = (Plan::new(&self.game), self.rules().connect());
        let (reach, mut enough) = match wanted {
            Wanted::Quickest => (pieces, 1),
            Wanted::AfterMore(others) => (pieces + others, UNSTOPPABLE),
        };
        let is_near = |run: &Run| plan.distance(run).is_some_and(|distance| distance <= reach);
        // In order, so that no answer depends on the way that the position was reached.
        let mut close: Vec<_> = self.close_windows_of(player, pieces).collect();
        close.sort_unstable();
        let mut runs: Vec<_> =
            close.into_iter().map(|window| self.run(window)).filter(is_near).collect();
        if connect <= pieces {
            // The board is full of these, and none costs less than the run's length.
            for run in
                self.empty_windows(player, reach).map(|window| self.run(window)).filter(is_near)
            {
                enough -= usize::from(plan.cost(&run) == Some(connect));
                runs.push(run);
                if enough == 0 {
                    break;
                }
            }
        }
        runs
    }

    fn close_windows_of(&self, player: PlayerId, pieces: usize) -> impl Iterator<Item = Window> {
        self.close_windows.iter().copied().filter(move |window| {
            let tally = Tally(self.tallies[window.id]);
            tally.owner() == player && tally.pieces() + pieces >= self.rules().connect()
        })
    }

    /// Under gravity, only those that begin within reach of a pile.
    fn empty_windows(&self, player: PlayerId, reach: usize) -> impl Iterator<Item = Window> {
        let rules = self.rules();
        let rows = if rules.placement() == Placement::Gravity { reach } else { 1 };
        let upwards =
            move |open: Cell| (0..rows).map(move |up| Cell::new(open.column(), open.row() + up));
        let firsts =
            self.game.open_cells().flat_map(upwards).filter(move |&cell| rules.contains(cell));
        let is_usable = move |&window: &Window| {
            Tally(self.tallies[window.id]).is_empty()
                && !(rules.is_exact() && self.is_flanked(window, player))
        };
        firsts.flat_map(move |cell| rules.windows_from(cell)).filter(is_usable)
    }

    fn run(&self, window: Window) -> Run {
        let rules = self.rules();
        let gaps = window.cells(&rules).filter(|&index| self.game.owner_at(index).is_none());
        let mut gaps: Vec<_> = gaps.map(|index| rules.cell(index)).collect();
        gaps.sort_unstable();
        let flanks = rules.is_exact().then(|| window.flanks(&rules)).into_iter().flatten();
        Run { gaps, flanks: flanks.map(|index| rules.cell(index)).collect() }
    }
}

/// Which of a player's runs to list.
#[derive(Clone, Copy)]
enum Wanted {
    /// At least the one that costs the least.
    Quickest,
    /// All that this many pieces of the mover's could stop, or bring within reach.
    AfterMore(usize),
}
