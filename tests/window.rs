//! The real window, driven by xdotool. Run with `xvfb-run -a cargo test --test window -- --ignored`.
#![cfg(all(feature = "gui", feature = "cli"))]

use std::process::{Child, Command};
use std::time::{Duration, Instant};

use inarow::{Game, Overrides, SavedGame};

/// Only there so that a failure ends.
const PATIENCE: Duration = Duration::from_secs(60);

struct Window {
    program: Child,
    id: String,
    folder: tempfile::TempDir,
}

fn xdotool(arguments: &[&str]) -> String {
    let output = Command::new("xdotool").args(arguments).output().expect("xdotool is installed");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Window {
    fn open() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let program = Command::new(env!("CARGO_BIN_EXE_inarow"))
            .args(["--seed", "1", "--save"])
            .arg(folder.path().join("game.ron"))
            .env_remove("WAYLAND_DISPLAY")
            .spawn()
            .unwrap();
        let mut window = Self { program, id: String::new(), folder };
        wait_until("the window", || {
            window.id = xdotool(&["search", "--onlyvisible", "--name", "inarow"]);
            !window.id.is_empty()
        });
        xdotool(&["windowfocus", "--sync", &window.id]);
        window
    }

    fn title(&self) -> String {
        xdotool(&["getwindowname", &self.id])
    }

    fn wait_for_title(&self, text: &str) {
        wait_until(text, || self.title().contains(text));
    }

    fn game(&self) -> Game {
        let saved = SavedGame::load(self.folder.path().join("game.ron"), &Overrides::default());
        saved.unwrap_or_default().into_parts().1
    }

    /// Plays the leftmost open column until the game ends.
    fn play_a_game(&self) {
        let mut game = Game::default();
        loop {
            let Some(mv) = game.legal_moves().next() else { break };
            xdotool(&["key", &mv.to_string()]);
            let ply = game.ply();
            wait_until("the reply", || {
                game = self.game();
                game.ply() == ply + 2 || (game.ply() == ply + 1 && game.outcome().is_some())
            });
            assert_eq!(game.moves().nth(ply), Some(mv));
        }
        wait_until("the result", || ["wins", "draw"].iter().any(|end| self.title().contains(end)));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_game_a_rematch_and_a_new_size_by_keyboard() {
    let window = Window::open();
    for _ in 0..2 {
        window.wait_for_title("Red to move");
        window.play_a_game();
        xdotool(&["key", "r"]);
    }
    xdotool(&["key", "n", "1", "2", "Return"]);
    window.wait_for_title("12×6");
    xdotool(&["key", "1", "1", "Return"]);
    wait_until("the move", || window.game().notation().starts_with("11 "));
}
