//! Tournaments, and how the engine fares with three or more players.

use crate::common::*;
use inarow::{Engine, Entrant, Game, GameRecord, Level, Limits, Tournament};

fn records(tournament: &Tournament) -> Vec<GameRecord> {
    let mut records = Vec::new();
    tournament.run(|record| records.push(record.clone()));
    records.sort_by_key(GameRecord::index);
    records
}

fn tournament(game: Game, levels: &[Level]) -> Tournament {
    Tournament::new(game, levels.iter().map(|&level| level.into()).collect()).unwrap()
}

#[test]
fn seats_rotate_over_each_opening_and_a_seed_repeats_in_parallel() {
    let levels = [Level::Easy, Level::Medium, Level::Hard];
    let tournament =
        tournament(Game::new(gravity(9, 8, 4, 3)), &levels).with_games(6).with_opening(5);
    let games = |records: &[GameRecord]| {
        records.iter().map(|record| record.game().clone()).collect::<Vec<_>>()
    };
    let played = records(&tournament);
    let seats: Vec<_> = played.iter().map(GameRecord::seats).collect();
    assert_eq!(seats[..4], [[0, 1, 2], [2, 0, 1], [1, 2, 0], [0, 1, 2]]);
    let openings: Vec<_> = played.iter().map(|record| &record.game().history()[..5]).collect();
    assert!(openings[0] == openings[2] && openings[2] != openings[3]);
    assert_eq!(games(&records(&tournament.clone().with_parallel(3))), games(&played));
    assert_ne!(games(&records(&tournament.with_seed(1))), games(&played));
}

#[test]
fn shares_and_intervals_are_right() {
    // The first player always wins, so each entrant gets 10 of 20. Wilson's interval is 29.9–70.1%.
    let standings =
        tournament(Game::new(gravity(3, 3, 1, 2)), &[Level::Random; 2]).with_games(20).run(|_| {});
    let entrant = &standings.entrants()[0];
    let (low, high) = entrant.interval().into_inner();
    assert_eq!((entrant.wins(), entrant.share(), standings.seats()[0].share()), (10, 0.5, 1.0));
    assert_eq!([low, high].map(|end| (end * 1000.0).round()), [299.0, 701.0]);

    let drawn = tournament(Game::new(gravity(4, 1, 4, 4)), &[Level::Random; 4]).run(|_| {});
    assert_eq!((drawn.draws(), drawn.entrants()[2].share()), (4, 0.25));
}

#[test]
fn a_player_that_panics_forfeits_and_the_others_share_the_game() {
    let entrants = vec![
        Entrant::new("broken", |_| panic!("on purpose")),
        Level::Easy.into(),
        Level::Easy.into(),
    ];
    assert!(Tournament::new(Game::default(), entrants.clone()).is_err());
    let standings = Tournament::new(Game::new(gravity(6, 6, 4, 3)), entrants).unwrap().run(|_| {});
    let results: Vec<_> =
        standings.entrants().iter().map(|entrant| (entrant.forfeits(), entrant.share())).collect();
    assert_eq!(results, [(3, 0.0), (0, 0.5), (0, 0.5)]);
}

#[test]
fn the_search_beats_tables_of_simpler_players() {
    for (rival, least) in
        [(Level::Random, 0.9), (Level::Leftmost, 0.9), (Level::Easy, 0.8), (Level::Medium, 0.5)]
    {
        let table =
            tournament(Game::new(gravity(12, 12, 4, 4)), &[Level::Expert, rival, rival, rival]);
        let standings = table
            .with_games(24)
            .with_parallel(2)
            .with_limits(Limits::new().with_nodes(500))
            .run(|_| {});
        assert!(standings.entrants()[0].share() >= least, "{rival}: {standings:?}");
    }
}

#[test]
fn threads_add_their_simulations_to_the_tree() {
    let (game, mut engine) = (game(gravity(20, 20, 5, 3), "10 11 10"), Engine::with_seed(1));
    let analysis = engine.search(&game, &Limits::new().with_nodes(3000).with_threads(3)).unwrap();
    assert!((1000..=3000).contains(&analysis.nodes()));
    // The prover's one look at the root lies under no move. Nor does the simulation of a thread
    // that finds the root's last move just added by another.
    let under_moves: u64 = engine.root().children().map(|child| child.visits()).sum();
    assert_eq!(engine.root().visits(), analysis.nodes());
    assert!((1..=3).contains(&(analysis.nodes() - under_moves)), "{under_moves}");
}
