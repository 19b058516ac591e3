//! The position editor's state, and what each message does to it.

mod input;
mod sketch;
mod view;

use super::action::Action;
use super::aim::Aim;
use super::art::{Look, density};
use super::board::{Camera, Gesture, Shift};
use super::keys::Press;
use super::next::{Next, Request};
use super::parts::cycle;
use crate::formats::{Config, SavedGame};
use crate::rules::{Cell, Diagram, PlayerId, Square};
use sketch::Sketch;

pub(super) use input::KEYS;

pub(super) struct Editor {
    pub camera: Camera,
    /// The rules and the seats.
    config: Config,
    looks: Vec<Look>,
    sketch: Sketch,
    /// What a click puts down. An empty square erases.
    brush: Square,
    aim: Aim,
    /// Escape has been pressed once, with changes to lose.
    is_leaving: bool,
    /// It was opened from the new-game screen, to set the start.
    is_for_form: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Act(Action),
    Pressed(Press),
    Board(Gesture),
    Brush(Square),
    /// The next or the previous choice of who moves.
    Mover(isize),
    ToPlace(isize),
    Clear,
    Cancel,
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Editor {
    /// Opens on as much of a diagram as fits the config's rules.
    pub fn new(config: Config, diagram: &Diagram, is_for_form: bool) -> Self {
        let rules = config.rules();
        let sketch = Sketch::new(rules, diagram);
        let mut aim = Aim::new(rules);
        if let Ok(game) = sketch.game() {
            aim.open_on(game);
        }
        aim.point_at(sketch.resting_place(aim.cell()));
        Self {
            camera: Camera::opening_on(rules, density(), aim.cell()),
            looks: Look::of_seats(config.seats()),
            config,
            sketch,
            brush: Square::Piece(PlayerId::FIRST),
            aim,
            is_leaving: false,
            is_for_form,
        }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn diagram(&self) -> &Diagram {
        self.sketch.diagram()
    }

    /// Takes another position. Under the same rules, undo brings back the present one.
    pub fn receive(&mut self, config: &Config, diagram: Diagram) {
        if config.rules() == self.config.rules() {
            self.sketch.change_to(diagram);
            self.aim_at(self.aim.cell());
        } else {
            let room = self.camera.room();
            *self = Self::new(config.clone(), &diagram, self.is_for_form);
            self.camera.follow(Shift::Resize(room), self.aim.cell());
        }
    }

    /// The game that starts here, if it can be played.
    pub fn saved(&self) -> Option<SavedGame> {
        let game = self.sketch.game().ok().filter(|_| self.can(Action::PlayOn))?;
        Some(SavedGame::new(self.config.clone(), game.clone()))
    }

    pub fn update(&mut self, message: Message) -> Next<Message> {
        if !matches!(message, Message::Pressed(_) | Message::Board(Gesture::Hovered(_))) {
            self.is_leaving = false;
        }
        match message {
            Message::Act(action) => return self.act(action),
            Message::Pressed(press) => return self.press(press),
            Message::Cancel => return Request::Close.into(),
            Message::Board(Gesture::Hovered(cell)) => self.aim_at(cell),
            Message::Board(Gesture::Clicked(cell)) => self.paint(cell),
            Message::Board(Gesture::RightClicked(cell)) => self.put(cell, Square::Empty),
            Message::Board(Gesture::Shifted(shift)) => self.camera.follow(shift, self.aim.cell()),
            Message::Brush(brush) => self.brush = brush,
            Message::Mover(by) => {
                let movers = [None].into_iter().chain(self.config.rules().player_ids().map(Some));
                self.sketch.set_mover(cycle(movers, Some(self.sketch.diagram().to_move()), by));
            }
            Message::ToPlace(by) => {
                self.sketch.set_to_place(cycle(
                    1..=self.config.rules().longest_turn(),
                    self.to_place(),
                    by,
                ));
            }
            Message::Clear => {
                self.sketch.clear();
                self.aim_at(self.aim.cell());
            }
        }
        Next::stay()
    }

    fn can(&self, action: Action) -> bool {
        match action {
            Action::Undo => self.sketch.can_undo(),
            Action::Redo => self.sketch.can_redo(),
            Action::PlayOn | Action::Scores => {
                self.sketch.game().is_ok_and(|game| game.outcome().is_none())
            }
            _ => true,
        }
    }

    fn act(&mut self, action: Action) -> Next<Message> {
        match action {
            Action::PlayOn => {
                return self.saved().map_or_else(Next::stay, |it| Request::PlayOn(it).into());
            }
            Action::Scores => {
                return self.saved().map_or_else(Next::stay, |it| Request::Analyse(it, 0).into());
            }
            Action::NewGame => {
                return Request::Form(self.config.clone(), self.diagram().clone()).into();
            }
            Action::Copy | Action::Dismiss | Action::Help => return Request::Act(action).into(),
            Action::Undo => self.sketch.undo(),
            Action::Redo => self.sketch.redo(),
            other => self.camera.act(other, self.aim.cell()),
        }
        self.aim_at(self.aim.cell());
        Next::stay()
    }

    fn aim_at(&mut self, cell: Cell) {
        self.aim.point_at(self.sketch.resting_place(cell));
    }

    /// On the brush's own piece it puts the next player's, which saves a trip to the palette.
    fn paint(&mut self, cell: Cell) {
        let square = match self.brush {
            Square::Piece(player) if self.sketch.diagram().get(cell) == self.brush => {
                Square::Piece(self.config.rules().turn_order().after(player))
            }
            brush => brush,
        };
        self.put(cell, square);
    }

    fn put(&mut self, cell: Cell, square: Square) {
        if self.config.rules().contains(cell) {
            self.sketch.put(cell, square);
            self.aim_at(cell);
        }
    }
}
