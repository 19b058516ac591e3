use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::sharing::Kind;
use super::{Level, Player, PlayerError, Style};
use crate::rules::{Game, Move};
use crate::search::Limits;

type Maker = dyn Fn(u64) -> Box<dyn Player> + Send + Sync;

/// A named player in a [`Tournament`](crate::Tournament). It is made anew for each game.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    make: Arc<Maker>,
    time: Option<Duration>,
    level: Option<Level>,
}

impl Entrant {
    /// `make` gets a seed, which follows from the tournament's.
    pub fn new(
        name: impl Into<String>,
        make: impl Fn(u64) -> Box<dyn Player> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), make: Arc::new(make), time: None, level: None }
    }

    /// Gives this entrant its own time for a move, in place of the tournament's.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Changes the name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        self.level.map(|level| (level, Style::Steady, self.time))
    }

    pub(super) fn player(&self, seed: u64) -> Box<dyn Player> {
        Box::new(Entered { entrant: self.clone(), seed, player: None })
    }
}

impl From<Level> for Entrant {
    fn from(level: Level) -> Self {
        Self { level: Some(level), ..Self::new(level.to_string(), move |seed| level.player(seed)) }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant")
            .field("name", &self.name)
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}

/// An entrant in one game. It is made on its first turn, so that a panic there too costs only
/// that game.
struct Entered {
    entrant: Entrant,
    seed: u64,
    player: Option<Box<dyn Player>>,
}

impl Player for Entered {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        let limits = self.entrant.time.into_iter().fold(limits.clone(), Limits::with_time);
        let choose = || {
            self.player.get_or_insert_with(|| (self.entrant.make)(self.seed)).choose(game, &limits)
        };
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(choose))
            .unwrap_or_else(|_| Err(PlayerError::Failed("it panicked".to_owned())))
    }
}
