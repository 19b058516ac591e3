//! Memory for transposition tables.

use std::io;
use std::sync::atomic::AtomicU64;

/// Zeroed words that threads share.
pub(crate) struct TableMemory {
    /// Its pages cost nothing until they are used.
    #[cfg(not(target_family = "wasm"))]
    mapping: memmap2::MmapRaw,
    #[cfg(target_family = "wasm")]
    words: Vec<AtomicU64>,
}

#[cfg(not(target_family = "wasm"))]
impl TableMemory {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let mapping = memmap2::MmapRaw::from(memmap2::MmapMut::map_anon(bytes)?);
        // Only a hint: without huge pages most lookups also miss the address cache.
        #[cfg(all(target_os = "linux", not(miri)))]
        let _ = mapping.advise(memmap2::Advice::HugePage);
        Ok(Self { mapping })
    }

    #[inline]
    pub fn words(&self) -> &[AtomicU64] {
        let count = self.mapping.len() / size_of::<AtomicU64>();
        // SAFETY: the pointer is the mapping's own, never derived from a reference, so it may be
        // written through. It is page-aligned, and any bytes are valid atomics.
        unsafe { std::slice::from_raw_parts(self.mapping.as_mut_ptr().cast(), count) }
    }

    pub fn clear(&mut self) {
        // SAFETY: this is the whole mapping, and `&mut self` shows that no words are borrowed.
        unsafe { self.mapping.as_mut_ptr().write_bytes(0, self.mapping.len()) }
    }
}

#[cfg(target_family = "wasm")]
impl TableMemory {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let (mut words, count) = (Vec::new(), bytes / size_of::<AtomicU64>());
        words.try_reserve_exact(count)?;
        words.resize_with(count, AtomicU64::default);
        Ok(Self { words })
    }

    #[inline]
    pub fn words(&self) -> &[AtomicU64] {
        &self.words
    }

    pub fn clear(&mut self) {
        self.words.fill_with(AtomicU64::default);
    }
}

/// Starts to bring something into the processor's cache.
#[inline]
pub(crate) fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch changes nothing that a program can see, and all x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(_item).cast(), _MM_HINT_T0);
    }
}
