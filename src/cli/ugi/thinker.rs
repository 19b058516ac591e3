//! Searches on a thread of its own, so that commands are still answered.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;

use inarow::{Analysis, Engine, Game, Level, Limits, Move, Player, PlayerError, Proof, Stop};

use super::go::Go;
use super::send;
use crate::cli::strings;

enum Mind {
    /// `Expert`, who has scores to report.
    Engine(Box<Engine>),
    Player(Box<dyn Player>),
}

pub struct Thinker {
    mind: Arc<Mutex<Mind>>,
    search: Option<Search>,
}

struct Search {
    thread: JoinHandle<()>,
    stop: Stop,
    is_infinite: bool,
}

impl Thinker {
    pub fn new(level: Level, seed: u64) -> Self {
        let mind = match level {
            Level::Expert => Mind::Engine(Box::new(Engine::with_seed(seed))),
            _ => Mind::Player(level.player(seed)),
        };
        Self { mind: Arc::new(Mutex::new(mind)), search: None }
    }

    pub fn start(&mut self, game: Arc<Game>, Go { limits, is_infinite }: Go) {
        self.finish();
        let (mind, stop) = (Arc::clone(&self.mind), Stop::new());
        let limits = limits.with_stop(stop.clone());
        let thread = std::thread::spawn(move || {
            let choice = mind.lock().unwrap_or_else(PoisonError::into_inner).choose(&game, &limits);
            drop(game);
            while is_infinite && !limits.is_stopped() {
                std::thread::park();
            }
            match choice {
                Ok(best) => send(format_args!("bestmove {best}")),
                Err(error) => send(format_args!("info string {error}\nbestmove none")),
            }
        });
        self.search = Some(Search { thread, stop, is_infinite });
    }

    /// Ends any search now, with its move.
    pub fn stop(&mut self) {
        self.search.iter().for_each(|search| search.stop.stop());
        self.finish();
    }

    /// Waits for any search to give its move. One that has no end is stopped.
    pub fn finish(&mut self) {
        if let Some(Search { thread, stop, is_infinite }) = self.search.take() {
            if is_infinite {
                stop.stop();
                thread.thread().unpark();
            }
            let _ = thread.join();
        }
    }
}

impl Mind {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        let start = Instant::now();
        match self {
            Self::Engine(engine) => {
                let analysis =
                    engine.search_with_progress(game, limits, |so_far| report(game, so_far))?;
                report(game, &analysis);
                Ok(analysis.best())
            }
            Self::Player(player) => {
                let best = player.choose(game, limits)?;
                send(format_args!("info time {} pv {best}", start.elapsed().as_millis()));
                Ok(best)
            }
        }
    }
}

fn report(game: &Game, analysis: &Analysis) {
    let players = game.rules().players();
    let score = match analysis.score().proof() {
        Some(Proof::Win { plies, .. }) => format!("mate {}", plies.div_ceil(players)),
        Some(Proof::Loss { plies, .. }) => format!("mate -{}", plies.div_ceil(players)),
        // Thousandths of a game above a fair share.
        _ => format!(
            "cp {}",
            ((analysis.score().estimate() - 1.0 / players as f32) * 1000.0).round() as i32
        ),
    };
    let (line, nodes, time) =
        (strings(analysis.line()), analysis.nodes(), analysis.elapsed().as_millis());
    send(format_args!(
        "info depth {} score {score} time {time} nodes {nodes} pv {}",
        line.len(),
        line.join(" ")
    ));
}
