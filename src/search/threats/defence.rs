//! Looks for a turn that leaves the attacker no win. Only likely moves are tried, so it proves nothing.

use super::{Lender, ThreatSearch};
use crate::rules::{Cell, Replay};
use crate::search::position::appeal;

/// How many cells of the defender's own threats are tried. Set by hand.
const MOST_COUNTERS: usize = 4;

impl<L: Lender> ThreatSearch<'_, L> {
    /// Whether the attacker seems to win after this move, however the defender finishes the turn.
    pub fn seems_won_after(&mut self, cell: Cell, depth: u32) -> bool {
        let seems_won = |search: &mut Self| {
            if search.lender.position().mover() == search.attacker {
                return search.win(depth).is_some();
            }
            let remedies = search.remedies(depth);
            remedies.is_some_and(|cells| {
                cells.into_iter().all(|cell| search.seems_won_after(cell, depth))
            })
        };
        self.after(cell, seems_won) == Some(true)
    }

    /// If the attacker would win after an idle turn, the defender's likeliest moves against that: the
    /// blocks, or else the cells of the win and threats of their own.
    pub fn remedies(&mut self, depth: u32) -> Option<Vec<Cell>> {
        let mut cells = self.line_after_idling(depth)?;
        let position = &*self.lender.position();
        if let blocks @ [_, ..] = &position.blocks()[..] {
            return Some(blocks.to_vec());
        }
        cells.extend(position.forcing_turns().into_iter().flatten().take(MOST_COUNTERS));
        cells.retain(|&cell| position.is_open(cell));
        cells.sort_unstable();
        cells.dedup();
        cells.sort_by_cached_key(|&cell| std::cmp::Reverse(appeal(position, cell) as u64));
        Some(cells)
    }

    fn line_after_idling(&mut self, depth: u32) -> Option<Vec<Cell>> {
        let position = &*self.lender.position();
        if position.mover() == self.attacker {
            return self.win(depth).map(|_| self.winning_line());
        }
        position.game().to_move()?;
        let harmless = || position.game().open_cells().find(|&cell| !position.hands_over_win(cell));
        let idle = position.forced_moves().first().copied().or_else(harmless)?;
        self.after(idle, |search| search.line_after_idling(depth))?
    }

    fn winning_line(&mut self) -> Vec<Cell> {
        let position = self.lender.position();
        let start = position.ply();
        while position.game().outcome().is_none()
            && let Some(cell) = self.findings.next_move(position)
        {
            position.play(cell);
        }
        let line = position.history()[start..].to_vec();
        position.rewind(start);
        line
    }
}
