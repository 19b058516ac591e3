use super::Seat;
use crate::players::Control;
use crate::rules::{Placement, PlayerId, Rules, Setup};

/// Rules, and a seat for each player. With serde it has the fields of a config file.
///
/// ```
/// use inarow::{Config, Control, Level};
///
/// let config = Config::from_ron("(width: 7, seats: [(), (control: expert), ()])")?;
/// assert_eq!(config.rules().players(), 3);
/// assert_eq!(config.seats()[1].control(), Control::Computer(Level::Expert));
/// # Ok::<(), inarow::ConfigError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Config {
    rules: Rules,
    seats: Vec<Seat>,
}

/// Settings that take the place of a file's, as the command line's flags do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Overrides {
    /// The width and the height.
    pub size: Option<(usize, usize)>,
    /// The run length.
    pub connect: Option<usize>,
    /// The number of players. A lower one drops the last seats.
    pub players: Option<usize>,
    /// The placement.
    pub placement: Option<Placement>,
    /// The controls of the first seats.
    pub controls: Vec<Control>,
}

impl Overrides {
    pub(super) fn apply(&self, mut setup: Setup) -> Setup {
        (setup.width, setup.height) = self.size.unwrap_or((setup.width, setup.height));
        setup.connect = self.connect.unwrap_or(setup.connect);
        setup.players = self.players.unwrap_or(setup.players);
        setup.placement = self.placement.unwrap_or(setup.placement);
        setup
    }
}

impl Config {
    /// These rules, with the default seats.
    pub fn new(rules: Rules) -> Self {
        Self { rules, seats: rules.player_ids().map(Seat::default_for).collect() }
    }

    /// Changes the rules, dropping the last seats or adding default ones to fit.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.seats.truncate(rules.players());
        self.seats.extend(rules.player_ids().skip(self.seats.len()).map(Seat::default_for));
        Self { rules, ..self }
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// One seat for each player, in turn order.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// Replaces a seat. One that the rules don't have is ignored.
    #[must_use]
    pub fn with_seat(mut self, player: PlayerId, seat: Seat) -> Self {
        if let Some(slot) = self.seats.get_mut(player.index()) {
            *slot = seat;
        }
        self
    }

    /// The seats' controls, as [`Table::new`](crate::Table::new) takes them.
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.seats.iter().map(Seat::control)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}
