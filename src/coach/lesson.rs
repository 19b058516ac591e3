//! The built-in lessons, which are read from `lessons/`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Puzzle, Theme};

const FILES: [&str; 10] = [
    include_str!("../../lessons/block_three.ron"),
    include_str!("../../lessons/poisoned_column.ron"),
    include_str!("../../lessons/open_two.ron"),
    include_str!("../../lessons/double_threat.ron"),
    include_str!("../../lessons/stacked_threats.ron"),
    include_str!("../../lessons/series_of_threats.ron"),
    include_str!("../../lessons/no_safe_move.ron"),
    include_str!("../../lessons/odd_and_even.ron"),
    include_str!("../../lessons/open_three.ron"),
    include_str!("../../lessons/four_three.ron"),
];

/// A few minutes on one idea, as puzzles with a text before and after each.
///
/// ```
/// let lesson = &inarow::Lesson::all()[0];
/// for exercise in lesson.exercises() {
///     println!("{}\n{}", exercise.puzzle().game(), exercise.question());
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    title: String,
    themes: Vec<Theme>,
    exercises: Vec<Exercise>,
}

/// One position of a [`Lesson`]. Its texts call the player to move "you".
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    question: String,
    puzzle: Puzzle,
    conclusion: String,
}

impl Lesson {
    /// Every lesson, the easiest first. The last two are on Gomoku.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
            FILES
                .iter()
                .map(|text| ron::from_str(text).expect("a test reads each lesson"))
                .collect()
        });
        &ALL
    }

    /// Such as "Block three".
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What it teaches.
    pub fn themes(&self) -> &[Theme] {
        &self.themes
    }

    /// One or more, in order.
    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }
}

impl Exercise {
    /// What to know, and what to look for.
    pub fn question(&self) -> &str {
        &self.question
    }

    /// The position and its task. It may have more than one answer.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What to remember, once it is solved.
    pub fn conclusion(&self) -> &str {
        &self.conclusion
    }
}
