//! A diagram as a position: its size, its rules and its turn.

use super::PositionReader;
use super::error::Cause;
use crate::rules::{Diagram, Game, Picture, Rules, Setup, StartError};

pub(super) fn has_rows(text: &str) -> bool {
    text.contains(['/', '\n', '\r'])
}

/// Whether it has something that diagrams have and lists of moves don't.
pub(super) fn has_signs(text: &str) -> bool {
    text.contains(['/', '⚪', '⚫', '⬜', '⬛', '🔴', '🟡'])
        || text.contains("..")
        || (has_rows(text) && text.contains(['.', '#', '|']))
}

/// Whether it could be nothing but rows of a game for two.
pub(super) fn is_all_cells(text: &str) -> bool {
    has_rows(text) && text.chars().all(|c| c.is_whitespace() || "._0#12XOxo,|/-".contains(c))
}

pub(super) fn read(text: &str, reader: &PositionReader) -> Result<Game, Cause> {
    let picture = Picture::read(text, Some(reader.setup()))?;
    if picture.is_bare && picture.diagram.height() == 1 {
        return Err(Cause::Other("it needs two or more rows, parted by / or line ends".to_owned()));
    }
    let defaults = picture.rules.as_ref().map_or(reader.defaults, Rules::setup);
    if picture.turn_is_vague {
        let by_counts = game(picture.diagram.clone().with_to_move(None), defaults, reader);
        if by_counts.as_ref().is_ok_and(|game| game.to_move() == picture.diagram.to_move()) {
            return by_counts;
        }
    }
    game(picture.diagram, defaults, reader)
}

/// The diagram takes the place of any start.
pub(super) fn game(
    diagram: Diagram,
    defaults: Setup,
    reader: &PositionReader,
) -> Result<Game, Cause> {
    let (stated, size) = (&reader.stated, (diagram.width(), diagram.height()));
    if let Some(rules) = stated.size.filter(|&stated| stated != size) {
        return Err(StartError::Size { diagram: size, rules }.into());
    }
    let rules = stated.apply(Setup { width: size.0, height: size.1, ..defaults }).rules()?;
    // A stated turn is that of the game's start: this diagram's, unless there is another, or its
    // last line says that play has gone on.
    let diagram = match diagram.to_move() {
        None if stated.start.is_none() => diagram.with_to_move(stated.to_move),
        _ => diagram,
    };
    Ok(Game::from_diagram(rules, &diagram)?)
}
