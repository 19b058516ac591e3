//! Clocks, resigning and agreed draws. No test waits: clocks are set, or far from running out.

use std::time::Duration;

use inarow::{
    Config, Ending, Game, Limits, Move, MoveError, Outcome, Overrides, Player, PlayerError,
    PlayerId, SavedGame, Table, TimeControl, Turn, TurnError,
};

const FIRST: PlayerId = PlayerId::FIRST;
const SECOND: PlayerId = PlayerId::SECOND;
const OVER: TurnError = TurnError::Refused(MoveError::GameOver);
const HOUR: Duration = Duration::from_secs(3600);
const FIXTURE: &str = include_str!("../fixtures/saved_v2_clocks.ron");

fn people(fields: &str) -> (Config, Table) {
    let config = Config::from_ron(&format!("({fields})")).unwrap();
    let table = Table::new(config.game(), [], 0);
    (config.clone(), config.clock().into_iter().fold(table, Table::with_clock))
}

fn read(text: &str) -> Result<SavedGame, String> {
    SavedGame::from_ron(text, &Overrides::default()).map_err(|error| error.to_string())
}

#[test]
fn a_time_control_reads_as_in_chess_and_round_trips() {
    for (text, millis) in
        [("5+3", (300_000, 3000)), (" 10 ", (600_000, 0)), ("0.25 + 0.1", (15_000, 100))]
    {
        let control: TimeControl = text.parse().unwrap();
        assert_eq!((control.initial().as_millis(), control.increment().as_millis()), millis);
    }
    for millis in (0..200_000).step_by(37).chain([u64::MAX]).map(Duration::from_millis) {
        let control = TimeControl::new(millis, millis);
        assert_eq!(control.to_string().parse(), Ok(control));
    }
    for text in ["", "0+3", "5+", "-1", "5+-1", "NaN", "inf", "1e9", "5:00", "5+3+1"] {
        assert!(text.parse::<TimeControl>().unwrap_err().to_string().contains("5+3"), "{text}");
    }
}

#[test]
fn only_the_movers_clock_runs_and_a_whole_turn_earns_the_increment() {
    let (_, mut table) = people(r#"stones: 2, clock: "60+3600""#);
    assert!(!table.is_clock_running());
    table.play(Move::drop(0)).unwrap();
    assert!(table.is_clock_running());
    table.play(Move::drop(1)).unwrap();
    assert!(table.time_left(FIRST) == Some(2 * HOUR) && table.time_left(SECOND) <= Some(HOUR));
    while table.time_left(SECOND) == Some(HOUR) {}
    table.play(Move::drop(1)).unwrap();
    assert!((HOUR..2 * HOUR).contains(&table.time_left(SECOND).unwrap()));
    table.restart();
    assert_eq!((table.time_left(SECOND), table.is_clock_running()), (Some(HOUR), false));
}

#[test]
fn a_clock_that_runs_out_loses_until_the_game_is_reopened() {
    let (config, mut table) = people(r#"clock: "60""#);
    table.play(Move::drop(0)).unwrap();
    table.set_time_left(SECOND, Duration::from_millis(2));
    while table.outcome().is_none() {}
    assert_eq!(table.ending(), Some(Ending::OutOfTime(SECOND)));
    assert!(matches!(table.turn(), Turn::Over(Outcome::Won(FIRST))));
    assert_eq!((table.play(Move::drop(0)), table.resign(FIRST)), (Err(OVER), Err(OVER)));
    assert_eq!(table.play_as(FIRST, Move::drop(0)), Err(OVER));

    let mut table = read(&SavedGame::at_table(config, &table).to_ron()).unwrap().table(0);
    assert_eq!(table.ending(), Some(Ending::OutOfTime(SECOND)));
    table.reopen();
    assert_eq!((table.outcome(), table.time_left(SECOND)), (None, Some(HOUR)));
}

#[test]
fn a_computer_keeps_to_its_clock_and_a_resignation_outdates_its_reply() {
    struct Hurried;
    impl Player for Hurried {
        fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
            Ok(Move::drop(limits.time_for(game).as_millis().div_ceil(500) as usize))
        }
    }
    for (clock, column) in [("60", 2), ("0.01", 1)] {
        let mut table =
            people(&format!("clock: {clock:?}")).1.with_player(FIRST, Box::new(Hurried));
        let [Turn::Computer(first), Turn::Computer(late)] = [table.turn(), table.turn()] else {
            panic!("a person's turn")
        };
        assert_eq!(table.accept(first.think()).unwrap().column(), column);
        table.resign(SECOND).unwrap();
        assert_eq!(table.accept(late.think()), Err(TurnError::Stale));
    }
}

#[test]
fn a_draw_takes_every_seat_and_a_move_declines_it() {
    let ((config, mut table), third) = (people("players: 3"), PlayerId::new(2));
    table.offer_draw(FIRST).unwrap();
    table.play(Move::drop(0)).unwrap();
    assert!(table.offers_draw(FIRST));
    table.offer_draw(third).unwrap();
    table.play(Move::drop(0)).unwrap();
    table.offer_draw(SECOND).unwrap();
    assert!(!table.offers_draw(FIRST) && table.outcome().is_none());
    [FIRST, third].into_iter().for_each(|seat| table.offer_draw(seat).unwrap());
    let saved = SavedGame::at_table(config, &table);
    assert_eq!((saved.ending(), saved.outcome()), (Some(Ending::DrawAgreed), Some(Outcome::Draw)));
    assert!(saved.to_ron().contains("version: 2") && read(&saved.to_ron()) == Ok(saved));
    table.undo();
    assert_eq!(table.resign(PlayerId::new(3)), Err(TurnError::NoSuchSeat(PlayerId::new(3))));
    table.resign(third).unwrap();
    assert_eq!(
        (table.outcome(), table.ending().unwrap().loser()),
        (Some(Outcome::Draw), Some(third))
    );
}

#[test]
fn clocks_and_endings_survive_a_save_and_bad_ones_name_their_field() {
    let saved = read(FIXTURE).unwrap();
    let table = saved.table(0);
    assert_eq!(table.time_left(SECOND), Some(Duration::from_millis(61_003)));
    assert_eq!(table.outcome(), Some(Outcome::Won(FIRST)));
    assert_eq!(SavedGame::at_table(saved.config().clone(), &table).to_ron(), FIXTURE);
    let json = serde_json::to_string(&saved).unwrap();
    assert_eq!(serde_json::from_str::<SavedGame>(&json).unwrap(), saved);
    for (good, bad, cause) in [
        ("2.5+1", "soon", "clock: \"soon\""),
        ("\"2.5+1\"", "None", "needs a clock"),
        ("61003,", "", "milliseconds_left must be"),
        ("resigned: 2", "resigned: 3", "resigned must be"),
        ("resigned: 2", "resigned: 2, draw_agreed: true", "ends in one way"),
        ("4 4 5", "1 2 1 2 1 2 1", "ends in one way"),
    ] {
        let error = read(&FIXTURE.replace(good, bad)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
