//! Who is building a run through each empty cell.

use std::hint::select_unpredictable;

use super::strength::{Strength, worth};
use crate::rules::{Cell, DIRECTIONS, PlayerId, Rules, Square, Stretch, Surface};
use crate::search::position::Position;

/// A strength in the high byte, and its player in the low. Plain numbers, so that an empty board is
/// untouched memory.
type Entry = u16;

/// A line of up to this many runs' length is recounted whole, once for all the moves on it.
const SHORT_LINE: usize = 4;
const LONGEST_SHORT_LINE: usize = 32;

/// At most two players have live windows through an empty cell on one line: the nearest on either
/// side. Nothing is kept up for a filled cell.
#[derive(Clone, Default)]
pub(super) struct LineStrengths {
    cells: Vec<[[Entry; 2]; DIRECTIONS.len()]>,
    /// By the pieces in a window.
    worths: Vec<u64>,
    /// The running totals of two lanes of windows along a line.
    totals: Vec<[u64; 2]>,
    /// How far from a move the entries are recounted.
    reach: usize,
    /// Where that is the whole of a line: which have been recounted, by their first windows.
    updated: Vec<bool>,
}

impl LineStrengths {
    pub fn new(rules: Rules) -> Self {
        let (connect, cells) = (rules.connect(), vec![[[0; 2]; DIRECTIONS.len()]; rules.area()]);
        let held = (1..connect).map(|pieces| worth(connect - pieces));
        let worths = [0].into_iter().chain(held).chain([0, 0]).collect();
        let (longest, near) = (
            rules.width().max(rules.height()),
            connect - 1 + usize::from(rules.is_exact_for(PlayerId::FIRST)),
        );
        let has_short_lines = rules.surface() == Surface::Flat
            && longest <= (SHORT_LINE * connect).min(LONGEST_SHORT_LINE);
        let (reach, lines) =
            if has_short_lines { (longest, DIRECTIONS.len() * rules.area()) } else { (near, 0) };
        Self {
            cells,
            worths,
            totals: vec![[0; 2]; 2 * (reach + connect)],
            reach,
            updated: vec![false; lines],
        }
    }

    /// All the entries of an empty cell, as one number.
    #[inline(always)]
    pub fn bits(&self, index: usize) -> u128 {
        self.cells[index]
            .as_flattened()
            .iter()
            .rev()
            .fold(0, |bits, &entry| bits << 16 | u128::from(entry))
    }

    /// Visits the entries of an empty cell, each with its direction.
    #[inline(always)]
    pub fn for_each(&self, index: usize, mut visit: impl FnMut(usize, PlayerId, Strength)) {
        let line_strengths = self.cells[index].as_flattened();
        let bit = |(at, &entry): (usize, &Entry)| u32::from(entry != 0) << at;
        let mut present: u32 = line_strengths.iter().enumerate().map(bit).sum();
        while present != 0 {
            let at = present.trailing_zeros() as usize;
            let [owner, strength] = line_strengths[at].to_le_bytes();
            visit(at / 2, PlayerId::new(owner), Strength(strength));
            present &= present - 1;
        }
    }

    /// Recounts all that filling or emptying some cells may have changed, and passes on each cell
    /// that did change.
    #[inline]
    pub fn update(&mut self, position: &Position, moved: &[Cell], mut changed: impl FnMut(usize)) {
        self.updated.fill(false);
        for &cell in moved {
            position.rules().for_each_stretch(cell, self.reach, |stretch| {
                let line = self.updated.get_mut(stretch.window(stretch.windows.start).id);
                if !line.is_some_and(|updated| std::mem::replace(updated, true)) {
                    self.update_stretch(position, &stretch, &mut changed);
                }
            });
        }
    }

    #[inline(always)]
    fn update_stretch(
        &mut self,
        position: &Position,
        stretch: &Stretch,
        changed: &mut impl FnMut(usize),
    ) {
        let (game, connect) = (position.game(), position.rules().connect());
        // The lanes take turns, whenever the owner of the windows changes.
        let (mut this, mut other) = (Lane::default(), Lane { number: 1, ..Lane::default() });
        for (step, at) in (stretch.windows.start..stretch.cells.end).zip(connect..) {
            if step < stretch.windows.end {
                let (owner, pieces) = position.holding(stretch.window(step));
                let (worth, owner) = (self.worths[pieces], owner.index() as u8);
                let is_new = (worth > 0) & (owner != this.owner);
                (this, other) =
                    select_unpredictable(is_new, (Lane { owner, ..other }, this), (this, other));
                this.total = this.total.wrapping_add(worth);
            }
            let number = usize::from(this.number & 1);
            (self.totals[at][number], self.totals[at][number ^ 1]) = (this.total, other.total);
            let index = stretch.line.at(step);
            if step >= stretch.cells.start && game.square_at(index) == Square::Empty {
                let before = self.totals[at - connect];
                let (one, another) = (this.entry(before[number]), other.entry(before[number ^ 1]));
                let line_strengths = [one.max(another), one.min(another)];
                if std::mem::replace(&mut self.cells[index][stretch.direction], line_strengths)
                    != line_strengths
                {
                    changed(index);
                }
            }
        }
    }
}

/// The running total of some windows along a line, and the owner of the latest.
#[derive(Clone, Copy, Default)]
struct Lane {
    total: u64,
    owner: u8,
    number: u8,
}

impl Lane {
    /// The entry for the windows since the total was `before`.
    #[inline(always)]
    fn entry(self, before: u64) -> Entry {
        let worth = self.total.wrapping_sub(before);
        Entry::from_le_bytes([self.owner, Strength::of(worth).0]) * Entry::from(worth > 0)
    }
}
