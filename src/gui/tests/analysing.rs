//! The analysis board.

use super::*;

const TAB: Key = Key::Tab { backwards: false };

#[test]
fn nobody_moves_by_themselves_and_side_lines_leave_the_game_alone() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    play(&mut app, digits("34"));
    press(&mut app, letters("x,,,").chain([TAB]).chain(digits("66")));
    assert!(shown(&app) == "3 6 6" && shows(&app, "Side line 1 of 1"));
    press(&mut app, letters(",").chain(digits("5")));
    assert!(shown(&app) == "3 6 5" && shows(&app, "Side line 2 of 2"));
    press(&mut app, [TAB, Key::Named(iced::keyboard::key::Named::End)]);
    assert!(shown(&app) == "3 1 4 1" && shows(&app, "The game"));
    press(&mut app, letters("u"));
    assert_eq!(shown(&app), "3 1 4 1", "the game's own moves stay");
    press(&mut app, [TAB, Key::Letter('.')]);
    assert_eq!(shown(&app), "3 6 6");
    press(&mut app, letters("u"));
    assert!(shown(&app) == "3 6" && shows(&app, "Side line 1 of 1"));
    press(&mut app, [Key::Escape]);
    assert!(moves(&app) == "3 1 4 1" && shows(&app, "Your turn"));
    press(&mut app, [Key::Letter('x'), TAB]);
    assert_eq!(shown(&app), "3 6", "side lines stay with the game");
}

#[test]
fn play_goes_on_from_a_side_line_and_the_game_left_can_be_resumed() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    play(&mut app, digits("34"));
    press(&mut app, letters("x,,").chain(digits("6")));
    settle(&mut app, Key::Letter('g'));
    assert_eq!(moves(&app), "3 1 6 1");
    settle(&mut app, Key::Letter('c'));
    assert_eq!(moves(&app), "3 1 4 1");
}

#[test]
fn pasted_moves_wait_on_a_computers_turn() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    paste(&mut app, "44536");
    assert_eq!(moves(&app), "4 4 5 3 6");
    click(&mut app, "Play on");
    answer(&mut app);
    assert_eq!(moves(&app), "4 4 5 3 6 1");
}
