//! Bitboards, for boards that fit 64 or 128 bits.
#![expect(clippy::needless_range_loop, reason = "plain loops are what become vector code")]

mod bits;
pub(crate) mod features;
mod follow_up;
mod history;
mod horizon;
mod kernel;
mod layout;
mod misere;
mod node;
pub(crate) mod ordering;
mod pairing;
mod static_bounds;
#[cfg(test)]
mod tests;

use bits::Bits;
use history::History;
use kernel::{Batch, Kernel, LANES};
use layout::Layout;
pub(crate) use node::Node;

use super::board::{Board, Child, Settled, Start};
use crate::rules::{Cell, Game, Placement, Rules, Square, Surface, scramble};
use crate::search::points::{Points, Range, plies_to_go, win_now};

/// Searches no deeper than this order their moves without the network. Set by hand.
pub(crate) const ROUGH_PLIES: i32 = 12;
/// In the ordering network's units, chosen by node counts.
const PER_UNPAIRED_CELL: i32 = 180_000;
/// Mirror images share a key while this much of the board is empty. Later they rarely meet.
/// Set by hand.
const MIRROR_FRACTION: f32 = 0.62;

pub(crate) fn supports(rules: Rules) -> bool {
    // Round a narrower cylinder, a row would meet itself.
    let has_surface = rules.surface() == Surface::Flat
        || (rules.surface() == Surface::Cylinder && rules.width() >= rules.connect());
    let is_otherwise_plain =
        rules.with_surface(Surface::Flat).with_misere(false).is_ok_and(|rules| rules.is_plain());
    let is_variant = rules.placement() == Placement::Gravity && has_surface && is_otherwise_plain;
    (rules.is_plain() || is_variant) && rules.players() == 2 && size(rules) <= 128
}

/// The bits that a board's layout takes.
pub(crate) fn size(rules: Rules) -> usize {
    rules.width() * (rules.height() + 1)
}

/// The bits that its keys take.
pub(crate) fn key_bits(rules: Rules) -> u32 {
    if rules.placement() == Placement::Gravity { size(rules).min(128) as u32 } else { 128 }
}

#[derive(Clone)]
pub(crate) struct Bitboard<B> {
    pub layout: Layout<B>,
    kernel: Kernel<B>,
    batch: Batch<B>,
    history: History,
    mirror_empties: i32,
}

impl<B: Bits> Bitboard<B> {
    /// For all games with this one's rules and blocks.
    pub fn new(game: &Game) -> Self {
        let layout = Layout::<B>::new(game);
        let is_symmetric = layout.mirrored(layout.board) == layout.board;
        let mirror_empties = (layout.board.count() as f32 * MIRROR_FRACTION) as i32;
        Self {
            layout,
            kernel: Kernel::fastest(&layout),
            batch: Batch::default(),
            history: History::new(),
            mirror_empties: if is_symmetric { mirror_empties } else { i32::MAX },
        }
    }

    /// Under gravity the network knows all that the rough priority does, and takes its place.
    #[inline]
    fn ask_network(&mut self, node: &Node<B>, goal: Points, children: &mut [Child<Node<B>>]) {
        let batch = &mut self.batch;
        for children in children.chunks_mut(LANES) {
            batch.len = children.len();
            for (lane, child) in children.iter().enumerate() {
                (batch.cell[lane], batch.threats[lane]) =
                    (child.node.last, child.node.rival_threats);
            }
            self.kernel.rank(&self.layout, node, goal, batch);
            for (child, &priority) in children.iter_mut().zip(&batch.priority) {
                child.priority =
                    priority + if self.layout.has_gravity { 0 } else { child.priority };
            }
        }
    }

    #[inline]
    fn key(&self, halves: [B; 2], empties: i32) -> u128 {
        let [low, high] = match empties >= self.mirror_empties {
            true => halves.min(halves.map(|half| self.layout.mirrored(half))),
            false => halves,
        };
        if B::SIZE == 64 {
            low.into() | high.into() << 64
        } else {
            low.into() ^ scramble(high.into())
        }
    }
}

impl<B: Bits> Board for Bitboard<B> {
    type Node = Node<B>;

    const NODES_PER_POLL: u64 = 128;

    fn start(&mut self, game: &Game) -> Start<Node<B>> {
        self.history = History::new();
        let layout = &self.layout;
        let (mut pieces, mut filled) = (B::NONE, B::NONE);
        for (cell, square) in game.squares().filter(|&(_, square)| square != Square::Blocked) {
            filled = filled | layout.bit(cell);
            pieces = pieces | layout.bit(cell).when(square == Square::Piece(game.turn()));
        }
        let last = game.history().last().map_or(B::NONE, |&cell| layout.bit(cell));
        let (empty, open) = (layout.board & !filled, layout.open(filled));
        let (threats, rival_threats) =
            (layout.threats(pieces, empty), layout.threats(pieces ^ filled, empty));
        let empties = empty.count();
        let moves = if layout.is_misere {
            open & !threats
        } else {
            layout.safe_moves(filled, rival_threats)
        };
        let (range, choices) = if layout.is_misere && moves.any() {
            (Range { low: -win_now(empties - 2), high: win_now(empties - 1) }, moves)
        } else if layout.is_misere {
            (Range::exactly(-win_now(empties)), open)
        } else if (threats & open).any() {
            (Range::exactly(win_now(empties)), threats & open)
        } else if moves.any() {
            (Range { low: -win_now(empties - 3), high: win_now(empties - 2) }, moves)
        } else {
            let blocks = rival_threats & open;
            (Range::exactly(-win_now(empties - 1)), if blocks.any() { blocks } else { open })
        };
        let node = Node { pieces, filled, rival_threats, moves, last, empties };
        Start { node, range, first_choice: layout.cell(choices) }
    }

    #[inline]
    fn expand(
        &mut self,
        node: &Node<B>,
        goal: Points,
        mut open: impl FnMut(Node<B>, u32, u128, i32),
        _: impl FnMut() -> bool,
    ) -> Option<Settled> {
        let mut best = Settled { points: -win_now(node.empties - 1), id: 0 };
        let mut moves = node.moves;
        while moves.any() {
            let batch = &mut self.batch;
            moves = batch.fill(moves);
            self.kernel.static_bounds(&self.layout, node, goal, batch);
            let batch = &self.batch;
            let lanes = 0..batch.len.min(LANES);
            let id = |lane: usize| batch.cell[lane].first_index();
            let surest = lanes
                .clone()
                .map(|lane| batch.low[lane] * LANES as Points + lane as Points)
                .max()
                .unwrap_or(0);
            if surest >= goal * LANES as Points {
                let lane = surest.rem_euclid(LANES as Points) as usize;
                return Some(Settled { points: batch.low[lane], id: id(lane) });
            }
            for lane in lanes {
                if batch.high[lane] < goal {
                    best.points = best.points.max(batch.high[lane]);
                    continue;
                }
                let cell = batch.cell[lane];
                let mut priority = batch.priority[lane];
                if !self.layout.has_gravity && goal == 0 {
                    match pairing::shortfall(&self.layout, node, cell) {
                        0 => return Some(Settled { points: 0, id: id(lane) }),
                        cells => priority -= PER_UNPAIRED_CELL * cells,
                    }
                }
                let child = Node {
                    pieces: node.pieces ^ node.filled,
                    filled: node.filled | cell,
                    rival_threats: batch.threats[lane],
                    moves: batch.replies[lane],
                    last: cell,
                    empties: node.empties - 1,
                };
                open(
                    child,
                    id(lane),
                    self.key([batch.key[0][lane], batch.key[1][lane]], child.empties),
                    priority,
                );
            }
        }
        Some(best)
    }

    #[inline]
    fn rank(&mut self, node: &Node<B>, goal: Points, children: &mut [Child<Node<B>>]) {
        if plies_to_go(node.empties, goal) > ROUGH_PLIES && !self.layout.is_misere {
            self.ask_network(node, goal, children);
        }
        for child in children {
            child.priority += self.history.bonus(node, child.id);
        }
    }

    #[inline]
    fn learn(&mut self, node: &Node<B>, best: u32, failed: impl Iterator<Item = u32>) {
        // A forced move says nothing of its worth elsewhere.
        if node.moves.without_first().any() {
            self.history.learn(node, best, failed);
        }
    }

    fn cell(&self, id: u32) -> Cell {
        self.layout.cell(B::ONE.up(id))
    }
}
