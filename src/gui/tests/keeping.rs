//! Saving, resuming, opening and pasting.

use std::fs;
use std::path::Path;

use super::*;

fn drop_file(app: &mut App, path: &Path) {
    let event = iced::window::Event::FileDropped(path.to_owned());
    send(app, Message::Window(iced::window::Id::unique(), event));
}

fn copy(app: &mut App) -> String {
    let task = app.update(pressed(Key::Command('c')));
    match block_on_stream(task::into_stream(task).unwrap()).next() {
        Some(runtime::Action::Clipboard(runtime::clipboard::Action::Write {
            contents, ..
        })) => contents,
        _ => panic!("nothing was copied"),
    }
}

#[test]
fn the_next_start_offers_the_last_game_without_standing_in_the_way() {
    let folder = tempfile::tempdir().unwrap();
    play(&mut start_in(folder.path(), &format!("width: 8, {PEOPLE}")), digits("345"));

    let mut app = start_in(folder.path(), PEOPLE);
    assert!(shows(&app, "8×6, after 3 moves"));
    play(&mut app, digits("1"));
    assert!(moves(&app) == "1" && !shows(&app, "Resume"));
    assert_eq!(past_games(folder.path()), ["1", "3 4 5"]);
    play(&mut app, letters("c"));
    assert_eq!(moves(&app), "3 4 5");
}

#[test]
fn a_finished_game_is_not_offered_and_survives_a_second_try() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), PEOPLE);
    play(&mut app, digits("1212121"));
    assert!(!shows(&start_in(folder.path(), ""), "Resume"));
    play(&mut app, letters("uu").chain(digits("1")));
    assert_eq!(past_games(folder.path()), ["1 2 1 2 1 1", "1 2 1 2 1 2 1"]);
}

#[test]
fn a_game_left_by_mistake_can_be_resumed() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("34").chain(letters("r")));
    click(&mut app, "Resume");
    assert_eq!(moves(&app), "3 4");
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_left_and_the_game_before_is_offered() {
    for (text, cause) in [("(version: 1, conf", "game-9"), ("(version: 99)", "newer inarow")] {
        let folder = tempfile::tempdir().unwrap();
        play(&mut start_in(folder.path(), PEOPLE), digits("34"));
        let bad = folder.path().join("games/game-9.ron");
        fs::write(&bad, text).unwrap();
        let later = std::time::SystemTime::now() + std::time::Duration::from_secs(5);
        fs::File::options().write(true).open(&bad).unwrap().set_modified(later).unwrap();

        let mut app = start_in(folder.path(), PEOPLE);
        assert!(shows_part(&app, "could not be read") && shows_part(&app, cause));
        play(&mut app, letters("c").chain(digits("5")));
        assert_eq!((moves(&app), fs::read_to_string(bad).unwrap()), ("3 4 5".into(), text.into()));
    }
}

#[test]
fn a_failed_save_is_reported_until_one_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("missing/game.ron");
    let mut app = App::new(window(PEOPLE).saving_to(&file), Writer::start()).0;
    play(&mut app, digits("3"));
    assert!(shows_part(&app, "cannot save: its folder does not exist"));
    fs::create_dir(folder.path().join("missing")).unwrap();
    play(&mut app, digits("4"));
    assert!(!shows_part(&app, "cannot save"));
    assert_eq!(SavedGame::load(file, &Overrides::default()).unwrap().game().notation(), "3 4");
}

#[test]
fn no_game_goes_however_many_come_after_it() {
    let folder = tempfile::tempdir().unwrap();
    play(&mut start_in(folder.path(), PEOPLE), digits("34"));
    let oldest = fs::read_dir(folder.path().join("games")).unwrap().next().unwrap().unwrap().path();
    fs::File::options()
        .write(true)
        .open(oldest)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    for number in 0..250 {
        let finished = r#"(version: 1, config: (), moves: "1212121")"#;
        fs::write(folder.path().join(format!("games/game-{number}.ron")), finished).unwrap();
    }
    let mut app = start_in(folder.path(), "");
    play(&mut app, [Key::Command('g')]);
    assert!(shows(&app, "Show older games") && !shows(&app, "Unfinished"));
    play(&mut app, [DOWN; 260].into_iter().chain([Key::Enter]));
    assert_eq!((moves(&app), past_games(folder.path()).len()), ("3 4".into(), 251));
}

#[test]
fn moves_taken_back_and_side_lines_come_back_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), PEOPLE);
    play(&mut app, digits("34").chain(letters("uu")));
    press(&mut app, letters("x"));
    press(&mut app, digits("6"));
    play(&mut app, letters("a").chain(digits("6")).chain([Key::Escape]));

    let mut app = start_in(folder.path(), "");
    play(&mut app, letters("cyy"));
    press(&mut app, [Key::Letter('x'), Key::Tab { backwards: false }, Key::Letter('.')]);
    assert_eq!((moves(&app), shown(&app)), ("3 4".into(), "6 6".into()));
    assert_eq!(past_games(folder.path()), ["3 4"]);
}

#[test]
fn two_windows_that_take_up_one_game_keep_both_ways_it_goes() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = start_in(folder.path(), PEOPLE);
    play(&mut first, digits("34"));
    let mut second = start_in(folder.path(), "");
    play(&mut second, letters("c"));
    for (own, other) in digits("11").zip(digits("66")) {
        settle(&mut first, own);
        settle(&mut second, other);
    }
    assert_eq!(past_games(folder.path()), ["3 4 1 1", "3 4 6 6"]);
}

#[test]
fn two_windows_changes_to_the_preferences_both_hold() {
    let (folder, seats) = (tempfile::tempdir().unwrap(), "seats: [(), (control: Easy)]");
    let [mut first, mut second] = [(); 2].map(|()| start_in(folder.path(), seats));
    for _ in 0..2 {
        force(&mut first, "12123232");
        press(&mut first, letters("r"));
    }
    play(&mut second, letters("dewtm"));
    assert!(shows(&second, "2 lost"));
    force(&mut first, "1212121");
    let mut expected = second.preferences;
    expected.results = first.preferences.results;
    let third = start_in(folder.path(), seats);
    assert!(third.preferences == expected && shows(&third, "1 won, 2 lost"));
}

#[test]
fn a_file_with_a_typo_is_kept_aside_and_the_person_is_told() {
    for (name, text) in [
        ("preferences", "(theme: Drak, results: ((won: 3)"),
        ("preferences", "(theme: Dark, reslts: ())"),
        ("setup", "(widht: 9)"),
    ] {
        // Before the window opens, and while it is open.
        for is_early in [true, false] {
            let folder = tempfile::tempdir().unwrap();
            let mut app = start_in(folder.path(), "");
            fs::write(folder.path().join(format!("{name}.ron")), text).unwrap();
            if is_early {
                app = start_in(folder.path(), "");
                assert!(shows_part(&app, "damaged-1.ron"));
            }
            play(&mut app, [Key::Letter('n'), Key::Enter, Key::Letter('d')]);
            assert!(is_early || shows_part(&app, "damaged-1.ron"));
            let aside = fs::read_to_string(folder.path().join(format!("{name}.damaged-1.ron")));
            assert_eq!(aside.unwrap(), text);
            assert_eq!(start_in(folder.path(), "").preferences, app.preferences);
        }
    }
}

#[test]
fn a_dropped_file_opens_and_a_bad_one_costs_nothing() {
    let mut app = open(PEOPLE);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.ron");
    fs::write(&file, format!(r#"(version: 1, config: (width: 9, {PEOPLE}), moves: "9 8")"#))
        .unwrap();
    drop_file(&mut app, &file);
    assert_eq!(moves(&app), "9 8");
    fs::write(&file, "(widht: 9)").unwrap();
    drop_file(&mut app, &file);
    assert!(moves(&app) == "9 8" && shows_part(&app, "did you mean `width`"));
}

#[test]
fn a_copied_game_pastes_whole_and_so_does_a_list_of_moves() {
    let mut source = open(r#"width: 9, seats: [(name: "先手"), (control: Human)]"#);
    press(&mut source, digits("987"));
    let mut app = open("");
    let text = copy(&mut source);
    for text in [format!("```ron\n{text}\n```"), text] {
        paste(&mut app, "1");
        paste(&mut app, &text);
        assert_eq!(saved(&app), saved(&source));
    }
    paste(&mut app, "4453\r\n");
    paste(&mut app, "4 4 x");
    assert!(moves(&app) == "4 4 5 3" && shows_part(&app, "Move 3"));
}

#[test]
fn resuming_brings_back_the_score_also_after_a_computer_has_opened() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    play(&mut app, digits("2222").chain(letters("r")).chain(digits("3")).chain(letters("wr")));
    assert!(moves(&app) == "1" && shows(&app, "Resume"));
    play(&mut app, letters("rc"));
    assert_eq!(
        (moves(&app), app.play.session.count(Outcome::Won(PlayerId::FIRST))),
        ("3 1".into(), 1)
    );
}

#[test]
fn the_game_in_the_chosen_file_is_copied_before_another_takes_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let mut app =
        App::new(window(PEOPLE).saving_to(folder.path().join("game.ron")), Writer::start()).0;
    play(&mut app, digits("345").chain(letters("ur")).chain(digits("12")));
    let kept = |name| SavedGame::load(folder.path().join(name), &Overrides::default()).unwrap();
    assert_eq!(
        [kept("game.ron"), kept("game.1.ron")].map(|saved| saved.game().notation()),
        ["1 2", "3 4"]
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn every_form_of_position_pastes() {
    let classic = crate::Game::from_moves(crate::Rules::new(7, 6, 4).unwrap(), "4453").unwrap();
    let rows = "[[0,0,0,0,0,0,0],".to_owned()
        + &"[0,0,0,0,0,0,0],".repeat(3)
        + "[0,0,0,2,0,0,0],[0,0,2,1,1,0,0]]";
    let (diagram, picture) = (classic.diagram().to_string(), classic.to_string());
    let sized =
        [&*rows, &diagram, &picture, &classic.share_code(), "https://example.org/?pos=4453"];
    let flat = format!("[{}]", rows.replace(['[', ']'], ""));
    let unsized_ = ["1. d1 d2 2. e1 c1", "1.4 2.4 3.5 4.3", "d1d2e1c1", &flat];
    for (text, width) in
        sized.map(|text| (text, 9)).into_iter().chain(unsized_.map(|text| (text, 7)))
    {
        let mut app = open(&format!(r#"width: {width}, seats: [(name: "Åsa"), (control: Human)]"#));
        paste(&mut app, text);
        assert!(app.play.shown().key() == classic.key() && shows(&app, "Åsa to move"), "{text}");
    }
}

#[test]
fn a_pasted_position_waits_for_play_to_go_on_and_a_bad_one_says_what_to_do() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    paste(&mut app, "..../..../..../.1..");
    assert!(moves(&app) == "-" && shows(&app, "Blue to move"));
    paste(&mut app, "..../..../.1../....");
    assert!(shows_part(&app, "b2") && shows_part(&app, "pieces anywhere"));
    settle(&mut app, Key::Letter('g'));
    assert_eq!(app.play.shown().diagram().to_string(), "..../..../..../21..");
    paste(&mut app, "[[0, 0, 0, 0], [0, 1, 1, 0]]");
    assert!(shows_part(&app, "Choose who moves."));
    press(&mut app, letters("mg"));
    assert_eq!(app.play.shown().diagram().to_string(), "..../.11./Player 1 to move");
}

#[test]
fn records_open_when_dropped_and_stay_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("game.PSQ", "Piskvorky 15x15, 7:7, 0\n8,8,0\n9,7,10\n-1\n"),
        ("game.sgf", "(;GM[4]SZ[15];B[hh];W[ig])"),
    ] {
        let (mut app, file) = (start_in(folder.path(), ""), folder.path().join(name));
        fs::write(&file, text).unwrap();
        drop_file(&mut app, &file);
        let kept = past_games(folder.path()).len();
        play(&mut app, letters("uy,."));
        assert_eq!(past_games(folder.path()).len(), kept, "a look keeps nothing");
        play(&mut app, [LEFT, Key::Enter]);
        assert_eq!(past_games(folder.path()).len(), kept + 1);
        assert_eq!(
            (moves(&app), fs::read_to_string(&file).unwrap()),
            ("h8 i9 h9".into(), text.into())
        );
    }
}

#[test]
fn a_position_that_was_set_up_is_kept_with_no_move_and_copies_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut source = start_in(folder.path(), PEOPLE);
    play(&mut source, letters("bx").chain(digits("2")).chain(letters("mmg")));
    let mut app = start_in(folder.path(), "");
    assert!(shows(&app, "6×6, as it was set up"));
    play(&mut app, letters("c"));
    assert_eq!(saved(&app), saved(&source));

    play(&mut source, digits("12"));
    paste(&mut app, &copy(&mut source));
    assert_eq!(saved(&app), saved(&source));
    play(&mut source, [Key::Letter('n'), Key::Enter]);
    assert_eq!(source.play.shown().start(), None, "a new game is not that position again");

    paste(&mut source, "..../222./1111");
    paste(&mut app, &copy(&mut source));
    assert_eq!(app.play.shown(), source.play.shown(), "a finished diagram copies too");
}
