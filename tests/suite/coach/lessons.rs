//! The lessons' answers, by brute force.

use inarow::{Coach, Game, Lesson, Move, Placement, PlayerId, PuzzleReply, PuzzleTask, Theme};

use crate::common::*;

/// Whether a player wins within so many more moves of their own. On a wide board their moves before
/// the last have to be threats, which is enough to prove a win, or to rule out one of two turns.
fn wins(game: &Game, winner: PlayerId, turns: usize) -> bool {
    let Some(mover) = game.to_move() else {
        return game.outcome() == Some(inarow::Outcome::Won(winner));
    };
    let is_wide = game.rules().placement() == Placement::Free;
    let wins_at_once = |player| !winning_moves(game, player).is_empty();
    if turns == 0 || wins_at_once(mover) {
        return turns > 0 && mover == winner;
    } else if mover == winner {
        return turns > 1 && game.children().any(|(_, next)| wins(&next, winner, turns - 1));
    }
    match winning_moves(game, winner).first() {
        Some(&block) => wins(&after(game, block), winner, turns),
        None => !is_wide && game.children().all(|(_, next)| wins(&next, winner, turns)),
    }
}

#[test]
fn each_answer_is_right_and_most_other_moves_are_wrong() {
    assert_eq!(Lesson::all().len(), 10);
    for (lesson, exercise) in
        Lesson::all().iter().flat_map(|it| it.exercises().iter().map(move |e| (it, e)))
    {
        let (puzzle, name) = (exercise.puzzle(), exercise.question());
        let (game, turns) = (puzzle.game(), puzzle.wins_in());
        let (mover, rival) = (game.turn(), game.rules().player_after(game.turn()));
        let is_right = |&mv: &Move| match (puzzle.task(), after(game, mv)) {
            (PuzzleTask::Win, next) => wins(&next, mover, turns - 1),
            (PuzzleTask::Defend, next) => !wins(&next, rival, turns),
        };
        assert!(is_right(&puzzle.solution()[0]), "{name}");
        let accepted = game.children().filter(|(_, next)| puzzle.reply(next) != PuzzleReply::Wrong);
        let accepted = Vec::from_iter(accepted.map(|(mv, _)| mv));
        assert!(
            accepted.iter().all(is_right) && accepted.contains(&puzzle.solution()[0]),
            "{name}"
        );
        assert!(2 * accepted.len() <= game.legal_moves().len(), "{accepted:?}: {name}");
        if game.rules().placement() == Placement::Gravity {
            assert_eq!(accepted, Vec::from_iter(game.legal_moves().filter(is_right)), "{name}");
        }
        if puzzle.task() == PuzzleTask::Win && lesson.title() != "Look above your move" {
            let theme = Coach::new().hint(game).unwrap().theme().unwrap();
            // Odd and even rows are a case of having no safe move.
            let is_case = theme == Theme::OddEven && lesson.themes() == [Theme::NoSafeMove];
            assert!(lesson.themes().contains(&theme) || is_case, "{theme}: {name}");
        }
    }
}
