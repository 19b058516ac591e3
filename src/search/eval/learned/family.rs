//! Kinds of game that differ too much to share weights.

use std::sync::{Arc, OnceLock};

use super::network::{FORMAT, Network};
use crate::rules::{Placement, Rules};
use crate::search::weights::Numbers;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Two,
    Crowd,
    LongTurns,
    Misere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Family {
    pub placement: Placement,
    pub kind: Kind,
}

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, FORMAT.built_in(include_bytes!(concat!("../../../../weights/evaluator/", $name, ".bin"))))),*]
    };
}

/// In the order of `Family::index`.
static FILES: [(&str, Numbers); 8] = files![
    "gravity-two",
    "gravity-crowd",
    "gravity-turns",
    "gravity-misere",
    "free-two",
    "free-crowd",
    "free-turns",
    "free-misere"
];

impl Family {
    pub fn of(rules: Rules) -> Self {
        let kind = match rules.players() {
            _ if rules.is_misere() => Kind::Misere,
            _ if rules.stones() > 1 => Kind::LongTurns,
            2 => Kind::Two,
            _ => Kind::Crowd,
        };
        Self { placement: rules.placement(), kind }
    }

    #[cfg(feature = "train")]
    pub fn all() -> impl Iterator<Item = Self> {
        let kinds = [Kind::Two, Kind::Crowd, Kind::LongTurns, Kind::Misere];
        let with = move |placement| kinds.map(|kind| Self { placement, kind });
        [Placement::Gravity, Placement::Free].into_iter().flat_map(with)
    }

    /// That of its file in `weights/evaluator/`.
    #[cfg(feature = "train")]
    pub fn name(self) -> &'static str {
        FILES[self.index()].0
    }

    pub fn built_in(self) -> Arc<Network> {
        static NETWORKS: [OnceLock<Arc<Network>>; 8] = [const { OnceLock::new() }; 8];
        let read = || Arc::new(Network::new(FILES[self.index()].1));
        Arc::clone(NETWORKS[self.index()].get_or_init(read))
    }

    fn index(self) -> usize {
        4 * usize::from(self.placement == Placement::Free) + self.kind as usize
    }
}
