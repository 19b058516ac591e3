//! Random commands, against a plain model of the move tree and against a restored copy of the table.

use std::collections::{BTreeMap, BTreeSet};

use inarow::{Cell, Swap2Choice};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;
use crate::common::variants::{random_start, random_variant};
use crate::common::{Random, random_move, seeded};

/// Every position's moves, with its comment.
type Model = BTreeMap<Vec<Cell>, String>;

fn add(model: &mut Model, position: &Game) {
    for ply in 0..=position.ply() {
        model.entry(position.history()[..ply].to_vec()).or_default();
    }
}

/// One in the tree, or a move or two on from there.
fn any_position(table: &Table, random: &mut Random) -> Game {
    let line = table.tree().lines().choose(random).unwrap();
    let mut position = line.at_ply(random.random_range(0..=line.ply()));
    for _ in 0..random.random_range(0..3) {
        random_move(&position, random).inspect(|&mv| _ = position.play(mv));
    }
    position
}

fn any_command(table: &Table, random: &mut Random) -> Command {
    let seat = PlayerId::new(random.random_range(0..=table.game().rules().players()) as u8);
    let mv = random_move(table.game(), random)
        .filter(|_| random.random_bool(0.9))
        .unwrap_or(Move::drop(5));
    let control = *[Control::Human, Control::Remote, Control::Custom, Level::Easy.into()]
        .choose(random)
        .unwrap();
    match random.random_range(0..100) {
        0..20 if table.opening_step().is_some() && random.random() => {
            let choices = [Swap2Choice::Black, Swap2Choice::White, Swap2Choice::PlaceTwo];
            Command::Choose(table.active_seat(), *choices.choose(random).unwrap())
        }
        0..25 => Command::Play(table.active_seat(), mv),
        25..45 => Command::Force(mv),
        45..48 => Command::Play(seat, mv),
        48..52 => Command::Resign(seat),
        52..62 => Command::OfferDraw(seat),
        62..66 => Command::Undo,
        66..71 => Command::TakeBack,
        71..76 => Command::Redo,
        76..80 => Command::GoTo(any_position(table, random)),
        80..84 => Command::AddVariation(any_position(table, random)),
        84..87 => Command::DeleteVariation(any_position(table, random)),
        87..90 => Command::Comment(
            any_position(table, random),
            ["", "\"先手\"\n)"].choose(random).unwrap().to_string(),
        ),
        90..93 => {
            Command::SetSeat(seat, Seat::default_for(seat).with_name("Ты").with_control(control))
        }
        93 => Command::SetClock(["0.2+3", ""].choose(random).unwrap().parse().ok()),
        94..96 => Command::SetTimeLeft(seat, Duration::from_secs(random.random_range(0..9))),
        96 => Command::StartClock,
        97 => Command::Rematch { rotate: random.random() },
        _ => Command::Tick,
    }
}

/// All that a caller can see.
fn observed(table: &Table) -> impl PartialEq + std::fmt::Debug + use<> {
    let seat =
        |it| (table.time_left(it), table.departure(it), table.offers_draw(it), table.is_human(it));
    let turn = match table.turn() {
        Turn::Computer(thought) => format!("{:?}", thought.computer()),
        other => format!("{other:?}"),
    };
    (
        (table.config().clone(), table.game().clone(), table.tree().clone()),
        (
            Vec::from_iter(table.game().rules().player_ids().map(seat)),
            Vec::from_iter(table.undone()),
        ),
        (turn, table.opening_step(), table.ending(), table.shares(), table.take_back_point()),
    )
}

#[test]
fn after_any_command_a_saved_table_comes_back_the_same() {
    let mut seen = BTreeSet::new();
    for seed in 0..250 {
        let (mut random, time) = (seeded(seed), Time::new());
        let start = random_start(random_variant(&mut random, 7, 4), &mut random);
        let clock = "0.3+2".parse().ok().filter(|_| random.random());
        let swap2 = Config::from_ron("(connect: 5, placement: Free, opening: Swap2)").unwrap();
        let (start, config) = if seed < 150 {
            (start, Config::default())
        } else {
            (swap2.game(), swap2.with_controls([Control::Human; 2]))
        };
        let mut table = time.at(config.with_clock(clock).table(start, 0));
        let mut model = Model::from([Default::default()]);
        for _ in 0..120 {
            time.pass(random.random_range(0..3));
            let (command, before) = (any_command(&table, &mut random), table.saved());
            let json = serde_json::to_string(&before).unwrap();
            assert_eq!(serde_json::from_str::<SavedGame>(&json).unwrap(), before, "{json}");
            let mut twin = time.at(restored(&table));
            assert_eq!(
                (twin.saved(), observed(&twin)),
                (before.clone(), observed(&table)),
                "{json}"
            );

            let events = table.apply(command.clone());
            let context = format!("seed {seed}: {command:?} gave {events:?} in {json}");
            assert_eq!(twin.apply(command.clone()).err(), events.clone().err(), "{context}");
            assert_eq!(twin.saved(), table.saved(), "{context}");
            let Ok(events) = events else {
                assert_eq!(table.saved(), before, "{context}");
                continue;
            };

            let mut followed = before.game().clone();
            for event in &events {
                seen.insert(format!("{event:?}").replace(char::is_numeric, ""));
                match *event {
                    Event::Moved { player, cell } => {
                        followed
                            .play_as(player, followed.rules().placement().move_to(cell))
                            .unwrap();
                    }
                    Event::Jumped | Event::Restarted => followed = table.game().clone(),
                    _ => {}
                }
            }
            assert_eq!(&followed, table.game(), "{context}");
            if let (None, Some(outcome)) = (before.outcome(), table.outcome()) {
                assert_eq!(events.last(), Some(&Event::Ended(outcome)), "{context}");
            }
            assert!(
                table.shares().is_none_or(|shares| (shares.iter().sum::<f32>() - 1.0).abs() < 1e-6)
            );

            match command {
                Command::AddVariation(position) => add(&mut model, &position),
                Command::DeleteVariation(position) => {
                    model.retain(|moves, _| !moves.starts_with(position.history()))
                }
                Command::Comment(position, text) => {
                    add(&mut model, &position);
                    model.insert(position.history().to_vec(), text);
                }
                Command::Rematch { .. } => model.clear(),
                _ => {}
            }
            add(&mut model, table.game());
            let positions = table
                .tree()
                .lines()
                .flat_map(|line| (0..=line.ply()).map(move |ply| line.at_ply(ply)));
            let entry = |it: Game| {
                (it.history().to_vec(), table.tree().comment(&it).unwrap_or_default().to_owned())
            };
            assert_eq!(Model::from_iter(positions.map(entry)), model, "{context}");
            assert_eq!(table.tree().line_through(table.game()), Some(0), "{context}");
        }
    }
    assert_eq!(seen.len(), 15, "{seen:?}");
}
