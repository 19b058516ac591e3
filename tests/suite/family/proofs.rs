use inarow::{Engine, Game, LazyNode, LazyTree, Limits, Placement, Proof, Solver, Surface};
use rand::RngExt;

use super::{described, from_diagram, rules};
use crate::common::oracle::Oracle;
use crate::common::variants::{crowded_renju, random_start, random_variant};
use crate::common::{
    Minimax, Random, after, game, gravity, played_on, points, seeded, small_positions,
};

fn limits() -> Limits {
    Limits::new().with_memory(1 << 18)
}

/// Brute force gets through this many empty cells quickly.
fn reach(game: &Game) -> usize {
    if game.rules().placement() == Placement::Gravity { 10 } else { 7 }
}

fn near_the_end(start: Game, random: &mut Random) -> Option<Game> {
    let empty = reach(&start) - random.random_range(0..3_usize);
    Some(played_on(start, empty, random)).filter(|game| game.empty_cells() <= reach(game))
}

fn small_variants(seed: u64, most_players: usize) -> impl Iterator<Item = Game> {
    let mut random = seeded(seed);
    let game = move || {
        let rules = random_variant(&mut random, 6, most_players);
        near_the_end(random_start(rules, &mut random), &mut random)
    };
    std::iter::repeat_with(game).flatten()
}

#[test]
fn empty_boards_score_as_a_naive_referee_says() {
    for (text, score) in [
        ("4x3, 3 in a row, cylinder", 2),
        ("3x3, 3 in a row, free placement, torus", 2),
        ("3x3, 3 in a row, free placement, misère", 0),
        ("4x3, 3 in a row, misère", -1),
        ("4x3, 3 in a row, 2 stones a turn", 1),
    ] {
        let solution = Solver::new().solve(&Game::new(rules(text)), &limits()).unwrap();
        assert_eq!(solution.score(), Some(score), "{text}");
    }
}

/// Steele and Larremore, "Misère Connect Four is Solved", arXiv 2410.05551.
#[test]
fn misere_has_the_published_results() {
    for (size, sign) in [("7x6", -1), ("6x6", -1), ("4x4", -1)] {
        let game = Game::new(rules(&format!("{size}, misère")));
        assert_eq!(
            Solver::weak().solve(&game, &Limits::new()).unwrap().sign(),
            Some(sign),
            "{size}"
        );
    }
}

fn assert_solves(solver: &mut Solver, game: &Game) {
    let (context, mover) = (described(game), game.to_move().unwrap());
    let (mut minimax, mut oracle) = (Minimax::new(mover), Oracle::new(game));
    let (value, solution) = (minimax.value(game), solver.solve(game, &limits()).unwrap());
    let plies = game.empty_cells() + 1 - value.unsigned_abs() as usize;
    let proof = match value {
        0 => Proof::Draw,
        1.. => Proof::Win { plies, exact: true },
        _ => Proof::Loss { plies, exact: true },
    };
    assert_eq!(
        (solution.score(), solution.proof()),
        (Some(points(value)), Some(proof)),
        "{context}"
    );
    assert_eq!(minimax.value(&after(game, solution.best().unwrap())), value, "{context}");
    for (mv, solution) in solver.solve_moves(game, &limits()).unwrap() {
        let next = after(game, mv);
        assert_eq!(solution.score(), Some(points(minimax.value(&next))), "{mv} in {context}");
        assert!(oracle.accepts(solution.proof(), &next, game.ply()), "{mv} in {context}");
    }
    let weak = Solver::weak().solve(game, &limits()).unwrap();
    assert_eq!(weak.sign(), Some(value.signum()), "{context}");
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let mut solver = Solver::new();
    small_variants(21, 2).take(1200).for_each(|game| assert_solves(&mut solver, &game));
}

#[test]
fn one_table_serves_every_start_under_the_same_rules() {
    let (mut solver, mut random) = (Solver::new(), seeded(22));
    for text in [
        "4x3, 3 in a row",
        "3x3, 3 in a row, free placement",
        "4x3, 2 stones a turn",
        "4x3, 3 in a row, misère",
    ] {
        for _ in 0..80 {
            let start = random_start(rules(text), &mut random);
            near_the_end(start, &mut random).inspect(|game| assert_solves(&mut solver, game));
        }
    }
}

/// Returns how many moves had a proof.
fn assert_proofs_hold(engine: &mut Engine, mut game: Game, limits: &Limits) -> usize {
    let (mut oracle, mut proofs) = (Oracle::new(&game), 0);
    while let Ok(analysis) = engine.search(&game, limits) {
        oracle.root_player = game.to_move().unwrap();
        let context = format!("{} with {limits:?}: {analysis:?}", described(&game));
        let (proof, best) = (analysis.score().proof(), after(&game, analysis.best()));
        assert!(oracle.accepts(proof, &game, game.ply()), "{context}");
        if matches!(proof, Some(Proof::Win { .. } | Proof::Draw | Proof::NoLoss)) {
            assert!(
                oracle.accepts(proof, &best, game.ply()) || oracle.worst(&best) > 0,
                "{context}"
            );
        }
        for (mv, next) in game.children() {
            let proof = analysis.score_of(mv).proof();
            assert!(oracle.accepts(proof, &next, game.ply()), "{mv} in {context}");
            proofs += usize::from(proof.is_some());
        }
        let mut line = game.clone();
        assert!(analysis.line().iter().all(|&mv| line.play(mv).is_ok()), "{context}");
        game = best;
    }
    proofs
}

#[test]
fn every_proof_of_the_engines_holds() {
    let (mut engine, mut proofs) = (Engine::with_seed(1), 0);
    for (round, game) in small_variants(23, 3).take(1500).enumerate() {
        let mut limits = limits().with_nodes([0, 7, 60, 400, 5000][round % 5]);
        limits = if round % 2 == 0 { limits.tree_only() } else { limits };
        limits = if round % 3 == 0 { limits.scoring_every_move() } else { limits };
        limits = if round % 7 == 0 { limits.with_depth(3) } else { limits };
        proofs += assert_proofs_hold(&mut engine, game, &limits);
    }
    assert!(proofs > 5000, "{proofs}");
}

#[test]
fn proofs_hold_in_renju() {
    let (mut random, mut engine, mut solver) = (seeded(28), Engine::with_seed(1), Solver::new());
    let mut decided_by_fouls = 0;
    for round in 0..500 {
        let game = crowded_renju(6 + round % 2, 3 + round % 5, &mut random);
        let mut limits = limits().with_nodes([0, 7, 60, 400, 5000][round / 5 % 5]);
        limits = if round % 3 == 0 { limits.tree_only() } else { limits };
        limits = if round % 4 == 0 { limits.scoring_every_move() } else { limits };
        limits = if round % 7 == 0 { limits.with_depth(3) } else { limits };
        assert_solves(&mut solver, &game);
        let line = solver.solve_line(&game, &self::limits()).unwrap();
        let end = line.into_iter().fold(game.clone(), |game, mv| after(&game, mv));
        decided_by_fouls += usize::from(end.foul().is_some());
        assert_proofs_hold(&mut engine, game, &limits);
    }
    assert!(decided_by_fouls > 20, "{decided_by_fouls}");
}

/// The bitboards and the network take these boards under the plain rules. Each variant changes the
/// value of some positions, so one that they answered for would be caught.
#[test]
fn no_accelerator_answers_for_rules_that_it_does_not_support() {
    let mut random = seeded(24);
    for plain in [rules("5x4"), rules("5x3, 3 in a row"), rules("5x3, 3 in a row, free placement")]
    {
        let variants = [
            plain.with_surface(Surface::Cylinder),
            plain.with_surface(Surface::Torus),
            plain.with_exact(true),
            plain.with_misere(true).unwrap(),
            plain.with_stones(2, 1).unwrap(),
        ];
        for variant in variants {
            let (mut engine, mut solver, mut differing) = (Engine::with_seed(2), Solver::new(), 0);
            for _ in 0..2000 {
                let Some(game) = near_the_end(Game::new(variant), &mut random) else { continue };
                let value = |game: &Game| Minimax::new(game.to_move().unwrap()).value(game);
                let twin = Game::from_start(plain, &game.diagram().with_to_move(game.to_move()));
                if twin.as_ref().is_ok_and(|twin| value(twin) == value(&game)) {
                    continue;
                }
                // The same engine and solver meet the twin first, and may keep nothing of it.
                for game in twin.into_iter().chain([game]) {
                    assert_solves(&mut solver, &game);
                    assert_proofs_hold(&mut engine, game, &limits().with_nodes(300));
                }
                differing += 1;
                if differing == 8 {
                    break;
                }
            }
            assert_eq!(differing, 8, "{variant}");
        }
    }
}

#[test]
fn alpha_beta_proves_only_what_the_solver_confirms_from_any_start() {
    let (mut random, mut engine, mut proofs) = (seeded(25), Engine::with_seed(3), 0);
    for text in ["6x5", "9x3, 3 in a row", "5x4, free placement"].repeat(60) {
        let start = random_start(rules(text), &mut random);
        let game = played_on(start, if text.contains("free") { 11 } else { 18 }, &mut random);
        // With a depth limit short of the end, the solver stays out.
        let analysis = engine.search(&game, &limits().with_depth(5).scoring_every_move()).unwrap();
        for (mv, solution) in Solver::new().solve_moves(&game, &limits()).unwrap() {
            let holds = match (analysis.score_of(mv).proof(), solution.proof().unwrap()) {
                (Some(Proof::Win { plies: most, .. }), Proof::Win { plies, .. })
                | (Some(Proof::Loss { plies: most, .. }), Proof::Loss { plies, .. }) => {
                    proofs += usize::from(plies > 3);
                    plies <= most
                }
                (Some(Proof::Win { .. } | Proof::Loss { .. }), _) => false,
                _ => true,
            };
            assert!(holds, "{mv} in {}", described(&game));
        }
    }
    assert!(proofs > 50, "{proofs}");
}

#[test]
fn two_players_get_the_shortest_win_the_draw_or_the_longest_defence() {
    for game in small_variants(26, 2).take(500) {
        let mut minimax = Minimax::new(game.to_move().unwrap());
        for limits in [limits(), Limits::new().tree_only()] {
            let analysis =
                Engine::with_seed(4).search(&game, &limits.with_nodes(3_000_000)).unwrap();
            let (best, context) = (after(&game, analysis.best()), described(&game));
            assert_eq!(minimax.value(&best), minimax.value(&game), "{context}: {analysis:?}");
        }
    }
}

#[test]
fn a_lazy_tree_proves_only_what_holds_at_every_node() {
    fn walk(node: LazyNode, oracle: &mut Oracle, depth: usize) -> usize {
        let (game, mut proofs) = (node.game(), 0);
        for child in node.children().filter(|_| depth > 0) {
            proofs += walk(child, oracle, depth - 1);
            oracle.root_player = game.to_move().unwrap();
            let proof = child.score().unwrap().proof();
            assert!(
                oracle.accepts(proof, &child.game(), game.ply()),
                "{}",
                described(&child.game())
            );
            proofs += usize::from(proof.is_some());
        }
        assert_eq!(node.children().count(), game.legal_moves().len());
        proofs
    }
    let check = |game: Game| walk(LazyTree::new(game.clone()).root(), &mut Oracle::new(&game), 3);
    assert!(small_variants(27, 3).take(200).map(check).sum::<usize>() > 1000);
}

/// The cell under a gap is the run's flank across the edge, so only the defender can fill it.
#[test]
fn a_run_that_waits_for_the_defender_to_fill_its_flank_is_not_forgotten() {
    for (text, diagram) in [
        ("3x10, exactly 5 in a row", "..1/..2/..2/211/222/112/121/121/221/122/Player 1 to move"),
        ("3x7, exactly 6 in a row", ".../.../.../1../2.2/212/112/Player 2 to move"),
    ] {
        let game = from_diagram(rules(&format!("{text}, torus, 2 stones a turn")), diagram);
        assert_solves(&mut Solver::new(), &game);
        assert_proofs_hold(&mut Engine::with_seed(1), game, &limits().with_nodes(5000).tree_only());
    }
}

#[test]
fn a_search_in_which_every_move_loses_makes_few_nodes() {
    let (game, mut engine) =
        (Game::new(rules("40x40, 1 in a row, free placement, misère")), Engine::with_seed(1));
    let proof = engine.search(&game, &limits().with_nodes(0)).unwrap().score().proof();
    assert_eq!(
        (proof, engine.root().children().count()),
        (Some(Proof::Loss { plies: 1, exact: true }), 1)
    );
}

#[test]
fn every_move_gets_a_score_when_the_best_is_known_at_once() {
    let game = after(&Game::new(rules("7x6, misère")), "1".parse().unwrap());
    let analysis = Engine::with_seed(1)
        .search(&game, &Limits::new().with_nodes(3000).scoring_every_move())
        .unwrap();
    assert_eq!(analysis.can_win(), Some(true));
    assert!(game.legal_moves().all(|mv| analysis.score_of(mv).is_searched()), "{analysis:?}");
}

#[test]
fn a_crowd_is_solved_for_the_mover_against_all_the_others() {
    let (limits, mut solver, mut signs) =
        (Limits::new().with_memory(1 << 20), Solver::new(), [0; 3]);
    let plain = [3, 4].into_iter().flat_map(|players| small_positions(players, 60));
    let variants = small_variants(25, 5).filter(|game| game.rules().players() > 2).take(300);
    for game in plain.chain(variants).filter(|game| game.outcome().is_none()) {
        let (mut minimax, name) =
            (Minimax::new(game.to_move().unwrap()), format!("{}\n{game}", game.rules()));
        let (value, solution) = (minimax.value(&game), solver.solve(&game, &limits).unwrap());
        assert_eq!(solution.score(), Some(points(value)), "{name}");
        assert_eq!(minimax.value(&after(&game, solution.best().unwrap())), value, "{name}");
        let proof = match value {
            1.. => Some(Proof::Win { plies: game.empty_cells() + 1 - value as usize, exact: true }),
            0 => Some(Proof::NoLoss),
            _ => None,
        };
        assert_eq!(solution.proof(), proof, "{name}");
        for (mv, own) in solver.solve_moves(&game, &limits).unwrap() {
            assert_eq!(
                own.score(),
                Some(points(minimax.value(&after(&game, mv)))),
                "{mv} in {name}"
            );
        }
        let line = solver.solve_line(&game, &limits).unwrap();
        let end = line.into_iter().fold(game.clone(), |game, mv| after(&game, mv));
        assert!(end.outcome().is_some() && minimax.value(&end) == value, "{name}");
        if value == 0 {
            assert_eq!(solver.solve(&end, &limits).unwrap().proof(), Some(Proof::Draw));
        }
        assert_eq!(Solver::weak().solve(&game, &limits).unwrap().sign(), Some(value.signum()));
        signs[(value.signum() + 1) as usize] += 1;
    }
    assert!(signs.iter().all(|&count| count > 20), "{signs:?}");
    let lost = solver.solve(&game(gravity(5, 4, 3, 3), "332112121"), &limits).unwrap();
    assert_eq!((lost.score(), &*lost.to_string()), (Some(-3), "loses if the others work together"));
}
