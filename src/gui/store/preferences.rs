//! The choices, the results and the puzzles' streak, which outlast the window.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

use iced::Theme;
use serde::{Deserialize, Serialize};

use super::ron_options;
use crate::Level;

/// An unknown field is an error, since what a misspelt one holds would be lost with the next write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::gui) struct Preferences {
    pub theme: ThemeChoice,
    #[serde(rename = "animation")]
    pub is_animated: bool,
    /// Whether the next player starts each rematch.
    #[serde(rename = "rotation")]
    pub rotates: bool,
    /// Until that is chosen, the move list shows where it has room.
    #[serde(rename = "moves", skip_serializing_if = "Option::is_none")]
    pub shows_moves: Option<bool>,
    #[serde(rename = "threats")]
    pub shows_threats: bool,
    /// Whether each piece shows the number of its move.
    #[serde(rename = "numbers")]
    pub shows_numbers: bool,
    pub puzzles: Streak,
    /// A bit for each lesson that has been finished.
    lessons: u32,
    pub results: Results,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::gui) enum ThemeChoice {
    System,
    Light,
    Dark,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: ThemeChoice::System,
            is_animated: true,
            rotates: false,
            shows_moves: None,
            shows_threats: false,
            shows_numbers: false,
            puzzles: Streak::default(),
            lessons: 0,
            results: Results::default(),
        }
    }
}

impl Preferences {
    pub fn note(&mut self, progress: Progress) {
        match progress {
            Progress::Lesson(index) => self.lessons |= 1 << index,
            other => self.puzzles.note(other),
        }
    }

    pub fn has_finished(self, lesson: usize) -> bool {
        self.lessons & (1 << lesson) != 0
    }

    pub(super) fn from_ron(text: &str) -> Result<Self, String> {
        ron_options().from_str(text).map_err(|error| error.to_string())
    }

    pub(super) fn to_ron(self) -> String {
        let text =
            ron_options().to_string_pretty(&self, ron::ser::PrettyConfig::new().depth_limit(1));
        text.expect("flags and words always serialize") + "\n"
    }
}

impl ThemeChoice {
    pub fn next(self) -> Self {
        match self {
            Self::System => Self::Dark,
            Self::Dark => Self::Light,
            Self::Light => Self::System,
        }
    }

    /// With none, iced follows the system.
    pub fn theme(self) -> Option<Theme> {
        match self {
            Self::System => None,
            Self::Light => Some(Theme::Light),
            Self::Dark => Some(Theme::Dark),
        }
    }
}

/// How a person has done against each level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::gui) struct Results([Record; 10]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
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

/// What has happened among the puzzles and lessons.
#[derive(Clone, Copy, Debug)]
pub(in crate::gui) enum Progress {
    Solved,
    Failed,
    /// Wins of this many turns have been chosen.
    Length(usize),
    /// The lesson with this index is finished.
    Lesson(usize),
}

/// Puzzles get a turn longer after this many in a row.
const SOLVED_PER_STEP: u32 = 3;

/// How a person is doing at puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::gui) struct Streak {
    /// Solved at the first try, since the last that wasn't.
    pub solved: u32,
    pub best: u32,
    turns: usize,
}

impl Streak {
    pub const TURNS: RangeInclusive<usize> = 2..=6;

    /// The length of win that suits them.
    pub fn turns(self) -> usize {
        self.turns.clamp(*Self::TURNS.start(), *Self::TURNS.end())
    }

    pub fn note(&mut self, progress: Progress) {
        match progress {
            Progress::Solved => {
                self.solved = self.solved.saturating_add(1);
                self.best = self.best.max(self.solved);
                self.turns =
                    self.turns() + usize::from(self.solved.is_multiple_of(SOLVED_PER_STEP));
            }
            Progress::Failed => (self.solved, self.turns) = (0, self.turns() - 1),
            Progress::Length(turns) => self.turns = turns,
            Progress::Lesson(_) => {}
        }
    }
}
