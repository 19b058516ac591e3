use super::ConfigError;
use crate::players::Control;
use crate::rules::{Diagram, Game, Placement, PlayerId, Rules, Setup, Surface};
use crate::table::OpeningRule;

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
    /// Which edges join.
    pub surface: Option<Surface>,
    /// Whether only a run of exactly `connect` counts.
    pub exact: Option<bool>,
    /// Whether completing a run loses.
    pub misere: Option<bool>,
    /// Whether player 1 has Renju's fouls to avoid.
    pub renju: Option<bool>,
    /// The pieces in each turn.
    pub stones: Option<usize>,
    /// The pieces in the game's first turn.
    pub first_stones: Option<usize>,
    /// The board before the first move. It gives the size, and one that is stated must agree.
    pub start: Option<Diagram>,
    /// Who moves first from the start, with a whole turn.
    pub to_move: Option<PlayerId>,
    /// The opening rule.
    pub opening: Option<OpeningRule>,
}

impl Overrides {
    pub(super) fn apply(&self, setup: Setup) -> Setup {
        let (width, height) = self.size.unwrap_or((setup.width, setup.height));
        Setup {
            width,
            height,
            connect: self.connect.unwrap_or(setup.connect),
            players: self.players.unwrap_or(setup.players),
            placement: self.placement.unwrap_or(setup.placement),
            surface: self.surface.unwrap_or(setup.surface),
            exact: self.exact.unwrap_or(setup.exact),
            misere: self.misere.unwrap_or(setup.misere),
            renju: self.renju.unwrap_or(setup.renju),
            stones: self.stones.unwrap_or(setup.stones),
            first_stones: self.first_stones.unwrap_or(setup.first_stones),
        }
    }

    /// The same, with each of these rules stated.
    pub(super) fn stating(self, rules: Rules) -> Self {
        Self {
            size: Some((rules.width(), rules.height())),
            connect: Some(rules.connect()),
            players: Some(rules.players()),
            placement: Some(rules.placement()),
            surface: Some(rules.surface()),
            exact: Some(rules.is_exact()),
            misere: Some(rules.is_misere()),
            renju: Some(rules.is_renju()),
            stones: Some(rules.stones()),
            first_stones: Some(rules.first_stones()),
            ..self
        }
    }

    /// A start with the stated turn, for which an empty board will do.
    pub(super) fn with_turn(&self, start: Option<Diagram>, rules: Rules) -> Option<Diagram> {
        match self.to_move {
            None => start,
            turn => Some(start.unwrap_or_else(|| Diagram::empty(rules)).with_to_move(turn)),
        }
    }

    /// Refuses to change a game that brings its own rules and start. `owner` is what brought it.
    pub(super) fn check_against(&self, game: &Game, owner: &str) -> Result<(), ConfigError> {
        let (rules, first) = (game.rules(), game.mover_at(0));
        let is_its_start = |start: &Diagram| {
            let own = game.restarted().diagram();
            start.to_move().is_none_or(|player| player == first)
                && own.with_to_move(None) == start.clone().with_to_move(None)
        };
        let fixed = if self.apply(rules.setup()) != rules.setup() {
            format!("rules cannot be changed from {rules}")
        } else if !self.start.as_ref().is_none_or(is_its_start) {
            "start cannot be changed".to_owned()
        } else if self.to_move.is_some_and(|player| player != first) {
            format!("first turn cannot be changed from player {first}'s")
        } else {
            return Ok(());
        };
        Err(ConfigError::new(format!("{owner}'s {fixed}")))
    }
}
