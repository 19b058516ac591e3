use serde::{Deserialize, Serialize};

use super::{Placement, Rules, RulesError, Surface};

/// Every rule, not yet checked: what a form, a file or a protocol fills in one field at a time.
///
/// ```
/// use inarow::{Rules, Setup};
///
/// let mut setup = Setup::default();
/// (setup.width, setup.height) = (3, 3);
/// assert!(setup.rules().is_err());
/// setup.connect = 3;
/// assert_eq!(setup.rules(), Rules::new(3, 3, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Rules", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The run length that wins.
    pub connect: usize,
    /// The number of players.
    pub players: usize,
    /// Where a piece may go.
    pub placement: Placement,
    /// Which edges join.
    pub surface: Surface,
    /// Whether only a run of exactly `connect` counts.
    pub exact: bool,
    /// Whether completing a run loses.
    pub misere: bool,
    /// Whether player 1 has Renju's fouls to avoid.
    pub renju: bool,
    /// The pieces in each turn.
    pub stones: usize,
    /// The pieces in the game's first turn.
    pub first_stones: usize,
}

impl Setup {
    /// The rules, if they make a playable game.
    pub fn rules(self) -> Result<Rules, RulesError> {
        let Self {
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
        } = self;
        Rules::new(width, height, connect)?
            .with_players(players)?
            .with_placement(placement)
            .with_surface(surface)
            .with_exact(exact)
            .with_misere(misere)?
            .with_stones(stones, first_stones)?
            .with_renju(renju)
    }
}

impl Rules {
    /// These rules as fields that can be changed.
    #[inline]
    pub fn setup(&self) -> Setup {
        Setup {
            width: self.width(),
            height: self.height(),
            connect: self.connect(),
            players: self.players(),
            placement: self.placement(),
            surface: self.surface(),
            exact: self.is_exact(),
            misere: self.is_misere(),
            renju: self.is_renju(),
            stones: self.stones(),
            first_stones: self.first_stones(),
        }
    }

    /// Whether it is the m,n,k game or its form under gravity, for any number of players: a flat
    /// board, one piece a turn, and a win for any run that is long enough.
    ///
    /// ```
    /// use inarow::Rules;
    ///
    /// let rules = Rules::new(9, 7, 5)?.with_players(3)?;
    /// assert!(rules.is_plain() && !rules.with_exact(true).is_plain());
    /// # Ok::<(), inarow::RulesError>(())
    /// ```
    #[inline]
    pub fn is_plain(&self) -> bool {
        // Every rule is named, so that a new one doesn't compile until it is counted as a variant or not.
        let Setup {
            width: _,
            height: _,
            connect: _,
            players: _,
            placement,
            surface,
            exact,
            misere,
            renju,
            stones,
            first_stones,
        } = self.setup();
        let (Placement::Gravity | Placement::Free) = placement;
        (surface, stones, first_stones) == (Surface::Flat, 1, 1) && !(exact || misere || renju)
    }
}

impl Default for Setup {
    fn default() -> Self {
        Rules::default().setup()
    }
}
