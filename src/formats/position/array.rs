//! Boards as programs print them: `[0, 0, 1, 2]` or `[[0, 0], [1, 2]]`, top row first.

use super::error::Cause;
use super::{PositionReader, diagram};
use crate::rules::{Diagram, Game, Rules};

/// The array, also from inside NumPy's `array(…, dtype=int8)`.
pub(super) fn find(text: &str) -> Option<&str> {
    match text.strip_prefix("array(") {
        Some(rest) => Some(rest.rfind(']').map_or(rest, |end| &rest[..=end])),
        None => text.starts_with(['[', '{']).then_some(text),
    }
}

pub(super) fn read(text: &str, reader: &PositionReader) -> Result<Game, Cause> {
    if let Some(advice) = other_form(text) {
        return Err(Cause::Other(advice.to_owned()));
    }
    let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let inner = inner.ok_or_else(|| Cause::Other("it does not end in ]".to_owned()))?;
    let diagram = match inner.split_once(']') {
        None => flat(inner, reader)?,
        // A loop prints each row on its own line, with no brackets round them all.
        Some((first, after)) if !first.contains('[') && after.starts_with(['\n', '\r']) => {
            nested(text)?
        }
        Some(_) => nested(inner)?,
    };
    diagram::game(diagram, reader.defaults, reader)
}

/// Forms that don't say whose pieces are whose, or how large the board is, and what to give instead.
fn other_form(text: &str) -> Option<&'static str> {
    let depth = text.chars().take_while(|&c| c == '[' || c.is_whitespace()).filter(|&c| c == '[');
    if text.starts_with('{') {
        Some(
            "this is a whole object; give only its board, such as [0, 0, 1, 2, …], and state the size",
        )
    } else if depth.count() > 2 {
        Some(
            "it has a plane for each player; give one board, with 0 for empty and 1 and 2 for the players",
        )
    } else if text.contains("-1") {
        Some("-1 may be either player; write 1 for the one who moved first, and 2 for the other")
    } else {
        None
    }
}

fn nested(mut rest: &str) -> Result<Diagram, Cause> {
    let mut rows = Vec::new();
    while !rest.is_empty() && rows.len() <= Rules::MAX_SIDE {
        let row = rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let (row, after) = row.ok_or_else(|| {
            Cause::Other(format!("row {} from the top is not in [ and ]", rows.len() + 1))
        })?;
        rows.push(cells(row));
        rest = after.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
    }
    Ok(Diagram::from_cells(rows)?)
}

fn flat(text: &str, reader: &PositionReader) -> Result<Diagram, Cause> {
    let (setup, count) = (reader.setup(), cells(text).count());
    let (width, height) = (setup.width, setup.height);
    let area = Rules::new(width, height, 1)?.area();
    if count != area {
        return Err(Cause::Other(format!(
            "it has {count} cells, but a {width}×{height} board has {area}; a flat array needs its board's size"
        )));
    }
    let cells: Vec<_> = cells(text).collect();
    Ok(Diagram::from_cells(cells.chunks(width).map(|row| row.iter().copied()))?)
}

/// Commas part the cells if there are any, since a quoted space is a cell.
fn cells(row: &str) -> impl Iterator<Item = &str> {
    let has_commas = row.contains(',');
    let items = row.split(move |c: char| if has_commas { c == ',' } else { c.is_whitespace() });
    items.map(str::trim).filter(|item| !item.is_empty()).map(|item| {
        match item.trim_matches(['"', '\'']).trim() {
            "" | "." | "null" | "None" => ".",
            item => item.strip_suffix(".0").or(item.strip_suffix('.')).unwrap_or(item),
        }
    })
}
