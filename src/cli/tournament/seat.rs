//! The seats of a match, as the command line gives them.

use std::time::Duration;

use anyhow::Context;
use inarow::{Entrant, Level, Sparring};

use crate::protocol::ugi::{OutsideProgram, Programs};

#[derive(Clone)]
pub struct SeatArg {
    pub name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    /// With any time of its own.
    Level(Level, Option<Duration>),
    Sparring(Sparring, Option<Duration>),
    /// A program and its arguments.
    Outside(Vec<String>),
}

impl SeatArg {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let kind = if let Some(command) = text.trim().strip_prefix("ugi:") {
            let words = split(command, cfg!(windows)).filter(|words| !words.is_empty());
            Kind::Outside(words.context("ugi: needs a command after it, with its quotes closed")?)
        } else {
            let (name, time) =
                text.split_once('@').map_or((text, None), |(name, time)| (name, Some(time)));
            let time = time.map(|time| time.trim().parse().map(Duration::from_millis)).transpose();
            let time = time.ok().context("after @ comes a whole number of milliseconds")?;
            match name.trim().to_lowercase().as_str() {
                "uct" => Kind::Sparring(Sparring::Uct, time),
                "paranoid" => Kind::Sparring(Sparring::Paranoid, time),
                _ => Kind::Level(name.parse()?, time),
            }
        };
        Ok(Self { name: text.trim().replace(char::is_control, " "), kind })
    }

    /// `None` for any other player.
    pub fn level(&self) -> Option<Level> {
        match self.kind {
            Kind::Level(level, _) => Some(level),
            _ => None,
        }
    }

    pub fn entrant(&self, programs: &Programs) -> Entrant {
        match self.kind.clone() {
            Kind::Level(level, None) => Entrant::from(level).with_name(&self.name),
            Kind::Level(level, Some(time)) => {
                Entrant::from(level).with_name(&self.name).with_time(time)
            }
            Kind::Sparring(kind, time) => kind.entrant(&self.name, time),
            Kind::Outside(command) => {
                let programs = programs.clone();
                Entrant::new(&self.name, move |seed| {
                    Box::new(OutsideProgram::new(command.clone(), seed, programs.clone()))
                })
            }
        }
    }
}

/// Splits a command into words as a POSIX shell does.
fn split(command: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    // No argument can hold a NUL, so it is free to stand in for a backslash.
    let hidden = command.replace('\\', if keeps_backslashes { "\0" } else { "\\" });
    Some(shlex::split(&hidden)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[test]
fn backslashes_stay_on_windows_and_escape_elsewhere() {
    let windows = r#"C:\engines\foo.exe "C:\My Nets\" '\\host\a b' -x"#;
    let words = [r"C:\engines\foo.exe", r"C:\My Nets\", r"\\host\a b", "-x"];
    assert_eq!(split(windows, true).unwrap(), words);
    assert_eq!(split(r"./my\ engine 'a\b'", false).unwrap(), ["./my engine", r"a\b"]);
    assert_eq!(split(r#""C:\open"#, true), None);
}
