//! An `Evaluator` of your own inside the search: `cargo run --release --example custom_evaluator`.
//!
//! It has the shape of a network: planes go in, and a value and a weight for each action come out.

use inarow::{Engine, Entrant, Evaluator, Game, Level, Limits, Move, Rules, Tournament};

/// Likes the middle columns.
struct Centrist;

fn centrality(rules: Rules, column: usize) -> f32 {
    1.0 + column.min(rules.width() - 1 - column) as f32
}

impl Evaluator for Centrist {
    fn evaluate(&mut self, game: &Game, shares: &mut [f32]) {
        let (rules, planes) = (game.rules(), game.planes());
        // The planes start with the player to move.
        for (turn, plane) in planes.chunks(rules.area()).take(rules.players()).enumerate() {
            let columns = (0..rules.width()).cycle();
            let held: f32 = plane
                .iter()
                .zip(columns)
                .map(|(piece, column)| piece * centrality(rules, column))
                .sum();
            shares[game.mover_at(game.ply() + turn).index()] = (0.1 * held).exp();
        }
    }

    fn priors(&mut self, game: &Game, priors: &mut Vec<(Move, f32)>) {
        let rules = game.rules();
        let moves = (0..rules.action_count()).filter_map(|action| rules.move_of(action));
        priors.extend(moves.map(|mv| (mv, centrality(rules, mv.column()))));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let own =
        Entrant::new("Centrist", |seed| Box::new(Engine::with_seed(seed).with_evaluator(Centrist)));
    let tournament =
        Tournament::new(Game::new(Rules::new(7, 6, 4)?), vec![own, Level::Medium.into()])?;
    // Otherwise the book and the solver would decide most moves on so small a board.
    let limits = Limits::new().with_nodes(2000).tree_only();
    for entrant in tournament.with_games(40).with_limits(limits).run(|_| {}).entrants() {
        println!("{:10}{:.2}", entrant.name(), entrant.share());
    }
    Ok(())
}
