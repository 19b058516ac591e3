//! What `solve` prints for one position.

use std::fmt;
use std::time::Duration;

use inarow::{Move, Placement, Rules, Solution};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub struct Answer<'a> {
    moves: &'a str,
    #[serde(flatten)]
    pub score: ScoreRange,
    #[serde(skip_serializing_if = "Option::is_none")]
    all_moves: Option<Vec<ScoredMove>>,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct ScoredMove {
    r#move: Move,
    #[serde(flatten)]
    score: ScoreRange,
}

/// A score, or the range that was left when the time ran out.
#[derive(Clone, Copy, Default)]
pub struct ScoreRange {
    pub low: i32,
    high: i32,
}

impl<'a> Answer<'a> {
    pub fn of_position(moves: &'a str, solution: &Solution, is_weak: bool) -> Self {
        let (nodes, seconds) = (solution.nodes(), solution.elapsed().as_secs_f64());
        Self { moves, score: ScoreRange::of(solution, is_weak), all_moves: None, nodes, seconds }
    }

    pub fn of_moves(moves: &'a str, solved: &[(Move, Solution)], is_weak: bool) -> Self {
        let scored = |(mv, solution): &(Move, Solution)| ScoredMove {
            r#move: *mv,
            score: ScoreRange::of(solution, is_weak),
        };
        let all_moves = Vec::from_iter(solved.iter().map(scored));
        let elapsed: Duration = solved.iter().map(|(_, solution)| solution.elapsed()).sum();
        let better = |a: ScoreRange, b: ScoreRange| ScoreRange {
            low: a.low.max(b.low),
            high: a.high.max(b.high),
        };
        Self {
            moves,
            score: all_moves.iter().map(|mv| mv.score).reduce(better).unwrap_or_default(),
            all_moves: Some(all_moves),
            nodes: solved.iter().map(|(_, solution)| solution.nodes()).sum(),
            seconds: elapsed.as_secs_f64(),
        }
    }

    /// Under gravity each column keeps its place, as in Pascal Pons' solver.
    pub fn line(&self, rules: Rules) -> String {
        let Some(all_moves) = &self.all_moves else {
            return format!("{} {}", self.moves, self.score);
        };
        let fields: String = if rules.placement() == Placement::Gravity {
            let mut open = all_moves.iter().peekable();
            let field = |column| match open.next_if(|mv| mv.r#move.column() == column) {
                Some(mv) => format!(" {}", mv.score),
                None => " -".to_owned(),
            };
            (0..rules.width()).map(field).collect()
        } else {
            all_moves.iter().map(|mv| format!(" {}={}", mv.r#move, mv.score)).collect()
        };
        format!("{}{fields}", self.moves)
    }
}

impl ScoreRange {
    fn of(solution: &Solution, is_weak: bool) -> Self {
        let (low, high) = solution.bounds().into_inner();
        if is_weak { Self { low: low.signum(), high: high.signum() } } else { Self { low, high } }
    }

    pub fn is_exact(self) -> bool {
        self.low == self.high
    }
}

impl fmt::Display for ScoreRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_exact() { self.low.fmt(f) } else { write!(f, "{}..{}", self.low, self.high) }
    }
}

impl Serialize for ScoreRange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("score", &self.is_exact().then_some(self.low))?;
        if !self.is_exact() {
            fields.serialize_entry("range", &[self.low, self.high])?;
        }
        fields.end()
    }
}
