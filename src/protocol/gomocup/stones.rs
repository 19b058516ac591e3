//! The board as the protocol sees it: two sets of stones, in no particular order.

use std::collections::HashSet;

use inarow::{Cell, Diagram, Game, Move, Placement, PlayerId, Rules, Square};

const CONNECT: usize = 5;

#[derive(Clone, Copy)]
pub enum Owner {
    Brain,
    Opponent,
}

#[derive(Clone)]
pub struct Stones {
    /// The rules that give the board its size.
    pub freestyle: Rules,
    by_owner: [Vec<Cell>; 2],
    taken: HashSet<Cell>,
}

impl Stones {
    pub fn new(width: usize, height: usize) -> Result<Self, String> {
        let sides = format!(
            "a board has sides of up to {}, and one of at least {CONNECT}",
            Rules::MAX_SIDE
        );
        let rules = Rules::new(width, height, CONNECT).map_err(|_| sides)?;
        let freestyle = rules.with_placement(Placement::Free);
        Ok(Self { freestyle, by_owner: Default::default(), taken: HashSet::new() })
    }

    pub fn cleared(&self) -> Self {
        Self { freestyle: self.freestyle, by_owner: Default::default(), taken: HashSet::new() }
    }

    pub fn add(&mut self, cell: Cell, owner: Owner) -> Result<(), String> {
        if !self.freestyle.contains(cell) {
            let (right, top) = (self.freestyle.width() - 1, self.freestyle.height() - 1);
            return Err(format!("coordinates go from 0,0 to {right},{top}"));
        }
        if !self.taken.insert(cell) {
            return Err(format!("{} is taken", coordinates(cell)));
        }
        self.by_owner[owner as usize].push(cell);
        Ok(())
    }

    /// Adds a stone of an opening, in which the colours take turns. The brain counts as Black.
    pub fn add_in_turn(&mut self, cell: Cell) -> Result<(), String> {
        self.add(
            cell,
            if self.taken.len().is_multiple_of(2) { Owner::Brain } else { Owner::Opponent },
        )
    }

    /// Gives the brain the opponent's stones, and the opponent the brain's.
    pub fn exchange(&mut self) {
        self.by_owner.reverse();
    }

    /// Of the brain's and of the opponent's.
    pub fn counts(&self) -> [usize; 2] {
        [&self.by_owner[0], &self.by_owner[1]].map(Vec::len)
    }

    pub fn remove(&mut self, cell: Cell) -> Result<(), String> {
        self.by_owner.iter_mut().for_each(|stones| stones.retain(|&stone| stone != cell));
        self.taken
            .remove(&cell)
            .then_some(())
            .ok_or(format!("{} holds no stone", coordinates(cell)))
    }

    /// A game with these stones and the brain to move.
    pub fn game(&self, rules: Rules) -> Result<Game, String> {
        match self.replayed(rules) {
            Some(game) => Ok(game),
            None => self.set_up(rules).map_err(|error| error.to_string()),
        }
    }

    /// The stones as moves, if they can be played in turns. The search then knows which are the
    /// latest, and keeps what it found at its last move.
    fn replayed(&self, rules: Rules) -> Option<Game> {
        let [ours, theirs] = &self.by_owner;
        let opening = theirs.len().checked_sub(ours.len()).filter(|&extra| extra <= 1)?;
        let rounds = ours.iter().zip(&theirs[opening..]).flat_map(|(ours, theirs)| [ours, theirs]);
        let mut game = Game::new(rules);
        for &cell in theirs[..opening].iter().chain(rounds) {
            game.play(Move::place(cell)).ok()?;
        }
        // In another order the same stones may have made no foul.
        game.foul().is_none().then_some(game)
    }

    /// The brain is White if it has fewer stones.
    fn set_up(&self, rules: Rules) -> Result<Game, Box<dyn std::error::Error>> {
        let mut diagram = Diagram::new(rules.width(), rules.height())?;
        let [ours, theirs] = &self.by_owner;
        let brain = if ours.len() < theirs.len() { PlayerId::SECOND } else { PlayerId::FIRST };
        for (player, cells) in [(brain, ours), (rules.player_after(brain), theirs)] {
            cells.iter().for_each(|&cell| diagram.set(cell, Square::Piece(player)));
        }
        Ok(Game::from_diagram(rules, &diagram.with_to_move(Some(brain)))?)
    }
}

pub fn coordinates(cell: Cell) -> String {
    format!("{},{}", cell.column(), cell.row())
}
