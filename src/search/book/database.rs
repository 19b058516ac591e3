//! A book's opening database: the move and the score of every position with few pieces.
//!
//! It stores no keys. Positions that fill the same cells form a group, and within it a position is
//! found by the rank of the mover's pieces among all the ways to pick so many of the cells.

use std::collections::HashMap;

use super::Entry;
use crate::rules::{Cell, Game, Square};
use crate::search::points::{Points, Range};

/// With more, a group would have thousands of ranks.
const MOST_PIECES: usize = 12;

/// What the positions of a group share. Colours play no part, so either may have begun.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Group {
    /// By column, and then by row.
    pieces: Vec<Cell>,
    blocks: Vec<Cell>,
    movers_pieces: usize,
    to_place: usize,
}

impl Group {
    /// The group of a position's image, and its rank there, which means nothing beyond `MOST_PIECES`.
    pub fn of(game: &Game, image: impl Fn(Cell) -> Cell) -> (Self, usize) {
        let mut squares: Vec<_> = game.squares().map(|(cell, it)| (image(cell), it)).collect();
        squares.sort_unstable_by_key(|&(cell, _)| cell);
        let (pieces, to_place) = (Vec::with_capacity(squares.len()), game.to_place());
        let mut group = Self { pieces, blocks: Vec::new(), movers_pieces: 0, to_place };
        let mut rank = 0;
        for (cell, square) in squares {
            if square == Square::Piece(game.turn()) && group.pieces.len() < MOST_PIECES {
                // The combinatorial number system.
                group.movers_pieces += 1;
                rank += binomial(group.pieces.len(), group.movers_pieces);
            }
            if square == Square::Blocked { &mut group.blocks } else { &mut group.pieces }
                .push(cell);
        }
        (group, rank)
    }

    /// How many ranks it has.
    fn len(&self) -> usize {
        binomial(self.pieces.len(), self.movers_pieces)
    }
}

fn binomial(of: usize, picked: usize) -> usize {
    (0..picked).fold(1, |ways, done| ways * of.saturating_sub(done) / (done + 1))
}

/// An entry in two characters: the move's place among the legal moves, and the score.
type Code = [u8; 2];

const NO_ENTRY: Code = *b"..";
const MOVES: &[u8] = b"123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SCORES: &[u8] = b"ZYXWVUTSRQPONMLKJIHGFEDCBA0abcdefghijklmnopqrstuvwxyz";
const BEST_SCORE: Points = SCORES.len() as Points / 2;
static MOVE_PLACES: [Option<u8>; 256] = places(MOVES);
static SCORE_PLACES: [Option<u8>; 256] = places(SCORES);

/// Each byte's place in an alphabet.
const fn places(alphabet: &[u8]) -> [Option<u8>; 256] {
    let (mut places, mut place) = ([None; 256], 0);
    while place < alphabet.len() {
        places[alphabet[place] as usize] = Some(place as u8);
        place += 1;
    }
    places
}

/// One group's entries.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Row {
    /// The legal moves, by column and then by row.
    moves: Vec<Cell>,
    /// By rank. It ends after the last entry.
    codes: Vec<Code>,
}

impl Row {
    fn new(game: &Game) -> Self {
        let mut moves: Vec<_> = game.open_cells().collect();
        moves.sort_unstable();
        Self { moves, codes: Vec::new() }
    }

    fn decode(&self, [mv, score]: Code) -> Option<Entry> {
        let best = *self.moves.get(usize::from(MOVE_PLACES[usize::from(mv)]?))?;
        Some(Entry { best, points: Points::from(SCORE_PLACES[usize::from(score)]?) - BEST_SCORE })
    }

    /// `None` for a move or a score beyond its alphabet.
    fn encode(&self, Entry { best, points }: Entry) -> Option<Code> {
        let score = *SCORES.get(usize::try_from(points + BEST_SCORE).ok()?)?;
        Some([*MOVES.get(self.moves.binary_search(&best).ok()?)?, score])
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Database(HashMap<Group, Row>);

impl Database {
    /// Of a position's mirror images, only one need have been stored.
    pub fn get(&self, game: &Game) -> Option<Entry> {
        game.to_move().filter(|_| pieces(game) <= MOST_PIECES)?;
        game.rules().symmetries().find_map(|symmetry| {
            let (group, rank) = Group::of(game, |cell| symmetry.of_cell(cell));
            let row = self.0.get(&group)?;
            let entry = row.decode(*row.codes.get(rank)?)?;
            Some(Entry { best: symmetry.inverse().of_cell(entry.best), ..entry })
        })
    }

    /// Returns whether the entry was stored. After a start with pieces, most ranks would stay empty.
    pub fn insert(&mut self, game: &Game, entry: Entry) -> bool {
        let ((group, rank), row) = (Group::of(game, |cell| cell), Row::new(game));
        let fits = pieces(game) == game.ply() && game.ply() <= MOST_PIECES;
        let Some(code) = row.encode(entry).filter(|_| fits) else { return false };
        let codes = &mut self.0.entry(group).or_insert(row).codes;
        codes.resize(codes.len().max(rank + 1), NO_ENTRY);
        codes[rank] = code;
        true
    }

    /// The entries of a position's group, as one word.
    pub fn write_group(&self, game: &Game) -> String {
        let row = self.0.get(&Group::of(game, |cell| cell).0);
        row.iter().flat_map(|row| row.codes.as_flattened()).map(|&byte| char::from(byte)).collect()
    }

    /// Reads what `write_group` wrote. Each score must be among the `possible` ones.
    pub fn read_group(&mut self, game: &Game, word: &str, possible: Range) -> Result<(), String> {
        if pieces(game) > MOST_PIECES {
            return Err(format!("a group has at most {MOST_PIECES} pieces"));
        }
        let ((group, _), row) = (Group::of(game, |cell| cell), Row::new(game));
        let (codes, rest) = word.as_bytes().as_chunks();
        if codes.len() > group.len() || !rest.is_empty() {
            return Err(format!("expected up to {} entries of two characters", group.len()));
        }
        let is_possible = |entry: Entry| possible.contains(entry.points);
        let is_bad = |&code: &Code| code != NO_ENTRY && !row.decode(code).is_some_and(is_possible);
        if let Some(index) = codes.iter().position(is_bad) {
            return Err(format!("entry {} is not a legal move and a possible score", index + 1));
        }
        self.0.insert(group, Row { codes: codes.to_vec(), ..row });
        Ok(())
    }
}

fn pieces(game: &Game) -> usize {
    game.rules().area() - game.empty_cells() - game.blocks().count()
}
