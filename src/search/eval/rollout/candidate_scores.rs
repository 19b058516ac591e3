//! The worth of the lines through the top of each column, kept up to date near the moves played.
//! The numbers are set by hand.

use crate::rules::{Cell, PlayerId, Rules, Surface};
use crate::search::position::Position;

/// Players whose numbers differ by this share a lane, which only blurs a guess.
const LANES: usize = 8;
/// With a longer run than this allows for, a move's far effects wait for a nearer move.
const REACH: usize = 5;

/// The worth of an empty window, large enough that rounding loses little.
const UNIT: f32 = 8.0;
/// A window grows in worth only with this many of its last pieces.
const GROWING_PIECES: usize = 6;

/// How a player values a window: what each piece multiplies it by, and whether an empty one counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    growth: f32,
    counts_empty: bool,
}

/// The first is the default.
pub(crate) const SCALES: [Scale; 6] = [
    Scale { growth: 4.5, counts_empty: true },
    Scale { growth: 4.5, counts_empty: false },
    Scale { growth: 2.5, counts_empty: true },
    Scale { growth: 2.5, counts_empty: false },
    Scale { growth: 8.5, counts_empty: true },
    Scale { growth: 8.5, counts_empty: false },
];

impl Scale {
    /// By the pieces in a window, with a last entry for a spoiled one. With a long run, growth
    /// starts only near the end.
    fn worths(self, connect: usize) -> impl Iterator<Item = u32> {
        let worth = move |pieces: usize| match pieces {
            0 if !self.counts_empty => 0,
            _ => {
                (UNIT
                    * self
                        .growth
                        .powi(pieces.saturating_sub(connect.saturating_sub(GROWING_PIECES)) as i32))
                    as u32
                    + pieces as u32
            }
        };
        (0..connect).map(worth).chain([0, 0])
    }
}

#[derive(Clone, Copy)]
struct ColumnScore {
    cell: Cell,
    /// Negative once the cell can't be played.
    total: f32,
    own: [f32; LANES],
}

/// The columns are stored by field, so that a scan uses vector instructions.
#[derive(Clone, Default)]
pub(crate) struct CandidateScores {
    rules: Rules,
    worths: Vec<u32>,
    /// A player whose lane holds what is worth building, by `building_worths`, and not what others see.
    builder: Option<PlayerId>,
    building_worths: Vec<u32>,
    cells: Vec<Cell>,
    totals: Vec<f32>,
    own: [Vec<f32>; LANES],
    root_ply: usize,
    /// The moves since the root that have been taken in, and what they overwrote.
    moves: Vec<Cell>,
    undo_log: Vec<(usize, ColumnScore)>,
}

impl CandidateScores {
    /// Makes this position the root.
    pub fn start(&mut self, position: &Position, scale: Scale, builder: Option<PlayerId>) {
        let rules = position.rules();
        self.worths.clear();
        self.worths.extend(scale.worths(rules.connect()));
        self.building_worths.clear();
        self.building_worths.extend(SCALES[0].worths(rules.connect()));
        (self.rules, self.builder, self.root_ply) = (rules, builder, position.ply());
        self.moves.clear();
        self.undo_log.clear();
        self.cells.resize(rules.width(), Cell::new(0, 0));
        self.own
            .iter_mut()
            .chain([&mut self.totals])
            .for_each(|lane| lane.resize(rules.width(), 0.0));
        (0..rules.width()).for_each(|column| {
            self.set(column, self.column_score(position, top(position, column)))
        });
    }

    /// Takes in the moves since the last call, starting again from the root if any were undone.
    pub fn follow(&mut self, position: &Position) {
        let moves = &position.game().history()[self.root_ply..];
        if !moves.starts_with(&self.moves) {
            while let Some((place, column_score)) = self.undo_log.pop() {
                self.set(place, column_score);
            }
            self.moves.clear();
        }
        for &cell in &moves[self.moves.len()..] {
            self.follow_drop(position, cell);
            self.moves.push(cell);
        }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Each candidate's worth to a player, who counts others' windows at `defence` of their own.
    /// It is negative for a cell that can't be played.
    pub fn scores(&self, player: PlayerId, defence: f32) -> impl Iterator<Item = f32> {
        let own = &self.own[player.index() % LANES];
        self.totals.iter().zip(own).map(move |(total, own)| defence * total + (1.0 - defence) * own)
    }

    fn follow_drop(&mut self, position: &Position, moved: Cell) {
        let (rules, reach) = (position.rules(), REACH.min(position.rules().connect() - 1));
        for column in rules.columns_near(moved.column(), reach) {
            let cell = top(position, column);
            let may_share_window = || {
                rules.surface() != Surface::Flat || rules.direction_between(moved, cell).is_some()
            };
            if column == moved.column() || may_share_window() {
                self.update(column, self.column_score(position, cell));
            }
        }
    }

    fn column_score(&self, position: &Position, cell: Cell) -> ColumnScore {
        if !self.rules.contains(cell) {
            return ColumnScore { cell, total: -1.0, own: [0.0; LANES] };
        }
        // Empty windows are everybody's, and wait in the last lane.
        let (mut total, mut own, mut building_worth) = (1, [0; LANES + 1], 0);
        position.for_each_tally(
            cell,
            #[inline(always)]
            |window, owner, pieces| {
                total += self.worths[pieces];
                own[if pieces == 0 { LANES } else { owner.index() % LANES }] += self.worths[pieces];
                let builds =
                    (pieces == 0 || Some(owner) == self.builder) & position.is_promising(window);
                building_worth += self.building_worths[pieces] * u32::from(builds);
            },
        );
        let mut own = std::array::from_fn(|lane| (own[lane] + own[LANES]) as f32);
        if let Some(builder) = self.builder {
            own[builder.index() % LANES] =
                building_worth as f32 * position.accessibility(cell).sqrt();
        }
        ColumnScore { cell, total: total as f32, own }
    }

    fn update(&mut self, place: usize, column_score: ColumnScore) {
        let own = std::array::from_fn(|lane| self.own[lane][place]);
        self.undo_log
            .push((place, ColumnScore { cell: self.cells[place], total: self.totals[place], own }));
        self.set(place, column_score);
    }

    fn set(&mut self, place: usize, column_score: ColumnScore) {
        (self.cells[place], self.totals[place]) = (column_score.cell, column_score.total);
        self.own.iter_mut().zip(column_score.own).for_each(|(lane, own)| lane[place] = own);
    }
}

fn top(position: &Position, column: usize) -> Cell {
    Cell::new(column, position.game().pile(column))
}

#[test]
fn following_moves_and_undos_equals_a_recount() {
    use crate::rules::Replay;
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};

    let (mut candidates, mut random) =
        (CandidateScores::default(), crate::platform::Random::seed_from_u64(1));
    for width in [11, 7, 13] {
        let rules = Rules::new(width, 7, 5).unwrap().with_players(3).unwrap();
        let mut position = Position::of(&crate::Game::new(rules));
        candidates.start(&position, SCALES[0], None);
        for _ in 0..300 {
            for _ in 0..random.random_range(1..4) {
                match position.game().open_cells().choose(&mut random) {
                    Some(cell) if random.random_bool(0.8) => position.play(cell),
                    _ => position.rewind(position.ply().saturating_sub(2)),
                }
            }
            candidates.follow(&position);
            for (place, &cell) in candidates.cells.iter().enumerate() {
                let fresh = candidates.column_score(&position, top(&position, place));
                assert_eq!(
                    (cell, candidates.totals[place], candidates.own[1][place]),
                    (fresh.cell, fresh.total, fresh.own[1])
                );
            }
        }
    }
}
