//! An embedder's players, and people elsewhere.

use std::cell::RefCell;
use std::rc::Rc;

use super::*;
use crate::{Control, Game, Level, Limits, Player, PlayerError, Table, TurnError};

const SECOND: PlayerId = PlayerId::SECOND;

fn against(player: Box<dyn Player>) -> App {
    let table = Table::new(Game::default(), [], 0).with_player(SECOND, player);
    App::new(Window::at_table(table), Writer::start()).0
}

#[test]
fn an_embedders_player_keeps_its_seat_through_a_second_try_and_a_rematch() {
    let mut app = against(Level::Copycat.player(0));
    play(&mut app, digits("35").chain(letters(",,")).chain(digits("6")));
    assert_eq!(moves(&app), "3 3 6 6");
    play(&mut app, letters("r").chain(digits("2")));
    assert_eq!(moves(&app), "2 2");
}

#[test]
fn a_player_that_fails_is_named_and_can_try_again_or_be_replaced() {
    struct Broken(usize);
    impl Player for Broken {
        fn choose(&mut self, _: &Game, _: &Limits) -> Result<Move, PlayerError> {
            self.0 += 1;
            match self.0 {
                1 => panic!("no idea"),
                2 => Ok(Move::drop(9)),
                _ => Err(PlayerError::Failed("the line is down".to_owned())),
            }
        }
    }
    let mut app = against(Box::new(Broken(0)));
    let keys = [Key::Digit(3), Key::Letter('g'), Key::Letter('g')];
    for (key, why) in keys.into_iter().zip([
        "It panicked: no idea.",
        "Columns go from 1 to 6.",
        "The line is down.",
    ]) {
        settle(&mut app, key);
        assert!(
            shows(&app, "Blue can't move") && shows(&app, why) && shows(&app, "Try again"),
            "{why}"
        );
    }
    send(&mut app, Message::Play(play::Message::Level(Level::Easy)));
    assert!(ply(&app) == 2 && shows(&app, "Your turn"));
}

#[test]
fn a_person_elsewhere_plays_their_own_seat_and_hears_of_each_event() {
    let (table, heard) = (
        Table::new(Game::default(), [Control::Human, Control::Remote], 0),
        Rc::new(RefCell::new(Vec::new())),
    );
    let log = Rc::clone(&heard);
    let window = Window::at_table(table)
        .with_remote(iced::futures::stream::empty(), move |_, it| log.borrow_mut().push(it));
    let mut app = App::new(window, Writer::start()).0;
    let send = |app: &mut App, command| drop(app.update(Message::Remote(Box::new(command))));
    send(&mut app, Command::Play(PlayerId::FIRST, Move::drop(0)));
    press(&mut app, digits("34"));
    assert!(shows(&app, "Blue to move") && shows(&app, "It is Blue's turn."));
    send(&mut app, Command::Play(SECOND, Move::drop(5)));
    press(&mut app, letters("u,").chain(digits("1")).chain([Key::Escape]));
    send(&mut app, Command::OfferDraw(SECOND));
    click(&mut app, "Agree");
    assert!(moves(&app) == "3 6" && shows(&app, "It's a draw"));
    let heard = heard.borrow();
    assert_eq!(
        heard[..3],
        [
            Err(TurnError::NoSuchSeat(PlayerId::FIRST)),
            Ok(crate::Event::Moved { player: PlayerId::FIRST, cell: Cell::new(2, 0) }),
            Ok(crate::Event::ToMove(SECOND)),
        ]
    );
    assert_eq!(heard.last(), Some(&Ok(crate::Event::Ended(Outcome::Draw))));
}

#[test]
fn with_no_connection_the_seats_are_played_here() {
    let mut app = open("seats: [(), (control: Remote), (control: Custom)]");
    press(&mut app, digits("34"));
    assert_eq!(moves(&app), "3 4");
    press(&mut app, [Key::Letter('n'), Key::Enter]);
    let controls = Vec::from_iter(app.play.session.config().controls());
    assert_eq!(controls, [Control::Human, Control::Human, Level::Hard.into()]);
}
