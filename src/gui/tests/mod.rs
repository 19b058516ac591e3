//! The window's flows, through `update` and the simulator, with no display.

mod analysing;
mod editing;
mod family;
mod keeping;
mod learning;
mod levels;
mod links;
mod past;
mod playing;
mod puzzles;
mod random_use;
mod refereeing;
#[cfg(feature = "server")]
mod rooms;
mod seats;
mod setup;
mod sizes;
mod swap2;
mod touch;
mod variants;

use std::path::Path;

use iced::futures::executor::block_on_stream;
use iced::{Event, Point, Size, Task, mouse};
use iced_test::Simulator;
use iced_test::runtime::{self, task};

use super::Window;
use super::app::{App, Message, Screen};
use super::board::Scene;
use super::editor::Editor;
use super::keys::{Key, Press};
use super::platform::Writer;
use super::play;
use crate::{Cell, Command, Move, Outcome, Overrides, PlayerId, Reply, SavedGame, Turn};

const PEOPLE: &str = "seats: [(), (control: Human)]";
const LEFT: Key = Key::Arrow(-1, 0);
const RIGHT: Key = Key::Arrow(1, 0);
const UP: Key = Key::Arrow(0, 1);
const DOWN: Key = Key::Arrow(0, -1);

fn window(fields: &str) -> Window {
    let start = SavedGame::from_ron(&format!("({fields})"), &Overrides::default()).unwrap();
    Window::new(start).with_seed(1)
}

fn open(fields: &str) -> App {
    App::new(window(fields), Writer::start()).0
}

fn start_in(folder: &Path, fields: &str) -> App {
    start_with(folder, window(fields))
}

fn start_with(folder: &Path, window: Window) -> App {
    let window = Window { state_folder: Some(folder.to_owned()), ..window };
    let (mut app, task) = App::new(window, Writer::start());
    finish(&mut app, task);
    app
}

fn play(app: &mut App, keys: impl IntoIterator<Item = Key>) {
    keys.into_iter().for_each(|key| settle(app, key));
}

/// Drops pieces for every seat, a computer's too.
fn force(app: &mut App, columns: &str) {
    let tasks = columns.bytes().map(|digit| {
        let next = app.play.apply(Command::Force(Move::drop(usize::from(digit - b'1'))));
        app.follow_game(next.unwrap())
    });
    let last = Vec::from_iter(tasks).pop().unwrap();
    finish(app, last);
}

/// Presses keys, and drops the background work that they ask for.
fn press(app: &mut App, keys: impl IntoIterator<Item = Key>) {
    for key in keys {
        let _ = app.update(pressed(key));
    }
}

/// Presses a key, and sees all the work through that follows from it.
fn settle(app: &mut App, key: Key) {
    send(app, pressed(key));
}

fn finish(app: &mut App, task: Task<Message>) {
    for action in task::into_stream(task).into_iter().flat_map(block_on_stream) {
        if let runtime::Action::Output(message) = action {
            send(app, message);
        }
    }
}

fn pressed(key: Key) -> Message {
    Message::Pressed(Press { key, repeat: false })
}

fn send(app: &mut App, message: Message) {
    let task = app.update(message);
    finish(app, task);
}

fn saved(app: &App) -> SavedGame {
    app.play.session.table().saved()
}

fn paste(app: &mut App, text: &str) {
    send(app, Message::Pasted(Some(text.to_owned())));
}

fn digits(text: &str) -> impl Iterator<Item = Key> {
    text.bytes().map(|digit| Key::Digit(digit - b'0'))
}

fn letters(text: &str) -> impl Iterator<Item = Key> {
    text.chars().map(Key::Letter)
}

fn screen(app: &App) -> Simulator<'_, Message> {
    Simulator::with_size(super::settings(), Size::new(1024.0, 768.0), app.view())
}

/// Paints the smallest window.
fn draw(app: &App) {
    let mut screen = Simulator::with_size(super::settings(), Size::new(360.0, 480.0), app.view());
    screen.snapshot(&iced::Theme::Light).unwrap();
}

fn click(app: &mut App, label: &str) {
    let mut screen = screen(app);
    screen.click(label).unwrap();
    for message in screen.into_messages() {
        let _ = app.update(message);
    }
}

fn shows(app: &App, text: &str) -> bool {
    screen(app).find(text).is_ok()
}

fn shows_part(app: &App, part: &'static str) -> bool {
    use iced_test::selector::Candidate;
    let has_part = |candidate: Candidate<'_>| {
        matches!(candidate, Candidate::Text { content, .. } if content.contains(part)).then_some(())
    };
    screen(app).find(has_part).is_ok()
}

fn scene(app: &App) -> Scene<'_> {
    app.board().scene(app.preferences)
}

fn editor(app: &App) -> Option<&Editor> {
    if let Screen::Editor(editor) = app.screens.last()? { Some(editor) } else { None }
}

fn moves(app: &App) -> String {
    app.play.session.game().notation()
}

/// The moves up to the position on show, which may be the analysis board's.
fn shown(app: &App) -> String {
    app.shown().0.notation()
}

fn ply(app: &App) -> usize {
    app.play.session.game().ply()
}

/// The moves of each past game, the shortest first.
fn past_games(folder: &Path) -> Vec<String> {
    let paths =
        std::fs::read_dir(folder.join("games")).into_iter().flatten().map(|it| it.unwrap().path());
    let games = paths.map(|path| SavedGame::load(path, &Overrides::default()).unwrap_or_default());
    let mut moves = Vec::from_iter(games.map(|saved| saved.game().notation()));
    moves.sort_by_key(|moves| (moves.len(), moves.clone()));
    moves
}

fn think(app: &App) -> Reply {
    let Turn::Computer(thought) = app.play.session.table().turn() else {
        panic!("a person's turn")
    };
    thought.think()
}

fn deliver(app: &mut App, reply: Reply) {
    let _ = app.update(Message::Play(play::Message::Replied(reply)));
}

fn answer(app: &mut App) {
    deliver(app, think(app));
}
