//! Gomoku games as SGF.

use sgf_parse::Color;
use sgf_parse::unknown_game::Prop;

use super::five_in_a_row;
use super::sgf::{GOMOKU, LETTERS};
use crate::formats::{ConfigError, SavedGame};
use crate::rules::{Cell, Game, Outcome, PlayerId, Square};

const MOVES_IN_A_LINE: usize = 12;

impl SavedGame {
    /// The game and its players' names as SGF, with player 1 as Black. It must be Gomoku, freestyle
    /// or standard, with no blocks and on a board of up to 52×52.
    ///
    /// ```
    /// use inarow::{Config, SavedGame};
    ///
    /// let config = Config::preset("gomoku")?;
    /// let mut game = config.game();
    /// game.play_moves("h8 a15")?;
    /// assert!(SavedGame::new(config, game).to_sgf()?.contains(";B[hh];W[aa]"));
    /// assert!(SavedGame::default().to_sgf().is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_sgf(&self) -> Result<String, ConfigError> {
        let game = self.game();
        check(game).map_err(|reason| ConfigError::new(format!("SGF {reason}")))?;
        let mut text = "(;".to_owned();
        text.extend(self.root().iter().map(Prop::to_string));
        for (ply, &cell) in game.history().iter().enumerate() {
            let gap = if ply % MOVES_IN_A_LINE == 0 { "\n" } else { "" };
            let by = if game.mover_at(ply) == PlayerId::FIRST { Prop::B } else { Prop::W };
            text += &format!("{gap};{}", by(point(game, cell)));
        }
        Ok(text + ")\n")
    }

    fn root(&self) -> Vec<Prop> {
        let (game, rules) = (self.game(), self.game().rules());
        let name = |player: PlayerId| self.config().seats()[player.index()].name().into();
        // The crate's own SZ has both sides even for a square, and its sets have no fixed order.
        let listed = |name: &str, values| Prop::Unknown(name.to_owned(), values);
        let size = match (rules.width(), rules.height()) {
            (width, height) if width == height => width.to_string(),
            (width, height) => format!("{width}:{height}"),
        };
        let mut root = vec![
            Prop::FF(4),
            Prop::GM(GOMOKU),
            Prop::CA("UTF-8".into()),
            listed("SZ", vec![size]),
            Prop::RU(if rules.is_exact() { "Standard" } else { "Freestyle" }.into()),
            Prop::PB(name(PlayerId::FIRST)),
            Prop::PW(name(PlayerId::SECOND)),
        ];
        root.extend(self.outcome().map(|outcome| {
            Prop::RE(match outcome {
                Outcome::Won(PlayerId::FIRST) => "B+".into(),
                Outcome::Won(_) => "W+".into(),
                Outcome::Draw => "0".into(),
            })
        }));
        for (name, player) in [("AB", PlayerId::FIRST), ("AW", PlayerId::SECOND)] {
            let own = game.starting_squares().iter().filter(|it| it.1 == Square::Piece(player));
            let points: Vec<_> = own.map(|&(cell, _)| point(game, cell)).collect();
            root.extend((!points.is_empty()).then(|| listed(name, points)));
        }
        let first = if game.mover_at(0) == PlayerId::FIRST { Color::Black } else { Color::White };
        root.extend(game.start().map(|_| Prop::PL(first)));
        root
    }
}

fn check(game: &Game) -> Result<(), String> {
    let rules = game.rules();
    if five_in_a_row(rules.width(), rules.height()) != Ok(rules.with_exact(false)) {
        Err(format!("is only for Gomoku (5 in a row, free placement), not for {rules}"))
    } else if rules.width().max(rules.height()) > LETTERS.len() {
        Err(format!("has no board with a side longer than {}", LETTERS.len()))
    } else if game.starting_squares().iter().any(|&(_, square)| square == Square::Blocked) {
        Err("has no blocked cells".to_owned())
    } else {
        Ok(())
    }
}

fn point(game: &Game, cell: Cell) -> String {
    [cell.column(), game.rules().height() - 1 - cell.row()].map(|at| &LETTERS[at..=at]).concat()
}
