//! What the rules offer to other programs: states, keys, symmetries, numbers, text and serde.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;

use crate::common::*;
use inarow::{
    Cell, Control, Engine, Game, Limits, Move, MoveError, Outcome, PlayerId, Rules, Score, Table,
    TurnError,
};
use rand::RngExt;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Random games on random rules, some of them finished.
fn random_games(seed: u64) -> impl Iterator<Item = Game> {
    let mut random = seeded(seed);
    (0..300).map(move |_| {
        let mut game = Game::new(random_rules(&mut random, 7));
        for _ in 0..random.random_range(0..20) {
            random_move(&game, &mut random).map(|mv| game.play(mv));
        }
        game
    })
}

/// The distinct positions that can come about, ply by ply.
fn layers(rules: Rules, key: fn(&Game) -> inarow::Key) -> impl Iterator<Item = usize> {
    let next = move |layer: &Vec<Game>| {
        let children = layer.iter().flat_map(Game::children).map(|(_, child)| (key(&child), child));
        Some(children.collect::<HashMap<_, _>>().into_values().collect::<Vec<_>>())
    };
    std::iter::successors(Some(vec![Game::new(rules)]), next).map(|layer| layer.len())
}

#[test]
fn children_and_keys_give_the_published_counts() {
    assert!(layers(gravity(7, 6, 4, 2), Game::key).take(7).eq([1, 7, 49, 238, 1120, 4263, 16422]));
    assert_eq!(layers(free(3, 3, 3, 3), Game::key).take(10).sum::<usize>(), 26_930);
    // Tic-tac-toe has 5,478 positions, and 765 up to symmetry.
    let counts = [Game::key, Game::canonical_key]
        .map(|key| layers(free(3, 3, 3, 2), key).take(10).sum::<usize>());
    assert_eq!(counts, [5478, 765]);
    let rules = [
        gravity(7, 6, 4, 2),
        gravity(6, 7, 4, 2),
        gravity(7, 6, 5, 2),
        gravity(7, 6, 4, 3),
        free(7, 6, 4, 2),
    ];
    assert_eq!(HashSet::from(rules.map(|rules| Game::new(rules).key())).len(), 5);
}

#[test]
fn a_child_is_the_game_after_its_move() {
    let mut children = 0;
    for game in random_games(1) {
        assert!(game.children().map(|(mv, _)| mv).eq(game.legal_moves()));
        for (mv, child) in game.children() {
            let mut played = game.clone();
            played.play(mv).unwrap();
            assert_eq!((&child, game.after(mv)), (&played, Ok(played.clone())));
            children += 1;
        }
        assert_eq!(game.after(Move::drop(99)).err(), game.landing(Move::drop(99)).err());
    }
    assert!(children > 300);
}

#[test]
fn a_symmetry_maps_a_game_onto_an_equal_one() {
    let mut turns = 0;
    for game in random_games(2) {
        for symmetry in game.rules().symmetries() {
            let mut replayed = Game::new(game.rules());
            game.moves().for_each(|mv| _ = replayed.play(symmetry.of_move(mv)).unwrap());
            let image = symmetry.of_game(&game).unwrap();
            assert_eq!((&image, image.outcome()), (&replayed, game.outcome()));
            assert_eq!(image.canonical_key(), game.canonical_key());
            assert_eq!(symmetry.inverse().of_game(&image).as_ref(), Some(&game));
            turns += usize::from(symmetry.inverse() != symmetry);
        }
        assert_eq!(game.canonical_symmetry().of_game(&game).unwrap().key(), game.canonical_key());
        assert_eq!(game.canonical_symmetry().of_game(&Game::new(gravity(9, 9, 4, 2))), None);
    }
    assert!(turns > 10);
}

#[test]
fn threats_match_a_naive_scan() {
    let (mut playable, mut waiting) = (0, 0);
    for game in random_games(3).filter(|game| game.rules().connect() > 1) {
        let (runs, mut expected) = (runs(game.rules()), Vec::new());
        for cell in cells(game.rules())
            .filter(|&cell| game.owner(cell).is_none() && game.outcome().is_none())
        {
            for player in game.rules().player_ids() {
                let is_owned = |&own: &Cell| own == cell || game.owner(own) == Some(player);
                let is_playable = game.landing(game.rules().placement().move_to(cell)) == Ok(cell);
                expected.extend(runs.iter().any(|run| run.iter().all(is_owned)).then_some((
                    cell,
                    player,
                    is_playable,
                )));
            }
        }
        let found = game
            .threats()
            .into_iter()
            .map(|threat| (threat.cell(), threat.player(), threat.is_playable()));
        assert_eq!(found.collect::<Vec<_>>(), expected);
        playable += expected.iter().filter(|threat| threat.2).count();
        waiting += expected.iter().filter(|threat| !threat.2).count();
    }
    assert!(playable > 50 && waiting > 10, "{playable} {waiting}");
    assert_eq!(Game::new(gravity(3, 2, 1, 2)).threats().len(), 3);
}

#[test]
fn no_block_is_urgent_for_a_player_who_can_win() {
    let is_urgent = |moves| {
        let game = Game::from_moves(gravity(7, 6, 4, 2), moves).unwrap();
        game.threats().iter().any(|threat| threat.is_urgent())
    };
    assert!(is_urgent("171727") && !is_urgent("171717"));
}

#[test]
fn actions_masks_and_planes_describe_the_game() {
    for game in random_games(4) {
        let (rules, mask, planes) = (game.rules(), game.legal_mask(), game.planes());
        let allowed = (0..rules.action_count()).filter(|&action| mask[action]);
        let legal: HashSet<_> = allowed.map(|action| rules.move_of(action).unwrap()).collect();
        assert_eq!(legal, game.legal_moves().collect());
        assert!(legal.iter().all(|&mv| rules.move_of(rules.action_of(mv).unwrap()) == Some(mv)));
        assert_eq!((rules.move_of(mask.len()), rules.action_of(Move::drop(7))), (None, None));

        assert_eq!(planes.iter().sum::<f32>(), rules.area() as f32);
        for cell in cells(rules) {
            let plane = (0..rules.players())
                .find(|plane| Some(game.mover_at(game.ply() + plane)) == game.owner(cell));
            let row = plane.unwrap_or(rules.players()) * rules.height() + cell.row();
            assert_eq!(planes[row * rules.width() + cell.column()], 1.0);
        }
    }
}

#[test]
fn a_move_out_of_turn_is_refused_and_changes_nothing() {
    let (third, mv) = (PlayerId::new(2), Move::drop(0));
    let mut table = Table::new(game(gravity(6, 6, 4, 3), "12"), [Control::Human; 3], 0);
    let refusal = MoveError::OutOfTurn { to_move: third };
    assert_eq!(table.play_as(PlayerId::FIRST, mv), Err(TurnError::Refused(refusal)));
    assert_eq!(table.game().clone().play_as(PlayerId::new(200), mv), Err(refusal));
    assert_eq!((table.play_as(third, mv), table.game().ply()), (Ok(Cell::new(0, 1)), 3));
    assert_eq!(game(Rules::default(), "1212121").play_as(third, mv), Err(MoveError::GameOver));
}

#[test]
fn values_read_back_as_they_print() {
    for game in random_games(5) {
        assert_eq!(game.rules().to_string().parse(), Ok(game.rules()));
        for (mv, &cell) in game.moves().zip(game.history()) {
            let owner = game.owner(cell).unwrap();
            assert_eq!(
                (mv.to_string().parse(), cell.to_string().parse(), owner.to_string().parse()),
                (Ok(mv), Ok(cell), Ok(owner))
            );
        }
    }
    assert_eq!(
        format!("{:>20}|{:<8}|", Rules::default(), Outcome::Draw),
        "     6×6, 4 in a row|A draw  |"
    );
    for text in ["", "0", "a0", "1001", "zzzz1", "-1", "4 4", "99999999999999999999999"] {
        assert!(text.parse::<Move>().is_err() && text.parse::<Cell>().is_err(), "{text}");
        assert!(text.parse::<PlayerId>().is_err() && text.parse::<Rules>().is_err(), "{text}");
        assert!(
            [Rules::default(), free(3, 3, 3, 2)]
                .iter()
                .all(|rules| rules.parse_move(text).is_err())
        );
    }
    assert!("7x6, 8x8".parse::<Rules>().unwrap_err().to_string().contains("size is given twice"));
    assert_eq!(Rules::default().parse_move("0"), Err(MoveError::NoSuchColumn { width: 6 }));
    assert!(
        "3x3".parse::<Rules>().unwrap_err().to_string().contains("connect must be from 1 to 3")
    );
}

fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let named = ron::ser::PrettyConfig::new().struct_names(true);
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
    for text in [ron::to_string(&value), ron::ser::to_string_pretty(&value, named)] {
        assert_eq!(ron::from_str::<T>(&text.unwrap()).unwrap(), value);
    }
}

#[test]
fn the_core_types_round_trip_in_json_and_ron() {
    let (mut engine, mut scores) = (Engine::with_seed(1), 0);
    for game in random_games(6).take(100) {
        if let Ok(analysis) = engine.search(&game, &Limits::new().with_nodes(50)) {
            game.legal_moves().for_each(|mv| assert_round_trips(analysis.score_of(mv)));
            assert_round_trips(analysis.score());
            scores += 1;
        }
        assert_round_trips((game.rules(), game.outcome(), game.to_move(), game.history().to_vec()));
        assert_round_trips((game.moves().collect::<Vec<_>>(), game));
    }
    assert!(scores > 20);
}

#[test]
fn serde_counts_from_one_and_checks_what_comes_in() {
    let rules = r#"{"width":6,"height":6,"connect":4,"players":2,"placement":"Gravity","surface":"Flat","exact":false,"misere":false,"renju":false,"stones":1,"first_stones":1}"#;
    let value = (
        game(Rules::default(), "34"),
        Move::drop(0),
        Cell::new(7, 7),
        Outcome::Won(PlayerId::FIRST),
    );
    let expected =
        format!(r#"[{{"rules":{rules},"start":null,"moves":"3 4"}},"1","h8",{{"Won":1}}]"#);
    assert_eq!(serde_json::to_string(&value).unwrap(), expected);

    fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
        serde_json::from_str::<T>(json).unwrap_err().to_string()
    }
    for (error, cause) in [
        (refusal::<Rules>(r#"{"width":0}"#), "width must be from 1"),
        (refusal::<Rules>(r#"{"widht":7}"#), "unknown field `widht`"),
        (refusal::<Game>(r#"{"rules":{},"moves":"4444444"}"#), "column 4 is full"),
        (refusal::<Score>(r#"{"proof":"Draw","estimate":1.0,"searched":true}"#), "to 0.5"),
        (refusal::<Move>(r#""0""#), "expected a column"),
        (refusal::<Outcome>(r#"{"Won":0}"#), "players go from 1 to 255"),
        (refusal::<Score>(r#"{"proof":null,"estimate":1.5,"searched":true}"#), "from 0 to 1"),
    ] {
        assert!(error.contains(cause), "{error}");
    }
}
