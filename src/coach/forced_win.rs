//! A proven line to the end of the game, and the idea that decides it.

use std::iter::successors;

use serde::{Deserialize, Serialize};

use super::tactics::{SHORT, fullest_window, has_no_safe_move, threats};
use crate::rules::{Cell, Game, Outcome, Placement, PlayerId, Replay};
use crate::search::position::{Position, static_bounds};

/// A person can follow a series of threats of up to this many turns, as each reply is forced.
const LONGEST_SERIES: usize = 8;
/// A plan can be told if no more than this many quiet moves prepare its threats.
const MOST_QUIET_MOVES: usize = 2;

/// Why the last piece of a line can't be stopped. With serde they are in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Idea {
    /// It could be played at once.
    Run,
    /// There are two threats at once.
    Fork,
    /// The block opens the cell above.
    Stack,
    /// The loser has no safe move.
    Zugzwang,
    /// With free placement, each move makes a threat, and the last of them two.
    Forcing,
    /// In Renju, the only block is forbidden.
    ForbiddenBlock,
}

/// What there is to learn from a line: an [`Idea`], told more finely. Misère has none. The names
/// are those of four in a row under gravity, and of Gomoku. With serde they are in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Theme {
    /// A run that lacks one piece, to complete or to block.
    Threat,
    /// A column whose next cell lies under a threat, so that nobody may play there.
    PoisonedColumn,
    /// Two in a line with room at both ends, which become three.
    OpenTwo,
    /// Two threats at once.
    DoubleThreat,
    /// Two threats, one on top of the other.
    StackedThreats,
    /// Under gravity, one threat after another, up to two at once.
    SeriesOfThreats,
    /// Every move that is left lies under a threat.
    NoSafeMove,
    /// The same, where the threat is on a row that falls to its owner once the other columns are full.
    OddEven,
    /// With free placement, three that become four with room at both ends.
    OpenThree,
    /// A four and an open three with one move.
    FourThree,
    /// One four after another, up to two at once.
    SeriesOfFours,
    /// In Renju, a four whose block would be a foul.
    ForbiddenBlock,
}

#[derive(Clone, Debug)]
pub(super) struct ForcedWin {
    pub winner: PlayerId,
    pub line: Vec<Cell>,
    /// The winner needs no more turns than this, against any defence.
    pub turns: usize,
    /// Whether the loser makes the last move, as in misère or with a foul.
    pub is_self_inflicted: bool,
    pub idea: Option<Idea>,
    pub theme: Option<Theme>,
    /// The winning cells that decide it, and the run of each.
    pub threats: Vec<Cell>,
    pub runs: Vec<Vec<Cell>>,
    /// The winner's moves in the line, but for those of the last turn.
    pub preparation: Vec<Cell>,
    /// How many of them it takes until all the threats stand.
    pub setup: usize,
    /// Whether each of them makes a threat.
    pub is_forcing: bool,
    /// How many of the setup are neither a threat nor a block.
    quiet_moves: usize,
}

/// The rest of a game that somebody is proven to win. Wins and blocks need no choice.
pub(super) fn play_out(
    position: &mut Position,
    mut choose: impl FnMut(&mut Position) -> Option<Cell>,
    first: Cell,
) -> Option<ForcedWin> {
    let start = position.ply();
    position.play(first);
    while position.game().outcome().is_none()
        && let Some(cell) = position.forced_move().or_else(|| choose(position))
    {
        position.play(cell);
    }
    let win = ForcedWin::ending_in(position, start);
    position.rewind(start);
    win
}

impl ForcedWin {
    /// The moves of a won game after the first `start`. It leaves the position among them.
    fn ending_in(position: &mut Position, start: usize) -> Option<Self> {
        let Outcome::Won(winner) = position.game().outcome()? else { return None };
        let (line, run) = (position.history()[start..].to_vec(), position.game().winning_line());
        let is_self_inflicted = position.game().owner(*line.last()?) != Some(winner);
        position.rewind(start);
        let is_own = |index: &usize| position.game().mover_at(start + index) == winner;
        let last_turn = line.len() - (0..line.len()).rev().take_while(is_own).count();
        let own: Vec<_> = (0..last_turn).filter(is_own).collect();
        let mut win = Self {
            winner,
            turns: position.game().turns_in(line.len()),
            is_self_inflicted,
            idea: None,
            theme: None,
            threats: vec![*line.last()?],
            runs: vec![run],
            preparation: own.iter().map(|&index| line[index]).collect(),
            setup: 0,
            is_forcing: false,
            quiet_moves: 0,
            line,
        };
        if is_self_inflicted {
            win.read_last_move(position);
            return Some(win);
        }
        // The loser's last chance comes after the winner's last turn but one.
        let is_at_once = win.turns == 1 && last_turn <= position.game().to_place();
        let decided = own.last().map_or(last_turn.min(1), |last| last + 1);
        win.line[..decided].iter().for_each(|&cell| position.play(cell));
        win.idea = if is_at_once { Some(Idea::Run) } else { win.read_threats(position) };
        let runs = win.threats.iter().map(|&cell| fullest_window(position, cell, winner));
        let is_single = position.rules().stones() == 1;
        win.runs = runs.collect::<Option<_>>().filter(|_| is_single).unwrap_or(win.runs);
        position.rewind(start);
        win.read_preparation(position, decided);
        win.theme = win.find_theme(position.game());
        if let Some(Theme::FourThree | Theme::SeriesOfFours) = win.theme {
            win.idea = Some(Idea::Forcing);
        }
        Some(win)
    }

    /// Why the loser made it.
    fn read_last_move(&mut self, position: &mut Position) {
        let is_at_once = self.line.len() == 1;
        self.line[..self.line.len() - 1].iter().for_each(|&cell| position.play(cell));
        let is_cornered = has_no_safe_move(position);
        self.idea = is_cornered.then_some(Idea::Zugzwang).or(is_at_once.then_some(Idea::Run));
        (self.setup, self.quiet_moves) = (self.preparation.len(), self.preparation.len());
    }

    /// Finds the threats that leave no defence in this position of the line.
    fn read_threats(&mut self, position: &mut Position) -> Option<Idea> {
        let (rules, last) = (position.rules(), self.threats[0]);
        if rules.stones() > 1 {
            let is_lost = static_bounds(position, self.winner).low > 0;
            return (is_lost && rules.placement() == Placement::Free).then_some(Idea::Fork);
        }
        let open = threats(position, self.winner);
        match open[..] {
            [_] if position.has_forbidden_block() => Some(Idea::ForbiddenBlock),
            [_, _, ..] => {
                self.threats = open;
                Some(Idea::Fork)
            }
            [lower] => {
                let is_winning = |&cell: &Cell| position.completes_run(cell, self.winner);
                let stack =
                    successors(Some(lower), |&cell| position.opened_by(cell).filter(is_winning));
                let stack: Vec<_> = stack.take_while(|cell| cell.row() <= last.row()).collect();
                (stack.len() > 1 && stack.last() == Some(&last)).then(|| {
                    self.threats = stack;
                    Idea::Stack
                })
            }
            [] => {
                let is_cornered =
                    position.next_mover() == self.winner && has_no_safe_move(position);
                is_cornered.then_some(Idea::Zugzwang)
            }
        }
    }

    fn read_preparation(&mut self, position: &mut Position, plies: usize) {
        let (start, winner) = (position.ply(), self.winner);
        self.is_forcing = true;
        for &cell in &self.line[..plies] {
            let (is_own, is_block) =
                (position.mover() == winner, position.blocks().contains(&cell));
            let is_setup = !self.threats.iter().all(|&it| position.completes_run(it, winner));
            position.play(cell);
            if is_own {
                let is_threat = position.threat_count(winner) > 0;
                self.is_forcing &= is_threat;
                self.setup += usize::from(is_setup);
                self.quiet_moves += usize::from(is_setup && !is_threat && !is_block);
            }
        }
        position.rewind(start);
    }

    fn find_theme(&self, game: &Game) -> Option<Theme> {
        let (rules, moves) = (game.rules(), self.preparation.len());
        let is_free = rules.placement() == Placement::Free;
        // Both threats lie at the ends of one run, which a move of the line has made.
        let has_open_ends = |made_by: Cell| match &self.runs[..] {
            [first, second] if rules.connect() >= 4 && first.contains(&made_by) => {
                first.iter().filter(|cell| second.contains(cell)).count() == rules.connect() - 1
            }
            _ => false,
        };
        Some(match (self.idea?, &self.preparation[..]) {
            (Idea::Run, _) if is_free || game.turn() == self.winner => Theme::Threat,
            (Idea::Run, _) if is_under(self.line[0], self.threats[0]) => Theme::PoisonedColumn,
            (Idea::Run, _) => Theme::Threat,
            (Idea::Fork, &[only]) if has_open_ends(only) => {
                if is_free {
                    Theme::OpenThree
                } else {
                    Theme::OpenTwo
                }
            }
            (Idea::Fork, _) if moves < 2 || !self.is_forcing => Theme::DoubleThreat,
            (Idea::Fork, _) if !is_free => Theme::SeriesOfThreats,
            (Idea::Fork, &[four, next]) if has_open_ends(four) && has_open_ends(next) => {
                Theme::FourThree
            }
            (Idea::Fork | Idea::Forcing, _) => Theme::SeriesOfFours,
            (Idea::ForbiddenBlock, _) => Theme::ForbiddenBlock,
            (Idea::Stack, _) => Theme::StackedThreats,
            (Idea::Zugzwang, _) if falls_to(game, self.threats[0]) == Some(self.winner) => {
                Theme::OddEven
            }
            (Idea::Zugzwang, _) => Theme::NoSafeMove,
        })
    }

    /// Whether a person could work it out at the board.
    pub fn is_short(&self) -> bool {
        self.turns <= SHORT || (self.is_forcing && self.turns <= LONGEST_SERIES)
    }

    /// Whether its idea shows early enough to say something of the position that it starts from.
    pub fn has_early_idea(&self) -> bool {
        self.idea.is_some() && (self.is_short() || self.quiet_moves <= MOST_QUIET_MOVES)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.runs.iter().flatten().chain(&self.threats).copied()
    }
}

pub(super) fn is_under(cell: Cell, other: Cell) -> bool {
    other == Cell::new(cell.column(), cell.row() + 1)
}

/// Who gets an empty cell if two players, with a piece a turn, first fill every other column.
pub(super) fn falls_to(game: &Game, cell: Cell) -> Option<PlayerId> {
    let rules = game.rules();
    let applies =
        (rules.players(), rules.stones(), rules.placement()) == (2, 1, Placement::Gravity);
    applies.then(|| game.mover_at(game.room() - (rules.height() - cell.row())))
}
