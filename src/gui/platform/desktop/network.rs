//! Requests and WebSockets, each on a thread of its own.

use std::error::Error;
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::LazyLock;
use std::time::Duration;

use iced::futures::channel::mpsc;
use iced::futures::{Stream, StreamExt};
use tungstenite::Message;
use tungstenite::http::Uri;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use super::on_thread;

const TIMEOUT: Duration = Duration::from_secs(10);
/// The server pings every 15 seconds, so a socket that is silent for this long is dead.
const SILENCE: Duration = Duration::from_secs(20);

/// It follows no redirect, so a token goes only to the server that it is for.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    #[allow(deprecated, reason = "the other provider takes minutes to build")]
    let provider = rustls::crypto::ring::default_provider();
    _ = provider.install_default();
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let config = Agent::config_builder().tls_config(tls).timeout_global(Some(TIMEOUT));
    config.http_status_as_error(false).max_redirects(0).proxy(None).build().into()
});

/// 128 bits from the system's generator, in hexadecimal.
pub fn secret() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    format!("{:032x}", u128::from_le_bytes(bytes))
}

pub async fn pause(time: Duration) {
    on_thread(move || std::thread::sleep(time)).await;
}

/// A POST if it has a body. Returns the answer's status and text, or why there was none.
pub async fn request(
    url: String,
    token: Option<String>,
    body: Option<String>,
) -> Result<(u16, String), String> {
    let send = move || -> Result<_, ureq::Error> {
        let mut request = ureq::http::Request::builder().uri(url);
        if let Some(token) = token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let mut answer = match body {
            Some(body) => AGENT.run(request.method("POST").body(body)?),
            None => AGENT.run(request.body(())?),
        }?;
        Ok((answer.status().as_u16(), answer.body_mut().read_to_string()?))
    };
    let answer = on_thread(send).await.ok_or("the request failed")?;
    answer.map_err(|error| error.into_io().to_string())
}

/// Sends `hello`, and gives each message until the connection ends. Dropping the stream closes it.
pub async fn socket(url: String, hello: Option<String>) -> impl Stream<Item = String> {
    struct Closer(TcpStream);
    impl Drop for Closer {
        fn drop(&mut self) {
            _ = self.0.shutdown(Shutdown::Both);
        }
    }

    let (sender, messages) = mpsc::unbounded();
    let closer = on_thread(move || {
        let stream = connect(&url).ok()?;
        let closer = Closer(stream.try_clone().ok()?);
        std::thread::spawn(move || _ = listen(&url, stream, hello, &sender));
        Some(closer)
    });
    let closer = closer.await;
    messages.inspect(move |_| _ = &closer)
}

fn connect(url: &str) -> Result<TcpStream, Box<dyn Error>> {
    let uri: Uri = url.parse()?;
    let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("wss") { 443 } else { 80 });
    let mut addresses =
        (uri.host().unwrap_or("").trim_matches(['[', ']']), port).to_socket_addrs()?;
    let stream = addresses.find_map(|address| TcpStream::connect_timeout(&address, TIMEOUT).ok());
    let stream = stream.ok_or("no answer")?;
    stream.set_read_timeout(Some(SILENCE))?;
    Ok(stream)
}

fn listen(
    url: &str,
    stream: TcpStream,
    hello: Option<String>,
    messages: &mpsc::UnboundedSender<String>,
) -> Result<(), Box<dyn Error>> {
    // It chooses the provider of TLS.
    LazyLock::force(&AGENT);
    let (mut socket, _) = tungstenite::client_tls(url, stream)?;
    if let Some(hello) = hello {
        socket.send(Message::text(hello))?;
    }
    loop {
        if let Message::Text(text) = socket.read()? {
            messages.unbounded_send(text.to_string())?;
        }
    }
}
