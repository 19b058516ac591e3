//! Signs on the rim, which point to the latest moves and the open threats that are out of view.

use iced::{Padding, Point, Rectangle, Size, Vector, border};

use super::camera::nearest_in;
use super::painter::Painter;
use super::seams::Edge;
use super::{Grid, Scene};
use crate::gui::style::ink_on;
use crate::{Cell, PlayerId};

const MOST_SIGNS: usize = 24;
/// A threat gets its sign in any case.
const MOST_ON_AN_EDGE: usize = 3;
/// A piece and an arrow, end to end.
const LENGTH: f32 = 30.0;
const BREADTH: f32 = 22.0;

pub(super) struct Sign {
    pub cell: Cell,
    bounds: Rectangle,
    edge: Edge,
    player: PlayerId,
    is_threat: bool,
}

impl Sign {
    /// Whether it is in the way of a label with this centre.
    pub fn covers(&self, point: Point) -> bool {
        self.bounds.expand(8.0).contains(point)
    }

    /// A press may miss it by a little, unless that lands on a cell.
    pub fn is_meant(&self, press: Point, grid: Grid) -> bool {
        self.bounds.contains(press) || (self.covers(press) && !grid.window.contains(press))
    }

    pub fn distance(&self, point: Point) -> f32 {
        self.bounds.center().distance(point)
    }

    pub fn draw(&self, painter: &mut Painter) {
        let fill = if self.is_threat { painter.finish.bad } else { painter.finish.seam() };
        painter.fill(self.bounds, fill, border::rounded(7));
        let (middle, outwards) = (self.bounds.center(), self.edge.outwards());
        let piece = Rectangle::new(middle - outwards * 5.0, Size::ZERO).expand(10.0);
        painter.piece(self.player, piece, 1.0, 1.0);
        painter.label(self.edge.arrow(), middle + outwards * 9.0, 11.0, ink_on(fill));
    }
}

impl Scene<'_> {
    /// A player who has a threat needs no other sign.
    pub(super) fn signs(&self, grid: Grid) -> Vec<Sign> {
        let threats = self.marks.threats.iter().filter(|threat| threat.is_playable());
        let threats = threats.map(|threat| (threat.cell(), threat.player(), true));
        let is_going_on = self.subject.game().is_some_and(|game| game.outcome().is_none());
        let latest = self.latest().filter(|_| is_going_on && !self.marks.has_close_ups);
        let latest = latest.map(|(cell, by)| (cell, by, false));
        let (frame, mut signs) = (grid.window.expand(self.rim()), Vec::<Sign>::new());
        let unseen = threats.chain(latest).filter(|sign| !grid.shows(sign.0));
        for (cell, player, is_threat) in unseen.take(MOST_SIGNS) {
            if !is_threat && signs.iter().any(|sign| sign.is_threat && sign.player == player) {
                continue;
            }
            let (target, middle) = (grid.square(cell).center(), grid.window.center());
            let edge = match grid.in_view().0.contains(&cell.column()) {
                true if target.y < middle.y => Edge::Top,
                true => Edge::Bottom,
                false if target.x < middle.x => Edge::Left,
                false => Edge::Right,
            };
            if !is_threat
                && signs.iter().filter(|sign| sign.edge == edge).count() >= MOST_ON_AN_EDGE
            {
                continue;
            }
            let (size, inwards) = match edge {
                Edge::Left | Edge::Right => {
                    (Size::new(LENGTH, BREADTH), Vector::new(0.0, (middle.y - target.y).signum()))
                }
                _ => (Size::new(BREADTH, LENGTH), Vector::new((middle.x - target.x).signum(), 0.0)),
            };
            let half = Padding::from([size.height / 2.0, size.width / 2.0]);
            let on_edge = nearest_in(grid.window, target) + edge.outwards() * LENGTH;
            let mut bounds =
                Rectangle::new(nearest_in(frame.shrink(half), on_edge), Size::ZERO).expand(half);
            while signs.iter().any(|other| other.bounds.intersects(&bounds)) {
                bounds = bounds + inwards * (BREADTH + 2.0);
            }
            signs.push(Sign { cell, bounds, edge, player, is_threat });
        }
        signs
    }
}
