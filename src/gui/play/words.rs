//! What the game screen says: the state of the game, advice, and the buttons that answer it.

use std::cmp::Ordering;

use super::analyst::Hint;
use super::pace::State;
use super::prompt::{Prompt, forbids};
use super::{Message, Play, friends, levels, opening, stepping};
use crate::gui::action::Action;
use crate::gui::art::Icon;
use crate::gui::board::SMALLEST_TAPPED;
use crate::gui::context::Context;
use crate::gui::parts::{counted, sentence};
use crate::gui::session::Unrated;
use crate::gui::stage::{Headline, Mood, Words};
use crate::gui::store::Preferences;
use crate::gui::tool::Tool;
use crate::gui::verdict::{Length, SMALLEST_SPELLED, SMALLEST_WRITTEN, Verdict};
use crate::gui::wording;
use crate::{OpeningStep, SavedGame, Warning};

/// The instructions give way after this many rounds.
const FIRST_ROUNDS: usize = 3;
/// A screen reader is told of no more of the rivals' moves at once.
const MOST_TOLD: usize = 12;
const TAP_TWICE: &str = "Tap to aim, and again to play.";
const LONGEST_COMMENT: usize = 600;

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
        match &self.prompt {
            Some(prompt) => prompt.headline(self, usual),
            None => usual,
        }
    }

    /// Whether the result is on show, with the ways on from it.
    pub(super) fn shows_result(&self) -> bool {
        self.mover().is_none() && !self.is_analysing() && self.review.is_none()
    }

    fn words(&self, context: Context) -> Words {
        let has_no_room = context.is_small() && self.is_analysing();
        let warning = |it: Warning| if it.is_urgent() { Words::Warning } else { Words::Plain }(it.text().to_owned());
        match (self.complaint(), self.aim.echo(), self.analyst.hint(), self.entry()) {
            (Some(complaint), ..) => Words::Warning(complaint),
            (_, Some(typed), ..) => Words::Typed(typed),
            _ if self.analyst.hint == Hint::Coming => {
                Words::Faint("Looking for a good move…".to_owned())
            }
            (_, _, Some(hint), _) => Words::Plain(hint.text().to_owned()),
            (.., Some(entry)) => entry.words(),
            _ if self.review.as_ref().is_some_and(|review| !review.is_done()) => {
                Words::Faint("The coach is going through the game.".to_owned())
            }
            _ if self.review.is_some() => self.finish().map_or_else(
                || Words::Faint("Choose a mistake, or any point of the graph.".to_owned()),
                Words::Plain,
            ),
            _ if self.shows_result() => {
                friends::said(self).words.unwrap_or_else(|| Words::Plain(self.farewell()))
            }
            _ => (self.aimed_foul().map(Words::Warning))
                .or_else(|| friends::said(self).words)
                .or_else(|| self.shown_comment().or(self.opening_words()).map(Words::Plain))
                .or_else(|| self.warning(context.preferences).map(warning))
                .or_else(|| self.best_line().filter(|_| !has_no_room).map(Words::Plain))
                .or_else(|| self.recap().or(self.departures()).map(Words::Plain))
                .unwrap_or_else(|| Words::Faint(self.instructions(context.is_small()))),
        }
    }

    fn opening_words(&self) -> Option<String> {
        opening::words(&self.session, self.you())
            .filter(|_| !self.is_earlier() && !self.is_by_hand())
    }

    fn aimed_foul(&self) -> Option<String> {
        let cell = self.person_to_move().map(|_| self.aim.cell())?;
        Some(forbids(cell, self.shown().foul_at(cell)?))
    }

    /// It belongs to the analysis board, and to looking back.
    fn shown_comment(&self) -> Option<String> {
        let is_shown = (self.is_analysing() || self.is_earlier()) && !self.comment().is_empty();
        is_shown.then(|| wording::legible(self.comment(), LONGEST_COMMENT))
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
            _ if self.session.friends.is_some() && !self.can(Action::PlayAgain) => "",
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
        let (game, coach) = (self.session.game(), self.session.coach());
        let is_told = self.is_watched() && saved.ending().is_none();
        let finish = is_told.then(|| self.analyst.tell(&coach, game, |it| it.finish())).flatten();
        let length = || format!("The game took {}.", counted(game.ply(), "move"));
        format!("{}\n{advice}", finish.map_or_else(length, |it| it.text().to_owned()))
    }

    fn buttons(&self, context: Context) -> Vec<Vec<Tool<Message>>> {
        let main = |action, label| self.tool(action, label).main_if(true);
        let is_last = self.review.as_ref().is_some_and(|it| it.ends_at(self.shown().ply()));
        let pair = |first, second: (Action, &str)| vec![first, self.tool(second.0, second.1)];
        let (edit, explain) = (
            (Action::Edit, "Edit"),
            self.told_line().map(|_| main(Action::Hint, "Show me").icon(Icon::EYE)),
        );
        let for_friends = friends::said(self).buttons;
        let line = match self.entry() {
            None if !for_friends.is_empty() && self.mover().is_none() => {
                let ways = self
                    .ways_on(context)
                    .into_iter()
                    .skip(usize::from(self.session.room().is_some()));
                return [for_friends].into_iter().chain(ways.take(1)).collect();
            }
            None if !for_friends.is_empty() => for_friends,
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
            None if !self.choices().is_empty() => opening::buttons(self.choices()),
            None if explain.is_some() => Vec::from_iter(explain),
            None if self.is_analysing() => Vec::new(),
            None if self.is_earlier() && self.session.friends.is_some() => {
                vec![main(Action::Last, "To the end")]
            }
            None if self.is_earlier() => {
                pair(main(Action::PlayOn, "Play from here"), (Action::Last, "To the end"))
            }
            None if !self.can(Action::PlayAgain) && self.session.friends.is_none() => {
                pair(main(Action::NewGame, "New game"), edit)
            }
            None if self.mover().is_none() => return self.ways_on(context),
            None if self.pace.has_failed() => vec![main(Action::PlayOn, "Try again")],
            None if self.session.is_by_hand => pair(main(Action::PlayOn, "Play on"), edit),
            None => Vec::new(),
        };
        if line.is_empty() { Vec::new() } else { vec![line] }
    }

    /// From a finished game. In a small window, the tools have the second row.
    fn ways_on(&self, context: Context) -> Vec<Vec<Tool<Message>>> {
        let (other, is_urged) = levels::offer(&self.session)
            .filter(|_| self.has_levels())
            .unwrap_or_else(|| (self.tool(Action::NewGame, "New game"), false));
        let first = vec![
            self.tool(Action::PlayAgain, "Play again").main_if(!is_urged),
            other.main_if(is_urged),
        ];
        let second = vec![self.tool(Action::Review, "Review"), self.tool(Action::Share, "Share")];
        if context.is_small() || self.review.is_some() { vec![first] } else { vec![first, second] }
    }

    /// The state of the game, and what that leaves unsaid.
    fn status(&self) -> (String, Option<String>) {
        if let Some(title) = friends::said(self).title {
            return (title, None);
        }
        let (game, plies) = (self.shown(), self.line().ply());
        let place = || match game.ply() {
            ply if self.entry().is_some() => format!("Move {} of {plies}", ply + 1),
            0 => "The start".to_owned(),
            ply => format!("After move {ply} of {plies}"),
        };
        let name = self.session.name(self.active_seat().unwrap_or(game.turn()));
        let verb = match self.opening_step() {
            Some(OpeningStep::Choose(_)) => " to choose",
            Some(_) => " to place",
            None => " to move",
        };
        let status = match self.active_seat() {
            _ if self.is_earlier() && !self.is_analysing() => place(),
            None if self.is_analysing() => {
                let line = SavedGame::new(self.session.config().clone(), game.clone());
                return wording::result(&line, None);
            }
            None => return wording::result(&self.session.table().saved(), self.you()),
            _ if self.is_waiting_for_computer() => format!("{name} is thinking"),
            mover if mover == self.you() && self.is_persons_turn() => "Your turn".into(),
            Some(it) if self.is_by_hand() || self.session.table().is_human(it) => name + verb,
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
    pub fn news(&self, preferences: Preferences) -> String {
        let (game, coach, (status, detail)) = (self.shown(), self.session.coach(), self.status());
        if let Some(walkthrough) = &self.walkthrough {
            return format!("{}. {}", walkthrough.title(), walkthrough.words());
        } else if let Some(reading) =
            self.aim.reading(&coach, game).filter(|_| self.prompt.is_none())
        {
            return reading;
        }
        // The person's move and all the replies, since the replies cut the reading short.
        let since = (0..game.ply()).rev().take_while(|&ply| Some(game.mover_at(ply)) != self.you());
        let count =
            self.you().filter(|_| !self.is_earlier()).map_or(0, |_| since.take(MOST_TOLD).count())
                + 1;
        let tells_threats = self.session.seat(game.turn()).warnings() != Some(false);
        let moves = match self.is_watched() {
            true => self.analyst.tell(&coach, game, |it| it.last_moves(count, tells_threats)),
            false => String::from_iter(game.moves().next_back().map(|mv| {
                format!(
                    "{} played {}.",
                    self.session.name(game.mover_at(game.ply() - 1)),
                    mv.in_words()
                )
            })),
        };
        let threats =
            preferences.shows_threats.then(|| self.analyst.tell(&coach, game, |it| it.threats()));
        let is_renju = game.rules().is_renju() && self.person_to_move().is_some();
        let forbidden =
            || is_renju.then(|| self.analyst.tell(&coach, game, |it| it.forbidden()))?;
        let advice = (self.complaint().or(self.aim.echo()))
            .or_else(|| self.analyst.hint().map(|hint| hint.text().to_owned()))
            .or_else(|| self.entry().map(|it| it.words().text()).or_else(|| self.finish()))
            .or_else(|| friends::said(self).words.map(|it| it.text()))
            .or_else(|| self.shown_comment().or(self.shows_result().then(|| self.farewell())))
            .or_else(|| {
                Some(
                    format!("{} {}", self.opening_words()?, opening::keys(self.choices()))
                        .trim_end()
                        .to_owned(),
                )
            })
            .or_else(|| self.warning(preferences).map(|it| it.text().to_owned()))
            .or_else(|| self.best_line().or(self.departures()));
        let status = match self.prompt.as_ref().and_then(Prompt::spoken) {
            Some(question) => question,
            _ if status.ends_with(['!', '…']) => status,
            _ => status + ".",
        };
        let parts =
            [Some(moves), Some(status), detail.map(sentence), advice, threats.or_else(forbidden)];
        Vec::from_iter(parts.into_iter().flatten().filter(|it| !it.is_empty())).join(" ")
    }

    /// What the rivals have done since the person's last turn, where that is hard to see.
    fn recap(&self) -> Option<String> {
        let is_vast = self.shown().rules().players() > 2 || self.aim.camera.is_large();
        let is_due = is_vast && self.is_watched() && !self.is_earlier() && !self.is_by_hand();
        let tells_threats = self.session.config().warns(self.person_to_move().filter(|_| is_due)?);
        self.analyst.tell(&self.session.coach(), self.shown(), |it| it.recap(tells_threats))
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

    /// A small window may have no keyboard.
    fn instructions(&self, is_small: bool) -> String {
        let (game, rules) = (self.session.game(), self.shown().rules());
        let is_unusual = !rules.is_plain() || game.start().is_some();
        let is_tapped_twice = self.aim.camera.view().pitch < SMALLEST_TAPPED;
        let how = match rules.width() {
            _ if self.is_analysing() => {
                return "Try moves for every side. They are kept, and the game stays as it is."
                    .into();
            }
            _ if self.is_earlier() && self.session.friends.is_some() => {
                return "You are looking back.".to_owned();
            }
            _ if self.is_earlier() => {
                return "You are looking back. A move here plays on from this position.".to_owned();
            }
            _ if self.session.is_by_hand => {
                return "You move for every side, until you choose Play on.".to_owned();
            }
            _ if !self.has_people() => return rules.to_string(),
            _ if game.ply() >= FIRST_ROUNDS * rules.players() * rules.stones() => {
                return String::new();
            }
            _ if is_unusual => {
                let taps = if is_small && is_tapped_twice { TAP_TWICE } else { "" };
                return format!("{} {taps}", self.session.how_to_play()).trim_end().to_owned();
            }
            _ if is_small && is_tapped_twice => TAP_TWICE,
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
