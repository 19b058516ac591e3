use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use super::gradient::{Gradient, POLICY_WEIGHT};
use super::sample::Sample;
use super::{random_game, self_play};
use crate::platform::Random;
use crate::search::eval::learned::family::Family;
use crate::search::eval::learned::head::{HEAD_ROWS, Vector};
use crate::search::eval::learned::move_slot::SLOT_FEATURES;
use crate::search::eval::learned::network::{FORMAT, Network, UNIT};
use crate::search::eval::{LearnedEvaluator, Priors, TreeEvaluator};
use crate::search::position::Position;
use crate::search::vector::vector;

fn random_network(random: &mut Random) -> (Vec<Vector>, Arc<Network>) {
    let numbers: Vec<i16> = (0..FORMAT.count).map(|_| random.random_range(-30..=30)).collect();
    let rows =
        numbers.as_chunks::<32>().0.iter().map(|row| vector(|unit| f32::from(row[unit]) / UNIT));
    let bytes = FORMAT.write(numbers.iter().copied());
    (rows.collect(), Arc::new(Network::new(FORMAT.read(&bytes).unwrap())))
}

#[test]
fn the_trainer_sees_what_the_engine_does() {
    let mut random = Random::seed_from_u64(1);
    let (weights, network) = random_network(&mut random);
    for family in Family::all().flat_map(|family| [family; 10]) {
        let mut position = Position::of(&random_game::game(family, &mut random));
        if position.game().outcome().is_some()
            || position.forced_move().is_some()
            || position.rules().connect() > 10
        {
            continue;
        }
        let mut evaluator = LearnedEvaluator::new(&position, Arc::clone(&network));
        let (mut shares, mut priors) = (vec![0.0; position.rules().players()], Priors::default());
        evaluator.evaluate(&mut position, &mut shares);
        evaluator.priors(&position, &mut priors);
        let sample = Sample::new(&position, &mut evaluator, &priors.0).with_shares(&shares);
        let losses = Gradient::new(weights.len()).add(&weights, &sample);
        assert!(losses.iter().all(|loss| loss.abs() < 1e-4), "{losses:?} in {}", position.rules());
    }
}

#[test]
fn the_gradient_equals_finite_differences() {
    let mut random = Random::seed_from_u64(2);
    let ((weights, network), mut samples) = (random_network(&mut random), Vec::new());
    Family::all().for_each(|family| self_play::play(family, &network, &mut random, &mut samples));
    let run = |weights: &[Vector]| {
        let mut gradient = Gradient::new(weights.len());
        let losses = samples.iter().step_by(7).map(|sample| gradient.add(weights, sample));
        (
            losses.map(|[shares, moves]| f64::from(shares + POLICY_WEIGHT * moves)).sum::<f64>(),
            gradient.gradients,
        )
    };
    let (_, gradients) = run(&weights);
    for rows in [0..SLOT_FEATURES, SLOT_FEATURES..SLOT_FEATURES + HEAD_ROWS] {
        let along = gradients[rows.clone()].as_flattened();
        let length = along.iter().map(|grad| grad * grad).sum::<f32>().sqrt();
        let loss = |step: f32| {
            let mut moved = weights.clone();
            let pairs = moved[rows.clone()].as_flattened_mut().iter_mut().zip(along);
            pairs.for_each(|(weight, grad)| *weight += step * grad / length);
            run(&moved).0
        };
        let measured = (loss(1e-3) - loss(-1e-3)) as f32 / 2e-3;
        assert!((measured / length - 1.0).abs() < 0.05, "{measured} against {length}");
    }
}
