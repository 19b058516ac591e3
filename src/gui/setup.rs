//! The new-game form.

use iced::widget::{button, center, column, container, mouse_area, row, scrollable, text};
use iced::{Center, Element, Fill};

use super::keys::Key;
use super::play::sentence;
use super::style::{self, action, faint, warning};
use crate::config::Config;
use crate::players::{Control, Level};
use crate::rules::{Placement, Rules, RulesError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Width,
    Height,
    Connect,
    Players,
    Level,
    Placement,
    Preset,
}

const FIELDS: [(Field, &str); 7] = [
    (Field::Width, "Columns"),
    (Field::Height, "Rows"),
    (Field::Connect, "In a row"),
    (Field::Players, "Players"),
    (Field::Level, "Opponents"),
    (Field::Placement, "Placement"),
    (Field::Preset, "Preset"),
];

pub(super) struct Setup {
    /// Supplies the seats.
    base: Config,
    /// The first four fields, which may not yet make a valid game.
    numbers: [usize; 4],
    placement: Placement,
    /// The control of every seat after the first, once it has been changed.
    opponents: Option<Control>,
    focus: Field,
    /// Whether a digit extends the number in focus, where it would otherwise replace it.
    is_typing: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Message {
    Pressed(Key),
    Focus(Field),
    Step(Field, isize),
    Start,
    Cancel,
}

pub(super) enum Action {
    Start(Config),
    Cancel,
}

impl Setup {
    pub fn new(base: Config) -> Self {
        let rules = base.rules();
        let numbers = [rules.width(), rules.height(), rules.connect(), rules.players()];
        let placement = rules.placement();
        Self { base, numbers, placement, opponents: None, focus: Field::Width, is_typing: false }
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        let was_typing = std::mem::take(&mut self.is_typing);
        let mut shift_focus =
            |by| self.focus = cycle(FIELDS.map(|(field, _)| field), Some(self.focus), by);
        match message {
            Message::Start | Message::Pressed(Key::Enter) => {
                return self.config().ok().map(Action::Start);
            }
            Message::Cancel | Message::Pressed(Key::Escape) => return Some(Action::Cancel),
            Message::Focus(field) => self.focus = field,
            Message::Step(field, by) => self.step(field, by),
            Message::Pressed(Key::Tab { backwards }) => shift_focus(if backwards { -1 } else { 1 }),
            Message::Pressed(Key::Arrow(0, up)) => shift_focus(-up.signum()),
            Message::Pressed(Key::Arrow(right, _)) => self.step(self.focus, right),
            Message::Pressed(Key::Digit(digit)) => self.edit(|number| match was_typing {
                true if number >= 1000 => number,
                true => number * 10 + usize::from(digit),
                false => digit.into(),
            }),
            Message::Pressed(Key::Backspace) => self.edit(|number| number / 10),
            Message::Pressed(Key::Letter(_) | Key::Space) => {}
        }
        None
    }

    pub fn view(&self) -> Element<'_, Message> {
        let config = self.config();
        let note = match &config {
            Ok(_) => faint("Up and Down pick a line. Left, Right or digits change it."),
            Err(RulesError::Connect { longer_side, .. }) => {
                warning(format!("On this board a run can be 1 to {longer_side} long."))
            }
            Err(error) => warning(sentence(error)),
        };
        let buttons = row![
            action("Cancel", "Esc", false).on_press(Message::Cancel),
            action("Start", "Enter", true).on_press_maybe(config.is_ok().then_some(Message::Start)),
        ];
        let fields = column(FIELDS.map(|(field, label)| self.field_row(field, label)));
        let form =
            column![text("New game").size(24), fields, note, buttons.spacing(10)].spacing(12);
        let card = container(scrollable(form).spacing(4)).padding(20).width(440).style(style::card);
        center(card).padding(8).into()
    }

    fn field_row(&self, field: Field, label: &'static str) -> Element<'_, Message> {
        let value = match field {
            Field::Level => self.opponents().to_string(),
            Field::Placement => self.placement.to_string(),
            Field::Preset => {
                self.preset().map_or("Custom".to_owned(), |name| name.replace('_', " "))
            }
            number => self.numbers[number as usize].to_string(),
        };
        let step = |label, by| {
            let label = text(label).center().width(Fill);
            button(label)
                .width(34)
                .style(style::button_style(false))
                .on_press(Message::Step(field, by))
        };
        let line = row![
            text(label).width(Fill),
            step("−", -1),
            text(value).center().width(170),
            step("+", 1)
        ];
        let line = container(line.align_y(Center))
            .padding([4, 10])
            .style(style::row_highlight(self.focus == field));
        mouse_area(line).on_press(Message::Focus(field)).into()
    }

    fn config(&self) -> Result<Config, RulesError> {
        let [width, height, connect, players] = self.numbers;
        let rules = Rules::new(width, height, connect)?.with_players(players)?;
        let mut config = self.base.clone().with_rules(rules.with_placement(self.placement));
        // Added seats follow the level on show. The others keep theirs until it is changed.
        let kept = if self.opponents.is_some() { 1 } else { self.base.seats().len() };
        for player in rules.player_ids().skip(kept) {
            let seat = config.seats()[player.index()].clone().with_control(self.opponents());
            config = config.with_seat(player, seat);
        }
        Ok(config)
    }

    fn opponents(&self) -> Control {
        self.opponents.or(self.base.controls().nth(1)).unwrap_or(Level::Hard.into())
    }

    /// The preset whose rules are on show.
    fn preset(&self) -> Option<&'static str> {
        let rules = self.config().ok()?.rules();
        Config::preset_names()
            .find(|name| Config::preset(name).is_ok_and(|preset| preset.rules() == rules))
    }

    fn edit(&mut self, change: impl Fn(usize) -> usize) {
        if let Some(number) = self.numbers.get_mut(self.focus as usize) {
            *number = change(*number);
            self.is_typing = true;
        }
    }

    fn step(&mut self, field: Field, by: isize) {
        self.focus = field;
        match field {
            Field::Level => {
                self.opponents = Some(cycle(Control::all(), Some(self.opponents()), by))
            }
            Field::Placement => {
                self.placement =
                    cycle([Placement::Gravity, Placement::Free], Some(self.placement), by);
            }
            Field::Preset => {
                if let Ok(preset) = Config::preset(cycle(Config::preset_names(), self.preset(), by))
                {
                    *self = Self { opponents: self.opponents, focus: field, ..Self::new(preset) };
                }
            }
            _ => {
                let (least, most) = if field == Field::Players {
                    (2, Rules::MAX_PLAYERS)
                } else {
                    (1, Rules::MAX_SIDE)
                };
                let number = &mut self.numbers[field as usize];
                *number = number.saturating_add_signed(by).clamp(least, most);
            }
        }
    }
}

/// The next or the previous choice, wrapping round. From none of them, the first.
fn cycle<T: Copy + PartialEq>(
    choices: impl IntoIterator<Item = T>,
    current: Option<T>,
    by: isize,
) -> T {
    let choices: Vec<_> = choices.into_iter().collect();
    let index = choices.iter().position(|&choice| Some(choice) == current);
    choices[index.map_or(0, |index| {
        (index as isize + by.signum()).rem_euclid(choices.len() as isize) as usize
    })]
}
