//! Where a person is pointing or typing, and the camera that follows that.

use super::art::density;
use super::board::{Camera, Gesture, Shift};
use super::keys::{Key, Press};
use crate::{Cell, Coach, Game, Placement, Rules};

/// Longer text stays too long, to be refused, because cutting it would play elsewhere.
const LONGEST_TYPED: usize = 8;

pub(super) struct Aim {
    pub camera: Camera,
    rules: Rules,
    cell: Cell,
    typed: Typed,
    moved_by: Input,
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    /// A tap on a small cell, which a second tap there confirms.
    Tap,
    Keys,
    Other,
}

#[derive(PartialEq)]
enum Typed {
    Nothing,
    Column(String),
    Cell(String),
}

/// What a key has done.
pub(super) enum Keyed {
    Nothing,
    Aimed,
    Chose(Cell),
    Refused(String),
}

impl Aim {
    /// At the middle, or on a large board at the start's piece that is nearest to it.
    pub fn new(game: &Game) -> Self {
        let rules = game.rules();
        let middle = Cell::new((rules.width() - 1) / 2, (rules.height() - 1) / 2);
        let distance = |cell: &Cell| {
            cell.column().abs_diff(middle.column()) + cell.row().abs_diff(middle.row())
        };
        let camera = Camera::whole(rules, density());
        let cells =
            game.starting_squares().iter().map(|&(cell, _)| cell).filter(|_| camera.is_large());
        let cell = cells.min_by_key(distance).unwrap_or(middle);
        Self { camera, rules, cell, typed: Typed::Nothing, moved_by: Input::Other }
    }

    /// Opens the view afresh on a cell, in the room that another camera had.
    pub fn open_on(&mut self, cell: Cell, earlier: Camera) {
        self.camera = Camera::opening_on(self.rules, earlier.scale, cell);
        self.camera.shift(Shift::Resize(earlier.room()));
    }

    /// The aim, in the typed column if there is one on the board.
    pub fn cell(&self) -> Cell {
        self.typed_cell().filter(|&cell| self.rules.contains(cell)).unwrap_or(self.cell)
    }

    pub fn landing(&self, game: &Game) -> Option<Cell> {
        game.landing(self.rules.placement().move_to(self.cell())).ok()
    }

    /// The cell that matters most: the middle of a finished run, a person's aim, or the last move.
    pub fn focus(&self, game: &Game, is_aiming: bool) -> Cell {
        let run = game.winning_line();
        let last = run.get(run.len() / 2).or(game.history().last()).copied();
        let watched = last.filter(|_| !is_aiming || game.outcome().is_some());
        let top = Cell::new(self.cell().column(), self.rules.height() - 1);
        watched.or(self.landing(game)).unwrap_or(if self.is_free() { self.cell() } else { top })
    }

    /// Draws back as the piles grow, and brings a finished run into view.
    pub fn follow(&mut self, game: &Game, focus: Cell) {
        self.settle();
        if !self.is_free() {
            let tallest = (0..self.rules.width()).map(|column| game.pile(column)).max();
            self.camera.make_room_for(tallest.unwrap_or(0), focus);
        }
        let run = game.winning_line();
        run.iter().chain(run.get(run.len() / 2)).for_each(|&cell| self.camera.reveal(cell));
    }

    /// Whether letters are wanted for a cell's name, and so are no commands.
    pub fn is_naming(&self) -> bool {
        matches!(self.typed, Typed::Cell(_))
    }

    /// Whether the key is part of what is being typed.
    pub fn wants(&self, key: Key) -> bool {
        match key {
            Key::Letter(_) => self.is_naming(),
            other => other == Key::Escape && self.typed != Typed::Nothing,
        }
    }

    pub fn echo(&self) -> Option<String> {
        match &self.typed {
            Typed::Nothing => (self.moved_by == Input::Tap).then(|| {
                format!("Tap again for {}", self.rules.placement().move_to(self.cell).in_words())
            }),
            Typed::Column(text) => Some(format!("Column {text}_")),
            Typed::Cell(text) => Some(format!("Cell {text}_")),
        }
    }

    /// For a screen reader: the lines through the aim, if the arrows have just put it there.
    pub fn reading(&self, coach: &Coach, game: &Game) -> Option<String> {
        let cell = self.landing(game).unwrap_or(self.focus(game, true));
        (self.moved_by == Input::Keys)
            .then(|| coach.read_cell(self.rules, cell, |it| game.square(it)))
    }

    /// Takes a tap on a small cell, and returns whether it is the second there.
    pub fn tap(&mut self, cell: Cell) -> bool {
        let [aimed, tapped] = [self.cell, cell].map(|it| self.rules.placement().move_to(it));
        let is_second = self.moved_by == Input::Tap && aimed == tapped;
        self.point_at(cell);
        self.moved_by = if is_second { Input::Other } else { Input::Tap };
        is_second
    }

    pub fn point_at(&mut self, cell: Cell) {
        (self.typed, self.moved_by) = (Typed::Nothing, Input::Other);
        if self.rules.contains(cell) {
            self.cell = cell;
        }
    }

    pub fn go_to(&mut self, cell: Option<Cell>) {
        if let Some(cell) = cell {
            self.point_at(cell);
            self.camera.reveal(cell);
        }
    }

    pub fn clear_typed(&mut self) {
        self.typed = Typed::Nothing;
    }

    /// Ends the wait for a second tap, and the reading of the aim, as something else has happened.
    pub fn settle(&mut self) {
        self.moved_by = Input::Other;
    }

    /// Moves the aim, stopping at the edges that don't join.
    pub fn shift(&mut self, right: isize, up: isize) {
        let (from, surface) = (self.cell(), self.rules.surface());
        let step = |at: usize, by: isize, cells: usize, is_ring: bool| match is_ring {
            true => (at as isize + by).rem_euclid(cells as isize) as usize,
            false => at.saturating_add_signed(by).min(cells - 1),
        };
        let column = step(from.column(), right, self.rules.width(), surface.joins_sides());
        let row = step(from.row(), up, self.rules.height(), surface.joins_top_and_bottom());
        self.point_at(Cell::new(column, row));
        self.moved_by = Input::Keys;
    }

    /// Returns the cell that was clicked, if one was.
    pub fn gesture(&mut self, gesture: Gesture, focus: Cell) -> Option<Cell> {
        match gesture {
            // A nudge of the mouse must not cost a half-typed number.
            Gesture::Hovered(cell) if self.typed == Typed::Nothing => self.point_at(cell),
            Gesture::Hovered(_) | Gesture::RightClicked(_) => {}
            Gesture::Touched(cell) => return self.tap(cell).then_some(cell),
            Gesture::Shifted(shift) => self.camera.follow(shift, focus),
            Gesture::Clicked(cell) => {
                self.clear_typed();
                return Some(cell);
            }
        }
        None
    }

    pub fn press(&mut self, Press { key, repeat }: Press, game: &Game) -> Keyed {
        let drops = matches!(key, Key::Arrow(0, ..0)) && !self.is_free();
        // Holding a key down aims, pans or erases. It never plays a second move.
        if repeat && (drops || !matches!(key, Key::Arrow(..) | Key::Pan(..) | Key::Backspace)) {
            return Keyed::Nothing;
        }
        let is_direct = !self.is_free() && self.rules.width() <= 9;
        let digit = |digit: u8| char::from(b'0' + digit);
        match (key, &mut self.typed) {
            (Key::Digit(number), Typed::Nothing) if is_direct => {
                return Keyed::Chose(Cell::new(usize::from(number).wrapping_sub(1), 0));
            }
            (Key::Digit(number), Typed::Nothing) => {
                self.typed = Typed::Column(digit(number).into())
            }
            (Key::Digit(number), Typed::Column(text) | Typed::Cell(text))
                if text.len() < LONGEST_TYPED =>
            {
                text.push(digit(number));
            }
            (Key::Letter('/' | ':'), _) => self.typed = Typed::Cell(String::new()),
            (Key::Letter(letter @ 'a'..='z'), Typed::Cell(text)) if text.len() < LONGEST_TYPED => {
                text.push(letter)
            }
            (Key::Backspace, Typed::Column(text)) if text.len() > 1 => _ = text.pop(),
            (Key::Backspace, Typed::Cell(text)) if !text.is_empty() => _ = text.pop(),
            (Key::Backspace | Key::Escape, _) => self.clear_typed(),
            (Key::Enter | Key::Space, _) => return self.confirm(game),
            (Key::Arrow(..), _) if drops => return self.confirm(game),
            (Key::Arrow(right, up), _) => self.shift(right, up),
            (Key::Pan(right, up), _) => {
                self.camera.pan(right, up);
                return Keyed::Nothing;
            }
            _ => return Keyed::Nothing,
        }
        // A first digit would fling the view to the far left on the way to its column.
        if !matches!(&self.typed, Typed::Column(text) | Typed::Cell(text) if text.len() == 1) {
            self.camera.reveal(self.landing(game).unwrap_or(self.focus(game, true)));
        }
        Keyed::Aimed
    }

    fn confirm(&mut self, game: &Game) -> Keyed {
        let (typed, text) = (self.typed_cell(), std::mem::replace(&mut self.typed, Typed::Nothing));
        let is_whole_name = matches!(&text, Typed::Cell(name) if name.parse::<Cell>().is_ok());
        match (typed, text) {
            (None, Typed::Cell(_)) => {
                Keyed::Refused("A cell is a letter and a number, such as b2.".to_owned())
            }
            // With free placement, a column alone only aims.
            (Some(cell), _) if self.is_free() && !is_whole_name => {
                self.point_at(cell);
                self.camera.reveal(self.cell);
                let refusal = format!("Columns go from 1 to {}.", self.rules.width());
                if self.rules.contains(cell) { Keyed::Aimed } else { Keyed::Refused(refusal) }
            }
            _ => {
                let cell = typed.unwrap_or(self.cell);
                _ = game
                    .landing(self.rules.placement().move_to(cell))
                    .map(|it| self.camera.reveal(it));
                Keyed::Chose(cell)
            }
        }
    }

    /// What has been typed, which may be off the board. A column alone keeps the aim's row.
    fn typed_cell(&self) -> Option<Cell> {
        match &self.typed {
            Typed::Nothing => None,
            Typed::Column(text) => {
                Some(Cell::new(text.parse::<usize>().ok()?.wrapping_sub(1), self.cell.row()))
            }
            Typed::Cell(text) => {
                text.parse().or_else(|_| format!("{text}{}", self.cell.row() + 1).parse()).ok()
            }
        }
    }

    fn is_free(&self) -> bool {
        self.rules.placement() == Placement::Free
    }
}
