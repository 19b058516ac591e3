//! Badges on the rim, for the latest moves and the open threats that are out of view.

use iced::{Color, Padding, Point, Rectangle, Size, Vector, border};

use super::camera::nearest_in;
use super::painter::Painter;
use super::{Grid, Scene};
use crate::gui::style::Finish;
use crate::rules::PlayerId;

const MOST_SIGNS: usize = 24;
const SIDE: f32 = 20.0;

pub(super) struct Sign {
    at: Point,
    player: PlayerId,
    color: Color,
}

impl Sign {
    /// Whether it is in the way of a label with this centre.
    pub fn covers(&self, label: Point) -> bool {
        self.around(SIDE / 2.0 + 8.0).contains(label)
    }

    fn around(&self, reach: f32) -> Rectangle {
        Rectangle::new(self.at, Size::ZERO).expand(reach)
    }
}

impl Scene<'_> {
    pub(super) fn signs(&self, grid: Grid, finish: Finish) -> Vec<Sign> {
        let threats = self.marks.threats.iter().filter(|threat| threat.is_playable());
        let threats = threats.map(|threat| (threat.cell(), threat.player(), finish.bad));
        let is_going_on = self.subject.game().is_some_and(|game| game.outcome().is_none());
        let latest = self.latest().filter(|_| is_going_on);
        let all = threats.chain(latest.map(|(cell, player)| (cell, player, finish.ink)));
        let Padding { top, right, bottom, left } = self.rim();
        let [top, right, bottom, left] = [top, right, bottom, left].map(|rim| rim.max(SIDE) / 2.0);
        let (track, middle) =
            (grid.window.expand(Padding { top, right, bottom, left }), grid.window.center());
        let mut signs: Vec<Sign> = Vec::new();
        for (cell, player, color) in all.filter(|sign| !grid.shows(sign.0)).take(MOST_SIGNS) {
            let mut at = nearest_in(track, grid.square(cell).center());
            let inwards = match grid.in_view().0.contains(&cell.column()) {
                true => Vector::new((middle.x - at.x).signum(), 0.0),
                false => Vector::new(0.0, (middle.y - at.y).signum()),
            };
            while signs.iter().any(|other| other.at.distance(at) < SIDE) {
                at += inwards * (SIDE + 1.0);
            }
            signs.push(Sign { at, player, color });
        }
        signs
    }
}

/// They are square, so as not to be taken for pieces.
pub(super) fn draw(painter: &mut Painter, signs: &[Sign]) {
    for sign in signs {
        painter.fill(sign.around(SIDE / 2.0), sign.color, border::rounded(4));
        painter.piece(sign.player, sign.around(SIDE / 2.0 - 1.0), 1.0, 1.0);
    }
}
