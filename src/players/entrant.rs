use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{Level, Player};

type Maker = dyn Fn(u64) -> Box<dyn Player> + Send + Sync;

/// A named player in a [`Tournament`](crate::Tournament). It is made anew for each game.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    pub(super) make: Arc<Maker>,
    pub(super) time: Option<Duration>,
    pub(super) level: Option<Level>,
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
