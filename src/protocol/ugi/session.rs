//! The engine's end: reads commands and answers them.

use std::io;
use std::sync::Arc;

use anyhow::bail;
use inarow::{Game, Level, Limits, Outcome, PlayerId, Style};

use super::go::Go;
use super::options::Options;
use super::rule_options::RuleOptions;
use super::thinker::Thinker;
use super::{quoted, send};
use crate::protocol::lines::Lines;

pub struct Session {
    rules: RuleOptions,
    options: Options,
    limits: Limits,
    /// What `startpos` stands for: the start, and then the moves of any saved game that was opened.
    start: Game,
    game: Arc<Game>,
    thinker: Thinker,
}

impl Session {
    /// The arguments are the defaults of the options.
    pub fn new(
        start: Game,
        rules: RuleOptions,
        level: Level,
        style: Style,
        seed: Option<u64>,
        limits: Limits,
    ) -> Self {
        let options = Options::new(level, style, seed, &limits);
        let thinker = Thinker::new(options);
        Self { rules, options, limits, game: Arc::new(start.clone()), start, thinker }
    }

    /// Answers standard input on standard output, until `quit` or the end of the input.
    pub fn serve(mut self) -> io::Result<()> {
        let mut lines = Lines::new(io::stdin())?;
        while let Some(line) = lines.next_line()? {
            if line.as_ref().is_ok_and(|line| line == "quit") {
                self.thinker.stop();
                break;
            }
            if let Err(error) = line.map_err(anyhow::Error::from).and_then(|line| self.obey(&line))
            {
                send(format_args!("info string {error}"));
            }
        }
        self.thinker.finish();
        Ok(())
    }

    /// Carries out one line.
    pub fn obey(&mut self, line: &str) -> anyhow::Result<()> {
        let mut words = line.split_whitespace();
        match words.next().unwrap_or_default() {
            "" => {}
            "ugi" => {
                send(concat!(
                    "id name inarow ",
                    env!("CARGO_PKG_VERSION"),
                    "\nid author The inarow developers"
                ));
                self.rules.announce();
                self.options.announce();
                send("ugiok");
            }
            "isready" => {
                self.get_ready();
                send("readyok");
            }
            "stop" => self.thinker.stop(),
            "setoption" => self.set_option(words)?,
            "uginewgame" => {
                self.thinker.forget(self.options);
                self.check_rules()?;
                self.game = Arc::new(self.start.clone());
            }
            "position" => self.set_position(words)?,
            // Whatever is wrong, the sender of these two is waiting for a reply.
            "go" => {
                if let Err(error) = self.go(words) {
                    send(format_args!("info string {error}\nbestmove none"));
                }
            }
            "query" => match self.answer(words.next().unwrap_or_default()) {
                Ok(answer) => send(format_args!("response {answer}")),
                Err(error) => send(format_args!("info string {error}\nresponse none")),
            },
            other => bail!("there is no command {}", quoted(other)),
        }
        Ok(())
    }

    /// Leaves the position alone, since the options may not all be set yet.
    fn get_ready(&mut self) {
        match self.rules.game() {
            Ok(game) if begin_alike(game, &self.start) => {
                self.thinker.get_ready(&self.game, &self.limits())
            }
            Ok(game) => self.thinker.get_ready(game, &self.limits()),
            Err(_) => {}
        }
    }

    fn go<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> anyhow::Result<()> {
        self.check_rules()?;
        let go = Go::parse(words, &self.game, self.limits());
        Ok(self.thinker.start(Arc::clone(&self.game), go)?)
    }

    fn limits(&self) -> Limits {
        let Options { threads, hash, .. } = self.options;
        self.limits.clone().with_threads(threads).with_memory(hash.saturating_mul(1 << 20))
    }

    fn set_option<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> anyhow::Result<()> {
        let [Some("name"), Some(name), Some("value")] = [(); 3].map(|()| words.next()) else {
            bail!("expected setoption name N value V")
        };
        let (name, value) = (name.to_lowercase(), words.collect::<Vec<_>>().join(" "));
        if self.rules.set(&name, &value)? {
            return Ok(());
        }
        let before = self.options;
        self.options.set(&name, &value)?;
        let backend = |options: Options| (options.level, options.style, options.seed);
        if backend(before) != backend(self.options) {
            self.thinker.forget(self.options);
        }
        Ok(())
    }

    /// Goes back to the start if the options have changed it or the rules.
    fn check_rules(&mut self) -> anyhow::Result<()> {
        let wanted = self.rules.game()?;
        if !begin_alike(wanted, &self.start) {
            self.start = wanted.clone();
            self.game = Arc::new(self.start.clone());
        }
        Ok(())
    }

    fn set_position<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> anyhow::Result<()> {
        self.check_rules()?;
        let origin: Vec<_> = words.by_ref().take_while(|&word| word != "moves").collect();
        let mut game = match origin[..] {
            ["startpos"] | ["fen", "startpos"] => self.start.clone(),
            ["startpos", other, ..] => bail!("expected moves, not {}", quoted(other)),
            ["fen"] => bail!("position fen needs moves, a diagram, an array, a link or a code"),
            ["fen", ref position @ ..] => self.rules.read(&position.join(" "))?,
            _ => bail!("expected position startpos or position fen"),
        };
        game.play_moves(&words.collect::<Vec<_>>().join(" "))?;
        self.game = Arc::new(game);
        Ok(())
    }

    fn answer(&mut self, question: &str) -> anyhow::Result<String> {
        self.check_rules()?;
        let game = &self.game;
        // Runners ask this before they ask whether the game is over, and expect the turns to go on.
        let turn = game.mover_at(game.ply()).number();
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

fn begin_alike(game: &Game, other: &Game) -> bool {
    (game.rules(), game.start()) == (other.rules(), other.start())
}
