//! The coach's words. Verbs are in the past or modal, so that they go with "you" and with a name.

use super::assessment::Assessment;
use super::tactics::Blunder;
use super::{Coach, MistakeKind};
use crate::rules::{Cell, Game, Placement, PlayerId};
use crate::search::bounds::{Value, win_at};

/// A win that takes more turns than this is one that only perfect play finds.
const FAR_OFF: usize = 8;

/// The coach, speaking of one position.
pub(super) struct Speaker<'a> {
    pub coach: &'a Coach,
    pub game: &'a Game,
}

impl Speaker<'_> {
    pub fn name(&self, player: PlayerId) -> String {
        match self.coach.names.get(player.index()) {
            _ if self.coach.pupil == Some(player) => "you".to_owned(),
            Some(name) => name.clone(),
            None => format!("Player {player}"),
        }
    }

    /// The name at the start of a sentence.
    pub fn subject(&self, player: PlayerId) -> String {
        if self.coach.pupil == Some(player) { "You".to_owned() } else { self.name(player) }
    }

    /// "column 3" or "h8".
    pub fn place(&self, cell: Cell) -> String {
        self.game.rules().placement().move_to(cell).in_words()
    }

    pub fn opening_place(&self, cell: Cell) -> String {
        self.place(cell).replace("column", "Column")
    }

    /// "in this row", "in this column" or "on this diagonal".
    pub fn along(&self, run: &[Cell]) -> &'static str {
        match run {
            [first, second, ..] if first.row() == second.row() => "in this row",
            [first, second, ..] if first.column() == second.column() => "in this column",
            [_, _, ..] => "on this diagonal",
            _ => "here",
        }
    }

    /// "three on this diagonal". Beside a move, "this column" would be taken for the move's.
    pub fn holding(&self, run: &[Cell], player: PlayerId) -> String {
        let pieces = run.iter().filter(|&&cell| self.game.owner(cell) == Some(player)).count();
        format!("{} {}", in_words(pieces), self.along(run).replace("this column", "a column"))
    }

    /// The turns of whoever makes the last move, up to an end of this value.
    pub fn turns_to(&self, value: Value) -> usize {
        self.game.turns_in((win_at(self.game, self.game.ply()) - value.abs()) as usize)
    }

    /// "in 3 turns", or for a long one "with perfect play".
    pub fn how_soon(&self, value: Value) -> String {
        match self.turns_to(value) {
            turns if turns > FAR_OFF => "with perfect play".to_owned(),
            1 => "at once".to_owned(),
            turns => format!("within {turns} turns"),
        }
    }

    /// Who gains from the mover's loss.
    pub fn rival(&self) -> String {
        match self.game.rules().players() {
            2 => self.name(self.game.turn_order().after(self.game.turn())),
            _ => "a rival".to_owned(),
        }
    }

    pub fn blunder(
        &self,
        blunder: &Blunder,
        better: Cell,
        assessment: Option<&Assessment>,
    ) -> String {
        let (mover, owner, turns) = (self.game.turn(), blunder.owner, blunder.turns);
        let (rival, advice) = (self.name(owner), self.advice(better, assessment, "avoids that"));
        let with = blunder.key.map(|key| format!(" with {}", self.place(key))).unwrap_or_default();
        match (blunder.kind, blunder.runs.first()) {
            (MistakeKind::MissedWin, run) => {
                let had = run.map(|run| format!(" had {}, and", self.holding(run, owner)));
                let verb = if self.game.to_place() > 1 { "won, starting" } else { "won" };
                format!(
                    "{}{} could have {verb}{with}.",
                    self.subject(mover),
                    had.unwrap_or_default()
                )
            }
            (MistakeKind::MissedBlock, Some(run)) => format!(
                "{} had {}, so {} had to play {}.",
                self.subject(owner),
                self.holding(run, owner),
                self.name(mover),
                self.place(better)
            ),
            (MistakeKind::GaveWin, _) if owner == mover => {
                format!("This made {}, which loses. {advice}", self.game.rules().run_in_words())
            }
            (MistakeKind::GaveWin, Some(run))
                if self.game.rules().placement() == Placement::Gravity =>
            {
                format!("This let {rival} win on top of it, {}. {advice}", self.along(run))
            }
            (MistakeKind::AllowedFork, _) => {
                format!("This let {rival} make more threats{with} than can be blocked. {advice}")
            }
            _ if self.game.rules().is_misere() => {
                format!(
                    "After this, {} could be left with no safe move. {advice}",
                    self.name(mover)
                )
            }
            _ if turns <= 1 => format!("This let {rival} win{with}. {advice}"),
            _ => {
                let starting = if with.is_empty() { "" } else { ", starting" };
                format!("This let {rival} force a win in {turns} turns{starting}{with}. {advice}")
            }
        }
    }

    /// For a mistake that only the engine's search shows.
    pub fn slip(&self, kind: MistakeKind, assessment: &Assessment) -> String {
        let (Assessment { played, best, best_cell }, mover) = (*assessment, self.game.turn());
        let (better, advice) =
            (self.place(best_cell), self.advice(best_cell, Some(assessment), "looks better"));
        let lost =
            || format!("{} could force a win {}", self.rival(), self.how_soon(played.bounds.high));
        match (kind, played.bounds.high) {
            (MistakeKind::QuickerLoss, _) => format!(
                "The game was lost to perfect play, but {better} would have held out for {} turns, and this for only {}.",
                self.turns_to(best.bounds.low),
                self.turns_to(played.bounds.high)
            ),
            _ if best.bounds.low > 0 => {
                let now = match played.bounds.high {
                    ..0 => format!("Instead, {}", lost()),
                    0 => "The move played left no forced win".to_owned(),
                    _ => "The move played seems to let it slip".to_owned(),
                };
                let soon = self.how_soon(best.bounds.low);
                format!(
                    "{} could have won {soon}, starting with {better}. {now}.",
                    self.subject(mover)
                )
            }
            (_, ..0) => format!("After this, {}. {advice}", lost()),
            _ if played.share < self.game.rules().fair_share() => {
                format!("This seems to give {} the better game. {advice}", self.rival())
            }
            _ => format!("This seems to let a good position slip. {advice}"),
        }
    }

    /// What a better move is proven to do, or else `at_least`.
    fn advice(&self, better: Cell, assessment: Option<&Assessment>, at_least: &str) -> String {
        let bounds = assessment.filter(|it| it.best_cell == better).map(|it| it.best.bounds);
        let does = match bounds {
            Some(best) if best.low > 0 => format!("wins {}", self.how_soon(best.low)),
            Some(best) if best.low == 0 => "keeps a draw".to_owned(),
            Some(best) if best.high < 0 => "holds out longer".to_owned(),
            _ => at_least.to_owned(),
        };
        format!("{} {does}.", self.opening_place(better))
    }
}

pub(super) fn in_words(number: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}
