//! How a won game was decided on the board: who had to block, and who opened the winning cell.

use serde::{Deserialize, Serialize};

use super::Coach;
use super::steps::Effect;
use super::tactics::threats;
use super::wording::Speaker;
use crate::rules::{Outcome, PlayerId, Replay};
use crate::search::position::Position;

/// The last two moves of a game that was won by a run or a foul, with one piece a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finish {
    blocker: Option<PlayerId>,
    opener: Option<PlayerId>,
    text: String,
}

impl Finish {
    /// The last player who could have blocked the winning cell, unless it was only just opened, or forbidden.
    pub fn blocker(&self) -> Option<PlayerId> {
        self.blocker
    }

    /// The rival who played under the winning cell in the last round, if one did.
    pub fn opener(&self) -> Option<PlayerId> {
        self.opener
    }

    /// The same in words. The wording may change.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// It leaves the position as it was.
    pub(super) fn of(coach: &Coach, position: &mut Position) -> Option<Self> {
        let (rules, &[.., last_chance, winning]) = (position.rules(), position.history()) else {
            return None;
        };
        let applies = rules.longest_turn() == 1 && !rules.is_misere();
        let Outcome::Won(winner) = position.game().outcome().filter(|_| applies)? else {
            return None;
        };
        if let Some(foul) = position.game().foul() {
            let text = Speaker { coach, position }.foul(winning, foul);
            return Some(Self { blocker: None, opener: None, text });
        }
        position.rewind(position.ply() - 2);
        let open = threats(position, winner);
        let effect = Effect::of(position, last_chance);
        let round = position.history().iter().rev().take(rules.players() - 1);
        let under = round.copied().find(|&cell| position.opened_by(cell) == Some(winning));
        let opener = under.and_then(|cell| position.game().owner(cell));
        let blocker =
            (open.contains(&winning) && !effect.has_forbidden_block).then_some(effect.player);
        let finish = Self { blocker, opener, text: String::new() };
        let text = Speaker { coach, position }.finish(&finish, winning, &open, &effect);
        position.play(winning);
        Some(Self { text, ..finish })
    }
}
