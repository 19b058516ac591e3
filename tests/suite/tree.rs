//! The lazy tree: after a search, alone with an evaluator, and in an embedder's hands.

use std::collections::HashSet;
use std::iter::successors;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::common::oracle::Oracle;
use rand::RngExt;

use crate::common::*;
use inarow::{
    Analysis, Engine, Evaluator, Game, LazyNode, LazyTree, Limits, Move, MoveError, Node, Player,
    PlayerId, Proof, Rules, Solver,
};

fn nodes(count: u64) -> Limits {
    Limits::new().with_nodes(count)
}

/// Knows nothing.
struct Even;

impl Evaluator for Even {
    fn evaluate(&mut self, _: &Game, _: &mut [f32]) {}
}

/// Whether the game is won, and within how many plies.
fn ending(proof: Option<Proof>) -> Option<(bool, usize)> {
    match proof? {
        Proof::Win { plies, .. } => Some((true, plies)),
        Proof::Loss { plies, .. } => Some((false, plies)),
        _ => None,
    }
}

fn assert_work_adds_up(node: Node) {
    assert!(node.visits() >= node.children().map(|child| child.visits()).sum(), "{node:?}");
    node.children().for_each(assert_work_adds_up);
}

/// Returns whether the line ends the game.
fn assert_best_children_give(analysis: &Analysis, root: Node, game: &Game) -> bool {
    let context = format!("{} after {}: {:?}", game.rules(), game.notation(), analysis.line());
    let line: Vec<_> = successors(root.best_child(), Node::best_child).collect();
    assert!(line.iter().map(|node| node.last_move().unwrap()).eq(analysis.line().iter().copied()));
    assert_eq!(line[0].score(), Some(analysis.score_of(analysis.best())), "{context}");
    let end = analysis.line().iter().fold(game.clone(), |game, &mv| after(&game, mv));
    assert_eq!((&root.game(), &line[line.len() - 1].game()), (game, &end));
    if let Some((wins, plies)) = ending(analysis.score().proof()) {
        assert!(line.len() <= plies, "{context}");
        for (depth, node) in line.iter().enumerate().step_by(if game.rules().players() == 2 {
            1
        } else {
            game.rules().players()
        }) {
            let (own, rest) = ending(node.score().unwrap().proof()).expect(&context);
            let is_root_players = game.mover_at(game.ply() + depth) == game.mover_at(game.ply());
            assert!(own == (wins == is_root_players) && depth + rest <= plies, "{context}");
        }
    }
    end.outcome().is_some()
}

#[test]
fn best_children_give_the_move_its_line_and_its_proofs_after_any_search() {
    let (mut proven, mut whole) = (0, 0);
    for (index, (rules, limits)) in [
        (Rules::default(), nodes(300_000)),
        (gravity(7, 6, 4, 2), nodes(3000).without_book()),
        (gravity(10, 8, 4, 2), nodes(3000)),
        (gravity(9, 7, 4, 2), nodes(3000).scoring_every_move()),
        (free(15, 15, 5, 2), nodes(5000)),
        (free(9, 9, 4, 2), nodes(1000).tree_only()),
        (gravity(7, 6, 3, 3), nodes(2000)),
        (free(5, 5, 3, 3), nodes(2000).with_threads(2)),
    ]
    .into_iter()
    .cycle()
    .take(24)
    .enumerate()
    {
        let (mut game, mut engine, mut random) =
            (Game::new(rules), Engine::with_seed(1), seeded(index as u64));
        while let Ok(analysis) = engine.search(&game, &limits) {
            let is_whole = assert_best_children_give(&analysis, engine.root(), &game);
            assert_work_adds_up(engine.root());
            assert!(engine.root().visits() >= analysis.nodes(), "{rules}: {}", game.notation());
            if ending(analysis.score().proof()).is_some() {
                (proven, whole) = (proven + 1, whole + usize::from(is_whole));
            }
            let slip = random_move(&game, &mut random).filter(|_| game.ply() % 10 == 7);
            game.play(slip.unwrap_or(analysis.best())).unwrap();
        }
    }
    assert!(whole > 40 && 2 * whole > proven, "{whole} of {proven}");
}

#[test]
fn a_proven_line_goes_on_to_the_end() {
    for (rules, moves) in [
        (gravity(7, 6, 4, 2), "4444443326"),
        (free(3, 3, 3, 2), "b2"),
        (free(15, 15, 5, 2), "e5 d5 f5 a15 g5 o15 h6 o1 h7 a1"),
        (free(15, 15, 5, 2), "e5 d5 f5 a15 g5 o15 h6 o1 h7 a1 h5"),
    ] {
        let (game, mut engine) = (game(rules, moves), Engine::with_seed(1));
        let analysis = engine.search(&game, &nodes(5_000_000).without_book()).unwrap();
        assert!(
            assert_best_children_give(&analysis, engine.root(), &game),
            "{moves}: {:?}",
            analysis.line()
        );
    }
}

#[test]
fn every_proof_in_a_two_player_tree_holds() {
    fn check(node: Node, solver: &mut Solver) -> usize {
        let (game, claim) = (node.game(), node.score().and_then(|score| ending(score.proof())));
        let Some((wins, plies)) = claim.filter(|_| game.outcome().is_none()) else {
            return node.children().map(|child| check(child, solver)).sum();
        };
        let truth = ending(solver.solve(&game, &Limits::new()).unwrap().proof());
        assert!(
            truth.is_some_and(|(rival_wins, rest)| rival_wins != wins && rest < plies),
            "{}",
            game.notation()
        );
        usize::from(plies > 4)
            + node.children().take(2).map(|child| check(child, solver)).sum::<usize>()
    }
    let (mut random, mut long_proofs) = (seeded(3), 0);
    // The depth limit keeps the solver out of the search.
    for (rules, empty) in
        [(gravity(7, 6, 4, 2), 30), (free(6, 5, 4, 2), 25), (free(7, 6, 5, 2), 24)]
    {
        let mut solver = Solver::new();
        for round in 0..25 {
            let (game, mut engine) =
                (random_position(rules, empty, &mut random), Engine::with_seed(1));
            let limits = nodes(200 << (round % 5)).with_depth(20);
            engine
                .search(&game, &if round % 2 == 0 { limits.scoring_every_move() } else { limits })
                .unwrap();
            long_proofs += check(engine.root(), &mut solver);
        }
    }
    assert!(long_proofs > 200, "{long_proofs}");
}

#[test]
fn every_proof_in_a_reused_tree_holds_under_any_limits() {
    fn check(node: Node, oracle: &mut Oracle) -> usize {
        let (game, proof) = (node.game(), node.score().and_then(|score| score.proof()));
        if proof.is_some() {
            oracle.root_player = game.mover_at(game.ply() - 1);
            assert!(
                oracle.accepts(proof, &game, game.ply() - 1),
                "{}: {} is {proof:?}",
                game.rules(),
                game.notation()
            );
        }
        usize::from(proof.is_some())
            + node.children().take(3).map(|child| check(child, oracle)).sum::<usize>()
    }
    let (mut random, mut proofs) = (seeded(5), 0);
    for rules in [
        gravity(4, 3, 3, 2),
        gravity(4, 4, 3, 2),
        gravity(7, 1, 3, 2),
        free(3, 3, 3, 2),
        gravity(4, 3, 3, 3),
    ] {
        let mut oracle = Oracle::new(&Game::new(rules));
        for seed in 0..60 {
            let (mut game, mut engine) = (Game::new(rules), Engine::with_seed(seed));
            while let Some(slip) = random_move(&game, &mut random) {
                let limits = nodes(1 << random.random_range(0..12));
                let limits = match random.random_range(0..6) {
                    0 => limits.with_depth(random.random_range(1..4)),
                    1 => limits.with_memory(random.random_range(0..4000)),
                    2 => limits.scoring_every_move(),
                    3 => limits.tree_only(),
                    _ => limits,
                };
                let analysis = engine.search(&game, &limits).unwrap();
                assert_best_children_give(&analysis, engine.root(), &game);
                assert_work_adds_up(engine.root());
                proofs += check(engine.root(), &mut oracle);
                game.play(if random.random() { slip } else { analysis.best() }).unwrap();
            }
        }
    }
    assert!(proofs > 10_000, "{proofs}");
}

#[test]
fn a_proof_from_an_earlier_search_still_gets_its_move_and_its_line() {
    let (rules, whole) = (gravity(4, 3, 3, 2), nodes(100_000).tree_only());
    for (seed, (earlier, later)) in
        (0..60).zip([("2", "23"), ("-", "-"), ("-", "2")].into_iter().cycle())
    {
        let (mut engine, game) = (Engine::with_seed(seed), game(rules, later));
        engine.search(&Game::from_moves(rules, earlier).unwrap(), &nodes(5 + seed)).unwrap();
        let analysis = engine.search(&game, &whole).unwrap();
        let mut minimax = Minimax::new(game.to_move().unwrap());
        assert_eq!(minimax.value(&after(&game, analysis.best())), minimax.value(&game), "{seed}");
        assert!(assert_best_children_give(&analysis, engine.root(), &game), "{seed}");
    }
    let drawn = Engine::with_seed(1).search(&Game::new(gravity(4, 1, 3, 2)), &whole).unwrap();
    assert_eq!((drawn.score(), drawn.line().len()), (drawn.score_of(drawn.best()), 4));
}

#[test]
fn the_tree_alone_solves_two_player_games_with_any_evaluator() {
    let games = small_positions(2, 60)
        .into_iter()
        .chain([free(3, 3, 3, 2), gravity(4, 3, 3, 2)].map(Game::new));
    let mut long_ones = 0;
    for game in games {
        let mut minimax = Minimax::new(game.to_move().unwrap());
        let value = minimax.value(&game);
        for mut engine in [Engine::with_seed(1), Engine::with_seed(1).with_evaluator(Even)] {
            let analysis = engine.search(&game, &nodes(2_000_000).tree_only()).unwrap();
            let context = format!("{} after {}", game.rules(), game.notation());
            assert_eq!(analysis.can_win(), Some(value > 0), "{context}");
            assert_eq!(minimax.value(&after(&game, analysis.best())), value, "{context}");
            long_ones += usize::from(analysis.line().len() > 4);
        }
    }
    assert!(long_ones > 20, "{long_ones}");
}

/// Likes one column, and counts its calls and its forks.
#[derive(Clone, Default)]
struct Fond {
    column: usize,
    calls: Arc<AtomicUsize>,
}

impl Evaluator for Fond {
    fn evaluate(&mut self, game: &Game, shares: &mut [f32]) {
        assert!(game.outcome().is_none());
        self.calls.fetch_add(1, Relaxed);
        let first = game.history().iter().find(|cell| cell.column() == self.column);
        first.inspect(|&&cell| shares[game.owner(cell).unwrap().index()] = 9.0);
    }

    fn priors(&mut self, game: &Game, priors: &mut Vec<(Move, f32)>) {
        priors.extend(game.legal_moves().map(|mv| (mv, 1.0 + mv.column() as f32)));
    }

    fn fork(&self) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(self.clone()))
    }
}

#[test]
fn an_embedders_evaluator_decides_the_move() {
    for (players, column, threads) in [(2, 0, 1), (2, 7, 2), (3, 2, 1), (4, 5, 2)] {
        let (fond, game) =
            (Fond { column, ..Fond::default() }, Game::new(gravity(12, 10, 5, players)));
        let mut engine = Engine::with_seed(1).with_evaluator(fond.clone());
        let analysis = engine.search(&game, &nodes(2000).with_threads(threads)).unwrap();
        assert_eq!(analysis.best(), Move::drop(column));
        assert!(fond.calls.load(Relaxed) > 500);
        let prior = engine.root().best_child().unwrap().prior().unwrap();
        assert!((prior - (1.0 + column as f32) / 78.0).abs() < 1e-6);
    }
}

#[test]
fn no_evaluator_can_break_a_search_or_its_proofs() {
    struct Wild(usize);

    impl Wild {
        fn number(&mut self) -> f32 {
            self.0 += 1;
            [f32::NAN, f32::INFINITY, -1.0, 0.0, f32::MAX, f32::MIN_POSITIVE, 0.3]
                [self.0 * self.0 / 3 % 7]
        }
    }

    impl Evaluator for Wild {
        fn evaluate(&mut self, _: &Game, shares: &mut [f32]) {
            shares.fill_with(|| self.number());
        }

        fn priors(&mut self, _: &Game, priors: &mut Vec<(Move, f32)>) {
            priors.extend(
                ["1", "1", "3", "99", "b2", "b2", "zz9"]
                    .map(|mv| (mv.parse().unwrap(), self.number())),
            );
        }
    }

    let mut proofs = 0;
    for game in (2..=3).flat_map(|players| small_positions(players, 36)) {
        let mut engine = Engine::with_seed(1).with_evaluator(Wild(0));
        let analysis = engine.search(&game, &nodes(300).tree_only()).unwrap();
        let mut oracle = Oracle::new(&game);
        for &(mv, score) in analysis.moves() {
            assert!(oracle.accepts(score.proof(), &after(&game, mv), game.ply()));
            assert!((0.0..=1.0).contains(&score.estimate()));
            proofs += usize::from(score.proof().is_some());
        }
    }
    assert!(proofs > 100, "{proofs}");
}

#[test]
fn an_engine_is_a_player_and_serves_games_in_any_order() {
    let mut engine = Engine::with_seed(1);
    let mut games = [gravity(5, 4, 3, 2), free(4, 4, 3, 3), gravity(5, 4, 3, 2)].map(Game::new);
    while games.iter().any(|game| game.outcome().is_none()) {
        for game in games.iter_mut().filter(|game| game.outcome().is_none()) {
            game.play(engine.choose(game, &nodes(3000)).unwrap()).unwrap();
        }
    }
    assert_eq!(
        [0, 2].map(|index| games[index].outcome()),
        [Some(inarow::Outcome::Won(PlayerId::FIRST)); 2]
    );
}

#[test]
fn a_lazy_tree_makes_only_the_nodes_that_are_asked_for() {
    let fond = Fond::default();
    let tree = LazyTree::with_evaluator(Game::default(), fond.clone());
    let first: Vec<_> = tree.root().children().take(2).collect();
    assert_eq!((tree.node_count(), fond.calls.load(Relaxed)), (3, 0));
    assert_eq!((first[1].last_move(), first[1].prior()), (Some(Move::drop(4)), Some(5.0 / 21.0)));

    let liked = first[0].child(Move::drop(0)).unwrap();
    assert_eq!(
        (liked.game(), liked.parent().unwrap().game()),
        (game(Rules::default(), "61"), first[0].game())
    );
    assert_eq!(
        [liked.score(), liked.score()].map(|score| score.unwrap().estimate()),
        [9.0 / 9.5; 2]
    );
    assert_eq!((fond.calls.load(Relaxed), liked.shares()), (1, vec![0.5 / 9.5, 9.0 / 9.5]));
    assert_eq!(liked.child(Move::drop(6)).unwrap_err(), MoveError::NoSuchColumn { width: 6 });
    assert_eq!((tree.root().children().count(), tree.node_count()), (6, 8));

    let huge = LazyTree::new(game(free(1000, 1000, 5, 2), "sf500"));
    let reply = huge.root().children().next().unwrap().last_move().unwrap().cell().unwrap();
    assert!(
        reply.column().abs_diff(499).max(reply.row().abs_diff(499)) <= 2 && huge.node_count() == 2
    );
    assert_eq!(LazyTree::new(game(Rules::default(), "1212121")).root().children().count(), 0);
}

/// Makes every node under this one, and counts the finished games.
fn grow(node: LazyNode) -> u64 {
    let (game, children) = (node.game(), node.children().collect::<Vec<_>>());
    let moves: HashSet<_> = children.iter().filter_map(LazyNode::last_move).collect();
    assert!(moves == game.legal_moves().collect() && moves.len() == children.len());
    assert!(children.is_sorted_by(|a, b| a.prior() >= b.prior()), "{}", game.notation());
    assert!(
        children.iter().filter_map(LazyNode::prior).sum::<f32>() < 1.001,
        "{}",
        game.notation()
    );
    u64::from(children.is_empty()) + children.into_iter().map(grow).sum::<u64>()
}

#[test]
fn a_whole_lazy_tree_has_every_game_and_proves_the_values() {
    // The centre, a corner or an edge first: 25,872 + 4 × 27,732 + 4 × 29,592 = 255,168 games.
    let tree = LazyTree::new(game(free(3, 3, 3, 2), "b2"));
    assert_eq!(grow(tree.root()), 25_872);

    let mut proofs = 0;
    for game in (2..=3).flat_map(|players| small_positions(players, 12)) {
        let game = (0..3).fold(game, |game, _| {
            game.children()
                .map(|child| child.1)
                .find(|next| next.outcome().is_none())
                .unwrap_or(game.clone())
        });
        let (tree, mut oracle) = (LazyTree::new(game.clone()), Oracle::new(&game));
        grow(tree.root());
        for child in tree.root().children() {
            let proof = child.score().unwrap().proof();
            assert!(oracle.accepts(proof, &child.game(), game.ply()));
            assert!(proof.is_some() || game.rules().players() > 2);
            proofs += usize::from(proof.is_some());
        }
    }
    assert!(proofs > 40, "{proofs}");
}

#[test]
fn priors_that_change_between_searches_still_sum_to_one() {
    /// Each call favours the next column.
    struct Fickle(usize);

    impl Evaluator for Fickle {
        fn evaluate(&mut self, _: &Game, _: &mut [f32]) {}

        fn priors(&mut self, game: &Game, priors: &mut Vec<(Move, f32)>) {
            self.0 += usize::from(game.ply() == 0);
            let weight = |mv: Move| if mv.column() == self.0 { 20.0 } else { 1.0 };
            priors.extend(game.legal_moves().map(|mv| (mv, weight(mv))));
        }
    }

    let mut engine = Engine::with_seed(1).with_evaluator(Fickle(0));
    for limits in [Limits::new().with_nodes(1), Limits::new().with_nodes(50).scoring_every_move()] {
        engine.search(&Game::default(), &limits.tree_only()).unwrap();
    }
    let priors: Vec<_> = engine.root().children().filter_map(|child| child.prior()).collect();
    assert!(priors.len() == 6 && (priors.iter().sum::<f32>() - 1.0).abs() < 1e-5, "{priors:?}");
}
