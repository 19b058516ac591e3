//! Searches on a thread of its own, so that commands are still answered.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;

use inarow::{Analysis, Engine, Game, Level, Limits, Move, Player, PlayerError, Proof, Stop};

use super::go::Go;
use super::options::Options;
use super::send;

enum Backend {
    /// `Expert`, who has scores to report.
    Engine(Box<Engine>),
    Player(Box<dyn Player>),
}

type Search = Box<dyn FnOnce() + Send>;

pub struct Thinker {
    backend: Arc<Mutex<Backend>>,
    /// Searches wait their turn here, so that no command has to.
    queue: Option<(Sender<Search>, JoinHandle<()>)>,
    is_infinite: bool,
    stop: Stop,
}

impl Thinker {
    pub fn new(options: Options) -> Self {
        Self { backend: Backend::new(options), queue: None, is_infinite: false, stop: Stop::new() }
    }

    /// Later searches start afresh, so that a seeded one repeats.
    pub fn forget(&mut self, options: Options) {
        self.backend = Backend::new(options);
    }

    /// Never waits: a search that is running or queued shares the backend, and then nothing is done.
    pub fn get_ready(&mut self, game: &Game, limits: &Limits) {
        if let Some(Ok(Backend::Engine(engine))) =
            Arc::get_mut(&mut self.backend).map(Mutex::get_mut)
        {
            engine.prepare(game, limits);
        }
    }

    pub fn start(&mut self, game: Arc<Game>, Go { limits, is_infinite }: Go) -> io::Result<()> {
        if std::mem::replace(&mut self.is_infinite, is_infinite) {
            self.stop();
        }
        let (backend, limits) = (Arc::clone(&self.backend), limits.with_stop(self.stop.clone()));
        let search = move || {
            let choice =
                backend.lock().unwrap_or_else(PoisonError::into_inner).choose(&game, &limits);
            // Before the move goes out, so that the next `isready` finds the backend free.
            drop(backend);
            while is_infinite && !limits.is_stopped() {
                std::thread::park();
            }
            match choice {
                Ok(best) => send(format_args!("bestmove {best}")),
                Err(error) => send(format_args!("info string {error}\nbestmove none")),
            }
        };
        let (queue, _) = match &self.queue {
            Some(queue) => queue,
            None => {
                let (queue, searches) = mpsc::channel::<Search>();
                let work = || searches.into_iter().for_each(|search| search());
                self.queue.insert((queue, std::thread::Builder::new().spawn(work)?))
            }
        };
        let _ = queue.send(Box::new(search));
        Ok(())
    }

    /// Ends any search now, with its move.
    pub fn stop(&mut self) {
        std::mem::take(&mut self.stop).stop();
        self.wait();
    }

    /// Waits for any search to give its move. One that has no end is stopped.
    pub fn finish(mut self) {
        if self.is_infinite { self.stop() } else { self.wait() }
    }

    fn wait(&mut self) {
        if let Some((queue, thread)) = self.queue.take() {
            drop(queue);
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}

impl Backend {
    fn new(Options { level, style, seed, .. }: Options) -> Arc<Mutex<Self>> {
        Arc::new(Mutex::new(match level {
            Level::Expert => Self::Engine(Box::new(Engine::with_seed(seed))),
            _ => Self::Player(level.player_with_style(style, seed)),
        }))
    }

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

/// How many of the next plies belong to whoever makes the last of them, and so completes the run.
fn moves_to_run(game: &Game, plies: usize) -> usize {
    let movers = (game.ply()..game.ply() + plies).map(|ply| game.mover_at(ply));
    let last = movers.clone().next_back();
    movers.filter(|&mover| Some(mover) == last).count()
}

fn report(game: &Game, analysis: &Analysis) {
    let players = game.rules().players();
    let score = match analysis.score().proof() {
        Some(Proof::Win { plies, .. }) => format!("mate {}", moves_to_run(game, plies)),
        Some(Proof::Loss { plies, .. }) => format!("mate -{}", moves_to_run(game, plies)),
        // Thousandths of a game above a fair share.
        _ => format!(
            "cp {}",
            ((analysis.score().estimate() - 1.0 / players as f32) * 1000.0).round() as i32
        ),
    };
    let line: Vec<_> = analysis.line().iter().map(Move::to_string).collect();
    let (nodes, time) = (analysis.nodes(), analysis.elapsed().as_millis());
    send(format_args!(
        "info depth {} score {score} time {time} nodes {nodes} pv {}",
        analysis.depth(),
        line.join(" ")
    ));
}
