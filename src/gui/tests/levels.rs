//! The level on the game screen.

use super::*;
use crate::Level;

fn level(app: &App) -> Level {
    app.play.session.level().unwrap()
}

#[test]
fn one_click_changes_the_level_of_the_game_under_way() {
    let mut app = open("");
    assert!(shows(&app, Level::Hard.suits()));
    press(&mut app, digits("3"));
    let late = think(&app);
    click(&mut app, "10");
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
