//! What a few turns of looking ahead prove.

use super::Coach;
use super::forced_win::{ForcedWin, play_out};
use crate::rules::{Cell, Outcome, PlayerId, Replay, Rules};
use crate::search::position::{Position, ranked};
use crate::search::prover::{Goal, OutOfNodes, Prover};

/// A loss within this many of the rival's turns is one that a person could have seen coming.
pub(super) const SHORT: usize = 4;
/// The same in a crowd, where only the plainest wins are forced.
const SHORT_IN_A_CROWD: usize = 2;
/// With more legal moves than this, only as many of the likeliest are tried as defences.
pub(super) const MOST_TRIED: usize = 400;
/// Enough to see a missed block and what would have stopped it, under any rules.
const LEAST_NODES: u64 = 200;

/// The moves that are proven to stop a goal.
#[derive(Default)]
pub(super) struct Defences {
    pub cells: Vec<Cell>,
    /// Whether every other move is proven not to.
    pub are_all: bool,
}

/// The prover, with as many nodes for each question.
pub(super) struct Tactician {
    prover: Prover,
    nodes: u64,
}

impl Tactician {
    /// `nodes` is for the usual rules and effort.
    pub fn new(coach: &Coach, rules: Rules, nodes: u64) -> Self {
        Self::with_nodes((coach.scaled(nodes) / Prover::node_cost(rules)).max(LEAST_NODES))
    }

    pub fn with_nodes(nodes: u64) -> Self {
        Self { prover: Prover::default(), nodes }
    }

    pub fn ask(&mut self) -> &mut Prover {
        self.prover.nodes = self.nodes;
        &mut self.prover
    }

    /// Frees what it remembers of earlier positions.
    pub fn forget(&mut self) {
        self.prover = Prover::default();
    }

    /// The quickest win that a rival can force after a move, if it is short.
    pub fn danger_after(
        &mut self,
        position: &mut Position,
        cell: Cell,
    ) -> Result<Option<Goal>, OutOfNodes> {
        let longest = if position.rules().players() > 2 { SHORT_IN_A_CROWD } else { SHORT };
        self.danger_within(longest, position, cell)
    }

    pub fn danger_within(
        &mut self,
        longest: usize,
        position: &mut Position,
        cell: Cell,
    ) -> Result<Option<Goal>, OutOfNodes> {
        let (mover, rules) = (position.mover(), position.rules());
        let is_near = |&rival: &PlayerId| {
            let near = position
                .pieces_needed(rival)
                .is_some_and(|pieces| pieces <= longest * rules.stones());
            rival != mover && (near || rules.is_misere() || rules.is_renju())
        };
        let mut rivals: Vec<_> = rules.player_ids().filter(is_near).collect();
        rivals.sort_by_key(|&rival| position.game().turn_order().wait(mover, rival));
        let dangers =
            (0..=longest).flat_map(|turns| rivals.iter().map(move |&rival| (turns, rival)));
        let prover = self.ask();
        for (turns, rival) in dangers {
            let goal = Goal::within(turns, rival, position.game());
            if prover.wins_after(position, cell, goal)? {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }

    /// In a crowd a defence also keeps every rival from winning until the mover's next turn, since
    /// a loss to another is no better.
    pub fn defences(&mut self, position: &mut Position, goal: Goal) -> Defences {
        let (rules, mover) = (position.rules(), position.mover());
        let Ok(Some(first)) = self.ask().best_move(position, goal) else {
            return Defences::default();
        };
        let others = rules.player_ids().filter(|&it| it != mover && it != goal.attacker);
        let mut goals = vec![goal];
        goals.extend(others.map(|it| Goal::within(1, it, position.game())));
        let are_few = position.game().legal_moves().len() <= MOST_TRIED;
        let mut cells = [vec![first], position.blocks()].concat();
        cells.extend(position.threats().iter().map(|threat| threat.cell));
        cells.extend(ranked(position).into_iter().map(|(cell, _)| cell).take(MOST_TRIED));
        cells.extend(position.game().open_cells().take_while(|_| are_few));
        // Nothing but a block stops a win that is due next, however many moves there are.
        let are_all = are_few || !position.blocks().is_empty() && rules.longest_turn() == 1;
        let (prover, mut found) = (self.ask(), Defences { cells: Vec::new(), are_all });
        for (index, &cell) in cells.iter().enumerate() {
            if !cells[..index].contains(&cell) {
                let mut wins = goals.iter().map(|&goal| prover.wins_after(position, cell, goal));
                match wins.find(|&wins| wins != Ok(false)) {
                    None => found.cells.push(cell),
                    Some(wins) => found.are_all &= wins.is_ok(),
                }
            }
        }
        found
    }

    /// How a goal that is proven after a move is reached, against the longest defence.
    pub fn line(&mut self, position: &mut Position, first: Cell, goal: Goal) -> Option<ForcedWin> {
        play_out(position, |position| proven_move(self.ask(), position, goal).ok()?, first)
    }
}

/// A move that keeps to a proven goal, or else the one that puts it off longest.
pub(super) fn proven_move(
    prover: &mut Prover,
    position: &mut Position,
    goal: Goal,
) -> Result<Option<Cell>, OutOfNodes> {
    if position.mover() == goal.attacker {
        return prover.best_move(position, goal);
    }
    // Where no move puts it off, the defender still blocks.
    let mut longest = (position.first_block().or(position.winning_cell(goal.attacker)))
        .or_else(|| Some(ranked(position).first()?.0))
        .map(|cell| position.safeguarded(cell));
    for turns in 0.. {
        let sooner = Goal::within(turns, goal.attacker, position.game());
        if sooner.last_ply >= goal.last_ply {
            break;
        } else if sooner.last_ply > position.ply()
            && prover.wins_after(position, longest.ok_or(OutOfNodes)?, sooner)?
        {
            let Some(cell) = prover.best_move(position, sooner)? else { break };
            longest = Some(cell);
        }
    }
    Ok(longest)
}

/// The cells of the player's fullest window through a cell.
pub(super) fn fullest_window(
    position: &Position,
    cell: Cell,
    player: PlayerId,
) -> Option<Vec<Cell>> {
    let (rules, mut fullest) = (position.rules(), None);
    position.for_each_tally(cell, |window, owner, pieces| {
        if owner == player && (1..=rules.connect()).contains(&pieces) {
            fullest = fullest.max(Some((pieces, window)));
        }
    });
    Some(fullest?.1.cells(&rules).map(|index| rules.cell(index)).collect())
}

/// A player's winning cells, playable or not, in order.
pub(super) fn winning_cells(position: &Position, player: PlayerId) -> Vec<Cell> {
    let own = position.winning_cells().iter().filter(|it| it.player == player);
    let mut cells: Vec<_> = own.map(|it| it.cell).collect();
    cells.sort_unstable();
    cells
}

/// Those of them that can be played now.
pub(super) fn threats(position: &Position, player: PlayerId) -> Vec<Cell> {
    winning_cells(position, player).into_iter().filter(|&cell| position.is_open(cell)).collect()
}

/// Whether a mover who can win in this turn still can, or has, after a move.
pub(super) fn keeps_win(position: &mut Position, cell: Cell) -> bool {
    let mover = position.mover();
    position.play(cell);
    let keeps_it = position.game().outcome() == Some(Outcome::Won(mover))
        || (position.game().to_move() == Some(mover) && position.winning_move().is_some());
    position.undo();
    keeps_it
}

/// Whether every legal move hands over a win.
pub(super) fn has_no_safe_move(position: &Position) -> bool {
    position.game().open_cells().all(|cell| position.hands_over_win(cell))
}

/// How many runs through an empty cell the mover could still make.
pub(super) fn possible_runs(position: &Position, cell: Cell) -> usize {
    let (mover, connect, mut runs) = (position.mover(), position.rules().connect(), 0);
    position.for_each_tally(cell, |window, owner, pieces| {
        let is_too_long =
            position.rules().is_exact_for(mover) && position.is_flanked(window, mover);
        runs += usize::from(!is_too_long && (pieces == 0 || (owner == mover && pieces < connect)));
    });
    runs
}
