use serde::{Deserialize, Serialize};

use super::{Placement, Rules, RulesError};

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
}

impl Setup {
    /// The rules, if they make a playable game.
    pub fn rules(self) -> Result<Rules, RulesError> {
        let Self { width, height, connect, players, placement } = self;
        Ok(Rules::new(width, height, connect)?.with_players(players)?.with_placement(placement))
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
        }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Rules::default().setup()
    }
}
