//! Cells and labels as emoji, for both writing and reading.

use super::Square;
use crate::rules::{PlayerId, Rules};

const EMPTY: char = '⚪';
const DISCS: &str = "🔴🟡🔵🟢🟣🟠🟤";
const SQUARES: [char; 2] = ['⬛', '⬜'];
const CIRCLES: [char; 2] = ['⚫', EMPTY];
const BLOCK: char = '🧱';
/// They follow a digit, to ask for its emoji form and to put that on a key.
pub(super) const EMOJI_FORM: char = '\u{fe0f}';
pub(super) const KEYCAP: char = '\u{20e3}';
const TEN: char = '🔟';
const LETTERS: std::ops::RangeInclusive<char> = '🇦'..='🇿';
/// Follows each letter, since two side by side would turn into a country's flag.
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// In turn order. Unicode has only seven coloured discs, so animals, food, faces and vehicles follow.
fn pieces() -> impl Iterator<Item = char> {
    let others = ['🐀'..='🐾', '🍅'..='🍼', '😀'..='🙏', '🚀'..='🛅'];
    DISCS.chars().chain(others.into_iter().flatten()).take(Rules::MAX_PLAYERS)
}

impl Square {
    /// ⚪ if it is empty, 🧱 for a block, and 🔴 🟡 🔵 🟢 🟣 🟠 🟤 for the first seven players, whatever
    /// their seats' colours. Each later player has an animal or some other picture.
    ///
    /// ```
    /// use inarow::{PlayerId, Square};
    ///
    /// assert_eq!(Square::Piece(PlayerId::SECOND).emoji(), '🟡');
    /// ```
    pub fn emoji(self) -> char {
        match self {
            Self::Empty => EMPTY,
            Self::Blocked => BLOCK,
            Self::Piece(player) => pieces().nth(player.index()).unwrap_or('❓'),
        }
    }

    pub(super) fn from_emoji(emoji: char) -> Option<Self> {
        match emoji {
            EMPTY => Some(Self::Empty),
            BLOCK => Some(Self::Blocked),
            _ => Some(Self::Piece(PlayerId::new(pieces().position(|it| it == emoji)? as u8))),
        }
    }
}

/// Other programs draw discs of any two colours, on black or white squares or circles. Between two
/// players, the colour with more discs moved first.
pub(super) fn in_usual_colors(rows: &[&str], is_for_two: bool) -> Vec<String> {
    let count = |sign: char| rows.iter().map(|row| row.matches(sign).count()).sum::<usize>();
    let has_other_ground = SQUARES.into_iter().any(|sign| count(sign) > 0);
    let ground = CIRCLES.into_iter().max_by_key(|&circle| count(circle));
    let ground = ground.filter(|&it| !has_other_ground && (it == EMPTY || count('.') == 0));
    let is_disc = |&sign: &char| Some(sign) != ground && count(sign) > 0;
    let mut discs = Vec::from_iter(DISCS.chars().chain(CIRCLES).filter(is_disc));
    let usual = Vec::from_iter(DISCS.chars().take(2));
    if !is_for_two || discs.len() > 2 || discs.iter().all(|disc| usual.contains(disc)) {
        discs.clear();
    }
    discs.sort_by_key(|&disc| std::cmp::Reverse(count(disc)));
    let recolor = |sign| match discs.iter().position(|&disc| disc == sign) {
        Some(player) => usual[player],
        None if SQUARES.contains(&sign) || Some(sign) == ground => EMPTY,
        None => sign,
    };
    rows.iter().map(|row| row.chars().map(recolor).collect()).collect()
}

/// One emoji for a column's label: 🔟, or else its last digit or letter.
pub(crate) fn label(label: &str) -> String {
    let Some(last) = label.chars().last().filter(|_| label != "10") else { return TEN.into() };
    match ('a'..='z').zip(LETTERS).find(|&(letter, _)| letter == last) {
        Some((_, letter)) => format!("{letter}{ZERO_WIDTH_SPACE}"),
        None => format!("{last}{EMOJI_FORM}{KEYCAP}"),
    }
}

/// How many such labels a line has, if it has nothing else.
pub(super) fn count_labels(line: &str) -> Option<usize> {
    let ends_label = |c: char| matches!(c, KEYCAP | TEN) || LETTERS.contains(&c);
    let is_within = |c| matches!(c, '0'..='9' | ' ' | EMOJI_FORM | ZERO_WIDTH_SPACE);
    let count = line.matches(ends_label).count();
    (count > 0 && line.chars().all(|c| ends_label(c) || is_within(c))).then_some(count)
}
