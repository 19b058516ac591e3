//! The moves that Renju forbids to player 1, who is Black.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, DIRECTIONS, Game, Outcome, PlayerId, Rules, Square};

const BLACK: PlayerId = PlayerId::FIRST;
/// A five through a cell, and the cell beyond it, lie within this distance.
const REACH: isize = 5;
/// Every three, four and overline has a stone within this distance of each of its others.
const NEAR: usize = 2;

/// Why a cell is forbidden in Renju. It prints as "a double three". With serde they are in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, which may lie on one line.
    DoubleFour,
    /// Two threes, each of which an allowed stone would turn into a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "an overline",
            Self::DoubleFour => "a double four",
            Self::DoubleThree => "a double three",
        })
    }
}

impl Game {
    /// Why an empty cell is forbidden to the player to move, if it is. To play there is legal, and
    /// loses at once.
    ///
    /// ```
    /// use inarow::{Config, Foul, Outcome, PlayerId};
    ///
    /// let mut game = Config::preset("renju")?.game();
    /// game.play_moves("f8 a1 g8 a3 h9 a5 h10 a7")?;
    /// assert_eq!(game.foul_at("h8".parse()?), Some(Foul::DoubleThree));
    /// game.play_moves("h8")?;
    /// assert_eq!(game.outcome(), Some(Outcome::Won(PlayerId::SECOND)));
    /// assert_eq!(game.foul(), Some(Foul::DoubleThree));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn foul_at(&self, cell: Cell) -> Option<Foul> {
        (self.rules().is_renju() && self.to_move() == Some(BLACK)).then_some(())?;
        let is_open = self.rules().contains(cell) && self.square(cell) == Square::Empty;
        is_open.then(|| self.foul_by(cell))?
    }

    /// The cells that are forbidden to the player to move, from left to right and then upwards.
    pub fn forbidden(&self) -> Vec<(Cell, Foul)> {
        let rules = self.rules();
        let stones = self.squares().take_while(|_| rules.is_renju());
        let own = stones.filter(|&(_, square)| square == Square::Piece(BLACK));
        let lines = own.flat_map(|(cell, _)| rules.lines_through(cell, NEAR));
        let near = lines.flat_map(|line| line.behind().chain(line.ahead()));
        let mut cells = Vec::from_iter(near.map(|index| rules.cell(index)));
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().filter_map(|cell| Some((cell, self.foul_at(cell)?))).collect()
    }

    /// The foul that ended the game, if one did.
    pub fn foul(&self) -> Option<Foul> {
        let is_lost = self.rules().is_renju() && self.outcome()? == Outcome::Won(PlayerId::SECOND);
        self.foul_by(
            *self.history().last().filter(|&&it| is_lost && self.owner(it) == Some(BLACK))?,
        )
    }

    /// The foul that a black stone on a cell makes, whether or not it has been put there.
    pub(super) fn foul_by(&self, cell: Cell) -> Option<Foul> {
        self.rules().foul_on(self.rules().index(cell), |at| self.square_at(at))
    }
}

impl Rules {
    /// The foul that a black stone at an index makes, on any board whose squares can be read.
    #[inline(never)]
    pub(crate) fn foul_on(&self, index: usize, board: impl Fn(usize) -> Square) -> Option<Foul> {
        match self.judge(index, &board, &mut Vec::new()) {
            Ruling::Forbidden(foul) => Some(foul),
            Ruling::Five | Ruling::Allowed => None,
        }
    }

    /// `supposed` has the black stones that are taken to be on the board too.
    fn judge(
        &self,
        index: usize,
        board: &impl Fn(usize) -> Square,
        supposed: &mut Vec<usize>,
    ) -> Ruling {
        let lines = self.lines_through(self.cell(index), REACH as usize);
        let bits = lines.map(|line| {
            let ((behind, ahead), mut bits) = (line.lengths(), LineBits { black: 0, empty: 0 });
            for steps in -(behind as isize)..=ahead as isize {
                let (at, bit) = (line.at(steps), 1 << (REACH + steps));
                match board(at) {
                    Square::Empty if steps != 0 && !supposed.contains(&at) => bits.empty |= bit,
                    Square::Empty | Square::Piece(BLACK) => bits.black |= bit,
                    _ => {}
                }
            }
            bits
        });
        if bits.iter().any(|it| it.run() == 5) {
            return Ruling::Five;
        } else if bits.iter().any(|it| it.run() > 5) {
            return Ruling::Forbidden(Foul::Overline);
        } else if bits.iter().map(|it| it.fours()).sum::<usize>() >= 2 {
            return Ruling::Forbidden(Foul::DoubleFour);
        }
        let seems_three = |&line: &usize| bits[line].straight_four_points().next().is_some();
        let seeming = (0..DIRECTIONS.len()).filter(seems_three);
        let (mut untried, mut threes) = (seeming.clone().count(), 0);
        for line in seeming {
            if threes == 2 || threes + untried < 2 {
                break;
            }
            supposed.push(index);
            let is_allowed =
                |steps| self.judge(lines[line].at(steps), board, supposed) == Ruling::Allowed;
            threes += usize::from(bits[line].straight_four_points().any(is_allowed));
            supposed.pop();
            untried -= 1;
        }
        if threes == 2 { Ruling::Forbidden(Foul::DoubleThree) } else { Ruling::Allowed }
    }
}

#[derive(PartialEq)]
enum Ruling {
    /// It wins, whatever else it makes.
    Five,
    Forbidden(Foul),
    Allowed,
}

/// The cells of a line round a black stone, which is bit [`REACH`].
#[derive(Clone, Copy)]
struct LineBits {
    black: u16,
    empty: u16,
}

impl LineBits {
    /// The unbroken stones through the centre.
    fn run(self) -> u32 {
        (self.black >> REACH).trailing_ones() + (self.black << (16 - REACH)).leading_ones()
    }

    /// The empty cells at the ends of that run, as steps from the centre, each with the line that a
    /// stone there would make. No other stone lengthens the run.
    fn extensions(self) -> impl Iterator<Item = (isize, Self)> {
        let ahead = (self.black >> REACH).trailing_ones() as isize;
        let ends = [ahead, ahead - self.run() as isize - 1].into_iter();
        ends.filter(|steps| steps.abs() < REACH).filter_map(move |steps| {
            let bit = self.empty & 1 << (REACH + steps);
            (bit != 0).then_some((steps, Self { black: self.black | bit, empty: self.empty ^ bit }))
        })
    }

    fn five_points(self) -> usize {
        self.extensions().filter(|(_, line)| line.run() == 5).count()
    }

    fn is_straight_four(self) -> bool {
        self.run() == 4 && self.five_points() == 2
    }

    fn fours(self) -> usize {
        if self.is_straight_four() { 1 } else { self.five_points() }
    }

    fn straight_four_points(self) -> impl Iterator<Item = isize> {
        self.extensions().filter(|(_, line)| line.is_straight_four()).map(|(steps, _)| steps)
    }
}
