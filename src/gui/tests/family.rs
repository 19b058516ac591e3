//! Several people at one window, and a person in a crowd.

use super::*;
use crate::gui::setup::{self, Field};
use crate::{Control, Style};

fn people(first: &str, others: &str) -> App {
    open(&format!(
        "width: 12, height: 8, seats: [({first}), (control: Human, {others}), (control: Human, {others})]"
    ))
}

/// Red has three in column 1, and is to move after the other two.
const THREAT: &str = "1 4 7 1 9 11 1";

#[test]
fn among_people_only_a_seat_that_asks_is_warned() {
    let mut app = people("", "");
    paste(&mut app, THREAT);
    assert!(!shows_part(&app, "can win") && scene(&app).marks.threats.is_empty());
    assert!(shows(&app, "Yellow played column 11, Red\u{a0}1."));
    press(&mut app, letters("!"));
    assert!(shows(&app, "Red can win with column 1. Yellow could still block it after Blue."));
    press(&mut app, digits("5").chain([Key::Enter]));
    assert!(!shows_part(&app, "can win"));
    assert_eq!(
        Vec::from_iter(saved(&app).config().seats().iter().map(|it| it.warnings())),
        [None, Some(true), None]
    );
}

#[test]
fn a_warning_tells_of_the_last_chance_to_block_and_of_ones_own_win() {
    let mut app = people("warnings: true", "warnings: true");
    paste(&mut app, &format!("{THREAT} 5"));
    assert!(shows(&app, "Red can win with column 1. It is up to Yellow to block it."));
    press(&mut app, digits("12").chain([Key::Enter]));
    assert!(shows(&app, "Red can win with column 1."));
    press(&mut app, digits("1").chain([Key::Enter]));
    assert!(shows_part(&app, "Red won with column 1. Yellow had the last chance to block it."));
}

#[test]
fn a_lone_person_in_a_crowd_is_told_of_their_win() {
    let mut app = open("");
    paste(&mut app, "inarow1-GQZAFBQBEAKCXc-pZFPJ9SyLe0a1sY-o1rY5q-Dd");
    assert!(shows_part(&app, "You can win with"), "{}", app.news());
    let link = crate::gui::platform::Address {
        link: app.play.shown().share_code(),
        snapshot: String::new(),
    };
    send(&mut app, Message::Arrived(crate::gui::platform::Arrival::Address(link)));
    assert!(shows_part(&app, "Red can win with"), "{}", app.news());
}

#[test]
fn names_and_people_stay_through_any_presets_and_people_have_no_style() {
    let mut app = open(PEOPLE);
    press(&mut app, letters("n"));
    let [gomoku, five] = [3, 6].map(setup::Message::Preset);
    for message in [
        setup::Message::Named(1, "Nan".into()),
        gomoku,
        five,
        setup::Message::Step(Field::Warnings(1), 1),
        setup::Message::Start,
    ] {
        _ = app.update(Message::Setup(message));
    }
    let [first, second, third, ..] = app.play.session.config().seats() else { panic!("five") };
    assert_eq!([first.name(), second.name()], ["Red", "Nan"]);
    assert_eq!(
        (second.control(), second.style(), second.warnings()),
        (Control::Human, Style::Steady, Some(true))
    );
    assert_eq!((third.control(), third.style()), (Control::Human, Style::Steady));
}

#[test]
fn the_form_gives_gomoku_black_and_white_stones() {
    let mut app = open("");
    press(&mut app, letters("n"));
    _ = app.update(Message::Setup(setup::Message::Preset(3)));
    click(&mut app, "Start");
    assert!(shows(&app, "Black") && shows(&app, "White"));
}
