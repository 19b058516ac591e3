use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::sensible_moves;
use crate::platform::Random;
use crate::rules::{Cell, Outcome, Replay};
use crate::search::position::Position;

/// The usual constant for shares from 0 to 1.
const EXPLORATION: f32 = std::f32::consts::SQRT_2;

#[derive(Default)]
struct Node {
    visits: f32,
    /// The shares of the player who made the move.
    total: f32,
    /// `None` until the node's second visit.
    untried: Option<Vec<Cell>>,
    children: Vec<(Cell, Node)>,
}

pub(super) fn choose(
    position: &mut Position,
    random: &mut Random,
    has_budget: &mut dyn FnMut() -> bool,
) -> Option<Cell> {
    let (mut root, ply) = (Node { visits: 1.0, ..Node::default() }, position.ply());
    while root.children.is_empty() | has_budget() {
        root.visit(position, random)?;
        position.rewind(ply);
    }
    let merit = |node: &Node| (node.visits, node.total);
    let best = root.children.iter().reduce(|a, b| if merit(&b.1) > merit(&a.1) { b } else { a });
    best.map(|&(cell, _)| cell)
}

impl Node {
    /// Leaves the position at the end of the game.
    fn visit(&mut self, position: &mut Position, random: &mut Random) -> Option<Outcome> {
        self.visits += 1.0;
        if self.visits == 1.0 || position.game().outcome().is_some() {
            return play_out(position, random);
        }
        let untried = self.untried.get_or_insert_with(|| {
            let mut cells = sensible_moves(position);
            cells.shuffle(random);
            cells
        });
        self.children.extend(untried.pop().map(|cell| (cell, Self::default())));
        let (mover, log) = (position.mover(), self.visits.ln());
        let ucb = |node: &Self| match node.visits {
            0.0 => f32::MAX,
            visits => node.total / visits + EXPLORATION * (log / visits).sqrt(),
        };
        let (cell, child) =
            self.children.iter_mut().max_by(|a, b| ucb(&a.1).total_cmp(&ucb(&b.1)))?;
        position.play(*cell);
        let outcome = child.visit(position, random)?;
        child.total += outcome.share(mover, position.rules());
        Some(outcome)
    }
}

fn play_out(position: &mut Position, random: &mut Random) -> Option<Outcome> {
    while position.game().outcome().is_none() {
        let urgent = position.urgent_move();
        let mut guess = || position.game().open_cells().choose(random);
        let quick = urgent.or_else(|| guess().filter(|&cell| !position.hands_over_win(cell)));
        position.play(quick.or_else(|| sensible_moves(position).choose(random).copied())?);
    }
    position.game().outcome()
}
