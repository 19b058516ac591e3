//! Trains the move ordering on positions that it generates, and rewrites `ordering.bin`:
//!
//! `cargo test --release --no-default-features --lib train_the_ordering -- --ignored --nocapture`
//!
//! It walks down the proofs of random positions, and wherever a player can reach the goal, it
//! searches every move to see which does so in the fewest nodes. Costs depend on the ordering
//! itself, so a second run gains a little more.

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::super::board::Board;
use super::super::range::{Points, plies_to_go};
use super::super::team::{Team, Tester};
use super::super::worker::Test;
use super::features::{FEATURES, features};
use super::ordering::{HIDDEN, INPUTS, NETWORKS, situation};
use super::{Bitboard, HUNCH_PLIES, Node};
use crate::rules::{Game, Placement, Rules};
use crate::search::Random;

/// Width, height, run length and placement, each as often as it should count.
const SHAPES: [(usize, usize, usize, Placement); 12] = [
    (7, 6, 4, Placement::Gravity),
    (7, 6, 4, Placement::Gravity),
    (7, 6, 4, Placement::Gravity),
    (7, 6, 4, Placement::Gravity),
    (7, 6, 4, Placement::Gravity),
    (6, 6, 4, Placement::Gravity),
    (6, 6, 4, Placement::Gravity),
    (6, 7, 4, Placement::Gravity),
    (8, 5, 4, Placement::Gravity),
    (5, 8, 4, Placement::Gravity),
    (8, 6, 5, Placement::Gravity),
    (6, 5, 4, Placement::Free),
];
/// For each of two threads.
const NODES_PER_SHAPE: u64 = 70_000_000;
/// Positions that take more nodes than this are passed over.
const HARDEST: u64 = 40_000;
const EPOCHS: usize = 20;
const BATCH: usize = 64;

/// Weights are stored as whole multiples of this fraction.
const PRECISION: f32 = 512.0;

type Network = [[f32; HIDDEN]; INPUTS + 1];

fn add_input(sums: &mut [f32; HIDDEN], weights: &[f32; HIDDEN], input: f32) {
    sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * input);
}

fn output(network: &Network, sums: [f32; HIDDEN]) -> f32 {
    sums.iter().zip(network[INPUTS]).map(|(sum, weight)| sum.max(0.0) * weight).sum()
}

/// The moves of one node: their inputs, and how near each came to being the cheapest, from 0 to 1.
struct Sample {
    network: usize,
    weight: f32,
    moves: Vec<([f32; INPUTS], f32)>,
}

struct Sampler {
    team: Team<Bitboard<u64>, 2>,
    random: Random,
    samples: Vec<Sample>,
}

impl Sampler {
    /// Whether the player reaches the goal, and the nodes it took from an empty table.
    fn cost(&mut self, node: &Node<u64>, goal: Points, mut most: u64) -> Option<(bool, u64)> {
        self.team.clear();
        let before = self.team.nodes();
        let poll = &mut |nodes| {
            most = most.saturating_sub(nodes);
            most > 0
        };
        let (worker, table) = (&mut self.team.leader, &self.team.table);
        let mut test = Test { worker, table, busy: None, poll, root_empties: node.empties };
        let points = test.reaches(node, node.empties, goal).ok()?.points;
        Some((points >= goal, self.team.nodes() - before))
    }

    fn children(&mut self, node: &Node<u64>, goal: Points) -> Vec<Node<u64>> {
        let mut children = Vec::new();
        let settled =
            self.team.leader.board.expand(node, goal, |child, _, _, _| children.push(child));
        if settled.points >= goal { Vec::new() } else { children }
    }

    /// Samples a node whose player reaches the goal within about `cost` nodes, and some below it.
    fn walk(&mut self, node: &Node<u64>, goal: Points, cost: u64) {
        if plies_to_go(node.empties, goal) <= HUNCH_PLIES {
            return;
        }
        let children = self.children(node, goal);
        let costs: Vec<_> = children
            .iter()
            .map(|child| match self.cost(child, 1 - goal, 4 * cost + 256) {
                Some((false, nodes)) => nodes,
                _ => u64::MAX,
            })
            .collect();
        let Some((cheapest, best)) = costs.iter().copied().zip(0..).min() else { return };
        if cheapest == u64::MAX {
            return;
        }
        let shape = self.team.leader.board.shape;
        let (network, context) = situation(shape.has_gravity, node.empties, goal);
        let scored = |(child, &cost): (&Node<u64>, &u64)| {
            let counts = features(&shape, node, child.last, child.rival_threats);
            let input = |i: usize| {
                counts.get(i).map_or_else(|| context[i - FEATURES].into(), |&n| n as f32)
            };
            (std::array::from_fn(input), (cheapest as f32 / cost as f32).powi(2))
        };
        if children.len() > 1 {
            let moves = children.iter().zip(&costs).map(scored).collect();
            self.samples.push(Sample { network, weight: (cheapest as f32).powf(0.3), moves });
        }
        // The replies that take longest to answer are where the nodes go.
        let mut replies = Vec::new();
        for reply in self.children(&children[best], 1 - goal) {
            replies.extend(
                self.cost(&reply, goal, 4 * cheapest + 256).map(|(_, nodes)| (reply, nodes)),
            );
        }
        let count = if cheapest > 60 { 3 } else { 1 };
        let chosen =
            replies.sample_weighted(&mut self.random, count, |reply| reply.1 as f64).unwrap();
        for (reply, nodes) in chosen.copied().collect::<Vec<_>>() {
            self.walk(&reply, goal, nodes);
        }
    }

    /// Samples both halves of the proof of a random position's score.
    fn sample_a_position(&mut self, rules: Rules) -> Option<()> {
        let mut game = Game::new(rules);
        for _ in 0..self.random.random_range(rules.area() / 10..rules.area() / 2) {
            game.play(game.legal_moves().choose(&mut self.random)?).ok()?;
        }
        game.to_move()?;
        let start = self.team.leader.board.start(&game);
        let (node, mut low, mut high) = (start.node, start.range.low, start.range.high);
        while low < high {
            let goal =
                if low <= 0 && high >= 0 { high.min(1) } else { (low + high + 1).div_euclid(2) };
            if self.cost(&node, goal, HARDEST)?.0 { low = goal } else { high = goal - 1 }
        }
        if low > start.range.low {
            let (_, cost) = self.cost(&node, low, HARDEST)?;
            self.walk(&node, low, cost);
        }
        if high < start.range.high {
            for child in self
                .children(&node, high + 1)
                .sample(&mut self.random, 2)
                .copied()
                .collect::<Vec<_>>()
            {
                let (_, cost) = self.cost(&child, -high, HARDEST)?;
                self.walk(&child, -high, cost);
            }
        }
        Some(())
    }
}

fn collect(seed: u64) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (index, (width, height, connect, placement)) in (0..).zip(SHAPES) {
        let rules = Rules::new(width, height, connect).unwrap().with_placement(placement);
        let team = Team::new(Bitboard::new(rules), rules, 128 << 10).unwrap();
        let mut sampler =
            Sampler { team, random: Random::seed_from_u64(seed * 100 + index), samples };
        while sampler.team.nodes() < NODES_PER_SHAPE {
            sampler.sample_a_position(rules);
        }
        samples = sampler.samples;
    }
    samples
}

/// Adds the gradient of minus the log of the expected merit of a softmax choice, and returns the
/// merit of the network's first choice.
fn learn(network: &Network, sample: &Sample, gradient: &mut Network) -> f32 {
    let hidden = |inputs: &[f32; INPUTS]| {
        let mut sums = [0.0; HIDDEN];
        network
            .iter()
            .zip(inputs)
            .for_each(|(weights, &input)| add_input(&mut sums, weights, input));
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
        let slope = sample.weight * (odds / total - odds * merit / expected);
        let active =
            std::array::from_fn(|unit| if sums[unit] > 0.0 { network[INPUTS][unit] } else { 0.0 });
        gradient
            .iter_mut()
            .zip(inputs)
            .for_each(|(row, input)| add_input(row, &active, slope * input));
        add_input(&mut gradient[INPUTS], &sums.map(|sum| sum.max(0.0)), slope);
    }
    sample.moves[first].1
}

/// Adam on standardised inputs, with a learning rate that falls to zero.
fn fit(mut samples: Vec<Sample>, random: &mut Random) -> Network {
    let all = || samples.iter().flat_map(|sample| &sample.moves).map(|(inputs, _)| inputs);
    let mean = |f: &dyn Fn(&[f32; INPUTS]) -> f32| {
        (all().map(|x| f64::from(f(x))).sum::<f64>() / all().count() as f64) as f32
    };
    // The constant input stays as it is, and takes up the others' means afterwards.
    let centres: [f32; INPUTS] =
        std::array::from_fn(|i| if i == FEATURES { 0.0 } else { mean(&|x| x[i]) });
    let scales: [f32; INPUTS] =
        std::array::from_fn(|i| mean(&|x| (x[i] - centres[i]).powi(2)).sqrt().max(0.3));
    for (inputs, _) in samples.iter_mut().flat_map(|sample| &mut sample.moves) {
        *inputs = std::array::from_fn(|i| (inputs[i] - centres[i]) / scales[i]);
    }
    let zero = [[0.0_f32; HIDDEN]; INPUTS + 1];
    let mut network = zero.map(|row| row.map(|_| random.random_range(-0.2..0.2)));
    let (mut momentum, mut variance, mut merit) = (zero, zero, 0.0);
    for epoch in 0..EPOCHS {
        samples.shuffle(random);
        let rate = 0.01 * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        merit = 0.0;
        for batch in samples.chunks(BATCH) {
            let mut gradient = zero;
            merit += batch.iter().map(|sample| learn(&network, sample, &mut gradient)).sum::<f32>();
            let moments = momentum.as_flattened_mut().iter_mut().zip(variance.as_flattened_mut());
            let weights = network.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
            for ((weight, slope), (momentum, variance)) in weights.zip(moments) {
                *momentum += 0.1 * (slope - *momentum);
                *variance += 0.01 * (slope * slope - *variance);
                *weight -= rate * (*momentum / (variance.sqrt() + 1e-3) + 0.01 * *weight);
            }
        }
    }
    println!("{} samples, mean merit {:.3}", samples.len(), merit / samples.len() as f32);
    for input in 0..INPUTS {
        network[input] = network[input].map(|weight| weight / scales[input]);
    }
    for input in 0..INPUTS {
        let weights = network[input];
        add_input(&mut network[FEATURES], &weights, -centres[input] / scales[FEATURES]);
    }
    network
}

#[test]
#[ignore = "a tool that takes minutes and rewrites a source file"]
fn train_the_ordering() {
    let mut samples = std::thread::scope(|scope| {
        let other = scope.spawn(|| collect(4));
        let mut samples = collect(5);
        samples.extend(other.join().unwrap());
        samples
    });
    let mut random = Random::seed_from_u64(0);
    let mut bytes = Vec::new();
    for network in 0..NETWORKS {
        let own = samples.extract_if(.., |sample| sample.network == network).collect();
        bytes.extend(
            fit(own, &mut random)
                .as_flattened()
                .iter()
                .flat_map(|weight| ((weight * PRECISION).round() as i16).to_le_bytes()),
        );
    }
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/search/solver/bitboard/ordering.bin"),
        bytes,
    )
    .unwrap();
}
