//! The site's two exports. In the library, they would reach every page that embeds the board.

use inarow::gui::web;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn open(link: String, snapshot: String) -> Result<(), JsError> {
    web::open(link, snapshot)
}

#[wasm_bindgen]
pub fn work(work: &str) -> Option<String> {
    web::work(work)
}
