//! The new-game screen's layout.

use iced::widget::{button, column, container, mouse_area, row, space, text, text_input};
use iced::{Center, Element, Fill, Shrink};

use super::draft::SeatDraft;
use super::{FORM, Field, Message, Setup};
use crate::gui::action::Action;
use crate::gui::parts::{Choice, card, choose, control, faint, labelled, scrolling, warning};
use crate::gui::store::Preferences;
use crate::gui::style::{self, Emphasis};
use crate::gui::wording;
use crate::players::Control;

const FORM_WIDTH: f32 = 396.0;

impl Setup {
    pub fn view<'a>(
        &'a self,
        preferences: Preferences,
        scale: f32,
        notice: Option<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let is_valid = self.draft.is_valid();
        let plain = |label| labelled(label, Emphasis::Plain, Shrink);
        let header = row![
            text("New game").size(21).width(Fill),
            control(plain("Open…"), Action::Open, true),
            control(plain("Save…"), Action::Save, is_valid),
            space().width(12),
            plain("Cancel").on_press(Message::Cancel),
            labelled("Start", Emphasis::Main, 90)
                .on_press_maybe(is_valid.then_some(Message::Start)),
        ];
        let seats =
            self.draft.seats().iter().enumerate().map(|(index, seat)| self.seat(index, seat));
        let keys = faint("Up and Down pick a line. Left, Right or digits change it. Enter starts.");
        let form = column![
            card(self.rules(preferences)),
            card(column(seats)),
            keys.size(12).width(Fill).center()
        ]
        .spacing(8);
        let form = scrolling(form).id(FORM).width(FORM_WIDTH);
        let body = row![form, column![notice, self.preview.view(&self.draft, scale)].spacing(8)]
            .spacing(14);
        column![header.spacing(6).height(36).align_y(Center), body]
            .spacing(12)
            .padding([10, 14])
            .into()
    }

    pub(super) fn highlighted<'a>(
        &self,
        field: Field,
        content: impl Into<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let content =
            container(content).padding([4, 6]).style(style::row_outline(self.focus == field));
        mouse_area(content).on_press(Message::Focus(field)).into()
    }

    fn seat<'a>(&'a self, index: usize, seat: &'a SeatDraft) -> Element<'a, Message> {
        let input = |field: Field, placeholder, value, is_valid| {
            text_input(placeholder, value)
                .id(field.id())
                .padding([4, 7])
                .style(style::field(is_valid))
                .on_input(move |text| Message::Wrote(field, text))
                .on_submit(Message::Start)
        };
        let swatch = button(self.draft.looks()[index].icon(26))
            .padding(1)
            .style(Emphasis::Flat.style())
            .on_press(Message::Step(Field::Color(index), 1));
        let (color, field) = (seat.color(), Field::Control(index));
        let line = row![
            swatch,
            input(Field::Name(index), "Name", &seat.name, true),
            input(Field::Color(index), "Colour", &seat.color, color.is_ok()).width(80),
            self.highlighted(field, controls(field, Some(seat.control), 140.0)),
        ];
        with_problem(
            line.spacing(5).align_y(Center).into(),
            color.err().map(|error| format!("{error}.")),
        )
    }
}

pub(super) fn controls<'a>(
    field: Field,
    chosen: Option<Control>,
    width: f32,
) -> Element<'a, Message> {
    let controls =
        field.controls(chosen).map(|control| Choice(control, wording::control_name(control)));
    choose(controls, chosen, move |control| Message::Chose(field, control), width)
        .placeholder("Mixed")
        .into()
}

pub(super) fn with_problem(
    line: Element<'_, Message>,
    problem: Option<String>,
) -> Element<'_, Message> {
    column![line, problem.map(|problem| container(warning(problem)).padding([2, 6]))].into()
}
