//! Walks down the proofs of random positions. Wherever a player can reach the goal, it searches
//! every move to see which does so in the fewest nodes. The numbers are set by hand.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use crate::platform::Random;
use crate::rules::{Game, Rules};
use crate::search::points::{Points, plies_to_go};
use crate::search::solver::bitboard::features::{FEATURES, features};
use crate::search::solver::bitboard::ordering::{INPUTS, situation};
use crate::search::solver::bitboard::{Bitboard, Node, ROUGH_PLIES};
use crate::search::solver::board::Board;
use crate::search::solver::team::{Team, Tester};
use crate::search::solver::worker::Test;

const TABLE_BYTES: usize = 128 << 10;
/// Positions that take more nodes than this are passed over.
const HARDEST: u64 = 40_000;
/// A sample weighs as its cost to this power.
const WEIGHT_POWER: f32 = 0.3;
/// Under a move that costs more than this, this many replies are followed, and otherwise one.
const COSTLY: u64 = 60;
const COSTLY_REPLIES: usize = 3;

/// A search that takes this much more than the known cost is given up.
fn patience(cost: u64) -> u64 {
    4 * cost + 256
}
/// The moves of one node: their inputs, and how near each came to being the cheapest, from 0 to 1.
pub(super) struct Sample {
    pub network: usize,
    pub weight: f32,
    pub moves: Vec<([f32; INPUTS], f32)>,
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
        let settled = self.team.leader.board.expand(
            node,
            goal,
            |child, _, _, _| children.push(child),
            || true,
        );
        if settled.is_some_and(|it| it.points >= goal) { Vec::new() } else { children }
    }

    /// Samples a node whose player reaches the goal within about `cost` nodes, and some below it.
    fn walk(&mut self, node: &Node<u64>, goal: Points, cost: u64) {
        if plies_to_go(node.empties, goal) <= ROUGH_PLIES {
            return;
        }
        let children = self.children(node, goal);
        let costs: Vec<_> = children
            .iter()
            .map(|child| match self.cost(child, 1 - goal, patience(cost)) {
                Some((false, nodes)) => nodes,
                _ => u64::MAX,
            })
            .collect();
        let Some((cheapest, best)) = costs.iter().copied().zip(0..).min() else { return };
        if cheapest == u64::MAX {
            return;
        }
        let layout = self.team.leader.board.layout;
        let (network, context) = situation(layout.has_gravity, node.empties, goal);
        let scored = |(child, &cost): (&Node<u64>, &u64)| {
            let counts = features(&layout, node, child.last, child.rival_threats);
            let input = |i: usize| {
                counts.get(i).map_or_else(|| context[i - FEATURES].into(), |&n| n as f32)
            };
            (std::array::from_fn(input), (cheapest as f32 / cost as f32).powi(2))
        };
        if children.len() > 1 {
            let moves = children.iter().zip(&costs).map(scored).collect();
            self.samples.push(Sample {
                network,
                weight: (cheapest as f32).powf(WEIGHT_POWER),
                moves,
            });
        }
        // The replies that take longest to answer are where the nodes go.
        let mut replies = Vec::new();
        for reply in self.children(&children[best], 1 - goal) {
            replies.extend(
                self.cost(&reply, goal, patience(cheapest)).map(|(_, nodes)| (reply, nodes)),
            );
        }
        let count = if cheapest > COSTLY { COSTLY_REPLIES } else { 1 };
        let chosen =
            replies.sample_weighted(&mut self.random, count, |reply| reply.1 as f64).unwrap();
        for (reply, nodes) in chosen.copied().collect::<Vec<_>>() {
            self.walk(&reply, goal, nodes);
        }
    }

    /// On the way to a winning score the solver also asks for less, so half the samples do.
    fn sample_a_proof(&mut self, node: &Node<u64>, score: Points) -> Option<()> {
        let asks_less = score > 1 && self.random.random();
        let goal = if asks_less { self.random.random_range(1..score) } else { score };
        let (_, cost) = self.cost(node, goal, HARDEST)?;
        self.walk(node, goal, cost);
        Some(())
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
            self.sample_a_proof(&node, low)?;
        }
        if high < start.range.high {
            for child in self
                .children(&node, high + 1)
                .sample(&mut self.random, 2)
                .copied()
                .collect::<Vec<_>>()
            {
                self.sample_a_proof(&child, -high)?;
            }
        }
        Some(())
    }
}

/// Samples from about this many nodes of search.
pub(super) fn collect(rules: Rules, nodes: u64, seed: u64) -> Vec<Sample> {
    let team = Team::new(Bitboard::new(&Game::new(rules)), rules, TABLE_BYTES)
        .expect("the table is small");
    let mut sampler = Sampler { team, random: Random::seed_from_u64(seed), samples: Vec::new() };
    while sampler.team.nodes() < nodes {
        sampler.sample_a_position(rules);
    }
    sampler.samples
}
