//! One cell of a board: a hole in a rack, or a point of a grid.

use std::cell::OnceCell;

use iced::Color;
use iced::widget::image::Handle;

use super::Look;
use super::sprite::{Fill, Sprite};
use crate::gui::style::{Finish, darker, mix};
use crate::{Cell, Placement, Rules, Square};

/// With fewer pixels than this to a cell, the board is seen from far away.
pub(in crate::gui) const SMALLEST_NEAR: u32 = 17;
const STONE: Color = iced::color!(0x8a92a3);
const HOLE_RADIUS: f32 = 0.4;
/// Up to this side, stones lie in squares, as in tic-tac-toe, and not on crossings.
const LARGEST_SQUARED: usize = 7;

/// What sets an empty cell's picture apart from the others'.
#[derive(Clone, Copy)]
struct Place {
    /// Left, top, right and bottom.
    is_edge: [bool; 4],
    is_star: bool,
}

/// Paints the cells of one board at one size, each kind once.
pub(in crate::gui) struct CellArt {
    rules: Rules,
    looks: Vec<Look>,
    pub finish: Finish,
    pub side: u32,
    pub is_far: bool,
    rack: OnceCell<Sprite>,
    cells: Vec<OnceCell<Sprite>>,
    handles: Vec<OnceCell<Handle>>,
}

impl Place {
    const KINDS: usize = 17;

    fn of(cell: Cell, rules: Rules) -> Self {
        if rules.placement() == Placement::Gravity {
            return Self { is_edge: [false; 4], is_star: false };
        }
        let (surface, width, height) = (rules.surface(), rules.width(), rules.height());
        let (sides, ends) = (!surface.joins_sides(), !surface.joins_top_and_bottom());
        let is_starred = |at: usize, all: usize| {
            let inset = if all < 13 { 2 } else { 3 };
            (9..=25).contains(&all) && (at == inset || at + inset + 1 == all || 2 * at + 1 == all)
        };
        Self {
            is_edge: [
                sides && cell.column() == 0,
                ends && cell.row() + 1 == height,
                sides && cell.column() + 1 == width,
                ends && cell.row() == 0,
            ],
            is_star: is_starred(cell.column(), width) && is_starred(cell.row(), height),
        }
    }

    /// A number for each thing in each kind of place.
    fn slot(self, square: Square) -> usize {
        let thing = match square {
            Square::Empty => 0,
            Square::Blocked => 1,
            Square::Piece(player) => 2 + player.index(),
        };
        let edges = self.is_edge.iter().fold(0, |bits, &is_edge| 2 * bits + usize::from(is_edge));
        thing * Self::KINDS + if self.is_star { Self::KINDS - 1 } else { edges }
    }
}

impl CellArt {
    pub fn new(rules: Rules, looks: &[Look], finish: Finish, side: u32) -> Self {
        let slots = (looks.len() + 2) * Place::KINDS;
        Self {
            rules,
            looks: looks.to_vec(),
            finish,
            side,
            is_far: side < SMALLEST_NEAR,
            rack: OnceCell::new(),
            cells: vec![OnceCell::new(); slots],
            handles: vec![OnceCell::new(); slots],
        }
    }

    /// For a picture, where even small cells are to look like the real ones.
    pub fn near(rules: Rules, looks: &[Look], finish: Finish, side: u32) -> Self {
        Self { is_far: false, ..Self::new(rules, looks, finish, side) }
    }

    pub fn is_for(&self, rules: Rules, looks: &[Look], finish: Finish, side: u32) -> bool {
        (self.rules, &*self.looks, self.finish, self.side) == (rules, looks, finish, side)
    }

    fn is_rack(&self) -> bool {
        self.rules.placement() == Placement::Gravity
    }

    /// The board from so far away that its holes or lines blend in.
    pub fn ground(&self) -> Color {
        if self.is_rack() {
            mix(self.finish.face, self.finish.hole, 0.88)
        } else {
            self.finish.face
        }
    }

    /// A piece or a block on no background.
    pub fn loose(&self, square: Square) -> Sprite {
        match square {
            Square::Empty => Sprite::new(self.side, Color::TRANSPARENT),
            Square::Blocked => block(self.side),
            Square::Piece(player) => {
                let look = self.looks[player.index()];
                let piece = match self.is_rack() {
                    _ if self.is_far => look.mark(self.side),
                    true => look.checker(self.side),
                    false => look.stone(self.side),
                };
                if look.is_faded { piece.faded() } else { piece }
            }
        }
    }

    pub fn cell(&self, square: Square, cell: Cell) -> &Sprite {
        let place = Place::of(cell, self.rules);
        self.cells[place.slot(square)].get_or_init(|| self.paint(square, place))
    }

    pub fn handle(&self, square: Square, cell: Cell) -> &Handle {
        let slot = Place::of(cell, self.rules).slot(square);
        self.handles[slot].get_or_init(|| self.cell(square, cell).handle())
    }

    /// To lay round a piece.
    pub fn ring(&self, color: Color) -> Handle {
        let mut ring = Sprite::new(self.side, Color::TRANSPARENT);
        ring.disc(0.5, 0.0, Fill::Plain(color));
        ring.disc(HOLE_RADIUS - 0.02, 0.0, Fill::CutOut);
        ring.handle()
    }

    /// The colour of a cell that has only a pixel or so.
    pub fn dot(&self, square: Square) -> Option<[u8; 4]> {
        match square {
            Square::Empty => None,
            Square::Blocked => Some(STONE.into_rgba8()),
            Square::Piece(player) => Some(self.looks[player.index()].rgba()),
        }
    }

    fn paint(&self, square: Square, place: Place) -> Sprite {
        let Self { side, finish, .. } = *self;
        let piece = self.loose(square);
        match square {
            _ if !self.is_rack() => self.grid(place).cover_with(&piece),
            Square::Empty if self.is_far => {
                let mut cell = Sprite::new(side, self.ground());
                cell.disc(HOLE_RADIUS - 0.02, 0.0, Fill::Plain(finish.hole));
                cell
            }
            _ if self.is_far => Sprite::new(side, self.ground()).cover_with(&piece),
            Square::Blocked => Sprite::new(side, finish.face).cover_with(&piece),
            _ => Sprite::new(side, finish.hole).cover_with(&piece).cover_with(self.rack()),
        }
    }

    /// The rack's front, with a bevelled hole, and the shadow that it casts on what is behind.
    pub fn rack(&self) -> &Sprite {
        self.rack.get_or_init(|| {
            let (face, sheen) = (self.finish.face, self.finish.sheen());
            let mut shadow = Sprite::new(self.side, darker(face, 0.6).scale_alpha(0.28));
            shadow.disc(HOLE_RADIUS + 0.006, 0.045, Fill::CutOut);
            let mut front = Sprite::new(self.side, face);
            front.disc(HOLE_RADIUS + 0.04, 0.0, Fill::Shaded(darker(face, 0.45), sheen));
            front.disc(HOLE_RADIUS, 0.0, Fill::CutOut);
            shadow.cover_with(&front)
        })
    }

    fn grid(&self, Place { is_edge, is_star }: Place) -> Sprite {
        let (side, finish) = (self.side as f32, self.finish);
        let mut cell = Sprite::new(self.side, finish.face);
        let ink = mix(finish.face, finish.ink, if side < 12.0 { 0.3 } else { 0.62 });
        // Lines lie on whole pixels, to be sharp.
        let width = (side / 40.0).round().max(1.0);
        let from = ((side - width) / 2.0).floor() / side - 0.5;
        let (to, thickness) = (from + width / side, width / side);
        if self.rules.width().max(self.rules.height()) <= LARGEST_SQUARED {
            let [near, far] = [thickness - 0.5, 0.5 - thickness];
            let borders = [
                [-0.5, -0.5, near, 0.5],
                [-0.5, -0.5, 0.5, near],
                [far, -0.5, 0.5, 0.5],
                [-0.5, far, 0.5, 0.5],
            ];
            let inner = borders.into_iter().zip(is_edge).filter(|&(_, is_edge)| !is_edge);
            inner.for_each(|(border, _)| cell.rectangle(border, ink));
        } else if self.side >= 4 {
            let [left, top] = [0, 1].map(|edge| if is_edge[edge] { from } else { -0.5 });
            let [right, bottom] = [2, 3].map(|edge| if is_edge[edge] { to } else { 0.5 });
            cell.rectangle([left, from, right, to], ink);
            cell.rectangle([from, top, to, bottom], ink);
            if is_star {
                let centre = (from + to) / 2.0 / 0.1;
                let star = tiny_skia::PathBuilder::from_circle(centre, centre, 1.0);
                cell.shape(&star, 0.1, Fill::Plain(ink));
            }
        }
        cell
    }
}

/// A piece of grey wall, which stands out on any board.
pub(super) fn block(side: u32) -> Sprite {
    if side < 4 {
        return Sprite::new(side, STONE);
    }
    let mut sprite = Sprite::new(side, Color::TRANSPARENT);
    let mut lay = |brick: [f32; 4], color| sprite.rectangle(brick.map(|at| at * 0.45), color);
    lay([-1.0, -1.0, 1.0, 1.0], darker(STONE, if side < SMALLEST_NEAR { 0.2 } else { 0.45 }));
    let courses: [(f32, &[f32]); 3] = [
        (-0.96, &[-0.96, 0.0, 0.96]),
        (-0.32, &[-0.96, -0.48, 0.48, 0.96]),
        (0.32, &[-0.96, 0.0, 0.96]),
    ];
    for (top, joints) in courses {
        for brick in joints.windows(2) {
            lay([brick[0] + 0.04, top + 0.04, brick[1] - 0.04, top + 0.6], STONE);
        }
    }
    sprite
}
