//! What is remembered from one run to the next: games, results and the set-up.

use std::fs;

use iced::keyboard::key::Named;

use super::*;
use crate::Level;
use crate::gui::store::Preferences;

const PAST: Key = Key::Command('g');

fn files(folder: &Path) -> usize {
    past_games(folder).len()
}

#[test]
fn a_game_of_the_first_release_is_listed_and_goes_on_in_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, fixtures) = (folder.path(), Path::new("tests/fixtures"));
    fs::create_dir(folder.join("games")).unwrap();
    fs::copy(fixtures.join("saved_v1.ron"), folder.join("games/game-1.ron")).unwrap();
    fs::copy(fixtures.join("preferences_v1.ron"), folder.join("preferences.ron")).unwrap();
    let mut app = start_in(folder, "");
    play(&mut app, [PAST]);
    assert!(shows(&app, "Unfinished") && shows_part(&app, "Ты") && shows_part(&app, "4 moves"));
    press(&mut app, [Key::Enter]);
    assert!(moves(&app) == "a1 l7 f4 b2" && app.preferences.shows_threats);
    play(&mut app, [Key::Letter('u'), PAST]);
    assert!(files(folder) == 1 && shows_part(&app, "3 moves"));
}

#[test]
fn a_past_game_is_reviewed_beside_the_present_one_and_deleted_only_when_asked_twice() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), PEOPLE);
    play(&mut app, digits("1212121").chain([Key::Letter('r'), PAST]));
    assert!(shows_part(&app, "wins"));
    play(&mut app, letters("v"));
    assert!(app.board().is_reviewing() && moves(&app) == "-");
    let delete = Key::Named(Named::Delete);
    play(&mut app, [Key::Escape, delete, Key::Escape]);
    assert_eq!(files(folder.path()), 1);
    play(&mut app, [delete, Key::Enter]);
    assert!(files(folder.path()) == 0 && shows(&app, "No games yet"));
}

#[test]
fn a_game_from_an_edited_position_is_still_unrated_when_it_is_taken_up_again() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    let config = r#"(start: ["......", "......", "......", "......", "......", ".111.."], to_move: 1, seats: [(), (control: Easy)])"#;
    let text = format!(r#"(version: 2, config: {config}, moves: "2 1")"#);
    fs::write(folder.path().join("games/game-1.ron"), text).unwrap();
    let mut app = start_in(folder.path(), "");
    play(&mut app, [PAST, Key::Enter, Key::Digit(5)]);
    assert!(shows(&app, "You win!") && app.preferences.results == Default::default());
}

#[test]
fn each_game_counts_once_among_the_results_against_its_level() {
    let (folder, seats) = (tempfile::tempdir().unwrap(), "seats: [(), (control: Easy)]");
    let mut app = start_in(folder.path(), seats);
    force(&mut app, "1212121");
    press(&mut app, letters("u"));
    force(&mut app, "1");
    press(&mut app, letters("r"));
    force(&mut app, "12123232");
    paste(&mut app, "121212");
    force(&mut app, "1");
    assert!(shows(&start_in(folder.path(), seats), "1 won, 1 lost"));
}

#[test]
fn a_game_that_does_not_count_says_why_at_its_end_and_in_the_list() {
    let (folder, seats) = (tempfile::tempdir().unwrap(), "seats: [(), (control: Easy)]");
    let mut app = start_in(folder.path(), seats);
    force(&mut app, "12");
    play(&mut app, letters("]"));
    // It is still known after a restart.
    let mut app = start_in(folder.path(), seats);
    play(&mut app, letters("c"));
    force(&mut app, "12121");
    assert!(shows(&app, "You win!") && shows_part(&app, "the level was changed"));
    assert_eq!(app.preferences.results, Default::default());

    press(&mut app, letters("r"));
    force(&mut app, "121212");
    play(&mut app, [Key::Letter('q'), Key::Enter, Key::Letter('u'), Key::Digit(1)]);
    assert!(
        shows(&app, "You win!") && shows_part(&app, "it is a second try") && shows(&app, "1 lost")
    );
    play(&mut app, [PAST]);
    assert!(
        ["You resigned", "second try", "level was changed"].iter().all(|it| shows_part(&app, it))
    );
}

#[test]
fn side_lines_in_a_past_game_stay_in_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), &format!("width: 4, height: 4, {PEOPLE}"));
    play(&mut app, digits("1212121").chain([Key::Letter('r'), PAST]).chain(letters("vv")));
    play(&mut app, [Key::Named(Named::Home), Key::Digit(4), Key::Escape, Key::Enter]);
    let lines = app.play.session.table().tree().lines().map(|line| line.notation());
    assert_eq!(
        (Vec::from_iter(lines), files(folder.path())),
        (vec!["1 2 1 2 1 2 1".into(), "4".into()], 1)
    );
}

#[test]
fn the_preferences_of_every_release_open_whole() {
    let opened = |name: &str| {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(Path::new("tests/fixtures").join(name), folder.path().join("preferences.ron"))
            .unwrap();
        start_in(folder.path(), "").preferences
    };
    let first = opened("preferences_v1.ron");
    let choices = |it: Preferences| {
        (it.theme.theme(), it.is_animated, it.rotates, it.shows_moves, it.shows_threats)
    };
    assert_eq!(choices(first), (Some(iced::Theme::Dark), false, true, Some(true), true));
    let second = opened("preferences_v2.ron");
    assert_eq!(choices(second), (Some(iced::Theme::Light), true, false, None, false));
    assert_eq!((second.puzzles.solved, second.puzzles.best, second.puzzles.turns()), (4, 7, 3));
    let record = |level| second.results.against(level).map(|it| it.to_string());
    assert_eq!(
        [Level::Easy, Level::Hard].map(record),
        ["3 won, 1 drawn", "2 lost"].map(|it| Some(it.to_owned()))
    );
}

#[test]
fn the_setup_of_the_second_release_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("tests/fixtures/setup_v2.ron", folder.path().join("setup.ron")).unwrap();
    let app = start_with(folder.path(), window("").with_last_setup());
    assert_eq!(
        app.play.session.config().to_ron(),
        fs::read_to_string("tests/fixtures/setup_v2.ron").unwrap()
    );
}

#[test]
fn the_last_setup_comes_back_unless_another_game_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), "");
    play(&mut app, [Key::Letter('n'), RIGHT, Key::Enter].into_iter().chain(letters("[[[[[[")));
    let opening = |window| {
        let app = start_with(folder.path(), window);
        (app.play.shown().rules().width(), app.play.session.level())
    };
    assert_eq!(opening(window("").with_last_setup()), (7, Some(Level::Easy)));
    assert_eq!(opening(window("width: 9")), (9, Some(Level::Hard)));
}

#[test]
fn going_back_and_forth_in_a_finished_game_keeps_it_once() {
    let folder = tempfile::tempdir().unwrap();
    let games = || files(folder.path());
    let mut app = start_in(folder.path(), PEOPLE);
    play(&mut app, digits("1212121").chain("uyuyu".chars().map(Key::Letter)));
    assert_eq!((ply(&app), games()), (6, 1));
    play(&mut app, digits("3"));
    assert_eq!(games(), 2);
}

#[test]
fn resuming_takes_a_game_as_its_file_now_has_it() {
    let (folder, seats) = (tempfile::tempdir().unwrap(), "seats: [(), (control: Easy)]");
    force(&mut start_in(folder.path(), seats), "12");
    let mut app = start_in(folder.path(), seats);
    play(&mut app, [PAST, Key::Letter('v'), Key::Digit(6), Key::Escape, Key::Escape]);
    play(&mut app, letters("c").chain(digits("3")));
    assert_eq!((saved(&app).tree().line_count(), files(folder.path())), (2, 1));

    let mut app = start_in(folder.path(), seats);
    play(&mut app, [PAST, Key::Enter, Key::Letter('q'), Key::Enter, Key::Letter('c')]);
    assert!(shows(&app, "You resigned") && shows_part(&app, "no unfinished game"));
}

#[test]
fn a_save_that_is_only_opened_is_not_kept_and_does_not_count() {
    let folder = tempfile::tempdir().unwrap();
    let text = r#"(version: 1, config: (seats: [(), (control: Easy)]), moves: "1 2 1 2 3 2 6")"#;
    let start = SavedGame::from_ron(text, &Overrides::default()).unwrap();
    let app = start_with(folder.path(), Window::new(start));
    assert!(shows(&app, "Blue wins"));
    assert_eq!((files(folder.path()), app.preferences.results), (0, Default::default()));
}

#[test]
fn a_start_that_came_with_the_rules_still_counts_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let fields = r##"start: ["....", "....", "....", "...#"], seats: [(), (control: Easy)]"##;
    force(&mut start_in(folder.path(), fields), "12");
    let mut app = start_in(folder.path(), "");
    play(&mut app, letters("c"));
    force(&mut app, "12121");
    assert!(shows(&app, "1 won"));
}

#[test]
fn all_games_go_to_another_device_in_one_file_and_none_comes_twice() {
    use crate::gui::store::{Archive, Store};

    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut app = start_in(here.path(), r##"seats: [(name: "\"# 太郎"), (control: Human)]"##);
    play(&mut app, digits("1212121").chain(letters("r")).chain(digits("34")));
    let text =
        Archive::export(&Store::new(Writer::start(), Some(here.path().to_owned()), None)).unwrap();
    let mut other = start_in(there.path(), "");
    let resaved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for (bytes, told) in
        [(&text[..], "Added 2 games."), (&resaved, "skipped 2"), (&text[..200], "damaged")]
    {
        let file = crate::gui::platform::Arrival::File("all.ron".into(), bytes.into());
        send(&mut other, Message::Arrived(file));
        assert!(other.news().contains(told), "{}", other.news());
        assert_eq!(past_games(there.path()), ["3 4", "1 2 1 2 1 2 1"]);
    }
}

#[test]
fn a_file_of_many_games_opens_as_a_list_that_deletes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("club.sgf");
    std::fs::write(&file, "(;GM[4]PB[Ann]PW[Bob];B[hh])(;GM[4]PB[Cy]PW[Di];B[aa];W[bb])").unwrap();
    let mut app = start_in(folder.path(), "");
    finish(&mut app, crate::gui::files::load(file.clone()).map(Message::Opened));
    assert!(shows(&app, "Cy against Di") && shows(&app, "club.sgf, game 2 · 2 moves"));
    press(&mut app, [DOWN, Key::Backspace, Key::Backspace, Key::Enter]);
    assert_eq!((shown(&app), file.exists()), ("a15 b14".to_owned(), true));
    press(&mut app, [Key::Escape]);
    assert!(shows(&app, "Ann against Bob") && past_games(folder.path()).is_empty());
}
