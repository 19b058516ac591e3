//! What each level promises, and the table that seats them.

use crate::common::*;
use inarow::{
    Config, Control, Game, Level, Limits, Move, Player, PlayerError, PlayerId, Rules, Style, Table,
    Tournament, Turn, TurnError,
};

fn choose(level: Level, game: &Game, nodes: u64) -> Move {
    level.player(game.ply() as u64).choose(game, &Limits::new().with_nodes(nodes)).unwrap()
}

fn play_out(mut table: Table) -> Game {
    while let Turn::Computer(thought) = table.turn() {
        table.accept(thought.think()).unwrap();
    }
    table.game().clone()
}

#[test]
fn levels_win_block_and_give_nothing_away_at_any_budget() {
    let (mut random, mut seen) = (seeded(1), [0; 3]);
    for round in 0..1000 {
        let mut game = Game::new(random_rules(&mut random, 8));
        while let Some(mover) = game.to_move() {
            let next = PlayerId::new((mover.number() % game.rules().players()) as u8);
            let (wins, blocks) = (winning_moves(&game, mover), winning_moves(&game, next));
            let is_safe = |&mv: &Move| winning_moves(&after(&game, mv), next).is_empty();
            let options = [wins, blocks, game.legal_moves().filter(is_safe).collect()];
            if let Some(rule) = options.iter().position(|moves| !moves.is_empty()) {
                seen[rule] += usize::from(options[rule].len() < game.legal_moves().count());
                let levels = &Level::LADDER[if rule == 2 { 3 } else { 1 }..];
                for &level in levels.iter().skip(round % 2).step_by(2) {
                    let mv = choose(level, &game, [0, 1, 40][round % 3]);
                    assert!(
                        options[rule].contains(&mv),
                        "{level} played {mv} in {} after {}",
                        game.rules(),
                        game.notation()
                    );
                }
            }
            game.play(random_move(&game, &mut random).unwrap()).unwrap();
        }
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn the_test_players_do_what_their_names_say() {
    let full_column = game(gravity(5, 2, 4, 2), "1133");
    assert_eq!(choose(Level::Leftmost, &full_column, 0), Move::drop(1));
    assert!([1, 3].contains(&choose(Level::Copycat, &full_column, 0).column()));
    assert_eq!(choose(Level::Copycat, &game(Rules::default(), "5"), 0), Move::drop(4));
    assert_eq!(choose(Level::Copycat, &game(free(9, 9, 5, 2), "e9"), 0).to_string(), "e8");
    let mut random = Level::Random.player(1);
    let mut columns: Vec<_> =
        (0..60).map(|_| random.choose(&full_column, &Limits::new()).unwrap().column()).collect();
    columns.sort_unstable();
    columns.dedup();
    assert_eq!(columns, [1, 3, 4]);
}

#[test]
fn medium_opens_in_the_centre() {
    for (rules, centre) in [
        (gravity(7, 6, 4, 2), &["4"][..]),
        (gravity(6, 6, 4, 2), &["3", "4"]),
        (gravity(100, 100, 5, 5), &["50", "51"]),
        (free(15, 15, 5, 2), &["h8"]),
    ] {
        for seed in 0..5 {
            let mv = Level::Medium.player(seed).choose(&Game::new(rules), &Limits::new()).unwrap();
            assert!(centre.contains(&mv.to_string().as_str()), "it opened {rules} with {mv}");
        }
    }
}

#[test]
fn every_level_plays_every_preset_and_refuses_a_finished_game() {
    for name in Config::preset_names() {
        let rules = Config::preset(name).unwrap().rules();
        for &level in Level::ALL {
            let seats = [level.into()].into_iter().chain([Level::Random.into(); 4]);
            let table =
                Table::new(Game::new(rules), seats, 1).with_limits(Limits::new().with_nodes(30));
            let game = play_out(table);
            assert!(game.outcome().is_some(), "{level} in {name}");
            assert_eq!(level.player(1).choose(&game, &Limits::new()), Err(PlayerError::GameOver));
        }
    }
}

#[test]
fn many_players_spread_out_and_build_no_tower() {
    let mut table = Table::new(Game::new(gravity(100, 100, 5, 5)), [Level::Hard.into(); 5], 1);
    while let (Turn::Computer(thought), ..60) = (table.turn(), table.game().ply()) {
        table.accept(thought.think()).unwrap();
    }
    assert!(
        table.game().history().iter().all(|cell| cell.row() < 15),
        "{}",
        table.game().notation()
    );
}

#[test]
fn each_level_beats_the_one_two_below_and_varies_its_games() {
    for step in Level::LADDER[..8].windows(3) {
        let tournament =
            Tournament::new(Game::default(), vec![step[2].into(), step[0].into()]).unwrap();
        let mut games = std::collections::BTreeSet::new();
        let tournament = tournament.with_games(60).with_seed(1).with_opening(0);
        let standings = tournament.run(|record| _ = games.insert(record.game().notation()));
        assert!(
            standings.entrants()[0].share() > 0.65 && games.len() > 45,
            "{step:?}: {standings:?}"
        );
    }
}

#[test]
fn levels_go_by_numbers_and_names() {
    for (number, level) in [
        (1, Level::Level1),
        (2, Level::Easy),
        (4, Level::Medium),
        (8, Level::Hard),
        (10, Level::Expert),
    ] {
        assert_eq!((format!("LEVEL{number}").parse(), level.number()), (Ok(level), Some(number)));
        assert_eq!(format!("level{number}").parse(), Ok(Control::from(level)));
    }
    assert!(["level0", "level11", "level"].iter().all(|name| name.parse::<Level>().is_err()));
}

#[test]
fn the_five_player_rivals_differ_and_stop_a_bare_open_four() {
    let config = Config::preset("five_players_100x100").unwrap();
    let styles: std::collections::HashSet<_> =
        config.seats()[1..].iter().map(|seat| seat.style()).collect();
    assert!(styles.len() == 4 && !styles.contains(&Style::Steady));
    for (seed, first) in (0..12).zip([5, 30, 48, 90].into_iter().cycle()) {
        let mut table = config.table(config.game(), seed);
        for column in [1, 2, 3, 4, 5, 0].map(|step| first + step) {
            let wins = winning_moves(table.game(), PlayerId::FIRST);
            assert!(
                wins.iter().all(|&mv| table.game().landing(mv).unwrap().row() > 0),
                "{}",
                table.game().notation()
            );
            _ = table.play(Move::drop(column));
            while let Turn::Computer(thought) = table.turn() {
                table.accept(thought.think()).unwrap();
            }
        }
    }
}

#[test]
fn a_table_keeps_people_and_computers_to_their_turns() {
    let mut table = Table::new(Game::default(), [Control::Human, Level::Leftmost.into()], 1);
    assert!(matches!(table.turn(), Turn::Human(PlayerId::FIRST)));
    table.play(Move::drop(2)).unwrap();
    assert_eq!(table.play(Move::drop(2)), Err(TurnError::ComputersTurn));
    let Turn::Computer(thought) = table.turn() else { panic!("the computer is to move") };
    let reply = thought.think();
    table.accept(reply.clone()).unwrap();
    assert_eq!(table.accept(reply), Err(TurnError::Stale));
    assert_eq!(table.game().notation(), "3 1");
}

#[test]
fn a_restart_stops_a_custom_player_on_another_thread() {
    struct Ponderer;

    impl Player for Ponderer {
        fn choose(&mut self, _: &Game, limits: &Limits) -> Result<Move, PlayerError> {
            while !limits.is_stopped() {
                std::thread::yield_now();
            }
            Ok(Move::drop(0))
        }
    }

    let mut table =
        Table::new(Game::default(), [], 1).with_player(PlayerId::FIRST, Box::new(Ponderer));
    let Turn::Computer(thought) = table.turn() else { panic!("the computer is to move") };
    let thinking = std::thread::spawn(|| thought.think());
    table.restart();
    assert_eq!(table.accept(thinking.join().unwrap()), Err(TurnError::Stale));
}
