//! How near a player is to a run through a cell. It goes by the pieces still lacking, so it means
//! the same for any run length.

/// Windows that lack more pieces than this are all alike.
pub(super) const MOST_LACKING: usize = 20;
/// Each piece multiplies a window's worth by two to this power.
const BITS_PER_PIECE: usize = 3;

/// A window's worth, by the pieces that it lacks.
pub(super) fn worth(lacking: usize) -> u64 {
    1 << (BITS_PER_PIECE * MOST_LACKING.saturating_sub(lacking))
}

/// The worth of some windows, on a log scale that is finer near a win. Zero is for none.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Strength(pub u8);

/// Half octaves of worth: those of one piece, and those below a window that lacks six.
const PIECE: usize = 2 * BITS_PER_PIECE;
const FAINT: usize = PIECE * (MOST_LACKING - 6);
/// Below that, a step is this many half octaves.
const FAINT_STEP: usize = 3;

impl Strength {
    pub const NONE: Self = Self(0);
    pub const WIN: Self = Self::lacking(1);
    pub const LEVELS: usize = Self::WIN.0 as usize + 1;
    pub const GRADES: usize = Self::WIN.grade() + 1;

    /// That of a single window, which lacks at most six pieces.
    pub const fn lacking(pieces: usize) -> Self {
        Self((1 + FAINT / FAINT_STEP + PIECE * (6 - pieces)) as u8)
    }

    #[inline]
    pub fn of(worth: u64) -> Self {
        /// By the top bits of the worth as a float, which count its half octaves.
        static STRENGTHS: [u8; 1 << 10] = {
            const ONE: usize = 1_f32.to_bits() as usize >> 22;
            let (mut strengths, mut at) = ([Strength::WIN.0; 1 << 10], 0);
            while at < PIECE * (MOST_LACKING - 1) {
                let level =
                    if at < FAINT { at / FAINT_STEP } else { FAINT / FAINT_STEP + at - FAINT };
                (strengths[ONE + at], at) = (1 + level as u8, at + 1);
            }
            strengths[0] = 0;
            strengths
        };
        Self(STRENGTHS[(worth as i64 as f32).to_bits() as usize >> 22])
    }

    #[inline]
    pub fn level(self) -> usize {
        self.0.into()
    }

    /// A coarser scale: octaves up from a window that lacks four pieces, and wider steps below.
    #[inline]
    pub const fn grade(self) -> usize {
        let (level, near) = (self.0 as usize, Self::lacking(4).0 as usize);
        if level < near { level.div_ceil(4) } else { near.div_ceil(4) + (level - near) / 2 }
    }
}
