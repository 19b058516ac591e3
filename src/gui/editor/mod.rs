//! The position editor's state, and what each message does to it.

mod sketch;
mod view;

use iced::keyboard::key::Named;
use iced::widget::operation::{RelativeOffset, snap_to};

use super::action::Action;
use super::aim::Aim;
use super::art::Look;
use super::board::Gesture;
use super::keys::{Key, Press};
use super::next::{Next, Request};
use super::parts::cycle;
use super::store::{Slot, Stored};
use crate::{Cell, Config, Diagram, Game, Placement, PlayerId, SavedGame, Square};
use sketch::Sketch;
use view::PALETTE;

/// For the list of keys.
pub(super) const KEYS: [(&str, &str); 9] = [
    ("Put a player's piece", "1 to 9"),
    ("Put a block", "X"),
    ("Erase", "0, Backspace"),
    ("Choose what Enter puts", "Tab"),
    ("Who moves", "M"),
    ("Pieces left in the turn", "L"),
    ("Clear the board", "C"),
    ("Analyse, or play", "A, G"),
    ("Use it in a new game", "N"),
];

/// A position as the editor has it, which may not yet make a game. It is kept among the past games.
#[derive(Clone)]
pub(super) struct Draft {
    pub config: Config,
    diagram: Diagram,
    pub slot: Slot,
}

impl Draft {
    /// The tag of a saved game that holds the diagram.
    const TAG: &str = "draft";

    pub fn new(config: Config, diagram: Diagram) -> Self {
        Self { config, diagram, slot: Slot::default() }
    }

    pub fn of(Stored { saved, slot }: &Stored) -> Option<Self> {
        let diagram = saved.tag(Self::TAG).filter(|_| saved.game().ply() == 0)?.parse().ok()?;
        Some(Self { config: saved.config().clone(), diagram, slot: slot.clone() })
    }

    /// Its game is as much of it as makes one, for the picture in the list.
    pub fn saved(&self) -> SavedGame {
        let (rules, with_turn) =
            (self.config.rules(), self.diagram.clone().with_to_move(Some(PlayerId::FIRST)));
        let game =
            Game::from_start(rules, &self.diagram).or_else(|_| Game::from_start(rules, &with_turn));
        let game = game.ok().filter(|game| game.outcome().is_none());
        let mut table = self.config.table(game.unwrap_or_else(|| Game::new(rules)), 0);
        table.set_tag(Self::TAG, self.diagram.to_string());
        table.saved()
    }

    pub fn is_start_of(&self, game: &Game) -> bool {
        game.diagram().with_to_move(None) == self.diagram.clone().with_to_move(None)
    }
}

pub(super) struct Editor {
    /// The rules and the seats.
    config: Config,
    looks: Vec<Look>,
    sketch: Sketch,
    /// What a click puts down. An empty square erases.
    brush: Square,
    pub aim: Aim,
    slot: Slot,
    /// The position that it opened on, unless that was itself a draft.
    unedited: Option<Diagram>,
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
    pub fn new(Draft { config, diagram, slot }: Draft, is_for_form: bool) -> Self {
        let sketch = Sketch::new(config.rules(), &diagram);
        let mut aim = Aim::new(sketch.game().unwrap_or(&Game::new(config.rules())));
        aim.point_at(sketch.resting_place(aim.cell()));
        aim.open_on(aim.cell(), aim.camera);
        let (looks, brush) = (Look::of_seats(config.seats()), Square::Piece(PlayerId::FIRST));
        let unedited = (!slot.has_file()).then(|| sketch.diagram().clone());
        Self { config, looks, sketch, brush, aim, slot, unedited, is_for_form }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn diagram(&self) -> &Diagram {
        self.sketch.diagram()
    }

    /// Takes another position. Under the same rules, undo brings back the present one.
    pub fn receive(&mut self, draft: Draft) -> Next<Message> {
        if draft.config.rules() == self.config.rules() {
            return self.edit(|it| it.change_to(draft.diagram));
        }
        let camera = self.aim.camera;
        *self = Self::new(draft, self.is_for_form);
        self.aim.open_on(self.aim.cell(), camera);
        Next::stay()
    }

    /// Changes the position, and has it kept.
    fn edit(&mut self, change: impl FnOnce(&mut Sketch)) -> Next<Message> {
        let before = self.diagram().clone();
        change(&mut self.sketch);
        self.aim_at(self.aim.cell());
        let (config, diagram, slot) =
            (self.config.clone(), self.diagram().clone(), self.slot.clone());
        match self.unedited.as_ref() == Some(&diagram) {
            _ if diagram == before => Next::stay(),
            true => Request::Unedited(slot).into(),
            false => Request::Edited(Draft { config, diagram, slot }).into(),
        }
    }

    /// The game that starts here, if it can be played.
    pub fn saved(&self) -> Option<SavedGame> {
        let game = self.sketch.game().ok().filter(|_| self.can(Action::PlayOn))?;
        Some(SavedGame::new(self.config.clone(), game.clone()))
    }

    pub fn update(&mut self, message: Message) -> Next<Message> {
        let rules = self.config.rules();
        match message {
            Message::Act(action) => return self.act(action),
            Message::Pressed(press) => return self.press(press),
            Message::Cancel => return Request::Close.into(),
            Message::Board(Gesture::Hovered(cell)) => self.aim_at(cell),
            Message::Board(Gesture::Clicked(cell)) => return self.paint(cell),
            Message::Board(Gesture::Touched(cell)) if self.aim.tap(cell) => {
                return self.paint(cell);
            }
            Message::Board(Gesture::Touched(_)) => {}
            Message::Board(Gesture::RightClicked(cell)) => return self.put(cell, Square::Empty),
            Message::Board(Gesture::Shifted(by)) => self.aim.camera.follow(by, self.aim.cell()),
            Message::Brush(brush) => self.brush = brush,
            Message::Mover(by) => {
                let movers = [None].into_iter().chain(rules.player_ids().map(Some));
                return self
                    .edit(|it| it.set_mover(cycle(movers, Some(it.diagram().to_move()), by)));
            }
            Message::ToPlace(by) => {
                let pieces = cycle(1..=rules.longest_turn(), self.to_place(), by);
                return self.edit(|it| it.set_to_place(pieces));
            }
            Message::Clear => return self.edit(Sketch::clear),
        }
        Next::stay()
    }

    fn can(&self, action: Action) -> bool {
        match action {
            Action::Undo => self.sketch.neighbour(-1).is_some(),
            Action::Redo => self.sketch.neighbour(1).is_some(),
            Action::PlayOn | Action::Scores => {
                self.sketch.game().is_ok_and(|game| game.outcome().is_none())
            }
            _ => true,
        }
    }

    fn act(&mut self, action: Action) -> Next<Message> {
        Next::stay().and(match action {
            Action::PlayOn => self.saved().map(Request::PlayPosition),
            Action::Scores => self.saved().map(Request::AnalysePosition),
            Action::NewGame => Some(Request::Form(self.config.clone(), self.diagram().clone())),
            Action::Copy | Action::Dismiss | Action::Help => Some(Request::Act(action)),
            Action::Undo => return self.edit(|it| it.step(-1)),
            Action::Redo => return self.edit(|it| it.step(1)),
            other => {
                self.aim.camera.act(other, self.aim.cell());
                None
            }
        })
    }

    fn aim_at(&mut self, cell: Cell) {
        self.aim.point_at(self.sketch.resting_place(cell));
    }

    /// On the brush's own piece it puts the next player's, which saves a trip to the palette.
    fn paint(&mut self, cell: Cell) -> Next<Message> {
        let square = match self.brush {
            Square::Piece(player) if self.sketch.diagram().get(cell) == self.brush => {
                Square::Piece(self.config.rules().player_after(player))
            }
            brush => brush,
        };
        self.put(cell, square)
    }

    fn put(&mut self, cell: Cell, square: Square) -> Next<Message> {
        self.aim.point_at(cell);
        if self.aim.cell() == cell { self.edit(|it| it.put(cell, square)) } else { Next::stay() }
    }

    fn press(&mut self, Press { key, repeat }: Press) -> Next<Message> {
        let action = Action::for_key(key);
        let repeats = matches!(key, Key::Arrow(..) | Key::Pan(..) | Key::Tab { .. });
        if repeat && !repeats && !action.is_some_and(Action::repeats) {
            return Next::stay();
        }
        let rules = self.config.rules();
        match key {
            Key::Escape => Request::Close.into(),
            Key::Arrow(right, up) => self.step(right, up),
            Key::Pan(right, up) => {
                self.aim.camera.pan(right, up);
                Next::stay()
            }
            Key::Enter | Key::Space => self.type_square(self.brush),
            Key::Digit(0) => self.type_square(Square::Empty),
            Key::Digit(digit) if usize::from(digit) <= rules.players() => {
                self.type_square(Square::Piece(PlayerId::new(digit - 1)))
            }
            Key::Letter('x' | '#') => self.type_square(Square::Blocked),
            Key::Backspace | Key::Named(Named::Delete) => self.put(self.aim.cell(), Square::Empty),
            Key::Tab { backwards } => self.change_brush(if backwards { -1 } else { 1 }),
            Key::Letter('c') => self.update(Message::Clear),
            Key::Letter('m') => self.update(Message::Mover(1)),
            Key::Letter('l') if rules.longest_turn() > 1 => self.update(Message::ToPlace(-1)),
            _ => action.map_or_else(Next::stay, |action| self.act(action)),
        }
    }

    fn is_stacking(&self) -> bool {
        self.config.rules().placement() == Placement::Gravity
    }

    /// Under gravity a step to the side goes to the top of that pile, ready for its next piece.
    fn step(&mut self, right: isize, up: isize) -> Next<Message> {
        let top = self.config.rules().height() as isize - 1 - self.aim.cell().row() as isize;
        self.aim.shift(right, if right != 0 && self.is_stacking() { top } else { up });
        self.aim.go_to(Some(self.sketch.resting_place(self.aim.cell())));
        Next::stay()
    }

    /// Under gravity the aim then moves up, so that a column is typed from the bottom.
    fn type_square(&mut self, square: Square) -> Next<Message> {
        let (cell, edited) = (self.aim.cell(), self.put(self.aim.cell(), square));
        self.brush = square;
        if self.is_stacking() && square != Square::Empty {
            self.aim_at(Cell::new(cell.column(), cell.row() + 1));
        }
        self.aim.camera.reveal(self.aim.cell());
        edited
    }

    fn change_brush(&mut self, by: isize) -> Next<Message> {
        let rules = self.config.rules();
        let brushes = rules.player_ids().map(Square::Piece).chain([Square::Blocked, Square::Empty]);
        self.brush = cycle(brushes, Some(self.brush), by);
        let Square::Piece(player) = self.brush else { return Next::stay() };
        let y = player.index() as f32 / (rules.players() - 1) as f32;
        snap_to(PALETTE, RelativeOffset { x: 0.0, y }).into()
    }
}
