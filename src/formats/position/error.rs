use std::fmt;

use crate::formats::ConfigError;
use crate::rules::{Cell, DiagramError, MoveError, NotationError, RulesError, StartError};

/// Text that is no position. It names the form that the text was taken for, and the place:
/// `diagram: row 2 from the top has 6 cells, but the first has 7`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{form}{cause}")]
pub struct PositionError {
    form: Form,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Moves,
    Numbered,
    Link,
    Diagram,
    Array,
    Code,
    File,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error("move {number} (\"{text}\"): {refusal}")]
    Move { number: usize, text: String, refusal: Refusal },
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Diagram(#[from] DiagramError),
    #[error(transparent)]
    File(#[from] ConfigError),
    #[error("{0}")]
    Other(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error("a piece would fall from there to {0}")]
    FallsTo(Cell),
}

impl PositionError {
    /// Why the rules refused a move, if that is the cause.
    pub fn move_error(&self) -> Option<MoveError> {
        match self.cause {
            Cause::Notation(ref error) => error.move_error(),
            Cause::Move { refusal: Refusal::Illegal(error), .. } => Some(error),
            _ => None,
        }
    }

    /// The rule that is out of range, if that is the cause.
    pub fn rules_error(&self) -> Option<RulesError> {
        match &self.cause {
            Cause::Rules(error) => Some(*error),
            Cause::File(error) => error.rules_error(),
            _ => None,
        }
    }

    /// Why a diagram is no position under the rules, if that is the cause.
    pub fn start_error(&self) -> Option<StartError> {
        match &self.cause {
            Cause::Start(error) => Some(*error),
            Cause::File(error) => error.start_error(),
            _ => None,
        }
    }

    /// Whether a piece or a move is in mid-air, so that free placement may have been meant.
    pub fn is_floating(&self) -> bool {
        matches!(self.start_error(), Some(StartError::Floating(_)))
            || matches!(self.cause, Cause::Move { refusal: Refusal::FallsTo(_), .. })
    }

    pub(super) fn new(form: Form, cause: Cause) -> Self {
        Self { form, cause }
    }
}

/// What goes before the cause. The errors of moves and of files say what they are about.
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moves | Self::File => "",
            Self::Numbered => "numbered moves: ",
            Self::Link => "link: ",
            Self::Diagram => "diagram: ",
            Self::Array => "array: ",
            Self::Code => "share code: ",
        })
    }
}
