//! Positions as people bring them. This file tells the forms apart, and each of the others reads one.

mod array;
mod code;
mod diagram;
mod error;
mod game_link;
mod link;
mod moves;
mod pasted;

pub use error::PositionError;

use super::Overrides;
use super::record::Format;
use crate::rules::{Game, MoveError, Setup};
use crate::table::Config;
use error::{Cause, Form};

/// Reads a position in any form: moves, plain or numbered, a link with `pos=`, a diagram, an array,
/// a [share code](Game::share_code), or the text of a record. Make one, and read many.
///
/// It knows which rules were *stated*, and which are only defaults. A default gives way to a
/// diagram's size, a link's 7×6 and a code's rules; a stated rule never does.
///
/// ```
/// use inarow::PositionReader;
///
/// let reader = PositionReader::default();
/// let linked = reader.read("https://connect4.gamesolver.org/en/?pos=4453")?;
/// let drawn = reader.read("......./......./......./......./...2.../..211..")?;
/// assert_eq!(linked.key(), drawn.key());
/// assert_eq!(reader.read(&linked.share_code())?, linked);
/// assert_eq!(reader.read("1. d1 d2 2. e1")?.notation(), "4 4 5");
/// # Ok::<(), inarow::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionReader {
    defaults: Setup,
    stated: Overrides,
    /// Where moves are played from. Rules that make no game may still suit a diagram or a code.
    origin: Result<Game, Cause>,
}

impl PositionReader {
    /// Only the rules in `stated` bind, and the rest are taken from `defaults`. If together they
    /// make no game, the error comes from the reading that needs them.
    pub fn new(defaults: &Config, stated: &Overrides) -> Self {
        let mut setup = defaults.rules().setup();
        setup.players = setup.players.max(stated.controls.len());
        let mut stated = stated.clone();
        let start_size = stated.start.as_ref().map(|start| (start.width(), start.height()));
        stated.size = stated.size.or(start_size);
        let origin = stated.apply(setup).rules().map_err(Cause::from).and_then(|rules| {
            let usual = || defaults.clone().with_rules(rules).start().cloned();
            match stated.with_turn(stated.start.clone().or_else(usual), rules) {
                Some(start) => Ok(Game::from_start(rules, &start)?),
                None => Ok(Game::new(rules)),
            }
        });
        Self { defaults: setup, stated, origin }
    }

    /// All of a game's rules bind, and moves go on from where it stands. Of `stated`, only the
    /// start and the turn count.
    pub fn continuing(game: Game, stated: &Overrides) -> Self {
        let rules = game.rules();
        Self { defaults: rules.setup(), stated: stated.clone().stating(rules), origin: Ok(game) }
    }

    /// The game that a text describes. Whatever [`Game::play_moves`] takes is moves.
    pub fn read(&self, text: &str) -> Result<Game, PositionError> {
        let text = trimmed(text);
        self.play(text).or_else(|cause| {
            let as_moves = PositionError::new(Form::Moves, cause);
            self.read_marked(text)
                .or_else(|| self.read_unmarked(text, as_moves.move_error()))
                .unwrap_or(Err(as_moves))
        })
    }

    fn play(&self, moves: &str) -> Result<Game, Cause> {
        let mut game = self.origin.clone()?;
        game.play_moves(moves)?;
        Ok(game)
    }

    /// The forms that say what they are.
    fn read_marked(&self, text: &str) -> Option<Result<Game, PositionError>> {
        let (form, game) = if let Some(code) = code::find(text) {
            (Form::Code, code::read(code, &self.stated).map(|(game, _)| game))
        } else if let Some(format) = Format::of_text(text) {
            let saved = format.read(text, &self.stated);
            (Form::File, saved.map(|saved| saved.into_parts().1).map_err(Cause::from))
        } else if link::is_link(text) {
            (Form::Link, link::read(text, self))
        } else {
            (Form::Array, array::read(array::find(text)?, self))
        };
        Some(game.map_err(|cause| PositionError::new(form, cause)))
    }

    /// Diagrams and other people's move lists, which can look alike: `1.2` is a row and a move.
    fn read_unmarked(
        &self,
        text: &str,
        refusal: Option<MoveError>,
    ) -> Option<Result<Game, PositionError>> {
        let list = moves::form(text);
        let as_list = || {
            let form = list?;
            let game = self.origin.clone().and_then(|game| moves::play(game, text));
            Some(game.map_err(|cause| PositionError::new(form, cause)))
        };
        let as_diagram =
            diagram::read(text, self).map_err(|cause| PositionError::new(Form::Diagram, cause));
        // Lines of column numbers that go on too long are no full board, unless that is a draw.
        let is_overplayed = matches!(refusal, Some(MoveError::ColumnFull(_) | MoveError::GameOver))
            && text.chars().all(|c| c.is_whitespace() || matches!(c, '1'..='9' | ','));
        match (list, &as_diagram) {
            (_, Ok(game)) if !is_overplayed || game.winning_line().is_empty() => Some(as_diagram),
            _ if is_overplayed => None,
            (Some(Form::Numbered), _) => as_list()
                .filter(|game| game.is_ok() || !diagram::is_all_cells(text))
                .or(Some(as_diagram)),
            _ if diagram::has_signs(text) || diagram::is_all_cells(text) => Some(as_diagram),
            _ => as_list(),
        }
    }

    /// The rules where the text says nothing of them.
    fn setup(&self) -> Setup {
        self.stated.apply(self.defaults)
    }
}

/// The default rules, with none stated.
impl Default for PositionReader {
    fn default() -> Self {
        Self::new(&Config::default(), &Overrides::default())
    }
}

/// Without the quotes or the fences that chat puts round it.
fn trimmed(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}').trim();
    // A fence's first line may name a language.
    let fenced = text.strip_prefix("```").and_then(|rest| rest.split_once('\n'));
    fenced.map_or(text, |(_, rest)| rest).trim_matches(['`', '"', '\'', '“', '”']).trim()
}
