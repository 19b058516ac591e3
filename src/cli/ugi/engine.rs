//! `inarow engine`: reads commands and answers them.

use std::io;
use std::sync::Arc;

use anyhow::{Context, bail};
use clap::Args;
use inarow::{Game, Level, Limits, Outcome, PlayerId};

use super::go::Go;
use super::options::Options;
use super::thinker::Thinker;
use super::{quoted, send};
use crate::cli::input::Lines;
use crate::cli::resources::Resources;
use crate::cli::rules_args::RulesArgs;

#[derive(Args)]
pub struct Ugi {
    /// The level to play at
    #[arg(long, value_name = "L", default_value = "expert")]
    level: Level,
    /// Fix the random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    rules: RulesArgs,
}

struct Session {
    options: Options,
    limits: Limits,
    /// What `startpos` stands for: an empty board, unless a saved game was opened.
    start: Game,
    game: Arc<Game>,
    thinker: Thinker,
}

impl Ugi {
    pub fn run(self) -> anyhow::Result<()> {
        let start = self.rules.open()?.into_parts().1;
        let limits = self.resources.limits(start.rules())?;
        let options = Options::new(start.rules(), self.level, self.seed, &limits);
        let thinker = Thinker::new(options.level, options.seed);
        let mut session =
            Session { options, limits, game: Arc::new(start.clone()), start, thinker };
        let mut lines = Lines::new(io::stdin())?;
        while let Some(line) = lines.next_line()? {
            if line.as_ref().is_ok_and(|line| line == "quit") {
                session.thinker.stop();
                break;
            }
            if let Err(error) =
                line.map_err(anyhow::Error::from).and_then(|line| session.obey(&line))
            {
                send(format_args!("info string {error}"));
            }
        }
        session.thinker.finish();
        Ok(())
    }
}

impl Session {
    fn obey(&mut self, line: &str) -> anyhow::Result<()> {
        let mut words = line.split_whitespace();
        match words.next().unwrap_or_default() {
            "" => {}
            "ugi" => {
                send(concat!(
                    "id name inarow ",
                    env!("CARGO_PKG_VERSION"),
                    "\nid author The inarow developers"
                ));
                self.options.announce();
                send("ugiok");
            }
            "isready" => send("readyok"),
            "stop" => self.thinker.stop(),
            "setoption" => self.set_option(&words.take(5).collect::<Vec<_>>())?,
            "uginewgame" => {
                self.thinker.forget(self.options.level, self.options.seed);
                self.check_rules()?;
                self.game = Arc::new(self.start.clone());
            }
            "position" => self.set_position(words)?,
            "go" => {
                // Even with bad rules the sender is waiting for a move.
                if let Err(error) = self.check_rules() {
                    send(format_args!("info string {error}\nbestmove none"));
                    return Ok(());
                }
                let Options { threads, hash, .. } = self.options;
                let limits = self
                    .limits
                    .clone()
                    .with_threads(threads)
                    .with_memory(hash.saturating_mul(1 << 20));
                self.thinker.start(Arc::clone(&self.game), Go::parse(words, &self.game, limits));
            }
            "query" => {
                send(format_args!("response {}", self.answer(words.next().unwrap_or_default())?))
            }
            other => bail!("there is no command {}", quoted(other)),
        }
        Ok(())
    }

    fn set_option(&mut self, words: &[&str]) -> anyhow::Result<()> {
        let ["name", name, "value", value] = words else {
            bail!("expected setoption name N value V")
        };
        let before = self.options;
        self.options.set(name, value)?;
        if (before.level, before.seed) != (self.options.level, self.options.seed) {
            self.thinker.forget(self.options.level, self.options.seed);
        }
        Ok(())
    }

    /// Clears the board if the options have changed the rules.
    fn check_rules(&mut self) -> anyhow::Result<()> {
        let rules = self.options.rules()?;
        if rules != self.start.rules() {
            self.start = Game::new(rules);
            self.game = Arc::new(self.start.clone());
        }
        Ok(())
    }

    fn set_position<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> anyhow::Result<()> {
        self.check_rules()?;
        let mut game = match words.next() {
            Some("startpos") => self.start.clone(),
            Some("fen") => match words.next().context("position fen needs a list of moves")? {
                "startpos" => self.start.clone(),
                moves => Game::from_moves(self.start.rules(), moves)?,
            },
            _ => bail!("expected position startpos or position fen"),
        };
        match words.next() {
            Some("moves") | None => game.play_moves(&words.collect::<Vec<_>>().join(" "))?,
            Some(other) => bail!("expected moves, not {}", quoted(other)),
        }
        self.game = Arc::new(game);
        Ok(())
    }

    fn answer(&mut self, question: &str) -> anyhow::Result<String> {
        self.check_rules()?;
        let game = &self.game;
        // Runners ask this before they ask whether the game is over, and expect turns to alternate.
        let turn = game.ply() % game.rules().players() + 1;
        let seat = question
            .strip_prefix('p')
            .and_then(|rest| rest.strip_suffix("turn")?.parse::<usize>().ok());
        Ok(match (question, seat, game.outcome()) {
            (_, Some(seat), _) => (turn == seat).to_string(),
            ("turn", ..) => {
                game.to_move().map_or("none".to_owned(), |player: PlayerId| player.to_string())
            }
            ("gameover", _, outcome) => outcome.is_some().to_string(),
            ("result", _, Some(Outcome::Won(winner))) => format!("p{winner}win"),
            ("result", _, Some(Outcome::Draw)) => "draw".to_owned(),
            ("result", _, None) => "none".to_owned(),
            _ => bail!("there is no query {}", quoted(question)),
        })
    }
}
