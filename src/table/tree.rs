//! The moves of a game, with its variations and comments.

use std::sync::Arc;

use crate::rules::{Cell, Game, Replay};

/// Every line that has been played or tried in a game, and the comments on its positions.
///
/// The first line is the *main line*, and the game in progress stands somewhere on it. The others
/// are *variations*. A position is named by the [`Game`] whose moves lead to it.
///
/// ```
/// use inarow::{Command, Game, Move, Table};
///
/// let mut table = Table::new(Game::from_moves(Default::default(), "3 4")?, [], 0);
/// table.apply(Command::Undo)?;
/// table.play(Move::drop(2))?;
/// let lines: Vec<_> = table.tree().lines().map(|line| line.notation()).collect();
/// assert_eq!(lines, ["3 3", "3 4"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveTree {
    start: Game,
    /// In depth-first order from the root, so a subtree is a range, and a main-line node's index is
    /// its ply. Being flat, a tree of any depth is safe to copy and to drop.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Node {
    ply: u32,
    /// The root's means nothing.
    cell: Cell,
    /// Behind a thin pointer, as a game may have a million nodes.
    comment: Option<Arc<String>>,
}

fn nodes(after: usize, cells: &[Cell]) -> impl Iterator<Item = Node> {
    (after as u32 + 1..).zip(cells).map(|(ply, &cell)| Node { ply, cell, comment: None })
}

impl MoveTree {
    /// A tree whose only line is this game.
    pub(crate) fn new(game: &Game) -> Self {
        let root = Node { ply: 0, cell: Cell::new(0, 0), comment: None };
        let nodes = [root].into_iter().chain(nodes(0, game.history())).collect();
        Self { start: game.restarted(), nodes }
    }

    /// Each line, played to its end. The main line comes first.
    pub fn lines(&self) -> impl Iterator<Item = Game> {
        (0..).map_while(|index| self.line(index))
    }

    /// How many lines there are, the main line included.
    pub fn line_count(&self) -> usize {
        self.branches().count()
    }

    /// How many moves the main line has.
    pub fn main_line_length(&self) -> usize {
        self.nodes.iter().enumerate().take_while(|(index, it)| it.ply as usize == *index).count()
            - 1
    }

    /// One of the [lines](Self::lines).
    pub fn line(&self, index: usize) -> Option<Game> {
        let (mut cells, mut branches) = (Vec::new(), self.branches());
        for _ in 0..=index {
            let (shared, moves) = branches.next()?;
            cells.truncate(shared);
            cells.extend(moves);
        }
        let mut game = self.start.clone();
        game.replay(&cells);
        Some(game)
    }

    /// The index of the first line that passes through a position.
    pub fn line_through(&self, position: &Game) -> Option<usize> {
        let before = &self.nodes[..=self.find(position)?];
        Some(before.windows(2).filter(|pair| pair[1].ply <= pair[0].ply).count())
    }

    /// The comment on a position, or on the move that led to it.
    pub fn comment(&self, position: &Game) -> Option<&str> {
        Some(self.nodes[self.find(position)?].comment.as_ref()?)
    }

    /// Each line as the number of moves that it shares with the line before, and its other moves.
    pub(crate) fn branches(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = Cell>)> {
        self.nodes.chunk_by(|a, b| b.ply > a.ply).map(|run| {
            let moves = run.iter().filter(|node| node.ply > 0).map(|node| node.cell);
            (run[0].ply.saturating_sub(1) as usize, moves)
        })
    }

    /// Adds a branch after all the others. The caller checks that it is legal and new.
    pub(crate) fn push_branch(&mut self, shared: usize, cells: &[Cell]) {
        self.nodes.extend(nodes(shared, cells));
    }

    /// Each comment, with the index of its node.
    pub(crate) fn comments(&self) -> impl Iterator<Item = (usize, &str)> {
        let nodes = self.nodes.iter().enumerate();
        nodes.filter_map(|(index, node)| Some((index, node.comment.as_ref()?.as_str())))
    }

    /// Returns whether there is such a node. Empty text removes the comment.
    pub(crate) fn set_comment(&mut self, node: usize, text: &str) -> bool {
        let comment = (!text.is_empty()).then(|| Arc::new(text.into()));
        self.nodes.get_mut(node).map(|node| node.comment = comment).is_some()
    }

    /// The main line's move after this many, if it goes on.
    pub(super) fn main_move(&self, ply: usize) -> Option<Cell> {
        self.nodes.get(ply + 1).filter(|node| node.ply as usize == ply + 1).map(|node| node.cell)
    }

    /// Whether it has every line and comment of another tree with the same start.
    pub(super) fn contains(&self, other: &Self) -> bool {
        // Our nodes along the other's present line.
        let mut path = Vec::new();
        other.nodes.iter().all(|node| {
            path.truncate(node.ply as usize);
            let own = path.last().map_or(Some(0), |&parent| self.child(parent, node.cell));
            path.extend(own);
            own.is_some_and(|own| node.comment.is_none() || self.nodes[own].comment == node.comment)
        })
    }

    /// The index of a position's node.
    pub(super) fn find(&self, position: &Game) -> Option<usize> {
        let root = (position.origin() == self.start.origin()).then_some(0)?;
        position.history().iter().try_fold(root, |node, &cell| self.child(node, cell))
    }

    /// Adds what is new of some moves from a node, after its other variations. Returns the last node.
    pub(super) fn add(&mut self, mut node: usize, cells: &[Cell]) -> usize {
        for (known, &cell) in cells.iter().enumerate() {
            let Some(child) = self.child(node, cell) else {
                let (end, new) = (self.subtree_end(node), &cells[known..]);
                self.nodes.splice(end..end, nodes(self.nodes[node].ply as usize, new));
                return end + new.len() - 1;
            };
            node = child;
        }
        node
    }

    /// Makes the main line go on with these moves after its first `ply`.
    pub(super) fn promote(&mut self, ply: usize, cells: &[Cell]) {
        self.add(ply, cells);
        for (node, &cell) in (ply..).zip(cells) {
            if let Some(child) = self.child(node, cell).filter(|&child| child != node + 1) {
                let end = self.subtree_end(child);
                self.nodes[node + 1..end].rotate_right(end - child);
            }
        }
    }

    /// Removes a node other than the root, with all that follows from it.
    pub(super) fn remove(&mut self, node: usize) {
        self.nodes.drain(node..self.subtree_end(node));
    }

    fn descendants(&self, node: usize) -> impl Iterator<Item = (usize, &Node)> {
        let ply = self.nodes[node].ply;
        (node + 1..).zip(&self.nodes[node + 1..]).take_while(move |(_, later)| later.ply > ply)
    }

    fn subtree_end(&self, node: usize) -> usize {
        node + 1 + self.descendants(node).count()
    }

    fn child(&self, node: usize, cell: Cell) -> Option<usize> {
        let wanted = (self.nodes[node].ply + 1, cell);
        self.descendants(node).find(|(_, it)| (it.ply, it.cell) == wanted).map(|(index, _)| index)
    }
}
