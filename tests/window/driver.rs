//! The real window, driven by xdotool.

use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Only there so that a failure ends.
const PATIENCE: Duration = Duration::from_secs(60);

/// There is one keyboard, so one window is open at a time.
static KEYBOARD: Mutex<()> = Mutex::new(());

pub struct Window {
    pub program: Child,
    pub id: String,
    _keyboard: MutexGuard<'static, ()>,
}

pub fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool").args(arguments.split(' ')).output();
    String::from_utf8_lossy(&output.expect("xdotool is installed").stdout).trim().to_owned()
}

pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Window {
    /// Starts the program in a folder, which also gets its state. Waits for any other window to close.
    pub fn open(folder: &Path, arguments: &str) -> Self {
        let keyboard = KEYBOARD.lock().unwrap_or_else(PoisonError::into_inner);
        let program = Command::new(env!("CARGO_BIN_EXE_inarow"))
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .env("XDG_STATE_HOME", folder)
            .env("ICED_BACKEND", "tiny-skia")
            .env_remove("WAYLAND_DISPLAY")
            .spawn()
            .unwrap();
        let mut window = Self { program, id: String::new(), _keyboard: keyboard };
        wait_until("the window", || {
            window.id = xdotool("search --onlyvisible --name inarow");
            !window.id.is_empty()
        });
        xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    pub fn title(&self) -> String {
        xdotool(&format!("getwindowname {}", self.id))
    }

    pub fn wait_for_title(&self, text: &str) {
        wait_until(text, || self.title().contains(text));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
