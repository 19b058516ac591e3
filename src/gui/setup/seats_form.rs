//! The card on which each seat gets its colour, its name and its player.

use iced::widget::{button, column, container, row, text, text_input};
use iced::{Center, Element, Fill};

use super::draft::{SeatDraft, palette};
use super::{Field, Message, Setup};
use crate::gui::art::Look;
use crate::gui::context::Context;
use crate::gui::parts::one_line;
use crate::gui::style::{self, Emphasis};
use crate::gui::tool::{arrows, stepper};
use crate::gui::wording;

impl Setup {
    pub(super) fn seats(&self, context: Context) -> Element<'_, Message> {
        let seats = self.draft.seats().iter().enumerate();
        column(seats.map(|(index, seat)| self.seat(index, seat, context.target()))).into()
    }

    /// The swatches unfold while the colour has the focus.
    fn seat<'a>(&'a self, index: usize, seat: &'a SeatDraft, side: f32) -> Element<'a, Message> {
        let swatch = move |look: Look, is_chosen, message| {
            let style = Emphasis::Flat.chosen_if(is_chosen).style();
            button(container(look.icon(30)).center(Fill))
                .padding(0)
                .height(side)
                .style(style)
                .on_press(message)
        };
        let (color, control) = (Field::Color(index), Field::Control(index));
        let is_open = self.focus == color;
        let piece = swatch(
            self.draft.looks()[index],
            is_open,
            Message::Focus(if is_open { control } else { color }),
        );
        let name = text_input("Name", &seat.name)
            .id(Field::Name(index).id())
            .padding([(side - 18.0) / 2.0, 8.0])
            .style(style::field)
            .on_input(move |name| Message::Named(index, name))
            .on_submit(Message::Start);
        let player = one_line(text(wording::control_name(seat.control)));
        let player = container(stepper(arrows(|by| Message::Step(control, by)), player, side))
            .width(super::rules_form::value_width(side));
        let line = row![piece.width(side), name, self.highlighted(control, player)]
            .spacing(2)
            .align_y(Center);
        let swatches = palette().map(|named| named.color()).map(|it| {
            swatch(Look::new(it, index), it == seat.color, Message::Colored(index, it))
                .width(Fill)
                .into()
        });
        column![line, is_open.then(|| self.highlighted(color, row(swatches)))].into()
    }
}
