//! The search, through `Engine`.

mod estimates;
mod limits;
mod proofs;

use inarow::{Analysis, Engine, Game, Limits};

fn nodes(count: u64) -> Limits {
    Limits::new().with_nodes(count)
}

fn search(game: &Game, limits: &Limits) -> Analysis {
    Engine::with_seed(1).search(game, limits).unwrap()
}
