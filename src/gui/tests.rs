//! The window's flows, through `update` and the simulator, with no display.

use iced::keyboard::key::{Code, Named, Physical};
use iced::keyboard::{self, Location, Modifiers};
use iced::{Padding, Point, Rectangle, Size};
use iced_test::simulator;

use super::Window;
use super::app::{App, Message};
use super::grid::Grid;
use super::keys::{self, Key, Press};
use super::painter::shape;
use super::play;
use crate::{Cell, Control, Level, Overrides, PlayerId, Reply, SavedGame, Turn};

const PEOPLE: &str = "seats: [(), (control: Human)]";
const LEFT: Key = Key::Arrow(-1, 0);
const RIGHT: Key = Key::Arrow(1, 0);
const UP: Key = Key::Arrow(0, 1);
const DOWN: Key = Key::Arrow(0, -1);

fn open(fields: &str) -> App {
    let start = SavedGame::from_ron(&format!("({fields})"), &Overrides::default()).unwrap();
    App::new(Window::new(start).with_seed(1)).0
}

fn press(app: &mut App, keys: impl IntoIterator<Item = Key>) {
    for key in keys {
        let _ = app.update(Message::Pressed(Press { key, repeat: false }));
    }
}

fn digits(text: &str) -> impl Iterator<Item = Key> {
    text.bytes().map(|digit| Key::Digit(digit - b'0'))
}

fn click(app: &mut App, label: &str) {
    let mut screen = simulator(app.view());
    screen.click(label).unwrap();
    for message in screen.into_messages() {
        let _ = app.update(message);
    }
}

fn shows(app: &App, text: &str) -> bool {
    simulator(app.view()).find(text).is_ok()
}

fn moves(app: &App) -> String {
    app.play.table.game().notation()
}

fn think(app: &App) -> Reply {
    let Turn::Computer(thought) = app.play.table.turn() else { panic!("not a computer's turn") };
    thought.think()
}

fn deliver(app: &mut App, reply: Reply) {
    let _ = app.update(Message::Play(play::Message::Replied(reply)));
}

#[test]
fn the_default_game_waits_for_red_and_then_for_the_computer() {
    let mut app = open("");
    assert!(shows(&app, "Red to move"));
    press(&mut app, digits("34"));
    assert_eq!(moves(&app), "3", "a person can't move for the computer");
    assert!(shows(&app, "Blue is thinking…"));
    let reply = think(&app);
    deliver(&mut app, reply);
    assert_eq!(app.play.table.game().ply(), 2);
}

#[test]
fn a_win_asks_for_a_rematch() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("12121213"));
    assert_eq!(moves(&app), "1 2 1 2 1 2 1");
    assert!(shows(&app, "Red wins!") && shows(&app, "Play again?"));
    click(&mut app, "Play again");
    assert_eq!(moves(&app), "-");
}

#[test]
fn a_draw_asks_for_a_rematch() {
    let mut app = open(&format!("width: 3, height: 1, connect: 3, {PEOPLE}"));
    press(&mut app, digits("123"));
    assert!(shows(&app, "It's a draw") && shows(&app, "Play again?"));
    press(&mut app, [Key::Letter('r')]);
    assert_eq!(moves(&app), "-");
}

#[test]
fn a_refused_move_gives_a_hint_and_costs_no_turn() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("1111111"));
    assert!(shows(&app, "Column 1 is full.") && shows(&app, "Red to move"));
    press(&mut app, digits("0"));
    assert!(shows(&app, "Columns go from 1 to 6."));
    assert_eq!(app.play.table.game().ply(), 6);
}

#[test]
fn a_reply_after_a_restart_or_a_new_game_is_dropped() {
    for restart in [&[Key::Letter('r')][..], &[Key::Letter('n'), Key::Enter]] {
        let mut app = open("");
        press(&mut app, digits("3"));
        let late = think(&app);
        press(&mut app, restart.iter().copied().chain(digits("3")));
        deliver(&mut app, late);
        assert_eq!(moves(&app), "3");
    }
}

#[test]
fn arrows_stop_at_the_edges_and_the_aim_stays_where_a_person_played() {
    let mut app = open(PEOPLE);
    press(&mut app, [LEFT; 9].into_iter().chain([Key::Enter]));
    press(&mut app, [RIGHT; 9].into_iter().chain([Key::Space]));
    press(&mut app, [Key::Digit(2), DOWN, RIGHT, Key::Enter]);
    assert_eq!(moves(&app), "1 6 2 2 3");
}

#[test]
fn a_held_key_plays_once() {
    let mut app = open(PEOPLE);
    for key in [Key::Digit(1), Key::Enter, DOWN, RIGHT] {
        let _ = app.update(Message::Pressed(Press { key, repeat: true }));
    }
    assert_eq!((moves(&app).as_str(), app.play.aim.cell().column()), ("-", 3));
}

#[test]
fn a_wide_board_takes_typed_numbers() {
    let mut app = open(&format!("width: 100, {PEOPLE}"));
    press(&mut app, digits("47"));
    assert!(shows(&app, "Column 47_"));
    assert_eq!(app.play.aim.cell().column(), 46);
    press(&mut app, [Key::Backspace, Key::Digit(2), Key::Enter]);
    press(&mut app, [Key::Digit(9), Key::Escape, Key::Enter]);
    press(&mut app, digits("1001").chain([Key::Enter]));
    assert!(shows(&app, "Columns go from 1 to 100."));
    press(&mut app, digits("100").chain([Key::Enter]));
    assert_eq!(moves(&app), "42 42 100");
}

#[test]
fn with_free_placement_digits_aim_and_all_arrows_move() {
    let mut app = open(&format!("width: 15, height: 15, placement: Free, {PEOPLE}"));
    press(&mut app, digits("12").chain([Key::Enter]));
    assert_eq!(moves(&app), "-");
    press(&mut app, [UP, Key::Enter, Key::Enter]);
    assert!(shows(&app, "l9 is taken."));
    press(&mut app, [DOWN, DOWN, LEFT, Key::Space]);
    assert_eq!(moves(&app), "l9 k7");
}

#[test]
fn a_click_plays_in_the_column_under_the_mouse() {
    let mut app = open(PEOPLE);
    for x in [40.0, 720.0] {
        let mut screen = simulator(app.view());
        screen.point_at(Point::new(x, 300.0));
        screen.simulate(iced_test::simulator::click());
        for message in screen.into_messages() {
            let _ = app.update(message);
        }
    }
    assert_eq!(moves(&app), "1 6");
}

#[test]
fn the_form_sets_size_run_players_and_level() {
    let mut app = open("");
    click(&mut app, "New game");
    press(
        &mut app,
        digits("12").chain([DOWN, Key::Digit(8), DOWN, RIGHT, DOWN, RIGHT, DOWN, RIGHT]),
    );
    click(&mut app, "Start");
    assert_eq!(app.play.config.rules().to_string(), "12×8, 5 in a row, 3 players");
    let expert = Control::from(Level::Expert);
    assert_eq!(app.play.config.controls().collect::<Vec<_>>(), [Control::Human, expert, expert]);
}

#[test]
fn the_form_refuses_bad_rules_and_cancelling_keeps_the_game() {
    let mut app = open(PEOPLE);
    press(&mut app, [Key::Digit(1), Key::Letter('n'), DOWN, DOWN, Key::Digit(9), Key::Enter]);
    assert!(shows(&app, "On this board a run can be 1 to 6 long."));
    press(&mut app, [Key::Escape]);
    assert!(shows(&app, "Blue to move"));
}

#[test]
fn digits_are_read_from_the_top_row_the_numpad_and_azerty() {
    let read = |key, modified_key, code, modifiers| {
        let event = keyboard::Event::KeyPressed {
            key,
            modified_key,
            physical_key: Physical::Code(code),
            location: Location::Standard,
            modifiers,
            text: None,
            repeat: false,
        };
        keys::read(event).map(|press| press.key)
    };
    let text = |text: &str| keyboard::Key::Character(text.into());
    let left = || keyboard::Key::Named(Named::ArrowLeft);
    let plain = Modifiers::empty();
    assert_eq!(read(text("4"), text("4"), Code::Digit4, plain), Some(Key::Digit(4)));
    assert_eq!(read(left(), text("4"), Code::Numpad4, plain), Some(Key::Digit(4)));
    assert_eq!(read(left(), left(), Code::Numpad4, plain), Some(LEFT));
    assert_eq!(read(text("&"), text("&"), Code::Digit1, plain), Some(Key::Digit(1)));
    assert_eq!(read(text("к"), text("к"), Code::KeyR, plain), Some(Key::Letter('r')));
    assert_eq!(read(text("r"), text("r"), Code::KeyR, Modifiers::CTRL), None);
}

#[test]
fn the_grid_fits_any_window_and_finds_its_own_cells() {
    for (columns, rows) in [(1, 1), (6, 6), (100, 100), (1000, 1), (3, 1000)] {
        for size in [Size::new(200.0, 300.0), Size::new(3840.0, 2160.0)] {
            let bounds = Rectangle::new(Point::new(7.0, 9.0), size);
            let grid = Grid::fit(columns, rows, bounds, Padding::new(8.0));
            assert!(grid.area.is_within(&bounds));
            for cell in [Cell::new(0, 0), Cell::new(columns - 1, rows / 2)] {
                assert_eq!(grid.cell_at(grid.square(cell).center()), Some(cell));
            }
        }
    }
}

#[test]
fn pieces_too_small_for_numbers_differ_in_shape() {
    let shapes: Vec<_> = (0..16).map(|index| shape(PlayerId::new(index), 8.0)).collect();
    assert!(shapes.iter().enumerate().all(|(index, shape)| !shapes[..index].contains(shape)));
}
