//! The game screen's state, and what each input does to it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use iced::Task;

use super::Window;
use super::aim::Aim;
use super::background::in_background;
use super::keys::{Key, Press};
use crate::config::{Config, SavedGame, Seat};
use crate::players::{Reply, Table, Turn, TurnError};
use crate::rules::{Cell, Outcome, Placement, PlayerId};

/// An instant reply can't be followed, so each is held back for a moment.
const LONGEST_PAUSE: Duration = Duration::from_millis(300);
/// The pauses of one round add up to no more than this.
const PAUSES_PER_ROUND: Duration = Duration::from_millis(900);

pub(super) struct Play {
    pub config: Config,
    pub table: Table,
    pub aim: Aim,
    /// Why the last input did nothing.
    pub hint: Option<String>,
    pub save_error: Option<String>,
    save_to: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Pressed(Press),
    Hovered(Cell),
    Clicked(Cell),
    Replied(Reply),
    Restart,
}

impl Play {
    pub fn new(options: Window) -> Self {
        let (config, game) = options.start.into_parts();
        let table = Table::new(game, config.controls(), options.seed);
        let aim = Aim::new(config.rules());
        Self { config, table, aim, hint: None, save_error: None, save_to: options.save_to }
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Pressed(press) => return self.press(press),
            // A nudge of the mouse must not cost a half-typed number.
            Message::Hovered(cell) if self.aim.typed().is_empty() => self.aim.point_at(cell),
            Message::Hovered(_) => {}
            Message::Clicked(cell) => return self.play_at(cell),
            Message::Replied(reply) => match self.table.accept(reply) {
                Ok(_) => return self.moved(),
                Err(TurnError::Stale) => {}
                Err(error) => self.hint = Some(sentence(error)),
            },
            Message::Restart => {
                self.table.restart();
                self.aim.clear_typed();
                self.hint = None;
                return self.let_computer_think();
            }
        }
        Task::none()
    }

    pub fn let_computer_think(&self) -> Task<Message> {
        let Turn::Computer(thought) = self.table.turn() else { return Task::none() };
        let pause = LONGEST_PAUSE.min(PAUSES_PER_ROUND / (self.config.seats().len() as u32 - 1));
        in_background(move || {
            let start = Instant::now();
            let reply = thought.think();
            std::thread::sleep(pause.saturating_sub(start.elapsed()));
            Message::Replied(reply)
        })
    }

    pub fn seat(&self, player: PlayerId) -> &Seat {
        &self.config.seats()[player.index()]
    }

    /// The person whose turn it is, if it is a person's.
    pub fn person_to_move(&self) -> Option<PlayerId> {
        self.table.game().to_move().filter(|&player| self.table.is_human(player))
    }

    pub fn status(&self) -> String {
        let game = self.table.game();
        let name = |player| self.seat(player).name();
        match (game.to_move(), game.outcome()) {
            (Some(player), _) if !self.table.is_human(player) => {
                format!("{} is thinking…", name(player))
            }
            (Some(player), _) if name(player) == "You" => "Your move".to_owned(),
            (Some(player), _) => format!("{} to move", name(player)),
            (_, Some(Outcome::Won(player))) if name(player) == "You" => "You win!".to_owned(),
            (_, Some(Outcome::Won(player))) => format!("{} wins!", name(player)),
            _ => "It's a draw".to_owned(),
        }
    }

    fn press(&mut self, Press { key, repeat }: Press) -> Task<Message> {
        let rules = self.config.rules();
        let has_gravity = rules.placement() == Placement::Gravity;
        let drops = matches!(key, Key::Arrow(0, ..0)) && has_gravity;
        // Holding a key down aims or erases. It never plays a second move.
        if repeat && (drops || !matches!(key, Key::Arrow(..) | Key::Backspace)) {
            return Task::none();
        }
        self.hint = None;
        match key {
            Key::Letter('r') => return self.update(Message::Restart),
            Key::Digit(digit) if has_gravity && rules.width() <= 9 => {
                return self.play_at(Cell::new(usize::from(digit).wrapping_sub(1), 0));
            }
            Key::Digit(digit) => self.aim.type_digit(digit),
            Key::Backspace => self.aim.erase_digit(),
            Key::Escape => self.aim.clear_typed(),
            Key::Enter | Key::Space => return self.confirm(),
            Key::Arrow(..) if drops => return self.confirm(),
            Key::Arrow(right, up) => self.aim.shift(right, up),
            Key::Letter(_) | Key::Tab { .. } => {}
        }
        Task::none()
    }

    fn confirm(&mut self) -> Task<Message> {
        let rules = self.config.rules();
        match self.aim.typed_cell() {
            Some(cell) if rules.placement() == Placement::Free => {
                self.aim.point_at(cell);
                let width = rules.width();
                self.hint =
                    (!rules.contains(cell)).then(|| format!("Columns go from 1 to {width}."));
                Task::none()
            }
            typed => self.play_at(typed.unwrap_or(self.aim.cell())),
        }
    }

    fn play_at(&mut self, cell: Cell) -> Task<Message> {
        let result = self.table.play(self.config.rules().placement().move_to(cell));
        self.aim.point_at(cell);
        match result {
            Ok(_) => return self.moved(),
            Err(_) if self.table.game().outcome().is_some() => {}
            Err(error) => self.hint = Some(sentence(error)),
        }
        Task::none()
    }

    fn moved(&mut self) -> Task<Message> {
        self.hint = None;
        if let Some(path) = &self.save_to {
            let saved = SavedGame::new(self.config.clone(), self.table.game().clone());
            self.save_error = saved.save(path).err().map(|error| error.to_string());
        }
        self.let_computer_think()
    }
}

/// An error's message, to stand on its own.
pub(super) fn sentence(error: impl ToString) -> String {
    let mut text = error.to_string() + ".";
    // A cell's name keeps its case.
    if !text.split(' ').next().is_some_and(|word| word.ends_with(|c: char| c.is_ascii_digit()))
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    text
}
