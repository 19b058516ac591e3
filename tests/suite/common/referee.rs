//! The rules a second time, straight from their wording, and with none of the library's code.

use std::collections::{BTreeMap, BTreeSet};

use inarow::{Cell, Foul, Game, Outcome, Placement, PlayerId, Setup, Square, Surface};

use super::cells;

#[derive(Clone)]
pub struct Referee {
    setup: Setup,
    pub board: BTreeMap<Cell, Square>,
    pub mover: PlayerId,
    pub left: usize,
    pub outcome: Option<Outcome>,
    pub line: BTreeSet<Cell>,
}

impl Referee {
    /// Takes over an unfinished game's board and turn.
    pub fn of(game: &Game) -> Self {
        Self {
            setup: game.rules().setup(),
            board: cells(game.rules()).map(|cell| (cell, game.square(cell))).collect(),
            mover: game.to_move().unwrap(),
            left: game.to_place(),
            outcome: None,
            line: BTreeSet::new(),
        }
    }

    pub fn next_player(&self) -> PlayerId {
        PlayerId::new(((self.mover.index() + 1) % self.setup.players) as u8)
    }

    pub fn open_cells(&self) -> Vec<Cell> {
        let is_empty = |cell: &Cell| self.board[cell] == Square::Empty;
        let floats = |cell: &Cell| {
            self.setup.placement == Placement::Gravity
                && (0..cell.row()).any(|row| is_empty(&Cell::new(cell.column(), row)))
        };
        let open = self.board.keys().copied().filter(|cell| is_empty(cell) && !floats(cell));
        open.filter(|_| self.outcome.is_none()).collect()
    }

    /// The cells of the runs that count, if this cell were the player's.
    pub fn runs_through(&self, cell: Cell, player: PlayerId) -> BTreeSet<Cell> {
        let mut all = BTreeSet::new();
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let mut run = BTreeSet::from([cell]);
            for sign in [1, -1] {
                let mut at = cell;
                while let Some(next) = self.step(at, sign * dx, sign * dy)
                    && self.board[&next] == Square::Piece(player)
                    && run.insert(next)
                {
                    at = next;
                }
            }
            let Setup { connect, exact, renju, .. } = self.setup;
            let exact = exact || (renju && player == PlayerId::FIRST);
            if if exact { run.len() == connect } else { run.len() >= connect } {
                all.extend(run);
            }
        }
        all
    }

    /// Why Renju forbids an empty cell to player 1.
    pub fn foul(&self, cell: Cell) -> Option<Foul> {
        self.setup.renju.then(|| self.foul_to_depth(cell, usize::MAX))?
    }

    /// Beyond the depth, every seeming three counts.
    pub fn foul_to_depth(&self, cell: Cell, depth: usize) -> Option<Foul> {
        let is_five = |board: &Self, cell| !board.runs_through(cell, PlayerId::FIRST).is_empty();
        let lines = [(1, 0), (0, 1), (1, 1), (1, -1)];
        let runs = lines.map(|line| self.black_run(&[cell], line));
        let fours: BTreeSet<_> = lines.iter().flat_map(|&line| self.fours(&[cell], line)).collect();
        let is_three = |&&line: &&_| {
            self.empty_along(cell, line).into_iter().any(|point| {
                let fours = self.fours(&[cell, point], line);
                let is_straight = matches!(&fours[..], [a, b] if a == b && a.contains(&point));
                is_straight && {
                    let mut next = self.clone();
                    next.board.insert(cell, Square::Piece(PlayerId::FIRST));
                    depth == 0
                        || !is_five(&next, point) && next.foul_to_depth(point, depth - 1).is_none()
                }
            })
        };
        match () {
            () if is_five(self, cell) => None,
            () if runs.iter().any(|run| run.len() > 5) => Some(Foul::Overline),
            () if fours.len() > 1 => Some(Foul::DoubleFour),
            () => (lines.iter().filter(is_three).count() > 1).then_some(Foul::DoubleThree),
        }
    }

    /// For each cell that would make exactly five with the first of some new stones, the other four.
    fn fours(&self, new: &[Cell], line: (isize, isize)) -> Vec<BTreeSet<Cell>> {
        let points = self.empty_along(new[0], line).into_iter().filter(|it| !new.contains(it));
        let four = |point| {
            let mut run = self.black_run(&[new, &[point]].concat(), line);
            (run.len() == 5 && run.remove(&point)).then_some(run)
        };
        points.filter_map(four).collect()
    }

    fn empty_along(&self, cell: Cell, (dx, dy): (isize, isize)) -> Vec<Cell> {
        let cells = (-4..=4).filter_map(|steps| self.step(cell, steps * dx, steps * dy));
        cells.filter(|it| *it != cell && self.board[it] == Square::Empty).collect()
    }

    /// Player 1's run through the first of some new stones.
    fn black_run(&self, new: &[Cell], (dx, dy): (isize, isize)) -> BTreeSet<Cell> {
        let is_black =
            |it: &Cell| new.contains(it) || self.board[it] == Square::Piece(PlayerId::FIRST);
        let side = |sign: isize| {
            (0..).map_while(move |n| {
                self.step(new[0], n * sign * dx, n * sign * dy).filter(is_black)
            })
        };
        side(1).chain(side(-1)).collect()
    }

    pub fn after(&self, cell: Cell) -> Self {
        let mut next = self.clone();
        next.line = self.runs_through(cell, self.mover);
        next.board.insert(cell, Square::Piece(self.mover));
        if !next.line.is_empty() {
            let winner = if self.setup.misere { self.next_player() } else { self.mover };
            next.outcome = Some(Outcome::Won(winner));
        } else if self.mover == PlayerId::FIRST && self.foul(cell).is_some() {
            next.outcome = Some(Outcome::Won(PlayerId::SECOND));
        } else if next.board.values().all(|&square| square != Square::Empty) {
            next.outcome = Some(Outcome::Draw);
        }
        (next.mover, next.left) = match self.left {
            1 => (self.next_player(), self.setup.stones),
            left => (self.mover, left - 1),
        };
        next
    }

    /// Whether the mover can win in what is left of the turn.
    pub fn has_win(&self) -> bool {
        self.open_cells().into_iter().map(|cell| self.after(cell)).any(|next| {
            next.outcome == Some(Outcome::Won(self.mover)) || (self.left > 1 && next.has_win())
        })
    }

    /// Whether the next player could win, if the mover placed no more pieces.
    pub fn is_threatened(&self) -> bool {
        Self { mover: self.next_player(), left: self.setup.stones, ..self.clone() }.has_win()
    }

    /// Whether the mover can finish the turn and leave the next player no win.
    pub fn can_hold(&self) -> bool {
        self.open_cells().into_iter().map(|cell| self.after(cell)).any(|next| {
            next.outcome.is_some() || if self.left > 1 { next.can_hold() } else { !next.has_win() }
        })
    }

    fn step(&self, from: Cell, dx: isize, dy: isize) -> Option<Cell> {
        let Setup { width, height, surface, .. } = self.setup;
        let go = |at: usize, step: isize, size: usize, wraps: bool| {
            let to = at as isize + step;
            (wraps || (0..size as isize).contains(&to))
                .then(|| to.rem_euclid(size as isize) as usize)
        };
        let column = go(from.column(), dx, width, surface != Surface::Flat)?;
        Some(Cell::new(column, go(from.row(), dy, height, surface == Surface::Torus)?))
    }
}
