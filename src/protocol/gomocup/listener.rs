//! Reads on a thread of its own, so that `YXSTOP` and `END` are heard during a search.

use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use inarow::Stop;

use crate::protocol::lines::{Lines, TooLong};

/// How many lines may wait for a search before reading does too.
const BACKLOG: usize = 1024;
/// `END` spares a search this short, for a script that sends its commands all at once.
const QUICK_SEARCH: Duration = Duration::from_millis(200);

type Request = (Result<String, TooLong>, Interruptions);

/// What has been heard since a line.
#[derive(Clone, Default)]
pub struct Interruptions {
    /// Raised by `YXSTOP`.
    pub stop: Stop,
    end: Stop,
}

impl Interruptions {
    /// Exits after `END`, in the middle of a search that has lasted this long.
    pub fn heed_end(&self, elapsed: Duration) {
        if self.end.is_stopped() && elapsed > QUICK_SEARCH {
            std::process::exit(0);
        }
    }
}

/// The lines of standard input up to `END`, apart from `YXSTOP`.
pub fn listen() -> io::Result<Receiver<Request>> {
    let (sender, requests) = mpsc::sync_channel(BACKLOG);
    std::thread::Builder::new().spawn(move || forward(&sender))?;
    Ok(requests)
}

fn forward(requests: &SyncSender<Request>) -> Option<()> {
    let (mut lines, mut heard) = (Lines::new(io::stdin()).ok()?, Interruptions::default());
    loop {
        match lines.next_line().ok()?? {
            Ok(line) if line.eq_ignore_ascii_case("END") => break,
            // Later lines get a flag of their own.
            Ok(line) if line.eq_ignore_ascii_case("YXSTOP") => {
                std::mem::take(&mut heard.stop).stop()
            }
            line => requests.send((line, heard.clone())).ok()?,
        }
    }
    heard.end.stop();
    Some(())
}
