//! Writes a game as SGF.

use super::Variant;
use super::sgf::{BLACK, CONNECT6, GOMOKU, LETTERS};
use super::sgf_syntax::escaped;
use crate::formats::ConfigError;
use crate::rules::{Cell, Game, Outcome, PlayerId, Square};
use crate::table::{Ending, SavedGame};

const MOVES_IN_A_LINE: usize = 12;

impl SavedGame {
    /// The game as SGF, with player 1 as Black: the names, the result, the variations and the comments.
    /// It must be Gomoku, Renju or Connect6, with no blocks and on a board of up to 52×52.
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
        let variant = check(self.game()).map_err(|why| ConfigError::new(format!("SGF {why}")))?;
        Ok(format!("(;{}{})\n", self.root(variant), self.nodes()))
    }

    fn root(&self, variant: Variant) -> String {
        let (game, rules) = (self.game(), self.game().rules());
        let size = match (rules.width(), rules.height()) {
            (width, height) if width == height => width.to_string(),
            (width, height) => format!("{width}:{height}"),
        };
        let number = if variant == Variant::Connect6 { CONNECT6 } else { GOMOKU };
        let mut root = format!("FF[4]GM[{number}]CA[UTF-8]SZ[{size}]RU[{}]", variant.name());
        for (player, seat) in rules.player_ids().zip(self.config().seats()) {
            root += &format!("P{}[{}]", color(player), escaped(seat.name()));
        }
        let how = match self.ending() {
            Some(Ending::Resigned(_)) => "R",
            Some(Ending::OutOfTime(_)) => "T",
            _ => "",
        };
        root.extend(self.outcome().map(|outcome| match outcome {
            Outcome::Won(winner) => format!("RE[{}+{how}]", color(winner)),
            Outcome::Draw => "RE[0]".to_owned(),
        }));
        for player in rules.player_ids() {
            let own = game.starting_squares().iter().filter(|it| it.1 == Square::Piece(player));
            let points: String = own.map(|&(cell, _)| point(game, cell)).collect();
            if !points.is_empty() {
                root += &format!("A{}{points}", color(player));
            }
        }
        root.extend(game.start().map(|_| format!("PL[{}]", color(game.mover_at(0)))));
        root
    }

    /// The root's comment, and a node for each stone of the move tree.
    fn nodes(&self) -> String {
        let (game, tree) = (self.game(), self.tree());
        let mut comments = tree.numbered_comments().peekable();
        let mut comment = |node| {
            let text = comments.next_if(|it| it.0 == node).map(|it| escaped(it.1));
            text.map_or(String::new(), |text| format!("C[{text}]"))
        };
        // SGF's first variation is the game. So moves after the game's end follow an empty one.
        let (played, later) = tree.main_line().split_at(game.ply());
        let branches = [(0, played), (played.len(), later)].into_iter().chain(tree.variations());
        // The text of each node, and by ply the indices of the nodes that lead to the latest.
        let (mut texts, mut path) = (vec![comment(0)], vec![0]);
        // Whether a `(` goes before each node, and the ply of each `(` that is still open.
        let (mut opens, mut forks) = (vec![false], Vec::<usize>::new());
        for (index, (after, cells)) in branches.enumerate().filter(|it| !it.1.1.is_empty()) {
            let last = texts.len() - 1;
            while index > 0 && forks.pop_if(|fork| *fork > after).is_some() {
                texts[last] += ")";
            }
            if index > 0 && forks.last() != Some(&after) {
                match path.get(after + 1) {
                    Some(&first) => opens[first] = true,
                    None => texts[last] += "\n(;",
                }
                forks.push(after);
            }
            texts[last] += if index > 0 { ")" } else { "" };
            path.truncate(after + 1);
            for (ply, &cell) in (after..).zip(cells) {
                let gap = if ply % MOVES_IN_A_LINE == 0 { "\n" } else { "" };
                let (mover, node) = (color(game.mover_at(ply)), texts.len());
                texts.push(format!("{gap};{mover}{}{}", point(game, cell), comment(node)));
                opens.push(index > 0 && ply == after);
                path.push(node);
            }
        }
        let node = |(text, opens): (String, bool)| {
            if opens { format!("\n({}", text.trim_start()) } else { text }
        };
        String::from_iter(texts.into_iter().zip(opens).map(node)) + &")".repeat(forks.len())
    }
}

fn check(game: &Game) -> Result<Variant<'static>, String> {
    let rules = game.rules();
    if rules.width().max(rules.height()) > LETTERS.len() {
        Err(format!("has no board with a side longer than {}", LETTERS.len()))
    } else if game.blocks().next().is_some() {
        Err("has no blocked cells".to_owned())
    } else if rules.stones() > 1 && game.start().is_some_and(|start| start.to_move().is_some()) {
        Err("cannot say how many stones the first turn has".to_owned())
    } else {
        Variant::of(rules).ok_or(format!("is only for Gomoku, Renju and Connect6, not for {rules}"))
    }
}

fn color(player: PlayerId) -> char {
    if player == BLACK { 'B' } else { 'W' }
}

/// The cell as a value, such as `[hh]`.
fn point(game: &Game, cell: Cell) -> String {
    let (x, y) = (cell.column(), game.rules().height() - 1 - cell.row());
    format!("[{}{}]", &LETTERS[x..=x], &LETTERS[y..=y])
}
