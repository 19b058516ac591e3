//! What the network is shown of a *site*, which is a place to move: a cell, or under gravity a column.

use super::claims::Claims;
use super::rows::Rows;
use super::strength::Strength;
use crate::rules::{Cell, DIRECTIONS, Placement, PlayerId, Rules, Square};
use crate::search::position::Position;

/// No more of a column's empty cells than this are looked at.
const SIGHT: usize = 8;
/// The empty cells under one, by the class that they count as.
const AIRS: [usize; SIGHT] = [0, 1, 2, 3, 4, 4, 5, 5];
const AIR: usize = AIRS[SIGHT - 1] + 1;
/// Another player is the same one, the next, a later one, or the one before.
const RELATIONS: usize = 4;
/// A cell is two pieces from making a winning cell, or makes one, or two, or is one.
const DANGERS: usize = 4;
/// A neighbouring pile is told apart up to this much lower or higher.
const STEEPEST: usize = 3;
/// The distance from an edge is measured in this many parts of a run.
const EDGE_PARTS: usize = 6;

const RUN: Rows<1> = Rows::START.then([RUN_CLASSES]);
const PLAYERS: Rows<1> = RUN.then([5]);
const TURN: Rows<2> = PLAYERS.then([3, 2]);
const EDGES: Rows<2> = TURN.then([EDGE_PARTS + 1; 2]);
const ROOM: Rows<2> = EDGES.then([SIGHT + 1, 3]);
const SLOPES: Rows<2> = ROOM.then([2 * STEEPEST + 2; 2]);
const OWN_BEST: Rows<2> = SLOPES.then([AIR, Strength::LEVELS]);
const OWN_SECOND: Rows<2> = OWN_BEST.then([AIR, Strength::GRADES]);
const OWN_THIRD: Rows<1> = OWN_SECOND.then([Strength::GRADES]);
const OWN_UPRIGHT: Rows<1> = OWN_THIRD.then([Strength::LEVELS]);
const RIVAL_BEST: Rows<3> = OWN_UPRIGHT.then([RELATIONS - 1, AIR, Strength::GRADES]);
const RIVAL_SECOND: Rows<2> = RIVAL_BEST.then([RELATIONS - 1, Strength::GRADES]);
const RIVAL_UPRIGHT: Rows<2> = RIVAL_SECOND.then([RELATIONS - 1, Strength::GRADES]);
/// By whose winning cell comes first under it, who gets it if the board fills up, and how many
/// cells that leaves over in the column.
const PARITY: Rows<4> = RIVAL_UPRIGHT.then([DANGERS, RELATIONS + 1, RELATIONS, 3]);
/// For a stake under one's own, on the same cell, or above it.
const STACK: Rows<5> = PARITY.then([3, RELATIONS, DANGERS - 1, DANGERS - 1, 3]);
#[cfg(feature = "train")]
pub(crate) const RULES_ROWS: usize = TURN.end();
pub(crate) const SITE_ROWS: usize = STACK.end();

pub(super) const RUN_CLASSES: usize = 8;

pub(super) fn run_class(rules: Rules) -> usize {
    [4, 5, 6, 7, 8, 11, 15].partition_point(|&run| run <= rules.connect())
}

#[inline]
pub(super) fn sight(rules: Rules) -> usize {
    SIGHT.min(rules.connect() + 2)
}

/// The rows that every site has.
pub(crate) fn rules_rows(rules: Rules) -> [usize; 3] {
    [
        RUN.at([run_class(rules)]),
        PLAYERS.at([rules.players() - 2]),
        TURN.at([rules.stones() - 1, rules.is_exact().into()]),
    ]
}

/// What one player has on one cell: the three best lines, best first.
#[derive(Clone, Copy)]
struct Stake {
    owner: PlayerId,
    air: u8,
    lines: [Strength; 3],
}

impl Stake {
    /// From 1 to `DANGERS`, or 0.
    #[inline]
    fn danger(self) -> usize {
        let ([best, second, _], four) = (self.lines, Strength::lacking(2));
        usize::from(best >= Strength::lacking(3))
            + usize::from(best >= four)
            + usize::from(best.grade() > four.grade() || second >= four)
            + usize::from(best == Strength::WIN)
    }
}

/// Is read into again and again, to save allocations.
#[derive(Clone, Default)]
pub(crate) struct Site {
    rules: Rules,
    /// The index of the cell where a move lands.
    index: usize,
    /// How many cells are looked at, and a column's empty cells, which are 0 with free placement.
    sight: usize,
    room: usize,
    /// The rows that are the same for all players.
    setting: Vec<usize>,
    /// Lowest first. Under gravity they leave out the line up the column.
    stakes: Vec<Stake>,
    upright: Option<(PlayerId, Strength)>,
    /// How far each column and each row is from an edge.
    edges: [Vec<usize>; 2],
    /// By a column's empty cells: who fills the lowest if the column is the last to be played,
    /// and how many are left over after whole rounds.
    fillers: Vec<(PlayerId, usize)>,
}

impl Site {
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

    /// Turns to the site where a move lands on this cell, and returns a hash of all that `read` would find.
    #[inline(always)]
    pub(super) fn go_to(&mut self, position: &Position, claims: &Claims, cell: Cell) -> u64 {
        let (rules, game, across) = (self.rules, position.game(), self.edges[0][cell.column()]);
        self.index = rules.index(cell);
        self.setting.clear();
        if rules.placement() == Placement::Free {
            let up = self.edges[1][cell.row()];
            self.setting.push(EDGES.at([across.min(up), across.max(up)]));
            self.sight = (game.square_at(self.index) == Square::Empty).into();
        } else {
            self.room = rules.height() - cell.row();
            self.sight = self.room.min(sight(rules));
            let mut slopes = [2 * STEEPEST + 1; 2];
            let beside =
                rules.columns_near(cell.column(), 1).filter(|&column| column != cell.column());
            for (slope, column) in slopes.iter_mut().zip(beside) {
                *slope =
                    (game.pile(column) + STEEPEST).saturating_sub(cell.row()).min(2 * STEEPEST);
            }
            self.setting.extend([
                EDGES.at([across, cell.row()]),
                ROOM.at([self.room, self.fillers[self.room].1]),
                SLOPES.at([slopes[0].min(slopes[1]), slopes[0].max(slopes[1])]),
            ]);
        }
        let setting =
            self.setting.iter().fold(self.room as u64, |bits, &row| bits << 16 | row as u64);
        let cells = (0..self.sight).map(|air| claims.bits(self.index + air * rules.width()));
        cells.fold(mixed(setting), |hash, bits| {
            mixed(mixed(hash ^ bits as u64) ^ (bits >> 64) as u64)
        })
    }

    #[inline]
    pub(super) fn read(&mut self, claims: &Claims) {
        self.upright = None;
        self.stakes.clear();
        for air in 0..self.sight {
            self.add_stakes(claims, self.index + air * self.rules.width(), air as u8);
        }
    }

    #[inline(always)]
    fn add_stakes(&mut self, claims: &Claims, index: usize, air: u8) {
        let first = self.stakes.len();
        claims.for_each(
            index,
            #[inline(always)]
            |direction, owner, strength| {
                if self.room > 0 && DIRECTIONS[direction].across == 0 {
                    self.upright = self.upright.or((air == 0).then_some((owner, strength)));
                } else if let Some(stake) =
                    self.stakes[first..].iter_mut().find(|stake| stake.owner == owner)
                {
                    let [best, second, third] = stake.lines;
                    stake.lines = [
                        best.max(strength),
                        second.max(best.min(strength)),
                        third.max(second.min(strength)),
                    ];
                } else {
                    self.stakes.push(Stake {
                        owner,
                        air,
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
            .chain(self.stakes.iter().map(|stake| stake.owner))
    }

    /// A rough measure of how much is at stake.
    #[inline]
    pub(super) fn heat(&self) -> u32 {
        let heat =
            |stake: &Stake| stake.lines.iter().map(|line| (1 << line.grade()) - 1).sum::<u32>();
        self.stakes.iter().map(heat).sum()
    }

    pub fn setting_rows(&self) -> &[usize] {
        &self.setting
    }

    #[inline(always)]
    fn relation(&self, player: PlayerId, other: PlayerId) -> usize {
        let wait = self.rules.turn_order().wait(player, other);
        wait.min(2) + usize::from((wait > 1) & (wait + 1 == self.rules.players()))
    }

    /// Visits the other rows as some players see the site, each with the player's place among them.
    #[inline(always)]
    pub fn for_each_row(&self, viewers: &[PlayerId], mut visit: impl FnMut(usize, usize)) {
        if let Some((owner, line)) = self.upright {
            let rivals = |rival| RIVAL_UPRIGHT.at([rival, line.grade()]);
            self.show(viewers, owner, OWN_UPRIGHT.at([line.level()]), rivals, &mut visit);
        }
        for &Stake { owner, air, lines: [best, second, third] } in &self.stakes {
            let air = AIRS[usize::from(air)];
            let rivals = |rival| RIVAL_BEST.at([rival, air, best.grade()]);
            self.show(viewers, owner, OWN_BEST.at([air, best.level()]), rivals, &mut visit);
            if air == 0 {
                let rivals = |rival| RIVAL_SECOND.at([rival, second.grade()]);
                self.show(viewers, owner, OWN_THIRD.at([third.grade()]), rivals, &mut visit);
            }
        }
        for &stake in &self.stakes {
            let Some(place) = viewers.iter().position(|&viewer| viewer == stake.owner) else {
                continue;
            };
            visit(place, OWN_SECOND.at([AIRS[usize::from(stake.air)], stake.lines[1].grade()]));
            if self.room > 0 && stake.danger() > 0 {
                self.for_each_column_row(stake, place, &mut visit);
            }
        }
    }

    /// Shows each viewer one row of a player's: the owner's own, or that for their relation.
    #[inline(always)]
    fn show(
        &self,
        viewers: &[PlayerId],
        owner: PlayerId,
        own: usize,
        rivals: impl Fn(usize) -> usize,
        visit: &mut impl FnMut(usize, usize),
    ) {
        let rows: [_; RELATIONS] = [own, rivals(0), rivals(1), rivals(2)];
        for (place, &viewer) in viewers.iter().enumerate() {
            visit(place, rows[self.relation(viewer, owner)]);
        }
    }

    /// What decides whether a threat under gravity ever comes to be played.
    #[inline(always)]
    fn for_each_column_row(&self, own: Stake, place: usize, visit: &mut impl FnMut(usize, usize)) {
        let (danger, air, mut shade) = (own.danger(), usize::from(own.air), 0);
        let near = self.stakes.iter().take_while(|other| other.air <= own.air + 1);
        for other in near.filter(|other| other.lines[0] >= Strength::lacking(2)) {
            let relation = self.relation(own.owner, other.owner);
            if shade == 0 && other.air < own.air && other.lines[0] == Strength::WIN {
                shade = relation + 1;
            }
            let is_counted = relation > 0 || other.air < own.air;
            if let Some(height) = (usize::from(other.air) + 1).checked_sub(air)
                && (danger > 1 && is_counted)
            {
                let lower = air.min(other.air.into());
                visit(place, STACK.at([height, relation, danger - 2, other.danger() - 2, lower]));
            }
        }
        let (filler, left_over) = self.fillers[self.room - air];
        visit(place, PARITY.at([danger - 1, shade, self.relation(own.owner, filler), left_over]));
    }
}

#[inline(always)]
pub(super) fn mixed(bits: u64) -> u64 {
    let product = u128::from(bits) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
