//! The hot loops, compiled for common rules and for each family of processor, and chosen at run
//! time. They are plain loops over lanes, which the compiler turns into vector instructions.

use super::bits::Bits;
use super::features::{FEATURES, features};
use super::horizon::{holds, is_at_horizon};
use super::layout::Layout;
use super::misere;
use super::node::Node;
use super::ordering::{TRAINED, situation};
use super::static_bounds::static_bounds;
use crate::search::points::Points;

pub(crate) const LANES: usize = 8;

/// Up to `LANES` moves of one node, side by side.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Batch<B> {
    pub cell: [B; LANES],
    pub threats: [B; LANES],
    pub replies: [B; LANES],
    pub key: [[B; LANES]; 2],
    pub low: [Points; LANES],
    pub high: [Points; LANES],
    pub priority: [i32; LANES],
    /// As wide as the lanes, because narrowing a vector costs as much as counting its bits.
    inputs: [[u64; LANES]; FEATURES],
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
pub(crate) struct Kernel<B> {
    static_bounds: unsafe fn(&Layout<B>, &Node<B>, Points, &mut Batch<B>),
    rank: unsafe fn(&Layout<B>, &Node<B>, Points, &mut Batch<B>),
}

impl<B: Bits> Kernel<B> {
    pub fn fastest(layout: &Layout<B>) -> Self {
        Self::supported(layout)[0]
    }

    /// Every kernel that this processor can run, fastest first.
    pub fn supported(layout: &Layout<B>) -> Vec<Self> {
        match (layout.has_gravity, layout.connect, layout.stride) {
            (_, 4, _) if layout.wraps && !layout.is_misere => Self::for_rules::<CYLINDER, 4, ANY>(),
            (_, 4, _) if layout.is_misere && !layout.wraps => Self::for_rules::<MISERE, 4, ANY>(),
            _ if layout.wraps || layout.is_misere => Self::for_rules::<ANY, ANY, ANY>(),
            // Shifts by a constant save about a tenth, so the usual heights get their own code.
            (true, 4, 6) if B::SIZE == 64 => Self::for_rules::<GRAVITY, 4, 6>(),
            (true, 4, 7) if B::SIZE == 64 => Self::for_rules::<GRAVITY, 4, 7>(),
            (true, 4, 8) if B::SIZE == 64 => Self::for_rules::<GRAVITY, 4, 8>(),
            (true, 4, 9) if B::SIZE == 64 => Self::for_rules::<GRAVITY, 4, 9>(),
            (true, 4, _) => Self::for_rules::<GRAVITY, 4, ANY>(),
            (true, _, _) => Self::for_rules::<GRAVITY, ANY, ANY>(),
            (false, 4, _) if B::SIZE == 64 => Self::for_rules::<FREE, 4, ANY>(),
            (false, 5, _) if B::SIZE == 64 => Self::for_rules::<FREE, 5, ANY>(),
            (false, _, _) => Self::for_rules::<FREE, ANY, ANY>(),
        }
    }

    fn for_rules<const KIND: u32, const CONNECT: u32, const STRIDE: u32>() -> Vec<Self> {
        macro_rules! kernel {
            ($(#[$features:meta])? $width:literal) => {{
                $(#[$features])?
                fn static_bounds<B: Bits, const K: u32, const C: u32, const S: u32>(layout: &Layout<B>, node: &Node<B>, goal: Points, batch: &mut Batch<B>) {
                    bound_all(&fixed::<B, K, C, S>(layout), node, goal, batch, if C != ANY && B::SIZE == 64 { $width } else { 1 });
                }
                $(#[$features])?
                fn rank<B: Bits, const K: u32, const C: u32, const S: u32>(layout: &Layout<B>, node: &Node<B>, goal: Points, batch: &mut Batch<B>) {
                    rank_all(&fixed::<B, K, C, S>(layout), node, goal, batch, if C != ANY && B::SIZE == 64 { $width } else { 1 });
                }
                Self { static_bounds: static_bounds::<B, KIND, CONNECT, STRIDE>, rank: rank::<B, KIND, CONNECT, STRIDE> }
            }};
        }
        let mut kernels = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! if_supported {
                ($width:literal: $($feature:tt),*) => {
                    if $(is_x86_feature_detected!($feature))&&* {
                        kernels.push(kernel!(#[target_feature($(enable = $feature),*)] $width));
                    }
                };
            }
            if std::env::var_os("INAROW_NO_AVX512").is_none() {
                if_supported!(
                    8: "avx512f",
                    "avx512vl",
                    "avx512dq",
                    "avx512bw",
                    "avx512vpopcntdq",
                    "bmi1",
                    "bmi2",
                    "popcnt"
                );
            }
            if_supported!(4: "avx2", "bmi1", "bmi2", "popcnt");
        }
        kernels.push(kernel!(1));
        kernels
    }

    #[inline]
    pub fn static_bounds(
        &self,
        layout: &Layout<B>,
        node: &Node<B>,
        goal: Points,
        batch: &mut Batch<B>,
    ) {
        // SAFETY: `for_rules` checked that the processor has the features that this needs.
        unsafe { (self.static_bounds)(layout, node, goal, batch) }
    }

    #[inline]
    pub fn rank(&self, layout: &Layout<B>, node: &Node<B>, goal: Points, batch: &mut Batch<B>) {
        // SAFETY: as for `static_bounds`.
        unsafe { (self.rank)(layout, node, goal, batch) }
    }
}

/// A number that stays a run-time value.
const ANY: u32 = 0;
// The kinds of game. The last two have gravity.
const FREE: u32 = 1;
const GRAVITY: u32 = 2;
const CYLINDER: u32 = 3;
const MISERE: u32 = 4;

#[inline(always)]
fn fixed<B: Bits, const KIND: u32, const CONNECT: u32, const STRIDE: u32>(
    layout: &Layout<B>,
) -> Layout<B> {
    Layout {
        has_gravity: KIND != FREE,
        wraps: if KIND == ANY { layout.wraps } else { KIND == CYLINDER },
        is_misere: if KIND == ANY { layout.is_misere } else { KIND == MISERE },
        connect: if CONNECT == ANY { layout.connect } else { CONNECT },
        stride: if STRIDE == ANY { layout.stride } else { STRIDE },
        ..*layout
    }
}

/// Runs the body for the lanes in use, and for the rest of their vectors, which cost nothing.
/// The compiler makes vectors only of a fixed range, and a closure would lose the features.
macro_rules! for_lanes {
    ($lane:ident in $batch:ident, $width:expr, $body:block) => {
        match $width {
            1 => for $lane in 0..$batch.len.min(LANES) $body,
            LANES => for $lane in 0..LANES $body,
            _ => {
                for $lane in 0..LANES / 2 $body
                if $batch.len > LANES / 2 {
                    for $lane in LANES / 2..LANES $body
                }
            }
        }
    };
}

#[inline(always)]
fn bound_all<B: Bits>(
    layout: &Layout<B>,
    node: &Node<B>,
    goal: Points,
    batch: &mut Batch<B>,
    width: usize,
) {
    for_lanes!(lane in batch, width, {
        let seen = match layout.is_misere {
            true => misere::static_bounds(layout, node, batch.cell[lane]),
            false => static_bounds(layout, node, batch.cell[lane]),
        };
        (batch.threats[lane], batch.replies[lane]) = (seen.threats, seen.replies);
        (batch.low[lane], batch.high[lane]) = (seen.low, seen.high);
        batch.priority[lane] = seen.rough_priority;
        [batch.key[0][lane], batch.key[1][lane]] = seen.key;
    });
    if layout.has_gravity && !layout.is_misere && is_at_horizon(node.empties, goal) {
        for_lanes!(lane in batch, width, {
            let seen = [batch.cell[lane], batch.threats[lane], batch.replies[lane]];
            let (low, high) = (batch.low[lane], batch.high[lane]);
            let holds = holds(layout, node, goal > 0, seen) & (low < high);
            batch.low[lane] = if holds & (goal <= 0) { low.max(goal) } else { low };
            batch.high[lane] = if holds & (goal > 0) { high.min(goal - 1) } else { high };
        });
    }
}

#[inline(always)]
fn rank_all<B: Bits>(
    layout: &Layout<B>,
    node: &Node<B>,
    goal: Points,
    batch: &mut Batch<B>,
    width: usize,
) {
    for_lanes!(lane in batch, width, {
        let counts = features(layout, node, batch.cell[lane], batch.threats[lane]);
        for feature in 0..FEATURES {
            batch.inputs[feature][lane] = counts[feature];
        }
    });
    let (index, context) = situation(layout.has_gravity, node.empties, goal);
    let network = &TRAINED[index];
    let prepared = network.prepare(context);
    for lane in 0..batch.len.min(LANES) {
        let input = |feature: usize| batch.inputs[feature][lane] as i16;
        batch.priority[lane] = network.priority(&prepared, input);
    }
}
