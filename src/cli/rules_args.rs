//! The flags that choose the rules, shared by every command.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use inarow::{
    Config, Control, Diagram, ListedGame, OpeningRule, Overrides, Placement, PlayerId, RulesError,
    SavedGame, StartError, Surface,
};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// Read a config, a saved game, or a .psq or .sgf record
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    pub config: Option<PathBuf>,
    /// Which game to take from a file or a folder of several [default: 1]
    #[arg(long, value_name = "N")]
    pub game: Option<usize>,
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
    /// Runs go on across the left and right edges of a cylinder, and across all four of a torus
    #[arg(long, value_name = "S", ignore_case = true, value_parser = surfaces())]
    surface: Option<Surface>,
    /// Only a run of exactly K counts, and no longer one
    #[arg(long)]
    exact: bool,
    /// Whoever completes a run loses
    #[arg(long)]
    misere: bool,
    /// Player 1 loses by a double three, a double four or an overline
    #[arg(long)]
    renju: bool,
    /// Make the start of five in a row fair: swap2
    #[arg(long, value_name = "RULE")]
    opening_rule: Option<OpeningRule>,
    /// The pieces in each turn, from 1 to 10
    #[arg(long, value_name = "N")]
    stones: Option<usize>,
    /// The pieces in the game's first turn, from 1 to 10
    #[arg(long, value_name = "N")]
    first_stones: Option<usize>,
    /// The pieces and blocks before the first move, top row first, such as "..../.2../#1.."
    #[arg(long, value_name = "DIAGRAM")]
    start: Option<Diagram>,
    /// Who moves first from the start or a diagram [default: as the numbers of pieces say]
    #[arg(long, value_name = "N")]
    to_move: Option<PlayerId>,
}

impl RulesArgs {
    pub fn open(&self) -> anyhow::Result<SavedGame> {
        self.open_with_seats(Vec::new())
    }

    pub fn open_with_seats(&self, controls: Vec<Control>) -> anyhow::Result<SavedGame> {
        let mut overrides = self.overrides();
        overrides.controls = controls;
        self.check_game()?;
        let opened = match (&self.config, &self.preset) {
            (Some(path), _) => self.pick(&ListedGame::find(path, &overrides)?)?.open(),
            (_, Some(name)) => SavedGame::preset(name, &overrides),
            // Unlike the default preset, this states no size for a start to differ from.
            _ => SavedGame::from_ron("()", &overrides),
        };
        opened.map_err(|error| with_advice(&error, error.rules_error(), error.start_error()))
    }

    /// Refuses `--game` where there is no file to take one from.
    pub fn check_game(&self) -> anyhow::Result<()> {
        ensure!(self.config.is_some() || self.game.is_none(), "--game needs a file or a folder");
        Ok(())
    }

    pub fn pick<'a>(&self, games: &'a [ListedGame]) -> anyhow::Result<&'a ListedGame> {
        let count = games.len();
        if self.game.is_none() && count > 1 {
            super::warn(format_args!(
                "This is the first of {count} games; --game N takes another."
            ));
        }
        let game = self.game.unwrap_or(1).checked_sub(1).and_then(|index| games.get(index));
        game.with_context(|| format!("--game must be from 1 to {count}"))
    }

    /// The games of the file or the folder, if it has several and none is picked.
    pub fn list(&self) -> anyhow::Result<Option<Vec<ListedGame>>> {
        // A pipe can be read only once.
        let path =
            self.config.as_ref().filter(|it| self.game.is_none() && (it.is_file() || it.is_dir()));
        let games = path.map(|path| ListedGame::find(path, &self.overrides())).transpose()?;
        Ok(games.filter(|games| games.len() > 1))
    }

    /// Whether a file or a preset fixes every rule, and not only those that have a flag.
    pub fn names_config(&self) -> bool {
        self.config.is_some() || self.preset.is_some()
    }

    pub fn overrides(&self) -> Overrides {
        let mut overrides = Overrides::default();
        overrides.size = self.size;
        overrides.connect = self.connect;
        overrides.players = self.players;
        overrides.placement = self.free.then_some(Placement::Free);
        overrides.surface = self.surface;
        overrides.exact = self.exact.then_some(true);
        overrides.misere = self.misere.then_some(true);
        overrides.renju = self.renju.then_some(true);
        overrides.stones = self.stones;
        overrides.first_stones = self.first_stones;
        overrides.start = self.start.clone();
        overrides.to_move = self.to_move;
        overrides.opening = self.opening_rule;
        overrides
    }
}

/// One of the library's errors, with the flag that would help against its cause.
pub fn with_advice(
    error: &impl Display,
    rules: Option<RulesError>,
    start: Option<StartError>,
) -> anyhow::Error {
    let flag = match (rules, start) {
        (Some(RulesError::Connect { longer_side, .. }), _) => {
            format!("--connect {}", longer_side.min(4))
        }
        (Some(RulesError::Renju), _) => "--preset renju".to_owned(),
        (_, Some(StartError::Floating(_))) => "--free".to_owned(),
        (_, Some(StartError::UnknownTurn)) => "--to-move N".to_owned(),
        (_, Some(StartError::NoSuchPlayer { player, .. })) => format!("--players {player}"),
        _ => return anyhow!("{error}"),
    };
    anyhow!("{error}; try {flag}")
}

fn preset_help() -> String {
    format!("Use a built-in config: {}", Config::preset_names().collect::<Vec<_>>().join(", "))
}

/// As a list of names, so that the help and the shell's completions have them.
fn surfaces() -> impl TypedValueParser<Value = Surface> {
    PossibleValuesParser::new(["flat", "cylinder", "torus"]).try_map(|name| name.parse())
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    sides.ok_or("a size is N or WxH, such as 8 or 7x6, with sides from 1 to 1000")
}
