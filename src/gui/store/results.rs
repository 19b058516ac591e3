//! How a person has done against each level.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::players::Level;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::gui) struct Results([Record; 10]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::gui) struct Record {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Results {
    /// Nothing until a game has been played.
    pub fn against(self, level: Level) -> Option<Record> {
        self.0.get(level.number()? - 1).copied().filter(|&record| record != Record::default())
    }

    /// `Greater` is a win. The toys keep no record.
    pub fn add(&mut self, level: Level, result: Ordering) {
        let Some(record) = level.number().and_then(|number| self.0.get_mut(number - 1)) else {
            return;
        };
        let count = match result {
            Ordering::Greater => &mut record.won,
            Ordering::Equal => &mut record.drawn,
            Ordering::Less => &mut record.lost,
        };
        *count = count.saturating_add(1);
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [(self.won, "won"), (self.drawn, "drawn"), (self.lost, "lost")];
        let parts =
            counts.iter().filter(|it| it.0 > 0).map(|(count, word)| format!("{count} {word}"));
        f.write_str(&parts.collect::<Vec<_>>().join(", "))
    }
}
