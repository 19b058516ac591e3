//! A good move, and why. The numbers are set by hand.

use serde::{Deserialize, Serialize};

use super::Coach;
use super::adviser::Adviser;
use super::assessment::Worth;
use super::explanation::COSTLY;
use super::forced_win::{ForcedWin, Idea, Theme};
use super::steps::Effect;
use super::tactics::{fullest_window, possible_runs, threats};
use super::wording::Speaker;
use crate::rules::{Cell, Game, Move, PlayerId, Replay};
use crate::search::GameOver;
use crate::search::position::{Position, block_due, ranked};

/// The work for the best move, and for each of the others where the solver has found that.
const WORK: u64 = 2_000_000;
const LISTING: u64 = 500_000;
const MATE_NODES: u64 = 10_000;
/// How many of the most promising moves are compared with the hint.
const TEMPTING: usize = 7;

/// A [`Coach`]'s advice for the player to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    best: Move,
    text: String,
    cells: Vec<Cell>,
    reason: Reason,
    line: Vec<Move>,
    idea: Option<Idea>,
    theme: Option<Theme>,
}

/// Why a [`Hint`] is a good move. With serde they are in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// It wins, as the line shows.
    Wins,
    /// It blocks this player's threat.
    Blocks(PlayerId),
    /// A rival soon wins anyway, as the line shows.
    HoldsOut,
    /// The line shows how a tempting move would lose, or lose sooner than this one.
    AvoidsLoss,
    /// It makes a threat on this cell.
    MakesThreat(Cell),
    /// It adds to a run of the mover's that has room.
    Builds,
    /// It cuts off a run of this player's.
    Spoils(PlayerId),
    /// It keeps out of the column in which this player has a threat on this cell, just over the next.
    Waits(PlayerId, Cell),
    /// It lies on this many runs that the mover could still make.
    PossibleRuns(usize),
    /// There is no other move.
    OnlyMove,
}

impl Hint {
    /// The move to play.
    pub fn best(&self) -> Move {
        self.best
    }

    /// The move and the reason for it. The wording may change.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The cells that the text points at.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The reason, as data.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// A proven line up to the winning piece, if the reason rests on one. It begins with the hint's
    /// move, or for [`Reason::AvoidsLoss`] with the move that loses.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// Why the line's last piece can't be stopped.
    pub fn idea(&self) -> Option<Idea> {
        self.idea
    }

    /// The same, told more finely.
    pub fn theme(&self) -> Option<Theme> {
        self.theme
    }
}

/// All that a hint's words rest on.
pub(super) struct Advice {
    pub cell: Cell,
    pub worth: Worth,
    pub reason: Reason,
    pub win: Option<ForcedWin>,
    pub run: Vec<Cell>,
    /// In a lost position, a move that holds out longer against perfect play.
    pub longer: Option<Cell>,
}

impl Coach {
    /// The best move, with a reason. In a position that is lost, but not within a few turns, it is
    /// the move that gives the best chances against a rival who can err.
    pub fn hint(&self, game: &Game) -> Result<Hint, GameOver> {
        game.to_move().ok_or(GameOver)?;
        let (mut position, placement) = (Position::of(game), game.rules().placement());
        let mut adviser = Adviser::new(self, game.rules(), MATE_NODES);
        let (best, worth, _) = adviser.assessor.best(game, None, WORK).ok_or(GameOver)?;
        let moves = compared_moves(&mut adviser, &mut position, worth);
        let cell = adviser.recommend(game, (best, worth), &moves);
        let own = moves.iter().find(|it| it.0 == cell && cell != best).map_or(worth, |it| it.1);
        let longer = (own.bounds.high < worth.bounds.low).then_some(best);
        let (reason, win, run) = (Reason::OnlyMove, None, Vec::new());
        let mut advice = Advice { cell, worth: own, reason, win, run, longer };
        advice.find_reason(&mut adviser, &mut position, &moves);

        let mut cells = advice.run.clone();
        cells.extend(advice.win.iter().flat_map(ForcedWin::cells));
        cells.sort_unstable();
        cells.dedup();
        let line = advice.win.iter().flat_map(|win| &win.line);
        Ok(Hint {
            best: placement.move_to(cell),
            text: Speaker { coach: self, position: &position }.hint(&advice),
            cells,
            reason: advice.reason,
            line: line.map(|&cell| placement.move_to(cell)).collect(),
            idea: advice.win.as_ref().and_then(|win| win.idea),
            theme: advice.win.as_ref().and_then(|win| win.theme),
        })
    }
}

fn tempting_moves(position: &Position) -> Vec<Cell> {
    ranked(position).into_iter().map(|(cell, _)| cell).take(TEMPTING).collect()
}

/// Every move where the position is solved. In another that is lost, the tempting moves that don't
/// lose soon.
fn compared_moves(adviser: &mut Adviser, at: &mut Position, best: Worth) -> Vec<(Cell, Worth)> {
    if !at.forced_moves().is_empty() {
        return Vec::new();
    }
    let solved = best.bounds.is_exact().then(|| adviser.assessor.worths(at.game(), LISTING));
    solved.filter(|moves| !moves.is_empty()).unwrap_or_else(|| {
        let mut cells = if best.bounds.high < 0 { tempting_moves(at) } else { Vec::new() };
        cells.retain(|&cell| matches!(adviser.tactician.danger_after(at, cell), Ok(None)));
        cells.into_iter().map(|cell| (cell, Worth::UNKNOWN)).collect()
    })
}

impl Advice {
    fn find_reason(&mut self, adviser: &mut Adviser, at: &mut Position, moves: &[(Cell, Worth)]) {
        let (cell, mover) = (self.cell, at.mover());
        let danger = adviser.tactician.danger_after(at, cell).ok().flatten();
        let worth = Some(self.worth).filter(|it| it.bounds.low > 0);
        let win = adviser.win_after(at, cell, worth, danger, &[]);
        let blocked = blocked_run(at, cell);
        let is_told = |win: &ForcedWin| match win.winner == mover {
            true => blocked.is_none() || win.is_short(),
            false => blocked.is_none() || win.turns == 1,
        };
        if let Some(win) = win.filter(is_told) {
            self.reason = if win.winner == mover { Reason::Wins } else { Reason::HoldsOut };
            let open = threats(at, win.winner).into_iter().filter(|_| win.winner != mover);
            self.run = open.filter_map(|it| fullest_window(at, it, win.winner)).flatten().collect();
            self.win = Some(win);
        } else if let Some((rival, run)) = blocked {
            (self.reason, self.run) = (Reason::Blocks(rival), run);
        } else if at.game().legal_moves().len() > 1 {
            (self.reason, self.run) = quiet_reason(at, cell);
            if let Some(win) = self.trap(adviser, at, moves) {
                (self.reason, self.run, self.win) = (Reason::AvoidsLoss, Vec::new(), Some(win));
            }
        }
    }

    /// How a tempting move loses, or loses sooner and costs chances. Where the hint does something
    /// of its own, most such moves have to.
    fn trap(
        &self,
        adviser: &mut Adviser,
        at: &mut Position,
        moves: &[(Cell, Worth)],
    ) -> Option<ForcedWin> {
        adviser.tactician.danger_after(at, self.cell).ok()?.is_none().then_some(())?;
        // To play under a threat tempts nobody.
        let mut others = tempting_moves(at);
        others.retain(|&other| other != self.cell && !at.hands_over_win(other));
        let (own, least) = (self.worth, adviser.chances_after(at.game(), self.cell) - COSTLY);
        let loss = |&other: &Cell| {
            let worth = moves.iter().find(|it| it.0 == other).map(|it| it.1).filter(|&it| {
                it.bounds.high < own.bounds.low.min(0)
                    && (own.beats(it) || adviser.chances_after(at.game(), other) <= least)
            });
            let danger = adviser.tactician.danger_after(at, other).ok().flatten();
            (worth.is_some() || danger.is_some()).then_some((other, worth, danger))
        };
        let mut losses: Vec<_> = others.iter().filter_map(loss).collect();
        let is_idle = self.run.is_empty();
        if 2 * losses.len() <= others.len() {
            losses.retain(|it| is_idle && others[..others.len().div_ceil(2)].contains(&it.0));
        }
        losses.sort_by_key(|&(.., danger)| danger.is_none());
        let &(other, worth, danger) = losses.first()?;
        adviser
            .win_after(at, other, worth, danger, &[])
            .filter(|win| is_idle || win.has_early_idea())
    }
}

pub(super) fn blocked_run(position: &Position, cell: Cell) -> Option<(PlayerId, Vec<Cell>)> {
    let threat =
        position.threats().iter().find(|it| it.cell == cell && it.player != position.mover());
    let is_block =
        position.blocks().contains(&cell) || block_due(position).is_some_and(|due| due.0 == cell);
    let rival = threat.map(|threat| threat.player).or(is_block.then(|| position.next_mover()));
    let rival = rival.filter(|_| !position.rules().is_misere())?;
    Some((rival, fullest_window(position, cell, rival)?))
}

/// What a move builds or spoils, and the run that this is about.
pub(super) fn quiet_reason(position: &mut Position, cell: Cell) -> (Reason, Vec<Cell>) {
    let (mover, rules) = (position.mover(), position.rules());
    let run_of = |position: &Position, cell, player| {
        fullest_window(position, cell, player).unwrap_or_default()
    };
    let (open, mut fullest) = (possible_runs(position, cell), None);
    position.for_each_tally(cell, |_, owner, pieces| {
        let is_telling = pieces < rules.connect() && 2 * pieces >= rules.connect();
        fullest = fullest.max(is_telling.then_some((pieces, owner == mover, owner)));
    });
    if rules.is_misere() {
        return (Reason::PossibleRuns(open), Vec::new());
    }
    let threat = Effect::of(position, cell).threats.first().copied();
    let made = threat.map(|threat| (Reason::MakesThreat(threat), run_of(position, threat, mover)));
    position.undo();
    let is_next = |cell: Cell| cell.row() == position.game().pile(cell.column()) + 1;
    let poisoned = position.winning_cells().iter().filter(|it| !position.is_open(it.cell));
    let poisoned =
        poisoned.filter(|it| is_next(it.cell) && it.cell.column() != cell.column()).min();
    made.unwrap_or_else(|| match (fullest, poisoned) {
        (Some((_, true, _)), _) => (Reason::Builds, run_of(position, cell, mover)),
        (Some((.., rival)), _) => (Reason::Spoils(rival), run_of(position, cell, rival)),
        (_, Some(it)) => (Reason::Waits(it.player, it.cell), run_of(position, it.cell, it.player)),
        _ => (Reason::PossibleRuns(open), Vec::new()),
    })
}
