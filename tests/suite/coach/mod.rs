//! Reviews and hints, against minimax and the exact solver.

mod commentary;
mod facts;
mod lessons;
mod reasons;
mod truth;

use inarow::{
    Coach, Config, Game, Idea, Level, Limits, Mistake, MistakeKind, Move, Outcome, PlayerId,
    Reason, Rules, Stop, Theme,
};

use crate::common::*;

fn played_by(start: &Game, level: Level, seed: u64) -> Game {
    let (mut game, mut player) = (start.clone(), level.player(seed));
    while let Ok(mv) = player.choose(&game, &Limits::new()) {
        game.play(mv).unwrap();
    }
    game
}

fn positions(game: &Game) -> impl Iterator<Item = (Game, Move)> {
    game.moves()
        .scan(game.restarted(), |board, mv| Some((std::mem::replace(board, after(board, mv)), mv)))
}

fn turning_point(rules: Rules, moves: &str) -> Mistake {
    Config::new(rules).coach().review(&game(rules, moves)).turning_point().unwrap().clone()
}

#[test]
fn with_two_players_it_flags_what_minimax_does_and_never_a_best_move() {
    for fields in [
        "width: 5, height: 3, connect: 3",
        "width: 4, height: 4, connect: 4",
        "width: 4, height: 3, connect: 3, stones: 2",
        "width: 4, height: 3, connect: 3, misere: true",
        "width: 4, height: 3, connect: 3, misere: true, stones: 2, surface: Cylinder",
        "width: 3, height: 3, connect: 3, placement: Free",
        r##"connect: 3, start: ["....", "....", "#1.."], to_move: 1, exact: true"##,
    ] {
        let (start, mut flagged) = (Config::from_ron(&format!("({fields})")).unwrap().game(), 0);
        let mut minimax = [PlayerId::FIRST, PlayerId::SECOND].map(Minimax::new);
        for seed in 0..12 {
            let game = played_by(&start, [Level::Random, Level::Level3][seed as usize % 2], seed);
            let (review, mut loser_erred) = (Coach::new().review(&game), false);
            for (before, mv) in positions(&game) {
                let (mover, ply) = (before.to_move().unwrap(), before.ply());
                let mut value = |game: &Game| minimax[mover.index()].value(game);
                let (best, played) = (value(&before), value(&after(&before, mv)));
                let mistake = review.mistakes().iter().find(|mistake| mistake.ply() == ply + 1);
                let name =
                    format!("{fields}: move {} of {}: {mistake:?}", ply + 1, game.notation());
                let plies_to = |value: i32| before.empty_cells() as i32 + 1 - value.abs();
                let is_plain = before.rules().stones() == 1
                    && played < best
                    && (played < 0 && plies_to(played) <= 6 || best > 0 && plies_to(best) == 1);
                assert!(
                    mistake.is_some() || !(is_plain || played.signum() < best.signum()),
                    "{name}"
                );
                if let Some(mistake) = mistake {
                    assert!(!mistake.better().is_empty() && mistake.played() == mv, "{name}");
                    assert!(
                        mistake.better().iter().all(|&mv| value(&after(&before, mv)) > played),
                        "{name}"
                    );
                    assert_ne!(mistake.kind(), MistakeKind::Doubtful, "{name}");
                    flagged += 1;
                }
                assert_eq!(review.share_at(ply), Some((best.signum() + 1) as f32 / 2.0), "{name}");
                loser_erred |= points(played) < points(best)
                    && game.outcome().is_some_and(|it| it.share(mover, game.rules()) == 0.0);
            }
            if let Some(Outcome::Won(winner)) = game.outcome() {
                let blamed = review.turning_point().map(|mistake| mistake.player() != winner);
                assert_eq!(blamed, loser_erred.then_some(true), "{fields}: {}", game.notation());
            }
        }
        assert!(flagged > 3, "{fields}");
    }
}

#[test]
fn in_a_crowd_it_flags_each_missed_win_and_each_loss_that_a_block_would_have_stopped() {
    let mut seen = [0; 2];
    for seed in 0..12 {
        let game = played_by(&Game::new(gravity(6, 5, 3, 3)), Level::Random, seed);
        let review = Coach::new().review(&game);
        for (before, mv) in positions(&game) {
            let kind =
                review.mistakes().iter().find(|it| it.ply() == before.ply() + 1).map(Mistake::kind);
            let wins = winning_moves(&before, before.to_move().unwrap());
            let can_win =
                |game: &Game| game.to_move().is_some_and(|it| !winning_moves(game, it).is_empty());
            let is_safe =
                |game: Game| !can_win(&game) && game.children().all(|(_, next)| !can_win(&next));
            if !wins.is_empty() {
                assert_eq!(kind, (!wins.contains(&mv)).then_some(MistakeKind::MissedWin));
                seen[0] += 1;
            } else if can_win(&after(&before, mv))
                && before.children().any(|(_, game)| is_safe(game))
            {
                let is_named =
                    matches!(kind, Some(MistakeKind::MissedBlock | MistakeKind::GaveWin));
                assert!(is_named, "{kind:?} after {}", before.notation());
                seen[1] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

#[test]
fn a_game_that_was_lost_from_the_start_has_a_turning_point() {
    let mistake = turning_point(Rules::default(), "344434463324263355");
    assert_eq!((mistake.ply(), mistake.kind()), (17, MistakeKind::GaveWin));
    assert!(mistake.text().starts_with("Column 5 let Blue win on top of it"), "{}", mistake.text());
}

#[test]
fn a_missed_block_is_explained_and_pointed_at() {
    let game = game(Rules::default(), "1 3 1 4 6 5 6 2");
    let review = Config::default().coach().review(&game);
    let mistake = review.mistakes().iter().find(|mistake| mistake.ply() == 7).unwrap();
    assert_eq!(mistake.text(), "Blue had three in this row, so you had to play column 2.");
    let cells: Vec<_> = mistake.cells().iter().map(ToString::to_string).collect();
    assert_eq!((cells.join(" ").as_str(), mistake.better()), ("b1 c1 d1 e1", &[Move::drop(1)][..]));
}

#[test]
fn a_missed_block_names_the_line_that_needed_it_and_not_one_that_the_move_opened() {
    let start = r#"(to_move: 1, start: [".......", "......2", ".2221.2", ".1211.2"])"#;
    let config = Config::from_ron(start).unwrap();
    let review = config.coach().review(&after(&config.game(), Move::drop(0)));
    assert_eq!(
        review.mistakes()[0].text(),
        "Blue had three in a column, so you had to play column 7."
    );
}

#[test]
fn a_review_of_gomoku_names_the_turning_point_and_repeats() {
    let moves = "h8 g8 j7 h9 j8 i10 j11 g9 i8 g10 j9 j10 k8 l8 j6 j5 k7 h10 c3 f10";
    let mistake = turning_point(free(15, 15, 5, 2), moves);
    assert_eq!(mistake.player(), PlayerId::FIRST);
    assert_eq!(mistake, turning_point(free(15, 15, 5, 2), moves));
}

#[test]
fn a_stopped_review_ends_and_progress_only_grows() {
    let (game, stop, mut parts) = (game(gravity(5, 4, 4, 2), "1234321"), Stop::new(), Vec::new());
    Coach::new().review_with_progress(&game, |part| parts.push(part));
    assert!(parts.len() > 7 && parts.is_sorted() && parts.last() == Some(&1.0), "{parts:?}");
    stop.stop();
    assert_eq!(Coach::new().with_stop(stop).review(&game).share_at(0), None);
}

#[test]
fn a_hint_keeps_the_result_and_in_a_lost_position_the_game() {
    let (mut random, mut lost) = (seeded(5), 0);
    let mut minimax = [PlayerId::FIRST, PlayerId::SECOND].map(Minimax::new);
    for empty in (6..13).cycle().take(60) {
        let game = random_position(gravity(5, 4, 4, 2), empty, &mut random);
        let Some(mover) = game.to_move() else { continue };
        let hint = Coach::new().hint(&game).unwrap();
        let [best, hinted] =
            [&game, &after(&game, hint.best())].map(|it| minimax[mover.index()].value(it));
        let is_far_off = best < 0 && game.empty_cells() as i32 + 1 + hinted > 8;
        assert!(hinted == best || is_far_off, "{}: {}", game.notation(), hint.text());
        lost += usize::from(best < 0);
    }
    assert!(lost > 2);
}

#[test]
fn hints_give_reasons() {
    let hint = |moves| Config::default().coach().hint(&game(Rules::default(), moves)).unwrap();
    assert_eq!(hint("525252").text(), "Try column 5: it completes the run in this column.");
    assert_eq!(hint("131465").text(), "Try column 2: it blocks Blue's three in this row.");
    assert!(
        hint("3344")
            .text()
            .contains("it wins in 2 turns. That turns an open two in this row into three")
    );
    let first = hint("-");
    assert!([2, 3].contains(&first.best().column()) && !first.text().contains("lose"), "{first:?}");
}

#[test]
#[cfg(feature = "cli")]
fn the_command_and_the_terminal_tell_the_same() {
    use crate::common::program::*;

    let empty = json("review --json -");
    assert!(empty["turning_point"].is_null() && empty["mistakes"] == serde_json::json!([]));
    assert_eq!(empty["chances"].as_array().map(Vec::len), Some(1));
    let report = json("review --json --size 5x4 1 2 1 2 1 3 1");
    let last = report["mistakes"].as_array().unwrap().last().unwrap();
    assert_eq!([&last["ply"], &last["player"], &report["turning_point"]], [6, 2, 6]);
    assert_eq!([&last["move"], &last["kind"], &last["better"][0]], ["3", "missed_block", "1"]);
    let out =
        run("--terminal --size 5x4 --seats human,human", "1\n2\n1\n2\n1\nh\n3\n1\nv\nn\n").out;
    assert!(
        out.contains("Try column 1: it blocks Red's three in a column.")
            && out.contains("(a1 a2 a3 a4)"),
        "{out}"
    );
    assert!(
        out.contains("Move 6, column 3, the turning point: Red had three in a column, so Blue"),
        "{out}"
    );
}

#[test]
fn a_best_move_that_only_looks_bad_is_not_flagged() {
    // Move 6 wins as fast as any, which takes the solver millions of nodes to show.
    let review = Coach::new().review(&game(gravity(7, 6, 4, 2), "65664554775523344"));
    assert!(review.mistakes().iter().all(|mistake| mistake.ply() != 6));
    assert!(review.turning_point().is_some());
}

#[test]
fn less_effort_assesses_fewer_moves_and_any_effort_sees_a_missed_block() {
    let game = game(gravity(12, 10, 5, 2), "1 3 1 5 1 7 1 9 1");
    let assessed = |effort| {
        let review = Coach::new().with_effort(effort).review(&game);
        let is_missed = |it: &Mistake| (it.ply(), it.kind()) == (8, MistakeKind::MissedBlock);
        assert!(review.mistakes().iter().any(is_missed), "{effort}");
        (0..game.ply()).filter_map(|ply| review.share_at(ply)).count()
    };
    assert_eq!(assessed(0.02), game.ply());
    assert!((1..game.ply()).contains(&assessed(0.001)));
    assert_eq!(assessed(-1.0), assessed(0.001));
}

#[test]
fn a_review_does_less_where_a_node_costs_more() {
    let assessed = |connect| {
        let mut game = Game::new(gravity(400, 400, connect, 2));
        (0..20).for_each(|move_number| _ = game.play(Move::drop(19 * move_number)).unwrap());
        let review = Coach::new().with_effort(0.1).review(&game);
        (0..game.ply()).filter_map(|ply| review.share_at(ply)).count()
    };
    assert!(assessed(6) == 20 && assessed(200) < 10);
}

#[test]
fn a_threat_on_an_even_row_is_shown_with_the_move_that_allowed_it() {
    let mistake = turning_point(gravity(7, 6, 4, 2), "4544455656664541511111222222337777667733");
    let (idea, theme) = (mistake.idea(), mistake.theme());
    assert_eq!((mistake.ply(), idea, theme), (13, Some(Idea::Zugzwang), Some(Theme::OddEven)));
    assert_eq!(mistake.threats(), [inarow::Cell::new(2, 3)]);
    assert!(mistake.text().contains("an even row") && !mistake.is_quiz(), "{}", mistake.text());
    assert_eq!(mistake.lesson().map(|it| it.title()), Some("Count the rows"));
}

#[test]
fn the_turning_point_of_a_game_lost_from_the_start_is_the_move_that_cost_most_chances() {
    for moves in ["344434334366555543221515111166", "34443422531464"] {
        let review = Coach::new().review(&game(Rules::default(), moves));
        let (turning, start) = (review.turning_point().unwrap(), review.chances_at(0).unwrap());
        assert!((0.4..0.6).contains(&start[0]) && (start[0] + start[1] - 1.0).abs() < 1e-5);
        assert_eq!(review.proven_at(0), Some(Outcome::Won(PlayerId::SECOND)));
        let taught = review
            .mistakes()
            .iter()
            .filter(|it| it.player() == PlayerId::FIRST && it.idea().is_some());
        assert!(turning.idea().is_some() && review.cost(turning) > Some(0.1), "{turning:?}");
        assert!(taught.into_iter().all(|it| review.cost(it) <= review.cost(turning)));
    }
}

#[test]
fn a_quiz_takes_each_equal_move_and_the_hint() {
    for moves in ["344434334366555543221515111166", "34443422531464", "54144515455133443513313166"]
    {
        let game = game(Rules::default(), moves);
        for mistake in Coach::new().review(&game).mistakes() {
            let hint = Coach::new().hint(&game.at_ply(mistake.ply() - 1)).unwrap();
            assert!(
                [mistake.better(), mistake.adequate()].concat().contains(&hint.best()),
                "{hint:?} beside {mistake:?}"
            );
        }
    }
    let review = Coach::new().review(&game(Rules::default(), "54144515455133443513313166"));
    let mut better = review.mistakes().iter().find(|it| it.ply() == 3).unwrap().better().to_vec();
    better.sort();
    assert_eq!(better, [3, 4].map(Move::drop));
}

#[test]
fn a_hint_says_when_a_block_is_not_enough_and_why_it_differs_from_the_scores() {
    let hint = Config::default().coach().hint(&game(Rules::default(), "33445")).unwrap();
    assert!(hint.text().ends_with("two threats, in columns 2 and 6, and only one can be blocked."));
    assert_eq!(hint.reason(), Reason::HoldsOut);
    let lost = game(gravity(7, 6, 4, 2), "443552443356");
    let longest = inarow::Solver::new().solve(&lost, &Limits::new()).unwrap().best().unwrap();
    let hint = Coach::new().hint(&lost).unwrap();
    let why = format!("Column {longest} holds out longer against perfect play");
    assert!(hint.best() == longest || hint.text().contains(&why), "{}", hint.text());
}

#[test]
fn in_a_crowd_it_says_who_had_to_block_and_who_opened_a_cell() {
    let review = Coach::new().review(&game(gravity(5, 3, 3, 3), "2154552123"));
    let text = review.mistakes().iter().find(|it| it.ply() == 8).unwrap().text();
    assert!(text.starts_with("Player 1 had two threats, in columns 2 and 3."), "{text}");
    let review = Coach::new().review(&game(gravity(5, 4, 3, 3), "413534432"));
    let text = review.mistakes().last().unwrap().text();
    assert!(
        text.starts_with("Column 2 let Player 2 win in one turn, by opening the cell"),
        "{text}"
    );
    let finish =
        Coach::new().review(&game(gravity(5, 3, 3, 3), "2154552123")).finish().cloned().unwrap();
    assert_eq!((finish.blocker(), finish.opener()), (Some(PlayerId::new(2)), None));
}
