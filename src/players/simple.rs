//! The levels that don't search.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::{Player, PlayerError};
use crate::platform::Random;
use crate::rules::{Cell, Game, Move};
use crate::search::Limits;
use crate::search::position::{Position, most_promising};

pub(super) struct RandomMover(Random);

impl RandomMover {
    pub fn new(seed: u64) -> Self {
        Self(Random::seed_from_u64(seed))
    }
}

impl Player for RandomMover {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Move, PlayerError> {
        move_to(game, random_cell(game, &mut self.0))
    }
}

pub(super) struct Leftmost;

impl Player for Leftmost {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Move, PlayerError> {
        move_to(game, game.open_cells().next())
    }
}

pub(super) struct Copycat;

impl Player for Copycat {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Move, PlayerError> {
        let rules = game.rules();
        let centre = Cell::new(rules.width() / 2, rules.height() / 2);
        let last = game.history().last().copied().unwrap_or(centre);
        let has_room = |&column: &usize| game.pile(column) < rules.height();
        let column = (0..rules.width()).filter(has_room).min_by_key(|c| c.abs_diff(last.column()));
        let cells =
            column.into_iter().flat_map(|c| (0..rules.height()).map(move |r| Cell::new(c, r)));
        let open = cells.filter_map(|cell| game.landing(rules.placement().move_to(cell)).ok());
        move_to(game, open.min_by_key(|cell| cell.row().abs_diff(last.row())))
    }
}

/// `Easy`, but with its mind elsewhere on some moves.
pub(super) struct Beginner {
    attentive: Tactical,
    absent: RandomMover,
}

impl Beginner {
    /// The chance that it looks for a win or a block. Chosen by matches against `Easy`.
    const ATTENTION: f64 = 0.6;

    pub fn new(seed: u64) -> Self {
        Self { attentive: Tactical::easy(seed), absent: RandomMover::new(!seed) }
    }
}

impl Player for Beginner {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        match self.absent.0.random_bool(Self::ATTENTION) {
            true => self.attentive.choose(game, limits),
            false => self.absent.choose(game, limits),
        }
    }
}

/// Wins and blocks, and leaves every other move to a simple rule.
pub(super) struct Tactical {
    position: Position,
    random: Random,
    quiet_move: fn(&Position, &mut Random) -> Option<Cell>,
}

impl Tactical {
    pub fn easy(seed: u64) -> Self {
        Self {
            quiet_move: |position, random| random_cell(position.game(), random),
            ..Self::medium(seed)
        }
    }

    pub fn medium(seed: u64) -> Self {
        let position = Position::default();
        Self { position, random: Random::seed_from_u64(seed), quiet_move: most_promising }
    }
}

impl Player for Tactical {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Move, PlayerError> {
        game.to_move().ok_or(PlayerError::GameOver)?;
        self.position.follow(game);
        let Self { position, random, quiet_move } = self;
        let cell = position.urgent_move().or_else(|| quiet_move(position, random));
        move_to(game, cell.map(|cell| position.safeguarded(cell)))
    }
}

/// Guesses first, because listing the moves of a large free board takes long.
fn random_cell(game: &Game, random: &mut Random) -> Option<Cell> {
    const GUESSES: usize = 64;
    let rules = game.rules();
    let guess = |_| {
        let cell = rules.cell(random.random_range(0..rules.area()));
        game.landing(rules.placement().move_to(cell)).ok()
    };
    (0..GUESSES).find_map(guess).or_else(|| game.open_cells().choose(random))
}

/// Even a toy makes no foul while it has another move.
fn move_to(game: &Game, cell: Option<Cell>) -> Result<Move, PlayerError> {
    let allowed = cell.into_iter().chain(game.open_cells()).find(|&it| game.foul_at(it).is_none());
    allowed.or(cell).map(|cell| game.rules().placement().move_to(cell)).ok_or(PlayerError::GameOver)
}
