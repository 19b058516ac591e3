//! What a person types.

use anyhow::ensure;
use inarow::{Game, Move, Swap2Choice};

pub const HELP: &str = "\
Type a move, or one of these:
  h, hint     a good move, and why
  u, undo     take back your last move
  redo        bring it back
  v, review   the mistakes so far
  b, board    show the board again
  look CELL   read out the four lines through a cell, or a column's next
  threats     every cell that would complete a run
  moves       the moves so far
  level N     have the computers play at a level from 1 to 10
  new [GAME]  start again, or start a preset such as gomoku
  draw        offer the other people a draw
  resign      give up
  ?, help     the rules, and this list
  q, quit     leave";

pub enum Input<'a> {
    Hint,
    Undo,
    Redo,
    Review,
    Board,
    Look(&'a str),
    Threats,
    Moves,
    Level(&'a str),
    New(&'a str),
    Draw,
    Resign,
    Help,
    Other(&'a str),
}

impl<'a> Input<'a> {
    pub fn read(answer: &'a str) -> Self {
        match answer {
            "h" | "hint" => Self::Hint,
            "u" | "undo" => Self::Undo,
            "redo" => Self::Redo,
            "v" | "review" => Self::Review,
            "b" | "board" => Self::Board,
            "draw" => Self::Draw,
            "resign" => Self::Resign,
            "?" | "help" => Self::Help,
            "threats" => Self::Threats,
            "moves" => Self::Moves,
            _ => {
                let rest = |command| answer.strip_prefix(command).map(str::trim);
                let level = rest("level").map(Self::Level);
                let known = rest("look").map(Self::Look).or(level).or(rest("new").map(Self::New));
                known.unwrap_or(Self::Other(answer))
            }
        }
    }
}

/// The word for a choice in Swap2.
pub fn word_for(choice: Swap2Choice) -> &'static str {
    match choice {
        Swap2Choice::Black => "black",
        Swap2Choice::White => "white",
        Swap2Choice::PlaceTwo => "two",
    }
}

/// One or more legal moves of the present turn. Any after the end of the game are left out.
pub fn moves_in(answer: &str, game: &Game) -> anyhow::Result<Vec<Move>> {
    let mut trial = game.clone();
    if game.pieces_to_place_text().is_some() {
        for word in answer.split([' ', '\t', ',']) {
            if trial.outcome().is_none() {
                trial.play_moves(word)?;
            }
        }
    }
    if trial.ply() == game.ply() {
        trial.play(game.rules().parse_move(answer)?)?;
    }
    let (typed, left) = (trial.ply() - game.ply(), game.to_place());
    ensure!(typed <= left, "that is {typed} pieces, and this turn has {left} left");
    Ok(trial.moves().skip(game.ply()).collect())
}
