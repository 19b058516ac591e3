//! The main flows in a real window: `xvfb-run -a cargo test --test window -- --ignored`.
#![cfg(all(feature = "gui", feature = "cli"))]

mod driver;

use std::path::Path;

use driver::{Window, wait_until, xdotool};
use inarow::{Game, Level, Overrides, SavedGame};

fn saved_game(folder: &Path) -> Game {
    let saved = SavedGame::load(folder.join("game.ron"), &Overrides::default());
    saved.unwrap_or_default().into_parts().1
}

fn wait_for_moves(folder: &Path, moves: &str) {
    wait_until(moves, || saved_game(folder).notation() == moves);
}

/// Plays the leftmost open column until the game ends.
fn play_a_game(window: &Window, folder: &Path) {
    let mut game = Game::default();
    loop {
        let Some(mv) = game.legal_moves().next() else { break };
        xdotool(&format!("key {mv}"));
        let ply = game.ply();
        wait_until("the reply", || {
            game = saved_game(folder);
            game.ply() == ply + 2 || (game.ply() == ply + 1 && game.outcome().is_some())
        });
        assert_eq!(game.moves().nth(ply), Some(mv));
    }
    wait_until("the result", || ["win", "draw"].iter().any(|end| window.title().contains(end)));
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_game_a_rematch_and_a_new_size_by_keyboard() {
    let folder = tempfile::tempdir().unwrap();
    let window = Window::open(folder.path(), "--seed 1 --save game.ron");
    for _ in 0..2 {
        window.wait_for_title("Your turn");
        play_a_game(&window, folder.path());
        xdotool("key r");
    }
    xdotool("key n 1 2 Return");
    window.wait_for_title("12×6");
    xdotool("key 1 1 Return");
    wait_until("the move", || saved_game(folder.path()).notation().starts_with("11 "));
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_click_an_undo_the_clipboard_and_a_game_resumed_after_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let window = Window::open(folder, "--size 7x6 --seats human,human --save game.ron");
    window.wait_for_title("Red to move");
    xdotool("key 1");
    wait_for_moves(folder, "1");
    xdotool(&format!("mousemove --window {} 380 300 click 1", window.id));
    wait_for_moves(folder, "1 4");
    xdotool("key 7");
    wait_for_moves(folder, "1 4 7");
    xdotool("key ctrl+c ctrl+z u");
    wait_for_moves(folder, "1");
    xdotool("key ctrl+v");
    wait_for_moves(folder, "1 4 7");
    xdotool("key Prior");
    window.wait_for_title("After move 2 of 3");
    xdotool("key 2");
    wait_for_moves(folder, "1 4 2");
    drop(window);

    let window = Window::open(folder, "");
    wait_until("the resumed game", || {
        xdotool("key c");
        window.title().contains("7×6")
    });
    xdotool("key Home");
    window.wait_for_title("The start");
    xdotool("key Next");
    window.wait_for_title("After move 1 of 3");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_position_is_set_up_by_keys_and_played_on() {
    let folder = tempfile::tempdir().unwrap();
    let window = Window::open(folder.path(), "--size 4x3 --seats human,human --save game.ron");
    window.wait_for_title("Red to move");
    xdotool("key b");
    window.wait_for_title("Set up a position");
    xdotool("key 1 2 Right x Right 2 BackSpace 1 g");
    window.wait_for_title("Blue to move");
    xdotool("key 3");
    wait_for_moves(folder.path(), "3");
    assert_eq!(saved_game(folder.path()).diagram().to_string(), "..../.22./.1#1");
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_damaged_link_gives_a_newcomer_the_usual_first_game() {
    let folder = tempfile::tempdir().unwrap();
    let window = Window::open(folder.path(), "inarow://play/#inarow1-AYBg --save game.ron");
    window.wait_for_title("Your turn");
    xdotool("key 3");
    wait_until("the reply", || saved_game(folder.path()).ply() == 2);
    let saved = SavedGame::load(folder.path().join("game.ron"), &Overrides::default()).unwrap();
    assert_eq!(saved.config().controls().last(), Some(Level::Level5.into()));
}
