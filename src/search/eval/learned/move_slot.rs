//! The input features of a *move slot*: a cell, or under gravity a column.

use super::feature_table::FeatureTable;
use super::line_strengths::LineStrengths;
use super::strength::Strength;
use crate::rules::{Cell, DIRECTIONS, Placement, PlayerId, Rules, Square};
use crate::search::position::Position;

/// No more of a column's empty cells than this are looked at.
const MOST_VISIBLE: usize = 8;
/// A cell's *elevation* is the number of empty cells under it. Higher ones share a class.
const ELEVATION_CLASS: [usize; MOST_VISIBLE] = [0, 1, 2, 3, 4, 4, 5, 5];
const ELEVATION_CLASSES: usize = ELEVATION_CLASS[MOST_VISIBLE - 1] + 1;
/// Another player is the same one, the next, a later one, or the one before.
const RELATIONS: usize = 4;
/// A cell is two pieces from making a winning cell, or makes one, or two, or is one.
const THREAT_LEVELS: usize = 4;
/// A neighbouring pile is told apart up to this much lower or higher.
const STEEPEST: usize = 3;
/// The distance from an edge is measured in this many parts of a run.
const EDGE_PARTS: usize = 6;

const RUN: FeatureTable<1> = FeatureTable::START.then([RUN_CLASSES]);
const PLAYERS: FeatureTable<1> = RUN.then([5]);
const TURN: FeatureTable<2> = PLAYERS.then([3, 2]);
const EDGES: FeatureTable<2> = TURN.then([EDGE_PARTS + 1; 2]);
const ROOM: FeatureTable<2> = EDGES.then([MOST_VISIBLE + 1, 3]);
const SLOPES: FeatureTable<2> = ROOM.then([2 * STEEPEST + 2; 2]);
const OWN_BEST: FeatureTable<2> = SLOPES.then([ELEVATION_CLASSES, Strength::LEVELS]);
const OWN_SECOND: FeatureTable<2> = OWN_BEST.then([ELEVATION_CLASSES, Strength::GRADES]);
const OWN_THIRD: FeatureTable<1> = OWN_SECOND.then([Strength::GRADES]);
const OWN_UPRIGHT: FeatureTable<1> = OWN_THIRD.then([Strength::LEVELS]);
const RIVAL_BEST: FeatureTable<3> =
    OWN_UPRIGHT.then([RELATIONS - 1, ELEVATION_CLASSES, Strength::GRADES]);
const RIVAL_SECOND: FeatureTable<2> = RIVAL_BEST.then([RELATIONS - 1, Strength::GRADES]);
const RIVAL_UPRIGHT: FeatureTable<2> = RIVAL_SECOND.then([RELATIONS - 1, Strength::GRADES]);
/// By whose winning cell comes first under it, who gets it if the board fills up, and how many
/// cells that leaves over in the column.
const PARITY: FeatureTable<4> = RIVAL_UPRIGHT.then([THREAT_LEVELS, RELATIONS + 1, RELATIONS, 3]);
/// For a threat under one's own, on the same cell, or above it.
const STACK: FeatureTable<5> = PARITY.then([3, RELATIONS, THREAT_LEVELS - 1, THREAT_LEVELS - 1, 3]);
#[cfg(feature = "train")]
pub(crate) const RULES_FEATURES: usize = TURN.end();
pub(crate) const SLOT_FEATURES: usize = STACK.end();

pub(super) const RUN_CLASSES: usize = 8;

pub(super) fn run_class(rules: Rules) -> usize {
    [4, 5, 6, 7, 8, 11, 15].partition_point(|&run| run <= rules.connect())
}

#[inline]
pub(super) fn visible_cells(rules: Rules) -> usize {
    MOST_VISIBLE.min(rules.connect() + 2)
}

/// The features that every move slot has.
pub(crate) fn rules_features(rules: Rules) -> [usize; 3] {
    [
        RUN.at([run_class(rules)]),
        PLAYERS.at([rules.players() - 2]),
        TURN.at([rules.stones() - 1, rules.is_exact().into()]),
    ]
}

/// What one player has on one cell: the three best lines, best first.
#[derive(Clone, Copy)]
struct CellLines {
    owner: PlayerId,
    elevation: u8,
    lines: [Strength; 3],
}

impl CellLines {
    /// From 1 to `THREAT_LEVELS`, or 0.
    #[inline]
    fn threat_level(self) -> usize {
        let ([best, second, _], four) = (self.lines, Strength::lacking(2));
        usize::from(best >= Strength::lacking(3))
            + usize::from(best >= four)
            + usize::from(best.grade() > four.grade() || second >= four)
            + usize::from(best == Strength::WIN)
    }
}

/// One slot at a time. It is reused, to save allocations.
#[derive(Clone, Default)]
pub(crate) struct MoveSlot {
    rules: Rules,
    /// The index of the cell where a move lands.
    index: usize,
    /// How many cells are looked at, and a column's empty cells, which are 0 with free placement.
    visible_cells: usize,
    room: usize,
    /// The features that are the same for all players.
    shared: Vec<usize>,
    /// Lowest first. Under gravity they leave out the line up the column.
    lines_by_cell: Vec<CellLines>,
    upright: Option<(PlayerId, Strength)>,
    /// How far each column and each row is from an edge.
    edges: [Vec<usize>; 2],
    /// By a column's empty cells: who fills the lowest if the column is the last to be played,
    /// and how many are left over after whole rounds.
    fillers: Vec<(PlayerId, usize)>,
}

impl MoveSlot {
    pub(super) fn new(position: &Position) -> Self {
        let (rules, game, surface) =
            (position.rules(), position.game(), position.rules().surface());
        let filler =
            |room| (game.mover_at(game.room().saturating_sub(room)), room % rules.players());
        let edges = |size: usize, joins: bool| {
            let parts = |at: usize| at.min(size - 1 - at) * EDGE_PARTS / rules.connect();
            (0..size).map(|at| if joins { EDGE_PARTS } else { parts(at) }).collect()
        };
        Self {
            rules,
            edges: [
                edges(rules.width(), surface.joins_sides()),
                edges(rules.height(), surface.joins_top_and_bottom()),
            ],
            fillers: (0..=rules.height()).map(filler).collect(),
            ..Self::default()
        }
    }

    /// Selects the slot where a move lands on this cell, and returns a hash of all that `read`
    /// would find.
    #[inline(always)]
    pub(super) fn go_to(
        &mut self,
        position: &Position,
        line_strengths: &LineStrengths,
        cell: Cell,
    ) -> u64 {
        let (rules, game, across) = (self.rules, position.game(), self.edges[0][cell.column()]);
        self.index = rules.index(cell);
        self.shared.clear();
        if rules.placement() == Placement::Free {
            let up = self.edges[1][cell.row()];
            self.shared.push(EDGES.at([across.min(up), across.max(up)]));
            self.visible_cells = (game.square_at(self.index) == Square::Empty).into();
        } else {
            self.room = rules.height() - cell.row();
            self.visible_cells = self.room.min(visible_cells(rules));
            let mut slopes = [2 * STEEPEST + 1; 2];
            let beside =
                rules.columns_near(cell.column(), 1).filter(|&column| column != cell.column());
            for (slope, column) in slopes.iter_mut().zip(beside) {
                *slope =
                    (game.pile(column) + STEEPEST).saturating_sub(cell.row()).min(2 * STEEPEST);
            }
            self.shared.extend([
                EDGES.at([across, cell.row()]),
                ROOM.at([self.room, self.fillers[self.room].1]),
                SLOPES.at([slopes[0].min(slopes[1]), slopes[0].max(slopes[1])]),
            ]);
        }
        let shared =
            self.shared.iter().fold(self.room as u64, |bits, &feature| bits << 16 | feature as u64);
        let cells = (0..self.visible_cells)
            .map(|elevation| line_strengths.bits(self.index + elevation * rules.width()));
        cells.fold(mixed(shared), |hash, bits| {
            mixed(mixed(hash ^ bits as u64) ^ (bits >> 64) as u64)
        })
    }

    #[inline]
    pub(super) fn read(&mut self, line_strengths: &LineStrengths) {
        self.upright = None;
        self.lines_by_cell.clear();
        for elevation in 0..self.visible_cells {
            self.add_cell(
                line_strengths,
                self.index + elevation * self.rules.width(),
                elevation as u8,
            );
        }
    }

    #[inline(always)]
    fn add_cell(&mut self, line_strengths: &LineStrengths, index: usize, elevation: u8) {
        let first = self.lines_by_cell.len();
        line_strengths.for_each(
            index,
            #[inline(always)]
            |direction, owner, strength| {
                if self.room > 0 && DIRECTIONS[direction].across == 0 {
                    self.upright = self.upright.or((elevation == 0).then_some((owner, strength)));
                } else if let Some(cell_lines) = self.lines_by_cell[first..]
                    .iter_mut()
                    .find(|cell_lines| cell_lines.owner == owner)
                {
                    let [best, second, third] = cell_lines.lines;
                    cell_lines.lines = [
                        best.max(strength),
                        second.max(best.min(strength)),
                        third.max(second.min(strength)),
                    ];
                } else {
                    self.lines_by_cell.push(CellLines {
                        owner,
                        elevation,
                        lines: [strength, Strength::NONE, Strength::NONE],
                    });
                }
            },
        );
    }

    /// The players who have something here, some of them more than once.
    #[inline]
    pub(super) fn owners(&self) -> impl Iterator<Item = PlayerId> {
        self.upright
            .map(|(owner, _)| owner)
            .into_iter()
            .chain(self.lines_by_cell.iter().map(|cell_lines| cell_lines.owner))
    }

    /// A rough measure of how near all players are to runs here. It picks the candidate moves.
    #[inline]
    pub(super) fn activity(&self) -> u32 {
        let activity = |cell_lines: &CellLines| {
            cell_lines.lines.iter().map(|line| (1 << line.grade()) - 1).sum::<u32>()
        };
        self.lines_by_cell.iter().map(activity).sum()
    }

    pub fn shared_features(&self) -> &[usize] {
        &self.shared
    }

    #[inline(always)]
    fn relation(&self, player: PlayerId, other: PlayerId) -> usize {
        let wait = self.rules.turn_order().wait(player, other);
        wait.min(2) + usize::from((wait > 1) & (wait + 1 == self.rules.players()))
    }

    /// Visits the other features from some players' perspectives, each with the player's index
    /// among them.
    #[inline(always)]
    pub fn for_each_feature(&self, perspectives: &[PlayerId], mut visit: impl FnMut(usize, usize)) {
        if let Some((owner, line)) = self.upright {
            let rivals = |rival| RIVAL_UPRIGHT.at([rival, line.grade()]);
            self.visit_by_relation(
                perspectives,
                owner,
                OWN_UPRIGHT.at([line.level()]),
                rivals,
                &mut visit,
            );
        }
        for &CellLines { owner, elevation, lines: [best, second, third] } in &self.lines_by_cell {
            let elevation = ELEVATION_CLASS[usize::from(elevation)];
            let rivals = |rival| RIVAL_BEST.at([rival, elevation, best.grade()]);
            self.visit_by_relation(
                perspectives,
                owner,
                OWN_BEST.at([elevation, best.level()]),
                rivals,
                &mut visit,
            );
            if elevation == 0 {
                let rivals = |rival| RIVAL_SECOND.at([rival, second.grade()]);
                self.visit_by_relation(
                    perspectives,
                    owner,
                    OWN_THIRD.at([third.grade()]),
                    rivals,
                    &mut visit,
                );
            }
        }
        for &cell_lines in &self.lines_by_cell {
            let Some(place) = perspectives.iter().position(|&player| player == cell_lines.owner)
            else {
                continue;
            };
            visit(
                place,
                OWN_SECOND.at([
                    ELEVATION_CLASS[usize::from(cell_lines.elevation)],
                    cell_lines.lines[1].grade(),
                ]),
            );
            if self.room > 0 && cell_lines.threat_level() > 0 {
                self.for_each_column_feature(cell_lines, place, &mut visit);
            }
        }
    }

    /// Visits one feature for each perspective: `own` for the owner, or else the one for their relation.
    #[inline(always)]
    fn visit_by_relation(
        &self,
        perspectives: &[PlayerId],
        owner: PlayerId,
        own: usize,
        rivals: impl Fn(usize) -> usize,
        visit: &mut impl FnMut(usize, usize),
    ) {
        let features: [_; RELATIONS] = [own, rivals(0), rivals(1), rivals(2)];
        for (place, &player) in perspectives.iter().enumerate() {
            visit(place, features[self.relation(player, owner)]);
        }
    }

    /// What decides whether a threat under gravity ever comes to be played.
    #[inline(always)]
    fn for_each_column_feature(
        &self,
        own: CellLines,
        place: usize,
        visit: &mut impl FnMut(usize, usize),
    ) {
        let (threat_level, elevation, mut win_below) =
            (own.threat_level(), usize::from(own.elevation), 0);
        let near =
            self.lines_by_cell.iter().take_while(|other| other.elevation <= own.elevation + 1);
        for other in near.filter(|other| other.lines[0] >= Strength::lacking(2)) {
            let relation = self.relation(own.owner, other.owner);
            if win_below == 0 && other.elevation < own.elevation && other.lines[0] == Strength::WIN
            {
                win_below = relation + 1;
            }
            let is_counted = relation > 0 || other.elevation < own.elevation;
            if let Some(height) = (usize::from(other.elevation) + 1).checked_sub(elevation)
                && (threat_level > 1 && is_counted)
            {
                let lower = elevation.min(other.elevation.into());
                visit(
                    place,
                    STACK.at([height, relation, threat_level - 2, other.threat_level() - 2, lower]),
                );
            }
        }
        let (filler, left_over) = self.fillers[self.room - elevation];
        visit(
            place,
            PARITY.at([threat_level - 1, win_below, self.relation(own.owner, filler), left_over]),
        );
    }
}

#[inline(always)]
pub(super) fn mixed(bits: u64) -> u64 {
    let product = u128::from(bits) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
