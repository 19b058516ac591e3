//! The interface to `web/site/host.js`.

use iced::futures::channel::mpsc::UnboundedSender;
use wasm_bindgen::prelude::*;

use crate::gui::platform::{Address, Arrival};

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    pub fn site() -> String;
    #[wasm_bindgen(js_name = setAddress)]
    pub fn set_address(link: &str, snapshot: &str);
    #[wasm_bindgen(js_name = setDepth)]
    pub fn set_depth(screens: usize);
    #[wasm_bindgen(js_name = askText)]
    pub fn ask_text(label: &str, value: &str, report: JsValue);
    pub fn drawable(text: &str, load: &mut dyn FnMut(Vec<u8>)) -> String;
    pub fn announce(title: &str, news: &str);
    pub fn listen(inbox: Inbox);
    pub fn copy(text: &str);
    pub fn paste();
    pub fn upload();
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(catch)]
    pub async fn sleep(milliseconds: f64) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = storedKeys)]
    pub fn stored_keys() -> Vec<String>;
    pub fn stored(key: &str) -> Option<String>;
    /// With no value it removes the key. Returns the name of any error.
    pub fn store(key: &str, value: Option<&str>) -> Option<String>;

    pub fn secret() -> String;
    #[wasm_bindgen(catch)]
    pub async fn request(
        url: String,
        token: Option<String>,
        body: Option<String>,
    ) -> Result<JsValue, JsValue>;

    pub type Socket;
    #[wasm_bindgen(constructor)]
    pub fn new(url: &str, hello: Option<String>, report: JsValue) -> Socket;
    #[wasm_bindgen(method)]
    pub fn close(this: &Socket);

    pub type Thinker;
    #[wasm_bindgen(constructor)]
    pub fn new() -> Thinker;
    #[wasm_bindgen(method)]
    pub fn start(this: &Thinker, work: &str, report: &Listener);
    #[wasm_bindgen(method)]
    pub fn stop(this: &Thinker);
    #[wasm_bindgen(method)]
    pub fn close(this: &Thinker);
}

/// Hears what a worker has found, and whether it is done.
pub type Listener = Closure<dyn Fn(Option<String>, bool)>;

#[wasm_bindgen]
pub struct Inbox(pub(super) UnboundedSender<Arrival>);

#[wasm_bindgen]
impl Inbox {
    pub fn pasted(&self, text: String) {
        let _ = self.0.unbounded_send(Arrival::Pasted(text));
    }

    pub fn file(&self, name: String, bytes: Vec<u8>) {
        let _ = self.0.unbounded_send(Arrival::File(name.into(), bytes));
    }

    pub fn address(&self, link: String, snapshot: String) {
        let _ = self.0.unbounded_send(Arrival::Address(Address { link, snapshot }));
    }

    pub fn back(&self, depth: usize) {
        let _ = self.0.unbounded_send(Arrival::Back(depth));
    }

    pub fn stored(&self) {
        let _ = self.0.unbounded_send(Arrival::Stored);
    }

    pub fn trouble(&self, text: String) {
        let _ = self.0.unbounded_send(Arrival::Trouble(text));
    }
}
