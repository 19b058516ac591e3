//! Puzzles: positions with a win to force, or a defence to find.

mod maker;

pub use maker::{PuzzleError, PuzzleMaker};

use serde::{Deserialize, Serialize};

use super::forced_win::ForcedWin;
use super::tactics::{SHORT, Tactician, proven_move};
use super::{Idea, Mistake};
use crate::rules::{Diagram, Game, GameForm, Move, Outcome, Replay, Rules};
use crate::search::GameOver;
use crate::search::position::{Position, ranked};
use crate::search::prover::{Goal, OutOfNodes, Prover};

const MOST_TURNS: usize = 12;
/// The nodes for judging a move, or for finding the reply. Many times what a puzzle's own proof may take.
const ANSWERING_NODES: u64 = 1_000_000;
/// The nodes for seeing whether a wrong move even loses.
const REFUTING_NODES: u64 = 30_000;

/// A position of two players, with a [task](PuzzleTask) for the one to move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "PuzzleForm", try_from = "PuzzleForm")]
pub struct Puzzle {
    game: Game,
    task: PuzzleTask,
    wins_in: usize,
    solution: Vec<Move>,
    idea: Option<Idea>,
}

/// What a [`Puzzle`] asks for. With serde they are in snake case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PuzzleTask {
    /// A forced win within so many turns.
    #[default]
    Win,
    /// A turn after which the rival has no forced win within so many.
    Defend,
}

/// What a [`Puzzle`] says to a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PuzzleReply {
    /// The game is won, or the defence holds.
    Solved,
    /// It can still be solved. These moves are the best defence, and there are none in mid-turn.
    Right(Vec<Move>),
    /// It no longer can. [`Puzzle::refutation`] shows why.
    Wrong,
    /// The search ran out of nodes before it could tell.
    Unknown,
}

impl Puzzle {
    /// The position before a mistake of a game's review, if that makes a fair [quiz](Mistake::is_quiz).
    /// It may have more than one answer.
    pub fn from_mistake(game: &Game, mistake: &Mistake) -> Option<Self> {
        let is_fair = mistake.is_quiz() && game.rules().players() == 2;
        let game = is_fair.then(|| game.at_ply(mistake.ply() - 1))?;
        let (mover, mut position) = (game.to_move()?, Position::of(&game));
        let (turns, idea) = (game.turns_in(mistake.line().len()), mistake.idea());
        if position.winning_move().is_some() || mistake.winner()? == mover {
            let wins_in = if position.winning_move().is_some() { 1 } else { turns };
            let (goal, first) =
                (Goal::within(wins_in, mover, &game), game.landing(mistake.better()[0]));
            let win =
                Tactician::with_nodes(ANSWERING_NODES).line(&mut position, first.ok()?, goal)?;
            return Some(Self::of_win(game, wins_in, &win));
        }
        // A move that only puts off the loss by a turn is no answer, if there is a real one.
        let puzzle = |wins_in| {
            let task = PuzzleTask::Defend;
            let mut puzzle = Self { game: game.clone(), task, wins_in, solution: Vec::new(), idea };
            puzzle.solution = defence(&game, puzzle.goal());
            (!puzzle.solution.is_empty()).then_some(puzzle)
        };
        puzzle(turns.max(SHORT)).or_else(|| puzzle(turns))
    }

    fn of_win(game: Game, wins_in: usize, win: &ForcedWin) -> Self {
        let solution = win.line.iter().map(|&it| game.rules().placement().move_to(it)).collect();
        Self { game, task: PuzzleTask::Win, wins_in, solution, idea: win.idea }
    }

    /// The position, with the moves that led to it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What it asks for.
    pub fn task(&self) -> PuzzleTask {
        self.task
    }

    /// The turns that the win takes, the first included. In a defence they are the rival's.
    pub fn wins_in(&self) -> usize {
        self.wins_in
    }

    /// The moves of both sides to the end of the game, against the best defence. For a defence it is
    /// that turn alone.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// The idea of the win, or of the one to be stopped.
    pub fn idea(&self) -> Option<Idea> {
        self.idea
    }

    fn goal(&self) -> Goal {
        let (mover, rules) = (self.game.turn(), self.game.rules());
        let attacker = if self.task == PuzzleTask::Win { mover } else { rules.player_after(mover) };
        Goal::within(self.wins_in, attacker, &self.game)
    }

    fn is_attempt(&self, game: &Game) -> bool {
        game.origin() == self.game.origin() && game.history().starts_with(self.game.history())
    }

    /// Judges an attempt: the puzzle's game with more moves, of which the last is the solver's.
    /// Any move that does the task is right.
    pub fn reply(&self, attempt: &Game) -> PuzzleReply {
        if !self.is_attempt(attempt) {
            return PuzzleReply::Wrong;
        }
        let (goal, mut position) = (self.goal(), Position::of(attempt));
        let mut prover = Prover::with_nodes(ANSWERING_NODES);
        let is_own_turn = attempt.to_move() == self.game.to_move();
        match (self.task, prover.wins(&mut position, goal)) {
            (_, Err(OutOfNodes)) => return PuzzleReply::Unknown,
            (PuzzleTask::Win, Ok(false)) | (PuzzleTask::Defend, Ok(true)) => {
                return PuzzleReply::Wrong;
            }
            (PuzzleTask::Defend, _) if !is_own_turn => return PuzzleReply::Solved,
            _ if attempt.outcome() == Some(Outcome::Won(goal.attacker)) => {
                return PuzzleReply::Solved;
            }
            _ => {}
        }
        while position.game().to_move().is_some_and(|mover| mover != self.game.turn()) {
            prover.nodes = ANSWERING_NODES;
            let cell = proven_move(&mut prover, &mut position, goal).ok().flatten();
            let Some(cell) = cell.or_else(|| position.game().open_cells().next()) else { break };
            position.play(cell);
        }
        PuzzleReply::Right(position.game().moves().skip(attempt.ply()).collect())
    }

    /// The moves that show why an attempt is [wrong](PuzzleReply::Wrong): the rival's own forced win
    /// to its end, or else their defence.
    pub fn refutation(&self, attempt: &Game) -> Vec<Move> {
        if !self.is_attempt(attempt) || attempt.ply() == self.game.ply() {
            return Vec::new();
        }
        let (mut position, placement) = (Position::of(attempt), attempt.rules().placement());
        let last = attempt.history()[attempt.ply() - 1];
        position.undo();
        let (turns, nodes) = match self.task {
            PuzzleTask::Win => (SHORT, REFUTING_NODES),
            PuzzleTask::Defend => (self.wins_in, ANSWERING_NODES),
        };
        let mut tactician = Tactician::with_nodes(nodes);
        let danger = tactician.danger_within(turns, &mut position, last).ok().flatten();
        match danger.and_then(|goal| tactician.line(&mut position, last, goal)) {
            Some(win) => win.line[1..].iter().map(|&cell| placement.move_to(cell)).collect(),
            None => defence(attempt, self.goal()),
        }
    }
}

/// The moves up to the end of a turn that stops a goal. If it is the attacker's turn, that is
/// finished first.
fn defence(game: &Game, goal: Goal) -> Vec<Move> {
    let (mut position, mut prover) = (Position::of(game), Prover::with_nodes(ANSWERING_NODES));
    while position.game().to_move() == Some(goal.attacker)
        && let Some(cell) = position.urgent_move().or(ranked(&position).first().map(|it| it.0))
    {
        position.play(cell);
    }
    while position.game().to_move().is_some_and(|mover| mover != goal.attacker)
        && let Ok(Some(cell)) = prover.best_move(&mut position, goal)
    {
        position.play(cell);
    }
    position.game().moves().skip(game.ply()).collect()
}

/// A puzzle in serde's data model.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle")]
struct PuzzleForm {
    moves: String,
    #[serde(default)]
    task: PuzzleTask,
    wins_in: usize,
    solution: Vec<Move>,
    #[serde(default)]
    idea: Option<Idea>,
    rules: Rules,
    #[serde(default)]
    start: Option<Diagram>,
}

impl From<Puzzle> for PuzzleForm {
    fn from(Puzzle { game, task, wins_in, solution, idea }: Puzzle) -> Self {
        let GameForm { rules, start, moves } = GameForm::of(&game);
        Self { moves, task, wins_in, solution, idea, rules, start }
    }
}

/// Checks what needs no search: the solution is legal and any win is in time, but it may not be forced.
impl TryFrom<PuzzleForm> for Puzzle {
    type Error = Box<dyn std::error::Error>;

    fn try_from(form: PuzzleForm) -> Result<Self, Self::Error> {
        let PuzzleForm { moves, task, wins_in, solution, idea, rules, start } = form;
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
        let puzzle = Self { game, task, wins_in, solution, idea };
        let is_won =
            end.outcome() == Some(Outcome::Won(mover)) && end.ply() <= puzzle.goal().last_ply;
        match task {
            PuzzleTask::Win if !is_won => {
                Err(format!("the solution is no win in {wins_in}").into())
            }
            PuzzleTask::Defend if puzzle.solution.is_empty() => {
                Err("the solution has no move".into())
            }
            _ => Ok(puzzle),
        }
    }
}
