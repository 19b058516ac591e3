//! The new-game screen's state, and what each message does to it.

mod draft;
mod field;
mod gallery;
mod preview;
mod view;

use iced::Task;
use iced::advanced::widget::{operate, operation::focusable};
use iced::widget::operation::{self, RelativeOffset};

use super::action::Action;
use super::keys::Key;
use super::next::{Next, Request};
use super::parts::cycle;
use super::platform::{IS_PAGE, start_typing};
use crate::{
    Color, Config, Control, Diagram, Level, OpeningRule, Placement, PlayerId, Rules, Surface,
};
use draft::{Draft, Number, Start};
pub(super) use field::Field;
use gallery::{GALLERY, Preset};
use preview::Preview;

const FORM: &str = "form";
const CLOCKS: [&str; 6] = ["1+0", "1+2", "3+2", "5+3", "10+5", "30+0"];

pub(super) struct Setup {
    draft: Draft,
    presets: Vec<Preset>,
    /// The opponents, if they are a person's choice, which a preset doesn't overrule.
    opponents: Option<Control>,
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
    Named(usize, String),
    Colored(usize, Color),
    Start,
    Cancel,
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Setup {
    pub fn new(config: &Config) -> Self {
        let draft = Draft::new(config);
        let mut setup = Self {
            preview: Preview::new(config.rules(), &draft),
            draft,
            presets: Preset::all(),
            opponents: None,
            is_unfolded: false,
            focus: Field::Number(Number::Width),
            is_typing: false,
        };
        let usual =
            setup.preset().and_then(|index| Draft::new(&setup.presets[index].config).opponents());
        setup.opponents =
            setup.draft.opponents().filter(|&own| own != usual.unwrap_or(Level::Hard.into()));
        setup
    }

    /// With friends in all the other seats, unless some have one already.
    pub fn with_friends(mut self) -> Self {
        if self.draft.seats().iter().all(|seat| seat.control != Control::Remote) {
            self.draft.set_opponents(*self.opponents.insert(Control::Remote));
        }
        self
    }

    /// Scrolls the gallery to the preset that is on show.
    pub fn show_preset(&self) -> Task<Message> {
        let along = self.preset().unwrap_or(0) as f32 / (self.presets.len() - 1) as f32;
        operation::snap_to(GALLERY, RelativeOffset { x: along, y: along })
    }

    pub fn config(&self) -> Option<Config> {
        self.draft.config()?.with_start(self.preview.opening.start()).ok()
    }

    pub fn update(&mut self, message: Message) -> Next<Message> {
        let was_typing = std::mem::take(&mut self.is_typing);
        match message {
            Message::Start | Message::Pressed(Key::Enter) => {
                return Next::stay().and(self.config().map(Request::Start));
            }
            Message::Cancel | Message::Pressed(Key::Escape) => return Request::Close.into(),
            Message::Act(action) => return Request::Act(action).into(),
            Message::Focus(field) => self.focus = field,
            Message::Pressed(Key::Tab { backwards }) => {
                return self.move_focus(if backwards { -1 } else { 1 }).into();
            }
            Message::Pressed(Key::Arrow(0, up)) => return self.move_focus(-up).into(),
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
            Message::Pressed(_) => return Next::stay(),
            Message::Step(Field::Start, 1..) => return Next::stay().and(self.edit_start()),
            Message::Step(Field::Name(index), _) => return self.type_name(index).into(),
            Message::Step(Field::Rotation, _) => {
                self.focus = Field::Rotation;
                return Request::Act(Action::Rotation).into();
            }
            Message::Step(Field::Preset, by) => {
                _ = self.update(Message::Preset(cycle(0..self.presets.len(), self.preset(), by)));
                return self.show_preset().into();
            }
            Message::Step(field, by) => self.step(field, by),
            Message::Preset(index) => {
                self.focus = Field::Preset;
                self.draft.take_preset(&self.presets[index].config);
                self.opponents.inspect(|&control| self.draft.set_opponents(control));
            }
            Message::Named(index, name) => {
                self.focus = Field::Name(index);
                if let Some(seat) = self.draft.seat_mut(index) {
                    seat.name = name;
                }
            }
            Message::Colored(index, color) => self.draft.set_color(index, color),
        }
        self.draft.follow_rules();
        self.preview.follow(&self.draft);
        Next::stay()
    }

    /// Takes a start from the editor, where a pasted game may have changed the rules.
    pub fn set_start(&mut self, config: &Config, start: Diagram) {
        if Ok(config.rules()) != self.draft.rules() {
            self.draft = Draft::new(config);
        }
        self.draft.start = Start::new(start);
        self.preview.follow(&self.draft);
    }

    fn edit_start(&mut self) -> Option<Request> {
        (self.focus, self.is_unfolded) = (Field::Start, true);
        let config = self.draft.config()?;
        let start = self.draft.start.diagram(config.rules());
        Some(Request::Edit(config, start))
    }

    fn move_focus(&mut self, by: isize) -> Task<Message> {
        self.focus = cycle(Field::all(self.is_unfolded, &self.draft), Some(self.focus), by);
        let y = self.focus.depth(self.is_unfolded, &self.draft);
        let typing = match self.focus {
            // In a page that would open a dialog, in the way of the next key.
            Field::Name(index) if !IS_PAGE => self.type_name(index),
            _ => operate(focusable::unfocus()),
        };
        Task::batch([typing, operation::snap_to(FORM, RelativeOffset { x: 0.0, y })])
    }

    fn type_name(&mut self, index: usize) -> Task<Message> {
        self.focus = Field::Name(index);
        let name = self.draft.seats().get(index).map_or("", |seat| &seat.name);
        let typed = start_typing(self.focus.id(), &format!("Player {}'s name", index + 1), name);
        typed.map(move |name| Message::Named(index, name))
    }

    /// Whether a person in the seat would be warned.
    fn warns(&self, index: usize) -> bool {
        self.draft.config().is_some_and(|config| config.warns(PlayerId::new(index as u8)))
    }

    /// The preset whose rules and start are on show.
    fn preset(&self) -> Option<usize> {
        let chosen = (self.draft.rules().ok()?, self.preview.opening.start());
        self.presets.iter().position(|it| (it.config.rules(), it.config.start()) == chosen)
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
        match field {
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
            Field::Swap2 => self.draft.opening = self.draft.opening.xor(Some(OpeningRule::Swap2)),
            Field::Exact => self.draft.setup.exact ^= true,
            Field::Misere => self.draft.setup.misere ^= true,
            Field::Renju => self.draft.setup.renju ^= true,
            Field::First => {
                self.draft.start.first = cycle(self.openers(), Some(self.draft.start.first), by);
            }
            Field::Clock => {
                let clocks = [None].into_iter().chain(CLOCKS.map(|clock| clock.parse().ok()));
                self.draft.clock = cycle(clocks, Some(self.draft.clock), by);
            }
            Field::Opponents => {
                let control = cycle(field.controls(), self.draft.opponents(), by);
                self.draft.set_opponents(*self.opponents.insert(control));
            }
            Field::Control(index) => {
                if let Some(seat) = self.draft.seat_mut(index) {
                    seat.control = cycle(field.controls(), Some(seat.control), by);
                }
                self.opponents = self.draft.opponents();
            }
            Field::Warnings(index) => {
                let warnings = Some(!self.warns(index));
                if let Some(seat) = self.draft.seat_mut(index) {
                    seat.warnings = warnings;
                }
            }
            Field::Color(index) => {
                let (colors, own) =
                    (draft::palette().map(|seat| seat.color()), self.draft.seats().get(index));
                self.draft.set_color(index, cycle(colors, own.map(|seat| seat.color), by));
            }
            Field::Preset | Field::Name(_) | Field::Rotation => {}
        }
    }
}
