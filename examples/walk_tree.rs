//! Walks the lazy tree after a search: `cargo run --release --example walk_tree`.

use std::cmp::Reverse;

use inarow::{Engine, Game, Limits, Node, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Game::from_moves(Rules::new(9, 7, 4)?.with_players(3)?, "5 5 4 6")?;
    let mut engine = Engine::with_seed(1);
    engine.search(&game, &Limits::new().with_nodes(20_000))?;
    print_favourites(engine.root(), 0);
    Ok(())
}

/// The two most visited moves of each node, three plies deep.
fn print_favourites(node: Node<'_>, depth: usize) {
    let mut children: Vec<_> = node.children().collect();
    children.sort_by_key(|child| Reverse(child.visits()));
    for child in children.into_iter().take(2).filter(|_| depth < 3) {
        if let (Some(mv), Some(score)) = (child.last_move(), child.score()) {
            println!("{}{mv}: {score}, {} visits", "    ".repeat(depth), child.visits());
        }
        print_favourites(child, depth + 1);
    }
}
