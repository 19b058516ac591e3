//! Links to Connect Four solvers, such as `https://connect4.gamesolver.org/en/?pos=4453`.

use super::PositionReader;
use super::error::Cause;
use crate::rules::{Game, Rules};
use crate::table::Config;

pub(super) fn is_link(text: &str) -> bool {
    !text.contains(char::is_whitespace) && (text.contains("://") || moves(text).is_some())
}

pub(super) fn read(link: &str, reader: &PositionReader) -> Result<Game, Cause> {
    let lacking =
        || Cause::Other("it has no pos= with moves, and no share code after #".to_owned());
    let moves = moves(link).ok_or_else(lacking)?;
    let mut game = match reader.stated.size {
        Some(_) => reader.origin.as_ref().map_err(Cause::clone)?.restarted(),
        None => PositionReader::new(&Config::new(Rules::new(7, 6, 4)?), &reader.stated).origin?,
    };
    if !moves.bytes().all(|byte| byte.is_ascii_digit()) {
        return super::moves::play(game, moves);
    }
    // Each digit is a column, however wide the board.
    (0..moves.len()).try_for_each(|at| game.play_moves(&moves[at..=at]))?;
    Ok(game)
}

fn moves(link: &str) -> Option<&str> {
    link.trim_end_matches(['>', '.'])
        .split(['?', '&', '#'])
        .find_map(|part| part.strip_prefix("pos="))
}
