//! The new-game screen's state, and what each message does to it.

mod draft;
mod field;
mod preview;
mod rules_form;
mod start;
mod view;

use iced::Task;
use iced::advanced::widget::{operate, operation::focusable};
use iced::widget::operation::{self, RelativeOffset};

use super::action::Action;
use super::keys::Key;
use super::parts::cycle;
use crate::config::Config;
use crate::players::Control;
use crate::rules::{Diagram, Placement, PlayerId, Rules, Surface};
use draft::{Draft, Number};
pub(super) use field::Field;
use preview::Preview;
use start::Start;

const FORM: &str = "form";

pub(super) struct Setup {
    draft: Draft,
    presets: Vec<(&'static str, Config)>,
    preview: Preview,
    /// Whether the rarer rules are on show.
    is_unfolded: bool,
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
    Surface(Surface),
    /// Chooses who moves first, or leaves it as usual.
    First(Option<PlayerId>),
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
    /// Opens the editor on the start.
    Edit(Config, Diagram),
    Cancel,
    Act(Action),
    Run(Task<Message>),
}

impl Setup {
    pub fn new(config: &Config) -> Self {
        let preset = |name| Some((name, Config::preset(name).ok()?));
        let draft = Draft::new(config);
        Self {
            preview: Preview::new(config.rules(), &draft.start),
            draft,
            presets: Config::preset_names().filter_map(preset).collect(),
            is_unfolded: false,
            focus: Field::Number(Number::Width),
            is_typing: false,
        }
    }

    pub fn config(&self) -> Option<Config> {
        self.draft.config()?.with_start(self.preview.opening.start()).ok()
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
            Message::Pressed(key) if Action::for_key(key) == Some(Action::Edit) => {
                return self.update(Message::Step(Field::Start, 1));
            }
            Message::Pressed(_) | Message::Ignored => return stay(),
            Message::Step(Field::Start, 1..) => return self.edit_start().unwrap_or_else(stay),
            Message::Surface(surface) => {
                (self.draft.setup.surface, self.focus) = (surface, Field::Surface)
            }
            Message::First(first) => (self.draft.start.first, self.focus) = (first, Field::First),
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
        self.preview.follow(&self.draft);
        stay()
    }

    /// Takes a start from the editor, where a pasted game may have changed the rules.
    pub fn set_start(&mut self, config: &Config, start: Diagram) {
        if Ok(config.rules()) != self.draft.rules() {
            self.draft = Draft::new(config);
        }
        self.draft.start = Start::new(start);
        self.preview.follow(&self.draft);
    }

    fn edit_start(&mut self) -> Option<Next> {
        self.focus = Field::Start;
        let config = self.draft.config()?;
        let start = self.draft.start.diagram(config.rules());
        Some(Next::Edit(config, start))
    }

    fn move_focus(&mut self, by: isize) -> Task<Message> {
        let seats = self.draft.seats().len();
        self.focus = cycle(Field::all(self.is_unfolded, seats), Some(self.focus), by);
        let y = self.focus.depth(self.is_unfolded, seats);
        let typing = match self.focus {
            Field::Name(_) | Field::Color(_) => {
                operation::focus(self.focus.id()).chain(operation::select_all(self.focus.id()))
            }
            _ => operate(focusable::unfocus()),
        };
        Task::batch([typing, operation::snap_to(FORM, RelativeOffset { x: 0.0, y })])
    }

    /// The preset whose rules and start are on show.
    fn preset(&self) -> Option<usize> {
        let chosen = (self.draft.rules().ok()?, self.preview.opening.start());
        self.presets.iter().position(|(_, preset)| (preset.rules(), preset.start()) == chosen)
    }

    /// First none, which leaves it as usual.
    fn openers(&self) -> impl Iterator<Item = Option<PlayerId>> + use<> {
        let players = (0..self.draft.seats().len()).map(|index| PlayerId::new(index as u8));
        [None].into_iter().chain(players.map(Some))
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
            Field::Start => self.draft.start = Start::default(),
            Field::More => self.is_unfolded ^= true,
            Field::Surface => {
                let surface = &mut self.draft.setup.surface;
                *surface = cycle(Surface::ALL.iter().copied(), Some(*surface), by);
            }
            Field::Exact => self.draft.setup.exact ^= true,
            Field::Misere => self.draft.setup.misere ^= true,
            Field::First => {
                self.draft.start.first = cycle(self.openers(), Some(self.draft.start.first), by);
            }
            Field::Opponents => {
                self.choose(field, cycle(field.controls(None), self.draft.opponents(), by))
            }
            Field::Control(index) => {
                self.choose(
                    field,
                    cycle(field.controls(None), seat(index).map(|seat| seat.control), by),
                );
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
