//! The rule of thumb that would have avoided a mistake.

use serde::{Deserialize, Serialize};

use super::MistakeKind;
use super::explanation::Explanation;
use super::forced_win::{ForcedWin, Theme};
use super::tactics::possible_runs;
use crate::search::position::Position;

/// A rule of thumb to take to the next game. `Display` gives it as a sentence, whose wording may
/// change. With serde they are in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tip {
    /// There was a win in this turn.
    WinFirst,
    /// There was a threat to block.
    CheckLines,
    /// The winner's answer lands on top of the move.
    LookAbove,
    /// The move lay under the mover's own threat.
    KeepOwnThreat,
    /// A line with room at both ends decides.
    WatchOpenEnds,
    /// Two threats at once decide.
    WatchCrossings,
    /// Stacked threats decide.
    WatchStacks,
    /// A series of threats decides.
    TryThreatsFirst,
    /// The move made a threat, which the winner's answer blocks.
    SaveThreats,
    /// The recommended move takes the cell that the winner's answer would.
    TakeKeyCell,
    /// The recommended move lies on at least twice as many runs that the mover could still make.
    KeepRunsOpen,
    /// Odd and even rows decide, and the odd ones fall to the mover.
    BuildOnOddRows,
    /// The same with the even ones.
    BuildOnEvenRows,
    /// The loser runs out of safe moves.
    CountSafeMoves,
    /// A forbidden cell decides.
    WatchFouls,
}

impl Tip {
    /// Nobody can work out a long line at the board, so its tip is about what could be seen.
    pub(super) fn of(it: &Explanation, position: &Position) -> Option<Self> {
        if it.kind == MistakeKind::MissedWin {
            return Some(Self::WinFirst);
        } else if it.spoiled_threat(position).is_some() {
            return Some(Self::KeepOwnThreat);
        } else if position.game().foul_at(it.played).is_some() {
            return Some(Self::WatchFouls);
        }
        let win = it.win.as_ref().filter(|_| it.is_taught)?;
        let early = (!win.is_short()).then(|| Self::from_first_moves(it, win, position)).flatten();
        early.or(Some(match win.theme? {
            Theme::Threat => Self::CheckLines,
            Theme::PoisonedColumn => Self::LookAbove,
            Theme::OpenTwo | Theme::OpenThree => Self::WatchOpenEnds,
            Theme::DoubleThreat | Theme::FourThree => Self::WatchCrossings,
            Theme::StackedThreats => Self::WatchStacks,
            Theme::SeriesOfThreats | Theme::SeriesOfFours => Self::TryThreatsFirst,
            Theme::ForbiddenBlock => Self::WatchFouls,
            Theme::NoSafeMove => Self::CountSafeMoves,
            Theme::OddEven
                if (win.threats[0].row() % 2 == 0) == (win.winner == position.mover()) =>
            {
                Self::BuildOnOddRows
            }
            Theme::OddEven => Self::BuildOnEvenRows,
        }))
    }

    fn from_first_moves(it: &Explanation, win: &ForcedWin, position: &Position) -> Option<Self> {
        let (reply, better) = (it.reply.as_ref(), it.recommended());
        let [played_runs, better_runs] = [it.played, better].map(|it| possible_runs(position, it));
        match reply.map(|reply| (reply.cell, reply.is_block())) {
            Some((_, true)) => Some(Self::SaveThreats),
            Some((cell, _)) if cell == better => Some(Self::TakeKeyCell),
            Some((cell, _)) if position.opened_by(it.played) == Some(cell) => Some(Self::LookAbove),
            _ if win.has_early_idea() => None,
            _ => (better_runs >= 2 * played_runs.max(1)).then_some(Self::KeepRunsOpen),
        }
    }
}
