use std::io::{self, Write};

use clap::Args;
use inarow::{Outcome, PlayerId};
use serde::Serialize;

use super::picture::picture;
use super::rules_args::PositionArgs;
use super::{print_json, strings};

#[derive(Args)]
pub struct Show {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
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
    winner: Option<usize>,
    to_move: Option<usize>,
    line: Vec<String>,
    legal: Vec<String>,
}

impl Show {
    pub fn run(self) -> anyhow::Result<()> {
        let (config, game) = self.position.open()?;
        let rules = game.rules();
        if !self.json {
            return Ok(writeln!(io::stdout(), "{rules}\n{}", picture(&config, &game))?);
        }
        let (status, winner) = match game.outcome() {
            None => ("ongoing", None),
            Some(Outcome::Won(winner)) => ("won", Some(winner.number())),
            Some(Outcome::Draw) => ("draw", None),
        };
        print_json(&State {
            width: rules.width(),
            height: rules.height(),
            connect: rules.connect(),
            players: rules.players(),
            placement: rules.placement().to_string().to_lowercase(),
            ply: game.ply(),
            status,
            winner,
            to_move: game.to_move().map(PlayerId::number),
            line: strings(game.winning_line()),
            legal: strings(game.legal_moves()),
        })
    }
}
