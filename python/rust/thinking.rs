//! The levels, the engine, the solver and the coach. Their results are the classes in `results.py`.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use inarow::{Coach, Level, Limits, Move, Proof, Solution, SolveError, Tournament};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, Whole, invalid, limited, seed_or_fresh};
use crate::game::{Game, copies};
use crate::interrupt::{interruptible, lock};
use crate::rules::{Rules, action_of, actions_of};

fn result<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("inarow.results")?.getattr(class)?.call1(fields)
}

fn searching_with(threads: Whole, memory: Option<Whole>, book: bool) -> Limits {
    let limits = Limits::new().with_threads(threads.0);
    let limits = memory.into_iter().fold(limits, |limits, bytes| limits.with_memory(bytes.0));
    if book { limits } else { limits.without_book() }
}

/// A built-in player: a level from 1 to 10, or a name such as "random" or "expert".
///
/// `seconds` and `nodes` limit each move. With neither, level 10 takes a second. With a seed and only
/// `nodes`, its play repeats exactly. Called with a list of games, it is a policy. A copy or a
/// pickle of it starts again from its seed.
#[pyclass(module = "inarow", frozen)]
pub struct Player {
    player: Mutex<Box<dyn inarow::Player>>,
    level: Level,
    seed: u64,
    limits: Limits,
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (level, *, seed = None, seconds = None, nodes = None))]
    fn new(
        level: &Bound<'_, PyAny>,
        seed: Option<Whole>,
        seconds: Option<f64>,
        nodes: Option<Whole>,
    ) -> PyResult<Self> {
        let (level, limits) = (arguments::level(level)?, limited(Limits::new(), seconds, nodes)?);
        let seed = seed_or_fresh(seed);
        Ok(Self { player: Mutex::new(level.player(seed)), level, seed, limits })
    }

    /// The level's rating on Elo's scale, from 0 for level 1. Only the ten levels have one.
    #[getter]
    fn rating(&self) -> Option<u32> {
        self.level.rating()
    }

    /// Its action in an unfinished game.
    fn choose(&self, py: Python<'_>, game: PyRef<'_, Game>) -> PyResult<usize> {
        Ok(self.__call__(py, vec![game])?[0])
    }

    fn __call__(&self, py: Python<'_>, games: Vec<PyRef<'_, Game>>) -> PyResult<Vec<usize>> {
        let copies = copies(games);
        interruptible(py, |stop| {
            let (mut player, limits) = (lock(&self.player), self.limits.clone().with_stop(stop));
            let games = copies.iter().take_while(|_| !limits.is_stopped());
            games
                .map(|game| {
                    Ok(action_of(game.rules(), player.choose(game, &limits).map_err(invalid)?))
                })
                .collect()
        })
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((String,), Bound<'py, PyDict>)> {
        let keywords = PyDict::new(py);
        keywords.set_item("seed", self.seed)?;
        keywords.set_item("seconds", self.limits.time().map(|time| time.as_secs_f64()))?;
        keywords.set_item("nodes", self.limits.nodes())?;
        Ok(((self.level.to_string(),), keywords))
    }

    fn __repr__(&self) -> String {
        match self.level.number() {
            Some(number) => format!("Player({number})"),
            None => format!("Player('{}')", self.level),
        }
    }
}

/// The search, for any rules. Keep one for a whole game: it reuses what it has found.
///
/// `memory` caps its tables in bytes, at 64 MiB by default. `book` lets it use the opening books.
#[pyclass(module = "inarow", frozen)]
pub struct Engine {
    engine: Mutex<inarow::Engine>,
    limits: Limits,
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(
        signature = (*, seed = None, threads = Whole(1), memory = None, book = true),
        text_signature = "(*, seed=None, threads=1, memory=None, book=True)"
    )]
    fn new(seed: Option<Whole>, threads: Whole, memory: Option<Whole>, book: bool) -> Self {
        let engine = Mutex::new(inarow::Engine::with_seed(seed_or_fresh(seed)));
        Self { engine, limits: searching_with(threads, memory, book) }
    }

    /// Searches an unfinished game, for a second unless it has a limit.
    ///
    /// `every_move` spreads the work to give each action a good score.
    #[pyo3(signature = (game, *, seconds = None, nodes = None, every_move = false))]
    fn search<'py>(
        &self,
        py: Python<'py>,
        game: Game,
        seconds: Option<f64>,
        nodes: Option<Whole>,
        every_move: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (game, limits) = (&game.game, limited(self.limits.clone(), seconds, nodes)?);
        let limits =
            if every_move { limits.scoring_every_move().without_opponent_model() } else { limits };
        let analysis = interruptible(py, |stop| {
            lock(&self.engine).search(game, &limits.with_stop(stop)).map_err(invalid)
        })?;
        let score = |score: inarow::Score| {
            let proof = score.proof();
            result(
                py,
                "Score",
                (score.estimate(), proof.map(Proof::name), proof.and_then(Proof::plies)),
            )
        };
        let (rules, scores) = (game.rules(), PyDict::new(py));
        for &(mv, own) in analysis.moves().iter().filter(|(_, score)| score.is_searched()) {
            scores.set_item(action_of(rules, mv), score(own)?)?;
        }
        let (best, line) = (action_of(rules, analysis.best()), actions_of(rules, analysis.line()));
        result(py, "Analysis", (best, score(analysis.score())?, line, scores, analysis.nodes()))
    }
}

/// The exact solver. It keeps its table from call to call, and has no limit unless it is given one.
///
/// A score is for the player to move: 0 for a draw, 1 + (cells empty at the end) // 2 for a win, and
/// the negative for a loss. Among three or more it is against all the others together. A `weak`
/// solver gives only 1, 0 or -1, and is quicker. What a limit cuts short has the score `None`.
#[pyclass(module = "inarow", frozen)]
pub struct Solver {
    solver: Mutex<inarow::Solver>,
    score: fn(&Solution) -> Option<i32>,
    nodes: AtomicU64,
    limits: Limits,
}

impl Solver {
    fn counted_score(&self, solution: &Solution) -> Option<i32> {
        self.nodes.fetch_add(solution.nodes(), Relaxed);
        (self.score)(solution)
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        (seconds, nodes): (Option<f64>, Option<Whole>),
        solve: impl FnOnce(&mut inarow::Solver, &Limits) -> Result<T, SolveError> + Send,
    ) -> PyResult<T> {
        let limits = limited(self.limits.clone(), seconds, nodes)?;
        interruptible(py, |stop| {
            solve(&mut lock(&self.solver), &limits.with_stop(stop)).map_err(invalid)
        })
    }
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(
        signature = (*, weak = false, threads = Whole(1), memory = None, book = true),
        text_signature = "(*, weak=False, threads=1, memory=None, book=True)"
    )]
    fn new(weak: bool, threads: Whole, memory: Option<Whole>, book: bool) -> Self {
        Self {
            solver: Mutex::new(if weak { inarow::Solver::weak() } else { inarow::Solver::new() }),
            score: if weak { Solution::sign } else { Solution::score },
            nodes: AtomicU64::new(0),
            limits: searching_with(threads, memory, book),
        }
    }

    /// The nodes that `solve` and `solve_moves` have searched so far.
    #[getter]
    fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The position's score.
    #[pyo3(signature = (game, *, seconds = None, nodes = None))]
    fn solve(
        &self,
        py: Python<'_>,
        game: Game,
        seconds: Option<f64>,
        nodes: Option<Whole>,
    ) -> PyResult<Option<i32>> {
        let solution =
            self.run(py, (seconds, nodes), |solver, limits| solver.solve(&game.game, limits))?;
        Ok(self.counted_score(&solution))
    }

    /// Each legal action's score, for the player who takes it. The limits apply to each.
    #[pyo3(signature = (game, *, seconds = None, nodes = None))]
    fn solve_moves(
        &self,
        py: Python<'_>,
        game: Game,
        seconds: Option<f64>,
        nodes: Option<Whole>,
    ) -> PyResult<BTreeMap<usize, Option<i32>>> {
        let solved = self
            .run(py, (seconds, nodes), |solver, limits| solver.solve_moves(&game.game, limits))?;
        let scored = |(mv, solution): &(Move, Solution)| {
            (action_of(game.game.rules(), *mv), self.counted_score(solution))
        };
        Ok(solved.iter().map(scored).collect())
    }

    /// The rest of the game under perfect play. The limits apply to each move, and end the line early.
    #[pyo3(signature = (game, *, seconds = None, nodes = None))]
    fn solve_line(
        &self,
        py: Python<'_>,
        game: Game,
        seconds: Option<f64>,
        nodes: Option<Whole>,
    ) -> PyResult<Vec<usize>> {
        let line =
            self.run(py, (seconds, nodes), |solver, limits| solver.solve_line(&game.game, limits))?;
        Ok(actions_of(game.game.rules(), &line))
    }
}

/// Judges every move of a game. `effort` multiplies the work, which is usually a few seconds at most.
#[pyfunction]
#[pyo3(signature = (game, *, effort = 1.0))]
pub fn review<'py>(py: Python<'py>, game: Game, effort: f64) -> PyResult<Bound<'py, PyAny>> {
    if !(0.001..=1000.0).contains(&effort) {
        return Err(invalid(format!("effort must be from 0.001 to 1000, not {effort}")));
    }
    let (game, rules) = (&game.game, game.game.rules());
    let review = interruptible(py, |stop| {
        Ok(Coach::new().with_effort(effort).with_stop(stop).review(game))
    })?;
    let mistake = |it: &inarow::Mistake| {
        let (action, better) = (action_of(rules, it.played()), actions_of(rules, it.better()));
        let (kind, idea, line) =
            (json_name(it.kind()), json_name(it.idea()), actions_of(rules, it.line()));
        result(
            py,
            "Mistake",
            (it.ply() - 1, it.player().index(), action, better, kind, idea, line, it.text()),
        )
    };
    let mistakes = review.mistakes().iter().map(mistake).collect::<PyResult<Vec<_>>>()?;
    let chances: Vec<_> = (0..=game.ply()).map(|ply| review.chances_at(ply)).collect();
    result(py, "Review", (mistakes, review.turning_point().map(mistake).transpose()?, chances))
}

fn json_name(value: impl serde::Serialize) -> Option<String> {
    serde_json::to_value(value).ok()?.as_str().map(str::to_owned)
}

/// A game after up to `plies` random moves, none of which leaves a win on the board. With free
/// placement they keep to the central 7×7 cells.
#[pyfunction]
#[pyo3(signature = (rules, plies, *, seed = None))]
pub fn opening(py: Python<'_>, rules: Rules, plies: Whole, seed: Option<Whole>) -> Game {
    let game = py.detach(|| Tournament::opening(&rules.start, plies.0, seed_or_fresh(seed)));
    Game { game, rules }
}
