//! Zobrist keys, with a mixing function in place of a table as large as the board.

use super::turn_order::TurnState;
use super::{Cell, Game, Rules, Setup, Square, Symmetry};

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
        let Setup {
            width,
            height,
            connect,
            players,
            placement,
            surface,
            exact,
            misere,
            renju,
            stones,
            first_stones,
        } = rules.setup();
        let runs = if renju { 2 } else { exact.into() };
        let choices = [placement as usize, surface as usize, runs, misere.into()];
        let numbers = [width, height, connect, players, stones, first_stones].into_iter();
        Self(numbers.chain(choices).fold(0, |key, number| scramble(key ^ number as u128)))
    }

    /// What filling a cell changes in a key's bits.
    #[inline]
    pub(crate) fn bits_of_square(cell: Cell, square: Square) -> u128 {
        let number = match square {
            Square::Piece(player) => player.number(),
            Square::Empty | Square::Blocked => usize::from(u16::MAX),
        };
        scramble(scramble((cell.column() as u128) << 32 | (cell.row() << 16 | number) as u128))
    }

    /// The turn's part in the key of an unfinished game. After a start, the pieces don't tell it.
    #[inline]
    pub(crate) fn bits_of_turn(TurnState { player, left }: TurnState) -> u128 {
        scramble(scramble(u128::from(left) << 64 | player.index() as u128))
    }

    #[inline]
    pub(crate) fn bits(self) -> u128 {
        self.0
    }
}

impl From<Key> for u128 {
    fn from(key: Key) -> Self {
        key.0
    }
}

impl Game {
    /// The position's key. It takes time in proportion to the pieces.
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
        let turn = self.to_move().map_or(0, |_| Key::bits_of_turn(self.turn_state()));
        let squares = self.squares().map(|(cell, square)| Key::bits_of_square(image(cell), square));
        Key(squares.fold(Key::of_empty_board(self.rules()).0 ^ turn, |key, bits| key ^ bits))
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
