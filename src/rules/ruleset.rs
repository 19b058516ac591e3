use super::{Cell, Placement, PlayerId};

/// A playable set of rules. The default is 6×6, four in a row, two players, with gravity.
///
/// ```
/// use inarow::{Placement, Rules};
///
/// let gomoku = Rules::new(15, 15, 5)?.with_placement(Placement::Free);
/// assert_eq!(gomoku.players(), 2);
/// assert!(Rules::new(3, 3, 4).is_err());
/// # Ok::<(), inarow::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    width: u16,
    height: u16,
    connect: u16,
    players: u8,
    placement: Placement,
}

/// A rule is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The width that was asked for.
    #[error("width must be from 1 to {max}, not {0}", max = Rules::MAX_SIDE)]
    Width(usize),
    /// The height that was asked for.
    #[error("height must be from 1 to {max}, not {0}", max = Rules::MAX_SIDE)]
    Height(usize),
    /// The run is empty, or doesn't fit on the board.
    #[error("connect must be from 1 to {longer_side}, the board's longer side, not {connect}")]
    Connect {
        /// The run length that was asked for.
        connect: usize,
        /// The longest run that fits.
        longer_side: usize,
    },
    /// The number of players that was asked for.
    #[error("players must be from 2 to {max}, not {0}", max = Rules::MAX_PLAYERS)]
    Players(usize),
}

impl Rules {
    /// The greatest width or height.
    pub const MAX_SIDE: usize = 1000;
    /// The greatest number of players.
    pub const MAX_PLAYERS: usize = 255;

    /// Two players with gravity, where `connect` in a row wins.
    pub fn new(width: usize, height: usize, connect: usize) -> Result<Self, RulesError> {
        let sides = 1..=Self::MAX_SIDE;
        let longer_side = width.max(height);
        if !sides.contains(&width) {
            Err(RulesError::Width(width))
        } else if !sides.contains(&height) {
            Err(RulesError::Height(height))
        } else if !(1..=longer_side).contains(&connect) {
            Err(RulesError::Connect { connect, longer_side })
        } else {
            let [width, height, connect] = [width, height, connect].map(|n| n as u16);
            Ok(Self { width, height, connect, ..Self::default() })
        }
    }

    /// The same rules for another number of players.
    pub fn with_players(self, players: usize) -> Result<Self, RulesError> {
        match u8::try_from(players) {
            Ok(players @ 2..) => Ok(Self { players, ..self }),
            _ => Err(RulesError::Players(players)),
        }
    }

    /// The same rules with another placement.
    #[must_use]
    pub fn with_placement(self, placement: Placement) -> Self {
        Self { placement, ..self }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// The run length that wins.
    #[inline]
    pub fn connect(&self) -> usize {
        self.connect.into()
    }

    /// The number of players.
    #[inline]
    pub fn players(&self) -> usize {
        self.players.into()
    }

    /// Where a piece may go.
    #[inline]
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// The number of cells, and so the length of the longest game.
    #[inline]
    pub fn area(&self) -> usize {
        self.width() * self.height()
    }

    /// Whether the cell is on the board.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.column() < self.width() && cell.row() < self.height()
    }

    /// The players, in the order of their turns.
    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players).map(PlayerId::new)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self { width: 6, height: 6, connect: 4, players: 2, placement: Placement::Gravity }
    }
}
