//! Hints, analysis, threats, the move list and the review.

use iced::keyboard::key::Named;

use super::*;
use crate::gui::board::Gesture;

const BACK: Key = Key::Named(Named::PageUp);

#[test]
fn a_hint_aims_at_the_best_move() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("525252"));
    settle(&mut app, Key::Letter('h'));
    assert!(shows(&app, "Try column 5: it completes the run in this column."));
    press(&mut app, [Key::Enter]);
    assert!(shows(&app, "Red wins!"));
}

#[test]
fn analysis_is_off_until_asked_for_and_then_scores_every_move() {
    let mut app = open(&format!("width: 5, height: 3, connect: 3, {PEOPLE}"));
    press(&mut app, digits("33"));
    assert!(scene(&app).marks.scores.is_none());
    settle(&mut app, Key::Letter('a'));
    let marks = scene(&app).marks;
    assert_eq!(marks.scores.map(|scores| scores.len()), Some(5));
    let movers: Vec<_> = marks.line.iter().map(|(_, player)| player.number()).collect();
    assert_eq!(movers, [1, 2, 1]);
    assert!(shows(&app, "wins in 2"));
}

#[test]
fn analysis_works_for_three_players() {
    let people = "seats: [(), (control: Human), (control: Human)]";
    let mut app = open(&format!("width: 4, height: 3, connect: 3, {people}"));
    press(&mut app, digits("123124"));
    settle(&mut app, Key::Letter('a'));
    assert!(
        shows(&app, "wins in 1") && scene(&app).marks.line == [(Cell::new(0, 2), PlayerId::FIRST)]
    );
}

#[test]
fn a_hint_for_a_position_that_has_gone_is_dropped() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("525252"));
    let task = app.update(pressed(Key::Letter('h')));
    press(&mut app, digits("1"));
    finish(&mut app, task);
    assert!(scene(&app).marks.advised.is_none() && !shows_part(&app, "Try"));
}

#[test]
fn threats_are_shown_on_request() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("11223"));
    assert!(scene(&app).marks.threats.is_empty());
    press(&mut app, letters("t"));
    assert!(shows(&app, "Red can win with column 4."));
    press(&mut app, digits("3"));
    let threats = scene(&app).marks.threats;
    let seen: Vec<_> = threats
        .iter()
        .map(|t| (t.cell().to_string(), t.player().number(), t.is_playable()))
        .collect();
    assert_eq!(seen, [("d1".to_owned(), 1, true), ("d2".to_owned(), 2, false)]);
}

#[test]
fn stepping_back_changes_nothing_until_play_goes_on_from_there() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("1234").chain([BACK, BACK]));
    assert!(shows(&app, "After move 2 of 4"));
    assert_eq!(
        (scene(&app).subject.game().unwrap().notation(), moves(&app)),
        ("1 2".into(), "1 2 3 4".into())
    );
    press(&mut app, digits("9"));
    assert_eq!(moves(&app), "1 2 3 4", "a refused move cuts nothing off");
    press(&mut app, digits("6"));
    assert_eq!(moves(&app), "1 2 6");
    press(&mut app, [BACK, BACK]);
    click(&mut app, "Play from here");
    assert_eq!(moves(&app), "1");
}

#[test]
fn the_review_asks_for_the_better_move_and_then_lets_it_be_tried() {
    let mut app = open(&format!("width: 3, height: 3, connect: 3, placement: Free, {PEOPLE}"));
    paste(&mut app, "a1 c3 a3 a2 c1 b1 b2");
    settle(&mut app, Key::Letter('v'));
    assert!(shows(&app, "1 mistake found") && shows_part(&app, "Can you find a better move?"));
    assert_eq!(
        (scene(&app).marks.advised, scene(&app).marks.mistaken),
        (None, Some(Cell::new(2, 2)))
    );
    click_cell(&mut app, Cell::new(1, 0));
    assert!(shows_part(&app, "1 is not enough.") && ply(&app) == 7);
    click_cell(&mut app, Cell::new(1, 1));
    assert!(shows_part(&app, "Yes, b2 is better than c3. c3 let Red force a win in 3 turns"));
    click(&mut app, "Play on");
    assert!(moves(&app) == "a1" && shows(&app, "Blue to move"));
    press(&mut app, [Key::Enter, Key::Letter('c')]);
    assert!(shows(&app, "Red wins!"), "the game under review can be brought back");
}

#[test]
fn the_review_begins_with_the_persons_mistakes_and_tells_on_request() {
    let mut app = open("width: 5, height: 4, seats: [(control: Easy), (control: Human)]");
    paste(&mut app, "1 2 1 2 1 3 5 4 1");
    settle(&mut app, Key::Letter('v'));
    assert!(shows(&app, "Move 6 of 9") && scene(&app).marks.ringed.is_empty());
    press(&mut app, letters("h"));
    assert!(shows_part(&app, "Red had three in a column, so you had to play column 1."));
    assert_eq!(
        (scene(&app).marks.ringed.len(), scene(&app).marks.advised),
        (4, Some(Cell::new(0, 3)))
    );
    press(&mut app, letters("."));
    assert!(shows(&app, "Move 7 of 9") && shows_part(&app, "could have won with column 1"));
}

#[test]
fn show_me_steps_through_the_line_and_leaves_the_game_alone() {
    let mut app = open("");
    paste(&mut app, "1 3 1 4 3 5 2 6");
    settle(&mut app, Key::Letter('v'));
    assert!(shows(&app, "Move 5 of 8") && shows_part(&app, "Can you find a better move?"));
    press(&mut app, letters("h"));
    click(&mut app, "Show me");
    let board = |app: &App| scene(app).subject.game().unwrap().notation();
    assert!(shows_part(&app, "You play column 3") && board(&app) == "1 3 1 4 3");
    press(&mut app, [RIGHT]);
    assert!(shows_part(&app, "two threats at once") && scene(&app).marks.ringed.len() == 8);
    assert!(app.news().starts_with("Step 2 of 4. Blue plays column 5"), "{}", app.news());
    press(&mut app, [LEFT]);
    click_cell(&mut app, Cell::new(0, 0));
    assert!(shows(&app, "Move 5 of 8") && board(&app) == "1 3 1 4" && ply(&app) == 8);
    click(&mut app, "Lesson");
    assert!(shows_part(&app, "Room at both ends, 1 of 5"));
    press(&mut app, [Key::Escape]);
    assert!(shows(&app, "Move 5 of 8") && shows(&app, "Show me"));
}

#[test]
fn a_second_hint_shows_its_line() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("3344"));
    play(&mut app, letters("hhhh"));
    assert!(shows_part(&app, "Red wins with column") && ply(&app) == 4);
    press(&mut app, [Key::Enter]);
    assert!(shows_part(&app, "it wins in 2 turns") && ply(&app) == 4);
}

#[test]
fn what_only_a_solver_could_find_is_told_and_not_asked() {
    let mut app = open("");
    paste(&mut app, "54144515455133443513313166");
    settle(&mut app, Key::Letter('v'));
    send(&mut app, Message::Play(play::Message::Show(2)));
    assert!(shows(&app, "Move 3 of 26") && !shows_part(&app, "Can you find"));
    assert!(shows_part(&app, "keeps a draw") && shows(&app, "only to perfect play"));
}

fn click_cell(app: &mut App, cell: Cell) {
    let _ = app.update(Message::Play(play::Message::Board(Gesture::Clicked(cell))));
}
