//! Requests and WebSockets, through `web/site/network.js`.

use std::time::Duration;

use iced::futures::channel::mpsc;
use iced::futures::{Stream, StreamExt};
use wasm_bindgen::closure::Closure;

use super::host;
pub use super::host::secret;

pub async fn pause(time: Duration) {
    _ = host::sleep(time.as_secs_f64() * 1000.0).await;
}

/// A POST if it has a body. Returns the answer's status and text, or why there was none.
pub async fn request(
    url: String,
    token: Option<String>,
    body: Option<String>,
) -> Result<(u16, String), String> {
    let answer = host::request(url, token, body).await.ok().and_then(|it| it.as_string());
    let parts = answer.as_deref().and_then(|answer| answer.split_once(' '));
    let parts = parts.and_then(|(status, text)| Some((status.parse().ok()?, text.to_owned())));
    // A browser tells a page no more than this.
    parts.ok_or_else(|| "no answer".to_owned())
}

/// Sends `hello`, and gives each message until the connection ends. Dropping the stream closes it.
pub async fn socket(url: String, hello: Option<String>) -> impl Stream<Item = String> {
    struct Closer(host::Socket);
    impl Drop for Closer {
        fn drop(&mut self) {
            self.0.close();
        }
    }

    let (sender, messages) = mpsc::unbounded();
    let report = Closure::<dyn Fn(Option<String>)>::new(move |message| match message {
        Some(text) => _ = sender.unbounded_send(text),
        None => sender.close_channel(),
    });
    let closer = Closer(host::Socket::new(&url, hello, report.into_js_value()));
    messages.inspect(move |_| _ = &closer)
}
