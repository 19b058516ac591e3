//! The variations and comments of an SGF record.

use std::collections::BTreeMap;

use super::sgf::{Points, mover};
use super::sgf_syntax::{Property, Token, Tokenizer};
use crate::formats::field::Fault;
use crate::rules::{Cell, Game, Move, Replay};
use crate::table::MoveTree;

/// An opening library has many more than a game.
const MOST_VALUES: usize = 2_000_000;

/// A position. Variations that begin alike share theirs.
#[derive(Default)]
struct Node {
    /// Each move, and the index of its node.
    children: Vec<(Cell, usize)>,
    comments: Vec<String>,
}

/// Where the reading stands, or returns to after a variation.
#[derive(Clone, Copy, Default)]
struct Place {
    ply: usize,
    node: usize,
    /// Whether it comes before the end of the set-up, and so is no position of the game.
    is_early: bool,
}

struct Reading {
    nodes: Vec<Node>,
    line: Game,
    at: Place,
    /// They wait for the end of their SGF node, since its move may come after them.
    comments: Vec<String>,
}

/// `game` is the main line, which has been checked, and `set_up` is where its start is complete.
/// What can't be read or played of another line, such as a pass, is kept as text in a comment.
pub(super) fn read<'a>(text: &'a str, game: &Game, set_up: &str) -> Result<MoveTree, Fault<'a>> {
    let mut tokenizer = Tokenizer::at_first_game(text, MOST_VALUES)?;
    let (nodes, line) = (vec![Node::default()], game.restarted());
    let mut reading = Reading { nodes, line, at: Place::default(), comments: Vec::new() };
    if let Err(rest) = reading.take_all(&mut tokenizer, set_up) {
        reading.comments.extend((!rest.is_empty()).then(|| format!("Not read: {rest}")));
    }
    reading.end_node();
    Ok(reading.tree())
}

impl Reading {
    /// The error is the text from the first fault of syntax on.
    fn take_all<'a>(&mut self, tokenizer: &mut Tokenizer<'a>, set_up: &str) -> Result<(), &'a str> {
        let (mut forks, mut is_main) = (Vec::new(), true);
        loop {
            let rest = tokenizer.rest();
            let is_early = rest.as_ptr() < set_up.as_ptr();
            let token = tokenizer.token().map_err(|_| rest)?;
            if !matches!(token, Token::Property(_)) {
                self.end_node();
            }
            match token {
                Token::Node => {}
                Token::Open => {
                    forks.push(Place { is_early: is_early || self.at.is_early, ..self.at })
                }
                Token::Close => {
                    let Some(fork) = forks.pop().filter(|_| !forks.is_empty()) else {
                        return Ok(());
                    };
                    (self.at, is_main) = (fork, false);
                    self.line.rewind(fork.ply);
                }
                Token::Property(it) if it.name == "C" => self.comments.push(it.values.concat()),
                Token::Property(_) if is_main && is_early => {}
                Token::Property(it) => {
                    if self.take(&it).is_none() && !is_main {
                        let later = tokenizer.skip_variation().map_err(|_| rest)?;
                        self.comments.push(format!(
                            "A variation that cannot be played: {}{later}",
                            it.source
                        ));
                    }
                }
            }
        }
    }

    fn end_node(&mut self) {
        self.nodes[self.at.node].comments.append(&mut self.comments);
    }

    /// Returns nothing if the line can't go on with it.
    fn take(&mut self, property: &Property) -> Option<()> {
        let Some(player) = mover(&property.name) else {
            return (!["AB", "AW", "AE"].contains(&&*property.name)).then_some(());
        };
        let cells = Points::of(self.line.rules()).of_move(property).ok()?;
        (!cells.is_empty() && !self.at.is_early).then_some(())?;
        for cell in cells {
            self.line.play_as(player, Move::place(cell)).ok()?;
            let (new, children) = (self.nodes.len(), &mut self.nodes[self.at.node].children);
            let known = children.iter().find(|child| child.0 == cell).map(|child| child.1);
            if known.is_none() {
                children.push((cell, new));
                self.nodes.push(Node::default());
            }
            self.at = Place { ply: self.line.ply(), node: known.unwrap_or(new), ..self.at };
        }
        Some(())
    }

    fn tree(&self) -> MoveTree {
        let (mut tree, mut comments) = (MoveTree::new(&self.line.restarted()), Vec::new());
        let mut waiting = vec![(0, None, 0)];
        while let Some((ply, cell, node)) = waiting.pop() {
            let Node { children, comments: own } = &self.nodes[node];
            cell.inspect(|&cell| tree.push_variation(ply - 1, &[cell]));
            comments.push(own.join("\n").replace("\r\n", "\n").replace('\r', "\n"));
            waiting.extend(children.iter().rev().map(|&(cell, node)| (ply + 1, Some(cell), node)));
        }
        let numbered = BTreeMap::from_iter(comments.iter().map(String::as_str).enumerate());
        tree.set_numbered_comments(numbered).expect("there is one for each move");
        tree
    }
}
