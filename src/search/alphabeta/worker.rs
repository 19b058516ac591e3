use super::history::{Context, History};
use super::tuning::{FREE, GRAVITY, NOISE, Tuning};
use super::value::Eval;
use crate::search::alphabeta::patterns::{CellIndex, MoveFeatures, PatternBoard, mix};

/// The search recurses, and this keeps it well inside a thread's stack.
pub(crate) const MAX_HEIGHT: usize = 160;

/// What one thread keeps from search to search.
pub(crate) struct Worker {
    pub board: PatternBoard,
    pub tuning: &'static Tuning,
    /// Every node's moves with their priorities, the deepest node's last.
    pub moves: Vec<(u32, i32)>,
    pub(super) history: History,
    /// The principal variation from each height, which is the plies from the root.
    pub pvs: Vec<Vec<CellIndex>>,
    /// Breaks ties between estimates, so that a seed varies the play.
    salt: u64,
}

impl Worker {
    pub fn new(board: PatternBoard, salt: u64) -> Self {
        let tuning = if board.has_gravity() { &GRAVITY } else { &FREE };
        let (history, pvs) = (History::new(), vec![Vec::new(); MAX_HEIGHT + 1]);
        Self { board, tuning, moves: Vec::new(), history, pvs, salt }
    }

    /// Adds the candidates to the moves. If the others all lose, it returns their value.
    #[inline]
    pub fn list_moves(&mut self) -> Option<Eval> {
        let Self { board, moves, history, .. } = self;
        let (features, bonus) = (MoveFeatures::new(board), history.bonuses(Context::of(board)));
        board.candidates(
            #[inline(always)]
            |place| moves.push((place as u32, board.prior(place, &features) + bonus(place))),
        )
    }

    /// Brings the best of the moves from `next` on to that place.
    #[inline]
    pub fn take_best(&mut self, next: usize) -> (CellIndex, i32) {
        let moves = &mut self.moves[next..];
        // In two passes, as the first can be vectorised.
        let top = moves.iter().map(|it| it.1).max().unwrap_or(0);
        let best = moves.iter().position(|it| it.1 == top).unwrap_or(0);
        moves.swap(0, best);
        (moves[0].0 as CellIndex, top)
    }

    #[inline]
    pub fn estimate(&mut self) -> Eval {
        self.board.estimate()
            + (mix((self.board.key() ^ self.salt) as u32 as usize) % (2 * NOISE + 1)) as Eval
            - NOISE as Eval
    }

    #[inline]
    pub fn extend_pv(&mut self, height: usize, place: CellIndex) {
        let [pv, rest, ..] = &mut self.pvs[height..] else { return };
        pv.clear();
        pv.push(place);
        pv.append(rest);
    }
}
