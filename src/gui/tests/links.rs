//! The address of a page.

use super::*;
use crate::gui::platform::{Address, Arrival};
use crate::{Config, Control, Game, Rules};

fn at(folder: &Path, address: Address) -> App {
    start_with(folder, Window { address: Some(address), ..window("") })
}

fn bare(link: &str) -> Address {
    Address { link: link.to_owned(), ..Address::default() }
}

fn follow(folder: &Path, link: &str) -> App {
    at(folder, bare(link))
}

fn code(app: &App) -> String {
    app.play.session.game().share_code()
}

fn people(app: &App) -> usize {
    app.play.session.config().controls().filter(|&control| control == Control::Human).count()
}

#[test]
fn ones_own_game_has_its_seats_back_and_anyone_elses_has_people() {
    let (mine, theirs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut app = start_in(mine.path(), r#"seats: [(name: "Me"), (control: Easy)]"#);
    play(&mut app, digits("34"));

    let again = follow(mine.path(), &code(&app));
    assert_eq!(again.play.session.config(), app.play.session.config());
    assert_eq!((moves(&again), ply(&again)), (moves(&app), 4));

    let friend = follow(theirs.path(), &code(&app));
    assert_eq!((moves(&friend), people(&friend)), (moves(&app), 2));
}

#[test]
fn a_reload_keeps_the_tabs_own_session_whatever_the_store_holds() {
    let folder = tempfile::tempdir().unwrap();
    let reload = |app: &App| at(folder.path(), app.address());
    let unplayed = start_in(folder.path(), "width: 9, players: 3");
    assert_eq!(reload(&unplayed).play.session.config(), unplayed.play.session.config());

    let mut mine = start_in(folder.path(), "seats: [(), (control: Leftmost)]");
    play(&mut mine, digits("4444"));
    send(&mut mine, Message::Sheet(crate::gui::action::Action::PlayAgain));
    play(&mut mine, digits("4"));
    let mut others = start_in(folder.path(), PEOPLE);
    play(&mut others, digits("41"));
    let again = reload(&mine);
    assert_eq!((moves(&again), people(&again)), (moves(&others), 1));
    assert_eq!(again.play.session.count(Outcome::Won(PlayerId::FIRST)), 1);
    assert_eq!(std::fs::read_dir(folder.path().join("games")).unwrap().count(), 3);
}

#[test]
fn a_reload_keeps_what_was_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), PEOPLE);
    play(&mut app, digits("34").chain(letters("u")));
    let mut app = at(folder.path(), app.address());
    play(&mut app, letters("y"));
    assert_eq!(past_games(folder.path()), ["3 4"]);
}

#[test]
fn a_reload_offers_the_editors_position_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), PEOPLE);
    play(&mut app, digits("34"));
    let game = std::fs::read_dir(folder.path().join("games")).unwrap().next().unwrap().unwrap();
    std::fs::File::open(game.path()).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    play(&mut app, letters("bx"));
    assert!(shows(&at(folder.path(), app.address()), "Your position"));
}

#[test]
fn a_tab_of_the_second_release_opens_whole() {
    let snapshot = include_str!("../../../tests/fixtures/tab_v2.ron").to_owned();
    let link = Game::from_moves(Rules::default(), "1 2 1 2 1 2").unwrap().share_code();
    let folder = tempfile::tempdir().unwrap();
    let mut app = at(folder.path(), Address { link, snapshot });
    assert!(people(&app) == 1 && app.play.session.table().is_clock_running());
    play(&mut app, digits("1"));
    assert_eq!(
        [Outcome::Won(PlayerId::FIRST), Outcome::Draw].map(|it| app.play.session.count(it)),
        [3, 1]
    );
    assert_eq!(app.preferences.results, Default::default(), "it was not rated");
}

#[test]
fn two_people_play_by_sending_the_link_and_each_keeps_one_game() {
    let folders = [tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap()];
    let mut link = Game::new(Rules::new(7, 6, 4).unwrap()).share_code();
    for (column, folder) in digits("1212121").zip(folders.iter().cycle()) {
        let mut app = follow(folder.path(), &link);
        settle(&mut app, column);
        link = code(&app);
    }
    let loser = follow(folders[1].path(), &link);
    assert_eq!(loser.play.session.game().outcome(), Some(Outcome::Won(PlayerId::new(0))));
    for folder in &folders {
        assert_eq!(std::fs::read_dir(folder.path().join("games")).unwrap().count(), 1);
    }
}

#[test]
fn a_damaged_link_gets_a_message_and_a_new_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), PEOPLE);
    play(&mut app, digits("3344"));
    let whole = code(&app);
    for link in [&whole[..whole.len() - 2], "<b>what</b>", "%"] {
        send(&mut app, Message::Arrived(Arrival::Address(bare(link))));
        assert!(app.news().starts_with("That link is damaged"), "{link}: {}", app.news());
        assert_eq!(ply(&app), 0);
    }
    assert_eq!(moves(&follow(folder.path(), &whole)), "3 3 4 4");
}

#[test]
fn going_back_to_the_bare_address_starts_a_game_against_the_computer() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = follow(folder.path(), &Game::new(Rules::new(7, 6, 4).unwrap()).share_code());
    send(&mut app, Message::Arrived(Arrival::Address(bare(""))));
    assert_eq!(app.play.session.config(), &Config::default());
}

#[test]
fn a_screen_reader_is_told_the_last_move_and_the_state() {
    let mut app = open(r#"seats: [(name: "Left"), (name: "Right", control: Human)]"#);
    press(&mut app, digits("3"));
    assert_eq!(app.news(), "Left played column 3, row 1. Right to move.");
    press(&mut app, digits("4343"));
    assert_eq!(
        app.news(),
        "Left played column 3, row 3. Left can win in column 3, row 4. Right to move."
    );
    press(&mut app, [RIGHT]);
    assert!(
        app.news().starts_with("At column 4, row 3: empty. Row: left 1 Left, 2 empty;"),
        "{}",
        app.news()
    );
    press(&mut app, digits("43"));
    assert!(app.news().starts_with("Left played column 3, row 4. Left wins!"), "{}", app.news());
    let _ = app.update(Message::Sheet(crate::gui::action::Action::Help));
    assert!(app.news().contains(" Undo: U."), "{}", app.news());
}
