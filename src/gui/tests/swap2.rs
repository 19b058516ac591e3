//! The Swap2 opening.

use super::*;
use crate::gui::board::Gesture;

const SWAP2: &str = "width: 9, height: 9, connect: 5, placement: Free, opening: Swap2";

fn place(app: &mut App, cells: &str) {
    for cell in cells.split(' ') {
        let _ = app
            .update(Message::Play(play::Message::Board(Gesture::Clicked(cell.parse().unwrap()))));
    }
}

#[test]
fn a_person_places_three_stones_and_the_computer_takes_the_better_side() {
    let mut app = open(SWAP2);
    assert!(shows_part(&app, "Place three stones"));
    place(&mut app, "e5 a1 f6 g7");
    assert_eq!(moves(&app), "e5 a1 f6");
    answer(&mut app);
    assert!(shows_part(&app, "you play White") && shows(&app, "Your turn"));
    // Its first stone is black, and yet the person's to place again.
    press(&mut app, [Key::Named(iced::keyboard::key::Named::Home)]);
    place(&mut app, "d4");
    assert_eq!((moves(&app), saved(&app).is_swapped()), ("d4".to_owned(), false));
    place(&mut app, "a1 e5");
    answer(&mut app);
    press(&mut app, letters("r"));
    assert_eq!((ply(&app), app.play.session.config().only_person()), (0, Some(PlayerId::FIRST)));
}

#[test]
fn the_choice_is_made_by_a_button_or_a_key_and_only_once() {
    let mut app = open(&format!("{SWAP2}, {PEOPLE}"));
    place(&mut app, "e5 e6 b2 c3");
    assert!(shows_part(&app, "A colour has to be chosen first") && ply(&app) == 3);
    let add_two = Message::Play(play::Message::Choose(crate::Swap2Choice::PlaceTwo));
    [add_two.clone(), add_two].into_iter().for_each(|message| send(&mut app, message));
    place(&mut app, "c3 h8");
    assert!(shows(&app, "Black to choose") && !shows(&app, "Add two"));
    press(&mut app, digits("2"));
    assert!(saved(&app).is_swapped() && shows(&app, "White to move"));
    press(&mut app, letters("u"));
    assert!(!saved(&app).is_swapped() && shows(&app, "Black to choose"));
}

#[test]
fn the_form_offers_it_only_where_it_fits() {
    let mut app = open("");
    press(&mut app, letters("n"));
    assert!(!shows(&app, "Swap2"));
    click(&mut app, "Gomoku");
    click(&mut app, "Swap2");
    press(&mut app, [Key::Enter]);
    assert!(app.play.session.table().opening_step().is_some());
}
