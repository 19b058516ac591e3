//! Puzzles: positions in which exactly one move forces a win in so many turns.

mod maker;

pub use maker::{PuzzleError, PuzzleMaker};

use serde::{Deserialize, Serialize};

use crate::rules::{Cell, Diagram, Game, GameForm, Move, Outcome, Replay, Rules};
use crate::search::GameOver;
use crate::search::position::{Position, ranked};
use crate::search::prover::{Goal, OutOfNodes, Prover};

const MOST_TURNS: usize = 12;
/// The nodes for judging a move, or for finding the reply. Many times what a puzzle's own proof may take.
const ANSWERING_NODES: u64 = 1_000_000;

/// A position in which exactly one move wins within so many turns, and none sooner. With several
/// pieces a turn, exactly one set of them does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "PuzzleForm", try_from = "PuzzleForm")]
pub struct Puzzle {
    game: Game,
    wins_in: usize,
    solution: Vec<Move>,
}

/// What a [`Puzzle`] says to a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PuzzleReply {
    /// The game is won.
    Solved,
    /// The win is still in time. These moves are the best defence, and there are none in mid-turn.
    Right(Vec<Move>),
    /// No win in time is left.
    Wrong,
    /// The search ran out of nodes before it could tell.
    Unknown,
}

impl Puzzle {
    /// The position, with the moves that led to it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The turns that the win takes, the first included.
    pub fn wins_in(&self) -> usize {
        self.wins_in
    }

    /// The moves of both sides to the end of the game, against the best defence.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// Judges an attempt: the puzzle's game with more moves, of which the last is the solver's.
    /// After the first turn, any move that wins in time is right.
    pub fn reply(&self, attempt: &Game) -> PuzzleReply {
        let goal = Goal::within(self.wins_in, self.game.turn(), &self.game);
        let mut search = Prover::with_nodes(ANSWERING_NODES);
        let mut position = Position::of(attempt);
        let is_attempt = attempt.origin() == self.game.origin()
            && attempt.history().starts_with(self.game.history());
        if !is_attempt {
            return PuzzleReply::Wrong;
        }
        match search.wins(&mut position, goal) {
            Ok(true) => {}
            Ok(false) => return PuzzleReply::Wrong,
            Err(OutOfNodes) => return PuzzleReply::Unknown,
        }
        if attempt.outcome() == Some(Outcome::Won(goal.attacker)) {
            return PuzzleReply::Solved;
        }
        while position.game().to_move().is_some_and(|mover| mover != goal.attacker) {
            search.nodes = ANSWERING_NODES;
            let cell = best_defence(&mut search, &mut position, goal).ok().flatten();
            let Some(cell) = cell.or_else(|| position.game().open_cells().next()) else { break };
            position.play(cell);
        }
        PuzzleReply::Right(position.game().moves().skip(attempt.ply()).collect())
    }
}

/// A puzzle in serde's data model.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle")]
struct PuzzleForm {
    moves: String,
    wins_in: usize,
    solution: Vec<Move>,
    rules: Rules,
    #[serde(default)]
    start: Option<Diagram>,
}

impl From<Puzzle> for PuzzleForm {
    fn from(Puzzle { game, wins_in, solution }: Puzzle) -> Self {
        let GameForm { rules, start, moves } = GameForm::of(&game);
        Self { moves, wins_in, solution, rules, start }
    }
}

/// Checks what needs no search: the solution wins in time, but may not be forced or the only one.
impl TryFrom<PuzzleForm> for Puzzle {
    type Error = Box<dyn std::error::Error>;

    fn try_from(form: PuzzleForm) -> Result<Self, Self::Error> {
        let PuzzleForm { moves, wins_in, solution, rules, start } = form;
        if rules.players() != 2 {
            return Err(PuzzleError::Players(rules.players()).into());
        } else if !(1..=MOST_TURNS).contains(&wins_in) {
            return Err(PuzzleError::Turns(wins_in).into());
        }
        let game = GameForm { rules, start, moves }.game()?;
        let (mover, mut end) = (game.to_move().ok_or(GameOver)?, game.clone());
        for &mv in &solution {
            end.play(mv)?;
        }
        let is_in_time = end.ply() <= Goal::within(wins_in, mover, &game).deadline;
        if end.outcome() != Some(Outcome::Won(mover)) || !is_in_time {
            return Err(format!("the solution is no win in {wins_in}").into());
        }
        Ok(Self { game, wins_in, solution })
    }
}

/// The move that puts off a goal's win longest. Where none does, it still blocks.
fn best_defence(
    search: &mut Prover,
    position: &mut Position,
    goal: Goal,
) -> Result<Option<Cell>, OutOfNodes> {
    let mut longest = position.first_block().or_else(|| Some(ranked(position).first()?.0));
    for turns in 0.. {
        let sooner = Goal::within(turns, goal.attacker, position.game());
        if sooner.deadline >= goal.deadline {
            break;
        } else if sooner.deadline > position.ply()
            && search.wins_after(position, longest.ok_or(OutOfNodes)?, sooner)?
        {
            let Some(cell) = search.best_move(position, sooner)? else { break };
            longest = Some(cell);
        }
    }
    Ok(longest)
}
