//! The batch of games and the batched search.

use inarow::{
    ActionError, BatchError, BatchSearch, Cell, Game, GameBatch, Move, Outcome, Proof, Rules,
    SearchResult, SearchSettings, Square, StepBuffers, write_observations,
};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::common::oracle::Oracle;
use crate::common::referee::Referee;
use crate::common::variants::{random_start, random_variant, renju};
use crate::common::{Random, after, cells, free, game, gravity, played_on, seeded};

#[derive(Clone, Debug, Default, PartialEq)]
struct Step {
    observations: Vec<u8>,
    legal: Vec<bool>,
    to_move: Vec<u8>,
    done: Vec<bool>,
    shares: Vec<f32>,
}

impl Step {
    /// Full of rubbish, all of which a step has to replace.
    fn new(rules: Rules, games: usize) -> Self {
        Self {
            observations: vec![7; games * rules.observation_size()],
            legal: vec![true; games * rules.action_count()],
            to_move: vec![7; games],
            done: vec![true; games],
            shares: vec![7.0; games * rules.players()],
        }
    }

    fn buffers(&mut self) -> StepBuffers<'_> {
        let Self { observations, legal, to_move, done, shares } = self;
        StepBuffers { observations, legal, to_move, done, shares }
    }

    fn push(&mut self, rules: Rules, referee: &Referee, outcome: Option<Outcome>) {
        let pieces = rules.players_from(referee.mover).map(Square::Piece);
        for square in pieces.chain([Square::Empty]) {
            let by_rows =
                (0..rules.area()).map(|at| Cell::new(at % rules.width(), at / rules.width()));
            self.observations.extend(by_rows.map(|cell| u8::from(referee.board[&cell] == square)));
        }
        let open: Vec<_> = referee.open_cells().into_iter().map(|it| action(rules, it)).collect();
        self.legal.extend((0..rules.action_count()).map(|action| open.contains(&action)));
        self.to_move.push(referee.mover.index() as u8);
        self.done.push(outcome.is_some());
        self.shares.extend(rules.player_ids().map(|player| match outcome {
            Some(Outcome::Won(winner)) => f32::from(winner == player),
            Some(Outcome::Draw) => 1.0 / rules.players() as f32,
            None => 0.0,
        }));
    }
}

fn action(rules: Rules, cell: Cell) -> usize {
    rules.action_of(rules.placement().move_to(cell)).unwrap()
}

#[test]
fn a_batch_steps_as_the_referee_does() {
    let (mut random, mut endings) = (seeded(1), 0);
    for round in 0..250 {
        let rules = match round {
            ..5 => renju(7, 7),
            // Most of these fit the compact form.
            5..100 => {
                let (width, height) = (random.random_range(4..=12), random.random_range(1..=7));
                let rules = gravity(width, height, 4, 2).with_misere(round % 3 == 0).unwrap();
                rules.with_stones(random.random_range(1..=2), random.random_range(1..=2)).unwrap()
            }
            _ => random_variant(&mut random, 10, 4),
        };
        let start = random_start(rules, &mut random);
        let start = played_on(start.clone(), start.empty_cells() - round % 2, &mut random);
        let mut batch = GameBatch::new(&start, 3).unwrap();
        let (mut referees, mut step) = (vec![Referee::of(&start); 3], Step::new(rules, 3));
        batch.reset(&mut step.buffers()).unwrap();
        let first = step.clone();
        for _ in 0..60 {
            let (mut actions, mut expected) = (Vec::new(), Step::default());
            for referee in &mut referees {
                let cell = *referee.open_cells().choose(&mut random).unwrap();
                actions.push(action(rules, cell));
                let next = referee.after(cell);
                let outcome = next.outcome;
                *referee = if outcome.is_some() { Referee::of(&start) } else { next };
                endings += usize::from(outcome.is_some());
                expected.push(rules, referee, outcome);
            }
            batch.step(&actions, &mut step.buffers()).unwrap();
            assert_eq!(step, expected, "{rules}");
        }
        let mut apart = Step::new(rules, 3);
        write_observations(
            &Vec::from_iter(batch.games()),
            &mut apart.observations,
            &mut apart.legal,
        )
        .unwrap();
        assert_eq!((&apart.observations, &apart.legal), (&step.observations, &step.legal));
        batch.reset(&mut step.buffers()).unwrap();
        assert_eq!((step, batch.games().last()), (first, Some(start)));
    }
    assert!(endings > 1000, "{endings}");
}

#[test]
fn a_refused_step_changes_nothing() {
    let start = game(Rules::default(), "111111");
    let (mut batch, mut step) = (GameBatch::new(&start, 2).unwrap(), Step::new(start.rules(), 2));
    let mut refusal = |actions: &[usize], step: &mut Step| {
        let before = step.clone();
        let error = batch.step(actions, &mut step.buffers()).unwrap_err();
        assert!(batch.games().all(|game| game == start) && *step == before);
        error.to_string()
    };
    let full = "game 1: action 0 is illegal, as its column or cell is full";
    assert_eq!(refusal(&[1, 0], &mut step), full);
    assert_eq!(refusal(&[1, 6], &mut step), "game 1: actions go from 0 to 5, not 6");
    assert_eq!(refusal(&[1], &mut step), "actions must have 2 elements, not 1");
    step.shares.pop();
    assert_eq!(refusal(&[1, 1], &mut step), "shares must have 4 elements, not 3");

    assert_eq!(GameBatch::new(&start, 0).unwrap_err(), BatchError::Empty);
    assert_eq!(GameBatch::new(&start, usize::MAX).unwrap_err(), BatchError::TooLarge);
    let over = BatchError::Action { game: 0, cause: ActionError::GameOver };
    assert_eq!(GameBatch::new(&game(Rules::default(), "1212121"), 1).unwrap_err(), over);
}

fn settings(change: impl FnOnce(&mut SearchSettings)) -> SearchSettings {
    let mut settings = SearchSettings::default();
    change(&mut settings);
    settings
}

fn search(
    games: &[Game],
    settings: SearchSettings,
    mut network: impl FnMut(&Game) -> (Vec<f32>, Vec<f32>),
) -> Vec<SearchResult> {
    let mut search = BatchSearch::new(games, settings).unwrap();
    while search.leaves().len() > 0 {
        assert!(search.leaves().all(|leaf| leaf.outcome().is_none()));
        let (values, priors): (Vec<_>, Vec<_>) = search.leaves().map(&mut network).unzip();
        search.answer(&values.concat(), &priors.concat()).unwrap();
    }
    search.finish().collect()
}

fn uniform(game: &Game) -> (Vec<f32>, Vec<f32>) {
    (vec![1.0; game.rules().players()], vec![1.0; game.rules().action_count()])
}

/// Half of its numbers are 0.
fn erratic(game: &Game, random: &mut Random) -> (Vec<f32>, Vec<f32>) {
    let mut numbers =
        |count| (0..count).map(|_| random.random_range(-1f32..1.0).max(0.0)).collect();
    (numbers(game.rules().players()), numbers(game.rules().action_count()))
}

fn favoured(game: &Game, result: &SearchResult) -> Vec<Move> {
    let actions = (0..result.policy.len()).filter(|&action| result.policy[action] > 0.0);
    actions.map(|action| game.move_of(action).unwrap()).collect()
}

#[test]
fn proofs_and_targets_hold_whatever_the_network_says() {
    let (mut random, mut proven) = (seeded(2), [0; 4]);
    for seed in 0..1200 {
        let rules = if seed % 40 == 0 { renju(6, 6) } else { random_variant(&mut random, 5, 3) };
        let game = played_on(random_start(rules, &mut random), 8, &mut random);
        if game.empty_cells() > 9 {
            continue;
        }
        let settings = settings(|it| {
            (it.simulations, it.seed) = (*[1, 5, 50, 3000].choose(&mut random).unwrap(), seed);
            (it.full_width, it.noise, it.temperature) = (random.random(), 0.25, 1.0);
        });
        let games = std::slice::from_ref(&game);
        let result = &search(games, settings, |leaf| erratic(leaf, &mut random))[0];
        let (moves, mut oracle) = (favoured(&game, result), Oracle::new(&game));
        let context = format!("{rules}\n{game}{result:?}");
        assert!(oracle.accepts(result.proof, &game, game.ply()), "{context}");
        assert!(moves.contains(&result.chosen), "{context}");
        for numbers in [&result.policy, &result.values] {
            assert!((numbers.iter().sum::<f32>() - 1.0).abs() < 1e-4, "{context}");
        }
        let least = moves.iter().map(|&mv| oracle.worst(&after(&game, mv))).min().unwrap();
        let drawn = 1.0 / rules.players() as f32;
        match result.proof {
            Some(Proof::Win { .. }) => {
                assert!(least > 0 && result.values[0] == 1.0, "{context}");
                proven[0] += 1;
            }
            Some(Proof::Draw) => {
                assert_eq!(least, 0, "{context}");
                proven[1] += 1;
            }
            Some(Proof::Loss { .. }) => {
                assert_eq!(result.values[0], 0.0, "{context}");
                proven[2] += 1;
            }
            Some(Proof::NoLoss) => {
                assert!(least >= 0 && result.values[0] >= drawn, "{context}");
                proven[3] += 1;
            }
            Some(Proof::NoWin) => assert!(result.values[0] <= drawn, "{context}"),
            _ => {}
        }
        let ends_in = |mv, wins: bool| match after(&game, mv).outcome() {
            Some(Outcome::Won(winner)) => (winner == game.turn()) == wins,
            _ => false,
        };
        let wins: Vec<_> = game.legal_moves().filter(|&mv| ends_in(mv, true)).collect();
        if !wins.is_empty() {
            assert!(
                wins.len() == moves.len() && wins.iter().all(|it| moves.contains(it)),
                "{context}"
            );
        } else if oracle.worst(&game) >= 0 {
            assert!(!moves.iter().any(|&mv| ends_in(mv, false)), "{context}");
        }
    }
    assert!(proven.iter().all(|&count| count > 10), "{proven:?}");
}

#[test]
fn a_safe_move_is_not_given_up_for_an_even_estimate() {
    let game = game(free(3, 3, 3, 2), "b3 a3");
    let results = search(&vec![game.clone(); 200], settings(|it| it.simulations = 16), uniform);
    let safe: Vec<_> = results.iter().filter(|it| it.proof == Some(Proof::NoLoss)).collect();
    let mut oracle = Oracle::new(&game);
    assert!(!safe.is_empty() && safe.iter().all(|it| oracle.worst(&after(&game, it.chosen)) >= 0));
}

#[test]
fn equal_wins_share_the_target() {
    let games = vec![game(gravity(7, 6, 4, 2), "4455"); 20];
    for result in search(&games, SearchSettings::default(), uniform) {
        assert_eq!(result.policy, [0.0, 0.0, 0.5, 0.0, 0.0, 0.5, 0.0]);
        assert_eq!((result.proof.and_then(Proof::plies), result.values), (Some(3), vec![1.0, 0.0]));
    }
}

#[test]
fn moves_that_are_proven_to_lose_keep_their_visits_out_of_the_target() {
    // Only columns 3 and 6 stop an open three.
    let game = game(gravity(9, 7, 4, 2), "445");
    let result = &search(&[game], settings(|it| it.simulations = 3000), uniform)[0];
    let kept: Vec<_> = (0..9).filter(|&column| result.policy[column] > 0.0).collect();
    assert_eq!(kept, [2, 5]);
    assert!(result.visits.iter().all(|&visits| visits > 0) && result.proof.is_none());
}

#[test]
fn full_width_reaches_every_move_and_widening_favours_no_edge() {
    let (rules, mut settings) = (free(15, 15, 5, 2), settings(|it| it.simulations = 800));
    let mut reached = |full_width| {
        settings.full_width = full_width;
        let visits = search(&[Game::new(rules)], settings, uniform).remove(0).visits;
        assert_eq!(visits.iter().sum::<u32>(), 800);
        cells(rules).filter(|&cell| visits[action(rules, cell)] > 0).collect::<Vec<_>>()
    };
    assert_eq!(reached(true).len(), 225);
    let few = reached(false);
    let right = few.iter().filter(|cell| cell.column() > 7).count();
    assert!(few.len() == 29 && (7..22).contains(&right), "{few:?}");
}

#[test]
fn with_equal_values_the_visits_follow_the_priors() {
    let network = |_: &Game| (vec![1.0; 2], vec![4.0, 0.0, 3.0, 2.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
    let result = &search(&[Game::new(gravity(9, 30, 9, 2))], SearchSettings::default(), network)[0];
    for (visits, expected) in result.visits.iter().zip([80, 0, 60, 40, 20, 0, 0, 0, 0]) {
        assert!(visits.abs_diff(expected) <= 1, "{:?}", result.visits);
    }
}

#[test]
fn values_start_with_the_mover_and_exploration_spreads_the_visits() {
    let rules = gravity(9, 9, 9, 3);
    // Whoever has the foot of column 5 is far ahead.
    let network = |leaf: &Game| {
        let owner = leaf.owner(Cell::new(4, 0));
        let value = |player| if owner == Some(player) { 8.0 } else { 1.0 };
        (rules.players_from(leaf.turn()).map(value).collect(), vec![1.0; 9])
    };
    let games = ["", "1", "1 2"].map(|moves| game(rules, moves));
    let keen = search(&games, SearchSettings::default(), network);
    let curious = search(&games, settings(|it| it.exploration = 20.0), network);
    for (keen, curious) in keen.iter().zip(curious) {
        assert_eq!(keen.chosen, Move::drop(4));
        assert!(
            keen.values[0] > 0.6 && keen.policy[4] > 0.7 && curious.policy[4] < 0.3,
            "{keen:?}"
        );
    }
}

#[test]
fn the_temperature_sharpens_the_choice_and_noise_varies_the_search() {
    let games = vec![Game::new(gravity(2, 40, 30, 2)); 1000];
    let run = |change: fn(&mut SearchSettings)| {
        let mut settings = settings(change);
        settings.simulations = 22;
        search(&games, settings, |_| (vec![1.0; 2], vec![3.0, 1.0]))
    };
    let seconds = |results: Vec<SearchResult>| {
        results.iter().filter(|it| it.chosen == Move::drop(1)).count().div_ceil(10)
    };
    assert!(run(|_| {}).iter().all(|it| it.visits == [17, 5] && it.chosen == Move::drop(0)));
    // 5 in 22 is 23%, and with the visits squared it is 8%.
    assert!((19..28).contains(&seconds(run(|it| it.temperature = 1.0))));
    assert!((5..12).contains(&seconds(run(|it| it.temperature = 0.5))));
    assert_eq!(seconds(run(|it| (it.temperature, it.temperature_drop) = (1.0, Some(0)))), 0);

    // Dirichlet noise with a concentration of 1 is uniform between two moves.
    let noisy = run(|it| (it.noise, it.noise_alpha) = (1.0, Some(1.0)));
    let lopsided = noisy.iter().filter(|it| it.policy[0] < 0.25).count();
    assert!((210..310).contains(&lopsided), "{lopsided}");
    assert_eq!(noisy, run(|it| (it.noise, it.noise_alpha) = (1.0, Some(1.0))));
    assert_ne!(noisy, run(|it| (it.noise, it.noise_alpha, it.seed) = (1.0, Some(1.0), 1)));
}

#[test]
fn a_search_refuses_bad_input_and_can_be_finished_at_any_time() {
    let games = [Game::default(), game(Rules::default(), "12121")];
    let refusal = |games: &[Game], change: fn(&mut SearchSettings)| {
        BatchSearch::new(games, settings(change)).unwrap_err().to_string()
    };
    assert_eq!(refusal(&games, |it| it.noise = 2.0), "noise must be from 0 to 1, not 2");
    assert!(refusal(&games, |it| it.exploration = f32::NAN).starts_with("exploration must be"));
    assert!(refusal(&games, |it| it.simulations = usize::MAX).contains("16 GiB"));
    let mixed = [Game::default(), Game::new(gravity(7, 6, 4, 2))];
    assert_eq!(refusal(&mixed, |_| {}), "game 1 has other rules than game 0");
    let over = [Game::default(), game(Rules::default(), "1212121")];
    assert_eq!(refusal(&over, |_| {}), "game 1: the game is over");

    for answers in 0..5 {
        let mut search = BatchSearch::new(&games, SearchSettings::default()).unwrap();
        let logits = search.answer(&[0.5; 4], &[-1.5; 12]).unwrap_err();
        assert_eq!(logits.to_string(), "priors must be finite and at least 0, not -1.5");
        assert!(search.answer(&[0.5; 2], &[1.0; 12]).is_err());
        for _ in 0..answers {
            search.answer(&[0.5; 4], &[1.0; 12]).unwrap();
        }
        let results: Vec<_> = search.finish().collect();
        assert!(games[0].is_legal(results[0].chosen));
        assert_eq!(results[1].policy, [1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    }
}
