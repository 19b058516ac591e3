//! The new-game screen's state, and what each message does to it.

mod draft;
mod preview;
mod view;

use iced::Task;
use iced::advanced::widget::{operate, operation::focusable};
use iced::widget::operation::{self, RelativeOffset};

use super::action::Action;
use super::keys::Key;
use crate::config::Config;
use crate::players::Control;
use crate::rules::{Game, Placement, Rules};
use draft::{Draft, Number};

const FORM: &str = "form";

/// Buttons can't take the keyboard's focus, so the screen keeps one of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Preset,
    Number(Number),
    Opponents,
    Placement,
    Rotation,
    Name(usize),
    Color(usize),
    Control(usize),
}

pub(super) struct Setup {
    draft: Draft,
    presets: Vec<(&'static str, Config)>,
    /// A sample position under the last rules that were valid.
    sample: Game,
    focus: Field,
    /// Whether a digit extends the number in focus, where it would otherwise replace it.
    is_typing: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Act(Action),
    Pressed(Key),
    Focus(Field),
    Step(Field, isize),
    Preset(usize),
    /// Sets a control for one seat or for all opponents.
    Chose(Field, Control),
    /// Sets a name or a colour.
    Wrote(Field, String),
    Start,
    Cancel,
    /// A gesture on the preview.
    Ignored,
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

pub(super) enum Next {
    Start(Config),
    Cancel,
    Act(Action),
    Run(Task<Message>),
}

impl Setup {
    pub fn new(config: &Config) -> Self {
        let preset = |name| Some((name, Config::preset(name).ok()?));
        Self {
            draft: Draft::new(config),
            presets: Config::preset_names().filter_map(preset).collect(),
            sample: preview::sample(config.rules()),
            focus: Field::Number(Number::Width),
            is_typing: false,
        }
    }

    pub fn config(&self) -> Option<Config> {
        self.draft.config()
    }

    pub fn update(&mut self, message: Message) -> Next {
        let was_typing = self.is_typing;
        self.is_typing &= matches!(message, Message::Ignored);
        let stay = || Next::Run(Task::none());
        match message {
            Message::Start | Message::Pressed(Key::Enter) => {
                return self.config().map_or_else(stay, Next::Start);
            }
            Message::Cancel | Message::Pressed(Key::Escape) => return Next::Cancel,
            Message::Act(action) => return Next::Act(action),
            Message::Focus(field) => self.focus = field,
            Message::Pressed(Key::Tab { backwards }) => {
                return Next::Run(self.move_focus(if backwards { -1 } else { 1 }));
            }
            Message::Pressed(Key::Arrow(0, up)) => return Next::Run(self.move_focus(-up)),
            Message::Pressed(Key::Arrow(by, _)) => {
                return self.update(Message::Step(self.focus, by));
            }
            Message::Pressed(Key::Space) => return self.update(Message::Step(self.focus, 1)),
            Message::Pressed(Key::Digit(digit)) => self.type_number(|number| match was_typing {
                true if number >= Rules::MAX_SIDE => number,
                true => number * 10 + usize::from(digit),
                false => digit.into(),
            }),
            Message::Pressed(Key::Backspace) => self.type_number(|number| number / 10),
            Message::Pressed(_) | Message::Ignored => {}
            Message::Step(Field::Rotation, _) => {
                self.focus = Field::Rotation;
                return Next::Act(Action::Rotation);
            }
            Message::Step(field, by) => self.step(field, by),
            Message::Preset(index) => {
                (self.draft, self.focus) = (Draft::new(&self.presets[index].1), Field::Preset)
            }
            Message::Chose(field, control) => self.choose(field, control),
            Message::Wrote(field, text) => self.write(field, text),
        }
        if let Some(rules) = self.draft.rules().ok().filter(|&rules| rules != self.sample.rules()) {
            self.sample = preview::sample(rules);
        }
        stay()
    }

    fn fields(&self) -> Vec<Field> {
        let numbers = [Number::Width, Number::Height, Number::Connect, Number::Players];
        let seats = 0..self.draft.seats().len();
        [Field::Preset]
            .into_iter()
            .chain(numbers.map(Field::Number))
            .chain([Field::Opponents, Field::Placement, Field::Rotation])
            .chain(
                seats
                    .flat_map(|seat| [Field::Name(seat), Field::Color(seat), Field::Control(seat)]),
            )
            .collect()
    }

    fn move_focus(&mut self, by: isize) -> Task<Message> {
        self.focus = cycle(self.fields(), Some(self.focus), by);
        let y = match self.focus {
            Field::Name(seat) | Field::Color(seat) | Field::Control(seat) => {
                (seat + 9) as f32 / (self.draft.seats().len() + 8) as f32
            }
            _ => 0.0,
        };
        let typing = match self.focus {
            Field::Name(_) | Field::Color(_) => {
                operation::focus(self.focus.id()).chain(operation::select_all(self.focus.id()))
            }
            _ => operate(focusable::unfocus()),
        };
        Task::batch([typing, operation::snap_to(FORM, RelativeOffset { x: 0.0, y })])
    }

    /// The preset whose rules are on show.
    fn preset(&self) -> Option<usize> {
        self.presets.iter().position(|(_, preset)| Ok(preset.rules()) == self.draft.rules())
    }

    fn type_number(&mut self, change: impl Fn(usize) -> usize) {
        if let Field::Number(number) = self.focus {
            self.draft.set_number(number, change(self.draft.number(number)));
            self.is_typing = true;
        }
    }

    fn step(&mut self, field: Field, by: isize) {
        self.focus = field;
        let seat = |index: usize| self.draft.seats().get(index);
        match field {
            Field::Preset => {
                let index = cycle(0..self.presets.len(), self.preset(), by);
                self.draft = Draft::new(&self.presets[index].1);
            }
            Field::Number(number) => self.draft.step_number(number, by),
            Field::Placement => {
                let both = [Placement::Gravity, Placement::Free];
                self.draft.setup.placement = cycle(both, Some(self.draft.setup.placement), by);
            }
            Field::Opponents => {
                self.choose(field, cycle(Control::all(), self.draft.opponents(), by))
            }
            Field::Control(index) => {
                self.choose(field, cycle(Control::all(), seat(index).map(|seat| seat.control), by));
            }
            Field::Color(index) => {
                let colors = draft::palette().map(|seat| seat.color());
                let color = cycle(colors, seat(index).and_then(|seat| seat.color().ok()), by);
                self.write(field, color.to_string());
            }
            Field::Name(_) | Field::Rotation => {}
        }
    }

    fn choose(&mut self, field: Field, control: Control) {
        self.focus = field;
        match field {
            Field::Control(index) => self.draft.edit_seat(index, |seat| seat.control = control),
            _ => self.draft.set_opponents(control),
        }
    }

    fn write(&mut self, field: Field, text: String) {
        self.focus = field;
        match field {
            Field::Name(index) => self.draft.edit_seat(index, |seat| seat.name = text),
            Field::Color(index) => self.draft.edit_seat(index, |seat| seat.color = text),
            _ => {}
        }
    }
}

impl Field {
    fn id(self) -> iced::widget::Id {
        format!("{self:?}").into()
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
