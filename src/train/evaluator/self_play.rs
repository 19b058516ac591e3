//! One game, as positions to learn from.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::improve::{Effort, improve};
use super::random_game;
use super::sample::Sample;
use crate::platform::Random;
use crate::rules::Replay;
use crate::search::eval::learned::LearnedEvaluator;
use crate::search::eval::learned::family::Family;
use crate::search::eval::learned::network::Network;
use crate::search::eval::learned::player_features::PlayerType;
use crate::search::position::Position;
use crate::search::vector::softmax;

const THOROUGH: Effort = Effort { moves: 8, visits: 8, noise: 1.0 };
/// For the moves that give no sample.
const QUICK: Effort = Effort { moves: 2, visits: 4, noise: 0.3 };
/// The chance that a move gives a sample. It is halved once a game has given this many.
const SAMPLED: f64 = 0.7;
const TYPICAL_SAMPLES: f64 = 30.0;
/// A game that has gone on for this many rounds is cut short.
const MOST_ROUNDS: usize = 220;
/// The chance that a searched move is drawn by the improved priors, and is not the best.
const EXPLORING: f64 = 0.25;
/// The chance that a decided game ends at each move.
const DECIDED_DROPPED: f64 = 0.4;
/// How much of a target comes from the next round's, and not from its own search.
const TD_LAMBDA: f32 = 0.75;
/// Against players who don't search, this is the chance in each round that the game is given to
/// whoever has built the most. So the engine gets on with it, and learns how before it first wins.
const ADJUDICATION_RATE: f32 = 0.02;

/// A position on the way.
struct Step {
    /// If it was searched.
    shares: Option<Vec<f32>>,
    /// Empty among equals.
    verdict: Vec<f32>,
    /// Whether the move played was the one that the shares rest on.
    is_expected: bool,
    sample: Option<Sample>,
}

pub(super) fn play(
    family: Family,
    network: &Arc<Network>,
    random: &mut Random,
    samples: &mut Vec<Sample>,
) {
    let game = random_game::game(family, random);
    let (rules, opponents, mut position) =
        (game.rules(), random_game::opponents(&game, random), Position::of(&game));
    let mut evaluator = LearnedEvaluator::new(&position, Arc::clone(network));
    evaluator.player_types = opponents
        .iter()
        .map(|ranker| ranker.map_or(PlayerType::Searching, |ranker| ranker.player_type))
        .collect();
    let searchers = opponents.iter().filter(|ranker| ranker.is_none()).count();
    let (mut steps, mut ending, mut kept) = (Vec::new(), None, 0.0);
    while position.game().outcome().is_none()
        && ending.is_none()
        && position.ply() < MOST_ROUNDS * rules.players()
    {
        if let Some(forced) = position.forced_move() {
            position.play(forced);
            continue;
        }
        let rate = SAMPLED / (1.0 + kept / TYPICAL_SAMPLES);
        let verdict = if searchers < rules.players() { adjudicate(&position) } else { Vec::new() };
        let (cell, step) = if let Some(ranker) = opponents[position.mover().index()] {
            let Some(cell) = ranker.choose(&mut position, random) else { return };
            let is_kept = random.random_bool(
                rate * searchers as f64 / (rules.players() - searchers).max(searchers) as f64,
            );
            let sample = is_kept.then(|| {
                let mut chances = Vec::new();
                if ranker.player_type != PlayerType::RandomMover {
                    evaluator.accumulator.candidates(&position, |other| {
                        chances.push((other, f32::from(other == cell)))
                    });
                }
                Sample::new(&position, &mut evaluator, &chances)
            });
            (cell, Step { shares: None, verdict, is_expected: true, sample })
        } else {
            let is_kept = random.random_bool(rate);
            let Some(found) = improve(
                &mut position,
                &mut evaluator,
                if is_kept { THOROUGH } else { QUICK },
                random,
            ) else {
                return;
            };
            let drawn = found.chances.choose_weighted(random, |chance| chance.1.sqrt()).ok();
            let cell = drawn
                .filter(|_| is_kept && random.random_bool(EXPLORING))
                .map_or(found.best, |drawn| drawn.0);
            ending =
                found.ending.filter(|_| cell == found.best && random.random_bool(DECIDED_DROPPED));
            let sample = is_kept.then(|| Sample::new(&position, &mut evaluator, &found.chances));
            (
                cell,
                Step {
                    shares: Some(found.shares),
                    verdict,
                    is_expected: cell == found.best,
                    sample,
                },
            )
        };
        kept += f64::from(step.sample.is_some());
        steps.push(step);
        position.play(cell);
    }
    let outcome = position.game().outcome().or(ending);
    let ended = outcome
        .map(|outcome| rules.player_ids().map(|player| outcome.share(player, rules)).collect());
    let latest = || steps.iter().rev().find_map(|step| step.shares.clone());
    let Some(mut later): Option<Vec<f32>> = ended.or_else(latest) else { return };
    let lambda = TD_LAMBDA.powf(1.0 / (searchers * rules.stones()) as f32);
    let adjudication_rate = ADJUDICATION_RATE / (rules.players() * rules.stones()) as f32;
    for Step { shares, verdict, is_expected, sample } in steps.into_iter().rev() {
        for (later, own) in later.iter_mut().zip(shares.unwrap_or_default()) {
            *later = own + f32::from(is_expected) * lambda * (*later - own);
        }
        later
            .iter_mut()
            .zip(verdict)
            .for_each(|(later, given)| *later += adjudication_rate * (given - *later));
        samples.extend(sample.map(|sample| sample.with_shares(&later)));
    }
}

/// Shares by what each player has built.
fn adjudicate(position: &Position) -> Vec<f32> {
    let rules = position.rules();
    let standing = |player| {
        let needed = position.pieces_needed(player).unwrap_or(rules.connect() + 1);
        let built = 2.0 * (0.5 + position.potential(player)).ln() - 0.3 * needed as f32;
        if rules.is_misere() { -built } else { built }
    };
    let mut shares: Vec<_> = rules.player_ids().map(standing).collect();
    softmax(&mut shares, |standing| standing);
    shares
}
