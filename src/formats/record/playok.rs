//! PlayOK's records of Gomoku, which look like chess's PGN: tags, numbered moves and a result.

use super::{Entry, Record, Variant, fault};
use crate::formats::field::Fault;
use crate::rules::{Cell, PlayerId, excerpt};
use crate::table::Ending;

pub(super) const GAME_TAG: &str = "[GameType ";
const GOMOKU: &str = "61";

/// Where each game after the first begins: at a tag that follows moves.
pub(super) fn later_games(text: &str) -> Vec<usize> {
    let (mut starts, mut at, mut is_in_moves) = (Vec::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let is_tag = line.trim_start().starts_with('[');
        starts.extend((is_tag && is_in_moves).then_some(at));
        is_in_moves = !is_tag && (is_in_moves || !line.trim().is_empty());
        at += line.len();
    }
    starts
}

pub(super) fn read(text: &str) -> Result<Record<'_>, Fault<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let lines = lines.filter(|line| !line.is_empty());
    let is_tag = |line: &&str| line.starts_with('[');
    let tags = lines.clone().take_while(is_tag);
    let tag = |name| {
        let mut pairs = tags.clone().filter_map(|line| line[1..].split_once(' '));
        pairs.find(|pair| pair.0 == name).map(|pair| pair.1.trim_matches(['"', ']', ' ']))
    };
    let game = tag("GameType")
        .ok_or_else(|| fault("expected a tag such as [GameType \"61,15\"]", text))?;
    let side = game.split_once(',').filter(|it| it.0 == GOMOKU);
    let side = side.and_then(|it| it.1.split(',').next()?.parse().ok()).ok_or_else(|| {
        let found = excerpt(game);
        fault(format_args!("\"{found}\" is another game; Gomoku is \"{GOMOKU},15\""), game)
    })?;
    let mut record = Record::new(side, side, game)?;
    record.variant = Some(Variant::Standard);

    // The two take turns to place a stone or to make a choice in Swap2. So each choice exchanges the
    // colours of the one who began and the other.
    let (mut players, mut result) = ([PlayerId::FIRST, PlayerId::SECOND], None);
    for source in lines.skip_while(is_tag).flat_map(str::split_whitespace) {
        match source.rsplit('.').next().unwrap_or(source) {
            "" => {}
            "--" | "white" | "black" => players.reverse(),
            ending @ ("1-0" | "0-1" | "1/2-1/2" | "*") => {
                result = Some(ending);
                break;
            }
            _ if record.moves.len() == side * side => {
                return Err(fault("there are more moves than cells", source));
            }
            word => {
                let cell = word.parse::<Cell>().map_err(|error| fault(error, source))?;
                record.moves.push(Entry { cell, player: None, source });
            }
        }
    }
    for (player, name) in players.into_iter().zip(["Black", "White"]) {
        record.names[player.index()] = tag(name).map(str::to_owned);
    }
    record.ending = match result {
        Some("1-0") => Some(Ending::Resigned(players[1])),
        Some("0-1") => Some(Ending::Resigned(players[0])),
        Some("1/2-1/2") => Some(Ending::DrawAgreed),
        _ => None,
    };
    Ok(record)
}
