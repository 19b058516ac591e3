use inarow::{Config, Diagram, PlayerId, Setup};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::arguments::{Whole, invalid};

/// The rules of a game, with a keyword for each rule in a config.
///
/// The default is 6×6, four in a row and two players, with gravity. `placement` is "gravity" or
/// "free", and `surface` is "flat", "cylinder" or "torus". `start` is a diagram of the pieces and
/// blocks that are there before the first move, as one string or a list of rows from the top.
#[pyclass(module = "inarow", frozen, eq, hash, from_py_object)]
#[derive(Clone, Default, PartialEq, Hash)]
pub struct Rules {
    /// The game before its first move.
    pub start: inarow::Game,
}

fn diagram(start: &Bound<'_, PyAny>) -> PyResult<Diagram> {
    let rows = || start.extract().map(|rows: Vec<String>| rows.join("\n"));
    let text = start.extract().or_else(|_| rows());
    let text = text.map_err(|_| invalid("start must be a string, or a list of rows as strings"))?;
    text.parse().map_err(|error| invalid(format!("start: {error}")))
}

impl Rules {
    fn plain(&self) -> inarow::Rules {
        self.start.rules()
    }

    fn keywords<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let names = [
            "width",
            "height",
            "connect",
            "players",
            "placement",
            "surface",
            "exact",
            "misere",
            "renju",
            "stones",
            "first_stones",
            "start",
        ];
        let pairs = names.into_iter().map(|name| Ok((name, slf.getattr(name)?)));
        pairs.collect::<PyResult<Vec<_>>>()?.into_py_dict(slf.py())
    }
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(
        signature = (
            width = None, height = None, connect = Whole(4), players = Whole(2), *,
            placement = "gravity", surface = "flat", exact = false, misere = false, renju = false,
            stones = Whole(1), first_stones = Whole(1), start = None, to_move = None, to_place = None,
        ),
        text_signature = "(width=None, height=None, connect=4, players=2, *, placement='gravity', \
            surface='flat', exact=False, misere=False, renju=False, stones=1, first_stones=1, \
            start=None, to_move=None, to_place=None)"
    )]
    #[expect(clippy::too_many_arguments)]
    fn new(
        width: Option<Whole>,
        height: Option<Whole>,
        connect: Whole,
        players: Whole,
        placement: &str,
        surface: &str,
        exact: bool,
        misere: bool,
        renju: bool,
        stones: Whole,
        first_stones: Whole,
        start: Option<&Bound<'_, PyAny>>,
        to_move: Option<Whole>,
        to_place: Option<Whole>,
    ) -> PyResult<Self> {
        let (start, mut setup) = (start.map(diagram).transpose()?, Setup::default());
        let size =
            start.as_ref().map_or((setup.width, setup.height), |it| (it.width(), it.height()));
        setup.width = width.map_or(size.0, |width| width.0);
        setup.height = height.map_or(size.1, |height| height.0);
        (setup.connect, setup.players) = (connect.0, players.0);
        setup.placement = placement.parse().map_err(invalid)?;
        setup.surface = surface.parse().map_err(invalid)?;
        (setup.exact, setup.misere, setup.renju) = (exact, misere, renju);
        (setup.stones, setup.first_stones) = (stones.0, first_stones.0);
        let rules = setup.rules().map_err(invalid)?;

        let mut start = start.unwrap_or_else(|| Diagram::empty(rules));
        if let Some(Whole(index)) = to_move {
            let last = rules.players() - 1;
            let refusal = || invalid(format!("to_move must be from 0 to {last}, not {index}"));
            let player: PlayerId = rules.player_ids().nth(index).ok_or_else(refusal)?;
            start = start.with_to_move(Some(player));
        }
        if let Some(Whole(pieces)) = to_place {
            start.to_move().ok_or_else(|| invalid("to_place needs to_move"))?;
            start = start.with_to_place(pieces);
        }
        Ok(Self { start: inarow::Game::from_start(rules, &start).map_err(invalid)? })
    }

    /// The rules of a built-in config, such as "classic", "gomoku" or "five_players_100x100".
    #[staticmethod]
    fn preset(name: &str) -> PyResult<Self> {
        Ok(Self { start: Config::preset(name).map_err(invalid)?.game() })
    }

    /// The names that `preset` takes.
    #[staticmethod]
    fn preset_names() -> Vec<&'static str> {
        Config::preset_names().collect()
    }

    #[getter]
    fn width(&self) -> usize {
        self.plain().width()
    }

    #[getter]
    fn height(&self) -> usize {
        self.plain().height()
    }

    #[getter]
    fn connect(&self) -> usize {
        self.plain().connect()
    }

    #[getter]
    fn players(&self) -> usize {
        self.plain().players()
    }

    #[getter]
    fn placement(&self) -> String {
        self.plain().placement().to_string().to_lowercase()
    }

    #[getter]
    fn surface(&self) -> String {
        self.plain().surface().to_string().to_lowercase()
    }

    #[getter]
    fn exact(&self) -> bool {
        self.plain().is_exact()
    }

    #[getter]
    fn misere(&self) -> bool {
        self.plain().is_misere()
    }

    #[getter]
    fn renju(&self) -> bool {
        self.plain().is_renju()
    }

    #[getter]
    fn stones(&self) -> usize {
        self.plain().stones()
    }

    #[getter]
    fn first_stones(&self) -> usize {
        self.plain().first_stones()
    }

    /// The diagram before the first move, unless the board is empty and player 0 begins.
    #[getter]
    fn start(&self) -> Option<String> {
        self.start.start().map(Diagram::to_string)
    }

    /// How many actions there are: one for each column, or with free placement each cell.
    #[getter]
    fn action_count(&self) -> usize {
        self.plain().action_count()
    }

    /// The shape of a game's planes: players + 1, height and width.
    #[getter]
    pub fn observation_shape(&self) -> (usize, usize, usize) {
        (self.players() + 1, self.height(), self.width())
    }

    /// The action of a move as people write it, such as "4" or "h8".
    fn action_of(&self, text: &str) -> PyResult<usize> {
        let (rules, empty) = (self.plain(), inarow::Game::new(self.plain()));
        let mv = rules.parse_move(text).map_err(invalid)?;
        empty.landing(mv).map(|_| action_of(rules, mv)).map_err(invalid)
    }

    /// An action as people write it, counting from 1.
    fn move_of(&self, action: Whole) -> PyResult<String> {
        let (action, count) = (action.0, self.action_count());
        let refusal = || invalid(inarow::ActionError::OutOfRange { action, count });
        Ok(self.plain().move_of(action).ok_or_else(refusal)?.to_string())
    }

    fn __getnewargs_ex__<'py>(
        slf: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        Ok((PyTuple::empty(slf.py()), Self::keywords(slf)?))
    }

    fn __str__(&self) -> String {
        self.plain().to_string()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let defaults = Self::keywords(&Bound::new(slf.py(), Self::default())?)?;
        let mut stated = Vec::new();
        for ((name, value), default) in Self::keywords(slf)?.iter().zip(defaults.values()) {
            // The size and the run length are always worth saying.
            if stated.len() < 3 || value.ne(default)? {
                stated.push(format!("{name}={value:?}"));
            }
        }
        Ok(format!("Rules({})", stated.join(", ")))
    }
}

/// The action of a move that the library has given for these rules.
pub fn action_of(rules: inarow::Rules, mv: inarow::Move) -> usize {
    rules.action_of(mv).expect("the move is on the board")
}

pub fn actions_of<'a>(
    rules: inarow::Rules,
    moves: impl IntoIterator<Item = &'a inarow::Move>,
) -> Vec<usize> {
    moves.into_iter().map(|&mv| action_of(rules, mv)).collect()
}
