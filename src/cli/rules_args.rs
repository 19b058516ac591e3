//! The flags that choose the rules, shared by every command.

use std::path::PathBuf;

use anyhow::{anyhow, bail, ensure};
use clap::Args;
use inarow::{
    Config, Control, Game, MoveError, Overrides, Placement, RulesError, SavedGame, SolveError,
};

#[derive(Args, Clone)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// Read a config or a saved game
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    pub config: Option<PathBuf>,
    #[arg(long, value_name = "NAME", help = preset_help())]
    preset: Option<String>,
    /// The board's size: N for a square, or columns and rows as WxH
    #[arg(long, value_name = "N|WxH", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// The run length that wins
    #[arg(long, value_name = "K")]
    connect: Option<usize>,
    /// The number of players
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Play on any empty cell, with no gravity
    #[arg(long)]
    free: bool,
}

impl RulesArgs {
    pub fn open(&self) -> anyhow::Result<SavedGame> {
        self.open_with_seats(Vec::new())
    }

    pub fn open_for_solver(&self) -> anyhow::Result<Game> {
        let (config, game) = self.open()?.into_parts();
        let players = config.rules().players();
        ensure!(players == 2, "{}; try `inarow analyze`", SolveError::Players(players));
        Ok(game)
    }

    pub fn open_with_seats(&self, controls: Vec<Control>) -> anyhow::Result<SavedGame> {
        let mut overrides = Overrides::default();
        overrides.size = self.size;
        overrides.connect = self.connect;
        overrides.players = self.players;
        overrides.placement = self.free.then_some(Placement::Free);
        overrides.controls = controls;
        let opened = match &self.config {
            Some(path) => SavedGame::load(path, &overrides),
            None => SavedGame::preset(self.preset.as_deref().unwrap_or("default"), &overrides),
        };
        opened.map_err(|error| match error.rules_error() {
            Some(RulesError::Connect { longer_side, .. }) => {
                anyhow!("{error}; try --connect {}", longer_side.min(4))
            }
            _ => error.into(),
        })
    }

    /// Plays moves in a game that these flags opened.
    pub fn play_moves(&self, game: &mut Game, moves: &str) -> anyhow::Result<()> {
        game.play_moves(moves).map_err(|error| match error.move_error() {
            Some(MoveError::NoSuchColumn { .. } | MoveError::NoSuchCell { .. })
                if self.would_classic_take(moves) =>
            {
                anyhow!("{error}; for the 7×6 board, try --preset classic")
            }
            _ => error.into(),
        })
    }

    /// Most move lists from elsewhere are for 7×6, which is not the default board.
    fn would_classic_take(&self, moves: &str) -> bool {
        let has_chosen = self.config.is_some() || self.preset.is_some() || self.size.is_some();
        let classic = Self { preset: Some("classic".to_owned()), ..self.clone() };
        !has_chosen
            && classic.open().is_ok_and(|saved| saved.into_parts().1.play_moves(moves).is_ok())
    }
}

/// Rules, and moves that continue from their start.
#[derive(Args)]
pub struct PositionArgs {
    /// The moves so far, such as 4453, "10 11 10" or "h8 i9"
    moves: Vec<String>,
    #[command(flatten)]
    rules: RulesArgs,
}

impl PositionArgs {
    pub fn open(&self) -> anyhow::Result<(Config, Game)> {
        let (config, mut game) = self.rules.open()?.into_parts();
        if let Some(file) = self.moves.first().filter(|word| word.ends_with(".ron")) {
            bail!("a file needs its flag here: --config {file}");
        }
        self.rules.play_moves(&mut game, &self.moves.join(" "))?;
        Ok((config, game))
    }
}

fn preset_help() -> String {
    format!("Use a built-in config: {}", Config::preset_names().collect::<Vec<_>>().join(", "))
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    sides.ok_or("a size is N or WxH, such as 8 or 7x6, with sides from 1 to 1000")
}
