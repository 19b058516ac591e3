//! The new-game screen.

use super::*;
use crate::gui::setup::{self, Field};
use crate::{Control, Level};

#[test]
fn the_form_sets_size_run_players_and_level() {
    let mut app = open("");
    click(&mut app, "New");
    press(
        &mut app,
        digits("12").chain([DOWN, Key::Digit(8), DOWN, RIGHT, DOWN, RIGHT, DOWN, RIGHT]),
    );
    click(&mut app, "Start");
    assert_eq!(app.play.session.config().rules().to_string(), "12×8, 5 in a row, 3 players");
    let harder = Control::from(Level::Level9);
    assert_eq!(
        app.play.session.config().controls().collect::<Vec<_>>(),
        [Control::Human, harder, harder]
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
    let send = |app: &mut App, message| drop(app.update(Message::Setup(message)));
    press(&mut app, letters("n"));
    send(&mut app, setup::Message::Named(0, "Åsa".to_owned()));
    send(&mut app, setup::Message::Focus(Field::Color(1)));
    press(&mut app, [RIGHT, Key::Tab { backwards: false }, LEFT, Key::Enter]);
    let [first, second] = app.play.session.config().seats() else { panic!("two seats") };
    assert_eq!((first.name(), second.name()), ("Åsa", "Yellow"));
    let yellow = crate::Seat::default_for(PlayerId::new(2)).color();
    assert_eq!((second.color(), second.control()), (yellow, Level::Level7.into()));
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
    assert_eq!(controls, [Level::Level9.into(), Control::Human, Level::Level9.into()]);
}

#[test]
fn the_rarer_rules_unfold_and_each_can_be_set_by_keys() {
    let mut app = open("");
    press(&mut app, letters("n"));
    assert!(!shows(&app, "Edges that join"));
    press(&mut app, [DOWN; 7].into_iter().chain([RIGHT, DOWN, LEFT, DOWN, RIGHT, DOWN, RIGHT]));
    press(&mut app, [DOWN, DOWN, Key::Digit(3), DOWN, RIGHT, DOWN, LEFT]);
    assert!(shows(
        &app,
        "Take turns to drop 3 pieces into any columns, and whoever makes \
         exactly 4 in a row loses: a longer run doesn't count. Opposite edges join, so a run can \
         go round. Blue moves first."
    ));
    press(&mut app, [Key::Enter]);
    let fields =
        "surface: Torus, exact: true, misere: true, stones: 3, first_stones: 2, to_move: 2";
    assert_eq!(saved(&app), open(fields).play.session.table().saved());
}

#[test]
fn every_preset_can_be_chosen_and_starts_whole() {
    let mut app = open("");
    for name in crate::Config::preset_names().skip(1) {
        press(&mut app, [Key::Letter('n'), UP, RIGHT, Key::Enter]);
        assert_eq!(saved(&app), SavedGame::preset(name, &Overrides::default()).unwrap());
    }
}

#[test]
fn misere_for_three_is_refused_in_sight_although_it_is_folded_away() {
    let mut app = open("");
    press(&mut app, letters("n"));
    click(&mut app, "Misère");
    press(&mut app, [DOWN, DOWN, DOWN, DOWN, RIGHT, Key::Enter]);
    assert!(shows_part(&app, "is for two players only") && shows(&app, "misère"));
}

#[test]
fn a_start_that_no_longer_fits_is_left_out_and_comes_back_with_its_rules() {
    let mut app = open("");
    press(&mut app, letters("n"));
    click(&mut app, "Five in a row");
    press(&mut app, [DOWN, RIGHT]);
    assert!(shows(&app, "The start is left out. It is for a board of 9×6."));
    press(&mut app, [LEFT, Key::Enter]);
    assert_eq!(app.play.shown().squares().count(), 12);
    press(&mut app, [Key::Letter('n'), RIGHT, Key::Enter]);
    assert_eq!(app.play.shown().empty_cells(), 60);
}

#[test]
fn a_chosen_level_stays_when_a_preset_is_chosen() {
    let mut app = open("seats: [(), (control: Easy)]");
    press(&mut app, letters("n"));
    click(&mut app, "Classic");
    press(&mut app, [Key::Enter]);
    assert_eq!(
        (app.play.shown().rules().width(), app.play.session.level()),
        (7, Some(Level::Easy))
    );
}
