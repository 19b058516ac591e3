//! The mistakes that a few turns of looking ahead prove.

use super::{Coach, MistakeKind};
use crate::rules::{Cell, Outcome, PlayerId, Replay, Rules};
use crate::search::position::{Position, ranked};
use crate::search::prover::{Goal, OutOfNodes, Prover};

/// A loss within this many of the rival's turns is one that a person could have seen coming.
pub(super) const SHORT: usize = 4;
/// The same in a crowd, where only the plainest wins are forced.
const SHORT_IN_A_CROWD: usize = 2;
/// No more better moves than this are listed, out of no more than the most tried.
const MOST_LISTED: usize = 12;
const MOST_TRIED: usize = 40;
/// Enough to see a missed block and what would have stopped it, under any rules.
const LEAST_NODES: u64 = 200;

/// A rival's forced win.
#[derive(Clone, Copy)]
pub(super) struct Danger {
    pub goal: Goal,
    /// Of the rival's.
    pub turns: usize,
}

pub(super) struct Blunder {
    pub kind: MistakeKind,
    pub better: Vec<Cell>,
    /// Whose run or trap it is about.
    pub owner: PlayerId,
    /// Where that run is completed, or where the trap begins.
    pub key: Option<Cell>,
    pub runs: Vec<Vec<Cell>>,
    pub turns: usize,
}

/// The prover, with as many nodes for each question.
pub(super) struct Tactician {
    search: Prover,
    nodes: u64,
}

impl Tactician {
    /// `nodes` is for the usual rules and effort.
    pub fn new(coach: &Coach, rules: Rules, nodes: u64) -> Self {
        let nodes = (coach.scaled(nodes) / Prover::node_cost(rules)).max(LEAST_NODES);
        Self { search: Prover::default(), nodes }
    }

    fn ask(&mut self) -> &mut Prover {
        self.search.nodes = self.nodes;
        &mut self.search
    }

    pub fn blunder(&mut self, position: &mut Position, played: Cell) -> Option<Blunder> {
        self.search = Prover::default();
        if position.winning_move().is_some() {
            return missed_win(position, played);
        }
        let Danger { goal, turns } = self.danger_after(position, played).ok()??;
        let better = self.holding_moves(position, goal, played);
        better.first()?;
        let (owner, mover) = (goal.attacker, position.mover());
        let threatened = position.threats().iter().filter(|threat| threat.player == owner);
        let had_threat = threatened.map(|threat| threat.cell).any(|cell| cell != played)
            || (position.plans_turns() && position.first_block().is_some());
        let unblocked = fullest_window(position, better[0], owner).filter(|_| had_threat);
        position.play(played);
        let blunder = |kind, owner, key, runs| Blunder { kind, better, owner, key, runs, turns };
        let blunder = if position.game().outcome().is_some() {
            blunder(MistakeKind::GaveWin, mover, Some(played), vec![position.game().winning_line()])
        } else if position.rules().is_misere() {
            blunder(MistakeKind::AllowedForcedWin, owner, None, Vec::new())
        } else if turns == 1 {
            let kind = if had_threat { MistakeKind::MissedBlock } else { MistakeKind::GaveWin };
            match (unblocked, threatened_runs(position, owner)) {
                (Some(run), _) => blunder(kind, owner, None, vec![run]),
                (None, (key, runs)) => blunder(kind, owner, key, runs),
            }
        } else {
            let (key, runs) = self.trap(position, goal);
            let is_fork = turns == 2 && runs.len() > 1;
            let kind =
                if is_fork { MistakeKind::AllowedFork } else { MistakeKind::AllowedForcedWin };
            blunder(kind, owner, key, runs)
        };
        position.undo();
        Some(blunder)
    }

    /// The quickest win that a rival can force after a move, if it is short.
    pub fn danger_after(
        &mut self,
        position: &mut Position,
        cell: Cell,
    ) -> Result<Option<Danger>, OutOfNodes> {
        let (mover, rules) = (position.mover(), position.rules());
        let longest = if rules.players() > 2 { SHORT_IN_A_CROWD } else { SHORT };
        let is_near = |&rival: &PlayerId| {
            let near = position
                .pieces_needed(rival)
                .is_some_and(|pieces| pieces <= longest * rules.stones());
            rival != mover && (near || rules.is_misere())
        };
        let mut rivals: Vec<_> = rules.player_ids().filter(is_near).collect();
        rivals.sort_by_key(|&rival| position.game().turn_order().wait(mover, rival));
        let dangers =
            (0..=longest).flat_map(|turns| rivals.iter().map(move |&rival| (turns, rival)));
        let search = self.ask();
        for (turns, rival) in dangers {
            let goal = Goal::within(turns, rival, position.game());
            if search.wins_after(position, cell, goal)? {
                return Ok(Some(Danger { goal, turns }));
            }
        }
        Ok(None)
    }

    /// The moves that are proven to stop a goal. In a crowd they also keep every rival from
    /// winning until the mover's next turn, since a loss to another is no better.
    pub fn holding_moves(
        &mut self,
        position: &mut Position,
        goal: Goal,
        except: Cell,
    ) -> Vec<Cell> {
        let (rules, mover) = (position.rules(), position.mover());
        let Ok(Some(first)) = self.ask().best_move(position, goal) else { return Vec::new() };
        let others = rules.player_ids().filter(|&it| it != mover && it != goal.attacker);
        let goals: Vec<_> = [goal]
            .into_iter()
            .chain(others.map(|it| Goal::within(1, it, position.game())))
            .collect();
        let mut cells = [vec![first], position.blocks()].concat();
        cells.extend(position.threats().iter().map(|threat| threat.cell));
        cells.extend(ranked(position).into_iter().map(|(cell, _)| cell).take(MOST_TRIED));
        let (search, mut holding) = (self.ask(), Vec::new());
        for cell in cells {
            let is_wanted =
                cell != except && !holding.contains(&cell) && holding.len() < MOST_LISTED;
            if is_wanted
                && goals.iter().all(|&goal| search.wins_after(position, cell, goal) == Ok(false))
            {
                holding.push(cell);
            }
        }
        holding
    }

    /// The attacker's first move, if it is their turn, and the runs that their turn threatens.
    fn trap(&mut self, position: &mut Position, goal: Goal) -> (Option<Cell>, Vec<Vec<Cell>>) {
        let start = position.ply();
        while position.game().to_move() == Some(goal.attacker)
            && let Ok(Some(cell)) = self.ask().best_move(position, goal)
        {
            position.play(cell);
        }
        let key = position.history().get(start).copied();
        let runs = key.map(|_| threatened_runs(position, goal.attacker).1);
        position.rewind(start);
        (key, runs.unwrap_or_default())
    }
}

fn missed_win(position: &mut Position, played: Cell) -> Option<Blunder> {
    let (mover, (first, _)) = (position.mover(), position.winning_move()?);
    position.play(played);
    let keeps_it = position.game().outcome() == Some(Outcome::Won(mover))
        || (position.game().to_move() == Some(mover) && position.winning_move().is_some());
    position.undo();
    let mut better = vec![first];
    let wins = position.threats().iter().filter(|threat| threat.player == mover);
    better.extend(wins.map(|threat| threat.cell).filter(|&cell| cell != first).take(MOST_LISTED));
    let runs = threatened_runs(position, mover).1.into_iter().take(1).collect();
    let kind = MistakeKind::MissedWin;
    (!keeps_it).then_some(Blunder { kind, better, owner: mover, key: Some(first), runs, turns: 1 })
}

/// A cell where a player threatens to win, and the runs that they threaten. A winning cell that a
/// block would open counts too.
pub(super) fn threatened_runs(
    position: &Position,
    player: PlayerId,
) -> (Option<Cell>, Vec<Vec<Cell>>) {
    let threats = position.threats().iter().filter(|threat| threat.player == player);
    let mut cells: Vec<_> = threats.map(|threat| threat.cell).collect();
    cells.sort_unstable();
    if let [only] = cells[..] {
        cells.extend(
            position.opened_by(only).filter(|&above| position.completes_run(above, player)),
        );
    } else if cells.is_empty() && position.plans_turns() {
        match position.mover() == player {
            true => cells.extend(position.winning_move().map(|(cell, _)| cell)),
            false => cells.extend(position.first_block()),
        }
    }
    let runs =
        cells.iter().take(MOST_LISTED).filter_map(|&cell| fullest_window(position, cell, player));
    (cells.first().copied(), runs.collect())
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
