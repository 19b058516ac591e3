//! Rules that somebody might really pick: the board has room for the run and for the players.

use inarow::{Cell, Diagram, Game, Placement, Rules, Setup, Square, Surface};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// Run lengths, each as often as it should come up.
const RUNS: [usize; 20] = [3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7, 8, 9, 10, 12, 15, 20];
/// The chance of each variant, so that about half of all draws have one or more.
const VARIANT: f64 = 0.14;
/// At most one cell in this many is blocked.
const CELLS_PER_BLOCK: usize = 12;

pub fn game(players: usize, random: &mut impl Rng) -> anyhow::Result<Game> {
    let mut setup = Setup::default();
    (setup.connect, setup.players) = (RUNS.choose(random).copied().unwrap_or(4), players);
    setup.placement = if random.random_bool(0.6) { Placement::Gravity } else { Placement::Free };
    let least = setup.connect + players.min(20);
    setup.width = random.random_range(least..=least + 2 * setup.connect.min(8));
    setup.height = random.random_range(least - 1..=setup.width);
    let [wraps, exact, misere, has_long_turns, has_blocks] =
        [(); 5].map(|()| random.random_bool(VARIANT));
    if wraps {
        setup.surface = if random.random() { Surface::Cylinder } else { Surface::Torus };
    }
    (setup.exact, setup.misere) = (exact, misere && players == 2);
    if has_long_turns {
        // Any more, and the first player wins at once.
        setup.stones = random.random_range(2..=(setup.connect / 3).clamp(2, Rules::MAX_STONES));
    }
    let (rules, mut start) = (setup.rules()?, Diagram::new(setup.width, setup.height)?);
    let blocks =
        if has_blocks { random.random_range(1..=rules.area() / CELLS_PER_BLOCK) } else { 0 };
    for _ in 0..blocks {
        let column = random.random_range(0..setup.width);
        let is_free = setup.placement == Placement::Free;
        let lowest = if is_free { random.random_range(0..setup.height) } else { 0 };
        let mut cells = (lowest..setup.height).map(|row| Cell::new(column, row));
        if let Some(cell) = cells.find(|&cell| start.get(cell) == Square::Empty) {
            start.set(cell, Square::Blocked);
        }
    }
    Ok(Game::from_start(rules, &start)?)
}
