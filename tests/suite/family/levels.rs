use inarow::{Cell, Game, Level, Limits, Outcome, Placement, Player, Square, Tournament};
use rand::RngExt;

use super::{described, from_diagram, rules};
use crate::common::referee::Referee;
use crate::common::variants::{random_start, random_variant};
use crate::common::{game, played_on, runs, seeded};

const CAREFUL: [Level; 5] = [Level::Easy, Level::Level3, Level::Medium, Level::Hard, Level::Expert];

fn after_turn(player: &mut dyn Player, mut game: Game, nodes: u64) -> Game {
    let (mover, limits) = (game.to_move(), Limits::new().with_nodes(nodes));
    while game.to_move() == mover {
        game.play(player.choose(&game, &limits).unwrap()).unwrap();
    }
    game
}

#[test]
fn from_easy_up_a_turn_takes_its_win_and_otherwise_stops_the_next_players() {
    let (mut random, mut players) = (seeded(31), CAREFUL.map(|level| level.player(1)));
    let [mut long_wins, mut long_defences] = [0; 2];
    for round in 0..2500 {
        let rules = random_variant(&mut random, 5, 3).with_misere(false).unwrap();
        let empty = random.random_range(1..=rules.area().min(14));
        let game = played_on(random_start(rules, &mut random), empty, &mut random);
        let referee = Referee::of(&game);
        let has_win = referee.has_win();
        if !(has_win || referee.is_threatened() && referee.can_hold()) {
            continue;
        }
        long_wins += usize::from(has_win && referee.left > 1);
        long_defences += usize::from(!has_win && referee.left > 1);
        for (level, player) in CAREFUL.iter().zip(&mut players) {
            let end = after_turn(player, game.clone(), [0, 50][round % 2]);
            let is_right = match end.outcome() {
                outcome if has_win => outcome == Some(Outcome::Won(referee.mover)),
                outcome => outcome.is_some() || !Referee::of(&end).has_win(),
            };
            assert!(is_right, "{level} went on from {} to {}", described(&game), end.notation());
        }
    }
    assert!(long_wins > 100 && long_defences > 30, "{long_wins} and {long_defences}");
}

#[test]
fn hard_defences_of_many_pieces_are_found() {
    let long = |text: &str, moves| game(rules(&format!("{text}, free placement")), moves);
    let games = [
        long("13x19, 11 in a row, 10 stones a turn", "g10 g9 c6 c14 c10 c9 c11 c8 c12 c13 c7"),
        long("10x18, 10 in a row, 9 stones a turn", "f9 f10 a4 a14 a9 a10 a11 a8 a7 a12"),
        from_diagram(
            rules("4x5, exactly 5 in a row, torus, 4 stones a turn"),
            ".1../.1.1/21.1/11.2/22#1/Player 2 to move",
        ),
    ];
    for (game, level) in games.iter().flat_map(|game| CAREFUL.map(|level| (game, level))) {
        let end = after_turn(&mut level.player(1), game.clone(), 0);
        let (rules, rival) = (game.rules(), end.to_move().map(Square::Piece));
        let is_stopped = |run: &Vec<Cell>| {
            let squares = || run.iter().map(|&cell| end.square(cell));
            squares().all(|square| square == Square::Empty)
                || squares().any(|square| square != Square::Empty && Some(square) != rival)
        };
        let holds = match rules.placement() {
            Placement::Free => runs(rules).iter().all(is_stopped),
            _ => !Referee::of(&end).has_win(),
        };
        assert!(holds, "{level} went on to {}", described(&end));
    }
}

#[test]
fn in_misere_a_level_completes_a_run_only_when_it_has_no_other_move() {
    let (mut random, mut players, mut choices) =
        (seeded(32), CAREFUL.map(|level| level.player(2)), 0);
    for round in 0..1200 {
        let rules = random_variant(&mut random, 6, 2).with_misere(true).unwrap();
        let empty = random.random_range(1..=rules.area());
        let game = played_on(random_start(rules, &mut random), empty, &mut random);
        let referee = Referee::of(&game);
        let loses = |cell| !referee.runs_through(cell, referee.mover).is_empty();
        let losing = referee.open_cells().into_iter().filter(|&cell| loses(cell)).count();
        if losing == 0 || losing == game.legal_moves().len() {
            continue;
        }
        choices += 1;
        for (level, player) in CAREFUL.iter().zip(&mut players) {
            let mv = player.choose(&game, &Limits::new().with_nodes([0, 50][round % 2])).unwrap();
            assert!(
                !loses(game.landing(mv).unwrap()),
                "{level} played {mv} in {}",
                described(&game)
            );
        }
    }
    assert!(choices > 80, "{choices}");
}

#[test]
fn every_level_finishes_games_under_any_rules() {
    let mut random = seeded(33);
    for round in 0..140 {
        let mut setup = random_variant(&mut random, 9, 4).setup();
        if round % 5 == 0 {
            [setup.stones, setup.first_stones] = [(); 2].map(|()| random.random_range(1..=10));
        }
        let start = random_start(setup.rules().unwrap(), &mut random);
        let level = |seat: usize| Level::ALL[(round + seat) % Level::ALL.len()].into();
        let tournament = Tournament::new(start.clone(), (0..setup.players).map(level).collect());
        tournament.unwrap().with_games(1).with_limits(Limits::new().with_nodes(30)).run(|record| {
            assert!(record.game().outcome().is_some(), "{}", described(record.game()));
            assert_eq!(record.game().restarted(), start);
        });
    }
}

#[test]
fn expert_outplays_medium_in_misere_beyond_the_solvers_reach() {
    for text in ["11x7, free placement", "12x8, 5 in a row"] {
        let start = Game::new(rules(&format!("{text}, misère")));
        let tournament =
            Tournament::new(start, vec![Level::Expert.into(), Level::Medium.into()]).unwrap();
        let standings =
            tournament.with_games(10).with_limits(Limits::new().with_nodes(200)).run(|_| {});
        assert!(standings.entrants()[0].share() > 0.6, "{text}: {standings:?}");
    }
}

#[test]
fn expert_beats_random_about_as_quickly_as_medium_at_any_run_length() {
    for text in [
        "28x28, 8 in a row",
        "40x40, 14 in a row",
        "60x60, 25 in a row",
        "30x30, 12 in a row, free placement",
    ] {
        let plies = |level: Level| {
            let tournament =
                Tournament::new(Game::new(rules(text)), vec![level.into(), Level::Random.into()])
                    .unwrap();
            let limits = Limits::new().with_nodes(50);
            let standings = tournament.with_games(6).with_seed(1).with_limits(limits).run(|_| {});
            assert_eq!(standings.entrants()[0].share(), 1.0, "{level} in {text}");
            standings.mean_plies()
        };
        assert!(plies(Level::Expert) < 2.5 * plies(Level::Medium), "{text}");
    }
}

#[test]
fn in_misere_level_five_beats_medium() {
    for text in ["7x7, 4 in a row, free placement, misère", "10x8, 4 in a row, misère"] {
        let entrants = vec![Level::Level5.into(), Level::Medium.into()];
        let tournament = Tournament::new(Game::new(rules(text)), entrants).unwrap().with_games(30);
        assert!(tournament.run(|_| {}).entrants()[0].share() > 0.6, "{text}");
    }
}
