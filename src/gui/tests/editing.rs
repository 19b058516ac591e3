//! The position editor.

use super::*;
use crate::gui::board::Gesture;
use crate::gui::{editor, setup};
use crate::{Game, Rules};

const SMALL: &str = "width: 4, height: 3, connect: 3";

fn edit(fields: &str) -> App {
    let mut app = open(fields);
    press(&mut app, letters("b"));
    app
}

fn board(app: &App) -> String {
    editor(app).unwrap().diagram().to_string()
}

fn point(app: &mut App, gesture: fn(Cell) -> Gesture, column: usize, row: usize) {
    let _ = app.update(Message::Editor(editor::Message::Board(gesture(Cell::new(column, row)))));
}

#[test]
fn a_board_is_copied_by_keys_alone_and_played_on() {
    let mut app = edit(&format!("{SMALL}, seats: [(), (control: Leftmost)]"));
    press(&mut app, digits("12").chain([RIGHT, Key::Digit(1), RIGHT, Key::Letter('x')]));
    assert!(board(&app) == "..../.2../.11#" && shows(&app, "Blue to move"));
    settle(&mut app, Key::Letter('g'));
    assert_eq!(app.play.shown().diagram().to_string(), "..../.2../211#");
    assert!(moves(&app) == "1" && shows(&app, "Your turn"));
}

#[test]
fn the_mouse_puts_swaps_and_erases_and_nothing_floats() {
    let mut app = edit(SMALL);
    (0..3).for_each(|_| point(&mut app, Gesture::Clicked, 0, 2));
    point(&mut app, Gesture::Clicked, 0, 1);
    assert_eq!(board(&app), "1.../2.../1...");
    point(&mut app, Gesture::RightClicked, 0, 0);
    assert_eq!(board(&app), "..../1.../2...");
    click(&mut app, "Block");
    point(&mut app, Gesture::Clicked, 3, 2);
    click(&mut app, "Eraser");
    point(&mut app, Gesture::Clicked, 0, 2);
    assert_eq!(board(&app), "..../..../2..#");
    click(&mut app, "Clear");
    assert_eq!(board(&app), "..../..../....");
    click(&mut app, "Undo");
    assert_eq!(board(&app), "..../..../2..#");
}

#[test]
fn what_is_wrong_shows_at_once_and_bars_the_way_on() {
    let mut app = edit(SMALL);
    press(&mut app, digits("11").chain(letters("ag")));
    assert!(shows_part(&app, "Choose who moves."));
    press(&mut app, letters("mm"));
    assert!(shows(&app, "Blue to move"));
    press(&mut app, digits("1").chain(letters("ag")));
    assert!(shows(&app, "Red already has 3 in a row."));
    press(&mut app, [Key::Backspace, Key::Letter('a')]);
    assert!(editor(&app).is_none() && shows(&app, "Blue to move"));
}

#[test]
fn in_an_analysis_nobody_moves_until_play_goes_on() {
    let mut app = edit(&format!("{SMALL}, seats: [(), (control: Leftmost)]"));
    press(&mut app, digits("1"));
    settle(&mut app, Key::Letter('a'));
    assert!(shown(&app) == "-" && scene(&app).marks.scores.is_some_and(|scores| scores.len() == 4));
    digits("43").for_each(|key| settle(&mut app, key));
    assert_eq!(shown(&app), "4 3");
    settle(&mut app, Key::Letter('g'));
    assert_eq!(moves(&app), "4 3 1");
}

#[test]
fn it_opens_on_the_position_shown_also_in_the_middle_of_a_turn() {
    let mut app = open(&format!("stones: 3, to_move: 2, {PEOPLE}"));
    press(&mut app, digits("12345").chain(letters(",b")));
    assert!(shows(&app, "Red to move, 2 more pieces to place"));
    let key = app.play.shown().key();
    press(&mut app, letters("l"));
    assert!(shows(&app, "Red to move, 1 more piece to place"));
    press(&mut app, letters("ug"));
    assert!(app.play.shown().key() == key && ply(&app) == 0);
    press(&mut app, letters("c"));
    assert_eq!(moves(&app), "1 2 3 4 5", "the game that was left can be brought back");
}

#[test]
fn a_position_is_offered_back_however_the_editor_is_left() {
    let cancel = |app: &mut App, _: &Path| click(app, "Cancel");
    let restart = |app: &mut App, folder: &Path| *app = start_in(folder, "");
    let other_preset = |app: &mut App, _: &Path| {
        press(app, letters("n"));
        click(app, "Gomoku");
        play(app, [Key::Enter]);
    };
    for leave in [cancel, restart, other_preset] {
        let folder = tempfile::tempdir().unwrap();
        let mut app = start_in(folder.path(), SMALL);
        // With a complete run, it is no game.
        play(&mut app, letters("b").chain(digits("111")));
        leave(&mut app, folder.path());
        assert!(editor(&app).is_none() && shows(&app, "Your position"));
        play(&mut app, letters("c"));
        assert_eq!(board(&app), ".1../.1../.1..");
        play(&mut app, [Key::Backspace, Key::Letter('m'), Key::Letter('g'), Key::Digit(1)]);
        assert_eq!(past_games(folder.path()).len(), 1, "the game takes the place of the draft");
    }
}

#[test]
fn it_sets_the_start_of_a_new_game_and_crops_one_that_is_too_large() {
    let mut app = open(PEOPLE);
    press(&mut app, letters("nb"));
    press(&mut app, letters("x").chain([Key::Arrow(10, 0), Key::Letter('x')]));
    click(&mut app, "Done");
    assert!(shows_part(&app, "No run goes through a block."));
    let _ = app.update(Message::Setup(setup::Message::Focus(setup::Field::Preset)));
    press(&mut app, [DOWN, LEFT, Key::Letter('b')]);
    assert!(board(&app).ends_with("/...../..#.."));
    press(&mut app, [Key::Letter('n'), Key::Enter]);
    assert_eq!(app.play.shown().rules(), Rules::new(5, 6, 4).unwrap());
    assert_eq!(app.play.shown().empty_cells(), 29);
}

#[test]
fn a_pasted_position_goes_into_the_editor() {
    let mut app = edit("");
    paste(&mut app, "https://connect4.gamesolver.org/en/?pos=4453");
    let game = Game::from_moves(Rules::new(7, 6, 4).unwrap(), "4453").unwrap();
    assert_eq!(board(&app), game.diagram().to_string());
}

#[test]
fn on_a_large_board_the_view_follows_the_aim_and_any_player_can_be_chosen() {
    let mut app = edit("width: 100, height: 100, players: 12, placement: Free");
    let back = Key::Tab { backwards: true };
    press(&mut app, [Key::Arrow(10, 0); 5].into_iter().chain([Key::Arrow(0, 10); 5]));
    press(&mut app, [back, back, back, Key::Enter]);
    let (corner, scene) = (Cell::new(99, 99), editor(&app).unwrap().scene());
    assert!(scene.camera.view().shows(corner) && !scene.camera.view().shows(Cell::new(49, 49)));
    assert_eq!(scene.subject.square(corner), crate::Square::Piece(PlayerId::new(11)));
    press(&mut app, letters("mma"));
    assert!(editor(&app).is_none() && app.board().aim.camera.view().shows(corner));
}

#[test]
fn an_edit_that_is_undone_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), PEOPLE);
    play(&mut app, digits("34").chain(letters("bxu")).chain([Key::Escape]));
    assert!(!shows(&app, "Your position") && past_games(folder.path()) == ["3 4"]);
}

#[test]
fn a_position_that_is_resumed_and_played_gives_way_to_its_game() {
    let folder = tempfile::tempdir().unwrap();
    play(&mut start_in(folder.path(), PEOPLE), letters("bx"));
    play(&mut start_in(folder.path(), PEOPLE), letters("cg").chain(digits("1")));
    assert_eq!(past_games(folder.path()), ["1"]);
}
