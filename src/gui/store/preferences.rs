//! The choices that outlast the window.

use std::path::Path;

use iced::Theme;
use serde::{Deserialize, Serialize};

use super::{Results, Streak};
use crate::gui::platform::storage;

/// Unknown fields are passed over, so that any release can read any other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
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
    pub puzzles: Streak,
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
            puzzles: Streak::default(),
            results: Results::default(),
        }
    }
}

impl Preferences {
    pub(super) fn load(path: &Path) -> Result<Self, String> {
        if !storage::exists(path) {
            return Ok(Self::default());
        }
        let text = crate::formats::read_text(storage::open(path)).ok();
        text.and_then(|text| format().from_str(&text).ok()).ok_or_else(|| {
            format!("{} could not be read, so the preferences are reset.", path.display())
        })
    }

    pub(super) fn to_ron(self) -> String {
        let text = format().to_string_pretty(&self, ron::ser::PrettyConfig::new().depth_limit(1));
        text.expect("flags and words always serialize") + "\n"
    }
}

/// Every release writes a choice as a bare value.
fn format() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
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

#[test]
fn the_first_format_opens_whole() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/preferences_v1.ron");
    let expected = Preferences {
        theme: ThemeChoice::Dark,
        is_animated: false,
        rotates: true,
        shows_moves: Some(true),
        shows_threats: true,
        ..Preferences::default()
    };
    assert_eq!(Preferences::load(&path), Ok(expected));
}

#[test]
fn the_move_list_is_written_as_the_first_format_has_it_or_not_at_all() {
    let written = |shows_moves| Preferences { shows_moves, ..Preferences::default() }.to_ron();
    assert!(
        written(Some(false)).starts_with('(') && written(Some(false)).contains("moves: false,")
    );
    assert!(!written(None).contains("moves"));
}
