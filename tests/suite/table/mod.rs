//! The game at a table. No test waits: each supplies the time.

mod crowd;
mod random_commands;
mod swap2;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use inarow::{
    Command, Config, Control, Ending, Engines, Event, Game, Level, Limits, Move, MoveError,
    Outcome, Overrides, Player, PlayerError, PlayerId, SavedGame, Seat, Table, Thought,
    TimeControl, Turn, TurnError,
};

const FIRST: PlayerId = PlayerId::FIRST;
const SECOND: PlayerId = PlayerId::SECOND;
const THIRD: PlayerId = PlayerId::new(2);
const OVER: TurnError = TurnError::Refused(MoveError::GameOver);
const HOUR: Duration = Duration::from_secs(3600);
const CLOCKS_V2: &str = include_str!("../../fixtures/saved_v2_clocks.ron");
const SAVED_V3: &str = include_str!("../../fixtures/saved_v3.ron");

#[derive(Clone)]
struct Time(Arc<Mutex<Instant>>);

impl Time {
    fn new() -> Self {
        Self(Arc::new(Mutex::new(Instant::now())))
    }

    fn now(&self) -> Instant {
        *self.0.lock().unwrap()
    }

    fn pass(&self, seconds: u64) {
        *self.0.lock().unwrap() += Duration::from_secs(seconds);
    }

    fn at(&self, table: Table) -> Table {
        let time = self.clone();
        table.with_time_source(move || time.now())
    }
}

fn people(fields: &str) -> (Table, Time) {
    let config =
        Config::from_ron(&format!("({fields})")).unwrap().with_controls([Control::Human; 4]);
    let time = Time::new();
    (time.at(config.table(config.game(), 0)), time)
}

fn play(table: &mut Table, columns: &str) {
    columns
        .bytes()
        .for_each(|digit| _ = table.force(Move::drop(usize::from(digit - b'1'))).unwrap());
}

fn line(table: &Table, moves: &str) -> Game {
    Game::from_moves(table.game().rules(), moves).unwrap()
}

fn lines(table: &Table) -> Vec<String> {
    table.tree().lines().map(|line| line.notation()).collect()
}

fn seconds(table: &Table) -> Vec<u64> {
    table.game().rules().player_ids().map(|it| table.time_left(it).unwrap().as_secs()).collect()
}

fn thought(table: &Table) -> Thought {
    let Turn::Computer(thought) = table.turn() else { panic!("no computer is to move") };
    thought
}

fn restored(table: &Table) -> Table {
    read(&table.saved().to_ron()).unwrap().table(0)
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
    let (mut table, time) = people(r#"stones: 2, clock: "1+3""#);
    time.pass(5);
    assert!(!table.is_clock_running() && table.deadline().is_none());
    play(&mut table, "12");
    time.pass(10);
    assert_eq!(
        (seconds(&table), table.deadline()),
        (vec![63, 50], Some(time.now() + Duration::from_secs(50)))
    );
    play(&mut table, "2");
    assert_eq!(seconds(&table), [63, 53]);
    table.apply(Command::PauseClock(true)).unwrap();
    play(&mut table, "3");
    time.pass(100);
    assert_eq!((seconds(&table), table.deadline()), (vec![63, 53], None));
    table.apply(Command::PauseClock(false)).unwrap();
    time.pass(1);
    assert_eq!(seconds(&table), [62, 53]);
    table.restart();
    assert_eq!((seconds(&table), table.is_clock_running()), (vec![60, 60], false));
}

#[test]
fn a_clock_runs_out_with_no_call_and_the_next_command_that_succeeds_tells_of_it() {
    let (mut table, time) = people(r#"clock: "1""#);
    play(&mut table, "1");
    assert_eq!(table.apply(Command::Tick), Ok(vec![]));
    time.pass(60);
    assert_eq!(table.ending(), Some(Ending::OutOfTime(SECOND)));
    assert!(matches!(table.turn(), Turn::Over(Outcome::Won(FIRST))));
    assert_eq!((table.play(Move::drop(0)), table.resign(FIRST)), (Err(OVER), Err(OVER)));
    assert_eq!(table.deadline(), Some(time.now()));
    let events = [Event::Left(Ending::OutOfTime(SECOND)), Event::Ended(Outcome::Won(FIRST))];
    assert_eq!((table.apply(Command::Tick), table.deadline()), (Ok(events.into()), None));
    assert_eq!(restored(&table).ending(), Some(Ending::OutOfTime(SECOND)));
}

#[test]
fn taking_back_makes_no_time() {
    let (mut table, time) = people(r#"clock: "1+3""#);
    play(&mut table, "34");
    for _ in 0..6 {
        table.apply(Command::TakeBack).unwrap();
        assert!(table.is_clock_running() && seconds(&table) == [63, 60]);
        table.apply(Command::Redo).unwrap();
    }
    assert_eq!(seconds(&table), [63, 63]);

    // With too little time to give the increment back, the next turn earns none.
    time.pass(61);
    table.apply(Command::GoTo(line(&table, "-"))).unwrap();
    let mut table = time.at(restored(&table));
    play(&mut table, "12");
    assert_eq!(seconds(&table), [2, 63]);

    time.pass(2);
    assert_eq!((table.apply(Command::TakeBack), table.undo()), (Err(TurnError::LostOnTime), None));
    assert_eq!(seconds(&table), [0, 63]);
    table.set_time_left(FIRST, HOUR);
    assert!(table.outcome().is_none() && table.is_clock_running());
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
            people(&format!("clock: {clock:?}")).0.with_player(FIRST, Box::new(Hurried));
        let (first, late) = (thought(&table), thought(&table));
        assert_eq!(table.accept(first.think()).unwrap().column(), column);
        table.resign(SECOND).unwrap();
        assert_eq!(table.accept(late.think()), Err(TurnError::Stale));
    }
}

#[test]
fn a_draw_takes_every_seat_and_a_move_declines_it() {
    let mut table = people("players: 3").0;
    table.offer_draw(FIRST).unwrap();
    play(&mut table, "1");
    assert!(restored(&table).offers_draw(FIRST));
    table.offer_draw(THIRD).unwrap();
    play(&mut table, "1");
    table.offer_draw(SECOND).unwrap();
    assert!(!table.offers_draw(FIRST) && table.outcome().is_none());
    [FIRST, THIRD].into_iter().for_each(|seat| table.offer_draw(seat).unwrap());
    assert_eq!(
        (restored(&table).ending(), table.outcome()),
        (Some(Ending::DrawAgreed), Some(Outcome::Draw))
    );
    table.apply(Command::TakeBack).unwrap();
    assert_eq!((table.outcome(), table.game().ply()), (None, 2));
    assert_eq!(table.resign(PlayerId::new(3)), Err(TurnError::NoSuchSeat(PlayerId::new(3))));
}

#[test]
fn one_tree_holds_what_was_taken_back_tried_and_played_instead() {
    let mut table = Config::default().table(Game::default(), 0);
    play(&mut table, "314151");
    table.apply(Command::TakeBack).unwrap();
    table.apply(Command::TakeBack).unwrap();
    let mut table = restored(&table);
    table.apply(Command::Redo).unwrap();
    assert_eq!((table.game().notation(), table.undone().count()), ("3 1 4 1".to_owned(), 2));

    table.apply(Command::AddVariation(line(&table, "3 6 6"))).unwrap();
    table.apply(Command::Comment(line(&table, "3 1 4 1 5"), "Too early".to_owned())).unwrap();
    play(&mut table, "2");
    assert_eq!(lines(&table), ["3 1 4 1 2", "3 1 4 1 5 1", "3 6 6"]);
    assert_eq!(table.tree().comment(&line(&table, "3 1 4 1 5")), Some("Too early"));
    assert_eq!(table.tree().line_through(&line(&table, "3 6")), Some(2));

    // Analysis of the game's own last position is nothing to redo.
    table.apply(Command::AddVariation(line(&table, "3 1 4 1 2 2"))).unwrap();
    assert_eq!(restored(&table).apply(Command::Redo), Err(TurnError::NothingToRedo));
    assert_eq!(
        table.apply(Command::DeleteVariation(line(&table, "3 1"))),
        Err(TurnError::NoSuchVariation)
    );
    table.apply(Command::GoTo(line(&table, "3 6"))).unwrap();
    table.apply(Command::DeleteVariation(line(&table, "3 1"))).unwrap();
    assert_eq!(lines(&table), ["3 6 6"]);
    let other = Game::new(inarow::Rules::new(7, 6, 4).unwrap());
    assert_eq!(table.apply(Command::GoTo(other)), Err(TurnError::OtherGame));
}

#[test]
fn a_seat_changes_hands_during_a_game() {
    let mut table = Table::new(Game::default(), [Level::Leftmost.into()], 0);
    let (late, seat) = (thought(&table), Seat::default_for(FIRST).with_name("Far away"));
    let events = table.apply(Command::SetSeat(FIRST, seat.with_control(Control::Remote)));
    assert_eq!(events, Ok(vec![Event::SeatChanged(FIRST), Event::ToMove(FIRST)]));
    assert_eq!(table.accept(late.think()), Err(TurnError::Stale));
    table.play_as(FIRST, Move::drop(3)).unwrap();
    table.set_player(SECOND, Level::Copycat.player(0)).unwrap();
    table.accept(thought(&table).think()).unwrap();
    assert_eq!(table.game().notation(), "4 4");

    table.apply(Command::Rematch { rotate: true }).unwrap();
    assert_eq!(table.config().seats()[1].name(), "Far away");
    assert_eq!(table.accept(thought(&table).think()).map(|cell| cell.column()), Ok(3));
}

#[test]
fn all_that_a_table_was_given_comes_back_from_a_save() {
    let config =
        Config::from_ron(r#"(seats: [(name: "Left"), (name: "Right", control: Human)])"#).unwrap();
    for table in [config.table(config.game(), 0), Table::new(config.game(), [], 0)] {
        let mut table = table
            .with_clock("60+0".parse().unwrap())
            .with_player(SECOND, Level::Leftmost.player(0));
        table.offer_draw(FIRST).unwrap();
        let mut table =
            read(&SavedGame::at_table(config.clone(), &table).to_ron()).unwrap().table(0);
        assert_eq!((table.time_left(SECOND), table.offers_draw(FIRST)), (Some(HOUR), true));
        let seat = &table.config().seats()[1];
        assert_eq!((seat.name(), seat.control()), ("Right", Control::Custom));
        play(&mut table, "3");
        let error = table.accept(thought(&table).think()).unwrap_err();
        assert!(error.to_string().contains("another program's player"), "{error}");
    }
}

#[test]
fn a_players_panic_is_an_error_that_says_so() {
    struct Broken;
    impl Player for Broken {
        fn choose(&mut self, _: &Game, _: &Limits) -> Result<Move, PlayerError> {
            panic!("no idea")
        }
    }
    let mut table = people("").0.with_player(FIRST, Box::new(Broken));
    for _ in 0..2 {
        let error = table.accept(thought(&table).think()).unwrap_err();
        assert_eq!(error.to_string(), "it panicked: no idea");
    }
}

#[test]
fn one_workers_engines_serve_tables_of_any_rules_by_turns() {
    let table = |name| {
        let config = Config::preset(name)
            .unwrap()
            .with_controls([Level::Level6.into(), Level::Random.into()]);
        config.table(config.game(), 0)
    };
    let (mut tables, mut engines) =
        (["default", "gomoku", "cylinder"].map(table), Engines::with_seed(1));
    while tables.iter().any(|table| table.outcome().is_none()) {
        for table in &mut tables {
            if let Turn::Computer(thought) = table.turn() {
                table.accept(thought.think_with(&mut engines)).unwrap();
            }
        }
    }
    assert!(tables.iter().all(|table| table.outcome() == Some(Outcome::Won(FIRST))));
}

#[test]
fn version_2_opens_with_its_clocks_and_its_ending() {
    let table = read(CLOCKS_V2).unwrap().table(0);
    let left = [FIRST, SECOND].map(|seat| table.time_left(seat).unwrap().as_millis());
    assert_eq!((left, table.game().notation()), ([149_250, 61_003], "4 4 5".to_owned()));
    assert_eq!(
        (table.ending(), table.outcome()),
        (Some(Ending::Resigned(SECOND)), Some(Outcome::Won(FIRST)))
    );
    let drawn = read(&CLOCKS_V2.replace("resigned: 2", "draw_agreed: true")).unwrap();
    assert_eq!(drawn.ending(), Some(Ending::DrawAgreed));
}

#[test]
fn version_3_opens_whole() {
    let saved = read(SAVED_V3).unwrap();
    let table = saved.table(0);
    assert_eq!((table.game().notation(), table.undone().count()), ("4 4 5".to_owned(), 2));
    assert_eq!(lines(&table), ["4 4 5 3 2", "4 4 5 3 7 7", "4 1"]);
    let comments =
        ["-", "4", "4 4 5 3 7 7"].map(|moves| table.tree().comment(&line(&table, moves)));
    assert_eq!(comments, [Some("A \"friendly\" game"), None, Some("Too slow")]);
    assert_eq!((seconds(&table), table.tag("event")), (vec![61, 1, 63, 60], Some("Final")));
    assert!(table.offers_draw(SECOND) && table.departure(THIRD) == Some(Ending::Resigned(THIRD)));
    assert_eq!(saved.to_ron(), SAVED_V3);
    assert_eq!(ron::from_str::<SavedGame>(SAVED_V3).unwrap(), saved);
}

#[test]
fn a_save_that_no_table_could_have_written_names_its_field() {
    for (text, good, bad, cause) in [
        (CLOCKS_V2, "2.5+1", "soon", "clock: \"soon\""),
        (CLOCKS_V2, "\"2.5+1\"", "None", "needs a clock"),
        (CLOCKS_V2, "61003,", "", "milliseconds_left must be"),
        (CLOCKS_V2, "resigned: 2", "resigned: 3", "resigned must be"),
        (CLOCKS_V2, "resigned: 2", "resigned: 2, draw_agreed: true", "ends in one way"),
        (CLOCKS_V2, "4 4 5", "1 2 1 2 1 2 1", "ends in one way"),
        (SAVED_V3, "\"3 2\"", "\"3 9\"", "undone: move 5"),
        (SAVED_V3, "after: 4", "after: 6", "variation 1: the line before it has only 5 moves"),
        (SAVED_V3, "\"7 7\"", "\"2 7\"", "variation 1: it must begin with a new move"),
        (SAVED_V3, "moves: \"1\"", "moves: \"8\"", "variation 2: move 2"),
        (SAVED_V3, "node: 7", "node: 9", "there is no node 9"),
        (SAVED_V3, "Resigned(3)", "Resigned(5)", "left must be"),
        (SAVED_V3, "ply: 3", "ply: 4", "left must be"),
        (SAVED_V3, "Resigned(3)", "Resigned(2)", "draw_offers must be"),
        (SAVED_V3, "tags:", "ending: OutOfTime(1), tags:", "ending must be"),
    ] {
        let error = read(&text.replace(good, bad)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_line_has_each_alternative_to_its_moves_once_and_only_its_own_comments() {
    let game = |moves| Game::from_moves(inarow::Rules::default(), moves).unwrap();
    let mut table = Table::new(game("1 2 3"), [], 0);
    for line in ["1 2 4 4", "1 2 4 5", "1 6 6", "1 6 5", "2"] {
        table.apply(Command::Comment(game(line), line.to_owned())).unwrap();
    }
    table.apply(Command::Comment(game("1 2"), "shared".to_owned())).unwrap();
    let (tree, line) = (table.tree(), game("1 2 4 5"));
    let found = tree
        .variations_of(&line)
        .into_iter()
        .map(|it| (it.after, it.cells.len(), tree.line(it.line).unwrap().notation()));
    let expected = [(0, 1, "2"), (1, 2, "1 6 6"), (2, 1, "1 2 3"), (3, 1, "1 2 4 4")];
    assert_eq!(
        Vec::from_iter(found),
        expected.map(|(after, moves, line)| (after, moves, line.to_owned()))
    );
    assert_eq!(Vec::from_iter(tree.comments_of(&line)), [(2, "shared"), (4, "1 2 4 5")]);
}
