//! The board as the protocol sees it: two sets of stones, in no particular order.

use std::collections::HashSet;

use inarow::{Cell, Game, Move, Placement, Rules, Setup};

const CONNECT: usize = 5;

#[derive(Clone, Copy)]
pub enum Owner {
    Brain,
    Opponent,
}

#[derive(Clone)]
pub struct Stones {
    rules: Rules,
    by_owner: [Vec<Cell>; 2],
    taken: HashSet<Cell>,
}

impl Stones {
    pub fn new(width: usize, height: usize) -> Result<Self, String> {
        let sides = format!(
            "a board has sides of up to {}, and one of at least {CONNECT}",
            Rules::MAX_SIDE
        );
        let mut setup = Setup::default();
        (setup.width, setup.height, setup.connect) = (width, height, CONNECT);
        setup.placement = Placement::Free;
        let rules = setup.rules().map_err(|_| sides)?;
        Ok(Self { rules, by_owner: Default::default(), taken: HashSet::new() })
    }

    pub fn cleared(&self) -> Self {
        Self { rules: self.rules, by_owner: Default::default(), taken: HashSet::new() }
    }

    pub fn add(&mut self, cell: Cell, owner: Owner) -> Result<(), String> {
        if !self.rules.contains(cell) {
            let (right, top) = (self.rules.width() - 1, self.rules.height() - 1);
            return Err(format!("coordinates go from 0,0 to {right},{top}"));
        }
        if !self.taken.insert(cell) {
            return Err(format!("{} is taken", coordinates(cell)));
        }
        self.by_owner[owner as usize].push(cell);
        Ok(())
    }

    pub fn remove(&mut self, cell: Cell) -> Result<(), String> {
        self.by_owner.iter_mut().for_each(|stones| stones.retain(|&stone| stone != cell));
        self.taken
            .remove(&cell)
            .then_some(())
            .ok_or(format!("{} holds no stone", coordinates(cell)))
    }

    /// A game with these stones and the brain to move. Players take turns, so if one has too few,
    /// stand-ins make up the number in the most remote cells.
    pub fn game(&self) -> Result<Game, String> {
        let [mut ours, mut theirs] = self.by_owner.clone();
        let lack =
            (theirs.len().saturating_sub(ours.len() + 1), ours.len().saturating_sub(theirs.len()));
        let mut stand_ins = self.remote_cells(lack.0 + lack.1).into_iter();
        ours.extend(stand_ins.by_ref().take(lack.0));
        theirs.extend(stand_ins);
        let opening = match theirs.len().checked_sub(ours.len()) {
            Some(extra @ (0 | 1)) => extra,
            _ => return Err("one player has too many more stones than the other".to_owned()),
        };
        let rounds = ours.iter().zip(&theirs[opening..]).flat_map(|(ours, theirs)| [ours, theirs]);
        let mut game = Game::new(self.rules);
        for &cell in theirs[..opening].iter().chain(rounds) {
            game.play(Move::place(cell)).map_err(|error| error.to_string())?;
        }
        Ok(game)
    }

    /// Empty cells with no stone on any window through them if possible, those at the edges first.
    fn remote_cells(&self, count: usize) -> Vec<Cell> {
        const MOST: usize = 64;
        let (width, height) = (self.rules.width(), self.rules.height());
        let mut chosen: Vec<Cell> = Vec::new();
        while chosen.len() < count.min(MOST) {
            let along = |side: usize| (0..side).filter(move |at| *at < 12 || side - at <= 12);
            let cells = along(width)
                .flat_map(|column| along(height).map(move |row| Cell::new(column, row)));
            let is_taken = |cell: &Cell| self.taken.contains(cell) || chosen.contains(cell);
            let crowding = |cell: &Cell| {
                let steps = (1..CONNECT as isize).flat_map(|n| [-n, n]);
                let offsets = steps.flat_map(|n| [(n, 0), (0, n), (n, n), (n, -n)]);
                let at = |(x, y)| {
                    Cell::new(
                        cell.column().wrapping_add_signed(x),
                        cell.row().wrapping_add_signed(y),
                    )
                };
                let near = offsets.map(at).filter(|&cell| self.rules.contains(cell));
                (near.clone().filter(is_taken).count(), near.count())
            };
            let Some(cell) = cells.filter(|cell| !is_taken(cell)).min_by_key(crowding) else {
                break;
            };
            chosen.push(cell);
        }
        chosen
    }
}

pub fn coordinates(cell: Cell) -> String {
    format!("{},{}", cell.column(), cell.row())
}
