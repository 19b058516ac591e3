//! The address of a page, and games by link.

use tempfile::TempDir;

use super::*;
use crate::gui::friends::form::{self, Item};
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

/// Starts a game by link from the new-game screen, with friends in all the other seats.
fn invite(folder: &Path, fields: &str, name: &str) -> App {
    let mut app = start_in(folder, fields);
    play(&mut app, [Key::Command('i'), Key::Enter]);
    send(&mut app, Message::Friends(form::Message::Typed(Item::Name, name.to_owned())));
    send(&mut app, Message::Friends(form::Message::Chosen(Item::Link)));
    app
}

/// Opens a link on a device, and presses keys there.
fn reply(folder: &TempDir, link: &str, keys: impl IntoIterator<Item = Key>) -> App {
    let mut app = follow(folder.path(), link);
    play(&mut app, keys);
    app
}

fn devices<const COUNT: usize>() -> [TempDir; COUNT] {
    [(); COUNT].map(|()| tempfile::tempdir().unwrap())
}

#[test]
fn a_bookmark_has_its_seats_and_a_bare_code_is_only_a_position() {
    let [mine, theirs] = devices();
    let mut app = start_in(mine.path(), r#"width: 7, seats: [(name: "Me"), (control: Easy)]"#);
    assert_eq!(
        follow(theirs.path(), &app.address().link).play.session.config(),
        app.play.session.config()
    );
    play(&mut app, digits("34"));
    let again = reply(&mine, &app.address().link, digits("5"));
    assert_eq!(
        (again.play.session.config(), past_games(mine.path())),
        (app.play.session.config(), vec![moves(&again)])
    );

    let position = follow(mine.path(), &code(&again));
    assert_eq!((moves(&position), people(&position)), (moves(&again), 2));
    paste(&mut app, &format!("https://example.org/#{}", code(&again)));
    assert_eq!((moves(&app), people(&app)), (moves(&again), 2));
}

#[test]
fn two_friends_agree_on_names_colours_and_the_winner_and_each_keeps_one_game() {
    let [mine, theirs] = devices();
    let mut app = invite(mine.path(), r#"seats: [(color: "green"), ()]"#, "Host");
    play(&mut app, digits("12"));
    assert!(moves(&app) == "1" && shows(&app, "Send this to Blue") && shows(&app, "Copy link"));
    play(&mut app, letters("uhax"));
    assert!(moves(&app) == "1" && shows(&app, play::NO_HELP) && !app.play.shows_scores());
    for (column, device) in digits("212121").zip([&theirs, &mine].into_iter().cycle()) {
        let next = follow(device.path(), &format!("Your move ({}) :)", app.link()));
        assert!(shows(&next, "Your turn"));
        app = next;
        settle(&mut app, column);
    }
    assert!(shows(&app, "You win!") && shows_part(&app, "Send this to Blue"));
    let loser = follow(theirs.path(), &app.link());
    assert!(shows(&loser, "Host wins") && !shows_part(&loser, "Send this"));
    let colors =
        |app: &App| Vec::from_iter(app.play.session.config().seats().iter().map(|it| it.color()));
    assert_eq!(colors(&loser), colors(&app));
    assert_eq!([&mine, &theirs].map(|it| past_games(it.path())), [["1 2 1 2 1 2 1"]; 2]);
}

#[test]
fn an_answer_lands_in_its_own_game_whatever_else_has_those_moves() {
    let [mine, first, second] = devices();
    force(&mut start_in(mine.path(), ""), "44");
    let links = ["One", "Two"].map(|name| {
        let mut app = invite(mine.path(), "", name);
        play(&mut app, digits("4"));
        app.link()
    });
    for (link, friend, name) in [(&links[0], &first, "One"), (&links[1], &second, "Two")] {
        let mut app = start_in(mine.path(), "");
        paste(&mut app, &reply(friend, link, digits("4")).link());
        play(&mut app, digits("3"));
        assert_eq!(
            (moves(&app), app.play.session.name(PlayerId::FIRST)),
            ("4 4 3".into(), name.into())
        );
    }
    assert_eq!(past_games(mine.path()), ["4 4", "4 4 3", "4 4 3"]);
}

#[test]
fn an_older_link_ones_own_link_and_a_second_answer_change_nothing() {
    let [mine, theirs, third] = devices();
    let mut app = invite(mine.path(), "", "Host");
    play(&mut app, digits("4"));
    let (sent, answer) = (app.link(), reply(&theirs, &app.link(), digits("3")).link());
    assert!(shows(&reply(&mine, &sent, digits("1")), "Send this to Blue"));
    reply(&mine, &answer, digits("5"));
    let other_answer = reply(&third, &sent, digits("6")).link();
    for (link, why) in
        [(&answer, "from earlier"), (&sent, "from earlier"), (&other_answer, "other moves")]
    {
        let app = follow(mine.path(), link);
        assert!(
            moves(&app) == "4 3 5" && shows_part(&app, why) && shows(&app, "Send this to Blue"),
            "{why}"
        );
    }
    assert_eq!(past_games(mine.path()), ["4 3 5"]);
}

#[test]
fn a_draw_a_rematch_and_a_resignation_arrive() {
    let [mine, theirs] = devices();
    let mut app = invite(mine.path(), "", "Host");
    play(&mut app, [Key::Command('d'), Key::Digit(4)]);
    let mut friend = follow(theirs.path(), &app.link());
    assert!(shows_part(&friend, "Host offers a draw"));
    settle(&mut friend, Key::Command('d'));
    paste(&mut app, &friend.link());
    assert!(shows(&app, "It's a draw") && shows(&friend, "It's a draw"));

    play(&mut app, letters("r"));
    play(&mut friend, letters("r").chain(digits("2")));
    assert!(shows(&app, "Send this to Blue") && shows(&friend, "Send this to Host"));
    paste(&mut app, &friend.link());
    play(&mut app, digits("3"));
    play(&mut friend, letters("q").chain([Key::Enter]));
    paste(&mut app, &friend.link());
    assert!(shows(&app, "You win!") && shows(&app, "Blue resigned"), "it crossed a move");
    assert_eq!(past_games(mine.path()), ["4", "2 3"]);
}

#[test]
fn in_a_crowd_the_link_goes_round_and_a_computer_moves_on_the_way() {
    let [first, second, third] = devices();
    let mut app = start_in(first.path(), "");
    settle(&mut app, Key::Letter('n'));
    paste(
        &mut app,
        "(players: 4, seats: [(), (control: Leftmost), (control: Remote), (control: Remote)])",
    );
    settle(&mut app, Key::Enter);
    send(&mut app, Message::Friends(form::Message::Chosen(Item::Link)));
    play(&mut app, digits("4"));
    // The wrong friend has a look at it.
    follow(third.path(), &app.link());
    for (device, column) in [(&second, "5"), (&third, "6"), (&first, "3")] {
        app = reply(device, &app.link(), digits(column));
    }
    assert!(moves(&app) == "4 1 5 6 3 1" && shows_part(&app, "Send this to"));
}

#[test]
fn in_a_crowd_a_resignation_out_of_turn_holds_through_later_links() {
    let [first, second, third] = devices();
    let mut app = invite(first.path(), "players: 3", "Host");
    play(&mut app, digits("1"));
    for (device, column) in [(&second, "2"), (&third, "3"), (&first, "4")] {
        app = reply(device, &app.link(), digits(column));
    }
    let mut leaver = start_in(third.path(), "");
    play(&mut leaver, letters("cq").chain([Key::Enter]));
    paste(&mut leaver, &reply(&second, &app.link(), digits("5")).link());
    paste(&mut app, &leaver.link());
    assert!(
        ply(&app) == 6
            && shows(&app, "Your turn")
            && saved(&app).departure(PlayerId::new(2)).is_some()
    );
}

#[test]
fn a_computers_move_on_two_devices_does_not_fork_the_game() {
    let [mine, theirs] = devices();
    let link = |seats: &str| {
        let text = format!(
            r#"(version: 3, config: (seats: [(control: Easy), {seats}]), moves: "", tags: {{"id": "a-1"}})"#
        );
        SavedGame::from_ron(&text, &Overrides::default()).unwrap().table(0)
    };
    let [mut ours, mut others] =
        ["(control: Remote), (control: Human)", "(control: Human), (control: Remote)"].map(link);
    ours.force(Move::drop(0)).and(others.force(Move::drop(5))).unwrap();
    follow(mine.path(), &ours.saved().link());
    let app = reply(&mine, &reply(&theirs, &others.saved().link(), digits("2")).link(), []);
    assert!(moves(&app) == "6 2" && shows(&app, "Your turn"));
}

#[test]
fn friends_who_resign_at_once_agree_on_the_winner() {
    let [mine, theirs] = devices();
    let mut app = invite(mine.path(), "", "Host");
    play(&mut app, digits("4"));
    let mut friend = follow(theirs.path(), &app.link());
    let [to_friend, to_host] = [&mut app, &mut friend].map(|it| {
        play(it, letters("q").chain([Key::Enter]));
        it.link()
    });
    paste(&mut app, &to_host);
    paste(&mut friend, &to_friend);
    assert!(shows(&app, "Blue wins") && shows(&friend, "You win!"));
}

#[test]
fn of_two_moves_in_two_tabs_the_one_that_is_answered_goes_on() {
    let [mine, theirs] = devices();
    let mut app = invite(mine.path(), "", "Host");
    let mut other_tab = follow(mine.path(), &app.link());
    play(&mut app, digits("4"));
    play(&mut other_tab, digits("5"));
    let app = follow(mine.path(), &reply(&theirs, &app.link(), digits("3")).link());
    assert!(moves(&app) == "4 3" && shows(&app, "Your turn"));
}

#[test]
fn in_swap2_each_keeps_their_own_side() {
    let [mine, theirs] = devices();
    let mut app = invite(
        mine.path(),
        "width: 9, height: 9, connect: 5, placement: Free, opening: Swap2",
        "Host",
    );
    for cell in [(4, 4), (4, 5), (0, 0)] {
        send(
            &mut app,
            Message::Play(play::Message::Board(crate::gui::board::Gesture::Clicked(Cell::new(
                cell.0, cell.1,
            )))),
        );
    }
    let (offer, friend) = (app.link(), reply(&theirs, &app.link(), digits("1")));
    assert!(
        shows(&friend, "Send this to Host")
            && shows(&follow(theirs.path(), &offer), "Send this to Host")
    );
    let app = follow(mine.path(), &friend.link());
    assert!(shows(&app, "Your turn") && app.play.session.is_here(PlayerId::SECOND));
}

#[test]
fn a_game_with_a_clock_says_that_it_needs_a_room() {
    let [mine] = devices();
    let app = invite(mine.path(), r#"clock: "5+3""#, "Host");
    assert!(shows(&app, "A game with a clock needs a room.") && app.play.session.friends.is_none());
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
