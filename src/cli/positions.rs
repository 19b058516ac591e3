//! Positions from arguments and lines of input, under the rules that the flags chose.

use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use clap::Args;
use inarow::{
    Diagram, Game, ListedGame, MoveError, Overrides, PositionError, PositionReader, Rules,
    RulesError, SavedGame,
};

use super::rules_args::{RulesArgs, with_advice};

/// Rules, and a position under them.
#[derive(Args)]
pub struct PositionArgs {
    /// The position: moves such as 4453 or "h8 i9", a diagram, an array, a link or a share code
    moves: Vec<String>,
    #[command(flatten)]
    rules: RulesArgs,
}

impl PositionArgs {
    /// The games, if files or folders stand in place of a position, or the config is a list.
    pub fn listed(&self) -> anyhow::Result<Option<Vec<ListedGame>>> {
        let is_path = |word: &String| {
            let may_be_moves = self.rules.names_config() || word.parse::<u128>().is_ok();
            let is_folder_name = word.ends_with('/') && word.parse::<Diagram>().is_err();
            is_file_name(word) || is_folder_name || (!may_be_moves && Path::new(word).exists())
        };
        if self.moves.is_empty() {
            return self.rules.list();
        } else if !self.moves.iter().any(is_path) {
            return Ok(None);
        }
        ensure!(
            !self.rules.names_config(),
            "files bring their own rules; leave out --config and --preset"
        );
        let lists = self.moves.iter().map(|path| ListedGame::find(path, &self.rules.overrides()));
        let games = lists.collect::<Result<Vec<_>, _>>()?.concat();
        Ok(Some(if self.rules.game.is_some() {
            vec![self.rules.pick(&games)?.clone()]
        } else {
            games
        }))
    }

    pub fn open(&self) -> anyhow::Result<SavedGame> {
        if let Some(file) = self.moves.first().filter(|word| is_file_name(word)) {
            bail!("a file needs its flag here: --config {file}");
        }
        let positions = Positions::new(&self.rules)?;
        let text = self.moves.join(" ");
        let game = positions.read(&text).or_else(|error| match self.as_rows() {
            Some(rows) => positions.read(&rows),
            None => Err(error),
        })?;
        // With no moves added, a saved game keeps its ending, and who has left it.
        let opened = positions.opened;
        Ok(if game == *opened.game() {
            opened
        } else {
            // A record has names, comments and a result too.
            let whole = positions.reader.read_pasted(&text, opened.config());
            whole.unwrap_or_else(|_| SavedGame::new(opened.into_parts().0, game))
        })
    }

    /// A diagram that came as an argument for each row, as from an unquoted `$(cat board.txt)`.
    fn as_rows(&self) -> Option<String> {
        let is_moves = |word: &String| !word.starts_with('0') && word.parse::<u64>().is_ok();
        let rows = self.moves.join("\n");
        (!self.moves.iter().all(is_moves) && !rows.contains('/') && rows.parse::<Diagram>().is_ok())
            .then_some(rows)
    }
}

pub struct Positions {
    opened: SavedGame,
    reader: PositionReader,
    /// The flags, if they leave the board's size open.
    sizeless: Option<Overrides>,
}

impl Positions {
    /// Flags alone are checked only against a position, which may bring the size that they need.
    pub fn new(rules: &RulesArgs) -> anyhow::Result<Self> {
        rules.check_game()?;
        let stated = rules.overrides();
        if rules.names_config() {
            let opened = rules.open()?;
            let reader = PositionReader::continuing(opened.game().clone(), &stated);
            return Ok(Self { opened, reader, sizeless: None });
        }
        let opened = SavedGame::default();
        let reader = PositionReader::new(opened.config(), &stated);
        let sizeless = Some(stated).filter(|it| it.size.is_none() && it.start.is_none());
        Ok(Self { opened, reader, sizeless })
    }

    /// The rules of a position that brings none. `None` if the run is too long for the default
    /// board, so that each has to bring its size.
    pub fn usual_rules(&self) -> anyhow::Result<Option<Rules>> {
        match self.reader.read("-") {
            Ok(game) => Ok(Some(game.rules())),
            Err(error) => match (error.rules_error(), &self.sizeless) {
                (Some(RulesError::Connect { .. }), Some(_)) => Ok(None),
                _ => Err(self.advise("-", &error)),
            },
        }
    }

    pub fn read(&self, text: &str) -> anyhow::Result<Game> {
        self.reader.read(text).map_err(|error| self.advise(text, &error))
    }

    fn advise(&self, text: &str, error: &PositionError) -> anyhow::Error {
        if self.would_classic_take(text, error) {
            anyhow!("{error}; for the 7×6 board, try --preset classic")
        } else if error.is_floating() {
            anyhow!("{error}; try --free")
        } else {
            with_advice(error, error.rules_error(), error.start_error())
        }
    }

    /// Most move lists and arrays from elsewhere are for 7×6, which is not the default board.
    fn would_classic_take(&self, text: &str, error: &PositionError) -> bool {
        let takes = |stated| {
            let classic = SavedGame::preset("classic", stated).ok()?;
            PositionReader::continuing(classic.into_parts().1, stated).read(text).ok()
        };
        let is_off_the_board = matches!(
            error.move_error(),
            Some(MoveError::NoSuchColumn { .. } | MoveError::NoSuchCell { .. })
        );
        (is_off_the_board || text.trim_start().starts_with('['))
            && self.sizeless.as_ref().and_then(takes).is_some()
    }
}

fn is_file_name(word: &str) -> bool {
    let extension = Path::new(word).extension().unwrap_or_default();
    ["ron", "psq", "sgf"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
