//! Opens the window on what the command line names.

use inarow::gui::{Window, WindowError};
use inarow::{Overrides, SavedGame};

use super::{Opened, Play};

/// Returns whether it was shown. If not, the game or its error is for the terminal.
pub fn show(play: &Play, opened: &anyhow::Result<Opened>, seed: u64) -> anyhow::Result<bool> {
    let Some(window) = window(play, opened) else { return Ok(false) };
    #[cfg(windows)]
    close_own_console();
    match window.with_seed(seed).remembering().run() {
        Ok(()) => return Ok(true),
        Err(WindowError::NoDisplay) if opened.is_err() => {}
        Err(WindowError::NoDisplay) => {
            crate::cli::warn("There is no display for a window, so this game is in the terminal.");
        }
        Err(WindowError::Unsaved(error)) => anyhow::bail!(error),
        Err(error) => anyhow::bail!("{error}; or play with --terminal"),
    }
    Ok(false)
}

fn window(play: &Play, opened: &anyhow::Result<Opened>) -> Option<Window> {
    let has_game_options = play.rules.names_config()
        || play.rules.overrides() != Overrides::default()
        || play.clock.is_some()
        || !play.seats.is_empty();
    let usual = || Window::new(SavedGame::default()).with_last_setup();
    let window = match (play.link(), opened) {
        // Only the window knows which of its games and seats a link is for.
        (Some(link), _) if !has_game_options => usual().with_link(link),
        (_, Ok(Opened::Game(start))) if has_game_options => Window::new(*start.clone()),
        (_, Ok(Opened::Game(_))) => usual(),
        (_, Ok(Opened::List(games))) => usual().with_list(games.clone()),
        // Whoever has clicked on an address has no terminal to read the error in.
        (_, Err(error)) => {
            return play
                .url()
                .map(|_| usual().with_notice(format!("That could not be opened: {error}.")));
        }
    };
    Some(match &play.save {
        Some(path) => window.saving_to(path),
        None => window,
    })
}

/// Started by a double click, the program has a console to itself, which nobody wants to see.
#[cfg(windows)]
fn close_own_console() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, count: u32) -> u32;
        safe fn FreeConsole() -> i32;
    }
    // SAFETY: there is room for the one id that is asked for.
    if unsafe { GetConsoleProcessList(&mut 0, 1) } == 1 {
        FreeConsole();
    }
}
