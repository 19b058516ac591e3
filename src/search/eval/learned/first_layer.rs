//! The network's first layer. It sums a move slot's feature embeddings and applies ReLU, which gives
//! a *hidden vector* for each player. A search meets the same slots often, so these are cached.

use std::sync::Arc;

use super::head::WIDTH;
use super::line_strengths::LineStrengths;
use super::move_slot::{MoveSlot, mixed, rules_features};
use super::network::{Embedding, Network};
use crate::platform::with_wide_vectors;
use crate::rules::{Cell, PlayerId};
use crate::search::position::Position;
use crate::search::vector::vector;

const CACHE_ENTRIES: usize = 4096;

pub(super) struct HiddenVectors {
    pub activity: u32,
    pub vectors: Vec<(PlayerId, Embedding)>,
}

#[derive(Clone)]
pub(super) struct FirstLayer {
    network: Arc<Network>,
    /// The sum of the embeddings of the rules' features.
    base: Embedding,
    pub slot: MoveSlot,
    perspectives: Vec<PlayerId>,
    cache: Vec<Option<(u64, Arc<HiddenVectors>)>>,
}

impl FirstLayer {
    pub fn new(position: &Position, network: Arc<Network>) -> Self {
        let mut base = [0; WIDTH];
        rules_features(position.rules())
            .into_iter()
            .for_each(|feature| network.add(&mut base, feature));
        Self {
            network,
            base,
            slot: MoveSlot::new(position),
            perspectives: Vec::new(),
            cache: vec![None; CACHE_ENTRIES],
        }
    }

    /// The hidden vectors of a move's slot: for one player, or else for all with a live window there.
    #[inline(always)]
    pub fn get(
        &mut self,
        position: &Position,
        line_strengths: &LineStrengths,
        cell: Cell,
        only: Option<PlayerId>,
    ) -> &Arc<HiddenVectors> {
        let hash = self.slot.go_to(position, line_strengths, cell);
        let hash = only.map_or(hash, |player| mixed(hash ^ player.index() as u64));
        let bucket = hash as usize % CACHE_ENTRIES;
        let entry = self.cache[bucket].take().filter(|entry| entry.0 == hash);
        let entry = entry.unwrap_or_else(|| (hash, Arc::new(self.compute(line_strengths, only))));
        &self.cache[bucket].insert(entry).1
    }

    #[inline(never)]
    fn compute(&mut self, line_strengths: &LineStrengths, only: Option<PlayerId>) -> HiddenVectors {
        self.slot.read(line_strengths);
        self.perspectives.clear();
        self.perspectives.extend(only);
        for owner in self.slot.owners().filter(|_| only.is_none()) {
            if !self.perspectives.contains(&owner) {
                self.perspectives.push(owner);
            }
        }
        let vectors = with_wide_vectors(
            #[inline(always)]
            || {
                let (network, mut shared) = (&*self.network, self.base);
                for &feature in self.slot.shared_features() {
                    network.add(&mut shared, feature);
                }
                let mut vectors: Vec<_> =
                    self.perspectives.iter().map(|&player| (player, shared)).collect();
                self.slot.for_each_feature(
                    &self.perspectives,
                    #[inline(always)]
                    |place, feature| network.add(&mut vectors[place].1, feature),
                );
                for (_, sum) in &mut vectors {
                    *sum = vector(|unit| sum[unit].max(0));
                }
                vectors
            },
        );
        HiddenVectors { activity: self.slot.activity(), vectors }
    }
}
