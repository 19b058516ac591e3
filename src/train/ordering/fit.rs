//! Fits one ordering network to samples. The numbers are set by hand.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::sampling::Sample;
use crate::platform::Random;
use crate::search::solver::bitboard::features::FEATURES;
use crate::search::solver::bitboard::ordering::{HIDDEN, INPUTS};
use crate::search::vector::add_scaled;
use crate::train::adam::{Adam, Moments};

const EPOCHS: usize = 20;
const BATCH: usize = 64;
const FIRST_RATE: f32 = 0.01;
const ADAM: Adam = Adam { square_rate: 0.01, epsilon: 1e-3, decay: 0.01 };
const FIRST_WEIGHT: f32 = 0.2;
/// An input that hardly varies is not scaled up beyond this spread.
const LEAST_SPREAD: f32 = 0.3;

type Network = [[f32; HIDDEN]; INPUTS + 1];

fn output(network: &Network, sums: [f32; HIDDEN]) -> f32 {
    sums.iter().zip(network[INPUTS]).map(|(sum, weight)| sum.max(0.0) * weight).sum()
}

/// Adds the gradient of minus the log of the expected merit of a softmax choice, and returns the
/// merit of the network's first choice.
fn learn(network: &Network, sample: &Sample, gradient: &mut Network) -> f32 {
    let hidden = |inputs: &[f32; INPUTS]| {
        let mut sums = [0.0; HIDDEN];
        network
            .iter()
            .zip(inputs)
            .for_each(|(weights, &input)| add_scaled(&mut sums, weights, input));
        sums
    };
    let sums: Vec<_> = sample.moves.iter().map(|(inputs, _)| hidden(inputs)).collect();
    let outputs: Vec<_> = sums.iter().map(|&sums| output(network, sums)).collect();
    let first = (0..outputs.len()).max_by(|&a, &b| outputs[a].total_cmp(&outputs[b])).unwrap();
    let odds: Vec<_> =
        outputs.iter().map(|output| (output - outputs[first]).exp() + 1e-9).collect();
    let total: f32 = odds.iter().sum();
    let expected: f32 = odds.iter().zip(&sample.moves).map(|(odds, (_, merit))| odds * merit).sum();
    for (((inputs, merit), sums), odds) in sample.moves.iter().zip(&sums).zip(&odds) {
        let grad = sample.weight * (odds / total - odds * merit / expected);
        let active =
            std::array::from_fn(|unit| if sums[unit] > 0.0 { network[INPUTS][unit] } else { 0.0 });
        gradient
            .iter_mut()
            .zip(inputs)
            .for_each(|(row, input)| add_scaled(row, &active, grad * input));
        add_scaled(&mut gradient[INPUTS], &sums.map(|sum| sum.max(0.0)), grad);
    }
    sample.moves[first].1
}

/// Adam on standardised inputs, with a learning rate that falls to zero.
pub(super) fn fit(mut samples: Vec<Sample>, random: &mut Random) -> Network {
    let all = || samples.iter().flat_map(|sample| &sample.moves).map(|(inputs, _)| inputs);
    let mean = |f: &dyn Fn(&[f32; INPUTS]) -> f32| {
        (all().map(|x| f64::from(f(x))).sum::<f64>() / all().count() as f64) as f32
    };
    // The constant input stays as it is, and takes up the others' means afterwards.
    let centres: [f32; INPUTS] =
        std::array::from_fn(|i| if i == FEATURES { 0.0 } else { mean(&|x| x[i]) });
    let scales: [f32; INPUTS] =
        std::array::from_fn(|i| mean(&|x| (x[i] - centres[i]).powi(2)).sqrt().max(LEAST_SPREAD));
    for (inputs, _) in samples.iter_mut().flat_map(|sample| &mut sample.moves) {
        *inputs = std::array::from_fn(|i| (inputs[i] - centres[i]) / scales[i]);
    }
    let zero = [[0.0_f32; HIDDEN]; INPUTS + 1];
    let mut network = zero.map(|row| row.map(|_| random.random_range(-FIRST_WEIGHT..FIRST_WEIGHT)));
    let (mut moments, mut merit) = ([[Moments::default(); HIDDEN]; INPUTS + 1], 0.0);
    for epoch in 0..EPOCHS {
        samples.shuffle(random);
        let rate = FIRST_RATE * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        merit = 0.0;
        for batch in samples.chunks(BATCH) {
            let mut gradient = zero;
            merit += batch.iter().map(|sample| learn(&network, sample, &mut gradient)).sum::<f32>();
            let weights = network.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
            for ((weight, &grad), moments) in weights.zip(moments.as_flattened_mut()) {
                ADAM.step(weight, moments, grad, rate);
            }
        }
    }
    eprintln!("{} samples, mean merit {:.3}", samples.len(), merit / samples.len() as f32);
    for input in 0..INPUTS {
        network[input] = network[input].map(|weight| weight / scales[input]);
    }
    for input in 0..INPUTS {
        let weights = network[input];
        add_scaled(&mut network[FEATURES], &weights, -centres[input] / scales[FEATURES]);
    }
    network
}
