//! A server's process on loopback, and a client that shares no code with the window's. The
//! benchmark uses them too.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

/// Only there so that a failure ends.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Process {
    pub child: Child,
    pub address: SocketAddr,
    pub folder: TempDir,
    options: String,
}

impl Process {
    pub fn start(options: &str) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), options)
    }

    pub fn in_folder(folder: TempDir, options: &str) -> Self {
        let (child, address) = spawn(&folder, "127.0.0.1:0", options).expect("it starts");
        Self { child, address, folder, options: options.to_owned() }
    }

    pub fn kill(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    /// Kills it, and starts it again at the same address after a while.
    pub fn restart(&mut self, downtime: Duration) {
        self.kill();
        // Meanwhile the port may be lent to some connection.
        let mut tries = (0..100).filter_map(|_| {
            std::thread::sleep(downtime);
            spawn(&self.folder, &self.address.to_string(), &self.options)
        });
        self.child = tries.next().expect("it starts again").0;
    }

    pub fn http(&self) -> Http {
        Http::new(self.address)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn spawn(folder: &TempDir, address: &str, options: &str) -> Option<(Child, SocketAddr)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_inarow"));
    command.args(["serve", "--listen", address, "--data"]).arg(folder.path());
    let mut child =
        command.args(options.split_whitespace()).stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    if line.is_empty() {
        child.wait().unwrap();
        return None;
    }
    Some((child, line.trim().strip_prefix("http://").unwrap().parse().unwrap()))
}

/// One connection, which is kept alive and made again after an error.
pub struct Http {
    pub address: SocketAddr,
    stream: Option<BufReader<TcpStream>>,
}

pub type Answer = (u16, Value);

#[derive(Clone)]
pub struct Room {
    pub path: String,
    pub tokens: Vec<String>,
}

impl Http {
    pub fn new(address: SocketAddr) -> Self {
        Self { address, stream: None }
    }

    pub fn text(path: &str, headers: &str, body: Option<&str>) -> String {
        let (method, length) = body.map_or(("GET", 0), |body| ("POST", body.len()));
        let body = body.unwrap_or("");
        format!(
            "{method} {path} HTTP/1.1\r\nhost: test\r\n{headers}content-length: {length}\r\n\r\n{body}"
        )
    }

    /// A body that is no JSON comes as a string.
    pub fn send(&mut self, request: &str) -> io::Result<Answer> {
        let mut stream = match self.stream.take() {
            Some(stream) => stream,
            None => BufReader::new(connect(self.address)?),
        };
        stream.get_mut().write_all(request.as_bytes())?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            (stream.read_line(&mut head)? > 0).then_some(()).ok_or(io::ErrorKind::UnexpectedEof)?;
        }
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |it| it.parse().unwrap())];
        stream.read_exact(&mut body)?;
        let status = head[9..12].parse().unwrap();
        // A refusal may leave a body unread, and then the server closes the connection.
        self.stream = (status < 400).then_some(stream);
        Ok((
            status,
            serde_json::from_slice(&body).unwrap_or_else(|_| json!(String::from_utf8_lossy(&body))),
        ))
    }

    pub fn get(&mut self, path: &str) -> Answer {
        self.send(&Self::text(path, "", None)).unwrap()
    }

    pub fn post(&mut self, path: &str, body: Value) -> Answer {
        self.send(&Self::text(path, "", Some(&body.to_string()))).unwrap()
    }

    /// A new room, in which so many seats are taken.
    pub fn room(&mut self, config: Value, people: usize) -> Room {
        let (status, answer) = self.post("/api/rooms", config);
        assert_eq!(status, 201, "{answer}");
        let path = format!("/api/rooms/{}", answer["room"].as_str().unwrap());
        let join = |person| {
            let (status, seat) =
                self.post(&format!("{path}/seats"), json!({ "name": format!("P{person}") }));
            assert_eq!(status, 201, "{seat}");
            seat["token"].as_str().unwrap().to_owned()
        };
        Room { tokens: (1..=people).map(join).collect(), path }
    }
}

impl Room {
    /// People count from 0, in the order that they joined.
    pub fn request(&self, person: usize, path: &str, body: Value) -> String {
        let header = format!("authorization: Bearer {}\r\n", self.tokens[person]);
        Http::text(&format!("{}{path}", self.path), &header, Some(&body.to_string()))
    }

    pub fn move_request(&self, person: usize, revision: usize, mv: &str) -> String {
        self.request(person, "/moves", json!({ "revision": revision, "move": mv }))
    }

    pub fn socket(&self, address: SocketAddr, person: Option<usize>) -> Option<Socket> {
        let url = format!("ws://{address}{}/events", self.path);
        let mut socket = tungstenite::client(url, connect(address).ok()?).ok()?.0;
        if let Some(person) = person {
            socket.send(Message::text(json!({ "token": self.tokens[person] }).to_string())).ok()?;
        }
        Some(Socket(socket))
    }
}

pub fn connect(address: SocketAddr) -> io::Result<TcpStream> {
    let stream = TcpStream::connect(address)?;
    // With nobody listening, loopback may connect a socket to itself.
    (stream.local_addr()? != address).then_some(()).ok_or(io::ErrorKind::ConnectionRefused)?;
    stream.set_read_timeout(Some(PATIENCE)).and_then(|()| stream.set_nodelay(true))?;
    Ok(stream)
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Iterator for Socket {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(text) = self.0.read().ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }
}
