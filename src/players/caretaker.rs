//! Plays the seat of someone who has left a crowd's game, so as to decide as little as possible.

use std::collections::BTreeSet;

use crate::rules::{Cell, Game, Move, PlayerId, Replay};
use crate::search::position::Position;

#[derive(Default)]
pub(super) struct Caretaker(Position);

impl Caretaker {
    /// `absent` are all who have left. A finished game has no move.
    pub fn choose(&mut self, game: &Game, absent: &[PlayerId]) -> Option<Move> {
        self.0.follow(game);
        let mover = game.to_move()?;
        let mut blocks = self.blocks(absent);
        blocks.retain(|&cell| !self.0.completes_run(cell, mover) && !self.loses(cell, absent));
        let harmless = game.open_cells().filter(|&cell| !self.0.completes_run(cell, mover));
        let cell = blocks.first().copied().or_else(|| self.quietest(harmless, absent));
        Some(game.rules().placement().move_to(cell.or_else(|| game.open_cells().next())?))
    }

    /// Whether a player who remains then has a win.
    fn loses(&mut self, cell: Cell, absent: &[PlayerId]) -> bool {
        self.0.play(cell);
        let next = self.0.game().to_move().filter(|next| !absent.contains(next));
        let loses = next.is_some() && self.0.winning_move().is_some();
        self.0.undo();
        loses
    }

    /// The cells to choose from, if those who move before some rival are too few to stop them.
    fn blocks(&self, absent: &[PlayerId]) -> Vec<Cell> {
        let (position, rules) = (&self.0, self.0.rules());
        let mut blocks = Vec::new();
        if position.plans_turns() && !absent.contains(&position.next_mover()) {
            blocks.extend(position.blocks());
            blocks.extend(position.first_block());
        }
        let wait = |player| rules.turn_order().wait(position.mover(), player);
        let present = position.threats().iter().filter(|threat| !absent.contains(&threat.player));
        let threats = BTreeSet::from_iter(present.map(|threat| (wait(threat.player), threat.cell)));
        let mut due = Vec::new();
        for (wait, cell) in threats {
            if !due.contains(&cell) {
                due.push(cell);
            }
            if due.len() > wait.saturating_sub(1) * rules.stones() {
                blocks.append(&mut due);
                break;
            }
        }
        blocks
    }

    /// The cell that gives least away, and then touches the fewest pieces: its own, and then others'.
    fn quietest(&self, cells: impl Iterator<Item = Cell>, absent: &[PlayerId]) -> Option<Cell> {
        let (position, connect) = (&self.0, self.0.rules().connect());
        let is_next_present = !absent.contains(&position.next_mover());
        let mut best = None;
        for cell in cells {
            let (mut own, mut others) = (0, 0);
            position.for_each_tally(cell, |_, owner, pieces| {
                let longest = if owner == position.mover() { &mut own } else { &mut others };
                *longest = if pieces < connect { pieces.max(*longest) } else { *longest };
            });
            let loses = is_next_present && position.hands_over_win(cell);
            let cost = (loses, position.opens_threat(cell), own, others);
            // A huge board has such a cell long before its last.
            if cost == (false, false, 0, 0) {
                return Some(cell);
            }
            best = best.filter(|&(least, _)| least <= cost).or(Some((cost, cell)));
        }
        best.map(|(_, cell)| cell)
    }
}
