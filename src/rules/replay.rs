//! Catching up with a game, for whatever keeps its own picture of one.

use super::Cell;

/// How many moves two histories begin with in common.
pub(crate) fn shared_plies(first: &[Cell], second: &[Cell]) -> usize {
    // With no early exit inside a block, its cells are compared many at a time.
    const BLOCK: usize = 64;
    let is_shared = |&(a, b): &(&[Cell; BLOCK], &[Cell; BLOCK])| {
        a.iter().zip(b).fold(0, |difference, (a, b)| difference | (a.bits() ^ b.bits())) == 0
    };
    let blocks = first.as_chunks().0.iter().zip(second.as_chunks().0).take_while(is_shared).count();
    let rest = first.iter().zip(second).skip(blocks * BLOCK);
    blocks * BLOCK + rest.take_while(|(a, b)| a == b).count()
}

/// A state that is kept up move by move.
pub(crate) trait Replay {
    fn history(&self) -> &[Cell];

    /// Plays on an open cell.
    fn play(&mut self, cell: Cell);

    fn undo(&mut self);

    #[inline]
    fn rewind(&mut self, ply: usize) {
        while self.history().len() > ply {
            self.undo();
        }
    }

    /// Catches up with a history from the same origin, replaying only what differs.
    fn replay(&mut self, history: &[Cell]) {
        let shared = shared_plies(self.history(), history);
        self.rewind(shared);
        history[shared..].iter().for_each(|&cell| self.play(cell));
    }
}

#[test]
fn games_share_the_plies_before_their_first_difference() {
    let game: Vec<_> = (0..200).map(|column| Cell::new(column, 0)).collect();
    for ply in 0..game.len() {
        let mut other = game.clone();
        other[ply] = Cell::new(ply, 1);
        assert_eq!(shared_plies(&game, &other), ply);
        assert_eq!(shared_plies(&game[..ply], &game), ply);
    }
}
