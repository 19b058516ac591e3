//! The new-game screen's layout.

use iced::widget::{
    button, column, container, mouse_area, pick_list, row, space, text, text_input,
};
use iced::{Center, Element, Fill, Shrink};

use super::draft::{Number, SeatDraft};
use super::{FORM, Field, Message, Setup};
use crate::gui::action::Action;
use crate::gui::board::{Camera, Marks, Scene};
use crate::gui::parts::{card, control, faint, labelled, scrolling, sentence, warning};
use crate::gui::store::Preferences;
use crate::gui::style::{self, Emphasis};
use crate::players::Control;
use crate::rules::{Cell, Placement, Rules, RulesError};

const FORM_WIDTH: f32 = 396.0;
const VALUE_WIDTH: f32 = 164.0;

impl Setup {
    pub fn view<'a>(
        &'a self,
        preferences: Preferences,
        scale: f32,
        notice: Option<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let is_valid = self.draft.config().is_some();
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
        let form = column![card(self.rules(preferences)), card(column(seats))].spacing(8);
        let form = scrolling(form).id(FORM).width(FORM_WIDTH);
        let body = row![form, column![notice, self.preview(scale)].spacing(8)].spacing(14);
        column![header.spacing(6).height(36).align_y(Center), body]
            .spacing(12)
            .padding([10, 14])
            .into()
    }

    fn preview(&self, scale: f32) -> Element<'_, Message> {
        let (game, looks) = (&self.sample, self.draft.looks());
        let caption = match self.draft.rules() {
            Ok(rules) => text(rules.to_string()),
            Err(_) => faint("These rules make no game yet."),
        };
        let focus = game.history().last().copied().unwrap_or(Cell::new(0, 0));
        let (camera, marks) = (Camera::opening_on(game.rules(), scale, focus), Marks::default());
        let board = match game.rules().players() <= looks.len() {
            true => Element::from(Scene {
                game,
                looks: looks.into(),
                camera,
                marks,
                is_animated: false,
            }),
            false => space().height(Fill).into(),
        };
        let board = board.map(|_| Message::Ignored);
        let keys = faint("Up and Down pick a line. Left, Right or digits change it. Enter starts.");
        column![board, caption.center(), keys.center()].spacing(6).align_x(Center).into()
    }

    fn rules(&self, preferences: Preferences) -> Element<'_, Message> {
        let presets = self.presets.iter().enumerate().map(|(index, (name, _))| {
            let emphasis = Emphasis::Plain.chosen_if(self.preset() == Some(index));
            let label = text(title(name)).size(13);
            button(label)
                .padding([4, 9])
                .style(emphasis.style())
                .on_press(Message::Preset(index))
                .into()
        });
        let presets = row(presets).spacing(5).wrap();
        let is_free = self.draft.setup.placement == Placement::Free;
        column![
            self.highlighted(Field::Preset, presets),
            self.number("Columns", Number::Width),
            self.number("Rows", Number::Height),
            self.number("In a row to win", Number::Connect),
            self.number("Players", Number::Players),
            self.line(
                "Opponents",
                Field::Opponents,
                controls(Field::Opponents, self.draft.opponents(), VALUE_WIDTH)
            ),
            self.either("Pieces", Field::Placement, ["Drop", "Anywhere"], is_free),
            self.either(
                "A rematch starts with",
                Field::Rotation,
                ["The same", "The next"],
                preferences.rotates
            ),
        ]
        .into()
    }

    fn number(&self, label: &'static str, number: Number) -> Element<'_, Message> {
        let field = Field::Number(number);
        let step = |sign, by| {
            labelled(sign, Emphasis::Plain, 36).padding([4, 0]).on_press(Message::Step(field, by))
        };
        let value = text(self.draft.number(number)).size(15).width(Fill).center();
        let stepper = row![step("−", -1), value, step("+", 1)].width(VALUE_WIDTH).align_y(Center);
        let problem = match (self.draft.rules().err(), number) {
            (Some(RulesError::Connect { longer_side, .. }), Number::Connect) => {
                Some(format!("On this board a run can be 1 to {longer_side} long."))
            }
            (Some(RulesError::Width(_)), Number::Width)
            | (Some(RulesError::Height(_)), Number::Height) => {
                Some(format!("A board can have 1 to {} {}.", Rules::MAX_SIDE, label.to_lowercase()))
            }
            (Some(error @ RulesError::Players(_)), Number::Players) => Some(sentence(error)),
            _ => None,
        };
        with_problem(self.line(label, field, stepper), problem)
    }

    fn either(
        &self,
        label: &'static str,
        field: Field,
        [first, second]: [&'static str; 2],
        is_second: bool,
    ) -> Element<'_, Message> {
        let option = |name, is_chosen| {
            let message = if is_chosen { Message::Focus(field) } else { Message::Step(field, 1) };
            labelled(name, Emphasis::Plain.chosen_if(is_chosen), Fill)
                .padding([4, 0])
                .on_press(message)
        };
        let options = row![option(first, !is_second), option(second, is_second)];
        self.line(label, field, options.spacing(4).width(VALUE_WIDTH))
    }

    fn line<'a>(
        &self,
        label: &'static str,
        field: Field,
        value: impl Into<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        self.highlighted(field, row![text(label).width(Fill), value.into()].align_y(Center))
    }

    fn highlighted<'a>(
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
            self.highlighted(field, controls(field, Some(seat.control), 104.0)),
        ];
        with_problem(
            line.spacing(5).align_y(Center).into(),
            color.err().map(|error| format!("{error}.")),
        )
    }
}

fn controls<'a>(field: Field, chosen: Option<Control>, width: f32) -> Element<'a, Message> {
    pick_list(Control::all().collect::<Vec<_>>(), chosen, move |control| {
        Message::Chose(field, control)
    })
    .placeholder("Mixed")
    .width(width)
    .padding([4, 10])
    .style(style::choice)
    .menu_style(style::choices)
    .into()
}

fn with_problem(line: Element<'_, Message>, problem: Option<String>) -> Element<'_, Message> {
    column![line, problem.map(|problem| container(warning(problem)).padding([2, 6]))].into()
}

/// `five_players_100x100` reads as "Five players 100×100".
fn title(preset: &str) -> String {
    let words =
        preset.replace("tic_tac_toe", "tic-tac-toe").replace('_', " ").replace("0x1", "0×1");
    let (first, rest) = words.split_at(1);
    first.to_uppercase() + rest
}
