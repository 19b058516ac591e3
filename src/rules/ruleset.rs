use super::{Cell, Placement, PlayerId, Surface};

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
    surface: Surface,
    exact: bool,
    misere: bool,
    renju: bool,
    stones: u8,
    first_stones: u8,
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
    /// The number of players that was asked for in misère, where only one of two can be the winner.
    #[error("misère is for two players, not {0}")]
    Misere(usize),
    /// The pieces in a turn that were asked for.
    #[error("stones must be from 1 to {max}, not {0}", max = Rules::MAX_STONES)]
    Stones(usize),
    /// The pieces in the first turn that were asked for.
    #[error("first_stones must be from 1 to {max}, not {0}", max = Rules::MAX_STONES)]
    FirstStones(usize),
    /// Renju was asked for together with a rule that it doesn't go with.
    #[error(
        "Renju needs two players, five in a row, free placement on a flat board and one piece a turn, without exact or misère"
    )]
    Renju,
}

impl Rules {
    /// The greatest width or height.
    pub const MAX_SIDE: usize = 1000;
    /// The greatest number of players.
    pub const MAX_PLAYERS: usize = 255;
    /// The most pieces in a turn.
    pub const MAX_STONES: usize = 10;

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
            Ok(players @ 2..) => Self { players, ..self }.with_misere(self.misere),
            _ => Err(RulesError::Players(players)),
        }
    }

    /// The same rules with another placement. With gravity they are no longer Renju.
    #[must_use]
    pub fn with_placement(self, placement: Placement) -> Self {
        Self { placement, renju: self.renju && placement == Placement::Free, ..self }
    }

    /// The same rules on another surface. With joined edges they are no longer Renju.
    #[must_use]
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, renju: self.renju && surface == Surface::Flat, ..self }
    }

    /// The same rules, where only a run of exactly `connect` counts, or else any longer one too.
    /// With exact runs for both players they are no longer Renju.
    #[must_use]
    pub fn with_exact(self, exact: bool) -> Self {
        Self { exact, renju: self.renju && !exact, ..self }
    }

    /// The same rules, where whoever completes a run loses, or else wins. Misère needs two players.
    pub fn with_misere(self, misere: bool) -> Result<Self, RulesError> {
        match self.players() {
            players @ 3.. if misere => Err(RulesError::Misere(players)),
            _ => Self { misere, ..self }.with_renju(self.renju),
        }
    }

    /// The same rules with or without Renju's [fouls](crate::Foul). There player 1 wins only with
    /// exactly five, and player 2 with five or more. It goes with nothing but freestyle Gomoku.
    pub fn with_renju(self, renju: bool) -> Result<Self, RulesError> {
        let Self { width, height, .. } = self;
        let gomoku =
            Self { width, height, connect: 5, placement: Placement::Free, ..Self::default() };
        let fits = Self { renju: false, ..self } == gomoku;
        if fits || !renju { Ok(Self { renju, ..self }) } else { Err(RulesError::Renju) }
    }

    /// The same rules with this many pieces in each turn, and this many in the game's first.
    ///
    /// ```
    /// use inarow::{Game, Placement, PlayerId, Rules};
    ///
    /// let connect6 = Rules::new(19, 19, 6)?.with_placement(Placement::Free).with_stones(2, 1)?;
    /// let game = Game::from_moves(connect6, "j10 j11")?;
    /// assert_eq!((game.to_move(), game.to_place()), (Some(PlayerId::SECOND), 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_stones(self, stones: usize, first_stones: usize) -> Result<Self, RulesError> {
        let allowed = 1..=Self::MAX_STONES;
        if !allowed.contains(&stones) {
            Err(RulesError::Stones(stones))
        } else if !allowed.contains(&first_stones) {
            Err(RulesError::FirstStones(first_stones))
        } else {
            Self { stones: stones as u8, first_stones: first_stones as u8, ..self }
                .with_renju(self.renju)
        }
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

    /// Which edges join.
    #[inline]
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// Whether only a run of exactly `connect` counts.
    #[inline]
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The same for one player's runs, as in Renju those of player 1 must be exact.
    #[inline]
    pub(crate) fn is_exact_for(&self, player: PlayerId) -> bool {
        self.exact || (self.renju && player == PlayerId::FIRST)
    }

    /// Whether player 1 has Renju's fouls to avoid.
    #[inline]
    pub fn is_renju(&self) -> bool {
        self.renju
    }

    /// Whether completing a run loses.
    #[inline]
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// The pieces in each turn but the first.
    #[inline]
    pub fn stones(&self) -> usize {
        self.stones.into()
    }

    /// The pieces in the game's first turn.
    #[inline]
    pub fn first_stones(&self) -> usize {
        self.first_stones.into()
    }

    /// The number of cells.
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
        Self {
            width: 6,
            height: 6,
            connect: 4,
            players: 2,
            placement: Placement::Gravity,
            surface: Surface::Flat,
            exact: false,
            misere: false,
            renju: false,
            stones: 1,
            first_stones: 1,
        }
    }
}
