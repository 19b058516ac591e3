//! Fixed work whose node count changes only when the search's behaviour does.

use std::io::{self, Write};
use std::time::Instant;

use inarow::{Engine, Game, Level, Limits, Placement, Rules, Solver};

type Work = fn(&Game) -> anyhow::Result<u64>;

/// The work, the board, and how many positions of how many plies.
type Row = (&'static str, Work, [usize; 4], Placement, usize, usize);

const ROWS: [Row; 12] = [
    ("perft", perft, [7, 6, 4, 2], Placement::Gravity, 1, 0),
    ("solve", solve, [7, 6, 4, 2], Placement::Gravity, 100, 18),
    ("solve", solve, [7, 6, 4, 2], Placement::Gravity, 10, 8),
    ("solve", solve, [6, 6, 4, 2], Placement::Gravity, 1, 0),
    ("solve", solve, [8, 5, 4, 2], Placement::Gravity, 10, 10),
    ("solve", solve, [9, 7, 4, 2], Placement::Gravity, 10, 36),
    ("solve", solve, [13, 10, 6, 2], Placement::Gravity, 10, 108),
    ("solve", solve, [5, 5, 4, 2], Placement::Free, 10, 4),
    ("search", search, [15, 15, 5, 2], Placement::Free, 2, 8),
    ("search", search, [12, 10, 5, 2], Placement::Gravity, 2, 8),
    ("search", search, [12, 12, 4, 4], Placement::Gravity, 2, 20),
    ("search", search, [100, 100, 5, 5], Placement::Gravity, 2, 200),
];

pub fn run() -> anyhow::Result<()> {
    let mut signature = 0;
    for (name, work, [width, height, connect, players], placement, count, plies) in ROWS {
        let rules =
            Rules::new(width, height, connect)?.with_players(players)?.with_placement(placement);
        let games: Vec<_> =
            (0..).filter_map(|seed| position(rules, plies, seed)).take(count).collect();
        let start = Instant::now();
        let nodes = games.iter().map(work).sum::<anyhow::Result<u64>>()?;
        let (seconds, label) =
            (start.elapsed().as_secs_f64(), format!("{rules}: {count} at ply {plies}"));
        writeln!(io::stdout(), "{name:<7}{label:<52}{nodes:>10} nodes {seconds:>7.3} s")?;
        signature += nodes;
    }
    Ok(writeln!(io::stdout(), "signature {signature}")?)
}

/// A game between `Easy` players, if it lasts that long.
fn position(rules: Rules, plies: usize, seed: u64) -> Option<Game> {
    let (mut game, mut player) = (Game::new(rules), Level::Easy.player(seed));
    while game.ply() < plies {
        game.play(player.choose(&game, &Limits::new()).ok()?).ok()?;
    }
    game.to_move().map(|_| game)
}

fn perft(game: &Game) -> anyhow::Result<u64> {
    Ok(game.perft(9))
}

fn solve(game: &Game) -> anyhow::Result<u64> {
    Ok(Solver::new().solve(game, &Limits::new().without_book().with_memory(16 << 20))?.nodes())
}

/// Counts the best move's visits too, since the nodes alone are fixed by the limit.
fn search(game: &Game) -> anyhow::Result<u64> {
    let mut engine = Engine::with_seed(0);
    let nodes = engine.search(game, &Limits::new().with_nodes(20_000))?.nodes();
    Ok(nodes + engine.root().children().map(|child| child.visits()).max().unwrap_or(0))
}
