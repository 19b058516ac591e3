//! The game screen's words on the state of the game.

use super::Play;
use crate::gui::wording;
use crate::rules::{Outcome, PlayerId};

impl Play {
    fn name(&self, player: PlayerId) -> String {
        wording::name_of(self.session.seat(player))
    }

    pub fn status(&self) -> String {
        let game = self.shown();
        let is_you = |player| self.name(player) == "You";
        match (game.to_move(), game.outcome()) {
            _ if self.earlier.is_some() => match game.ply() {
                0 => "The start".to_owned(),
                ply => format!("After move {ply} of {}", self.session.game().ply()),
            },
            (Some(player), _) if self.is_waiting_for_computer() => {
                format!("{} is thinking", self.name(player))
            }
            (Some(_), _) if self.person_to_move().is_none() => "Paused".to_owned(),
            (Some(player), _) if is_you(player) => "Your move".to_owned(),
            (Some(player), _) => format!("{} to move", self.name(player)),
            (_, Some(Outcome::Won(player))) if is_you(player) => "You win!".to_owned(),
            (_, Some(Outcome::Won(player))) => format!("{} wins!", self.name(player)),
            _ => "It's a draw".to_owned(),
        }
    }

    /// What the status leaves unsaid: the pieces left in the turn, or whose run lost in misère.
    pub fn detail(&self) -> Option<String> {
        let game = self.shown();
        match game.outcome() {
            None => game.pieces_to_place_text(),
            Some(Outcome::Won(winner)) if game.rules().is_misere() => {
                let loser = game.rules().turn_order().after(winner);
                Some(format!("{} made {}", self.name(loser), game.rules().run_in_words()))
            }
            Some(_) => None,
        }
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

    pub(super) fn instructions(&self) -> String {
        let rules = self.shown().rules();
        let how = match rules.width() {
            _ if self.earlier.is_some() => {
                return "Page Up and Page Down step through the game.".to_owned();
            }
            _ if self.session.is_by_hand() => {
                return "You move for every side, until you choose Play on.".to_owned();
            }
            _ if !self.session.has_people() => return rules.to_string(),
            _ if self.is_free() => "Click a cell, or use the arrows and Enter.",
            ..=9 => "Click a column, or press its number.",
            _ => "Click a column, or type its number and Enter.",
        };
        format!("{} {how} Press\u{a0}?\u{a0}for\u{a0}help.", wording::goal(rules))
    }
}
