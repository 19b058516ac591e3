//! Another program as a player.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use inarow::{Game, Limits, Move, Player, PlayerError};

use super::offer::Offer;
use super::programs::{Obstacle, Programs, Running};
use super::quoted;
use super::rule_options::{self, Setting};
use crate::protocol::lines::Lines;

const TIME_TO_START: Duration = Duration::from_secs(5);
/// A move may be this late, beyond twice its time, before it counts as a stall.
const GRACE: Duration = Duration::from_secs(1);

/// Starts the program on its first turn, and ends it when dropped.
pub struct OutsideProgram {
    command: Vec<String>,
    seed: u64,
    programs: Programs,
    process: Option<Process>,
}

/// Threads do the reading and the writing, so that a program that does neither can't block us.
struct Process {
    _running: Running,
    requests: Sender<String>,
    replies: Receiver<String>,
}

impl OutsideProgram {
    /// The command is a program and its arguments.
    pub fn new(command: Vec<String>, seed: u64, programs: Programs) -> Self {
        Self { command, seed, programs, process: None }
    }

    fn start(&self, game: &Game) -> Result<Process, String> {
        let process = Process::spawn(&self.command, &self.programs)
            .inspect_err(|error| self.programs.note_failure(error))
            .map_err(|error| format!("it could not be started: {error}"))?;
        let mut settings = rule_options::settings(game);
        let seed = (self.seed % super::options::MAX_SEED).to_string();
        settings.push(Setting { name: "seed", value: seed, is_needed: false });
        let mut offers = vec![None; settings.len()];
        process.ask("ugi", "ugiok", TIME_TO_START, |line| {
            let Some(offer) = Offer::parse(line) else { return };
            let known = settings.iter().position(|it| offer.name.eq_ignore_ascii_case(it.name));
            if let Some(index) = known {
                offers[index] = Some(offer);
            }
        })?;
        for (offer, Setting { name, value, is_needed }) in offers.into_iter().zip(settings) {
            match offer.filter(|offer| !is_needed || offer.allows(&value)) {
                Some(offer) => process.send(format!("setoption name {} value {value}", offer.name)),
                None if is_needed => {
                    let (program, value) = (self.command.join(" "), quoted(&value));
                    let cause = format!(
                        "{program} cannot play these rules: it has no option {name} that takes {value}"
                    );
                    self.programs.note(Obstacle::OtherRules(cause.clone()));
                    return Err(cause);
                }
                None => {}
            }
        }
        process.ask("isready", "readyok", TIME_TO_START, |_| {})?;
        process.send("uginewgame".to_owned());
        Ok(process)
    }

    fn ask_for_move(&mut self, game: &Game, limits: &Limits) -> Result<Move, String> {
        let process = match &self.process {
            Some(process) => process,
            None => self.process.insert(self.start(game)?),
        };
        process.send(match game.ply() {
            0 => "position startpos".to_owned(),
            _ => format!("position startpos moves {}", game.notation()),
        });
        // This also passes over anything left from an earlier move.
        process.ask("isready", "readyok", TIME_TO_START, |_| {})?;
        let time = limits.time_for(game);
        let patience = time.saturating_mul(2).saturating_add(GRACE);
        let reply = process.ask(
            &format!("go movetime {}", time.as_millis()),
            "bestmove",
            patience,
            |_| {},
        )?;
        let text = reply.split_whitespace().nth(1).unwrap_or_default();
        let mv = game.rules().parse_move(text).and_then(|mv| game.landing(mv).map(|_| mv));
        mv.map_err(|error| format!("its move {} is illegal: {error}", quoted(text)))
    }
}

impl Player for OutsideProgram {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        self.ask_for_move(game, limits).map_err(PlayerError::Failed)
    }
}

impl Process {
    fn spawn(command: &[String], programs: &Programs) -> io::Result<Self> {
        let (_running, mut input, output) = programs.start(command)?;
        let (requests, to_write) = mpsc::channel::<String>();
        thread::Builder::new().spawn(move || {
            to_write.iter().try_for_each(|line| input.write_all((line + "\n").as_bytes()))
        })?;
        // Bounded, so that a program that never stops talking waits for us.
        let (was_read, replies) = mpsc::sync_channel(4);
        thread::Builder::new().spawn(move || -> Option<()> {
            let mut lines = Lines::new(output).ok()?;
            loop {
                was_read.send(lines.next_line().ok()??.ok()?).ok()?;
            }
        })?;
        Ok(Self { _running, requests, replies })
    }

    fn send(&self, line: String) {
        // A program that has ended is noticed when its reply doesn't come.
        let _ = self.requests.send(line);
    }

    /// Sends a request and returns the line that starts with `answer`. Others go to `aside`.
    fn ask(
        &self,
        request: &str,
        answer: &str,
        patience: Duration,
        mut aside: impl FnMut(&str),
    ) -> Result<String, String> {
        self.send(request.to_owned());
        let start = Instant::now();
        while let Some(left) = patience.checked_sub(start.elapsed()) {
            match self.replies.recv_timeout(left) {
                Ok(line) if line.split_whitespace().next() == Some(answer) => return Ok(line),
                Ok(line) => aside(&line),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(format!("it ended before {answer}"));
                }
            }
        }
        Err(format!("it stalled, with no {answer} in {:.1} s", patience.as_secs_f64()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        const TIME_TO_QUIT: Duration = Duration::from_millis(100);
        // Its output closes when it ends. No line starts with a space.
        let _ = self.ask("quit", " ", TIME_TO_QUIT, |_| {});
    }
}
