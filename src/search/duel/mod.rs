//! The search for two players on boards too large to solve. It rates the root's moves for the lazy
//! tree, and proves wins through series of threats.

mod deepening;
mod features;
mod field;
mod fours;
mod network;
mod pattern;
mod search;
mod strips;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;
mod tuning;
mod value;

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::RngExt;

use super::{Random, Stop};
use crate::rules::{Cell, Game, Placement};
pub(super) use deepening::Rating;
use field::Field;
use network::Network;
use pattern::Patterns;
use search::{Search, Worker};
use table::Table;
use tactics::Urgency;
pub(super) use value::{Value, proven_end, share};

/// Beyond this, catching up with a game would take too much of a short search.
const LONGEST_GAME: usize = 10_000;
/// With no threat in the air, the root tries no more moves than this.
const MOST_CANDIDATES: usize = 100;
const BYTES_PER_CELL: usize = 12;
const DEEPEST: usize = 120;

#[derive(Default)]
pub(super) struct Duel {
    table: Table,
    /// The first one leads.
    workers: Vec<Worker>,
}

/// What a search asks of its caller.
pub(super) trait Watcher {
    /// Gets the nodes since its last call, and says whether to go on.
    fn poll(&mut self, nodes: u64) -> bool;

    /// Gets the ratings after each pass, and says whether to make another.
    fn deepened(&mut self, ratings: &[Rating], depth: usize) -> bool;
}

impl Duel {
    pub fn can_play(game: &Game) -> bool {
        let rules = game.rules();
        rules.players() == 2
            && (3..=Patterns::LONGEST_RUN).contains(&rules.connect())
            && game.ply() <= LONGEST_GAME
    }

    pub fn prepare(
        &mut self,
        game: &Game,
        threads: usize,
        bytes: RangeInclusive<usize>,
        random: &mut Random,
    ) {
        let rules = game.rules();
        if self.workers.first().is_some_and(|leader| leader.field.rules != rules) {
            *self = Self::default();
        }
        let tuning =
            if rules.placement() == Placement::Gravity { &tuning::GRAVITY } else { &tuning::FREE };
        let field = || Field::new(rules, Network::trained(rules.placement()));
        // On a huge board the threads' own copies of it would outgrow the table.
        let threads = threads.min(1 + *bytes.end() / (BYTES_PER_CELL * rules.area()));
        self.workers.resize_with(threads, || Worker::new(field(), tuning, random.random()));
        self.workers.iter_mut().for_each(|worker| worker.field.follow(game));
        self.table.prepare(*bytes.start(), *bytes.end());
    }

    /// The moves worth rating, likeliest first, and the value of any other if that is a proven loss.
    pub fn candidates(&mut self) -> (Vec<Cell>, Option<Value>) {
        let leader = &mut self.workers[0];
        let (field, rules) = (&leader.field, leader.field.rules);
        let others = match field.urgency() {
            Urgency::Block(place) => {
                return (vec![rules.cell(place)], Some(-value::win_at(field.ply() + 2)));
            }
            Urgency::Settled(_)
                if field.has_fork(field.mover) && field.counts(0)[2] + field.counts(1)[2] == 0 =>
            {
                let forks = field
                    .near()
                    .filter(|&place| field.shape(place, field.mover) >= pattern::Shape::FORK);
                return (forks.map(|place| rules.cell(place)).collect(), None);
            }
            Urgency::Settled(_) => return (Vec::new(), None),
            Urgency::None => leader.list_moves(),
        };
        leader.moves.sort_by_key(|&(_, priority)| -priority);
        let others = others.filter(|_| leader.moves.len() <= MOST_CANDIDATES);
        let best = leader.moves.drain(..).take(MOST_CANDIDATES);
        (best.map(|(place, _)| rules.cell(place as usize)).collect(), others)
    }

    /// Rates some moves, none of which wins at once.
    pub fn rate(
        &mut self,
        moves: &[Cell],
        every_move: bool,
        watcher: &mut impl Watcher,
    ) -> Vec<Rating> {
        let [leader, helpers @ ..] = &mut self.workers[..] else { return Vec::new() };
        let mut ratings = first_ratings(&leader.field, moves);
        let (table, done, helped) = (&self.table, &Stop::new(), &AtomicU64::new(0));
        let deepest = DEEPEST.min(2 * (leader.field.rules.area() - leader.field.ply()) + 8);
        std::thread::scope(|scope| {
            for (index, worker) in helpers.iter_mut().enumerate() {
                let mut ratings = ratings.clone();
                let help = move || {
                    let poll = &mut |nodes| {
                        helped.fetch_add(nodes, Relaxed);
                        !done.is_stopped()
                    };
                    let mut search = Search { worker, table, poll, nodes: 0, is_stopped: false };
                    // Helpers only fill the table. They run a little ahead, to find what is new.
                    for depth in (1..=deepest).take_while(|_| !done.is_stopped()) {
                        search.deepen(
                            &mut ratings,
                            depth as f32 + 0.5 * (1 + index % 3) as f32,
                            every_move,
                        );
                    }
                };
                // A thread that the system refuses only costs strength.
                let _ = std::thread::Builder::new().spawn_scoped(scope, help);
            }
            let watcher = RefCell::new(watcher);
            let poll = &mut |nodes| watcher.borrow_mut().poll(nodes + helped.swap(0, Relaxed));
            let mut search = Search { worker: leader, table, poll, nodes: 0, is_stopped: false };
            for depth in 1..=deepest {
                search.deepen(&mut ratings, depth as f32, every_move);
                if search.is_stopped || !watcher.borrow_mut().deepened(&ratings, depth) {
                    break;
                }
            }
            done.stop();
        });
        ratings
    }
}

/// Until they are searched, moves stand in the order of their priors.
fn first_ratings(field: &Field, moves: &[Cell]) -> Vec<Rating> {
    let (recent, value) = ([field.recent(0), field.recent(1)], field.network.evaluate(field));
    let rating = |&cell: &Cell| {
        let place = field.rules.index(cell);
        Rating {
            line: vec![cell],
            value,
            nodes: 0,
            place,
            gap: -field.network.prior(field, place, recent),
        }
    };
    let mut ratings: Vec<_> = moves.iter().map(rating).collect();
    ratings.sort_by_key(|rating| rating.gap);
    let least = ratings.first().map_or(0, |best| best.gap);
    ratings.iter_mut().for_each(|rating| rating.gap -= least);
    ratings
}
