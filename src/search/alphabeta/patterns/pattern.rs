//! What a piece on an empty cell would make, along one line and along all four.
//!
//! Patterns count the pieces still lacking, so they mean the same for any run length. Their names
//! are those for five in a row: a *four* lacks one piece, a *three* two, and so on.

use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// A piece is its player's number, and a cell beyond the edge is 3.
const EMPTY: u8 = 0;
/// The run lengths that have patterns.
pub(super) const RUNS: RangeInclusive<usize> = 3..=5;
const LONGEST_RUN: usize = *RUNS.end();

/// An *open* pattern can grow into one that wins at either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pattern {
    Nothing,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    /// Still closed, but in more than one window.
    LooseThree,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
}

impl Pattern {
    /// `line` has `2 * connect - 1` cells, and its middle one is empty.
    fn along(line: &[u8], piece: u8) -> Self {
        let (middle, connect) = (line.len() / 2, line.len() / 2 + 1);
        let gaps =
            |start: usize| (start..start + connect).filter(|&at| at != middle && line[at] != piece);
        let lack = |start: usize| {
            gaps(start).try_fold(0, |lack, at| (line[at] == EMPTY).then_some(lack + 1))
        };
        let lacks: [_; LONGEST_RUN] =
            std::array::from_fn(|start| (start < connect).then(|| lack(start))?);
        let Some(least) = lacks.iter().flatten().copied().min().filter(|&least| least < middle)
        else {
            return Self::Nothing;
        };
        let mut fullest = (0..connect).filter(|&start| lacks[start] == Some(least));
        let is_open =
            |&start: &usize| lacks.get(start + 1) == Some(&Some(least)) && line[start] == EMPTY;
        match (least, fullest.clone().filter(is_open).count()) {
            (0, _) => Self::Five,
            (1, _) => {
                let mut winning_cells = fullest.flat_map(gaps);
                let first = winning_cells.next();
                if winning_cells.all(|at| Some(at) == first) { Self::Four } else { Self::OpenFour }
            }
            (2, 0) if fullest.nth(1).is_some() => Self::LooseThree,
            (2, 0) => Self::Three,
            (2, 1) => Self::OpenThree,
            (2, _) => Self::WideThree,
            (_, 0) => Self::Two,
            (_, 1) => Self::OpenTwo,
            (_, 2) => Self::WideTwo,
            _ => Self::WidestTwo,
        }
    }
}

/// Remembers the patterns of each line that has been met, for one run length.
#[derive(Clone, Copy)]
pub(crate) struct Patterns {
    connect: usize,
    /// Both players' patterns, inverted, so that zero is a line not yet met.
    known: &'static [AtomicU8; Self::LINES],
}

impl Patterns {
    const LINES: usize = 1 << (2 * (2 * LONGEST_RUN - 1));

    pub fn new(connect: usize) -> Self {
        static KNOWN: [[AtomicU8; Patterns::LINES]; LONGEST_RUN + 1 - *RUNS.start()] =
            [const { [const { AtomicU8::new(0) }; _] }; _];
        Self { connect, known: &KNOWN[connect - RUNS.start()] }
    }

    /// Each player's pattern, as a number, for a line with two bits to a cell.
    #[inline(always)]
    pub fn of(self, line: u64) -> [u16; 2] {
        let line = line as usize % Self::LINES;
        let both = u16::from(match self.known[line].load(Relaxed) {
            0 => self.learn(line),
            known => !known,
        });
        [both & 15, both >> 4]
    }

    #[cold]
    fn learn(self, line: usize) -> u8 {
        let cells: [_; 2 * LONGEST_RUN] = std::array::from_fn(|at| (line >> (2 * at)) as u8 & 3);
        let cells = &cells[..2 * self.connect - 1];
        let [first, second] = [1, 2].map(|piece| Pattern::along(cells, piece) as u8);
        self.known[line].store(!(second << 4 | first), Relaxed);
        second << 4 | first
    }
}

/// The patterns on a cell's four lines, in any order. A stronger best pattern is a greater shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellShape(u16);

impl CellShape {
    pub const NOTHING: Self = Self(0);
    /// From here up, a piece makes a winning cell.
    pub const FOUR: Self = Self::of_sorted([Pattern::Four as u16, 0, 0, 0]);
    /// From here up, a four has something on another line too.
    pub const USEFUL_FOUR: Self =
        Self::of_sorted([Pattern::Four as u16, Pattern::Two as u16, 0, 0]);
    /// From here up, it makes two winning cells.
    pub const FORK: Self = Self::of_sorted([Pattern::Four as u16, Pattern::Four as u16, 0, 0]);
    pub const FIVE: Self = Self::of_sorted([Pattern::Five as u16, 0, 0, 0]);
    pub const COUNT: usize = Self::FIVE.index() + 1;

    /// Beside an open four or a five, the other lines don't matter.
    const fn of_sorted([a, b, c, d]: [u16; 4]) -> Self {
        const OPEN_FOUR: u16 = Pattern::OpenFour as u16;
        if a > OPEN_FOUR {
            return Self(Self::of_sorted([OPEN_FOUR, 0, 0, 0]).0 + 1);
        }
        let first = a * (a + 1) * (a + 2) * (a + 3) / 24;
        Self(if a == OPEN_FOUR {
            first
        } else {
            first + b * (b + 1) * (b + 2) / 6 + c * (c + 1) / 2 + d
        })
    }

    #[inline]
    pub const fn from_number(number: u16) -> Self {
        Self(number)
    }

    #[inline]
    pub const fn number(self) -> u16 {
        self.0
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

pub(crate) struct CellShapes {
    /// By four patterns of four bits each.
    by_lines: Box<[CellShape; 1 << 16]>,
    /// Each shape's patterns, strongest first.
    pub patterns: Vec<[u16; 4]>,
}

pub(crate) static SHAPES: LazyLock<CellShapes> = LazyLock::new(|| {
    let mut shapes = CellShapes {
        by_lines: Box::new([CellShape::NOTHING; 1 << 16]),
        patterns: vec![[0; 4]; CellShape::COUNT],
    };
    // Downwards, so that a shape which ignores its other lines ends up with none.
    for lines in (0..=u16::MAX).rev() {
        let mut patterns =
            [0, 4, 8, 12].map(|shift| (lines >> shift & 15).min(Pattern::Five as u16));
        patterns.sort_unstable_by(|a, b| b.cmp(a));
        let shape = CellShape::of_sorted(patterns);
        (shapes.by_lines[usize::from(lines)], shapes.patterns[shape.index()]) = (shape, patterns);
    }
    shapes
});

impl CellShapes {
    #[inline]
    pub fn of(&self, lines: u16) -> CellShape {
        self.by_lines[usize::from(lines)]
    }
}

#[test]
fn patterns_mean_the_same_for_any_run_length() {
    use Pattern::*;
    for (text, expected) in [
        ("....*....", Nothing),
        ("...x*....", WidestTwo),
        ("..ox*....", Two),
        ("..xx*....", WideThree),
        ("..xx*.o..", OpenThree),
        (".x.x*....", OpenThree),
        (".oxx*....", Three),
        ("oxxx*....", Four),
        (".xxx*....", OpenFour),
        ("x.x.*.x.x", LooseThree),
        ("x.xx*.x..", OpenFour),
        ("..xx*xx..", Five),
        ("oxxx*o...", Nothing),
        ("..x*...", WideThree),
        (".xx*...", OpenFour),
    ] {
        let line: Vec<_> =
            text.bytes().map(|cell| u8::from(cell == b'x') + 2 * u8::from(cell == b'o')).collect();
        assert_eq!(Pattern::along(&line, 1), expected, "{text}");
    }
}
