//! The coach: reviews, hints, puzzles and lessons, with no front end.
//!
//! All its searches are limited by nodes, so it says the same on any machine, however busy.

mod adviser;
mod assessment;
mod chances;
mod commentary;
mod explanation;
mod finish;
mod forced_win;
mod hint;
mod lesson;
mod mistake;
mod puzzle;
mod review;
mod reviewer;
mod steps;
mod tactics;
mod tip;
mod wording;

pub use commentary::{Commentary, Warning};
pub use finish::Finish;
pub use forced_win::{Idea, Theme};
pub use hint::{Hint, Reason};
pub use lesson::{Exercise, Lesson};
pub use mistake::{Mistake, MistakeKind};
pub use puzzle::{Puzzle, PuzzleError, PuzzleMaker, PuzzleReply, PuzzleTask};
pub use review::Review;
pub use steps::Step;
pub use tip::Tip;

use serde::{Deserialize, Serialize};

use crate::rules::PlayerId;
use crate::search::Stop;

/// Reviews games and gives hints, in plain words, under any rules.
///
/// ```
/// use inarow::{Coach, Game, MistakeKind, PlayerId, Rules};
///
/// let game = Game::from_moves(Rules::new(5, 4, 4)?, "1 2 1 3 5 4 5")?;
/// let coach = Coach::new().with_names(["Red", "Blue"]).addressing(PlayerId::FIRST);
/// for mistake in coach.review(&game).mistakes() {
///     println!("Move {}: {}", mistake.ply(), mistake.text());
/// }
/// println!("{}", coach.hint(&game)?.text());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Coach {
    names: Vec<String>,
    pupil: Option<PlayerId>,
    effort: f64,
    #[serde(skip)]
    stop: Stop,
}

impl Default for Coach {
    fn default() -> Self {
        Self::new()
    }
}

impl Coach {
    /// A coach who calls the players by their numbers.
    pub fn new() -> Self {
        Self { names: Vec::new(), pupil: None, effort: 1.0, stop: Stop::new() }
    }

    /// Gives the players' names, in turn order.
    #[must_use]
    pub fn with_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Has the coach call one player "you".
    #[must_use]
    pub fn addressing(self, pupil: PlayerId) -> Self {
        Self { pupil: Some(pupil), ..self }
    }

    /// Multiplies the work, by 0.001 to 1000. With the usual 1, a hint takes up to about a second and
    /// a review a few, whatever the rules. Less work finds fewer mistakes, and proofs stay sound.
    #[must_use]
    pub fn with_effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    /// Ends the work when this flag is raised. What is returned then is incomplete.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    fn plain_name(&self, player: PlayerId) -> String {
        self.names.get(player.index()).cloned().unwrap_or_else(|| format!("Player {player}"))
    }

    fn scaled(&self, work: u64) -> u64 {
        (work as f64 * self.effort()) as u64
    }

    fn effort(&self) -> f64 {
        if self.effort.is_nan() { 1.0 } else { self.effort.clamp(0.001, 1000.0) }
    }
}
