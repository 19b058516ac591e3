//! The layout, from a phone's to a large screen's.

use iced::Rectangle;

use super::*;
use crate::gui::board::{Gesture, Shift};

#[test]
fn the_main_buttons_lie_within_the_window_at_any_size() {
    let crowd = "width: 100, height: 100, connect: 5, players: 5";
    for (width, height) in [
        (320.0, 568.0),
        (568.0, 320.0),
        (375.0, 553.0),
        (844.0, 390.0),
        (960.0, 680.0),
        (1920.0, 1080.0),
    ] {
        for (fields, keys, labels) in [
            ("", "", ["Your turn", "Hint"]),
            (crowd, "", ["Your turn", "Hint"]),
            (PEOPLE, "1212121", ["Red wins!", "Play again"]),
            ("", "n", ["New game", "Start"]),
            ("", "b", ["Block", "Play"]),
            (PEOPLE, "34x", ["Comment", "Review"]),
        ] {
            let mut app = open(fields);
            let key =
                |sign: char| sign.to_digit(10).map_or(Key::Letter(sign), |it| Key::Digit(it as u8));
            press(&mut app, keys.chars().map(key));
            let size = Size::new(width, height);
            let mut screen = Simulator::with_size(crate::gui::settings(), size, app.view());
            for label in labels {
                let bounds = screen.find(label).map(|found| found.bounds());
                let is_inside =
                    |it: &Rectangle| it.height > 10.0 && it.is_within(&Rectangle::with_size(size));
                assert!(bounds.as_ref().is_ok_and(is_inside), "{label} at {size:?}: {bounds:?}");
            }
        }
    }
}

#[test]
fn the_move_list_shows_where_it_has_room_and_its_key_always_changes_that() {
    for (size, has_room) in [(Size::new(960.0, 680.0), true), (Size::new(360.0, 640.0), false)] {
        let mut app = open(PEOPLE);
        let _ = app.update(Message::Resized(size));
        press(&mut app, digits("34"));
        for is_listed in [has_room, !has_room, has_room] {
            let mut screen = Simulator::with_size(crate::gui::settings(), size, app.view());
            assert_eq!(screen.find("column 4").is_ok(), is_listed, "{size:?}");
            drop(screen);
            press(&mut app, letters("m"));
        }
    }
}

/// The cards depend on what is in view, and the board's room on the cards.
#[test]
fn the_layout_comes_to_rest_at_any_height() {
    let crowd =
        "width: 100, height: 100, players: 3, seats: [(), (control: Leftmost), (control: Copycat)]";
    let threat_in_row_7 = "52 52 52 50 52 1 60 52 20 62 52 22";
    let gomoku = "width: 15, height: 15, connect: 5, placement: Free";
    for (fields, moves, key) in [(crowd, threat_in_row_7, "m"), (gomoku, "-", "k")] {
        let mut app = open(fields);
        paste(&mut app, moves);
        press(&mut app, letters(key));
        for height in (480..800).step_by(20) {
            let size = Size::new(360.0, height as f32);
            let is_at_rest = (0..6).any(|_| {
                let mut screen = Simulator::with_size(crate::gui::settings(), size, app.view());
                let now = iced::time::Instant::now();
                screen.simulate([Event::Window(iced::window::Event::RedrawRequested(now))]);
                let is_boards = |it: &Message| !matches!(it, Message::Resized(_));
                let messages = Vec::from_iter(screen.into_messages().filter(is_boards));
                messages.into_iter().map(|message| drop(app.update(message))).count() == 0
            });
            assert!(is_at_rest, "{fields} at {size:?}");
        }
    }
}

#[test]
fn a_phone_shows_the_whole_winning_line() {
    let resize =
        |height| play::Message::Board(Gesture::Shifted(Shift::Resize(Size::new(284.0, height))));
    let mut app = open(&format!("width: 100, height: 100, connect: 5, {PEOPLE}"));
    let _ = app.update(Message::Play(resize(210.0)));
    paste(&mut app, "57 1 58 1 59 3 60 3 61");
    for height in [210.0, 260.0] {
        let run = app.play.shown().winning_line();
        assert!(run.len() == 5 && run.iter().all(|&cell| app.play.aim.camera.view().shows(cell)));
        let _ = app.update(Message::Play(resize(height + 20.0)));
    }
}
