//! Lock-free transposition table; entries are XOR-validated.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::value::Eval;
use crate::platform::{TableMemory, prefetch};
use crate::search::alphabeta::patterns::CellIndex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub value: Eval,
    /// Whether the true value is no lower, and whether it is no higher.
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
    pub depth: f32,
    pub best: Option<CellIndex>,
}

/// Each entry is its data, and its key mixed with that data, so that a torn one matches no key.
#[derive(Default)]
pub(crate) struct TranspositionTable {
    memory: Option<TableMemory>,
    /// Counts the searches, so that old entries give way.
    age: u8,
}

/// The first entry keeps the deeper search, and the second the newer.
type Bucket = [[AtomicU64; 2]; 2];

/// Touching a larger one would hold up a search for longer than it helps.
const LARGEST: usize = 256 << 20;
const DEPTH_STEPS: f32 = 4.0;

impl TranspositionTable {
    /// Readies the table for a search, growing or shrinking it to lie within these sizes.
    pub fn prepare(&mut self, least_bytes: usize, most_bytes: usize) -> io::Result<()> {
        let count = |bytes: usize| 1 << (bytes.min(LARGEST) / size_of::<Bucket>()).max(1).ilog2();
        if !(count(least_bytes)..=count(most_bytes)).contains(&self.buckets().len()) {
            self.memory = None;
            self.memory = Some(TableMemory::new(count(least_bytes) * size_of::<Bucket>())?);
        }
        self.age = self.age.wrapping_add(1);
        Ok(())
    }

    #[inline]
    fn buckets(&self) -> &[Bucket] {
        self.memory.as_ref().map_or(&[], |memory| memory.words().as_chunks().0.as_chunks().0)
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.buckets();
        &buckets[key as usize & (buckets.len() - 1)]
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.bucket(key)[0][0]);
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let read = |[check, data]: &[AtomicU64; 2]| {
            Some(data.load(Relaxed)).filter(|data| check.load(Relaxed) ^ data == key)
        };
        let data = self.bucket(key).iter().find_map(read)?;
        Some(Entry {
            value: (data as i64 >> 40) as Eval,
            is_lower_bound: data >> 39 & 1 == 1,
            is_upper_bound: data >> 38 & 1 == 1,
            depth: (data >> 29 & 511) as f32 / DEPTH_STEPS,
            best: ((data >> 8) as CellIndex & 0x1f_ffff).checked_sub(1),
        })
    }

    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        let depth = ((entry.depth * DEPTH_STEPS).ceil() as u64).min(511);
        let data = (entry.value as u64) << 40
            | u64::from(entry.is_lower_bound) << 39
            | u64::from(entry.is_upper_bound) << 38
            | depth << 29
            | entry.best.map_or(0, |place| place as u64 + 1) << 8
            | u64::from(self.age);
        let [deep, recent] = self.bucket(key);
        let old = deep[1].load(Relaxed);
        let gives_way =
            old as u8 != self.age || depth >= old >> 29 & 511 || deep[0].load(Relaxed) ^ old == key;
        let [check, slot] = if gives_way { deep } else { recent };
        check.store(key ^ data, Relaxed);
        slot.store(data, Relaxed);
    }
}
