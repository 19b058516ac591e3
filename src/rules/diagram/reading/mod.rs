//! Diagrams from text: bare rows, or a picture with labels, a caption and a last line.

mod caption;
mod cells;
mod labels;
mod last_line;

use std::str::FromStr;

use super::Diagram;
use crate::rules::{Rules, RulesError, Setup, emoji, excerpt};
use caption::Caption;
use last_line::LastLine;

/// Text that is no diagram. It reads like `row 2 from the top has 6 cells, but the first has 7`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct DiagramError(#[from] Flaw);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Flaw {
    #[error("there are no rows")]
    NoRows,
    #[error("there are more than {} rows or columns", Rules::MAX_SIDE)]
    TooLarge,
    #[error(
        "0 is an empty cell, but others are marked another way; write the letter O for player 2"
    )]
    ZeroForO,
    #[error(
        "the game ended with a foul, which a board doesn't show; give its moves or its share code"
    )]
    Foul,
    #[error("row {row} from the top has {cells} cells, but the first has {first}")]
    Ragged { row: usize, cells: usize, first: usize },
    #[error(
        "row {row} from the top, cell {cell}: \"{text}\" is not ., #, X, O or a player's number"
    )]
    UnknownCell { row: usize, cell: usize, text: String },
    #[error(
        "row {row} from the top: with ten or more players, spaces, commas or bars must part the cells"
    )]
    Unparted { row: usize },
    #[error("the rows have {cells} cells, but there are {labels} column labels")]
    Labels { cells: usize, labels: usize },
    #[error("the rows' labels skip row {0}")]
    MissingRow(usize),
    #[error("the rows are {}×{}, which is not what the lines above them say", .0.0, .0.1)]
    Misfit((usize, usize)),
    #[error("the picture shows part of a larger board, whose size must be given")]
    UnknownSize,
    #[error("the picture leaves pieces out: {0}")]
    Cropped(String),
    #[error("cannot read the line \"{0}\"")]
    Line(String),
}

impl From<RulesError> for Flaw {
    fn from(error: RulesError) -> Self {
        match error {
            RulesError::Width(0) | RulesError::Height(0) => Self::NoRows,
            _ => Self::TooLarge,
        }
    }
}

/// Reads rows, top first, parted by `/` or line ends. `.`, `_`, `0` or ⚪ is empty, `#` is blocked,
/// a number is that player's piece, and `X` and `O`, or 🔴 and 🟡, are players 1 and 2. It reads the
/// other [emoji](crate::Square::emoji) too. Spaces, commas or bars may part the cells.
/// Labels are skipped, and a last line such as `Player 2 to move`
/// states the turn.
///
/// ```
/// let diagram: inarow::Diagram = "_ O _\n# X X".parse()?;
/// assert_eq!(diagram.to_string(), ".2./#11");
/// # Ok::<(), inarow::DiagramError>(())
/// ```
impl FromStr for Diagram {
    type Err = DiagramError;

    fn from_str(text: &str) -> Result<Self, DiagramError> {
        Picture::read(text, None).map(|picture| picture.diagram)
    }
}

/// A diagram, and what the text round it says.
pub(crate) struct Picture {
    pub diagram: Diagram,
    /// From the line above the board.
    pub rules: Option<Rules>,
    /// The last line names who moves, and not whether that turn has begun.
    pub turn_is_vague: bool,
    /// There is nothing but rows.
    pub is_bare: bool,
}

impl Picture {
    /// The rules that are `expected` tell labels from pieces, and give a cropped board its size.
    pub fn read(text: &str, expected: Option<Setup>) -> Result<Self, DiagramError> {
        let mut lines = lines(text)?;
        let last_line = LastLine::take(&mut lines)?;
        let rules = take_first(&mut lines, |line| line.contains(" in a row"));
        let rules =
            rules.map(|line| line.parse::<Rules>().map_err(|_| unreadable(line))).transpose()?;
        let expected = rules.as_ref().map(Rules::setup).or(expected);
        let caption = take_first(&mut lines, |line| line.starts_with('('));
        let caption = caption.map(Caption::read).transpose()?;

        // Only a picture that is drawn in lines has numbers for its columns with no rule above them.
        let is_drawn = !lines.iter().any(|line| line.contains('/'));
        let players = expected.filter(|_| is_drawn).map_or(Rules::MAX_PLAYERS, |it| it.players);
        let rows = lines.into_iter().flat_map(|line| line.trim_matches('/').split('/'));
        let mut rows = bounded(rows.map(str::trim))?;
        let bottom = caption.as_ref().map_or(0, Caption::bottom);
        let labels = labels::strip(&mut rows, bottom, players)?;
        let recolored = emoji::in_usual_colors(&rows, expected.is_some_and(|it| it.players == 2));
        let mut diagram =
            cells::read(&Vec::from_iter(recolored.iter().map(String::as_str)), expected)?;
        let size = (diagram.width(), diagram.height());
        if let Some(labels) = labels.filter(|&labels| labels != size.0) {
            return Err(Flaw::Labels { cells: size.0, labels }.into());
        }
        if let Some(caption) = caption {
            diagram = caption.whole_board(&diagram, expected)?;
        }
        if rules.is_some_and(|it| (it.width(), it.height()) != (diagram.width(), diagram.height()))
        {
            return Err(Flaw::Misfit(size).into());
        }
        Ok(Self {
            diagram: last_line.unwrap_or_default().stated_on(diagram),
            rules,
            turn_is_vague: last_line.is_some_and(|line| line.is_vague),
            is_bare: last_line.is_none() && labels.is_none(),
        })
    }
}

/// Those that say something: not blank ones, nor the fences that chat puts round a picture.
fn lines(text: &str) -> Result<Vec<&str>, Flaw> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    bounded(lines.filter(|line| !line.is_empty() && !line.starts_with("```")))
}

/// There is room for a rule under each row, and for the lines round the board.
fn bounded<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>, Flaw> {
    const MOST: usize = 2 * Rules::MAX_SIDE + 10;
    let lines: Vec<_> = lines.take(MOST + 1).collect();
    if lines.len() > MOST { Err(Flaw::TooLarge) } else { Ok(lines) }
}

fn take_first<'a>(lines: &mut Vec<&'a str>, is_wanted: fn(&str) -> bool) -> Option<&'a str> {
    is_wanted(lines.first()?).then(|| lines.remove(0))
}

fn unreadable(line: &str) -> Flaw {
    Flaw::Line(excerpt(line))
}
