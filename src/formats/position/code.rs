//! Share codes: `inarow1-`, and then in URL-safe Base64 the packed rules, start and moves, and
//! their CRC-32. Codes stand in people's links, so version 1 never changes.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::error::Cause;
use crate::formats::Overrides;
use crate::rules::{
    Cell, Diagram, Game, Placement, PlayerId, Rules, Setup, Square, Surface, excerpt,
};

/// As a column's letters it is off every board, so that no code is a list of moves.
const NAME: &str = "inarow";
const VERSION: &str = "1";
/// A code is looked for up to each of this many spaces, and otherwise up to the last.
const MOST_BREAKS: usize = 20;

/// The greatest values that the fields have room for.
const SIDE: usize = 1023;
const PLAYERS: usize = 255;
const STONES: usize = 15;
const CHOICE: usize = 3;

/// Each with whether it is Renju's.
const PLACEMENTS: [(Placement, bool); 3] =
    [(Placement::Gravity, false), (Placement::Free, false), (Placement::Free, true)];
const SURFACES: [Surface; 3] = [Surface::Flat, Surface::Cylinder, Surface::Torus];

impl Game {
    /// One URL-safe word with the rules, the start and the moves, which a
    /// [`PositionReader`](crate::PositionReader) reads back. It has a check against damage.
    pub fn share_code(&self) -> String {
        let (rules, mut packer) = (self.rules(), Packer::default());
        pack_rules(rules, &mut packer);
        packer.put(self.start().is_some().into(), 1);
        if let Some(start) = self.start() {
            pack_start(self, start, &mut packer);
        }
        packer.put(self.ply(), rules.area());
        for action in self.moves().filter_map(|mv| rules.action_of(mv)) {
            packer.put(action, rules.action_count() - 1);
        }
        format!("{NAME}{VERSION}-{}", encode(packer.bytes))
    }
}

pub(super) fn encode(mut bytes: Vec<u8>) -> String {
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    URL_SAFE_NO_PAD.encode(bytes)
}

/// What was encoded at the start of a text, and the text after it. Mail breaks long words, and
/// people write on after a link, so the check says where it ends.
fn decode(text: &str) -> Option<(Vec<u8>, &str)> {
    let is_part =
        |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_') || c.is_whitespace();
    let length = text.find(|c| !is_part(c)).unwrap_or(text.len());
    let breaks = text[..length].match_indices(char::is_whitespace).map(|(at, _)| at);
    breaks.take(MOST_BREAKS).chain([length]).find_map(|end| {
        let bytes = URL_SAFE_NO_PAD.decode(text[..end].replace(char::is_whitespace, "")).ok()?;
        let (data, sum) = bytes.split_last_chunk().filter(|it| !it.0.is_empty())?;
        (crc32fast::hash(data).to_be_bytes() == *sum).then(|| (data.to_vec(), &text[end..]))
    })
}

/// What follows the name, in a code by itself or in an address.
pub(super) fn find(text: &str) -> Option<&str> {
    let starts = [0].into_iter().chain(text.match_indices('#').map(|(at, _)| at + 1));
    let mut codes = starts.filter_map(|at| text[at..].strip_prefix(NAME));
    codes.find(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The game, and the details of a link that has them.
pub(super) fn read(code: &str, stated: &Overrides) -> Result<(Game, Option<Vec<u8>>), Cause> {
    let damaged = || Cause::Other("it is mistyped or cut short; copy it again".to_owned());
    let (version, packed) = code.split_once('-').ok_or_else(damaged)?;
    if version != VERSION {
        return Err(Cause::Other(format!(
            "version {} is from a newer inarow; this one reads version {VERSION}",
            excerpt(version)
        )));
    }
    let (bytes, rest) = decode(packed).ok_or_else(damaged)?;
    let game = unpack(&mut Unpacker { bytes: &bytes, at: 0 }).ok_or_else(damaged)?;
    stated.check_against(&game, "the game")?;
    // A full stop may also end a sentence.
    let details = match rest.trim_start().strip_prefix('.') {
        Some(details) if details.starts_with(|c: char| c.is_ascii_alphanumeric()) => {
            Some(decode(details).ok_or_else(damaged)?)
        }
        Some(details) => decode(details),
        None => None,
    };
    Ok((game, details.map(|(bytes, _)| bytes)))
}

fn unpack(from: &mut Unpacker) -> Option<Game> {
    let rules = unpack_rules(from)?;
    let mut game = match from.take(1)? {
        0 => Game::new(rules),
        _ => Game::from_diagram(rules, &unpack_start(rules, from)?).ok()?,
    };
    for _ in 0..from.take(rules.area())? {
        game.play(rules.move_of(from.take(rules.action_count() - 1)?)?).ok()?;
    }
    Some(game)
}

fn pack_rules(rules: Rules, to: &mut Packer) {
    let Setup {
        width,
        height,
        connect,
        players,
        placement,
        surface,
        exact,
        misere,
        renju,
        stones,
        first_stones,
    } = rules.setup();
    [width, height, connect].into_iter().for_each(|length| to.put(length, SIDE));
    to.put(players, PLAYERS);
    to.put(PLACEMENTS.iter().take_while(|&&other| other != (placement, renju)).count(), CHOICE);
    to.put(SURFACES.iter().take_while(|&&other| other != surface).count(), CHOICE);
    [exact, misere].into_iter().for_each(|holds| to.put(holds.into(), 1));
    [stones, first_stones].into_iter().for_each(|count| to.put(count, STONES));
}

fn unpack_rules(from: &mut Unpacker) -> Option<Rules> {
    let (width, height, connect) = (from.take(SIDE)?, from.take(SIDE)?, from.take(SIDE)?);
    let (players, (placement, renju)) = (from.take(PLAYERS)?, *PLACEMENTS.get(from.take(CHOICE)?)?);
    let setup = Setup {
        width,
        height,
        connect,
        players,
        placement,
        renju,
        surface: *SURFACES.get(from.take(CHOICE)?)?,
        exact: from.take(1)? == 1,
        misere: from.take(1)? == 1,
        stones: from.take(STONES)?,
        first_stones: from.take(STONES)?,
    };
    setup.rules().ok()
}

/// Players go by their numbers, so that 0 is a block, or a turn that the counts give.
fn pack_start(game: &Game, start: &Diagram, to: &mut Packer) {
    let (rules, squares) = (game.rules(), game.starting_squares());
    to.put(start.to_move().map_or(0, PlayerId::number), rules.players());
    to.put(start.to_place().unwrap_or(0), STONES);
    to.put(squares.len(), rules.area());
    for &(cell, _) in squares {
        to.put(cell.column(), rules.width() - 1);
        to.put(cell.row(), rules.height() - 1);
        to.put(game.owner(cell).map_or(0, PlayerId::number), rules.players());
    }
}

fn unpack_start(rules: Rules, from: &mut Unpacker) -> Option<Diagram> {
    let player = |number: usize| number.checked_sub(1).map(|index| PlayerId::new(index as u8));
    let mut start = Diagram::empty(rules);
    start = start.with_to_move(player(from.take(rules.players())?));
    if let pieces @ 1.. = from.take(STONES)? {
        start = start.with_to_place(pieces);
    }
    for _ in 0..from.take(rules.area())? {
        let cell = Cell::new(from.take(rules.width() - 1)?, from.take(rules.height() - 1)?);
        start.set(cell, player(from.take(rules.players())?).map_or(Square::Blocked, Square::Piece));
    }
    Some(start)
}

/// Packs numbers into bytes, high bit first. Each takes the bits that its greatest value needs.
#[derive(Default)]
struct Packer {
    bytes: Vec<u8>,
    length: usize,
}

struct Unpacker<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Packer {
    fn put(&mut self, number: usize, most: usize) {
        for place in (0..bits_for(most)).rev() {
            self.bytes.resize(self.length / 8 + 1, 0);
            self.bytes[self.length / 8] |= ((number >> place & 1) as u8) << (7 - self.length % 8);
            self.length += 1;
        }
    }
}

impl Unpacker<'_> {
    fn take(&mut self, most: usize) -> Option<usize> {
        let mut number = 0;
        for _ in 0..bits_for(most) {
            number =
                number << 1 | usize::from(self.bytes.get(self.at / 8)? >> (7 - self.at % 8) & 1);
            self.at += 1;
        }
        (number <= most).then_some(number)
    }
}

fn bits_for(most: usize) -> u32 {
    usize::BITS - most.leading_zeros()
}
