//! What the game screen says: the state of the game, advice, and the buttons that answer it.

use std::cmp::Ordering;

use super::analyst::Hint;
use super::pace::State;
use super::review::Entry;
use super::{Message, Play, Prompt, levels, stepping};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::board::SMALLEST_TAPPED;
use crate::gui::context::Context;
use crate::gui::parts::{counted, sentence};
use crate::gui::session::Unrated;
use crate::gui::stage::{Headline, Mood, Words};
use crate::gui::style::Emphasis;
use crate::gui::tool::Tool;
use crate::gui::verdict::{Length, SMALLEST_SPELLED, SMALLEST_WRITTEN, Verdict};
use crate::gui::wording;
use crate::{Cell, SavedGame};

/// The words have room for the moves of this many rivals.
const MOST_RIVALS: usize = 6;

impl Play {
    pub(super) fn headline(&self, context: Context) -> Headline<Message> {
        if let Some(walkthrough) = &self.walkthrough {
            return stepping::headline(walkthrough);
        }
        let (title, detail) = self.status();
        let look =
            self.mover().or(self.winner()).map(|player| self.session.looks()[player.index()]);
        let (words, buttons) = (self.words(context), self.buttons(context));
        let is_persons = |winner| self.is_by_hand() || self.session.is_here(winner);
        let mood = match self.shows_result() {
            true if self.winner().is_some_and(is_persons) => Mood::Triumph,
            true => Mood::Result,
            false if self.is_waiting_for_computer() => Mood::Busy,
            false => Mood::Calm,
        };
        let usual = Headline { look, title, detail, mood, words, buttons };
        let yes = |label| Tool::new(label, Message::Answer(true)).tip(label, "Enter");
        let (player, title, words, yes) = match self.prompt {
            None | Some(Prompt::Remark(_)) => return usual,
            Some(Prompt::Resign(player)) => {
                let name = self.session.name(player);
                let who = if self.you() == Some(player) { "you" } else { &name };
                let remains = |&it: &_| self.session.table().departure(it).is_none();
                let words = match self.shown().rules().player_ids().filter(remains).count() {
                    ..=2 => format!("The game ends as a loss for {who}."),
                    _ => format!("It is a loss for {who}, and the others play on."),
                };
                (player, "Resign?", words, yes("Yes, resign").emphasis(Emphasis::Grave))
            }
            Some(Prompt::Draw(player)) => {
                let words =
                    format!("{} offers a draw. Does everybody agree?", self.session.name(player));
                (player, "A draw?", words, yes("Agree").main_if(true))
            }
        };
        let no = Tool::new("Keep playing", Message::Answer(false)).tip("Keep playing", "Escape");
        let (look, title) = (Some(self.session.looks()[player.index()]), title.to_owned());
        let (words, buttons) = (Words::Plain(words), vec![vec![yes, no]]);
        Headline { look, title, detail: None, mood: Mood::Calm, words, buttons }
    }

    /// Whether the result is on show, with the ways on from it.
    pub(super) fn shows_result(&self) -> bool {
        self.mover().is_none() && !self.is_analysing() && self.review.is_none()
    }

    fn words(&self, context: Context) -> Words {
        let alarm = || context.preferences.shows_threats.then(|| self.alarm()).flatten();
        match (self.complaint(), self.aim.echo(), self.analyst.hint(), self.entry()) {
            (Some(complaint), ..) => Words::Warning(complaint),
            (_, Some(typed), ..) => Words::Typed(typed),
            _ if self.analyst.hint == Hint::Coming => {
                Words::Faint("Looking for a good move…".to_owned())
            }
            (_, _, Some(hint), _) => Words::Plain(hint.text().to_owned()),
            (.., Some(entry)) => Words::Plain(entry.words()),
            _ if self.review.as_ref().is_some_and(|review| !review.is_done()) => {
                Words::Faint("The coach is going through the game.".to_owned())
            }
            _ if self.review.is_some() => self.finish().map_or_else(
                || Words::Faint("Choose a mistake, or any point of the graph.".to_owned()),
                Words::Plain,
            ),
            _ if self.shows_result() => Words::Plain(self.farewell()),
            _ => (self.urgent_warning().or_else(alarm).map(Words::Warning))
                .or_else(|| self.best_line().map(Words::Plain))
                .or_else(|| self.rivals_moves().or(self.departures()).map(Words::Plain))
                .unwrap_or_else(|| Words::Faint(self.instructions(context.is_small()))),
        }
    }

    /// At the end of a game under review, how it was decided.
    fn finish(&self) -> Option<String> {
        self.review.as_ref()?.finish().filter(|_| !self.is_earlier()).map(str::to_owned)
    }

    /// Why the last input, or the computer, did nothing.
    fn complaint(&self) -> Option<String> {
        match (&self.prompt, &self.pace.state) {
            (Some(Prompt::Remark(why)), _) | (_, State::Failed(why)) => Some(why.clone()),
            _ => None,
        }
    }

    /// Who has left a game that goes on.
    fn departures(&self) -> Option<String> {
        let (table, rules) = (self.session.table(), self.shown().rules());
        let left = rules.player_ids().filter_map(|player| table.departure(player));
        let left: Vec<_> =
            left.filter_map(|it| wording::departure(table.config(), self.you(), it)).collect();
        let is_news = !self.is_analysing() && !self.is_earlier();
        (is_news && !left.is_empty())
            .then(|| format!("{}, and the others play on.", left.join(", ")))
    }

    fn farewell(&self) -> String {
        let saved = self.session.table().saved();
        let advice = match (self.session.your_result(), Unrated::explain(&saved)) {
            _ if !self.can(Action::PlayAgain) => {
                return "This position is a finished game.".to_owned();
            }
            // A game that has only been stepped through again is still the one that counted.
            (Some(_), Some(why)) if self.session.is_kept() => {
                &format!("It doesn't count, as {why}.")
            }
            (Some(Ordering::Greater), _) => "Well played!",
            (Some(Ordering::Less), _) if saved.ending().is_none() => {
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
            true => self.aim.camera.needs_map(),
            false => !self.aim.camera.view().shows(cell),
        };
        let unseen = self.urgent_threat().map(|threat| threat.cell()).filter(is_unseen);
        let is_last = self.review.as_ref().is_some_and(|it| it.ends_at(self.shown().ply()));
        let pair = |first, second: (Action, &str)| vec![first, self.tool(second.0, second.1)];
        let (edit, explain) = (
            (Action::Edit, "Edit"),
            self.told_line().map(|_| main(Action::Hint, "Show me").icon(Icon::EYE)),
        );
        let show = |cell| Tool::new("Show me", Message::Find(cell)).icon(Icon::EYE);
        let line = match self.entry() {
            Some(it) if it.is_asked() => {
                pair(main(Action::Hint, "Tell me"), (Action::NextMistake, "Skip"))
            }
            Some(_) => {
                let next = match is_last && self.can(Action::PlayAgain) {
                    true => self.tool(Action::PlayAgain, "Play again"),
                    false => self.tool(Action::NextMistake, "Next"),
                };
                let lesson = self.lesson().map(|_| self.tool(Action::Lessons, "Lesson"));
                let next = Some(next.main_if(explain.is_none()));
                [explain, lesson, next].into_iter().flatten().map(|it| it.icon(None)).collect()
            }
            None if explain.is_some() => Vec::from_iter(explain),
            None if self.is_analysing() && context.is_narrow() => Vec::new(),
            None if self.is_analysing() => vec![self.tool(Action::PlayOn, "Play from here")],
            None if self.is_earlier() => {
                pair(main(Action::PlayOn, "Play from here"), (Action::Last, "To the end"))
            }
            None if !self.can(Action::PlayAgain) => pair(main(Action::NewGame, "New game"), edit),
            None if self.mover().is_none() => return self.ways_on(context),
            None if self.pace.has_failed() => vec![main(Action::PlayOn, "Try again")],
            None if self.session.is_by_hand => pair(main(Action::PlayOn, "Play on"), edit),
            None => Vec::from_iter(unseen.map(|cell| show(cell).emphasis(Emphasis::Grave))),
        };
        if line.is_empty() { Vec::new() } else { vec![line] }
    }

    /// From a finished game. Under a board, the tools have the second row.
    fn ways_on(&self, context: Context) -> Vec<Vec<Tool<Message>>> {
        let (other, is_urged) = levels::offer(&self.session)
            .unwrap_or_else(|| (self.tool(Action::NewGame, "New game"), false));
        let first = vec![
            self.tool(Action::PlayAgain, "Play again").main_if(!is_urged),
            other.main_if(is_urged),
        ];
        let second = vec![self.tool(Action::Review, "Review"), self.tool(Action::Share, "Share")];
        if context.is_narrow() || self.review.is_some() { vec![first] } else { vec![first, second] }
    }

    /// The state of the game, and what that leaves unsaid.
    fn status(&self) -> (String, Option<String>) {
        let (game, plies) = (self.shown(), self.line().ply());
        let place = || match game.ply() {
            ply if self.entry().is_some() => format!("Move {} of {plies}", ply + 1),
            0 => "The start".to_owned(),
            ply => format!("After move {ply} of {plies}"),
        };
        let name = self.session.name(game.turn());
        let status = match self.mover() {
            _ if self.is_earlier() && !self.is_analysing() => place(),
            None if self.is_analysing() => {
                let line = SavedGame::new(self.session.config().clone(), game.clone());
                return wording::result(&line, None);
            }
            None => return wording::result(&self.session.table().saved(), self.you()),
            _ if self.is_waiting_for_computer() => format!("{name} is thinking"),
            mover if mover == self.you() && self.person_to_move().is_some() => "Your turn".into(),
            Some(it) if self.is_by_hand() || self.session.table().is_human(it) => name + " to move",
            _ if self.pace.has_failed() => name + " can't move",
            _ => "Paused".to_owned(),
        };
        (status, game.pieces_to_place_text().or(self.is_analysing().then(place)))
    }

    pub fn title(&self) -> String {
        let (status, detail) = self.status();
        let detail = detail.map(|detail| format!(" ({detail})")).unwrap_or_default();
        let mode = if self.is_analysing() { "Analysis: " } else { "" };
        format!("{mode}{status}{detail} – {}", self.shown().rules())
    }

    /// The last move, the state of the game and any advice, for a screen reader.
    pub fn news(&self) -> String {
        if let Some(walkthrough) = &self.walkthrough {
            return format!("{}. {}", walkthrough.title(), walkthrough.words());
        }
        let (game, (status, detail)) = (self.shown(), self.status());
        let last = game.history().last().map(|&cell| {
            let name = self.session.name(game.mover_at(game.ply() - 1));
            format!("{name} played {}.", game.rules().placement().move_to(cell).in_words())
        });
        let advice = (self.complaint().or(self.aim.echo()))
            .or_else(|| self.analyst.hint().map(|hint| hint.text().to_owned()))
            .or_else(|| self.entry().map(Entry::words).or_else(|| self.finish()))
            .or_else(|| {
                self.urgent_warning().or(self.departures().filter(|_| self.mover().is_some()))
            });
        let status = match self.prompt {
            Some(Prompt::Resign(_)) => "Resign? Enter does, and Escape plays on.".to_owned(),
            Some(Prompt::Draw(_)) => "A draw? Enter agrees, and Escape plays on.".to_owned(),
            _ if status.ends_with('!') => status,
            _ => status + ".",
        };
        let parts = [self.rivals_moves().or(last), Some(status), detail.map(sentence), advice];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    /// Where each rival has played since the person's last turn, if that is hard to see.
    fn rivals_moves(&self) -> Option<String> {
        let (game, rules) = (self.shown(), self.shown().rules());
        let is_crowd = (3..=MOST_RIVALS + 1).contains(&rules.players());
        let is_due = is_crowd && !self.is_earlier() && self.person_to_move() == self.you();
        let you = self.you().filter(|_| is_due)?;
        let mut played = rules.players_from(you).skip(1).filter_map(|rival| {
            let cell = *game.latest_turn_of(rival).last()?;
            Some((self.session.name(rival), rules.placement().move_to(cell)))
        });
        let (name, mv) = played.next()?;
        let others: String = played.map(|(name, mv)| format!(", {name}\u{a0}{mv}")).collect();
        Some(format!("{name} played {}{others}.", mv.in_words()))
    }

    /// What the scores and the numbered pieces come to.
    fn best_line(&self) -> Option<String> {
        let scores = &self.analyst.scores.as_ref()?.moves;
        let verdict = |&(_, score): &(_, _)| Verdict::new(score, self.shown());
        let (mv, best) = scores.first().map(|it| (it.0.in_words(), verdict(it)))?;
        let pitch = self.aim.camera.view().pitch;
        let has_letters =
            pitch < SMALLEST_SPELLED && scores.iter().any(|it| verdict(it).is_decisive());
        let letters = if has_letters { " W and L count the turns to a win or a loss." } else { "" };
        let key = match self.expected_line().len() {
            _ if pitch < SMALLEST_WRITTEN => " Zoom in to read the scores.".to_owned(),
            ..=1 => format!("{letters} Figures are chances in 100."),
            _ => format!("{letters} Numbered pieces show what may follow."),
        };
        Some(format!("Best is {mv} ({}).{key}", best.text(Length::Full)))
    }

    fn urgent_warning(&self) -> Option<String> {
        let (threat, placement) = (self.urgent_threat()?, self.shown().rules().placement());
        let (name, at) =
            (self.session.name(threat.player()), placement.move_to(threat.cell()).in_words());
        Some(format!("{name} can win with {at}. It is up to you to block it."))
    }

    /// The open threat that comes due first. In misère that is a move which the mover must shun.
    fn alarm(&self) -> Option<String> {
        let (game, rules) = (self.shown(), self.shown().rules());
        let at = |cell| rules.placement().move_to(cell).in_words();
        if let Some((cell, player)) = self.analyst.turn_threat(game) {
            let name = self.session.name(player);
            return Some(format!("{name} can win in one turn, starting with {}.", at(cell)));
        }
        let wait = |player| rules.players_from(game.turn()).position(|it| it == player);
        let open = self.analyst.threats(game).into_iter().filter(|threat| threat.is_playable());
        let open = open.filter(|threat| !rules.is_misere() || threat.player() == game.turn());
        let threat = open.min_by_key(|threat| wait(threat.player()))?;
        let fate = if rules.is_misere() { "would lose" } else { "can win" };
        Some(format!("{} {fate} with {}.", self.session.name(threat.player()), at(threat.cell())))
    }

    /// A small window may have no keyboard.
    fn instructions(&self, is_small: bool) -> String {
        let (game, rules) = (self.session.game(), self.shown().rules());
        let is_unusual = !rules.is_plain() || game.start().is_some();
        let how = match rules.width() {
            _ if self.is_analysing() => {
                return "Try moves for every side. They are kept, and the game stays as it is."
                    .into();
            }
            _ if self.is_earlier() => {
                return "You are looking back. A move here plays on from this position.".to_owned();
            }
            _ if self.session.is_by_hand => {
                return "You move for every side, until you choose Play on.".to_owned();
            }
            _ if !self.has_people() => return rules.to_string(),
            _ if is_unusual && game.ply() < 3 * rules.players() * rules.stones() => {
                return self.session.how_to_play().to_owned();
            }
            _ if is_small && self.aim.camera.view().pitch < SMALLEST_TAPPED => {
                "Tap to aim, and again to play."
            }
            _ if is_small && self.is_free() => "Choose where to play.",
            _ if is_small => "Choose a column.",
            _ if self.is_free() => "Click where to play, or press / and type the place.",
            ..=9 => "Click a column, or press its number.",
            _ => "Click a column, or type it and Enter.",
        };
        let (goal, width, height) = (wording::goal(rules), rules.width(), rules.height());
        match self.aim.camera.view().is_cut_off() {
            true => format!("{goal} Drag to see all {width}×{height}.\n{how}"),
            false => format!("{goal}\n{how}"),
        }
    }
}
