//! The Swap2 opening.

use std::collections::HashSet;

use inarow::Swap2Choice::{self, Black, PlaceTwo, White};
use inarow::{Computer, Engine, OpeningStep};

use super::*;

const SWAP2: &str = "width: 15, height: 15, connect: 5, placement: Free, opening: Swap2";
const NAMED: &str = r#"seats: [(name: "Ann"), (name: "Bob")]"#;

fn place(table: &mut Table, cells: &str) {
    for cell in cells.split(' ') {
        table.play(Move::place(cell.parse().unwrap())).unwrap();
    }
}

fn choose(table: &mut Table, choice: Swap2Choice) {
    table.apply(Command::Choose(table.active_seat(), choice)).unwrap();
}

fn names(table: &Table) -> Vec<&str> {
    table.config().seats().iter().map(Seat::name).collect()
}

fn active(table: &Table) -> &str {
    names(table)[table.active_seat().index()]
}

#[test]
fn each_choice_gives_the_colours_that_the_rule_says() {
    for (choices, black) in [
        (&[Black][..], "Bob"),
        (&[White], "Ann"),
        (&[PlaceTwo, Black], "Ann"),
        (&[PlaceTwo, White], "Bob"),
    ] {
        let (mut table, _) = people(&format!("{SWAP2}, {NAMED}"));
        let colors = |table: &Table| Vec::from_iter(table.config().seats().iter().map(Seat::color));
        let before = colors(&table);
        let offers = [("h8 h9 l4", "Ann", "Bob"), ("g7 c3", "Bob", "Ann")];
        for (&choice, (cells, placer, chooser)) in choices.iter().zip(offers) {
            for cell in cells.split(' ') {
                assert_eq!(active(&table), placer);
                assert_eq!(
                    table.apply(Command::Choose(table.active_seat(), White)),
                    Err(TurnError::NoSuchChoice)
                );
                place(&mut table, cell);
            }
            assert_eq!(active(&table), chooser);
            assert_eq!(table.play(Move::place("a1".parse().unwrap())), Err(TurnError::ChoiceDue));
            choose(&mut table, choice);
        }
        assert_eq!((names(&table)[0], table.opening_step()), (black, None));
        assert_eq!((table.active_seat(), colors(&table)), (SECOND, before));
        assert_eq!(restored(&table).saved(), table.saved());
        table.restart();
        assert_eq!(names(&table), ["Ann", "Bob"]);
    }
}

#[test]
fn the_clock_runs_for_whoever_has_to_act_and_goes_with_them() {
    let (mut table, time) = people(&format!(r#"{SWAP2}, clock: "1+5""#));
    for cell in ["h8", "h9", "l4"] {
        place(&mut table, cell);
        time.pass(10);
    }
    assert_eq!(seconds(&table), [40, 50]);
    choose(&mut table, Black);
    time.pass(1);
    assert_eq!((seconds(&table), names(&table)), (vec![50, 39], vec!["Black", "White"]));
}

#[test]
fn a_take_back_undoes_a_persons_choice_and_then_their_stones() {
    let (mut table, _) = people(&format!("{SWAP2}, {NAMED}"));
    place(&mut table, "h8 h9 l4");
    choose(&mut table, Black);
    place(&mut table, "g7");
    for (ply, seats, to_act) in
        [(3, ["Bob", "Ann"], "Ann"), (3, ["Ann", "Bob"], "Bob"), (2, ["Ann", "Bob"], "Ann")]
    {
        table.apply(Command::TakeBack).unwrap();
        assert_eq!(
            (table.game().ply(), &names(&table)[..], active(&table)),
            (ply, &seats[..], to_act)
        );
    }
    table.apply(Command::Redo).unwrap();
    assert_eq!(table.apply(Command::Redo), Err(TurnError::ChoiceDue));
}

#[test]
fn it_is_only_for_five_in_a_row_between_two() {
    for fields in [
        "",
        "connect: 5",
        "connect: 5, placement: Free, players: 3",
        "connect: 5, placement: Free, to_move: 2",
    ] {
        let error = read(&format!("(opening: swap2, {fields})")).unwrap_err();
        assert!(error.contains("column 11: Swap2 needs"), "{error}");
    }
    assert!(read("(opening: Pro)").unwrap_err().contains("is not Swap2"));
    let config = Config::from_ron(&format!("({SWAP2}, renju: true)")).unwrap();
    assert_eq!(Config::from_ron(&config.to_ron()).unwrap(), config);
    assert_eq!(config.with_rules(Default::default()).opening(), None);
    for (moves, choices) in
        [("h8 h9", "Black"), ("h8 h9 l4", "White, Black"), ("h8 h9 l4", "PlaceTwo, White")]
    {
        let text =
            format!(r#"(version: 3, config: ({SWAP2}), moves: "{moves}", choices: [{choices}])"#);
        assert!(read(&text).unwrap_err().contains("choices must be"), "{text}");
    }
}

#[test]
fn computers_offer_even_and_varied_openings_under_each_rule() {
    let (mut openings, mut imbalance) = (HashSet::new(), 0.0);
    for (seed, rule) in (0..9).zip(["", "exact: true", "renju: true"].into_iter().cycle()) {
        let config = Config::from_ron(&format!("({SWAP2}, {rule})")).unwrap();
        let table =
            config.clone().with_controls([Level::Easy.into(); 2]).table(config.game(), seed);
        let mut table = table.with_limits(Limits::new().with_nodes(100_000));
        while table.opening_step().is_some() {
            table.accept(thought(&table).think()).unwrap();
        }
        let judged = Engine::with_seed(99).search(table.game(), &Limits::new().with_nodes(50_000));
        imbalance += (judged.unwrap().score().estimate() - 0.5).abs() / 9.0;
        openings.insert(table.game().notation());
    }
    assert!(openings.len() == 9 && imbalance < 0.08, "{imbalance} in {openings:?}");
}

#[test]
fn a_computer_takes_the_better_side() {
    let (config, limits) = (Config::preset("gomoku").unwrap(), Limits::new().with_nodes(20_000));
    for (moves, choice) in [("h8 a1 i9", Black), ("a1 h8 o1", White), ("a1 h8 o1 i9 a15", White)] {
        let game = Game::from_moves(config.rules(), moves).unwrap();
        assert_eq!(Engines::with_seed(0).choose_side(Level::Easy, &game, &limits), Ok(choice));
    }
}

#[test]
fn a_player_of_your_own_keeps_their_side_after_a_swap() {
    struct Corner;
    impl Player for Corner {
        fn choose(&mut self, _: &Game, _: &Limits) -> Result<Move, PlayerError> {
            Ok(Move::place("o15".parse().unwrap()))
        }
    }
    let table = people(SWAP2).0.with_player(FIRST, Box::new(Corner));
    let mut table = table.with_limits(Limits::new().with_nodes(500));
    while let Some(OpeningStep::Place(_)) = table.opening_step() {
        assert!(matches!(thought(&table).computer(), Some(Computer::Opener(_))));
        table.accept(thought(&table).think()).unwrap();
    }
    choose(&mut table, Black);
    assert_eq!(table.accept(thought(&table).think()).unwrap().to_string(), "o15");
}
