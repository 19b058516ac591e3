//! Aiming, playing and starting again.

use iced::keyboard::key::{Code, Named, Physical};
use iced::keyboard::{self, Location, Modifiers};

use super::*;
use crate::gui::keys;

#[test]
fn the_default_game_waits_for_the_person_and_then_for_the_computer() {
    let mut app = open("");
    assert!(shows(&app, "Your turn"));
    press(&mut app, digits("34"));
    assert_eq!(moves(&app), "3", "a person can't move for the computer");
    assert!(shows(&app, "Blue is thinking"));
    let reply = think(&app);
    deliver(&mut app, reply);
    assert_eq!(ply(&app), 2);
}

#[test]
fn a_win_asks_for_a_rematch() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("12121213"));
    assert_eq!(moves(&app), "1 2 1 2 1 2 1");
    assert!(shows(&app, "Red wins!") && shows_part(&app, "Play again?"));
    click(&mut app, "Play again");
    assert_eq!(moves(&app), "-");
}

#[test]
fn a_draw_asks_for_a_rematch() {
    let mut app = open(&format!("width: 3, height: 1, connect: 3, {PEOPLE}"));
    press(&mut app, digits("123"));
    assert!(shows(&app, "It's a draw") && shows_part(&app, "Play again?"));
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
    assert_eq!(ply(&app), 6);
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
    press(&mut app, [Key::Enter]);
    assert_eq!(moves(&app), "4");
}

#[test]
fn a_wide_board_takes_typed_numbers() {
    let mut app = open(&format!("width: 100, {PEOPLE}"));
    press(&mut app, digits("47"));
    assert!(shows(&app, "Column 47_"));
    assert_eq!(scene(&app).marks.aim.map(Cell::column), Some(46));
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
fn a_cell_can_be_typed_by_its_name_whose_letters_are_then_no_commands() {
    let mut app = open(&format!("width: 15, height: 15, placement: Free, {PEOPLE}"));
    press(&mut app, letters("/h").chain(digits("8")));
    assert!(shows(&app, "Cell h8_"));
    press(
        &mut app,
        [Key::Enter].into_iter().chain(letters("/d")).chain(digits("12")).chain([Key::Enter]),
    );
    press(&mut app, letters("/n").chain(digits("1")).chain(letters("n")).chain([Key::Enter]));
    assert!(shows_part(&app, "A cell is a letter and a number"));
    assert_eq!((moves(&app), app.preferences), ("h8 d12".to_owned(), Default::default()));
}

#[test]
fn a_crowd_is_told_what_the_rivals_did_and_warned_of_a_threat_out_of_view() {
    let mut app = open(
        "width: 100, height: 100, players: 3, seats: [(), (control: Leftmost), (control: Copycat)]",
    );
    paste(&mut app, "61 1 31 63 1 33 65 1 35");
    assert!(shows_part(&app, "can win with column 1. It is up to you to block it."));
    let threat = Cell::new(0, 3);
    assert!(!app.play.aim.camera.view().shows(threat));
    for way in ["Show me", "can win at"] {
        click(&mut app, "35");
        assert!(!app.play.aim.camera.view().shows(threat));
        click(&mut app, way);
        assert!(app.play.aim.camera.view().shows(threat));
    }
    press(&mut app, letters("u"));
    assert!(shows_part(&app, "played column 1, ") && !shows(&app, "Show me"));
}

#[test]
fn a_sign_on_the_rim_leads_to_its_move() {
    let mut app = open(&format!("width: 100, height: 100, {PEOPLE}"));
    paste(&mut app, "50 90");
    let latest = Cell::new(89, 0);
    app.play.aim.camera.reveal(Cell::new(49, 0));
    // Down the right rim, which is just left of the panel.
    let x = screen(&app).find("New").unwrap().bounds().x - 52.0;
    for y in (100..700).step_by(20) {
        if app.play.aim.camera.view().shows(latest) {
            return assert_eq!((moves(&app).as_str(), y > 500), ("50 90", true));
        }
        let mut screen = screen(&app);
        screen.point_at(Point::new(x, y as f32));
        screen.simulate([Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))]);
        screen.into_messages().for_each(|message| drop(app.update(message)));
    }
    panic!("no press found the sign");
}

#[test]
fn a_click_plays_in_the_column_under_the_mouse() {
    let mut app = open(PEOPLE);
    for x in [110.0, 610.0] {
        let mut screen = screen(&app);
        screen.point_at(Point::new(x, 300.0));
        screen.simulate(iced_test::simulator::click());
        for message in screen.into_messages() {
            let _ = app.update(message);
        }
    }
    assert_eq!(moves(&app), "1 6");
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
    assert_eq!(read(text("7"), text("?"), Code::Digit7, Modifiers::SHIFT), Some(Key::Letter('?')));
    assert_eq!(read(text("к"), text("к"), Code::KeyR, plain), Some(Key::Letter('r')));
    assert_eq!(read(text("r"), text("r"), Code::KeyR, Modifiers::COMMAND), Some(Key::Command('r')));
    assert_eq!(read(text("r"), text("r"), Code::KeyR, Modifiers::ALT), None);
}

#[test]
fn a_drag_pans_and_plays_nothing() {
    let mut app = open(&format!("width: 100, height: 100, {PEOPLE}"));
    let (mut screen, before) = (screen(&app), app.play.aim.camera.view().area.x);
    screen.point_at(Point::new(400.0, 300.0));
    screen.simulate([Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))]);
    let position = Point::new(300.0, 300.0);
    screen.point_at(position);
    let release = mouse::Event::ButtonReleased(mouse::Button::Left);
    screen.simulate([mouse::Event::CursorMoved { position }, release].map(Event::Mouse));
    screen.into_messages().for_each(|message| drop(app.update(message)));
    assert_eq!((ply(&app), app.play.aim.camera.view().area.x), (0, before - 100.0));
}

#[test]
fn a_large_board_opens_close_up_and_the_view_follows_the_aim_and_the_latest_moves() {
    let mut app = open(&format!("width: 100, height: 100, connect: 5, {PEOPLE}"));
    let is_shown = |app: &App, column| app.play.aim.camera.view().shows(Cell::new(column, 0));
    assert!(is_shown(&app, 49) && !is_shown(&app, 0) && !is_shown(&app, 99));
    press(&mut app, [Key::Arrow(10, 0); 5].into_iter().chain([Key::Enter]));
    assert!(is_shown(&app, 99));
    press(&mut app, digits("2").chain([Key::Enter]));
    assert!(is_shown(&app, 99) && !is_shown(&app, 1), "each has their own view back");
    press(&mut app, [Key::Enter]);
    assert!(is_shown(&app, 1) && moves(&app) == "100 2 100");
    press(&mut app, letters("l"));
    assert!(is_shown(&app, 99));
    press(&mut app, letters("z"));
    assert!(is_shown(&app, 0) && is_shown(&app, 99));
}

#[test]
fn undo_goes_back_to_the_last_human_turn_also_while_the_computer_thinks() {
    let mut app = open("seats: [(control: Leftmost), (control: Human)]");
    answer(&mut app);
    press(&mut app, letters("u"));
    assert_eq!(moves(&app), "1", "there is no earlier turn of a person's");
    press(&mut app, digits("3"));
    answer(&mut app);
    press(&mut app, digits("4"));
    let late = think(&app);
    press(&mut app, letters("u"));
    deliver(&mut app, late);
    assert_eq!(moves(&app), "1 3 1");
    press(&mut app, letters("u"));
    assert_eq!(moves(&app), "1");
    press(&mut app, letters("y"));
    assert_eq!(moves(&app), "1 3 1");
    settle(&mut app, Key::Letter('y'));
    assert_eq!(moves(&app), "1 3 1 4 1", "after the last redo the computer thinks again");
}

#[test]
fn the_score_follows_the_seats_as_they_take_turns_to_start() {
    let mut app = open(PEOPLE);
    let score = |app: &App| {
        [PlayerId::FIRST, PlayerId::SECOND].map(|id| app.play.session.count(Outcome::Won(id)))
    };
    press(&mut app, digits("1212121").chain(letters("r")).chain(digits("1212121")));
    assert_eq!(score(&app), [2, 0]);
    press(&mut app, letters("u"));
    assert_eq!(score(&app), [1, 0], "a win that is taken back doesn't count");
    press(&mut app, letters("ywr"));
    assert!(shows(&app, "Blue to move"));
    assert_eq!(score(&app), [0, 2]);
}

#[test]
fn computers_can_be_paused_stepped_and_sped_up() {
    let mut app = open("seats: [(control: Leftmost), (control: Leftmost)]");
    let late = think(&app);
    settle(&mut app, Key::Letter('p'));
    deliver(&mut app, late);
    assert!(shows(&app, "Paused") && ply(&app) == 0);
    settle(&mut app, Key::Letter('s'));
    settle(&mut app, Key::Letter('s'));
    assert_eq!(moves(&app), "1 1");
    press(&mut app, letters("fff"));
    assert!(shows(&app, "64×"));
    settle(&mut app, Key::Letter('p'));
    assert!(shows(&app, "Red wins!"));
}

#[test]
fn the_list_of_keys_takes_no_moves_and_closes_with_escape() {
    let mut app = open(PEOPLE);
    press(&mut app, letters("?").chain(digits("1")));
    assert!(shows(&app, "Hint") && !shows(&app, "Large boards"));
    press(&mut app, [Key::Enter]);
    assert!(shows(&app, "Large boards") && ply(&app) == 0);
    press(&mut app, [Key::Escape, Key::Digit(1)]);
    assert!(!shows(&app, "Large boards") && ply(&app) == 1);
}
