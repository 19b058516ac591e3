//! Zobrist keys, with a mixing function in place of a table as large as the board.

use super::{Cell, Game, PlayerId, Rules, Setup, Symmetry};

/// Stands for a position under its rules, whatever the order of the moves. It is a 128-bit hash,
/// which may differ from one release to the next.
///
/// ```
/// use inarow::{Game, Rules};
///
/// let game = |moves| Game::from_moves(Rules::default(), moves).unwrap();
/// assert_eq!(game("1 2 3").key(), game("3 2 1").key());
/// assert_ne!(game("1 2 3").key(), game("6 5 4").key());
/// assert_eq!(game("1 2 3").canonical_key(), game("6 5 4").canonical_key());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u128);

impl Key {
    fn of_empty_board(rules: Rules) -> Self {
        let Setup { width, height, connect, players, placement } = rules.setup();
        let numbers = [width, height, connect, players, placement as usize];
        Self(numbers.into_iter().fold(0, |key, number| scramble(key ^ number as u128)))
    }

    /// What a piece changes in a key's bits.
    #[inline]
    pub(crate) fn bits_of_piece(cell: Cell, player: PlayerId) -> u128 {
        scramble(scramble(
            (cell.column() as u128) << 32 | (cell.row() << 16 | player.number()) as u128,
        ))
    }

    #[inline]
    pub(crate) fn bits(self) -> u128 {
        self.0
    }
}

impl Game {
    /// The position's key. It takes time in proportion to the moves played.
    pub fn key(&self) -> Key {
        self.key_of_image(|cell| cell)
    }

    /// A key that the position shares with its mirror images and turns.
    pub fn canonical_key(&self) -> Key {
        self.canonical().0
    }

    /// The symmetry that takes the position to the image whose key is the canonical one. With it
    /// and its inverse, a move kept under that key serves every image.
    pub fn canonical_symmetry(&self) -> Symmetry {
        self.canonical().1
    }

    pub(crate) fn canonical(&self) -> (Key, Symmetry) {
        self.images().min_by_key(|&(key, _)| key).expect("one symmetry moves nothing")
    }

    /// The key of the position's image under each symmetry.
    pub(crate) fn images(&self) -> impl Iterator<Item = (Key, Symmetry)> {
        let symmetries = self.rules().symmetries();
        symmetries.map(|symmetry| (self.key_of_image(|cell| symmetry.of_cell(cell)), symmetry))
    }

    fn key_of_image(&self, image: impl Fn(Cell) -> Cell) -> Key {
        let pieces = self.history().iter().filter_map(|&cell| Some((cell, self.owner(cell)?)));
        let empty = Key::of_empty_board(self.rules());
        pieces.fold(empty, |key, (cell, owner)| Key(key.0 ^ Key::bits_of_piece(image(cell), owner)))
    }
}

/// A one-to-one mix in which every bit affects the others.
#[inline]
pub(crate) fn scramble(key: u128) -> u128 {
    /// Odd, so that multiplying by it loses nothing.
    const MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    let spread = (key ^ key >> 64).wrapping_mul(MULTIPLIER);
    (spread ^ spread >> 64).wrapping_mul(MULTIPLIER)
}
