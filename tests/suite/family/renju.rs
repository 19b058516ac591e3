use std::collections::BTreeMap;

use inarow::{
    Coach, Config, Foul, Game, Idea, Level, Limits, MistakeKind, Move, Outcome, Placement,
    PlayerId, PositionReader, Proof, PuzzleMaker, RulesError, Surface, Tip,
};

use super::{described, from_diagram, rules};
use crate::common::referee::Referee;
use crate::common::variants::{crowded_renju, renju};
use crate::common::{after, game, seeded};

/// White's four in column h can be blocked only on h8, which would be a double three.
const FORBIDDEN_BLOCK: &str = "f8 h5 g8 h6 i9 h9 j10 a1 h4 h7";

#[test]
fn fouls_and_results_are_those_of_a_naive_referee() {
    let (mut random, mut seen) = (seeded(41), BTreeMap::new());
    let (mut false_threes, mut nested) = (0, 0);
    for round in 0..1500 {
        let game = crowded_renju(9, 45 + round % 15, &mut random);
        let (referee, mut forbidden) = (Referee::of(&game), Vec::new());
        for cell in referee.open_cells() {
            let (next, expected) = (after(&game, Move::place(cell)), referee.after(cell));
            let foul = referee.foul(cell).filter(|_| referee.mover == PlayerId::FIRST);
            let context = format!("{cell} in {}", described(&game));
            assert_eq!((game.foul_at(cell), next.foul()), (foul, foul), "{context}");
            assert_eq!(next.outcome(), expected.outcome, "{context}");
            assert_eq!(next.winning_line(), Vec::from_iter(expected.line), "{context}");
            forbidden.extend(foul.map(|foul| (cell, foul)));
            *seen.entry(foul).or_insert(0) += 1;
            let [seeming, once] = [0, 1].map(|depth| referee.foul_to_depth(cell, depth));
            false_threes += usize::from(seeming != referee.foul(cell));
            nested += usize::from(once != referee.foul(cell));
        }
        assert_eq!(game.forbidden(), forbidden, "{}", described(&game));
    }
    assert!(seen.len() == 4 && seen.values().all(|&count| count > 50), "{seen:?}");
    assert!(false_threes > 50 && nested > 0, "{false_threes} and {nested}");
}

#[test]
fn one_line_can_hold_two_fours_and_a_five_beats_any_foul() {
    for (row, foul) in [
        ("1.1*1.1..", Some(Foul::DoubleFour)),
        ("11.*1.11.", Some(Foul::DoubleFour)),
        ("111.*.111", Some(Foul::DoubleFour)),
        ("..11*1...", None),
        (".11*111..", Some(Foul::Overline)),
        (".11*11.1.", None),
    ] {
        let text = format!("{}/Player 1 to move", row.replace('*', "."));
        let cell = inarow::Cell::new(row.find('*').unwrap(), 0);
        assert_eq!(from_diagram(renju(9, 1), &text).foul_at(cell), foul, "{row}");
    }
    let won = game(renju(15, 15), "d8 a1 e8 a3 f8 a5 g8 a7 h9 a9 h10 a11 i9 a13 j10 a15 h8");
    assert_eq!(won.outcome(), Some(Outcome::Won(PlayerId::FIRST)));
    let six = game(renju(15, 15), "a1 c8 a3 d8 a5 e8 a7 g8 a9 h8 a11 f8");
    assert_eq!(
        (six.outcome(), six.winning_line().len()),
        (Some(Outcome::Won(PlayerId::SECOND)), 6)
    );
}

#[test]
fn renju_goes_with_nothing_but_freestyle_gomoku() {
    let own = renju(15, 15);
    let changed = [own.with_players(3), own.with_misere(true), own.with_stones(2, 1)];
    assert_eq!(changed, [Err(RulesError::Renju); 3]);
    for other in [
        own.with_exact(true),
        own.with_placement(Placement::Gravity),
        own.with_surface(Surface::Torus),
        rules("9x9, free placement"),
    ] {
        assert!(!other.is_renju() && other.with_renju(true).is_err(), "{other}");
    }
    let (played, config) = (game(own, FORBIDDEN_BLOCK), Config::preset("renju").unwrap());
    assert_eq!((config.rules(), rules(&own.to_string())), (own, own));
    assert_eq!(Config::from_ron(&config.to_ron()), Ok(config));
    assert_eq!(PositionReader::default().read(&played.share_code()).as_ref(), Ok(&played));
    assert_ne!(played.key(), game(own.with_renju(false).unwrap(), FORBIDDEN_BLOCK).key());
}

#[test]
fn no_level_fouls_while_it_has_another_move() {
    let (mut random, mut choices) = (seeded(42), 0);
    let mut players = Vec::from_iter(Level::ALL.iter().map(|level| (level, level.player(1))));
    let crowded = (0..150).map(|round| crowded_renju(7, 3 + round % 20, &mut random));
    for (round, game) in crowded.chain([game(renju(15, 15), FORBIDDEN_BLOCK)]).enumerate() {
        if !(1..game.legal_moves().len()).contains(&game.forbidden().len()) {
            continue;
        }
        choices += 1;
        for (level, player) in &mut players {
            let mv = player.choose(&game, &Limits::new().with_nodes([0, 50][round % 2])).unwrap();
            assert_eq!(
                after(&game, mv).foul(),
                None,
                "{level} played {mv} in {}",
                described(&game)
            );
        }
    }
    assert!(choices > 30, "{choices}");
}

#[test]
fn white_wins_by_a_forbidden_block_and_the_coach_says_so() {
    let trapped = game(renju(15, 15), FORBIDDEN_BLOCK);
    let before = trapped.at_ply(trapped.ply() - 1);
    let analysis =
        inarow::Engine::with_seed(1).search(&before, &Limits::new().with_nodes(3000)).unwrap();
    assert!(matches!(analysis.score().proof(), Some(Proof::Win { plies: 3, .. })), "{analysis:?}");
    let (coach, mut tracker) = (Coach::new(), Default::default());
    let hint = coach.hint(&before).unwrap();
    assert_eq!((&*hint.best().to_string(), hint.idea()), ("h7", Some(Idea::ForbiddenBlock)));
    assert!(hint.text().contains("h8 is then forbidden"), "{}", hint.text());
    let hint = coach.hint(&trapped).unwrap();
    assert!(hint.text().contains("the block on h8 is forbidden"), "{}", hint.text());
    assert!(coach.commentary(&trapped, &mut tracker).threats().contains("h8 (a double three)"));

    let lost = game(trapped.rules(), &format!("{FORBIDDEN_BLOCK} a15 h8"));
    let review = coach.review(&lost);
    assert!(review.mistakes().iter().all(|it| it.ply() != 11), "{review:?}");
    assert!(review.finish().unwrap().text().contains("forbidden"));
}

#[test]
fn a_foul_is_a_mistake() {
    let review = Coach::new().review(&game(renju(15, 15), "f8 a1 g8 a3 h9 a5 h10 a7 h8"));
    let last = review.mistakes().last().unwrap();
    assert!(last.text().contains("which is forbidden and loses"), "{review:?}");
    assert_eq!((last.kind(), last.tip()), (MistakeKind::GaveWin, Some(Tip::WatchFouls)));
}

#[test]
fn a_puzzle_has_the_only_win_that_brute_force_finds() {
    fn wins(referee: &Referee, turns: usize) -> Vec<inarow::Cell> {
        let won = Some(Outcome::Won(referee.mover));
        let is_lost = |reply: Referee| match reply.outcome {
            None => !wins(&reply, turns - 1).is_empty(),
            outcome => outcome == won,
        };
        let does_win = |next: Referee| match next.outcome {
            None => turns > 1 && next.open_cells().into_iter().all(|it| is_lost(next.after(it))),
            outcome => outcome == won,
        };
        referee.open_cells().into_iter().filter(|&cell| does_win(referee.after(cell))).collect()
    }
    let mut maker = PuzzleMaker::new(&Game::new(renju(7, 7)), 1).unwrap();
    for _ in 0..3 {
        let puzzle = maker.make(2).unwrap();
        assert_eq!(wins(&Referee::of(puzzle.game()), 2), [puzzle.solution()[0].cell().unwrap()]);
    }
}
