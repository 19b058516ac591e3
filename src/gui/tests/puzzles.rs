//! The puzzle screen.

use iced::keyboard::key::Named;

use super::*;
use crate::{Game, Lesson, Limits, Solver};

const TAB: Key = Key::Tab { backwards: false };
const BACK_TAB: Key = Key::Tab { backwards: true };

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
        play(&mut app, [Key::Enter, Key::Enter]);
    }
    let (puzzle, wrong) = (board(&app), best_and_worst(&app)[1]);
    assert!(shows_part(&app, "to win in 3"));
    settle(&mut app, wrong);
    assert!(board(&app).ply() >= puzzle.ply() + 2, "the refutation is on the board");
    assert!(app.news().contains(" with column "), "{}", app.news());
    click(&mut app, "Try again");
    assert_eq!(board(&app), puzzle);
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

#[test]
fn puzzles_come_round_again_when_the_rules_have_no_new_one() {
    let mut app = open(&format!("width: 3, height: 3, connect: 3, placement: Free, {PEOPLE}"));
    settle(&mut app, Key::Letter('k'));
    let mut seen = vec![board(&app)];
    while !seen[..seen.len() - 1].contains(&board(&app)) {
        play(&mut app, [Key::Letter('h'), Key::Enter]);
        assert!(shows_part(&app, "to win in") && seen.len() < 500, "{}", app.news());
        seen.push(board(&app));
    }
    assert!(seen.len() > 10, "{}", seen.len());
}

#[test]
fn the_kind_and_the_length_can_be_chosen() {
    let mut app = open("");
    play(&mut app, [Key::Letter('k'), TAB, TAB, Key::Letter(']')]);
    assert!(shows_part(&app, "to win in 3") && app.preferences.puzzles.turns() == 3);
    solve(&mut app);
    let [.., block, win] = board(&app).history()[..] else { panic!("it has moves") };
    assert_eq!(win, Cell::new(block.column(), block.row() + 1), "the threats were stacked");
    play(&mut app, [TAB, TAB]);
    assert!(shows_part(&app, "All moves but one let"));
    let [best, _] = best_and_worst(&app);
    settle(&mut app, best);
    assert!(shows(&app, "Solved!") && app.preferences.puzzles.solved == 2);
}

#[test]
fn a_lost_game_becomes_puzzles_and_then_there_is_a_way_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), "");
    force(&mut app, "13143526");
    play(&mut app, [Key::Letter('k'), BACK_TAB]);
    assert!(shows_part(&app, "Here your move let Blue") && shown(&app) == "1 3 1 4");
    settle(&mut app, Key::Digit(5));
    assert!(shows(&app, "Solved!") && app.preferences.puzzles.solved == 0);
    settle(&mut app, Key::Enter);
    assert!(shows_part(&app, "no more puzzles"));
    settle(&mut app, Key::Enter);
    assert!(shows_part(&app, "to win in 2"));
}

#[test]
fn a_finished_lesson_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), "");
    settle(&mut app, Key::Named(Named::F2));
    for exercise in Lesson::all()[0].exercises() {
        assert!(shows(&app, exercise.question()));
        settle(&mut app, Key::Digit(exercise.puzzle().solution()[0].column() as u8 + 1));
        assert!(shows(&app, exercise.conclusion()));
        settle(&mut app, Key::Enter);
    }
    let mut app = start_in(folder.path(), "");
    settle(&mut app, Key::Named(Named::F2));
    assert!(shows(&app, "done") && shows(&app, Lesson::all()[1].exercises()[0].question()));
    play(&mut app, [BACK_TAB, BACK_TAB]);
    assert_eq!(board(&app).rules().width(), 15);
    draw(&app);
}

#[test]
fn the_second_press_of_a_double_click_misses_a_button_that_has_just_come() {
    use iced::advanced::renderer::Headless;
    use iced_test::runtime::user_interface::{Cache, UserInterface};

    let mut app = open("");
    settle(&mut app, Key::Letter('k'));
    solve(&mut app);
    let at = screen(&app).find("Next puzzle").unwrap().bounds().center();
    let renderer = <iced::Renderer as Headless>::new(iced::Font::DEFAULT, 14.into(), None);
    let mut renderer = iced::futures::executor::block_on(renderer).unwrap();
    let mut cache = Cache::new();
    for _ in 0..2 {
        let (size, mut messages) = (Size::new(1024.0, 768.0), Vec::new());
        let mut interface = UserInterface::build(app.view(), size, cache, &mut renderer);
        let click = Vec::from_iter(iced_test::simulator::click());
        let clipboard = &mut iced::advanced::clipboard::Null;
        _ = interface.update(
            &click,
            mouse::Cursor::Available(at),
            &mut renderer,
            clipboard,
            &mut messages,
        );
        cache = interface.into_cache();
        messages.into_iter().for_each(|message| drop(app.update(message)));
    }
    assert!(shows(&app, "Show the answer") && app.preferences.puzzles.solved == 1);
}
