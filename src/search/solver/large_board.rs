//! Boards of any size under any rules, played on the search's own position.
//!
//! A crowd is searched as two sides: the root player, and all the others together (paranoid search).

use super::board::{Board, Child, Settled, Start};
use crate::rules::{Cell, Game, Key, Placement, PlayerId, Replay, Square};
use crate::search::bounds::{Bounds, win_at};
use crate::search::points::{Points, Range, plies_to_go, values_per_point};
use crate::search::position::{Position, static_bounds};

/// Priorities are whole numbers, with this many to a unit of promise.
const PRIORITY_STEPS: f32 = 16.0;
/// One node of a huge board can take longer than a time limit.
const MOVES_PER_POLL: u32 = 256;

#[derive(Clone)]
pub(crate) struct LargeBoard {
    position: Position,
    root_player: PlayerId,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    /// The index of the last move's cell.
    last: u32,
    key: u128,
}

impl LargeBoard {
    pub fn new(root_player: PlayerId) -> Self {
        Self { position: Position::default(), root_player }
    }

    /// Whether the next turn is one of the mover's side too.
    fn is_ally_next(&self) -> bool {
        ![self.position.mover(), self.position.next_mover()].contains(&self.root_player)
    }

    /// The moves that need a search. Where a turn has to be planned, a loss in the next one can
    /// come sooner or later, so none is left out for that.
    fn safe_moves(&self) -> impl Iterator<Item = Cell> {
        let (position, is_ally_next) = (&self.position, self.is_ally_next());
        let blocks = if is_ally_next { Vec::new() } else { position.blocks() };
        let (keeps_all, is_quiet) = (is_ally_next || position.plans_turns(), blocks.is_empty());
        let is_hopeless = position.threat_count(position.next_mover()) > 1;
        let quiet = position.game().open_cells().take_while(move |_| is_quiet);
        let is_safe = move |&cell: &Cell| !is_hopeless && !position.hands_over_win(cell);
        blocks.into_iter().chain(quiet).filter(move |cell| keeps_all || is_safe(cell))
    }

    /// With free placement and little time left, the cells of the windows that can be filled before the
    /// goal is decided. An extra piece never hurts, so no other move does better. Static bounds have
    /// settled any position in which the attacker has no such window, so there is always a move.
    fn timely_moves(&self, goal: Points) -> Option<Vec<Cell>> {
        let (position, game, rules) = (&self.position, self.position.game(), self.position.rules());
        let plies = plies_to_go(game.empty_cells() as i32, goal).max(0) as usize;
        // The one who needs the win has the last move that counts.
        let movers = if goal > 0 { plies.div_ceil(2) } else { plies / 2 };
        let rivals = if goal > 0 { movers.saturating_sub(1) } else { movers };
        let is_simple =
            rules.placement() == Placement::Free && rules.is_plain() && rules.players() == 2;
        if !is_simple || movers >= rules.connect() || position.has_threats() {
            return None;
        }
        let mut cells = Vec::new();
        for (piece, _) in game.squares() {
            position.for_each_tally(piece, |window, owner, pieces| {
                let moves = if owner == position.mover() { movers } else { rivals };
                if rules.connect().checked_sub(pieces).is_some_and(|lacking| lacking <= moves) {
                    cells.extend(window.cells(&rules).map(|index| rules.cell(index)));
                }
            });
        }
        cells.retain(|&cell| position.is_open(cell));
        cells.sort_unstable();
        cells.dedup();
        Some(cells)
    }

    /// For the side to move, or that would be if the game went on.
    fn range(&self) -> Range {
        let (position, game, rules) = (&self.position, self.position.game(), self.position.rules());
        let mut bounds = static_bounds(position, self.root_player);
        if position.mover() != self.root_player {
            bounds = bounds.reversed();
        }
        if !bounds.is_exact() && !position.plans_turns() && !self.is_ally_next() {
            // The player whose run beats the mover.
            let runner = rules.winner_by_run_of(position.next_mover());
            let loss = |pieces| -win_at(game, game.ply() + game.plies_to_place(runner, pieces));
            match self.safe_moves().next() {
                // The player after next may have a win, or the mover be left with fouls.
                Some(_) if rules.players() > 2 || rules.is_renju() => {
                    bounds.low = bounds.low.max(-win_at(game, game.ply() + 3))
                }
                Some(_) => bounds.low = bounds.low.max(loss(2)),
                None => bounds = Bounds { low: loss(1), high: loss(1), ..bounds },
            }
        }
        bounds.points(rules)
    }

    /// What the next move's change of turn does to a key.
    fn bits_of_next_turn(&self) -> u128 {
        let (game, now) = (self.position.game(), self.position.game().turn_state());
        Key::bits_of_turn(now) ^ Key::bits_of_turn(game.turn_order().next(now))
    }

    /// What is plain about a move, for the player who makes it.
    fn range_after(&mut self, cell: Cell) -> Range {
        self.position.play(cell);
        let range = self.range();
        self.position.undo();
        range.across_move(self.changes_side())
    }
}

impl Board for LargeBoard {
    type Node = Node;

    const NODES_PER_POLL: u64 = 1;

    fn start(&mut self, game: &Game) -> Start<Node> {
        self.position.follow(game);
        let forced = self.position.forced_moves().first().copied();
        let choice = forced.or_else(|| self.safe_moves().next()).or(game.open_cells().next());
        Start {
            node: Node { last: 0, key: game.key().bits() },
            range: self.range(),
            first_choice: choice.map_or(Cell::new(0, 0), |cell| self.position.safeguarded(cell)),
        }
    }

    fn expand(
        &mut self,
        node: &Node,
        goal: Points,
        mut open: impl FnMut(Node, u32, u128, i32),
        mut goes_on: impl FnMut() -> bool,
    ) -> Option<Settled> {
        let (moves, points) = match self.timely_moves(goal) {
            Some(moves) => (moves, goal - 1),
            None => (self.safe_moves().collect(), Range::ALL.low),
        };
        let mut best = Settled { points, id: 0 };
        let (passed, piece) =
            (node.key ^ self.bits_of_next_turn(), Square::Piece(self.position.mover()));
        for (count, cell) in (1..).zip(moves) {
            (count % MOVES_PER_POLL != 0 || goes_on()).then_some(())?;
            let (id, range) = (self.position.rules().index(cell) as u32, self.range_after(cell));
            if range.low >= goal {
                return Some(Settled { points: range.low, id });
            } else if range.high < goal {
                best.points = best.points.max(range.high);
            } else {
                let key = passed ^ Key::bits_of_square(cell, piece);
                open(Node { last: id, key }, id, key, 0);
            }
        }
        Some(best)
    }

    fn rank(&mut self, _: &Node, _: Points, children: &mut [Child<Node>]) {
        for child in children {
            let promise = (PRIORITY_STEPS * self.position.promise(self.cell(child.id))) as i32;
            child.priority = if self.position.rules().is_misere() { -promise } else { promise };
        }
    }

    fn changes_side(&self) -> bool {
        self.position.game().ends_turn() && !self.is_ally_next()
    }

    fn plies_to_go(&self, empties: i32, goal: Points) -> i32 {
        empties + 1 - (values_per_point(self.position.rules()) * goal - 1).abs()
    }

    fn cell(&self, id: u32) -> Cell {
        self.position.rules().cell(id as usize)
    }

    fn enter(&mut self, child: &Node) {
        self.position.play(self.cell(child.last));
    }

    fn leave(&mut self) {
        self.position.undo();
    }
}
