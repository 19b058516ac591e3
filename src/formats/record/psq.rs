//! Piskvork's records: a header, a line `x,y,milliseconds` for each move, and then a trailer with
//! the players' names, if they are programs, a result code, and in Gomocup's the league.

use super::{Entry, Record, Variant, fault};
use crate::formats::field::Fault;
use crate::rules::{Cell, excerpt};

pub(super) const NAME: &str = "Piskvorky";

pub(super) fn read(text: &str) -> Result<Record<'_>, Fault<'_>> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty()).peekable();

    let header = lines.next().unwrap_or(text);
    let expected = || fault(format_args!("expected a header such as {NAME} 20x20, 7:7, 0"), header);
    let (width, height) = size(header).ok_or_else(expected)?;
    let mut record = Record::new(width, height, header)?;

    let league = lines.clone().next_back().and_then(|last| last.split_once(','));
    let is_name = |name: &str| name.trim().matches(char::is_alphabetic).count() > 2;
    if let Some((_, name)) = league.filter(|it| it.0.parse::<u8>().is_ok() && is_name(it.1)) {
        record.variant = Variant::named(name);
        lines.next_back();
    }

    while let Some(&source) = lines.peek()
        && let Some((x, y)) = point(source)
    {
        if !(1..=width).contains(&x) || !(1..=height).contains(&y) {
            return Err(fault(format_args!("{x},{y} is off the {width}×{height} board"), source));
        } else if record.moves.len() == width * height {
            return Err(fault("there are more moves than cells", source));
        }
        record.moves.push(Entry { cell: Cell::new(x - 1, height - y), player: None, source });
        lines.next();
    }

    // A damaged move must not pass for the trailer, which would cut the game short.
    let is_whole_move = |line: &str| point(line).is_some() && line.matches(',').count() == 2;
    if let Some(&first) = lines.peek()
        && (first.contains([',', ';', '\t']) || lines.clone().any(is_whole_move))
    {
        let found = excerpt(first);
        return Err(fault(
            format_args!("expected a move as x,y,milliseconds, not \"{found}\""),
            first,
        ));
    }

    let names: Vec<_> = lines.take_while(|line| line.parse::<i64>().is_err()).take(3).collect();
    if let [first, second] = names[..] {
        record.names = [first, second].map(|name| Some(without_extension(name).to_owned()));
        // The header's last number says which of the two began.
        if header.rsplit(',').next().is_some_and(|last| last.trim() == "1") {
            record.names.reverse();
        }
    }
    Ok(record)
}

fn size(header: &str) -> Option<(usize, usize)> {
    let (name, rest) = header.split_once(char::is_whitespace)?;
    let (width, height) = rest.split(',').next()?.split_once(['x', 'X'])?;
    let size = (width.trim().parse().ok()?, height.trim().parse().ok()?);
    name.eq_ignore_ascii_case(NAME).then_some(size)
}

fn point(line: &str) -> Option<(usize, usize)> {
    let mut fields = line.split(',').map(str::trim);
    let point = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let is_time = |field: &str| field.parse::<i64>().is_ok();
    (fields.next().is_none_or(is_time) && fields.next().is_none()).then_some(point)
}

fn without_extension(program: &str) -> &str {
    program.strip_suffix(".zip").or(program.strip_suffix(".exe")).unwrap_or(program)
}
