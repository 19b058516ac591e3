//! Clocks, resigning and agreed draws.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::{Ending, Game, Table};

#[test]
fn resigning_asks_first_and_can_be_taken_back() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    play(&mut app, digits("3").chain([Key::Letter('q'), Key::Escape]));
    assert!(shows(&app, "Your turn"));
    press(&mut app, letters("q"));
    click(&mut app, "Yes, resign");
    assert_eq!(saved(&app).ending(), Some(Ending::Resigned(PlayerId::FIRST)));
    press(&mut app, digits("4"));
    assert!(shows_part(&app, "wins") && moves(&app) == "3 1");
    press(&mut app, letters("u"));
    assert!(shows(&app, "Your turn") && moves(&app) == "3 1");
}

#[test]
fn moves_that_were_taken_back_outlast_a_resignation() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    play(&mut app, digits("34").chain(letters("uq")).chain([Key::Enter]).chain(letters("yuy")));
    assert_eq!(moves(&app), "3 1 4 1");
}

#[test]
fn redo_starts_no_clock_in_a_game_that_waits() {
    let mut app = open(PEOPLE);
    paste(&mut app, r#"(version: 2, config: (clock: "60+5"), moves: "3 4 3")"#);
    press(&mut app, letters("uy"));
    assert!(moves(&app) == "3 4 3" && !app.play.session.table().is_clock_running());
}

#[test]
fn people_agree_a_draw_and_a_computer_plays_on() {
    let offer = [Key::Digit(3), Key::Command('d'), Key::Enter];
    let mut app = open(PEOPLE);
    play(&mut app, offer);
    assert_eq!(saved(&app).ending(), Some(Ending::DrawAgreed));
    assert_eq!(app.play.session.count(Outcome::Draw), 1);
    let mut app = open("seats: [(), (control: Leftmost)]");
    play(&mut app, offer.into_iter().take(2));
    assert!(shows(&app, "A computer plays to the end."));
}

#[test]
fn a_clock_runs_only_while_the_game_is_on_show() {
    let mut app = open(&format!(r#"clock: "60+5", {PEOPLE}"#));
    assert!(shows(&app, "1:00:00") && app.play.next_tick().is_none());
    press(&mut app, digits("3"));
    assert!(shows(&app, "1:00:05") && app.play.next_tick().is_some());
    press(&mut app, letters("n"));
    assert!(app.play.next_tick().is_none());
    press(&mut app, [Key::Escape]);
    assert!(app.play.next_tick().is_some());
}

#[test]
fn a_loss_on_time_stands_and_a_second_try_has_no_clocks() {
    let (start, seconds) = (std::time::Instant::now(), Arc::new(AtomicU64::new(0)));
    let passed = Arc::clone(&seconds);
    let table = Table::new(Game::default(), [], 0).with_clock("1+3".parse().unwrap());
    let table = table.with_time_source(move || start + Duration::from_secs(passed.load(Relaxed)));
    let mut app = App::new(Window::at_table(table), Writer::start()).0;
    press(&mut app, digits("34"));
    seconds.store(63, Relaxed);
    press(&mut app, digits("5"));
    assert!(moves(&app) == "3 4" && shows(&app, "Blue wins!") && shows_part(&app, "out of time"));
    press(&mut app, letters("u"));
    assert!(moves(&app) == "3 4" && shows(&app, "A loss on time can't be taken back."));
    press(&mut app, letters(",").chain(digits("2")));
    assert!(moves(&app) == "3 2" && app.play.session.config().clock().is_none());
}

#[test]
fn a_crowd_plays_on_when_one_resigns() {
    let mut app = open("seats: [(), (control: Human), (control: Human)]");
    play(&mut app, [Key::Digit(3), Key::Letter('q')]);
    assert!(shows(&app, "It is a loss for Blue, and the others play on."));
    play(&mut app, [Key::Enter]);
    assert!(ply(&app) == 2 && shows(&app, "Yellow to move") && shows(&app, "Resigned"));
    play(&mut app, [Key::Letter('q'), Key::Enter]);
    assert!(shows(&app, "Red wins!") && shows(&app, "Yellow resigned"));
}

#[test]
fn a_second_try_brings_back_one_of_a_crowd_who_ran_out_of_time() {
    let mut app = open("");
    let config = r#"(clock: "1+0", seats: [(), (control: Human), (control: Human)])"#;
    let left = "[(cause: OutOfTime(1), ply: 3)]";
    paste(&mut app, &format!(r#"(version: 3, config: {config}, moves: "1 2 3 4", left: {left})"#));
    press(&mut app, letters(",,,,g"));
    assert!(ply(&app) == 0 && shows(&app, "Red to move"));
}
