//! What the mover can win at once, and what they have to stop. Misère has neither, only runs to shun.

use super::Position;
use super::long_turn::Defence;
use crate::rules::{Cell, PlayerId, Replay};

impl Position {
    /// Whether a turn can win other than by one piece on a winning cell, and so has to be planned.
    #[inline]
    pub fn plans_turns(&self) -> bool {
        let rules = self.rules();
        (rules.longest_turn() > 1 || rules.connect() == 1) && !rules.is_misere()
    }

    /// The first cell of the mover's quickest win in this turn, and the moves that it takes.
    #[inline]
    pub fn winning_move(&self) -> Option<(Cell, usize)> {
        match self.plans_turns() {
            true => self.quickest_win(),
            false => self.winning_cell(self.mover()).map(|cell| (cell, 1)),
        }
    }

    /// The cells that a mover with no win must choose from, if the next player threatens one. Any
    /// other move loses, or only puts off one of these until later in the turn. None is a foul.
    pub fn blocks(&self) -> Vec<Cell> {
        match self.plans_turns().then(|| self.defence()) {
            None => self.first_block().into_iter().collect(),
            Some(Defence::Holds { blocks, .. }) => blocks.clone(),
            Some(_) => Vec::new(),
        }
    }

    /// A win, or else the blocks. No other move does better.
    pub fn forced_moves(&self) -> Vec<Cell> {
        self.winning_move().map_or_else(|| self.blocks(), |(cell, _)| vec![cell])
    }

    /// The move that needs no thought: a win, or else the only block.
    pub fn forced_move(&self) -> Option<Cell> {
        self.forced_moves().try_into().ok().map(|[cell]: [Cell; 1]| cell)
    }

    /// A block of the next player's quickest win, which need not stop all the others.
    pub fn first_block(&self) -> Option<Cell> {
        match self.plans_turns() {
            true => self.likeliest_block(),
            false => {
                let cells = self.cells_won_by(self.next_mover());
                cells.filter(|&cell| self.game.foul_at(cell).is_none()).min()
            }
        }
    }

    /// In Renju, whether the mover faces a four, and every block is forbidden.
    pub fn has_forbidden_block(&self) -> bool {
        self.rules().is_renju()
            && self.winning_cell(self.next_mover()).is_some()
            && self.first_block().is_none()
    }

    /// A win, or else that block.
    pub fn urgent_move(&self) -> Option<Cell> {
        self.winning_move().map(|(cell, _)| cell).or_else(|| self.first_block())
    }

    /// A move that is about to be played, or another in its place if it would lose at once,
    /// or leave the rest of a planned turn no defence.
    pub fn safeguarded(&mut self, cell: Cell) -> Cell {
        let instead = if self.loses_at_once(cell) {
            self.game.open_cells().find(|&cell| !self.loses_at_once(cell))
        } else if self.plans_turns() && self.winning_move().is_none() && !self.holds_after(cell) {
            match *self.thorough_defence() {
                Defence::Holds { first, .. } => first,
                _ => None,
            }
        } else {
            None
        };
        instead.unwrap_or(cell)
    }

    /// Whether a move completes a run in misère, or is a foul in Renju.
    #[inline]
    fn loses_at_once(&self, cell: Cell) -> bool {
        match self.rules().is_misere() {
            true => self.completes_run(cell, self.mover()),
            false => self.game.foul_at(cell).is_some(),
        }
    }

    /// Whether each move of an unfinished game does.
    #[inline]
    pub(super) fn must_lose_at_once(&self) -> bool {
        let rules = self.rules();
        let has_enough =
            || self.threats.len() >= self.game.legal_moves().len() || rules.connect() == 1;
        (rules.is_renju() || (rules.is_misere() && has_enough()))
            && self.game.open_cells().all(|cell| self.loses_at_once(cell))
    }

    fn holds_after(&mut self, cell: Cell) -> bool {
        let ends_turn = self.game.ends_turn();
        self.play(cell);
        let holds = match ends_turn {
            _ if self.game.outcome().is_some() => true,
            true => self.winning_move().is_none(),
            false => matches!(*self.thorough_defence(), Defence::Holds { .. }),
        };
        self.undo();
        holds
    }

    /// Whether playing here lets the next player win on top of it, or loses at once.
    #[inline]
    pub fn hands_over_win(&self, cell: Cell) -> bool {
        if self.rules().is_misere() || self.rules().is_renju() {
            self.loses_at_once(cell)
        } else if self.plans_turns() {
            self.ends_turn_under_a_win(cell)
        } else {
            self.opened_by(cell).is_some_and(|above| self.completes_run(above, self.next_mover()))
        }
    }

    /// Whether anybody could complete a run with one turn.
    #[inline]
    pub fn has_threats(&self) -> bool {
        !self.threats.is_empty() || (!self.close_windows.is_empty() && self.has_long_threats())
    }

    /// How many open cells would win for a player with one piece.
    pub fn threat_count(&self, player: PlayerId) -> usize {
        self.cells_won_by(player).count()
    }

    #[inline]
    pub fn winning_cell(&self, player: PlayerId) -> Option<Cell> {
        self.cells_won_by(player).min()
    }

    #[inline]
    fn cells_won_by(&self, player: PlayerId) -> impl Iterator<Item = Cell> {
        let threats = if self.rules().is_misere() { &[] } else { &self.threats[..] };
        threats.iter().filter(move |threat| threat.player == player).map(|threat| threat.cell)
    }
}

/// How pressing it is for the player to move to block somebody's threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockUrgency {
    /// The next player wins otherwise.
    Now,
    /// For some d, the next d players hold d winning cells: too many for those in between.
    Needed,
    /// The players in between could see to it.
    Optional,
}

/// How many turns a player has to wait.
fn wait(position: &Position, player: PlayerId) -> usize {
    position.game().turn_order().wait(position.mover(), player)
}

/// The threat that comes due first, and how pressing it is. With several pieces a turn, only the
/// next player's counts.
pub(crate) fn block_due(position: &Position) -> Option<(Cell, BlockUrgency)> {
    if position.plans_turns() || position.rules().is_misere() {
        return position.first_block().map(|cell| (cell, BlockUrgency::Now));
    }
    let rivals =
        position.threats().iter().map(|threat| (wait(position, threat.player), threat.cell));
    let rivals = rivals.filter(|&(wait, _)| wait > 0);
    let (soonest, cell) = rivals.clone().min()?;
    // A cell that two players want counts once, for the earlier.
    let cells = rivals
        .clone()
        .filter(|&(wait, cell)| !rivals.clone().any(|other| other.1 == cell && other.0 < wait));
    let overflows =
        |turns: usize| cells.clone().filter(|&(wait, _)| wait <= turns).count() >= turns;
    let urgency = match soonest {
        1 => BlockUrgency::Now,
        _ if rivals.clone().any(|(wait, _)| overflows(wait)) => BlockUrgency::Needed,
        _ => BlockUrgency::Optional,
    };
    Some((cell, urgency))
}

#[test]
fn a_block_is_needed_when_those_in_between_are_too_few() {
    let rules = crate::Rules::new(20, 6, 3).unwrap().with_players(3).unwrap();
    for (moves, expected) in [
        ("1 7 14 4 10 18", None),
        ("1 7 14 4 7 18", Some(("g3", BlockUrgency::Now))),
        ("1 7 14 4 10 14", Some(("n3", BlockUrgency::Optional))),
        ("1 7 14 4 10 15", Some(("m1", BlockUrgency::Needed))),
    ] {
        let position = Position::of(&crate::Game::from_moves(rules, moves).unwrap());
        let found = block_due(&position).map(|(cell, urgency)| (cell.to_string(), urgency));
        assert_eq!(found, expected.map(|(cell, urgency)| (cell.to_owned(), urgency)));
    }
}
