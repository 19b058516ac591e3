//! The moves of a game, with its variations and comments.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::rules::{Cell, Game, Replay, shared_plies};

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
    /// One for each line, in depth-first order. Being flat, a tree of any depth is safe to drop, and
    /// costs no more to copy than its moves.
    branches: Vec<Branch>,
}

/// The part of a line that the line before it lacks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Branch {
    /// How many moves the two share.
    after: usize,
    cells: Vec<Cell>,
    /// By ply.
    comments: BTreeMap<usize, String>,
}

/// A line of a [`MoveTree`], from where it leaves another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation<'a> {
    /// Its index among the [lines](MoveTree::lines).
    pub line: usize,
    /// How many moves the two share.
    pub after: usize,
    /// Where its own pieces land.
    pub cells: &'a [Cell],
}

/// A position, in the first line that passes through it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub line: usize,
    pub ply: usize,
}

impl Branch {
    fn new(after: usize, cells: &[Cell]) -> Self {
        Self { after, cells: cells.to_vec(), comments: BTreeMap::new() }
    }

    fn end(&self) -> usize {
        self.after + self.cells.len()
    }

    fn split_off(&mut self, after: usize) -> Self {
        let cells = self.cells.split_off(after - self.after);
        Self { after, cells, comments: self.comments.split_off(&(after + 1)) }
    }

    fn append(&mut self, rest: Self) {
        self.cells.extend(rest.cells);
        self.comments.extend(rest.comments);
    }
}

impl MoveTree {
    /// A tree whose only line is this game.
    pub(crate) fn new(game: &Game) -> Self {
        Self { start: game.restarted(), branches: vec![Branch::new(0, game.history())] }
    }

    /// Each line, played to its end. The main line comes first.
    pub fn lines(&self) -> impl Iterator<Item = Game> {
        (0..).map_while(|index| self.line(index))
    }

    /// How many lines there are, the main line included.
    pub fn line_count(&self) -> usize {
        self.branches.len()
    }

    /// How many moves the main line has.
    pub fn main_line_length(&self) -> usize {
        self.main_line().len()
    }

    /// One of the [lines](Self::lines).
    pub fn line(&self, index: usize) -> Option<Game> {
        let (mut cells, mut game) = (Vec::new(), self.start.clone());
        for branch in self.branches.get(..=index)? {
            cells.truncate(branch.after);
            cells.extend(&branch.cells);
        }
        game.replay(&cells);
        Some(game)
    }

    /// The index of the first line that passes through a position.
    pub fn line_through(&self, position: &Game) -> Option<usize> {
        Some(self.find(position)?.line)
    }

    /// The tree's alternatives to the moves of a game, and its ways on from the game's end, by ply.
    pub fn variations_of(&self, game: &Game) -> Vec<Variation<'_>> {
        let variation = |(line, after): (usize, usize)| {
            let cells = &self.branches[line].cells[after - self.branches[line].after..];
            (!cells.is_empty()).then_some(Variation { line, after, cells })
        };
        let mut found = Vec::from_iter(self.lines_along(game).filter_map(variation));
        found.sort_by_key(|it| it.after);
        found
    }

    /// The comments along a game's moves, each with the number of moves before it.
    pub fn comments_of(&self, game: &Game) -> BTreeMap<usize, &str> {
        let comments =
            |(line, shared): (usize, usize)| self.branches[line].comments.range(..=shared);
        self.lines_along(game).flat_map(comments).map(|(&ply, text)| (ply, text.as_str())).collect()
    }

    /// Each line whose branch begins on a game's way, and how many moves it shares with the game.
    fn lines_along(&self, game: &Game) -> impl Iterator<Item = (usize, usize)> {
        let mut shared = 0;
        self.branches.iter().enumerate().filter_map(move |(line, Branch { after, cells, .. })| {
            let rest = game.history().get(*after..).filter(|_| *after <= shared)?;
            shared = after + shared_plies(cells, rest);
            Some((line, shared))
        })
    }

    /// The comment on a position, or on the move that led to it.
    pub fn comment(&self, position: &Game) -> Option<&str> {
        self.comment_at(self.find(position)?)
    }

    pub(crate) fn main_line(&self) -> &[Cell] {
        &self.branches[0].cells
    }

    /// Each other line, as the number of moves that it shares with the line before, and its own moves.
    pub(crate) fn variations(&self) -> impl Iterator<Item = (usize, &[Cell])> {
        self.branches[1..].iter().map(|branch| (branch.after, &branch.cells[..]))
    }

    /// Adds moves after the first `after` of the last line. The caller checks that they are legal and new.
    pub(crate) fn push_variation(&mut self, after: usize, cells: &[Cell]) {
        match self.branches.last_mut().filter(|last| last.end() == after) {
            Some(last) => last.cells.extend(cells),
            None => self.branches.push(Branch::new(after, cells)),
        }
    }

    /// Each comment, with the number of its move. The moves are counted through all the lines.
    pub(crate) fn numbered_comments(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut moves = 0;
        self.branches.iter().flat_map(move |Branch { after, cells, comments }| {
            let before = moves;
            moves += cells.len();
            comments.iter().map(move |(ply, text)| (before + ply - after, text.as_str()))
        })
    }

    /// The inverse of [`Self::numbered_comments`]. The error is a number that no move has.
    pub(crate) fn set_numbered_comments(
        &mut self,
        comments: BTreeMap<usize, &str>,
    ) -> Result<(), usize> {
        let (mut line, mut before) = (0, 0);
        for (number, text) in comments {
            while number - before > self.branches.get(line).ok_or(number)?.cells.len() {
                before += self.branches[line].cells.len();
                line += 1;
            }
            self.set_comment(Node { line, ply: self.branches[line].after + number - before }, text);
        }
        Ok(())
    }

    /// Empty text removes the comment.
    pub(super) fn set_comment(&mut self, node: Node, text: &str) {
        let comments = &mut self.branches[node.line].comments;
        match text {
            "" => comments.remove(&node.ply),
            _ => comments.insert(node.ply, text.to_owned()),
        };
    }

    /// Whether it has every line and comment of another tree with the same start.
    pub(super) fn contains(&self, other: &Self) -> bool {
        let mut cells = Vec::new();
        other.branches.iter().all(|branch| {
            cells.truncate(branch.after);
            cells.extend(&branch.cells);
            let comment = |ply: usize| self.comment_at(self.follow(0, &cells[..ply]));
            self.follow(0, &cells).ply == cells.len()
                && branch.comments.iter().all(|(&ply, text)| comment(ply) == Some(text))
        })
    }

    pub(super) fn find(&self, position: &Game) -> Option<Node> {
        let node = self.follow(0, position.history());
        (position.origin() == self.start.origin() && node.ply == position.ply()).then_some(node)
    }

    /// Adds what is new of some moves after the main line's first `ply`, as the last variation there.
    pub(super) fn add(&mut self, ply: usize, cells: &[Cell]) -> Node {
        let known = self.follow(ply, cells);
        let (new, mut line) = (&cells[known.ply - ply..], known.line);
        if self.branches[line].end() == known.ply {
            self.branches[line].cells.extend(new);
        } else if !new.is_empty() {
            line = self.later_lines_through(known).end;
            self.branches.insert(line, Branch::new(known.ply, new));
        }
        Node { line, ply: ply + cells.len() }
    }

    /// Makes the main line go on with these moves after its first `ply`.
    pub(super) fn promote(&mut self, ply: usize, cells: &[Cell]) {
        self.add(ply, cells);
        loop {
            let fork = ply + shared_plies(&self.main_line()[ply..], cells);
            let variation = self.variation(Node { line: 0, ply: fork }, cells.get(fork - ply));
            let Some(line) = variation else { return };
            let its_variations = self.later_lines_through(Node { line, ply: fork + 1 });
            let (demoted, promoted) =
                (self.branches[0].split_off(fork), self.branches.remove(line));
            self.branches[0].append(promoted);
            self.branches.insert(1, demoted);
            self.branches[1..its_variations.end].rotate_right(its_variations.len());
        }
    }

    /// Removes a node other than the root, with all that follows from it.
    pub(super) fn remove(&mut self, node @ Node { line, ply }: Node) {
        self.branches.drain(self.later_lines_through(node));
        self.branches[line].split_off(ply - 1);
        if self.branches.get(line + 1).is_some_and(|next| next.after == ply - 1) {
            let next = self.branches.remove(line + 1);
            self.branches[line].append(next);
        } else if line > 0 && self.branches[line].cells.is_empty() {
            self.branches.remove(line);
        }
    }

    fn comment_at(&self, node: Node) -> Option<&str> {
        self.branches[node.line].comments.get(&node.ply).map(String::as_str)
    }

    /// As far as the tree has some moves after the main line's first `ply`.
    fn follow(&self, ply: usize, cells: &[Cell]) -> Node {
        let mut node = Node { line: 0, ply };
        loop {
            let Branch { after, cells: own, .. } = &self.branches[node.line];
            node.ply += shared_plies(&own[node.ply - after..], &cells[node.ply - ply..]);
            let Some(line) = self.variation(node, cells.get(node.ply - ply)) else { return node };
            node.line = line;
        }
    }

    /// The line that leaves a node's own with this move.
    fn variation(&self, node: Node, first: Option<&Cell>) -> Option<usize> {
        let begins = |branch: &Branch| (branch.after, branch.cells.first()) == (node.ply, first);
        self.later_lines_through(node).find(|&line| begins(&self.branches[line]))
    }

    fn later_lines_through(&self, node: Node) -> Range<usize> {
        let later = &self.branches[node.line + 1..];
        node.line + 1..node.line + 1 + later.iter().take_while(|it| it.after >= node.ply).count()
    }
}
