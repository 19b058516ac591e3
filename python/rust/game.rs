use std::path::PathBuf;

use inarow::{BoardPicture, Config, Outcome, Overrides, PositionReader, SavedGame};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arguments::{Whole, invalid};
use crate::rules::{Rules, action_of};

/// A game in progress or finished. Actions and players count from 0.
///
/// `position` is text in any form that the library reads: moves such as "4453", which count from 1,
/// a diagram, a link, a share code or a record. Without `rules`, it may bring its own.
#[pyclass(module = "inarow", eq, from_py_object)]
#[derive(Clone)]
pub struct Game {
    pub game: inarow::Game,
    /// The rules that it was made with, or else those that its position brought.
    #[pyo3(get)]
    pub rules: Rules,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
    }
}

impl From<inarow::Game> for Game {
    fn from(game: inarow::Game) -> Self {
        // A diagram of a finished game can't be the start of new games.
        let start = Some(game.restarted()).filter(|start| start.outcome().is_none());
        Self {
            rules: Rules { start: start.unwrap_or_else(|| inarow::Game::new(game.rules())) },
            game,
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = None, position = ""))]
    fn new(rules: Option<Rules>, position: &str) -> PyResult<Self> {
        let read = |reader: PositionReader| {
            let saved = reader.read_pasted(position, &Config::default()).map_err(invalid)?;
            PyResult::Ok(saved.into_parts().1)
        };
        let Some(rules) = rules else { return read(PositionReader::default()).map(Self::from) };
        let game = match position {
            "" => rules.start.clone(),
            _ => read(PositionReader::continuing(rules.start.clone(), &Overrides::default()))?,
        };
        Ok(Self { game, rules })
    }

    /// The game in a saved game, a config, or a `.psq` or `.sgf` record.
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        Ok(SavedGame::load(path, &Overrides::default()).map_err(invalid)?.into_parts().1.into())
    }

    /// Plays an action for the player to move. An illegal one raises `ValueError`.
    fn play(&mut self, action: Whole) -> PyResult<()> {
        let mv = self.game.move_of(action.0).map_err(invalid)?;
        self.game.play(mv).map(drop).map_err(invalid)
    }

    /// The game after an action. This one stays as it is.
    fn after(&self, action: Whole) -> PyResult<Self> {
        let mut next = self.clone();
        next.play(action).map(|()| next)
    }

    /// Takes back the last action and returns it, or returns `None` at the start.
    fn undo(&mut self) -> Option<usize> {
        self.game.undo().map(|mv| action_of(self.game.rules(), mv))
    }

    /// The legal actions, lowest first. A finished game has none.
    fn legal_actions(&self) -> Vec<usize> {
        let mask = self.game.legal_mask();
        (0..mask.len()).filter(|&action| mask[action]).collect()
    }

    /// Whether each action is legal.
    fn legal_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_vec(py, self.game.legal_mask())
    }

    /// The board as ones and zeros, with the bottom row first. The planes have the mover's pieces,
    /// then each later player's, and last the empty cells. A block is in none.
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let rules = self.game.rules();
        let (mut planes, mut legal) =
            (vec![0; rules.observation_size()], vec![false; rules.action_count()]);
        inarow::write_observations([&self.game], &mut planes, &mut legal).map_err(invalid)?;
        PyArray1::from_vec(py, planes).reshape(self.rules.observation_shape())
    }

    /// Whose turn it is, or `None` once the game is over.
    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.game.to_move().map(|player| player.index())
    }

    /// Whose turn it is, or would be if the game went on. The first plane is theirs.
    #[getter]
    fn turn(&self) -> usize {
        self.game.turn().index()
    }

    /// The pieces that the mover has left in this turn.
    #[getter]
    fn to_place(&self) -> usize {
        self.game.to_place()
    }

    /// Who has won. It is `None` in a draw, and while the game goes on.
    #[getter]
    fn winner(&self) -> Option<usize> {
        if let Some(Outcome::Won(winner)) = self.game.outcome() {
            Some(winner.index())
        } else {
            None
        }
    }

    /// Each player's share of a finished game: 1 for the winner, and equal parts in a draw.
    #[getter]
    fn shares(&self) -> Option<Vec<f32>> {
        let (rules, outcome) = (self.game.rules(), self.game.outcome()?);
        Some(rules.player_ids().map(|player| outcome.share(player, rules)).collect())
    }

    /// How many actions have been played.
    #[getter]
    fn ply(&self) -> usize {
        self.game.ply()
    }

    #[getter]
    fn empty_cells(&self) -> usize {
        self.game.empty_cells()
    }

    /// The actions played, oldest first.
    #[getter]
    fn history(&self) -> Vec<usize> {
        self.game.moves().map(|mv| action_of(self.game.rules(), mv)).collect()
    }

    /// In Renju, the actions that would be fouls by player 0. They are legal, and lose at once.
    fn forbidden_actions(&self) -> Vec<usize> {
        let cells = self.game.forbidden().into_iter().map(|(cell, _)| inarow::Move::place(cell));
        cells.map(|mv| action_of(self.game.rules(), mv)).collect()
    }

    /// A 128-bit hash of the position, whatever the order of the moves. It may differ between releases.
    fn key(&self) -> u128 {
        self.game.key().into()
    }

    /// A key that the position shares with its mirror images and turns.
    fn canonical_key(&self) -> u128 {
        self.game.canonical_key().into()
    }

    /// The moves as people write them, counting from 1.
    fn notation(&self) -> String {
        self.game.notation()
    }

    /// One word with the rules, the start and the moves, which the game's window and site open too.
    fn share_code(&self) -> String {
        self.game.share_code()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Rules, String)) {
        (py.get_type::<Self>(), (self.rules.clone(), self.share_code()))
    }

    fn _repr_svg_(&self) -> String {
        BoardPicture::new(&self.game).svg()
    }

    fn __str__(&self) -> String {
        let picture = BoardPicture::new(&self.game);
        picture.text() + &picture.status()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let has_own_start = self.game.start() != self.rules.start.start();
        let position = if has_own_start { self.share_code() } else { self.notation() };
        Ok(format!("Game({:?}, '{position}')", Bound::new(py, self.rules.clone())?))
    }
}

/// Copies of the games, which no other thread can change while the GIL is released.
pub fn copies(games: Vec<PyRef<'_, Game>>) -> Vec<inarow::Game> {
    games.iter().map(|it| it.game.clone()).collect()
}
