//! The level on the game screen.

use super::*;
use crate::Level;

fn level(app: &App) -> Level {
    app.play.session.level().unwrap()
}

#[test]
fn a_key_or_the_menu_changes_the_level_of_the_game_under_way() {
    let mut app = open("");
    assert!(shows(&app, Level::Hard.suits()));
    press(&mut app, digits("3"));
    let late = think(&app);
    press(&mut app, [Key::Letter(']'), Key::Named(iced::keyboard::key::Named::F10)]);
    click(&mut app, "Harder");
    deliver(&mut app, late);
    assert_eq!((level(&app), moves(&app)), (Level::Expert, "3".to_owned()));
    press(&mut app, letters("]"));
    assert!(shows(&app, "The levels go from 1 to 10."));
    press(&mut app, letters("[[["));
    assert!(level(&app) == Level::Level7 && shows(&app, Level::Level7.suits()));
}

#[test]
fn a_result_brings_the_offer_of_another_level() {
    for (game, offer, next) in
        [("1212121", "Try level 5", Level::Level5), ("12123232", "Try level 3", Level::Level3)]
    {
        let mut app = open("seats: [(), (control: Medium)]");
        assert!(!shows(&app, offer));
        force(&mut app, game);
        click(&mut app, offer);
        assert_eq!((level(&app), ply(&app)), (next, 0));
        let wins = |player| app.play.session.count(Outcome::Won(player));
        assert_eq!([PlayerId::FIRST, PlayerId::SECOND].map(wins), [0, 0]);
    }
}

fn start_bare(folder: &Path) -> App {
    start_with(folder, Window::new(SavedGame::default()).with_last_setup())
}

#[test]
fn a_newcomer_is_asked_once_and_told_of_the_sides() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_bare(folder.path());
    assert!(shows(&app, "How well do you play?") && level(&app) == Level::Level5);
    click(&mut app, "I'm new");
    assert!(shows_part(&app, "the second player wins") && level(&app) == Level::Easy);
    settle(&mut app, Key::Named(iced::keyboard::key::Named::F4));
    assert!(shows(&app, "Your turn") && ply(&app) == 1 && !shows_part(&app, "second player"));
    let app = start_bare(folder.path());
    assert_eq!(app.play.session.config().only_person(), Some(PlayerId::SECOND));
    assert!(level(&app) == Level::Easy && !shows_part(&app, "How well"));
}

#[test]
fn a_newcomer_who_only_plays_keeps_level_5_and_a_chosen_game_asks_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let chosen = start_in(folder.path(), "");
    assert!(level(&chosen) == Level::Hard && !shows_part(&chosen, "How well"));
    let mut app = start_bare(folder.path());
    settle(&mut app, Key::Digit(3));
    assert!(ply(&app) == 2 && shows(&app, "How well do you play?"));
    let app = start_bare(folder.path());
    assert!(level(&app) == Level::Level5 && !shows_part(&app, "How well"));
}
