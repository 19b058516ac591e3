//! The hot loops, compiled for common rules and for each family of processor, and chosen at run
//! time. They are plain loops over lanes, which the compiler turns into vector instructions.

use super::super::range::Points;
use super::Node;
use super::bits::Bits;
use super::features::{FEATURES, features};
use super::glance::glance;
use super::ordering::{TRAINED, situation};
use super::shape::Shape;

pub(super) const LANES: usize = 8;

/// Up to `LANES` moves of one node, side by side.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Batch<B> {
    pub cell: [B; LANES],
    pub threats: [B; LANES],
    pub replies: [B; LANES],
    pub key: [[B; LANES]; 2],
    pub low: [Points; LANES],
    pub high: [Points; LANES],
    pub priority: [i32; LANES],
    pub len: usize,
}

impl<B: Bits> Batch<B> {
    /// Takes the first moves of a set, and returns the rest.
    #[inline]
    pub fn fill(&mut self, mut moves: B) -> B {
        self.len = 0;
        for lane in 0..LANES {
            self.cell[lane] = moves.first();
            self.len += usize::from(moves.any());
            moves = moves.without_first();
        }
        moves
    }
}

/// Only this file makes one, and only from code that the processor can run.
#[derive(Clone, Copy)]
pub(super) struct Kernel<B> {
    glance: unsafe fn(&Shape<B>, &Node<B>, &mut Batch<B>),
    rank: unsafe fn(&Shape<B>, &Node<B>, Points, &mut Batch<B>),
}

impl<B: Bits> Kernel<B> {
    pub fn fastest(shape: &Shape<B>) -> Self {
        Self::supported(shape)[0]
    }

    /// Every kernel that this processor can run, fastest first.
    pub fn supported(shape: &Shape<B>) -> Vec<Self> {
        match (shape.has_gravity, shape.connect, shape.stride) {
            (true, 4, 7) if B::SIZE == 64 => Self::for_rules::<true, 4, 7>(),
            (true, 4, _) => Self::for_rules::<true, 4, ANY>(),
            (true, _, _) => Self::for_rules::<true, ANY, ANY>(),
            (false, 4, _) if B::SIZE == 64 => Self::for_rules::<false, 4, ANY>(),
            (false, _, _) => Self::for_rules::<false, ANY, ANY>(),
        }
    }

    fn for_rules<const GRAVITY: bool, const CONNECT: u32, const STRIDE: u32>() -> Vec<Self> {
        macro_rules! kernel {
            ($(#[$features:meta])? $is_wide:literal) => {{
                $(#[$features])?
                fn glance<B: Bits, const G: bool, const C: u32, const S: u32>(shape: &Shape<B>, node: &Node<B>, batch: &mut Batch<B>) {
                    glance_all(&fixed::<B, G, C, S>(shape), node, batch, $is_wide && C != ANY && B::SIZE == 64);
                }
                $(#[$features])?
                fn rank<B: Bits, const G: bool, const C: u32, const S: u32>(shape: &Shape<B>, node: &Node<B>, goal: Points, batch: &mut Batch<B>) {
                    rank_all(&fixed::<B, G, C, S>(shape), node, goal, batch, $is_wide && C != ANY && B::SIZE == 64);
                }
                Self { glance: glance::<B, GRAVITY, CONNECT, STRIDE>, rank: rank::<B, GRAVITY, CONNECT, STRIDE> }
            }};
        }
        let mut kernels = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! if_supported {
                ($($feature:tt),*) => {
                    if $(is_x86_feature_detected!($feature))&&* {
                        kernels.push(kernel!(#[target_feature($(enable = $feature),*)] true));
                    }
                };
            }
            if_supported!(
                "avx512f",
                "avx512vl",
                "avx512dq",
                "avx512bw",
                "avx512vpopcntdq",
                "bmi1",
                "bmi2",
                "popcnt"
            );
            if_supported!("avx2", "bmi1", "bmi2", "popcnt");
        }
        kernels.push(kernel!(false));
        kernels
    }

    #[inline]
    pub fn glance(&self, shape: &Shape<B>, node: &Node<B>, batch: &mut Batch<B>) {
        // SAFETY: `for_rules` checked that the processor has the features that this needs.
        unsafe { (self.glance)(shape, node, batch) }
    }

    #[inline]
    pub fn rank(&self, shape: &Shape<B>, node: &Node<B>, goal: Points, batch: &mut Batch<B>) {
        // SAFETY: as for `glance`.
        unsafe { (self.rank)(shape, node, goal, batch) }
    }
}

/// A number that stays a run-time value.
const ANY: u32 = 0;

#[inline(always)]
fn fixed<B: Bits, const GRAVITY: bool, const CONNECT: u32, const STRIDE: u32>(
    shape: &Shape<B>,
) -> Shape<B> {
    Shape {
        has_gravity: GRAVITY,
        connect: if CONNECT == ANY { shape.connect } else { CONNECT },
        stride: if STRIDE == ANY { shape.stride } else { STRIDE },
        ..*shape
    }
}

/// With vectors, spare lanes cost nothing and a fixed count saves the loop.
#[inline(always)]
fn lanes<B>(batch: &Batch<B>, has_vectors: bool) -> usize {
    if has_vectors { LANES } else { batch.len.min(LANES) }
}

#[inline(always)]
fn glance_all<B: Bits>(shape: &Shape<B>, node: &Node<B>, batch: &mut Batch<B>, has_vectors: bool) {
    for lane in 0..lanes(batch, has_vectors) {
        let seen = glance(shape, node, batch.cell[lane]);
        (batch.threats[lane], batch.replies[lane]) = (seen.threats, seen.replies);
        (batch.low[lane], batch.high[lane]) = (seen.low, seen.high);
        batch.priority[lane] = seen.hunch;
        [batch.key[0][lane], batch.key[1][lane]] = seen.key;
    }
}

#[inline(always)]
fn rank_all<B: Bits>(
    shape: &Shape<B>,
    node: &Node<B>,
    goal: Points,
    batch: &mut Batch<B>,
    has_vectors: bool,
) {
    let mut inputs = [[0; LANES]; FEATURES];
    for lane in 0..lanes(batch, has_vectors) {
        let counts = features(shape, node, batch.cell[lane], batch.threats[lane]);
        for feature in 0..FEATURES {
            inputs[feature][lane] = counts[feature] as i16;
        }
    }
    let (index, context) = situation(shape.has_gravity, node.empties, goal);
    let network = &TRAINED[index];
    let prepared = network.prepare(context);
    for lane in 0..lanes(batch, false) {
        batch.priority[lane] = network.priority(&prepared, |feature| inputs[feature][lane]);
    }
}
