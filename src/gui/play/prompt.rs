//! The game screen's remarks and questions: their words, their buttons and their keys.

use super::{Message, Play};
use crate::gui::keys::{Key, Press};
use crate::gui::parts::counted;
use crate::gui::stage::{Headline, Mood, Words};
use crate::gui::style::Emphasis;
use crate::gui::tool::Tool;
use crate::{Cell, Foul, PlayerId};

pub(super) enum Prompt {
    /// Why the last input did nothing.
    Remark(String),
    Resign(PlayerId),
    /// This player offers a draw.
    Draw(PlayerId),
    /// The person has chosen this forbidden cell.
    Foul(Cell, Foul),
    DeleteLine,
    Promote,
    /// The comment is being typed.
    Comment,
}

impl Prompt {
    pub fn is_question(&self) -> bool {
        !matches!(self, Self::Remark(_))
    }

    /// Whether a key says yes, if it answers the question.
    pub fn answer_by(&self, press: Press) -> Option<bool> {
        match (self, press.key) {
            _ if press.repeat || !self.is_question() => None,
            // Enter has just chosen the cell, and a second press of it must not lose the game.
            (Self::Foul(..), Key::Enter) | (_, Key::Escape) => Some(false),
            (Self::Foul(..), Key::Letter('y')) | (_, Key::Enter) => Some(true),
            _ => None,
        }
    }

    /// The question takes the place of the usual headline.
    pub fn headline(&self, play: &Play, usual: Headline<Message>) -> Headline<Message> {
        let session = &play.session;
        let yes = |label| Tool::new(label, Message::Answer(true)).tip(label, "Enter");
        let (player, title, words, yes) = match *self {
            Self::Remark(_) | Self::Comment => return usual,
            Self::Foul(cell, foul) => {
                let other = Tool::new("Choose another", Message::Answer(false)).main_if(true);
                let anyway = Tool::new("Play it", Message::Answer(true)).tip("Play it", "Y");
                let buttons = vec![vec![
                    other.tip("Choose another", "Enter"),
                    anyway.emphasis(Emphasis::Grave),
                ]];
                let (title, words) = ("A foul".to_owned(), Words::Warning(forbids(cell, foul)));
                return Headline { title, words, buttons, ..usual };
            }
            Self::DeleteLine => {
                let moves = counted(play.line().ply() - play.last_fork(), "move");
                let words = format!("Its last {moves} will go, with any comments.");
                (None, "Delete this line?", words, yes("Delete").emphasis(Emphasis::Grave))
            }
            Self::Promote => {
                let words = "It becomes the game, as a second try that counts for no result. \
                             The game's moves stay as a side line.";
                (None, "Promote this line?", words.to_owned(), yes("Promote").main_if(true))
            }
            Self::Resign(player) => {
                let name = session.name(player);
                let who = if play.you() == Some(player) { "you" } else { &name };
                let words = match session.table().remaining().len() {
                    ..=2 => format!("The game ends as a loss for {who}."),
                    _ => format!("It is a loss for {who}, and the others play on."),
                };
                (Some(player), "Resign?", words, yes("Yes, resign").emphasis(Emphasis::Grave))
            }
            Self::Draw(player) => {
                let words =
                    format!("{} offers a draw. Does everybody agree?", session.name(player));
                (Some(player), "A draw?", words, yes("Agree").main_if(true))
            }
        };
        let no = if player.is_some() { "Keep playing" } else { "Cancel" };
        Headline {
            look: player.map(|it| session.looks()[it.index()]),
            title: title.to_owned(),
            detail: None,
            mood: Mood::Calm,
            words: Words::Plain(words),
            buttons: vec![vec![yes, Tool::new(no, Message::Answer(false)).tip(no, "Escape")]],
        }
    }

    /// The question, for a screen reader.
    pub fn spoken(&self) -> Option<String> {
        let words = match *self {
            Self::Remark(_) | Self::Comment => return None,
            Self::Resign(_) => "Resign? Enter does, and Escape plays on.",
            Self::Draw(_) => "A draw? Enter agrees, and Escape plays on.",
            Self::Foul(cell, foul) => {
                &format!("{} Y plays it, and Enter chooses another.", forbids(cell, foul))
            }
            Self::DeleteLine => "Delete this line? Enter does, and Escape keeps it.",
            Self::Promote => "Promote this line? Enter does, and Escape cancels.",
        };
        Some(words.to_owned())
    }
}

pub(super) fn forbids(cell: Cell, foul: Foul) -> String {
    format!("{cell} is forbidden: it makes {foul}, which loses.")
}
