//! The puzzle screen.

use super::*;
use crate::{Game, Limits, Solver};

fn board(app: &App) -> Game {
    app.shown().0.clone()
}

/// The keys of the quickest win and of the worst move, by the exact solver.
fn best_and_worst(app: &App) -> [Key; 2] {
    let (game, mut solver) = (board(app), Solver::new());
    let mut moves: Vec<_> = game.children().collect();
    moves.sort_by_cached_key(|(_, next)| match next.outcome() {
        Some(_) => None,
        None => solver.solve(next, &Limits::new()).unwrap().score(),
    });
    [0, moves.len() - 1].map(|index| Key::Digit(moves[index].0.column() as u8 + 1))
}

fn solve(app: &mut App) {
    while board(app).outcome().is_none() {
        settle(app, best_and_worst(app)[0]);
    }
}

#[test]
fn puzzles_adapt_and_keep_the_streak_and_the_game() {
    let mut app = open(&format!("width: 5, height: 5, {PEOPLE}"));
    press(&mut app, digits("34"));
    settle(&mut app, Key::Letter('k'));
    for solved in 1..=3 {
        assert!(shows_part(&app, "to win in 2"));
        solve(&mut app);
        assert!(shows(&app, "Solved!") && app.preferences.puzzles.solved == solved);
        settle(&mut app, Key::Enter);
    }
    let (puzzle, wrong) = (board(&app), best_and_worst(&app)[1]);
    assert!(shows_part(&app, "to win in 3"));
    settle(&mut app, wrong);
    assert!(shows_part(&app, "doesn't win in time") && board(&app) == puzzle);
    solve(&mut app);
    assert_eq!((app.preferences.puzzles.solved, app.preferences.puzzles.best), (0, 3));
    settle(&mut app, Key::Enter);
    press(&mut app, letters("h"));
    let [Screen::Puzzles(puzzles)] = &app.screens[..] else { panic!("the puzzles are on show") };
    assert_eq!(puzzles.scene(app.preferences).marks.line.len(), 3);
    draw(&app);
    press(&mut app, [Key::Escape]);
    assert!(app.screens.is_empty() && moves(&app) == "3 4");
}
