//! Clocks, resigning and agreed draws.

use super::*;
use crate::Ending;

#[test]
fn resigning_asks_first_and_can_be_taken_back() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    play(&mut app, digits("3").chain([Key::Letter('q'), Key::Escape]));
    assert!(shows(&app, "Your turn"));
    press(&mut app, letters("q"));
    click(&mut app, "Yes, resign");
    assert_eq!(app.play.session.saved().ending(), Some(Ending::Resigned(PlayerId::FIRST)));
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
    assert_eq!(app.play.session.saved().ending(), Some(Ending::DrawAgreed));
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
fn a_move_after_the_clock_has_run_out_is_not_played() {
    let mut app = open(PEOPLE);
    let config = format!(r#"(clock: "1+0", {PEOPLE})"#);
    paste(
        &mut app,
        &format!(r#"(version: 2, config: {config}, moves: "3", milliseconds_left: [1, 60000])"#),
    );
    press(&mut app, digits("4"));
    std::thread::sleep(std::time::Duration::from_millis(2));
    press(&mut app, digits("5"));
    assert!(moves(&app) == "3 4" && shows(&app, "Blue wins!") && shows_part(&app, "out of time"));
}
