//! The games that records are of, and their names.

use crate::rules::{Placement, Rules, RulesError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant<'a> {
    Freestyle,
    Standard,
    Renju,
    Connect6,
    /// A game that is not played, with the record's name for it.
    Other(&'a str),
}

impl<'a> Variant<'a> {
    /// The game that a name speaks of, such as `Standard1`, or Gomocup's number for it.
    pub fn named(name: &'a str) -> Option<Self> {
        let lower = name.trim().to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| lower.contains(word));
        Some(match &*lower {
            "0" => Self::Freestyle,
            "1" => Self::Standard,
            "4" => Self::Renju,
            "8" | "9" => Self::Other("Caro"),
            _ if has(&["caro"]) => Self::Other("Caro"),
            _ if has(&["connect6", "connect 6"]) => Self::Connect6,
            _ if has(&["renju", "连珠", "連珠", "rif", "soosyrv", "taraguchi", "yamaguchi"]) => {
                Self::Renju
            }
            _ if has(&["standard", "exact"]) => Self::Standard,
            _ if has(&["free"]) => Self::Freestyle,
            _ => return None,
        })
    }

    /// The one that these rules are, if any.
    pub fn of(rules: Rules) -> Option<Self> {
        let all = [Self::Freestyle, Self::Standard, Self::Renju, Self::Connect6];
        all.into_iter().find(|it| it.rules(rules.width(), rules.height()) == Ok(rules))
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::Freestyle => "Freestyle",
            Self::Standard => "Standard",
            Self::Renju => "Renju",
            Self::Connect6 => "Connect6",
            Self::Other(name) => name,
        }
    }

    /// A game that is not played gets those of freestyle.
    pub fn rules(self, width: usize, height: usize) -> Result<Rules, RulesError> {
        let (connect, stones) = if self == Self::Connect6 { (6, 2) } else { (5, 1) };
        let rules = Rules::new(width, height, connect)?.with_placement(Placement::Free);
        rules
            .with_exact(self == Self::Standard)
            .with_stones(stones, 1)?
            .with_renju(self == Self::Renju)
    }
}
