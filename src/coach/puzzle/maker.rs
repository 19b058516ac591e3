//! Finds puzzles in games between middling players. The numbers were chosen by timing it.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{MOST_TURNS, Puzzle, PuzzleTask};
use crate::coach::Idea;
use crate::coach::forced_win::{ForcedWin, play_out};
use crate::coach::tactics::proven_move;
use crate::platform::Random;
use crate::players::{Perception, Style};
use crate::rules::{Cell, Game, Key, Replay};
use crate::search::Stop;
use crate::search::position::{Position, ranked};
use crate::search::prover::{Goal, OutOfNodes, Prover};

/// It gives up after this many of the prover's usual nodes, which take about ten seconds.
const PATIENCE: u64 = 20_000_000;
/// Choosing a move takes as long as a node for this many cells.
const CELLS_PER_NODE: usize = 2;
const MOST_RANKED: usize = 2000;
/// Its games are cut off here.
const LONGEST_GAME: usize = 100;
/// How their players see the board.
const PERCEPTION: Perception = Perception { noise: 0.5, is_unwary: false };
/// The chance that such a player avoids a move that makes exactly one threat.
const THRIFT: f64 = 0.9;
/// The chance that a finished game is played again from up to this many moves back.
const RETRY: f64 = 0.95;
const RETRIED_PLIES: usize = 16;
/// The other last moves that are tried before a win of the right length.
const VARIATIONS: usize = 12;
/// A position is dropped if it takes more nodes than these to find its win, or to prove the rest.
const FINDING_NODES: u64 = 1000;
const PROVING_NODES: u64 = 30_000;
/// The nodes for a first pass over each move.
const GLANCE: u64 = 100;
/// On a wide board, a win of more than `QUIET_TURNS` is dropped if over `MOST_UNCLEAR` moves are
/// undecided after that pass.
const QUIET_TURNS: usize = 4;
const MOST_UNCLEAR: usize = 20;
/// A choice among fewer moves is too easily guessed.
const FEWEST_MOVES: usize = 4;
/// With over `FEW_MOVES` legal moves, a win of more than `FEW_TURNS` is sought by threat-space search.
const FEW_MOVES: usize = 16;
const FEW_TURNS: usize = 2;
/// A defence has to hold for this many turns more than the win that it stops would take.
const SPARE_TURNS: usize = 2;

/// Makes puzzles for one set of rules, each different from those before and with exactly one answer.
/// With several pieces a turn, that is one set of them.
///
/// ```
/// use inarow::{Game, PuzzleMaker, PuzzleReply};
///
/// let puzzle = PuzzleMaker::new(&Game::default(), 1)?.make(2)?;
/// let attempt = puzzle.game().after(puzzle.solution()[0])?;
/// assert!(matches!(puzzle.reply(&attempt), PuzzleReply::Right(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PuzzleMaker {
    start: Game,
    random: Random,
    made: HashSet<Key>,
    task: PuzzleTask,
    idea: Option<Idea>,
    stop: Stop,
}

/// Why there is no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The rules are for this many players.
    #[error("puzzles are for two players, not {0}")]
    Players(usize),
    /// A puzzle can't have this many turns.
    #[error("a puzzle is a win in 1 to {MOST_TURNS} turns, not {0}")]
    Turns(usize),
    /// None with this many turns came up. The rules may have none, or no more.
    #[error("no new puzzle with a win in {0} turned up under these rules")]
    NoneFound(usize),
    /// The stop flag was raised.
    #[error("the search for a puzzle was stopped")]
    Stopped,
}

impl PuzzleMaker {
    /// For a game's rules and start. The puzzles follow from the seed.
    pub fn new(game: &Game, seed: u64) -> Result<Self, PuzzleError> {
        let (start, random) = (game.restarted(), Random::seed_from_u64(seed));
        let (made, task) = (HashSet::new(), PuzzleTask::Win);
        match game.rules().players() {
            2 => Ok(Self { start, random, made, task, idea: None, stop: Stop::new() }),
            players => Err(PuzzleError::Players(players)),
        }
    }

    /// Asks for this, where the usual task is to win.
    #[must_use]
    pub fn with_task(self, task: PuzzleTask) -> Self {
        Self { task, ..self }
    }

    /// Makes only puzzles with this idea. Not every idea goes with any rules and length.
    #[must_use]
    pub fn with_idea(self, idea: impl Into<Option<Idea>>) -> Self {
        Self { idea: idea.into(), ..self }
    }

    /// Gives up when this flag is raised.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Makes none of these positions, nor their mirror images or rotations. Give it the
    /// [games](Puzzle::game) of the puzzles that somebody has already seen.
    ///
    /// ```
    /// use inarow::{Game, PuzzleMaker};
    ///
    /// let maker = PuzzleMaker::new(&Game::default(), 1)?;
    /// let first = maker.clone().make(1)?;
    /// assert_ne!(maker.without(&[first.game().clone()]).make(1)?, first);
    /// # Ok::<(), inarow::PuzzleError>(())
    /// ```
    #[must_use]
    pub fn without(mut self, seen: &[Game]) -> Self {
        self.made.extend(seen.iter().map(Game::canonical_key));
        self
    }

    /// The next puzzle, with a win in 1 to 12 turns and none sooner. It gives up after a fixed amount of
    /// work, which takes about ten seconds.
    pub fn make(&mut self, wins_in: usize) -> Result<Puzzle, PuzzleError> {
        if !(1..=MOST_TURNS).contains(&wins_in) {
            return Err(PuzzleError::Turns(wins_in));
        }
        let (rules, stop, prover) = (self.start.rules(), self.stop.clone(), &mut Prover::default());
        let go_on = |prover: &Prover| match prover.spent < PATIENCE / Prover::node_cost(rules) {
            _ if stop.is_stopped() => Err(PuzzleError::Stopped),
            has_nodes => has_nodes.then_some(()).ok_or(PuzzleError::NoneFound(wins_in)),
        };
        let mut position = Position::of(&self.start);
        loop {
            go_on(prover)?;
            prover.spent +=
                1 + (position.game().legal_moves().len().min(MOST_RANKED) / CELLS_PER_NODE) as u64;
            let Some(cell) = self.next_move(&mut position) else {
                let is_retried = self.random.random_bool(RETRY);
                let back = self.random.random_range(1..=RETRIED_PLIES);
                position.rewind(if is_retried { position.ply().saturating_sub(back) } else { 0 });
                continue;
            };
            if self.task == PuzzleTask::Defend {
                // Its players miss no block, so only a random move allows a win in one turn.
                let random = position.game().open_cells().choose(&mut self.random);
                position.play(random.filter(|_| wins_in == 1).unwrap_or(cell));
                if self.seems_to_win_in(prover, &mut position, wins_in)
                    && let Ok(Some(puzzle)) = prove_defence(prover, &mut position, wins_in)
                    && self.takes(&puzzle)
                {
                    return Ok(puzzle);
                }
                position.undo();
            }
            position.play(cell);
            if self.task == PuzzleTask::Defend
                || !self.seems_to_win_in(prover, &mut position, wins_in)
            {
                continue;
            }
            // Such wins are rare, and another last move may leave this one as the only answer.
            position.undo();
            let others = ranked(&position)
                .into_iter()
                .map(|(other, _)| other)
                .filter(|&other| other != cell);
            let is_forced = position.urgent_move().is_some();
            for last in
                [cell].into_iter().chain(others.take(if is_forced { 0 } else { VARIATIONS }))
            {
                go_on(prover)?;
                position.play(last);
                if (last == cell || self.seems_to_win_in(prover, &mut position, wins_in))
                    && let Ok(Some(puzzle)) = prove(prover, &mut position, wins_in)
                    && self.takes(&puzzle)
                {
                    return Ok(puzzle);
                }
                position.undo();
            }
            position.play(cell);
        }
    }

    fn takes(&mut self, puzzle: &Puzzle) -> bool {
        self.idea.is_none_or(|idea| puzzle.idea == Some(idea))
            && self.made.insert(puzzle.game.canonical_key())
    }

    fn seems_to_win_in(
        &self,
        prover: &mut Prover,
        position: &mut Position,
        wins_in: usize,
    ) -> bool {
        let (game, Some(mover)) = (position.game(), position.game().to_move()) else {
            return false;
        };
        let [goal, sooner] = [wins_in, wins_in - 1]
            .map(|turns| roughly(Goal::within(turns, mover, game), game, wins_in));
        // Safe moves run out only when few columns are left.
        let fewest = FEWEST_MOVES - usize::from(self.idea == Some(Idea::Zugzwang));
        let has_choice = game.mover_at(game.ply() - 1) != mover
            && game.legal_moves().len() >= fewest.min(game.rules().width())
            && (wins_in == 1 || position.forced_moves().is_empty());
        prover.forget(true);
        prover.nodes = FINDING_NODES;
        has_choice
            && prover.wins(position, goal) == Ok(true)
            && prover.wins(position, sooner) == Ok(false)
    }

    /// Its players block and build, but mostly keep a single threat in reserve, as people do. That
    /// leaves the material for long combinations on the board.
    fn next_move(&mut self, position: &mut Position) -> Option<Cell> {
        let mover = position.game().to_move().filter(|_| position.ply() < LONGEST_GAME)?;
        let cell = position.urgent_move().or_else(|| {
            let is_thrifty = self.random.random_bool(THRIFT);
            let mut candidates =
                Style::Steady.candidates(position, PERCEPTION, &mut self.random).peekable();
            let first = candidates.peek().copied();
            let keeps_reserve = |&cell: &Cell| {
                position.play(cell);
                let threats = position.threat_count(mover);
                position.undo();
                !is_thrifty || threats != 1
            };
            candidates.find(keeps_reserve).or(first).or_else(|| position.game().open_cells().next())
        })?;
        Some(position.safeguarded(cell))
    }
}

/// A goal as it is first sought: on a wide board, a long win through threats alone.
fn roughly(goal: Goal, game: &Game, wins_in: usize) -> Goal {
    let is_wide = game.legal_moves().len() > FEW_MOVES && !game.rules().is_misere();
    if is_wide && wins_in > FEW_TURNS { goal.by_threats() } else { goal }
}

fn prove(
    prover: &mut Prover,
    position: &mut Position,
    wins_in: usize,
) -> Result<Option<Puzzle>, OutOfNodes> {
    let (game, mover) = (position.game(), position.mover());
    let [goal, sooner] = [wins_in, wins_in - 1].map(|turns| Goal::within(turns, mover, game));
    let (rough, mut unclear) =
        (roughly(goal, game, wins_in), game.open_cells().collect::<Vec<_>>());
    let mut answers = BTreeSet::new();
    // Where the defender has no threat of their own, too many quiet moves would have to be refuted.
    let most_unclear =
        if rough != goal && wins_in > QUIET_TURNS { MOST_UNCLEAR } else { usize::MAX };
    let mut found = 0;
    unclear.retain(|&cell| {
        prover.nodes = if found > most_unclear { 0 } else { GLANCE };
        let is_unclear = add_answers(prover, position, goal, &[cell], &mut answers).is_err();
        found += usize::from(is_unclear);
        is_unclear
    });
    if found > most_unclear {
        return Ok(None);
    }
    prover.nodes = PROVING_NODES;
    for goal in [rough].into_iter().filter(|&rough| rough != goal).chain([goal]) {
        for &cell in &unclear {
            add_answers(prover, position, goal, &[cell], &mut answers)?;
        }
    }
    prover.nodes += PROVING_NODES;
    if answers.len() != 1 || prover.wins(position, sooner)? {
        return Ok(None);
    }
    let win = line(prover, position, goal)?;
    Ok(Some(Puzzle::of_win(position.game().clone(), wins_in, &win)))
}

/// The mover's proven win, against the best defence.
fn line(prover: &mut Prover, position: &mut Position, goal: Goal) -> Result<ForcedWin, OutOfNodes> {
    prover.nodes = PROVING_NODES;
    let first = prover.best_move(position, goal)?.ok_or(OutOfNodes)?;
    play_out(position, |it| proven_move(prover, it, goal).ok()?, first).ok_or(OutOfNodes)
}

/// The mover has a win. The puzzle is the position before the turn that allowed it, if exactly one
/// turn there stops it for good, and that is not simply the mover's own win.
fn prove_defence(
    prover: &mut Prover,
    position: &mut Position,
    wins_in: usize,
) -> Result<Option<Puzzle>, OutOfNodes> {
    let (attacker, mut before) = (position.mover(), position.clone());
    let idea = line(prover, position, Goal::within(wins_in, attacker, position.game()))?.idea;
    while before.ply() > 0 && before.game().mover_at(before.ply() - 1) != attacker {
        before.undo();
    }
    let (game, mut answers) = (before.game().clone(), BTreeSet::new());
    let [goal, later] = [0, SPARE_TURNS].map(|more| Goal::within(wins_in + more, attacker, &game));
    prover.nodes = PROVING_NODES;
    if (wins_in > 1 && !before.forced_moves().is_empty())
        || prover.wins(&mut before, Goal::within(SPARE_TURNS, game.turn(), &game))?
    {
        return Ok(None);
    }
    for cell in game.open_cells() {
        add_answers(prover, &mut before, goal, &[cell], &mut answers)?;
    }
    let (Some(answer), None) = (answers.pop_first(), answers.first()) else { return Ok(None) };
    // Cells are in order from the bottom up, so each can be played when its time comes.
    answer.iter().for_each(|&cell| before.play(cell));
    prover.nodes = PROVING_NODES;
    let holds = !prover.wins(&mut before, roughly(later, &game, wins_in + SPARE_TURNS))?;
    let solution = before.game().moves().skip(game.ply()).collect();
    Ok(holds.then_some(Puzzle { game, task: PuzzleTask::Defend, wins_in, solution, idea }))
}

/// Adds the turns that get the mover their way and begin with these cells, of which the last is not
/// yet played. Two are enough.
fn add_answers(
    prover: &mut Prover,
    position: &mut Position,
    goal: Goal,
    turn: &[Cell],
    answers: &mut BTreeSet<BTreeSet<Cell>>,
) -> Result<(), OutOfNodes> {
    let (cell, mover) = (turn[turn.len() - 1], position.mover());
    if answers.len() > 1 || prover.wins_after(position, cell, goal)? != (mover == goal.attacker) {
        return Ok(());
    }
    position.play(cell);
    let mut result = Ok(());
    if position.game().to_move() == Some(mover) {
        result =
            position.game().open_cells().collect::<Vec<_>>().into_iter().try_for_each(|next| {
                add_answers(prover, position, goal, &[turn, &[next]].concat(), answers)
            });
    } else {
        answers.insert(turn.iter().copied().collect());
    }
    position.undo();
    result
}

impl fmt::Debug for PuzzleMaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuzzleMaker").field("made", &self.made.len()).finish_non_exhaustive()
    }
}
