//! What a piece on an empty cell would make, along one line and along all four.
//!
//! Patterns count the pieces still lacking, so they mean the same for any run length. Their names
//! are those for five in a row: a *four* lacks one piece, a *three* two, and so on.

use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::rules::{PlayerId, Rules};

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
    /// Black's overline or double four, in Renju.
    Foul,
    Five,
}

impl Pattern {
    /// `line` has [`reach`] cells on either side of its middle one, which is empty.
    fn along(line: &[u8], rules: Rules, player: PlayerId) -> Self {
        let (middle, connect, piece) = (line.len() / 2, rules.connect(), player.index() as u8 + 1);
        let gaps =
            |start: usize| (start..start + connect).filter(|&at| at != middle && line[at] != piece);
        let lack = |start: usize| {
            gaps(start).try_fold(0, |lack, at| (line[at] == EMPTY).then_some(lack + 1))
        };
        let is_overline = |start: usize| {
            rules.is_exact_for(player) && [line[start - 1], line[start + connect]].contains(&piece)
        };
        let (starts, has_fouls) =
            (middle + 1 - connect..=middle, rules.is_renju() && player == PlayerId::FIRST);
        if has_fouls && starts.clone().any(|start| lack(start) == Some(0) && is_overline(start)) {
            return Self::Foul;
        }
        let lacks: [_; LONGEST_RUN + 2] = std::array::from_fn(|start| {
            (starts.contains(&start) && !is_overline(start)).then(|| lack(start))?
        });
        let Some(least) = lacks.iter().flatten().copied().min().filter(|&it| it < connect - 1)
        else {
            return Self::Nothing;
        };
        let mut fullest = starts.filter(|&start| lacks[start] == Some(least));
        let is_open = |&start: &usize| lacks[start + 1] == Some(least) && line[start] == EMPTY;
        match (least, fullest.clone().filter(is_open).count()) {
            (0, _) => Self::Five,
            (1, open) => {
                let mut winning_cells = fullest.flat_map(gaps);
                let first = winning_cells.next();
                match winning_cells.all(|at| Some(at) == first) {
                    true => Self::Four,
                    false if has_fouls && open == 0 => Self::Foul,
                    false => Self::OpenFour,
                }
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

/// How far along a line a pattern looks. An exact run depends on the cells beyond its ends too.
#[inline(always)]
pub(super) fn reach(rules: Rules) -> usize {
    rules.connect() - usize::from(!rules.is_exact_for(PlayerId::FIRST))
}

/// Remembers the patterns of each line that has been met, for one run length and one way to win.
#[derive(Clone, Copy)]
pub(crate) struct Patterns {
    rules: Rules,
    /// Both players' patterns, inverted, so that zero is a line not yet met.
    known: &'static [AtomicU8; Self::LINES],
}

impl Patterns {
    const LINES: usize = 1 << (4 * LONGEST_RUN);

    pub fn new(rules: Rules) -> Self {
        /// Renju's, and then the plain and the exact one for each run length.
        static KNOWN: [[AtomicU8; Patterns::LINES]; 3 + 2 * (LONGEST_RUN - *RUNS.start())] =
            [const { [const { AtomicU8::new(0) }; _] }; _];
        let other = 1 + 2 * (rules.connect() - RUNS.start()) + usize::from(rules.is_exact());
        Self { rules, known: &KNOWN[if rules.is_renju() { 0 } else { other }] }
    }

    /// Each player's pattern, as a number, for the cells on both sides of an empty one. They have
    /// two bits each.
    #[inline(always)]
    pub fn of(&self, line: u64) -> [u16; 2] {
        let line = line as usize % Self::LINES;
        let both = u16::from(match self.known[line].load(Relaxed) {
            0 => self.learn(line),
            known => !known,
        });
        [both & 15, both >> 4]
    }

    #[cold]
    fn learn(&self, line: usize) -> u8 {
        let reach = reach(self.rules);
        let cells: [_; 2 * LONGEST_RUN + 1] = std::array::from_fn(|at| match at == reach {
            true => EMPTY,
            false => (line >> (2 * (at - usize::from(at > reach)))) as u8 & 3,
        });
        let [first, second] = [PlayerId::FIRST, PlayerId::SECOND]
            .map(|player| Pattern::along(&cells[..=2 * reach], self.rules, player) as u8);
        self.known[line].store(!(second << 4 | first), Relaxed);
        second << 4 | first
    }
}

/// The patterns on a cell's four lines, in any order. A stronger best pattern is a greater shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellShape(u16);

impl CellShape {
    pub const NOTHING: Self = Self(0);
    /// From here up, a piece makes a threat.
    pub const THREE: Self = Self::of_sorted([Pattern::OpenThree as u16, 0, 0, 0]);
    /// Stands for Black's overline, double four, or four with a double three. Of those only the last
    /// can be allowed. No shape lies between it and a four.
    pub const FOUL: Self = Self::of_sorted([Pattern::WideThree as u16; 4]);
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

    /// The same for Black in Renju, whose fours and forks count only if they are surely allowed.
    fn of_sorted_for_black(patterns @ [a, b, c, _]: [u16; 4]) -> Self {
        let has_four_too_many = a == Pattern::Foul as u16 || b >= Pattern::Four as u16;
        let has_three_too_many = a >= Pattern::Four as u16 && c >= Pattern::OpenThree as u16;
        let is_foul = a < Pattern::Five as u16 && (has_four_too_many || has_three_too_many);
        if is_foul { Self::FOUL } else { Self::of_sorted(patterns) }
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

/// The shape for four patterns of four bits each.
pub(crate) struct CellShapes(Box<[CellShape; 1 << 16]>);

pub(crate) static SHAPES: LazyLock<CellShapes> =
    LazyLock::new(|| CellShapes::new(CellShape::of_sorted));
pub(crate) static BLACK_SHAPES: LazyLock<CellShapes> =
    LazyLock::new(|| CellShapes::new(CellShape::of_sorted_for_black));

impl CellShapes {
    fn new(of_sorted: fn([u16; 4]) -> CellShape) -> Self {
        let mut shapes = Box::new([CellShape::NOTHING; 1 << 16]);
        for (shape, lines) in shapes.iter_mut().zip(0..=u16::MAX) {
            *shape = of_sorted(strongest_first(lines));
        }
        Self(shapes)
    }

    #[inline]
    pub fn of(&self, lines: u16) -> CellShape {
        self.0[usize::from(lines)]
    }
}

pub(super) fn strongest_first(lines: u16) -> [u16; 4] {
    let mut patterns = [0, 4, 8, 12].map(|shift| lines >> shift & 15);
    patterns.sort_unstable_by(|a, b| b.cmp(a));
    patterns
}

/// How many of four patterns are an open three or more.
#[inline(always)]
pub(super) fn threes(lines: u16) -> usize {
    (0..4).filter(|line| lines >> (4 * line) & 15 >= Pattern::OpenThree as u16).count()
}

#[cfg(test)]
fn pattern_of(text: &str, rules: Rules) -> Pattern {
    let piece = |cell| u8::from(cell == b'x') + 2 * u8::from(cell == b'o');
    Pattern::along(&Vec::from_iter(text.bytes().map(piece)), rules, PlayerId::FIRST)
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
        let rules = Rules::new(15, 15, text.len() / 2 + 1).unwrap();
        assert_eq!(pattern_of(text, rules), expected, "{text}");
    }
}

#[test]
fn an_overline_is_no_run_under_the_exact_rule_and_a_foul_in_renju() {
    use Pattern::*;
    let gomoku = Rules::new(15, 15, 5).unwrap().with_placement(crate::Placement::Free);
    for (text, exact, renju) in [
        (".xxxx*.....", Five, Five),
        ("xxxxx*.....", Nothing, Foul),
        ("..xxx*.....", OpenFour, OpenFour),
        ("x.xxx*.....", Four, Four),
        (".x.xx*.x...", OpenFour, Foul),
        ("x..xx*..x..", Three, Three),
    ] {
        assert_eq!(pattern_of(text, gomoku.with_exact(true)), exact, "{text}");
        assert_eq!(pattern_of(text, gomoku.with_renju(true).unwrap()), renju, "{text}");
    }
}
