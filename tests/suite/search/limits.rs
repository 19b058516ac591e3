//! Limits, stopping, threads, and the tree that an engine keeps between searches.

use std::time::Duration;

use inarow::{Engine, Game, GameOver, Limits, Node, Rules, Stop};

use super::{nodes, search};
use crate::common::*;

fn size(node: Node) -> usize {
    1 + node.children().map(size).sum::<usize>()
}

fn depth(node: Node) -> usize {
    node.children().map(|child| 1 + depth(child)).max().unwrap_or(0)
}

#[test]
fn a_finished_game_has_no_search() {
    let over = game(Rules::default(), "1212121");
    assert_eq!(Engine::new().search(&over, &Limits::new()), Err(GameOver));
}

#[test]
fn the_tree_grows_by_a_node_a_simulation_and_keeps_its_subtree() {
    let (mut game, mut engine) = (Game::new(gravity(20, 20, 5, 3)), Engine::with_seed(1));
    let best = engine.search(&game, &nodes(3000)).unwrap().best();
    assert!((2000..=3001).contains(&size(engine.root())));
    let kept = engine.root().children().find(|child| child.last_move() == Some(best)).map(size);
    game.play(best).unwrap();
    engine.search(&game, &nodes(0)).unwrap();
    assert_eq!(Some(size(engine.root())), kept);
    assert!(kept > Some(50));
}

#[test]
fn two_players_keep_their_subtree_too() {
    for mut game in two_player_games() {
        let mut engine = Engine::with_seed(1);
        let analysis = engine.search(&game, &nodes(20_000)).unwrap();
        let [best, reply, ..] = *analysis.line() else { panic!("no line in {}", game.rules()) };
        game.play(best).unwrap();
        engine.search(&game, &nodes(0)).unwrap();
        let kept = engine.root().children().find(|child| child.last_move() == Some(reply));
        assert!(kept.map(size) >= Some(analysis.line().len() - 1), "{}", game.rules());
    }
}

/// One for each way in which two players' moves are found, short of a solved position.
fn two_player_games() -> [Game; 4] {
    [
        game(gravity(8, 7, 4, 2), "4 5 4 5 5 4"),
        game(gravity(12, 10, 5, 2), "6 7 6"),
        game(free(15, 15, 5, 2), "h8 i9 h9"),
        game(gravity(30, 20, 16, 2), "15 16"),
    ]
}

fn open_games() -> impl Iterator<Item = Game> {
    two_player_games().into_iter().chain([game(gravity(12, 12, 4, 4), "6 7 6")])
}

#[test]
fn a_search_obeys_its_limits() {
    let game = Game::new(gravity(20, 20, 5, 3));
    let mut engine = Engine::with_seed(1);
    assert_eq!(engine.search(&game, &nodes(5000).with_memory(20_000)).unwrap().nodes(), 5000);
    assert!(size(engine.root()) < 500);

    let mut engine = Engine::with_seed(1);
    engine.search(&game, &Limits::new().with_depth(3)).unwrap();
    assert_eq!(depth(engine.root()), 3);

    for rules in [gravity(2, 5, 4, 3), gravity(2, 6, 3, 5)] {
        let (small, backstop) = (Game::new(rules), 1_000_000);
        assert!(
            (4..7)
                .all(|depth| search(&small, &nodes(backstop).with_depth(depth)).nodes() < backstop)
        );
    }
}

#[test]
fn limits_hold_for_any_number_of_players() {
    for game in open_games() {
        let (mut engine, rules) = (Engine::with_seed(1), game.rules());
        let spent = engine.search(&game, &nodes(5000).with_memory(20_000)).unwrap().nodes();
        // The quickest searchers look at their limits only every so many nodes.
        assert!((5000..5200).contains(&spent) && size(engine.root()) < 500, "{rules}: {spent}");

        let mut engine = Engine::with_seed(1);
        engine.search(&game, &nodes(100_000).with_depth(3)).unwrap();
        assert_eq!(depth(engine.root()), 3, "{rules}");

        for limits in [nodes(0), nodes(50).with_memory(0), Limits::new().with_time(Duration::ZERO)]
        {
            assert!(game.is_legal(search(&game, &limits).best()), "{rules}");
        }
    }
}

#[test]
fn a_depth_limit_bounds_the_solver_too() {
    let game = game(gravity(7, 6, 4, 2), "12176");
    let spent = [1, 4].map(|depth| search(&game, &Limits::new().with_depth(depth)).nodes());
    assert!(spent[0] < 100 && spent[1] < 2000, "{spent:?}");
}

#[test]
fn preparing_changes_no_result() {
    for game in open_games() {
        let mut engine = Engine::with_seed(1);
        engine.prepare(&Game::default(), &Limits::new());
        engine.prepare(&game, &Limits::new());
        let prepared = engine.search(&game, &nodes(2000)).unwrap();
        assert_eq!(prepared.moves(), search(&game, &nodes(2000)).moves());
    }
}

#[test]
fn the_stop_flag_ends_an_endless_search() {
    for (game, threads) in open_games().flat_map(|game| [(game.clone(), 1), (game, 2)]) {
        let stop = Stop::new();
        let limits =
            Limits::new().with_time(Duration::MAX).with_threads(threads).with_stop(stop.clone());
        let analysis = Engine::new().search_with_progress(&game, &limits, |_| stop.stop()).unwrap();
        assert!(stop.is_stopped() && game.is_legal(analysis.best()), "{}", game.rules());
    }
}

#[test]
fn a_seeded_search_under_a_node_limit_repeats() {
    for game in open_games() {
        let [first, second] = [(); 2].map(|()| search(&game, &nodes(3000)));
        assert_eq!(
            (first.moves(), first.line(), first.nodes()),
            (second.moves(), second.line(), second.nodes())
        );
    }
}

#[test]
fn threads_grow_one_tree() {
    let (game, mut engine) = (game(gravity(14, 12, 5, 3), "7 7 8"), Engine::with_seed(1));
    let analysis = engine.search(&game, &nodes(4000).with_threads(2)).unwrap();
    assert!(size(engine.root()) as u64 > analysis.nodes() * 9 / 10);
    assert_eq!(engine.root().visits(), analysis.nodes());
}
