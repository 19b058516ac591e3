//! The game as a web page. `web/page.rs` exports these two: one for the page, and one for its workers.

use wasm_bindgen::prelude::*;

use super::Window;
use super::platform::{Address, serve};
use crate::SavedGame;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(found: String);
}

/// Opens the window in place of the element `iced`, on the game at the page's address.
pub fn open(link: String, snapshot: String) -> Result<(), JsError> {
    log_panics();
    let window = Window::new(SavedGame::default()).remembering().with_last_setup();
    let address = Some(Address { link, snapshot }).filter(|it| *it != Address::default());
    Ok(Window { address, ..window }.run()?)
}

/// Posts what it finds on the way, and returns the last word.
pub fn work(work: &str) -> Option<String> {
    log_panics();
    serve(work, post_message)
}

fn log_panics() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}
