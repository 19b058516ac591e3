//! SGF's syntax, for any game. A tree is read as flat tokens, so no depth can overflow the stack.

use std::str::FromStr;

use super::fault;
use crate::formats::field::Fault;
use crate::rules::excerpt;

/// Over thirty for each move of the longest game.
const MOST_VALUES: usize = 100_000;

pub(super) enum Token<'a> {
    /// `(`, which begins the game or a variation.
    Open,
    /// `)`
    Close,
    /// `;`
    Node,
    Property(Property<'a>),
}

/// Such as `AB[aa][bb]`.
pub(super) struct Property<'a> {
    /// Only the capitals, as old files may write `AddBlack`.
    pub name: String,
    /// One or more, with their escapes undone.
    pub values: Vec<String>,
    /// The text that it was read from.
    pub source: &'a str,
}

impl<'a> Property<'a> {
    /// Its only value.
    pub fn parse<T: FromStr>(&self) -> Result<T, Fault<'a>> {
        match &self.values[..] {
            [value] => value.trim().parse().map_err(|_| self.invalid()),
            _ => Err(self.invalid()),
        }
    }

    pub fn invalid(&self) -> Fault<'a> {
        let found = excerpt(&self.values.join("]["));
        fault(format_args!("{} cannot be [{found}]", self.name), self.source)
    }
}

pub(super) fn opens_game(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// The properties along the first game's main line. That takes each first variation, so it ends at
/// the first `)`.
pub(super) fn main_line(text: &str) -> Result<Vec<Property<'_>>, Fault<'_>> {
    let (mut tokenizer, mut properties) =
        (Tokenizer::at_first_game(text, MOST_VALUES)?, Vec::new());
    loop {
        match tokenizer.token()? {
            Token::Open | Token::Node => {}
            Token::Property(property) => properties.push(property),
            Token::Close => return Ok(properties),
        }
    }
}

/// Where each game after the first begins.
pub(super) fn later_games(text: &str) -> Vec<usize> {
    let (mut starts, mut rest) = (Vec::new(), text);
    while let Ok(mut tokenizer) = Tokenizer::at_first_game(rest, usize::MAX) {
        let start = text.len() - tokenizer.rest.len();
        starts.push(start);
        if tokenizer.token().and_then(|_| tokenizer.skip_variation()).is_err() {
            // A damaged game must not swallow the rest. No variation names its format or its game.
            let lines = text[start..].match_indices('\n').map(|(at, _)| start + at + 1);
            let is_game =
                |&at: &usize| ["(;FF[", "(;GM["].iter().any(|it| text[at..].starts_with(it));
            starts.extend(lines.filter(is_game));
            break;
        }
        rest = tokenizer.rest;
    }
    starts.into_iter().skip(1).collect()
}

/// Text as a value, without its brackets.
pub(super) fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace(']', r"\]").replace(':', r"\:")
}

pub(super) struct Tokenizer<'a> {
    rest: &'a str,
    values_read: usize,
    most_values: usize,
}

impl<'a> Tokenizer<'a> {
    /// Any text may come before a game, such as a mail's headers.
    pub fn at_first_game(text: &'a str, most_values: usize) -> Result<Self, Fault<'a>> {
        let game = text.match_indices('(').map(|(at, _)| &text[at..]).find(|rest| opens_game(rest));
        let rest = game.ok_or_else(|| fault("expected a game that begins with (;", text))?;
        Ok(Self { rest, values_read: 0, most_values })
    }

    pub fn rest(&self) -> &'a str {
        self.rest.trim_start()
    }

    /// Goes on to just before the `)` of the present variation, and returns the text passed.
    pub fn skip_variation(&mut self) -> Result<&'a str, Fault<'a>> {
        let (text, mut depth) = (self.rest, 0_usize);
        while depth > 0 || !self.rest().starts_with(')') {
            match self.token()? {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                _ => {}
            }
        }
        Ok(self.read_since(text))
    }

    pub fn token(&mut self) -> Result<Token<'a>, Fault<'a>> {
        let text = self.rest.trim_start();
        let token = match text.chars().next() {
            Some('(') => Token::Open,
            Some(')') => Token::Close,
            Some(';') => Token::Node,
            Some(_) => return self.property(text).map(Token::Property),
            None => return Err(fault("the text ends before the game's closing )", self.rest)),
        };
        self.rest = &text[1..];
        Ok(token)
    }

    fn property(&mut self, text: &'a str) -> Result<Property<'a>, Fault<'a>> {
        self.rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let name: String = self.read_since(text).matches(char::is_uppercase).collect();
        let mut values = Vec::new();
        while self.rest.trim_start().starts_with('[') {
            values.push(self.value()?);
        }
        if name.is_empty() || values.is_empty() {
            let found = excerpt(text.lines().next().unwrap_or(text));
            let message = format_args!("expected a property such as B[hh], not \"{found}\"");
            return Err(fault(message, text));
        }
        Ok(Property { name, values, source: self.read_since(text) })
    }

    fn value(&mut self) -> Result<String, Fault<'a>> {
        let text = self.rest.trim_start();
        self.values_read += 1;
        if self.values_read > self.most_values {
            return Err(fault(format_args!("more than {} values", self.most_values), text));
        }
        let (mut characters, mut value) = (text[1..].chars(), String::new());
        loop {
            match characters.next().ok_or_else(|| fault("this [ is never closed", text))? {
                ']' => break,
                // Before a line's end it joins the two lines.
                '\\' if characters.as_str().starts_with("\r\n") => _ = characters.nth(1),
                '\\' => value.extend(characters.next().filter(|&c| c != '\n')),
                other => value.push(other),
            }
        }
        self.rest = characters.as_str();
        Ok(value)
    }

    fn read_since(&self, text: &'a str) -> &'a str {
        &text[..text.len() - self.rest.len()]
    }
}
