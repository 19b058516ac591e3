//! The board inside another iced application: `cargo run --release --example widget`.

use iced::widget::{button, column, row, text};
use iced::{Element, Fill, Font};
use inarow::gui::{Board, BoardEvent};
use inarow::{Game, Level, Limits};

#[derive(Default)]
struct App {
    game: Game,
    board: Board,
}

#[derive(Clone, Debug)]
enum Message {
    Board(BoardEvent),
    Clear,
}

impl App {
    fn update(&mut self, message: Message) {
        match message {
            Message::Clear => self.game = Game::default(),
            Message::Board(event) => {
                // This level answers at once. For one that thinks, use a `Table` and a thread.
                if let Some(mv) = self.board.update(event, &self.game)
                    && self.game.play(mv).is_ok()
                    && let Ok(reply) = Level::Medium.player(1).choose(&self.game, &Limits::new())
                {
                    self.game.play(reply).expect("a level plays legal moves");
                }
            }
        }
    }

    fn view(&self) -> Element<'_, Message> {
        let moves = text(format!("Moves: {}", self.game.notation())).width(Fill);
        let bar = row![moves, button("Clear").on_press(Message::Clear)];
        column![bar, self.board.view(&self.game).map(Message::Board)].padding(16).into()
    }
}

fn main() -> iced::Result {
    let font = Font::with_name("Fira Sans");
    iced::application(App::default, App::update, App::view).default_font(font).run()
}
