//! The two widgets that wake the window by themselves. Without them it sleeps until the next input.

use iced::advanced::{Renderer as _, Shell, renderer::Quad};
use iced::time::{Duration, Instant};
use iced::{Rectangle, Size, border};

use super::drawing::{Canvas, Drawing, Input};

/// Has no size, and sends a message at a set time.
pub(super) struct Alarm<Message>(pub Option<(Instant, Message)>);

impl<Message> Drawing<Message> for Alarm<Message> {
    type State = ();

    fn size(&self) -> Option<Size> {
        Some(Size::ZERO)
    }

    fn draw(&self, (): &mut (), _: Canvas) {}

    fn update(&mut self, (): &mut (), input: Input, shell: &mut Shell<Message>) {
        let Some(now) = input.frame() else { return };
        if let Some((_, message)) = self.0.take_if(|(due, _)| *due <= now) {
            shell.publish(message);
        } else if let Some((due, _)) = self.0 {
            shell.request_redraw_at(due);
        }
    }
}

const DOT: f32 = 6.0;
const BEAT: Duration = Duration::from_millis(250);

/// Three dots that take turns to light up while a computer thinks.
pub(super) struct Spinner {
    pub is_animated: bool,
}

impl<Message> Drawing<Message> for Spinner {
    /// The dot that is lit, and until when.
    type State = (usize, Option<Instant>);

    fn size(&self) -> Option<Size> {
        Some(Size::new(5.0 * DOT, DOT))
    }

    fn draw(&self, &mut (lit, _): &mut Self::State, canvas: Canvas) {
        for dot in 0..3 {
            let x = canvas.bounds.x + 2.0 * DOT * dot as f32;
            let bounds = Rectangle { x, width: DOT, ..canvas.bounds };
            let alpha = if !self.is_animated || dot == lit { 1.0 } else { 0.3 };
            let quad = Quad { bounds, border: border::rounded(DOT), ..Quad::default() };
            canvas.renderer.fill_quad(quad, canvas.colors.accent.scale_alpha(alpha));
        }
    }

    fn update(&mut self, (lit, until): &mut Self::State, input: Input, shell: &mut Shell<Message>) {
        let Some(now) = input.frame().filter(|_| self.is_animated) else { return };
        if until.take_if(|until| *until <= now).is_some() {
            *lit = (*lit + 1) % 3;
        }
        shell.request_redraw_at(*until.get_or_insert(now + BEAT));
    }
}
