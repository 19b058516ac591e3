//! The labels and rules that are drawn round a board.

use super::Flaw;
use super::cells::{is_gap, signs, words};
use crate::rules::{Cell, Rules, emoji};

/// A row that counts up to this may be pieces, whose players somebody forgot to state.
const LIKELY_PLAYERS: usize = 4;

/// Leaves only the cells in the rows, and says how many columns have labels, if they do.
/// `bottom` is the index of the lowest row that is on show.
pub(super) fn strip(
    rows: &mut Vec<&str>,
    bottom: usize,
    players: usize,
) -> Result<Option<usize>, Flaw> {
    if let [first, .., last] = rows[..]
        && let (None, Some(columns)) = (emoji::count_labels(first), emoji::count_labels(last))
    {
        rows.pop();
        // Beside emoji, the rows' numbers are on the right.
        if let Some(labelled) = rows.iter().map(|row| label_after(row)).collect() {
            *rows = in_order(labelled, bottom)?;
        }
        return Ok(Some(columns));
    }
    // Dashes alone may have been meant for empty cells, unless they are joined and cells are not.
    let has_gaps = rows.iter().any(|row| row.contains(is_gap));
    let is_rule = |line: &str| {
        is_drawn_rule(line) || (has_gaps && line.len() > 1 && line.bytes().all(|byte| byte == b'-'))
    };
    let is_under_rule =
        matches!(rows[..], [.., rule, last] if is_rule(rule) && !last.contains('|'));
    rows.retain(|row| !is_rule(row));
    let mut columns = None;
    if let [_, .., last] = rows[..]
        && let Some(labels) = ColumnLabels::read(last)
        && (is_under_rule || labels.are_no_pieces(players))
    {
        columns = Some(labels.count);
        rows.pop();
    }
    if let [first, _, ..] = rows[..]
        && let Some(labels) = ColumnLabels::read(first)
        && labels.are_no_pieces(players)
    {
        columns = Some(labels.count);
        rows.remove(0);
    }

    let Some(labelled) = rows.iter().map(|row| row_label(row)).collect::<Option<Vec<_>>>() else {
        return Ok(columns);
    };
    let is_labelled = |row: &&str| match columns {
        Some(count) => words(row).count() != count,
        None => row.matches('|').count() == 1 && words(row).nth(2).is_some(),
    };
    if rows.iter().all(is_labelled) {
        *rows = in_order(labelled, bottom)?;
    }
    Ok(columns)
}

fn is_drawn_rule(line: &str) -> bool {
    let is_drawing = |c| ('\u{2500}'..='\u{257f}').contains(&c);
    line.chars().all(|c| is_drawing(c) || "+-=|: ".contains(c))
        && line.contains(['-', '=', '─', '═'])
        && line.contains(|c| !matches!(c, '-' | ' '))
}

/// A line that counts up, in numbers or in letters.
struct ColumnLabels {
    first: usize,
    count: usize,
    are_numbers: bool,
}

impl ColumnLabels {
    fn read(line: &str) -> Option<Self> {
        let most = Rules::MAX_SIDE + 1;
        let labels: Vec<String> = match words(line).nth(1) {
            Some(_) => words(line).take(most).map(|word| signs(word).collect()).collect(),
            None => signs(line).take(most).map(str::to_owned).collect(),
        };
        let are_numbers = labels.first()?.starts_with(char::is_numeric);
        let place = |label: &String| match are_numbers {
            true => label.parse().ok(),
            false => label.chars().all(char::is_alphabetic).then(|| column(label))?,
        };
        let places: Vec<usize> = labels.iter().map(place).collect::<Option<_>>()?;
        // Go boards have no column i.
        let follows = |pair: &[usize]| {
            pair[1].checked_sub(pair[0]) == Some(1) || (!are_numbers && pair == [7, 9])
        };
        places.windows(2).all(follows).then_some(Self {
            first: places[0],
            count: places.len(),
            are_numbers,
        })
    }

    fn are_no_pieces(&self, players: usize) -> bool {
        match self.are_numbers {
            true => {
                self.first <= 1
                    && self.first + self.count - 1 > players
                    && self.count > LIKELY_PLAYERS
            }
            false => self.first == 0,
        }
    }
}

/// The index of the column that has this number or these letters.
pub(super) fn column(label: &str) -> Option<usize> {
    match label.parse::<usize>() {
        Ok(number) => number.checked_sub(1),
        Err(_) => format!("{label}1").parse().ok().map(Cell::column),
    }
}

fn row_label(row: &str) -> Option<(usize, &str)> {
    let (number, cells) = row.split_at(row.find(is_gap)?);
    Some((number.parse().ok()?, cells.trim()))
}

fn label_after(row: &str) -> Option<(usize, &str)> {
    let (cells, number) = row.rsplit_once(' ')?;
    Some((number.parse().ok()?, cells))
}

/// The rows without their numbers. Those may go up or down, from 0 or 1, but none may be missing.
fn in_order(labelled: Vec<(usize, &str)>, bottom: usize) -> Result<Vec<&str>, Flaw> {
    let (mut numbers, rows): (Vec<_>, _) = labelled.into_iter().unzip();
    if numbers.first() > numbers.last() {
        numbers.reverse();
    }
    let first = if numbers.first() == Some(&0) { 0 } else { bottom + 1 };
    match (first..).zip(numbers).find(|(due, number)| due != number) {
        Some((due, _)) => Err(Flaw::MissingRow(due)),
        None => Ok(rows),
    }
}
