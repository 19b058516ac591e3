//! The game screen's words on the state of the game.

use super::{Lesson, Play, Question};
use crate::gui::board::SMALLEST_TAPPED;
use crate::gui::history::latest_of;
use crate::gui::parts::sentence;
use crate::gui::verdict::{Length, SMALLEST_SPELLED, SMALLEST_WRITTEN, Verdict};
use crate::gui::wording;
use crate::rules::PlayerId;

/// The words have room for the moves of this many rivals.
const MOST_RIVALS: usize = 6;

impl Play {
    pub(super) fn name(&self, player: PlayerId) -> String {
        wording::name_of(self.session.seat(player))
    }

    /// The state of the game, and what that leaves unsaid.
    pub(super) fn status(&self) -> (String, Option<String>) {
        let (game, session) = (self.shown(), &self.session);
        let place = || match game.ply() {
            ply if self.lesson().is_some() => {
                format!("Move {} of {}", ply + 1, session.game().ply())
            }
            0 => "The start".to_owned(),
            ply => format!("After move {ply} of {}", session.game().ply()),
        };
        let status = match (self.mover(), session.outcome()) {
            _ if self.earlier.is_some() && self.lines.is_none() => place(),
            (None, Some(outcome)) => {
                return wording::result(session.config(), session.you(), outcome, session.ending());
            }
            _ if self.is_waiting_for_computer() => {
                format!("{} is thinking", self.name(game.turn()))
            }
            _ if self.person_to_move().is_none() => "Paused".to_owned(),
            (mover, _) if mover == session.you() || self.name(game.turn()) == "You" => {
                "Your turn".to_owned()
            }
            _ => format!("{} to move", self.name(game.turn())),
        };
        (status, game.pieces_to_place_text().or(self.lines.as_ref().map(|_| place())))
    }

    pub fn title(&self) -> String {
        let (status, detail) = self.status();
        let detail = detail.map(|detail| format!(" ({detail})")).unwrap_or_default();
        format!("{status}{detail} – {}", self.shown().rules())
    }

    /// The last move, the state of the game and any advice, for a screen reader.
    pub fn news(&self) -> String {
        let (game, (status, detail)) = (self.shown(), self.status());
        let last = game.history().last().map(|&cell| {
            let (name, mv) =
                (self.name(game.mover_at(game.ply() - 1)), game.rules().placement().move_to(cell));
            format!("{name} played {}.", mv.in_words())
        });
        let advice = (self.remark.clone().or(self.aim.echo()))
            .or_else(|| self.analyst.given_hint().map(|hint| hint.text().to_owned()))
            .or_else(|| self.lesson().map(Lesson::words))
            .or_else(|| self.urgent_warning());
        let status = match self.question {
            Some(Question::Resign(_)) => "Resign? Enter does, and Escape plays on.".to_owned(),
            Some(Question::Draw) => "A draw? Enter agrees, and Escape plays on.".to_owned(),
            None if status.ends_with('!') => status,
            None => status + ".",
        };
        let parts = [self.rivals_moves().or(last), Some(status), detail.map(sentence), advice];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    /// Where each rival has played since the person's last turn, if that is hard to see.
    pub(super) fn rivals_moves(&self) -> Option<String> {
        let (game, rules) = (self.shown(), self.shown().rules());
        let is_crowd = (3..=MOST_RIVALS + 1).contains(&rules.players());
        let you = self
            .session
            .you()
            .filter(|&you| is_crowd && self.earlier.is_none() && self.mover() == Some(you))?;
        let order =
            std::iter::successors(Some(you), |&player| Some(rules.turn_order().after(player)));
        let mut played = order.take(rules.players()).skip(1).filter_map(|rival| {
            Some((self.name(rival), rules.placement().move_to(latest_of(game, rival)?)))
        });
        let (name, mv) = played.next()?;
        let others: String = played.map(|(name, mv)| format!(", {name}\u{a0}{mv}")).collect();
        Some(format!("{name} played {}{others}.", mv.in_words()))
    }

    /// What the scores and the numbered pieces come to.
    pub(super) fn best_line(&self) -> Option<String> {
        let scores = &self.analyst.analysis.as_ref()?.moves;
        let verdict = |&(_, score): &(_, _)| Verdict::new(score, self.shown());
        let (mv, best) = scores.first().map(|it| (it.0.in_words(), verdict(it)))?;
        let pitch = self.camera.view().pitch;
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

    pub(super) fn urgent_warning(&self) -> Option<String> {
        let (threat, placement) = (self.urgent?, self.shown().rules().placement());
        let (name, at) = (self.name(threat.player()), placement.move_to(threat.cell()).in_words());
        Some(format!("{name} can win with {at}. It is up to you to block it."))
    }

    /// The open threat that comes due first. In misère that is a move which the mover must shun.
    pub(super) fn alarm(&self) -> Option<String> {
        let (game, rules) = (self.shown(), self.shown().rules());
        let at = |cell| rules.placement().move_to(cell).in_words();
        if let Some((cell, player)) = self.turn_threat() {
            let name = self.name(player);
            return Some(format!("{name} can win in one turn, starting with {}.", at(cell)));
        }
        let wait = |player: PlayerId| rules.turn_order().wait(game.turn(), player);
        let open = self.threats().into_iter().filter(|threat| threat.is_playable());
        let open = open.filter(|threat| !rules.is_misere() || threat.player() == game.turn());
        let threat = open.min_by_key(|threat| wait(threat.player()))?;
        let fate = if rules.is_misere() { "would lose" } else { "can win" };
        Some(format!("{} {fate} with {}.", self.name(threat.player()), at(threat.cell())))
    }

    /// A small window may have no keyboard.
    pub(super) fn instructions(&self, is_small: bool) -> String {
        let (game, rules) = (self.session.game(), self.shown().rules());
        let is_unusual = !rules.is_plain() || game.start().is_some();
        let how = match rules.width() {
            _ if self.lines.is_some() => {
                return "Try moves for every side. Your game stays as it is.".to_owned();
            }
            _ if self.earlier.is_some() => {
                return "You are looking back. A move here plays on from this position.".to_owned();
            }
            _ if self.session.is_by_hand() => {
                return "You move for every side, until you choose Play on.".to_owned();
            }
            _ if !self.session.has_people() => return rules.to_string(),
            _ if is_unusual && game.ply() < 3 * rules.players() * rules.stones() => {
                return self.session.how_to_play().to_owned();
            }
            _ if is_small && self.camera.view().pitch < SMALLEST_TAPPED => {
                "Tap to aim, and again to play."
            }
            _ if is_small && self.is_free() => "Choose where to play.",
            _ if is_small => "Choose a column.",
            _ if self.is_free() => "Click where to play, or press / and type the place.",
            ..=9 => "Click a column, or press its number.",
            _ => "Click a column, or type it and Enter.",
        };
        let (goal, width, height) = (wording::goal(rules), rules.width(), rules.height());
        match self.camera.view().is_cut_off() {
            true => format!("{goal} Drag to see all {width}×{height}.\n{how}"),
            false => format!("{goal}\n{how}"),
        }
    }
}
