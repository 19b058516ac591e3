//! Random games, and slow but plain answers to check the library against.

pub mod oracle;
#[cfg(feature = "cli")]
pub mod program;
pub mod referee;
pub mod variants;

use inarow::{Cell, Game, Move, Outcome, Placement, PlayerId, Rules};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;

pub type Random = rand::rngs::Xoshiro256PlusPlus;

pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub fn gravity(width: usize, height: usize, connect: usize, players: usize) -> Rules {
    Rules::new(width, height, connect).unwrap().with_players(players).unwrap()
}

pub fn free(width: usize, height: usize, connect: usize, players: usize) -> Rules {
    gravity(width, height, connect, players).with_placement(Placement::Free)
}

pub fn game(rules: Rules, moves: &str) -> Game {
    Game::from_moves(rules, moves).unwrap()
}

pub fn random_rules(random: &mut Random, longest_side: usize) -> Rules {
    let [width, height] = [(); 2].map(|()| random.random_range(1..=longest_side));
    let connect = random.random_range(1..=width.max(height).min(6));
    let make = if random.random() { gravity } else { free };
    make(width, height, connect, random.random_range(2..=5))
}

pub fn random_move(game: &Game, random: &mut Random) -> Option<Move> {
    game.legal_moves().choose(random)
}

/// An unfinished game with this many empty cells, or more if every move would end it.
pub fn random_position(rules: Rules, empty: usize, random: &mut Random) -> Game {
    played_on(Game::new(rules), empty, random)
}

/// The same from any game.
pub fn played_on(mut game: Game, empty: usize, random: &mut Random) -> Game {
    while game.empty_cells() > empty {
        let goes_on = |&mv: &Move| after(&game, mv).outcome().is_none();
        let Some(mv) = game.legal_moves().filter(goes_on).choose(random) else { break };
        game.play(mv).unwrap();
    }
    game
}

pub fn after(game: &Game, mv: Move) -> Game {
    game.after(mv).unwrap()
}

pub fn cells(rules: Rules) -> impl Iterator<Item = Cell> {
    (0..rules.width()).flat_map(move |x| (0..rules.height()).map(move |y| Cell::new(x, y)))
}

pub fn board(game: &Game) -> Vec<Option<PlayerId>> {
    cells(game.rules()).map(|cell| game.owner(cell)).collect()
}

/// Every run of `connect` cells on the board.
pub fn runs(rules: Rules) -> Vec<Vec<Cell>> {
    let mut runs = Vec::new();
    for start in cells(rules) {
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let step = |n| {
                let column = start.column().wrapping_add_signed(n * dx);
                Cell::new(column, start.row().wrapping_add_signed(n * dy))
            };
            let run: Vec<_> = (0..rules.connect() as isize).map(step).collect();
            if run.iter().all(|&cell| rules.contains(cell)) {
                runs.push(run);
            }
        }
    }
    runs
}

/// The moves that would win for a player if it were their turn.
pub fn winning_moves(game: &Game, player: PlayerId) -> Vec<Move> {
    let runs = runs(game.rules());
    let wins = |&mv: &Move| {
        let target = game.landing(mv).unwrap();
        let is_owned = |&cell: &Cell| cell == target || game.owner(cell) == Some(player);
        runs.iter().any(|run| run.iter().all(is_owned))
    };
    game.legal_moves().filter(wins).collect()
}

/// A minimax value as the solver scores it.
pub fn points(value: i32) -> i32 {
    value.signum() * (value.abs() + 1) / 2
}

/// Plain minimax for one player against all the others, in games from one start.
pub struct Minimax {
    root_player: PlayerId,
    known: FxHashMap<Vec<Option<PlayerId>>, i32>,
}

impl Minimax {
    pub fn new(root_player: PlayerId) -> Self {
        Self { root_player, known: FxHashMap::default() }
    }

    /// 0 for a draw, and otherwise one more than the empty cells at the end, negative for a loss.
    pub fn value(&mut self, game: &Game) -> i32 {
        let spare = game.empty_cells() as i32 + 1;
        match game.outcome() {
            Some(Outcome::Won(winner)) => {
                return if winner == self.root_player { spare } else { -spare };
            }
            Some(Outcome::Draw) => return 0,
            None => {}
        }
        let key = board(game);
        if let Some(&value) = self.known.get(&key) {
            return value;
        }
        let is_root_players_turn = game.to_move() == Some(self.root_player);
        let values = game.legal_moves().map(|mv| self.value(&after(game, mv)));
        let value = if is_root_players_turn { values.max() } else { values.min() }.unwrap();
        self.known.insert(key, value);
        value
    }
}

/// Games near enough to their end for brute force.
pub fn small_positions(players: usize, count: usize) -> Vec<Game> {
    let mut random = seeded(players as u64);
    let shapes = [
        (gravity(4, 4, 3, players), 11),
        (gravity(5, 4, 4, players), 11),
        (gravity(6, 6, 4, players), 11),
        (gravity(3, 7, 3, players), 12),
        (free(4, 3, 3, players), 8),
        (free(4, 4, 4, players), 8),
    ];
    let position = |(rules, empty)| {
        random_position(rules, empty - random.random_range(0..3_usize), &mut random)
    };
    let positions = shapes.into_iter().cycle().take(count).map(position);
    positions.filter(|game| game.rules().area() - game.ply() <= 12).collect()
}
