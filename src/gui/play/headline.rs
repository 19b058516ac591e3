//! What the game screen says first, and the buttons that answer it.

use std::cmp::Ordering;

use super::{Hint, Message, Play, Question};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::context::Context;
use crate::gui::parts::counted;
use crate::gui::stage::{Headline, Mood, Words};
use crate::gui::style::Emphasis;
use crate::gui::tool::Tool;
use crate::rules::Cell;

impl Play {
    pub(super) fn headline(&self, context: Context) -> Headline<Message> {
        let (title, detail) = self.status();
        let look =
            self.mover().or(self.winner()).map(|player| self.session.looks()[player.index()]);
        let (words, buttons) = (self.words(context), self.buttons(context));
        let mood = match self.shows_result() {
            true if self.winner().is_some_and(|it| self.session.is_moved_by_hand(it)) => {
                Mood::Triumph
            }
            true => Mood::Result,
            false if self.is_waiting_for_computer() => Mood::Busy,
            false => Mood::Calm,
        };
        let usual = Headline { look, title, detail, mood, words, buttons };
        let Some(question) = self.question else { return usual };
        let yes = |label| Tool::new(label, Message::Answer(true)).tip(label, "Enter");
        let (player, title, words, yes) = match question {
            Question::Resign(player) => {
                let who = if self.session.you() == Some(player) {
                    "you".to_owned()
                } else {
                    self.name(player)
                };
                (
                    player,
                    "Resign?",
                    format!("The game ends as a loss for {who}."),
                    yes("Yes, resign").emphasis(Emphasis::Grave),
                )
            }
            Question::Draw => {
                let player = self.session.game().turn();
                let words = format!("{} offers a draw. Does everybody agree?", self.name(player));
                (player, "A draw?", words, yes("Agree").main_if(true))
            }
        };
        Headline {
            look: Some(self.session.looks()[player.index()]),
            title: title.to_owned(),
            detail: None,
            mood: Mood::Calm,
            words: Words::Plain(words),
            buttons: vec![vec![
                yes,
                Tool::new("Keep playing", Message::Answer(false)).tip("Keep playing", "Escape"),
            ]],
        }
    }

    /// Whether the result is on show, with the ways on from it.
    pub(super) fn shows_result(&self) -> bool {
        self.mover().is_none() && self.lines.is_none() && self.review.is_none()
    }

    fn words(&self, context: Context) -> Words {
        let alarm = || context.preferences.shows_threats.then(|| self.alarm()).flatten();
        match (&self.remark, self.aim.echo(), &self.analyst.hint, self.lesson()) {
            (Some(remark), ..) => Words::Warning(remark.clone()),
            (_, Some(typed), ..) => Words::Typed(typed),
            (_, _, Hint::Coming, _) => Words::Faint("Looking for a good move…".to_owned()),
            (_, _, Hint::Given(hint), _) => Words::Plain(hint.text().to_owned()),
            (.., Some(lesson)) => Words::Plain(lesson.words()),
            _ if self.review.as_ref().is_some_and(|review| !review.is_done()) => {
                Words::Faint("The coach is going through the game.".to_owned())
            }
            _ if self.review.is_some() => {
                Words::Faint("Choose a mistake, or any point of the graph.".to_owned())
            }
            _ if self.shows_result() => Words::Plain(self.farewell()),
            _ => (self.urgent_warning().or_else(alarm).map(Words::Warning))
                .or_else(|| self.best_line().map(Words::Plain))
                .or_else(|| self.rivals_moves().map(Words::Plain))
                .unwrap_or_else(|| Words::Faint(self.instructions(context.is_small()))),
        }
    }

    fn farewell(&self) -> String {
        let advice = match self.session.your_result() {
            _ if !self.can(Action::PlayAgain) => {
                return "This position is a finished game.".to_owned();
            }
            Some(Ordering::Greater) => "Well played!",
            Some(Ordering::Less) if self.session.ending().is_none() => {
                "The review shows where it turned."
            }
            _ => "Play again?",
        };
        format!("The game took {}.\n{advice}", counted(self.session.game().ply(), "move"))
    }

    fn buttons(&self, context: Context) -> Vec<Vec<Tool<Message>>> {
        let main = |action, label| self.tool(action, label).main_if(true);
        // Under the board the button changes what is in view, so there it can't depend on that.
        let is_unseen = |&cell: &Cell| match context.is_narrow() {
            true => self.camera.needs_map(),
            false => !self.camera.view().shows(cell),
        };
        let unseen = self.urgent.map(|threat| threat.cell()).filter(is_unseen);
        let is_last = self.review.as_ref().is_some_and(|it| it.ends_at(self.shown().ply()));
        let line = match self.lesson() {
            Some(lesson) if lesson.is_asked() => {
                vec![main(Action::Hint, "Tell me"), self.tool(Action::NextMistake, "Skip")]
            }
            Some(_) if is_last && self.can(Action::PlayAgain) => {
                vec![
                    main(Action::PlayAgain, "Play again"),
                    self.tool(Action::PlayOn, "Try from here"),
                ]
            }
            Some(_) => {
                vec![main(Action::NextMistake, "Next"), self.tool(Action::PlayOn, "Try from here")]
            }
            None if self.lines.is_some() && context.is_narrow() => return Vec::new(),
            None if self.lines.is_some() => vec![self.tool(Action::PlayOn, "Play from here")],
            None if self.earlier.is_some() => {
                vec![main(Action::PlayOn, "Play from here"), self.tool(Action::Last, "To the end")]
            }
            None if !self.can(Action::PlayAgain) => {
                vec![main(Action::NewGame, "New game"), self.tool(Action::Edit, "Edit")]
            }
            None if self.mover().is_none() => return self.ways_on(context),
            None if self.session.is_by_hand() => {
                vec![main(Action::PlayOn, "Play on"), self.tool(Action::Edit, "Edit")]
            }
            None => Vec::from_iter(unseen.map(|cell| {
                Tool::new("Show me", Message::Find(cell)).icon(Icon::EYE).emphasis(Emphasis::Grave)
            })),
        };
        if line.is_empty() { Vec::new() } else { vec![line] }
    }

    /// From a finished game. Under a board, the tools have the second row.
    fn ways_on(&self, context: Context) -> Vec<Vec<Tool<Message>>> {
        let (other, is_urged) =
            self.offer().unwrap_or_else(|| (self.tool(Action::NewGame, "New game"), false));
        let first = vec![
            self.tool(Action::PlayAgain, "Play again").main_if(!is_urged),
            other.main_if(is_urged),
        ];
        let second = vec![self.tool(Action::Review, "Review"), self.tool(Action::Share, "Share")];
        if context.is_narrow() || self.review.is_some() { vec![first] } else { vec![first, second] }
    }
}
