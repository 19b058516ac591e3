//! The properties along an SGF's main line.
//!
//! The parser's errors have no place, and a deep enough tree overflows the stack when it is
//! dropped. So the properties are cut apart here, and it gets each by itself.

use sgf_parse::GameTree;
use sgf_parse::unknown_game::Prop;

use super::fault;
use crate::formats::field::Fault;
use crate::rules::excerpt;

/// Over thirty for each move of the longest game.
const MOST_VALUES: usize = 100_000;

pub(super) fn opens_game(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// The first game's properties, each with its text. The main line takes each first variation, so
/// it ends at the first `)`.
pub(super) fn main_line(text: &str) -> Result<Vec<(Prop, &str)>, Fault<'_>> {
    let game = text.match_indices('(').map(|(at, _)| &text[at..]).find(|rest| opens_game(rest));
    let mut rest = game.ok_or_else(|| fault("expected a game that begins with (;", text))?;
    let (mut properties, mut values) = (Vec::new(), 0);
    loop {
        let from = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '(' | ';'));
        if from.starts_with(')') {
            return Ok(properties);
        } else if from.is_empty() {
            return Err(fault("the text ends before the game's closing )", rest));
        }
        rest = from.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).trim_start();
        while rest.starts_with('[') {
            values += 1;
            if values > MOST_VALUES {
                return Err(fault(format_args!("more than {MOST_VALUES} values"), rest));
            }
            rest = after_value(rest)
                .ok_or_else(|| fault("this [ is never closed", rest))?
                .trim_start();
        }
        let source = from[..from.len() - rest.len()].trim_end();
        let property = parse(source).ok_or_else(|| {
            let found = excerpt(from.lines().next().unwrap_or(from));
            fault(format_args!("expected a property such as B[hh], not \"{found}\""), from)
        })?;
        properties.push((property, source));
    }
}

fn after_value(text: &str) -> Option<&str> {
    let mut signs = text.chars();
    loop {
        match signs.next()? {
            ']' => return Some(signs.as_str()),
            '\\' => _ = signs.next(),
            _ => {}
        }
    }
}

fn parse(source: &str) -> Option<Prop> {
    let GameTree::Unknown(mut root) =
        sgf_parse::parse(&format!("(;GM[4];{source})")).ok()?.pop()?
    else {
        return None;
    };
    // The parser drops a name's small letters, so that b[hh] would be a property without one.
    let is_named = |property: &Prop| !matches!(property, Prop::Unknown(name, _) if name.is_empty());
    root.children.pop()?.properties.pop().filter(is_named)
}
