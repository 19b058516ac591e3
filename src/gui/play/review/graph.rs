//! The graph of a game's course: each player's chances move by move, over a band that has the
//! colour of whoever wins with perfect play.

use std::sync::Arc;

use iced::advanced::Shell;
use iced::advanced::image::{Handle, Image};
use iced::{Color, Point, Rectangle, Size};
use tiny_skia::{FillRule, LineJoin, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use crate::gui::art::{Look, density, draw_sharp, handle_of, plain};
use crate::gui::drawing::{Canvas, Drawing, Input};
use crate::gui::play::Message;
use crate::gui::style::{Colors, mix};
use crate::{Outcome, PlayerId, Review, SavedGame};

pub(super) const BAND: f32 = 12.0;
const MARGIN: f32 = 5.0;
/// Moves closer together than this are drawn as their mean.
const STEP: f32 = 2.0;

pub(super) struct Graph<'a> {
    pub review: &'a Arc<Review>,
    pub subject: &'a SavedGame,
    pub looks: &'a [Look],
    pub shown: usize,
}

impl Graph<'_> {
    /// A player's chances after this many moves, where the review knows them.
    fn share(&self, player: PlayerId, ply: usize) -> Option<f32> {
        let result = self.subject.shares().filter(|_| ply == self.subject.game().ply());
        Some(result.as_deref().or(self.review.chances_at(ply))?[player.index()])
    }

    fn point(&self, area: Rectangle, ply: f32, share: f32) -> Point {
        let along = ply / self.subject.game().ply().max(1) as f32;
        Point::new(area.x + area.width * along, area.y + area.height * (1.0 - share))
    }

    fn course(&self, player: PlayerId, area: Rectangle) -> Vec<Point> {
        let plies = self.subject.game().ply();
        let stride = ((plies as f32 * STEP / area.width).ceil() as usize).max(1);
        let groups = (0..plies).step_by(stride).map(|first| first..(first + stride).min(plies));
        let mean = |group: std::ops::Range<usize>| {
            let first = group.start as f32;
            let shares: Vec<_> = group.filter_map(|ply| self.share(player, ply)).collect();
            let mean = shares.iter().sum::<f32>() / shares.len() as f32;
            (!shares.is_empty()).then(|| self.point(area, first, mean))
        };
        groups.chain(std::iter::once(plies..plies + 1)).filter_map(mean).collect()
    }

    fn paint(&self, size: Size, density: f32, colors: Colors) -> Option<Handle> {
        let mut picture =
            Pixmap::new((size.width * density) as u32, (size.height * density) as u32)?;
        let (whole, looks) = (Rectangle::with_size(size).shrink(MARGIN), self.looks);
        let area = Rectangle { height: whole.height - BAND - 2.0, ..whole };
        let mut draw = |path: Option<Path>, color: Color, pen: Option<f32>| {
            let (paint, scale) = (plain(color), Transform::from_scale(density, density));
            let pen =
                pen.map(|width| Stroke { width, line_join: LineJoin::Round, ..Stroke::default() });
            match (path, pen) {
                (Some(path), Some(pen)) => picture.stroke_path(&path, &paint, &pen, scale, None),
                (Some(path), None) => {
                    picture.fill_path(&path, &paint, FillRule::Winding, scale, None)
                }
                (None, _) => {}
            }
        };
        let (plies, shown) = (self.subject.game().ply() as f32, self.shown as f32);
        let line = |ends: &[(f32, f32)]| {
            through(ends.iter().map(|&(ply, share)| self.point(area, ply, share)))
        };
        draw(line(&[(0.0, 0.0), (plies, 0.0), (plies, 1.0), (0.0, 1.0)]), colors.window, None);
        if let [first, second] = looks {
            let course = self.course(PlayerId::FIRST, area);
            let middle = area.center_y();
            let sides = [(first, f32::min as fn(f32, f32) -> f32), (second, f32::max)];
            for (look, side) in sides {
                let ends = [course.last(), course.first()].into_iter().flatten();
                let outline =
                    crossing(&course, middle).map(|at| Point::new(at.x, side(at.y, middle)));
                let outline = outline.chain(ends.map(|end| Point::new(end.x, middle)));
                draw(through(outline), mix(colors.card, look.color(), 0.42), None);
            }
            draw(through(course), colors.ink, Some(1.5));
        } else {
            for (player, look) in self.subject.game().rules().player_ids().zip(looks) {
                draw(through(self.course(player, area)), look.color(), Some(1.5));
            }
        }
        let proven = Vec::from_iter((0..plies as usize).map(|ply| self.review.proven_at(ply)));
        let mut ply = 0.0;
        for stretch in proven.chunk_by(PartialEq::eq) {
            let [left, right] =
                [ply, ply + stretch.len() as f32].map(|it| self.point(area, it, 0.0).x);
            let color = match stretch[0] {
                Some(Outcome::Won(winner)) => mix(colors.card, looks[winner.index()].color(), 0.3),
                Some(Outcome::Draw) => colors.ink.scale_alpha(0.12),
                None => colors.window,
            };
            let rect = Rect::from_xywh(left, whole.y + whole.height - BAND, right - left, BAND);
            draw(rect.map(PathBuilder::from_rect), color, None);
            ply += stretch.len() as f32;
        }
        let even = 1.0 / looks.len() as f32;
        draw(line(&[(0.0, even), (plies, even)]), colors.ink.scale_alpha(0.25), Some(1.0));
        draw(line(&[(shown, 0.0), (shown, 1.0)]), colors.ink, Some(1.0));
        for mistake in self.review.mistakes() {
            let (ply, mover) = (mistake.ply() - 1, mistake.player());
            let share = self.share(if looks.len() == 2 { PlayerId::FIRST } else { mover }, ply);
            let at = self.point(area, ply as f32, share.unwrap_or(0.0));
            let radius = if mistake.cells().is_empty() { 1.8 } else { 3.2 };
            draw(PathBuilder::from_circle(at.x, at.y, radius + 1.2), colors.ink, None);
            draw(PathBuilder::from_circle(at.x, at.y, radius), looks[mover.index()].color(), None);
        }
        Some(handle_of(&picture))
    }
}

/// The same line, with a point of its own wherever it passes a height.
fn crossing(course: &[Point], y: f32) -> impl Iterator<Item = Point> {
    let steps = course.windows(2).flat_map(move |pair| {
        let along = (y - pair[0].y) / (pair[1].y - pair[0].y);
        let passage = (0.0..1.0).contains(&along).then(|| pair[0] + (pair[1] - pair[0]) * along);
        passage.into_iter().chain([pair[1]])
    });
    course.first().copied().into_iter().chain(steps)
}

fn through(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    let (mut path, mut points) = (PathBuilder::new(), points.into_iter());
    points.next().inspect(|first| path.move_to(first.x, first.y));
    points.for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

impl Drawing<Message> for Graph<'_> {
    /// A picture, and what it was made from. Shapes drawn by the graphics card would outlive the widget.
    type State = Option<((Arc<Review>, usize, Size, Colors), Handle)>;

    fn draw(&self, painted: &mut Self::State, Canvas { renderer, bounds, colors, .. }: Canvas) {
        let (density, pixels) = (density(), bounds.size() * density());
        let pixels = Size::new(pixels.width.floor(), pixels.height.floor());
        let from = (Arc::clone(self.review), self.shown, pixels, colors);
        if painted.as_ref().is_none_or(|painted| painted.0 != from) {
            *painted =
                Some(from).zip(self.paint(pixels.expand([0.5; 2]) / density, density, colors));
        }
        if let Some((_, picture)) = &*painted {
            let bounds = Rectangle::new(bounds.position(), pixels / density);
            draw_sharp(renderer, Image::new(picture), bounds, density);
        }
    }

    fn update(&mut self, _: &mut Self::State, input: Input, shell: &mut Shell<Message>) {
        if let Some(at) = input.cursor.position_in(input.bounds).filter(|_| input.is_tap()) {
            let along = (at.x - MARGIN) / (input.bounds.width - 2.0 * MARGIN);
            let ply = along * self.subject.game().ply() as f32;
            shell.publish(Message::Show(ply.round() as usize));
        }
    }
}
