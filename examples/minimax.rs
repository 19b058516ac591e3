//! A minimax of your own on the lazy tree: `cargo run --release --example minimax -- 4455`.

use inarow::{Game, LazyNode, LazyTree, Rules};

/// The share of the game for the player who moved to `node`. A reply worth `enough` ends the search.
fn minimax(node: LazyNode, depth: usize, enough: f32) -> f32 {
    let score = node.score().expect("only the root has none");
    if depth == 0 || score.can_win().is_some() {
        return score.estimate();
    }
    let mut best_reply = 0.0_f32;
    // Children come likeliest first, and those after a cutoff are never made.
    for child in node.children() {
        best_reply = best_reply.max(minimax(child, depth - 1, 1.0 - best_reply));
        if best_reply >= enough {
            break;
        }
    }
    1.0 - best_reply
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let moves = std::env::args().nth(1).unwrap_or("4453".to_owned());
    let tree = LazyTree::new(Game::from_moves(Rules::new(7, 6, 4)?, &moves)?);
    for child in tree.root().children() {
        println!("{}: {:.0}%", child.game().notation(), 100.0 * minimax(child, 5, 1.0));
    }
    println!("{} nodes were made", tree.node_count());
    Ok(())
}
