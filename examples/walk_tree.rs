//! Walks the lazy tree after a search: `cargo run --release --example walk_tree`.

use inarow::{Engine, Game, Limits, Node, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Game::from_moves(Rules::new(9, 7, 4)?.with_players(3)?, "5 5 4 6")?;
    let mut engine = Engine::with_seed(1);
    engine.search(&game, &Limits::new().with_nodes(20_000))?;
    // The best children make the expected line. The other children are the moves tried instead.
    for node in std::iter::successors(Some(engine.root()), Node::best_child).take(4) {
        println!("After {}:", node.game().notation());
        for child in node.children() {
            if let (Some(mv), Some(score), Some(prior)) =
                (child.last_move(), child.score(), child.prior())
            {
                println!("{mv:>4}: {score}, prior {prior:.2}, {} visits", child.visits());
            }
        }
    }
    Ok(())
}
