//! Wins through threats. A depth limit short of the game's end keeps the solver out.

use inarow::{Analysis, Engine, Game, Limits, Outcome, Placement, PlayerId, Proof};

use super::{described, rules};
use crate::common::oracle::Oracle;
use crate::common::variants::{random_start, random_variant};
use crate::common::{after, game, played_on, seeded};

fn limits(nodes: u64) -> Limits {
    Limits::new().with_memory(1 << 22).with_nodes(nodes)
}

/// With no opinion to guide it, the tree leaves the deep wins to the prover.
fn unguided() -> Engine {
    struct Blank;
    impl inarow::Evaluator for Blank {
        fn evaluate(&mut self, _: &Game, _: &mut [f32]) {}
    }
    Engine::with_seed(1).with_evaluator(Blank)
}

const CONNECT6: &str = "19x19, 6 in a row, free placement, 2 stones a turn";
const DEEP_WINS: [(&str, &str); 4] = [
    (CONNECT6, "q11 a1 n8 n11 o11 m11 m9 m10 l9 k8 l10 o7 o12 q14 o8"),
    (CONNECT6, "f10 p11 n11 o11 o12 o10 n9 q12 n12 m12 p9 q8 l13"),
    (CONNECT6, "b1 e10 f10 g10 f11 e12 e11 e9 g9 e14 e15 e13 f9 h9 h11 h10 g11"),
    (
        "15x15, exactly 5 in a row, free placement",
        "g15 h1 k11 j12 j10 l12 i11 k12 i12 m12 n12 l11 k10 i10 k9 h12 j11 l9 l10 m11 m10 n10 k13 \
         h11 k8 k7 l8 m7 h13 g14 j8 m8",
    ),
];

fn plies_to_win(analysis: &Analysis) -> Option<usize> {
    match analysis.score().proof() {
        Some(Proof::Win { plies, .. }) => Some(plies),
        _ => None,
    }
}

#[test]
fn it_finds_wins_that_the_tree_misses_and_gives_their_lines_to_the_end() {
    for (text, moves) in DEEP_WINS {
        let mut game = game(rules(text), moves);
        let search = |limits| unguided().search(&game, &limits).unwrap();
        let (analysis, winner) = (search(limits(4800)), game.to_move().unwrap());
        assert_eq!(search(limits(4800).tree_only()).can_win(), None, "{moves}");
        assert_eq!(search(limits(4800)).line(), analysis.line(), "{moves}");
        assert!(plies_to_win(&analysis) >= Some(analysis.line().len()), "{moves}");
        analysis.line().iter().for_each(|&mv| _ = game.play(mv).unwrap());
        assert_eq!(game.outcome(), Some(Outcome::Won(winner)), "{}", game.notation());
    }
}

#[test]
fn it_keeps_to_a_win_against_any_defence_with_no_more_search() {
    for (seed, (text, moves)) in (0..).zip(DEEP_WINS.repeat(2)) {
        let (mut game, mut engine) = (game(rules(text), moves), unguided());
        let (winner, mut defender) = (game.to_move().unwrap(), Engine::with_seed(seed));
        let plies = plies_to_win(&engine.search(&game, &limits(4800)).unwrap()).unwrap();
        let end = game.ply() + plies;
        while let Some(mover) = game.to_move() {
            let analysis = match mover == winner {
                true => engine.search(&game, &limits(0)).unwrap(),
                false => defender.search(&game, &limits(seed).tree_only()).unwrap(),
            };
            assert!(mover != winner || analysis.can_win() == Some(true), "{}", game.notation());
            game.play(analysis.best()).unwrap();
        }
        assert!(game.outcome() == Some(Outcome::Won(winner)) && game.ply() <= end);
    }
}

#[test]
fn it_keeps_to_the_limits_with_long_turns_on_a_huge_board() {
    for text in ["25 in a row, free placement", "25 in a row", "12 in a row, free placement"] {
        let mut game = Game::new(rules(&format!("1000x1000, {text}, 10 stones a turn")));
        let mut engine = unguided();
        while game.ply() < 25
            && let Ok(analysis) = engine.search(&game, &limits(20))
        {
            assert!(analysis.nodes() <= 20, "{}", described(&game));
            game.play(analysis.best()).unwrap();
        }
    }
}

#[test]
fn its_proofs_hold_against_brute_force() {
    let (mut random, mut engine, mut proofs) = (seeded(31), unguided(), 0);
    for round in 0..1200 {
        let rules = random_variant(&mut random, 7, 2);
        let empty = if rules.placement() == Placement::Gravity { 12 } else { 8 };
        let game = played_on(random_start(rules, &mut random), empty, &mut random);
        if rules.is_misere() || game.empty_cells() != empty {
            continue;
        }
        let limits = limits(400).with_depth(empty - 1);
        let limits = if round % 2 == 0 { limits.scoring_every_move() } else { limits };
        let (analysis, mut oracle) = (engine.search(&game, &limits).unwrap(), Oracle::new(&game));
        // With the nodes that the prover has.
        let alone = unguided().search(&game, &limits.with_nodes(50).tree_only()).unwrap();
        for (mv, next) in game.children() {
            let proof = analysis.score_of(mv).proof();
            if proof.is_some() && proof != alone.score_of(mv).proof() {
                assert!(oracle.accepts(proof, &next, game.ply()), "{}", described(&next));
                proofs += 1;
            }
        }
    }
    assert!(proofs > 30, "{proofs}");
}

/// Whether the mover can win in what is left of the turn, by trying everything.
fn wins_in_turn(game: &Game) -> bool {
    game.children().any(|(_, next)| {
        next.outcome() == game.to_move().map(Outcome::Won)
            || (next.to_move() == game.to_move() && wins_in_turn(&next))
    })
}

/// Plays the engine's moves against every legal one.
fn beats_all(engine: &mut Engine, game: &Game, winner: PlayerId, end: usize) -> bool {
    match game.to_move() {
        None => game.outcome() == Some(Outcome::Won(winner)),
        Some(_) if game.ply() >= end => false,
        Some(mover) if mover != winner => {
            game.children().all(|(_, next)| beats_all(engine, &next, winner, end))
        }
        Some(_) if wins_in_turn(game) => true,
        Some(_) => {
            let best = engine.search(game, &limits(0)).unwrap().best();
            beats_all(engine, &after(game, best), winner, end)
        }
    }
}

#[test]
fn its_wins_on_open_boards_beat_every_defence() {
    let (mut random, limits) = (seeded(32), limits(240).with_depth(14));
    for (text, empty, wanted) in [
        ("8x8, exactly 5 in a row, free placement", 36, 8),
        ("7x7, 5 in a row, free placement, torus", 30, 8),
        ("7x7, 6 in a row, free placement, torus, 2 stones a turn", 34, 2),
        ("7x7, exactly 5 in a row, free placement, 2 stones a turn", 36, 2),
    ] {
        let games = (0..8000).map(|_| played_on(Game::new(rules(text)), empty, &mut random));
        let wins = games.filter_map(|game| {
            let mut engine = unguided();
            let plies = plies_to_win(&engine.search(&game, &limits).unwrap())?;
            // Only the prover keeps a win through all the jumps between positions.
            let alone = unguided().search(&game, &limits.clone().tree_only()).unwrap();
            alone.can_win().is_none().then_some((engine, game, plies))
        });
        let check = |(mut engine, game, plies): (Engine, Game, usize)| {
            let (winner, end) = (game.to_move().unwrap(), game.ply() + plies);
            assert!(beats_all(&mut engine, &game, winner, end), "{}", described(&game));
        };
        assert_eq!(wins.take(wanted).map(check).count(), wanted, "{text}");
    }
}
