//! Lock-free transposition table; entries of two words are XOR-validated.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::platform::{TableMemory, prefetch};
use crate::rules::scramble;
use crate::search::points::{Points, Range};

const BUCKET_WORDS: usize = 4;
const WORK_BITS: u32 = 4;
/// What an entry of one word has left for its key.
const NARROW_CHECK_BITS: u32 = 48;
/// Odd, so that multiplying by it loses nothing.
const MULTIPLIER: u64 = 0xf39c_c060_5ced_c835;

type Bucket = [AtomicU64; BUCKET_WORDS];

/// An entry holds both bounds of a score, the size of the search that found them, and the part of
/// the key that its bucket's index doesn't imply.
///
/// With `WORDS` = 1 the index and that part cover the whole key, so a hit is certain. With 2 they
/// cover over 80 bits of a scrambled key, and usually all 128.
pub(crate) struct TranspositionTable<const WORDS: usize> {
    memory: TableMemory,
    index_bits: u32,
    /// Scrambles a short key into the top of a word.
    multiplier: u64,
    score_bits: u32,
    is_used: AtomicBool,
}

/// Where a key belongs, and what identifies it there.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    index: usize,
    check: [u64; 2],
}

impl Slot {
    pub fn index(self) -> usize {
        self.index
    }
}

fn index_bits(bytes: usize) -> u32 {
    (bytes / size_of::<Bucket>()).max(2).ilog2()
}

/// Whether entries of one word are enough for keys of this size.
pub(crate) fn fits_one_word(key_bits: u32, bytes: usize) -> bool {
    key_bits <= u64::BITS.min(NARROW_CHECK_BITS + index_bits(bytes))
}

impl<const WORDS: usize> TranspositionTable<WORDS> {
    /// Takes the largest power of two within `bytes`.
    pub fn new(bytes: usize, key_bits: u32, best_score: Points) -> io::Result<Self> {
        let index_bits = index_bits(bytes);
        let memory = TableMemory::new(size_of::<Bucket>() << index_bits)?;
        let score_bits = best_score.max(1).ilog2() + 2;
        let multiplier = MULTIPLIER << u64::BITS.saturating_sub(key_bits);
        Ok(Self { memory, index_bits, multiplier, score_bits, is_used: AtomicBool::new(false) })
    }

    /// Zeroes the memory if it has been used.
    pub fn clear(&mut self) {
        if std::mem::take(self.is_used.get_mut()) {
            self.memory.clear();
        }
    }

    #[inline]
    pub fn slot(&self, key: u128) -> Slot {
        if WORDS == 1 {
            let scrambled = (key as u64).wrapping_mul(self.multiplier);
            let index = (scrambled >> (64 - self.index_bits)) as usize;
            Slot { index, check: [(key as u64) << self.data_bits(), 0] }
        } else {
            let scrambled = scramble(key);
            let index = (scrambled >> (128 - self.index_bits)) as usize;
            Slot {
                index,
                check: [((scrambled >> 64) as u64) << self.data_bits(), scrambled as u64],
            }
        }
    }

    #[inline]
    pub fn prefetch(&self, slot: Slot) {
        prefetch(self.bucket(slot));
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Range {
        let mut data = 0;
        for entry in self.bucket(slot).chunks_exact(WORDS) {
            let (word, is_match) = self.read(entry, slot);
            data = std::hint::select_unpredictable(is_match, word, data);
        }
        self.decode(data)
    }

    /// Adds to what is known of a position. A new one replaces the entry that cost the least work.
    #[inline]
    pub fn put(&self, slot: Slot, range: Range, work: u64) {
        let bucket = self.bucket(slot);
        let (mut cheapest, mut known) = (u64::MAX, 0);
        for (way, entry) in bucket.chunks_exact(WORDS).enumerate() {
            let (word, is_match) = self.read(entry, slot);
            let cost = if is_match { 0 } else { 1 + word % (1 << WORK_BITS) };
            cheapest = cheapest.min(cost * BUCKET_WORDS as u64 + way as u64);
            known = std::hint::select_unpredictable(is_match, word, known);
        }
        let old = self.decode(known);
        let low = (range.low.max(old.low) + self.infinity()) as u64;
        let high = (self.infinity() - range.high.min(old.high)) as u64;
        let work =
            u64::from((work + 1).ilog2()).max(known % (1 << WORK_BITS)).min((1 << WORK_BITS) - 1);
        let word = slot.check[0] | (low << self.score_bits() | high) << WORK_BITS | work;
        let first = cheapest as usize % (BUCKET_WORDS / WORDS) * WORDS;
        bucket[first].store(word, Relaxed);
        if WORDS == 2 {
            // Tied to the first word, so that halves of two racing writes match no key.
            bucket[first + 1].store(slot.check[1] ^ word, Relaxed);
        }
        if !self.is_used.load(Relaxed) {
            self.is_used.store(true, Relaxed);
        }
    }

    #[inline]
    fn read(&self, entry: &[AtomicU64], slot: Slot) -> (u64, bool) {
        let word = entry[0].load(Relaxed);
        let is_match = (word ^ slot.check[0]) >> self.data_bits() == 0;
        (word, is_match && (WORDS == 1 || entry[1].load(Relaxed) ^ word == slot.check[1]))
    }

    /// An empty entry decodes as knowing nothing.
    #[inline]
    fn decode(&self, word: u64) -> Range {
        let field = |shift: u32| ((word >> shift) % (1 << self.score_bits())) as Points;
        Range {
            low: field(WORK_BITS + self.score_bits()) - self.infinity(),
            high: self.infinity() - field(WORK_BITS),
        }
    }

    #[inline]
    fn infinity(&self) -> Points {
        1 << (self.score_bits() - 1)
    }

    /// A constant for small boards, which saves variable shifts in the hottest code.
    #[inline]
    fn score_bits(&self) -> u32 {
        if WORDS == 1 { (u64::BITS - NARROW_CHECK_BITS - WORK_BITS) / 2 } else { self.score_bits }
    }

    #[inline]
    fn data_bits(&self) -> u32 {
        WORK_BITS + 2 * self.score_bits()
    }

    #[inline]
    fn bucket(&self, slot: Slot) -> &Bucket {
        &self.memory.words().as_chunks().0[slot.index]
    }
}
