//! Three or more players play on when one leaves.

use inarow::{Computer, Rules};
use rand::RngExt;

use super::*;
use crate::common::referee::Referee;
use crate::common::variants::{random_start, random_variant};
use crate::common::{after, random_move, seeded};

#[test]
fn the_rest_play_on_and_the_last_one_left_wins() {
    let (mut table, time) = people(r#"players: 3, clock: "1+3""#);
    play(&mut table, "3");
    let events = table.apply(Command::Resign(THIRD));
    assert_eq!(events, Ok(vec![Event::Left(Ending::Resigned(THIRD)), Event::ToMove(SECOND)]));
    assert_eq!((table.outcome(), table.ending(), table.shares()), (None, None, None));
    assert_eq!(table.resign(THIRD), Err(TurnError::HasLeft(THIRD)));
    play(&mut table, "4");
    time.pass(600);
    assert_eq!(table.play(Move::drop(0)), Err(TurnError::HasLeft(THIRD)));
    assert_eq!(thought(&table).computer(), Some(&Computer::Caretaker(vec![THIRD])));
    table.accept(thought(&table).think()).unwrap();
    time.pass(63);
    assert_eq!(
        (table.outcome(), table.shares()),
        (Some(Outcome::Won(SECOND)), Some(vec![0.0, 1.0, 0.0]))
    );
    assert_eq!(restored(&table).ending(), Some(Ending::OutOfTime(FIRST)));
}

#[test]
fn a_caretaker_takes_over_from_a_computer_whose_time_runs_out() {
    let (table, time) = people(r#"players: 3, clock: "1""#);
    let mut table = table.with_player(SECOND, Level::Copycat.player(0));
    play(&mut table, "3");
    let late = thought(&table);
    time.pass(60);
    let caretakers = thought(&table);
    assert_eq!(table.accept(late.think()), Err(TurnError::Stale));
    let events = table.apply(Command::Accept(caretakers.think())).unwrap();
    assert!(matches!(
        events[..],
        [
            Event::Left(Ending::OutOfTime(SECOND)),
            Event::Moved { player: SECOND, .. },
            Event::ToMove(THIRD)
        ]
    ));
}

#[test]
fn those_who_remain_share_a_caretakers_run_or_an_agreed_draw() {
    let mut agreed = people("players: 3").0;
    agreed.resign(SECOND).unwrap();
    [FIRST, THIRD].into_iter().for_each(|seat| agreed.offer_draw(seat).unwrap());

    let mut cornered =
        people("width: 6, height: 1, connect: 2, players: 3, start: [\"21#12.\"], to_move: 2").0;
    cornered.resign(SECOND).unwrap();
    cornered.accept(thought(&cornered).think()).unwrap();
    for table in [restored(&agreed), restored(&cornered)] {
        assert_eq!(
            (table.outcome(), table.shares()),
            (Some(Outcome::Draw), Some(vec![0.5, 0.0, 0.5]))
        );
    }
}

#[test]
fn taking_back_returns_to_a_resignation_before_any_earlier_move() {
    let config = Config::new(Rules::default().with_players(3).unwrap());
    let mut table = config.table(config.game(), 0);
    play(&mut table, "123");
    table.resign(FIRST).unwrap();
    play(&mut table, "4561");
    table.apply(Command::TakeBack).unwrap();
    assert_eq!((table.game().ply(), table.departure(FIRST)), (3, None));
}

#[test]
fn a_crowds_game_that_ended_in_version_2_stays_ended() {
    let resigned = include_str!("../../fixtures/saved_v2_crowd.ron");
    let late = (resigned.replace("resigned: 2", "milliseconds_left: [9, 0, 9]"))
        .replace("seats:", "clock: \"1+0\", seats:");
    for (text, ending) in [(resigned, Ending::Resigned(SECOND)), (&late, Ending::OutOfTime(SECOND))]
    {
        let table = restored(&read(text).unwrap().table(0));
        assert_eq!((table.outcome(), table.ending()), (Some(Outcome::Draw), Some(ending)));
        assert_eq!(table.shares(), Some(vec![0.5, 0.0, 0.5]));
    }
}

#[test]
fn a_caretaker_completes_no_run_and_lets_nobody_win_if_it_can_help_it() {
    let (mut random, mut engines, mut seen) = (seeded(1), Engines::with_seed(0), [0; 2]);
    for _ in 0..3000 {
        let rules = random_variant(&mut random, 6, 4);
        let leaver = PlayerId::new(random.random_range(0..rules.players()) as u8);
        let mut game = random_start(rules, &mut random);
        while let (Some(mover), 3..) = (game.to_move(), rules.players()) {
            if mover == leaver && game.to_place() == 1 {
                let mv = engines
                    .choose(&Computer::Caretaker(vec![leaver]), &game, &Limits::new())
                    .unwrap();
                let completes = |mv| after(&game, mv).outcome() == Some(Outcome::Won(leaver));
                let loses = |mv| {
                    after(&game, mv).outcome().is_none() && Referee::of(&after(&game, mv)).has_win()
                };
                let harmless = Vec::from_iter(game.legal_moves().filter(|&mv| !completes(mv)));
                let safe = harmless.iter().filter(|&&mv| !loses(mv)).count();
                assert!(harmless.is_empty() || !completes(mv), "{rules}: {mv} in\n{game}");
                assert!(safe == 0 || !loses(mv), "{rules}: {mv} in\n{game}");
                seen[0] += usize::from((1..game.legal_moves().len()).contains(&harmless.len()));
                seen[1] += usize::from((1..harmless.len()).contains(&safe));
            }
            game.play(random_move(&game, &mut random).unwrap()).unwrap();
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn a_caretaker_builds_nothing_where_there_is_room() {
    for fields in ["width: 100, height: 100", "width: 30, height: 30, placement: Free"] {
        let mut table = people(&format!("{fields}, connect: 5, players: 3")).0;
        table.resign(FIRST).unwrap();
        let mut random = seeded(2);
        for _ in 0..15 {
            table.accept(thought(&table).think()).unwrap();
            (0..2).for_each(|_| _ = table.play(random_move(table.game(), &mut random).unwrap()));
        }
        let game = table.game();
        for run in crate::common::runs(game.rules()) {
            let owners = Vec::from_iter(run.iter().filter_map(|&cell| game.owner(cell)));
            assert!(owners.len() < 2 || owners.iter().any(|&owner| owner != FIRST), "{game}");
        }
    }
}
