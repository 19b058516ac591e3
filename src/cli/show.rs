use std::io::{self, Write};

use clap::Args;
use inarow::{BoardPicture, Cell, Diagram, Foul, Game, Move, Outcome, PlayerId, SavedGame, Square};
use serde::Serialize;

use super::picture::with_result;
use super::positions::PositionArgs;
use super::print_json;

#[derive(Args)]
pub struct Show {
    /// Print one JSON object
    #[arg(long, group = "form")]
    json: bool,
    /// Print the board as a diagram of one line
    #[arg(long, group = "form")]
    diagram: bool,
    /// Print a share code: one word with the rules, the start and the moves
    #[arg(long, group = "form")]
    code: bool,
    /// Print an SGF record of Gomoku, Renju or Connect6
    #[arg(long, group = "form")]
    sgf: bool,
    /// Print the board as emoji, for a chat
    #[arg(long, group = "form")]
    emoji: bool,
    /// Print the board as an SVG image
    #[arg(long, group = "form")]
    svg: bool,
    /// Number the image's pieces by their moves
    #[arg(long, requires = "svg")]
    numbers: bool,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Serialize)]
struct State {
    width: usize,
    height: usize,
    connect: usize,
    players: usize,
    placement: String,
    ply: usize,
    status: &'static str,
    winner: Option<PlayerId>,
    to_move: Option<PlayerId>,
    line: Vec<Cell>,
    legal: Vec<Move>,
    surface: String,
    exact: bool,
    misere: bool,
    stones: usize,
    first_stones: usize,
    start: Option<Diagram>,
    blocks: Vec<Cell>,
    to_place: usize,
    renju: bool,
    forbidden: Vec<Cell>,
    foul: Option<Foul>,
}

impl Show {
    pub fn run(self) -> anyhow::Result<()> {
        let saved = self.position.open()?;
        let (config, game) = (saved.config(), saved.game());
        let text = match self {
            Self { json: true, .. } => return print_json(&State::of(&saved)),
            Self { diagram: true, .. } => readable_diagram(game).to_string(),
            Self { code: true, .. } => game.share_code(),
            Self { sgf: true, .. } => saved.to_sgf()?,
            Self { emoji: true, .. } => BoardPicture::new(game).emoji(),
            Self { svg: true, .. } => {
                BoardPicture::new(game).with_seats(config.seats()).with_numbers(self.numbers).svg()
            }
            _ => format!("{}\n{}", game.rules(), with_result(&saved)),
        };
        Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
    }
}

/// A single row on its own would be taken for moves, so it always states the turn.
fn readable_diagram(game: &Game) -> Diagram {
    let diagram = game.diagram();
    if diagram.height() > 1 || diagram.to_move().is_some() {
        return diagram;
    }
    let diagram = diagram.with_to_move(Some(game.mover_at(game.ply())));
    match game.to_place() {
        left @ 1.. if left != game.rules().stones() => diagram.with_to_place(left),
        _ => diagram,
    }
}

impl State {
    fn of(saved: &SavedGame) -> Self {
        let (game, rules, is_open) =
            (saved.game(), saved.game().rules(), saved.outcome().is_none());
        let (status, winner) = match saved.outcome() {
            None => ("ongoing", None),
            Some(Outcome::Won(winner)) => ("won", Some(winner)),
            Some(Outcome::Draw) => ("draw", None),
        };
        let blocks = game.squares().filter(|&(_, square)| square == Square::Blocked);
        Self {
            width: rules.width(),
            height: rules.height(),
            connect: rules.connect(),
            players: rules.players(),
            placement: rules.placement().to_string().to_lowercase(),
            ply: game.ply(),
            status,
            winner,
            to_move: game.to_move().filter(|_| is_open),
            line: game.winning_line(),
            legal: game.legal_moves().filter(|_| is_open).collect(),
            surface: rules.surface().to_string().to_lowercase(),
            exact: rules.is_exact(),
            misere: rules.is_misere(),
            stones: rules.stones(),
            first_stones: rules.first_stones(),
            start: game.start().cloned(),
            blocks: blocks.map(|(cell, _)| cell).collect(),
            to_place: if is_open { game.to_place() } else { 0 },
            renju: rules.is_renju(),
            forbidden: game.forbidden().into_iter().map(|it| it.0).filter(|_| is_open).collect(),
            foul: game.foul(),
        }
    }
}
