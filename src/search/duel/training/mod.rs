//! Makes `free.bin` and `gravity.bin` by self-play. It starts from the files that are there, or
//! from nothing if they are empty, and rewrites them after each generation:
//!
//! ```sh
//! PLACEMENT=free GENERATIONS=10 GAMES=4000 NODES=3000 \
//!     cargo test --release --no-default-features --lib duel::training -- --ignored --nocapture
//! ```

mod fit;
mod self_play;

use std::collections::VecDeque;

use rand::SeedableRng;

use super::network::Network;
use crate::rules::Placement;
use crate::search::Random;
use fit::Model;

/// The network learns from this many of the latest generations.
const REMEMBERED: usize = 8;

#[test]
#[ignore = "a tool, which takes minutes and rewrites the weights"]
fn train() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let placement: Placement = std::env::var("PLACEMENT").unwrap().parse().unwrap();
    let (has_gravity, name) =
        (placement == Placement::Gravity, placement.to_string().to_lowercase());
    let path = format!("{}/src/search/duel/{name}.bin", env!("CARGO_MANIFEST_DIR"));
    let read = || &*Box::leak(Box::new(Network::read(&std::fs::read(&path).unwrap(), has_gravity)));
    let mut random = Random::seed_from_u64(setting("SEED", 0));
    let (mut model, mut generations) =
        (Model::new(read(), has_gravity, &mut random), VecDeque::new());
    let count = setting("GENERATIONS", 10);
    for generation in 1..=count {
        let samples = self_play::samples(
            placement,
            read(),
            setting("GAMES", 4000),
            setting("NODES", 3000),
            &mut random,
        );
        // They are new to the model, so this is an honest test of it.
        let (value_loss, move_loss) = model.losses(&samples);
        println!(
            "{generation}: {} positions, losses {value_loss:.4} and {move_loss:.3}",
            samples.len()
        );
        generations.push_front(samples);
        generations.truncate(REMEMBERED);
        let mut samples: Vec<_> = generations.iter().flatten().collect();
        let rates: &[f32] =
            if generation == count { &[2e-3, 1e-3, 3e-4, 1e-4] } else { &[2e-3, 4e-4] };
        rates.iter().for_each(|&rate| model.learn(&mut samples, rate, &mut random));
        std::fs::write(&path, model.to_bytes()).unwrap();
    }
}
