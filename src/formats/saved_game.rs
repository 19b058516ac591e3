use std::time::Duration;

use super::{Config, Seat};
use crate::players::{Ending, Table};
use crate::rules::{Game, Outcome};

/// A config and the moves played under it, with the clocks and any [`Ending`].
/// A plain config file reads as a game with no moves.
/// With serde it has the fields of a saved game's file.
///
/// ```
/// use inarow::{Config, Game, Overrides, Rules, SavedGame};
///
/// let game = Game::from_moves(Rules::default(), "3 4")?;
/// let text = SavedGame::new(Config::default(), game.clone()).to_ron();
/// assert_eq!(SavedGame::from_ron(&text, &Overrides::default())?.game(), &game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SavedGame {
    config: Config,
    game: Game,
    /// Each player's, or none while all the clocks are full.
    pub(super) time_left: Vec<Duration>,
    ending: Option<Ending>,
}

impl SavedGame {
    /// The newest format version.
    pub(super) const VERSION: usize = 2;

    /// A game with a config's seats. The rules and the start are the game's.
    pub fn new(config: Config, game: Game) -> Self {
        Self { config: config.for_game(&game), game, time_left: Vec::new(), ending: None }
    }

    /// The game at a table that [`Config::table`] or [`SavedGame::table`] made, as it stands now.
    pub fn at_table(config: Config, table: &Table) -> Self {
        let players = table.game().rules().player_ids();
        let time_left = players.filter_map(|player| table.time_left(player)).collect();
        Self::new(config, table.game().clone()).with_state(time_left, table.ending())
    }

    /// The clocks decide whether somebody is out of time, so that the two can't disagree.
    pub(super) fn with_state(self, mut time_left: Vec<Duration>, ending: Option<Ending>) -> Self {
        let initial = self.config.clock().map(|clock| clock.initial());
        if initial.is_none_or(|initial| time_left.iter().all(|&left| left == initial)) {
            time_left.clear();
        }
        let mover = self.game.to_move();
        let late = mover.filter(|it| time_left.get(it.index()).is_some_and(Duration::is_zero));
        let declared = ending.filter(|it| !matches!(it, Ending::OutOfTime(_)));
        Self { time_left, ending: declared.or(late.map(Ending::OutOfTime)), ..self }
    }

    /// Seats the players again, with their clocks as they were left, and standing.
    pub fn table(&self, seed: u64) -> Table {
        let mut table = self.config.table(self.game.clone(), seed);
        let players = self.game.rules().player_ids();
        players.zip(&self.time_left).for_each(|(seat, &left)| table.set_time_left(seat, left));
        self.ending.into_iter().for_each(|ending| table.end(ending));
        table
    }

    /// What has ended the game, if the board hasn't.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The result, as [`Table::outcome`] gives it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or_else(|| Some(self.ending?.outcome(self.game.rules())))
    }

    /// The oldest format version that can hold this game, so that older releases read what they can.
    pub(super) fn version(&self) -> usize {
        let is_plain = self.game.rules().is_plain() && self.game.start().is_none();
        let is_unrefereed = self.config.clock().is_none() && self.ending.is_none();
        if is_plain && is_unrefereed && self.config.seats().iter().all(Seat::is_plain) {
            1
        } else {
            2
        }
    }

    /// The rules, the start and the seats.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The game, at its last position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The config and the game.
    pub fn into_parts(self) -> (Config, Game) {
        (self.config, self.game)
    }
}
