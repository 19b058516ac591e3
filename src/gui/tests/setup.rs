//! The new-game screen.

use super::*;
use crate::gui::setup::{self, Field};
use crate::{Control, Level};

#[test]
fn the_form_sets_size_run_players_and_level() {
    let mut app = open("");
    click(&mut app, "New game");
    press(
        &mut app,
        digits("12").chain([DOWN, Key::Digit(8), DOWN, RIGHT, DOWN, RIGHT, DOWN, RIGHT]),
    );
    click(&mut app, "Start");
    assert_eq!(app.play.session.config().rules().to_string(), "12×8, 5 in a row, 3 players");
    let expert = Control::from(Level::Expert);
    assert_eq!(
        app.play.session.config().controls().collect::<Vec<_>>(),
        [Control::Human, expert, expert]
    );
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
fn each_seat_has_its_name_colour_and_control() {
    let mut app = open("");
    let write = |app: &mut App, field, text: &str| {
        let _ = app.update(Message::Setup(setup::Message::Wrote(field, text.to_owned())));
    };
    press(&mut app, letters("n"));
    write(&mut app, Field::Name(0), "Åsa");
    write(&mut app, Field::Color(1), "gren");
    press(&mut app, [Key::Enter]);
    assert!(shows(&app, r##""gren" is not "#RRGGBB" or a colour's name, such as "teal"."##));
    write(&mut app, Field::Color(1), "#1e9e52");
    press(&mut app, [Key::Tab { backwards: false }, LEFT, Key::Enter]);
    let [first, second] = app.play.session.config().seats() else { panic!("two seats") };
    assert_eq!((first.name(), second.name()), ("Åsa", "Green"));
    assert_eq!(
        (second.color().rgb(), second.control()),
        ([0x1e, 0x9e, 0x52], Level::Medium.into())
    );
}

#[test]
fn a_preset_or_an_opened_config_fills_the_form() {
    let mut app = open("");
    press(&mut app, letters("n"));
    click(&mut app, "Gomoku");
    assert!(shows(&app, "15×15, 5 in a row, free placement"));
    paste(&mut app, "(width: 9, players: 3)");
    assert!(shows(&app, "9×6, 4 in a row, 3 players") && shows(&app, "Start"));
}

#[test]
fn the_opponents_level_spares_the_person_wherever_they_sit() {
    let mut app = open("seats: [(control: Hard), (control: Human)]");
    press(&mut app, letters("n").chain([DOWN, DOWN, DOWN, RIGHT, DOWN, RIGHT, Key::Enter]));
    let controls: Vec<_> = app.play.session.config().controls().collect();
    assert_eq!(controls, [Level::Expert.into(), Control::Human, Level::Expert.into()]);
}
