//! The graph of a game's course: each player's expected share, move by move.

use std::cell::Cell;

use iced::widget::canvas::{self, Cache, Event, Frame, Geometry, Path, Stroke};
use iced::{Color, Point, Rectangle, Renderer, Size, Theme, mouse};

use crate::coach::Review;
use crate::gui::look::Look;
use crate::gui::play::{Message, Session};
use crate::gui::style::{Colors, colors, mix};
use crate::rules::{Outcome, PlayerId};

const MARGIN: f32 = 5.0;
/// Moves closer together than this are drawn as their mean.
const STEP: f32 = 2.0;

pub(super) struct Graph<'a> {
    pub review: &'a Review,
    pub session: &'a Session,
    pub shown: usize,
}

#[derive(Default)]
pub(super) struct Drawing {
    cache: Cache,
    /// The move on show and the colours that it was made from.
    from: Cell<Option<(usize, Colors)>>,
}

impl Graph<'_> {
    /// A player's share after this many moves, where the review knows it.
    fn share(&self, player: PlayerId, ply: usize) -> Option<f32> {
        let (game, players) = (self.session.game(), self.session.looks().len());
        if ply == game.ply() {
            return game.outcome().map(|outcome| match outcome {
                Outcome::Won(winner) => f32::from(winner == player),
                Outcome::Draw => 1.0 / players as f32,
            });
        }
        let share = self.review.share_at(ply)?;
        match game.mover_at(ply) == player {
            true => Some(share),
            false => (players == 2).then_some(1.0 - share),
        }
    }

    fn point(&self, area: Rectangle, ply: f32, share: f32) -> Point {
        let along = ply / self.session.game().ply().max(1) as f32;
        Point::new(area.x + area.width * along, area.y + area.height * (1.0 - share))
    }

    fn course(&self, player: PlayerId, area: Rectangle) -> Vec<Point> {
        let plies = self.session.game().ply();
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

    fn paint(&self, frame: &mut Frame, colors: Colors) {
        let (area, looks) =
            (Rectangle::with_size(frame.size()).shrink(MARGIN), self.session.looks());
        let pen = |color: Color, width| Stroke::default().with_color(color).with_width(width);
        let through = |points: &[Point]| {
            Path::new(|path| {
                points.first().inspect(|&&first| path.move_to(first));
                points.iter().skip(1).for_each(|&point| path.line_to(point));
            })
        };
        frame.fill_rectangle(area.position(), area.size(), colors.window);
        if let [first, second] = looks {
            let course = self.course(PlayerId::FIRST, area);
            let side = |frame: &mut Frame, look: &Look, y: f32| {
                let corners = [course.last(), course.first()].into_iter().flatten();
                let outline: Vec<_> =
                    course.iter().copied().chain(corners.map(|end| Point::new(end.x, y))).collect();
                frame.fill(&through(&outline), mix(colors.card, look.color, 0.5));
            };
            side(frame, first, area.y + area.height);
            side(frame, second, area.y);
            frame.stroke(&through(&course), pen(colors.ink, 1.5));
        } else {
            for (player, look) in self.session.game().rules().player_ids().zip(looks) {
                frame.stroke(&through(&self.course(player, area)), pen(look.color, 1.5));
            }
        }
        let even = self.point(area, 0.0, 1.0 / looks.len() as f32);
        frame.fill_rectangle(even, Size::new(area.width, 1.0), colors.ink.scale_alpha(0.25));
        let top = self.point(area, self.shown as f32, 1.0);
        frame.stroke(
            &Path::line(top, Point::new(top.x, area.y + area.height)),
            pen(colors.ink, 1.0),
        );
        for mistake in self.review.mistakes() {
            let (ply, mover) = (mistake.ply() - 1, mistake.player());
            let share = self.share(if looks.len() == 2 { PlayerId::FIRST } else { mover }, ply);
            let dot = Path::circle(self.point(area, ply as f32, share.unwrap_or(0.0)), 3.5);
            frame.fill(&dot, looks[mover.index()].color);
            frame.stroke(&dot, pen(colors.ink, 1.2));
        }
    }
}

impl canvas::Program<Message> for Graph<'_> {
    type State = Drawing;

    fn update(
        &self,
        _: &mut Drawing,
        event: &Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<canvas::Action<Message>> {
        let Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) = event else {
            return None;
        };
        let along = (cursor.position_in(bounds)?.x - MARGIN) / (bounds.width - 2.0 * MARGIN);
        let ply = (along * self.session.game().ply() as f32).round() as usize;
        Some(canvas::Action::publish(Message::Show(ply)))
    }

    fn draw(
        &self,
        drawing: &Drawing,
        renderer: &Renderer,
        theme: &Theme,
        bounds: Rectangle,
        _: mouse::Cursor,
    ) -> Vec<Geometry> {
        let from = Some((self.shown, colors(theme)));
        if drawing.from.replace(from) != from {
            drawing.cache.clear();
        }
        vec![drawing.cache.draw(renderer, bounds.size(), |frame| self.paint(frame, colors(theme)))]
    }
}
